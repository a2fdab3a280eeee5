//! Which cells touch which.

use std::ops::Deref;

/// A cell's number, row by row from 0.
pub type Cell = u32;

/// `(rows, columns)`.
pub type Shape = (usize, usize);

/// The geometry of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topology {
    /// How many rows there are.
    pub rows: u32,
    /// How many columns there are.
    pub columns: u32,
    /// Whether a cell has eight neighbours, not four.
    pub diagonals: bool,
    /// Whether opposite edges are joined.
    pub wrap: bool,
}

/// Straight steps come first, so that paths prefer them.
const STEPS: [(i32, i32); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

impl Topology {
    /// How many cells there are, holes included.
    #[inline]
    pub fn size(&self) -> usize {
        self.rows as usize * self.columns as usize
    }

    /// The `(row, column)` of `cell`.
    #[inline]
    pub fn position(&self, cell: Cell) -> (u32, u32) {
        (cell / self.columns, cell % self.columns)
    }

    /// The cell at `(row, column)`, if that is on the grid.
    pub fn cell(&self, (row, column): (i64, i64)) -> Option<Cell> {
        let (rows, columns) = (self.rows.into(), self.columns.into());
        let inside = (0..rows).contains(&row) && (0..columns).contains(&column);
        inside.then(|| (row * columns + column) as Cell)
    }

    /// The cells one step from `cell`, each once, and never `cell` itself.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> Few {
        let (row, column) = self.position(cell);
        let len = if self.diagonals { 8 } else { 4 };
        if row > 0 && column > 0 && row + 1 < self.rows && column + 1 < self.columns {
            let step = |(down, right)| cell.wrapping_add_signed(down * self.columns as i32 + right);
            return Few { items: STEPS.map(step), len };
        }
        let mut near = Few::default();
        for &(down, right) in &STEPS[..len] {
            let mut to = (i64::from(row) + i64::from(down), i64::from(column) + i64::from(right));
            if self.wrap {
                to = (to.0.rem_euclid(self.rows.into()), to.1.rem_euclid(self.columns.into()));
            }
            if let Some(to) = self.cell(to).filter(|to| *to != cell && !near.contains(to)) {
                near.push(to);
            }
        }
        near
    }
}

/// Up to eight numbers, without an allocation.
#[derive(Clone, Copy, Default)]
pub struct Few {
    items: [u32; 8],
    len: usize,
}

impl Few {
    /// Adds an item. There must be room.
    #[inline]
    pub(crate) fn push(&mut self, item: u32) {
        self.items[self.len] = item;
        self.len += 1;
    }
}

impl Deref for Few {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        &self.items[..self.len]
    }
}
