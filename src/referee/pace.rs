//! How long a turn lasts.

use std::fmt;
use std::time::Duration;

use chrono::{DateTime, NaiveDate, NaiveTime, TimeDelta};
use chrono_tz::{TZ_VARIANTS, Tz};
use serde::{Deserialize, Serialize};

use crate::rules::seam::{Length, Refusal};
use crate::store::Millis;
use crate::text::{count, names};

const SHORTEST: u32 = 5;
const MINUTE: u32 = 60;
const HOUR: u32 = 60 * MINUTE;
const DAY: u32 = 24 * HOUR;
const LONGEST: u32 = 30 * DAY;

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

    /// Those that a GM picks from.
    pub(crate) const USUAL: [Self; 7] = [
        Self::Every(5 * MINUTE),
        Self::Every(15 * MINUTE),
        Self::Every(HOUR),
        Self::Every(6 * HOUR),
        Self::Every(12 * HOUR),
        Self::Every(DAY),
        Self::Every(2 * DAY),
    ];

    /// "15 minutes a turn".
    pub(crate) fn phrase(self) -> String {
        match self {
            Self::Daily(time, zone) => {
                format!("Turns close daily at {} {}", time.format("%H:%M"), zone.name())
            }
            Self::Every(seconds) => {
                let units = [(DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")];
                let whole = units.into_iter().find(|(unit, _)| seconds.is_multiple_of(*unit));
                let (unit, name) = whole.unwrap_or((1, "second"));
                format!("{} a turn", count(seconds / unit, name))
            }
        }
    }

    /// Reads `15m` or `daily 20:00 Europe/London`.
    pub fn parse(typed: &str) -> Result<Self, Refusal> {
        let lower = typed.trim().to_lowercase();
        let Some(rest) = lower.strip_prefix("daily") else {
            return match duration("turn", typed)? {
                seconds if seconds < SHORTEST => Err(Refusal::value("turn", typed, "at least 5s")),
                seconds => Ok(Self::Every(seconds)),
            };
        };
        let rest = rest.replace(" pm", "pm").replace(" am ", "am ");
        let mut words = rest.split_whitespace().filter(|word| *word != "at");
        let Some(time) = words.next() else { return Ok(Self::Every(DAY)) };
        let time = clock_time(time)
            .ok_or_else(|| Refusal::value("turn", typed, "like daily 20:00 Europe/London"))?;
        let zone = words.collect::<Vec<_>>().join("_");
        if zone.is_empty() {
            return Ok(Self::Daily(time, Tz::UTC));
        }
        let by_name =
            || names::find("time zone", &zone, TZ_VARIANTS.iter().map(|zone| (zone.name(), *zone)));
        Ok(Self::Daily(time, Tz::from_str_insensitive(&zone).or_else(|_| by_name())?))
    }

    pub fn seconds(self) -> u32 {
        match self {
            Self::Every(seconds) => seconds,
            Self::Daily(..) => DAY,
        }
    }

    /// When a window that opens now closes.
    pub fn deadline(self, length: Length, now: Millis) -> Millis {
        let after = |seconds: u32| now + i64::from(seconds.max(SHORTEST)) * 1000;
        match (length, self) {
            (Length::Turn, Self::Every(seconds)) | (Length::Seconds(seconds), _) => after(seconds),
            (Length::Part(parts), _) => after(self.seconds() / parts.max(1)),
            // A turn lasts at least half its length.
            (Length::Turn, Self::Daily(time, zone)) => {
                next_daily(time, zone, after(DAY / 2)).unwrap_or(after(DAY))
            }
        }
    }

    /// How long before a turn's close those with no order are reminded. A very short turn has no
    /// reminder.
    pub fn reminder(self) -> Option<Millis> {
        (self.seconds() >= 60).then(|| i64::from((self.seconds() / 5).min(3 * 60 * 60)) * 1000)
    }
}

fn next_daily(time: NaiveTime, zone: Tz, earliest: Millis) -> Option<Millis> {
    let on = |day: NaiveDate| {
        // An hour that the clocks skip counts as the one after; of one that comes twice, the first.
        let local = day.and_time(time);
        let at = |hours: i64| (local + TimeDelta::hours(hours)).and_local_timezone(zone).earliest();
        Some(at(0).or_else(|| at(1))?.timestamp_millis())
    };
    let today = DateTime::from_timestamp_millis(earliest)?.with_timezone(&zone).date_naive();
    today.pred_opt()?.iter_days().take(4).filter_map(on).find(|close| *close >= earliest)
}

/// `20:00`, `20.00`, `20`, `8pm` or `8:30pm`.
fn clock_time(typed: &str) -> Option<NaiveTime> {
    let digits = typed.trim_end_matches(['a', 'p', 'm']);
    let (hour, minute) = digits.split_once([':', '.']).unwrap_or((digits, "0"));
    let hour = match (hour.parse::<u32>().ok()?, &typed[digits.len()..]) {
        (hour, "") => hour,
        (hour @ 1..=12, "am") => hour % 12,
        (hour @ 1..=12, "pm") => hour % 12 + 12,
        _ => return None,
    };
    NaiveTime::from_hms_opt(hour, minute.parse().ok()?, 0)
}

/// Reads `90s`, `15m`, `1h 30m` or `2 days` as seconds.
pub fn duration(option: &str, typed: &str) -> Result<u32, Refusal> {
    // In lower case, since humantime takes M for months.
    let seconds =
        humantime::parse_duration(&typed.trim().to_lowercase()).map(|length| length.as_secs());
    let seconds = seconds
        .ok()
        .and_then(|seconds| u32::try_from(seconds).ok())
        .filter(|s| (1..=LONGEST).contains(s));
    seconds.ok_or_else(|| {
        Refusal::value(option, typed, "a length of time such as 15m or 24h, up to 30 days")
    })
}

/// "1h 30m".
pub fn length_text(millis: Millis) -> String {
    match (millis.max(0) as u64).div_ceil(1000) {
        seconds if seconds == u64::from(DAY) => "24h".to_owned(),
        seconds => humantime::format_duration(Duration::from_secs(seconds)).to_string(),
    }
}

/// "8 hours" or "30 days", rounded up.
pub(crate) fn roughly(seconds: u64) -> String {
    let fits = |(unit, _): &(u32, &str)| seconds >= 2 * u64::from(*unit);
    let (unit, name) =
        [(DAY, "day"), (HOUR, "hour")].into_iter().find(fits).unwrap_or((MINUTE, "minute"));
    count(seconds.div_ceil(unit.into()), name)
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Every(seconds) => f.write_str(&length_text(i64::from(*seconds) * 1000)),
            Self::Daily(time, zone) => write!(f, "daily {} {}", time.format("%H:%M"), zone.name()),
        }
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
        Self::parse(&stored)
    }
}

#[cfg(test)]
mod tests {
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
