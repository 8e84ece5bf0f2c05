//! The muster: arms (G3) and reserves (G4).

use std::sync::Arc;

use super::battle;
use crate::rules::gor::event::Event;
use crate::rules::gor::order::Action;
use crate::rules::gor::state::{Arm, Citizens, Claim, Phase, SquadId, War, Zone, enemy_of};
use crate::rules::gor::{Gor, check};
use crate::rules::seam::{Audience, SideId};
use crate::rules::skeleton::Resolution;

pub fn choose_arm(game: &mut Gor, me: SquadId, arm: Arm) {
    let sheet = &mut game.sheets[me.0];
    sheet.arm = Some(arm);
    if game.war.phase == Phase::Muster {
        sheet.action.take_if(|action| *action == Action::Move(Zone::Wall) && arm != Arm::Archers);
    } else if game.war[me].arm != arm {
        // A latecomer arms in plain sight, and what it could reach before no longer counts.
        sheet.action.take_if(|action| {
            matches!(action, Action::Attack(_) | Action::Capture(_) | Action::Move(Zone::Wall))
        });
        Arc::make_mut(&mut game.war)[me].set_arm(arm);
    }
}

pub fn list(war: &mut War, ubar: SquadId, citizens: Citizens, res: &mut Resolution<Event>) {
    let side = war[ubar].side;
    let reserve = citizens.points(&war.options);
    let city = war.city_mut(side);
    city.reserve = reserve;
    city.claim = Claim::Listed;
    res.emit(Audience::All, || Event::Listed { side, citizens });
    if let Some(rival) = war.ubar(enemy_of(side)) {
        res.emit(Audience::Seat(war[rival].seat), || Event::MayObject { side, citizens });
    }
}

/// Until it is settled, the enemy's list counts as no more than the scenario's.
pub fn object(war: &mut War, ubar: SquadId, res: &mut Resolution<Event>) {
    let side = enemy_of(war[ubar].side);
    let listed = war.city(side).reserve;
    let counted = listed.min(war.scenario.side(side).citizens.points(&war.options));
    let city = war.city_mut(side);
    city.reserve = counted;
    city.claim = Claim::Disputed(listed);
    res.emit(Audience::All, || Event::Disputed { side, listed, counted });
    res.emit(Audience::Gm, || Event::MustSettle { side, listed });
}

pub fn settle(war: &mut War, side: SideId, reserve: u32, res: &mut Resolution<Event>) {
    let city = war.city_mut(side);
    city.reserve = reserve;
    city.claim = Claim::Settled;
    res.emit(Audience::All, || Event::Settled { side, reserve });
}

/// Shows the arms, posts archers on the walls (G16), and opens the first battle.
pub fn close(game: &mut Gor, res: &mut Resolution<Event>) {
    let war = Arc::make_mut(&mut game.war);
    for (id, sheet) in war.ids().zip(&game.sheets) {
        if let Some(arm) = sheet.arm {
            war[id].set_arm(arm);
        }
        if sheet.action == Some(Action::Move(Zone::Wall))
            && check::may_stand_in(war, id, Zone::Wall).is_ok()
        {
            war[id].zone = Zone::Wall;
        }
    }
    battle::open(game, res);
}
