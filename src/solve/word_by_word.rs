//! The last resort, for boards with far more paths than words: trace each word on its own.

use super::Game;
use super::found::Found;
use crate::dictionary::Cursor;
use crate::dictionary::trie::ROOT;
use crate::trace::{Graph, Tracer};
use crate::{Board, Deadline, Result};

/// Adds the words on `board` to `found`, which may hold some of them already.
pub(super) fn search(
    game: &Game,
    board: &Board,
    found: &mut Found,
    deadline: &Deadline,
) -> Result<()> {
    let dictionary = &*game.dictionary;
    let graph = Graph::new(board, game.folding(), deadline)?;
    let mut tracer = Tracer::new(&graph, deadline);
    let mut cursor = Cursor::new(dictionary, "");
    while let Some(id) = cursor.next_prefix(dictionary) {
        if id == ROOT || found.contains(id) {
            continue;
        }
        let (node, text) = (dictionary.trie().node(id), cursor.folded());
        let counts = node.is_word() && dictionary.length(id) >= game.rules.min_length();
        if counts && tracer.exists(text, game.reuse)? {
            found.insert(id);
        } else if node.symbols().count_ones() > 1 && !tracer.can_begin(text)? {
            cursor.skip_longer();
        }
    }
    Ok(())
}
