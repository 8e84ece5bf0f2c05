//! The hours of each day in which nothing makes a sound for a person.

use std::fmt;

use chrono_tz::Tz;

use super::days::Days;
use super::lengths::DAY;
use super::said::Said;
use super::times::{self, Form, Half, NOON, Time};
use super::unclear::{Field, Unclear};
use super::zones;
use crate::store::Millis;

const WANTED: &str = "like 22:00-07:00 Europe/London, or none";

/// Its times are seconds from midnight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QuietHours {
    from: u32,
    to: u32,
    pub zone: Tz,
}

impl QuietHours {
    /// Reads `22:00-07:00 Europe/London` or `10pm to 7am`. With no zone, they are in `usual`.
    pub fn parse(typed: &str, usual: Tz) -> Result<Self, Unclear> {
        let field = Field { option: "quiet", typed, wanted: WANTED };
        let said = Said::read(field, 2)?;
        said.in_zone(field, |zone| {
            let zone = zone.unwrap_or(usual);
            let (from, to) = ends(field, &said)?;
            let hours = |from, to| Self { from: from % DAY, to: to % DAY, zone };
            let as_typed = hours(from.seconds, to.seconds);
            let later_start = hours(from.seconds + NOON, to.seconds);
            let later_end = hours(from.seconds, to.seconds + NOON);
            // Few are quiet for most of the day: `10-7am` starts in the evening.
            let is_long = as_typed.length() > NOON;
            let is_late = from.seconds > NOON;
            match (from.is_open, to.is_open) {
                _ if as_typed.length() == 0 => Err(field.must_be("two different times")),
                (true, true) if is_long && !is_written_out(typed, as_typed) => {
                    Err(field.ask_which([later_start, later_end].map(|it| it.to_string()).into()))
                }
                (true, false) if is_long && to.form == Form::Sure => Ok(later_start),
                (false, true) if is_long && from.form == Form::Sure && !is_late => Ok(later_end),
                _ => Ok(as_typed),
            }
        })
    }

    fn length(self) -> u32 {
        (self.to + DAY - self.from) % DAY
    }

    /// Reads a time zone and nothing else.
    pub fn zone(typed: &str) -> Result<Tz, Unclear> {
        let field = Field { option: "zone", typed, wanted: "like Europe/London, EST or UTC+2" };
        let said = Said::read(field, 0)?;
        let has_more = said.length.is_some() || said.names_days() || !said.times.is_empty();
        let has_more = has_more || said.half.is_some() || said.date.is_some();
        said.in_zone(field, |zone| {
            zone.filter(|_| !has_more).ok_or_else(|| field.must_be(field.wanted))
        })
    }

    pub fn in_zone(self, zone: Tz) -> Self {
        Self { zone, ..self }
    }

    pub fn to_stored(self) -> String {
        format!("{} {}", self.span(), self.zone.name())
    }

    /// Reads what [`to_stored`](Self::to_stored) wrote. An empty text stands for none.
    pub fn stored(text: &str) -> Option<Self> {
        let (text, zone) = zones::split_stored(text);
        Some(text).filter(|text| !text.is_empty()).and_then(|text| Self::parse(text, zone).ok())
    }

    fn span(self) -> String {
        format!("{}-{}", times::text(self.from), times::text(self.to))
    }

    pub fn cover(self, now: Millis) -> bool {
        let Some((_, time)) = times::local(now, self.zone) else { return false };
        (time + DAY - self.from) % DAY < self.length()
    }

    /// A coming time at which they begin, and one at which they end.
    pub fn coming(self, now: Millis) -> [Millis; 2] {
        [self.from, self.to].map(|time| Days::ALL.next(time, self.zone, now).unwrap_or(now))
    }
}

fn ends(field: Field, said: &Said) -> Result<(Time, Time), Unclear> {
    if said.names_days() || said.date.is_some() {
        return Err(field.refuse("Quiet hours are the same on every day."));
    }
    let is_daily = said.length.is_none_or(|length| length == DAY)
        && said.half.is_none_or(|half| half == Half::Night);
    match said.times[..] {
        [from, to] if is_daily => Ok((from, to)),
        _ => Err(field.must_be(WANTED)),
    }
}

/// `11:00-10:00` is by the 24-hour clock, where `11-10` may not be.
fn is_written_out(typed: &str, hours: QuietHours) -> bool {
    [hours.from, hours.to].into_iter().all(|time| typed.contains(&times::text(time)))
}

impl fmt::Display for QuietHours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.span(), zones::name(self.zone))
    }
}

#[cfg(test)]
mod tests {
    use chrono::DateTime;

    use super::*;

    fn covered<const N: usize>(hours: &str, times: [&str; N]) -> [bool; N] {
        let hours = QuietHours::stored(hours).unwrap();
        times.map(|at| hours.cover(DateTime::parse_from_rfc3339(at).unwrap().timestamp_millis()))
    }

    #[test]
    fn a_night_runs_past_midnight_and_follows_the_local_clock() {
        let night = "22:00-07:00 Europe/London";
        let winter = ["2027-01-04T21:59:59Z", "2027-01-04T22:00:00Z", "2027-01-05T06:59:59Z"];
        assert_eq!(covered(night, winter), [false, true, true]);
        assert_eq!(covered(night, ["2027-07-04T21:00:00Z", "2027-07-05T06:00:00Z"]), [true, false]);
        let day = ["2027-01-04T00:00:00Z", "2027-01-04T08:00:00Z"];
        assert_eq!(covered("09:00-17:00 Asia/Tokyo", day), [true, false]);
    }

    #[test]
    fn hours_read_as_people_type_them_and_store_unchanged() {
        for (typed, stored) in [
            ("10 PM to 7:30 am new york", "22:00-07:30 America/New_York"),
            ("23 – 8", "23:00-08:00 Europe/Paris"),
            ("0:00-6:00 America/Port-au-Prince", "00:00-06:00 America/Port-au-Prince"),
            ("1-2 Etc/GMT-3", "01:00-02:00 Etc/GMT-3"),
            ("from 10 p.m. until 7 a.m. GMT+2", "22:00-07:00 Etc/GMT-2"),
            ("EST, between midnight and 8am", "00:00-08:00 America/New_York"),
            ("22:00 -07:00 -05:00", "22:00-07:00 Etc/GMT+5"),
            ("22h30–7h", "22:30-07:00 Europe/Paris"),
            ("2200-0700 UK time", "22:00-07:00 Europe/London"),
            ("every night 10 at night to 7 in the morning", "22:00-07:00 Europe/Paris"),
            ("10-7am", "22:00-07:00 Europe/Paris"),
            ("9am-5", "09:00-17:00 Europe/Paris"),
            ("11:00-10:00", "11:00-10:00 Europe/Paris"),
        ] {
            let hours = QuietHours::parse(typed, Tz::Europe__Paris).unwrap();
            assert_eq!(
                (hours.to_stored().as_str(), QuietHours::stored(stored)),
                (stored, Some(hours))
            );
        }
        for typed in [
            "",
            "-",
            "22:00",
            "22-",
            "25-7",
            "7-7",
            "night",
            "22-7 Mars/Olympus",
            "11-7",
            "22-7 IST",
            "22-7 weekdays",
            "22-7-9",
        ] {
            assert!(QuietHours::parse(typed, Tz::UTC).is_err(), "{typed}");
        }
    }
}
