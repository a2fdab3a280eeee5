//! A board's faces as symbols of the dictionary's trie: all that the vector searches know of text.

use std::ops::Range;

use super::Problem;
use crate::board::{Cell, Topology};
use crate::dictionary::trie::{Trie, bits};
use crate::dictionary::{Alphabet, NodeId};
use crate::faces::MAX_FACE_BYTES;
use crate::{Face, Result, memory};

/// The first symbol of a face that may begin with any symbol.
pub const ANY_SYMBOL: u8 = 31;

/// The first symbol of a hole, or of a face with a character that no word has.
pub const NO_SYMBOL: u8 = 32;

/// The symbols of a board.
///
/// A cell is *plain* if its face is one symbol. The others (`Qu`, rare letters, blanks) are
/// *special*: the searches keep them out of their vector loops, and step through them one by one.
///
/// The searches' loads rest on this: each cell of `topology` has a first symbol of at most
/// [`NO_SYMBOL`], and each cell with [`ANY_SYMBOL`] is special.
#[derive(Default)]
pub struct Symbols {
    topology: Topology,
    first_symbols: Vec<u8>,
    /// The special cells in order, each with its part of `runs`. That of a blank is empty.
    special: Vec<(Cell, Range<usize>)>,
    runs: Vec<u8>,
}

impl Symbols {
    /// Replaces the symbols with those of another board.
    pub fn read(&mut self, problem: &Problem) -> Result<()> {
        let (faces, alphabet) = (problem.faces, problem.dictionary.alphabet());
        self.topology = faces.topology();
        memory::ensure(self.topology.size())?;
        self.first_symbols.resize(self.topology.size(), NO_SYMBOL);
        self.special.clear();
        self.runs.clear();
        problem.deadline.poll(self.first_symbols.len())?;
        for (cell, &code_point) in faces.code_points().iter().enumerate() {
            self.first_symbols[cell] = match alphabet.single(code_point) {
                Some(symbol) => symbol,
                None => {
                    problem.deadline.poll(32)?;
                    memory::grow(&mut self.special, 1)?;
                    memory::grow(&mut self.runs, 4 * MAX_FACE_BYTES)?;
                    faces
                        .get(cell as Cell)
                        .and_then(|face| self.add_special(cell as Cell, face, alphabet))
                        .unwrap_or(NO_SYMBOL)
                }
            };
        }
        Ok(())
    }

    /// Notes a face that is not one symbol, and gives its first symbol, unless no word can use it.
    #[inline(never)]
    fn add_special(&mut self, cell: Cell, face: Face, alphabet: &Alphabet) -> Option<u8> {
        let start = self.runs.len();
        match face {
            Face::Char(c) => alphabet.encode(c.encode_utf8(&mut [0; 4]), &mut self.runs)?,
            Face::Text(text) => alphabet.encode(text, &mut self.runs)?,
            Face::AnyLetter => {}
        }
        self.special.push((cell, start..self.runs.len()));
        Some(self.runs.get(start).copied().unwrap_or(ANY_SYMBOL))
    }

    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// By cell: the first symbol, [`ANY_SYMBOL`] or [`NO_SYMBOL`].
    pub fn first_symbols(&self) -> &[u8] {
        &self.first_symbols
    }

    /// The special cells, in order.
    pub fn special_cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.special.iter().map(|&(cell, _)| cell)
    }

    /// Visits each node of `trie` that the face on `cell` leads to from the node `from`.
    #[inline(always)]
    pub fn step(
        &self,
        trie: &Trie,
        alphabet: &Alphabet,
        from: NodeId,
        cell: Cell,
        mut visit: impl FnMut(NodeId),
    ) {
        let run = match self.special.binary_search_by_key(&cell, |&(cell, _)| cell) {
            Ok(index) => &self.runs[self.special[index].1.clone()],
            Err(_) if self.first_symbols[cell as usize] == NO_SYMBOL => return,
            Err(_) => &self.first_symbols[cell as usize..][..1],
        };
        if !run.is_empty() {
            return trie.follow(from, run).into_iter().for_each(visit);
        }
        let node = trie.node(from);
        bits(node.mask & alphabet.alphabetic_singles())
            .for_each(|symbol| visit(node.child(symbol)));
        if node.mask & alphabet.escapes() != 0 {
            let rare = trie.rare_children(from, alphabet).into_iter();
            rare.filter(|(c, _)| c.is_alphabetic()).for_each(|(_, child)| visit(child));
        }
    }
}
