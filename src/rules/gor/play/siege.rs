//! The walls (G15 to G18).

use super::round::Round;
use crate::rules::gor::event::{Deed, Event};
use crate::rules::gor::state::{SquadId, Status, War, Zone};
use crate::rules::seam::{Audience, Score};
use crate::rules::skeleton::Resolution;

/// G15.
pub(super) fn batter_walls(round: &mut Round, id: SquadId, damage: u32) {
    let lost = damage.min(round.war.battle.walls);
    round.war.battle.walls -= lost;
    round.wall_damage += lost;
    // G9: an Ubar who attacks has left the rear.
    if round.war[id].zone == Zone::Rear {
        round.war[id].zone = Zone::Line;
        round.report(id, Deed::Moved(Zone::Line));
    }
}

/// G17, G18: the walls fall, and with them those who stand on them.
pub fn breach(war: &mut War, res: &mut Resolution<Event>) {
    res.emit(Audience::All, || Event::WallsFell);
    for id in war.ids() {
        let squad = &mut war[id];
        if squad.zone == Zone::Wall {
            squad.zone = Zone::Line;
            if squad.status == Status::Fighting {
                let lost = squad.lose_half();
                res.tally(squad.side, Some(squad.seat), Score::Lost, lost);
                res.emit(Audience::All, || Event::Deed(id, Deed::FellWithWalls { lost }));
            }
        }
    }
}
