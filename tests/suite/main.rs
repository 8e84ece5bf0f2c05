//! The one integration test binary: linking is most of what a test run costs.

mod architecture;
mod bot;
mod computers;
mod databases;
mod docs;
mod fixtures;
mod fuzz;
mod laws;
mod loopback;
mod odds;
mod promises;
mod scenarios;
mod scripts;
mod secrecy;
mod sixth;
mod store;
mod support;
mod trust;
