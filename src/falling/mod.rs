//! Clearing a board whose tiles fall, with words of given lengths, as in WordBrain.
//!
//! One depth-first search takes a tile at a time through all the words. It keeps its own stack, so
//! that it can stop at each solution. The vector searches would not do, since they finish a board
//! before they answer, and here one board may have more paths than can be counted.

mod grid;
mod memo;
mod slot;

use crate::board::{Cell, CellSet, Topology};
use crate::dictionary::NodeId;
use crate::error::quoted;
use crate::simd::{Kernel, Lanes, Task};
use crate::{Board, Deadline, Dictionary, Error, Result, letters};
use grid::{Grid, Letter, MAX_CELLS, Pile};
use memo::{Memo, Opening};
use slot::{Node, Pattern, Slot, weight};

/// A word, and its path on the board as it stands at that move.
pub type Move = (NodeId, Vec<Cell>);

/// What is known of one word before the search.
struct Goal {
    /// An index into `Falling::slots`.
    slot: usize,
    /// How many tiles the words before it take.
    start: usize,
    /// A bit for each number of tiles that some of the words from here on take together.
    sums: u128,
}

/// A word that is being traced.
struct Turn {
    pile: Pile,
    /// For each four letters and each set of them, the cells that have one.
    cells_by_letters: [[u64; 16]; MAX_CELLS / 4],
    /// The sum of the tiles' [`weight`]s.
    weight: u64,
    /// The word that led here.
    after: NodeId,
    /// All the words that led here, if a solution has started with them.
    opening: Option<Opening>,
    can_be_cleared: bool,
}

/// The choice of one tile.
#[derive(Clone, Copy, Default)]
struct Pick {
    /// Of the word before this tile.
    node: Node,
    /// The tiles that the word has left before this one.
    free: u64,
    /// The cells still to try.
    open: u64,
}

/// The solutions of one level, each sequence of words once.
pub struct Falling {
    grid: Grid,
    slots: Vec<Slot>,
    goals: Vec<Goal>,
    memo: Memo,
    turns: Vec<Turn>,
    /// By the number of tiles taken before: the choice, and the cell that was chosen.
    steps: [Pick; MAX_CELLS],
    path: [Cell; MAX_CELLS],
    taken: usize,
}

impl Falling {
    /// Each of `patterns` has a word's letters, or `?` for any.
    pub fn new(
        board: &Board,
        patterns: &[String],
        dictionary: &Dictionary,
        deadline: &Deadline,
    ) -> Result<Self> {
        let grid = Grid::new(board, dictionary.language(), deadline)?;
        let read = |text: &String| read_pattern(text, &grid, dictionary);
        let patterns = patterns.iter().map(read).collect::<Result<Vec<_>>>()?;
        let sum = patterns.concat().len();
        let tiles = grid.start.filled.count_ones() as usize;
        if sum != tiles || tiles == 0 {
            return Err(Error::Invalid(match tiles {
                0 => "the board has no tiles".into(),
                _ => format!("the lengths add up to {sum}, but the number of tiles is {tiles}"),
            }));
        }
        let mut slots = Vec::new();
        let mut goals = Vec::<Goal>::new();
        for (index, pattern) in patterns.iter().enumerate() {
            let same = patterns[..index].iter().position(|earlier| earlier == pattern);
            if same.is_none() {
                slots.push(Slot::new(pattern, &grid, dictionary, deadline)?);
            }
            goals.push(Goal {
                slot: same.map_or(slots.len() - 1, |earlier| goals[earlier].slot),
                start: patterns[..index].concat().len(),
                sums: patterns[index..].iter().fold(1, |sums, later| sums | sums << later.len()),
            });
        }
        let pile = grid.start;
        let has_words = slots.iter().all(|slot| slot.root.letters != 0);
        let steps = [Pick::default(); MAX_CELLS];
        let path = [0; MAX_CELLS];
        let (memo, turns) = Default::default();
        let mut this = Self { grid, slots, goals, memo, turns, steps, path, taken: 0 };
        if has_words {
            this.begin(pile, weigh(&pile, pile.filled), 0, Some(Opening::default()));
        }
        Ok(this)
    }

