//! The totals of all the boards of a group, in one pass over its words.

use super::Totals;
use crate::Rules;
use crate::dictionary::trie::Trie;
use crate::search::{GROUP, MAX_GROUP_NODES};
use crate::simd::{Kernel, Lanes, MAX_WIDTH, Task};

/// The tables' last depth stands for all the deeper ones too.
const DEPTHS: usize = 32;
/// A lane counts its words in so many bits, and adds up their points in those above.
const COUNT_BITS: u32 = 8;
const MOST_IN_LANE: usize = (1 << COUNT_BITS) - 1;
const NODE_BITS: u32 = MAX_GROUP_NODES.ilog2();

/// How to tell a word's depth in the trie from its node, and what that depth earns.
pub struct GroupTally {
    /// By depth: the last node that is not so deep.
    last_above: [u32; DEPTHS],
    /// By depth: `points << COUNT_BITS | 1`.
    values: [u32; DEPTHS],
}

impl GroupTally {
    /// Gives `None` if a word may earn so much that a lane would overflow.
    pub fn new(trie: &Trie, rules: &Rules) -> Option<Self> {
        let mut values = [0; DEPTHS];
        for (depth, value) in values.iter_mut().enumerate() {
            *value = u32::from(u16::try_from(rules.points(depth, 0)).ok()?) << COUNT_BITS | 1;
        }
        let last_above = std::array::from_fn(|depth| trie.first_at_depth(depth).saturating_sub(1));
        Some(Self { last_above, values })
    }

    /// Fills `totals` from what [`FoundInGroup::finish`](super::FoundInGroup::finish) gave. Gives
    /// `false` if a word is too deep for the tables.
    pub fn fill(&self, totals: &mut [Totals], words: &[u32], kernel: Kernel) -> bool {
        kernel.run(Pass(self, totals, words))
    }

    /// Nodes are numbered by depth, so a search of the table finds it. Three tests at a time make a
    /// shorter chain of waits than a binary search does.
    #[inline(always)]
    fn depth<L: Lanes>(&self, lanes: L, node: L::Vector) -> L::Vector {
        let (mut depth, sign) = (lanes.splat(0), lanes.splat(1 << 31));
        for (step, tests) in [(8, 3), (2, 3), (1, 1)] {
            let least = depth;
            for test in 1..tests + 1 {
                let last_above =
                    lanes.look_up(&self.last_above, lanes.or(least, lanes.splat(test * step)));
                depth = lanes.add(
                    depth,
                    lanes.if_any(lanes.splat(step), lanes.subtract(last_above, node), sign),
                );
            }
        }
        depth
    }
}

struct Pass<'a>(&'a GroupTally, &'a mut [Totals], &'a [u32]);

impl Task for Pass<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> bool {
        let Self(tally, totals, words) = self;
        totals.fill(Totals::default());
        // The largest key is that of the deepest word, and of those the lowest node.
        let (mut keys, all_nodes) = ([lanes.splat(0); GROUP], (1 << NODE_BITS) - 1);
        for block in words.chunks(MOST_IN_LANE * L::WIDTH) {
            let mut sums = [lanes.splat(0); GROUP];
            for words in block.chunks_exact(L::WIDTH) {
                let words = lanes.read(words);
                let node = lanes.shift_right(words, lanes.splat(GROUP as u32));
                let depth = tally.depth(lanes, node);
                let value = lanes.look_up(&tally.values, depth);
                let key = lanes.or(
                    lanes.shift_left(depth, lanes.splat(NODE_BITS)),
                    lanes.without(lanes.splat(all_nodes), node),
                );
                for board in 0..GROUP {
                    let bit = lanes.splat(1 << board);
                    sums[board] = lanes.add(sums[board], lanes.if_any(value, words, bit));
                    keys[board] = lanes.max(keys[board], lanes.if_any(key, words, bit));
                }
            }
            for (totals, sums) in totals.iter_mut().zip(sums) {
                let sums: [u32; MAX_WIDTH] = lanes.numbers(sums);
                totals.score += u64::from(sums.iter().map(|sum| sum >> COUNT_BITS).sum::<u32>());
                totals.word_count += sums.iter().map(|sum| sum % (1 << COUNT_BITS)).sum::<u32>();
            }
        }
        let mut deepest = 0;
        for (totals, keys) in totals.iter_mut().zip(keys) {
            let key = lanes.numbers(keys).into_iter().fold(0, u32::max);
            totals.longest = (key > 0).then_some(!key & all_nodes);
            deepest = deepest.max(key >> NODE_BITS);
        }
        (deepest as usize) < DEPTHS - 1
    }
}
