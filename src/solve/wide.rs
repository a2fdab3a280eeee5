//! The engine for boards of any size: the kernel's rounds without its masks of cells.
//!
//! A few start cells at a time advance together, a tile a round, with no branch per path. On a
//! large board most words turn up early, so branches of the trie with nothing left are cut off.

use super::Game;
use super::faces::{ANY_SYMBOL, Faces, NO_SYMBOL};
use super::found::Found;
use crate::board::{Cell, Grid};
use crate::dictionary::NodeId;
use crate::dictionary::trie::{IS_WORD, ROOT, Trie, bits};
use crate::{Result, Watch};

/// Start cells per batch are tuned to give about so many paths, which stay in the cache.
const PATHS_PER_BATCH: usize = 1 << 13;

/// The most paths that a batch may have.
const MAX_PATHS: usize = 1 << 21;

/// A path of up to so many tiles cannot reach two cells with the same [`Site::mark`].
const TILES_WITH_EXACT_MARKS: usize = 8;

/// What a path needs to know of a cell.
#[derive(Clone, Copy, Default)]
struct Site {
    /// The heads of the neighbours, in the order of [`Map::steps`].
    around: [u8; 8],
    /// The symbols among `around`.
    symbols: u32,
    /// Which edges of the board the cell is on.
    edges: u8,
    /// The row and column, each modulo 8, as a bit position.
    mark: u8,
    is_special: bool,
}

/// A board as sites.
struct Map {
    sites: Vec<Site>,
    /// By [`Site::edges`]: what to add to a cell to get each neighbour.
    steps: [[u32; 8]; 16],
}

impl Map {
    fn new(grid: Grid, faces: &Faces, watch: &Watch) -> Result<Self> {
        let mut sites = Vec::with_capacity(grid.size());
        let (mut steps, mut step_counts) = ([[0; 8]; 16], [None; 16]);
        let edges_of = |at: u32, size: u32| u8::from(at == 0) | u8::from(at + 1 == size) << 1;
        for (row, column) in
            (0..grid.rows).flat_map(|row| (0..grid.columns).map(move |column| (row, column)))
        {
            watch.spend(4)?;
            let cell = sites.len() as Cell;
            let edges = edges_of(row, grid.rows) << 2 | edges_of(column, grid.columns);
            let steps = &mut steps[usize::from(edges)];
            let count = *step_counts[usize::from(edges)].get_or_insert_with(|| {
                let near = grid.neighbours(cell);
                steps
                    .iter_mut()
                    .zip(near.iter())
                    .map(|(step, near)| *step = near.wrapping_sub(cell))
                    .count()
            });
            let (mut around, mut symbols) = ([NO_SYMBOL; 8], 0);
            for (head, &step) in around.iter_mut().zip(&steps[..count]) {
                *head = faces.heads[cell.wrapping_add(step) as usize];
                symbols |= if *head == ANY_SYMBOL {
                    u32::MAX
                } else {
                    1_u32.unbounded_shl((*head).into())
                };
            }
            let mark = (row % 8 * 8 + column % 8) as u8;
            sites.push(Site {
                around,
                symbols: symbols & !IS_WORD,
                edges,
                mark,
                is_special: false,
            });
        }
        faces.special.iter().for_each(|&cell| sites[cell as usize].is_special = true);
        Ok(Self { sites, steps })
    }
}

/// A partial path.
#[derive(Clone, Copy, Default)]
struct Path {
    /// The marks of its cells. None with reuse.
    marks: u64,
    node: NodeId,
    cell: Cell,
    /// The index of the path without the last tile. A path of one tile has `u32::MAX`.
    before: u32,
}

/// A path that may go on, and a bit for each neighbour that it has yet to try.
#[derive(Clone, Copy, Default)]
struct Fork {
    path: u32,
    directions: u32,
}