    /// The geometry of the board.
    pub fn topology(&self) -> Topology {
        self.grid.topology
    }

    /// The moves of the next solution.
    pub fn next(&mut self, deadline: &Deadline) -> Result<Option<Vec<Move>>> {
        Kernel::chosen()?.run(Next(self, deadline))
    }

    #[inline(always)]
    fn search(&mut self, deadline: &Deadline) -> Result<Option<Vec<Move>>> {
        while !self.turns.is_empty() {
            deadline.poll(32)?;
            match self.next_word(deadline)? {
                None => self.end()?,
                Some((word, taken)) if self.turns.len() < self.goals.len() => {
                    self.play(word, taken)
                }
                Some((word, _)) if self.add_solution(word)? => return Ok(Some(self.moves(word))),
                Some(_) => {}
            }
        }
        Ok(None)
    }

    /// The next word of this turn, and its cells.
    #[inline(always)]
    fn next_word(&mut self, deadline: &Deadline) -> Result<Option<(NodeId, u64)>> {
        let Self { grid, steps, path, .. } = self;
        let turn = &self.turns[self.turns.len() - 1];
        let goal = &self.goals[self.turns.len() - 1];
        let slot = &self.slots[goal.slot];
        let mut taken = self.taken;
        let tables = &turn.cells_by_letters[..grid.letters.len().div_ceil(4)];
        let found = loop {
            let step = &mut steps[taken];
            if step.open == 0 {
                if taken == goal.start {
                    break None;
                }
                taken -= 1;
                continue;
            }
            deadline.poll(2)?;
            let cell = step.open.trailing_zeros();
            (step.open, path[taken]) = (step.open & (step.open - 1), cell);
            let node = slot.child(step.node, turn.pile.tiles[cell as usize]);
            let free = step.free ^ 1 << cell;
            if node.letters == 0 {
                break Some((node.index, turn.pile.filled ^ free));
            }
            let near = match grid.topology.straight {
                true => u64::of(0, grid.topology.onward(&path[goal.start..=taken]).into_iter()),
                false => grid.neighbours[cell as usize],
            };
            let open = near & free & cells_with(tables, node.letters);
            steps[taken + 1] = Pick { node, free, open };
            taken += usize::from(open != 0);
        };
        self.taken = taken;
        Ok(found)
    }

    /// Takes a word away, and begins the next turn unless that is known to give nothing new.
    #[inline(always)]
    fn play(&mut self, word: NodeId, taken: u64) {
        let goal = &self.goals[self.turns.len()];
        let last = self.turns.len() - 1;
        let turn = &mut self.turns[last];
        let weight = turn.weight.wrapping_sub(weigh(&turn.pile, taken));
        // The last word must have just the letters that are left.
        if last + 2 == self.goals.len() && !self.slots[goal.slot].weights.contains(&weight) {
            return;
        }
        let pile = self.grid.drop(&turn.pile, taken);
        if !self.grid.has_runs_of(pile.filled, goal.sums) || self.memo.is_dead(pile.key) {
            return;
        }
        match turn.opening.and_then(|opening| self.memo.after(opening, word)) {
            Some(opening) if self.memo.is_searched(opening, pile.key) => turn.can_be_cleared = true,
            opening => self.begin(pile, weight, word, opening),
        }
    }

