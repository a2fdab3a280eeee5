//! The search on boards of any size: the rounds of `small.rs`, by directions instead of cells.
//!
//! A path cannot carry a mask of the whole board, so it carries a window (`window.rs`). A long path
//! might come back to a cell that it forgot, so a long word is checked against its whole trail.

use std::ops::Range;

use super::fetch::Fetched;
use super::lanes::{Lanes, MAX_WIDTH, Task};
use super::queue::{Queue, Storage};
use super::sites::{DIRECTIONS, IS_DETOUR, Sites, all_if_plain, own_symbol};
use super::{Job, Kernel, window};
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
    pub cells: &'a [Cell],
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
/// fork is within the rim, so its neighbours are sites too. A step to a special tile or over an
/// edge leaves a *stub* in `paths`: it has the root for a node, and [`IS_DETOUR`] stops it forking.
struct Search<'a, L: Lanes> {
    lanes: L,
    job: &'a Job<'a>,
    sites: &'a Sites,
    unfound: &'a Unfound<'a>,
    /// By the window bit of a direction, modulo 16: what it adds to a site.
    steps: [u32; 16],
    /// Words with this node or a higher one may have come back to a forgotten cell.
    first_unsure: NodeId,
    /// `node, site, before, used` and the site's two halves: every path so far.
    paths: Queue<'a, PATHS>,
    /// `directions, site, mask, first_child, path, used`: paths that go on in those directions.
    forks: Queue<'a, ROUND>,
    /// `path`: the stubs of the last round.
    detours: Queue<'a, ROUND>,
    /// `node`: paths that end a word.
    words: Queue<'a, ROUND>,
    /// `path`: paths that end a word, unless they have a loop.
    unsure_words: Queue<'a, ROUND>,
}

