//! The vector loops of the small search.
//!
//! All partial paths advance together, one tile a round, and nothing branches on a single path.
#![allow(unsafe_code)]

use std::ops::Range;

use super::banks::{Bank, Neighbours};
use super::{BANK, CellSets, HALF, Report, SmallBoards};
use crate::board::Cell;
use crate::dictionary::trie::{IS_WORD, ROOT, bits};
use crate::search::node_pairs;
use crate::search::symbols::Symbols;
use crate::simd::{Fetched, Lanes, Queue, Storage};
use crate::trace::Reuse;
use crate::{FaceId, Result};

/// The most paths in one round. The rest wait, which keeps a round within the cache. Smaller
/// rounds gain nothing.
const ROUND: usize = 2048;
/// The most paths that may wait.
const WAITING: usize = 1 << 16;
/// The most words between two reports to the sink.
const UNREPORTED: usize = 2 * ROUND;
/// Past so many paths, tracing word by word is likely to be faster.
const MAX_PATHS: usize = 1 << 21;
const MAX_PATHS_WITH_BLANKS: usize = 1 << 26;

/// Where a packed mask has its used cells.
const UPPER_HALF: u32 = u32::MAX << HALF;

/// The state of one search. In the queues' columns, `used` is the cells on the path and `open` the
/// free neighbours of its last cell; each takes one column for each bank. On a board of up to
/// [`HALF`] cells, paths and forks are *packed*: `used` is the upper half of `open` or `cells`.
///
/// Every `node` in a queue is a node of the trie: it is a child by a symbol that its parent's mask
/// has, and the trie's invariant puts all such children within the array. In a group, every `node`
/// and `first_child` is tagged.
pub(super) struct Search<'a, L, B, const CELLS: usize, const BANKS: usize> {
    lanes: L,
    given: &'a SmallBoards<'a>,
    banks: &'a [B; BANKS],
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

/// One vector of paths, with the `mask` and `first_child` of their nodes.
struct Paths<Vector, const BANKS: usize> {
    node: Vector,
    used: [Vector; BANKS],
    /// Of one bank.
    open: Vector,
    mask: Vector,
    first_child: Vector,
}

/// One vector of forks, of which only the `chosen` lanes have a cell to go on to.
struct Forks<L: Lanes, const BANKS: usize> {
    chosen: (L::Choice, usize),
    /// `cells, mask, first_child`
    fields: [L::Vector; 3],
    used: [L::Vector; BANKS],
}

