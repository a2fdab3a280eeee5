//! Rows of numbers stored as parallel columns, so that one vector holds one field of many rows.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use super::{Lanes, MAX_WIDTH};
use crate::{Result, memory};

/// The memory for queues, which is kept from one search to the next.
#[derive(Default)]
pub struct Storage(Vec<u32>);

impl Storage {
    /// At least `size` numbers, starting on a cache line.
    #[inline(always)]
    pub fn lend(&mut self, size: usize) -> Result<&mut [u32]> {
        if self.0.len() < size + MAX_WIDTH {
            self.0 = memory::filled(0, size + MAX_WIDTH)?;
        }
        let misaligned = self.0.as_ptr().align_offset(64).min(MAX_WIDTH);
        Ok(&mut self.0[misaligned..])
    }
}

/// A list of up to `ROWS` rows. Each column has room for one more vector past them, so a whole
/// vector can always be stored after the last row.
///
/// The columns lie a constant distance apart, so a loop reaches them all with two registers.
pub struct Queue<'a, const ROWS: usize> {
    data: *mut u32,
    columns: usize,
    /// At most `ROWS`.
    len: usize,
    storage: PhantomData<&'a mut [u32]>,
}

impl<'a, const ROWS: usize> Queue<'a, ROWS> {
    /// One vector of slack would do. Five keep the columns out of each other's cache sets.
    const STRIDE: usize = ROWS + 5 * MAX_WIDTH;

    /// The numbers that [`Self::new`] takes from its storage.
    pub const fn size(columns: usize) -> usize {
        columns * Self::STRIDE
    }

    /// An empty queue in the front of `storage`, which is left with the rest.
    #[inline(always)]
    pub fn new(storage: &mut &'a mut [u32], columns: usize) -> Self {
        let data = storage.split_off_mut(..Self::size(columns)).expect("enough storage was lent");
        Self { data: data.as_mut_ptr(), columns, len: 0, storage: PhantomData }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Borrows the queue for a hot loop. The loop works on a local copy of the pointer and the
    /// length, which the compiler keeps in registers, and the length is written back at the end.
    #[inline(always)]
    pub fn local(&mut self) -> Local<'_, ROWS> {
        Local { copy: Queue { storage: PhantomData, ..*self }, len: &mut self.len }
    }

    /// How many more rows fit.
    #[inline(always)]
    pub fn room(&self) -> usize {
        ROWS - self.len
    }

    /// Drops the rows from `len` on. They can still be loaded until they are overwritten.
    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Adds `count` rows that [`Self::store`] has filled.
    ///
    /// # Safety
    /// There must be room for them.
    #[inline(always)]
    pub unsafe fn grow(&mut self, count: usize) {
        debug_assert!(count <= self.room());
        self.len += count;
    }

    /// One field of every row.
    #[inline(always)]
    pub fn column(&self, column: usize) -> &[u32] {
        assert!(column < self.columns);
        // SAFETY: the column was just checked, and `len` is at most `ROWS`.
        unsafe { std::slice::from_raw_parts(self.at(column, 0), self.len) }
    }

    /// Adds one row, and tells whether there was room for it.
    #[inline(always)]
    pub fn push(&mut self, fields: impl IntoIterator<Item = u32>) -> bool {
        for (column, field) in (0..self.columns).zip(fields) {
            // SAFETY: the column is one of the queue's, and `len` is at most `ROWS`.
            unsafe { *self.at(column, self.len) = field }
        }
        let fits = self.room() > 0;
        self.len += usize::from(fits);
        fits
    }

    /// Where a field lies. A whole vector from there is within the storage.
    ///
    /// # Safety
    /// `column` must be one of the queue's, and `row` at most `ROWS`.
    #[inline(always)]
    pub unsafe fn at(&self, column: usize, row: usize) -> *mut u32 {
        debug_assert!(column < self.columns && row <= ROWS);
        // SAFETY: the caller's promise.
        unsafe { self.data.add(column * Self::STRIDE + row) }
    }

    /// `N` fields, from `column` on, of one vector of rows.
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

    /// Writes `N` fields, from `column` on, of one vector of rows.
    ///
    /// # Safety
    /// As for [`Self::at`], for each of the columns.
    #[inline(always)]
    pub unsafe fn store<L: Lanes, const N: usize>(
        &mut self,
        lanes: L,
        column: usize,
        row: usize,
        fields: [L::Vector; N],
    ) {
        // Iterating by value would copy the array through the stack.
        for (offset, &field) in fields.iter().enumerate() {
            // SAFETY: the caller's promise.
            unsafe { lanes.store(self.at(column + offset, row), field) }
        }
    }

    /// Adds a row for each lane in which `test` is not 0. Its fields are `first`, then `more`.
    ///
    /// The chosen lanes move to the front and the whole vector is stored, so there is no branch.
    ///
    /// # Safety
    /// The queue must have that many columns, and room for those rows.
    #[inline(always)]
    pub unsafe fn keep<L: Lanes, const N: usize, const MORE: usize>(
        &mut self,
        lanes: L,
        test: L::Vector,
        first: [L::Vector; N],
        more: [L::Vector; MORE],
    ) {
        // SAFETY: the caller's promise.
        unsafe { self.keep_chosen(lanes, lanes.nonzero(test), first, more) }
    }

    /// As [`Self::keep`], given what [`Lanes::nonzero`] made of the test.
    ///
    /// # Safety
    /// As for [`Self::keep`].
    #[inline(always)]
    pub unsafe fn keep_chosen<L: Lanes, const N: usize, const MORE: usize>(
        &mut self,
        lanes: L,
        (choice, count): (L::Choice, usize),
        mut first: [L::Vector; N],
        mut more: [L::Vector; MORE],
    ) {
        for fields in [&mut first[..], &mut more[..]] {
            for field in fields {
                *field = lanes.compress(*field, choice);
            }
        }
        // SAFETY: the caller's promise, and `len` is at most `ROWS`.
        unsafe {
            self.store(lanes, 0, self.len, first);
            self.store(lanes, N, self.len, more);
            self.grow(count);
        }
    }
}

/// See [`Queue::local`].
pub struct Local<'a, const ROWS: usize> {
    copy: Queue<'a, ROWS>,
    len: &'a mut usize,
}

impl<'a, const ROWS: usize> Deref for Local<'a, ROWS> {
    type Target = Queue<'a, ROWS>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.copy
    }
}

impl<const ROWS: usize> DerefMut for Local<'_, ROWS> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.copy
    }
}

impl<const ROWS: usize> Drop for Local<'_, ROWS> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.len = self.copy.len;
    }
}
