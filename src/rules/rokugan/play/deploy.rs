//! The start, and setting up (R5, R6).

use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::event::Event;
use crate::rules::rokugan::state::{
    ARMIES, ArmyId, Clans, Deployment, Phase, Role, RoomKind, Token, deployments,
};
use crate::rules::seam::{Audience, SideId};
use crate::rules::skeleton::Resolution;

pub fn begin(game: &mut Rokugan, clans: Clans, res: &mut Resolution<Event>) {
    let public = &mut game.public;
    (public.played, public.active, public.phase) = (clans, clans, Phase::Deploy);
    let map_room = RoomKind::Map.audience();
    res.emit(map_room, || Event::MapRoomOpened { provinces_to_win: public.provinces_to_win() });
    res.show_map(map_room);
    res.emit(RoomKind::War.audience(), || Event::WarRoomOpened);
    for karo in public.members.iter().filter(|member| member.role == Role::Karo) {
        res.emit(Audience::Seat(karo.seat), || Event::KaroBriefed);
    }
}

/// Sets up a clan that joins after the start, as silence would have it.
pub fn enter_late(game: &mut Rokugan, clan: SideId, res: &mut Resolution<Event>) {
    game.public.played.set(clan, true);
    game.public.active.set(clan, true);
    let (map_room, provinces_to_win) = (RoomKind::Map.audience(), game.public.provinces_to_win());
    res.emit(map_room, || Event::ClanEntered { clan, provinces_to_win });
    if game.public.is_deployed() {
        place_armies(game, clan, res);
        res.show_map(map_room);
    }
}

pub fn close(game: &mut Rokugan, res: &mut Resolution<Event>) {
    let clans = game.public.active.iter();
    let placed = clans.map(|clan| (clan, place_armies(game, clan, res))).collect();
    (game.public.turn, game.public.phase) = (1, Phase::Orders);
    res.emit(RoomKind::Map.audience(), || Event::Deployed(placed));
    res.show_map(RoomKind::Map.audience());
}

fn place_armies(
    game: &mut Rokugan,
    clan: SideId,
    res: &mut Resolution<Event>,
) -> [Deployment; ARMIES] {
    let plans = std::mem::take(&mut game.court_mut(clan).plans);
    let starts = deployments(&game.public, clan, &plans);
    for (army, start) in ArmyId::of(clan).into_iter().zip(starts) {
        *game.board.token_mut(army) = Token::free_in(start.at);
        game.public.leaders[army.index()] = start.warlord;
        game.strength_mut(army).resources = start.resources;
        game.court_mut(clan).dealt[army.slot()] = start.resources;
    }
    for warlord in game.public.team(clan, Role::Warlord) {
        res.emit(Audience::Seat(warlord.seat), || Event::WarlordBriefed);
    }
    if game.public.team(clan, Role::Warlord).next().is_some() {
        let armies = starts.map(|start| (start.warlord, start.resources));
        res.emit(RoomKind::Camp(clan).audience(), || Event::CampDeployed { clan, armies });
    }
    starts
}
