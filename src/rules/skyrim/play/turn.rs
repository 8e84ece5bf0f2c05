//! A turn's opening and its end (S4).

use super::audience::{announce, report, tell_all};
use super::building::raise_castle;
use super::defence::defend_all;
use super::powers::{choose_shout, drop_power};
use super::proposal::accept;
use super::victory::count_land;
use super::world::roll_event;
use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::event::{ActionEvent, Event, WarEvent};
use crate::rules::skyrim::state::passage::passes;
use crate::rules::skyrim::state::{Hold, Holds, Leader, Power, Rivers, Talent, Turn, War};

pub fn open_turn(war: &mut War, hold: Hold, res: &mut Resolution<Event>) {
    let realm = &mut war[hold];
    let skipped = realm.skips > 0;
    realm.skips = realm.skips.saturating_sub(1);
    let bender = realm.bent_by.take_if(|_| !skipped);
    war.turn = Turn {
        number: war.turn.number + 1,
        hold,
        bender,
        skipped,
        defending: true,
        ..Turn::default()
    };
    tell_all(res, || WarEvent::TurnOpened(hold));
    war.marks.retain(|(_, by)| *by != hold);
    let capital = war[hold].capital;
    for index in 0..war[hold].leaders.len() {
        if war[hold].leaders[index] == (Leader { at: None, wait: 0 }) {
            war[hold].put_leader(index as u8, capital);
            report(war, res, || ActionEvent::LeaderReturned {
                hold,
                leader: index as u8,
                at: capital,
            });
        }
    }
}

/// Ends the defence. Castles that were begun stand only now, or talent 4 would be worth nothing.
pub fn finish_defending(war: &mut War, res: &mut Resolution<Event>) {
    let hold = war.turn.hold;
    war[hold].ethereal = false;
    for site in war.sites.iter().copied().filter(|site| war.owns(hold, *site)).collect::<Vec<_>>() {
        raise_castle(war, site, res);
    }
    if war.turn.skipped {
        report(war, res, || WarEvent::TurnSkipped(hold));
    } else if let Some(bender) = war.turn.bender {
        announce(war, res, [hold, bender], || WarEvent::TurnBent { hold, bender });
    }
    war.turn.defending = false;
}

/// Settles all that the player left open, and counts down the Hold's timers.
pub fn end_turn(war: &mut War, res: &mut Resolution<Event>) {
    let hold = war.turn.hold;
    accept(war, res);
    if !war.turn.skipped && !war.turn.played {
        tell_all(res, || WarEvent::TurnPassed(hold));
    }
    if !war.turn.skipped && war.turn.bender.is_none() {
        settle_choices(war, res);
    }
    let rested = !war.turn.ultimate_used;
    let realm = &mut war[hold];
    realm.fury = false;
    realm.cooldown = realm.cooldown.saturating_sub(u32::from(rested));
    realm.leaders.iter_mut().for_each(|leader| leader.wait = leader.wait.saturating_sub(1));
    realm.charmed.iter_mut().for_each(|(_, turns)| *turns = turns.saturating_sub(1));
    realm.charmed.retain(|(_, turns)| *turns > 0);
    warn_capitals(war, res);
}

fn settle_choices(war: &mut War, res: &mut Resolution<Event>) {
    let hold = war.turn.hold;
    war[hold].uproar = false;
    if war[hold].talent.is_none() {
        take_talent(war, hold, Talent::Mason, res);
    }
    while !war[hold].choices.is_empty() {
        choose_shout(war, hold, Power::Sprint, res);
    }
    loop {
        let Some(oldest) = war[hold].surplus().next() else { break };
        drop_power(war, hold, oldest, res);
    }
}

pub fn take_talent(war: &mut War, hold: Hold, talent: Talent, res: &mut Resolution<Event>) {
    war[hold].talent = Some(talent);
    tell_all(res, || WarEvent::TalentTaken { hold, talent });
}

/// Ends the war when its rounds run out (S15). Those who played early in the last round still
/// defend, or attacks on them would be wasted.
fn end_war(war: &mut War, res: &mut Resolution<Event>) {
    let last = std::mem::take(&mut war.turn);
    for hold in war.playing().collect::<Vec<_>>() {
        war.turn = Turn { number: last.number, hold, defending: true, ..Turn::default() };
        defend_all(war, res);
    }
    war.turn = last;
    if war.outcome.is_none() {
        count_land(war, res);
    }
}

/// Passes play to the next Hold, ending the round or the war on the way.
pub fn next_turn(war: &mut War, res: &mut Resolution<Event>) {
    let later = war.order.iter().copied().skip_while(|hold| *hold != war.turn.hold).skip(1);
    if let Some(next) = later.into_iter().find(|hold| war.is_playing(*hold)) {
        return open_turn(war, next, res);
    }
    let first = war.playing().next();
    let first = match first {
        Some(first) if war.round < war.options.rounds => first,
        _ => return end_war(war, res),
    };
    if war.round.is_multiple_of(war.options.event_rounds) {
        roll_event(war, res);
    }
    open_round(war, war.round + 1, res);
    open_turn(war, first, res);
}

pub fn open_round(war: &mut War, round: u32, res: &mut Resolution<Event>) {
    war.round = round;
    res.new_round();
    tell_all(res, || WarEvent::RoundOpened(round));
}

/// Warns each capital's owner of the Holds that have come to border it (S8).
pub fn warn_capitals(war: &mut War, res: &mut Resolution<Event>) {
    for hold in Hold::all() {
        if !war.is_playing(hold) {
            continue;
        }
        let (capital, known) = (war[hold].capital, war[hold].warned);
        let mut near = Holds::default();
        for between in war.map.around(capital) {
            let far = (!war.map.terrain(between).is_land()).then(|| war.map.around(between));
            let across = far.into_iter().flatten().filter_map(|sector| war.map.owner(sector));
            for other in across
                .filter(|other| passes(war, *other, between, Rivers::Fordable))
                .chain(war.map.owner(between))
            {
                near.set(other, other != hold);
            }
        }
        war[hold].warned = near;
        for other in near.iter().filter(|other| !known.has(*other)) {
            announce(war, res, [hold], || WarEvent::CapitalBordered { hold, capital, by: other });
        }
    }
}
