//! Set operations. A few words more or fewer copy most of a trie as it is, which is much faster than
//! building it anew. Both sides must be in one language.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use super::builder::{Nodes, capitals};
use super::trie::{IS_WORD, ROOT, bits};
use super::{Alphabet, Builder, Cursor, Dictionary, NodeId};
use crate::{Deadline, Result, memory};

impl Nodes {
    fn copy(&mut self, from: &Dictionary, range: Range<NodeId>) -> Result<()> {
        let first = self.masks.len() as NodeId;
        for (word, spelling) in from.spellings.within(range.clone()) {
            self.spellings.push(first + (word - range.start), spelling)?;
        }
        let range = range.start as usize..range.end as usize;
        self.masks.extend(from.trie.nodes()[range.clone()].iter().map(|node| node.mask));
        self.lengths.extend(&from.lengths[range]);
        Ok(())
    }
}

/// Nodes that are still to be merged.
enum Pending<'a> {
    /// Some in a row that only one side has. Their children lie in a row too.
    One(&'a Dictionary, Range<NodeId>),
    /// A prefix that both have.
    Both(NodeId, NodeId),
}

impl Dictionary {
    /// The words of both.
    pub fn union(&self, other: &Self, deadline: &Deadline) -> Result<Self> {
        let (large, small) = if self.len() < other.len() { (other, self) } else { (self, other) };
        let mut builder = Builder::new(self.language);
        builder.add_dictionary(small, deadline)?;
        let all = match large.alphabet.with(small.alphabet.chars()) {
            Some(alphabet) if alphabet.chars() == large.alphabet.chars() => {
                large.merge(&builder.finish_in(alphabet, deadline)?, deadline)
            }
            Some(alphabet) => large
                .widen(alphabet.clone())?
                .merge(&builder.finish_in(alphabet, deadline)?, deadline),
            None => builder.finish_with(large, deadline),
        };
        all?.discouraging(&self.unsuggested)?.discouraging(&other.unsuggested)
    }

    /// The words that `other` lacks.
    pub fn difference(&self, other: &Self, deadline: &Deadline) -> Result<Self> {
        let rest = self.without(self.shared(other, deadline)?, deadline)?;
        // Hunts and proofs draw on the alphabet, so it must not keep a letter that no word has.
        let mut unseen: HashSet<_> =
            other.alphabet.chars().iter().filter(|c| self.alphabet.chars().contains(c)).collect();
        let mut cursor = Cursor::new(&rest, "");
        while !unseen.is_empty() && cursor.next_prefix(&rest).is_some() {
            deadline.poll(16)?;
            cursor.folded().chars().next_back().map(|c| unseen.remove(&c));
        }
        let rest = if unseen.is_empty() {
            rest
        } else {
            Builder::new(self.language).finish_with(&rest, deadline)?
        };
        rest.discouraging(&self.unsuggested)
    }

    /// The words that `other` has too.
    pub fn intersection(&self, other: &Self, deadline: &Deadline) -> Result<Self> {
        let mut builder = Builder::new(self.language);
        for word in self.shared(other, deadline)? {
            deadline.poll(64)?;
            builder.add(&self.spelling(word))?;
        }
        builder.finish(deadline)?.discouraging(&self.unsuggested)?.discouraging(&other.unsuggested)
    }

    /// The nodes of the words that `other` has too.
    pub fn shared(&self, other: &Self, deadline: &Deadline) -> Result<Vec<NodeId>> {
        let small = if self.len() < other.len() { self } else { other };
        let mut cursor = Cursor::new(small, "");
        let mut shared = Vec::new();
        while cursor.next_word(small).is_some() {
            deadline.poll(64)?;
            if let [Some(own), Some(_)] =
                [self, other].map(|side| side.find_folded(cursor.folded()))
            {
                memory::push(&mut shared, own)?;
            }
        }
        Ok(shared)
    }

