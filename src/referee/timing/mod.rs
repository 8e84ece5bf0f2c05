//! Lengths, times of day, days and time zones: reading them as people type them, and when turns close.
//!
//! `words` splits a text, `lengths`, `times`, `days` and `zones` each read one kind of thing from
//! the words, and `said` gathers those. `schedule`, `extension` and `quiet_hours` say what they
//! mean together.

mod days;
mod extension;
mod lengths;
mod quiet_hours;
mod said;
mod schedule;
#[cfg(test)]
mod tests;
mod times;
mod unclear;
mod words;
mod zone_names;
mod zones;

pub(crate) use extension::Extension;
pub(crate) use lengths::{DAY, length_text, roughly};
pub(crate) use quiet_hours::QuietHours;
pub(crate) use said::length;
pub(crate) use schedule::Schedule;
pub(crate) use unclear::Unclear;
