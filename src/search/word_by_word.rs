//! The last resort, for boards with far more paths than words: trace each word on its own.

use super::{Needs, Problem, Sink};
use crate::Result;
use crate::dictionary::Cursor;
use crate::dictionary::trie::ROOT;
use crate::trace::{Graph, Tracer};

/// Reports the words on the board to `sink`, which may have some of them already.
pub fn search(problem: &Problem, sink: &mut dyn Sink) -> Result<()> {
    let Problem { dictionary, faces, reuse, rules, deadline, .. } = *problem;
    let graph = Graph::new(faces, deadline)?;
    let mut tracer = Tracer::new(&graph, reuse, deadline);
    let mut cursor = Cursor::new(dictionary, "");
    while let Some(id) = cursor.next_prefix(dictionary) {
        if id == ROOT || sink.is_done_with(id) {
            continue;
        }
        let (node, text) = (dictionary.trie().node(id), cursor.folded());
        if node.is_word() && dictionary.length(id) >= rules.min_length() && tracer.exists(text)? {
            let cells = match sink.needs() {
                Needs::Word => Vec::new(),
                Needs::BestPath => tracer.best_path(text, faces)?.unwrap_or_default(),
                Needs::AllCells => tracer.cover(text)?,
            };
            sink.add_path(id, &cells);
        } else if node.symbols().count_ones() > 1 && !tracer.can_begin(text)? {
            cursor.skip_longer();
        }
    }
    Ok(())
}
