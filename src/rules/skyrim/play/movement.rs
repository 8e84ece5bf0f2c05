//! Moving (S6).

use super::audience::report;
use super::dice::{d6, note_luck};
use super::land::seize;
use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::event::{ActionEvent, Event};
use crate::rules::skyrim::state::movement::MoveTotal;
use crate::rules::skyrim::state::passage::{may_stand, passes};
use crate::rules::skyrim::state::routes::FAR;
use crate::rules::skyrim::state::{Hold, MoveRoll, Rivers, Sector, Unit, War};

pub fn roll_move(war: &War, res: &mut Resolution<Event>) -> (u8, Option<u8>) {
    let hold = war.turn.hold;
    let first = d6(res, "move", hold);
    note_luck(war, war.player(), &[first], res);
    (first, war.has_ability(hold, Hold::Whiterun).then(|| d6(res, "move", hold)))
}

pub fn finish_move(
    war: &mut War,
    roll: MoveRoll,
    to: Sector,
    claimed: &[Sector],
    res: &mut Resolution<Event>,
) {
    let hold = war.turn.hold;
    let mut stands = None;
    if let (Unit::Leader(index), Some(at)) = (roll.unit, war.place_of(roll.unit)) {
        let end = if war.owns(hold, to) {
            walk(war, index, at, to, roll, claimed)
        } else {
            let allowed =
                claimed.iter().copied().filter(|sector| may_stand(war, hold, index, *sector));
            allowed.min_by_key(|sector| war.map.distance(*sector, to)).unwrap_or(at)
        };
        stands = Some((index, end));
    }
    report(war, res, || ActionEvent::Moved {
        hold,
        total: MoveTotal::of(war, roll, claimed),
        claimed: claimed.to_vec(),
        leader_at: stands.map(|(_, at)| at),
    });
    seize(war, hold, claimed, res);
    if let Some((index, at)) = stands {
        war[hold].put_leader(index, at);
    }
}

/// Where a Leader gets to, walking toward a sector through the Hold's own land.
fn walk(
    war: &War,
    index: u8,
    from: Sector,
    to: Sector,
    roll: MoveRoll,
    claimed: &[Sector],
) -> Sector {
    let hold = war.turn.hold;
    let passes = |over| passes(war, hold, over, Rivers::on_roll(roll.die()));
    let open = |sector| {
        (war.owns(hold, sector) || claimed.contains(&sector)) && may_stand(war, hold, index, sector)
    };
    let (walked, left) =
        (war.map.steps_from([from], passes, open), war.map.steps_from([to], passes, open));
    let most = MoveTotal::of(war, roll, claimed).sectors();
    let reached = war
        .map
        .sectors()
        .filter(|sector| walked.to(*sector) != FAR && usize::from(walked.to(*sector)) <= most);
    reached
        .min_by_key(|sector| (left.to(*sector), war.map.distance(*sector, to), walked.to(*sector)))
        .unwrap_or(from)
}
