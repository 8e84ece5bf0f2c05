//! Links from one menu to another.

use crate::rules::kit::named::Named;
use crate::rules::seam::Label;
use crate::rules::tsuke::state::{Board, Phase, Unit};
use crate::rules::tsuke::text;
use crate::rules::tsuke::view::SeatView;
use crate::text::{bold, count};

pub const FAR_HEADING: &str =
    "The menu now lists far towns too. A march goes on by itself, by the shortest way.";

pub const BACK_HEADING: &str = "Back to your orders.";
pub const PRONOUNS_HEADING: &str = "How is your character to be spoken of?";

/// The heading of the list of towns that a unit can move to.
pub fn march_menu(seat: &SeatView, unit: Unit) -> String {
    if unit == seat.own_unit() {
        "Move to…".to_owned()
    } else {
        format!("Move {} to…", text::unit(seat.board, unit))
    }
}

/// The heading of the one list that has all the rest, which names what is in it.
pub fn other_menu(seat: &SeatView) -> &'static str {
    if seat.board.chief(seat.team) == Some(seat.player.seat) {
        "Other units, recalls, items, stance…"
    } else if seat.player.fresh {
        "Your class, recalls, items, stance…"
    } else {
        "Recalls, items, stance…"
    }
}

pub fn far_label(seat: &SeatView) -> Label {
    Label::item(march_menu(seat, seat.focus()), "Somewhere farther")
}

pub fn unit_label(seat: &SeatView, unit: Unit) -> Label {
    let (board, team) = (seat.board, seat.team);
    let mark = match (board.plan(team, unit), board.bound(team, unit)) {
        (Some(_), _) => " · has an order".to_owned(),
        (None, Some(march)) => format!(" · bound for {}", board.town(march.to)),
        (None, None) => String::new(),
    };
    let troops = count(board.usual_troops(team, unit), "troop");
    let detail =
        format!("Give orders · {troops}, {}{mark}", text::place(board, board.spot_of(unit)));
    Label::item(other_menu(seat), text::unit(board, unit)).detail(detail)
}

pub fn unit_heading(board: &Board, unit: Unit) -> String {
    format!("The buttons now order {}.", bold(text::unit(board, unit)))
}

pub fn back_label() -> Label {
    Label::button("Back")
}

pub fn pronouns_label(seat: &SeatView) -> Label {
    let text = format!("Pronouns: {}", seat.board.pronouns(seat.player.plays).name());
    if seat.board.phase == Phase::Lobby {
        Label::button(text)
    } else {
        Label::item(other_menu(seat), text)
    }
}
