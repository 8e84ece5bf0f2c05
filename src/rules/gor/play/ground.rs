//! The ground: steps, crossings and the rear (G6 to G9).

use super::round::Round;
use crate::rules::gor::check;
use crate::rules::gor::event::{Deed, Event};
use crate::rules::gor::order::Action;
use crate::rules::gor::state::{Crossing, SIDES, SquadId, War, Zone, enemy_of};
use crate::rules::seam::Audience;
use crate::rules::skeleton::Resolution;

/// G8: any different order ends a crossing.
pub(super) fn halt_crossings(round: &mut Round) {
    for (squad, sheet) in round.war.squads.iter_mut().zip(round.sheets) {
        if let Some(action) = sheet.action {
            squad.record.crossing.take_if(|crossing| action != Action::Move(crossing.to));
        }
    }
}

/// G7, G8.
pub(super) fn moves(round: &mut Round) {
    for id in round.war.ids() {
        if let Some(Action::Move(to)) = round.action(id) {
            set_out(round, id, to);
        }
        keep_crossing(round, id);
    }
    // Judged once everyone has stepped, so that those who came this round already bar the way.
    let is_barred = SIDES.map(|side| round.war.bars_field(enemy_of(side)));
    for id in round.war.ids() {
        let Some(crossing) = round.war[id].record.crossing else { continue };
        if crossing.rounds_left > 0 {
            round.report(id, Deed::Crossing(crossing.to));
        } else if is_barred[round.war[id].side.index()] {
            round.report(id, Deed::Barred);
        } else {
            arrive(round, id, crossing.to);
        }
    }
}

/// Takes a step, or starts a crossing.
fn set_out(round: &mut Round, id: SquadId, to: Zone) {
    if round.war[id].record.crossing.is_some() || check::may_move(round.war, id, to).is_err() {
        return;
    }
    let squad = &mut round.war[id];
    if squad.must_cross_to(to) {
        squad.record.crossing = Some(Crossing { to, rounds_left: squad.rounds_to_cross() });
    } else {
        arrive(round, id, to);
    }
}

/// Marches one round of a crossing. The way back is never barred, so it may end at once.
fn keep_crossing(round: &mut Round, id: SquadId) {
    let squad = &mut round.war[id];
    let Some(crossing) = &mut squad.record.crossing else { return };
    squad.zone = Zone::Field;
    if crossing.rounds_left > 0 {
        crossing.rounds_left -= 1;
        round.is_quiet = false;
    }
    if crossing.to == Zone::Line && crossing.rounds_left == 0 {
        arrive(round, id, Zone::Line);
    }
}

fn arrive(round: &mut Round, id: SquadId, to: Zone) {
    round.war[id].set_zone(to);
    round.is_quiet = false;
    round.report(id, Deed::Moved(to));
}

/// G9: a side cannot shelter all that it has left in the rear.
pub fn expose_ubars(war: &mut War, res: &mut Resolution<Event>) {
    for side in SIDES {
        if war.army(side).all(|id| war[id].zone == Zone::Rear) {
            for id in war.army(side).collect::<Vec<_>>() {
                war[id].zone = Zone::Line;
                res.emit(Audience::All, || Event::Deed(id, Deed::Exposed));
            }
        }
    }
}
