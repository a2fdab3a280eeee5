//! Laying the words that a puzzle must include on its template. They may share tiles.

use std::collections::HashMap;

use super::Random;
use super::palette::tiles_for;
use crate::board::{Cell, Folding, Tile, Topology};
use crate::error::quoted;
use crate::{Board, Deadline, Error, Result};

/// What a template has on a cell.
#[derive(Clone, PartialEq)]
enum Given {
    Free,
    /// Folded. A hole has no text.
    Text(String),
}

/// The words to lay, and where they may go.
pub(super) struct Placement<'a> {
    topology: Topology,
    given: Vec<Given>,
    folding: Folding,
    /// Folded, the longest first.
    words: Vec<&'a str>,
    /// How many more of each tile the template needs, at the least.
    lacking: HashMap<&'a str, isize>,
    /// Free cells beyond those for `lacking`.
    spare: isize,
}

/// One tile of one word, and the cells on which it has yet to be tried.
struct Choice<'a> {
    word: usize,
    /// The word from this tile on.
    rest: &'a str,
    options: Vec<Cell>,
    /// The cell that it is on now, and the tile that it put there if the cell was free.
    taken: Option<(Cell, Option<&'a str>)>,
}

fn impossible(cause: &str) -> Error {
    Error::Generation(format!("include cannot be met: {cause}"))
}

impl<'a> Placement<'a> {
    pub fn new(template: &Board, words: &'a [String], folding: Folding) -> Result<Self> {
        let read = |tile: Tile| {
            let mut folded = String::new();
            tile.fold(folding, &mut folded);
            if tile == Tile::Blank { Given::Free } else { Given::Text(folded) }
        };
        let given: Vec<Given> =
            if words.is_empty() { Vec::new() } else { template.tiles().map(read).collect() };
        let mut lacking = HashMap::new();
        for word in words {
            let tiles = tiles_for(word, folding).ok_or_else(|| {
                impossible(&format!("no tiles spell {} under these rules", quoted(word)))
            })?;
            for tile in &tiles {
                let needed = lacking.entry(*tile).or_insert(0);
                *needed = tiles.iter().filter(|&other| other == tile).count().max(*needed as usize)
                    as isize;
            }
        }
        let mut placement = Self {
            topology: template.topology(),
            given,
            folding,
            words: Vec::new(),
            lacking,
            spare: 0,
        };
        placement.words.extend(words.iter().map(String::as_str));
        placement.words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        placement.count_spare_cells();
        if placement.spare < 0 {
            return Err(impossible(&format!(
                "the board lacks {} tiles for the words",
                -placement.spare
            )));
        }
        Ok(placement)
    }

    fn count_spare_cells(&mut self) {
        for given in &self.given {
            match given {
                Given::Free => self.spare += 1,
                // A long tile may do the work of several.
                Given::Text(text) => {
                    for tile in tiles_for(text, self.folding).unwrap_or_default() {
                        if let Some(lacking) = self.lacking.get_mut(tile) {
                            *lacking -= 1;
                        }
                    }
                }
            }
        }
        self.spare -= self.lacking.values().map(|&lacking| lacking.max(0)).sum::<isize>();
    }

    /// Tiles for some free cells, chosen at random, with which every word can be traced.
    pub fn lay(&self, random: &mut Random, deadline: &Deadline) -> Result<Vec<(Cell, &'a str)>> {
        // A bad start can take ages to undo, so start afresh, each time with more patience.
        let mut budget = 64 + 8 * self.words.iter().map(|word| word.len()).sum::<usize>();
        loop {
            if let Some(tiles) = self.attempt(budget, random, deadline)? {
                return Ok(tiles);
            }
            budget = budget.saturating_add(budget / 8);
        }
    }

    fn attempt(
        &self,
        budget: usize,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<Option<Vec<(Cell, &'a str)>>> {
        let Some(&first) = self.words.first() else { return Ok(Some(Vec::new())) };
        let mut laid: HashMap<Cell, &'a str> = HashMap::new();
        let (mut lacking, mut spare) = (self.lacking.clone(), self.spare);
        let mut choices = vec![self.choice(0, first, &[], &laid, random, deadline)?];
        for _ in 0..budget {
            let Some(choice) = choices.last_mut() else {
                return Err(impossible("the words do not fit on the board together"));
            };
            if let Some((cell, Some(tile))) = choice.taken.take() {
                laid.remove(&cell);
                let lacking = lacking.entry(tile).or_default();
                spare += isize::from(*lacking < 0);
                *lacking += 1;
            }
            let Some(cell) = choice.options.pop() else {
                choices.pop();
                continue;
            };
            let (size, new_tile) = match self.text_on(cell, &laid) {
                Some(text) => (text.len(), None),
                None => {
                    let tile = tiles_for(choice.rest, self.folding)
                        .and_then(|tiles| tiles.first().copied());
                    let Some(tile) = tile else { continue };
                    laid.insert(cell, tile);
                    let lacking = lacking.entry(tile).or_default();
                    *lacking -= 1;
                    spare -= isize::from(*lacking < 0);
                    (tile.len(), Some(tile))
                }
            };
            choice.taken = Some((cell, new_tile));
            let (word, rest) = match (&choice.rest[size..], self.words.get(choice.word + 1)) {
                _ if spare < 0 => continue,
                ("", None) => {
                    return Ok(Some(
                        choices.iter().filter_map(|c| Some((c.taken?.0, c.taken?.1?))).collect(),
                    ));
                }
                ("", Some(&next)) => (choice.word + 1, next),
                (rest, _) => (choice.word, rest),
            };
            choices.push(self.choice(word, rest, &choices, &laid, random, deadline)?);
        }
        Ok(None)
    }

    fn text_on<'b>(&'b self, cell: Cell, laid: &HashMap<Cell, &'a str>) -> Option<&'b str> {
        match &self.given[cell as usize] {
            Given::Free => laid.get(&cell).copied(),
            Given::Text(text) => Some(text),
        }
    }

    fn choice(
        &self,
        word: usize,
        rest: &'a str,
        earlier: &[Choice],
        laid: &HashMap<Cell, &'a str>,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<Choice<'a>> {
        let same_word = earlier.iter().rev().take_while(|choice| choice.word == word);
        let path: Vec<Cell> = same_word.filter_map(|choice| Some(choice.taken?.0)).collect();
        let mut options = match path.first() {
            Some(&last) => self.topology.neighbours(last).to_vec(),
            None => (0..self.topology.size() as Cell).collect(),
        };
        deadline.poll(128 + 16 * options.len())?;
        let fits = |text: &str| !text.is_empty() && rest.starts_with(text);
        options.retain(|cell| !path.contains(cell) && self.text_on(*cell, laid).is_none_or(fits));
        random.shuffle(&mut options);
        // Tiles that are there already come first, which leaves room for the other words.
        options.sort_by_key(|&cell| self.text_on(cell, laid).is_some());
        Ok(Choice { word, rest, options, taken: None })
    }
}
