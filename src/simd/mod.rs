//! Vectors of 32-bit numbers on each kind of CPU, and queues of them. Nothing here knows of words.
//!
//! An algorithm is written once as a [`Task`], against [`Lanes`]. [`Kernel::run`] picks the build
//! of it that suits the CPU.
#![allow(unsafe_code)]

/// Defines methods of [`Lanes`] that are each one expression of instructions.
macro_rules! operations {
    ($($name:ident($($argument:ident),*) => $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: Self::Vector),*) -> Self::Vector {
            // SAFETY: `self` exists only on a CPU that has these instructions.
            unsafe { $body }
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod dispatch;
mod fetch;
mod filter;
mod lanes;
mod marks;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
mod queue;
mod rows;

pub use dispatch::Kernel;
pub(crate) use fetch::{Fetched, prefetch};
pub use lanes::{Lanes, MAX_WIDTH, Pair, Task};
pub(crate) use queue::{Queue, Storage};
pub use rows::{BitMaps, ROWS, Rows};
