//! Why a command, a seat, an option or an edit is refused.

mod illegal;
mod restrictions;

pub use self::illegal::explained;
pub use self::restrictions::{restricted, restriction_text};
use crate::rules::medieval::state::{Board, PersonId, UnitId};
use crate::rules::seam::{Refusal, SideId};
use crate::text::{block, code, either, shorten};

// The kinds of name, as in "There is no unit called ...".
pub const SIDE: &str = "side";
pub const UNIT: &str = "unit";
pub const ENEMY_UNIT: &str = "enemy unit";
pub const PERSONALITY: &str = "personality";
pub const COMMANDER: &str = "personality in command";

// Reading commands.

pub fn unknown_verb(verb: &str) -> Refusal {
    Refusal::unreadable(format!("This game has no command called {}.", code(verb)))
}

pub fn not_a_square(option: &str, typed: &str) -> Refusal {
    Refusal::value(option, typed, "a square from A1 to X16")
}

pub fn not_a_destination(typed: &str) -> Refusal {
    let wanted =
        "a square such as F5, a way such as ahead or north-east, or an enemy to go towards";
    Refusal::value("to", typed, wanted)
}

/// The errors of a list, and then the list as it was typed.
pub fn with_list(errors: &Refusal, typed: &str) -> Refusal {
    let list = block(shorten(typed, 4000));
    Refusal::unreadable(format!("{errors}\nYour list, to copy and mend:\n{list}"))
}

pub fn no_unit_can() -> Refusal {
    Refusal::not_now(format!("None of your units can do that. Add {} to hear why.", code("unit:")))
}

pub fn which_unit(board: &Board, able: &[UnitId]) -> Refusal {
    let names = either(able.iter().map(|id| board.unit_name(*id)));
    Refusal::unreadable(format!("Say which with {} {names}.", code("unit:")))
}

pub fn no_retainer(board: &Board, who: PersonId) -> Refusal {
    Refusal::rule("M17", format!("{} has no retainer left.", board.person_name(who)))
}

pub fn nothing_to_check() -> Refusal {
    let (unit, number) = (code("unit:Billmen"), code("number:12"));
    Refusal::unreadable(format!("Say what to check: {unit} or {number}."))
}

pub fn unit_has_own_number() -> Refusal {
    let example = code("with:friends, -2");
    Refusal::unreadable(format!("A unit's check has its own number. Give modifiers as {example}."))
}

// The lobby.

pub fn no_seat_left(board: &Board, side: SideId, role: &str) -> Refusal {
    Refusal::not_now(format!("{} has no seat left for a {role}.", board.side_name(side)))
}

pub fn no_warlord(board: &Board, side: SideId) -> Refusal {
    let name = board.side_name(side);
    let [join, computer] =
        ["/join", "/gm computer"].map(|verb| code(format!("{verb} side:{name}")));
    Refusal::not_now(format!("{name} has no Warlord. Fill the seat with {join} or {computer}."))
}

pub fn unplayable_options((cause, hint): (String, String)) -> Refusal {
    Refusal::unreadable(format!("{cause} {hint}"))
}

// The GM's edits.

pub fn edit_outside_game() -> Refusal {
    Refusal::not_now("Pieces can be changed only between the start and the end.")
}

pub fn edit_before_battle() -> Refusal {
    Refusal::not_now("That can be changed once the armies have met.")
}

pub fn edit_without_grid() -> Refusal {
    Refusal::not_now("With real figures the bot keeps no squares.")
}

pub fn edit_without_army() -> Refusal {
    Refusal::not_now("That side has no army yet.")
}

pub fn go_is_read_only() -> Refusal {
    Refusal::not_now(format!("End a go with {}.", code("/gm close")))
}

pub fn square_taken(board: &Board, by: UnitId) -> Refusal {
    Refusal::rule("M24", format!("{} stand at {} already.", board.unit_name(by), board[by].at))
}

pub fn last_square_taken() -> Refusal {
    Refusal::not_now(format!(
        "Another unit stands where they fell. First set their {} to a free square.",
        code("at")
    ))
}
