//! When turns close: after a length, at a time of day, or on set days.

use std::fmt;

use chrono_tz::Tz;
use serde::{Deserialize, Serialize};

use super::days::Days;
use super::lengths::{DAY, HOUR, MINUTE, WEEK, exactly, length_text};
use super::said::{Said, need_in_range, need_unit};
use super::times::{self, Form, Time};
use super::unclear::{Field, Unclear};
use super::zones;
use crate::rules::seam::{Length, Refusal};
use crate::store::Millis;

const SHORTEST: u32 = 5;
const WANTED: &str = "like 15m, 2 days, daily 20:00 Europe/London or Mon-Fri 8pm New York";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Schedule {
    /// From one close to the next, but for days off. With a `time`, whole days.
    length: u32,
    /// The days on which a turn may close, of which there is at least one.
    days: Days,
    /// Seconds from midnight. With none, a turn closes at whatever time its length runs out.
    time: Option<u32>,
    zone: Tz,
}

impl Schedule {
    /// Those that a GM picks from.
    pub const USUAL: [Self; 7] = [
        Self::every(5 * MINUTE),
        Self::every(15 * MINUTE),
        Self::every(HOUR),
        Self::every(6 * HOUR),
        Self::every(12 * HOUR),
        Self::every(DAY),
        Self::every(2 * DAY),
    ];

    pub const fn every(length: u32) -> Self {
        Self { length, days: Days::ALL, time: None, zone: Tz::UTC }
    }

    pub const fn daily(time: u32, zone: Tz) -> Self {
        Self { time: Some(time), zone, ..Self::every(DAY) }
    }

    /// The time and zone, if it is no more than [`daily`](Self::daily).
    pub fn as_daily(self) -> Option<(u32, Tz)> {
        self.time.filter(|time| self == Self::daily(*time, self.zone)).map(|time| (time, self.zone))
    }

    /// The zone, unless it is no more than a length.
    pub fn zone(self) -> Option<Tz> {
        (self != Self::every(self.length)).then_some(self.zone)
    }

    pub fn parse(typed: &str) -> Result<Self, Unclear> {
        Self::read(typed, Tz::UTC)
    }

    /// Reads what was stored, where `EST` is still the zone that it was.
    pub fn stored(text: &str) -> Result<Self, Unclear> {
        let (text, zone) = zones::split_stored(text);
        Self::read(text, zone)
    }

    fn read(typed: &str, usual: Tz) -> Result<Self, Unclear> {
        let field = Field { option: "turn", typed, wanted: WANTED };
        need_unit(field)?;
        let said = Said::read(field, 1)?;
        said.in_zone(field, |zone| Self::from_said(field, &said, zone.unwrap_or(usual)))
    }

    fn from_said(field: Field, said: &Said, zone: Tz) -> Result<Self, Unclear> {
        if let Some(word) = &said.bound {
            return Err(field.unknown(word));
        }
        if said.date.is_some() {
            return Err(field.refuse("That is one deadline, and a pace holds for every turn."));
        }
        let days = said.days.unwrap_or(Days::ALL).without(said.except.unwrap_or(Days::NONE));
        if days == Days::NONE {
            return Err(field.refuse("That leaves no day on which a turn could close."));
        }
        let (length, time) = length_and_time(field, said, |length, time| {
            Self { length, days, time, zone }.tidied().to_string()
        })?;
        if need_in_range(field, length)? < SHORTEST {
            return Err(field.must_be("at least 5s"));
        }
        // `weekly on Sunday`, or `twice a week, Mon and Thu`: the days say it all.
        let is_implied = days != Days::ALL && [WEEK, WEEK / days.count()].contains(&length);
        let length = if is_implied { DAY } else { length };
        if time.is_some() && !length.is_multiple_of(DAY) {
            return Err(field.refuse("Only turns of whole days can close at a time of day."));
        }
        if time.is_none() && !said.names_days() && said.bare_length().is_none() {
            return Err(if said.names_a_zone() {
                field.refuse("A time zone needs a time of day.")
            } else {
                field.must_be(WANTED)
            });
        }
        Ok(Self { length, days, time, zone }.tidied())
    }

    /// Without days off, both midnights are one, and a length needs no zone.
    fn tidied(self) -> Self {
        match self.time {
            _ if self.days != Days::ALL => self,
            Some(time) => Self { time: Some(time % DAY), ..self },
            None => Self::every(self.length),
        }
    }

    /// The least time to the next close. In whole weeks, the set day is sought in the last of them.
    fn least(self) -> u32 {
        let is_in_weeks = self.days.count() == 1 && self.length.is_multiple_of(WEEK);
        if is_in_weeks { self.length - WEEK + DAY } else { self.length }
    }

    /// How long a turn lasts that begins at the close on each of the days.
    fn turns(self) -> impl Iterator<Item = u32> {
        self.days.each().map(move |day| {
            let first = day + self.least() / DAY;
            let days_off = (first..first + 7).take_while(|day| !self.days.has(*day));
            self.least() + DAY * days_off.count() as u32
        })
    }

    /// The shortest turn. Short windows and reminders are parts of it, and the log records it.
    pub fn seconds(self) -> u32 {
        self.turns().min().unwrap_or(self.length)
    }

    /// No turn lasts longer, but for the wait for its time of day.
    pub fn longest(self) -> u32 {
        self.length + DAY * (7 - self.days.count())
    }

    /// About how many seconds so many turns take.
    pub fn time_for(self, turns: u64) -> u64 {
        let all = if self.length < DAY { 7 * self.length } else { self.turns().sum() };
        turns.saturating_mul(all.into()) / u64::from(self.days.count())
    }

