//! Letter values and bonuses: what each found word is worth on its best path.

use super::Game;
use super::found::Found;
use super::frontier::BANK;
use crate::dictionary::NodeId;
use crate::rules::{LetterValues, Worth};
use crate::trace::{Graph, Tracer};
use crate::{Board, Result, Watch};

/// Cells per table.
const GROUP: usize = 4;

/// Without reuse a path's worth depends only on its set of cells, which the kernel has at hand.
#[derive(Default)]
pub struct WorthByCells {
    /// For each group of cells, the worth of each of its subsets.
    tables: Vec<[Worth; 1 << GROUP]>,
}

impl WorthByCells {
    pub fn fill(&mut self, cells: &[Worth]) {
        self.tables.clear();
        self.tables.extend(cells.chunks(GROUP).map(|group| {
            let mut table = [Worth::NOTHING; 1 << GROUP];
            for (cell, &worth) in group.iter().enumerate() {
                for subset in 0..1 << cell {
                    table[subset | 1 << cell] = table[subset].and(worth);
                }
            }
            table
        }));
    }

    /// Notes the worth of a path for each of `words`. `used` has their cells, bank by bank.
    pub fn raise(&self, found: &mut Found, words: &[NodeId], used: &[&[u32]]) {
        for (index, &word) in words.iter().enumerate() {
            let mut worth = Worth::NOTHING;
            for (tables, used) in self.tables.chunks(BANK / GROUP).zip(used) {
                let mut cells = used[index] as usize;
                for table in tables {
                    worth = worth.and(table[cells % (1 << GROUP)]);
                    cells >>= GROUP;
                }
            }
            found.raise_worth(word, worth.total());
        }
    }
}

/// Notes the worth of each found word without the kernel's help.
pub(super) fn trace_each(
    game: &Game,
    board: &Board,
    values: &LetterValues,
    found: &mut Found,
    watch: &Watch,
) -> Result<()> {
    let words: Vec<NodeId> =
        found.words().iter().copied().filter(|&word| game.counts(word)).collect();
    if !values.depend_on_path(board) {
        for word in words {
            watch.spend(64)?;
            found.raise_worth(word, values.of_text(&game.dictionary.folded(word)));
        }
        return Ok(());
    }
    let graph = Graph::new(board, game.reading(), watch)?;
    let (mut tracer, cells) = (Tracer::new(&graph, watch), values.of_cells(board, game.reading()));
    for word in words {
        let best = tracer.best_path(&game.dictionary.folded(word), game.reuse, &cells)?;
        found.raise_worth(word, best.map_or(0, |(_, worth)| worth));
    }
    Ok(())
}
