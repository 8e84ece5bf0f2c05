//! A report: what came of its incidents, and then their dice in small print.

use super::incidents::{Told, tell};
use crate::rules::kit::abridge::{Draft, Weight};
use crate::rules::medieval::event::{CombatIncident, Heading, Incident};
use crate::rules::medieval::state::Board;
use crate::rules::medieval::text::unit_names;
use crate::rules::seam::{Audience, Card};
use crate::text::small;

pub fn is_fight(heading: Heading) -> bool {
    !matches!(heading, Heading::Untitled | Heading::Opening)
}

pub fn draft(board: &Board, to: Audience, heading: Heading, incidents: &[Incident]) -> Draft {
    let fight = fight_line(board, heading);
    let told: Vec<Told> = incidents.iter().map(|it| tell(board, it, fight.is_some())).collect();
    let outcomes: Vec<&str> = told.iter().filter_map(|it| it.outcome.as_deref()).collect();
    let Some(fight) = fight else {
        let is_opening = matches!(heading, Heading::Opening);
        let gist = (!is_opening && !outcomes.is_empty())
            .then(|| Card::default().lines(outcomes.iter().map(|line| (*line).to_owned())));
        let lines =
            told.into_iter().flat_map(|it| it.outcome.into_iter().chain(it.dice.map(small)));
        let weight = if is_opening { Weight::Vital } else { Weight::Usual };
        return Draft { to, weight, card: Card::default().lines(lines), gist };
    };
    let weight = if outcomes.is_empty() { Weight::Minor } else { Weight::Usual };
    let opening =
        format!("{fight}{}.", if incidents.iter().any(is_loss) { "" } else { ": no stand falls" });
    let gist = Card::note([vec![opening.as_str()], outcomes].concat().join(" "));
    let card = gist.clone().lines(told.into_iter().filter_map(|it| it.dice.map(small)));
    Draft { to, weight, card, gist: Some(gist) }
}

fn is_loss(incident: &Incident) -> bool {
    matches!(
        incident,
        Incident::Combat(CombatIncident::LostStands { .. } | CombatIncident::Removed { .. })
    )
}

/// Who fights whom.
fn fight_line(board: &Board, heading: Heading) -> Option<String> {
    let name = |id| board.unit_name(id);
    Some(match heading {
        Heading::Untitled | Heading::Opening => return None,
        Heading::Shooting { unit, target, second } => {
            let targets = unit_names(board, [target].into_iter().chain(second));
            format!("🏹 {} shoot at {targets}", name(unit))
        }
        Heading::Charge { unit, target, approach } => {
            let verb = if approach.with_run { "charge" } else { "attack" };
            let flank = if approach.on_flank { " in the flank" } else { "" };
            format!("⚔️ {} {verb} {}{flank}", name(unit), name(target))
        }
        Heading::MeleeGoesOn { unit, target } => {
            format!("⚔️ {} fight on against {}", name(unit), name(target))
        }
    })
}
