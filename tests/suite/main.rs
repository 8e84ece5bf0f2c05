//! The one integration test binary: linking is most of what a test run costs.

mod scripts;
mod support;
