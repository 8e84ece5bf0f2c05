//! How to play this campaign, and a tip for a beginner.

use crate::rules::skyrim::check::attack::attack_plans;
use crate::rules::skyrim::check::powers::useful_powers;
use crate::rules::skyrim::offers::advice::advice;
use crate::rules::skyrim::order::TurnStep;
use crate::rules::skyrim::state::movement::{has_room, may_reroll};
use crate::rules::skyrim::state::{Hold, Purpose, Sector, Terrain, War};
use crate::rules::skyrim::view::View;
use crate::text::{bold, code, count};

pub fn primer(view: &View) -> Option<Vec<String>> {
    let war = &*view.war;
    let own = view.me.filter(|me| !war.has_started() || war.is_playing(*me));
    let hold = own.or(war.playing().next()).or(war.sides.first().copied())?;
    let options = &war.options;
    let actions = match options.leaders {
        0 | 1 => "one action".to_owned(),
        leaders => format!("an action for each of your {leaders} Leaders"),
    };
    let example = |command: &str, at: Option<Sector>| {
        at.map(|at| format!(" Try {}.", code(format!("{command}{}", war.map.name(at)))))
            .unwrap_or_default()
    };
    let target = own
        .filter(|_| war.is_running())
        .and_then(|me| attack_plans(&view.at_next_action(me)).first().map(|plan| plan.target));
    let end = if options.auto_end {
        "Your turn ends itself when nothing is left to do.".to_owned()
    } else {
        format!("Press {} when you are done.", bold("End turn"))
    };
    Some(vec![
        format!(
            "The last Hold with a capital wins, or the one with the most land after {}. A turn \
             has {actions}.",
            count(options.rounds, "round")
        ),
        format!(
            "{} rolls a die, and proposes that many sectors to claim. Stones and shouts give \
             powers.{}",
            bold("Move"),
            example("/move to:", goal(war, hold))
        ),
        format!(
            "{} rolls a die for each of your sectors beside the target, so two attack far better \
             than one. The bot defends for the enemy when their turn opens.{}",
            bold("Attack"),
            example("/attack target:", target)
        ),
        format!("{end} While others play, you can {} your next one.", bold("queue")),
    ])
}

/// The nearest stone or shout that nobody holds, or else the nearest free land.
fn goal(war: &War, hold: Hold) -> Option<Sector> {
    let (map, home) = (&war.map, war[hold].capital);
    let is_prize = |at: Sector| matches!(map.terrain(at), Terrain::Stone | Terrain::Shout);
    let free = map.sectors().filter(|at| map.is_unclaimed(*at) && *at != home);
    free.min_by_key(|at| (!is_prize(*at), map.distance(*at, home)))
}

pub fn coach(view: &View) -> Option<String> {
    let (war, me) = (&*view.war, view.me?);
    let press =
        |before: &str, button: &str, after: &str| Some(format!("{before} {}{after}", bold(button)));
    if war.has_started() && !(war.is_running() && war.is_playing(me)) {
        return None;
    }
    if war[me].talent.is_none() && war.turn.proposal.is_none() {
        return press("Open", "Pick a talent", ". Number 2 helps your Leaders to survive.");
    }
    if !war.has_started() {
        return None;
    }
    if !view.has_turn() {
        return press("Wait for your turn, or plan it now with", "Queue your next turn", ".");
    }
    match war.turn.proposal.as_ref().map(|proposal| proposal.purpose) {
        _ if war.turn.defending => {
            press("A power works once. To keep yours, press", "Let the dice stand", ".")
        }
        Some(_) if may_reroll(war) && war.move_roll().is_some_and(|roll| roll.die() < 4) => {
            press("That was a low roll, so try", "Roll again", ". The second roll stands.")
        }
        Some(Purpose::Move(_) | Purpose::Sprint { .. }) => {
            press("Press", "Claim", " to take the sectors that the map marks as proposed.")
        }
        Some(_) => press("Press", "Accept", " if the sectors marked on the map suit you."),
        None if !war.has_action() && useful_powers(war).is_empty() => {
            press("You have used your actions, so press", "End turn", ".")
        }
        None if !war.has_action() => press("Use a power from the menu, or press", "End turn", "."),
        None if advice(war).iter().any(|(_, step)| matches!(step, TurnStep::Attack { .. })) => {
            press("An enemy is in reach. Each", "Attack", " button shows your chance to win.")
        }
        None if has_room(war) => {
            press("Press a", "Move", " button to roll for land. Stones and shouts give powers.")
        }
        None => press("No land is in reach. Build a castle, or press", "End turn", "."),
    }
}
