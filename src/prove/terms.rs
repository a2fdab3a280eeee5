//! A *term* is a word on one path: the letters that it needs on free cells, and its weight. A board
//! is worth at most the sum of the terms that it matches.

use std::cmp::Reverse;

use super::tiles::{Holds, Spelling, TileId, Tiles};
use super::{Letters, MAX_CELLS, MAX_FREE_CELLS};
use crate::board::Cell;
use crate::{Deadline, Result, memory};

/// The free cells have *places*, in the order of the search. From its lowest bit, a term has ten
/// fields, [`IMPOSSIBLE`], six more fields from bit 64 on, a bit for each place that it needs, and
/// its weight. A field is the rank of the letter among those that its cell may hold.
pub type Term = u128;

const FIELD_BITS: usize = 6;
const LOW_FIELDS: usize = 10;
const NEEDS: usize = 64 + FIELD_BITS * (MAX_FREE_CELLS - LOW_FIELDS);
const WEIGHT: usize = NEEDS + MAX_FREE_CELLS;
pub const MAX_WEIGHT: u64 = (1 << (128 - WEIGHT)) - 1;
/// Marks a term whose path has a cell that cannot hold its tile.
const IMPOSSIBLE: Term = 1 << (FIELD_BITS * LOW_FIELDS);

pub fn weight(term: Term) -> u32 {
    (term >> WEIGHT) as u32
}

/// The order of the free cells, and a *slot* for each letter that each may hold.
pub struct Layout {
    /// The free cells, with the most terms first.
    pub order: Vec<usize>,
    /// By place in `order`, its first slot. One more slot, the last, is for terms that need no more.
    pub first_slots: Vec<usize>,
    /// By slot.
    pub letters: Vec<u8>,
}

impl Layout {
    pub fn new(choices: &[Letters], loads: Vec<u64>) -> Self {
        let mut order: Vec<_> = (0..choices.len()).collect();
        order.sort_by_key(|&cell| Reverse(loads[cell]));
        let (mut first_slots, mut letters) = (vec![0], Vec::new());
        for &cell in &order {
            letters.extend((0..64).filter(|letter| choices[cell] >> letter & 1 != 0));
            first_slots.push(letters.len());
        }
        Self { order, first_slots, letters }
    }

    /// The first letter that `term` needs from place `from` on: its place and its slot.
    #[inline]
    pub fn next(&self, term: Term, from: usize) -> (usize, usize) {
        let needs = u32::from((term >> NEEDS) as u16) | 1 << self.order.len();
        let place = (needs & u32::MAX << from).trailing_zeros() as usize;
        // Shifting all 128 bits would be much slower.
        let half =
            std::hint::select_unpredictable(place < LOW_FIELDS, term as u64, (term >> 64) as u64);
        let rank = (half >> (shift(place) % 64)) as usize % (1 << FIELD_BITS);
        (place, (self.first_slots[place] + rank).min(self.letters.len()))
    }

    /// `choices` cut in two, at the busiest of the cells that have the most, if any has two.
    pub fn halves(&self, choices: &[Letters]) -> Option<[Vec<Letters>; 2]> {
        let place = (0..self.order.len())
            .min_by_key(|&place| Reverse(choices[self.order[place]].count_ones()))?;
        let letters = &self.letters[self.first_slots[place]..self.first_slots[place + 1]];
        (letters.len() > 1).then(|| {
            [0, 1].map(|first| {
                let mut half = choices.to_vec();
                half[self.order[place]] =
                    letters[first..].iter().step_by(2).map(|letter| 1 << letter).sum();
                half
            })
        })
    }
}

/// The lowest bit of the field at `place`.
#[inline]
fn shift(place: usize) -> usize {
    FIELD_BITS * place + usize::from(place >= LOW_FIELDS) * (64 - FIELD_BITS * LOW_FIELDS)
}

/// The words in a trie by their pattern of *classes*. Each group of letters is a class, but a tile
/// that the template has fixed is one of its own. All the words of a pattern have the same paths.
pub struct Patterns {
    nodes: Vec<Pattern>,
    /// By tile.
    classes: Vec<usize>,
}

#[derive(Default)]
struct Pattern {
    /// Each is a class and a node.
    children: Vec<(usize, usize)>,
    /// Those of each word in turn.
    tiles: Vec<TileId>,
    weights: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Path {
    used: u32,
    cells: [u8; MAX_CELLS],
}

impl Patterns {
    pub fn new(
        words: &[Spelling],
        tiles: &Tiles,
        second_group: Letters,
        weight: impl Fn(usize) -> u32,
        deadline: &Deadline,
    ) -> Result<Self> {
        let class = |tile: usize| match tiles.is_fixed(tile as TileId) {
            true => 2 + tile,
            false => (second_group >> tile & 1) as usize,
        };
        let (classes, mut nodes): (Vec<_>, _) =
            ((0..tiles.count()).map(class).collect(), vec![Pattern::default()]);
        for word in words {
            deadline.poll(128)?;
            memory::grow(&mut nodes, word.tiles.len())?;
            let mut node = 0;
            for class in word.tiles.iter().map(|&tile| classes[usize::from(tile)]) {
                let known = nodes[node].children.iter().find(|&&(other, _)| other == class);
                node = known.map(|&(_, child)| child).unwrap_or_else(|| {
                    let child = nodes.len();
                    nodes[node].children.push((class, child));
                    nodes.push(Pattern::default());
                    child
                });
            }
            nodes[node].tiles.extend(&word.tiles);
            nodes[node].weights.push(weight(word.length));
        }
        Ok(Self { nodes, classes })
    }

