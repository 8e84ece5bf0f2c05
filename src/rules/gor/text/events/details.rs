//! Every die of a round that is too long to post. In a large war each squad gets one short line.

use super::deeds::Deeds;
use super::passages::{self, Passage, joined};
use crate::rules::gor::event::Deed;
use crate::rules::gor::state::{SIDES, SquadId, Status, Target, WALLS, War};
use crate::rules::gor::text::{loss, side_heading};
use crate::rules::kit::named::Named;
use crate::rules::seam::Card;
use crate::text::small;

const KEY: &str = "→12 5·9+1=4: struck squad 12, rolled 5 and 9, +1 each, dealt 4.";

pub fn card(war: &War, names: &[String], deeds: &Deeds) -> Card {
    let card = Card::new("Every die");
    if !war.is_large() {
        return card
            .lines(passages::of(war, names, deeds).into_iter().flat_map(Passage::with_dice));
    }
    let is_involved = |id: &SquadId| {
        deeds.by(*id).next().is_some()
            || deeds.removal_of(*id).is_some()
            || deeds.attacks_on(Target::Squad(*id)).next().is_some()
    };
    SIDES.into_iter().fold(card.line(small(KEY)), |card, side| {
        let involved = war.squads_of(side).filter(is_involved);
        card.field(side_heading(war, side), involved.map(|id| line(war, id, &names[id.0], deeds)))
    })
}

/// "7 Amy 21 (−9) →12 5·9+1=4".
fn line(war: &War, id: SquadId, name: &str, deeds: &Deeds) -> String {
    let squad = &war[id];
    let lost = loss(squad.record.last_loss);
    let mut parts = vec![format!("{} {name} {}{lost}", id.number(), squad.blood)];
    parts.extend(deeds.by(id).filter_map(|deed| in_short(war, id, deed)));
    if squad.status != Status::Fighting {
        parts.push(squad.status.name().to_owned());
    }
    parts.join(" ")
}

/// A deed in a few characters, unless the squad's status says it all.
fn in_short(war: &War, doer: SquadId, deed: &Deed) -> Option<String> {
    Some(match deed {
        Deed::Silent => "silent".to_owned(),
        Deed::Surrendered => "yields:".to_owned(),
        Deed::Forfeited => "absent:".to_owned(),
        Deed::Defected { lost } => format!("defects −{lost}"),
        Deed::Retreat { own, block, got_away } => {
            let result = if *got_away { "" } else { " blocked" };
            format!("{} v {}{result}", joined(own, "+"), joined(block, "+"))
        }
        Deed::Capture { target, own, theirs, taken } => {
            let verb = if *taken { "captures" } else { "fails to capture" };
            format!("{verb} {}: {own} v {theirs}", target.number())
        }
        Deed::Attack { target, rolls, damage, .. } => {
            let target = match target {
                Target::Squad(enemy) => enemy.number().to_string(),
                Target::Walls => WALLS.to_owned(),
            };
            let bonus = war.bonus(doer);
            let bonus = if bonus > 0 { format!("+{bonus}") } else { String::new() };
            format!("→{target} {}{bonus}={damage}", joined(rolls, "·"))
        }
        Deed::NoTarget => "no target".to_owned(),
        Deed::TooLate(target) => format!("too late for {}", target.number()),
        Deed::Moved(to) => format!("to {}", to.name()),
        Deed::Exposed => "to line".to_owned(),
        Deed::Crossing(_) => "crossing".to_owned(),
        Deed::Barred => "barred".to_owned(),
        Deed::FellWithWalls { lost } => format!("with the walls −{lost}"),
        Deed::Vanished | Deed::LetGo | Deed::Destroyed => return None,
    })
}
