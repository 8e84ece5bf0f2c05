//! All that a typed time says, in whatever order. Every word is accounted for.

use chrono_tz::Tz;

use super::days::{self, Days};
use super::lengths::{self, LONGEST, WEEK};
use super::times::{self, Form, Half, Time};
use super::unclear::{Field, Unclear};
use super::words::{self, MINUS, Words};
use super::zones::{self, Kind, Mention};

const MAX_CHARS: usize = 200;
const A_LENGTH: &str = "a length of time such as 15m or 24h, up to 30 days";

/// Words that add nothing to the others.
#[rustfmt::skip]
const FILLERS: [&str; 31] = [
    "a", "an", "and", "another", "by", "close", "closes", "closing", "deadline", "deadlines", "due",
    "end", "ends", "extra", "for", "in", "is", "later", "long", "longer", "more", "on", "only",
    "please", "sharp", "the", "time", "timezone", "turn", "turns", "zone",
];

#[derive(Default)]
pub struct Said {
    pub length: Option<u32>,
    pub times: Vec<Time>,
    pub days: Option<Days>,
    pub except: Option<Days>,
    /// A part of the day that stands apart from the time, as in `every evening at 8`.
    pub half: Option<Half>,
    /// How many days from today.
    pub date: Option<u64>,
    /// `from`, `until` or the like, which only some readers can use.
    pub bound: Option<String>,
    has_dash: bool,
    zones: Vec<Mention>,
}

impl Said {
    /// A dash can be an offset's sign only after so many `times` of day.
    pub fn read(field: Field, times: usize) -> Result<Self, Unclear> {
        let mut said = Self::default();
        // In lower case, since humantime takes M for months.
        if let Ok(length) = humantime::parse_duration(&field.typed.trim().to_lowercase()) {
            said.length = Some(length.as_secs().try_into().unwrap_or(u32::MAX));
            return Ok(said);
        }
        if field.typed.chars().nth(MAX_CHARS).is_some() {
            return Err(field.must_be(&format!("at most {MAX_CHARS} characters long")));
        }
        let words = words::split(field.typed);
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let mut rest = &words[..];
        while let Some(word) = rest.first() {
            rest = said.take(rest, times).ok_or_else(|| said.blame(field, word, rest))?;
        }
        Ok(said)
    }

    /// Why the first of some words was not taken.
    fn blame(&self, field: Field, word: &str, words: Words) -> Unclear {
        if let Some(guess) = self.zones.iter().find(|zone| zone.kind == Kind::Guess) {
            field.unknown(&guess.typed)
        } else if lengths::read(words).is_some() {
            field.refuse("That has two different lengths.")
        } else if ["+", "utc", "gmt"].contains(&word) {
            field.refuse("No time zone has that offset.")
        } else {
            field.unknown(word)
        }
    }

