//! The names that fit an option of a half-typed command.

use std::collections::BTreeSet;

use super::describe::{offer_of, typed_sectors};
use super::legal::{attack_steps, destinations, orders_of};
use crate::rules::kit::named::Named;
use crate::rules::kit::suggest;
use crate::rules::seam::{Command, Offer, Target};
use crate::rules::skyrim::check::own_hold;
use crate::rules::skyrim::order::{Order, OrderVerb, TurnStep};
use crate::rules::skyrim::parse::places::{find_place, find_unit};
use crate::rules::skyrim::parse::{CLEAR, QUEUED};
use crate::rules::skyrim::state::{Hold, Power, Sector, War};
use crate::rules::skyrim::text::{leader_name, unit_name};
use crate::rules::skyrim::view::View;

pub fn suggestions(view: &View, command: &Command, option: &str) -> Vec<String> {
    let war = &*view.war;
    if option == "near" {
        let land = war.map.sectors().filter(|sector| war.map.terrain(*sector).is_land());
        return holds_and_sectors(war, war.sides.iter().copied(), land);
    }
    let Ok(me) = own_hold(view) else { return Vec::new() };
    if command.verb == "odds" {
        let war = view.at_next_action(me);
        let steps = attack_steps(&war).into_iter();
        let offers = steps.map(|step| offer_of(&war, Order::Play(step))).collect();
        return for_attack(&war, offers, command, option);
    }
    let Some(verb) = OrderVerb::called(&command.verb) else { return Vec::new() };
    let offers = || -> Vec<Offer<Order>> {
        orders_of(view, |other| other == verb)
            .into_iter()
            .map(|order| offer_of(war, order))
            .collect()
    };
    match verb {
        OrderVerb::Queue => for_queue(war, me, option),
        OrderVerb::Attack => for_attack(war, offers(), command, option),
        OrderVerb::Power => for_power(offers(), command, option),
        OrderVerb::Claim => match &war.turn.proposal {
            Some(proposal) if view.has_turn() && !proposal.sectors.is_empty() => {
                vec![typed_sectors(&war.map, &proposal.sectors)]
            }
            _ => Vec::new(),
        },
        OrderVerb::Move | OrderVerb::Castle | OrderVerb::Meditate | OrderVerb::Ride
            if option == "unit" =>
        {
            suggest::pieces(&offers(), verb.name())
        }
        OrderVerb::Move
        | OrderVerb::Meditate
        | OrderVerb::Ride
        | OrderVerb::Ultimate
        | OrderVerb::Capital
        | OrderVerb::Talent
        | OrderVerb::Drop
        | OrderVerb::Choose
        | OrderVerb::Ally
        | OrderVerb::Break => suggest::targets(&offers(), verb.name()),
        OrderVerb::Castle | OrderVerb::Defend | OrderVerb::Reroll | OrderVerb::Cancel => Vec::new(),
    }
}

fn holds_and_sectors(
    war: &War,
    holds: impl Iterator<Item = Hold>,
    sectors: impl IntoIterator<Item = Sector>,
) -> Vec<String> {
    let sectors = sectors.into_iter().map(|sector| war.map.name(sector));
    holds.map(|hold| hold.to_string()).chain(sectors).collect()
}

/// A queue takes steps that cannot be played yet, so its names are not drawn from offers.
fn for_queue(war: &War, me: Hold, option: &str) -> Vec<String> {
    match option {
        "order" => QUEUED.iter().map(|row| row.0).chain([CLEAR]).map(str::to_owned).collect(),
        "unit" => {
            let leaders = war[me].leaders_on_map().map(|(index, _)| leader_name(index));
            leaders.chain(war.map.land_of(me).map(|sector| war.map.name(sector))).collect()
        }
        "target" => holds_and_sectors(war, war.enemies(me), destinations(war, me)),
        _ => Vec::new(),
    }
}

/// The units that can attack the typed target, or the targets of the typed unit.
fn for_attack(
    war: &War,
    mut offers: Vec<Offer<Order>>,
    command: &Command,
    option: &str,
) -> Vec<String> {
    let verb = OrderVerb::Attack.name();
    if option == "unit" {
        if let Some(Ok(target)) = command.get("target").map(|typed| find_place(war, typed)) {
            let target = Some(Target::Place(war.map.name(target)));
            offers.retain(|offer| offer.target == target);
        }
        return suggest::pieces(&offers, verb);
    }
    if let Some(Ok(unit)) = command.get("unit").map(|typed| find_unit(war, war.turn.hold, typed)) {
        let piece = Some(unit_name(&war.map, unit));
        offers.retain(|offer| offer.piece == piece);
    }
    suggest::targets(&offers, verb)
}

/// The powers that can be used, the targets of the typed one, or the Leaders to give up for it.
fn for_power(mut offers: Vec<Offer<Order>>, command: &Command, option: &str) -> Vec<String> {
    let verb = OrderVerb::Power.name();
    if option == "name" {
        return suggest::pieces(&offers, verb);
    }
    if let Some(Ok(power)) = command.get("name").map(Power::parse) {
        offers.retain(|offer| offer.piece.as_deref() == Some(power.name()));
    }
    if option == "target" {
        return suggest::targets(&offers, verb);
    }
    let leaders = offers.iter().filter_map(|offer| match &offer.order {
        Order::Play(TurnStep::Power(usage)) => usage.leader,
        _ => None,
    });
    leaders.collect::<BTreeSet<u8>>().into_iter().map(leader_name).collect()
}
