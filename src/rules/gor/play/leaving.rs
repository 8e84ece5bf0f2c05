//! Leaving a battle: by surrender, defection, retreat or capture (G19, G22 to G24).

use super::round::Round;
use crate::rules::gor::event::{Deed, NearMiss};
use crate::rules::gor::order::Action;
use crate::rules::gor::state::{SquadId, Status, Zone, enemy_of};
use crate::rules::gor::{check, odds};
use crate::rules::seam::Score;

/// G22, G24.
pub fn surrenders_and_defections(round: &mut Round) {
    for id in round.war.ids() {
        let action = round.action(id);
        let squad = &mut round.war[id];
        if action == Some(Action::Surrender) {
            squad.set_status(Status::Captured);
            round.report(id, Deed::Surrendered);
        } else if action == Some(Action::Defect) {
            let lost = squad.lose_half();
            round.res.tally(squad.side, Some(squad.seat), Score::Lost, lost);
            squad.side = enemy_of(squad.side);
            squad.zone = Zone::Line;
            round.is_quiet = false;
            round.report(id, Deed::Defected { lost });
        }
    }
}

/// G19.
pub fn retreats(round: &mut Round) {
    for id in round.war.ids() {
        if round.action(id) == Some(Action::Retreat) && try_retreat(round, id) {
            round.war[id].set_status(Status::Retreated);
            round.is_quiet = false;
        }
    }
}

/// Rolls a retreat, unless the enemy lets it go. Returns whether the squad gets away.
fn try_retreat(round: &mut Round, id: SquadId) -> bool {
    let enemy_ubar = round.war.ubar(enemy_of(round.war[id].side));
    if enemy_ubar.is_some_and(|ubar| round.sheets[ubar.0].lets_go) {
        round.report(id, Deed::LetGo);
        return true;
    }
    let own = [(); 2].map(|()| round.roll(id, odds::RETREAT_DIE, "retreat"));
    let block = [(); 2].map(|()| round.roll(id, odds::RETREAT_DIE, "block"));
    let (own_total, block_total) = (own[0] + own[1], block[0] + block[1]);
    let got_away = own_total >= block_total;
    round.note_luck(id, odds::retreat, got_away.into());
    if own_total == block_total {
        round.report_near_miss(id, NearMiss::RetreatTied);
    } else if own_total + 1 == block_total {
        round.report_near_miss(id, NearMiss::RetreatFailedByOne);
    }
    round.report(id, Deed::Retreat { own, block, got_away });
    got_away
}

/// G23.
pub fn captures(round: &mut Round) {
    for id in round.war.ids() {
        let Some(Action::Capture(target)) = round.action(id) else { continue };
        if round.war[target].status == Status::Fighting
            && check::may_capture(round.war, id, target).is_ok()
        {
            try_capture(round, id, target);
        } else if round.war[target].record.faced_capture {
            round.report(id, Deed::TooLate(target));
        } else {
            round.report(id, Deed::NoTarget);
        }
    }
}

fn try_capture(round: &mut Round, id: SquadId, target: SquadId) {
    let (own_die, their_die) = (round.war.die(&round.war[id]), round.war.die(&round.war[target]));
    let own = round.roll(id, own_die, "capture");
    let theirs = round.roll(target, their_die, "escape");
    let taken = own >= theirs;
    round.res.attack(round.war[id].side, round.war[target].side);
    let chance = || odds::capture(own_die, their_die);
    round.note_luck(id, chance, taken.into());
    round.note_luck(target, || 1.0 - chance(), (!taken).into());
    round.war[id].record.fought = true;
    round.war[target].record.fought = true;
    round.war[target].record.faced_capture = true;
    if taken {
        round.war[target].set_status(Status::Captured);
        round.tally(id, Score::FightsWon, 1);
    } else if own + 1 == theirs {
        round.report_near_miss(target, NearMiss::EscapedByOne);
    }
    round.report(id, Deed::Capture { target, own, theirs, taken });
}
