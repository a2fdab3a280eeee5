//! The search on boards of up to 64 cells, where a set of cells is one or two 32-bit masks.
//!
//! All partial paths advance together, one tile a round, and nothing branches on a single path.
#![allow(unsafe_code)]

use super::symbols::{ANY_SYMBOL, NO_SYMBOL, Symbols};
use super::{Needs, Problem, Sink, node_pairs};
use crate::board::{Cell, Topology};
use crate::dictionary::trie::{IS_WORD, ROOT, bits};
use crate::rules::SubsetScores;
use crate::simd::{Fetched, Lanes, Queue, Storage, Task};
use crate::trace::Reuse;
use crate::{FaceId, Result};

/// The cells of one mask are a *bank*.
const BANK: usize = 32;
const MAX_BANKS: usize = 2;
/// With up to so many cells, two sets of them fit in one mask.
const HALF: usize = BANK / 2;

/// The most paths in one round. The rest wait, which keeps a round within the cache. Smaller
/// rounds gain nothing.
const ROUND: usize = 1024;
/// The most paths that may wait.
const WAITING: usize = 1 << 16;
/// The most words between two reports to the sink.
const UNREPORTED: usize = 4 * ROUND;
/// Past so many paths, tracing word by word is likely to be faster.
const MAX_PATHS: usize = 1 << 21;
const MAX_PATHS_WITH_BLANKS: usize = 1 << 26;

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

/// The neighbours of each cell as masks. They are kept from one board to the next.
#[derive(Default)]
pub struct Neighbours {
    topology: Topology,
    /// By the cell's bank, the neighbours' bank, and the cell's place in its bank.
    masks: [[[u32; BANK]; MAX_BANKS]; MAX_BANKS],
}

impl Neighbours {
    fn of(topology: Topology) -> Self {
        let mut neighbours = Self { topology, ..Self::default() };
        for cell in 0..topology.size() {
            for near in topology.neighbours(cell as Cell).iter().map(|&near| near as usize) {
                neighbours.masks[cell / BANK][near / BANK][cell % BANK] |= 1 << (near % BANK);
            }
        }
        neighbours
    }
}

/// A problem that this search can take.
pub struct SmallBoard<'a> {
    problem: &'a Problem<'a>,
    symbols: &'a Symbols,
    with_cells: bool,
    /// For a sink that needs totals.
    scores: Option<SubsetScores>,
    /// A path's set has a bit for each face below this number.
    face_bits: usize,
}

