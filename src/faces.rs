//! What each tile means. This is the one step from a board, a language and rules to *faces*, and
//! every search, scorer and generator reads only its result.

use std::ops::Range;

use crate::board::{Board, Cell, Tile, Topology};
use crate::rules::{LetterValues, PathScore};
use crate::{Deadline, Language, Result, Rules, letters, memory};

/// What a tile adds to a word, in folded text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face<'a> {
    /// One character.
    Char(char),
    /// Several characters.
    Text(&'a str),
    /// Any one alphabetic character.
    AnyLetter,
}

impl Face<'_> {
    /// The text that the face adds, unless it can add any letter.
    pub fn text(self) -> Option<String> {
        match self {
            Self::Char(c) => Some(c.into()),
            Self::Text(text) => Some(text.into()),
            Self::AnyLetter => None,
        }
    }
}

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

/// Codes past Unicode's last character stand for a hole, and then for the entries of `special`.
const HOLE: u32 = char::MAX as u32 + 1;

/// More than any tile folds to.
pub(crate) const MAX_FACE_BYTES: usize = 4096;

/// The faces of a board.
#[derive(Debug, Default)]
pub struct Faces {
    topology: Topology,
    language: Language,
    /// By cell. A face of one character is its own code.
    codes: Vec<u32>,
    /// The other faces, as ranges of `text`. [`Face::AnyLetter`] has an empty one.
    special: Vec<Range<usize>>,
    text: String,
    /// By cell, with its bonus. Empty if the rules have no letter values.
    scores: Vec<PathScore>,
    scoring: Scoring,
}

impl Faces {
    /// The faces of `board`.
    pub fn new(
        board: &Board,
        language: Language,
        rules: &Rules,
        deadline: &Deadline,
    ) -> Result<Self> {
        let mut faces = Self::default();
        faces.read(board, language, rules, deadline)?;
        Ok(faces)
    }

    /// As [`Self::new`], but reuses the memory of an earlier board.
    pub fn read(
        &mut self,
        board: &Board,
        language: Language,
        rules: &Rules,
        deadline: &Deadline,
    ) -> Result<()> {
        (self.topology, self.language, self.scoring) =
            (board.topology(), language, Scoring::Length);
        self.special.clear();
        self.text.clear();
        self.scores.clear();
        self.codes.clear();
        memory::grow(&mut self.codes, self.topology.size())?;
        self.codes.extend(&board.tiles.codes);
        deadline.poll(self.codes.len())?;
        // A shortcut for most tiles: every language but Turkish folds ASCII letters to lower case.
        let ascii_letters = if language == Language::Turkish { 0 } else { 26 };
        for cell in 0..self.codes.len() {
            let lower = self.codes[cell] | 0x20;
            self.codes[cell] =
                if lower.wrapping_sub('a'.into()) < ascii_letters && lower != u32::from('q') {
                    lower
                } else {
                    deadline.poll(32)?;
                    self.encode(board.tile(cell as Cell), rules)?
                };
        }
        rules.values(language).map_or(Ok(()), |values| self.add_scores(board, values, deadline))
    }

    #[inline(never)]
    fn encode(&mut self, tile: Tile, rules: &Rules) -> Result<u32> {
        let start = self.text.len();
        if let Tile::Char(c) = tile
            && let Some(folded) = self.language.fold_char(c).filter(|&c| c != 'q')
        {
            return Ok(folded.into());
        }
        memory::grow(&mut self.special, 1)?;
        memory::grow_text(&mut self.text, MAX_FACE_BYTES)?;
        if !matches!(tile, Tile::Hole | Tile::Blank) {
            self.language.fold_into(tile.text(&mut [0; 4]), &mut self.text);
        }
        match letters::only_char(&self.text[start..]) {
            Some('q') if rules.q_is_qu() => self.text.push('u'),
            Some(c) => {
                self.text.truncate(start);
                return Ok(c.into());
            }
            // A lone accent folds to nothing in some languages, so it is a hole too.
            None if self.text.len() == start && tile != Tile::Blank => return Ok(HOLE),
            None => {}
        }
        self.special.push(start..self.text.len());
        Ok(HOLE + self.special.len() as u32)
    }

    fn add_scores(
        &mut self,
        board: &Board,
        values: &LetterValues,
        deadline: &Deadline,
    ) -> Result<()> {
        memory::grow(&mut self.scores, self.codes.len())?;
        let (mut bonuses, mut is_uniform) = (board.bonuses().iter().peekable(), true);
        for cell in 0..self.codes.len() as Cell {
            deadline.poll(4)?;
            // The value of the face, and what the same text is worth on ordinary tiles.
            let (value, ordinary) = match self.get(cell) {
                None => (0, Some(0)),
                Some(Face::Char(c)) => (values.of_char(c), Some(values.of_char(c))),
                Some(Face::Text(text)) => (values.of_tile(text), Some(values.of_chars(text))),
                Some(Face::AnyLetter) => (0, None),
            };
            let bonus = bonuses.next_if(|&&(at, _)| at == cell);
            let score = bonus.iter().fold(PathScore::of(value), |score, at| score.with_bonus(at.1));
            is_uniform &= ordinary.map(PathScore::of) == Some(score);
            self.scores.push(score);
        }
        self.scoring = if is_uniform { Scoring::Letters } else { Scoring::Path };
        Ok(())
    }

    /// Which cells touch.
    #[inline]
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// How the faces were folded, and so how a word must be.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The face on `cell`. A hole has none.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Face<'_>> {
        let code = self.codes[cell as usize];
        char::from_u32(code).map(Face::Char).or_else(|| {
            let text = &self.text[self.special[code.checked_sub(HOLE + 1)? as usize].clone()];
            Some(if text.is_empty() { Face::AnyLetter } else { Face::Text(text) })
        })
    }

    /// By cell: the code point of a face of one character, or a number past all code points. This
    /// is the quick way through a board.
    #[inline]
    pub(crate) fn code_points(&self) -> &[u32] {
        &self.codes
    }

    /// An upper bound on the characters of all faces.
    pub(crate) fn char_count(&self) -> usize {
        self.codes.len() + self.text.len()
    }

    /// The same board, if every face is one character.
    pub(crate) fn plain(&self) -> Option<PlainFaces<'_>> {
        self.special.is_empty().then_some(PlainFaces(self))
    }

    pub(crate) fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// The score of each cell's face, if the rules have letter values.
    pub(crate) fn scores(&self) -> &[PathScore] {
        &self.scores
    }

    /// The [`PathScore::total`] of a path. The rules must have letter values.
    #[inline]
    pub(crate) fn path_total(&self, path: &[Cell]) -> u64 {
        path.iter()
            .map(|&cell| self.scores[cell as usize])
            .fold(PathScore::ZERO, PathScore::and)
            .total()
    }
}

/// A board on which every face is one character.
#[derive(Clone, Copy)]
pub(crate) struct PlainFaces<'a>(&'a Faces);

impl PlainFaces<'_> {
    pub fn topology(self) -> Topology {
        self.0.topology
    }

    /// The cells that show `c`.
    #[inline]
    pub fn cells_with(self, c: char) -> impl Iterator<Item = Cell> {
        (0..).zip(&self.0.codes).filter(move |&(_, &code)| code == c as u32).map(|(cell, _)| cell)
    }
}
