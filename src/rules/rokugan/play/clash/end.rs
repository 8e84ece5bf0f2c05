//! The ways out of a clash: elimination (R14), removal, and its end.

use super::step::ClashStep;
use crate::rules::rokugan::event::{ClashEvent, Event};
use crate::rules::rokugan::play::armies;
use crate::rules::rokugan::state::{ArmyId, Phase, RoomKind, Stage};
use crate::rules::seam::{Audience, Score};

/// Takes an army out of the clash, and makes its Force whole again.
pub fn release(clash: &mut ClashStep, army: ArmyId) {
    clash.fight.seated.retain(|fighter| fighter.army != army);
    clash.fight.waiting.retain(|other| *other != army);
    clash.game.board.token_mut(army).held = false;
    if !clash.fight.is_meeting() {
        let strength = clash.game.strength_mut(army);
        (strength.force, strength.bowed) = (None, 0);
    }
}

/// Removes an army. Its Resources go to the victor, bowed (R14), or with no victor left to its own
/// Daimyo (R21).
pub fn eliminate(clash: &mut ClashStep, army: ArmyId, victor: Option<ArmyId>) {
    release(clash, army);
    let spoils = armies::remove(clash.game, army, clash.res);
    match victor {
        Some(victor) => {
            let strength = clash.game.strength_mut(victor);
            strength.resources += spoils;
            strength.bowed += spoils;
        }
        None => armies::add_to_reserve(clash.game, army, spoils, clash.res),
    }
    clash.record(|| ClashEvent::Eliminated { army, victor, spoils });
}

/// Releases those of these armies that are in the clash, and ends a go that cannot do without them.
pub fn pull_out(clash: &mut ClashStep, leaving: &[ArmyId]) {
    let Some(acting) = clash.fight.acting() else { return };
    if !leaving.iter().any(|army| clash.fight.has(*army)) {
        return;
    }
    for &army in leaving {
        if clash.fight.has(army) {
            release(clash, army);
            clash.record(|| ClashEvent::PulledOut(army));
        }
    }
    let go_is_void = leaving.contains(&acting) || clash.fight.opponents(acting).next().is_none();
    let passes_on = match &mut clash.fight.stage {
        Stage::Meeting => false,
        Stage::Go => go_is_void,
        Stage::Round(round) => go_is_void || round.armies.iter().any(|it| leaving.contains(it)),
        Stage::Table { report, .. } => {
            *report = None;
            true
        }
    };
    if passes_on {
        clash.next_go(acting);
    }
}

/// Frees every army of a clash that is over, and tells their Daimyo no more than that (R3).
pub fn disband(clash: &mut ClashStep) {
    let left: Vec<ArmyId> = clash.fight.armies().collect();
    if !clash.ended_in_peace {
        let clans = clash.fight.clans().count();
        clash.record(|| match clans {
            0 => ClashEvent::NobodyLeft,
            1 => ClashEvent::FieldLeftTo(left.clone()),
            2.. => ClashEvent::AllOfferedTruce,
        });
        if clans == 1 && !clash.fight.is_meeting() {
            clash.tally(left[0], Score::FightsWon, 1);
        }
    }
    for army in left {
        release(clash, army);
        let public = &clash.game.public;
        if !public.active.has(army.clan()) {
            continue;
        }
        clash.res.emit(RoomKind::Court(army.clan()).audience(), || Event::Freed(army));
        // The Daimyo needs a fresh card, since their last one shows it held.
        if public.options.wall
            && public.phase == Phase::Orders
            && clash.game.order_of(army).is_none()
            && let Some(daimyo) = public.daimyo(army.clan())
        {
            clash.res.emit(Audience::Seat(daimyo), || Event::CanMarchAgain(army));
        }
    }
}
