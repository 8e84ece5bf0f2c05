//! A whole game that fits one view, with all that is hidden from it made up.

use super::View;
use crate::rules::dice::FastRng;
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::state::{
    ArmyId, ArmyStrength, Clash, Fight, March, ProvinceId, Token, deployments,
};

pub fn game(view: &View, rng: &mut FastRng) -> Rokugan {
    let mut game = Rokugan::blank(view.public.clone());
    match &view.board {
        Some(board) => game.board = board.clone(),
        None if view.public.is_deployed() => place_armies(&mut game, view),
        None => {}
    }
    for (clan, court) in &view.courts {
        *game.court_mut(*clan) = court.clone();
    }
    // A talk is in both clans' courts, and its room follows from either.
    for (clan, court) in &view.courts {
        court.talks.iter().for_each(|other| game.court_mut(other).talks.set(*clan, true));
        for council in &court.councils {
            let unseen = council.clans.iter().filter(|other| view.court(*other).is_none());
            unseen.for_each(|other| game.court_mut(other).councils.push(*council));
        }
    }
    if view.public.is_deployed() {
        give_strengths(&mut game, view, rng);
    }
    if let (Some(me), Some(room)) = (view.me, &view.war_room) {
        game.warlord_stances.push((me.seat, room.stances));
    }
    for question in view.questions.iter().filter(|it| view.court(it.army.clan()).is_none()) {
        let march = if question.is_return {
            March::Return
        } else {
            March::Capture { at: question.at, then: None }
        };
        game.court_mut(question.army.clan()).orders[question.army.slot()] = Some(march);
    }
    game.closing.questions = view.questions.clone();
    place_seen_clashes(&mut game, view, rng);
    add_unseen_clashes(&mut game);
    game
}

fn place_armies(game: &mut Rokugan, view: &View) {
    for clan in view.public.active.iter() {
        let starts = deployments(&view.public, clan, &Default::default());
        for (army, start) in ArmyId::of(clan).into_iter().zip(starts) {
            game.board.token_mut(army).at = (!view.is_gone(army)).then_some(start.at);
        }
    }
}

fn give_strengths(game: &mut Rokugan, view: &View, rng: &mut FastRng) {
    for army in view.public.armies() {
        let resources = match view.court(army.clan()) {
            Some(court) => court.dealt[army.slot()],
            None if game.board.token(army).at.is_some() => rng.below(3) as u32,
            None => 0,
        };
        let guessed = ArmyStrength { resources, ..ArmyStrength::default() };
        *game.strength_mut(army) = view.strength(army).unwrap_or(guessed);
    }
}

fn place_seen_clashes(game: &mut Rokugan, view: &View, rng: &mut FastRng) {
    let mut spare: Vec<ProvinceId> = Vec::new();
    if view.clashes().iter().any(|seen| seen.at.is_none()) {
        let all = view.public.land.province_ids();
        spare.extend(all.filter(|at| view.clashes().iter().all(|seen| seen.at != Some(*at))));
        rng.shuffle(&mut spare);
    }
    for seen in view.clashes() {
        let Some(at) = seen.at.or_else(|| spare.pop()) else { continue };
        for army in seen.fight.armies() {
            let token = game.board.token_mut(army);
            (token.at, token.held) = (Some(at), true);
        }
        game.clashes.push(Clash { at, fight: seen.fight.clone() });
    }
}

/// Puts each army that the map shows as held, and that is in no clash yet, into a meeting.
fn add_unseen_clashes(game: &mut Rokugan) {
    for army in game.public.armies() {
        let Token { at: Some(at), held: true, .. } = game.board.token(army) else { continue };
        if game.clash_of(army).is_none() {
            let held = game.board.armies_at(at).filter(|army| game.board.token(*army).held);
            game.clashes.push(Clash { at, fight: Fight::meeting(game.public.turn, held) });
        }
    }
}
