//! Bounds have 16 bits, so they count in steps of some points. To round up keeps them bounds.

use super::layout::Weight;

/// The mark starts at up to so many steps, which leaves it room to rise.
const MAX_FIRST_MARK: u64 = Weight::MAX as u64 / 2;

/// The points in a step.
#[derive(Clone, Copy)]
pub struct Scale(u64);

impl Scale {
    /// The finest step that suits `mark` and words of these `values`. It is a multiple of their
    /// common divisor, so most points need no rounding.
    pub fn new(values: &[u64], mark: u64) -> Self {
        let divisor = values.iter().copied().fold(0, gcd).max(1);
        let multiple = mark.div_ceil(divisor).div_ceil(MAX_FIRST_MARK);
        Self(divisor.saturating_mul(multiple.max(1)))
    }

    /// The steps in `points`, or the largest weight if they are more.
    pub fn steps(self, points: u64) -> Weight {
        points.div_ceil(self.0).try_into().unwrap_or(Weight::MAX)
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
