//! The battle that the bot runs (R21).

use std::cmp::{Ordering, Reverse};

use super::end;
use super::step::ClashStep;
use crate::rules::kit::contest::{Blow, contest};
use crate::rules::rokugan::event::{ClashEvent, Event};
use crate::rules::rokugan::order::Act;
use crate::rules::rokugan::state::{
    Answer, ArmyId, Fighter, Pick, ProvinceId, RoomKind, Round, Stage,
};
use crate::rules::seam::{Audience, Score};

pub fn take_go(clash: &mut ClashStep, army: ArmyId, act: &Act) {
    match *act {
        Act::Attack { target, tactic } => {
            // Between two clans a blow may be a defence, unless it answers an offer of truce.
            let sues = |it: &Fighter| it.army == target && it.answer == Some(Answer::Truce);
            let fight = &clash.fight;
            if clash.res.is_watched()
                && (fight.clans().count() > 2 || fight.seated.iter().any(sues))
            {
                clash.res.attack(army.clan(), target.clan());
            }
            attack(clash, [army, target], tactic.map_or(Pick::Open, Pick::Chosen));
        }
        Act::Truce => offer_truce(clash, army),
        Act::Withdraw => try_withdrawal(clash, army),
        Act::Meet(_) | Act::Pick(_) | Act::Report(_) | Act::Confirm | Act::Dispute | Act::Pass => {}
    }
}

pub fn pick(clash: &mut ClashStep, army: ArmyId, act: &Act) {
    if let (Act::Pick(tactic), Stage::Round(round)) = (act, &mut clash.fight.stage) {
        round.picks[usize::from(round.armies[1] == army)] = Pick::Chosen(*tactic);
    }
}

/// Attacks the strongest enemy, or among friends offers a truce.
pub fn silent_go(clash: &mut ClashStep) {
    let Some(army) = clash.fight.acting() else { return };
    let enemies = clash.fight.opponents(army).filter(|it| !clash.game.is_friend(army, it.clan()));
    match strongest(clash, enemies) {
        Some(target) => attack(clash, [army, target], Pick::Dice),
        None => offer_truce(clash, army),
    }
}

/// Of equals, the one who acts soonest.
fn strongest(clash: &ClashStep, armies: impl Iterator<Item = ArmyId>) -> Option<ArmyId> {
    armies.min_by_key(|army| Reverse(clash.game.force(*army)))
}

fn offer_truce(clash: &mut ClashStep, army: ArmyId) {
    clash.offer_truce(army);
    clash.next_go(army);
}

fn attack(clash: &mut ClashStep, armies: [ArmyId; 2], pick: Pick) {
    open_round(clash, Round { armies, picks: [pick, Pick::Open], withdrawing: false });
}

fn open_round(clash: &mut ClashStep, mut round: Round) {
    if !clash.game.public.options.tactics {
        round.picks = [Pick::Dice; 2];
    }
    clash.fight.stage = Stage::Round(round);
    clash.fight.step += 1;
}

fn try_withdrawal(clash: &mut ClashStep, army: ArmyId) {
    let enemies = clash.fight.opponents(army).filter(|it| !clash.game.is_friend(*it, army.clan()));
    let pursuer =
        strongest(clash, enemies).or_else(|| strongest(clash, clash.fight.opponents(army)));
    if let (Some(pursuer), Some(_)) = (pursuer, refuge(clash, army)) {
        let round = Round { armies: [army, pursuer], picks: [Pick::Open; 2], withdrawing: true };
        return open_round(clash, round);
    }
    if let Some(fighter) = clash.fight.seated.first_mut() {
        fighter.cornered = true;
    }
    clash.record(|| ClashEvent::Cornered(army));
}

