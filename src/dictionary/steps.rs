//! Stepping through a trie by tiles and by characters, which may each be several symbols.

use super::alphabet::{Alphabet, SYMBOLS};
use super::trie::{NodeId, Trie, bits};

/// What a tile offers a trie.
#[derive(Clone, Copy)]
pub enum Face<'a> {
    /// This run of symbols.
    Symbols(&'a [u8]),
    /// Any one alphabetic character.
    Blank,
}

impl Trie {
    /// Visits each node that a tile leads to from `id`.
    #[inline(always)]
    pub fn enter(
        &self,
        id: NodeId,
        face: Face,
        alphabet: &Alphabet,
        mut visit: impl FnMut(NodeId),
    ) {
        if let Face::Symbols(symbols) = face {
            return self.follow(id, symbols).into_iter().for_each(visit);
        }
        let node = self.node(id);
        for symbol in bits(node.mask & alphabet.alphabetic_singles()) {
            visit(node.child(symbol));
        }
        if node.mask & alphabet.escapes() != 0 {
            let rare = self.rare_children(id, alphabet).into_iter();
            rare.filter(|(c, _)| c.is_alphabetic()).for_each(|(_, child)| visit(child));
        }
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
}
