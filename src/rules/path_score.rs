//! Adding up the values and bonuses along a path.

use crate::board::Bonus;

/// What some tiles add to a word: a sum of values, and a factor on the word's whole sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PathScore {
    pub sum: u64,
    pub factor: u64,
}

impl PathScore {
    /// The score of no tiles.
    pub const ZERO: Self = Self::of(0);

    /// The score of one tile with no bonus.
    pub const fn of(value: u64) -> Self {
        Self { sum: value, factor: 1 }
    }

    /// The score of the same tile on a cell that may have a bonus.
    #[inline]
    pub fn with_bonus(self, bonus: Option<Bonus>) -> Self {
        bonus.map_or(self, |bonus| Self {
            sum: self.sum.saturating_mul(bonus.letter.into()),
            factor: bonus.word.into(),
        })
    }

    /// The score of both parts of a path together.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self {
            sum: self.sum.saturating_add(other.sum),
            factor: self.factor.saturating_mul(other.factor),
        }
    }

    #[inline]
    pub fn total(self) -> u64 {
        self.sum.saturating_mul(self.factor)
    }
}

/// Tiles per table of subsets.
const GROUP: usize = 4;
/// A packed score has the sum in so many low bits. Above them, one byte counts the double-word
/// cells and one the triple-word cells, so packed scores can simply be added.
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

/// Scores any subset of up to 64 tiles in a few look-ups. Without reuse, that scores a path.
#[derive(Default)]
pub(crate) struct SubsetScores {
    /// For each group of tiles, the packed score of each of its subsets.
    tables: Vec<[u64; 1 << GROUP]>,
}

impl SubsetScores {
    /// The tables for these tiles, unless they are too many or worth too much to pack. A tile that
    /// has `replaced` another counts in its place, in sets that must have both.
    pub fn new(tiles: &[PathScore], replaced: impl Fn(usize) -> Option<usize>) -> Option<Self> {
        let pack = |tile: usize| {
            let PathScore { sum, factor } = tiles.get(tile).copied().unwrap_or(PathScore::ZERO);
            sum | u64::from(factor == 2) << SUM_BITS | u64::from(factor == 3) << (SUM_BITS + 8)
        };
        let change = |tile| {
            pack(tile).wrapping_sub(tiles.get(tile).and_then(|_| replaced(tile)).map_or(0, pack))
        };
        let table = |first: usize| {
            let packed: [u64; GROUP] = std::array::from_fn(|at| change(first + at));
            std::array::from_fn(|set| {
                (0..GROUP).map(|at| packed[at] * (set as u64 >> at & 1)).fold(0, u64::wrapping_add)
            })
        };
        let fits = tiles.len() <= 64 && tiles.iter().all(|tile| tile.sum < (1 << SUM_BITS) / 64);
        fits.then(|| Self { tables: (0..tiles.len()).step_by(GROUP).map(table).collect() })
    }

    /// The [`PathScore::total`] of the tiles in `set`.
    #[inline]
    pub fn total(&self, mut set: u64) -> u64 {
        let mut packed = 0_u64;
        for table in &self.tables {
            packed = packed.wrapping_add(table[set as usize % (1 << GROUP)]);
            set >>= GROUP;
        }
        let [doubles, triples, ..] = (packed >> SUM_BITS).to_le_bytes().map(usize::from);
        let factor = POWERS[0][doubles].saturating_mul(POWERS[1][triples]);
        PathScore { sum: packed % (1 << SUM_BITS), factor }.total()
    }
}
