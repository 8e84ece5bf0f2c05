//! The close of a turn: vetoes (R11), the orders, and the meetings that follow (R13).

use super::{clash, marches, victory};
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::event::{Event, MarchResult, TurnSummary};
use crate::rules::rokugan::state::{
    ArmyId, Clans, Closing, March, Phase, ProvinceId, RoomKind, Sealed, VetoQuestion,
};
use crate::rules::skeleton::Resolution;

/// Seals the orders, and carries them out unless a Daimyo must first be asked.
pub fn close(game: &mut Rokugan, res: &mut Resolution<Event>) {
    let at_peace = clash::close_turn(game, res);
    let held = game.public.armies().filter(|army| game.board.token(*army).held).collect();
    game.closing = Closing { held, at_peace, questions: Vec::new() };
    game.closing.questions =
        game.public.armies().flat_map(|army| questions_about(game, army)).collect();
    if game.unanswered().count() == 0 {
        carry_out(game, res);
    } else {
        game.public.phase = Phase::Veto;
    }
}

/// A question for each Daimyo who may cancel this army's Capture (R10) or Return (R16).
fn questions_about(game: &Rokugan, army: ArmyId) -> impl Iterator<Item = VetoQuestion> + use<> {
    let (public, board) = (&game.public, &game.board);
    let capital = public.land.capital_of(army);
    let (at, is_return, asked) = match game.order_of(army) {
        Some(March::Capture { at, .. }) if marches::capture_obstacle(game, army, at).is_none() => {
            (at, false, board.clans_at(at))
        }
        Some(March::Return) if board.token(army).may_return(public.turn) => {
            let owner = board.owner(capital).filter(|owner| public.active.has(*owner));
            (capital, true, board.clans_at(capital).iter().chain(owner).collect())
        }
        Some(March::Capture { .. } | March::Return | March::Move(_) | March::Stand) | None => {
            (capital, false, Clans::default())
        }
    };
    let rivals = asked.with(army.clan(), false).iter();
    rivals.map(move |asked| VetoQuestion { asked, at, army, is_return })
}

pub fn carry_out(game: &mut Rokugan, res: &mut Resolution<Event>) {
    unseal(game, res);
    marches::capture(game, res);
    marches::move_armies(game, res);
    marches::return_armies(game, res);
    for court in &mut game.courts {
        court.orders = Default::default();
        court.answers.clear();
    }
    let at_peace = std::mem::take(&mut game.closing).at_peace;
    let outcome = victory::outcome(game);
    let meetings = if outcome.is_some() { Vec::new() } else { meeting_places(game, &at_peace) };
    let map_room = RoomKind::Map.audience();
    res.emit(map_room, || Event::TurnClosed(summary(game, &meetings)));
    res.show_map(map_room);
    if let Some(outcome) = outcome {
        return victory::finish(game, outcome, res);
    }
    (game.public.turn, game.public.phase) = (game.public.turn + 1, Phase::Orders);
    for at in meetings {
        clash::gather(game, at, res);
    }
}

/// Tells each court which of its sealed orders meant nothing (R8).
fn unseal(game: &mut Rokugan, res: &mut Resolution<Event>) {
    for clan in game.public.active.iter() {
        for Sealed { army, words, reading } in std::mem::take(&mut game.court_mut(clan).sealed) {
            let Err(why) = reading else { continue };
            res.emit(RoomKind::Court(clan).audience(), || Event::NotUnderstood { words, why });
            if let Some(army) = army {
                marches::report(res, MarchResult::NotUnderstood(army));
            }
        }
    }
}

/// Where armies meet (R13). The order is the armies', and not the provinces', so that the war room
/// learns nothing of the map from it.
fn meeting_places(game: &Rokugan, at_peace: &[ArmyId]) -> Vec<ProvinceId> {
    let (board, mut places) = (&game.board, Vec::new());
    let moved = |army| board.trails.iter().any(|trail| trail.army == army && !trail.stopped);
    for at in game.public.armies().filter_map(|army| board.token(army).at) {
        let is_peaceful = || board.armies_at(at).all(|it| at_peace.contains(&it) && !moved(it));
        if !places.contains(&at) && board.clans_at(at).count() > 1 && !is_peaceful() {
            places.push(at);
        }
    }
    places
}

fn summary(game: &Rokugan, meetings: &[ProvinceId]) -> TurnSummary {
    TurnSummary {
        turn: game.public.turn,
        meetings: meetings.iter().map(|at| (*at, game.board.armies_at(*at).collect())).collect(),
        standings: game.board.standings(&game.public),
        provinces_to_win: game.public.provinces_to_win(),
    }
}
