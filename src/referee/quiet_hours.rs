//! The hours of each day in which nothing makes a sound for a person.

use std::fmt;

use chrono::{DateTime, NaiveTime};
use chrono_tz::Tz;

use super::pace::Pace;
use crate::rules::seam::{Length, Refusal};
use crate::store::Millis;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QuietHours {
    from: NaiveTime,
    to: NaiveTime,
    pub zone: Tz,
}

impl QuietHours {
    /// Reads `22:00-07:00 Europe/London` or `10pm to 7am`. With no zone, they are in `usual`.
    pub fn parse(typed: &str, usual: Tz) -> Result<Self, Refusal> {
        let wrong = || Refusal::value("quiet", typed, "like 22:00-07:00 Europe/London, or none");
        let text = format!("{} ", typed.to_lowercase()).replace('–', "-").replace(" to ", "-");
        let text = text.replace(" pm ", "pm ").replace(" am ", "am ");
        let (from, rest) = text.split_once('-').ok_or_else(wrong)?;
        let (to, zone) = rest.trim_start().split_once(' ').ok_or_else(wrong)?;
        let time = |typed: &str| match Pace::parse(&format!("daily {}", typed.replace(' ', ""))) {
            Ok(Pace::Daily(time, _)) => Ok(time),
            _ => Err(wrong()),
        };
        let (from, to) = (time(from)?, time(to)?);
        if from == to {
            return Err(Refusal::value("quiet", typed, "two different times"));
        }
        Ok(Self { from, to, zone: if zone.trim().is_empty() { usual } else { Self::zone(zone)? } })
    }

    /// Reads the name of a time zone, or of its city.
    pub fn zone(typed: &str) -> Result<Tz, Refusal> {
        match Pace::parse(&format!("daily 0:00 {typed}"))? {
            Pace::Daily(_, zone) => Ok(zone),
            Pace::Every(_) => Err(Refusal::value("zone", typed, "like Europe/London")),
        }
    }

    pub fn in_zone(self, zone: Tz) -> Self {
        Self { zone, ..self }
    }

    /// Reads what `Display` wrote. An empty text stands for none.
    pub fn stored(text: &str) -> Option<Self> {
        Some(text).filter(|text| !text.is_empty()).and_then(|text| Self::parse(text, Tz::UTC).ok())
    }

    pub fn cover(self, now: Millis) -> bool {
        let Some(now) = DateTime::from_timestamp_millis(now) else { return false };
        let time = now.with_timezone(&self.zone).time();
        if self.from < self.to {
            (self.from..self.to).contains(&time)
        } else {
            !(self.to..self.from).contains(&time)
        }
    }

    /// A coming time at which they begin, and one at which they end.
    pub fn coming(self, now: Millis) -> [Millis; 2] {
        [self.from, self.to].map(|time| Pace::Daily(time, self.zone).deadline(Length::Turn, now))
    }
}

impl fmt::Display for QuietHours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{} {}", self.from.format("%H:%M"), self.to.format("%H:%M"), self.zone.name())
    }
}

#[cfg(test)]
mod tests {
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
        ] {
            let hours = QuietHours::parse(typed, Tz::Europe__Paris).unwrap();
            assert_eq!(
                (hours.to_string().as_str(), QuietHours::stored(stored)),
                (stored, Some(hours))
            );
        }
        for typed in ["", "-", "22:00", "22-", "25-7", "7-7", "night", "22-7 Mars/Olympus"] {
            assert!(QuietHours::parse(typed, Tz::UTC).is_err(), "{typed}");
        }
    }
}
