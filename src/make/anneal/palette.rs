//! Which tiles a generator draws, and how often, for a given dictionary and rules.

use std::collections::BTreeMap;

use crate::board::BoardBuilder;
use crate::dictionary::NodeId;
use crate::make::Template;
use crate::{Board, Deadline, Game, Result, letters};

/// A sample of about this many words tells common letters from rare ones.
const SAMPLE: usize = 2000;

/// A board of one row with these tiles.
pub(super) fn row_of<'a>(tiles: impl IntoIterator<Item = &'a str>) -> Result<Board> {
    let mut row = BoardBuilder::default();
    tiles.into_iter().try_for_each(|tile| row.push(tile))?;
    row.end_row()?;
    row.finish(None)
}

/// What each letter of `text` would spell as a tile. That is more than itself for a `q` that is `qu`.
pub(crate) fn spelled_by_letters(text: &str, game: &Game) -> Option<Vec<String>> {
    let faces = game.faces(&row_of(letters::split(text)).ok()?, &Deadline::never()).ok()?;
    (0..faces.topology().columns).map(|cell| faces.on(cell).next()?.text.fixed()).collect()
}

/// The tiles of single letters that spell a folded word, or `None` if there are none.
pub(super) fn tiles_for<'a>(word: &'a str, game: &Game) -> Option<Vec<&'a str>> {
    let (mut spelled, mut rest) = (spelled_by_letters(word, game)?.into_iter(), word);
    let mut tiles = Vec::new();
    while let Some(text) = spelled.next() {
        let length = letters::count(&text);
        let tile;
        (tile, rest) = rest.split_at(letters::split(rest).take(length).map(str::len).sum());
        tiles.push((tile == text).then_some(tile)?);
        spelled.by_ref().take(length - 1).for_each(drop);
    }
    Some(tiles)
}

/// Tiles, and how often each is to be drawn.
pub(super) type Weights = BTreeMap<String, usize>;

/// Counts the tiles in a sample of the words that are long enough to score and short enough to fit.
/// Every letter that can be a tile has a weight of at least 1.
pub(super) fn weights(game: &Game, template: &Template, deadline: &Deadline) -> Result<Weights> {
    let dictionary = game.dictionary();
    let mut counts = BTreeMap::new();
    let mut count = |text: &str| {
        for tile in tiles_for(text, game).unwrap_or_default() {
            *counts.entry(tile.to_owned()).or_insert(0) += 1;
        }
    };
    for c in dictionary.alphabet().chars() {
        deadline.poll(32)?;
        count(&spelled_by_letters(&c.to_string(), game).unwrap_or_default().concat());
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
