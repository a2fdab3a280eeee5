//! A board's faces as symbols of the dictionary's trie: all that the vector searches know of text.

use std::ops::Range;

use super::Problem;
use crate::board::{Affix, Cell, Topology};
use crate::dictionary::trie::{ROOT, Trie, bits};
use crate::dictionary::{Alphabet, NodeId};
use crate::faces::MAX_FACE_BYTES;
use crate::{Face, FaceId, Result, letters, memory};

/// The first symbol of a blank, or of a tile with several faces.
pub const ANY_SYMBOL: u8 = 31;

/// The first symbol of a hole, or of a face with a character that no word has.
pub const NO_SYMBOL: u8 = 32;

/// The symbols of a board.
///
/// A cell is *plain* if its tile is just one symbol. The others (`Qu`, blanks, `a|e`, `re-`) are
/// *special*: the searches keep them out of their vector loops, and step through them one by one.
///
/// The searches' loads rest on this: each cell of `topology` has a first symbol of at most
/// [`NO_SYMBOL`], and each cell with [`ANY_SYMBOL`] is special.
#[derive(Default)]
pub struct Symbols {
    topology: Topology,
    first_symbols: Vec<u8>,
    /// The faces of the special cells, in the order of the cells.
    special: Vec<Special>,
    runs: Vec<u8>,
}

struct Special {
    cell: Cell,
    face: FaceId,
    /// Its part of `Symbols::runs`. That of a blank is empty.
    run: Range<usize>,
    affix: Affix,
}

/// The symbols of a row of up to 256 tiles, each of which has its cell as its key.
pub struct Palette {
    symbols: Symbols,
    /// By key: the first symbol, and [`IS_SPECIAL`].
    entries: [u8; 256],
}

const IS_SPECIAL: u8 = 0x80;

impl Palette {
    pub fn read(problem: &Problem) -> Result<Self> {
        let mut symbols = Symbols::default();
        symbols.read(problem)?;
        let mut entries = [NO_SYMBOL; _];
        entries[..symbols.first_symbols.len()].copy_from_slice(&symbols.first_symbols);
        for cell in symbols.special_cells() {
            entries[cell as usize] |= IS_SPECIAL;
        }
        Ok(Self { symbols, entries })
    }
}

impl Symbols {
    /// Replaces the symbols with those of another board.
    pub fn read(&mut self, problem: &Problem) -> Result<()> {
        let (faces, alphabet) = (problem.faces, problem.dictionary.alphabet());
        self.topology = faces.topology();
        let more = self.topology.size().saturating_sub(self.first_symbols.len());
        memory::grow(&mut self.first_symbols, more)?;
        self.special.clear();
        self.runs.clear();
        problem.deadline.poll(self.topology.size())?;
        self.first_symbols.resize(self.topology.size(), NO_SYMBOL);
        if !write_singles(alphabet, faces.code_points(), &mut self.first_symbols) {
            for cell in 0..self.first_symbols.len() {
                if self.first_symbols[cell] == NO_SYMBOL {
                    self.first_symbols[cell] = self.add_special(cell as Cell, problem)?;
                }
            }
        }
        Ok(())
    }

    /// As [`Self::read`], for the board whose tiles have these keys in `palette`.
    #[inline]
    pub fn copy(&mut self, palette: &Palette, keys: &[u8], topology: Topology) {
        assert_eq!(keys.len(), topology.size());
        self.topology = topology;
        self.special.clear();
        self.runs.clear();
        self.first_symbols.resize(keys.len(), NO_SYMBOL);
        let mut all = 0;
        for (symbol, &key) in self.first_symbols.iter_mut().zip(keys) {
            let entry = palette.entries[usize::from(key)];
            *symbol = entry & !IS_SPECIAL;
            all |= entry;
        }
        if all & IS_SPECIAL != 0 {
            self.copy_special(&palette.symbols, keys);
        }
    }

