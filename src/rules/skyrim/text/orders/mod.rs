//! Orders in words: on a button, in a receipt and in the list of those that stand.

mod warnings;

use super::{
    attack_text, leader_name, odds_text, place_text, power_text, power_use_text, sector_list,
    step_text, talent_text, target_name, terms_text, ultimate_text, unit_name,
};
use crate::rules::kit::named::Named;
use crate::rules::seam::{Given, Label};
use crate::rules::skeleton::OrderText;
use crate::rules::skyrim::Skyrim;
use crate::rules::skyrim::check::actions::{plan_castle, plan_move};
use crate::rules::skyrim::check::attack::{plan_attack, plan_tunnel};
use crate::rules::skyrim::odds::Fight;
use crate::rules::skyrim::order::{Order, TurnStep};
use crate::rules::skyrim::state::building::shout_of;
use crate::rules::skyrim::state::{AttackPlan, Power, Proposal, Purpose, Sector, Terrain, War};
use crate::rules::skyrim::view::View;
use crate::text::{capital, count, percent};

const MORE: &str = "Powers, building and alliances";

impl OrderText for Skyrim {
    fn receipt(view: &View, order: &Order) -> String {
        let (war, me) = (&*view.war, view.me.unwrap_or_default());
        match order {
            Order::Play(step) => match (attack_in(war, step), step) {
                (Some(plan), _) => format!(
                    "You attack {}: {}. {} defends in its turn.",
                    target_name(&war.map, plan.target, war.is_capital(plan.target)),
                    odds_text(war, &plan),
                    plan.defender
                ),
                (_, TurnStep::Move { to, unit }) => {
                    let who = plan_move(war, *to, *unit)
                        .map(|unit| unit_name(&war.map, unit))
                        .unwrap_or_default();
                    format!("{who} moves toward {}.", war.map.name(*to))
                }
                (_, TurnStep::Claim(sectors)) => {
                    format!("You choose {}.", sector_list(&war.map, sectors))
                }
                (_, TurnStep::Ultimate { .. }) => {
                    format!("You use your ultimate. {}", ultimate_text(me))
                }
                _ => format!("You {}.", step_text(&war.map, step)),
            },
            Order::Queue(step) => {
                format!("Queued for your next turn: {}.", step_text(&war.map, step))
            }
            Order::Unqueue(None) => "Your queue is empty.".to_owned(),
            Order::Unqueue(Some(step)) => {
                format!("No longer queued: {}.", step_text(&war.map, step))
            }
            Order::Talent(talent) => format!("Your talent is {talent}. {}", talent_text(*talent)),
            Order::Drop(power) => format!("You give up {power}."),
            Order::Choose(power) => format!("You choose {power}."),
            Order::Ally { with, .. } if view.secrets.accepts(me, order) => {
                format!("You and {with} are allies.")
            }
            Order::Ally { with, .. } => format!("You offer {with} an alliance."),
            Order::Break(with) if war[me].allies.has(*with) => {
                format!("Your alliance with {with} is over.")
            }
            Order::Break(with) => format!("There will be no alliance with {with}."),
        }
    }

    fn label(view: &View, order: &Order) -> Label {
        let (war, me) = (&*view.war, view.me.unwrap_or_default());
        match order {
            Order::Play(step) => step_label(war, step),
            Order::Queue(step) => Label::item(
                "Queue your next turn",
                match step {
                    TurnStep::Move { to, .. } => {
                        format!("Move toward {}", goal_text(war, war[me].capital, *to))
                    }
                    TurnStep::Attack { target, .. } => {
                        format!("Attack {}", place_text(war, *target))
                    }
                    other => capital(&step_text(&war.map, other)),
                },
            ),
            Order::Unqueue(None) => Label::button("Clear the queue"),
            Order::Unqueue(Some(step)) => {
                Label::button(format!("Cancel: {}", step_text(&war.map, step)))
            }
            Order::Talent(talent) => Label::item("Pick a talent", format!("Talent {talent}"))
                .detail(talent_text(*talent)),
            Order::Drop(power) => {
                Label::item("Give one up", format!("Drop {power}")).detail(power_text(*power))
            }
            Order::Choose(power) => {
                Label::item("Choose a shout", format!("Choose {power}")).detail(power_text(*power))
            }
            Order::Ally { with, .. } if view.secrets.accepts(me, order) => {
                Label::button(format!("Ally with {with}"))
            }
            Order::Ally { with, .. } => Label::item(MORE, format!("Offer {with} an alliance")),
            Order::Break(with) if war[me].allies.has(*with) => {
                Label::item(MORE, format!("Break with {with}"))
            }
            Order::Break(with) if view.secrets.has_offered(me, *with) => {
                Label::item(MORE, format!("Withdraw the offer to {with}"))
            }
            Order::Break(with) => Label::item(MORE, format!("Decline {with}'s alliance")),
        }
    }

