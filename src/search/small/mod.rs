//! The search on boards of up to 64 cells, where a set of cells is one or two 32-bit masks.
//!
//! A *group* of boards of one bank can be searched together. Their paths share the queues, and
//! each node is *tagged* with its board: it is `node * GROUP + board`.

mod banks;
mod rounds;

use super::symbols::Symbols;
use super::{Needs, Problem, Sink};
use crate::Result;
use crate::board::Topology;
use crate::rules::SubsetScores;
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

/// Whether boards of this topology can be searched in groups.
pub fn fits_a_group(topology: Topology) -> bool {
    topology.size() <= BANK && !topology.straight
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

/// One board, or a group, that this search can take.
pub struct SmallBoards<'a> {
    /// For a group, it has the faces of just one of the boards.
    problem: &'a Problem<'a>,
    boards: &'a [Symbols],
    with_cells: bool,
    /// For a sink that needs totals.
    scores: Option<SubsetScores>,
    /// A path's set has a bit for each face below this number.
    face_bits: usize,
}

impl<'a> SmallBoards<'a> {
    /// Gives `None` for too many cells, or if the board or the sink needs more of a path than this
    /// search keeps. It has no direction, its cells only as a set, and with reuse not even that.
    /// A group must have one topology and no blank, and gives only words.
    pub fn new(problem: &'a Problem, boards: &'a [Symbols], needs: Needs) -> Option<Self> {
        let (topology, faces, with_cells) =
            (boards[0].topology(), problem.faces, needs != Needs::Word);
        let can_be_a_group = || {
            fits_a_group(topology)
                && !with_cells
                && problem.dictionary.trie().nodes().len() <= MAX_GROUP_NODES
                && boards.iter().all(|board| board.topology() == topology && !board.has_blanks())
        };
        let (face_bits, scores) = match needs {
            _ if boards.len() > 1 && !can_be_a_group() => return None,
            _ if topology.straight || (with_cells && problem.moves.reuse == Reuse::Allowed) => {
                return None;
            }
            Needs::Word | Needs::AllCells => (topology.size(), None),
            Needs::BestTotal => (faces.count(), Some(faces.subset_scores()?)),
            Needs::BestPath => return None,
        };
        (face_bits <= MAX_BANKS * BANK).then_some(Self {
            problem,
            boards,
            with_cells,
            scores,
            face_bits,
        })
    }

    /// Reports the words to `sink`. Gives `false` if it gave up, as the paths are too many.
    pub fn search(
        &self,
        storage: &mut Storage,
        neighbours: &mut Neighbours,
        sink: &mut dyn Sink,
    ) -> Result<bool> {
        let (kernel, topology) = (self.problem.kernel, self.boards[0].topology());
        if neighbours.topology != topology {
            *neighbours = Neighbours::of(topology);
        }
        let request = (self, storage, &*neighbours, sink as &mut dyn Sink);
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
    (&'a SmallBoards<'a>, &'a mut Storage, &'a Neighbours, &'a mut dyn Sink),
);

impl<const CELLS: usize, const BANKS: usize, const IS_GROUP: bool> Task
    for Request<'_, CELLS, BANKS, IS_GROUP>
{
    type Output = Result<bool>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Result<bool> {
        let (given, storage, neighbours, sink) = self.0;
        if IS_GROUP {
            Search::<L, Grouped<CELLS>, CELLS, BANKS>::run(lanes, given, storage, neighbours, sink)
        } else {
            Search::<L, Alone<L, CELLS>, CELLS, BANKS>::run(lanes, given, storage, neighbours, sink)
        }
    }
}