impl<L: Lanes, B: Bank<L>, const CELLS: usize, const BANKS: usize> Search<'_, L, B, CELLS, BANKS> {
    const IS_PACKED: bool = CELLS == HALF;
    const IS_GROUP: bool = B::TAG_BITS > 0;
    /// The bits of a node that are its tag.
    const TAG: u32 = (1 << B::TAG_BITS) - 1;

    /// As [`SmallBoards::search`].
    #[inline(always)]
    pub fn run(
        lanes: L,
        given: &SmallBoards,
        storage: &mut Storage,
        neighbours: &Neighbours,
        report: Report,
    ) -> Result<bool> {
        let SmallBoards { problem, boards, with_cells, .. } = *given;
        let size = Queue::<WAITING>::size(1 + 2 * BANKS)
            + BANKS * Queue::<ROUND>::size(3 + BANKS + 2 + BANKS)
            + Queue::<UNREPORTED>::size(1 + BANKS);
        let storage = &mut storage.lend(size)?;
        let banks = &std::array::from_fn(
            #[inline(always)]
            |bank| B::new(lanes, boards, bank),
        );
        let mut search = Search::<L, B, CELLS, BANKS> {
            lanes,
            given,
            banks,
            neighbours,
            paths: Queue::new(storage, 1 + 2 * BANKS),
            forks: std::array::from_fn(|_| Queue::new(storage, 3 + BANKS)),
            detours: std::array::from_fn(|_| Queue::new(storage, 2 + BANKS)),
            words: Queue::new(storage, 1 + BANKS),
        };
        let is_plain = !with_cells && boards.iter().all(Symbols::is_plain);

        // A small dictionary has few paths, unless they spell the same texts over and over.
        let nodes = problem.dictionary.trie().nodes().len();
        let most =
            if boards.iter().any(Symbols::has_blanks) { MAX_PATHS_WITH_BLANKS } else { MAX_PATHS };
        let mut paths_left = most.min(64 * boards.len() * (nodes + boards[0].topology().size()));
        for board in 0..if Self::IS_GROUP { boards.len() } else { 1 } {
            search.start(board);
        }
        loop {
            let mut round = ROUND;
            let mut forks = 0;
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
                search.report(report);
            }
            if is_finished || round > paths_left {
                return Ok(is_finished);
            }
            paths_left -= round;
            problem.deadline.poll(round)?;
            if is_plain { search.inspect::<true>(round) } else { search.inspect::<false>(round) }
        }
    }

    /// Gives a board's empty path a separate fork to each cell, so that one pass takes them all.
    #[inline(always)]
    fn start(&mut self, board: usize) {
        let lanes = self.lanes;
        let root = self.given.problem.dictionary.trie().node(ROOT);
        let tag = |node: u32| node << B::TAG_BITS | board as u32;
        let mask = lanes.splat(root.mask);
        let first_child = lanes.splat(tag(root.first_child));
        for (index, bank) in self.banks.iter().enumerate() {
            let special = bank.special_on(board);
            let plain =
                lanes.without(bank.cells_with(lanes, first_child, mask), lanes.splat(special));
            for first in (0..CELLS).step_by(L::WIDTH) {
                let cell =
                    lanes.and(plain, lanes.shift_left(lanes.splat(1), lanes.count_from(first)));
                let fields = [cell, mask, first_child];
                let used = [lanes.splat(0); BANKS];
                // SAFETY: a bank, or a whole group, has fewer cells than a queue has rows.
                unsafe { self.forks[index].keep(lanes, cell, fields, used) }
            }
            if special != 0 {
                self.detours[index].push([special, tag(ROOT), 0, 0]);
            }
        }
    }

    /// Takes the last `count` paths, fetches their nodes, and splits them into words, forks and
    /// detours. `PLAIN` promises that there are no special cells, and no cells to report.
    #[inline(always)]
    fn inspect<const PLAIN: bool>(&mut self, count: usize) {
        let lanes = self.lanes;
        let nodes = node_pairs(self.given.problem.dictionary.trie());
        let end = self.paths.len();
        assert!(count <= end);
        let first = end - count;
        let mut fetched = Fetched::<ROUND>::new();
        // SAFETY: the rows are within `paths`, which has room for a vector more. Lanes past `end`
        // are set to the root with no open cell, as `split` asks.
        unsafe {
            self.paths.store(lanes, 0, end, [lanes.splat(ROOT)]);
            self.paths.store(lanes, 1 + BANKS, end, [lanes.splat(0); BANKS]);
            fetched.fill(lanes, nodes, self.paths.at(0, first), B::TAG_BITS, count);
            for bank in 0..BANKS {
                self.split::<PLAIN>(bank, first..end, &fetched);
            }
        }
        self.paths.truncate(first);
    }

    /// Keeps a fork or a detour for each path that can go on to a cell of one bank. The first
    /// bank's turn also keeps the paths that end a word.
    ///
    /// # Safety
    /// `rows` must be the last paths, with their nodes in `fetched`. The lanes after them must be
    /// the root with no open cell, so that they are never kept.
    #[inline(always)]
    unsafe fn split<const PLAIN: bool>(
        &mut self,
        bank: usize,
        rows: Range<usize>,
        fetched: &Fetched<ROUND>,
    ) {
        let lanes = self.lanes;
        let tables = &self.banks[bank];
        let with_cells = !PLAIN && !Self::IS_GROUP && self.given.with_cells;
        let deep_enough = self.deep_enough();
        let paths = self.paths.local();
        let mut words = self.words.local();
        let mut forks = self.forks[bank].local();
        let mut detours = self.detours[bank].local();
        assert!(rows.len() <= forks.room().min(detours.room()));
        assert!(bank > 0 || rows.len() <= words.room());

        // A vector's forks are kept a turn late, so that the CPU need not wait to learn which
        // lanes are chosen. With one lane, that costs more than it saves.
        let zero = lanes.splat(0);
        let mut late =
            Forks { chosen: lanes.nonzero(zero), fields: [zero; 3], used: [zero; BANKS] };
        let mut row = rows.start;
        // SAFETY: the caller's promise, and each queue has room for a row for every path.
        unsafe {
            while row < rows.end {
                let nodes = fetched.load(lanes, row - rows.start);
                let Paths { node, used, open, mask, first_child } =
                    Self::load(lanes, &paths, bank, row, nodes);
                row += L::WIDTH;

                let ends_word = lanes.and(mask, lanes.splat(IS_WORD));
                let counts = lanes.and(ends_word, lanes.add(node, deep_enough));
                if bank == 0 && with_cells {
                    words.keep(lanes, counts, [node], used);
                } else if bank == 0 {
                    words.keep(lanes, counts, [node], []);
                }

                let mut cells = lanes.and(open, tables.cells_with(lanes, node, mask));
                if !PLAIN && let Some(special) = tables.detours(lanes, node, open, cells) {
                    detours.keep(lanes, special, [special, node], used);
                    cells = lanes.without(cells, special);
                }

                let fields = [Self::packed(lanes, cells, open), mask, first_child];
                let now = Forks { chosen: lanes.nonzero(cells), fields, used };
                // `mem::swap` would take the vectors apart, and slow the search by a tenth.
                let due = if L::WIDTH > 1 { std::mem::replace(&mut late, now) } else { now };
                Self::keep_forks(lanes, &mut forks, due);
            }
            Self::keep_forks(lanes, &mut forks, late);
        }
    }

    /// # Safety
    /// `queue` must have room for the chosen lanes.
    #[inline(always)]
    unsafe fn keep_forks(lanes: L, queue: &mut Queue<ROUND>, forks: Forks<L, BANKS>) {
        // SAFETY: the caller's promise.
        unsafe {
            match Self::IS_PACKED {
                true => queue.keep_chosen(lanes, forks.chosen, forks.fields, []),
                false => queue.keep_chosen(lanes, forks.chosen, forks.fields, forks.used),
            }
        }
    }

    /// Adding this to a node sets the top bit just if the node is deep enough to count.
    #[inline(always)]
    fn deep_enough(&self) -> L::Vector {
        let problem = self.given.problem;
        let first = problem.dictionary.trie().first_at_depth(problem.rules.min_length());
        self.lanes.splat(IS_WORD - (first << B::TAG_BITS))
    }

    /// `cells` as a fork holds them: if packed, below the used cells that `open` has.
    #[inline(always)]
    fn packed(lanes: L, cells: L::Vector, open: L::Vector) -> L::Vector {
        match Self::IS_PACKED {
            true => lanes.or(cells, lanes.and(open, lanes.splat(UPPER_HALF))),
            false => cells,
        }
    }

    /// The vector of paths from `row` on, whose nodes have these masks and first children.
    ///
    /// # Safety
    /// `row` must be within `paths`.
    #[inline(always)]
    unsafe fn load(
        lanes: L,
        paths: &Queue<WAITING>,
        bank: usize,
        row: usize,
        [mask, first_child]: [L::Vector; 2],
    ) -> Paths<L::Vector, BANKS> {
        // SAFETY: the caller's promise.
        unsafe {
            let [node] = paths.load(lanes, 0, row);
            let [open] = paths.load(lanes, 1 + BANKS + bank, row);
            let used = match Self::IS_PACKED {
                true => [lanes.shift_right(open, lanes.splat(HALF as u32)); BANKS],
                false => paths.load(lanes, 1, row),
            };
            let tag = lanes.and(node, lanes.splat(Self::TAG));
            let first_child =
                lanes.or(lanes.shift_left(first_child, lanes.splat(B::TAG_BITS)), tag);
            Paths { node, used, open, mask, first_child }
        }
    }

    /// Steps each fork of a bank to its lowest cell. Those that have more cells stay.
    /// Gives `false` if there is no room for the new paths.
    #[inline(always)]
    fn advance(&mut self, bank: usize) -> bool {
        let lanes = self.lanes;
        let tables = &self.banks[bank];
        let neighbours = &self.neighbours.masks[bank];
        let marks_cells = self.given.problem.moves.reuse == Reuse::Forbidden;
        let marks = lanes.splat(if marks_cells { u32::MAX } else { 0 });
        let half = lanes.splat(HALF as u32);
        let paths = &mut self.paths;
        let forks = &mut self.forks[bank];
        let count = forks.len();
        let first = paths.len();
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
                // Take the lowest cell from each fork, and keep the forks that have others.
                let [cells, mask, first_child] = forks.load(lanes, 0, row);
                let (bit, others) = lanes.split_lowest(cells);
                let mut used = [lanes.shift_right(cells, half); BANKS];
                if Self::IS_PACKED {
                    let left = lanes.without(others, lanes.splat(UPPER_HALF));
                    forks.keep(lanes, left, [others, mask, first_child], []);
                } else {
                    used = forks.load(lanes, 3, row);
                    forks.keep(lanes, others, [others, mask, first_child], used);
                }

                // Make the path that steps to that cell.
                let cell = lanes.bit_position(bit);
                let node = Self::child(lanes, tables, mask, first_child, cell);
                let mut open = Self::open_around(lanes, neighbours, cell, used);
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

    /// A node's child by the symbol on `cell`: its first, plus one for each earlier symbol.
    #[inline(always)]
    fn child(
        lanes: L,
        tables: &B,
        mask: L::Vector,
        first_child: L::Vector,
        cell: L::Vector,
    ) -> L::Vector {
        let shift = tables.sibling_shift(lanes, first_child, cell);
        let earlier_siblings = lanes.count_ones(lanes.shift_left(mask, shift));
        lanes.add(first_child, lanes.shift_left(earlier_siblings, lanes.splat(B::TAG_BITS)))
    }

    /// In each bank, the neighbours of `cell` that are not `used`.
    #[inline(always)]
    fn open_around(
        lanes: L,
        neighbours: &[[u32; BANK]],
        cell: L::Vector,
        used: [L::Vector; BANKS],
    ) -> [L::Vector; BANKS] {
        let mut open = used;
        for (open, neighbours) in open.iter_mut().zip(neighbours) {
            let near = lanes.look_up::<CELLS>(&neighbours.as_chunks().0[0], cell);
            *open = lanes.without(near, *open);
        }
        open
    }

    /// Steps the detours of a bank through their special cells, one at a time.
    /// Gives `false` if there is no room for the new paths.
    #[inline(always)]
    fn take_detours(&mut self, bank: usize) -> bool {
        let (SmallBoards { problem, boards, face_bits, .. }, detours) =
            (self.given, &mut self.detours[bank]);
        let trie = problem.dictionary.trie();
        let alphabet = problem.dictionary.alphabet();
        let neighbours = &self.neighbours.masks[bank];
        let mut paths = self.paths.local();
        let mut fits = true;
        for (row, (&cells, &from)) in detours.column(0).iter().zip(detours.column(1)).enumerate() {
            let (from, board) = (from >> B::TAG_BITS, from & Self::TAG);
            let symbols = &boards[board as usize];
            for cell in bits(cells) {
                let mut used: [u32; BANKS] =
                    std::array::from_fn(|bank| detours.column(2 + bank)[row]);
                used[bank] |= u32::from(problem.moves.reuse == Reuse::Forbidden) << cell;
                let open: [u32; BANKS] =
                    std::array::from_fn(|bank| neighbours[bank][cell as usize] & !used[bank]);
                let add = |node: u32, face: FaceId, goes_on: bool| {
                    let mut used = used;
                    let face = face.number();
                    if (symbols.topology().size()..*face_bits).contains(&(face as usize)) {
                        used[face as usize / BANK % BANKS] |= 1 << (face as usize % BANK);
                    }
                    let mut open = if goes_on { open } else { [0; BANKS] };
                    if Self::IS_PACKED {
                        open[0] |= used[0] << HALF;
                    }
                    fits &= paths
                        .push([node << B::TAG_BITS | board].into_iter().chain(used).chain(open));
                };
                symbols.step(trie, alphabet, from, (bank * BANK) as Cell + cell, add);
            }
        }
        detours.truncate(0);
        fits
    }

    #[inline(always)]
    fn report(&mut self, report: Report) {
        let mut cells = CellSets::default();
        for bank in (0..BANKS).filter(|_| self.given.with_cells) {
            cells.0[bank] = self.words.column(1 + bank);
        }
        report(self.words.column(0), cells);
        self.words.truncate(0);
    }
}
