//! All the paths from some start cells: the rounds of `small/`, by directions instead of cells.
//!
//! A path cannot carry a mask of the whole board, so it carries a window (`window.rs`). A long path
//! might come back to a cell that it forgot, so a long word is checked against its whole trail.
#![allow(unsafe_code)]

use std::ops::Range;

use super::sites::{DIRECTIONS, IS_DETOUR, Sites, all_if_plain, own_symbol};
use super::unfound::Unfound;
use super::window;
use crate::board::Cell;
use crate::dictionary::NodeId;
use crate::dictionary::trie::{IS_WORD, ROOT};
use crate::search::symbols::{NO_SYMBOL, Symbols};
use crate::search::{Problem, Sink, node_pairs};
use crate::simd::{Fetched, Lanes, MAX_WIDTH, Queue, Storage, Task};
use crate::{FaceId, Result, Reuse};

/// The most paths in one round.
const ROUND: usize = 512;
/// The most paths from one batch of starts.
const PATHS: usize = 1 << 20;

// The columns of `Search::paths`.
const NODE: usize = 0;
const SITE: usize = 1;
const BEFORE: usize = 2;
const USED: usize = 3;
const FACE: usize = 6;
const PATH_COLUMNS: usize = 7;

/// The numbers that the queues take.
pub const STORAGE: usize = Queue::<PATHS>::size(PATH_COLUMNS) + Queue::<ROUND>::size(6 + 3);

/// `before` of a path of one tile.
const NO_PATH: u32 = u32::MAX;

/// Reports the words that begin on some cells. Gives the number of their paths, or `None` if those
/// are too many or spell the same few texts over and over.
pub struct Batch<'a, 's> {
    pub problem: &'a Problem<'a>,
    pub symbols: &'a Symbols,
    pub sites: &'a Sites,
    pub unfound: &'a Unfound<'a>,
    pub cells: &'a [Cell],
    pub storage: &'a mut Storage,
    pub sink: &'a mut Sink<'s>,
}

/// Scratch for the trailed words of a round, and for one path.
#[derive(Default)]
struct Trail {
    words: Vec<NodeId>,
    cells: Vec<Cell>,
    faces: Vec<FaceId>,
}

/// The state of one search. In the queues' columns, `used` is the window, `path` a row of `paths`,
/// and `before` the row of the path without its last tile.
///
/// Every `node` in a queue is a node of the trie, as in `small/`. Every `site` of a
/// fork is within the rim, so its neighbours are sites too. A step to a special tile or over an
/// edge leaves a *stub* in `paths`: it has the root for a node, and [`IS_DETOUR`] stops it forking.
struct Search<'a, L: Lanes> {
    lanes: L,
    problem: &'a Problem<'a>,
    symbols: &'a Symbols,
    sites: &'a Sites,
    unfound: &'a Unfound<'a>,
    /// By the window bit of a direction, modulo 16: what it adds to a site.
    steps: [u32; 16],
    /// Words from this node on are long enough to have a loop that the window missed.
    first_looped: NodeId,
    /// Words from this node on have their trails followed: they may have a loop, or the sink needs
    /// their cells.
    first_trailed: NodeId,
    /// `node, site, before, used, upper, lower, face`: every path so far. `upper` and `lower` are
    /// the halves of its site, and `face` is set only on a special cell.
    paths: Queue<'a, PATHS>,
    /// `directions, site, mask, first_child, path, used`: paths that go on in those directions.
    forks: Queue<'a, ROUND>,
    /// `path`: the stubs of the last round.
    detours: Queue<'a, ROUND>,
    /// `node`: paths that end a word.
    words: Queue<'a, ROUND>,
    /// `path`: paths that end a word from `first_trailed` on.
    trailed: Queue<'a, ROUND>,
}

