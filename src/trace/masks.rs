//! The best path of a word that is known to be on a small board, by backtracking over masks.
//!
//! It chooses as a search of the whole board does: the path that scores the most, of those the one
//! with the fewest diagonal steps, and of those the first.

use std::cmp::Reverse;

use crate::board::{Affix, Cell, CellSet, Topology};
use crate::dictionary::{Alphabet, ShortWord};
use crate::faces::Scoring;
use crate::{FaceId, Faces, Text};

/// A word that takes more tries than this is left to the other tracers.
const MAX_TRIES: usize = 1000;

/// The cells of a board by their symbols.
pub(crate) struct MaskTracer<'a> {
    faces: &'a Faces,
    is_scored: bool,
    /// By symbol: the cells whose tiles start with it.
    cells_with: [u64; 32],
    /// By symbol: the neighbours of those cells.
    cells_near: [u64; 32],
    /// The cells whose tiles are several symbols, such as `Qu`.
    long_cells: u64,
    long_tiles: Vec<(Cell, Vec<u8>)>,
    /// By cell.
    steps: [Steps; 64],
}

/// Where a path can go from a cell.
#[derive(Clone, Copy, Default)]
struct Steps {
    all: u64,
    orthogonal: u64,
}

/// Where a path has got to.
#[derive(Clone, Copy)]
struct Tip {
    /// How many symbols of the word it spells.
    position: usize,
    tiles: usize,
    diagonals: usize,
    free: u64,
    steps: Steps,
}

/// The state of the search for one word. A caller keeps it from word to word.
#[derive(Default)]
pub(crate) struct Walk {
    word: ShortWord,
    path: [FaceId; ShortWord::MAX_LENGTH],
    best: [FaceId; ShortWord::MAX_LENGTH],
    best_tiles: usize,
    /// Of `best`: its total and its diagonal steps. The lowest is the best.
    best_key: (Reverse<u64>, usize),
    tries: usize,
}

impl<'a> MaskTracer<'a> {
    /// Gives `None` unless the board has up to 64 cells, on which paths may bend, and each tile has
    /// one text that may stand anywhere. With joined edges the search of all paths may give up, and
    /// another tracer then chooses, so such boards are left to those two.
    pub fn new(faces: &'a Faces, alphabet: &Alphabet) -> Option<Self> {
        let topology = faces.topology();
        let is_ordinary = topology.size() <= 64 && !topology.straight && !topology.wrap;
        if !is_ordinary || faces.count() > topology.size() {
            return None;
        }
        let mut tracer = Self {
            faces,
            is_scored: faces.scoring() == Scoring::Path,
            cells_with: [0; _],
            cells_near: [0; _],
            long_cells: 0,
            long_tiles: Vec::new(),
            steps: [Steps::default(); _],
        };
        let all_around = topology.spread();
        let beside = Topology { diagonals: false, ..topology }.spread();
        for (cell, &code_point) in (0..).zip(faces.code_points()) {
            let steps = Steps { all: all_around(&(1 << cell)), orthogonal: beside(&(1 << cell)) };
            tracer.steps[cell as usize] = steps;
            if let Some(symbol) = alphabet.single(code_point) {
                tracer.add(cell, symbol);
            } else if let Some(face) = faces.on(cell).next() {
                if face.text == Text::AnyLetter || face.affix != Affix::None {
                    return None;
                }
                let mut symbols = Vec::new();
                if alphabet.encode(&face.text.fixed()?, &mut symbols).is_some() {
                    tracer.add(cell, symbols[0]);
                    tracer.long_cells.insert(cell);
                    tracer.long_tiles.push((cell, symbols));
                }
            }
        }
        // On a board of few letters the search of all paths gives up, and another tracer chooses.
        let is_varied = |cells: &u64| cells.count_ones() as usize <= (topology.size() / 3).max(5);
        tracer.cells_with.iter().all(is_varied).then_some(tracer)
    }

    fn add(&mut self, cell: Cell, first_symbol: u8) {
        self.cells_with[usize::from(first_symbol)].insert(cell);
        self.cells_near[usize::from(first_symbol)] |= self.steps[cell as usize].all;
    }

    /// The best path of a word, unless finding it takes too long.
    #[inline]
    pub fn best_path<'w>(&self, word: ShortWord, walk: &'w mut Walk) -> Option<&'w [FaceId]> {
        walk.word = word;
        walk.best_tiles = 0;
        walk.best_key = (Reverse(0), usize::MAX);
        walk.tries = 0;
        let steps = Steps { all: u64::MAX, orthogonal: u64::MAX };
        self.extend(walk, Tip { position: 0, tiles: 0, diagonals: 0, free: u64::MAX, steps });
        (walk.tries <= MAX_TRIES).then(|| &walk.best[..walk.best_tiles])
    }

    /// Tries each way to go on from `tip`, lowest cell first.
    fn extend(&self, walk: &mut Walk, mut tip: Tip) {
        while tip.position < walk.word.length() {
            // Mostly there is one way, so the last is taken without a call.
            let mut cells = self.next_cells(walk.word, tip);
            while cells & cells.wrapping_sub(1) != 0 {
                if let Some(next) = self.step(walk, tip, cells.trailing_zeros()) {
                    self.extend(walk, next);
                }
                cells &= cells - 1;
            }
            match cells.cells().next().and_then(|cell| self.step(walk, tip, cell)) {
                Some(next) => tip = next,
                None => return,
            }
        }
        let total = if self.is_scored { self.faces.path_total(&walk.path[..tip.tiles]) } else { 0 };
        if (Reverse(total), tip.diagonals) < walk.best_key {
            walk.best_key = (Reverse(total), tip.diagonals);
            walk.best = walk.path;
            walk.best_tiles = tip.tiles;
        }
    }

    /// The cells that have the next symbol, and are near one with the symbol after that.
    #[inline]
    fn next_cells(&self, word: ShortWord, Tip { position, free, steps, .. }: Tip) -> u64 {
        let cells = self.cells_with[usize::from(word.symbol(position))] & steps.all & free;
        if position + 1 == word.length() {
            return cells;
        }
        cells & (self.cells_near[usize::from(word.symbol(position + 1))] | self.long_cells)
    }

    /// Adds `cell` to the path, unless its tile does not fit or the path could not be the best.
    #[inline(always)]
    fn step(&self, walk: &mut Walk, tip: Tip, cell: Cell) -> Option<Tip> {
        walk.tries += 1;
        let diagonals = tip.diagonals + usize::from(!tip.steps.orthogonal.contains(cell));
        if walk.tries > MAX_TRIES || (!self.is_scored && diagonals >= walk.best_key.1) {
            return None;
        }
        walk.path[tip.tiles] = FaceId::first_on(cell);
        Some(Tip {
            position: self.end_of_tile(cell, walk.word, tip.position)?,
            tiles: tip.tiles + 1,
            diagonals,
            free: tip.free & !(1 << cell),
            steps: self.steps[cell as usize],
        })
    }

    /// Where the tile on `cell` ends in `word`, if it can be read from `position` on. Its first
    /// symbol is known to fit.
    #[inline(always)]
    fn end_of_tile(&self, cell: Cell, word: ShortWord, position: usize) -> Option<usize> {
        if !self.long_cells.contains(cell) {
            return Some(position + 1);
        }
        let (_, symbols) = self.long_tiles.iter().find(|(at, _)| *at == cell)?;
        let end = position + symbols.len();
        let is_read = || (position..end).map(|at| word.symbol(at)).eq(symbols.iter().copied());
        (end <= word.length() && is_read()).then_some(end)
    }
}
