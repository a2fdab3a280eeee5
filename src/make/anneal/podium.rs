//! The best distinct boards of one run, or of a whole hunt.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::Board;

/// What a board shares with its rotations and mirrors, and with no other.
type Key = Arc<Vec<u8>>;

/// `(value, key, board)`.
pub type ScoredBoard = (u64, Key, Arc<Board>);

/// Keeps the boards with the highest values, one for each key.
pub struct Podium {
    places: usize,
    ranking: BTreeMap<(Reverse<u64>, Key), Arc<Board>>,
    values: HashMap<Key, u64>,
}

impl Podium {
    /// An empty podium for up to `places` boards.
    pub fn new(places: usize) -> Self {
        Self { places, ranking: BTreeMap::new(), values: HashMap::new() }
    }

    /// Whether there is a free place, or `value` beats the last board.
    pub(super) fn has_place_for(&self, value: u64) -> bool {
        let last = self.ranking.last_key_value().map(|((Reverse(last), _), _)| *last);
        self.ranking.len() < self.places || last < Some(value)
    }

    /// Adds a board, and drops the last one if there are then too many.
    pub fn add(&mut self, (value, key, board): ScoredBoard) {
        // Bonuses can give a board and its mirror different values. The better one stays.
        if let Some(&known) = self.values.get(&key) {
            if known >= value {
                return;
            }
            self.ranking.remove(&(Reverse(known), key.clone()));
        }
        self.values.insert(key.clone(), value);
        self.ranking.insert((Reverse(value), key), board);
        if self.ranking.len() > self.places
            && let Some(((_, key), _)) = self.ranking.pop_last()
        {
            self.values.remove(&key);
        }
    }

    /// The boards, best first. Ties are in the order of their keys.
    pub fn ranking(&self) -> impl Iterator<Item = ScoredBoard> {
        self.ranking.iter().map(|((value, key), board)| (value.0, key.clone(), board.clone()))
    }
}
