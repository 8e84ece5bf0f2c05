//! A turn's length, for users of the library. A campaign keeps a `Schedule`, which can also have set
//! days.

use std::fmt;

use chrono::{NaiveTime, TimeDelta, Timelike};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};

use super::timing::{self, Schedule};
use crate::rules::seam::{Length, Refusal};
use crate::store::Millis;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Pace {
    /// Seconds.
    Every(u32),
    Daily(NaiveTime, Tz),
}

impl Pace {
    pub const EXAMPLES: [&str; 6] =
        ["24h", "15m", "5m", "1h", "daily 20:00 Europe/London", "daily 20:00 America/New_York"];

    /// Reads `15m` or `daily 20:00 Europe/London`.
    pub fn parse(typed: &str) -> Result<Self, Refusal> {
        Self::of(Schedule::parse(typed)?, typed)
    }

    fn of(schedule: Schedule, typed: &str) -> Result<Self, Refusal> {
        match schedule.as_daily() {
            Some((time, zone)) => {
                Ok(Self::Daily(NaiveTime::MIN + TimeDelta::seconds(time.into()), zone))
            }
            None if schedule.zone().is_none() => Ok(Self::Every(schedule.seconds())),
            None => Err(Refusal::value("turn", typed, "a length, or a time on every day")),
        }
    }

    fn schedule(self) -> Schedule {
        match self {
            Self::Every(seconds) => Schedule::every(seconds),
            Self::Daily(time, zone) => Schedule::daily(time.num_seconds_from_midnight(), zone),
        }
    }

    pub fn seconds(self) -> u32 {
        self.schedule().seconds()
    }

    /// When a window that opens now closes.
    pub fn deadline(self, length: Length, now: Millis) -> Millis {
        self.schedule().deadline(length, now)
    }

    /// How long before a turn's close those with no order are reminded. A very short turn has no
    /// reminder.
    pub fn reminder(self) -> Option<Millis> {
        self.schedule().reminder()
    }
}

/// Reads `90s`, `1h 30m` or `half an hour` as seconds.
pub fn duration(option: &str, typed: &str) -> Result<u32, Refusal> {
    Ok(timing::length(option, typed)?)
}

/// "1h 30m".
pub fn length_text(millis: Millis) -> String {
    timing::length_text(millis)
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from(self.schedule()))
    }
}

impl From<Pace> for String {
    fn from(pace: Pace) -> Self {
        pace.to_string()
    }
}

impl TryFrom<String> for Pace {
    type Error = Refusal;

    fn try_from(stored: String) -> Result<Self, Refusal> {
        Self::of(Schedule::stored(&stored)?, &stored)
    }
}

#[cfg(test)]
mod tests {
    use chrono::DateTime;

    use super::*;

    fn closes(pace: &str, from: &str, turns: usize) -> Vec<String> {
        let pace = Pace::parse(pace).unwrap();
        let start = DateTime::parse_from_rfc3339(from).unwrap().timestamp_millis();
        let all = std::iter::successors(Some(start), |now| Some(pace.deadline(Length::Turn, *now)));
        all.skip(1)
            .take(turns)
            .map(|at| DateTime::from_timestamp_millis(at).unwrap().format("%d %H:%M").to_string())
            .collect()
    }

    #[test]
    fn a_local_time_holds_across_both_clock_changes() {
        let pace = "daily 20:00 Europe/London";
        assert_eq!(closes(pace, "2027-03-26T20:00:00Z", 3), ["27 20:00", "28 19:00", "29 19:00"]);
        assert_eq!(closes(pace, "2027-10-29T19:00:00Z", 3), ["30 19:00", "31 20:00", "01 20:00"]);
    }

    #[test]
    fn the_skipped_hour_and_the_doubled_hour_each_close_once() {
        let pace = "daily 01:30 Europe/London";
        assert_eq!(closes(pace, "2027-03-27T01:30:00Z", 2), ["28 01:30", "29 00:30"]);
        assert_eq!(closes(pace, "2027-10-30T00:30:00Z", 2), ["31 00:30", "01 01:30"]);
    }

    #[test]
    fn a_new_turn_lasts_at_least_half_a_day() {
        assert_eq!(closes("daily 8pm", "2027-01-05T08:00:00Z", 1), ["05 20:00"]);
        assert_eq!(closes("daily 8pm", "2027-01-05T08:00:01Z", 1), ["06 20:00"]);
    }

    #[test]
    fn lengths_read_as_people_type_them_and_store_unchanged() {
        for (typed, stored) in [
            ("15M", "15m"),
            ("1 day", "24h"),
            ("90s", "1m 30s"),
            ("Daily at 8:30 PM new york", "daily 20:30 America/New_York"),
        ] {
            assert_eq!(Pace::parse(typed).unwrap().to_string(), stored);
            assert_eq!(Pace::parse(stored), Pace::parse(typed));
        }
        for typed in [
            "4s",
            "",
            "soon",
            "15",
            "99999999999999999999d",
            "daily 25:00",
            "daily 20:00 Mars/Olympus",
        ] {
            assert!(Pace::parse(typed).is_err(), "{typed}");
        }
    }
}