struct Search<'a> {
    game: &'a Game,
    trie: &'a Trie,
    faces: &'a Faces,
    map: Map,
    /// By node, its mask less what is all found. Empty on a board too small to repay the copy.
    unfound: Vec<u32>,
    /// The paths of this batch, round after round. Past `len` is room.
    paths: Vec<Path>,
    len: usize,
    forks: Vec<Fork>,
    words: Vec<NodeId>,
}

/// Adds the words on the board to `found`. Gives `false` if its paths explode, with some left.
pub(super) fn search(
    game: &Game,
    grid: Grid,
    faces: &Faces,
    found: &mut Found,
    watch: &Watch,
) -> Result<bool> {
    let trie = game.dictionary.trie();
    let prunes = grid.size() * 200 > trie.nodes().len();
    let mut search = Search {
        game,
        trie,
        faces,
        map: Map::new(grid, faces, watch)?,
        unfound: if prunes {
            trie.nodes().iter().map(|node| node.mask).collect()
        } else {
            Vec::new()
        },
        paths: Vec::new(),
        len: 0,
        forks: Vec::new(),
        words: Vec::new(),
    };
    // Steps over a joined edge can bring equal marks together at once.
    let exact_tiles =
        if grid.wrap && grid.rows.max(grid.columns) > 8 { 0 } else { TILES_WITH_EXACT_MARKS };
    let (mut start, mut batch, mut pruned) = (0, 4, 0);
    while start < grid.size() {
        let end = grid.size().min(start + batch);
        let finished = search.batch(start as Cell..end as Cell, exact_tiles, found, watch)?;
        if (!finished && batch == 1) || search.is_repeating(batch) {
            return Ok(false);
        }
        if prunes {
            found.words()[pruned..].iter().for_each(|&word| search.prune(word));
            pruned = found.words().len();
        }
        start = if finished { end } else { start };
        batch = if finished {
            (batch * PATHS_PER_BATCH / search.len.max(1)).clamp(1, 2 * batch).min(1024)
        } else {
            1
        };
    }
    Ok(true)
}

