//! What each tile means. This is the one step from a board, a language and rules to *faces*.
//! Whatever matches tiles against words, or scores them, reads its result.

mod face;
mod scores;

use std::ops::Range;

use crate::board::{Affix, Board, Bonus, Cell, Tile, Topology};
use crate::letters::Folding;
use crate::rules::PathScore;
use crate::{Deadline, Language, Result, Rules, letters, memory};
pub use face::{Face, FaceId, Text};
pub(crate) use scores::Scoring;

/// Codes past Unicode's last character stand for a hole, and then for the entries of `special`.
const HOLE: u32 = char::MAX as u32 + 1;

/// More than any tile folds to.
pub(crate) const MAX_FACE_BYTES: usize = 4096;

/// The faces of a board.
#[derive(Debug, Default)]
pub struct Faces {
    topology: Topology,
    language: Language,
    /// By cell. A tile that is just one character is its own code. Any other has that of its first
    /// entry in `special`.
    codes: Vec<u32>,
    /// In the order of their cells.
    special: Vec<Special>,
    /// For each face past the last cell's, its entry in `special`.
    further: Vec<u32>,
    text: String,
    /// By face, with its bonus. Empty if the rules have no letter values.
    scores: Vec<PathScore>,
    bonuses: Vec<(Cell, Bonus)>,
    boosts: Vec<Cell>,
    scoring: Scoring,
}

#[derive(Debug)]
struct Special {
    cell: Cell,
    id: FaceId,
    /// Its part of `Faces::text`, which is empty for any letter.
    text: Range<usize>,
    affix: Affix,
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
    pub(crate) fn read(
        &mut self,
        board: &Board,
        language: Language,
        rules: &Rules,
        deadline: &Deadline,
    ) -> Result<()> {
        self.topology = board.topology();
        self.language = language;
        self.scoring = Scoring::Length;
        self.special.clear();
        self.text.clear();
        self.further.clear();
        self.scores.clear();
        self.bonuses.clear();
        self.boosts.clear();
        self.codes.clear();
        memory::grow(&mut self.codes, self.topology.size())?;
        self.codes.extend(board.tiles.codes.iter().map(|&code| code | 0x20));
        deadline.poll(self.codes.len())?;
        // A shortcut for most tiles: every language but Turkish folds ASCII letters to lower case.
        let ascii_letters = if language.folding == Folding::Turkish { 0 } else { 26 };
        let is_done = |lower: u32| {
            (lower.wrapping_sub('a'.into()) < ascii_letters) & (lower != u32::from('q'))
        };
        if !self.codes.iter().fold(true, |all, &lower| all & is_done(lower)) {
            for cell in 0..self.codes.len() {
                if !is_done(self.codes[cell]) {
                    deadline.poll(32)?;
                    self.codes[cell] =
                        self.encode(cell as Cell, board.tile(cell as Cell), rules)?;
                }
            }
        }
        rules
            .values(language)
            .map_or(Ok(()), |values| self.add_scores(board, values, rules, deadline))
    }

    /// Adds the faces of one tile, and gives its code.
    #[inline(never)]
    fn encode(&mut self, cell: Cell, tile: Tile, rules: &Rules) -> Result<u32> {
        if let Tile::Char(c) = tile
            && let Some(folded) = self.language.fold_char(c).filter(|&c| c != 'q')
        {
            return Ok(folded.into());
        }
        let first = self.special.len();
        memory::grow(&mut self.special, 1)?;
        memory::grow_text(&mut self.text, MAX_FACE_BYTES)?;
        match tile {
            Tile::Hole => {}
            Tile::Blank => self.special.push(Special {
                cell,
                id: FaceId::first_on(cell),
                text: 0..0,
                affix: Affix::None,
            }),
            Tile::Char(c) => self.add_face(cell, c.encode_utf8(&mut [0; 4]), Affix::None, rules)?,
            Tile::Text(_) => tile
                .alternatives()
                .try_for_each(|(text, affix)| self.add_face(cell, text, affix, rules))?,
        }
        if let [only] = &self.special[first..]
            && only.affix == Affix::None
            && let Some(c) = letters::only_char(&self.text[only.text.clone()])
        {
            self.text.truncate(only.text.start);
            self.special.pop();
            return Ok(c.into());
        }
        Ok(if self.special.len() == first { HOLE } else { HOLE + 1 + first as u32 })
    }

