//! The words on the picture.

use super::turn_title;
use crate::rules::kit::named::Named;
use crate::rules::medieval::state::{Board, Fate, SOUTH, Unit, UnitId};
use crate::rules::seam::SideId;

pub const KEY_PERSONALITY: &str = "leader";
pub const KEY_BANNER: &str = "banner";
pub const KEY_DISORDERED: &str = "disordered";
pub const KEY_MELEE: &str = "melee";
pub const KEY_MOVED: &str = "moved";
pub const KEY_SHOT: &str = "shot";
pub const COUNTER_NOTE: &str = "A counter's black edge is its front, and its pips are its stands.";
pub const WHOLE_TABLE: &str = "For the whole table, use /map near:all.";
/// What `near:` names.
pub const UNIT_OR_SQUARE: &str = "unit or square";

pub fn caption(board: &Board) -> String {
    let mut caption = format!("{}.", turn_title(board));
    if board.is_grid() {
        let placed =
            |(id, unit): (UnitId, &Unit)| format!(" {} at {}.", board.unit_name(id), unit.at);
        caption.extend(board.units_on_table().map(placed));
    }
    caption
}

/// In place of the roster of an army that cannot be seen yet.
pub fn mustering(board: &Board, side: SideId) -> &'static str {
    if !board.is_grid() {
        "Musters"
    } else if side == SOUTH {
        "Musters in the south"
    } else {
        "Musters in the north"
    }
}

pub fn losses(board: &Board, side: SideId) -> String {
    format!("lost {} of {}", board.lost(side), board.army(side).break_point)
}

/// "Edward, Hastings (wounded)".
pub fn personalities(board: &Board, side: SideId) -> String {
    let persons = board.persons(side).map(|(who, person)| match person.fate {
        Fate::Well => board.person_name(who).to_owned(),
        fate => format!("{} ({})", board.person_name(who), fate.name()),
    });
    persons.collect::<Vec<_>>().join(", ")
}
