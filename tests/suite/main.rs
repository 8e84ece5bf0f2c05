//! All integration tests but the play scripts, in one binary: linking is most of what a test run costs.

mod architecture;
mod bot;
mod computers;
mod cut_short;
mod databases;
mod docs;
mod files;
mod fixtures;
mod fuzz;
mod laws;
mod loopback;
mod menus;
mod odds;
mod pings;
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
