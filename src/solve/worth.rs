//! Letter values and bonuses: what each found word is worth on its best path.

use super::Game;
use super::found::Found;
use super::frontier::{BANK, MAX_SMALL_CELLS};
use crate::dictionary::NodeId;
use crate::rules::{LetterValues, PathScore};
use crate::trace::{Graph, Tracer};
use crate::{Board, Deadline, Result};

/// Cells per table.
const GROUP: usize = 4;

/// A worth that can be added up in one step: the sum in the low bits, then a byte that counts
/// double-word cells, and one for triple-word cells.
type Packed = u64;
const SUM_BITS: u32 = 48;

/// The powers of 2 and of 3, which saturate.
static POWERS: [[u64; 256]; 2] = {
    let (mut powers, mut exponent) = ([[1; 256]; 2], 0);
    while exponent < 256 {
        powers[0][exponent] = 2_u64.saturating_pow(exponent as u32);
        powers[1][exponent] = 3_u64.saturating_pow(exponent as u32);
        exponent += 1;
    }
    powers
};

/// Without reuse a path's worth depends only on its set of cells, which the kernel has at hand.
#[derive(Default)]
pub struct WorthByCells {
    /// For each group of cells, the worth of each of its subsets.
    tables: [[Packed; 1 << GROUP]; MAX_SMALL_CELLS / GROUP],
    size: usize,
}

impl WorthByCells {
    /// Takes up the cells of a small board, and tells whether their values are small enough.
    pub fn fill(&mut self, cells: &[PathScore]) -> bool {
        self.size = cells.len();
        for (table, group) in self.tables.iter_mut().zip(cells.chunks(GROUP)) {
            let mut packed = [0; GROUP];
            for (packed, PathScore { sum, factor }) in packed.iter_mut().zip(group) {
                *packed = sum
                    | u64::from(*factor == 2) << SUM_BITS
                    | u64::from(*factor == 3) << (SUM_BITS + 8);
            }
            *table = std::array::from_fn(|subset| {
                (0..GROUP)
                    .map(|cell| packed[cell] * (subset as u64 >> cell & 1))
                    .fold(0, u64::wrapping_add)
            });
        }
        cells.iter().all(|worth| worth.sum < (1 << SUM_BITS) / MAX_SMALL_CELLS as u64)
    }

    /// Notes the worth of a path for each of `words`. `used` has their cells, bank by bank.
    pub fn raise(&self, found: &mut Found, words: &[NodeId], used: &[&[u32]]) {
        match *used {
            [low] if self.size <= 16 => {
                self.raise_each::<4>(found, words, low.iter().map(|&cells| cells.into()))
            }
            [low] => self.raise_each::<8>(found, words, low.iter().map(|&cells| cells.into())),
            [low, high] => {
                let cells = low
                    .iter()
                    .zip(high)
                    .map(|(&low, &high)| u64::from(high) << BANK | u64::from(low));
                self.raise_each::<16>(found, words, cells);
            }
            _ => {}
        }
    }

    fn raise_each<const GROUPS: usize>(
        &self,
        found: &mut Found,
        words: &[NodeId],
        paths: impl Iterator<Item = u64>,
    ) {
        for (&word, cells) in words.iter().zip(paths) {
            let subset = |group: usize| {
                self.tables[group][(cells >> (GROUP * group)) as usize % (1 << GROUP)]
            };
            let packed: Packed = (0..GROUPS).map(subset).sum();
            let [doubles, triples, ..] = (packed >> SUM_BITS).to_le_bytes().map(usize::from);
            let factor = POWERS[0][doubles].saturating_mul(POWERS[1][triples]);
            found.raise_worth(word, PathScore { sum: packed % (1 << SUM_BITS), factor }.total());
        }
    }
}

/// Notes the worth of each found word without the kernel's help.
pub(super) fn trace_each(
    game: &Game,
    board: &Board,
    values: &LetterValues,
    found: &mut Found,
    deadline: &Deadline,
) -> Result<()> {
    let words: Vec<NodeId> =
        found.words().iter().copied().filter(|&word| game.counts(word)).collect();
    if !values.depend_on_path(board) {
        for word in words {
            deadline.poll(64)?;
            found.raise_worth(word, values.of_text(&game.dictionary.folded(word)));
        }
        return Ok(());
    }
    let graph = Graph::new(board, game.folding(), deadline)?;
    let (mut tracer, cells) =
        (Tracer::new(&graph, deadline), values.of_cells(board, game.folding(), deadline)?);
    for word in words {
        let best = tracer.best_path(&game.dictionary.folded(word), game.reuse, &cells)?;
        found.raise_worth(word, best.map_or(0, |(_, worth)| worth));
    }
    Ok(())
}
