//! The end of the war (R22), and of one clan's part in it (R1).

use super::clash;
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::event::Event;
use crate::rules::rokugan::state::{ArmyId, Closing, Court, Phase, RoomKind};
use crate::rules::rokugan::text::outcome;
use crate::rules::seam::{Outcome, SideId};
use crate::rules::skeleton::Resolution;

/// How the war ends, if it ends at this close.
pub fn outcome(game: &Rokugan) -> Option<Outcome> {
    let (public, board, land) = (&game.public, &game.board, &game.public.land);
    let provinces = public.active.iter().map(|clan| board.provinces_of(clan)).max()?;
    let has_enough = provinces >= public.provinces_to_win();
    if !has_enough && public.turn < public.options.turns {
        return None;
    }
    let mut leaders: Vec<SideId> =
        public.active.iter().filter(|clan| board.provinces_of(*clan) == provinces).collect();
    if let [winner] = leaders[..] {
        return Some(if has_enough {
            outcome::provinces_taken(land, winner, provinces)
        } else {
            outcome::most_provinces(land, winner, provinces, public.turn)
        });
    }
    let capitals_of = |clan| board.capitals_of(public, clan);
    let capitals = leaders.iter().map(|clan| capitals_of(*clan)).max()?;
    leaders.retain(|clan| capitals_of(*clan) == capitals);
    Some(if let [winner] = leaders[..] {
        outcome::most_capitals(land, winner, provinces, capitals)
    } else {
        outcome::shared_win(land, leaders, provinces, capitals)
    })
}

pub fn finish(game: &mut Rokugan, outcome: Outcome, res: &mut Resolution<Event>) {
    (game.public.phase, game.public.outcome) = (Phase::Over, Some(outcome));
    clash::break_off_all(game, res);
    game.closing = Closing::default();
    for token in &mut game.board.tokens {
        token.held = false;
    }
}

/// Takes a clan's armies off the map, and leaves its provinces for anyone to capture.
pub fn concede(game: &mut Rokugan, clan: SideId, res: &mut Resolution<Event>) {
    if !game.public.active.has(clan) || game.public.phase == Phase::Over {
        return;
    }
    game.public.active.set(clan, false);
    clash::pull_out(game, &ArmyId::of(clan), res);
    for army in ArmyId::of(clan) {
        game.board.token_mut(army).at = None;
    }
    for owner in &mut game.board.control {
        owner.take_if(|owner| *owner == clan);
    }
    game.board.trails.retain(|trail| trail.army.clan() != clan);
    game.closing.questions.retain(|it| it.asked != clan && it.army.clan() != clan);
    let court = game.court_mut(clan);
    let councils = std::mem::take(&mut court.councils);
    *court = Court { talks: court.talks, councils, ..Default::default() };
    let left: Vec<SideId> = game.public.active.iter().collect();
    if let [last] = left[..] {
        return finish(game, outcome::concession(&game.public.land, last, clan), res);
    }
    res.emit(RoomKind::Map.audience(), || Event::ClanConceded(clan));
    res.show_map(RoomKind::Map.audience());
}
