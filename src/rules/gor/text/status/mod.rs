//! Where things stand: the lobby's summary and `/status`, and the words of windows and rooms.

mod brief;
mod help;
mod reckoning;

use super::{
    blood_bar, quiet_line, setting, side_heading, squad_kind, title, walls_line, whereabouts,
};
use crate::rules::gor::Gor;
use crate::rules::gor::state::{City, Claim, Phase, SIDES, SquadId, War};
use crate::rules::gor::view::View;
use crate::rules::seam::{Card, Reckoning};
use crate::rules::skeleton::StatusText;
use crate::text::{bold, count, names};

// What silence does in each kind of window.
pub const MUSTER_SILENCE: &str = "With no order, a squad is infantry and a reserve stands.";
pub const ROUND_SILENCE: &str =
    "A squad with no order holds, but one that has fought risks capture.";
pub const CAMP_SILENCE: &str = "A squad that does not return to camp is not reinforced.";
pub const GRACE_SILENCE: &str = "Give any order, or your squad is lost.";

impl StatusText for Gor {
    fn summary(&self) -> Vec<String> {
        let war = &*self.war;
        let blows = match war.options.blows {
            1 => "once".to_owned(),
            blows => format!("{blows} times"),
        };
        let battles = count(war.options.battles_to_lose, "battle");
        vec![
            setting(war),
            format!("Each attack is rolled {blows} a round."),
            format!("A side loses with its Ubar, its city or {battles}."),
            format!("Reserves, in Blood Points: {}.", by_side(war, |city| city.reserve)),
        ]
    }

    fn title(&self) -> String {
        title(&self.war)
    }

    fn status(view: &View) -> Vec<Card> {
        let war = &*view.war;
        let mut lines = Vec::new();
        if war.walls_stand() && !war.phase.is_camp() {
            lines.push(walls_line(war));
        }
        let (lost, limit) = (by_side(war, |city| city.defeats), war.options.battles_to_lose);
        lines.push(format!("Battles lost: {lost}. The war is lost at {limit}."));
        if let Some(home) = war.home {
            lines.push(format!("{} fights on its homeland.", war.side_name(home)));
        }
        if war.phase == Phase::Battle && war.battle.quiet_rounds > 0 {
            lines.push(quiet_line(war));
        }
        for side in SIDES {
            if let Claim::Disputed(listed) = war.city(side).claim {
                let side = war.side_name(side);
                lines.push(format!(
                    "The GM has yet to settle the reserve of {listed} that {side} listed."
                ));
            }
        }
        vec![with_rosters(Card::new(title(war)).lines(lines), view)]
    }

    fn brief(view: &View) -> Vec<String> {
        view.me.map(|me| brief::lines(view, me)).unwrap_or_default()
    }

    fn primer(view: &View) -> Option<Vec<String>> {
        Some(help::primer(view))
    }

    fn coach(view: &View) -> Option<String> {
        help::coach(view)
    }

    fn reckoning(&self) -> Reckoning {
        reckoning::of(&self.war)
    }
}

/// Adds every squad of both sides to a card.
fn with_rosters(card: Card, view: &View) -> Card {
    let war = &*view.war;
    let line = |id: SquadId| {
        let (squad, name) = (&war[id], view.name(id));
        let about =
            format!("{}, {}", squad_kind(war, squad, view.known_arm(id)), whereabouts(war, id));
        if war.is_large() {
            format!("{} {name} {} {about}", id.number(), squad.blood)
        } else {
            format!("{} {} {} · {about}", blood_bar(war, squad, 5), bold(name), squad.blood)
        }
    };
    SIDES.into_iter().fold(card, |card, side| {
        let heading = format!("{}, reserve {}", side_heading(war, side), war.city(side).reserve);
        card.field(heading, war.squads_of(side).map(line))
    })
}

/// "Ar 1, Cos 0".
fn by_side(war: &War, figure: impl Fn(&City) -> u32) -> String {
    SIDES.map(|side| format!("{} {}", war.side_name(side), figure(war.city(side)))).join(", ")
}

pub fn council_name(side: &str) -> String {
    format!("{}-council", names::fold(side).replace(' ', "-"))
}

pub fn council_topic(side: &str) -> String {
    format!("The war council of {side}. Plan here: orders are secret, even from your own side.")
}
