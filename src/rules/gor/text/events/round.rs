//! A round for everyone, within one phone screen: who gained, and then as much as fits of how.

use std::cmp::Reverse;

use super::deeds::Deeds;
use super::details;
use super::passages::{self, Passage};
use crate::rules::gor::event::Deed;
use crate::rules::gor::state::{QUIET_ROUNDS, Rank, SIDES, SquadId, War, Zone, enemy_of};
use crate::rules::gor::text::{quiet_line, side_mark, some_of, walls_line};
use crate::rules::seam::{Card, SideId};
use crate::text::{bold, count};

/// With more lines than this, the dice are kept behind a button.
const MAX_LINES: usize = 9;
/// With more sentences than this, each side gets a summary instead.
const MAX_SENTENCES: usize = 7;
/// The most squads that a summary names for one fate.
const MAX_NAMED: usize = 4;

/// What the round cost each side, and how the walls stand.
pub fn lead(war: &War, deeds: &Deeds, wall_damage: u32) -> Vec<String> {
    let mut lines = Vec::new();
    if deeds.has_breach {
        lines.push(breach());
    } else if let Some(home) = war.home.filter(|_| wall_damage > 0) {
        lines.push(bold(format!("The walls of {} lose {wall_damage}.", war.side_name(home))));
    }
    let costs = costs(war, deeds);
    if costs != [0, 0] {
        // Blood alone does not say who gains while the walls are battered.
        lines.push(exchange(war, costs, wall_damage == 0));
    } else if (1..QUIET_ROUNDS).contains(&war.battle.quiet_rounds) {
        lines.push(quiet_line(war));
    } else if lines.is_empty() {
        lines.push("No blood is shed.".to_owned());
    }
    lines.extend(war.walls_stand().then(|| walls_line(war)));
    lines
}

pub fn breach() -> String {
    format!("{} The fight goes on behind the breach.", bold("The walls fall!"))
}

/// The Blood Points that each side has lost: in blood, as prisoners and by defection.
fn costs(war: &War, deeds: &Deeds) -> [u32; 2] {
    let mut costs = [0, 0];
    for id in war.ids() {
        let (squad, mut lost) = (&war[id], war[id].record.last_loss);
        for deed in deeds.by(id) {
            if let Deed::Defected { lost: on_the_way } = deed {
                costs[enemy_of(squad.side).index()] += squad.blood + lost;
                lost -= on_the_way;
            }
        }
        let is_taken = !squad.is_free() && deeds.removal_of(id).is_some();
        costs[squad.side.index()] += lost + if is_taken { squad.blood } else { 0 };
    }
    costs
}

fn exchange(war: &War, costs: [u32; 2], names_the_gainer: bool) -> String {
    let mut sides = SIDES;
    sides.sort_by_key(|side| costs[side.index()]);
    let [(better, less), (worse, more)] = sides.map(|it| (war.side_name(it), costs[it.index()]));
    let points = count(more, "Blood Point");
    if less == more {
        return format!("Each side loses {points}.");
    }
    let is_close = 10 * (more - less) < more;
    let less = if less == 0 { "none".to_owned() } else { less.to_string() };
    let cost = format!("{worse} loses {points}, and {better} {less}.");
    if !names_the_gainer {
        cost
    } else if is_close {
        format!("{} {cost}", bold("Neither side gains much."))
    } else {
        format!("{} {cost}", bold(format!("{better} has the better of it.")))
    }
}

/// The lines that tell the deeds, and a card with all of them if those lines leave any out.
pub fn body(war: &War, names: &[String], deeds: &Deeds) -> (Vec<String>, Option<Card>) {
    let passages = passages::of(war, names, deeds);
    let dice: usize = passages.iter().map(|passage| passage.dice.len()).sum();
    let lines = if passages.len() > MAX_SENTENCES {
        SIDES.map(|side| summary(war, names, deeds, side)).into()
    } else if passages.len() + dice > MAX_LINES {
        passages.into_iter().map(|passage| passage.sentence).collect()
    } else {
        return (passages.into_iter().flat_map(Passage::with_dice).collect(), None);
    };
    (lines, Some(details::card(war, names, deeds)))
}

/// What a side has left, and what became of the rest.
fn summary(war: &War, names: &[String], deeds: &Deeds, side: SideId) -> String {
    let left = count(war.army(side).count(), "squad");
    let mut text =
        format!("{} {} has {left} left.", side_mark(war, side), bold(war.side_name(side)));
    let mut fates: Vec<_> =
        war.squads_of(side).filter_map(|id| Some((fate(war, deeds, id)?, id))).collect();
    fates.sort_by_key(|(fate, id)| (*fate, Reverse(war.size(&war[*id]))));
    for alike in fates.chunk_by(|(one, _), (other, _)| one == other) {
        let who = alike.iter().map(|(_, id)| names[id.0].clone()).collect();
        text += &format!(" {} {}.", bold(alike[0].0.heading()), some_of(who, MAX_NAMED));
    }
    text
}

/// What a summary says of a squad, the gravest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lot {
    Fell,
    Scattered,
    Captured,
    Retreated,
    CameOver,
    Vanished,
    BrokeIn,
    TookField,
}

impl Lot {
    fn heading(self) -> &'static str {
        match self {
            Self::Fell => "Fallen:",
            Self::Scattered => "Scattered:",
            Self::Captured => "Captured:",
            Self::Retreated => "Retreated:",
            Self::CameOver => "Came over:",
            Self::Vanished => "Vanished:",
            Self::BrokeIn => "Into the enemy line:",
            Self::TookField => "Into the field:",
        }
    }
}

fn fate(war: &War, deeds: &Deeds, id: SquadId) -> Option<Lot> {
    match deeds.removal_of(id) {
        Some(Deed::LetGo | Deed::Retreat { .. }) => Some(Lot::Retreated),
        Some(_) if war[id].rank == Rank::Civilian => Some(Lot::Scattered),
        Some(Deed::Destroyed) => Some(Lot::Fell),
        Some(_) => Some(Lot::Captured),
        None => deeds.by(id).find_map(|deed| match deed {
            Deed::Defected { .. } => Some(Lot::CameOver),
            Deed::Vanished => Some(Lot::Vanished),
            Deed::Moved(Zone::EnemyLine) => Some(Lot::BrokeIn),
            Deed::Moved(Zone::Field) => Some(Lot::TookField),
            _ => None,
        }),
    }
}
