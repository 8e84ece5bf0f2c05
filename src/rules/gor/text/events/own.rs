//! What a player is told of their own squad.

use super::deeds::Deeds;
use super::passages::dice;
use crate::rules::gor::event::Deed;
use crate::rules::gor::state::{Arm, Rank, SquadId, Target, War, enemy_of};
use crate::rules::gor::text::{captured_or_scattered, some_of};
use crate::rules::seam::{Audience, Card, Telling, Tone};
use crate::text::{bold, small};

const MAX_NAMED: usize = 3;

/// `None` if it did and suffered nothing that its card would not show anyway.
pub fn telling(war: &War, names: &[String], deeds: &Deeds, me: SquadId) -> Option<Telling> {
    let suffered = suffered(war, names, deeds, me);
    let is_befallen = !suffered.is_empty();
    let did = deeds.by(me).filter_map(|deed| did(war, names, deeds, me, deed));
    let sentences: Vec<_> = did.chain(suffered).collect();
    if sentences.is_empty() {
        return None;
    }
    let title = if deeds.removal_of(me).is_some() {
        "Your squad is out of the battle"
    } else if is_befallen {
        "Your squad is under attack"
    } else {
        "Your squad"
    };
    let rolls = deeds.by(me).filter_map(|deed| dice(war, me, deed)).map(small);
    let card = Card::new(title).line(sentences.join(" ")).lines(rolls).tone(Tone::Fight);
    let telling = Telling::new(Audience::Seat(war[me].seat), card);
    Some(if is_befallen { telling.alerting() } else { telling })
}

fn did(war: &War, names: &[String], deeds: &Deeds, me: SquadId, deed: &Deed) -> Option<String> {
    let (squad, name) = (&war[me], |id: SquadId| bold(&names[id.0]));
    Some(match deed {
        Deed::Attack { target: Target::Walls, damage, .. } => {
            format!("You batter the walls for {}.", bold(damage))
        }
        Deed::Attack { target: Target::Squad(id), damage, redirected, .. } => {
            let verb = match (redirected, squad.arm) {
                (true, _) => "Your target is gone, so you turn on",
                (false, Arm::Archers) => "You shoot",
                (false, Arm::Infantry | Arm::Cavalry) => "You strike",
            };
            let end = if deeds.destroyed(*id) { ", and that squad falls" } else { "" };
            format!("{verb} {} for {}{end}.", name(*id), bold(damage))
        }
        Deed::Capture { target, taken, .. } => {
            let success = if war[*target].rank == Rank::Civilian { "scatter" } else { "capture" };
            format!("You {} {}.", if *taken { success } else { "fail to capture" }, name(*target))
        }
        Deed::TooLate(id) => format!("Another has tried to capture {} before you.", name(*id)),
        Deed::NoTarget => "Your target is gone.".to_owned(),
        Deed::LetGo | Deed::Retreat { got_away: true, .. } => "You get away.".to_owned(),
        Deed::Retreat { .. } => "Your retreat is blocked.".to_owned(),
        Deed::Surrendered => format!("You surrender, and are {}.", captured_or_scattered(squad)),
        Deed::Defected { lost } => {
            format!("You go over to {}, and lose {lost} on the way.", war.side_name(squad.side))
        }
        Deed::Exposed => "You have no other squad in the battle, and take the line.".to_owned(),
        Deed::Silent
        | Deed::Vanished
        | Deed::Forfeited
        | Deed::Destroyed
        | Deed::FellWithWalls { .. }
        | Deed::Moved(_)
        | Deed::Crossing(_)
        | Deed::Barred => return None,
    })
}

fn suffered(war: &War, names: &[String], deeds: &Deeds, me: SquadId) -> Vec<String> {
    let (squad, name) = (&war[me], |id: &SquadId| bold(&names[id.0]));
    let fate = captured_or_scattered(squad);
    let mut sentences = Vec::new();
    let attackers: Vec<_> = deeds.attacks_on(Target::Squad(me)).map(|(id, _)| name(id)).collect();
    if !attackers.is_empty() {
        let (lost, by) = (bold(deeds.wounds(war, me)), some_of(attackers, MAX_NAMED));
        sentences.push(format!("You lose {lost} to {by}."));
    }
    sentences.extend(deeds.all.iter().filter_map(|(doer, deed)| match deed {
        Deed::Capture { target, taken, .. } if *target == me => Some(if *taken {
            format!("You are {fate} by {}.", name(doer))
        } else {
            format!("{} tries to capture you, and fails.", name(doer))
        }),
        _ if *doer != me => None,
        Deed::FellWithWalls { lost } => Some(format!("You lose {lost} as the walls come down.")),
        Deed::Forfeited => {
            let enemy = war.side_name(enemy_of(squad.side));
            Some(format!("You have stayed away too long, and are {fate} by {enemy}."))
        }
        Deed::Destroyed if squad.rank == Rank::Civilian => {
            Some("You are unharmed, but your squad is scattered.".to_owned())
        }
        Deed::Destroyed => Some("You fall with your squad.".to_owned()),
        _ => None,
    }));
    sentences
}
