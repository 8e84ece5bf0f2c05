//! From a typed command to the order that was meant.

use super::order::{Action, Fate, Order, Stance};
use super::state::{Arm, BattleKind, Citizens, Claim, Phase, SquadId, Target, WALLS, Zone};
use super::text::refusals;
use super::view::View;
use super::{Gor, check};
use crate::rules::kit::named::Named;
use crate::rules::seam::{Command, Refusal};
use crate::rules::skeleton::Parse;
use crate::text::names;

/// Other names for zones. Unlike a zone's own name, they must be typed in full.
const ZONE_ALIASES: [(&str, Zone); 2] = [("walls", Zone::Wall), ("own line", Zone::Line)];

impl Parse for Gor {
    fn parse(view: &View, command: &Command) -> Result<Order, Refusal> {
        // Whoever can give no order at all hears that first. The GM needs no squad to settle.
        if command.verb != "settle" {
            check::may_give_orders(view)?;
        }
        let named = || command.need("target");
        Ok(match command.verb.as_str() {
            "move" => move_order(view, zone(command.need("to")?)?),
            "rest" | "hold" => Order::Act(Action::Hold),
            "attack" => Order::Act(Action::Attack(target(view, named()?)?)),
            "capture" => Order::Act(Action::Capture(squad(view, named()?)?)),
            "retreat" => Order::Act(Action::Retreat),
            "surrender" => Order::Act(Action::Surrender),
            "defect" => Order::Act(Action::Defect),
            "arm" => Order::Arm(Arm::parse(command.need("as")?)?),
            "stance" => Order::Stance(stance(command)?),
            "muster" => Order::List(citizens(command)?),
            "object" => Order::Object,
            "settle" => settle_order(view, command)?,
            "reinforce" => reinforce_order(view, command)?,
            "prisoner" => Order::Prisoner {
                squad: squad(view, named()?)?,
                fate: fate(command.need("fate")?)?,
            },
            "battle" => Order::Battle(BattleKind::parse(named()?)?),
            unknown => return Err(refusals::unknown_verb(unknown)),
        })
    }
}

/// Finds the walls, or a squad by its name or by the number that a large battle's cards give it.
pub fn target(view: &View, typed: &str) -> Result<Target, Refusal> {
    let number = typed.trim_start_matches('#').parse::<usize>().ok();
    if let Some(id) = view.war.ids().find(|id| Some(id.number()) == number)
        && !view.names().iter().map(String::as_str).any(names::same_as(typed))
    {
        return Ok(Target::Squad(id));
    }
    let squads = view.war.ids().map(|id| (view.name(id), Target::Squad(id)));
    // Walls that do not stand are found only by their whole name, and never suggested.
    let has_walls = view.war.walls_stand() || names::same(typed, WALLS);
    Ok(names::find("squad", typed, squads.chain(has_walls.then_some((WALLS, Target::Walls))))?)
}

pub fn squad(view: &View, typed: &str) -> Result<SquadId, Refusal> {
    match target(view, typed)? {
        Target::Squad(id) => Ok(id),
        Target::Walls => Err(refusals::walls_are_not_a_squad()),
    }
}

fn zone(typed: &str) -> Result<Zone, Refusal> {
    match ZONE_ALIASES.into_iter().find(|(alias, _)| names::same(alias, typed)) {
        Some((_, zone)) => Ok(zone),
        None => Ok(Zone::parse(typed)?),
    }
}

/// Nobody is put to death by the first letters of the word.
fn fate(typed: &str) -> Result<Fate, Refusal> {
    match Fate::parse(typed)? {
        Fate::Execute if !names::same(typed, Fate::Execute.name()) => {
            Err(refusals::execute_in_full(typed))
        }
        fate => Ok(fate),
    }
}

/// In the muster, a move to the line takes back a posting to the walls.
fn move_order(view: &View, to: Zone) -> Order {
    if view.war.phase == Phase::Muster && to == Zone::Line && view.sheet.action.is_some() {
        Order::Cancel
    } else {
        Order::Act(Action::Move(to))
    }
}

fn settle_order(view: &View, command: &Command) -> Result<Order, Refusal> {
    let side = view.war.scenario.find_side(command.need("side")?)?;
    let city = view.war.city(side);
    let listed = if let Claim::Disputed(points) = city.claim { points } else { city.reserve };
    Ok(Order::Settle { side, reserve: command.number("reserve")?.unwrap_or(listed) })
}

fn reinforce_order(view: &View, command: &Command) -> Result<Order, Refusal> {
    let points = command.number("points")?;
    if command.get("target").is_none() && points.is_none() {
        return Ok(Order::Share(true));
    }
    let squad = squad(view, command.need("target")?)?;
    // With nothing to spare, asking for one point brings the refusal that says why.
    Ok(Order::Reinforce { squad, points: points.unwrap_or(view.spare_for(squad).max(1)) })
}

fn stance(command: &Command) -> Result<Stance, Refusal> {
    let stance = Stance {
        repeat: command.flag("repeat")?,
        block: command.flag("block")?,
        mounted: command.flag("mounted")?,
    };
    if stance == Stance::UNCHANGED { Err(refusals::empty_stance()) } else { Ok(stance) }
}

fn citizens(command: &Command) -> Result<Citizens, Refusal> {
    let numbers = [
        command.number("master")?,
        command.number("registered")?,
        command.number("unregistered")?,
        command.number("civilian")?,
    ];
    if numbers.iter().all(Option::is_none) {
        return Err(refusals::no_citizens());
    }
    let [master, registered, unregistered, civilian] = numbers.map(Option::unwrap_or_default);
    Ok(Citizens { master, registered, unregistered, civilian })
}
