//! Noting what is decided during a turn: orders (R7, R8), stances (R11, R13) and talks (R3).

use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::event::Event;
use crate::rules::rokugan::state::{
    ArmyId, Clans, Council, March, Plan, Role, RoomKind, Sealed, Stance,
};
use crate::rules::seam::{Audience, Seat, SideId};
use crate::rules::skeleton::Resolution;

/// A court keeps this many sealed lines that name no army.
const MAX_STRAY_LINES: usize = 9;

pub fn set_order(game: &mut Rokugan, army: ArmyId, march: Option<March>) {
    let court = game.court_mut(army.clan());
    court.orders[army.slot()] = march;
    court.sealed.retain(|sealed| sealed.army != Some(army));
}

pub fn cancel(game: &mut Rokugan, army: ArmyId) {
    game.court_mut(army.clan()).plans[army.slot()] = Plan::default();
    set_order(game, army, None);
}

/// Keeps a line as written. One that cannot be understood means Stand (R8).
pub fn seal(game: &mut Rokugan, clan: SideId, sealed: &Sealed) {
    if let Some(army) = sealed.army {
        set_order(game, army, Some(*sealed.reading.as_ref().unwrap_or(&March::Stand)));
    }
    let lines = &mut game.court_mut(clan).sealed;
    lines.push(sealed.clone());
    let strays: Vec<usize> =
        (0..lines.len()).filter(|index| lines[*index].army.is_none()).collect();
    if strays.len() > MAX_STRAY_LINES {
        lines.remove(strays[0]);
    }
}

/// Sets a stance: a Daimyo's for the whole clan, and a Warlord's for their own armies.
pub fn mark(game: &mut Rokugan, seat: Seat, other: SideId, stance: Stance) {
    if let Some(daimyo) = game.public.member(seat).filter(|member| member.role == Role::Daimyo) {
        return game.courts[daimyo.clan.index()].stances.mark(other, stance);
    }
    let mut stances = game.stances_of(seat);
    stances.mark(other, stance);
    game.warlord_stances.retain(|(owner, _)| *owner != seat);
    game.warlord_stances.push((seat, stances));
}

pub fn open_talks(game: &mut Rokugan, by: SideId, with: Clans, res: &mut Resolution<Event>) {
    let clans = with.with(by, true);
    for clan in clans.iter() {
        let court = game.court_mut(clan);
        if with.count() > 1 {
            court.councils.push(Council { by, clans });
        } else {
            clans.with(clan, false).iter().for_each(|other| court.talks.set(other, true));
        }
    }
    res.emit(RoomKind::Talks(clans).audience(), || Event::TalksOpened { by, with });
    for daimyo in with.iter().filter_map(|clan| game.public.daimyo(clan)) {
        res.emit(Audience::Seat(daimyo), || Event::AskedToTalk { by, with });
    }
}
