//! What the makers of word searches and Strands share: answers cut into tiles, and the test of a
//! grid for second copies of them and for avoided words.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use crate::board::{Affix, Cell, Tile, TileWriter};
use crate::dictionary::MAX_WORD_LETTERS;
use crate::error::quoted;
use crate::make::avoid::Avoid;
use crate::{Board, Deadline, Dictionary, Error, Game, Language, Result, Reuse, Rules, letters};

/// What a cell holds: the number of a letter, [`FREE`] or [`HOLE`].
pub(super) type Letter = u32;
pub(super) const FREE: Letter = Letter::MAX - 1;
pub(super) const HOLE: Letter = Letter::MAX;

/// A finished puzzle: its board, and the path of each answer.
pub type Layout = (Board, Vec<Vec<Cell>>);

/// The answers of one puzzle, each once, in the order given.
pub struct Answers {
    language: Language,
    /// Each answer as it was typed.
    pub typed: Vec<String>,
    /// The letters of each answer.
    pub(super) words: Vec<Vec<Letter>>,
    /// Whether each answer is part of another, forwards or backwards, and so has several places.
    pub(super) is_part: Vec<bool>,
    /// By letter.
    tiles: Vec<String>,
    /// By folded text.
    numbers: HashMap<String, Letter>,
    /// Finds the answers that must have just one place.
    game: Game,
    avoid: Avoid,
    /// The avoided word that was last seen, until a grid has no flaw.
    pub(super) in_the_way: RefCell<Option<String>>,
}

impl Answers {
    /// Reads one or more answers, whose spaces and punctuation get no tile.
    pub fn new(
        given: &[String],
        language: Language,
        avoid: Avoid,
        deadline: &Deadline,
    ) -> Result<Self> {
        let mut typed = Vec::new();
        let mut texts = Vec::new();
        for answer in given {
            deadline.poll(answer.len() * 16 + texts.len())?;
            let text = folded_letters(answer, language);
            check_letters(&format!("the answer {}", quoted(answer)), &text, MAX_WORD_LETTERS)?;
            if !texts.contains(&text) {
                typed.push(answer.clone());
                texts.push(text);
            }
        }
        let mut tiles = Vec::new();
        let mut numbers = HashMap::new();
        let mut number = |letter| number_of(letter, language, &mut tiles, &mut numbers);
        let words: Vec<Vec<_>> =
            texts.iter().map(|text| letters::split(text).map(&mut number).collect()).collect();
        let is_part = parts(&words, deadline)?;
        let unique = texts.iter().zip(&is_part).filter(|(_, is_part)| !**is_part);
        let unique = Dictionary::from_words(unique.map(|(text, _)| text), language)?;
        let game = Game::new(unique, Rules::new(1, [0; _]), Reuse::Forbidden);
        Ok(Self {
            language,
            typed,
            words,
            is_part,
            tiles,
            numbers,
            game,
            avoid,
            in_the_way: None.into(),
        })
    }

    /// The letters of another text for the grid, which errors call `name`.
    pub(super) fn letters_of(
        &mut self,
        text: &str,
        name: &str,
        most: usize,
    ) -> Result<Vec<Letter>> {
        let text = folded_letters(text, self.language);
        check_letters(name, &text, most)?;
        let number = |letter| number_of(letter, self.language, &mut self.tiles, &mut self.numbers);
        Ok(letters::split(&text).map(number).collect())
    }

    /// The letters of all the answers.
    pub(super) fn letter_count(&self) -> usize {
        self.words.iter().map(Vec::len).sum()
    }

