//! The most that the words below each node could earn, by their letters alone.

use super::Problem;
use crate::board::Cell;
use crate::dictionary::NodeId;
use crate::dictionary::trie::bits;
use crate::rules::PathScore;
use crate::{Result, Text, memory};

/// What is known of a prefix, or of one symbol. A number that saturates is no limit.
#[derive(Clone, Copy, Default)]
struct Prefix {
    /// The values of its letters.
    sum: u16,
    /// What all the boosts add to that, with its best letter on each.
    gain: u16,
    /// How many of its letters are on no tile.
    lacking: u16,
}

impl Prefix {
    fn and(self, symbol: Self) -> Self {
        Self {
            sum: self.sum.saturating_add(symbol.sum),
            gain: self.gain.max(symbol.gain),
            lacking: self.lacking.saturating_add(symbol.lacking),
        }
    }
}

/// By node: the most points of any word that starts so, without reuse. `u32::MAX` is no limit.
pub fn ceilings(problem: &Problem) -> Result<Vec<u32>> {
    let Problem { dictionary, faces, rules, deadline, .. } = *problem;
    let (nodes, (by_symbol, blanks)) = (dictionary.trie().nodes(), symbols(problem)?);
    let mut prefixes = memory::with_capacity(nodes.len())?;
    prefixes.push(Prefix::default());
    for (id, node) in nodes.iter().enumerate() {
        deadline.poll(2)?;
        let prefix = prefixes[id];
        bits(node.symbols())
            .for_each(|symbol| prefixes.push(prefix.and(by_symbol[symbol as usize])));
    }

    let bonuses = faces.boosts().iter().map(|&cell| faces.score_on(cell, 0));
    let factors = bonuses.fold(PathScore::ZERO, PathScore::and);
    let points = |word: usize, Prefix { sum, gain, .. }: Prefix| {
        let sum = Some(sum.saturating_add(gain)).filter(|&sum| sum < u16::MAX)?;
        let total = factors.and(PathScore::of(sum.into())).total();
        u32::try_from(rules.points(dictionary.length(word as NodeId), total)).ok()
    };
    let mut ceilings = memory::filled(0, nodes.len())?;
    for (id, (node, &prefix)) in nodes.iter().zip(&prefixes).enumerate().rev() {
        deadline.poll(2)?;
        if usize::from(prefix.lacking) <= problem.moves.swaps + blanks {
            let children = ceilings[node.first_child as usize..].iter().zip(bits(node.symbols()));
            let own = if node.is_word() { points(id, prefix).unwrap_or(u32::MAX) } else { 0 };
            ceilings[id] = children.fold(own, |most, (&child, _)| most.max(child));
        }
    }
    Ok(ceilings)
}

/// What each symbol adds to a prefix, and the number of blanks on the board.
fn symbols(problem: &Problem) -> Result<([Prefix; 32], usize)> {
    let Problem { dictionary, faces, rules, deadline, .. } = *problem;
    let (alphabet, values) = (dictionary.alphabet(), rules.values(dictionary.language()));
    let value = |c: char| values.map_or(0, |values| values.of_char(c));

    // A rare character is several symbols, and those after its first may look like any other.
    let mut on_tiles = if alphabet.escapes() == 0 { 0 } else { u32::MAX };
    let mut blanks = 0;
    for face in (0..faces.topology().size() as Cell).flat_map(|cell| faces.on(cell)) {
        deadline.poll(8)?;
        blanks += usize::from(face.text == Text::AnyLetter);
        let singles = face.text.chars().flatten().filter_map(|c| alphabet.single(c.into()));
        on_tiles |= singles.fold(0, |set, symbol| set | 1 << symbol);
    }

    let mut sums = [0; 32];
    for &c in alphabet.chars() {
        let first = alphabet.single(c.into()).map_or(alphabet.escapes(), |symbol| 1 << symbol);
        bits(first).for_each(|symbol| sums[symbol as usize] = value(c).max(sums[symbol as usize]));
    }
    let mut gains = [0_u64; 32];
    for &cell in faces.boosts() {
        deadline.poll(256)?;
        let ordinary = |text: Text| text.chars().flatten().map(value).fold(0, u64::saturating_add);
        let own =
            faces.on(cell).map(|face| faces.score(face.id).sum.saturating_sub(ordinary(face.text)));
        let own = own.max().unwrap_or(0);
        for (gain, &sum) in gains.iter_mut().zip(&sums) {
            *gain = gain.saturating_add(own.max(faces.score_on(cell, sum).sum - sum));
        }
    }
    let narrow = |number: u64| u16::try_from(number).unwrap_or(u16::MAX);
    let symbol = |symbol: usize| Prefix {
        sum: narrow(sums[symbol]),
        gain: narrow(gains[symbol]),
        lacking: u16::from(on_tiles >> symbol & 1 == 0),
    };
    Ok((std::array::from_fn(symbol), blanks))
}
