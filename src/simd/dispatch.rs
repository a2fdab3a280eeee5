//! Choosing the build of the kernel that suits the CPU.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::lanes::Task;
use super::portable::Portable;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512, portable};
use crate::error::quoted;
use crate::{Error, Result};

/// A build of the vector code that this CPU can run. The default is the portable one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kernel(Build);

/// From the fastest to the slowest. On x86-64, two kernels come with and without some later
/// instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Build {
    Avx512Vbmi,
    Avx512,
    Avx2,
    Neon,
    PortablePopcount,
    #[default]
    Portable,
}

impl Build {
    const ALL: [Self; 6] = [
        Self::Avx512Vbmi,
        Self::Avx512,
        Self::Avx2,
        Self::Neon,
        Self::PortablePopcount,
        Self::Portable,
    ];

    fn is_supported(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        return match self {
            Self::Avx512Vbmi => avx512::has_vbmi(),
            Self::Avx512 => avx512::is_supported(),
            Self::Avx2 => avx2::is_supported(),
            Self::Neon => false,
            Self::PortablePopcount => is_x86_feature_detected!("popcnt"),
            Self::Portable => true,
        };
        #[cfg(not(target_arch = "x86_64"))]
        return match self {
            Self::Neon => cfg!(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            )),
            _ => self == Self::Portable,
        };
    }
}

impl Kernel {
    /// Every build that this CPU can run, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Build::ALL.into_iter().filter(|build| build.is_supported()).map(Self)
    }

    /// The fastest build that `WORDGRID_KERNEL` allows. A name rules out the kernels before it in
    /// the order `avx512`, `avx2`, `neon`, `portable`, on any CPU. The variable is read once.
    #[inline]
    pub fn chosen() -> Result<Self> {
        static CHOSEN: AtomicU8 = AtomicU8::new(u8::MAX);
        if let Some(&build) = Build::ALL.get(usize::from(CHOSEN.load(Relaxed))) {
            return Ok(Self(build));
        }
        let name = std::env::var_os("WORDGRID_KERNEL").filter(|name| !name.is_empty());
        let name = name.as_ref().map_or("avx512".into(), |name| name.to_string_lossy());
        let mut allowed = Build::ALL
            .into_iter()
            .map(Self)
            .skip_while(|kernel| !kernel.name().eq_ignore_ascii_case(&name));
        let kernel = allowed.find(|kernel| kernel.0.is_supported()).ok_or_else(|| {
            let name = quoted(&name);
            Error::Invalid(format!("WORDGRID_KERNEL is {name}, not avx512, avx2, neon or portable"))
        })?;
        CHOSEN.store(kernel.0 as u8, Relaxed);
        Ok(kernel)
    }

    /// `"avx512"`, `"avx2"`, `"neon"` or `"portable"`.
    pub fn name(self) -> &'static str {
        ["avx512", "avx512", "avx2", "neon", "portable", "portable"][self.0 as usize]
    }

    /// Whether lanes can each use their own row of a table at little cost.
    pub fn has_fast_rows(self) -> bool {
        self.0 == Build::Avx512Vbmi
    }

    /// Runs this kernel's build of `task`.
    #[inline(always)]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a `Kernel` is only ever made of a build that the CPU supports.
        unsafe {
            match self.0 {
                Build::Avx512Vbmi => return avx512::run_with_vbmi(task),
                Build::Avx512 => return avx512::run(task),
                Build::Avx2 => return avx2::run(task),
                Build::PortablePopcount => return portable::run_with_popcount(task),
                Build::Neon | Build::Portable => {}
            }
        }
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        if self.0 == Build::Neon {
            return super::neon::run(task);
        }
        run_anywhere(task)
    }
}

#[inline(never)]
fn run_anywhere<T: Task>(task: T) -> T::Output {
    task.run(Portable)
}
