//! What a button asks before it does something grave.

use super::{attack_in, ultimate_text};
use crate::rules::skyrim::order::{Order, TurnStep};
use crate::rules::skyrim::state::combat::guard_against;
use crate::rules::skyrim::state::{Hold, Power, Purpose, Sector, War};
use crate::rules::skyrim::view::View;

const DRAGON: &str = "The dragon costs you the Throat for good, and the land around it. A Leader is gone for a turn.";

pub fn warning(view: &View, order: &Order) -> Option<String> {
    let (war, me) = (&*view.war, view.me?);
    match order {
        Order::Play(step) => step_warning(war, step),
        Order::Queue(TurnStep::Attack { target, .. }) => last_capital(war, me, *target),
        Order::Break(with) if war[me].allies.has(*with) => {
            Some(format!("This ends your alliance with {with} at once, and everyone is told."))
        }
        _ => None,
    }
}

fn step_warning(war: &War, step: &TurnStep) -> Option<String> {
    let hold = war.turn.hold;
    if let Some(plan) = attack_in(war, step) {
        let is_betrayal = war[hold].allies.has(plan.defender);
        return last_capital(war, hold, plan.target).or_else(|| {
            is_betrayal.then(|| format!("This attack ends the alliance with {}.", plan.defender))
        });
    }
    let purpose = war.turn.proposal.as_ref().map(|proposal| proposal.purpose);
    match step {
        TurnStep::Ultimate { .. } => Some(format!(
            "{} It cannot be put back, and then rests for {} of your turns.",
            ultimate_text(hold),
            war.options.ultimate_rest
        )),
        // With no target the dragon is only proposed.
        TurnStep::Power(usage) if usage.power == Power::Dragon && !usage.sectors.is_empty() => {
            Some(DRAGON.to_owned())
        }
        TurnStep::Accept | TurnStep::Claim(_) | TurnStep::Pick(_) => {
            matches!(purpose, Some(Purpose::Dragon { .. })).then(|| DRAGON.to_owned())
        }
        TurnStep::Defend => {
            let (attack, defence) = war.rolled_defence()?;
            let falls = !defence.holds(attack, guard_against(war, attack));
            (falls && war.is_capital(attack.target))
                .then(|| "Your capital falls, and you are out of the war.".to_owned())
        }
        _ => None,
    }
}

fn last_capital(war: &War, attacker: Hold, target: Sector) -> Option<String> {
    let owner = war.map.owner(target).filter(|owner| *owner != attacker)?;
    (war.is_capital(target) && war.playing().count() == 2).then(|| {
        format!("If this attack takes {owner}'s capital, the war ends and {attacker} wins.")
    })
}
