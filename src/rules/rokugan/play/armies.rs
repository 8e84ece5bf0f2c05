//! An army's Warlord (R6), its Resources (R18), and its leaving the map (R15).

use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::event::Event;
use crate::rules::rokugan::state::{ArmyId, Role, RoomKind, Token};
use crate::rules::seam::{Audience, Seat};
use crate::rules::skeleton::Resolution;

pub fn appoint(
    game: &mut Rokugan,
    army: ArmyId,
    warlord: Option<Seat>,
    res: &mut Resolution<Event>,
) {
    let before = std::mem::replace(&mut game.public.leaders[army.index()], warlord);
    let is_warlord =
        |seat: &Seat| game.public.member(*seat).is_some_and(|member| member.role == Role::Warlord);
    if before != warlord {
        if let Some(seat) = before.filter(is_warlord) {
            res.emit(Audience::Seat(seat), || Event::CommandLost(army));
        }
        if let Some(seat) = warlord.filter(is_warlord) {
            res.emit(Audience::Seat(seat), || Event::CommandGiven(army));
        }
    }
    for room in [RoomKind::Court(army.clan()), RoomKind::Camp(army.clan())] {
        res.emit(room.audience(), || Event::Appointed { army, warlord });
    }
}

pub fn deal(game: &mut Rokugan, army: ArmyId, wanted: u32, res: &mut Resolution<Event>) {
    let court = game.court_mut(army.clan());
    let count = wanted.min(court.reserve);
    court.reserve -= count;
    court.dealt[army.slot()] += count;
    game.strength_mut(army).resources += count;
    res.emit(RoomKind::Camp(army.clan()).audience(), || Event::ResourcesDealt { army, count });
}

pub fn send_back(game: &mut Rokugan, army: ArmyId, wanted: u32, res: &mut Resolution<Event>) {
    let strength = game.strength_mut(army);
    let count = wanted.min(strength.resources);
    strength.resources -= count;
    add_to_reserve(game, army, count, res);
}

/// Gives a Daimyo the Resources that an army has given up, to be dealt out again.
pub fn add_to_reserve(game: &mut Rokugan, army: ArmyId, count: u32, res: &mut Resolution<Event>) {
    let court = game.court_mut(army.clan());
    court.reserve += count;
    court.dealt[army.slot()] = court.dealt[army.slot()].saturating_sub(count);
    if count > 0 {
        let to = RoomKind::Court(army.clan()).audience();
        res.emit(to, || Event::ResourcesReturned { army, count, reserve: court.reserve });
    }
}

/// Takes an army off the map, and returns the Resources that it had.
pub fn remove(game: &mut Rokugan, army: ArmyId, res: &mut Resolution<Event>) -> u32 {
    let returns = game.public.turn + game.public.options.turns_away;
    *game.board.token_mut(army) = Token { at: None, held: false, returns };
    game.court_mut(army.clan()).dealt[army.slot()] = 0;
    res.emit(RoomKind::Map.audience(), || Event::Gone { army, returns });
    std::mem::take(game.strength_mut(army)).resources
}