    fn warning(view: &View, order: &Order) -> Option<String> {
        warnings::warning(view, order)
    }

    fn given(view: &View) -> Vec<Given<Order>> {
        let (war, is_mine) = (&*view.war, |hold| view.me == Some(hold));
        let attacks =
            war.attacks.iter().filter(|attack| view.me.is_none() || is_mine(attack.attacker));
        let attacks = attacks.map(|attack| Given { text: attack_text(war, attack), cancel: None });
        let queued = view.secrets.queued.iter().map(|(hold, step)| Given {
            text: format!("{hold}, next turn: {}.", step_text(&war.map, step)),
            cancel: is_mine(*hold).then(|| Order::Unqueue(Some(step.clone()))),
        });
        let offers = view.secrets.pacts.iter().filter(|pact| !pact.sealed).map(|pact| Given {
            text: format!(
                "{} offers {} an alliance.{}",
                pact.from,
                pact.to,
                terms_text(pact.terms.as_deref())
            ),
            cancel: is_mine(pact.from).then_some(Order::Break(pact.to)),
        });
        attacks.chain(queued).chain(offers).collect()
    }
}

pub fn attack_in(war: &War, step: &TurnStep) -> Option<AttackPlan> {
    match step {
        TurnStep::Attack { target, unit } => plan_attack(war, *target, *unit).ok(),
        TurnStep::Tunnel(target) => plan_tunnel(war, *target).ok(),
        _ => None,
    }
}