impl Task for Batch<'_, '_> {
    type Output = Result<Option<usize>>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Self::Output {
        let Self { problem, symbols, sites, unfound, cells, storage, sink } = self;
        let storage = &mut storage.lend(STORAGE)?;
        let first_looped = unfound.trie().first_at_depth(match problem.moves.reuse {
            Reuse::Allowed => usize::MAX,
            // Over a joined edge, the window can miss even a near cell.
            Reuse::Forbidden if symbols.topology().wrap => 0,
            Reuse::Forbidden => window::TILES_REMEMBERED + 1,
        });
        let mut search = Search {
            lanes,
            problem,
            symbols,
            sites,
            unfound,
            steps: [0; 16],
            first_looped,
            first_trailed: if matches!(sink, Sink::Words(_)) { first_looped } else { ROOT },
            paths: Queue::new(storage, PATH_COLUMNS),
            forks: Queue::new(storage, 6),
            detours: Queue::new(storage, 1),
            words: Queue::new(storage, 1),
            trailed: Queue::new(storage, 1),
        };
        for (down, right) in DIRECTIONS {
            search.steps[window::bit((down, right)) as usize % 16] =
                (down * sites.width() as i32 + right) as u32;
        }

        let mut fits = cells.iter().all(|&cell| search.enter(cell, ROOT, NO_PATH, search.centre()));
        let mut inspected = 0;
        let mut trail = Trail::default();
        while fits && (inspected < search.paths.len() || search.forks.len() > 0) {
            let end =
                search.paths.len().min(inspected + search.forks.room() / MAX_WIDTH * MAX_WIDTH);
            problem.deadline.poll(2 * (end - inspected) + 16)?;
            search.inspect(inspected..end);
            search.report(sink, &mut trail);
            inspected = end;
            fits = search.advance() && search.take_detours();
        }
        Ok((fits && !search.is_repeating(cells.len())).then_some(search.paths.len()))
    }
}

