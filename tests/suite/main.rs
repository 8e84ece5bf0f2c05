//! The one integration test binary: linking is most of what a test run costs.

mod architecture;
mod docs;
mod fuzz;
mod laws;
mod promises;
mod bot;
mod loopback;
mod scripts;
mod secrecy;
mod sixth;
mod support;
mod trust;