    /// About how many terms go through each free cell.
    pub fn loads(
        &self,
        tiles: &Tiles,
        choices: &[Letters],
        deadline: &Deadline,
    ) -> Result<Vec<u64>> {
        let mut loads = vec![0; choices.len()];
        self.walk(tiles, choices, deadline, |pattern, length, paths| {
            for &cell in paths.iter().flat_map(|path| &path.cells[..length]) {
                if let Holds::Free(index) = tiles.cells[usize::from(cell)] {
                    loads[index] += pattern.weights.len() as u64;
                }
            }
            Ok(true)
        })?;
        Ok(loads)
    }

    /// The terms, unless they are more than `limit`.
    pub fn terms(
        &self,
        tiles: &Tiles,
        choices: &[Letters],
        layout: &Layout,
        limit: usize,
        deadline: &Deadline,
    ) -> Result<Option<Vec<Term>>> {
        // By tile and cell: what that adds to a term.
        let field = |tile: TileId, cell: usize| match tiles.cells.get(cell) {
            Some(_) if !tiles.allows(cell, tile, choices) => IMPOSSIBLE,
            Some(&Holds::Free(index)) => {
                let place = layout.order.iter().take_while(|&&other| other != index).count();
                Term::from((choices[index] & ((1 << tile) - 1)).count_ones()) << shift(place)
                    | 1 << (NEEDS + place)
            }
            _ => 0,
        };
        let fields: Vec<[Term; MAX_CELLS]> = (0..tiles.count() as TileId)
            .map(|tile| std::array::from_fn(|cell| field(tile, cell)))
            .collect();
        let has_fixed = tiles
            .cells
            .iter()
            .any(|holds| matches!(holds, Holds::Fixed(faces) if !faces.is_empty()));
        let may_repeat =
            |word: &[TileId]| has_fixed || (1..word.len()).any(|at| word[..at].contains(&word[at]));
        let (mut terms, mut own) = (Vec::new(), Vec::new());
        self.walk(tiles, choices, deadline, |pattern, length, paths| {
            for (word, &weight) in pattern.tiles.chunks(length).zip(&pattern.weights) {
                deadline.poll(8 * paths.len())?;
                let base = Term::from(weight) << WEIGHT;
                let term = |path: &Path| {
                    let steps = word.iter().zip(&path.cells);
                    steps.fold(base, |term, (&tile, &cell)| {
                        term | fields[usize::from(tile)][usize::from(cell) % MAX_CELLS]
                    })
                };
                own.clear();
                memory::grow(&mut own, paths.len())?;
                own.extend(paths.iter().map(term).filter(|term| term & IMPOSSIBLE == 0));
                // A word counts once, so two paths that need the same letters are one term.
                if may_repeat(word) {
                    own.sort_unstable();
                    own.dedup();
                }
                if terms.len() + own.len() > limit {
                    return Ok(false);
                }
                memory::grow(&mut terms, own.len())?;
                terms.extend(&own);
            }
            Ok(true)
        })
        .map(|is_whole| is_whole.then_some(terms))
    }

    /// Visits each pattern that has words, with its length and its paths, until `visit` gives `false`.
    fn walk(
        &self,
        tiles: &Tiles,
        choices: &[Letters],
        deadline: &Deadline,
        mut visit: impl FnMut(&Pattern, usize, &[Path]) -> Result<bool>,
    ) -> Result<bool> {
        let size = tiles.cells.len();
        let mut cells_of = vec![0_u32; 2 + tiles.count()];
        for (tile, &class) in (0..).zip(&self.classes) {
            cells_of[class] |= (0..size)
                .map(|cell| u32::from(tiles.allows(cell, tile, choices)) << cell)
                .sum::<u32>();
        }
        let mut pending = vec![(0, 0, vec![Path::default()])];
        while let Some((node, length, paths)) = pending.pop() {
            let pattern: &Pattern = &self.nodes[node];
            if !pattern.weights.is_empty() && !visit(pattern, length, &paths)? {
                return Ok(false);
            }
            let mut longer = vec![Vec::new(); pattern.children.len()];
            for path in paths.iter().filter(|_| !pattern.children.is_empty()) {
                deadline.poll(32)?;
                let tail = [length.saturating_sub(2), length.saturating_sub(1)]
                    .map(|at| Cell::from(path.cells[at]));
                let near: u32 = match length {
                    0 => u32::MAX,
                    _ => tiles
                        .topology
                        .onward(&tail[usize::from(length == 1)..])
                        .iter()
                        .map(|cell| 1 << cell)
                        .sum(),
                };
                for (&(class, _), longer) in pattern.children.iter().zip(&mut longer) {
                    let mut open = near & cells_of[class] & !path.used;
                    memory::grow(longer, open.count_ones() as usize)?;
                    while open != 0 {
                        let (cell, mut cells) = (open.trailing_zeros(), path.cells);
                        cells[length] = cell as u8;
                        longer.push(Path { used: path.used | 1 << cell, cells });
                        open &= open - 1;
                    }
                }
            }
            let children =
                pattern.children.iter().zip(longer).filter(|(_, paths)| !paths.is_empty());
            pending.extend(children.map(|(&(_, child), paths)| (child, length + 1, paths)));
        }
        Ok(true)
    }
}
