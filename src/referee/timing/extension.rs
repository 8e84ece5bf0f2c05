//! How far a GM moves a deadline: by a length, or to a day or a time.

use std::fmt;

use chrono_tz::Tz;

use super::days::Days;
use super::lengths::{DAY, HOUR, length_text};
use super::said::{Said, need_in_range, need_unit};
use super::times::{self, Form};
use super::unclear::{Field, Unclear};
use super::zones;
use crate::store::Millis;

const WANTED: &str = "like 2h, half a day, or until Friday 8pm London";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    /// Seconds.
    By(u32),
    /// With no time of day, the deadline keeps its own.
    Until(Day, Option<u32>, Tz),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Day {
    /// The first of these that comes after the deadline.
    Next(Days),
    FromToday(u64),
}

impl Extension {
    /// A time with no zone is in the `usual` one. An extension cannot be taken back, so if there is
    /// none it is asked for.
    pub fn parse(typed: &str, usual: Option<Tz>) -> Result<Self, Unclear> {
        let field = Field { option: "by", typed, wanted: WANTED };
        need_unit(field)?;
        let said = Said::read(field, 1)?;
        match said.bare_length() {
            Some(length) => need_in_range(field, length).map(Self::By),
            None => said.in_zone(field, |zone| Self::until(field, &said, zone.or(usual))),
        }
    }

    fn until(field: Field, said: &Said, zone: Option<Tz>) -> Result<Self, Unclear> {
        let time = said.time(field)?;
        let day = match (said.days, said.date) {
            (Some(days), None) if days.count() == 1 => Day::Next(days),
            (None, Some(date)) => Day::FromToday(date),
            (None, None) if time.is_some() => Day::Next(Days::ALL),
            _ => return Err(field.must_be(WANTED)),
        };
        let is_start = matches!(said.bound.as_deref(), Some("from" | "between"));
        if is_start || said.length.is_some() || said.except.is_some() {
            return Err(field.must_be(WANTED));
        }
        let is_alone = !said.has_context() && said.bound.is_none();
        let until = |seconds| Self::Until(day, Some(seconds), zone.unwrap_or(Tz::UTC));
        let Some(time) = time else { return Ok(Self::Until(day, None, zone.unwrap_or(Tz::UTC))) };
        match time.form {
            Form::Hours | Form::Number if is_alone => Err(field.must_be(WANTED)),
            // `2h on Friday` may well be a length.
            Form::Hours if !(13 * HOUR..DAY).contains(&time.seconds) => Err(field.must_be(WANTED)),
            Form::Digits if is_alone && (1..7 * HOUR).contains(&time.seconds) => {
                let both = [Self::By(time.seconds), until(time.seconds)];
                Err(field.ask_which(both.map(|it| it.to_string()).into()))
            }
            _ if zone.is_none() => Err(field.refuse("A time of day needs its time zone.")),
            _ if time.is_open => {
                let both = [time.seconds, (time.seconds + DAY / 2) % DAY];
                let sure = |seconds: u32| until(seconds).to_string();
                Err(field.ask_which(both.map(sure).into()))
            }
            _ => Ok(until(time.seconds)),
        }
    }

    /// Where a deadline moves to, unless that is no later.
    pub fn applied(self, deadline: Millis, now: Millis) -> Option<Millis> {
        let (day, time, zone) = match self {
            Self::By(seconds) => return Some(deadline + i64::from(seconds) * 1000),
            Self::Until(day, time, zone) => (day, time, zone),
        };
        let time = time.unwrap_or(times::local(deadline, zone)?.1);
        let moved = match day {
            Day::Next(days) => days.next(time, zone, deadline + 1),
            Day::FromToday(days) => {
                let date = times::local(now, zone)?.0.checked_add_days(chrono::Days::new(days))?;
                times::moment(date, time, zone)
            }
        };
        moved.filter(|moved| *moved > deadline)
    }
}

impl fmt::Display for Extension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (day, time, zone) = match *self {
            Self::By(seconds) => return f.write_str(&length_text(i64::from(seconds) * 1000)),
            Self::Until(day, time, zone) => (day, time, zone),
        };
        let day = match day {
            Day::Next(Days::ALL) => String::new(),
            Day::Next(days) => days.short() + " ",
            Day::FromToday(0) => "today ".to_owned(),
            Day::FromToday(_) => "tomorrow ".to_owned(),
        };
        let time = time.map(|time| times::twelve_hour(time) + " ").unwrap_or_default();
        write!(f, "until {day}{time}{}", zones::name(zone))
    }
}
