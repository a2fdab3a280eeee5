//! Placing the words that a board must include, by backtracking. Words may share tiles.

use std::collections::{BTreeMap, HashMap};

use super::palette::tiles_for;
use crate::board::{Affix, Cell};
use crate::error::quoted;
use crate::make::{Random, Template, cannot_meet};
use crate::{Deadline, Faces, Result, memory};

/// The tiles that have been put on free cells.
pub(super) type Placed<'a> = BTreeMap<Cell, &'a str>;

/// The cells of each word.
pub(super) type Paths = Vec<Vec<Cell>>;

/// The words to place, and where they may go.
pub(super) struct Placement<'a> {
    template: &'a Template,
    /// Those of the template, or none if there are no words to place.
    faces: Faces,
    deadline: &'a Deadline<'a>,
    /// Folded, the longest first.
    words: Vec<&'a str>,
    /// The fewest copies of each tile that must still be placed. Negative for a surplus.
    needed: HashMap<&'a str, isize>,
    /// The free cells that are left once `needed` is placed. Below 0, the words cannot fit.
    spare: isize,
}

/// One level of the backtracking: where to put the next tile of a word.
struct Choice<'a> {
    word: usize,
    /// The word from this tile on.
    rest: &'a str,
    untried: Vec<Cell>,
    /// The cell being tried, and the tile that this choice put there if it was empty.
    taken: Option<(Cell, Option<&'a str>)>,
}

impl<'a> Placement<'a> {
    pub fn new(
        template: &'a Template,
        words: &'a [String],
        deadline: &'a Deadline,
    ) -> Result<Self> {
        let game = &template.game;
        let faces = if words.is_empty() {
            Faces::default()
        } else {
            game.faces(&template.board, deadline)?
        };
        let mut needed = HashMap::new();
        for word in words {
            deadline.poll(64 * word.len())?;
            let tiles = tiles_for(word, game).ok_or_else(|| {
                let cause = format!("no tiles spell {} under these rules", quoted(word));
                cannot_meet("include", &cause)
            })?;
            for tile in &tiles {
                let copies = tiles.iter().filter(|&other| other == tile).count() as isize;
                let needed = needed.entry(*tile).or_insert(0);
                *needed = copies.max(*needed);
            }
        }
        // A long fixed tile counts as each of its letters.
        for cell in 0..faces.topology().size() as Cell {
            deadline.poll(4)?;
            for text in faces.on(cell).filter_map(|face| face.text.fixed()) {
                deadline.poll(128)?;
                for tile in tiles_for(&text, game).unwrap_or_default() {
                    if let Some(needed) = needed.get_mut(tile) {
                        *needed -= 1;
                    }
                }
            }
        }
        let total_needed: isize = needed.values().map(|&copies| copies.max(0)).sum();
        let spare = template.free_cells.len() as isize - total_needed;
        if spare < 0 {
            let cause = format!("the board lacks {} tiles for the words", -spare);
            return Err(cannot_meet("include", &cause));
        }
        let mut words: Vec<_> = words.iter().map(String::as_str).collect();
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        Ok(Self { template, faces, deadline, words, needed, spare })
    }

    /// Tiles for some free cells, chosen at random, with which every word can be traced, and
    /// the paths that trace them.
    pub fn place(&self, random: &mut Random) -> Result<(Placed<'a>, Paths)> {
        // Backtracking out of a bad start can take very long, so restart with a growing budget.
        let mut budget = 64 + 8 * self.words.iter().map(|word| word.len()).sum::<usize>();
        loop {
            if let Some(placed) = self.attempt(budget, random)? {
                return Ok(placed);
            }
            budget = budget.saturating_add(budget / 8);
        }
    }

    /// Where a word's path stands among the paths.
    pub fn position(&self, word: &str) -> usize {
        self.words.iter().take_while(|&&other| other != word).count()
    }

