//! A solver too simple to be wrong, which tries every path for every word.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use wordgrid::board::BoardBuilder;
use wordgrid::{Board, Dictionary, Game, Language, Reuse, Rules};

pub type Cell = (usize, usize);

/// A board and its rules in the plainest form. Every character is a letter.
#[derive(Clone, Debug, Default)]
pub struct Case {
    pub rows: Vec<Vec<&'static str>>,
    pub diagonals: bool,
    pub wrap: bool,
    pub straight: bool,
    pub reuse: bool,
    pub swaps: usize,
    pub min_length: usize,
    pub q_is_qu: bool,
    /// `None` for rules without letter values, which ignore the next two.
    pub bonuses: Option<Vec<(Cell, &'static str)>>,
    pub values: BTreeMap<Cell, u64>,
    pub has_multipliers: bool,
    pub words: BTreeSet<String>,
}

/// One way to trace a word.
#[derive(Clone, Debug, Default)]
pub struct Route {
    pub cells: Vec<Cell>,
    /// What each tile is read as, and whether it was swapped.
    pub reads: Vec<(String, bool)>,
}

impl Route {
    pub fn swaps(&self) -> usize {
        self.reads.iter().filter(|(_, is_swapped)| *is_swapped).count()
    }
}

fn value(c: char) -> u64 {
    u64::from(c) % 7
}

/// In hundredths. Some are so small that rounding makes different paths earn the same.
fn multiplier(length: usize) -> u64 {
    [100, 7, 150, 0, 233][length % 5]
}

impl Case {
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.rows.len())
            .flat_map(|row| (0..self.rows[0].len()).map(move |column| (row, column)))
    }

    /// The alternatives of the tile on a cell, with their hyphens.
    fn texts(&self, (row, column): Cell) -> impl Iterator<Item = &'static str> + Clone {
        let q = if self.q_is_qu { "qu" } else { "q" };
        self.rows[row][column].split('|').map(move |text| if text == "q" { q } else { text })
    }

    pub fn reuse(&self) -> Reuse {
        if self.reuse { Reuse::Allowed } else { Reuse::Forbidden }
    }

    pub fn neighbours(&self, (row, column): Cell) -> BTreeSet<Cell> {
        let along = |at: usize, size: usize| {
            let near = [at + size - 1, at + size, at + size + 1].into_iter();
            near.filter(move |&to| self.wrap || (size..2 * size).contains(&to))
                .map(move |to| to % size)
        };
        let all = along(row, self.rows.len())
            .flat_map(|r| along(column, self.rows[0].len()).map(move |c| (r, c)));
        all.filter(|&(r, c)| (r, c) != (row, column) && (self.diagonals || r == row || c == column))
            .collect()
    }

    /// Whether each step of `path` is the same as the first.
    fn is_straight(&self, path: &[Cell]) -> bool {
        let along = |from: usize, to: usize, size: usize| {
            (to + size - from) % if self.wrap { size } else { 2 * size }
        };
        let step = |a: Cell, b: Cell| {
            (along(a.0, b.0, self.rows.len()), along(a.1, b.1, self.rows[0].len()))
        };
        path.windows(3).all(|three| step(three[0], three[1]) == step(three[1], three[2]))
    }

    fn extend(&self, route: &mut Route, cell: Cell, rest: &str, routes: &mut Vec<Route>) {
        let letter =
            rest.chars().next().filter(|c| c.is_alphabetic()).map(|c| &rest[..c.len_utf8()]);
        let mut reads: Vec<_> = self
            .texts(cell)
            .filter_map(|text| match text.trim_matches('-') {
                "?" => letter,
                bare if text.starts_with('-') => (rest == bare).then_some(bare),
                _ if text.ends_with('-') && !route.cells.is_empty() => None,
                bare => rest.starts_with(bare).then_some(bare),
            })
            .map(|text| (text, false))
            .collect();
        if route.swaps() < self.swaps && !matches!(self.rows[cell.0][cell.1], "." | "?") {
            reads.extend(letter.map(|letter| (letter, true)));
        }
        if !self.reuse && route.cells.contains(&cell) {
            return;
        }
        route.cells.push(cell);
        for (text, is_swapped) in reads {
            if self.straight && !self.is_straight(&route.cells) {
                break;
            }
            route.reads.push((text.into(), is_swapped));
            match &rest[text.len()..] {
                "" => routes.push(route.clone()),
                rest => self
                    .neighbours(cell)
                    .into_iter()
                    .for_each(|next| self.extend(route, next, rest, routes)),
            }
            route.reads.pop();
        }
        route.cells.pop();
    }

    pub fn routes(&self, word: &str) -> Vec<Route> {
        let mut routes = Vec::new();
        self.cells().for_each(|cell| self.extend(&mut Route::default(), cell, word, &mut routes));
        routes
    }

    pub fn points(&self, word: &str, route: &Route) -> u64 {
        let (length, mut sum, mut factor) = (word.chars().count(), 0, 1);
        for (cell, (text, is_swapped)) in route.cells.iter().zip(&route.reads) {
            let Some(bonuses) = &self.bonuses else { break };
            let mut tile = match self.values.get(cell) {
                Some(&value) if !is_swapped => value,
                _ if self.rows[cell.0][cell.1] == "?" => 0,
                _ => text.chars().map(value).sum(),
            };
            for bonus in
                bonuses.iter().filter(|(at, _)| at == cell).flat_map(|(_, name)| name.split('+'))
            {
                let times = if bonus.starts_with('D') { 2 } else { 3 };
                *if bonus.ends_with('L') { &mut tile } else { &mut factor } *= times;
            }
            sum += tile;
        }
        let hundredths = if self.has_multipliers { multiplier(length) } else { 100 };
        sum * factor * hundredths / 100 + 10 * length as u64
    }

    pub fn board(&self) -> Arc<Board> {
        let mut builder = BoardBuilder::default();
        for row in &self.rows {
            row.iter().for_each(|tile| builder.push(tile).unwrap());
            builder.end_row().unwrap();
        }
        let bonuses = self.bonuses.iter().flatten();
        let bonuses: Vec<_> =
            bonuses.map(|&((r, c), name)| ((r as i64, c as i64), name.into())).collect();
        let board = builder.finish(None).unwrap().with_neighbours(self.diagonals, self.wrap);
        let values = self.values.iter().filter(|_| self.bonuses.is_some());
        let values: Vec<_> =
            values.map(|(&(r, c), &value)| ((r as i64, c as i64), value)).collect();
        let board = board.with_straight(self.straight).with_values(&values).unwrap();
        board.with_bonuses(&bonuses).unwrap().into()
    }

    pub fn game(&self) -> Game {
        let chars: BTreeSet<char> = self.words.iter().flat_map(|word| word.chars()).collect();
        let values: Vec<_> = chars.into_iter().map(|c| (c.to_string(), value(c))).collect();
        let mut rules =
            Rules::new(self.min_length, std::array::from_fn(|length| 10 * length as u64));
        if self.bonuses.is_some() {
            rules = rules.with_letter_values(&values);
            if self.has_multipliers {
                rules = rules.with_multipliers(std::array::from_fn(multiplier));
            }
        }
        let dictionary = Dictionary::from_words(&self.words, Language::ANY).unwrap();
        Game::new(dictionary, rules.with_q_is_qu(self.q_is_qu), self.reuse())
            .with_swaps(self.swaps)
            .unwrap()
    }

    /// Adds the text of a walk that may cross itself, so that long words are found or just missed.
    pub fn add_walk(&mut self, choices: &[usize]) {
        let cells: Vec<_> = self.cells().collect();
        let (mut cell, mut word) = (cells[choices[0] % cells.len()], String::new());
        for &choice in choices {
            let text = self.texts(cell).cycle().nth(choice % 6).unwrap();
            word += &text.replace(['.', '-'], "").replace('?', "e");
            let near: Vec<_> = self.neighbours(cell).into_iter().collect();
            let turn = if self.straight { choices[0] } else { choice };
            cell = near.get(turn % near.len().max(1)).copied().unwrap_or(cell);
        }
        self.words.extend((!word.is_empty()).then_some(word));
    }
}
