//! The legal orders that a reading could be, and those to offer when none is sure.

use super::exact::labelled;
use super::meant::{Meant, distinct};
use super::table::Table;
use crate::rules::reading::referee::{LABEL, READY, TAKE_BACK, UNDO, UNREADY, WHICH};
use crate::rules::reading::{Reading, is_small, keys};
use crate::rules::seam::usage::UNIT;
use crate::rules::seam::vocabulary::{OWN, Scope, WRITTEN};
use crate::rules::seam::{MenuEntry, Refusal};
use crate::text::plain;

/// The most readings of one order that are tried, and the most values for what one lacks.
pub const MAX_TRIED: usize = 16;

/// All that a reading could be, or why it is nothing.
pub fn attempt(table: &Table, reading: &Reading, typed: &str) -> Result<Vec<Meant>, Refusal> {
    let command = &reading.command;
    if let Some(fault) = &reading.fault {
        return Err(fault.clone());
    }
    if let Some(option) = reading.lacks {
        return Err(Refusal::Missing(option.to_owned()));
    }
    Ok(match command.verb.as_str() {
        READY => vec![Meant::Ready],
        UNREADY => vec![Meant::Unready],
        UNDO => vec![Meant::Undo],
        TAKE_BACK => command
            .get(WHICH)
            .map_or_else(|| cancels(table), |it| vec![Meant::TakeBack(it.to_owned())]),
        LABEL => labelled(command.need(LABEL)?, table.entries()),
        _ if table.vocabulary.takes_as_written => {
            vec![table.read(command.clone().with(WRITTEN, typed))?]
        }
        _ => vec![table.read(command.clone())?],
    })
}

/// A way to take back each order that stands. With none, the way that says so.
fn cancels(table: &Table) -> Vec<Meant> {
    let cancels = table.view().given().into_iter().filter_map(|given| given.cancel);
    let cancels: Vec<Meant> = cancels.map(Meant::order).collect();
    if cancels.is_empty() { vec![Meant::TakeBack("all".to_owned())] } else { cancels }
}

/// The legal ones of some readings, with what they leave unsaid filled in.
pub fn offered(table: &Table, readings: &[Reading]) -> Vec<Meant> {
    let mut found = Vec::new();
    for reading in readings.iter().take(MAX_TRIED).filter(|it| it.fault.is_none()) {
        match attempt(table, reading, "") {
            Ok(meant) => found.extend(meant),
            Err(_) if reading.is_for_referee() || readings.len() > 3 => {}
            Err(_) => found.extend(completions(table, reading)),
        }
    }
    let take_back = |meant: Meant| match meant {
        Meant::Undo | Meant::TakeBack(_) => cancels(table),
        meant => vec![meant],
    };
    let is_safe = |meant: &Meant| match meant {
        // A label says nothing of how grave its order is.
        Meant::Order(choice, None) => table.view().warning(&choice.order).is_none(),
        Meant::Order(..) | Meant::Ready | Meant::Unready => true,
        Meant::Undo | Meant::TakeBack(_) | Meant::Menu(_) => false,
    };
    distinct(found.into_iter().flat_map(take_back).filter(is_safe))
}

/// The legal orders that a reading gives with a value for the option, or else the piece, that it lacks.
fn completions(table: &Table, reading: &Reading) -> Vec<Meant> {
    let command = &reading.command;
    let is_unnamed =
        reading.usage.subject == Some(UNIT) && command.get(UNIT).is_none() && !has_own_piece(table);
    let (option, values) = match reading.lacks {
        Some(option) if option != UNIT => (option, table.view().suggest(command, option)),
        _ if is_unnamed && !reading.is_shortened => {
            let pieces =
                table.vocabulary.names.iter().filter(|it| it.kind == OWN && it.scope == Scope::One);
            (UNIT, pieces.map(|name| name.value.clone()).collect())
        }
        _ => return Vec::new(),
    };
    let values = values.into_iter().take(MAX_TRIED);
    distinct(
        values.filter_map(|value| table.read(command.clone().with(option, plain(&value))).ok()),
    )
}

/// The orders on the card that are aimed at a bare name.
pub fn aimed_at(table: &Table, typed: &str) -> Vec<Meant> {
    let name = keys(typed);
    if name.is_empty() || name.iter().all(|key| is_small(key)) {
        return Vec::new();
    }
    distinct(table.entries().iter().filter_map(|entry| match entry {
        MenuEntry::Order(choice) if keys(&plain(&choice.label.text)).ends_with(&name) => {
            table.view().warning(&choice.order).is_none().then(|| Meant::order(choice.clone()))
        }
        MenuEntry::Order(_) | MenuEntry::Link(_) => None,
    }))
}

/// Whether the seat has one piece that is itself.
fn has_own_piece(table: &Table) -> bool {
    table.vocabulary.names.iter().any(|name| name.scope == Scope::Me)
}
