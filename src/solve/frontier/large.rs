//! The search on boards of any size: the rounds of `small.rs`, by directions instead of cells.
//!
//! A path cannot carry a mask of the whole board, so it remembers only the cells that it used
//! within two steps of where it is. That is exact for six tiles. A longer path might come back to
//! a cell that it forgot, so a longer word is checked against its whole trail before it counts.

use std::ops::Range;

use super::fetch::Fetched;
use super::lanes::{LANE_NUMBERS, Lanes, MAX_WIDTH, Task};
use super::queue::{Queue, Storage};
use super::sites::{DIRECTIONS, HEAD_BITS, IS_DETOUR, OWN_HEAD, Sites};
use super::{Job, Kernel};
use crate::Result;
use crate::board::Cell;
use crate::dictionary::NodeId;
use crate::dictionary::trie::{IS_WORD, ROOT};
use crate::solve::found::Found;
use crate::solve::unfound::Unfound;

/// The most paths in one round.
const ROUND: usize = 512;
/// The most paths from one batch of starts.
const PATHS: usize = 1 << 20;

/// The memory of a path is a 5x5 window with its last cell in the centre. Rows lie six bits apart,
/// so that what slides off one side does not come in at the other.
const WINDOW: u32 = 0b011111_011111_011111_011111_011111;
const CENTRE: i32 = 14;
const TILES_REMEMBERED: usize = 6;

const fn window_bit((down, right): (i32, i32)) -> u32 {
    (CENTRE + 6 * down + right) as u32
}

// The columns of `Search::paths`.
const NODE: usize = 0;
const SITE: usize = 1;
const BEFORE: usize = 2;
const USED: usize = 3;
const PATH_COLUMNS: usize = 6;

/// `before` of a path of one tile.
const NO_PATH: u32 = u32::MAX;

/// Some start cells of a large board.
pub struct Starts<'a> {
    pub kernel: Kernel,
    pub job: &'a Job<'a>,
    pub sites: &'a Sites,
    pub unfound: &'a Unfound<'a>,
    pub cells: Range<Cell>,
    pub storage: &'a mut Storage,
    pub found: &'a mut Found,
}

impl Starts<'_> {
    /// Adds the words that begin on these cells to those found. Gives the number of their paths, or
    /// `None` if those are too many or spell the same few texts over and over.
    pub(in crate::solve) fn search(self) -> Result<Option<usize>> {
        self.kernel.run(self)
    }
}

/// The state of one search. In the queues' columns, `used` is the window, `path` a row of `paths`,
/// and `before` the row of the path without its last tile.
///
/// Every `node` below a queue's length is a node of the trie, as in `small.rs`. Every `site` of a
/// path or a fork is within the rim, so its neighbours are sites too.
struct Search<'a, L: Lanes> {
    lanes: L,
    job: &'a Job<'a>,
    sites: &'a Sites,
    unfound: &'a Unfound<'a>,
    /// By the window bit of a direction: what it adds to a site.
    steps: [u32; 32],
    /// `node, site, before, used` and the site's two halves: every path so far.
    paths: Queue<'a, PATHS>,
    /// `directions, site, mask, first_child, path, used`: paths that go on in those directions.
    forks: Queue<'a, ROUND>,
    /// `site, before, used`: steps to special tiles, or over an edge.
    detours: Queue<'a, ROUND>,
    /// `node, path`: paths that end a word.
    words: Queue<'a, ROUND>,
}

impl Task for Starts<'_> {
    type Output = Result<Option<usize>>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Self::Output {
        let Self { kernel, job, sites, unfound, cells, storage, found } = self;
        let storage =
            &mut storage.lend(Queue::<PATHS>::size(PATH_COLUMNS) + Queue::<ROUND>::size(6 + 3 + 2));
        let mut search = Search {
            lanes,
            job,
            sites,
            unfound,
            steps: [0; 32],
            paths: Queue::new(storage, PATH_COLUMNS),
            forks: Queue::new(storage, 6),
            detours: Queue::new(storage, 3),
            words: Queue::new(storage, 2),
        };
        for (down, right) in DIRECTIONS {
            search.steps[window_bit((down, right)) as usize] =
                (down * sites.width() as i32 + right) as u32;
        }

        let mut fits = cells.clone().all(|cell| search.enter(cell, ROOT, NO_PATH, search.centre()));
        let mut inspected = 0;
        while fits && (inspected < search.paths.len || search.forks.len > 0) {
            let end = search.paths.len.min(inspected + search.forks.room() / MAX_WIDTH * MAX_WIDTH);
            job.watch.spend(2 * (end - inspected) + 16)?;
            search.inspect(inspected..end);
            search.add_words(found, kernel);
            inspected = end;
            fits = search.advance() && search.take_detours();
        }
        Ok((fits && !search.is_repeating(cells.len())).then_some(search.paths.len))
    }
}

