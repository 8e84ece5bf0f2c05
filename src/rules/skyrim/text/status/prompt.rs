//! What the player of the turn is asked.

use crate::rules::kit::named::Named;
use crate::rules::skyrim::check::powers::useful_powers;
use crate::rules::skyrim::state::combat::{guard_against, saving_powers};
use crate::rules::skyrim::state::movement::MoveTotal;
use crate::rules::skyrim::state::pool::{limit, pool};
use crate::rules::skyrim::state::{Proposal, Purpose, War};
use crate::rules::skyrim::text::{
    dice_lines, die_text, power_text, roll_text, sector_list, ultimate_text, unit_name,
};
use crate::text::{bold, count, either};

pub fn question(war: &War) -> Vec<String> {
    let hold = war.turn.hold;
    if let Some((attack, defence)) = war.rolled_defence() {
        let peril = bold(format!("Your defence of {} is rolled.", war.map.name(attack.target)));
        let choice = format!(
            "{} would change that. Use it, or let the dice stand.",
            either(saving_powers(war))
        );
        return [
            vec![peril],
            dice_lines(attack, defence, guard_against(war, attack)),
            vec![choice],
        ]
        .concat();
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
        return vec![proposal_text(war, proposal), hint.to_owned()];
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

fn proposal_text(war: &War, proposal: &Proposal) -> String {
    let hold = war.turn.hold;
    let lead = match proposal.purpose {
        Purpose::Move(roll) => {
            format!(
                "{} rolls {}",
                unit_name(&war.map, roll.unit),
                bold(roll_text(MoveTotal::of(war, roll, &proposal.sectors)))
            )
        }
        Purpose::Sprint { die } => {
            format!("Whirlwind Sprint rolls {}", bold(die_text(die, i8::from(war[hold].fury))))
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
