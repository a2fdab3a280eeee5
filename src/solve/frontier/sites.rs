//! A large board as the search sees it: a grid with a rim, so that a step is always one addition.

use super::Job;
use super::lanes::Lanes;
use crate::Result;
use crate::board::{Cell, Topology};
use crate::solve::faces::NO_SYMBOL;

/// The eight steps, as `(down, right)`.
pub(super) const DIRECTIONS: [(i32, i32); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// Each half of a site has the heads of four neighbours, a byte each, in the order of
/// [`DIRECTIONS`]. A head leaves two bits of its byte free, and in the first half those hold the
/// site's own symbol. These are its pieces, and how far each is moved up.
const OWN_SYMBOL: [(u32, u32); 3] = [(0b11, 6), (0b1100, 12), (0b1_0000, 18)];
/// Marks a special tile, or the rim, which has the heads from across an edge if edges are joined.
pub(super) const IS_DETOUR: u32 = 1 << 31;

/// The symbol on a plain site, from its first half.
#[inline(always)]
pub(super) fn own_symbol<L: Lanes>(lanes: L, upper: L::Vector) -> L::Vector {
    let mut symbol = lanes.splat(0);
    for (piece, up) in OWN_SYMBOL {
        let moved = lanes.shift_right(upper, lanes.splat(up));
        symbol = lanes.or(symbol, lanes.and(moved, lanes.splat(piece)));
    }
    symbol
}

/// All ones for the first half of a plain site, and 0 for that of a detour.
#[inline(always)]
pub(super) fn all_if_plain<L: Lanes>(lanes: L, upper: L::Vector) -> L::Vector {
    lanes.subtract(lanes.shift_right(upper, lanes.splat(IS_DETOUR.ilog2())), lanes.splat(1))
}

/// The sites of a board.
///
/// The search relies on every site of the rim being a detour.
pub struct Sites {
    topology: Topology,
    pub(super) sites: Vec<[u32; 2]>,
}

impl Sites {
    pub(in crate::solve) fn new(job: &Job) -> Result<Self> {
        let Topology { rows, columns, diagonals, wrap } = job.topology;
        let (rows, columns) = (rows as usize, columns as usize);
        let width = columns + 2;
        let mut heads = vec![NO_SYMBOL; (rows + 2) * width];
        for (padded, row) in heads[width..].chunks_mut(width).zip(job.faces.heads.chunks(columns)) {
            job.deadline.poll(4)?;
            padded[1..=columns].copy_from_slice(row);
            if wrap {
                (padded[0], padded[columns + 1]) = (row[columns - 1], row[0]);
            }
        }
        if wrap {
            heads.copy_within(rows * width..(rows + 1) * width, 0);
            heads.copy_within(width..2 * width, (rows + 1) * width);
        }

        let mut sites = Vec::with_capacity(heads.len());
        for row in 1..=rows {
            job.deadline.poll(2 * columns)?;
            sites.resize((row + 1) * width, [IS_DETOUR, 0]);
            let [above, level, below] =
                [row - 1, row, row + 1].map(|row| heads[row * width..][..width].windows(3));
            let corner = |head| if diagonals { head } else { NO_SYMBOL };
            let own = |head| {
                OWN_SYMBOL
                    .iter()
                    .fold(0, |bits, (piece, up)| bits | (u32::from(head) & piece) << up)
            };
            for (site, ((above, level), below)) in
                sites[row * width + 1..].iter_mut().zip(above.zip(level).zip(below))
            {
                let upper = [corner(above[0]), above[1], corner(above[2]), level[0]];
                let lower = [level[2], corner(below[0]), below[1], corner(below[2])];
                *site = [u32::from_le_bytes(upper) | own(level[1]), u32::from_le_bytes(lower)];
            }
        }
        sites.resize(heads.len(), [IS_DETOUR, 0]);
        let mut this = Self { topology: job.topology, sites };
        for &cell in &job.faces.special {
            let site = this.site_of(cell);
            this.sites[site as usize][0] |= IS_DETOUR;
        }
        Ok(this)
    }

    /// Sites in a row, with the rim.
    pub(super) fn width(&self) -> u32 {
        self.topology.columns + 2
    }

    pub(super) fn site_of(&self, cell: Cell) -> u32 {
        assert!((cell as usize) < self.topology.size());
        let (row, column) = self.topology.position(cell);
        (row + 1) * self.width() + column + 1
    }

    /// The cell on `site`, or the one across the edge for a site on the rim.
    pub(super) fn cell_of(&self, site: u32) -> Cell {
        let Topology { rows, columns, .. } = self.topology;
        (site / self.width() + rows - 1) % rows * columns
            + (site % self.width() + columns - 1) % columns
    }
}