impl<L: Lanes> Search<'_, L> {
    /// The mark for a path's last cell. With reuse there is none.
    fn centre(&self) -> u32 {
        u32::from(!self.job.reuse) << CENTRE
    }

    /// Looks at the nodes of some paths, and sorts them into words and forks. `rows` must end with
    /// the last path, or be whole vectors.
    #[inline(always)]
    fn inspect(&mut self, rows: Range<usize>) {
        let Self { lanes, mut paths, mut words, mut forks, .. } = *self;
        let nodes = self.unfound.trie().nodes().as_ptr().cast();
        assert!(rows.len() <= words.room().min(forks.room()));
        assert!(
            rows.end == paths.len || (rows.end < paths.len && rows.len().is_multiple_of(L::WIDTH))
        );
        let (one, mut fetched) = (lanes.splat(1), Fetched::<ROUND>::new());
        // SAFETY: the rows are within `paths`, and the other queues have room for them all. Lanes
        // past the last path are set to the root with every direction used, so they are never kept.
        unsafe {
            paths.write(lanes, NODE, [lanes.splat(ROOT)]);
            paths.write(lanes, USED, [lanes.splat(u32::MAX)]);
            fetched.fill(lanes, nodes, paths.at(NODE, rows.start), rows.len());
            let mut row = rows.start;
            while row < rows.end {
                let [node, site, _, used, upper, lower] = paths.load(lanes, NODE, row);
                let [mask, first_child] = fetched.load(lanes, row - rows.start);
                let path = lanes.add(lanes.splat(row as u32), lanes.load(LANE_NUMBERS.as_ptr()));
                row += L::WIDTH;
                words.keep(lanes, lanes.and(mask, lanes.splat(IS_WORD)), [node, path]);

                // The head of a blank is the place of the word bit, so setting that admits blanks.
                let (heads, mut directions) =
                    (lanes.or(mask, lanes.splat(IS_WORD)), lanes.splat(0));
                for (half, four) in [upper, lower].into_iter().zip(DIRECTIONS.as_chunks::<4>().0) {
                    for (index, &direction) in (0..).zip(four) {
                        let follows = lanes.and(
                            lanes.shift_right(heads, head(lanes, half, index * HEAD_BITS)),
                            one,
                        );
                        directions = lanes.or(
                            directions,
                            lanes.shift_left(follows, lanes.splat(window_bit(direction))),
                        );
                    }
                }
                let directions = lanes.without(directions, used);
                forks.keep(lanes, directions, [directions, site, mask, first_child, path, used]);
            }
        }
        (self.words, self.forks) = (words, forks);
    }

    /// Steps each fork in its first direction. Those that have more stay for the next round.
    /// Gives `false` if there is no room for the new paths.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        let Self { lanes, mut paths, mut forks, mut detours, .. } = *self;
        let (count, steps, sites) = (forks.len, &self.steps, self.sites.sites.as_ptr());
        if count > paths.room() {
            return false;
        }
        assert!(detours.len == 0 && count <= detours.room());
        let (centre, first_site) =
            (lanes.splat(self.centre()), lanes.splat(self.sites.width() + 1));
        let mut fetched = Fetched::<ROUND>::new();
        // SAFETY: `paths` and `detours` have room for `count` rows, and `forks` is rewritten in
        // place. Lanes past `count` are set to a site within the rim, and have no direction, so
        // they are never kept. A step to the rim is kept as a detour, never as a path.
        unsafe {
            forks.write(lanes, 0, [lanes.splat(0), first_site]);
            // Until the forks are stepped, the empty `detours` has room for where they lead.
            for row in (0..count).step_by(L::WIDTH) {
                let [directions, from] = forks.load(lanes, 0, row);
                let direction = lanes.bit_position(lanes.split_lowest(directions).0);
                lanes.store(detours.at(0, row), lanes.add(from, lanes.look_up(steps, direction)));
            }
            fetched.fill(lanes, sites, detours.at(0, 0), count);
            forks.len = 0;
            let mut row = 0;
            while row < count {
                let [directions, from, mask, first_child, before, used] = forks.load(lanes, 0, row);
                let [upper, lower] = fetched.load(lanes, row);
                row += L::WIDTH;
                let (bit, others) = lanes.split_lowest(directions);
                forks.keep(lanes, others, [others, from, mask, first_child, before, used]);

                let direction = lanes.bit_position(bit);
                let site = lanes.add(from, lanes.look_up(steps, direction));

                let slid = lanes.shift_left(used, lanes.look_up(&SLIDES[0], direction));
                let slid = lanes.shift_right(slid, lanes.look_up(&SLIDES[1], direction));
                let used = lanes.or(lanes.and(slid, lanes.splat(WINDOW)), centre);

                let younger = lanes.shift_left(lanes.splat(u32::MAX), head(lanes, upper, OWN_HEAD));
                let node = lanes.add(first_child, lanes.count_ones(lanes.without(mask, younger)));
                // All ones for a plain site, and 0 for a detour.
                let is_plain = lanes.add(
                    lanes.shift_right(upper, lanes.splat(IS_DETOUR.ilog2())),
                    lanes.splat(u32::MAX),
                );
                paths.keep(
                    lanes,
                    lanes.and(bit, is_plain),
                    [node, site, before, used, upper, lower],
                );
                detours.keep(lanes, lanes.without(bit, is_plain), [site, before, used]);
            }
        }
        (self.paths, self.forks, self.detours) = (paths, forks, detours);
        true
    }

    /// Gives `false` if there is no room for the new paths.
    #[inline(always)]
    fn take_detours(&mut self) -> bool {
        let detours = self.detours;
        self.detours.len = 0;
        (0..detours.len).all(|row| {
            let [site, before, used] = [0, 1, 2].map(|column| detours.column(column)[row]);
            let [from, last_site] =
                [NODE, SITE].map(|column| self.paths.column(column)[before as usize]);
            // Over the edge of a board one cell wide lies the same cell.
            let cell = self.sites.cell_of(site);
            self.sites.site_of(cell) == last_site || self.enter(cell, from, before, used)
        })
    }

    /// Adds each path that the tile on `cell` makes of the text `from`, and tells whether all fit.
    #[inline(always)]
    fn enter(&mut self, cell: Cell, from: NodeId, before: u32, used: u32) -> bool {
        let (site, mut fits) = (self.sites.site_of(cell), true);
        let ([upper, lower], paths) = (self.sites.sites[site as usize], &mut self.paths);
        let Some(tile) = self.job.faces.tile(cell) else { return true };
        self.unfound.trie().enter(from, tile, self.job.dictionary.alphabet(), |node| {
            for (column, value) in [node, site, before, used, upper, lower].into_iter().enumerate()
            {
                paths.set_next(column, value);
            }
            fits &= paths.accept_next();
        });
        fits
    }

    /// Adds the words of the last round, but for those whose paths came back to a forgotten cell.
    #[inline(always)]
    fn add_words(&mut self, found: &mut Found, kernel: Kernel) {
        let (words, paths, job) = (self.words, self.paths, self.job);
        self.words.len = 0;
        // Over a joined edge, the window can miss even a near cell.
        let first_unsure = match (job.reuse, job.grid.wrap) {
            (true, _) => NodeId::MAX,
            (false, true) => ROOT,
            (false, false) => job.dictionary.trie().first_at_depth(TILES_REMEMBERED + 1),
        };
        let (mut sure, mut sure_count) = ([ROOT; ROUND], 0);
        for (&node, &path) in words.column(0).iter().zip(words.column(1)) {
            let word = self.unfound.word(node);
            sure[sure_count % ROUND] = word;
            let counts =
                word < first_unsure || (!found.contains(word) && has_no_loop(&paths, path));
            sure_count += usize::from(counts);
        }
        found.extend(&sure[..sure_count], kernel);
    }

    fn is_repeating(&self, starts: usize) -> bool {
        self.paths.len > 2048 * starts && {
            let mut nodes = self.paths.column(NODE).to_vec();
            nodes.sort_unstable();
            self.paths.len > 64 * starts * nodes.chunk_by(|a, b| a == b).count()
        }
    }
}

