//! Random choices that are the same on every machine and in every release.
//!
//! Only the raw bits come from a library: its distributions, and the platform's `ln`, may change.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A seeded stream of choices.
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number below `bound`, each equally likely (Lemire's method). `bound` must not be 0.
    pub(super) fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Whether annealing at `temperature` accepts a step that makes things worse by `loss`.
    pub(super) fn accepts(&mut self, loss: f64, temperature: f64) -> bool {
        const STEPS: usize = 1 << 30;
        loss <= 0.0 || loss < -temperature * ln((self.below(STEPS) + 1) as f64 / STEPS as f64)
    }
}

/// The natural logarithm of a positive number, to ten digits, by exactly rounded steps alone.
pub(super) fn ln(x: f64) -> f64 {
    const FRACTION_BITS: u32 = 52;
    let exponent = (x.to_bits() >> FRACTION_BITS) as i32 - 1023;
    let mantissa = f64::from_bits(x.to_bits() & ((1 << FRACTION_BITS) - 1) | 1.0_f64.to_bits());
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    let series = (0..10).rev().fold(0.0, |sum, k| sum * z * z + 1.0 / f64::from(2 * k + 1));
    f64::from(exponent) * std::f64::consts::LN_2 + 2.0 * z * series
}

#[cfg(test)]
mod tests {
    #[test]
    fn ln_is_close_to_the_platforms() {
        for x in [1e-9, 0.3, 1.0, 1.999, 2.0, 3625.0, 9e18] {
            assert!((super::ln(x) - x.ln()).abs() < 1e-10, "{x}");
        }
    }
}
