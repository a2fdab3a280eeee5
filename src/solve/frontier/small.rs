//! The search on boards of up to 64 cells, where a set of cells is one or two 32-bit masks.
//!
//! All partial paths advance together, a tile a round, and nothing branches on a single path: to
//! keep some lanes, their fields are always stored, and the queue grows by their number.

use super::fetch::Fetched;
use super::lanes::{Lanes, Task};
use super::queue::{Queue, Storage};
use super::{Job, Kernel};
use crate::Result;
use crate::board::Topology;
use crate::dictionary::NodeId;
use crate::dictionary::trie::{IS_WORD, ROOT, bits};
use crate::solve::faces::{ANY_SYMBOL, NO_SYMBOL};

/// Cells in one *bank*, which is one mask.
pub const BANK: usize = 32;
const MAX_BANKS: usize = 2;
/// The most cells that this search takes.
pub const MAX_SMALL_CELLS: usize = MAX_BANKS * BANK;

/// The most paths in one round. The rest wait, which keeps a round within the cache.
const ROUND: usize = 1024;
/// The most paths that may wait.
const WAITING: usize = 1 << 16;
/// The most words between two reports.
const UNREPORTED: usize = 4 * ROUND;
/// Past so many paths, tracing word by word is likely to be faster.
const MAX_PATHS: usize = 1 << 21;
const MAX_PATHS_WITH_BLANKS: usize = 1 << 26;

/// By the bank of a cell, then by bank: the cell's neighbours. Kept from one board to the next.
#[derive(Default)]
pub struct Neighbours {
    topology: Topology,
    masks: [[[u32; BANK]; MAX_BANKS]; MAX_BANKS],
}

impl Neighbours {
    fn of(topology: Topology) -> Self {
        let mut neighbours = Self { topology, ..Self::default() };
        for cell in 0..topology.size() {
            for near in topology.neighbours(cell as u32).iter().map(|&near| near as usize) {
                neighbours.masks[cell / BANK][near / BANK][cell % BANK] |= 1 << (near % BANK);
            }
        }
        neighbours
    }
}

/// Takes words, with repeats, and for each bank the cells of their paths, if those were asked for.
pub type Report<'a> = &'a mut dyn FnMut(&[NodeId], &[&[u32]]);

impl Kernel {
    /// Reports the words on a board of up to [`MAX_SMALL_CELLS`] cells. Gives `false` if it has
    /// too many paths, in which case only some of its words have been reported.
    pub(in crate::solve) fn search_small(
        self,
        job: &Job,
        with_cells: bool,
        (storage, neighbours): (&mut Storage, &mut Neighbours),
        report: Report,
    ) -> Result<bool> {
        if neighbours.topology != job.topology {
            *neighbours = Neighbours::of(job.topology);
        }
        match job.topology.size() {
            ..=16 => self.run(Request::<16, 1> { job, with_cells, storage, neighbours, report }),
            17..=BANK => {
                self.run(Request::<BANK, 1> { job, with_cells, storage, neighbours, report })
            }
            _ => self.run(Request::<BANK, MAX_BANKS> {
                job,
                with_cells,
                storage,
                neighbours,
                report,
            }),
        }
    }
}

/// A board of `BANKS` banks, with at most `CELLS` cells in each. Fewer cells make smaller tables.
struct Request<'a, const CELLS: usize, const BANKS: usize> {
    job: &'a Job<'a>,
    with_cells: bool,
    storage: &'a mut Storage,
    neighbours: &'a Neighbours,
    report: Report<'a>,
}

/// What the search knows of the cells of one bank.
struct Bank<L: Lanes, const CELLS: usize> {
    cells_by_symbols: L::CellsBySymbols,
    /// By cell: the mask of the symbols below its own.
    lower_symbols: [u32; CELLS],
    special: u32,
    blanks: u32,
    /// How many special cells the earlier banks have.
    specials_before: usize,
}