    /// When a window that opens now closes.
    pub fn deadline(self, length: Length, now: Millis) -> Millis {
        let after = |seconds: u32| now + i64::from(seconds.max(SHORTEST)) * 1000;
        match (length, self.time) {
            (Length::Seconds(seconds), _) => after(seconds),
            (Length::Part(parts), _) => after(self.seconds() / parts.max(1)),
            (Length::Turn, None) => self.on_a_set_day(after(self.least())),
            // A turn is cut short by half a day at most.
            (Length::Turn, Some(time)) => {
                let close = self.days.next(time, self.zone, after(self.least() - DAY / 2));
                close.unwrap_or(after(self.length))
            }
        }
    }

    /// A moment on a day off moves to the same time on the next set day.
    fn on_a_set_day(self, moment: Millis) -> Millis {
        let time = times::local(moment, self.zone).filter(|_| self.days != Days::ALL);
        // From an hour before, so that an hour that comes twice is not put off by a day.
        let earliest = moment - i64::from(HOUR + 1) * 1000;
        let next = time.and_then(|(_, time)| self.days.next(time, self.zone, earliest));
        next.map_or(moment, |next| next.max(moment))
    }

    /// A turn's deadline after a pause that `lost` so much time. A time of day is kept.
    pub fn after_pause(self, deadline: Millis, lost: Millis, now: Millis) -> Millis {
        match self.time {
            None => self.on_a_set_day(deadline + lost),
            Some(_) if deadline - now >= lost => deadline,
            Some(_) => self.deadline(Length::Turn, now).max(deadline),
        }
    }

    /// How long before a turn's close those with no order are reminded. A very short turn has no
    /// reminder.
    pub fn reminder(self) -> Option<Millis> {
        (self.seconds() >= MINUTE).then(|| i64::from((self.seconds() / 5).min(3 * HOUR)) * 1000)
    }

    /// "15 minutes a turn".
    pub fn phrase(self) -> String {
        let (length, zone) = (exactly(self.length), zones::name(self.zone));
        let on = (self.days != Days::ALL).then(|| format!("on {}", self.days.long()));
        let when = match (self.length, on, self.time) {
            (_, None, None) => return format!("{length} a turn"),
            (DAY, None, _) => "daily".to_owned(),
            (DAY, Some(on), _) => on,
            (_, None, _) => format!("every {length}"),
            (_, Some(on), _) => format!("every {length}, {on}"),
        };
        match self.time {
            Some(time) => format!("Turns close {when} at {} {zone}", times::text(time)),
            None if self.length == DAY => {
                format!("Turns close {when} ({zone}), at the time of day when they open")
            }
            None => format!("Turns close {when} ({zone})"),
        }
    }

    /// What reads back as the same, with this name for the zone.
    fn text(self, zone: &str) -> String {
        let length = length_text(i64::from(self.length) * 1000);
        if self.zone().is_none() {
            return length;
        }
        let days = (self.days != Days::ALL).then(|| self.days.short());
        let often = match self.length {
            DAY => days.is_none().then(|| "daily".to_owned()),
            _ => Some(format!("every {length}")),
        };
        let parts = [often, days, self.time.map(times::text), Some(zone.to_owned())];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

/// Tells a length from a time of day, and asks where it cannot. `reading` writes either out.
fn length_and_time(
    field: Field,
    said: &Said,
    reading: impl Fn(u32, Option<u32>) -> String,
) -> Result<(u32, Option<u32>), Unclear> {
    // In `24h at 8pm` the hours are no second time.
    let (length, time) = match (said.length, &said.times[..]) {
        (None, [Time { form: Form::Hours, seconds: DAY, .. }, other]) if said.half.is_none() => {
            (Some(DAY), Some(*other))
        }
        _ => (said.length, said.time(field)?),
    };
    let Some(Time { seconds, form, is_open }) = time else {
        let unsaid = said.names_days().then_some(DAY);
        return Ok((length.or(unsaid).ok_or_else(|| field.must_be(WANTED))?, None));
    };
    let (as_length, as_time) = (Ok((seconds, None)), Ok((length.unwrap_or(DAY), Some(seconds))));
    let ask = || Err(field.ask_which(vec![reading(seconds, None), reading(DAY, Some(seconds))]));
    let is_alone = length.is_none() && !said.has_context();
    let is_early = (1..7 * HOUR).contains(&seconds);
    match form {
        Form::Hours if seconds == DAY && length.is_none_or(|it| it == DAY) => as_length,
        Form::Hours if is_alone && (is_early || seconds.is_multiple_of(HOUR)) => as_length,
        Form::Hours if is_alone => ask(),
        Form::Hours
            if length.is_none() && said.names_days() && (1..=12 * HOUR).contains(&seconds) =>
        {
            ask()
        }
        Form::Digits if is_alone && (is_early || seconds == DAY) => ask(),
        Form::Number if is_alone || length.is_some_and(|it| it != DAY) => {
            Err(field.must_be(WANTED))
        }
        // `daily 8` has always been the morning, but `Sundays at 8` is as likely the evening.
        _ if is_open && said.names_days() && !field.typed.contains(':') => {
            let both = [seconds, (seconds + DAY / 2 - 1) % DAY + 1];
            Err(field.ask_which(both.map(|time| reading(length.unwrap_or(DAY), Some(time))).into()))
        }
        _ => as_time,
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(&zones::name(self.zone)))
    }
}

impl From<Schedule> for String {
    fn from(schedule: Schedule) -> Self {
        schedule.text(schedule.zone.name())
    }
}

impl TryFrom<String> for Schedule {
    type Error = Refusal;

    fn try_from(stored: String) -> Result<Self, Refusal> {
        Ok(Self::stored(&stored)?)
    }
}