impl Search<'_> {
    /// Follows all paths from `starts`. Gives `false` if they are too many.
    fn batch(
        &mut self,
        starts: std::ops::Range<Cell>,
        exact_tiles: usize,
        found: &mut Found,
        watch: &Watch,
    ) -> Result<bool> {
        self.len = 0;
        for cell in starts {
            let start = Path { marks: self.mark(cell), node: ROOT, cell, before: u32::MAX };
            let head = self.faces.heads[cell as usize];
            if self.map.sites[cell as usize].is_special {
                self.enter_special(start);
            } else if let Some(node) = self.trie.follow(ROOT, &[head.min(ANY_SYMBOL)]) {
                self.push(Path { node, ..start });
            }
        }
        let mut round = 0..self.len;
        for tiles in 1.. {
            watch.spend(4 * round.len() + 64)?;
            let forks = self.inspect(round.clone(), found);
            if forks == 0 {
                break;
            }
            if !self.advance(forks, tiles < exact_tiles) {
                return Ok(false);
            }
            round = round.end..self.len;
        }
        Ok(true)
    }

    /// Notes the words that `round` ends, and gives the number of its paths that may go on.
    fn inspect(&mut self, round: std::ops::Range<usize>, found: &mut Found) -> usize {
        make_room(&mut self.forks, round.len());
        make_room(&mut self.words, round.len());
        let (mut forks, mut words) = (0, 0);
        for (index, path) in (round.start as u32..).zip(&self.paths[round]) {
            let mask = match self.unfound.get(path.node as usize) {
                Some(&mask) => mask,
                None => self.trie.node(path.node).mask,
            };
            self.words[words] = path.node;
            words += usize::from(mask & IS_WORD != 0);
            let symbols = mask & self.map.sites[path.cell as usize].symbols;
            self.forks[forks] = Fork { path: index, directions: symbols };
            forks += usize::from(symbols != 0);
        }
        found.add(&self.words[..words]);

        // So far `directions` holds symbols.
        for fork in &mut self.forks[..forks] {
            let around = self.map.sites[self.paths[fork.path as usize].cell as usize].around;
            let heads = u64::from(fork.directions) | 1 << ANY_SYMBOL;
            fork.directions = around
                .iter()
                .rev()
                .fold(0, |all, &head| all << 1 | (heads >> (head % 64)) as u32 & 1);
        }
        forks
    }

    /// Takes one direction of each fork, until none is left. Gives `false` past [`MAX_PATHS`].
    fn advance(&mut self, mut forks: usize, marks_are_exact: bool) -> bool {
        while forks > 0 {
            let mut left = 0;
            make_room(&mut self.paths, self.len + forks);
            for index in 0..forks {
                let Fork { path: before, directions } = self.forks[index];
                let rest = directions & directions.wrapping_sub(1);
                self.forks[left] = Fork { path: before, directions: rest };
                left += usize::from(rest != 0);

                let from = self.paths[before as usize];
                let (site, direction) =
                    (self.map.sites[from.cell as usize], directions.trailing_zeros() as usize % 8);
                let cell =
                    from.cell.wrapping_add(self.map.steps[usize::from(site.edges % 16)][direction]);
                let mark = self.mark(cell);
                let mut is_free = from.marks & mark == 0;
                if !marks_are_exact && !is_free {
                    is_free = !self.visits(before, cell);
                }
                let path = Path { marks: from.marks | mark, node: from.node, cell, before };
                if !self.map.sites[cell as usize].is_special {
                    let node =
                        self.trie.node(from.node).child(u32::from(site.around[direction] % 32));
                    self.paths[self.len] = Path { node, ..path };
                    self.len += usize::from(is_free);
                } else if is_free {
                    self.enter_special(path);
                    make_room(&mut self.paths, self.len + forks);
                    if self.len > MAX_PATHS {
                        return false;
                    }
                }
            }
            if self.len > MAX_PATHS {
                return false;
            }
            forks = left;
        }
        true
    }

    #[inline]
    fn mark(&self, cell: Cell) -> u64 {
        u64::from(!self.game.reuse) << (self.map.sites[cell as usize].mark % 64)
    }

    /// Whether the path with this index has `cell`.
    fn visits(&self, index: u32, cell: Cell) -> bool {
        let at = |index: u32| self.paths.get(index as usize);
        std::iter::successors(at(index), |path| at(path.before)).any(|path| path.cell == cell)
    }

    /// Adds each way in which `path`, whose node is still that before its last tile, goes on.
    fn enter_special(&mut self, path: Path) {
        let (faces, game) = (self.faces, self.game);
        let index = faces.special.partition_point(|&cell| cell < path.cell);
        faces.enter(index, path.node, &game.dictionary, |node| self.push(Path { node, ..path }));
    }

    fn push(&mut self, path: Path) {
        make_room(&mut self.paths, self.len + 1);
        self.paths[self.len] = path;
        self.len += 1;
    }

    /// Whether the last batch spelled the same few prefixes over and over.
    fn is_repeating(&self, starts: usize) -> bool {
        if self.len < 2048 * starts {
            return false;
        }
        let mut seen = vec![0_u32; self.trie.nodes().len().div_ceil(32)];
        for path in &self.paths[..self.len] {
            seen[path.node as usize / 32] |= 1 << (path.node % 32);
        }
        self.len > 64 * starts * seen.into_iter().flat_map(bits).count()
    }

    /// Strikes out `word`, and each branch that this leaves with nothing to find.
    fn prune(&mut self, word: NodeId) {
        let mut node = word;
        self.unfound[node as usize] &= !IS_WORD;
        while self.unfound[node as usize] == 0
            && let Some((parent, symbol)) = self.trie.parent(node)
        {
            self.unfound[parent as usize] &= !(1 << symbol);
            node = parent;
        }
    }
}

fn make_room<T: Clone + Default>(items: &mut Vec<T>, len: usize) {
    if items.len() < len {
        items.resize(len + len / 2, T::default());
    }
}
