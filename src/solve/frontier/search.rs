//! The outline of the kernel: all partial paths advance together, a tile a round.
//!
//! Nothing here branches on a single path. To keep a path, its fields are always stored, and the
//! queue's length grows by the number of lanes that were chosen.

use super::lanes::{Lanes, MAX_WIDTH};
use super::queue::Queue;
use super::{BANK, Job, MAX_BANKS, Report};
use crate::Result;
use crate::board::Grid;
use crate::dictionary::trie::{IS_WORD, ROOT};
use crate::solve::faces::ANY_SYMBOL;

/// The most paths in one round. The rest wait, which keeps a round within the cache.
const ROUND: usize = 1024;
/// The most paths that may wait.
const WAITING: usize = 1 << 16;
/// The most words between two reports.
const UNREPORTED: usize = 4 * ROUND;
/// Past so many paths, another engine is likely to be faster.
const MAX_PATHS: usize = 1 << 24;

// The columns of the queues. `USED` and `OPEN` stand for one column for each bank.
/// In paths, words and detours: the node of the text so far.
const NODE: usize = 0;
/// In forks: the mask of the node.
const MASK: usize = 0;
/// In all queues: the cells on the path.
const USED: usize = 1;
/// In paths: the neighbours of the last cell that are not used.
const fn open(banks: usize) -> usize {
    USED + banks
}
/// In forks and detours: the cells of one bank that the path has yet to step to.
const fn next_cells(banks: usize) -> usize {
    USED + banks
}
/// In forks: the first child of the node.
const fn first_child(banks: usize) -> usize {
    USED + banks + 1
}

/// Memory that is kept from one board to the next.
#[derive(Default)]
pub struct Buffers {
    storage: Vec<u32>,
    grid: Grid,
    /// By the bank of a cell, then by bank: the cell's neighbours.
    neighbours: [[[u32; BANK]; MAX_BANKS]; MAX_BANKS],
}

impl Buffers {
    fn set_grid(&mut self, grid: Grid) {
        self.grid = grid;
        self.neighbours = Default::default();
        for cell in 0..grid.size() {
            for &near in grid.neighbours(cell as u32).iter() {
                self.neighbours[cell / BANK][near as usize / BANK][cell % BANK] |=
                    1 << (near as usize % BANK);
            }
        }
    }
}

/// What the search knows of the cells of one bank.
struct Bank<L: Lanes> {
    cells_by_symbols: L::CellsBySymbols,
    /// By cell: the mask of the symbols below its own.
    lower_symbols: [u32; BANK],
    special: u32,
    blanks: u32,
    /// How many special cells the earlier banks have.
    specials_before: usize,
}

impl<L: Lanes> Bank<L> {
    #[inline(always)]
    fn new(lanes: L, job: &Job, bank: usize) -> Self {
        let (mut cells_by_symbol, mut lower_symbols) = ([0; 64], [0; BANK]);
        for (cell, &head) in job.faces.heads[bank * BANK..].iter().take(BANK).enumerate() {
            cells_by_symbol[usize::from(head % 64)] |= 1 << cell;
            lower_symbols[cell] = ((1_u64 << (head % 64)) - 1) as u32;
        }
        let blanks = std::mem::take(&mut cells_by_symbol[usize::from(ANY_SYMBOL)]);
        let (mut special, mut specials_before) = (0, 0);
        for &cell in &job.faces.special {
            special |= u32::from(cell as usize / BANK == bank) << (cell as usize % BANK);
            specials_before += usize::from((cell as usize) < bank * BANK);
        }
        let cells_by_symbols = lanes.cells_by_symbols(&cells_by_symbol.as_chunks().0[0]);
        Self { cells_by_symbols, lower_symbols, special, blanks, specials_before }
    }
}

