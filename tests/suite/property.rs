//! Property tests draw new inputs at each run. A failure prints its input, and saves it in
//! `tests/regressions` to be tried first from then on.

use proptest::prelude::*;
use proptest::test_runner::{FileFailurePersistence, TestRunner};

/// `cases` cases, or as many as `PROPTEST_CASES` asks for.
pub fn config(cases: u32) -> ProptestConfig {
    let saved = FileFailurePersistence::Direct("tests/regressions");
    let config = ProptestConfig { cases, ..ProptestConfig::with_failure_persistence(saved) };
    proptest::test_runner::contextualize_config(config)
}

/// Runs a test that plays a game from a seed. A smaller seed is no simpler, so none is sought.
pub fn for_seeds(cases: u32, test: impl Fn(u64)) {
    let mut runner = TestRunner::new(config(cases));
    let result = runner.run(&any::<u64>().no_shrink(), |seed| {
        test(seed);
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
}