impl<'a> SmallBoard<'a> {
    /// Gives `None` for too many cells, or if the board or the sink needs more of a path than this
    /// search keeps. It has no direction, its cells only as a set, and with reuse not even that.
    pub fn new(problem: &'a Problem, symbols: &'a Symbols, needs: Needs) -> Option<Self> {
        let (topology, faces, with_cells) =
            (symbols.topology(), problem.faces, needs != Needs::Word);
        let (face_bits, scores) = match needs {
            _ if topology.straight || (with_cells && problem.moves.reuse == Reuse::Allowed) => {
                return None;
            }
            Needs::Word | Needs::AllCells => (topology.size(), None),
            Needs::BestTotal => (faces.count(), Some(faces.subset_scores()?)),
            Needs::BestPath => return None,
        };
        (face_bits <= MAX_BANKS * BANK).then_some(Self {
            problem,
            symbols,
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
        let (board, kernel, topology) = (self, self.problem.kernel, self.symbols.topology());
        if neighbours.topology != topology {
            *neighbours = Neighbours::of(topology);
        }
        match self.face_bits.div_ceil(HALF) {
            1 => kernel.run(Request::<HALF, 1> { board, storage, neighbours, sink }),
            2 => kernel.run(Request::<BANK, 1> { board, storage, neighbours, sink }),
            _ => kernel.run(Request::<BANK, MAX_BANKS> { board, storage, neighbours, sink }),
        }
    }
}

/// A board of `BANKS` banks, with at most `CELLS` cells in each. Fewer cells make smaller tables.
struct Request<'a, const CELLS: usize, const BANKS: usize> {
    board: &'a SmallBoard<'a>,
    storage: &'a mut Storage,
    neighbours: &'a Neighbours,
    sink: &'a mut dyn Sink,
}

/// What the search knows of the cells of one bank.
struct Bank<L: Lanes, const CELLS: usize> {
    /// Turns a mask of symbols into the mask of the cells that begin with one of them.
    cells_by_symbols: L::BitMap,
    /// By cell: the shift that leaves of a mask only the symbols below the cell's own.
    sibling_shifts: [u8; CELLS],
    special: u32,
    /// The special cells that may begin with any symbol.
    blanks: u32,
}

impl<L: Lanes, const CELLS: usize> Bank<L, CELLS> {
    #[inline(always)]
    fn new(lanes: L, symbols: &Symbols, bank: usize) -> Self {
        let mut first_symbols = [NO_SYMBOL; CELLS];
        first_symbols
            .iter_mut()
            .zip(symbols.first_symbols().get(bank * BANK..).unwrap_or_default())
            .for_each(|(to, from)| *to = *from);
        let sibling_shifts = first_symbols.map(|symbol| 32 - symbol);
        let (mut special, mut blanks) = (0, 0);
        for cell in
            symbols.special_cells().map(|cell| cell as usize).filter(|cell| cell / BANK == bank)
        {
            special |= 1 << (cell % BANK);
            blanks |= u32::from(first_symbols[cell % BANK] == ANY_SYMBOL) << (cell % BANK);
        }
        Self { cells_by_symbols: lanes.bit_map(&first_symbols), sibling_shifts, special, blanks }
    }
}

/// The state of one search. In the queues' columns, `used` is the cells on the path and `open` the
/// free neighbours of its last cell; each takes one column for each bank. On a board of up to
/// [`HALF`] cells, paths and forks are *packed*: `used` is the upper half of `open` or `cells`.
///
/// Every `node` in a queue is a node of the trie: it is a child by a symbol that its parent's mask
/// has, and the trie's invariant puts all such children within the array.
struct Search<'a, L: Lanes, const CELLS: usize, const BANKS: usize> {
    lanes: L,
    board: &'a SmallBoard<'a>,
    banks: &'a [Bank<L, CELLS>; BANKS],
    neighbours: &'a Neighbours,
    /// `node, used, open`: paths whose nodes have not been looked at.
    paths: Queue<'a, WAITING>,
    /// `cells, mask, first_child, used`: paths that go on to those plain cells, for each bank.
    forks: [Queue<'a, ROUND>; BANKS],
    /// `cells, node, used`: paths that may go on to those special cells, for each bank.
    detours: [Queue<'a, ROUND>; BANKS],
    /// `node, used`: paths that end a word.
    words: Queue<'a, UNREPORTED>,
}

impl<const CELLS: usize, const BANKS: usize> Task for Request<'_, CELLS, BANKS> {
    type Output = Result<bool>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Result<bool> {
        let Self { board, storage, neighbours, sink } = self;
        let SmallBoard { problem, symbols, with_cells, .. } = *board;
        let size = Queue::<WAITING>::size(1 + 2 * BANKS)
            + BANKS * Queue::<ROUND>::size(3 + BANKS + 2 + BANKS)
            + Queue::<UNREPORTED>::size(1 + BANKS);
        let storage = &mut storage.lend(size)?;
        let banks = &std::array::from_fn(
            #[inline(always)]
            |bank| Bank::new(lanes, symbols, bank),
        );
        let mut search = Search::<L, CELLS, BANKS> {
            lanes,
            board,
            banks,
            neighbours,
            paths: Queue::new(storage, 1 + 2 * BANKS),
            forks: std::array::from_fn(|_| Queue::new(storage, 3 + BANKS)),
            detours: std::array::from_fn(|_| Queue::new(storage, 2 + BANKS)),
            words: Queue::new(storage, 1 + BANKS),
        };
        let is_plain = !with_cells && symbols.special_cells().len() == 0;

        // A small dictionary has few paths, unless they spell the same texts over and over.
        let nodes = problem.dictionary.trie().nodes().len();
        let has_blanks = banks.iter().any(|bank| bank.blanks != 0);
        let most = if has_blanks { MAX_PATHS_WITH_BLANKS } else { MAX_PATHS };
        let mut paths_left = most.min(64 * (nodes + symbols.topology().size()));
        search.start();
        loop {
            let (mut round, mut forks) = (ROUND, 0);
            for bank in 0..BANKS {
                let mut fits = search.advance(bank) && (is_plain || search.take_detours(bank));
                // Forks too few to fill a vector wait for those of the next round.
                while fits && search.forks[bank].len() >= L::WIDTH {
                    fits = search.advance(bank);
                }
                if !fits {
                    return Ok(false);
                }
                round = round.min(search.forks[bank].room());
                forks += search.forks[bank].len();
            }
            let is_finished = search.paths.len() + forks == 0;
            let round = round.min(search.paths.len());
            if is_finished || search.words.room() < round {
                search.report(sink);
            }
            if is_finished || round > paths_left {
                return Ok(is_finished);
            }
            paths_left -= round;
            problem.deadline.poll(round)?;
            if is_plain { search.inspect::<true>(round) } else { search.inspect::<false>(round) }
        }
    }
}

impl<L: Lanes, const CELLS: usize, const BANKS: usize> Search<'_, L, CELLS, BANKS> {
    const IS_PACKED: bool = CELLS == HALF;

