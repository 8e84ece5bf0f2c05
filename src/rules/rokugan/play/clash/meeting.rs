//! The meeting (R13), the seats of the battle that follows it (R21), and late arrivals (R17).

use super::step::ClashStep;
use super::table;
use crate::rules::rokugan::event::ClashEvent;
use crate::rules::rokugan::order::Act;
use crate::rules::rokugan::state::{Answer, ArmyId, Battles, Fighter, Stage};

pub fn admit(clash: &mut ClashStep, newcomers: Vec<ArmyId>) {
    if clash.fight.is_meeting() {
        if !newcomers.is_empty() {
            clash.record(|| ClashEvent::Met);
        }
        clash.fight.seated.extend(newcomers.into_iter().map(Fighter::new));
        clash.fight.seated.sort_by_key(|fighter| fighter.army);
        return;
    }
    for army in newcomers {
        fix_force(clash, army);
        clash.fight.waiting.push(army);
        clash.record(|| ClashEvent::ArrivedLate(army));
    }
    table::ask_again(clash);
}

/// Takes a Warlord's answer for every army that they lead there.
pub fn act(clash: &mut ClashStep, army: ArmyId, act: &Act) {
    let Act::Meet(answer) = *act else { return };
    let public = &clash.game.public;
    for fighter in &mut clash.fight.seated {
        if public.leader(fighter.army) == public.leader(army) {
            fighter.answer = Some(answer);
        }
    }
}

fn fights(clash: &ClashStep, fighter: &Fighter) -> bool {
    match fighter.answer {
        Some(Answer::Fight) => true,
        Some(Answer::Truce) => false,
        Some(Answer::ByStance) | None => !clash.is_friend_of_all(fighter.army),
    }
}

/// Notes for treaties who has picked this fight with whom: by saying so to a lone rival, by having
/// marked it an enemy, or by fighting it in its own land. To resist in one's own land is no force.
fn note_force(clash: &mut ClashStep) {
    let (game, clans) = (&*clash.game, clash.fight.clans());
    let owner = game.board.owner(clash.at);
    let fighting: Vec<Fighter> =
        clash.fight.seated.iter().copied().filter(|fighter| fights(clash, fighter)).collect();
    for &Fighter { army, answer, .. } in &fighting {
        let clan = army.clan();
        let own = game.public.leader(army).map(|seat| game.stances_of(seat)).unwrap_or_default();
        for rival in clans.with(clan, false).iter() {
            let is_chosen = answer == Some(Answer::Fight) && clans.count() == 2;
            let is_marked = [own, game.court(clan).stances].iter().any(|it| it.enemies.has(rival));
            let is_hostile = (is_marked || owner == Some(rival)) && !game.is_friend(army, rival);
            let resists = owner == Some(clan) && fighting.iter().any(|it| it.army.clan() == rival);
            if (is_chosen || is_hostile) && !resists {
                clash.res.attack(clan, rival);
            }
        }
    }
}

pub fn settle(clash: &mut ClashStep) {
    if clash.fight.seated.iter().any(|fighter| fights(clash, fighter)) {
        if clash.res.is_watched() {
            note_force(clash);
        }
        begin_battle(clash);
    } else {
        clash.record(|| ClashEvent::TruceAgreed);
        clash.ended_in_peace = true;
    }
}

pub fn begin_battle(clash: &mut ClashStep) {
    let seats = roll_seats(clash);
    clash.fight.seated = seats.iter().map(|(army, _)| Fighter::new(*army)).collect();
    clash.fight.since = clash.game.public.turn;
    clash.record(|| ClashEvent::BattleBegan);
    for (army, rolls) in seats {
        fix_force(clash, army);
        let strength = clash.game.strength(army);
        clash.record(|| ClashEvent::Seated { army, rolls, strength });
    }
    match clash.game.public.options.battles {
        Battles::Dice => clash.fight.stage = Stage::Go,
        Battles::Table => table::open(clash),
    }
}

/// The armies with their rolls, in the order of play. Those who are level on all their rolls so far
/// roll again, in the order of the clans.
fn roll_seats(clash: &mut ClashStep) -> Vec<(ArmyId, Vec<u32>)> {
    let mut seats: Vec<_> = clash.fight.seats().map(|army| (army, Vec::new())).collect();
    loop {
        let is_level = |mine: &Vec<u32>| seats.iter().filter(|(_, it)| it == mine).count() > 1;
        let again: Vec<usize> = (0..seats.len()).filter(|it| is_level(&seats[*it].1)).collect();
        if again.is_empty() {
            break;
        }
        for index in again {
            let (army, rolls) = &mut seats[index];
            rolls.push(clash.res.roll(20, "seat", army.0.into()));
        }
    }
    seats.sort_by(|(_, a), (_, b)| b.cmp(a));
    seats
}

/// Fixes the Force that an army enters with, which no longer follows from its Resources.
fn fix_force(clash: &mut ClashStep, army: ArmyId) {
    clash.game.strength_mut(army).force = Some(clash.game.force(army));
}
