//! What the search has learnt. The limits keep all three tables, and their growth, within 1 GB.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use crate::dictionary::NodeId;
use crate::{Error, Result, memory};

// A table is full at seven eighths of a power of two.
const MAX_DEAD: usize = 7 << 21;
const MAX_SEARCHED: usize = 7 << 19;
const MAX_OPENINGS: usize = 7 << 22;

/// The first words of some solution that has been given.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Opening(u32);

#[derive(Default)]
pub struct Memo {
    /// The keys of piles that cannot be cleared.
    dead: HashSet<u64>,
    /// Openings, each with the key of a pile after it whose solutions have all been given.
    searched: HashSet<(Opening, u64)>,
    /// The solutions so far, as a trie of words. Its root is the default opening.
    openings: HashMap<(Opening, NodeId), Opening>,
}

impl Memo {
    pub fn is_dead(&self, key: u64) -> bool {
        self.dead.contains(&key)
    }

    pub fn add_dead(&mut self, key: u64) -> Result<()> {
        add_or_start_anew(&mut self.dead, key, MAX_DEAD)
    }

    pub fn is_searched(&self, opening: Opening, key: u64) -> bool {
        self.searched.contains(&(opening, key))
    }

    pub fn add_searched(&mut self, opening: Opening, key: u64) -> Result<()> {
        add_or_start_anew(&mut self.searched, (opening, key), MAX_SEARCHED)
    }

    /// The opening with one more word, if a solution so far has it.
    pub fn after(&self, opening: Opening, word: NodeId) -> Option<Opening> {
        self.openings.get(&(opening, word)).copied()
    }

    /// Adds the opening with one more word, which must be new.
    pub fn add_after(&mut self, opening: Opening, word: NodeId) -> Result<Opening> {
        if self.openings.len() == MAX_OPENINGS {
            let cause = "there are too many solutions to tell more of them apart; give a hint";
            return Err(Error::Invalid(cause.into()));
        }
        memory::grow_table(self.openings.try_reserve(1))?;
        let longer = Opening(self.openings.len() as u32 + 1);
        self.openings.insert((opening, word), longer);
        Ok(longer)
    }
}

/// For a set that only saves time, and so may forget.
fn add_or_start_anew<T: Eq + Hash>(set: &mut HashSet<T>, item: T, most: usize) -> Result<()> {
    if set.len() == most {
        set.clear();
    }
    memory::grow_table(set.try_reserve(1))?;
    set.insert(item);
    Ok(())
}
