//! The words that one move can be: a small trie of those of its length that the tiles can make.

use std::collections::HashSet;

use super::grid::{Grid, Letter};
use crate::board::CellSet;
use crate::dictionary::NodeId;
use crate::dictionary::trie::ROOT;
use crate::{Deadline, Dictionary, Result, memory};

/// For each letter of a word, the set of the [`Letter`]s that it may be.
pub type Pattern = Vec<u64>;

/// One prefix.
#[derive(Clone, Copy, Default)]
pub struct Node {
    /// The set of the letters that can follow. A whole word has none.
    pub letters: u64,
    /// Where its children start, or for a whole word its node in the dictionary.
    pub index: u32,
}

/// The same for the same letters in any order, when those of each are added up with wrapping.
#[inline]
pub fn weight(letter: Letter) -> u64 {
    (u64::from(letter) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(31).wrapping_pow(3) ^ 1
}

#[derive(Default)]
pub struct Slot {
    pub root: Node,
    nodes: Vec<Node>,
    /// The sum of the [`weight`]s of each word.
    pub weights: HashSet<u64>,
}

impl Slot {
    pub fn new(
        pattern: &Pattern,
        grid: &Grid,
        dictionary: &Dictionary,
        deadline: &Deadline,
    ) -> Result<Self> {
        let encode = |letter: &String| {
            let mut symbols = Vec::new();
            dictionary.alphabet().encode(letter, &mut symbols).map(|()| symbols)
        };
        let mut supply = vec![0; grid.letters.len()];
        grid.start
            .filled
            .cells()
            .for_each(|cell| supply[grid.start.tiles[cell as usize] as usize] += 1);
        let symbols = grid.letters.iter().map(encode).collect();
        let (slot, children) = Default::default();
        let mut walk = Walk { dictionary, deadline, symbols, supply, children, slot };
        let root = walk.below(ROOT, pattern, 0)?.unwrap_or_default();
        Ok(Self { root, ..walk.slot })
    }

    /// The child by `letter`, which must be one that can follow.
    #[inline]
    pub fn child(&self, node: Node, letter: Letter) -> Node {
        self.nodes
            [node.index as usize + (node.letters & !(u64::MAX << letter)).count_ones() as usize]
    }
}

/// A depth-first walk of the dictionary, which files each node's children on its way back.
struct Walk<'a> {
    dictionary: &'a Dictionary,
    deadline: &'a Deadline<'a>,
    /// By letter: its symbols, if any word has it.
    symbols: Vec<Option<Vec<u8>>>,
    /// By letter: the tiles that the prefix has left.
    supply: Vec<u8>,
    /// Those found so far, of each node on the way.
    children: Vec<Node>,
    slot: Slot,
}

impl Walk<'_> {
    /// The node for a prefix whose letters weigh `sum`, if some word goes on from it with `rest`.
    fn below(&mut self, prefix: NodeId, rest: &[u64], sum: u64) -> Result<Option<Node>> {
        self.deadline.poll(32)?;
        let trie = self.dictionary.trie();
        let Some((allowed, rest)) = rest.split_first() else {
            let is_word = trie.node(prefix).is_word();
            memory::grow_table(self.slot.weights.try_reserve(1))?;
            self.slot.weights.extend(is_word.then_some(sum));
            return Ok(is_word.then_some(Node { letters: 0, index: prefix }));
        };
        let (mut letters, first) = (0, self.children.len());
        for letter in allowed.cells().map(|letter| letter as usize) {
            let symbols = self.symbols[letter].as_ref().filter(|_| self.supply[letter] > 0);
            if let Some(longer) = symbols.and_then(|symbols| trie.follow(prefix, symbols)) {
                self.supply[letter] -= 1;
                let child = self.below(longer, rest, sum.wrapping_add(weight(letter as Letter)))?;
                self.supply[letter] += 1;
                letters |= u64::from(child.is_some()) << letter;
                self.children.extend(child);
            }
        }
        let index = self.slot.nodes.len() as u32;
        memory::grow(&mut self.slot.nodes, self.children.len() - first)?;
        self.slot.nodes.extend(self.children.drain(first..));
        Ok((letters != 0).then_some(Node { letters, index }))
    }
}