fn step_label(war: &War, step: &TurnStep) -> Label {
    let (hold, plain) = (war.turn.hold, capital(&step_text(&war.map, step)));
    let home = war[hold].capital;
    if let Some(plan) = attack_in(war, step) {
        let name = target_name(&war.map, plan.target, war.is_capital(plan.target));
        let chance = percent(Fight::of(war, &plan).chance());
        return match step {
            TurnStep::Attack { unit: Some(unit), .. } => {
                let detail =
                    format!("{} leads; {}", unit_name(&war.map, *unit), odds_text(war, &plan));
                Label::item("All attacks", place_text(war, plan.target)).detail(detail)
            }
            TurnStep::Tunnel(_) => Label::button(format!("Tunnel to {name}: {chance}")),
            _ => Label::button(format!("Attack {name}: {chance}")),
        };
    }
    match step {
        TurnStep::Move { to, unit: None } => {
            Label::button(format!("Move toward {}", goal_text(war, home, *to)))
        }
        TurnStep::Move { to, unit: Some(unit) } => {
            let roll = match war.place_of(*unit) {
                Some(at) if unit.is_leader() => format!("1d6+1, from {}", war.map.name(at)),
                _ => "1d6; no Leader moves".to_owned(),
            };
            let why = attraction(war, *to).map(|why| format!(". {why}")).unwrap_or_default();
            let who =
                if unit.is_leader() { unit_name(&war.map, *unit) } else { "A sector".to_owned() };
            Label::item("Move elsewhere", format!("{who} toward {}", goal_text(war, home, *to)))
                .detail(roll + &why)
        }
        TurnStep::Castle { leader } => {
            let at = plan_castle(war, *leader)
                .map(|(_, at)| format!(" at {}", war.map.name(at)))
                .unwrap_or_default();
            Label::item(MORE, plain)
                .detail(format!("+{} to every defence die{at}", war.options.castle_guard))
        }
        TurnStep::Meditate { at: Some(at), .. } => {
            let shout = shout_of(war, *at).map_or("a shout", Power::name);
            Label::item(MORE, format!("Meditate on {}", war.map.name(*at)))
                .detail(format!("A Leader's action; a 6 gives {shout}"))
        }
        TurnStep::Ultimate { .. } => {
            Label::item(MORE, format!("Ultimate, once in {} turns", war.options.ultimate_rest))
                .detail(ultimate_text(hold))
        }
        TurnStep::Power(usage) if war.turn.defending => {
            Label::button(format!("Use {}", usage.power))
        }
        TurnStep::Power(usage) => {
            Label::item(MORE, power_use_text(&war.map, usage)).detail(power_text(usage.power))
        }
        TurnStep::Capital(_) => {
            Label::item(MORE, plain).detail("This turn only, and for no action")
        }
        TurnStep::Ride { leader: Some(index), to } => {
            Label::item("Ride", format!("{} to {}", leader_name(*index), place_text(war, *to)))
        }
        TurnStep::Accept => Label::button(match &war.turn.proposal {
            Some(Proposal {
                purpose: Purpose::Move(_) | Purpose::Sprint { .. }, sectors, ..
            }) => format!("Claim {}", count(sectors.len(), "sector")),
            Some(proposal) => format!("Accept {}", sector_list(&war.map, &proposal.sectors)),
            None => plain,
        }),
        TurnStep::Pick(sector) => {
            let is_in = war
                .turn
                .proposal
                .as_ref()
                .is_some_and(|proposal| proposal.sectors.contains(sector));
            let detail = if is_in {
                Some("Proposed already; picking it keeps it")
            } else {
                attraction(war, *sector)
            };
            Label {
                detail: detail.map(str::to_owned),
                ..Label::item("Pick sectors yourself", place_text(war, *sector))
            }
        }
        TurnStep::Attack { .. }
        | TurnStep::Tunnel(_)
        | TurnStep::Meditate { at: None, .. }
        | TurnStep::Ride { leader: None, .. }
        | TurnStep::Defend
        | TurnStep::Claim(_)
        | TurnStep::Reroll
        | TurnStep::Cancel => Label::button(plain),
    }
}

fn goal_text(war: &War, home: Sector, to: Sector) -> String {
    format!("{} ({})", war.map.name(to), landmark(war, home, to))
}

/// What is at a sector. A plain one is described by its direction from the capital.
pub fn landmark(war: &War, home: Sector, to: Sector) -> String {
    let place = |sector| {
        let (column, row) = war.map.position(sector);
        (2 * column as i32 + row as i32 % 2, 2 * row as i32)
    };
    let (east, south) = (place(to).0 - place(home).0, place(to).1 - place(home).1);
    let direction = |along: i32, across: i32, names: [&'static str; 2]| {
        (along.abs() * 2 > across.abs()).then(|| names[usize::from(along > 0)])
    };
    let directions =
        [direction(south, east, ["north", "south"]), direction(east, south, ["west", "east"])];
    match (war.map.terrain(to), war.map.owner(to)) {
        _ if to == home => "home".to_owned(),
        (Terrain::Capital, Some(owner)) => owner.to_string(),
        (Terrain::Land, _) => directions.into_iter().flatten().collect::<Vec<_>>().join("-"),
        (other, _) => other.name().to_owned(),
    }
}

/// Why a place is worth a move, for a player who has read nothing.
fn attraction(war: &War, to: Sector) -> Option<&'static str> {
    Some(match war.map.terrain(to) {
        Terrain::Stone => "A stone gives a one-use power",
        Terrain::Shout => "A shout gives a one-use power",
        Terrain::Stable => "A stable doubles the move",
        Terrain::Dwemer => "On a 3, tunnels lead from there to the other Dwemer holds",
        Terrain::Throat => "It needs a 6, and gives an extra defence die and the dragon",
        _ => return None,
    })
}