    fn add_face(&mut self, cell: Cell, text: &str, affix: Affix, rules: &Rules) -> Result<()> {
        let start = self.text.len();
        let mut id = FaceId::first_on(cell);
        self.language.fold_into(text, &mut self.text);
        match &self.text[start..] {
            // A lone accent folds to nothing in some languages.
            "" => return Ok(()),
            "q" if rules.q_is_qu() => self.text.push('u'),
            _ => {}
        }
        if self.special.last().is_some_and(|last| last.cell == cell) {
            id = FaceId::new(self.count() as u32);
            memory::push(&mut self.further, self.special.len() as u32)?;
        }
        memory::push(&mut self.special, Special { cell, id, text: start..self.text.len(), affix })
    }

    /// Which cells touch.
    #[inline]
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// How the faces were folded, and so how a word must be.
    pub(crate) fn language(&self) -> Language {
        self.language
    }

    /// One more than the highest [`FaceId`].
    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.codes.len() + self.further.len()
    }

    /// The faces of the tile on `cell`.
    #[inline]
    pub fn on(&self, cell: Cell) -> impl Iterator<Item = Face<'_>> {
        let code = self.codes[cell as usize];
        let plain = char::from_u32(code).map(|c| Face {
            id: FaceId::first_on(cell),
            text: Text::Char(c),
            affix: Affix::None,
        });
        let special =
            code.checked_sub(HOLE + 1).map_or(&[][..], |first| &self.special[first as usize..]);
        let own = special.iter().take_while(move |face| face.cell == cell);
        plain.into_iter().chain(own.map(|&Special { id, ref text, affix, .. }| {
            let text =
                if text.is_empty() { Text::AnyLetter } else { Text::Run(&self.text[text.clone()]) };
            Face { id, text, affix }
        }))
    }

    /// Visits each face on `cell` that can be read in `word` from `start` on, with its end.
    #[inline(always)]
    pub(crate) fn read_on(
        &self,
        cell: Cell,
        word: &[char],
        start: usize,
        mut visit: impl FnMut(FaceId, usize),
    ) {
        let code = self.codes[cell as usize];
        if code == u32::from(word[start]) {
            visit(FaceId::first_on(cell), start + 1);
        } else if code > HOLE {
            self.on(cell)
                .filter_map(|face| Some((face.id, face.read(word, start)?)))
                .for_each(|(face, end)| visit(face, end));
        }
    }

    /// Whether the tile on `cell` may be swapped for `c`. A hole or a blank may not.
    #[inline]
    pub(crate) fn can_swap(&self, cell: Cell, c: char) -> bool {
        let has_text = || self.on(cell).any(|face| face.text != Text::AnyLetter);
        (self.codes[cell as usize] < HOLE || has_text()) && letters::fills_blank(c)
    }

    /// The cell that has a face.
    #[inline]
    pub(crate) fn cell_of(&self, face: FaceId) -> Cell {
        let further = (face.number() as usize).checked_sub(self.codes.len());
        further.map_or(face.number(), |index| self.special[self.further[index] as usize].cell)
    }

    /// The cells of a path of faces.
    pub(crate) fn cells(&self, path: &[FaceId]) -> Result<Vec<Cell>> {
        memory::list(path.iter().map(|&face| self.cell_of(face)))
    }

    /// By cell: the code point of a tile that is just one character, or a number past all code
    /// points. This is the quick way through a board.
    #[inline]
    pub(crate) fn code_points(&self) -> &[u32] {
        &self.codes
    }

    /// An upper bound on the characters of all faces.
    pub(crate) fn char_count(&self) -> usize {
        self.codes.len() + self.text.len()
    }

    /// Whether every tile is just one character, and a path may bend.
    pub(crate) fn is_plain(&self) -> bool {
        self.special.is_empty() && !self.topology.straight
    }

    /// The cells whose tile is just `c`.
    #[inline]
    pub(crate) fn cells_with(&self, c: char) -> impl Iterator<Item = Cell> {
        (0..).zip(&self.codes).filter(move |&(_, &code)| code == c as u32).map(|(cell, _)| cell)
    }
}
