//! The lists of armies and people that `/status` and the End of Day post share.

use std::collections::BTreeSet;

use crate::rules::kit::named::Named;
use crate::rules::tsuke::state::{Board, Person, Sighting, Spot, Status, Team};
use crate::rules::tsuke::text;
use crate::rules::tsuke::text::limits::{self, LIST_BYTES};
use crate::rules::tsuke::view::View;
use crate::text::{bold, count};

/// T12: every army and garrison of a side, with its size. Plain garrisons share a line.
pub fn armies(board: &Board, team: Team) -> Vec<String> {
    let led = board.contingents.iter().filter(|it| it.team == team && it.holder.is_some());
    let led: BTreeSet<Spot> = led.map(|it| it.spot).collect();
    let (mut afield, mut garrisons) = (Vec::new(), Vec::new());
    for (spot, troops) in board.armies(team) {
        match spot {
            Spot::Town(town) if !led.contains(&spot) => garrisons.push((town, troops)),
            _ => afield.push(spot),
        }
    }
    let mut lines = limits::lines_within(LIST_BYTES / 2, afield, |spot| {
        let army = text::army(board, &board.army(team, spot));
        format!("{army} {}{}", text::place(board, spot), notes(board, team, spot))
    });
    let garrisons = limits::lines_within(LIST_BYTES / 2, garrisons, |(town, troops)| {
        format!("{} {troops}{}", board.town(town), notes(board, team, Spot::Town(town)))
    });
    lines.extend((!garrisons.is_empty()).then(|| format!("Garrisons: {}", garrisons.join(", "))));
    lines
}

fn notes(board: &Board, team: Team, spot: Spot) -> String {
    let weary = board.count(|it| it.is_at(team, spot) && it.weary > 0);
    let notes = [
        (weary > 0).then(|| format!(" ({weary} weary)")),
        spot.town()
            .filter(|town| board.holds(team.enemy(), *town))
            .map(|_| " (contested)".to_owned()),
        spot.next_town()
            .filter(|(_, left)| *left > 0)
            .map(|(_, left)| format!(" ({} to go)", count(left, "day"))),
    ];
    notes.into_iter().flatten().collect()
}

/// One of the viewer's own characters, in a line.
pub fn own_line(board: &Board, person: &Person) -> String {
    let name = &person.name.full;
    if !person.is_active() {
        return format!("{name}: {}", person.status.name());
    }
    let master = person.serves.filter(|master| board[*master].spot == person.spot);
    let place = master.map_or_else(
        || text::place(board, person.spot),
        |master| format!("with {}", board.short(master)),
    );
    let troops = board.count(|contingent| contingent.holder == Some(person.id));
    let extras = [
        (person.gold > 0).then(|| format!("{} gold", person.gold)),
        (troops > 0).then(|| count(troops, "troop")),
        person.spy.then(|| "spy".to_owned()),
        person.lure.then(|| "can lure".to_owned()),
    ];
    let items = limits::first_few(board.items_of(person.id).map(|item| text::item(item)));
    let facts: Vec<String> = [text::stats(person.stats)]
        .into_iter()
        .chain(extras.into_iter().flatten())
        .chain(items)
        .collect();
    format!(
        "{} {place}: {}",
        if person.is_follower() { name.clone() } else { bold(name) },
        facts.join(", ")
    )
}

/// The enemy characters whom a side sees now.
pub fn enemies_in_sight(view: &View) -> Vec<String> {
    let current = enemies(view).filter(|(_, seen)| seen.now && seen.status == Status::Active);
    limits::lines(current.filter_map(|(person, seen)| enemy_line(view, person, seen)), |line| line)
}

/// Those too whom it saw once, and those whose fate it has heard of.
pub fn enemies_known(view: &View) -> Vec<String> {
    limits::lines(
        enemies(view).filter_map(|(person, seen)| enemy_line(view, person, seen)),
        |line| line,
    )
}

fn enemies(view: &View) -> impl Iterator<Item = (&Person, Sighting)> {
    let seen = view.board.people.iter().filter_map(|it| Some((it, view.sighting(it)?)));
    seen.filter(|(_, seen)| seen.team.is_some())
}

fn enemy_line(view: &View, person: &Person, seen: Sighting) -> Option<String> {
    let board = &view.board;
    let (name, place) = (&person.name.full, text::place(board, seen.spot));
    let is_beside = view.has_eyes_at(seen.spot);
    match seen.status {
        Status::Active if seen.spot == Spot::Nowhere => None,
        Status::Active if seen.now && is_beside => {
            Some(format!("{} {place}: {}", bold(name), text::stats(person.stats)))
        }
        Status::Active if seen.now => {
            (board.troops_with(person.id) == 0).then(|| format!("{name} {place}"))
        }
        Status::Active => {
            let since = if is_beside { ", and has left" } else { "" };
            Some(format!("{name}: last seen {place} on day {}{since}", seen.day))
        }
        fate => Some(format!("{name}: {}", fate.name())),
    }
}
