//! Dice for any list of words.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Dice;
use crate::board::Tile;
use crate::dictionary::Cursor;
use crate::{Deadline, Dictionary, Error, Result, letters};

const SIDES: usize = 6;
/// So many words tell how a list uses its letters.
const SAMPLE: usize = 20_000;
/// A letter gets a face if it is at least one in so many.
const RAREST: usize = 300;

/// How often each tile is used, and how often each pair stands side by side.
#[derive(Default)]
struct Usage {
    counts: BTreeMap<String, usize>,
    pairs: BTreeMap<(String, String), usize>,
}

impl Usage {
    fn of(dictionary: &Dictionary, deadline: &Deadline) -> Result<Self> {
        let (mut usage, mut cursor) = (Self::default(), Cursor::new(dictionary, ""));
        let is_tile =
            |letter: &&str| matches!(Tile::parse(letter), Ok(Tile::Char(_) | Tile::Text(_)));
        for index in 0..dictionary.len() {
            deadline.poll(64)?;
            if cursor.next_word(dictionary).is_some()
                && index % (dictionary.len() / SAMPLE + 1) == 0
            {
                let tiles: Vec<_> = letters::split(cursor.folded()).filter(is_tile).collect();
                // Boards have mostly short words, so those count for more.
                let weight = (16 >> (tiles.len().max(4) / 2 - 2).min(4)) as usize;
                tiles
                    .iter()
                    .for_each(|&tile| *usage.counts.entry(tile.into()).or_default() += weight);
                for pair in tiles.windows(2).filter(|pair| pair[0] != pair[1]) {
                    *usage.pairs.entry((pair[0].into(), pair[1].into())).or_default() += weight;
                }
            }
        }
        Ok(usage)
    }

    fn pair(&self, first: &str, second: &str) -> usize {
        self.pairs.get(&(first.into(), second.into())).copied().unwrap_or(0)
    }

    /// `total` faces, as each tile with its number of them, the commonest first.
    fn apportion(&self, total: usize) -> Vec<(&str, usize)> {
        let mut tiles: Vec<_> =
            self.counts.iter().map(|(tile, &count)| (tile.as_str(), count)).collect();
        tiles.sort_by_key(|&(_, count)| Reverse(count));
        tiles.truncate(total);
        let sum: usize = tiles.iter().map(|(_, count)| count).sum();
        let is_sure = |at: usize| at < total / 3 && tiles[at].1 >= sum.div_ceil(RAREST);
        let mut faces: Vec<_> = (0..tiles.len()).map(|at| usize::from(is_sure(at))).collect();
        // Sainte-Laguë's method: the next face goes to the tile that is furthest below its share.
        for _ in faces.iter().sum()..total {
            let next = (0..tiles.len()).min_by_key(|&at| {
                Reverse(((tiles[at].1 as u64) << 20) / (2 * faces[at] as u64 + 1))
            });
            next.into_iter().for_each(|at| faces[at] += 1);
        }
        tiles
            .iter()
            .zip(faces)
            .map(|(&(tile, _), faces)| (tile, faces))
            .filter(|&(_, faces)| faces > 0)
            .collect()
    }

    /// Sukhotin's method: a vowel is a tile that stands beside consonants far more than beside vowels.
    fn vowels<'a>(&self, tiles: &[&'a str]) -> Vec<&'a str> {
        let mut vowels = Vec::new();
        loop {
            let merit = |tile: &str| -> isize {
                let beside =
                    |other: &&str| (self.pair(tile, other) + self.pair(other, tile)) as isize;
                2 * tiles.iter().map(beside).sum::<isize>()
                    - 5 * vowels.iter().map(beside).sum::<isize>()
            };
            let others = tiles.iter().filter(|tile| !vowels.contains(*tile));
            match others.map(|&tile| (merit(tile), tile)).max() {
                Some((1.., tile)) => vowels.push(tile),
                _ => return vowels,
            }
        }
    }
}

impl Dice {
    /// `side`² dice whose faces follow the use of letters in `dictionary`. Vowels share their dice,
    /// and so do consonants that are about as common, so that every board has as many of each.
    pub fn for_words(dictionary: &Dictionary, side: usize, deadline: &Deadline) -> Result<Self> {
        let usage = Usage::of(dictionary, deadline)?;
        let shares = usage.apportion(SIDES * side * side);
        if shares.is_empty() {
            return Err(Error::Invalid("the dictionary has no letters for dice".into()));
        }
        let commonest: Vec<_> = shares.iter().take(64).map(|&(tile, _)| tile).collect();
        let vowels = usage.vowels(&commonest);
        let mut faces: Vec<_> =
            shares.iter().flat_map(|&(tile, count)| std::iter::repeat_n(tile, count)).collect();
        faces.sort_by_key(|tile| !vowels.contains(tile));
        let vowel_faces =
            (faces.iter().filter(|tile| vowels.contains(tile)).count() + SIDES / 2) / SIDES * SIDES;
        let (vowel_faces, others) = faces.split_at(vowel_faces);
        let (common, rare) = others.split_at(others.len().saturating_sub(SIDES));

        let needs_u =
            usage.counts.get("q").is_some_and(|count| 10 * usage.pair("q", "u") >= 9 * count);
        let print = |&tile: &&str| {
            if tile == "q" && needs_u { "Qu".into() } else { dictionary.language().capital(tile) }
        };
        let mut dice = Vec::new();
        let (commonest, middling) = common.split_at(common.len() / SIDES / 2 * SIDES);
        for group in [vowel_faces, commonest, middling, rare] {
            let count = group.len() / SIDES;
            dice.extend(
                (0..count).map(|die| group[die..].iter().step_by(count).map(print).collect()),
            );
        }
        Self::new(&dice)
    }
}