/// By the window bit of a direction: how far the window's content slides left, and how far right.
static SLIDES: [[u32; 32]; 2] = {
    let (mut slides, mut bit) = ([[0; 32]; 2], 0_u32);
    while bit < 32 {
        slides[0][bit as usize] = (CENTRE as u32).saturating_sub(bit);
        slides[1][bit as usize] = bit.saturating_sub(CENTRE as u32);
        bit += 1;
    }
    slides
};

/// The head at some bit of half a site.
#[inline(always)]
fn head<L: Lanes>(lanes: L, half: L::Vector, at: u32) -> L::Vector {
    lanes.and(lanes.shift_right(half, lanes.splat(at)), lanes.splat((1 << HEAD_BITS) - 1))
}

/// Whether the path in this row visits no site twice.
fn has_no_loop(paths: &Queue<PATHS>, path: u32) -> bool {
    let (sites, befores) = (paths.column(SITE), paths.column(BEFORE));
    let back_from = |row: u32| {
        let rows = std::iter::successors(Some(row), |&row| befores.get(row as usize).copied());
        rows.map_while(|row| sites.get(row as usize))
    };
    // A bit for each site's hash clears most paths in one pass.
    let (mut seen, mut clash) = ([0_u64; 4], 0);
    for site in back_from(path) {
        let hash = site.wrapping_mul(0x9e37_79b1) >> 24;
        clash |= seen[hash as usize / 64] & 1 << (hash % 64);
        seen[hash as usize / 64] |= 1 << (hash % 64);
    }
    clash == 0
        || back_from(path)
            .enumerate()
            .all(|(steps, site)| back_from(path).take(steps).all(|later| later != site))
}
