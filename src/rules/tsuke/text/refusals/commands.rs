//! Refusals of a command that cannot be read, of a seat, and of a GM's edit.

use crate::rules::kit::fields::Typed;
use crate::rules::kit::named::Named;
use crate::rules::kit::scenario::MAX_TROOPS;
use crate::rules::seam::Refusal;
use crate::rules::tsuke::check::MAX_ITEM_CHANGE;
use crate::rules::tsuke::state::{Board, MAX_RETOLD, Person, Role, Team, Title, TownId};
use crate::rules::tsuke::text;
use crate::text::count;
use crate::text::names::NameError;
use crate::text::{capital, code, either};

pub fn unknown_verb() -> Refusal {
    Refusal::unreadable(format!("That is not an order in this game. See {}.", code("/help")))
}

pub fn on_your_side(friend: &Person) -> Refusal {
    Refusal::unreadable(format!("{} is on your side.", friend.name.full))
}

pub fn seen_in_no_town(enemy: &Person) -> Refusal {
    Refusal::rule("T11", format!("You do not see {} in any town. Name a town.", enemy.name.full))
}

pub fn nobody_at(board: &Board, town: TownId) -> Refusal {
    let (name, verb) = (board.town(town), code("/attack"));
    Refusal::rule(
        "T22",
        format!("You have nobody at {name}. To march there and fight, use {verb}."),
    )
}

pub fn rearguard_size(typed: &str, most: u32) -> Refusal {
    Refusal::value("who", typed, format!("from 1 to {most} troops"))
}

pub fn no_offer_waits() -> Refusal {
    Refusal::not_now("No offer is waiting for an answer.")
}

pub fn item_change(option: &str, typed: &str) -> Refusal {
    Refusal::value(option, typed, format!("from -{MAX_ITEM_CHANGE} to +{MAX_ITEM_CHANGE}"))
}

pub fn unlisted_item(error: NameError) -> Refusal {
    let options = either(["body:", "damage:", "heal:"].map(code));
    Refusal::unreadable(format!("{error} To make a new one, add {options}."))
}

pub fn strength(typed: &str) -> Refusal {
    Refusal::value("strength", typed, "Body, Damage and any troops, such as 12 3 or 12 3 4")
}

pub fn joining_in_fight() -> Refusal {
    Refusal::not_now("A fight is being settled. Join when the next day opens.")
}

pub fn role_taken(board: &Board, team: Team, role: Role) -> Refusal {
    let (leader, side) = (&board.leader(team).name.full, text::the_first(board, team));
    let why = match role {
        Role::Leader => {
            format!("{leader} already has a player. Join with {}.", code("role:retainer"))
        }
        Role::Retainer => format!(
            "{side}'s side has its five {}s. Join the other side.",
            board.title(Title::Retainer)
        ),
    };
    Refusal::rule("T1", why)
}

pub fn no_room_to_join(board: &Board) -> Refusal {
    Refusal::not_now(format!(
        "The {} has no room for another character.",
        board.title(Title::Realm)
    ))
}

pub fn side_has_no_player(board: &Board, team: Team) -> Refusal {
    let (side, computer) = (board.side(team), code("/gm computer"));
    let join = code(format!("/join side:{side}"));
    let hint = format!("Someone must {join}, or seat a computer with {computer}.");
    Refusal::rule("T1", format!("{}'s side has no player. {hint}", text::the_first(board, team)))
}

pub fn editing_the_fallen(person: &Person) -> Refusal {
    let (name, status) = (&person.name.full, person.status.name());
    Refusal::not_now(format!("{name} is {status}. First set {} to active.", code("status")))
}

pub fn control_not_editable() -> Refusal {
    let fields = either(["garrison_prince", "garrison_lord"].map(code));
    Refusal::unreadable(format!("Control follows from the troops there. Edit {fields}."))
}

pub fn items_not_editable() -> Refusal {
    let commands = either(["/tsuke grant", "/tsuke take"].map(code));
    Refusal::unreadable(format!("Items are not edited. Use {commands}."))
}

pub fn too_many_for_a_side() -> Refusal {
    Refusal::unreadable(format!("A side can have {MAX_TROOPS} Troop Points at most."))
}

pub fn too_many_for_an_encounter(value: Typed) -> Refusal {
    value.must_be(format!("{MAX_TROOPS} at most"))
}

pub fn cannot_be_hostile() -> Refusal {
    Refusal::unreadable("Only an encounter that has joined nobody can be hostile.")
}

pub fn cannot_change_sides(board: &Board) -> Refusal {
    let leader = capital(&text::one(board, Title::Leader));
    Refusal::unreadable(format!(
        "{leader} cannot change sides, and a player does so by joining the other."
    ))
}

pub fn not_on_the_map(person: &Person) -> Refusal {
    Refusal::not_now(format!("First put {} in a town, with {}.", person.name.full, code("at")))
}

pub fn cannot_leave(left: u32, usual: u32) -> Refusal {
    let troops = count(usual, "troop");
    Refusal::unreadable(format!("That does not add up: {troops} would go, and {left} are to stay."))
}

pub fn no_march_to_change() -> Refusal {
    Refusal::not_now("There is no march to change. Say where to go, and with how many.")
}

pub fn nobody_to_talk_to() -> Refusal {
    Refusal::rule("T35", "You are with no encounter. End a day in a town to meet who lives there.")
}

pub fn nobody_to_speak_to() -> Refusal {
    let spawn = code("/gm spawn");
    Refusal::rule(
        "T35",
        format!(
            "An encounter speaks only to a character who has met it, and is with it. Bring them together with {spawn}."
        ),
    )
}

pub fn too_long(option: &str, typed: &str, most: usize) -> Refusal {
    let (option, length) = (code(option), typed.chars().count());
    Refusal::unreadable(format!(
        "{option} takes {most} characters at most, and this has {length}:\n{typed}"
    ))
}

pub fn too_many_retold() -> Refusal {
    Refusal::not_now(format!(
        "{MAX_RETOLD} places have been rewritten, which is the most in one war. Those can be rewritten again."
    ))
}

pub fn not_a_price(value: Typed) -> Refusal {
    value.must_be("none, free, or amounts and then a favour, such as 4 gold, 2 troops, hold TOWN (or visit TOWN, \
         slay ENCOUNTER, bring ITEM; a favour in words has a field of its own)")
}
