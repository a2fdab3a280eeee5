//! What the Rust tests share.

use proptest::test_runner::{Config, RngSeed};

/// So many cases, the same on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(9202), failure_persistence: None, ..Config::default() }
}
