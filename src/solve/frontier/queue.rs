//! Lists of partial paths as parallel columns, so that a vector holds one field of many paths.

use std::marker::PhantomData;

use super::lanes::{Lanes, MAX_WIDTH};

/// Rows of `columns` numbers. There is room for `ROWS` rows, and one vector past them.
///
/// The columns lie a constant distance apart, so one pointer and one index reach them all.
pub struct Queue<'a, const ROWS: usize> {
    data: *mut u32,
    columns: usize,
    pub len: usize,
    storage: PhantomData<&'a mut [u32]>,
}

impl<'a, const ROWS: usize> Queue<'a, ROWS> {
    /// More than one vector of slack keeps the columns out of each other's cache sets.
    const STRIDE: usize = ROWS + 5 * MAX_WIDTH;

    /// The numbers that [`Self::new`] takes from its storage.
    pub const fn size(columns: usize) -> usize {
        columns * Self::STRIDE
    }

    /// An empty queue in the front of `storage`, which is left with the rest.
    #[inline(always)]
    pub fn new(storage: &mut &'a mut [u32], columns: usize) -> Self {
        let (data, rest) = std::mem::take(storage).split_at_mut(Self::size(columns));
        *storage = rest;
        Self { data: data.as_mut_ptr(), columns, len: 0, storage: PhantomData }
    }

    /// How many more rows fit.
    #[inline(always)]
    pub fn room(&self) -> usize {
        ROWS - self.len
    }

    /// One field of every row.
    #[inline(always)]
    pub fn column(&self, column: usize) -> &[u32] {
        assert!(column < self.columns && self.len <= ROWS);
        // SAFETY: just checked.
        unsafe { std::slice::from_raw_parts(self.at(column, 0), self.len) }
    }

    /// Sets one field of the row after the last.
    #[inline(always)]
    pub fn set_next(&mut self, column: usize, value: u32) {
        assert!(column < self.columns && self.len <= ROWS);
        // SAFETY: just checked.
        unsafe { *self.at(column, self.len) = value }
    }

    /// Where a field lies. A whole vector there is within the storage.
    ///
    /// # Safety
    /// `column` must be one of the queue's, and `row` at most `ROWS`.
    #[inline(always)]
    pub unsafe fn at(&self, column: usize, row: usize) -> *mut u32 {
        debug_assert!(column < self.columns && row <= ROWS);
        // SAFETY: the caller's promise.
        unsafe { self.data.add(column * Self::STRIDE + row) }
    }

    /// One field of the rows from `row` on.
    ///
    /// # Safety
    /// As for [`Self::at`].
    #[inline(always)]
    pub unsafe fn load<L: Lanes>(&self, lanes: L, column: usize, row: usize) -> L::Vector {
        // SAFETY: the caller's promise.
        unsafe { lanes.load(self.at(column, row)) }
    }

    /// Writes one field of the rows after the last. They count once `len` is raised.
    ///
    /// # Safety
    /// `column` must be one of the queue's, and `len` at most `ROWS`.
    #[inline(always)]
    pub unsafe fn append<L: Lanes>(&mut self, lanes: L, column: usize, values: L::Vector) {
        // SAFETY: the caller's promise.
        unsafe { lanes.store(self.at(column, self.len), values) }
    }
}
