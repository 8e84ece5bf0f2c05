//! The card of a round. In a large war each squad gets one short line, so that it fits one message.

use super::deeds::{self, Deeds};
use crate::rules::gor::event::Deed;
use crate::rules::gor::state::{QUIET_ROUNDS, SIDES, SquadId, Status, War};
use crate::rules::gor::text::{
    blood_bar, quiet_line, round_title, side_heading, walls_line, whereabouts,
};
use crate::rules::kit::named::Named;
use crate::rules::seam::{Card, SideId, Tone};
use crate::text::{bold, count, italic};

const SHORT_LINE_KEY: &str = "→12 5·9+1=3: struck squad 12, rolled 5 and 9, +1 each, dealt 3.";
const NO_BLOWS_KEY: &str = "→12 =30: struck squad 12, and dealt 30. The log has every die.";
/// A round with more blows than this gives only each attack's damage.
const MAX_BLOWS: usize = 1200;

pub fn card(war: &War, names: &[String], deeds: &Deeds, wall_damage: u32) -> Card {
    let mut card = Card::new(round_title(war.battle)).tone(Tone::Fight);
    if war.is_large() {
        card.lines.extend(SIDES.map(|side| side_summary(war, side, deeds)));
        card.lines.extend(deeds.has_breach().then(deeds::breach));
    } else {
        card.lines.extend(deeds.lines(war, names));
    }
    if war.walls_stand() || deeds.has_breach() {
        card.lines.push(walls_line(war) + &loss(wall_damage));
    }
    if (1..QUIET_ROUNDS).contains(&war.battle.quiet_rounds) {
        card.lines.push(quiet_line(war));
    }
    let with_blows = deeds.blows() <= MAX_BLOWS;
    if war.is_large() {
        card.lines.push(italic(if with_blows { SHORT_LINE_KEY } else { NO_BLOWS_KEY }));
    }
    let line = |id: SquadId| {
        let name = &names[id.0];
        if war.is_large() {
            short_line(war, id, name, deeds, with_blows)
        } else {
            squad_line(war, id, name)
        }
    };
    SIDES.into_iter().fold(card, |card, side| {
        let shown = war.squads_of(side).filter(|id| war[*id].in_battle() || deeds.involve(*id));
        card.field(side_heading(war, side), shown.map(line))
    })
}

/// A side's round in one sentence.
fn side_summary(war: &War, side: SideId, deeds: &Deeds) -> String {
    let damage = |deed: &Deed| if let Deed::Attack { damage, .. } = deed { *damage } else { 0 };
    let dealt: u32 = war.squads_of(side).flat_map(|id| deeds.by(id)).map(damage).sum();
    let lost = loss(deeds.removed().filter(|id| war[*id].side == side).count() as u32);
    let (name, left) = (bold(war.side_name(side)), count(war.army(side).count(), "squad"));
    format!("{name} deals {dealt} damage, and has {left} in the battle{lost}.")
}

fn squad_line(war: &War, id: SquadId, name: &str) -> String {
    let squad = &war[id];
    let (bar, lost) = (blood_bar(squad, 5), loss(squad.record.last_loss));
    format!("{bar} {} {}{lost} · {}", bold(name), squad.blood, whereabouts(war, id))
}

fn short_line(war: &War, id: SquadId, name: &str, deeds: &Deeds, with_blows: bool) -> String {
    let squad = &war[id];
    let mut parts = vec![format!("{} {name} {} {}", id.number(), blood_bar(squad, 4), squad.blood)];
    parts.extend(deeds.by(id).filter_map(|deed| deeds::in_short(war, id, deed, with_blows)));
    if squad.status != Status::Fighting {
        parts.push(squad.status.name().to_owned());
    }
    parts.join(" ")
}

/// " (−3)", or nothing.
fn loss(amount: u32) -> String {
    if amount > 0 { format!(" (−{amount})") } else { String::new() }
}