    /// Gives the empty path a separate fork to each cell, so that one pass takes them all.
    #[inline(always)]
    fn start(&mut self) {
        let (lanes, root) = (self.lanes, self.board.problem.dictionary.trie().node(ROOT));
        let (mask, first_child) = (lanes.splat(root.mask), lanes.splat(root.first_child));
        for (index, bank) in self.banks.iter().enumerate() {
            let begins = lanes.map_bits::<CELLS>(&bank.cells_by_symbols, mask);
            let plain = lanes.without(begins, lanes.splat(bank.special));
            for first in (0..CELLS).step_by(L::WIDTH) {
                let cell =
                    lanes.and(plain, lanes.shift_left(lanes.splat(1), lanes.count_from(first)));
                let (fields, used) = ([cell, mask, first_child], [lanes.splat(0); BANKS]);
                // SAFETY: a bank has fewer cells than a queue has rows.
                unsafe { self.forks[index].keep(lanes, cell, fields, used) }
            }
            if bank.special != 0 {
                self.detours[index].push([bank.special, ROOT, 0, 0]);
            }
        }
    }

    /// Takes the last `count` paths, looks at their nodes, and sorts them into words, forks and
    /// detours. `PLAIN` promises that there are no special cells, and no cells to report.
    #[inline(always)]
    fn inspect<const PLAIN: bool>(&mut self, count: usize) {
        let (lanes, board) = (self.lanes, self.board);
        let (mut paths, mut words) = (self.paths.local(), self.words.local());
        let (trie, with_cells) = (board.problem.dictionary.trie(), board.with_cells);
        let (first, end, mut fetched) = (paths.len() - count, paths.len(), Fetched::<ROUND>::new());
        // Adding this to a node sets the top bit just if the node is deep enough to count.
        let deep_enough =
            lanes.splat(IS_WORD - trie.first_at_depth(board.problem.rules.min_length()));
        let (upper, half) = (lanes.splat(u32::MAX << HALF), lanes.splat(HALF as u32));
        assert!(count <= end.min(words.room()));
        // SAFETY: rows below `end` are within `paths`, and the other queues gain at most `count`
        // rows. Lanes past `end` are set to the root with no open cell, so they are never kept.
        unsafe {
            paths.store(lanes, 0, end, [lanes.splat(ROOT)]);
            paths.store(lanes, 1 + BANKS, end, [lanes.splat(0); BANKS]);
            fetched.fill(lanes, node_pairs(trie), paths.at(0, first), count);
            for (index, bank) in self.banks.iter().enumerate() {
                let (mut forks, mut detours) =
                    (self.forks[index].local(), self.detours[index].local());
                assert!(count <= forks.room().min(detours.room()));
                let mut row = first;
                while row < end {
                    let [node] = paths.load(lanes, 0, row);
                    let [open] = paths.load(lanes, 1 + BANKS + index, row);
                    let used: [_; BANKS] = match Self::IS_PACKED {
                        true => [lanes.shift_right(open, half); BANKS],
                        false => paths.load(lanes, 1, row),
                    };
                    let [mask, first_child] = fetched.load(lanes, row - first);
                    row += L::WIDTH;

                    let is_word = lanes
                        .and(lanes.and(mask, lanes.splat(IS_WORD)), lanes.add(node, deep_enough));
                    if index == 0 && !PLAIN && with_cells {
                        words.keep(lanes, is_word, [node], used);
                    } else if index == 0 {
                        words.keep(lanes, is_word, [node], []);
                    }
                    let mut cells =
                        lanes.and(open, lanes.map_bits::<CELLS>(&bank.cells_by_symbols, mask));
                    if !PLAIN && bank.special != 0 {
                        let blanks = lanes.and(open, lanes.splat(bank.blanks));
                        let special = lanes.or(blanks, lanes.and(cells, lanes.splat(bank.special)));
                        detours.keep(lanes, special, [special, node], used);
                        cells = lanes.without(cells, special);
                    }
                    if Self::IS_PACKED {
                        let packed = lanes.or(cells, lanes.and(open, upper));
                        forks.keep(lanes, cells, [packed, mask, first_child], []);
                    } else {
                        forks.keep(lanes, cells, [cells, mask, first_child], used);
                    }
                }
            }
        }
        paths.truncate(first);
    }

