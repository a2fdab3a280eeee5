//! A board's tiles as trie symbols: all that the kernel knows of letters.

use crate::board::{Board, Cell, Folding, Tile};
use crate::dictionary::{Dictionary, Face};
use crate::{Deadline, Result};

/// The head of a blank, which any symbol may begin.
pub const ANY_SYMBOL: u8 = 31;

/// The head of a hole, or of a tile with a character that no word has.
pub const NO_SYMBOL: u8 = 32;

/// The symbols of a board.
///
/// A tile is *plain* if it is one symbol. The others (`Qu`, rare letters, blanks) are *special*:
/// the kernel keeps them out of its inner loops, and steps through them one at a time.
#[derive(Default)]
pub struct Faces {
    /// By cell: the first symbol, [`ANY_SYMBOL`] or [`NO_SYMBOL`].
    pub heads: Vec<u8>,
    /// The special cells, in order.
    pub special: Vec<Cell>,
    /// For each special cell, its part of `symbols`. A blank has none.
    runs: Vec<std::ops::Range<usize>>,
    symbols: Vec<u8>,
    folded: String,
}

impl Faces {
    /// Takes up another board.
    pub fn read(
        &mut self,
        board: &Board,
        dictionary: &Dictionary,
        folding: Folding,
        deadline: &Deadline,
    ) -> Result<()> {
        self.heads.clear();
        self.heads.resize(board.topology().size(), NO_SYMBOL);
        self.special.clear();
        self.runs.clear();
        self.symbols.clear();
        deadline.poll(self.heads.len())?;
        let alphabet = dictionary.alphabet();
        for (cell, tile) in board.tiles().enumerate() {
            self.heads[cell] = match tile.fold_char(folding).and_then(|c| alphabet.single(c)) {
                Some(symbol) => symbol,
                None => {
                    deadline.poll(32)?;
                    self.read_unusual(cell as Cell, tile, dictionary, folding)
                }
            };
        }
        Ok(())
    }

    /// Gives the head of a tile that may be special, and notes it if it is.
    #[inline(never)]
    fn read_unusual(
        &mut self,
        cell: Cell,
        tile: Tile,
        dictionary: &Dictionary,
        folding: Folding,
    ) -> u8 {
        let start = self.symbols.len();
        tile.fold(folding, &mut self.folded);
        let known = dictionary.alphabet().encode(&self.folded, &mut self.symbols).is_some();
        let (head, is_special) = match self.symbols[start..] {
            _ if tile == Tile::Blank => (ANY_SYMBOL, true),
            [head, ref tail @ ..] if known => (head, !tail.is_empty()),
            _ => (NO_SYMBOL, false),
        };
        if is_special {
            self.special.push(cell);
            self.runs.push(start..self.symbols.len());
        } else {
            self.symbols.truncate(start);
        }
        head
    }

    /// The special tile with this index among them.
    #[inline]
    pub fn special_tile(&self, index: usize) -> Face<'_> {
        match &self.symbols[self.runs[index].clone()] {
            [] => Face::Blank,
            symbols => Face::Symbols(symbols),
        }
    }

    /// The tile on `cell`, unless no word can use it.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Option<Face<'_>> {
        let head = &self.heads[cell as usize];
        (*head != NO_SYMBOL).then(|| match self.special.binary_search(&cell) {
            Ok(index) => self.special_tile(index),
            Err(_) => Face::Symbols(std::slice::from_ref(head)),
        })
    }
}
