//! What each face is worth.

use super::{FaceId, Faces, Text};
use crate::board::{Board, Cell};
use crate::rules::{LetterValues, PathScore, SubsetScores};
use crate::{Deadline, Result, Rules, memory};

/// What the points of a word depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Scoring {
    /// The rules have no letter values.
    #[default]
    Length,
    /// Every face is worth just its characters, so all paths for a word score the same.
    Letters,
    /// Some paths for a word may score more than others.
    Path,
}

impl Faces {
    pub(super) fn add_scores(
        &mut self,
        board: &Board,
        values: &LetterValues,
        rules: &Rules,
        deadline: &Deadline,
    ) -> Result<()> {
        let mut scores = std::mem::take(&mut self.scores);
        let mut boosts = std::mem::take(&mut self.boosts);
        memory::grow(&mut scores, self.count())?;
        scores.resize(self.count(), PathScore::ZERO);
        self.bonuses.extend(board.bonuses());
        let mut bonuses = board.bonuses().iter().peekable();
        let mut own_values = board.values().iter().peekable();
        let mut is_uniform = true;
        for cell in 0..self.codes.len() as Cell {
            deadline.poll(4)?;
            let bonus = bonuses.next_if(|&&(at, _)| at == cell).map(|&(_, bonus)| bonus);
            let own_value = own_values.next_if(|&&(at, _)| at == cell).map(|&(_, value)| value);
            // Even under a tile that is worth 0, a letter bonus counts once that tile is swapped.
            let mut is_boost = bonus.is_some();
            for face in self.on(cell) {
                // The value of the face, and what the same text is worth on ordinary tiles.
                let (value, ordinary) = match face.text {
                    Text::Char(c) => (values.of_char(c), Some(values.of_char(c))),
                    Text::Run(text) => (values.of_tile(text), Some(values.of_chars(text))),
                    Text::AnyLetter => (0, None),
                };
                let score = PathScore::of(own_value.unwrap_or(value)).with_bonus(bonus);
                is_uniform &= ordinary.map(PathScore::of) == Some(score);
                is_boost |= score.sum > ordinary.unwrap_or(0);
                if own_value.is_none() {
                    face.text.chars().flatten().try_for_each(|c| rules.check_letter(c, values))?;
                }
                scores[face.id.number() as usize] = score;
            }
            if is_boost {
                memory::push(&mut boosts, cell)?;
            }
        }
        self.scoring =
            if is_uniform && boosts.is_empty() { Scoring::Letters } else { Scoring::Path };
        self.scores = scores;
        self.boosts = boosts;
        Ok(())
    }

    pub(crate) fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// The cells with a bonus, or with a tile that is worth more than its letters, in order.
    pub(crate) fn boosts(&self) -> &[Cell] {
        &self.boosts
    }

    /// The score of a face, with its bonus. Without letter values it is zero.
    #[inline]
    pub(crate) fn score(&self, face: FaceId) -> PathScore {
        self.scores.get(face.number() as usize).copied().unwrap_or(PathScore::ZERO)
    }

    /// The score that another tile, worth `value`, would have on `cell`.
    #[inline]
    pub(crate) fn score_on(&self, cell: Cell, value: u64) -> PathScore {
        let index = self.bonuses.binary_search_by_key(&cell, |&(at, _)| at);
        PathScore::of(value).with_bonus(index.ok().map(|index| self.bonuses[index].1))
    }

    /// The [`PathScore::total`] of a path.
    #[inline]
    pub(crate) fn path_total(&self, path: &[FaceId]) -> u64 {
        path.iter().map(|&face| self.score(face)).fold(PathScore::ZERO, PathScore::and).total()
    }

    /// Tables that score a set of faces in which each further face comes with its cell's first.
    pub(crate) fn subset_scores(&self) -> Option<SubsetScores> {
        let replaced = |face: usize| {
            (face >= self.codes.len()).then(|| self.cell_of(FaceId::new(face as u32)) as usize)
        };
        SubsetScores::new(&self.scores, replaced)
    }
}
