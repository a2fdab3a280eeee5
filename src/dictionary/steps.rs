//! Stepping through a trie by characters that take several symbols.

use super::alphabet::{Alphabet, SYMBOLS};
use super::trie::{NodeId, Trie, bits};

impl Trie {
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