impl<L: Lanes, const CELLS: usize> Bank<L, CELLS> {
    #[inline(always)]
    fn new(lanes: L, job: &Job, bank: usize) -> Self {
        let (mut heads, mut lower_symbols) = ([NO_SYMBOL; CELLS], [0; CELLS]);
        for (cell, &head) in job.faces.heads[bank * BANK..].iter().take(CELLS).enumerate() {
            heads[cell] = head;
            lower_symbols[cell] = ((1_u64 << (head % 64)) - 1) as u32;
        }
        let (mut special, mut specials_before) = (0, 0);
        for &cell in &job.faces.special {
            special |= u32::from(cell as usize / BANK == bank) << (cell as usize % BANK);
            specials_before += usize::from((cell as usize) < bank * BANK);
        }
        let blanks = bits(special).filter(|&cell| heads[cell as usize] == ANY_SYMBOL);
        let blanks = blanks.fold(0, |blanks, cell| blanks | 1 << cell);
        let cells_by_symbols = lanes.cells_by_symbols(&heads);
        Self { cells_by_symbols, lower_symbols, special, blanks, specials_before }
    }
}

/// The state of one search. In the queues' columns, `used` is the cells on the path and `open` the
/// free neighbours of its last cell; each takes one column for each bank.
///
/// Every `node` below a queue's length is a node of the trie: it is a child by a symbol that its
/// parent's mask has, and the trie's invariant puts all such children within the array.
struct Search<'a, L: Lanes, const CELLS: usize, const BANKS: usize> {
    lanes: L,
    job: &'a Job<'a>,
    with_cells: bool,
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
        let Self { job, with_cells, storage, neighbours, report } = self;
        let size = Queue::<WAITING>::size(1 + 2 * BANKS)
            + BANKS * Queue::<ROUND>::size(3 + BANKS)
            + BANKS * Queue::<ROUND>::size(2 + BANKS)
            + Queue::<UNREPORTED>::size(1 + BANKS);
        let storage = &mut storage.lend(size);
        let banks = &std::array::from_fn(
            #[inline(always)]
            |bank| Bank::new(lanes, job, bank),
        );
        let mut search = Search::<L, CELLS, BANKS> {
            lanes,
            job,
            with_cells,
            banks,
            neighbours,
            paths: Queue::new(storage, 1 + 2 * BANKS),
            forks: std::array::from_fn(|_| Queue::new(storage, 3 + BANKS)),
            detours: std::array::from_fn(|_| Queue::new(storage, 2 + BANKS)),
            words: Queue::new(storage, 1 + BANKS),
        };
        let is_plain = !with_cells && job.faces.special.is_empty();

        // A small dictionary has few paths, unless they spell the same texts over and over.
        let nodes = job.dictionary.trie().nodes().len();
        let has_blanks = banks.iter().any(|bank| bank.blanks != 0);
        let most = if has_blanks { MAX_PATHS_WITH_BLANKS } else { MAX_PATHS };
        let mut paths_left = most.min(64 * (nodes + job.topology.size()));
        search.start();
        loop {
            let (mut round, mut forks) = (ROUND, 0);
            for bank in 0..BANKS {
                let mut fits = search.advance(bank) && (is_plain || search.take_detours(bank));
                // Too few forks to fill a vector wait for those of the next round.
                while fits && search.forks[bank].len >= L::WIDTH {
                    fits = search.advance(bank);
                }
                if !fits {
                    return Ok(false);
                }
                round = round.min(search.forks[bank].room());
                forks += search.forks[bank].len;
            }
            let is_finished = search.paths.len + forks == 0;
            let round = round.min(search.paths.len);
            if is_finished || search.words.room() < round {
                search.report(report);
            }
            if is_finished || round > paths_left {
                return Ok(is_finished);
            }
            paths_left -= round;
            job.deadline.poll(round)?;
            if is_plain { search.inspect::<true>(round) } else { search.inspect::<false>(round) }
        }
    }
}