impl<L: Lanes> Search<'_, L> {
    /// The mark for a path's last cell. With reuse there is none.
    #[inline(always)]
    fn centre(&self) -> u32 {
        u32::from(self.problem.moves.reuse == Reuse::Forbidden) << window::CENTRE
    }

    /// Looks at the nodes of some paths, and sorts them into words and forks. `rows` must end with
    /// the last path, or be whole vectors.
    #[inline(always)]
    fn inspect(&mut self, rows: Range<usize>) {
        let lanes = self.lanes;
        let mut paths = self.paths.local();
        let mut forks = self.forks.local();
        let mut words = self.words.local();
        let mut trailed = self.trailed.local();
        let nodes = node_pairs(self.unfound.trie());
        assert!(rows.len() <= words.room().min(trailed.room()).min(forks.room()));
        assert!(
            rows.end == paths.len()
                || (rows.end < paths.len() && rows.len().is_multiple_of(L::WIDTH))
        );
        let len = paths.len();
        let mut fetched = Fetched::<ROUND>::new();
        // Adding one of these to a node sets the top bit just if the node is at least that deep.
        let deep_enough = lanes
            .splat(IS_WORD - self.unfound.trie().first_at_depth(self.problem.rules.min_length()));
        let too_deep = lanes.splat(IS_WORD - self.first_trailed);
        // SAFETY: the rows are within `paths`, and the other queues have room for them all. Lanes
        // past the last path are set to the root with every direction used, so they are never kept.
        unsafe {
            paths.store(lanes, NODE, len, [lanes.splat(ROOT)]);
            paths.store(lanes, USED, len, [lanes.splat(u32::MAX)]);
            fetched.fill(lanes, nodes, paths.at(NODE, rows.start), 0, rows.len());
            let mut row = rows.start;
            let mut path = lanes.count_from(rows.start);
            while row < rows.end {
                let [node, site, _, used, upper, lower] = paths.load(lanes, NODE, row);
                let [mask, first_child] = fetched.load(lanes, row - rows.start);
                let is_word =
                    lanes.and(lanes.and(mask, lanes.splat(IS_WORD)), lanes.add(node, deep_enough));
                let is_trailed = lanes.add(node, too_deep);
                words.keep(lanes, lanes.without(is_word, is_trailed), [node], []);
                trailed.keep(lanes, lanes.and(is_word, is_trailed), [path], []);

                // `ANY_SYMBOL` is the position of the word bit, so setting that admits blanks.
                let symbols = lanes.or(mask, lanes.splat(IS_WORD));
                let free = lanes.without(all_if_plain(lanes, upper), used);
                let directions =
                    lanes.and(free, window::neighbours_with(lanes, [upper, lower], symbols));
                forks.keep(
                    lanes,
                    directions,
                    [directions, site, mask, first_child, path, used],
                    [],
                );
                path = lanes.add(path, lanes.splat(L::WIDTH as u32));
                row += L::WIDTH;
            }
        }
    }

    /// Steps each fork in its first direction. Those that have more stay for the next round.
    /// Gives `false` if there is no room for the new paths.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        let centre = self.lanes.splat(self.centre());
        let is_straight = self.symbols.topology().straight;
        let lanes = self.lanes;
        let sites = self.sites;
        let steps = &self.steps;
        let detours = &mut self.detours;
        let mut paths = self.paths.local();
        let mut forks = self.forks.local();
        let count = forks.len();
        let first = paths.len();
        if count > paths.room() {
            return false;
        }
        assert!(count <= detours.room());
        let mut fetched = Fetched::<ROUND>::new();
        // SAFETY: `paths` and `detours` have room for `count` rows, and `forks` is rewritten in
        // place. Lanes past `count` are set to a site within the rim, and have no direction, so
        // they are never kept, and as paths they lie past the new end.
        unsafe {
            forks.store(lanes, 0, count, [lanes.splat(0), lanes.splat(sites.width() + 1)]);
            for row in (0..count).step_by(L::WIDTH) {
                let [directions, from] = forks.load(lanes, 0, row);
                let direction = lanes.bit_position(lanes.split_lowest(directions).0);
                let site = lanes.add(from, lanes.look_up(steps, direction));
                paths.store(lanes, SITE, first + row, [site]);
            }
            fetched.fill(lanes, sites.all(), paths.at(SITE, first), 0, count);
            forks.truncate(0);
            let mut row = 0;
            while row < count {
                let [directions, from, mask, first_child, before, used] = forks.load(lanes, 0, row);
                let [upper, lower] = fetched.load(lanes, row);
                let (bit, others) = lanes.split_lowest(directions);
                forks.keep(lanes, others, [others, from, mask, first_child, before, used], []);

                // A straight path has, in place of a window, every direction but its own closed.
                let used = if is_straight {
                    lanes.without(lanes.splat(u32::MAX), bit)
                } else {
                    lanes.or(window::slide(lanes, used, lanes.bit_position(bit)), centre)
                };
                let not_earlier = lanes.shift_left(lanes.splat(u32::MAX), own_symbol(lanes, upper));
                let node =
                    lanes.add(first_child, lanes.count_ones(lanes.without(mask, not_earlier)));
                let is_plain = all_if_plain(lanes, upper);
                let is_detour = lanes.without(bit, is_plain);
                // Detours are so rare that this branch costs less than the stores would.
                if lanes.nonzero(is_detour).1 > 0 {
                    detours.keep(lanes, is_detour, [lanes.count_from(first + row)], []);
                }
                paths.store(lanes, NODE, first + row, [lanes.and(node, is_plain)]);
                paths.store(lanes, BEFORE, first + row, [before, used, upper, lower]);
                row += L::WIDTH;
            }
            paths.grow(count);
        }
        true
    }

    /// Gives `false` if there is no room for the new paths.
    #[inline(always)]
    fn take_detours(&mut self) -> bool {
        let mut fits = true;
        for row in 0..self.detours.len() {
            let stub = self.detours.column(0)[row] as usize;
            let [site, before, used] = [SITE, BEFORE, USED].map(|at| self.paths.column(at)[stub]);
            let [from, last_site] = [NODE, SITE].map(|at| self.paths.column(at)[before as usize]);
            // On a board one cell wide, a step over a joined edge would stand still.
            let cell =
                self.sites.cell_of(site).filter(|&cell| self.sites.site_of(cell) != last_site);
            if let Some(cell) = cell {
                fits &= self.enter(cell, from, before, used);
            }
        }
        self.detours.truncate(0);
        fits
    }

    /// Adds each path that `cell` makes of the text `from`, and tells whether all fit.
    #[inline(always)]
    fn enter(&mut self, cell: Cell, from: NodeId, before: u32, used: u32) -> bool {
        let site = self.sites.site_of(cell);
        let mut fits = true;
        let ([upper, lower], mut paths) = (self.sites.all()[site as usize], self.paths.local());
        let mut add = |node, face: FaceId, goes_on| {
            let used = if goes_on { used } else { u32::MAX };
            fits &=
                paths.push([node, site, before, used, upper & !IS_DETOUR, lower, face.number()]);
        };
        let trie = self.unfound.trie();
        let symbol = self.symbols.first_symbols()[cell as usize];
        if upper & IS_DETOUR != 0 {
            self.symbols.step(trie, self.problem.dictionary.alphabet(), from, cell, add);
        } else if symbol != NO_SYMBOL
            && let Some(node) = trie.follow(from, &[symbol])
        {
            add(node, FaceId::first_on(cell), true);
        }
        fits
    }

    /// Reports the words of the last round, but for paths that came back to a forgotten cell.
    #[inline(always)]
    fn report(&mut self, sink: &mut Sink, trail: &mut Trail) {
        let problem = self.problem;
        if let Sink::Words(sink) = sink {
            sink.add_words(&self.unfound.words(self.words.column(0)));
        }
        let [nodes, sites, befores, faces] =
            [NODE, SITE, BEFORE, FACE].map(|column| self.paths.column(column));
        let has_further_faces = problem.faces.count() > self.symbols.topology().size();
        let face_at = |row: usize| {
            let site = sites[row];
            if has_further_faces && self.sites.all()[site as usize][0] & IS_DETOUR != 0 {
                FaceId::new(faces[row])
            } else {
                FaceId::first_on(self.sites.cell_within_rim(site))
            }
        };
        let trailed = self.trailed.column(0);
        trail.words.clear();
        trail.words.extend(trailed.iter().map(|&row| self.unfound.word(nodes[row as usize])));
        sink.progress().strike_out_done(&mut trail.words);
        for (&row, &word) in trailed.iter().zip(&trail.words) {
            let rows = std::iter::successors(Some(row as usize), |&row| {
                (befores[row] != NO_PATH).then_some(befores[row] as usize)
            });
            let backward = rows.clone().map(|row| sites[row]);
            let may_loop = nodes[row as usize] >= self.first_looped;
            if word == ROOT || (may_loop && has_repeat(backward.clone())) {
                continue;
            }
            trail.cells.clear();
            trail.faces.clear();
            match sink {
                Sink::Words(sink) => sink.add_words(&[word]),
                Sink::Totals(sink) => {
                    rows.for_each(|row| trail.faces.push(face_at(row)));
                    sink.add_totals(&[word], &[problem.faces.path_total(&trail.faces)]);
                }
                Sink::Paths(sink) => {
                    rows.for_each(|row| trail.faces.push(face_at(row)));
                    trail.faces.reverse();
                    sink.add_path(word, &trail.faces);
                }
                Sink::Cells(sink) => {
                    trail.cells.extend(backward.map(|site| self.sites.cell_within_rim(site)));
                    sink.add_cells(word, &trail.cells);
                }
                Sink::Starts(sink) => {
                    let start = backward.last().map(|site| self.sites.cell_within_rim(site));
                    sink.add_cells(word, start.as_slice());
                }
            }
        }
        self.words.truncate(0);
        self.trailed.truncate(0);
    }

    /// Whether the paths far outnumber their texts, as on a board of one letter.
    #[inline(always)]
    fn is_repeating(&self, starts: usize) -> bool {
        self.paths.len() > 2048 * starts && {
            let mut nodes = self.paths.column(NODE).to_vec();
            nodes.sort_unstable();
            self.paths.len() > 64 * starts * nodes.chunk_by(|a, b| a == b).count()
        }
    }
}

/// Whether a site comes twice. A bit for each site's hash clears most trails in one pass.
#[inline(always)]
fn has_repeat(sites: impl Iterator<Item = u32> + Clone) -> bool {
    let mut hashes = [0_u64; 4];
    let mut clash = 0;
    for site in sites.clone() {
        let hash = site.wrapping_mul(0x9e37_79b1) >> 24;
        clash |= hashes[hash as usize / 64] & 1 << (hash % 64);
        hashes[hash as usize / 64] |= 1 << (hash % 64);
    }
    clash != 0
        && sites
            .clone()
            .enumerate()
            .any(|(at, site)| sites.clone().take(at).any(|other| other == site))
}
