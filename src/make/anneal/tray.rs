//! Filling a template with real dice: which die lies on each cell.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use super::placement::Placed;
use crate::board::{Cell, Tile};
use crate::make::{Dice, Random, Template};
use crate::{Deadline, Error, Game, Result, Reuse, memory};

/// By cell: the faces that it may show, as a part of [`Dice::all_faces`].
pub(super) type Seating = Vec<Range<usize>>;

/// Dice, and a template with a cell for each.
pub(super) struct Tray<'a> {
    pub dice: &'a Dice,
    template: &'a Template,
    /// By what a face spells: each die that has it, with the face's number.
    having: HashMap<String, Vec<(usize, usize)>>,
}

impl<'a> Tray<'a> {
    pub fn new(dice: &'a Dice, template: &'a Template, deadline: &Deadline) -> Result<Self> {
        let board = &template.board;
        let count = dice.ranges().len();
        if board.topology().size() != count {
            return Err(Error::Invalid(format!(
                "`shape` must have a cell for each of {count} dice"
            )));
        }
        let mut tray = Self { dice, template, having: HashMap::new() };
        for (die, faces) in dice.ranges().iter().enumerate() {
            for face in faces.clone() {
                deadline.poll(64)?;
                let key = tray.key(Tile::parse(&dice.all_faces()[face]).map_err(Error::Invalid)?);
                memory::push(tray.having.entry(key).or_default(), (die, face))?;
            }
        }
        let has_marks = !(board.bonuses().is_empty() && board.values().is_empty());
        if has_marks && tray.having.contains_key(&tray.key(Tile::Hole)) {
            return Err(Error::Invalid("a die could leave a hole on a bonus or a value".into()));
        }
        Ok(tray)
    }

    /// A text that two tiles share if the game reads them alike.
    fn key(&self, tile: Tile) -> String {
        let game = &self.template.game;
        let key = game.dictionary().language().fold(tile.text(&mut [0; 4]));
        if key == "q" && game.rules().q_is_qu() { "qu".into() } else { key }
    }

    /// The template on which to place words. Where no die has a lone `Q`, they must take `Qu`.
    pub fn for_placing(&self) -> Template {
        let game = &self.template.game;
        let rules = game.rules().clone().with_q_is_qu(!self.having.contains_key("q"));
        let game = Game::new(game.dictionary().clone(), rules, Reuse::Forbidden);
        Template { game, ..self.template.clone() }
    }

    /// Gives each fixed or placed tile a die that has it, and shakes the others into the free
    /// cells. Gives `None` if the dice cannot show all those tiles at once.
    pub fn seat(
        &self,
        placed: &Placed,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<Option<Seating>> {
        let dice = self.dice.ranges();
        let mut matching = Matching::new(dice.len())?;
        let mut free = Vec::new();
        for (cell, tile) in self.template.board.tiles().enumerate() {
            let tile = match placed.get(&(cell as Cell)) {
                Some(text) => Tile::Text(text),
                None if tile == Tile::Blank => {
                    memory::push(&mut free, cell)?;
                    continue;
                }
                None => tile,
            };
            let Some(options) = self.having.get(&self.key(tile)) else { return Ok(None) };
            matching.options[cell] = memory::list(options.iter().copied())?;
            random.shuffle(&mut matching.options[cell]);
            if !matching.add(cell, deadline)? {
                return Ok(None);
            }
        }
        random.shuffle(&mut free);
        let mut seating = memory::filled(0..0, dice.len())?;
        let mut free = free.into_iter();
        for (faces, taken) in dice.iter().zip(matching.taken) {
            if let Some((cell, face)) = taken {
                seating[cell] = face..face + 1;
            } else if let Some(cell) = free.next() {
                seating[cell] = faces.clone();
            }
        }
        Ok(Some(seating))
    }
}

/// Pairs cells with dice, one cell at a time. A new cell may make others change their dice.
struct Matching {
    /// By cell: the dice that could show its tile, each with that face.
    options: Vec<Vec<(usize, usize)>>,
    /// By die: its cell, and its face.
    taken: Vec<Option<(usize, usize)>>,
}

impl Matching {
    fn new(size: usize) -> Result<Self> {
        Ok(Self { options: memory::filled(Vec::new(), size)?, taken: memory::filled(None, size)? })
    }

    /// Searches breadth first for a chain of cells that can each take the next one's die.
    fn add(&mut self, cell: usize, deadline: &Deadline) -> Result<bool> {
        // By die: the cell that would take it, the face, and the die that the cell would give up.
        let mut claims = HashMap::new();
        let mut queue = VecDeque::from([(cell, None)]);
        while let Some((cell, given_up)) = queue.pop_front() {
            for &(die, face) in &self.options[cell] {
                deadline.poll(16)?;
                if claims.contains_key(&die) {
                    continue;
                }
                claims.insert(die, (cell, face, given_up));
                if let Some((holder, _)) = self.taken[die] {
                    queue.push_back((holder, Some(die)));
                    continue;
                }
                let mut next = Some(die);
                while let Some(die) = next {
                    let (cell, face, given_up) = claims[&die];
                    self.taken[die] = Some((cell, face));
                    next = given_up;
                }
                return Ok(true);
            }
        }
        Ok(false)
    }
}