impl<L: Lanes, const CELLS: usize, const BANKS: usize> Search<'_, L, CELLS, BANKS> {
    /// Gives the empty path a fork of its own to each cell, so that one pass takes them all.
    #[inline(always)]
    fn start(&mut self) {
        let (lanes, root) = (self.lanes, self.job.dictionary.trie().node(ROOT));
        let (mask, first_child) = (lanes.splat(root.mask), lanes.splat(root.first_child));
        for (index, bank) in self.banks.iter().enumerate() {
            let begins = lanes.cells_with::<CELLS>(&bank.cells_by_symbols, mask);
            let plain = lanes.without(begins, lanes.splat(bank.special));
            let size = CELLS.min(self.job.topology.size() - index * BANK);
            for first in (0..size).step_by(L::WIDTH) {
                let cell =
                    lanes.and(plain, lanes.shift_left(lanes.splat(1), lanes.count_from(first)));
                let (fields, used) = ([cell, mask, first_child], [lanes.splat(0); BANKS]);
                // SAFETY: a bank has fewer cells than a queue has rows.
                unsafe { self.forks[index].keep_with(lanes, cell, fields, used) }
            }
            if bank.special != 0 {
                let detours = &mut self.detours[index];
                detours.set_next(0, bank.special);
                detours.set_next(1, ROOT);
                (0..BANKS).for_each(|bank| detours.set_next(2 + bank, 0));
                detours.accept_next();
            }
        }
    }

    /// Takes the last `count` paths, looks at their nodes, and sorts them into words, forks and
    /// detours. `PLAIN` promises that there are no special cells, and no cells to report.
    #[inline(always)]
    fn inspect<const PLAIN: bool>(&mut self, count: usize) {
        let Self { lanes, banks, with_cells, mut paths, mut words, mut forks, mut detours, .. } =
            *self;
        let nodes = self.job.dictionary.trie().nodes().as_ptr().cast();
        let (first, end, mut fetched) = (paths.len - count, paths.len, Fetched::<ROUND>::new());
        // Added to a node, this sets the word bit just if the node is deep enough to count.
        let deep_enough = lanes.splat(IS_WORD - self.job.first_word);
        assert!(
            count <= words.room()
                && forks.iter().chain(&detours).all(|queue| count <= queue.room())
        );
        // SAFETY: rows below `end` are within `paths`, and the other queues gain at most `count`
        // rows. Lanes past `end` are set to the root with no open cell, so they are never kept.
        unsafe {
            paths.write(lanes, 0, [lanes.splat(ROOT)]);
            paths.write(lanes, 1 + BANKS, [lanes.splat(0); BANKS]);
            fetched.fill(lanes, nodes, paths.at(0, first), count);
            let mut row = first;
            while row < end {
                let [node] = paths.load(lanes, 0, row);
                let used: [_; BANKS] = paths.load(lanes, 1, row);
                let open: [_; BANKS] = paths.load(lanes, 1 + BANKS, row);
                let [mask, first_child] = fetched.load(lanes, row - first);
                row += L::WIDTH;

                let is_word =
                    lanes.and(lanes.and(mask, lanes.splat(IS_WORD)), lanes.add(node, deep_enough));
                if !PLAIN && with_cells {
                    words.keep_with(lanes, is_word, [node], used);
                } else {
                    words.keep(lanes, is_word, [node]);
                }
                for (index, bank) in banks.iter().enumerate() {
                    let mut cells = lanes
                        .and(open[index], lanes.cells_with::<CELLS>(&bank.cells_by_symbols, mask));
                    if !PLAIN && bank.special != 0 {
                        let blanks = lanes.and(open[index], lanes.splat(bank.blanks));
                        let special = lanes.or(blanks, lanes.and(cells, lanes.splat(bank.special)));
                        detours[index].keep_with(lanes, special, [special, node], used);
                        cells = lanes.without(cells, special);
                    }
                    forks[index].keep_with(lanes, cells, [cells, mask, first_child], used);
                }
            }
        }
        paths.len = first;
        (self.paths, self.words, self.forks, self.detours) = (paths, words, forks, detours);
    }

    /// Steps each fork of a bank to its lowest cell. Those that have more cells stay.
    /// Gives `false` if there is no room for the new paths.
    #[inline(always)]
    fn advance(&mut self, bank: usize) -> bool {
        let (lanes, mut paths, mut forks) = (self.lanes, self.paths, self.forks[bank]);
        let (lower_symbols, neighbours) =
            (&self.banks[bank].lower_symbols, &self.neighbours.masks[bank]);
        let marks = lanes.splat(if self.job.reuse { 0 } else { u32::MAX });
        let (count, end) = (forks.len, paths.len + forks.len);
        if count > paths.room() {
            return false;
        }
        // SAFETY: `paths` has room for `count` rows. `forks` is rewritten in place, never past
        // the vector that was just read. Lanes past `count` have no cell, so they are not kept as
        // forks, and as paths they lie past `end`.
        unsafe {
            forks.write(lanes, 0, [lanes.splat(0)]);
            forks.len = 0;
            let mut row = 0;
            while row < count {
                let [cells, mask, first_child] = forks.load(lanes, 0, row);
                let mut used: [_; BANKS] = forks.load(lanes, 3, row);
                row += L::WIDTH;
                let (bit, others) = lanes.split_lowest(cells);
                forks.keep_with(lanes, others, [others, mask, first_child], used);

                let cell = lanes.bit_position(bit);
                let elders = lanes.and(mask, lanes.look_up(lower_symbols, cell));
                let mut open = used;
                for (open, neighbours) in open.iter_mut().zip(neighbours) {
                    *open = lanes
                        .without(lanes.look_up::<CELLS>(&neighbours.as_chunks().0[0], cell), *open);
                }
                used[bank] = lanes.or(used[bank], lanes.and(bit, marks));
                paths.write(lanes, 0, [lanes.add(first_child, lanes.count_ones(elders))]);
                paths.write(lanes, 1, used);
                paths.write(lanes, 1 + BANKS, open);
                paths.len += L::WIDTH;
            }
        }
        (self.paths.len, self.forks[bank].len) = (end, forks.len);
        true
    }

    /// Steps the detours of a bank through their special tiles, one at a time.
    /// Gives `false` if there is no room for the new paths.
    #[inline(always)]
    fn take_detours(&mut self, bank: usize) -> bool {
        let (job, detours, mut paths) = (self.job, self.detours[bank], self.paths);
        let (Bank { special, specials_before, .. }, neighbours) =
            (&self.banks[bank], &self.neighbours.masks[bank]);
        let mut fits = true;
        for (row, (&cells, &from)) in detours.column(0).iter().zip(detours.column(1)).enumerate() {
            for cell in bits(cells) {
                let mut used: [u32; BANKS] =
                    std::array::from_fn(|bank| detours.column(2 + bank)[row]);
                used[bank] |= u32::from(!job.reuse) << cell;
                let tile = job.faces.special_tile(
                    specials_before + (special & ((1 << cell) - 1)).count_ones() as usize,
                );
                job.dictionary.trie().enter(
                    from,
                    tile,
                    job.dictionary.alphabet(),
                    #[inline(always)]
                    |node| {
                        paths.set_next(0, node);
                        for (other, &used) in used.iter().enumerate() {
                            paths.set_next(1 + other, used);
                            paths.set_next(
                                1 + BANKS + other,
                                neighbours[other][cell as usize % BANK] & !used,
                            );
                        }
                        fits &= paths.accept_next();
                    },
                );
            }
        }
        (self.paths, self.detours[bank].len) = (paths, 0);
        fits
    }

    #[inline(always)]
    fn report(&mut self, report: Report) {
        let words = self.words;
        let used: [&[u32]; BANKS] = std::array::from_fn(|bank| words.column(1 + bank));
        report(words.column(0), if self.with_cells { &used } else { &[] });
        self.words.len = 0;
    }
}
