//! The words on and under the map.

use super::{present_standings, whereabouts};
use crate::rules::rokugan::state::{ArmyId, Board, Phase, Public};
use crate::rules::seam::SideId;

pub const NO_CARD_MAP: &str = "Only the map room sees where the armies are.";

#[derive(Clone, Copy)]
pub enum MapKind {
    Unmarked,
    Marked,
    /// Marked with the viewer's own secret plans.
    Planned,
}

pub mod legend {
    pub const CAPITAL: &str = "Capital";
    pub const CLOSED: &str = "No way through";
    pub const ROAD: &str = "Road";
    pub const PART: &str = "Part of the map. See another with /map near:";
    pub const UNPLAYED: &str = "Unplayed";
    pub const HELD: &str = "Held";
    pub const TO_CAPTURE: &str = "To capture";
    pub const ORDER: &str = "Order";
    pub const LAST_MOVE: &str = "Last move";
    pub const STOPPED: &str = "Stopped";

    pub fn gone(tags: &[String]) -> String {
        format!("Gone: {}", tags.join(" "))
    }
}

pub fn subtitle(public: &Public, kind: MapKind) -> String {
    let turn = public.turn;
    match (kind, public.phase) {
        (MapKind::Unmarked, _) => "Unmarked".to_owned(),
        (_, Phase::Over) => "The end".to_owned(),
        (_, Phase::Deploy) => "Secret plans".to_owned(),
        (MapKind::Planned, _) => format!("Secret orders for turn {turn}"),
        (MapKind::Marked, _) => {
            format!(
                "Turn {turn} of {} · {} to win",
                public.options.turns,
                public.provinces_to_win()
            )
        }
    }
}

/// What the picture shows. The unmarked map has no board.
pub fn caption(public: &Public, board: Option<&Board>) -> String {
    let Some(board) = board else {
        return "The unmarked map: the clans' home provinces, with no armies.".to_owned();
    };
    if !public.is_deployed() {
        return "The clans' home provinces, with the armies that have been placed in secret."
            .to_owned();
    }
    let army = |it| format!(" {} {}.", public.land.army_name(it), whereabouts(public, board, it));
    let armies: String = public.armies().map(army).collect();
    format!("The marked map. {}{armies}", present_standings(public, board))
}

pub fn card_caption(public: &Public, board: &Board, clan: SideId) -> String {
    let name = public.land.clan_name(clan);
    if !public.is_deployed() {
        return format!("The lands of {name}, with the armies that have been placed in secret.");
    }
    let army = |it| format!(" {} {}.", public.land.army_name(it), whereabouts(public, board, it));
    format!("The land around the armies of {name}.{}", ArmyId::of(clan).map(army).concat())
}
