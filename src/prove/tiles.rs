//! The tiles of a proof, numbered: first the letters that a free cell may hold, and then the other
//! faces of the template's fixed tiles.

use std::collections::{BTreeMap, BTreeSet};

use super::{Letters, MAX_LETTERS, check_limit};
use crate::board::{Affix, Cell, Topology};
use crate::dictionary::Cursor;
use crate::make::{Template, spelled_by_letters};
use crate::{Deadline, Dictionary, Result, letters, memory};

pub type TileId = u16;

/// What a cell of the template may hold.
#[derive(Clone, PartialEq)]
pub enum Holds {
    /// Any letter. This is the number of the cell among the free ones.
    Free(usize),
    /// These faces, which for a hole are none.
    Fixed(BTreeSet<TileId>),
}

impl Holds {
    pub fn is_free(&self) -> bool {
        matches!(self, Self::Free(_))
    }
}

/// One way to cut a word into tiles.
pub struct Spelling {
    /// Of the word, in letters.
    pub length: usize,
    pub tiles: Vec<TileId>,
    /// Whether two of its paths may need the same letters on the free cells.
    pub may_repeat: bool,
}

pub struct Tiles {
    pub topology: Topology,
    pub cells: Vec<Holds>,
    /// The rotations and mirrors that keep the template, as maps of its free cells.
    pub symmetries: Vec<Vec<usize>>,
    letters: Vec<String>,
    faces: Vec<(String, Affix)>,
}

impl Tiles {
    pub fn new(template: &Template, deadline: &Deadline) -> Result<Self> {
        let (topology, letters) = (template.board.topology(), free_letters(template, deadline)?);
        check_limit(letters.len(), MAX_LETTERS, "different letters")?;
        let mut faces: Vec<_> = letters.iter().map(|text| (text.clone(), Affix::None)).collect();
        let mut number = |face| {
            faces.iter().position(|known| *known == face).unwrap_or_else(|| {
                faces.push(face);
                faces.len() - 1
            }) as TileId
        };
        let (board, free) = (template.game.faces(&template.board, deadline)?, &template.free_cells);
        let holds = |cell| match free.binary_search(&cell) {
            Ok(index) => Holds::Free(index),
            Err(_) => Holds::Fixed(
                board
                    .on(cell)
                    .filter_map(|face| Some(number((face.text.fixed()?, face.affix))))
                    .collect(),
            ),
        };
        let cells: Vec<_> = (0..topology.size() as Cell).map(holds).collect();
        let symmetries = topology.symmetries().filter_map(|image| {
            let mut map = Vec::new();
            for (cell, holds) in (0..).zip(&cells) {
                match (holds, &cells[image(cell) as usize]) {
                    (Holds::Free(_), &Holds::Free(from)) => map.push(from),
                    (holds, other) if holds == other => {}
                    _ => return None,
                }
            }
            Some(map)
        });
        Ok(Self { topology, symmetries: symmetries.collect(), cells, letters, faces })
    }

    pub fn letters(&self) -> &[String] {
        &self.letters
    }

    pub fn count(&self) -> usize {
        self.faces.len()
    }

    /// Whether some cell of the template has `tile` fixed.
    fn is_fixed(&self, tile: TileId) -> bool {
        self.cells.iter().any(|holds| matches!(holds, Holds::Fixed(faces) if faces.contains(&tile)))
    }

    /// Whether `cell` may hold `tile`, if the free cells may hold these `choices`.
    pub fn allows(&self, cell: usize, tile: TileId, choices: &[Letters]) -> bool {
        match &self.cells[cell] {
            Holds::Free(index) => choices[*index].unbounded_shr(tile.into()) & 1 != 0,
            Holds::Fixed(faces) => faces.contains(&tile),
        }
    }

    /// Every way to cut each word whose length `counts` into no more tiles than the board has.
    pub fn spell_words(
        &self,
        dictionary: &Dictionary,
        counts: impl Fn(usize) -> bool,
        deadline: &Deadline,
    ) -> Result<Vec<Spelling>> {
        let mut by_first = BTreeMap::<_, Vec<_>>::new();
        for (tile, (text, affix)) in (0..).zip(&self.faces) {
            by_first.entry(text.chars().next()).or_default().push((tile, text, affix));
        }
        let (mut spellings, mut cursor) = (Vec::new(), Cursor::new(dictionary, ""));
        // Each is a tile, how many come before it, and where in the word it ends.
        let (mut pending, mut tiles) = (Vec::<(TileId, usize, usize)>::new(), Vec::new());
        while let Some(id) = cursor.next_word(dictionary) {
            let (word, length) = (cursor.folded(), dictionary.length(id));
            tiles.clear();
            let mut start = counts(length).then_some(0);
            while let Some(at) = start {
                deadline.poll(16)?;
                let rest = &word[at..];
                if rest.is_empty() {
                    memory::grow(&mut spellings, 1)?;
                    let repeats = |at| tiles[..at].contains(&tiles[at]) || self.is_fixed(tiles[at]);
                    let may_repeat = (0..tiles.len()).any(repeats);
                    spellings.push(Spelling { length, tiles: tiles.clone(), may_repeat });
                } else if tiles.len() < self.cells.len() {
                    for &(tile, text, affix) in
                        by_first.get(&rest.chars().next()).into_iter().flatten()
                    {
                        if rest.starts_with(text) && affix.allows(at == 0, rest == text) {
                            pending.push((tile, tiles.len(), at + text.len()));
                        }
                    }
                }
                start = pending.pop().map(|(tile, depth, end)| {
                    tiles.truncate(depth);
                    tiles.push(tile);
                    end
                });
            }
        }
        Ok(spellings)
    }
}

/// What each letter of the dictionary spells as a tile, if it can be one.
fn free_letters(template: &Template, deadline: &Deadline) -> Result<Vec<String>> {
    let dictionary = template.game.dictionary();
    let (mut used, mut cursor) = (BTreeSet::new(), Cursor::new(dictionary, ""));
    if dictionary.lengths_are_depths() {
        used.extend(dictionary.alphabet().chars().iter().map(char::to_string));
    } else {
        while cursor.next_word(dictionary).is_some() {
            deadline.poll(256)?;
            used.extend(letters::split(cursor.folded()).map(str::to_owned));
        }
    }
    let mut tiles = BTreeSet::new();
    for letter in used {
        deadline.poll(256)?;
        tiles.extend(spelled_by_letters(&letter, &template.game).map(|texts| texts.concat()));
    }
    Ok(tiles.into_iter().collect())
}
