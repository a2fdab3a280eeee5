//! Lists of partial paths as parallel columns, so that a vector holds one field of many paths.

use std::marker::PhantomData;

use super::lanes::{Lanes, MAX_WIDTH};

/// The memory for queues, which is kept from one board to the next.
#[derive(Default)]
pub struct Storage(Vec<u32>);

impl Storage {
    /// At least `size` numbers, starting on a cache line.
    #[inline(always)]
    pub(super) fn lend(&mut self, size: usize) -> &mut [u32] {
        if self.0.len() < size + MAX_WIDTH {
            self.0 = vec![0; size + MAX_WIDTH];
        }
        let misaligned = self.0.as_ptr().align_offset(64).min(MAX_WIDTH);
        &mut self.0[misaligned..]
    }
}

/// Rows of numbers. There is room for `ROWS` rows, and one vector past them.
///
/// The columns lie a constant distance apart, so one pointer and one index reach them all. A hot
/// loop works on a copy, which stays in registers, and writes it back when it is done.
#[derive(Clone, Copy)]
pub(super) struct Queue<'a, const ROWS: usize> {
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

    /// One field of every row. No copy of the queue may be written to while this is held.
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

    /// Adds the row that [`Self::set_next`] has filled, and tells whether there was room.
    #[inline(always)]
    pub fn accept_next(&mut self) -> bool {
        let fits = self.room() > 0;
        self.len += usize::from(fits);
        fits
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

    /// `N` fields, from `column` on, of the rows from `row` on.
    ///
    /// # Safety
    /// As for [`Self::at`], for each of the columns.
    #[inline(always)]
    pub unsafe fn load<L: Lanes, const N: usize>(
        &self,
        lanes: L,
        column: usize,
        row: usize,
    ) -> [L::Vector; N] {
        let mut fields = [lanes.splat(0); N];
        for (column, field) in (column..).zip(&mut fields) {
            // SAFETY: the caller's promise.
            *field = unsafe { lanes.load(self.at(column, row)) };
        }
        fields
    }

    /// Writes fields, from `column` on, of the rows after the last. They count once `len` grows.
    ///
    /// # Safety
    /// The columns must be the queue's, and `len` at most `ROWS`.
    #[inline(always)]
    pub unsafe fn write<L: Lanes, const N: usize>(
        &mut self,
        lanes: L,
        column: usize,
        fields: [L::Vector; N],
    ) {
        // By value, the array would go through the stack, and the loop would not always unroll.
        for (offset, &field) in fields.iter().enumerate() {
            // SAFETY: the caller's promise.
            unsafe { lanes.store(self.at(column + offset, self.len), field) }
        }
    }

    /// As [`Self::write`], but for the chosen lanes alone.
    ///
    /// # Safety
    /// As for [`Self::write`].
    #[inline(always)]
    unsafe fn write_chosen<L: Lanes, const N: usize>(
        &mut self,
        lanes: L,
        choice: L::Choice,
        column: usize,
        mut fields: [L::Vector; N],
    ) {
        for field in &mut fields {
            *field = lanes.compress(*field, choice);
        }
        // SAFETY: the caller's promise.
        unsafe { self.write(lanes, column, fields) }
    }

    /// Adds a row for each lane in which `test` is not 0, with these fields first.
    ///
    /// # Safety
    /// As for [`Self::write`], and there must be room for those rows.
    #[inline(always)]
    pub unsafe fn keep<L: Lanes, const N: usize>(
        &mut self,
        lanes: L,
        test: L::Vector,
        fields: [L::Vector; N],
    ) {
        // SAFETY: the caller's promise.
        unsafe { self.keep_with(lanes, test, fields, []) }
    }

    /// As [`Self::keep`], with `more` fields after the first.
    ///
    /// # Safety
    /// As for [`Self::keep`].
    #[inline(always)]
    pub unsafe fn keep_with<L: Lanes, const N: usize, const MORE: usize>(
        &mut self,
        lanes: L,
        test: L::Vector,
        fields: [L::Vector; N],
        more: [L::Vector; MORE],
    ) {
        let (choice, count) = lanes.nonzero(test);
        // SAFETY: the caller's promise.
        unsafe {
            self.write_chosen(lanes, choice, 0, fields);
            self.write_chosen(lanes, choice, N, more);
        }
        self.len += count;
    }
}