/// The state of one search.
///
/// Every `NODE` below a queue's length is a node of the trie: it is a child by a symbol that its
/// parent's mask has, and the trie's invariant puts all such children within the array.
struct Search<'a, L: Lanes, const BANKS: usize> {
    lanes: L,
    job: &'a Job<'a>,
    banks: &'a [Bank<L>; BANKS],
    neighbours: &'a [[[u32; BANK]; MAX_BANKS]; MAX_BANKS],
    /// Paths whose nodes have not been looked at.
    paths: Queue<'a, WAITING>,
    /// For each bank, paths that go on to plain tiles there.
    forks: [Queue<'a, ROUND>; BANKS],
    /// For each bank, paths that may go on to special tiles there.
    detours: [Queue<'a, ROUND>; BANKS],
    /// Paths that end a word.
    words: Queue<'a, UNREPORTED>,
}

/// Reports the words on a board of `BANKS` banks. Gives `false` if it has too many paths.
#[inline(always)]
pub fn search<L: Lanes, const BANKS: usize>(
    lanes: L,
    job: &Job,
    buffers: &mut Buffers,
    report: &mut impl Report,
) -> Result<bool> {
    if buffers.grid != job.grid {
        buffers.set_grid(job.grid);
    }
    let (path_columns, fork_columns) = (open(BANKS) + BANKS, first_child(BANKS) + 1);
    let size = Queue::<WAITING>::size(path_columns)
        + 2 * BANKS * Queue::<ROUND>::size(fork_columns)
        + Queue::<UNREPORTED>::size(USED + BANKS);
    if buffers.storage.len() < size + MAX_WIDTH {
        buffers.storage = vec![0; size + MAX_WIDTH];
    }
    let misaligned = buffers.storage.as_ptr().align_offset(64).min(MAX_WIDTH);
    let storage = &mut &mut buffers.storage[misaligned..];
    let banks = std::array::from_fn(
        #[inline(always)]
        |bank| Bank::new(lanes, job, bank),
    );
    let mut search = Search::<L, BANKS> {
        lanes,
        job,
        banks: &banks,
        neighbours: &buffers.neighbours,
        paths: Queue::new(storage, path_columns),
        forks: std::array::from_fn(|_| Queue::new(storage, fork_columns)),
        detours: std::array::from_fn(|_| Queue::new(storage, fork_columns)),
        words: Queue::new(storage, USED + BANKS),
    };

    // A small dictionary cannot have many paths unless they spell the same texts over and over.
    let mut paths_left =
        MAX_PATHS.min(64 * (job.dictionary.trie().nodes().len() + job.grid.size()));
    search.start();
    loop {
        for bank in 0..BANKS {
            if !search.advance(bank) || !search.take_detours(bank) {
                return Ok(false);
            }
        }
        let round = search.paths.len.min(ROUND);
        if round == 0 || search.words.room() < round {
            search.report(report);
        }
        if round == 0 || round > paths_left {
            return Ok(round == 0);
        }
        paths_left -= round;
        job.watch.spend(round)?;
        search.inspect(round);
    }
}

impl<L: Lanes, const BANKS: usize> Search<'_, L, BANKS> {
    /// Gives the empty path a fork of its own to each cell, so that one pass takes them all.
    #[inline(always)]
    fn start(&mut self) {
        const CELL_BITS: [u32; BANK] = {
            let (mut bits, mut cell) = ([1; BANK], 1);
            while cell < BANK {
                (bits[cell], cell) = (1 << cell, cell + 1);
            }
            bits
        };
        let (lanes, root) = (self.lanes, self.job.dictionary.trie().node(ROOT));
        let (mask, none) = (lanes.splat(root.mask), lanes.splat(0));
        for (index, bank) in self.banks.iter().enumerate() {
            let plain = lanes
                .without(lanes.cells_with(&bank.cells_by_symbols, mask), lanes.splat(bank.special));
            let cells_here = self.job.grid.size() - index * BANK;
            for bits in CELL_BITS.chunks_exact(L::WIDTH).take(cells_here.div_ceil(L::WIDTH)) {
                // SAFETY: `bits` is one vector long, and a bank has fewer cells than a queue has rows.
                unsafe {
                    let cells = lanes.and(plain, lanes.load(bits.as_ptr()));
                    keep(
                        lanes,
                        &mut self.forks[index],
                        mask,
                        &[none; BANKS],
                        cells,
                        Some(lanes.splat(root.first_child)),
                    );
                }
            }
            let detours = &mut self.detours[index];
            (0..next_cells(BANKS)).for_each(|column| detours.set_next(column, 0));
            detours.set_next(next_cells(BANKS), bank.special);
            detours.len = usize::from(bank.special != 0);
        }
    }

    /// Takes the last `count` paths, looks at their nodes, and sorts them into words, forks and
    /// detours. The last two must be empty, and `words` must have room.
    #[inline(always)]
    fn inspect(&mut self, count: usize) {
        let (lanes, nodes) = (self.lanes, self.job.dictionary.trie().nodes());
        let (first, end) = (self.paths.len - count, self.paths.len);
        assert!(count <= ROUND && count <= self.words.room());
        // SAFETY: rows below `end` are within `paths`, and the other queues gain at most `count`
        // rows. Lanes past `end` are set to the root with no open cell, so they are never kept.
        unsafe {
            self.paths.append(lanes, NODE, lanes.splat(ROOT));
            for bank in 0..BANKS {
                self.paths.append(lanes, open(BANKS) + bank, lanes.splat(0));
            }
            for row in (first..end).step_by(L::WIDTH) {
                let node = self.paths.load(lanes, NODE, row);
                let (mask, first_child) = lanes.load_nodes(nodes, self.paths.at(NODE, row));
                let used = load_used::<L, BANKS, WAITING>(lanes, &self.paths, row);

                let (words, count) = lanes.nonzero(lanes.and(mask, lanes.splat(IS_WORD)));
                self.words.append(lanes, NODE, lanes.compress(node, words));
                if self.job.with_cells {
                    for (bank, &used) in used.iter().enumerate() {
                        self.words.append(lanes, USED + bank, lanes.compress(used, words));
                    }
                }
                self.words.len += count;

                for (index, bank) in self.banks.iter().enumerate() {
                    let open = self.paths.load(lanes, open(BANKS) + index, row);
                    let mut cells = lanes.and(open, lanes.cells_with(&bank.cells_by_symbols, mask));
                    if bank.special != 0 {
                        let blanks = lanes.and(open, lanes.splat(bank.blanks));
                        let special = lanes.or(blanks, lanes.and(cells, lanes.splat(bank.special)));
                        keep(lanes, &mut self.detours[index], node, &used, special, None);
                        cells = lanes.without(cells, special);
                    }
                    keep(lanes, &mut self.forks[index], mask, &used, cells, Some(first_child));
                }
            }
        }
        self.paths.len = first;
    }

    /// Steps each fork of a bank to its lowest cell, and repeats with those that have more.
    /// Gives `false` if there is no room for the new paths.
    #[inline(always)]
    fn advance(&mut self, bank: usize) -> bool {
        let (lanes, forks) = (self.lanes, &mut self.forks[bank]);
        let marks = lanes.splat(if self.job.reuse { 0 } else { u32::MAX });
        while forks.len > 0 {
            let (count, end) = (forks.len, self.paths.len + forks.len);
            if count > self.paths.room() {
                return false;
            }
            // SAFETY: `paths` has room for `count` rows. `forks` is rewritten in place, never past
            // the vector that was just read. Lanes past `count` have no cell, so they are not
            // kept as forks, and as paths they lie past `end`.
            unsafe {
                forks.append(lanes, next_cells(BANKS), lanes.splat(0));
                forks.len = 0;
                for row in (0..count).step_by(L::WIDTH) {
                    let mask = forks.load(lanes, MASK, row);
                    let first = forks.load(lanes, first_child(BANKS), row);
                    let cells = forks.load(lanes, next_cells(BANKS), row);
                    let used = load_used::<L, BANKS, ROUND>(lanes, forks, row);
                    let others = lanes.and(cells, lanes.add(cells, lanes.splat(u32::MAX)));
                    keep(lanes, forks, mask, &used, others, Some(first));

                    let bit = lanes.without(cells, others);
                    let cell = lanes.bit_position(bit);
                    let elders =
                        lanes.and(mask, lanes.look_up(&self.banks[bank].lower_symbols, cell));
                    self.paths.append(lanes, NODE, lanes.add(first, lanes.count_ones(elders)));
                    for (other, &used) in used.iter().enumerate() {
                        let near = lanes.look_up(&self.neighbours[bank][other], cell);
                        self.paths.append(lanes, open(BANKS) + other, lanes.without(near, used));
                        let used = if other == bank {
                            lanes.or(used, lanes.and(bit, marks))
                        } else {
                            used
                        };
                        self.paths.append(lanes, USED + other, used);
                    }
                    self.paths.len += L::WIDTH;
                }
            }
            self.paths.len = end;
        }
        true
    }

    /// Steps the detours of a bank through their special tiles, one at a time.
    /// Gives `false` if there is no room for the new paths.
    #[inline(always)]
    fn take_detours(&mut self, bank: usize) -> bool {
        let (job, detours, paths) = (self.job, &self.detours[bank], &mut self.paths);
        let Bank { special, specials_before, .. } = self.banks[bank];
        let mut fits = true;
        for row in 0..detours.len {
            let from = detours.column(NODE)[row];
            for cell in crate::dictionary::trie::bits(detours.column(next_cells(BANKS))[row]) {
                let mut used: [u32; BANKS] =
                    std::array::from_fn(|other| detours.column(USED + other)[row]);
                used[bank] |= u32::from(!job.reuse) << cell;
                let index = specials_before + (special & ((1 << cell) - 1)).count_ones() as usize;
                let neighbours = &self.neighbours[bank];
                job.faces.enter(
                    index,
                    from,
                    job.dictionary,
                    #[inline(always)]
                    |node| {
                        paths.set_next(NODE, node);
                        for (other, &used) in used.iter().enumerate() {
                            paths.set_next(USED + other, used);
                            paths.set_next(
                                open(BANKS) + other,
                                neighbours[other][cell as usize % BANK] & !used,
                            );
                        }
                        fits &= paths.room() > 0;
                        paths.len += usize::from(fits);
                    },
                );
            }
        }
        self.detours[bank].len = 0;
        fits
    }

    #[inline(always)]
    fn report(&mut self, report: &mut impl Report) {
        let used: [&[u32]; BANKS] = std::array::from_fn(|bank| self.words.column(USED + bank));
        report(self.words.column(NODE), if self.job.with_cells { &used } else { &[] });
        self.words.len = 0;
    }
}

