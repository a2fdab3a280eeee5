//! A trie of symbols in one flat array, in breadth-first order.

use std::ops::Range;

use super::alphabet::{Alphabet, SYMBOLS};
use crate::{Result, memory};

/// The index of a node. A word is known by the node at which it ends.
pub type NodeId = u32;

/// The node of the empty prefix.
pub const ROOT: NodeId = 0;

/// The bit of [`Node::mask`] that says that a word ends here.
pub const IS_WORD: u32 = 1 << SYMBOLS;

/// Children per entry of `Trie::last_parents`. No node has so many, so no entry is skipped.
const BLOCK: usize = 32;

/// One prefix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Node {
    /// A bit for each symbol that can follow, and [`IS_WORD`].
    pub mask: u32,
    /// The children stand side by side from here, in the order of their symbols.
    pub first_child: NodeId,
}

impl Node {
    /// Whether a word ends here.
    #[inline]
    pub fn is_word(self) -> bool {
        self.mask & IS_WORD != 0
    }

    /// The mask of the symbols that can follow.
    #[inline]
    pub fn symbols(self) -> u32 {
        self.mask & !IS_WORD
    }

    /// The child by `symbol`, which must be one of [`Self::symbols`].
    #[inline]
    pub fn child(self, symbol: u32) -> NodeId {
        self.first_child + (self.mask & ((1 << symbol) - 1)).count_ones()
    }
}

/// The positions of the set bits, lowest first.
#[inline]
pub fn bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// An immutable trie.
///
/// The kernel relies on this invariant, which [`Self::from_masks`] alone establishes: there is a
/// root, it is no word, and every child of every node is in the array, after its parent.
#[derive(Debug)]
pub struct Trie {
    nodes: Vec<Node>,
    /// For each block of nodes, the last node whose `first_child` lies in it.
    last_parents: Vec<NodeId>,
    /// The first node at each depth, and then the number of nodes.
    levels: Vec<NodeId>,
    word_count: usize,
}

impl Trie {
    /// Links nodes that have these masks. Gives `None` unless they make one tree whose leaves
    /// are words. Links are derived here, never stored, so no file can hold a wrong one.
    pub fn from_masks(masks: impl ExactSizeIterator<Item = u32>) -> Result<Option<Self>> {
        let nodes = masks.map(|mask| Node { mask, first_child: (mask & !IS_WORD).count_ones() });
        let nodes = memory::list(nodes)?;
        let last_parents = memory::filled(ROOT, nodes.len() / BLOCK + 1)?;
        Ok(Self::link(nodes, last_parents))
    }

    /// Each node comes with the number of its children in place of the first.
    fn link(mut nodes: Vec<Node>, mut last_parents: Vec<NodeId>) -> Option<Self> {
        let len = i32::try_from(nodes.len()).ok()? as usize;
        let (root, others) = nodes.split_first()?;
        let (word_count, dead_ends) = others.iter().fold((0, 0), |(words, dead), node| {
            (words + u32::from(node.is_word()), dead + u32::from(node.mask == 0))
        });
        if root.is_word() || dead_ends > 0 {
            return None;
        }

        let mut next = 1;
        for (id, node) in nodes.iter_mut().enumerate() {
            if next <= id {
                return None;
            }
            *last_parents.get_mut(next / BLOCK)? = id as NodeId;
            next += std::mem::replace(&mut node.first_child, next as NodeId) as usize;
        }
        (next == len).then(|| {
            let below = |&first: &NodeId| Some(nodes.get(first as usize)?.first_child);
            let levels = std::iter::successors(Some(ROOT), below).collect();
            Self { nodes, last_parents, levels, word_count: word_count as usize }
        })
    }

    /// All nodes, by id.
    #[inline]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The node with this id.
    #[inline]
    pub fn node(&self, id: NodeId) -> Node {
        self.nodes[id as usize]
    }

    /// The children of some nodes in a row, which must be at least one.
    pub fn children(&self, ids: Range<NodeId>) -> Range<NodeId> {
        let last = self.node(ids.end - 1);
        self.node(ids.start).first_child..last.first_child + last.symbols().count_ones()
    }

    /// How many nodes end a word.
    pub fn word_count(&self) -> usize {
        self.word_count
    }

    /// The node that `symbols` lead to from `id`.
    #[inline]
    pub fn follow(&self, id: NodeId, symbols: &[u8]) -> Option<NodeId> {
        symbols.iter().try_fold(id, |id, &symbol| {
            let node = self.node(id);
            (node.symbols() >> symbol & 1 != 0).then(|| node.child(symbol.into()))
        })
    }

    /// Every character of several symbols that can follow `id`, with the node that it leads to.
    pub fn rare_children(&self, id: NodeId, alphabet: &Alphabet) -> Vec<(char, NodeId)> {
        let below = |(run, id): (u32, NodeId), symbols: u32| {
            let node = self.node(id);
            bits(node.symbols() & symbols)
                .map(move |symbol| (run * SYMBOLS + symbol, node.child(symbol)))
        };
        let mut runs: Vec<_> = below((0, id), alphabet.escapes()).collect();
        for _ in 0..alphabet.tail() {
            runs = runs.into_iter().flat_map(|run| below(run, u32::MAX)).collect();
        }
        runs.into_iter()
            .filter_map(|(run, child)| Some((alphabet.rare_char(run)?, child)))
            .collect()
    }

    /// The parent of `id` and the symbol that leads from it, or `None` for the root.
    #[inline]
    pub fn parent(&self, id: NodeId) -> Option<(NodeId, u8)> {
        if id == ROOT {
            return None;
        }
        let block = id as usize / BLOCK;
        let from = block.checked_sub(1).map_or(ROOT, |before| self.last_parents[before]);
        let candidates = &self.nodes[from as usize..=self.last_parents[block] as usize];
        let parent = from + candidates.partition_point(|node| node.first_child <= id) as u32 - 1;
        let node = self.node(parent);
        let symbol = bits(node.symbols()).nth((id - node.first_child) as usize)?;
        Some((parent, symbol as u8))
    }

    /// The symbols that lead to `id`, the last first.
    pub fn symbols_above(&self, mut id: NodeId) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let (parent, symbol) = self.parent(id)?;
            id = parent;
            Some(symbol)
        })
    }

    /// The most symbols that lead to any node.
    pub fn depth(&self) -> usize {
        self.levels.len() - 2
    }

    /// How many symbols lead to `node`.
    #[inline]
    pub fn depth_of(&self, node: NodeId) -> usize {
        self.levels.partition_point(|&first| first <= node) - 1
    }

    /// The lowest node that `depth` symbols or more lead to, or else the number of nodes.
    #[inline]
    pub fn first_at_depth(&self, depth: usize) -> NodeId {
        self.levels.get(depth).copied().unwrap_or(self.nodes.len() as NodeId)
    }
}
