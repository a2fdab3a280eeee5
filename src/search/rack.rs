//! A board as a rack of letters: which words it could have, and what they could be worth, if it
//! did not matter where the tiles stand.

use std::hint::select_unpredictable;

use super::Problem;
use crate::board::Cell;
use crate::dictionary::NodeId;
use crate::dictionary::trie::{Node, ROOT, bits};
use crate::rules::PathScore;
use crate::{Result, Text, memory};

/// A prefix whose children the walk is going through.
#[derive(Clone, Copy)]
struct Prefix {
    node: Node,
    depth: usize,
    /// The symbols of the children that are left.
    untried: u32,
    /// The sum of its values, and the highest.
    sum: u64,
    top: u64,
    /// The bits of `Rack::copies` that it has not taken, and the symbols that have some.
    copies: u64,
    in_stock: u32,
    /// The swaps and blanks that it has not taken.
    spare: usize,
}

pub struct Rack<'a> {
    problem: &'a Problem<'a>,
    /// By symbol.
    values: [u64; 32],
    /// By symbol: a bit for each time that it is on a tile. All are 0 if they are not counted.
    copies: [u64; 32],
    /// The factors of all boosts, and what tiles with values of their own add.
    boosts: PathScore,
    /// How many more times the letter bonuses can count a letter.
    repeats: u64,
    /// The first `height` have children left.
    stack: Vec<Prefix>,
    height: usize,
    /// By depth: the symbols of the last prefix.
    symbols: Vec<u8>,
}

impl<'a> Rack<'a> {
    pub fn new(problem: &'a Problem<'a>) -> Result<Self> {
        let Problem { dictionary, faces, rules, deadline, .. } = *problem;
        let (alphabet, by_letter) = (dictionary.alphabet(), rules.values(dictionary.language()));
        let value = |c| by_letter.map_or(0, |values| values.of_char(c));
        // A rare character's value goes to its first symbol. The others only loosen the bound.
        let mut values = [0; 32];
        for &c in alphabet.chars() {
            let first = alphabet.single(c.into()).map_or(alphabet.escapes(), |symbol| 1 << symbol);
            bits(first).for_each(|at| values[at as usize] = value(c).max(values[at as usize]));
        }

        let (mut copies, mut in_stock, mut count, mut spare) = ([0; 32], 0, 0, problem.moves.swaps);
        for face in (0..faces.topology().size() as Cell).flat_map(|cell| faces.on(cell)) {
            deadline.poll(8)?;
            spare += usize::from(face.text == Text::AnyLetter);
            for symbol in face.text.chars().flatten().filter_map(|c| alphabet.single(c.into())) {
                copies[symbol as usize] |= 1 << (count % u64::BITS);
                (in_stock, count) = (in_stock | 1 << symbol, count + 1);
            }
        }
        if alphabet.escapes() != 0 {
            (copies, in_stock) = ([0; 32], u32::MAX);
        } else if count > u64::BITS {
            copies = [0; 32];
        }

        let (mut boosts, mut repeats) = (PathScore::ZERO, 0);
        for &cell in faces.boosts() {
            deadline.poll(32)?;
            let bonus = faces.score_on(cell, 1);
            // The bonus on a face's best letter is left to `repeats`.
            let extras = faces.on(cell).map(|face| {
                let values = || face.text.chars().flatten().map(value);
                let repeated = values().max().unwrap_or(0).saturating_mul(bonus.sum - 1);
                faces
                    .score(face.id)
                    .sum
                    .saturating_sub(values().fold(repeated, u64::saturating_add))
            });
            boosts = boosts.and(PathScore { sum: extras.max().unwrap_or(0), ..bonus });
            repeats += bonus.sum - 1;
        }

        let (node, levels) = (dictionary.trie().node(ROOT), dictionary.trie().depth() + 1);
        let untried = onward(node, in_stock, spare);
        let root = Prefix { node, depth: 0, untried, sum: 0, top: 0, copies: !0, in_stock, spare };
        let (stack, symbols) = (memory::filled(root, levels)?, memory::filled(0, levels)?);
        let height = usize::from(untried != 0);
        Ok(Self { problem, values, copies, boosts, repeats, stack, height, symbols })
    }

    /// The next word that would earn `least` or more if it passed every boost with its best letter.
    pub fn next_word(&mut self, least: u64) -> Result<Option<(NodeId, String)>> {
        let Problem { dictionary, rules, deadline, .. } = *self.problem;
        let (stack, nodes, mut height) =
            (&mut self.stack[..], dictionary.trie().nodes(), self.height);
        // No branch here depends on the shape of the trie, which the CPU could not predict.
        while height > 0 {
            deadline.poll(4)?;
            let parent = stack[height - 1];
            let (symbol, others) =
                (parent.untried.trailing_zeros(), parent.untried & (parent.untried - 1));
            stack[height - 1].untried = others;
            height -= usize::from(others == 0);
            self.symbols[parent.depth] = symbol as u8;

            let (id, value) = (parent.node.child(symbol), self.values[symbol as usize]);
            let (node, own) = (nodes[id as usize], parent.copies & self.copies[symbol as usize]);
            let taken = own & own.wrapping_neg();
            let spare = parent.spare - usize::from(parent.in_stock >> symbol & 1 == 0);
            let in_stock = parent.in_stock & !(u32::from((own != 0) & (own == taken)) << symbol);
            let (sum, top) = (parent.sum.saturating_add(value), parent.top.max(value));
            let (depth, copies) = (parent.depth + 1, parent.copies ^ taken);
            let untried = onward(node, in_stock, spare);
            stack[height] = Prefix { node, depth, untried, sum, top, copies, in_stock, spare };
            height += usize::from(untried != 0);

            let letters = PathScore::of(sum.saturating_add(top.saturating_mul(self.repeats)));
            let length = dictionary.length(id);
            let points = rules.points(length, self.boosts.and(letters).total());
            if select_unpredictable(node.is_word(), points, 0) >= least
                && node.is_word()
                && length >= rules.min_length()
            {
                self.height = height;
                let text = dictionary.alphabet().decode(self.symbols[..depth].iter().copied());
                return Ok(Some((id, text)));
            }
        }
        self.height = 0;
        Ok(None)
    }
}

/// The symbols after `node` that the rack can still supply.
#[inline]
fn onward(node: Node, in_stock: u32, spare: usize) -> u32 {
    node.symbols() & (in_stock | u32::from(spare > 0).wrapping_neg())
}
