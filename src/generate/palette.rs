//! Which tiles a generator draws, and how often, for a given dictionary and rules.

use std::collections::BTreeMap;

use super::Template;
use crate::board::{Folding, Tile};
use crate::dictionary::NodeId;
use crate::{Deadline, Game, Result, letters};

/// A sample of about this many words tells common letters from rare ones.
const SAMPLE: usize = 2000;

/// The tiles that spell a folded word, one for each letter, or `None` if it has a letter that
/// no tile can have.
pub(super) fn tiles_for(word: &str, folding: Folding) -> Option<Vec<&str>> {
    let (mut tiles, mut rest, mut folded) = (Vec::new(), word, String::new());
    while let Some(letter) = letters::split(rest).next() {
        let is_qu = folding.q_is_qu && letter == "q" && letters::split(rest).nth(1) == Some("u");
        let tile;
        (tile, rest) = rest.split_at(if is_qu { 2 } else { letter.len() });
        Tile::parse(tile).ok()?.fold(folding, &mut folded);
        tiles.push((folded == tile).then_some(tile)?);
    }
    Some(tiles)
}

/// Tiles, and how often each is to be drawn.
pub(super) type Weights = BTreeMap<String, usize>;

/// Counts the tiles in a sample of the words that are long enough to score and short enough to fit.
/// Every letter that can be a tile has a weight of at least 1.
pub(super) fn weights(game: &Game, template: &Template, deadline: &Deadline) -> Result<Weights> {
    let (dictionary, folding) = (game.dictionary(), game.folding());
    let mut counts = BTreeMap::new();
    let mut count = |text: &str| {
        for tile in tiles_for(text, folding).unwrap_or_default() {
            *counts.entry(tile.to_owned()).or_insert(0) += 1;
        }
    };
    for c in dictionary.alphabet().chars() {
        deadline.poll(32)?;
        count(&if *c == 'q' && folding.q_is_qu { "qu".into() } else { c.to_string() });
    }
    let lengths = game.rules().min_length().max(1)..=template.tile_count;
    let nodes = 0..dictionary.trie().nodes().len() as NodeId;
    let usable = nodes.filter(|&node| lengths.contains(&dictionary.length(node)));
    let stride = usable.clone().count() / SAMPLE + 1;
    for word in usable.step_by(stride) {
        deadline.poll(128)?;
        count(&dictionary.folded(word));
    }
    Ok(counts)
}