impl Task for Starts<'_> {
    type Output = Result<Option<usize>>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Self::Output {
        let Self { kernel, job, sites, unfound, cells, storage, found } = self;
        let storage =
            &mut storage.lend(Queue::<PATHS>::size(PATH_COLUMNS) + Queue::<ROUND>::size(6 + 3));
        let mut search = Search {
            lanes,
            job,
            sites,
            unfound,
            steps: [0; 16],
            first_unsure: match (job.reuse, job.topology.wrap) {
                (true, _) => unfound.trie().nodes().len() as NodeId,
                // Over a joined edge, the window can miss even a near cell.
                (false, true) => ROOT,
                (false, false) => unfound.trie().first_at_depth(window::TILES_REMEMBERED + 1),
            },
            paths: Queue::new(storage, PATH_COLUMNS),
            forks: Queue::new(storage, 6),
            detours: Queue::new(storage, 1),
            words: Queue::new(storage, 1),
            unsure_words: Queue::new(storage, 1),
        };
        for (down, right) in DIRECTIONS {
            search.steps[window::bit((down, right)) as usize % 16] =
                (down * sites.width() as i32 + right) as u32;
        }

        let mut fits = cells.iter().all(|&cell| search.enter(cell, ROOT, NO_PATH, search.centre()));
        let mut inspected = 0;
        while fits && (inspected < search.paths.len || search.forks.len > 0) {
            let end = search.paths.len.min(inspected + search.forks.room() / MAX_WIDTH * MAX_WIDTH);
            job.deadline.poll(2 * (end - inspected) + 16)?;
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
        u32::from(!self.job.reuse) << window::CENTRE
    }

    /// Looks at the nodes of some paths, and sorts them into words and forks. `rows` must end with
    /// the last path, or be whole vectors.
    #[inline(always)]
    fn inspect(&mut self, rows: Range<usize>) {
        let Self { lanes, mut paths, mut words, mut unsure_words, mut forks, .. } = *self;
        let nodes = self.unfound.trie().nodes().as_ptr().cast();
        assert!(rows.len() <= words.room().min(unsure_words.room()).min(forks.room()));
        assert!(
            rows.end == paths.len || (rows.end < paths.len && rows.len().is_multiple_of(L::WIDTH))
        );
        let mut fetched = Fetched::<ROUND>::new();
        // Added to a node, this sets the word bit just if the node is unsure.
        let too_deep = lanes.splat(IS_WORD - self.first_unsure);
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
                let path = lanes.count_from(row);
                row += L::WIDTH;
                let is_word = lanes.and(mask, lanes.splat(IS_WORD));
                let is_unsure = lanes.add(node, too_deep);
                words.keep(lanes, lanes.without(is_word, is_unsure), [node]);
                unsure_words.keep(lanes, lanes.and(is_word, is_unsure), [path]);

                // The head of a blank is the place of the word bit, so setting that admits blanks.
                let heads = lanes.or(mask, lanes.splat(IS_WORD));
                let free = lanes.without(all_if_plain(lanes, upper), used);
                let directions =
                    lanes.and(free, window::neighbours_with(lanes, [upper, lower], heads));
                forks.keep(lanes, directions, [directions, site, mask, first_child, path, used]);
            }
        }
        (self.words, self.unsure_words, self.forks) = (words, unsure_words, forks);
    }

    /// Steps each fork in its first direction. Those that have more stay for the next round.
    /// Gives `false` if there is no room for the new paths.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        let Self { lanes, mut paths, mut forks, mut detours, .. } = *self;
        let (count, steps, sites) = (forks.len, &self.steps, self.sites.sites.as_ptr());
        let (first, end) = (paths.len, paths.len + count);
        if count > paths.room() {
            return false;
        }
        assert!(count <= detours.room());
        let (centre, first_site) =
            (lanes.splat(self.centre()), lanes.splat(self.sites.width() + 1));
        let mut fetched = Fetched::<ROUND>::new();
        // SAFETY: `paths` and `detours` have room for `count` rows, and `forks` is rewritten in
        // place. Lanes past `count` are set to a site within the rim, and have no direction, so
        // they are never kept, and as paths they lie past `end`.
        unsafe {
            forks.write(lanes, 0, [lanes.splat(0), first_site]);
            for row in (0..count).step_by(L::WIDTH) {
                let [directions, from] = forks.load(lanes, 0, row);
                let direction = lanes.bit_position(lanes.split_lowest(directions).0);
                let site = lanes.add(from, lanes.look_up(steps, direction));
                lanes.store(paths.at(SITE, first + row), site);
            }
            fetched.fill(lanes, sites, paths.at(SITE, first), count);
            forks.len = 0;
            let mut row = 0;
            while row < count {
                let [directions, from, mask, first_child, before, used] = forks.load(lanes, 0, row);
                let [upper, lower] = fetched.load(lanes, row);
                row += L::WIDTH;
                let (bit, others) = lanes.split_lowest(directions);
                forks.keep(lanes, others, [others, from, mask, first_child, before, used]);

                let used = lanes.or(window::slide(lanes, used, lanes.bit_position(bit)), centre);
                let younger = lanes.shift_left(lanes.splat(u32::MAX), own_symbol(lanes, upper));
                let node = lanes.add(first_child, lanes.count_ones(lanes.without(mask, younger)));
                let is_plain = all_if_plain(lanes, upper);
                let is_detour = lanes.without(bit, is_plain);
                // Detours are so rare that this branch costs less than the stores would.
                if lanes.nonzero(is_detour).1 > 0 {
                    detours.keep(lanes, is_detour, [lanes.count_from(paths.len)]);
                }
                paths.write(lanes, NODE, [lanes.and(node, is_plain)]);
                paths.write(lanes, BEFORE, [before, used, upper, lower]);
                paths.len += L::WIDTH;
            }
        }
        (self.paths.len, self.forks, self.detours) = (end, forks, detours);
        true
    }

    /// Gives `false` if there is no room for the new paths.
    #[inline(always)]
    fn take_detours(&mut self) -> bool {
        let detours = self.detours;
        self.detours.len = 0;
        detours.column(0).iter().all(|&stub| {
            let [site, before, used] =
                [SITE, BEFORE, USED].map(|column| self.paths.column(column)[stub as usize]);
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
            for (column, value) in
                [node, site, before, used, upper & !IS_DETOUR, lower].into_iter().enumerate()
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
        let (words, unsure_words, paths) = (self.words, self.unsure_words, self.paths);
        (self.words.len, self.unsure_words.len) = (0, 0);
        found.extend(&self.unfound.words(words.column(0)), kernel);
        for &path in unsure_words.column(0) {
            let word = self.unfound.word(paths.column(NODE)[path as usize]);
            if !found.contains(word) && has_no_loop(&paths, path) {
                found.insert(word);
            }
        }
    }

    fn is_repeating(&self, starts: usize) -> bool {
        self.paths.len > 2048 * starts && {
            let mut nodes = self.paths.column(NODE).to_vec();
            nodes.sort_unstable();
            self.paths.len > 64 * starts * nodes.chunk_by(|a, b| a == b).count()
        }
    }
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
