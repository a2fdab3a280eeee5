//! Which cells touch. Nothing else in the crate decides that.

use arrayvec::ArrayVec;

use super::CellSet;

/// A cell's number, row by row from 0.
pub type Cell = u32;

/// `(rows, columns)`.
pub type Shape = (usize, usize);

/// A move to a neighbour, as `(down, right)`.
pub type Step = (i32, i32);

/// Steps along rows and columns come first, so that paths prefer them to diagonals.
const STEPS: [Step; 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// The shape of a board, and the steps that a path may take on it.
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
    /// Whether a path keeps the direction of its first step.
    pub straight: bool,
}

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

    /// The cell at `(row, column)`, if that is on the board.
    #[inline]
    pub fn cell(&self, (row, column): (i64, i64)) -> Option<Cell> {
        let (rows, columns) = (self.rows.into(), self.columns.into());
        let inside = (0..rows).contains(&row) && (0..columns).contains(&column);
        inside.then(|| (row * columns + column) as Cell)
    }

    /// As [`Self::cell`], but a position past a joined edge is a cell on the other side.
    #[inline]
    pub(crate) fn wrapped_cell(&self, (row, column): (i64, i64)) -> Option<Cell> {
        let wrapped = || (row.rem_euclid(self.rows.into()), column.rem_euclid(self.columns.into()));
        self.cell((row, column)).or_else(|| self.wrap.then(wrapped).and_then(|at| self.cell(at)))
    }

    /// The steps that a path may take.
    #[inline]
    pub(crate) fn steps(&self) -> &'static [Step] {
        &STEPS[..if self.diagonals { 8 } else { 4 }]
    }

    /// The cells one step from `cell`, each once, and never `cell` itself.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> ArrayVec<Cell, 8> {
        self.reached(cell, self.steps())
    }

    /// As [`Self::neighbours`], but by these steps alone.
    #[inline]
    pub(crate) fn reached(&self, cell: Cell, steps: &[Step]) -> ArrayVec<Cell, 8> {
        let ((row, column), mut near) = (self.position(cell), ArrayVec::new());
        for &(down, right) in steps {
            let to = (i64::from(row) + i64::from(down), i64::from(column) + i64::from(right));
            // On a narrow board with joined edges, two steps can reach the same cell.
            let is_new = |to: &Cell| !self.wrap || (*to != cell && !near.contains(to));
            near.extend(self.wrapped_cell(to).filter(is_new));
        }
        near
    }

    /// The cells to which `path`, which must have a cell, can go on, used or not.
    pub(crate) fn onward(&self, path: &[Cell]) -> ArrayVec<Cell, 8> {
        match *path {
            [.., before, last] if self.straight => self.reached(last, &[self.step(before, last)]),
            _ => self.neighbours(path[path.len() - 1]),
        }
    }

    /// The step from a cell to its neighbour. If a joined edge gives two ways, it is the direct one.
    pub fn step(&self, from: Cell, to: Cell) -> Step {
        let along = |from: u32, to: u32| match to as i32 - from as i32 {
            apart @ -1..=1 => apart,
            over_the_edge => -over_the_edge.signum(),
        };
        let (from, to) = (self.position(from), self.position(to));
        (along(from.0, to.0), along(from.1, to.1))
    }

    /// Whether the step from a cell to its neighbour changes both its row and its column.
    #[inline]
    pub(crate) fn is_diagonal(&self, from: Cell, to: Cell) -> bool {
        if self.wrap || self.columns == 2 {
            return !matches!(self.step(from, to), (0, _) | (_, 0));
        }
        // Elsewhere the cells' numbers tell, which spares two divisions.
        ![1, self.columns].contains(&from.abs_diff(to))
    }

    /// The step that crosses a diagonal one. Any other step gives its own two cells.
    pub(crate) fn crossing(&self, from: Cell, to: Cell) -> (Cell, Cell) {
        let (from, to) = (self.position(from), self.position(to));
        (from.0 * self.columns + to.1, to.0 * self.columns + from.1)
    }

    /// The line of `length` cells that has `cell` at place `at`, if it stays within the edges.
    #[inline]
    pub(crate) fn line(
        &self,
        (cell, at): (Cell, usize),
        (down, right): Step,
        length: usize,
    ) -> Option<impl Iterator<Item = usize> + Clone + use<>> {
        let (row, column) = self.position(cell);
        let end = |place: usize| {
            let along = |from, step| i64::from(from) + i64::from(step) * (place as i64 - at as i64);
            self.cell((along(row, down), along(column, right)))
        };
        let (first, stride) = (end(0)? as i32, down * self.columns as i32 + right);
        end(length - 1).map(|_| (0..length as i32).map(move |n| (first + n * stride) as usize))
    }

    /// The sets of steps that one path may mix: all of them, or on a straight board each alone.
    pub(crate) fn headings(&self) -> impl Iterator<Item = &'static [Step]> + use<> {
        self.steps().chunks(if self.straight { 1 } else { STEPS.len() })
    }

    /// The fewest steps between two positions, if no hole is in the way.
    #[inline]
    pub(crate) fn distance(&self, from: (u32, u32), to: (u32, u32)) -> usize {
        let along = |apart: u32, size: u32| if self.wrap { apart.min(size - apart) } else { apart };
        let (down, across) =
            (along(from.0.abs_diff(to.0), self.rows), along(from.1.abs_diff(to.1), self.columns));
        (if self.diagonals { down.max(across) } else { down + across }) as usize
    }

    /// A function from a set of cells to the set of all their neighbours.
    #[inline]
    pub(crate) fn spread<Set: CellSet>(self) -> impl Fn(&Set) -> Set {
        let (size, columns) = (self.size(), self.columns as isize);
        let column = |at| Set::of(size, (0..self.rows).map(|row| row * self.columns + at));
        let (all, first, last) = (Set::full(size), column(0), column(self.columns - 1));
        let (not_first, not_last) = (all.clone().without(&first), all.clone().without(&last));
        #[inline(always)]
        move |cells| {
            let mut near = Set::empty(size);
            near.add_shifted(cells, 1, &not_first);
            near.add_shifted(cells, -1, &not_last);
            if self.wrap && self.columns > 1 {
                near.add_shifted(cells, 1 - columns, &first);
                near.add_shifted(cells, columns - 1, &last);
            }
            // A diagonal step is a step sideways and then a step up or down.
            let from = if self.diagonals { &near.clone().or(cells) } else { cells };
            near.add_shifted(from, columns, &all);
            near.add_shifted(from, -columns, &all);
            if self.wrap && self.rows > 1 {
                near.add_shifted(from, size as isize - columns, &all);
                near.add_shifted(from, columns - size as isize, &all);
            }
            near
        }
    }

    /// The rotations and mirrors of the shape, each as a map of cells. The identity comes first.
    pub fn symmetries(self) -> impl Iterator<Item = impl Fn(Cell) -> Cell + Copy> {
        (0..if self.rows == self.columns { 8 } else { 4 }).map(move |symmetry: u8| {
            move |cell| {
                let (row, column) = self.position(cell);
                let row = if symmetry & 1 == 0 { row } else { self.rows - 1 - row };
                let column = if symmetry & 2 == 0 { column } else { self.columns - 1 - column };
                let (row, column) = if symmetry & 4 == 0 { (row, column) } else { (column, row) };
                row * self.columns + column
            }
        })
    }
}
