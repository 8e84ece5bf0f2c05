//! Time zones: `Europe/London`, `new york`, `BST`, `UTC+5:30`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use chrono::{DateTime, Offset};
use chrono_tz::{TZ_VARIANTS, Tz};

use super::lengths::unit;
use super::words::{MINUS, Read, Words, skip};
use super::zone_names::{ABBREVIATIONS, NO_PLACES, ODD_IN_A_SEASON, ODD_OFFSETS, PLACES};
use crate::text::names::key;

/// In `America/Argentina/Rio Gallegos` or `America/Port-au-Prince`, dashes included.
const MAX_WORDS: usize = 6;
/// As many as a row has buttons.
const MAX_GUESSES: usize = 5;

/// From the loosest way to name a zone to the most exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A misspelling or part of a name, which is only ever offered.
    Guess,
    Offset,
    Abbreviation,
    Place,
}

/// Some words, and the zones that they could mean.
#[derive(Clone, Debug)]
pub struct Mention {
    pub typed: String,
    pub zones: Vec<Tz>,
    pub kind: Kind,
}

impl Mention {
    pub fn only(&self) -> Option<Tz> {
        self.zones.first().copied().filter(|_| self.zones.len() == 1 && self.kind != Kind::Guess)
    }

    /// Whether it can be another name for a zone, as `GMT` is for London in winter.
    pub fn agrees_with(&self, zone: Tz) -> bool {
        let ([winter, summer], is_known) = (offsets(zone), self.kind != Kind::Guess);
        is_known
            && self.zones.iter().map(|it| offsets(*it)).any(|it| it[0] == winter || it[1] == summer)
    }
}

/// Seconds ahead of UTC in January and in July, of 2026.
fn offsets(zone: Tz) -> [i32; 2] {
    [1_768_435_200, 1_784_073_600].map(|at| {
        let at = DateTime::from_timestamp(at, 0).unwrap_or_default();
        at.with_timezone(&zone).offset().fix().local_minus_utc()
    })
}

/// Every name, by its key. Ours stand before the database's, whose `EST` has no summer time.
static NAMES: LazyLock<BTreeMap<String, (Kind, Vec<Tz>)>> = LazyLock::new(|| {
    let mut all: BTreeMap<String, (Kind, Vec<Tz>)> = BTreeMap::new();
    for (kind, table) in [(Kind::Abbreviation, ABBREVIATIONS), (Kind::Place, PLACES)] {
        for (zone, names) in table {
            for name in names.split(',') {
                all.entry(key(name)).or_insert((kind, Vec::new())).1.push(*zone);
            }
        }
    }
    // A key has no sign, so it could not tell `Etc/GMT+3` from `Etc/GMT-3`.
    let named = || TZ_VARIANTS.into_iter().filter(|zone| fixed_hours(*zone).is_none());
    let whole = named().map(|zone| (zone.name(), zone));
    let cities = named().filter_map(|zone| Some((zone.name().rsplit_once('/')?.1, zone)));
    let (areas, bare): (Vec<_>, Vec<_>) = whole.partition(|(name, _)| name.contains('/'));
    let cities = cities.filter(|(city, _)| !NO_PLACES.contains(city));
    for (name, zone) in areas.into_iter().chain(bare).chain(cities) {
        let is_place = name.contains(|c: char| c.is_ascii_lowercase());
        let kind = if is_place { Kind::Place } else { Kind::Abbreviation };
        all.entry(key(name)).or_insert((kind, vec![zone]));
    }
    all
});

/// The hours by which a zone such as `Etc/GMT-2` is ahead: the database turns their sign round.
fn fixed_hours(zone: Tz) -> Option<i32> {
    let hours: i32 = zone.name().strip_prefix("Etc/GMT")?.parse().ok()?;
    (hours != 0).then_some(-hours)
}

/// A name that people understand, and that reads back as the same clock.
pub fn name(zone: Tz) -> String {
    match (zone, fixed_hours(zone)) {
        (_, Some(hours)) => format!("UTC{hours:+}"),
        (Tz::EST, _) => "UTC-5".to_owned(),
        (Tz::MST, _) => "UTC-7".to_owned(),
        _ => zone.name().to_owned(),
    }
}

/// A stored text ends in the database's own name for its zone, which is taken to the letter.
pub fn split_stored(text: &str) -> (&str, Tz) {
    let split = text.rsplit_once(' ').and_then(|(rest, zone)| Some((rest, zone.parse().ok()?)));
    split.unwrap_or((text, Tz::UTC))
}

