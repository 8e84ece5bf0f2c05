//! The umpire for people with real figures.

use super::context::Context;
use super::{cards, casualties, fight, initiative, retainers};
use crate::rules::medieval::event::{
    Attack, CombatIncident, Incident, MoralePurpose, PersonIncident, UmpireIncident,
};
use crate::rules::medieval::order::{Call, Mark, UnitCheck};
use crate::rules::medieval::state::{CheckNumber, Fate, PersonId, Status, Throw, UnitId};

pub fn answer(cx: &mut Context, call: Call) {
    match call {
        Call::Check { number, dice } => {
            let rolls = (0..dice).map(|_| cx.res.roll(20, "check", 0)).collect();
            record(cx, UmpireIncident::Checked { number, rolls });
        }
        Call::Draw(cards) => {
            let cards = (0..cards).filter_map(|_| cards::turn_up(cx, "randomizer", 0)).collect();
            record(cx, UmpireIncident::Drew(cards));
        }
        Call::Test { test, unit, factors, modifier } => {
            let throw = test.throw(&cx.game.board, unit, factors, modifier);
            match test {
                UnitCheck::Morale => check_morale(cx, unit, throw.number),
                UnitCheck::Reorder => fight::reorder(cx, unit, factors, modifier),
                UnitCheck::Shooting(..) => roll_hits(cx, unit, throw, Attack::Shoot),
                UnitCheck::Melee(..) => {
                    cx.game.board.lull.near = true;
                    roll_hits(cx, unit, throw, Attack::Strike);
                }
            }
        }
        Call::Personal { who, number, captor } => {
            retainers::check_personal(cx, who, number, captor)
        }
        Call::Loss { unit, stands, by } => lose_stands(cx, unit, stands, by),
        Call::Unit(unit, mark) => mark_unit(cx, unit, mark),
        Call::Person(who, mark) => mark_person(cx, who, mark),
        Call::Side(_, Mark::Apart) => {
            cx.game.board.lull.near = false;
            record(cx, UmpireIncident::Apart);
        }
        Call::Side(side, mark) => {
            let entered = mark == Mark::CampEntered;
            cx.game.board.army_mut(side).camp_entered = entered;
            record(cx, UmpireIncident::Camp { side, entered, lost: cx.game.board.lost(side) });
        }
        // Its receipt is the answer.
        Call::Measure(_) => {}
    }
}

fn record(cx: &mut Context, incident: UmpireIncident) {
    cx.record(Incident::Umpire(incident));
}

fn check_morale(cx: &mut Context, id: UnitId, number: CheckNumber) {
    if fight::check_morale(cx, id, number, MoralePurpose::Stand) {
        return;
    }
    let board = &mut cx.game.board;
    initiative::mark_unbidden(board, id);
    let was_disordered = board[id].is_disordered();
    board[id].status = Status::Disordered;
    record(cx, if was_disordered { UmpireIncident::MayRout } else { UmpireIncident::Disordered });
}

/// Rolls a unit's dice. The players record what the hits do.
fn roll_hits(cx: &mut Context, id: UnitId, throw: Throw, attack: Attack) {
    cx.game.board.lull.combat = true;
    if fight::throw_dice(cx, id, throw, attack) > 0 {
        record(cx, UmpireIncident::HitsToRecord);
    }
}

fn lose_stands(cx: &mut Context, id: UnitId, lost: u8, by: Option<UnitId>) {
    let board = &mut cx.game.board;
    board.lull.combat = true;
    let left = board[id].stands.saturating_sub(lost);
    let fallen = std::mem::replace(&mut board[id].stands, left) - left;
    cx.tally_loss(id, fallen, by);
    if left == 0 {
        casualties::remove(cx, id, Status::Destroyed, by);
    } else {
        cx.record_combat(CombatIncident::LostStands { unit: id, lost, left });
    }
    record(cx, UmpireIncident::PointsLost { side: id.side, lost: cx.game.board.lost(id.side) });
}

fn mark_unit(cx: &mut Context, id: UnitId, mark: Mark) {
    let unit = &mut cx.game.board[id];
    let is_disordered =
        mark == Mark::Disordered || (mark == Mark::Restored && unit.is_disordered());
    unit.stands += u8::from(mark == Mark::Restored);
    unit.status = if is_disordered { Status::Disordered } else { Status::Steady };
    let incident =
        UmpireIncident::UnitMarked { unit: id, stands: unit.stands, status: unit.status };
    record(cx, incident);
}

fn mark_person(cx: &mut Context, who: PersonId, mark: Mark) {
    let is_wounded = cx.game.board[who].wounded;
    match mark {
        Mark::Unbidden => {
            if let Some(who) = initiative::add_marker(&mut cx.game.board, who) {
                cx.record_person(who, PersonIncident::Markers(cx.game.board[who].markers));
            }
        }
        Mark::Freed => casualties::free(cx, who),
        Mark::Wounded if !is_wounded => casualties::set_fate(cx, who, Fate::Wounded, None),
        Mark::Wounded | Mark::Dead => casualties::set_fate(cx, who, Fate::Dead, None),
        Mark::Captured => casualties::set_fate(cx, who, Fate::Captured, None),
        Mark::Swept => casualties::set_fate(cx, who, Fate::Swept, None),
        // These are for units and sides.
        Mark::Disordered
        | Mark::Steady
        | Mark::Restored
        | Mark::CampEntered
        | Mark::CampCleared
        | Mark::Apart => {}
    }
}
