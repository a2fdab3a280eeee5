//! A large board as the search sees it. A rim of *sites* is added around the cells, so that a step
//! is always one addition, and each site holds the first symbols of its eight neighbours.

use crate::board::{Cell, Step, Topology};
use crate::search::symbols::{NO_SYMBOL, Symbols};
use crate::simd::Lanes;
use crate::{Deadline, Result, memory};

/// The order of the neighbours in a site: four in its upper half and four in its lower, a byte each.
pub const DIRECTIONS: [Step; 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// A symbol leaves two bits of its byte free. In the upper half, those hold the site's own symbol.
/// These are its pieces, and how far each is shifted up.
const OWN_SYMBOL: [(u32, u32); 3] = [(0b11, 6), (0b1100, 12), (0b1_0000, 18)];
/// In the upper half, this marks a special cell or the rim. The vector loops do not go on from it.
pub const IS_DETOUR: u32 = 1 << 31;

/// The symbol on a plain site, from its upper half.
#[inline(always)]
pub fn own_symbol<L: Lanes>(lanes: L, upper: L::Vector) -> L::Vector {
    let mut symbol = lanes.splat(0);
    for (piece, up) in OWN_SYMBOL {
        let moved = lanes.shift_right(upper, lanes.splat(up));
        symbol = lanes.or(symbol, lanes.and(moved, lanes.splat(piece)));
    }
    symbol
}

/// All ones for the upper half of a plain site, and 0 for that of a detour.
#[inline(always)]
pub fn all_if_plain<L: Lanes>(lanes: L, upper: L::Vector) -> L::Vector {
    lanes.subtract(lanes.shift_right(upper, lanes.splat(IS_DETOUR.ilog2())), lanes.splat(1))
}

/// The sites of a board. The search's loads rest on every site of the rim being a detour.
pub struct Sites {
    topology: Topology,
    sites: Vec<[u32; 2]>,
}

impl Sites {
    pub fn new(symbols: &Symbols, deadline: &Deadline) -> Result<Self> {
        let mut this = Self { topology: symbols.topology(), sites: Vec::new() };
        let (rows, width) = (this.topology.rows as usize, this.width() as usize);
        // Across a joined edge, the rim shows the cells on the other side.
        let mut padded = memory::filled(NO_SYMBOL, (rows + 2) * width)?;
        for (row, cells) in (1..).zip(symbols.first_symbols().chunks(width - 2)) {
            padded[row * width + 1..][..cells.len()].copy_from_slice(cells);
        }
        let ends = (0..width).flat_map(|column| [column, (rows + 1) * width + column]);
        for site in ends.chain((1..=rows).flat_map(|row| [row * width, (row + 1) * width - 1])) {
            deadline.poll(4)?;
            let cell = this.cell_of(site as u32);
            padded[site] = cell.map_or(NO_SYMBOL, |cell| symbols.first_symbols()[cell as usize]);
        }

        // A direction that the topology lacks leads to no symbol.
        let floors = DIRECTIONS
            .map(|step| if this.topology.steps().contains(&step) { 0 } else { NO_SYMBOL });
        let own = |symbol| {
            OWN_SYMBOL.iter().map(|(piece, up)| (u32::from(symbol) & piece) << up).sum::<u32>()
        };
        memory::grow(&mut this.sites, padded.len())?;
        for row in 1..=rows {
            deadline.poll(2 * width)?;
            this.sites.resize((row + 1) * width, [IS_DETOUR, 0]);
            let [above, level, below] =
                [row - 1, row, row + 1].map(|row| padded[row * width..][..width].windows(3));
            for (site, ((a, l), b)) in
                this.sites[row * width + 1..].iter_mut().zip(above.zip(level).zip(below))
            {
                let near = [a[0], a[1], a[2], l[0], l[2], b[0], b[1], b[2]];
                let near = u64::from_le_bytes(near) | u64::from_le_bytes(floors);
                *site = [near as u32 | own(l[1]), (near >> 32) as u32];
            }
        }
        this.sites.resize(padded.len(), [IS_DETOUR, 0]);
        for cell in symbols.special_cells() {
            deadline.poll(4)?;
            let site = this.site_of(cell);
            this.sites[site as usize][0] |= IS_DETOUR;
        }
        Ok(this)
    }

    /// The upper and lower half of each site, row by row.
    pub fn all(&self) -> &[[u32; 2]] {
        &self.sites
    }

    /// Sites in a row, with the rim.
    pub fn width(&self) -> u32 {
        self.topology.columns + 2
    }

    /// The site of `cell`, which is never on the rim.
    pub fn site_of(&self, cell: Cell) -> u32 {
        assert!((cell as usize) < self.topology.size());
        let (row, column) = self.topology.position(cell);
        (row + 1) * self.width() + column + 1
    }

    /// The inverse of [`Self::site_of`].
    #[inline]
    pub fn cell_within_rim(&self, site: u32) -> Cell {
        site - 2 * (site / self.width()) - self.topology.columns - 1
    }

    /// The cell on `site`. For a site on the rim, that is the one across a joined edge.
    #[inline]
    pub fn cell_of(&self, site: u32) -> Option<Cell> {
        let (row, column) = (i64::from(site / self.width()), i64::from(site % self.width()));
        self.topology.wrapped_cell((row - 1, column - 1))
    }
}
