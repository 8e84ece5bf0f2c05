//! The words on buttons and in menus.

use crate::rules::kit::named::Named;
use crate::rules::medieval::odds::chance;
use crate::rules::medieval::order::{Action, Call, Mark, Order, UnitCheck};
use crate::rules::medieval::play::retainer_window;
use crate::rules::medieval::state::{
    Answer, Board, Factor, Pathfinder, Setback, Square, StandingOrder, Terrain, UnitId, enemy_of,
};
use crate::rules::medieval::text::odds::{action_odds, unit_check_odds};
use crate::rules::medieval::text::{distance_text, formation_text, unit_line};
use crate::rules::medieval::view::View;
use crate::rules::seam::Label;
use crate::text::{capital, count, percent};

pub const WRITE_LIST: &str = "Write your own list";
pub const READY_MADE: &str = "Take the ready-made army";
pub const PICK: &str = "Pick a unit";
pub const FIGHT: &str = "Shoot, charge or rally";

/// One menu for both, since a card has room for three.
const STAFF: &str = "Battle lines and retainers";
pub const ADVANCE_ALL: &str = "Advance all";
const DRILL: &str = "Facing, formation and commander";
pub const RECORD: &str = "Record a loss or a marker";

pub fn of(view: &View, order: &Order) -> Label {
    let board = &view.board;
    match *order {
        Order::Buy(..) => Label::button("Buy this army"),
        Order::ReadyMade => Label::button(READY_MADE),
        Order::Deploy { unit, at, formation, .. } if at == board[unit].at => {
            Label::item(DRILL, format!("Form {}", formation_text(formation, board[unit].stands)))
        }
        Order::Deploy { unit, at, .. } => {
            let label =
                Label::item(format!("Deploy {} at…", board.unit_name(unit)), at.to_string());
            let swap = board
                .unit_at(at)
                .map(|other| format!("Change places with {}", board.unit_name(other)));
            let row = ["Back row", "Middle row", "Front row"].get(at.seen_by(unit.side).y as usize);
            Label { detail: swap.or(row.map(|row| (*row).to_owned())), ..label }
        }
        Order::Banner(_) => Label::button("Give them the banner"),
        Order::Camp(corner) => Label::button(format!("Camp at {corner}")),
        Order::Terrain(kind, at) => {
            Label::item("Choose your ground", format!("{} at {at}", capital(kind.name())))
                .detail(terrain_meaning(kind))
        }
        Order::ClearTerrain => Label::item("Choose your ground", "Take my terrain away"),
        Order::Command { unit, action, by } => {
            let mut label = action_label(view, unit, action);
            if let Some(by) = by {
                label.text = format!("{}: {}", capital(by.name()), label.text);
            }
            label
        }
        Order::Advance { ref units, squares } => {
            let is_all = squares > 1 && units.len() == view.own_units().count();
            let Some(first) = units.first() else { return Label::button(ADVANCE_ALL) };
            let who = board.person_name(board.commander(*first));
            if is_all {
                Label::button(ADVANCE_ALL)
            } else if squares == 1 {
                Label::item(STAFF, format!("Advance {who}'s line one square"))
            } else {
                Label::item(STAFF, format!("Advance {who}'s line"))
            }
        }
        Order::Volley => Label::button("Shoot with all"),
        Order::Ride { who, leading: true, .. } => {
            Label::item(DRILL, format!("{} leads them", board.person_name(who)))
                .detail("Free: +2 in a melee, at their own risk")
        }
        Order::Ride { who, .. } => {
            Label::item(DRILL, format!("{} keeps behind", board.person_name(who)))
                .detail("Free: no risk, and no bonus")
        }
        Order::Delegate(_) => Label::item(STAFF, "Computer plays my go"),
        Order::Redraw(who, by) => {
            Label::item(staff_menu(view), format!("New card for {}", board.person_name(who)))
                .detail(format!("the {} is spent to draw the lowest again", by.name()))
        }
        Order::Standing(standing) => {
            Label::item(staff_menu(view), format!("Retainers' standing order: {}", standing.name()))
                .detail(capital(standing_meaning(standing)))
        }
        Order::Answer(answer) => answer_label(view, answer).answers(retainer_window(board)),
        Order::Focus(None) => Label::button("Back to the army"),
        Order::Focus(Some(unit)) => {
            Label::item(PICK, format!("{} {}", unit.number(), board.unit_name(unit)))
                .detail(unit_line(board, unit))
        }
        Order::Toggle(factor) => {
            let verb = if view.menu.factors.has(factor) { "Drop" } else { "Add" };
            Label::item("Modifiers for a check", format!("{verb} {}", factor.name()))
                .detail(factor_meaning(factor))
        }
        Order::Umpire(call) => call_label(view, call),
    }
}