/// # Safety
/// `queue` must be made for `BANKS` banks, and `row` be at most `ROWS`.
#[inline(always)]
unsafe fn load_used<L: Lanes, const BANKS: usize, const ROWS: usize>(
    lanes: L,
    queue: &Queue<ROWS>,
    row: usize,
) -> [L::Vector; BANKS] {
    let mut used = [lanes.splat(0); BANKS];
    for (bank, used) in used.iter_mut().enumerate() {
        // SAFETY: the caller's promise.
        *used = unsafe { queue.load(lanes, USED + bank, row) };
    }
    used
}

/// Appends the lanes that have some of `cells` to a queue of forks or of detours.
///
/// # Safety
/// `queue` must be made for `BANKS` banks, and have room for those lanes.
#[inline(always)]
unsafe fn keep<L: Lanes, const BANKS: usize>(
    lanes: L,
    queue: &mut Queue<ROUND>,
    mask_or_node: L::Vector,
    used: &[L::Vector; BANKS],
    cells: L::Vector,
    first: Option<L::Vector>,
) {
    let (choice, count) = lanes.nonzero(cells);
    // SAFETY: the caller's promise.
    unsafe {
        queue.append(lanes, MASK, lanes.compress(mask_or_node, choice));
        for (bank, &used) in used.iter().enumerate() {
            queue.append(lanes, USED + bank, lanes.compress(used, choice));
        }
        queue.append(lanes, next_cells(BANKS), lanes.compress(cells, choice));
        if let Some(first) = first {
            queue.append(lanes, first_child(BANKS), lanes.compress(first, choice));
        }
    }
    queue.len += count;
}
