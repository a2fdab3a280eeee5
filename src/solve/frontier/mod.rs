//! The vector kernel, for boards of up to [`MAX_CELLS`] cells. docs/design.md explains it.
//!
//! `search.rs` is the one outline. It is compiled once for each kind of [`lanes::Lanes`], and
//! [`Kernel`] picks among them at run time. All of the crate's `unsafe` is in this folder.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod lanes;
mod portable;
mod queue;
mod search;

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::faces::Faces;
use crate::board::Grid;
use crate::dictionary::{Dictionary, NodeId};
use crate::error::quoted;
use crate::{Error, Result, Watch};
pub(super) use search::Buffers;

/// Cells in one *bank*, which is one 32-bit mask.
pub(super) const BANK: usize = 32;

/// The most banks that the kernel is compiled for.
const MAX_BANKS: usize = 4;

/// The most cells that the kernel takes.
pub(super) const MAX_CELLS: usize = MAX_BANKS * BANK;

/// One board for the kernel.
pub(super) struct Job<'a> {
    pub dictionary: &'a Dictionary,
    pub grid: Grid,
    pub faces: &'a Faces,
    pub reuse: bool,
    /// Whether to report the cells of each path.
    pub with_cells: bool,
    pub watch: &'a Watch<'a>,
}

/// Takes words, with repeats, and for each bank the cells of their paths, if those were asked for.
pub(super) trait Report: FnMut(&[NodeId], &[&[u32]]) {}
impl<F: FnMut(&[NodeId], &[&[u32]])> Report for F {}

/// A build of the kernel that this CPU can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(Build);

/// From the fastest to the slowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Build {
    Avx512Popcount,
    Avx512,
    Avx2,
    Portable,
}

impl Build {
    const ALL: [Self; 4] = [Self::Avx512Popcount, Self::Avx512, Self::Avx2, Self::Portable];

    fn name(self) -> &'static str {
        ["avx512", "avx512", "avx2", "portable"][self as usize]
    }

    fn is_supported(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Popcount => avx512::is_supported() && avx512::has_popcount(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => avx512::is_supported(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::is_supported(),
            _ => self == Self::Portable,
        }
    }
}

impl Kernel {
    /// Every build that this CPU can run, the fastest first. The last is the portable one.
    pub fn available() -> impl Iterator<Item = Self> {
        Build::ALL.into_iter().filter(|build| build.is_supported()).map(Self)
    }

    /// The fastest build that is no faster than the one named.
    pub fn at_most(name: &str) -> Result<Self> {
        let limit = Build::ALL.into_iter().find(|build| build.name().eq_ignore_ascii_case(name));
        let kernel = limit.and_then(|limit| Self::available().find(|kernel| kernel.0 >= limit));
        kernel.ok_or_else(|| {
            Error::Invalid(format!(
                "WORDGRID_KERNEL is {}, not avx512, avx2 or portable",
                quoted(name)
            ))
        })
    }

    /// The fastest build that `WORDGRID_KERNEL` allows. The variable is read once.
    pub fn chosen() -> Result<Self> {
        static CHOSEN: AtomicU8 = AtomicU8::new(u8::MAX);
        if let Some(&build) = Build::ALL.get(usize::from(CHOSEN.load(Relaxed))) {
            return Ok(Self(build));
        }
        let name = std::env::var_os("WORDGRID_KERNEL").filter(|name| !name.is_empty());
        let kernel =
            Self::at_most(&name.as_ref().map_or("avx512".into(), |name| name.to_string_lossy()))?;
        CHOSEN.store(kernel.0 as u8, Relaxed);
        Ok(kernel)
    }

    /// `"avx512"`, `"avx2"` or `"portable"`.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// Reports the words on a board. Gives `false` if it has too many cells or too many paths,
    /// in which case only some of its words have been reported.
    pub(super) fn search(
        self,
        job: &Job,
        buffers: &mut Buffers,
        report: &mut impl Report,
    ) -> Result<bool> {
        match job.grid.size().div_ceil(BANK) {
            1 => self.search_banks::<1>(job, buffers, report),
            2 => self.search_banks::<2>(job, buffers, report),
            3 => self.search_banks::<3>(job, buffers, report),
            MAX_BANKS => self.search_banks::<MAX_BANKS>(job, buffers, report),
            _ => Ok(false),
        }
    }

    fn search_banks<const BANKS: usize>(
        self,
        job: &Job,
        buffers: &mut Buffers,
        report: &mut impl Report,
    ) -> Result<bool> {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a `Kernel` is only ever made of a build that the CPU supports.
            Build::Avx512Popcount => unsafe {
                avx512::search_with_popcount::<BANKS>(job, buffers, report)
            },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Build::Avx512 => unsafe { avx512::search::<BANKS>(job, buffers, report) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Build::Avx2 => unsafe { avx2::search::<BANKS>(job, buffers, report) },
            _ => search::search::<_, BANKS>(portable::Portable, job, buffers, report),
        }
    }
}
