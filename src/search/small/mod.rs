//! The search on boards of up to 64 cells, where a set of cells is one or two 32-bit masks.
//!
//! A *group* of boards of one bank can be searched together. Their paths share the queues, and
//! each node is *tagged* with its board: it is `node * GROUP + board`.

mod banks;
mod rounds;

use super::symbols::Symbols;
use super::{GroupSink, Problem, Sink};
use crate::Result;
use crate::simd::{Lanes, ROWS, Storage, Task};
use crate::trace::Reuse;
pub use banks::Neighbours;
use banks::{Alone, Grouped};
use rounds::Search;

/// The cells of one mask are a *bank*.
const BANK: usize = 32;
const MAX_BANKS: usize = 2;
/// With up to so many cells, two sets of them fit in one mask.
const HALF: usize = BANK / 2;

/// The most boards in a group.
pub const GROUP: usize = ROWS;
/// A group's trie may have so many nodes, which leaves a byte of a number free.
pub const MAX_GROUP_NODES: usize = 1 << 24;

/// Whether there are several boards with one topology, of one bank, and with no blank.
pub fn are_a_group(boards: &[Symbols]) -> bool {
    let topology = boards[0].topology();
    (2..=GROUP).contains(&boards.len())
        && topology.size() <= BANK
        && !topology.straight
        && boards.iter().all(|board| board.topology() == topology && !board.has_blanks())
}

/// The cells of some paths, with a column of masks for each bank.
#[derive(Clone, Copy, Default)]
pub struct CellSets<'a>([&'a [u32]; MAX_BANKS]);

impl CellSets<'_> {
    /// The cells of each path, a bit for each.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = u64> {
        let [low, high] = self.0;
        let high = move |row: usize| u64::from(high.get(row).copied().unwrap_or(0)) << BANK;
        low.iter().enumerate().map(move |(row, &low)| high(row) | u64::from(low))
    }
}

/// Reports the words of one board to `sink`. Gives `false` if it gave up, as the paths are too many.
///
/// Gives `None` for too many cells, or if the board or the sink needs more of a path than this search
/// keeps. A path has no direction, its cells only as a set, and with reuse not even that.
pub fn search(
    problem: &Problem,
    board: &Symbols,
    storage: &mut Storage,
    neighbours: &mut Neighbours,
    sink: &mut Sink,
) -> Result<Option<bool>> {
    let with_cells = !matches!(sink, Sink::Words(_));
    let is_scored = matches!(sink, Sink::Totals(_));
    let face_bits = if is_scored { problem.faces.count() } else { board.topology().size() };
    let lacks_cells = with_cells && problem.moves.reuse == Reuse::Allowed;
    if board.topology().straight || lacks_cells || face_bits > MAX_BANKS * BANK {
        return Ok(None);
    }
    let given = SmallBoards { problem, boards: std::slice::from_ref(board), with_cells, face_bits };
    let mut search = |report: Report| given.search(storage, neighbours, report).map(Some);
    match sink {
        Sink::Words(sink) => search(&mut |words, _| sink.add_words(words)),
        Sink::Cells(sink) => search(&mut |words, sets| sink.add_cell_sets(words, sets)),
        Sink::Totals(sink) => {
            let Some(scores) = problem.faces.subset_scores() else { return Ok(None) };
            search(&mut |words, sets| {
                sink.add_totals(words, &Vec::from_iter(sets.iter().map(|set| scores.total(set))));
            })
        }
        Sink::Paths(_) | Sink::Starts(_) => Ok(None),
    }
}

/// Reports the words of a group to `sink`. Gives `false` if it gave up.
pub fn search_group(
    problem: &Problem,
    boards: &[Symbols],
    storage: &mut Storage,
    neighbours: &mut Neighbours,
    sink: &mut dyn GroupSink,
) -> Result<bool> {
    assert!(are_a_group(boards) && problem.dictionary.trie().nodes().len() <= MAX_GROUP_NODES);
    let face_bits = boards[0].topology().size();
    let given = SmallBoards { problem, boards, with_cells: false, face_bits };
    given.search(storage, neighbours, &mut |words, _| sink.add_tagged_words(words))
}

/// Takes some words, which in a group are tagged, and their cells if the search keeps those.
type Report<'a> = &'a mut dyn FnMut(&[u32], CellSets);

/// One board, or a group, that this search can take.
struct SmallBoards<'a> {
    /// For a group, it has the faces of just one of the boards.
    problem: &'a Problem<'a>,
    boards: &'a [Symbols],
    with_cells: bool,
    /// A path's set has a bit for each face below this number.
    face_bits: usize,
}

impl SmallBoards<'_> {
    fn search(
        &self,
        storage: &mut Storage,
        neighbours: &mut Neighbours,
        report: Report,
    ) -> Result<bool> {
        let kernel = self.problem.kernel;
        let topology = self.boards[0].topology();
        if neighbours.topology != topology {
            *neighbours = Neighbours::of(topology);
        }
        let request = (self, storage, &*neighbours, report as Report);
        match (self.face_bits.div_ceil(HALF), self.boards.len() > 1) {
            (1, false) => kernel.run(Request::<HALF, 1, false>(request)),
            (1, true) => kernel.run(Request::<HALF, 1, true>(request)),
            (2, false) => kernel.run(Request::<BANK, 1, false>(request)),
            (2, true) => kernel.run(Request::<BANK, 1, true>(request)),
            _ => kernel.run(Request::<BANK, MAX_BANKS, false>(request)),
        }
    }
}

/// Boards of `BANKS` banks, with at most `CELLS` cells in each. Fewer cells make smaller tables.
struct Request<'a, const CELLS: usize, const BANKS: usize, const IS_GROUP: bool>(
    (&'a SmallBoards<'a>, &'a mut Storage, &'a Neighbours, Report<'a>),
);

impl<const CELLS: usize, const BANKS: usize, const IS_GROUP: bool> Task
    for Request<'_, CELLS, BANKS, IS_GROUP>
{
    type Output = Result<bool>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Result<bool> {
        let (given, storage, neighbours, report) = self.0;
        if IS_GROUP {
            Search::<L, Grouped<CELLS>, CELLS, BANKS>::run(
                lanes, given, storage, neighbours, report,
            )
        } else {
            Search::<L, Alone<L, CELLS>, CELLS, BANKS>::run(
                lanes, given, storage, neighbours, report,
            )
        }
    }
}
