//! Who may give orders, and for whom (R1, R2).

use super::illegal::{Illegal, require};
use crate::rules::rokugan::order::FightVerb;
use crate::rules::rokugan::state::{ArmyId, Phase, Role};
use crate::rules::rokugan::view::{Daimyo, Me, View};
use crate::rules::seam::SideId;

pub fn at_war(view: &View) -> Result<(), Illegal> {
    match view.public.phase {
        Phase::Lobby => Err(Illegal::NotStarted),
        Phase::Over => Err(Illegal::WarOver),
        Phase::Deploy | Phase::Orders | Phase::Veto => Ok(()),
    }
}

/// The viewer's seat, if it gives orders at all.
pub fn player(view: &View) -> Result<Me, Illegal> {
    let me = view.me.ok_or(Illegal::NoSeat)?;
    require(view.public.active.has(me.clan), Illegal::Conceded)?;
    require(me.role != Role::Karo, Illegal::Karo)?;
    Ok(me)
}

pub fn daimyo(view: &View) -> Result<Daimyo<'_>, Illegal> {
    view.as_daimyo().ok_or_else(|| player(view).err().unwrap_or(Illegal::NotDaimyo))
}

/// The viewer's seat, if it leads an army.
pub fn warlord(view: &View) -> Result<Me, Illegal> {
    let me = player(view)?;
    let why = if me.role == Role::Daimyo { Illegal::DaimyoInFight } else { Illegal::LeadsNoArmy };
    require(view.led().next().is_some(), why)?;
    Ok(me)
}

pub fn leads(view: &View, army: ArmyId) -> Result<(), Illegal> {
    if view.leads(army) { Ok(()) } else { warlord(view).and(Err(Illegal::NotLed)) }
}

/// The GM settles reports from the table, and takes no other part in a fight (R20).
pub fn gm_may(verb: FightVerb) -> Result<(), Illegal> {
    let settles = matches!(verb, FightVerb::Report | FightVerb::Confirm | FightVerb::Dispute);
    require(settles, Illegal::GmInFight)
}

/// A clan that the viewer may mark or talk with.
pub fn other_clan(view: &View, clan: SideId) -> Result<(), Illegal> {
    require(clan != player(view)?.clan, Illegal::OwnClan)?;
    require(view.public.active.has(clan), Illegal::NotInWar(clan))
}
