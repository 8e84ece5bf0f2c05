//! What the player of the turn is asked.

use crate::rules::kit::named::Named;
use crate::rules::skyrim::check::powers::useful_powers;
use crate::rules::skyrim::state::combat::{guard_against, saving_powers};
use crate::rules::skyrim::state::movement::MoveTotal;
use crate::rules::skyrim::state::pool::{limit, pool};
use crate::rules::skyrim::state::{Proposal, Purpose, War};
use crate::rules::skyrim::text::{
    defence_text, die_text, power_text, roll_text, sector_list, target_name, ultimate_text,
    unit_name,
};
use crate::text::{bold, count, either, small};

pub fn question(war: &War) -> Vec<String> {
    let hold = war.turn.hold;
    if let Some((attack, defence)) = war.rolled_defence() {
        let guard = guard_against(war, attack);
        let target = target_name(&war.map, attack.target, war.is_capital(attack.target));
        let peril = if defence.holds(attack, guard) {
            format!("{} is about to kill your Leader at {target}.", attack.attacker)
        } else {
            format!("{} is about to take your {target}.", attack.attacker)
        };
        let powers = either(saving_powers(war));
        return vec![
            bold(peril),
            small(format!("You roll {}", defence_text(attack, defence, guard))),
            format!("{powers} would change that. Use it, or let the dice stand."),
        ];
    }
    if let Some(proposal) = &war.turn.proposal {
        let is_short = proposal.sectors.len() < limit(war, proposal.purpose, &proposal.sectors);
        let has_others = pool(war, proposal.purpose).len() > proposal.sectors.len();
        let hint = if has_others && proposal.sectors.len() < 2 {
            "Accept it, or pick another sector."
        } else if has_others {
            "Accept them, or pick another sector: the rest is then proposed afresh."
        } else if is_short {
            "No other sector is within reach."
        } else {
            "No other sector would do."
        };
        let roll = roll_of(war, proposal).map(small);
        return [proposal_text(war, proposal)]
            .into_iter()
            .chain(roll)
            .chain([hint.to_owned()])
            .collect();
    }
    let whose =
        if war.is_bent(hold) { format!("You play {hold}'s turn") } else { "Your turn".to_owned() };
    let left = match war.actions_left() + usize::from(war.has_extra()) {
        0 if useful_powers(war).is_empty() => "no action is left, so end it".to_owned(),
        0 => "no action is left. Use a power, or end it".to_owned(),
        actions => format!("{} left", count(actions, "action")),
    };
    let ride =
        (!war.turn.riders.is_empty()).then(|| "Before you act, a Leader may ride.".to_owned());
    [format!("{}: {left}.", bold(whose))].into_iter().chain(ride).collect()
}

fn roll_of(war: &War, proposal: &Proposal) -> Option<String> {
    let roll = match proposal.purpose {
        Purpose::Move(roll) => roll_text(MoveTotal::of(war, roll, &proposal.sectors)),
        Purpose::Sprint { die } => die_text(die, war[war.turn.hold].fury.into()),
        _ => return None,
    };
    Some(format!("Rolled {roll}"))
}

fn proposal_text(war: &War, proposal: &Proposal) -> String {
    let hold = war.turn.hold;
    let lead = match proposal.purpose {
        Purpose::Move(roll) => {
            let most = MoveTotal::of(war, roll, &proposal.sectors).sectors();
            format!("{} may claim {}", unit_name(&war.map, roll.unit), count(most, "sector"))
        }
        Purpose::Capital => "A new capital".to_owned(),
        other => {
            let (name, about) = other.power().map_or(("Ultimate", ultimate_text(hold)), |power| {
                (power.name(), power_text(power))
            });
            format!("{name}: {}", about.trim_end_matches('.'))
        }
    };
    let picks = if proposal.picked == 0 {
        String::new()
    } else {
        format!(" Your own picks: {}.", sector_list(&war.map, proposal.picks()))
    };
    format!("{lead}. Proposed: {}.{picks}", bold(sector_list(&war.map, &proposal.sectors)))
}
