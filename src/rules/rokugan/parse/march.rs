//! An army's order of the turn (R7), whether from a command or from a sheet (R8).

use super::lookup;
use crate::rules::rokugan::check::court;
use crate::rules::rokugan::order::Order;
use crate::rules::rokugan::state::{ArmyId, March, Sealed};
use crate::rules::rokugan::text::refusals::{self, explained};
use crate::rules::rokugan::view::Daimyo;
use crate::rules::seam::vocabulary::WRITTEN;
use crate::rules::seam::{Command, Refusal};
use crate::text::{plain, shorten, typed};

const MAX_SEALED_CHARS: usize = 120;

/// A [`March`] whose provinces are still as they were typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypedMarch {
    Stand,
    Move(String),
    Capture { at: Option<String>, then: Option<String> },
    Return,
}

pub fn from_command(
    daimyo: &Daimyo,
    command: &Command,
    march: Result<TypedMarch, Refusal>,
) -> Result<Order, Refusal> {
    let army = command.get("unit").map(|unit| lookup::own_army(daimyo.land, daimyo.clan, unit));
    let options = command.options.iter().map(|(name, value)| format!(" {name}:{value}"));
    let as_command = command.verb.clone() + &options.collect::<String>();
    order(daimyo, army.transpose(), march, command.get(WRITTEN).unwrap_or(&as_command))
}

/// The order that some words give. With `strict_orders` they are taken as written, and any error in
/// them is kept for the close.
fn order(
    daimyo: &Daimyo,
    army: Result<Option<ArmyId>, Refusal>,
    march: Result<TypedMarch, Refusal>,
    words: &str,
) -> Result<Order, Refusal> {
    explained(daimyo.view, court::taking_orders(daimyo))?;
    let named = army.as_ref().ok().copied().flatten();
    let reading = army.and_then(|army| match army {
        Some(army) => Ok((army, legal_march(daimyo, army, &march?)?)),
        None => only_army_that_can(daimyo, &march?),
    });
    if !daimyo.public.options.strict_orders {
        return reading.map(|(army, march)| Order::March { army, march });
    }
    Ok(Order::Sealed(Sealed {
        army: reading.as_ref().map_or(named, |(army, _)| Some(*army)),
        words: typed(&shorten(words.trim(), MAX_SEALED_CHARS)),
        reading: reading.map(|(_, march)| march).map_err(|why| typed(&plain(&why.to_string()))),
    }))
}

fn only_army_that_can(daimyo: &Daimyo, march: &TypedMarch) -> Result<(ArmyId, March), Refusal> {
    let tries = ArmyId::of(daimyo.clan).map(|army| Ok((army, legal_march(daimyo, army, march)?)));
    let able: Vec<(ArmyId, March)> = tries.iter().flatten().copied().collect();
    match able[..] {
        [only] => Ok(only),
        [] => {
            let mut errors = tries.into_iter().filter_map(Result::err);
            let misspelt = errors.find(|why| matches!(why, Refusal::Name(_)));
            Err(misspelt.unwrap_or_else(refusals::no_army_can))
        }
        [..] => Err(refusals::needs_number(daimyo.land, able.iter().map(|(army, _)| *army))),
    }
}

/// What a march means for one army. It is checked here too, because legality picks the army where
/// none is named, and because a sealed order stores why it failed.
fn legal_march(daimyo: &Daimyo, army: ArmyId, march: &TypedMarch) -> Result<March, Refusal> {
    let Daimyo { view, land, .. } = *daimyo;
    let checked = |march| explained(view, court::march(daimyo, army, march).and(Ok(march)));
    let position = || explained(view, court::position(daimyo, army));
    let named_or = |here, name: &Option<String>| {
        name.as_ref().map_or(Ok(here), |name| lookup::province(land, name, &[here]))
    };
    let next_to = |here, name: &String| lookup::province(land, name, land.neighbours(here));
    checked(match march {
        TypedMarch::Stand => March::Stand,
        TypedMarch::Return => March::Return,
        TypedMarch::Move(to) => March::Move(next_to(position()?, to)?),
        TypedMarch::Capture { at, then } => {
            let at = named_or(position()?, at)?;
            checked(March::Capture { at, then: None })?;
            March::Capture { at, then: then.as_ref().map(|to| next_to(at, to)).transpose()? }
        }
    })
}
