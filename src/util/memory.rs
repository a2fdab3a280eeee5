//! Running out of memory as an error. Rust aborts the whole process when an allocation fails.
//!
//! Code calls [`ensure`] or [`grow`] before an allocation that grows with the input. Both also ask
//! for some headroom, and a [`Deadline`](crate::Deadline) does so now and then, which covers the
//! many small allocations in between.

use crate::{Error, Result};

/// Above glibc's largest threshold for `mmap`, so that asking for it changes nothing in the heap.
const HEADROOM: usize = 40 << 20;

/// Smaller allocations fit in the headroom, and asking would cost more than they do.
const SMALL: usize = 2 << 20;

/// Fails unless `bytes` more, and some headroom, can be allocated.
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

/// Makes room in `text` for `more` bytes.
#[inline]
pub(crate) fn grow_text(text: &mut String, more: usize) -> Result<()> {
    if text.capacity() - text.len() < more {
        ensure(text.capacity().max(more))?;
        text.try_reserve(more).map_err(|_| Error::OutOfMemory)?;
    }
    Ok(())
}

/// Collects `items`, up to the first error.
pub(crate) fn collect<T, E: From<Error>>(
    items: impl Iterator<Item = std::result::Result<T, E>>,
) -> std::result::Result<Vec<T>, E> {
    let mut list = Vec::new();
    for item in items {
        grow(&mut list, 1)?;
        list.push(item?);
    }
    Ok(list)
}
