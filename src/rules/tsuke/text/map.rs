//! The words on the map.

use crate::rules::tsuke::state::{Board, Team, TownId};
use crate::rules::tsuke::text;
use crate::rules::tsuke::view::{Perspective, View};

pub const CAPITAL: &str = "Capital";
pub const TOWN: &str = "Town";
pub const VILLAGE: &str = "Village";
pub const ROAD: &str = "1 day, or as marked";
pub const WILL_FIGHT: &str = "Will fight";
pub const LAST_SEEN: &str = "Last seen?";
pub const HOSTILE: &str = "Hostile";
pub const ENCOUNTER: &str = "Encounter";

pub fn order_key(board: &Board, team: Team) -> String {
    format!("{} order", text::whose(board, team))
}

pub fn subtitle(view: &View) -> String {
    let day = match view.board.day {
        0 => "Before the war".to_owned(),
        day => format!("Day {day} of {}", view.board.options.days),
    };
    match view.perspective {
        Perspective::Public => day,
        Perspective::Gm => format!("{day} · all revealed"),
        Perspective::Side(team) | Perspective::Seat(_, team) => {
            format!("{day} · {}", text::status::badge(&view.board, team))
        }
    }
}

/// For a map that leaves places out.
pub fn excerpt_note(shown: usize, centre: &str) -> String {
    format!("The {shown} places nearest {centre}. For others, use /map near:")
}

pub fn caption(view: &View) -> String {
    let tally = text::tally(&view.board, |figure| figure.to_string());
    format!("{}. {}. {tally}", view.board.land.name, subtitle(view))
}

pub fn card_caption(view: &View, centre: TownId) -> String {
    format!("The roads around {}. {}.", view.board.town(centre), subtitle(view))
}