    /// Notes what the words begin with, and gives those after it.
    fn take<'a>(&mut self, words: Words<'a>, times: usize) -> Option<Words<'a>> {
        if let Some((zone, rest)) = zones::offset(words, self.times.len() >= times) {
            self.zones.push(zone);
            return Some(rest);
        }
        self.take_days(words).or_else(|| self.take_time(words)).or_else(|| {
            match lengths::read(words).or_else(|| every(words)) {
                Some((length, rest)) => self.set_length(length).then_some(rest),
                None => self.take_word(words),
            }
        })
    }

    /// A length may be said twice, as in `daily, every 24h`.
    fn set_length(&mut self, length: u32) -> bool {
        *self.length.get_or_insert(length) == length
    }

    fn take_days<'a>(&mut self, words: Words<'a>) -> Option<Words<'a>> {
        let (is_left_out, named) = match words {
            ["but", "not", rest @ ..]
            | [
                "except" | "excluding" | "but" | "not" | "no" | "skip" | "skipping" | "without",
                rest @ ..,
            ] => (true, words::skip(&["the"], words::skip(&["on", "for", "at"], rest))),
            ["every", "other", rest @ ..] => {
                let (days, rest) = days::read(rest).filter(|(days, _)| days.count() == 1)?;
                let is_new = self.days.is_none() && self.set_length(2 * WEEK);
                self.days = self.days.or(Some(days));
                return is_new.then_some(rest);
            }
            _ => (false, words),
        };
        let (mut days, mut rest) = days::read(named)?;
        while let Some((more, after)) = days::read(words::skip(&["and"], rest)) {
            // In `weekdays, weekends off` only the last are off.
            if after.first() == Some(&"off") {
                break;
            }
            (days, rest) = (days.with(more), after);
        }
        let after = words::skip(&["off"], rest);
        let is_off = is_left_out || after.len() < rest.len();
        let all = if is_off { &mut self.except } else { &mut self.days };
        *all = Some(all.unwrap_or(Days::NONE).with(days));
        Some(after)
    }

    fn take_time<'a>(&mut self, words: Words<'a>) -> Option<Words<'a>> {
        let figures = words::skip(&["at", "@"], words);
        let (mut time, rest) = times::read(figures)?;
        if figures.len() < words.len() {
            time.form = Form::Sure;
        }
        // `1 and a half days` and `3 weekdays` tell no time.
        let counts = lengths::read(figures).is_some() || days::read(rest).is_some();
        if time.form == Form::Number && counts {
            return None;
        }
        self.times.push(time);
        Some(rest)
    }

    fn take_word<'a>(&mut self, words: Words<'a>) -> Option<Words<'a>> {
        let (&word, rest) = words.split_first()?;
        match word {
            "utc" | "gmt" if matches!(rest, ["+" | MINUS, ..]) => return None,
            "-" | MINUS => self.has_dash = true,
            "+" if lengths::read(rest).is_some() => {}
            "at" | "@" | "every" | "each" | "per" => {}
            "from" | "between" | "to" | "until" | "till" | "til" | "through" | "thru" => {
                self.bound = Some(word.to_owned());
            }
            "today" | "tonight" | "tomorrow" if self.date.is_none() => {
                (self.date, self.half) =
                    (Some((word == "tomorrow").into()), Half::of(word).or(self.half));
            }
            _ if FILLERS.contains(&word) => {}
            _ if Half::of(word).is_some() && self.half.is_none() => self.half = Half::of(word),
            _ => {
                let is_first_guess = self.zones.iter().all(|zone| zone.kind != Kind::Guess);
                let guess = || zones::guess(words).filter(|_| is_first_guess);
                let (zone, rest) = zones::named(words).or_else(guess)?;
                self.zones.push(zone);
                return Some(rest);
            }
        }
        Some(rest)
    }

    pub fn names_a_zone(&self) -> bool {
        !self.zones.is_empty()
    }

    pub fn names_days(&self) -> bool {
        self.days.or(self.except).is_some()
    }

    /// Whether it has more than a length or a time.
    pub fn has_context(&self) -> bool {
        self.names_a_zone() || self.names_days() || self.half.is_some() || self.date.is_some()
    }

    /// The length, if that is all that it says. By itself, `1h30` is one.
    pub fn bare_length(&self) -> Option<u32> {
        let length = match (self.length, &self.times[..]) {
            (Some(length), []) => length,
            (None, [Time { seconds, form: Form::Hours, .. }]) => *seconds,
            _ => return None,
        };
        (!self.has_context() && self.bound.is_none() && !self.has_dash).then_some(length)
    }

    /// The one time of day, in the part of the day that was named.
    pub fn time(&self, field: Field) -> Result<Option<Time>, Unclear> {
        if self.times.windows(2).any(|pair| pair[0].seconds != pair[1].seconds) {
            return Err(field.refuse("That has more than one time of day."));
        }
        let Some(half) = self.half else { return Ok(self.times.first().copied()) };
        let time = self.times.first().and_then(|time| time.in_the(half));
        time.map(Some).ok_or_else(|| field.refuse("That needs an hour in that part of the day."))
    }

    /// Makes something in the zone that was named. If that is in doubt, it asks, and each reading is
    /// what would be made in one of the zones.
    pub fn in_zone<T: ToString>(
        &self,
        field: Field,
        make: impl Fn(Option<Tz>) -> Result<T, Unclear>,
    ) -> Result<T, Unclear> {
        let rank = |it: &&Mention| (it.kind == Kind::Guess, it.only().is_some(), it.kind);
        let Some(best) = self.zones.iter().max_by_key(rank) else { return make(None) };
        if let Some(zone) = best.only() {
            return match self.zones.iter().find(|other| !other.agrees_with(zone)) {
                Some(_) => Err(field.refuse("That has two different time zones.")),
                None => make(Some(zone)),
            };
        }
        let readings = best.zones.iter().map(|zone| Ok(make(Some(*zone))?.to_string()));
        let typed = &best.typed;
        Err(match (readings.collect::<Result<_, Unclear>>(), best.kind) {
            (Err(_), Kind::Guess) => field.unknown(typed),
            (Err(unclear), _) => unclear,
            (Ok(all), Kind::Guess) => {
                field.ask(&format!("No time zone is called \"{typed}\"."), all)
            }
            (Ok(all), _) => {
                field.ask(&format!("{} stands for several time zones.", typed.to_uppercase()), all)
            }
        })
    }
}

/// `every 12h`, which is a length where `12h` might be noon.
fn every(words: Words<'_>) -> words::Read<'_, u32> {
    let rest = words.strip_prefix(&["every"]).filter(|rest| days::read(rest).is_none())?;
    lengths::read(rest)
}

/// Asks for the unit of a bare number.
pub fn need_unit(field: Field) -> Result<(), Unclear> {
    let Ok(number @ 1..) = field.typed.trim().parse::<u32>() else { return Ok(()) };
    let fits = |unit: &&str| lengths::unit(unit).is_some_and(|unit| number <= LONGEST / unit);
    let units = ["m", "h", "d"].into_iter().filter(fits);
    match units.map(|unit| format!("{number}{unit}")).collect::<Vec<_>>() {
        readings if readings.is_empty() => Err(field.must_be(A_LENGTH)),
        readings => Err(field.ask(&format!("{number} needs a unit."), readings)),
    }
}

pub fn need_in_range(field: Field, seconds: u32) -> Result<u32, Unclear> {
    if (1..=LONGEST).contains(&seconds) { Ok(seconds) } else { Err(field.must_be(A_LENGTH)) }
}

/// Reads a length and nothing else, as seconds.
pub fn length(option: &str, typed: &str) -> Result<u32, Unclear> {
    let field = Field { option, typed, wanted: A_LENGTH };
    need_in_range(field, Said::read(field, 1)?.bare_length().unwrap_or(0))
}
