//! Which words count, and what they earn.
//!
//! Points are unsigned and saturate. Anything past [`MAX_SCORE`] is refused when it is totalled.

use std::collections::HashMap;

use crate::board::{Board, Folding, Tile};
use crate::dictionary::MAX_WORD_LETTERS;
use crate::{Deadline, Error, Language, Result};

/// The largest score, so that it fits NumPy's `int64`.
pub const MAX_SCORE: u64 = i64::MAX as u64;

/// Points for each length of word, from 0.
pub type PointsTable = [u64; MAX_WORD_LETTERS + 1];

/// The rules of a game.
#[derive(Clone, Debug)]
pub struct Rules {
    min_length: usize,
    /// 0 below `min_length`.
    points: PointsTable,
    /// For each of [`Language::ALL`], since the dictionary decides how the letters fold.
    values: Option<Vec<LetterValues>>,
    q_is_qu: bool,
}

impl Rules {
    /// Rules under which words of `min_length` letters or more earn `points`, plus, with
    /// `letter_values`, the worth of their best path.
    pub fn new(
        min_length: usize,
        mut points: PointsTable,
        letter_values: Option<&[(String, u64)]>,
        q_is_qu: bool,
    ) -> Self {
        points[..min_length.min(MAX_WORD_LETTERS + 1)].fill(0);
        let fold = |values| Language::ALL.map(|(language, _)| LetterValues::new(values, language));
        Self {
            min_length,
            points,
            values: letter_values.map(|values| fold(values).into()),
            q_is_qu,
        }
    }

    /// The rules of Baekjoon 9202.
    pub fn plain() -> Self {
        let points = std::array::from_fn(|length| [0, 0, 0, 1, 1, 2, 3, 5, 11][length.min(8)]);
        Self::new(1, points, None, false)
    }

    /// The fewest letters that a word needs.
    #[inline]
    pub fn min_length(&self) -> usize {
        self.min_length
    }

    /// The points for a word's length alone.
    #[inline]
    pub fn points(&self, length: usize) -> u64 {
        self.points[length]
    }

    /// How tiles are read with a dictionary in `language`.
    pub fn folding(&self, language: Language) -> Folding {
        Folding { language, q_is_qu: self.q_is_qu }
    }

    /// The letter values for a dictionary in `language`.
    pub(crate) fn values(&self, language: Language) -> Option<&LetterValues> {
        self.values.as_ref().map(|values| &values[language as usize])
    }

    /// Refuses a board that these rules cannot score.
    pub fn check(&self, board: &Board) -> Result<()> {
        if self.values.is_none() && !board.bonuses().is_empty() {
            let cause =
                "the board has bonuses, which need rules with letter_values, such as \"ruzzle\"";
            return Err(Error::Invalid(cause.into()));
        }
        Ok(())
    }
}

/// What some tiles add to a word: a sum of values, and a factor on the word's whole sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PathScore {
    pub sum: u64,
    pub factor: u64,
}

impl PathScore {
    pub const NOTHING: Self = Self { sum: 0, factor: 1 };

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

/// The values of folded letters. A letter that has none is worth 0.
#[derive(Clone, Debug)]
pub(crate) struct LetterValues {
    ascii: [u64; 128],
    /// The other keys, which may have several characters.
    others: HashMap<String, u64>,
    longest_key: usize,
}

impl LetterValues {
    fn new(values: &[(String, u64)], language: Language) -> Self {
        let mut folded: Vec<_> =
            values.iter().map(|(key, value)| (language.fold(key), key, *value)).collect();
        // Where `é` folds to `e`, the value of `e` itself goes in last, and stays.
        folded.sort_by_key(|(folded, key, _)| *folded == key.to_lowercase());
        let mut table = Self { ascii: [0; 128], others: HashMap::new(), longest_key: 1 };
        for (key, _, value) in folded {
            table.longest_key = table.longest_key.max(key.chars().count());
            match key.as_bytes() {
                &[byte] => table.ascii[usize::from(byte)] = value,
                _ => drop(table.others.insert(key, value)),
            }
        }
        table
    }

    /// The value of folded text: the sum over its keys, the longest first at each place.
    pub fn of_text(&self, mut text: &str) -> u64 {
        let mut sum = 0_u64;
        while let Some(first) = text.chars().next() {
            let chars = text.char_indices().take(self.longest_key);
            let keyed = chars.map(|(at, c)| at + c.len_utf8()).filter(|&end| end > 1);
            let longest =
                keyed.filter_map(|end| Some((end, *self.others.get(&text[..end])?))).last();
            let plain = (first.len_utf8(), self.ascii.get(first as usize).copied().unwrap_or(0));
            let (end, value) = longest.unwrap_or(plain);
            (sum, text) = (sum.saturating_add(value), &text[end..]);
        }
        sum
    }

    /// Whether two paths for one word on `board` can differ in worth.
    pub fn depend_on_path(&self, board: &Board) -> bool {
        self.longest_key > 1
            || !board.bonuses().is_empty()
            || board.tiles().any(|tile| tile == Tile::Blank)
    }

    /// The worth of each cell of `board`.
    pub fn of_cells(
        &self,
        board: &Board,
        folding: Folding,
        deadline: &Deadline,
    ) -> Result<Vec<PathScore>> {
        let mut folded = String::new();
        let mut value = |tile: Tile| match tile.fold_char(folding) {
            Some(c) if c.is_ascii() => self.ascii[c as usize],
            _ => {
                tile.fold(folding, &mut folded);
                self.of_text(&folded)
            }
        };
        let mut cells = Vec::with_capacity(board.topology().size());
        for tile in board.tiles() {
            deadline.poll(4)?;
            cells.push(PathScore { sum: value(tile), factor: 1 });
        }
        for &(cell, bonus) in board.bonuses() {
            let worth = &mut cells[cell as usize];
            *worth = PathScore {
                sum: worth.sum.saturating_mul(bonus.letter.into()),
                factor: bonus.word.into(),
            };
        }
        Ok(cells)
    }
}