    /// The cells of `template`, which may have up to `max_cells`. Its blanks are free.
    pub(super) fn read(&mut self, template: &Board, max_cells: usize) -> Result<Vec<Letter>> {
        let topology = template.topology();
        if topology.size() > max_cells {
            let (rows, columns) = (topology.rows, topology.columns);
            let limit = format!("the shape is {rows}x{columns}; the limit is {max_cells} cells");
            return Err(Error::Invalid(limit));
        }
        if topology.wrap || !template.bonuses().is_empty() || !template.values().is_empty() {
            return Err(Error::Invalid("the shape cannot wrap, or have bonuses or values".into()));
        }
        self.avoid.excuse(template.clone().into());
        let faces = self.game.faces(template, &Deadline::never())?;
        let read = |cell| match faces
            .on(cell)
            .map(|face| (face.text.fixed(), face.affix))
            .collect::<Vec<_>>()[..]
        {
            [] => Ok(HOLE),
            [(None, _)] => Ok(FREE),
            [(Some(ref text), Affix::None)] if letters::count(text) == 1 => {
                Ok(number_of(text, self.language, &mut self.tiles, &mut self.numbers))
            }
            _ => {
                let text = quoted(template.tile(cell).text(&mut [0; 4]));
                Err(Error::Invalid(format!("the shape's {text} is not one letter")))
            }
        };
        (0..topology.size() as Cell).map(read).collect()
    }

    /// The board that `grid` makes in the shape of `template`. Free cells are holes.
    pub(super) fn board(&self, template: &Board, grid: &[Letter]) -> Board {
        let mut writer = TileWriter::with_capacity(grid.len());
        for &letter in grid {
            writer.push(match self.tiles.get(letter as usize) {
                Some(text) => letters::only_char(text).map_or(Tile::Text(text), Tile::Char),
                None => Tile::Hole,
            });
        }
        template.with_tiles(writer.tiles)
    }

    /// The cells of `board` that a second copy of an answer, or an avoided word, goes through.
    /// An answer that is not laid yet has an empty path, so any copy of it counts.
    pub(super) fn flaws(
        &self,
        board: Board,
        paths: &[Vec<Cell>],
        deadline: &Deadline,
    ) -> Result<Vec<Cell>> {
        let board = Arc::new(board);
        let mut counts = self.game.clone().solve(board.clone(), deadline)?.tile_counts(deadline)?;
        for (path, _) in paths.iter().zip(&self.is_part).filter(|(_, is_part)| !**is_part) {
            for &cell in path {
                counts[cell as usize] = counts[cell as usize].saturating_sub(1);
            }
        }
        let copies = (0..).zip(counts).filter(|&(_, count)| count > 0);
        let copies: Vec<_> = copies.map(|(cell, _)| cell).collect();
        if copies.is_empty() {
            let avoided = self.avoid.sightings(&board, paths, deadline)?;
            self.in_the_way.replace(avoided.word);
            return Ok(avoided.paths.concat());
        }
        Ok(copies)
    }
}

fn folded_letters(phrase: &str, language: Language) -> String {
    language.fold(letters::trim(&letters::without_punctuation(phrase)))
}

fn check_letters(name: &str, folded: &str, most: usize) -> Result<()> {
    let wrong = |cause: &str| Err(Error::Invalid(format!("{name} {cause}")));
    if folded.is_empty() {
        return wrong("has no letters");
    }
    for (at, letter) in letters::split(folded).enumerate() {
        if at == most {
            return wrong(&format!("has more than {most} letters"));
        } else if !matches!(Tile::parse(letter), Ok(Tile::Char(_) | Tile::Text(_))) {
            return wrong(&format!("has {}, which is not a letter", quoted(letter)));
        }
    }
    Ok(())
}

/// Whether each of `words`, which all differ, is part of another, forwards or backwards.
fn parts(words: &[Vec<Letter>], deadline: &Deadline) -> Result<Vec<bool>> {
    let is_part = |word: &Vec<Letter>| {
        deadline.poll(words.len() * word.len())?;
        let is_word = |run: &[Letter]| run.iter().eq(word) || run.iter().rev().eq(word);
        Ok(words.iter().any(|other| other != word && other.windows(word.len()).any(is_word)))
    };
    words.iter().map(is_part).collect()
}

/// The number of a folded letter. A new one gets the next number, and its tile.
fn number_of(
    letter: &str,
    language: Language,
    tiles: &mut Vec<String>,
    numbers: &mut HashMap<String, Letter>,
) -> Letter {
    *numbers.entry(letter.into()).or_insert_with(|| {
        tiles.push(language.capital(letter));
        tiles.len() as Letter - 1
    })
}
