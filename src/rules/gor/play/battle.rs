//! The course of a battle: its opening, and the close of each round (G10).

use std::sync::Arc;

use super::round::Round;
use super::{absence, attacks, ground, leaving, siege, victory};
use crate::rules::gor::event::Event;
use crate::rules::gor::order::{Action, OrderSheet};
use crate::rules::gor::state::{Phase, Status};
use crate::rules::gor::{Gor, check};
use crate::rules::seam::Audience;
use crate::rules::skeleton::Resolution;

pub fn open(game: &mut Gor, res: &mut Resolution<Event>) {
    game.sheets.iter_mut().for_each(OrderSheet::reset);
    let war = Arc::make_mut(&mut game.war);
    // Only the GM's edits can lose an Ubar outside a battle.
    if let Some(end) = victory::lost_ubars(war) {
        return victory::end_war(war, end, res);
    }
    war.turn += 1;
    war.phase = Phase::Battle;
    res.emit(Audience::All, || Event::BattleBegan);
    ground::expose_ubars(war, res);
    res.show_map(Audience::All);
}

pub fn close_round(game: &mut Gor, res: &mut Resolution<Event>) {
    resolve(&mut Round::new(game, res));
    judge(game, res);
    if game.war.phase == Phase::Battle {
        next_round(game);
    }
}

/// G21: closes the window of five minutes that began in the turn `since`.
pub fn close_grace(game: &mut Gor, since: u32, res: &mut Resolution<Event>) {
    let mut round = Round::new(game, res);
    round.res.emit(Audience::All, || Event::GraceEnded);
    absence::end_grace(&mut round, since);
    ground::expose_ubars(round.war, round.res);
    judge(game, res);
}

/// The steps of a round, in the order of G10.
fn resolve(round: &mut Round) {
    for squad in &mut round.war.squads {
        squad.record.last_target = None;
        squad.record.last_loss = 0;
    }
    ground::halt_crossings(round);
    absence::absences(round);
    leaving::surrenders_and_defections(round);
    leaving::retreats(round);
    leaving::captures(round);
    attacks::attacks(round);
    ground::moves(round);
    if round.wall_damage > 0 && !round.war.walls_stand() {
        siege::breach(round.war, round.res);
    }
    ground::expose_ubars(round.war, round.res);
    count_quiet_round(round);
    round.res.emit(Audience::All, || Event::RoundClosed {
        war: Box::new(round.war.clone()),
        wall_damage: round.wall_damage,
    });
}

/// G27. A round with a squad absent does not count, or a side could win unharmed by vanishing.
fn count_quiet_round(round: &mut Round) {
    if !round.is_quiet {
        round.war.battle.quiet_rounds = 0;
    } else if round.war.squads.iter().all(|squad| squad.status != Status::Absent) {
        round.war.battle.quiet_rounds += 1;
    }
}

/// Ends the battle or the war if it is decided, and shows the ground as it is then.
fn judge(game: &mut Gor, res: &mut Resolution<Event>) {
    let war = Arc::make_mut(&mut game.war);
    victory::judge(war, res);
    if war.phase.is_camp() {
        war.turn += 1;
        game.sheets.iter_mut().for_each(OrderSheet::reset);
    }
    res.show_map(Audience::All);
}

fn next_round(game: &mut Gor) {
    let war = Arc::make_mut(&mut game.war);
    war.turn += 1;
    war.battle.round += 1;
    for (id, sheet) in war.ids().zip(&mut game.sheets) {
        let last_action = sheet.action;
        sheet.reset();
        // G21: a repeated attack stands while its target is in reach.
        if let Some(Action::Attack(target)) = last_action
            && sheet.repeat
            && war[id].in_battle()
            && check::may_attack(war, id, target).is_ok()
        {
            sheet.action = last_action;
            sheet.standing = true;
        }
    }
}
