//! Which words count, and what they earn. Nothing else in the crate scores a path.
//!
//! Points are unsigned and saturate. Anything past [`MAX_SCORE`] is refused when it is totalled.

mod path_score;
mod values;

use crate::dictionary::MAX_WORD_LETTERS;
use crate::{Board, Error, Language, Result, letters};
pub(crate) use path_score::{PathScore, SubsetScores};
pub(crate) use values::LetterValues;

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
    /// In hundredths.
    multipliers: PointsTable,
    /// One table for each folding, since the dictionary decides how letters fold.
    values: Option<Vec<LetterValues>>,
    q_is_qu: bool,
    /// Whether a letter with no value is a mistake, and not just worth 0.
    pub(crate) values_every_letter: bool,
}

impl Rules {
    /// Rules under which words of `min_length` letters or more earn `points`.
    pub fn new(min_length: usize, mut points: PointsTable) -> Self {
        points[..min_length.min(MAX_WORD_LETTERS + 1)].fill(0);
        Self {
            min_length,
            points,
            multipliers: [100; MAX_WORD_LETTERS + 1],
            values: None,
            q_is_qu: false,
            values_every_letter: false,
        }
    }

    /// The rules of Baekjoon 9202.
    pub fn plain() -> Self {
        Self::new(1, std::array::from_fn(|length| [0, 0, 0, 1, 1, 2, 3, 5, 11][length.min(8)]))
    }

    /// The same rules, where a word also earns the values and bonuses along its best path.
    pub fn with_letter_values(self, values: &[(String, u64)]) -> Self {
        let mut languages = Language::ALL.to_vec();
        languages.dedup_by_key(|language| language.folding);
        let tables = languages.into_iter().map(|language| LetterValues::new(values, language));
        Self { values: Some(tables.collect()), ..self }
    }

    /// The same rules, where a path's total is multiplied by so many hundredths for each length.
    pub fn with_multipliers(self, multipliers: PointsTable) -> Self {
        Self { multipliers, ..self }
    }

    /// The same rules, with or without reading a lone `Q` tile as `Qu`.
    pub fn with_q_is_qu(self, q_is_qu: bool) -> Self {
        Self { q_is_qu, ..self }
    }

    /// The fewest letters that a word needs.
    #[inline]
    pub(crate) fn min_length(&self) -> usize {
        self.min_length
    }

    /// Whether a lone `Q` tile is read as `Qu`.
    pub(crate) fn q_is_qu(&self) -> bool {
        self.q_is_qu
    }

    /// What a word of `length` letters earns on a path whose [`PathScore::total`] is `path_total`.
    #[inline]
    pub(crate) fn points(&self, length: usize, path_total: u64) -> u64 {
        let multiplied = match self.multipliers[length] {
            100 => path_total,
            // The total may have saturated, so no fraction of it can be trusted.
            1.. if path_total > MAX_SCORE => u64::MAX,
            hundredths => {
                let product = u128::from(path_total) * u128::from(hundredths);
                u64::try_from(product / 100).unwrap_or(u64::MAX)
            }
        };
        self.points[length].saturating_add(multiplied)
    }

    /// The letter values for a dictionary in `language`.
    pub(crate) fn values(&self, language: Language) -> Option<&LetterValues> {
        self.values.as_ref().map(|values| &values[language.folding as usize])
    }

    /// Refuses a letter that these rules are meant to have among their `values`, but have not.
    #[inline]
    pub(crate) fn check_letter(&self, c: char, values: &LetterValues) -> Result<()> {
        if self.values_every_letter && values.of_char(c) == 0 && letters::fills_blank(c) {
            return Err(Error::Invalid(format!(
                "the game's letter values are for English, and {c:?} has none; give \
                 `Rules(letter_values=...)`"
            )));
        }
        Ok(())
    }

    /// Whether a word with this folded text is too short to count.
    pub(crate) fn is_too_short(&self, folded: &str) -> bool {
        letters::count(folded) < self.min_length
    }

    /// Refuses a board that these rules cannot score.
    pub(crate) fn check(&self, board: &Board) -> Result<()> {
        if self.values.is_none() && !(board.bonuses().is_empty() && board.values().is_empty()) {
            let kind = if board.bonuses().is_empty() { "values" } else { "bonuses" };
            return Err(Error::Invalid(format!(
                "the board has {kind}, which need rules with letter values, such as \"ruzzle\""
            )));
        }
        Ok(())
    }
}
