//! The best path of a word that is known to be on a small board, by backtracking over masks.
//!
//! It chooses as a search of the whole board does: the path that scores the most, of those the one
//! with the fewest diagonal steps, and of those the first.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use crate::board::{Affix, Cell, CellSet, Topology};
use crate::dictionary::{Alphabet, ShortWord};
use crate::faces::Scoring;
use crate::{FaceId, Faces, Text};

/// A word that takes more steps than this is left to the other tracers.
const MAX_STEPS: usize = 1000;

/// The cells of a board by their symbols.
pub(crate) struct MaskTracer<'a> {
    faces: &'a Faces,
    is_scored: bool,
    /// By symbol: the cells whose tiles start with it.
    cells_with: [u64; 32],
    /// By symbol: the neighbours of those cells. The end of a word is near every cell.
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
    /// The part of the word that is still to be spelled.
    rest: ShortWord,
    cells: PackedCells,
    diagonals: usize,
    free: u64,
    steps: Steps,
}

impl Tip {
    fn before(word: ShortWord) -> Self {
        let steps = Steps { all: u64::MAX, orthogonal: u64::MAX };
        Self { rest: word, cells: PackedCells::EMPTY, diagonals: 0, free: u64::MAX, steps }
    }
}

/// A byte for each cell of a path, the last lowest, and above them a 1. It stays in registers.
#[derive(Clone, Copy)]
pub(crate) struct PackedCells(u128);

impl PackedCells {
    const EMPTY: Self = Self(1);

    fn followed_by(self, cell: Cell) -> Self {
        Self(self.0 << 8 | u128::from(cell))
    }

    /// The faces of the path, which are put at the end of `room`.
    #[inline]
    pub fn unpack(self, room: &mut [FaceId; 16]) -> &[FaceId] {
        *room = self.0.to_be_bytes().map(|cell| FaceId::first_on(cell.into()));
        &room[16 - self.0.ilog2() as usize / 8..]
    }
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
        tracer.cells_near[usize::from(ShortWord::END)] = u64::MAX;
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

    /// The best path of a word, unless it has no symbols or finding that takes too long.
    #[inline]
    pub fn best_path(&self, word: ShortWord) -> Option<PackedCells> {
        let mut best = None;
        // Of `best`: its total and its diagonal steps. The lowest is the best.
        let mut best_key = (Reverse(0), usize::MAX);
        // The places to go back to, each with the cells that are still to be tried from it.
        let mut forks = ArrayVec::<(Tip, u64), { ShortWord::MAX_LENGTH }>::new();
        let mut tip = Tip::before(word);
        let mut cells = self.next_cells(tip);
        for _ in 0..MAX_STEPS {
            if cells == 0 {
                let Some(fork) = forks.pop() else { return best };
                (tip, cells) = fork;
            }
            let others = cells & (cells - 1);
            if others != 0 {
                forks.push((tip, others));
            }
            let next = self.step(tip, cells.trailing_zeros());
            let may_be_best = |next: &Tip| self.is_scored || next.diagonals < best_key.1;
            let Some(next) = next.filter(may_be_best) else {
                cells = 0;
                continue;
            };
            tip = next;
            cells = self.next_cells(tip);
            if tip.rest == ShortWord::EMPTY
                && let key = self.key(tip)
                && key < best_key
            {
                best_key = key;
                best = Some(tip.cells);
            }
        }
        None
    }

    #[inline]
    fn key(&self, tip: Tip) -> (Reverse<u64>, usize) {
        let total = match self.is_scored {
            true => self.faces.path_total(tip.cells.unpack(&mut Default::default())),
            false => 0,
        };
        (Reverse(total), tip.diagonals)
    }

    /// The cells that have the next symbol, and are near one with the symbol after that.
    #[inline]
    fn next_cells(&self, tip: Tip) -> u64 {
        let (next, rest) = tip.rest.split_first();
        let (after_next, _) = rest.split_first();
        let may_go_on = self.cells_near[usize::from(after_next)] | self.long_cells;
        self.cells_with[usize::from(next)] & may_go_on & tip.steps.all & tip.free
    }

    /// Adds `cell` to the path, unless its tile does not fit.
    #[inline(always)]
    fn step(&self, tip: Tip, cell: Cell) -> Option<Tip> {
        Some(Tip {
            rest: self.after_tile(cell, tip.rest)?,
            cells: tip.cells.followed_by(cell),
            diagonals: tip.diagonals + usize::from(!tip.steps.orthogonal.contains(cell)),
            free: tip.free & !(1 << cell),
            steps: self.steps[cell as usize],
        })
    }

    /// The rest of `word` after the tile on `cell`, if that fits. Its first symbol is known to.
    #[inline(always)]
    fn after_tile(&self, cell: Cell, word: ShortWord) -> Option<ShortWord> {
        if !self.long_cells.contains(cell) {
            return Some(word.split_first().1);
        }
        let (_, symbols) = self.long_tiles.iter().find(|(at, _)| *at == cell)?;
        symbols.iter().try_fold(word, |word, &symbol| {
            let (first, rest) = word.split_first();
            (first == symbol).then_some(rest)
        })
    }
}
