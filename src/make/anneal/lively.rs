//! Boards that are fun to play: each has a long word, and of several the least dull is taken.

use super::placement::Placement;
use super::spec::Search;
use crate::dictionary::NodeId;
use crate::make::cannot_meet;
use crate::{Board, Error, Result, letters, memory};

/// How many letters the longest word of a board must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Longest {
    /// Eight, if a board with such a word is found soon.
    Usual,
    /// So many, or there is no board.
    AtLeast(usize),
}

const USUAL_LETTERS: usize = 8;
/// The long word has up to so many letters more than were asked for.
const MORE_LETTERS: usize = 3;
/// Words of up to so many letters are dull.
const SHORT: usize = 4;
const RIVALS: usize = 12;

/// In units of [`Search::effort`]. After the first, no more rivals are made. After the second, a
/// long word that nobody asked for is given up. A million take about half a second.
const EFFORT_FOR_RIVALS: usize = 300_000;
const EFFORT_FOR_LONG_WORD: usize = 2_000_000;
const EFFORT_OF_PLACING: usize = 1000;
/// The steps of backtracking that one long word gets.
const PLACING_STEPS: usize = 2000;

/// The least dull of several boards that meet the spec.
pub(super) fn best_board(search: &mut Search, longest: Longest) -> Result<Board> {
    let mut rivals = Vec::new();
    let wants_more = |rivals: &[_], search: &Search| {
        rivals.is_empty() || (rivals.len() < RIVALS && search.effort < EFFORT_FOR_RIVALS)
    };
    if let Some(mut long_words) = LongWords::new(search, longest)? {
        while wants_more(&rivals, search) && long_words.may_go_on(search)? {
            if let Some(board) = long_words.attempt(search)? {
                rivals.push((dullness(search, &board)?, board));
            }
        }
    }
    if rivals.is_empty() {
        search.effort = 0;
        while wants_more(&rivals, search) {
            let board = search.next_board()?;
            rivals.push((dullness(search, &board)?, board));
        }
    }
    rivals.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(rivals.swap_remove(0).1)
}

/// The share of a board's words that are short, plus the share that only add `s` to another word.
fn dullness(search: &Search, board: &Board) -> Result<f64> {
    let game = &search.checker.game;
    let dictionary = game.dictionary();
    let solution = game.clone().solve(board.clone().into(), search.deadline)?;
    let mut faults = 0;
    for &word in solution.found() {
        search.deadline.poll(64)?;
        let text = dictionary.folded(word);
        let stem = text.strip_suffix('s').and_then(|stem| dictionary.find(stem));
        faults += u32::from(dictionary.length(word) <= SHORT) + u32::from(stem.is_some());
    }
    Ok(f64::from(faults) / solution.found().len().max(1) as f64)
}

/// The words that a board may be built around.
struct LongWords {
    longest: Longest,
    /// Folded only when they are drawn. One that is known not to fit is taken out.
    words: Vec<NodeId>,
}

impl LongWords {
    /// Gives `None` if an included word is long enough.
    fn new(search: &Search, longest: Longest) -> Result<Option<Self>> {
        let game = &search.template.game;
        let asked = match longest {
            Longest::Usual => USUAL_LETTERS,
            Longest::AtLeast(letters) => letters,
        };
        if asked == 0 || search.include.iter().any(|word| letters::count(word) >= asked) {
            return Ok(None);
        }
        let dictionary = game.dictionary();
        let nodes = 0..dictionary.trie().nodes().len() as NodeId;
        let least = asked.max(game.rules().min_length());
        let lengths = nodes.clone().map(|node| dictionary.length(node));
        let least = lengths.filter(|&length| length >= least).min().unwrap_or(least);
        let wanted = least..=least.saturating_add(MORE_LETTERS);
        let mut words = Vec::new();
        for node in nodes.filter(|&node| wanted.contains(&dictionary.length(node))) {
            search.deadline.poll(4)?;
            memory::push(&mut words, node)?;
        }
        Ok(Some(Self { longest, words }))
    }

    /// Whether to try another word. It is an error if none is left, and one was asked for.
    fn may_go_on(&self, search: &Search) -> Result<bool> {
        match self.longest {
            Longest::Usual => Ok(!self.words.is_empty() && search.effort < EFFORT_FOR_LONG_WORD),
            Longest::AtLeast(letters) if self.words.is_empty() => {
                let cause = format!("no word of {letters} letters or more fits on the board");
                Err(cannot_meet("longest", &cause))
            }
            Longest::AtLeast(_) => Ok(true),
        }
    }

    /// Tries to make a board around a random word.
    fn attempt(&mut self, search: &mut Search) -> Result<Option<Board>> {
        search.effort = search.effort.saturating_add(EFFORT_OF_PLACING);
        let index = search.random.below(self.words.len());
        let word = search.template.game.dictionary().folded(self.words[index]);
        let words = [search.include, std::slice::from_ref(&word)].concat();
        let placed =
            Placement::new(search.template, &words, search.deadline).and_then(|placement| {
                Ok((
                    placement.attempt(PLACING_STEPS, &mut search.random)?,
                    placement.position(&word),
                ))
            });
        match placed {
            Ok((Some((placed, mut paths)), position)) => {
                // The author did not write this word, so it excuses no avoided one.
                paths.remove(position);
                search.attempt(&placed, &paths)
            }
            Ok((None, _)) => Ok(None),
            Err(Error::Generation(_)) => {
                self.words.swap_remove(index);
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}