fn mention<'a>(words: Words<'a>, rest: Words<'a>, kind: Kind, zones: Vec<Tz>) -> Read<'a, Mention> {
    let typed = words[..words.len() - rest.len()].join(" ");
    (!zones.is_empty()).then_some((Mention { typed, zones, kind }, rest))
}

/// `GMT+2`, `+02:00`, or `Etc/GMT-2` with the database's sign. A bare `-5` counts only if `may_be_bare`.
pub fn offset(words: Words<'_>, may_be_bare: bool) -> Read<'_, Mention> {
    let (sign, number, rest) = match words {
        ["etc", "gmt", sign @ ("+" | "-"), number, rest @ ..] => {
            (if *sign == "+" { -1 } else { 1 }, number, rest)
        }
        ["utc" | "gmt", "+" | "plus", number, rest @ ..] => (1, number, skip(&["h"], rest)),
        ["utc" | "gmt", "-" | MINUS | "minus", number, rest @ ..] => {
            (-1, number, skip(&["h"], rest))
        }
        ["+" | MINUS, _, word, ..] if unit(word).is_some() => return None,
        ["+", number, rest @ ..] => (1, number, rest),
        [MINUS, number, rest @ ..] if may_be_bare => (-1, number, rest),
        _ => return None,
    };
    if matches!(rest, ["am" | "pm", ..]) {
        return None;
    }
    let (hours, minutes) = match number.split_once([':', '.']) {
        Some((hours, "5")) => (hours, "30"),
        Some((hours, "75")) => (hours, "45"),
        Some(parts) => parts,
        None if number.len() > 2 => number.split_at_checked(number.len() - 2)?,
        None => (*number, "0"),
    };
    let minutes = i32::from(minutes.parse::<u8>().ok().filter(|minutes| *minutes < 60)?);
    let ahead = sign * (i32::from(hours.parse::<u8>().ok()?) * 60 + minutes) * 60;
    let whole_hours = TZ_VARIANTS.into_iter().filter(|zone| fixed_hours(*zone).is_some());
    let mut fixed = [Tz::UTC].into_iter().chain(whole_hours).chain(ODD_OFFSETS);
    if let Some(zone) = fixed.find(|zone| offsets(*zone)[0] == ahead) {
        return mention(words, rest, Kind::Offset, vec![zone]);
    }
    let seasonal = ODD_IN_A_SEASON.into_iter().filter(|zone| offsets(*zone).contains(&ahead));
    mention(words, rest, Kind::Guess, seasonal.collect())
}

/// The longest whole name that the words begin with.
pub fn named(words: Words<'_>) -> Read<'_, Mention> {
    (1..=words.len().min(MAX_WORDS)).rev().find_map(|length| {
        let (name, mut rest) = words.split_at(length);
        if name.iter().any(|word| ["+", MINUS].contains(word)) || name.last() == Some(&"-") {
            return None;
        }
        let (kind, zones) = NAMES.get(&name.concat().replace('-', ""))?;
        let found = mention(words, rest, *kind, zones.clone())?.0;
        rest = skip(&["standard", "daylight", "summer", "winter"], rest);
        Some((found, skip(&["saving", "savings"], rest)))
    })
}

/// The places that the first words may be a misspelling or a part of.
pub fn guess(words: Words<'_>) -> Read<'_, Mention> {
    let places = || NAMES.iter().filter(|(_, (kind, _))| *kind == Kind::Place);
    (1..=words.len().min(3)).rev().find_map(|length| {
        let (name, rest) = words.split_at(length);
        let typed = name.concat();
        let slips = typed.len() / 5;
        let is_near = |name: &str| {
            (typed.len() >= 4 && (name.starts_with(&typed) || name.ends_with(&typed)))
                || (name.len().abs_diff(typed.len()) <= slips
                    && strsim::osa_distance(name, &typed) <= slips.min(2))
        };
        let mut zones = Vec::new();
        for zone in places().filter(|(name, _)| is_near(name)).flat_map(|(_, (_, zones))| zones) {
            if !zones.contains(zone) {
                zones.push(*zone);
            }
        }
        let is_few = zones.len() <= MAX_GUESSES;
        mention(words, rest, Kind::Guess, zones).filter(|_| is_few)
    })
}
