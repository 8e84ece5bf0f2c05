//! Carrying out the orders: captures (R10), moves (R12) and Returns (R16).

use crate::rules::kit::ids::Id;
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::event::{Attempt, Event, MarchResult, Obstacle};
use crate::rules::rokugan::state::{ArmyId, Clans, March, ProvinceId, RoomKind, Token, Trail};
use crate::rules::seam::{Audience, Score};
use crate::rules::skeleton::Resolution;

/// Adds a line to the map room's report of this close.
pub fn report(res: &mut Resolution<Event>, result: MarchResult) {
    res.emit(RoomKind::Map.audience(), || Event::March(result));
}

fn fail(res: &mut Resolution<Event>, army: ArmyId, attempt: Attempt, why: Obstacle) {
    report(res, MarchResult::Failed { army, attempt, why });
}

/// Where an army stands, unless it can neither capture nor move at this close (R9).
fn free_position(game: &Rokugan, army: ArmyId) -> Result<ProvinceId, Obstacle> {
    let token = game.board.token(army);
    let at = token.at.ok_or(Obstacle::OffMap)?;
    if token.held || game.closing.held.contains(&army) { Err(Obstacle::Held) } else { Ok(at) }
}

/// What stops a capture before anyone is asked for a veto.
pub fn capture_obstacle(game: &Rokugan, army: ArmyId, at: ProvinceId) -> Option<Obstacle> {
    match free_position(game, army) {
        Err(why) => Some(why),
        Ok(here) if here != at => Some(Obstacle::Elsewhere),
        Ok(_) if game.board.can_capture(&game.public, army.clan(), at) => None,
        Ok(_) => Some(Obstacle::NotCapturable),
    }
}

/// The veto of this army's Capture or Return, if any clan has cast one.
fn veto(game: &Rokugan, army: ArmyId) -> Option<Obstacle> {
    let questions = game.closing.questions.iter();
    let clans: Clans = questions
        .filter(|question| question.army == army && game.court(question.asked).cancels(question))
        .map(|question| question.asked)
        .collect();
    (clans.count() > 0).then_some(Obstacle::Vetoed(clans))
}

pub fn capture(game: &mut Rokugan, res: &mut Resolution<Event>) {
    let mut standing = Vec::new();
    for army in game.public.armies() {
        let Some(March::Capture { at, .. }) = game.order_of(army) else { continue };
        match capture_obstacle(game, army, at).or_else(|| veto(game, army)) {
            Some(why) => fail(res, army, Attempt::Capture(at), why),
            None => standing.push((army, at)),
        }
    }
    for &(army, at) in &standing {
        if standing.iter().any(|(rival, there)| *there == at && rival.clan() != army.clan()) {
            fail(res, army, Attempt::Capture(at), Obstacle::RivalCapture);
            continue;
        }
        let from = game.board.control[at.index()].replace(army.clan());
        if from != Some(army.clan()) {
            report(res, MarchResult::Captured { army, at, from });
            if res.is_watched() {
                res.tally(army.clan(), game.public.daimyo(army.clan()), Score::PlacesTaken, 1);
                // A province whose Daimyo has allowed it is ceded.
                let resisted = from.filter(|owner| game.court(*owner).answer(at) != Some(false));
                resisted.into_iter().for_each(|owner| res.attack(army.clan(), owner));
            }
        }
    }
}

pub fn move_armies(game: &mut Rokugan, res: &mut Resolution<Event>) {
    let mut trails = Vec::new();
    for army in game.public.armies() {
        let Some(to) = game.order_of(army).and_then(March::destination) else { continue };
        match free_position(game, army) {
            Ok(from) if game.public.land.touches(from, to) => {
                trails.push(Trail { army, from, to, stopped: false });
            }
            Ok(_) => fail(res, army, Attempt::Move(to), Obstacle::NotAdjacent),
            Err(why) => fail(res, army, Attempt::Move(to), why),
        }
    }
    settle_swaps(&mut trails, res);
    for &Trail { army, from, to, .. } in trails.iter().filter(|trail| !trail.stopped) {
        game.board.token_mut(army).at = Some(to);
        report(res, MarchResult::Moved { army, from, to });
    }
    game.board.trails = trails;
    if res.is_watched() {
        note_near_misses(game, res);
    }
}

/// Rolls one 1d2 for each border that two clans cross in opposite ways.
fn settle_swaps(trails: &mut [Trail], res: &mut Resolution<Event>) {
    let opposed =
        |a: &Trail, b: &Trail| (a.from, a.to) == (b.to, b.from) && a.army.clan() != b.army.clan();
    let contested = trails.iter().filter(|a| a.from < a.to && trails.iter().any(|b| opposed(a, b)));
    let mut borders: Vec<_> = contested.map(|trail| (trail.from, trail.to)).collect();
    borders.sort();
    borders.dedup();
    for (first, second) in borders {
        let roll = res.roll(2, "swap", u32::from(first.0) << 16 | u32::from(second.0));
        let slower = if roll == 1 { (second, first) } else { (first, second) };
        for index in 0..trails.len() {
            let trail = trails[index];
            if (trail.from, trail.to) == slower
                && let Some(blocker) = trails.iter().find(|other| opposed(&trail, other))
            {
                let why = Obstacle::LostSwap { blocker: blocker.army, roll };
                fail(res, trail.army, Attempt::Move(trail.to), why);
                trails[index].stopped = true;
            }
        }
    }
}

fn note_near_misses(game: &Rokugan, res: &mut Resolution<Event>) {
    let moves = || game.board.trails.iter().filter(|trail| !trail.stopped);
    for left in moves().filter(|left| game.board.owner(left.from) == Some(left.army.clan())) {
        let is_invader =
            |came: &&Trail| came.to == left.from && came.army.clan() != left.army.clan();
        if let Some(came) = moves().find(is_invader) {
            let (came, at, left) = (came.army, came.to, left.army);
            res.emit(Audience::Chronicle, || Event::NearMiss { came, at, left });
        }
    }
}

pub fn return_armies(game: &mut Rokugan, res: &mut Resolution<Event>) {
    for army in game.public.armies() {
        if game.order_of(army) != Some(March::Return) {
            continue;
        }
        if !game.board.token(army).may_return(game.public.turn) {
            fail(res, army, Attempt::Return, Obstacle::NotDue);
        } else if let Some(why) = veto(game, army) {
            fail(res, army, Attempt::Return, why);
        } else {
            *game.board.token_mut(army) = Token::free_in(game.public.land.capital_of(army));
            report(res, MarchResult::Returned(army));
            if let Some(seat) = game.public.leader(army) {
                res.emit(Audience::Seat(seat), || Event::BackOnMap(army));
            }
        }
    }
}
