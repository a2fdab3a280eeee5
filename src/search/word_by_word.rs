//! Tracing each word on its own: for swaps, and for other boards with far more paths than words.

use std::sync::OnceLock;

use super::rack::Rack;
use super::{Problem, Sink, TotalSink};
use crate::Result;
use crate::dictionary::trie::ROOT;
use crate::dictionary::{Cursor, NodeId};
use crate::trace::Trace;

/// Reports the words on the board to `sink`, which may have some of them already.
pub fn search(problem: &Problem, sink: &mut Sink) -> Result<()> {
    let Problem { dictionary, faces, moves, rules, deadline, .. } = *problem;
    let graph = OnceLock::new();
    let mut tracer = moves.tracer(faces, rules, &graph, deadline)?;
    if let Sink::Totals(sink) = sink
        && sink.least_wanted().is_some()
    {
        return search_best(problem, &mut *tracer, *sink);
    }
    let mut cursor = Cursor::new(dictionary, "");
    while let Some(id) = cursor.next_prefix(dictionary) {
        deadline.poll(8)?;
        let node = dictionary.trie().node(id);
        let text = cursor.folded();
        let counts = node.is_word() && dictionary.length(id) >= rules.min_length();
        let is_found =
            counts && (sink.progress().is_done_with(id) || report(&mut *tracer, id, text, sink)?);
        // Asking pays only where the answer may spare several words.
        let forks = id != ROOT && node.symbols().count_ones() > 1;
        if forks && !is_found && !tracer.may_go_on(text)? {
            cursor.skip_longer();
        }
    }
    Ok(())
}

/// Traces only the words that two ever tighter bounds leave among those that `sink` wants.
fn search_best(problem: &Problem, tracer: &mut dyn Trace, sink: &mut dyn TotalSink) -> Result<()> {
    let mut rack = Rack::new(problem)?;
    let mut least = 0;
    while let Some((word, text)) = rack.next_word(least)? {
        let points = |total| problem.rules.points(problem.dictionary.length(word), total);
        if tracer.ceiling(&text)?.is_some_and(|total| points(total) >= least) {
            report(tracer, word, &text, &mut Sink::Totals(sink))?;
            least = sink.least_wanted().unwrap_or(0);
        }
    }
    Ok(())
}

/// Tells `sink` what it needs about one word, and whether that is on the board.
fn report(tracer: &mut dyn Trace, word: NodeId, text: &str, sink: &mut Sink) -> Result<bool> {
    match sink {
        Sink::Totals(sink) => {
            let Some(total) = tracer.best_total(text)? else { return Ok(false) };
            sink.add_totals(&[word], &[total]);
        }
        _ if !tracer.exists(text)? => return Ok(false),
        Sink::Words(sink) => sink.add_words(&[word]),
        Sink::Paths(sink) => sink.add_path(word, &tracer.best_path(text)?.unwrap_or_default()),
        Sink::Cells(sink) => sink.add_cells(word, &tracer.cover(text)?),
        Sink::Starts(sink) => sink.add_cells(word, &tracer.starts(text)?),
    }
    Ok(true)
}
