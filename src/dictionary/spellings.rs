//! The spellings that differ from their folded text, such as `Rome` and `été`.

use std::ops::Range;

use super::NodeId;
use crate::{Result, memory};

/// Spellings by word, in the order of their nodes.
#[derive(Debug, Default)]
pub struct Spellings {
    pub(super) words: Vec<NodeId>,
    /// Where each spelling ends in `text`.
    pub(super) ends: Vec<u32>,
    pub(super) text: String,
}

impl Spellings {
    /// Adds the spelling of a word that comes after all those added so far.
    pub fn push(&mut self, word: NodeId, spelling: &str) -> Result<()> {
        memory::grow_text(&mut self.text, spelling.len())?;
        self.text.push_str(spelling);
        memory::push(&mut self.words, word)?;
        memory::push(&mut self.ends, self.text.len() as u32)
    }

    /// Adds the spellings of `later`, whose words are numbered from `first_word`.
    pub fn append(&mut self, later: &Self, first_word: NodeId) -> Result<()> {
        memory::grow(&mut self.words, later.words.len())?;
        memory::grow(&mut self.ends, later.ends.len())?;
        memory::grow_text(&mut self.text, later.text.len())?;
        let start = self.text.len() as u32;
        self.words.extend(later.words.iter().map(|word| first_word + word));
        self.ends.extend(later.ends.iter().map(|end| start + end));
        self.text.push_str(&later.text);
        Ok(())
    }

    /// The spelling of `word`, unless that is its folded text.
    pub fn get(&self, word: NodeId) -> Option<&str> {
        self.words.binary_search(&word).ok().map(|index| self.at(index))
    }

    /// The words in a range of nodes, with their spellings.
    pub fn within(&self, nodes: Range<NodeId>) -> impl Iterator<Item = (NodeId, &str)> {
        let [start, end] =
            [nodes.start, nodes.end].map(|id| self.words.partition_point(|&word| word < id));
        (start..end).map(|index| (self.words[index], self.at(index)))
    }

    fn at(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..self.ends[index] as usize]
    }

    /// Whether the words and offsets are valid, as they may not be in a damaged file.
    pub fn is_well_formed(&self) -> bool {
        self.words.is_sorted_by(|a, b| a < b)
            && self.ends.is_sorted()
            && self.ends.iter().all(|&end| self.text.is_char_boundary(end as usize))
    }
}
