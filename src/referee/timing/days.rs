//! Days of the week: `Mon-Fri`, `Sundays`, `weekends`.

use chrono::Datelike;
use chrono_tz::Tz;

use super::times;
use super::words::{Read, Words, skip};
use crate::store::Millis;
use crate::text::{capital, list};

const NAMES: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// A bit for each day, from Monday.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Days(u8);

impl Days {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b111_1111);
    const WEEKDAYS: Self = Self(0b001_1111);
    const WEEKEND: Self = Self(0b110_0000);

    pub fn with(self, more: Self) -> Self {
        Self(self.0 | more.0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Days count from a Monday, and on into later weeks.
    pub fn has(self, day: u32) -> bool {
        self.0 & (1 << (day % 7)) != 0
    }

    pub fn each(self) -> impl Iterator<Item = u32> {
        (0..7).filter(move |day| self.has(*day))
    }

    /// The first moment from `earliest` on that is at this time on one of these days.
    pub fn next(self, time: u32, zone: Tz, earliest: Millis) -> Option<Millis> {
        let dates = times::local(earliest, zone)?.0.pred_opt()?.iter_days().take(10);
        let dates = dates.filter(|date| self.has(date.weekday().num_days_from_monday()));
        dates.filter_map(|date| times::moment(date, time, zone)).find(|at| *at >= earliest)
    }

    /// "Mon, Wed, Fri".
    pub fn short(self) -> String {
        self.names(|name| capital(&name[..3])).join(", ")
    }

    /// "Mondays and Fridays".
    pub fn long(self) -> String {
        list(self.names(|name| capital(name) + "s"))
    }

    fn names(self, show: impl Fn(&str) -> String) -> Vec<String> {
        match self {
            Self::WEEKDAYS => vec!["weekdays".to_owned()],
            Self::WEEKEND => vec!["weekends".to_owned()],
            _ => self.each().map(|day| show(NAMES[day as usize])).collect(),
        }
    }
}

/// A day, a run of days, or a word for several.
pub fn read(words: Words<'_>) -> Read<'_, Days> {
    let run = day(skip(&["from"], words)).and_then(|(first, rest)| match rest {
        ["-" | "to" | "through" | "thru" | "till" | "until", rest @ ..] => {
            let (last, rest) = day(rest)?;
            // `Mon-Wed-Fri` is a list.
            let is_list = matches!(rest, ["-", next @ ..] if day(next).is_some());
            let days = (first..=first + (last + 7 - first) % 7).map(|day| Days(1 << (day % 7)));
            (!is_list).then(|| (days.fold(Days::NONE, Days::with), rest))
        }
        _ => None,
    });
    run.or_else(|| match words {
        ["weekday" | "weekdays" | "weeknights" | "workday" | "workdays", rest @ ..]
        | ["week" | "work" | "working" | "business", "day" | "days", rest @ ..]
        | ["m", "-", "f", rest @ ..] => Some((Days::WEEKDAYS, rest)),
        ["weekend" | "weekends", rest @ ..] => Some((Days::WEEKEND, rest)),
        ["mwf", rest @ ..] => Some((Days(0b001_0101), rest)),
        _ => {
            let (first, mut rest) = day(words)?;
            let mut days = Days(1 << first);
            while let Some((next, after)) = day(skip(&["-", "and"], rest)) {
                if matches!(after, ["-" | "to", ..]) && rest[0] != "-" {
                    break;
                }
                (days, rest) = (days.with(Days(1 << next)), after);
            }
            Some((days, rest))
        }
    })
}

fn day(words: Words<'_>) -> Read<'_, u32> {
    let (word, rest) = words.split_first()?;
    let stem = word.strip_suffix('s').unwrap_or(word);
    let is_enough = stem.len() >= 3 || ["tu", "th"].contains(word);
    let found = (0..).zip(NAMES).find(|(_, name)| is_enough && name.starts_with(stem))?;
    Some((found.0, rest))
}
