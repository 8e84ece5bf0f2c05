//! A Daimyo's commands other than marches, and anyone's stances.

use super::lookup;
use crate::rules::kit::named::Named;
use crate::rules::rokugan::check::{court, seat};
use crate::rules::rokugan::order::Order;
use crate::rules::rokugan::state::{ArmyId, MAX_CLANS, ProvinceId, Stance};
use crate::rules::rokugan::text::refusals::explained;
use crate::rules::rokugan::view::{Daimyo, View};
use crate::rules::seam::{Command, Refusal};
use crate::text::names;

fn unit(daimyo: &Daimyo, command: &Command) -> Result<ArmyId, Refusal> {
    lookup::own_army(daimyo.land, daimyo.clan, command.need("unit")?)
}

pub fn deploy(daimyo: &Daimyo, command: &Command) -> Result<Order, Refusal> {
    let Daimyo { view, public, land, clan, .. } = *daimyo;
    explained(view, court::deploying(daimyo))?;
    let commander = |name| lookup::commander(public, clan, name);
    Ok(Order::Deploy {
        army: unit(daimyo, command)?,
        to: lookup::province(land, command.need("to")?, &land.clan(clan).provinces)?,
        resources: command.number("resources")?,
        warlord: command.get("warlord").map(commander).transpose()?,
    })
}

pub fn appoint(daimyo: &Daimyo, command: &Command) -> Result<Order, Refusal> {
    let army = unit(daimyo, command)?;
    let warlord = lookup::commander(daimyo.public, daimyo.clan, command.need("warlord")?)?;
    Ok(Order::Appoint { army, warlord })
}

/// The province of a `veto` or an `allow`.
pub fn asked(daimyo: &Daimyo, command: &Command) -> Result<ProvinceId, Refusal> {
    let likely: Vec<ProvinceId> =
        daimyo.land.province_ids().filter(|at| court::answer(daimyo, *at).is_ok()).collect();
    Ok(lookup::province(daimyo.land, command.need("province")?, &likely)?)
}

pub fn resources(daimyo: &Daimyo, command: &Command) -> Result<Order, Refusal> {
    explained(daimyo.view, court::dealing(daimyo))?;
    let (army, is_recall) = (unit(daimyo, command)?, command.flag("back")? == Some(true));
    let count = command.number("count")?.unwrap_or(1);
    Ok(if is_recall { Order::SendBack { army, count } } else { Order::Deal { army, count } })
}

pub fn talk(daimyo: &Daimyo, command: &Command) -> Result<Order, Refusal> {
    let (typed, find) = (command.need("clan")?, |name: &str| lookup::clan(daimyo.land, name));
    let mut clans = names::several(typed, MAX_CLANS, find)?.unwrap_or_default();
    if clans.len() > 1 {
        clans.retain(|clan| *clan != daimyo.clan);
    }
    Ok(match clans[..] {
        // Its refusal lists the clans.
        [] => Order::Talk(find(typed)?),
        [only] => Order::Talk(only),
        _ => Order::Council(clans.into_iter().collect()),
    })
}

pub fn stance(view: &View, command: &Command) -> Result<Order, Refusal> {
    explained(view, seat::player(view))?;
    let clan = lookup::clan(&view.public.land, command.need("clan")?)?;
    Ok(Order::Stance { clan, ally: Stance::parse(command.need("as")?)? == Stance::Ally })
}