/// Where an army would fall back to: where it came from at the last close, or else the first
/// neighbour, so long as no other clan's army is there (T24).
fn refuge(clash: &ClashStep, army: ArmyId) -> Option<ProvinceId> {
    let board = &clash.game.board;
    let came = board.trails.iter().filter(|trail| trail.army == army && trail.to == clash.at);
    let neighbours = clash.game.public.land.neighbours(clash.at).iter().copied();
    let mut ways = came.map(|trail| trail.from).chain(neighbours);
    ways.find(|way| board.armies_at(*way).all(|other| other.clan() == army.clan()))
}

pub fn fight_round(clash: &mut ClashStep, round: Round) {
    let [army, other] = round.armies;
    let faces = [0, 1].map(|side| match round.picks[side] {
        Pick::Chosen(tactic) => tactic.face(),
        Pick::Open | Pick::Dice => clash.res.roll(6, "contest", round.armies[side].0.into()),
    });
    let result = contest(faces[0], faces[1]);
    clash.record(|| ClashEvent::Contest { round, faces, result });
    note_luck(clash, round, result);
    clash.clear_truce_offers();
    clash.fight.has_fought = true;
    if round.withdrawing {
        withdraw(clash, army, other, result);
    } else {
        trade_blows(clash, round.armies, result);
    }
    clash.next_go(army);
}

fn note_luck(clash: &mut ClashStep, round: Round, result: Ordering) {
    for (side, result) in [(0, result), (1, result.reverse())] {
        if !matches!(round.picks[side], Pick::Chosen(_))
            && let Some(seat) = clash.game.public.leader(round.armies[side])
        {
            clash.res.luck(seat, 0.5, f64::from(result as i8 + 1) / 2.0);
        }
    }
}

/// T22: both deal losses at once, from their Force before the round.
fn trade_blows(clash: &mut ClashStep, [army, other]: [ArmyId; 2], result: Ordering) {
    let taken = clash.game.public.options.losses().blow(clash.game.force(other), result.reverse());
    let dealt = clash.game.public.options.losses().blow(clash.game.force(army), result);
    match (hit(clash, army, other, taken), hit(clash, other, army, dealt)) {
        (0, 0) => {
            end::eliminate(clash, army, None);
            end::eliminate(clash, other, None);
        }
        (0, 1..) => defeat(clash, army, other),
        (1.., 0) => defeat(clash, other, army),
        (1.., 1..) => {}
    }
}

fn defeat(clash: &mut ClashStep, fallen: ArmyId, victor: ArmyId) {
    end::eliminate(clash, fallen, Some(victor));
    if clash.game.force(victor) == 1 {
        let at = clash.at;
        clash.res.emit(Audience::Chronicle, || Event::NarrowWin { victor, fallen, at });
    }
}

/// Takes a blow off an army's Force, and returns what is left.
fn hit(clash: &mut ClashStep, army: ArmyId, by: ArmyId, blow: Blow) -> u32 {
    let before = clash.game.force(army);
    let after = before.saturating_sub(blow.total());
    clash.game.strength_mut(army).force = Some(after);
    clash.record(|| ClashEvent::Hit { army, blow, before, after });
    clash.tally(army, Score::Lost, before - after);
    clash.tally(by, Score::Felled, before - after);
    after
}

/// T20: a win is away unharmed, a tie away but hit, a loss hit and still here.
fn withdraw(clash: &mut ClashStep, army: ArmyId, pursuer: ArmyId, result: Ordering) {
    let blow =
        clash.game.public.options.losses().blow(clash.game.force(pursuer), Ordering::Greater);
    if result != Ordering::Greater && hit(clash, army, pursuer, blow) == 0 {
        return end::eliminate(clash, army, Some(pursuer));
    }
    if result != Ordering::Less
        && let Some(to) = refuge(clash, army)
    {
        end::release(clash, army);
        clash.game.board.token_mut(army).at = Some(to);
        clash.record(|| ClashEvent::GotAway(army));
        clash.res.emit(RoomKind::Map.audience(), || Event::FellBack { army, to });
    } else {
        clash.record(|| ClashEvent::Caught(army));
    }
}