    #[inline(never)]
    fn copy_special(&mut self, palette: &Self, keys: &[u8]) {
        for (cell, &key) in (0..).zip(keys) {
            for face in palette.special.iter().filter(|face| face.cell == Cell::from(key)) {
                let start = self.runs.len();
                self.runs.extend(&palette.runs[face.run.clone()]);
                let run = start..self.runs.len();
                self.special.push(Special { cell, face: FaceId::first_on(cell), run, ..*face });
            }
        }
    }

    /// Notes the faces of a tile that is not just one symbol, and gives its first symbol.
    #[inline(never)]
    fn add_special(&mut self, cell: Cell, problem: &Problem) -> Result<u8> {
        let (alphabet, mut first_symbol) = (problem.dictionary.alphabet(), NO_SYMBOL);
        for Face { id, text, affix } in problem.faces.on(cell) {
            problem.deadline.poll(32)?;
            memory::grow(&mut self.special, 1)?;
            memory::grow(&mut self.runs, 4 * MAX_FACE_BYTES)?;
            let start = self.runs.len();
            if text
                .chars()
                .flatten()
                .all(|c| alphabet.encode(c.encode_utf8(&mut [0; 4]), &mut self.runs).is_some())
            {
                let own = self.runs.get(start).copied().filter(|_| first_symbol == NO_SYMBOL);
                first_symbol = own.unwrap_or(ANY_SYMBOL);
                self.special.push(Special { cell, face: id, run: start..self.runs.len(), affix });
            }
        }
        Ok(first_symbol)
    }

    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// By cell: the first symbol, [`ANY_SYMBOL`] or [`NO_SYMBOL`].
    pub fn first_symbols(&self) -> &[u8] {
        &self.first_symbols
    }

    /// The special cells, in order, and once for each face.
    pub fn special_cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.special.iter().map(|face| face.cell)
    }

    /// Whether no cell is special.
    pub fn is_plain(&self) -> bool {
        self.special.is_empty()
    }

    /// Whether some cell may begin with any symbol.
    pub fn has_blanks(&self) -> bool {
        self.special_cells().any(|cell| self.first_symbols[cell as usize] == ANY_SYMBOL)
    }

    /// Visits each node of `trie` that a face on the special `cell` leads to from the node `from`,
    /// with that face and whether the word may go on after it.
    #[inline(always)]
    pub fn step(
        &self,
        trie: &Trie,
        alphabet: &Alphabet,
        from: NodeId,
        cell: Cell,
        mut visit: impl FnMut(NodeId, FaceId, bool),
    ) {
        let later = &self.special[self.special.partition_point(|face| face.cell < cell)..];
        for special in later.iter().take_while(|face| face.cell == cell) {
            let mut visit = |node| visit(node, special.face, special.affix.allows(true, false));
            if !special.affix.allows(from == ROOT, true) {
                continue;
            } else if !special.run.is_empty() {
                trie.follow(from, &self.runs[special.run.clone()]).into_iter().for_each(visit);
                continue;
            }
            let node = trie.node(from);
            bits(node.mask & alphabet.blank_singles()).for_each(|symbol| visit(node.child(symbol)));
            if node.mask & alphabet.escapes() != 0 {
                let rare = trie.rare_children(from, alphabet).into_iter();
                rare.filter(|(c, _)| letters::fills_blank(*c)).for_each(|(_, child)| visit(child));
            }
        }
    }
}

/// Writes the symbol of each code point, or [`NO_SYMBOL`], and tells whether all have one.
#[inline]
fn write_singles(alphabet: &Alphabet, code_points: &[u32], symbols: &mut [u8]) -> bool {
    let mut all = 0;
    for (symbol, &code_point) in symbols.iter_mut().zip(code_points) {
        *symbol = alphabet.single(code_point).unwrap_or(NO_SYMBOL);
        all |= *symbol;
    }
    // Only `NO_SYMBOL` has that bit.
    all & NO_SYMBOL == 0
}
