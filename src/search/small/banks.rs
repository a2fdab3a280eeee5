//! The tables through which the small search sees the cells of one board, or of a group.

use super::{BANK, GROUP, MAX_BANKS};
use crate::board::{Cell, Topology};
use crate::search::symbols::{ANY_SYMBOL, NO_SYMBOL, Symbols};
use crate::simd::{BitMaps, Lanes, MAX_WIDTH, Rows};

/// The neighbours of each cell as masks. They are kept from one board to the next.
#[derive(Default)]
pub struct Neighbours {
    pub topology: Topology,
    /// By the cell's bank, the neighbours' bank, and the cell's place in its bank.
    pub masks: [[[u32; BANK]; MAX_BANKS]; MAX_BANKS],
}

impl Neighbours {
    pub fn of(topology: Topology) -> Self {
        let mut neighbours = Self { topology, ..Self::default() };
        for cell in 0..topology.size() {
            for near in topology.neighbours(cell as Cell).iter().map(|&near| near as usize) {
                neighbours.masks[cell / BANK][near / BANK][cell % BANK] |= 1 << (near % BANK);
            }
        }
        neighbours
    }
}

/// What the search knows of the cells of one bank. In each lane, a method answers for the board
/// whose number is in the low bits of `node`.
pub trait Bank<L: Lanes> {
    /// How many bits that number has.
    const TAG_BITS: u32;

    /// The bank with this number, of each of `boards`.
    fn new(lanes: L, boards: &[Symbols], bank: usize) -> Self;
    /// The special cells of one board.
    fn special_on(&self, board: usize) -> u32;
    /// The cells that begin with one of the symbols in `mask`.
    fn cells_with(&self, lanes: L, node: L::Vector, mask: L::Vector) -> L::Vector;
    /// The special cells to try: those among `cells`, and those among `open` that may begin with
    /// any symbol. Gives `None` if it can tell that no lane has one.
    fn detours(
        &self,
        lanes: L,
        node: L::Vector,
        open: L::Vector,
        cells: L::Vector,
    ) -> Option<L::Vector>;
    /// The shift that leaves of a mask only the symbols below that of `cell`.
    fn sibling_shift(&self, lanes: L, node: L::Vector, cell: L::Vector) -> L::Vector;
}

/// A bank of up to `CELLS` cells of a board that is searched on its own.
pub struct Alone<L: Lanes, const CELLS: usize> {
    cells_by_symbols: L::BitMap,
    sibling_shifts: [u8; CELLS],
    special: u32,
    /// The special cells that may begin with any symbol.
    blanks: u32,
}

impl<L: Lanes, const CELLS: usize> Bank<L> for Alone<L, CELLS> {
    const TAG_BITS: u32 = 0;

    #[inline(always)]
    fn new(lanes: L, boards: &[Symbols], bank: usize) -> Self {
        let (symbols, mut first_symbols) = (&boards[0], [NO_SYMBOL; CELLS]);
        first_symbols
            .iter_mut()
            .zip(symbols.first_symbols().get(bank * BANK..).unwrap_or_default())
            .for_each(|(to, from)| *to = *from);
        let sibling_shifts = first_symbols.map(|symbol| 32 - symbol);
        let (mut special, mut blanks) = (0, 0);
        for cell in
            symbols.special_cells().map(|cell| cell as usize).filter(|cell| cell / BANK == bank)
        {
            special |= 1 << (cell % BANK);
            blanks |= u32::from(first_symbols[cell % BANK] == ANY_SYMBOL) << (cell % BANK);
        }
        Self { cells_by_symbols: lanes.bit_map(&first_symbols), sibling_shifts, special, blanks }
    }

    #[inline(always)]
    fn special_on(&self, _: usize) -> u32 {
        self.special
    }

    #[inline(always)]
    fn cells_with(&self, lanes: L, _: L::Vector, mask: L::Vector) -> L::Vector {
        lanes.map_bits::<CELLS>(&self.cells_by_symbols, mask)
    }

    #[inline(always)]
    fn detours(
        &self,
        lanes: L,
        _: L::Vector,
        open: L::Vector,
        cells: L::Vector,
    ) -> Option<L::Vector> {
        if self.special == 0 {
            return None;
        }
        let blanks = lanes.and(open, lanes.splat(self.blanks));
        Some(lanes.or(blanks, lanes.and(cells, lanes.splat(self.special))))
    }

    #[inline(always)]
    fn sibling_shift(&self, lanes: L, _: L::Vector, cell: L::Vector) -> L::Vector {
        lanes.look_up_byte(&self.sibling_shifts, cell)
    }
}

/// The only bank of each board of a group, with a row of `CELLS` for each. None has a blank.
pub struct Grouped<const CELLS: usize> {
    cells_by_symbols: BitMaps,
    sibling_shifts: Rows<CELLS>,
    /// By board, and then again, since the bit above the board's number may be anything.
    special: [u32; MAX_WIDTH],
}

impl<L: Lanes, const CELLS: usize> Bank<L> for Grouped<CELLS> {
    const TAG_BITS: u32 = GROUP.ilog2();

    #[inline(always)]
    fn new(lanes: L, boards: &[Symbols], _: usize) -> Self {
        let (mut first_symbols, mut special) = ([[NO_SYMBOL; CELLS]; GROUP], [0; _]);
        for (board, symbols) in boards.iter().enumerate() {
            let own = symbols.first_symbols();
            first_symbols[board][..own.len()].copy_from_slice(own);
            special[board] = symbols.special_cells().fold(0, |cells, cell| cells | 1 << cell);
        }
        special.copy_within(..GROUP, GROUP);
        let cells_by_symbols = lanes.bit_maps::<CELLS>(&first_symbols);
        first_symbols.as_flattened_mut().iter_mut().for_each(|symbol| *symbol = 32 - *symbol);
        Self { cells_by_symbols, sibling_shifts: first_symbols, special }
    }

    #[inline(always)]
    fn special_on(&self, board: usize) -> u32 {
        self.special[board]
    }

    #[inline(always)]
    fn cells_with(&self, lanes: L, node: L::Vector, mask: L::Vector) -> L::Vector {
        lanes.map_bits_by::<CELLS>(&self.cells_by_symbols, node, mask)
    }

    /// Most groups of dice boards have a `Qu` somewhere, but few vectors of paths can take it.
    #[inline(always)]
    fn detours(
        &self,
        lanes: L,
        node: L::Vector,
        _: L::Vector,
        cells: L::Vector,
    ) -> Option<L::Vector> {
        let special = lanes.and(cells, lanes.look_up(&self.special, node));
        (lanes.nonzero(special).1 > 0).then_some(special)
    }

    #[inline(always)]
    fn sibling_shift(&self, lanes: L, node: L::Vector, cell: L::Vector) -> L::Vector {
        lanes.look_up_byte_by::<CELLS>(&self.sibling_shifts, node, cell)
    }
}
