//! A trie of the words that are still to be found.
//!
//! On a huge board most words turn up early, and most paths after that only find them again.

use std::borrow::Cow;

use crate::dictionary::NodeId;
use crate::dictionary::trie::{IS_WORD, ROOT, Trie};
use crate::search::Progress;
use crate::{Deadline, Result, memory};

/// Pruning costs about as much for each node as so many paths do.
const PATHS_PER_PRUNED_NODE: usize = 4;

/// A dictionary's trie, less some words that have been found.
pub struct Unfound<'a> {
    whole: &'a Trie,
    /// A smaller trie, and for each of its nodes the same node in `whole`.
    pruned: Option<(Trie, Vec<NodeId>)>,
    /// How many paths the search had met when that was made.
    pruned_at: usize,
}

impl<'a> Unfound<'a> {
    pub fn new(whole: &'a Trie) -> Self {
        Self { whole, pruned: None, pruned_at: 0 }
    }

    #[inline]
    pub fn trie(&self) -> &Trie {
        self.pruned.as_ref().map_or(self.whole, |(trie, _)| trie)
    }

    /// The dictionary's own node for a node of [`Self::trie`].
    #[inline]
    pub fn word(&self, node: NodeId) -> NodeId {
        self.pruned.as_ref().map_or(node, |(_, origins)| origins[node as usize])
    }

    /// [`Self::word`] for each of `nodes`.
    #[inline]
    pub fn words<'n>(&self, nodes: &'n [NodeId]) -> Cow<'n, [NodeId]> {
        match self.pruned {
            None => nodes.into(),
            Some(_) => nodes.iter().map(|&node| self.word(node)).collect(),
        }
    }

    /// Whether to prune after so many `paths`, with `done` of `size` cells searched. Words turn up
    /// ever more slowly, so pruning gets ever rarer. Near the end it cannot pay.
    pub fn is_due(&self, paths: usize, done: usize, size: usize) -> bool {
        let cost = PATHS_PER_PRUNED_NODE * self.trie().nodes().len();
        paths - self.pruned_at > cost.max(self.pruned_at / 2) && size - done > done / 2
    }

    /// This, less the words that `sink` is done with and the branches that lead to no other.
    pub fn pruned(
        &self,
        paths: usize,
        sink: &dyn Progress,
        deadline: &Deadline,
    ) -> Result<Option<Self>> {
        let nodes = self.trie().nodes();
        // Each starts as its word. One more is for the `first_child` of the last nodes.
        let mut masks = memory::with_capacity(nodes.len() + 1)?;
        masks.extend((0..nodes.len() as NodeId).map(|id| self.word(id)).chain([ROOT]));
        sink.strike_out_done(&mut masks);
        for (id, node) in nodes.iter().enumerate().rev() {
            deadline.poll(2)?;
            let is_wanted = node.is_word() & (masks[id] != ROOT);
            let mut mask = u32::from(is_wanted) * IS_WORD;
            let mut symbols = node.symbols();
            // Most nodes have one child or none. Both take one turn, so the branch is predictable.
            for &child in &masks[node.first_child as usize..] {
                let lowest = symbols & symbols.wrapping_neg();
                mask |= u32::from(child != 0) * lowest;
                symbols ^= lowest;
                if symbols == 0 {
                    break;
                }
            }
            masks[id] = mask;
        }
        // Dropping nodes keeps the others in breadth-first order.
        let mut origins = memory::filled(ROOT, nodes.len())?;
        let mut kept = 1;
        for id in 1..nodes.len() {
            (origins[kept], masks[kept]) = (self.word(id as NodeId), masks[id]);
            kept += usize::from(masks[id] != 0);
        }
        origins.truncate(kept);
        let trie = Trie::from_masks(masks.into_iter().take(kept))?;
        Ok(trie.map(|trie| Self {
            whole: self.whole,
            pruned: Some((trie, origins)),
            pruned_at: paths,
        }))
    }
}