    /// Steps each fork of a bank to its lowest cell. Those that have more cells stay.
    /// Gives `false` if there is no room for the new paths.
    #[inline(always)]
    fn advance(&mut self, bank: usize) -> bool {
        let (lanes, mut paths, mut forks) =
            (self.lanes, self.paths.local(), self.forks[bank].local());
        let (sibling_shifts, neighbours) =
            (&self.banks[bank].sibling_shifts, &self.neighbours.masks[bank]);
        let marks = lanes.splat(if self.board.problem.moves.reuse == Reuse::Allowed {
            0
        } else {
            u32::MAX
        });
        let (upper, half) = (lanes.splat(u32::MAX << HALF), lanes.splat(HALF as u32));
        let (count, first) = (forks.len(), paths.len());
        if count > paths.room() {
            return false;
        }
        // SAFETY: `paths` has room for `count` rows. `forks` is rewritten in place, never past
        // the vector that was just read. Lanes past `count` have no cell, so they are not kept as
        // forks, and as paths they lie past the new end.
        unsafe {
            forks.store(lanes, 0, count, [lanes.splat(0)]);
            forks.truncate(0);
            let mut row = 0;
            while row < count {
                let [cells, mask, first_child] = forks.load(lanes, 0, row);
                let (bit, others) = lanes.split_lowest(cells);
                let mut used = [lanes.shift_right(cells, half); BANKS];
                if Self::IS_PACKED {
                    let left = lanes.without(others, upper);
                    forks.keep(lanes, left, [others, mask, first_child], []);
                } else {
                    used = forks.load(lanes, 3, row);
                    forks.keep(lanes, others, [others, mask, first_child], used);
                }

                let cell = lanes.bit_position(bit);
                let earlier_siblings =
                    lanes.shift_left(mask, lanes.look_up_byte(sibling_shifts, cell));
                let node = lanes.add(first_child, lanes.count_ones(earlier_siblings));
                let mut open = used;
                for (open, neighbours) in open.iter_mut().zip(neighbours) {
                    *open = lanes
                        .without(lanes.look_up::<CELLS>(&neighbours.as_chunks().0[0], cell), *open);
                }
                used[bank] = lanes.or(used[bank], lanes.and(bit, marks));
                paths.store(lanes, 0, first + row, [node]);
                if Self::IS_PACKED {
                    open[0] = lanes.or(open[0], lanes.shift_left(used[0], half));
                } else {
                    paths.store(lanes, 1, first + row, used);
                }
                paths.store(lanes, 1 + BANKS, first + row, open);
                row += L::WIDTH;
            }
            paths.grow(count);
        }
        true
    }

    /// Steps the detours of a bank through their special cells, one at a time.
    /// Gives `false` if there is no room for the new paths.
    #[inline(always)]
    fn take_detours(&mut self, bank: usize) -> bool {
        let (SmallBoard { problem, symbols, face_bits, .. }, detours) =
            (self.board, &mut self.detours[bank]);
        let (trie, alphabet) = (problem.dictionary.trie(), problem.dictionary.alphabet());
        let (neighbours, mut paths, mut fits) =
            (&self.neighbours.masks[bank], self.paths.local(), true);
        for (row, (&cells, &from)) in detours.column(0).iter().zip(detours.column(1)).enumerate() {
            for cell in bits(cells) {
                let mut used: [u32; BANKS] =
                    std::array::from_fn(|bank| detours.column(2 + bank)[row]);
                used[bank] |= u32::from(problem.moves.reuse == Reuse::Forbidden) << cell;
                let open: [u32; BANKS] =
                    std::array::from_fn(|bank| neighbours[bank][cell as usize] & !used[bank]);
                let add = |node, face: FaceId, goes_on: bool| {
                    let (mut used, face) = (used, face.number());
                    if (symbols.topology().size()..*face_bits).contains(&(face as usize)) {
                        used[face as usize / BANK % BANKS] |= 1 << (face as usize % BANK);
                    }
                    let mut open = if goes_on { open } else { [0; BANKS] };
                    if Self::IS_PACKED {
                        open[0] |= used[0] << HALF;
                    }
                    fits &= paths.push([node].into_iter().chain(used).chain(open));
                };
                symbols.step(trie, alphabet, from, (bank * BANK) as Cell + cell, add);
            }
        }
        detours.truncate(0);
        fits
    }

    #[inline(always)]
    fn report(&mut self, sink: &mut dyn Sink) {
        let mut cells = CellSets::default();
        for bank in (0..BANKS).filter(|_| self.board.with_cells) {
            cells.0[bank] = self.words.column(1 + bank);
        }
        let words = self.words.column(0);
        match &self.board.scores {
            Some(scores) => {
                sink.add_totals(words, &Vec::from_iter(cells.iter().map(|set| scores.total(set))))
            }
            None if self.board.with_cells => sink.add_cell_sets(words, cells),
            None => sink.add_words(words),
        }
        self.words.truncate(0);
    }
}
