//! All integration tests but the play scripts, in one binary: linking is most of what a test run costs.

mod architecture;
mod bot;
mod computers;
mod databases;
mod docs;
mod exports;
mod files;
mod fixtures;
mod fuzz;
mod laws;
mod loopback;
mod menus;
mod moves;
mod odds;
mod promises;
mod property;
mod released;
mod scenarios;
mod scripts;
mod secrecy;
mod sixth;
mod snapshots;
mod source;
mod store;
mod support;
mod trust;
