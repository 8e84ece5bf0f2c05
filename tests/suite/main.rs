//! The one integration test binary: linking is most of what a test run costs.

mod fuzz;
mod laws;
mod promises;
mod scripts;
mod secrecy;
mod support;
mod trust;
