//! Times of day, in seconds from midnight: `20:00`, `8 p.m.`, `20h30`, `noon`.

use chrono::{DateTime, NaiveDate, NaiveTime, TimeDelta, Timelike};
use chrono_tz::Tz;

use super::lengths::{DAY, HOUR, MINUTE, unit};
use super::words::{Read, Words, skip, whole};
use crate::store::Millis;

pub const NOON: u32 = 12 * HOUR;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time {
    /// A whole `DAY` is the midnight that ends the day.
    pub seconds: u32,
    pub form: Form,
    /// It could be before noon or after, as `8` or `8:30` could.
    pub is_open: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `8pm` or `at 8`, which can only be a time.
    Sure,
    /// `20:00`.
    Digits,
    /// `20h` or `1h30`, which may as well be a length.
    Hours,
    /// `8`.
    Number,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Morning,
    Evening,
    Night,
}

impl Half {
    pub fn of(word: &str) -> Option<Self> {
        Some(match word.trim_end_matches('s') {
            "morning" => Self::Morning,
            "afternoon" | "evening" => Self::Evening,
            "night" | "nightly" | "tonight" => Self::Night,
            _ => return None,
        })
    }
}

impl Time {
    fn sure(seconds: u32) -> Self {
        Self { seconds, form: Form::Sure, is_open: false }
    }

    /// Unless it lies in another part of the day.
    pub fn in_the(self, half: Half) -> Option<Self> {
        let start = match half {
            Half::Morning => 0,
            Half::Evening => NOON,
            Half::Night => 18 * HOUR,
        };
        let fits = |seconds: &u32| (seconds + DAY - start) % DAY < NOON;
        let other = self.is_open.then_some((self.seconds + NOON - 1) % DAY + 1);
        [self.seconds].into_iter().chain(other).find(fits).map(Self::sure)
    }
}

pub fn read(words: Words<'_>) -> Read<'_, Time> {
    let (time, rest) = match skip(&["12", "12:00", "twelve"], words) {
        ["noon" | "midday", rest @ ..] => return Some((Time::sure(NOON), rest)),
        ["midnight", rest @ ..] => return Some((Time::sure(DAY), rest)),
        ["half", "past", rest @ ..] => past(30 * MINUTE, rest)?,
        ["quarter", "past", rest @ ..] => past(15 * MINUTE, rest)?,
        _ => figures(words)?,
    };
    let (time, rest) = match rest {
        ["oclock" | "uhr", rest @ ..] | ["o", "clock", rest @ ..] => {
            (Time { form: Form::Sure, ..time }, rest)
        }
        _ => (time, rest),
    };
    match rest {
        [half @ ("am" | "pm"), rest @ ..] | [half @ ("a" | "p"), "m", rest @ ..] => {
            let (seconds, is_late) = (time.seconds, half.starts_with('p'));
            let fits = (HOUR..13 * HOUR).contains(&seconds)
                || (seconds < DAY && is_late == (seconds >= NOON));
            fits.then(|| (Time::sure(seconds % NOON + if is_late { NOON } else { 0 }), rest))
        }
        ["in", "the", half, rest @ ..] | ["at", half @ "night", rest @ ..] => {
            Some((time.in_the(Half::of(half)?)?, rest))
        }
        // The number counts something else.
        [word, ..] | ["-", word, ..] if time.form == Form::Number && unit(word).is_some() => None,
        ["turn" | "turns" | "times" | "x", ..] if time.form == Form::Number => None,
        _ => Some((time, rest)),
    }
}

fn past(seconds: u32, words: Words<'_>) -> Read<'_, Time> {
    let (hour, rest) = whole(words).filter(|(hour, _)| (1..=12).contains(hour))?;
    Some((Time { seconds: hour * HOUR + seconds, form: Form::Sure, is_open: true }, rest))
}

fn figures(words: Words<'_>) -> Read<'_, Time> {
    let (first, rest) = words.split_first()?;
    let two_digits = |text: &str| text.parse::<u32>().ok().filter(|_| text.len() == 2);
    let is_run_together = first.bytes().all(|it| it.is_ascii_digit())
        && (first.len() == 4 || (first.len() == 3 && matches!(rest, ["am" | "pm", ..])));
    let parts = first.split_once([':', '.']);
    let parts = parts.or_else(|| is_run_together.then(|| first.split_at(first.len() - 2)));
    let (hour, minute, form, rest) = if let Some((hour, minute)) = parts {
        let minute = two_digits(minute.strip_suffix(":00").unwrap_or(minute))?;
        let hour = hour.parse().ok()?;
        // `20:00h` and `2000 hours` are times, and `1.25 hours` and `1440 minutes` are not.
        match rest.first().and_then(|word| unit(word)) {
            None => (hour, minute, Form::Digits, rest),
            Some(HOUR) if !first.contains('.') || first.len() == 5 => {
                (hour, minute, Form::Digits, &rest[1..])
            }
            Some(_) if first.contains(':') => (hour, minute, Form::Digits, rest),
            Some(_) => return None,
        }
    } else {
        match whole(words)? {
            (_, ["h", _, word, ..]) if unit(word).is_some() => return None,
            (hour, ["h", minute, rest @ ..]) if two_digits(minute).is_some() => {
                (hour, two_digits(minute)?, Form::Hours, rest)
            }
            (hour, ["h", rest @ ..]) => (hour, 0, Form::Hours, rest),
            (hour, rest) => (hour, 0, Form::Number, rest),
        }
    };
    let seconds = (hour <= 24 && minute < 60).then(|| hour * HOUR + minute * MINUTE)?;
    let is_open = (1..=12).contains(&hour) && !first.starts_with('0') && form != Form::Hours;
    (seconds <= DAY).then_some((Time { seconds, form, is_open }, rest))
}

/// "20:00".
pub fn text(seconds: u32) -> String {
    format!("{:02}:{:02}", seconds / HOUR, seconds % HOUR / MINUTE)
}

/// The date and the time of day that a moment has in a zone.
pub fn local(moment: Millis, zone: Tz) -> Option<(NaiveDate, u32)> {
    let local = DateTime::from_timestamp_millis(moment)?.with_timezone(&zone);
    Some((local.date_naive(), local.num_seconds_from_midnight()))
}

/// An hour that the clocks skip counts as the one after; of one that comes twice, the first.
pub fn moment(date: NaiveDate, seconds: u32, zone: Tz) -> Option<Millis> {
    let at = |seconds: u32| {
        let since_midnight = TimeDelta::seconds(seconds.into());
        let local = date.and_time(NaiveTime::MIN).checked_add_signed(since_midnight)?;
        local.and_local_timezone(zone).earliest()
    };
    Some(at(seconds).or_else(|| at(seconds + HOUR))?.timestamp_millis())
}

/// "8:00pm", which cannot be taken for the morning as "10:00" can.
pub fn twelve_hour(seconds: u32) -> String {
    if seconds == DAY {
        return "midnight".to_owned();
    }
    let half = if seconds < NOON { "am" } else { "pm" };
    format!("{}:{:02}{half}", (seconds / HOUR + 11) % 12 + 1, seconds % HOUR / MINUTE)
}
