//! Running out of memory as an error. Rust aborts the whole process when an allocation fails.
//!
//! Every list that grows with the input is allocated here. Large ones also leave some headroom, and a
//! [`Deadline`](crate::Deadline) checks for that now and then, which covers the many small
//! allocations in between.

use std::collections::TryReserveError;

use crate::{Error, Result};

/// Above glibc's largest threshold for `mmap`, so that asking for it changes nothing in the heap.
const HEADROOM: usize = 40 << 20;

/// Smaller allocations fit in the headroom, and asking would cost more than they do.
const SMALL: usize = 2 << 20;

/// Fails unless `bytes` more, and some headroom, can be allocated. It is for memory that a library
/// allocates, which has no way to fail.
#[inline]
pub(crate) fn ensure(bytes: usize) -> Result<()> {
    if bytes < SMALL { Ok(()) } else { ensure_headroom(bytes) }
}

/// As [`ensure`], however few the `bytes`. The memory is reserved and freed, but never touched.
#[cold]
pub(crate) fn ensure_headroom(bytes: usize) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(bytes.saturating_add(HEADROOM)).map_err(|_| Error::OutOfMemory)?;
    drop(std::hint::black_box(trial));
    Ok(())
}

/// Makes room in `list` for `more` items.
#[inline]
pub(crate) fn grow<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    if list.capacity() - list.len() < more {
        list.try_reserve(more).map_err(|_| Error::OutOfMemory)?;
        if list.capacity() * size_of::<T>() >= SMALL {
            ensure_headroom(0)?;
        }
    }
    Ok(())
}

/// Takes the result of a hash table's `try_reserve`.
#[inline]
pub(crate) fn grow_table(reserved: std::result::Result<(), TryReserveError>) -> Result<()> {
    reserved.map_err(|_| Error::OutOfMemory)
}

/// An empty list with room for `size` items.
#[inline]
pub(crate) fn with_capacity<T>(size: usize) -> Result<Vec<T>> {
    let mut list = Vec::new();
    grow(&mut list, size)?;
    Ok(list)
}

/// As `vec![item; size]`.
#[inline]
pub(crate) fn filled<T: Clone>(item: T, size: usize) -> Result<Vec<T>> {
    if size.saturating_mul(size_of::<T>()) >= SMALL {
        // Only the macro leaves pages of zeros untouched, and it cannot fail, so ask first.
        return ensure(size.saturating_mul(size_of::<T>())).map(|()| vec![item; size]);
    }
    let mut list = with_capacity(size)?;
    list.resize(size, item);
    Ok(list)
}

/// A list of `items`, whose number is known.
#[inline]
pub(crate) fn list<T>(
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
) -> Result<Vec<T>> {
    let items = items.into_iter();
    let mut list = with_capacity(items.len())?;
    list.extend(items);
    Ok(list)
}

/// Adds `item` to `list`.
#[inline]
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    grow(list, 1)?;
    list.push(item);
    Ok(())
}

/// Makes room in `text` for `more` bytes.
#[inline]
pub(crate) fn grow_text(text: &mut String, more: usize) -> Result<()> {
    if text.capacity() - text.len() < more {
        text.try_reserve(more).map_err(|_| Error::OutOfMemory)?;
        if text.capacity() >= SMALL {
            ensure_headroom(0)?;
        }
    }
    Ok(())
}

/// Collects `items`, up to the first error.
pub(crate) fn collect<T, E: From<Error>>(
    items: impl Iterator<Item = std::result::Result<T, E>>,
) -> std::result::Result<Vec<T>, E> {
    let mut list = Vec::new();
    for item in items {
        push(&mut list, item?)?;
    }
    Ok(list)
}