    /// A copy without `words`. The alphabet stays, even if a character is no longer used.
    pub(crate) fn without(&self, words: Vec<NodeId>, deadline: &Deadline) -> Result<Self> {
        let mut masks = memory::list(self.trie.nodes().iter().map(|node| node.mask))?;
        let mut changed = Vec::new();
        for mut id in words {
            deadline.poll(64)?;
            masks[id as usize] &= !IS_WORD;
            memory::push(&mut changed, id)?;
            // Every leaf must be a word, so a branch that leads to none is cut off.
            while masks[id as usize] == 0
                && let Some((parent, symbol)) = self.trie.parent(id)
            {
                masks[parent as usize] &= !(1 << symbol);
                id = parent;
                memory::push(&mut changed, id)?;
            }
        }
        changed.sort_unstable();
        changed.dedup();

        // The nodes that are left are still in breadth-first order.
        let mut nodes = Nodes::with_capacity(masks.len())?;
        let mut next = ROOT;
        for id in changed {
            deadline.poll(32)?;
            let mask = masks[id as usize];
            nodes.copy(self, next..id + u32::from(mask & IS_WORD != 0))?;
            if mask & IS_WORD != 0 {
                nodes.masks.pop();
                nodes.masks.push(mask);
            } else if mask != 0 || id == ROOT {
                nodes.push(mask, 0)?;
            }
            next = id + 1;
        }
        nodes.copy(self, next..masks.len() as NodeId)?;
        nodes.finish(self.language, self.alphabet.clone())
    }

    /// The same words in a larger alphabet, in which each character is still one symbol.
    fn widen(&self, alphabet: Alphabet) -> Result<Self> {
        let mut nodes = Nodes::with_capacity(self.trie.nodes().len())?;
        nodes.copy(self, ROOT..self.trie.nodes().len() as NodeId)?;
        let is_new = |(_, c): &(u32, &char)| !self.alphabet.chars().contains(c);
        for (symbol, _) in (0..).zip(alphabet.chars()).filter(is_new) {
            let later = !IS_WORD & u32::MAX << symbol;
            nodes.masks.iter_mut().for_each(|mask| *mask += *mask & later);
        }
        nodes.finish(self.language, alphabet)
    }

    /// The union with a dictionary that has the same alphabet.
    fn merge(&self, other: &Self, deadline: &Deadline) -> Result<Self> {
        let mut nodes = Nodes::with_capacity(self.trie.nodes().len() + other.trie.nodes().len())?;
        let mut queue = VecDeque::from([Pending::Both(ROOT, ROOT)]);
        while let Some(pending) = queue.pop_front() {
            deadline.poll(32)?;
            queue.try_reserve(32).map_err(|_| crate::Error::OutOfMemory)?;
            let ids = match pending {
                Pending::Both(own, others) => [own, others],
                Pending::One(side, range) => {
                    let children = side.trie.children(range.clone());
                    nodes.copy(side, range)?;
                    queue.extend((!children.is_empty()).then_some(Pending::One(side, children)));
                    continue;
                }
            };
            let own = self.trie.node(ids[0]);
            let others = other.trie.node(ids[1]);
            let sides = [(self, ids[0]), (other, ids[1])]
                .into_iter()
                .filter(|(side, id)| side.trie.node(*id).is_word());
            if sides.clone().any(|(side, id)| side.own_spelling(id).is_some()) {
                let preference = |&(side, id): &(&Self, NodeId)| {
                    let spelling = side.spelling(id);
                    (capitals(&spelling), spelling)
                };
                if let Some(spelling) =
                    sides.min_by_key(preference).and_then(|(side, id)| side.own_spelling(id))
                {
                    nodes.spellings.push(nodes.masks.len() as NodeId, spelling)?;
                }
            }
            let length = self.lengths[ids[0] as usize].max(other.lengths[ids[1] as usize]);
            nodes.push(own.mask | others.mask, length)?;
            queue.extend(bits(own.symbols() | others.symbols()).map(|symbol| {
                let a = own.child(symbol);
                let b = others.child(symbol);
                match (own.mask >> symbol & 1, others.mask >> symbol & 1) {
                    (1, 1) => Pending::Both(a, b),
                    (1, _) => Pending::One(self, a..a + 1),
                    _ => Pending::One(other, b..b + 1),
                }
            }));
        }
        nodes.finish(self.language, self.alphabet.clone())
    }
}