    /// As [`Self::place`], but gives up after `budget` steps.
    pub fn attempt(
        &self,
        budget: usize,
        random: &mut Random,
    ) -> Result<Option<(Placed<'a>, Paths)>> {
        let Some(&first) = self.words.first() else { return Ok(Some(Default::default())) };
        let mut placed = Placed::new();
        let (mut needed, mut spare) = (self.needed.clone(), self.spare);
        let mut choices = vec![self.choice(0, first, &[], &placed, random)?];
        for _ in 0..budget {
            let Some(choice) = choices.last_mut() else {
                return Err(cannot_meet("include", "the words do not fit on the board together"));
            };
            if let Some((cell, Some(tile))) = choice.taken.take() {
                placed.remove(&cell);
                let needed = needed.entry(tile).or_default();
                spare += isize::from(*needed < 0);
                *needed += 1;
            }
            let Some(cell) = choice.untried.pop() else {
                choices.pop();
                continue;
            };
            let (length, new_tile) = match self.fit(cell, choice.word, choice.rest, &placed) {
                Some(length) => (length, None),
                None => {
                    let Some(tiles) = tiles_for(choice.rest, &self.template.game) else { continue };
                    placed.insert(cell, tiles[0]);
                    let needed = needed.entry(tiles[0]).or_default();
                    *needed -= 1;
                    spare -= isize::from(*needed < 0);
                    (tiles[0].len(), Some(tiles[0]))
                }
            };
            choice.taken = Some((cell, new_tile));
            let (word, rest) = match (&choice.rest[length..], self.words.get(choice.word + 1)) {
                _ if spare < 0 => continue,
                ("", None) => {
                    let words = choices.chunk_by(|a, b| a.word == b.word);
                    return Ok(Some((placed, words.map(path_of).collect())));
                }
                ("", Some(&next)) => (choice.word + 1, next),
                (rest, _) => (choice.word, rest),
            };
            choices.push(self.choice(word, rest, &choices, &placed, random)?);
        }
        Ok(None)
    }

    /// How many bytes of `rest` the tile on `cell` spells, or `None` if the cell is still free.
    fn fit(&self, cell: Cell, word: usize, rest: &str, placed: &Placed) -> Option<usize> {
        let length = |text: &str, affix: Affix| {
            let (is_first, is_last) = (rest.len() == self.words[word].len(), text == rest);
            if rest.starts_with(text) && affix.allows(is_first, is_last) { text.len() } else { 0 }
        };
        self.faces.on(cell).try_fold(0, |longest, face| {
            let text = face.text.fixed().or_else(|| placed.get(&cell).map(|&text| text.into()))?;
            Some(length(&text, face.affix).max(longest))
        })
    }

    fn choice(
        &self,
        word: usize,
        rest: &'a str,
        earlier: &[Choice],
        placed: &Placed<'a>,
        random: &mut Random,
    ) -> Result<Choice<'a>> {
        let topology = self.template.board.topology();
        let same_word = &earlier[earlier.partition_point(|choice| choice.word < word)..];
        let path = path_of(same_word);
        let (near, all) = match path[..] {
            [] => (Default::default(), 0..topology.size() as Cell),
            _ => (topology.onward(&path), 0..0),
        };
        self.deadline.poll(128)?;
        let (mut untried, mut existing) = (Vec::new(), Vec::new());
        for cell in near.into_iter().chain(all).filter(|cell| !path.contains(cell)) {
            self.deadline.poll(16)?;
            let list = match self.fit(cell, word, rest, placed) {
                None => &mut untried,
                Some(0) => continue,
                Some(_) => &mut existing,
            };
            // Each cell takes a random place, which shuffles the list as it grows.
            memory::push(list, cell)?;
            let last = list.len() - 1;
            list.swap(last, random.below(last + 1));
        }
        // The last cell is tried first. Prefer existing tiles, to leave room for the other words.
        memory::grow(&mut untried, existing.len())?;
        untried.extend(existing);
        Ok(Choice { word, rest, untried, taken: None })
    }
}

/// The cells that `choices` have taken.
fn path_of(choices: &[Choice]) -> Vec<Cell> {
    choices.iter().filter_map(|choice| Some(choice.taken?.0)).collect()
}