fn staff_menu(view: &View) -> &'static str {
    if view.board.is_grid() && view.board.turn > 0 { STAFF } else { "Retainers" }
}

fn action_label(view: &View, id: UnitId, action: Action) -> Label {
    let (board, name) = (&view.board, view.board.unit_name(id));
    // With the number on its counter.
    let counter = |id: UnitId| format!("{} ({})", board.unit_name(id), id.number());
    let with_odds =
        |text: String| Label { detail: action_odds(board, id, action), ..Label::item(FIGHT, text) };
    match action {
        Action::Move(to, facing) if to == board[id].at => {
            Label::item(DRILL, format!("Face {}", facing.name()))
        }
        Action::Move(to, _) if is_full_advance(view, id, to) => {
            Label::button(format!("Ahead to {to}{}", into_camp(board, id, to)))
        }
        Action::Move(to, facing) => {
            let ground = Some(board.land.at(to)).filter(|ground| *ground != Terrain::Open);
            let ground = ground.map(|ground| format!(", {}", ground.name())).unwrap_or_default();
            let text = format!("{to}: {}{}", way(view, id, to), into_camp(board, id, to));
            Label::item(format!("Move {name} to…"), text)
                .detail(format!("Facing {}{ground}", facing.name()))
        }
        Action::Form(formation, _) => {
            Label::item(DRILL, format!("Form {}", formation_text(formation, board[id].stands)))
        }
        Action::Declare(kind) => Label::button(format!("Pay to {}", kind.name())),
        Action::Hold => with_odds(format!("Hold {name} back")),
        Action::Reorder => with_odds(format!("Reorder {name}")),
        Action::Charge(target) => with_odds(format!("{} charge {}", counter(id), counter(target))),
        Action::Shoot(target, _) => with_odds(format!("{} shoot {}", counter(id), counter(target))),
    }
}

fn into_camp(board: &Board, id: UnitId, to: Square) -> &'static str {
    let is_camp = board.army(enemy_of(id.side)).camp.camp_squares().any(|square| square == to);
    if is_camp { ", in the enemy's camp" } else { "" }
}

fn is_full_advance(view: &View, id: UnitId, to: Square) -> bool {
    let unit = &view.board[id];
    matches!(unit.at.bearing(unit.facing, to), (1.., 0))
        && Pathfinder::new(&view.board, id.side).farthest(id, unit.facing, u32::MAX) == Some(to)
}

/// "2 north, 1 east".
fn way(view: &View, id: UnitId, to: Square) -> String {
    let from = view.board[id].at;
    let legs = [(to.y - from.y, "north", "south"), (to.x - from.x, "east", "west")];
    let legs = legs
        .iter()
        .filter(|(by, ..)| *by != 0)
        .map(|(by, up, down)| format!("{} {}", by.abs(), if *by > 0 { up } else { down }));
    legs.collect::<Vec<_>>().join(", ")
}

fn answer_label(view: &View, answer: Answer) -> Label {
    let is_card = view
        .board
        .question
        .is_some_and(|question| matches!(question.setback, Setback::Wound { .. }));
    Label::button(match answer {
        Answer::Accept => "Let it stand".to_owned(),
        Answer::Save(by) => format!("{} to the rescue ({})", capital(by.name()), by.number()),
        Answer::Again(by) => {
            format!("{}: {} again", capital(by.name()), if is_card { "draw" } else { "roll" })
        }
    })
}

