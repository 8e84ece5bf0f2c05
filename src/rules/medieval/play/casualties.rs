//! Lost units and personalities, their banners, and their lines (M14 to M16, M30).

use super::cards;
use super::context::Context;
use crate::rules::medieval::event::{Blow, CombatIncident, PersonIncident};
use crate::rules::medieval::state::{Banner, Board, Fate, PersonId, SIDES, Status, Unit, UnitId};
use crate::rules::seam::SideId;

/// Gives a personality his fate. If he is lost, his cards, markers and line go too.
pub fn set_fate(cx: &mut Context, who: PersonId, fate: Fate, captor: Option<UnitId>) {
    let captor = if fate == Fate::Captured { captor } else { None };
    let person = &mut cx.game.board[who];
    (person.fate, person.captor) = (fate, captor.map(|captor| captor.n));
    person.wounded = fate == Fate::Wounded || (person.wounded && fate != Fate::Well);
    cx.record_person(who, PersonIncident::MetFate { fate, captor });
    if !cx.game.board[who].is_free() {
        cx.alert(Blow::Person(who, fate));
    }
    if cx.game.board[who].commands() {
        return rejoin(&mut cx.game.board, who);
    }
    cards::discard_to(cx.game, who, 0);
    let board = &mut cx.game.board;
    let markers = std::mem::take(&mut board[who].markers);
    if let Some(next) = board.highest_commander(who.side) {
        board[next].markers = board[next].markers.saturating_add(markers);
    }
    let warlord = board.warlord(who.side);
    if board[warlord].commands() && board.line(who).next().is_some() {
        cx.record_person(warlord, PersonIncident::InheritedLine);
    }
    hand_over_lines(&mut cx.game.board, who.side);
}

/// Gives the lines of lost personalities to the Warlord.
pub fn hand_over_lines(board: &mut Board, side: SideId) {
    let army = board.army_mut(side);
    for unit in &mut army.units {
        if !army.persons[usize::from(unit.commander)].commands() {
            unit.commander = army.warlord;
        }
    }
}

pub fn free(cx: &mut Context, who: PersonId) {
    let person = &mut cx.game.board[who];
    person.fate = if person.wounded { Fate::Wounded } else { Fate::Well };
    person.captor = None;
    cx.record_person(who, PersonIncident::Freed);
    rejoin(&mut cx.game.board, who);
}

/// A personality whose unit is gone joins the nearest, of his own line if he can.
fn rejoin(board: &mut Board, who: PersonId) {
    let last = board[UnitId { side: who.side, n: board[who].with }];
    if last.is_on_table() {
        return;
    }
    let remoteness =
        |(_, unit): &(UnitId, &Unit)| (unit.commander != who.n, unit.at.distance_squared(last.at));
    if let Some((unit, _)) = board.units(who.side).min_by_key(remoteness) {
        board[who].with = unit.n;
    }
}

/// Takes a unit off the table. If `foe` beat it in a melee, its banners go to them.
pub fn remove(cx: &mut Context, id: UnitId, status: Status, foe: Option<UnitId>) {
    let board = &mut cx.game.board;
    (board[id].stands, board[id].status, board[id].hits) = (0, status, 0);
    let victor = foe.filter(|foe| board[*foe].is_on_table());
    let persons: Vec<PersonId> =
        SIDES.into_iter().flat_map(|side| board.persons(side)).map(|(who, _)| who).collect();
    cx.record_combat(CombatIncident::Removed { unit: id, status });
    cx.alert(Blow::Unit(id, status));
    for who in persons {
        pass_banner(cx, who, id, victor);
        if who.side != id.side && cx.game.board[who].captor == Some(id.n) {
            free(cx, who);
        } else {
            rejoin(&mut cx.game.board, who);
        }
    }
}

/// If the lost unit held his banner, it goes to the victor, or falls.
fn pass_banner(cx: &mut Context, who: PersonId, lost: UnitId, victor: Option<UnitId>) {
    let is_own = who.side == lost.side;
    let held = if is_own { Banner::With(lost.n) } else { Banner::Taken(lost.n) };
    if cx.game.board[who].banner != held {
        return;
    }
    let (banner, incident) = match victor {
        Some(victor) if is_own => (Banner::Taken(victor.n), PersonIncident::BannerTaken(victor)),
        Some(victor) => (Banner::With(victor.n), PersonIncident::BannerRetaken(victor)),
        None => (Banner::Fallen, PersonIncident::BannerFell),
    };
    cx.game.board[who].banner = banner;
    cx.record_person(who, incident);
}
