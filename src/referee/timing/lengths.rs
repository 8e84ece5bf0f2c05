//! Lengths of time, in seconds: `90m`, `half an hour`, `every other day`.

use std::time::Duration;

use super::words::{Read, Words, skip, whole};
use crate::store::Millis;
use crate::text::count;

pub const MINUTE: u32 = 60;
pub const HOUR: u32 = 60 * MINUTE;
pub const DAY: u32 = 24 * HOUR;
pub const WEEK: u32 = 7 * DAY;
pub const LONGEST: u32 = 30 * DAY;

pub fn unit(word: &str) -> Option<u32> {
    Some(match word {
        "s" | "sec" | "secs" | "second" | "seconds" => 1,
        "m" | "min" | "mins" | "minute" | "minutes" => MINUTE,
        "h" | "hr" | "hrs" | "hour" | "hours" => HOUR,
        "d" | "day" | "days" => DAY,
        "w" | "wk" | "wks" | "week" | "weeks" => WEEK,
        "fortnight" | "fortnights" => 2 * WEEK,
        "month" | "months" => LONGEST,
        _ => return None,
    })
}

/// A length, or how often something happens: `twice a day` is 12 hours.
pub fn read(words: Words<'_>) -> Read<'_, u32> {
    let often = match words {
        ["once", rest @ ..] => Some((1, rest)),
        ["twice", rest @ ..] => Some((2, rest)),
        _ => whole(words).and_then(|(times, rest)| match rest {
            ["x" | "time" | "times" | "turn" | "turns", rest @ ..] => Some((times, rest)),
            ["a" | "an" | "per", ..] => Some((times, rest)),
            _ => None,
        }),
    };
    let Some((times, rest)) = often else { return sum(words) };
    let (length, rest) = sum(rest).or_else(|| sum(skip(&["per", "every", "each"], rest)))?;
    Some((length.checked_div(times)?, rest))
}

/// Each unit is smaller than the one before, so `2 days a week` is no sum.
fn sum(words: Words<'_>) -> Read<'_, u32> {
    let adverbs = [
        ("hourly", HOUR),
        ("daily", DAY),
        ("everyday", DAY),
        ("weekly", WEEK),
        ("fortnightly", 2 * WEEK),
        ("monthly", LONGEST),
    ];
    let (first, after) = words.split_first()?;
    if let Some((_, length)) = adverbs.iter().find(|(word, _)| word == first) {
        return Some((*length, after));
    }
    let Some(((mut total, mut last), mut rest)) = term(words) else {
        let is_whole = ["minute", "hour", "day", "week", "fortnight", "month"].contains(first);
        let unit = unit(first).filter(|_| is_whole)?;
        let (number, rest) = and_a_half(1.0, after);
        return Some(((number * f64::from(unit)) as u32, rest));
    };
    while let Some(((more, unit), after)) = term(skip(&["and"], rest)).filter(|it| it.0.1 < last) {
        (total, last, rest) = (total.saturating_add(more), unit, after);
    }
    Some((total, rest))
}

/// A number and its unit, as the length and that unit.
fn term(words: Words<'_>) -> Read<'_, (u32, u32)> {
    let (number, rest) = number(words)?;
    let (number, rest) = and_a_half(number, rest);
    let (word, rest) = skip(&["-", "more", "extra"], rest).split_first()?;
    let (unit, (number, rest)) = (unit(word)?, and_a_half(number, rest));
    Some((((number * f64::from(unit)).round() as u32, unit), rest))
}

fn number(words: Words<'_>) -> Read<'_, f64> {
    let of_a = |rest| skip(&["a", "an"], skip(&["of", "-"], rest));
    Some(match skip(&["a"], words) {
        ["couple", rest @ ..] => (2.0, of_a(rest)),
        ["half", rest @ ..] => (0.5, of_a(rest)),
        ["quarter", rest @ ..] => (0.25, of_a(rest)),
        ["three", "quarters", rest @ ..] => (0.75, of_a(rest)),
        ["every", "other" | "second", rest @ ..] | ["every", "2", "nd", rest @ ..] => (2.0, rest),
        ["every", "third", rest @ ..] | ["every", "3", "rd", rest @ ..] => (3.0, rest),
        _ => match words {
            ["a" | "an" | "another", rest @ ..] => (1.0, rest),
            [decimal, rest @ ..] if decimal.contains('.') => (decimal.parse().ok()?, rest),
            _ => whole(words).map(|(number, rest)| (f64::from(number), rest))?,
        },
    })
}

fn and_a_half(number: f64, words: Words<'_>) -> (f64, Words<'_>) {
    words.strip_prefix(&["and", "a", "half"]).map_or((number, words), |rest| (number + 0.5, rest))
}

/// "1h 30m".
pub fn length_text(millis: Millis) -> String {
    match (millis.max(0) as u64).div_ceil(1000) {
        seconds if seconds == u64::from(DAY) => "24h".to_owned(),
        seconds => humantime::format_duration(Duration::from_secs(seconds)).to_string(),
    }
}

/// "90 minutes".
pub fn exactly(seconds: u32) -> String {
    let units = [(DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")];
    let whole = units.into_iter().find(|(unit, _)| seconds.is_multiple_of(*unit));
    let (unit, name) = whole.unwrap_or((1, "second"));
    count(seconds / unit, name)
}

/// "8 hours" or "30 days", rounded up.
pub fn roughly(seconds: u64) -> String {
    let fits = |(unit, _): &(u32, &str)| seconds >= 2 * u64::from(*unit);
    let (unit, name) =
        [(DAY, "day"), (HOUR, "hour")].into_iter().find(fits).unwrap_or((MINUTE, "minute"));
    count(seconds.div_ceil(unit.into()), name)
}