fn call_label(view: &View, call: Call) -> Label {
    let board = &view.board;
    match call {
        Call::Check { number, .. } => Label::button(format!("Check at {number}"))
            .detail(format!("{} a die", percent(chance(number)))),
        Call::Test { test, unit, factors, modifier } => {
            let text = match test {
                UnitCheck::Morale => "Morale".to_owned(),
                UnitCheck::Reorder => "Reorder".to_owned(),
                UnitCheck::Shooting(target, _) => format!("Shoot at {}", board.unit_name(target)),
                UnitCheck::Melee(target, _) => format!("Strike at {}", board.unit_name(target)),
            };
            let odds = unit_check_odds(test, test.throw(board, unit, factors, modifier));
            if test == UnitCheck::Morale {
                Label::button(format!("{text}: {odds}"))
            } else {
                Label::item("Make a check", text).detail(odds)
            }
        }
        Call::Personal { who, number, .. } => {
            let when = if number == i32::from(board.options.rout_check) {
                "routs or is destroyed"
            } else {
                "loses a stand"
            };
            Label::item("Personalities", format!("{} checks at {number}", board.person_name(who)))
                .detail(format!("When their unit {when}"))
        }
        Call::Draw(_) => Label::button("Turn up a card").detail("black is plus and red minus"),
        Call::Loss { by: Some(foe), .. } => {
            Label::item(RECORD, format!("Wiped out by {}", board.unit_name(foe)))
                .detail("In a melee: they take the banner")
        }
        Call::Loss { stands, .. } => {
            Label::item(RECORD, format!("Lose {}", count(stands, "stand")))
        }
        Call::Unit(_, mark) => Label::item(RECORD, capital(mark.name())),
        Call::Person(who, Mark::Unbidden) => {
            Label::item(RECORD, format!("Marker for {}", board.person_name(who)))
        }
        Call::Person(who, mark) => {
            Label::item("Personalities", format!("{} is {}", board.person_name(who), mark.name()))
        }
        Call::Side(_, Mark::Apart) => {
            Label::button(format!("No enemy within {}", distance_text(board, 15)))
        }
        Call::Side(_, Mark::CampEntered) => Label::button("Enemy in my camp"),
        Call::Side(..) => Label::button("My camp is clear"),
        Call::Measure(_) => Label::button("Measure"),
    }
}

pub fn standing_meaning(standing: StandingOrder) -> &'static str {
    match standing {
        StandingOrder::Guard => "they act only to keep their master from harm",
        StandingOrder::Eager => {
            "they guard their commander, and have a failed initiative rolled again while one can be spared"
        }
        StandingOrder::Never => "they do nothing unless you send them",
        StandingOrder::Ask => "the game stops to ask you each time",
    }
}

fn terrain_meaning(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Open => "Easy going",
        Terrain::Hill => "Steadies foot, and lets any troops shoot over others",
        Terrain::Woods => "Steadies foot, gives cover, blocks shots and halves moves",
        Terrain::Marsh => "Halves moves, and keeps horse and guns out",
        Terrain::Stream => "Halves moves, and takes the weight from a charge",
    }
}

fn factor_meaning(factor: Factor) -> &'static str {
    match factor {
        Factor::Friends => "Morale +10: two formed friends in good order are near",
        Factor::Terrain => "Morale +5: friendly terrain is near",
        Factor::Line => "Morale +5: it stands in the battle line",
        Factor::Banner => "Morale +5: it rallies to a banner",
        Factor::Flank => "Morale -5: its own flank is open. Melee +3: it strikes at a flank",
        Factor::Cavalry => "Morale -10: foot against formed cavalry in the open",
        Factor::FriendBack => "Morale -5: a formed friend falls back",
        Factor::EnemyBack => "Morale +5: a formed enemy falls back",
        Factor::Cover => "Shooting -2: the target has cover",
        Factor::Charge => "Melee +3: the weight of a formed cavalry charge",
        Factor::Led => "Melee +2: a personality is with it",
    }
}