    fn begin(&mut self, pile: Pile, weight: u64, after: NodeId, opening: Option<Opening>) {
        let goal = &self.goals[self.turns.len()];
        let mut cells = [0; MAX_CELLS];
        pile.filled.cells().for_each(|cell| cells[pile.tiles[cell as usize] as usize].insert(cell));
        let mut cells_by_letters = [[0; 16]; _];
        let tables = &mut cells_by_letters[..self.grid.letters.len().div_ceil(4)];
        for (table, four) in tables.iter_mut().zip(cells.as_chunks::<4>().0) {
            for set in 1..16_usize {
                table[set] = table[set & (set - 1)] | four[set.trailing_zeros() as usize];
            }
        }
        let node = self.slots[goal.slot].root;
        let first = Pick { node, free: pile.filled, open: cells_with(tables, node.letters) };
        (self.steps[goal.start], self.taken) = (first, goal.start);
        let can_be_cleared = false;
        self.turns.push(Turn { pile, cells_by_letters, weight, after, opening, can_be_cleared });
    }

    /// Goes back to the turn before, with what this one has shown.
    fn end(&mut self) -> Result<()> {
        let last = self.turns.len() - 1;
        let Turn { pile: Pile { key, .. }, opening, can_be_cleared, .. } = self.turns[last];
        self.turns.truncate(last);
        let Some(before) = self.turns.last_mut() else { return Ok(()) };
        self.taken = self.goals[last].start - 1;
        before.can_be_cleared |= can_be_cleared;
        match opening {
            Some(opening) if can_be_cleared => self.memo.add_searched(opening, key),
            _ => self.memo.add_dead(key),
        }
    }

    /// Notes the words so far and a last one, and tells whether that solution is new.
    fn add_solution(&mut self, word: NodeId) -> Result<bool> {
        let mut opening = Opening::default();
        for turn in &mut self.turns {
            opening = turn.opening.map_or_else(|| self.memo.add_after(opening, turn.after), Ok)?;
            turn.opening = Some(opening);
            turn.can_be_cleared = true;
        }
        let is_new = self.memo.after(opening, word).is_none();
        if is_new {
            self.memo.add_after(opening, word)?;
        }
        Ok(is_new)
    }

    fn moves(&self, last: NodeId) -> Vec<Move> {
        let words = self.turns[1..].iter().map(|turn| turn.after).chain([last]);
        let ends = self.goals[1..].iter().map(|goal| goal.start).chain([self.taken + 1]);
        let paths =
            self.goals.iter().zip(ends).map(|(goal, end)| self.path[goal.start..end].to_vec());
        words.zip(paths).collect()
    }
}

/// The search needs no vectors, but a kernel also brings the CPU's instructions for bits.
struct Next<'a>(&'a mut Falling, &'a Deadline<'a>);

impl Task for Next<'_> {
    type Output = Result<Option<Vec<Move>>>;

    #[inline(always)]
    fn run<L: Lanes>(self, _: L) -> Self::Output {
        self.0.search(self.1)
    }
}

/// The cells that have one of `letters`.
#[inline]
fn cells_with(tables: &[[u64; 16]], letters: u64) -> u64 {
    (0..)
        .zip(tables)
        .fold(0, |cells, (at, table)| cells | table[(letters >> (4 * at)) as usize % 16])
}

#[inline]
fn weigh(pile: &Pile, cells: u64) -> u64 {
    cells.cells().map(|cell| weight(pile.tiles[cell as usize])).fold(0, u64::wrapping_add)
}

fn read_pattern(text: &str, grid: &Grid, dictionary: &Dictionary) -> Result<Pattern> {
    let folded = dictionary.language().fold(letters::trim(text));
    let fits = |wanted: &str| {
        let letters = (0..).zip(&grid.letters).filter(|(_, own)| wanted == "?" || wanted == *own);
        letters.fold(0, |set, (letter, _): (Letter, _)| set | 1 << letter)
    };
    let is_known = |letter: &str| {
        letter == "?" || letter.chars().any(letters::fills_blank) || fits(letter) != 0
    };
    if folded.is_empty() || !letters::split(&folded).all(is_known) {
        return Err(Error::Invalid(format!(
            "{} is no length, and no pattern of letters and \"?\" such as \"bu??\"",
            quoted(text)
        )));
    }
    Ok(letters::split(&folded).map(fits).collect())
}
