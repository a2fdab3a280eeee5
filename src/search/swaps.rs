//! The search with swaps. So many paths would swamp the vector searches, so this walks the trie
//! with sets of cells, and then traces each word that may be on the board.

use super::{Problem, Sink};
use crate::Result;
use crate::dictionary::Cursor;
use crate::trace::swap_tracer;

/// Reports each word on the board to `sink`, with the total of its best path.
pub fn search(problem: &Problem, sink: &mut dyn Sink) -> Result<()> {
    let Problem { dictionary, faces, rules, swaps, deadline, .. } = *problem;
    let mut tracer = swap_tracer(faces, rules, swaps, deadline)?;
    let mut cursor = Cursor::new(dictionary, "");
    while let Some(id) = cursor.next_prefix(dictionary) {
        let mut chars = cursor.folded().chars();
        let Some(last) = chars.next_back() else { continue };
        let may_end = tracer.push(chars.count(), last)?;
        let counts =
            dictionary.trie().node(id).is_word() && dictionary.length(id) >= rules.min_length();
        if may_end
            && counts
            && let Some(total) = tracer.best_total()?
        {
            sink.add_best_total(id, total);
        }
        if !tracer.can_go_on() {
            cursor.skip_longer();
        }
    }
    Ok(())
}
