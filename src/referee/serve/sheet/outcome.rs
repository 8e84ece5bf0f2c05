//! Deciding whether something that was read is taken, refused or asked about.

use super::exact;
use super::meant::{Meant, Outcome, Why, distinct};
use super::offers::{MAX_TRIED, aimed_at, attempt, offered};
use super::table::Table;
use crate::rules::reading::{Doubt, Item, Reading, Sense, Talk, keys};
use crate::rules::seam::usage::UNIT;
use crate::rules::seam::vocabulary::{UNREADABLE, WRITTEN};
use crate::rules::seam::{Command, Refusal};
use crate::text::{code, plain};

/// In a sentence, fewer letters than this are not taken for the start of a name.
const MIN_LETTERS: usize = 3;

/// What to say to a command of the referee's that is too grave, or too free in its words, to take
/// without its slash.
fn needs_slash(typed: &str) -> Option<Refusal> {
    let words = keys(typed);
    let command = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["concede" | "resign"] | ["i", "concede" | "resign"] => "/concede",
        ["draw"] | ["offer", "a", "draw"] => "/draw",
        ["leave" | "quit"] => "/leave",
        ["away"] => "/away",
        ["letter", ..] => "/letter",
        ["roll", ..] => "/roll",
        _ => return None,
    };
    Some(Refusal::unreadable(format!("For that, use {}.", code(command))))
}

fn not_understood(item: &Item) -> Outcome {
    Outcome::Not(
        needs_slash(item.typed).map_or(Why::Doubt(Doubt::Unknown), Why::Refused),
        Vec::new(),
    )
}

/// What to do with an item. Offers are looked for only if it `has_room`.
pub fn of(table: &Table, item: &Item, has_room: bool) -> Outcome {
    let outcome = match &item.sense {
        Sense::Talk(talk) => return Outcome::Not(Why::Talk(*talk), Vec::new()),
        Sense::Doubtful(Doubt::Unknown) => not_understood(item),
        Sense::Doubtful(doubt) => Outcome::Not(Why::Doubt(*doubt), Vec::new()),
        Sense::Order(readings) => order(table, item, readings, has_room),
        Sense::Garbled(_) if table.vocabulary.takes_as_written => {
            Outcome::Not(Why::Doubt(Doubt::Unknown), Vec::new())
        }
        Sense::Garbled(_) => match exact::command(table, item.typed) {
            Some(Ok(meant)) => Outcome::Sure(meant),
            Some(Err(refusal)) if keys(item.typed).len() <= 3 => Outcome::refused(refusal),
            _ => not_understood(item),
        },
    };
    match outcome {
        Outcome::Not(why, _) if table.vocabulary.takes_as_written => {
            sealed(table, item, &why).map_or(Outcome::Not(why, Vec::new()), Outcome::Sure)
        }
        Outcome::Not(why, offers) if offers.is_empty() && has_room => {
            let mut offers = offered(table, &item.guesses);
            if offers.is_empty() && matches!(why, Why::Doubt(Doubt::Unknown)) {
                offers = aimed_at(table, item.typed);
            }
            Outcome::Not(why, offers)
        }
        outcome => outcome,
    }
}

fn order(table: &Table, item: &Item, readings: &[Reading], has_room: bool) -> Outcome {
    let tried: Vec<_> =
        readings.iter().take(MAX_TRIED).map(|it| (it, attempt(table, it, item.typed))).collect();
    let legal = |is_wanted: &dyn Fn(&Reading) -> bool| {
        let wanted = tried.iter().filter(|(reading, _)| is_wanted(reading));
        distinct(wanted.flat_map(|(_, meant)| meant.iter().flatten().cloned()))
    };
    // A game's own word comes before the referee's.
    let mut found = legal(&|reading| !reading.is_for_referee());
    if found.is_empty() {
        found = legal(&|_| true);
    }
    let first = &readings[0];
    let is_short = |it: &Reading| {
        it.is_shortened
            && it
                .command
                .options
                .iter()
                .any(|(_, value)| value.len() < MIN_LETTERS && value.parse::<u32>().is_err())
    };
    if found.len() == 1 && !is_short(first) {
        return Outcome::Sure(found.remove(0));
    }
    if found.len() < 2
        && first.command.get(UNIT).is_none()
        && !table.vocabulary.takes_as_written
        && let Some(Ok(meant)) = exact::command(table, item.typed)
    {
        return Outcome::Sure(meant);
    }
    if !found.is_empty() {
        return Outcome::Not(Why::Unclear, found);
    }
    if first.usage.is_assent {
        return Outcome::Not(Why::Talk(Talk::Yes), Vec::new());
    }
    let is_implied = |it: &Reading| {
        it.is_implied && (it.usage.subject != Some(UNIT) || it.command.get(UNIT).is_some())
    };
    let may_search = has_room || readings.iter().all(is_implied);
    let mut offers = if may_search { offered(table, readings) } else { Vec::new() };
    match (offers.len(), tried.into_iter().find_map(|(_, meant)| meant.err())) {
        (1, _) if readings.iter().all(is_implied) => Outcome::Sure(offers.remove(0)),
        (0, Some(Refusal::Missing(_))) => {
            // The rule set may know a better reason than what is missing.
            let refusal =
                table.read(first.command.clone()).err().filter(|_| !first.is_for_referee());
            let refusal = refusal.filter(|it| !matches!(it, Refusal::Missing(_)));
            let why = "That does not say whom or where, and nothing fits it just now.";
            Outcome::refused(refusal.unwrap_or_else(|| Refusal::not_now(why)))
        }
        (0, Some(refusal)) => Outcome::refused(refusal),
        (0, None) => Outcome::Not(Why::Doubt(Doubt::Unknown), offers),
        _ => Outcome::Not(Why::Unclear, offers),
    }
}

/// Where orders are taken as written, the order that holds words which could not be read.
fn sealed(table: &Table, item: &Item, why: &Why) -> Option<Meant> {
    let unit = match &item.sense {
        Sense::Garbled(unit) => unit.as_deref(),
        Sense::Order(readings) if readings[0].usage.is_once => {
            let unit = readings[0].command.get(UNIT);
            unit.filter(|_| readings.iter().all(|reading| reading.command.get(UNIT) == unit))
        }
        Sense::Order(_) | Sense::Doubtful(_) | Sense::Talk(_) => return None,
    };
    let why = match why {
        Why::Refused(refusal) => plain(&refusal.to_string()),
        Why::Unclear => "It could mean more than one thing.".to_owned(),
        Why::Doubt(_) | Why::Talk(_) => "It could not be read.".to_owned(),
    };
    let command = Command::new(UNREADABLE).with(WRITTEN, item.typed).with(UNREADABLE, why);
    table.read(command.with(UNIT, unit.unwrap_or_default())).ok()
}
