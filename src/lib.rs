//! A scriptable shell for word games.

pub mod error;
pub mod watch;

pub mod words;

pub mod solver;

pub mod engine;

pub mod play;

pub mod games;

/// Settings for a property test that tries the same `cases` on every run.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Default::default()
    }
}
