//! Splitting the letters into two groups, such as the vowels and the consonants.
//!
//! A bound is tight if the letters that compete for a cell play alike. So the groups are those that
//! tell most about the group of the next letter, found by hill climbing.

use super::Letters;
use super::tiles::Spelling;

/// One of the two groups of `count` letters.
pub fn split(words: &[Spelling], count: usize) -> Letters {
    let mut pairs = vec![vec![0.0; count]; count];
    for pair in words.iter().flat_map(|word| word.tiles.windows(2)) {
        let row = pairs.get_mut(usize::from(pair[0]));
        row.and_then(|row| row.get_mut(usize::from(pair[1]))).into_iter().for_each(|n| *n += 1.0);
    }
    let (mut group, mut best) = (0, 0.0);
    loop {
        let moves = (0..count).map(|letter| group ^ 1 << letter);
        let scored = moves.map(|moved| (moved, mutual_information(&pairs, moved)));
        match scored.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((moved, information)) if information > best => {
                (group, best) = (moved, information)
            }
            _ => return group,
        }
    }
}

/// Every other one of `letters`, and the rest.
pub fn halves(letters: Letters) -> [Letters; 2] {
    let each = (0..Letters::BITS).map(|letter| 1 << letter).filter(|bit| letters & bit != 0);
    let half: Letters = each.step_by(2).sum();
    [half, letters ^ half]
}

/// Between the groups of two neighbouring letters, times the number of pairs.
fn mutual_information(pairs: &[Vec<f64>], group: Letters) -> f64 {
    let (mut table, side) = ([[0.0; 2]; 2], |letter: usize| (group >> letter & 1) as usize);
    for (first, row) in pairs.iter().enumerate() {
        row.iter().enumerate().for_each(|(second, n)| table[side(first)][side(second)] += n);
    }
    let [[a, b], [c, d]] = table;
    let term = |n: f64| if n > 0.0 { n * libm::log(n) } else { 0.0 };
    [a, b, c, d, a + b + c + d].map(term).iter().sum::<f64>()
        - [a + b, c + d, a + c, b + d].map(term).iter().sum::<f64>()
}
