//! The words on buttons, and receipts.

use super::status::unit_line;
use crate::rules::medieval::chance::chance;
use crate::rules::medieval::field::board::Board;
use crate::rules::medieval::field::formation::{Formation, Shape};
use crate::rules::medieval::field::grid::{Square, Terrain};
use crate::rules::medieval::field::movement::Survey;
use crate::rules::medieval::field::pieces::{PersonId, UnitId};
use crate::rules::medieval::order::{Act, Answer, Call, Mark, Matter, Order, Test};
use crate::rules::medieval::play::ROUT_CHECK;
use crate::rules::medieval::view::View;
use crate::rules::seam::Label;
use crate::text::{capital, count, list, percent};

/// One menu for both, since a card has room for three.
const STAFF: &str = "Battle lines and retainers";
const DRILL: &str = "Facing, formation and commander";
const RECORD: &str = "Record a loss or a marker";

pub fn ride_text(board: &Board, who: PersonId, unit: UnitId, leading: bool) -> String {
    format!(
        "{} {} {}.",
        board.who(who),
        if leading { "leads" } else { "keeps behind" },
        board.name(unit)
    )
}

fn formation_text(formation: Formation, stands: u8) -> String {
    match formation.shape {
        Shape::Line => format!("a line {} deep", stands.div_ceil(formation.width.max(1))),
        shape => format!("a {}", shape.name()),
    }
}

/// A command as a sentence, from before it is carried out.
pub fn act_text(board: &Board, id: UnitId, act: Act) -> String {
    let unit = &board[id];
    let deed = match act {
        Act::Move(to, facing) if to == unit.at => format!("face {}", facing.name()),
        Act::Move(to, facing) if facing == unit.facing => format!("move from {} to {to}", unit.at),
        Act::Move(to, facing) => {
            format!("move from {} to {to}, and face {}", unit.at, facing.name())
        }
        Act::Form(formation, to) => {
            format!("form {} at {to}", formation_text(formation, unit.stands))
        }
        Act::Hold => "are held back".to_owned(),
        Act::Charge(target) => format!("charge {}", board.name(target)),
        Act::Shoot(target, second) => {
            format!(
                "shoot at {}",
                list([target].into_iter().chain(second).map(|id| board.name(id)))
            )
        }
        Act::Reorder => "reorder".to_owned(),
        Act::Declare(duty) => format!("have the command to {}", duty.name()),
    };
    format!("{} {deed}.", board.name(id))
}

impl View {
    pub fn receipt(&self, order: &Order) -> String {
        let board = &self.board;
        match *order {
            Order::Buy(..) => "Your list is accepted.".to_owned(),
            Order::ReadyMade => "You take the ready-made army.".to_owned(),
            Order::Deploy { unit, at, facing, formation } => {
                let other = board.unit_at(at).filter(|other| *other != unit);
                let swap = other.map(|other| {
                    format!(" {} take their place at {}.", board.name(other), board[unit].at)
                });
                let (name, shape) =
                    (board.name(unit), formation_text(formation, board[unit].stands));
                format!(
                    "{name} deploy at {at} in {shape}, facing {}.{}",
                    facing.name(),
                    swap.unwrap_or_default()
                )
            }
            Order::Banner(unit) => {
                format!("{} carry {}'s banner.", board.name(unit), board.who(board.commander(unit)))
            }
            Order::Camp(corner) => format!("Your camp is pitched at {corner}."),
            Order::Terrain(kind, at) => {
                format!("{} at {at} and the square to its east.", capital(kind.name()))
            }
            Order::ClearTerrain => "You place no terrain.".to_owned(),
            Order::Command { unit, act, by } => {
                let runner = by.map(|by| {
                    format!(
                        "If the {} gets through ({}): ",
                        by.name(),
                        percent(chance(by.number()))
                    )
                });
                let odds = self.chances(unit, act).map(|odds| format!(" {odds}."));
                format!(
                    "{}{}{}",
                    runner.unwrap_or_default(),
                    act_text(board, unit, act),
                    odds.unwrap_or_default()
                )
            }
            Order::Advance { .. } => "The trumpets sound the advance.".to_owned(),
            Order::Volley => "Each unit that can takes its easiest shot.".to_owned(),
            Order::Ride { who, unit, leading } => ride_text(board, who, unit, leading),
            Order::Delegate(None) => "The computer gives what commands it thinks best.".to_owned(),
            Order::Delegate(Some(who)) => {
                format!("The computer gives {}'s commands.", board.who(who))
            }
            Order::Standing(standing) => {
                format!("Your retainers' order is {}: {}.", standing.name(), standing.meaning())
            }
            Order::Focus(Some(unit)) => format!("Orders for {}.", board.name(unit)),
            Order::Umpire(Call::Measure(inches)) => {
                let (scale, paces) = (board.options.scale, u64::from(inches) * 10);
                format!(
                    "{inches}\" of the rules, or {paces} paces, is {} with {} figures.",
                    scale.inches(inches),
                    String::from(scale)
                )
            }
            _ => {
                let label = self.label(order);
                format!(
                    "{}{}.",
                    label.text,
                    label.detail.map(|detail| format!(": {detail}")).unwrap_or_default()
                )
            }
        }
    }

    pub fn label(&self, order: &Order) -> Label {
        let board = &self.board;
        match *order {
            Order::Buy(..) => Label::button("Buy this army"),
            Order::ReadyMade => Label::button("Take the ready-made army"),
            Order::Deploy { unit, at, formation, .. } if at == board[unit].at => Label::item(
                DRILL,
                format!("Form {}", formation_text(formation, board[unit].stands)),
            ),
            Order::Deploy { unit, at, .. } => {
                let label = Label::item(format!("Deploy {} at…", board.name(unit)), at.to_string());
                let swap = board
                    .unit_at(at)
                    .map(|other| format!("Change places with {}", board.name(other)));
                Label { detail: swap, ..label }
            }
            Order::Banner(_) => Label::button("Give them the banner"),
            Order::Camp(corner) => Label::button(format!("Camp at {corner}")),
            Order::Terrain(kind, at) => {
                Label::item("Choose your ground", format!("{} at {at}", capital(kind.name())))
                    .detail(kind.meaning())
            }
            Order::ClearTerrain => Label::item("Choose your ground", "Take my terrain away"),
            Order::Command { unit, act, by } => {
                let mut label = self.act_label(unit, act);
                if let Some(by) = by {
                    label.text = format!("{}: {}", capital(by.name()), label.text);
                }
                label
            }
            Order::Advance { ref units, squares } => {
                let is_all = squares > 1 && units.len() == self.own_units().count();
                match units
                    .first()
                    .filter(|_| !is_all)
                    .map(|unit| board.who(board.commander(*unit)))
                {
                    None => Label::button("Advance all"),
                    Some(who) if squares == 1 => {
                        Label::item(STAFF, format!("Advance {who}'s line one square"))
                    }
                    Some(who) => Label::item(STAFF, format!("Advance {who}'s line")),
                }
            }
            Order::Volley => Label::button("Shoot with all"),
            Order::Ride { who, leading: true, .. } => {
                Label::item(DRILL, format!("{} leads them", board.who(who)))
                    .detail("Free: +2 in a melee, at his own risk")
            }
            Order::Ride { who, .. } => {
                Label::item(DRILL, format!("{} keeps behind", board.who(who)))
                    .detail("Free: no risk, and no bonus")
            }
            Order::Delegate(_) => Label::button("Computer plays my go"),
            Order::Redraw(who, by) => {
                Label::item(self.staff(), format!("New card for {}", board.who(who)))
                    .detail(format!("his {} is spent to draw his lowest again", by.name()))
            }
            Order::Standing(standing) => {
                Label::item(self.staff(), format!("Retainers' standing order: {}", standing.name()))
                    .detail(capital(standing.meaning()))
            }
            Order::Answer(answer) => self.answer_label(answer).answers(board.retainer_window()),
            Order::Focus(None) => Label::button("Back to the army"),
            Order::Focus(Some(unit)) => {
                Label::item("Pick a unit", format!("{} {}", unit.n + 1, board.name(unit)))
                    .detail(unit_line(board, unit))
            }
            Order::Toggle(factor) => {
                let verb = if self.habits.factors.has(factor) { "Drop" } else { "Add" };
                Label::item("Modifiers for a check", format!("{verb} {}", factor.name()))
                    .detail(factor.meaning())
            }
            Order::Umpire(call) => self.call_label(call),
        }
    }

    fn staff(&self) -> &'static str {
        if self.board.is_grid() && self.board.turn > 0 { STAFF } else { "Retainers" }
    }

    fn act_label(&self, id: UnitId, act: Act) -> Label {
        let (board, name) = (&self.board, self.board.name(id));
        // With the number on its counter.
        let counter = |id: UnitId| format!("{} ({})", board.name(id), id.n + 1);
        let deed = |text: String| Label {
            detail: self.chances(id, act),
            ..Label::item("Shoot, charge or rally", text)
        };
        match act {
            Act::Move(to, facing) if to == board[id].at => {
                Label::item(DRILL, format!("Face {}", facing.name()))
            }
            Act::Move(to, _) if self.is_full_advance(id, to) => {
                Label::button(format!("Ahead to {to}"))
            }
            Act::Move(to, facing) => {
                let ground = Some(board.land.at(to)).filter(|ground| *ground != Terrain::Open);
                let ground =
                    ground.map(|ground| format!(", {}", ground.name())).unwrap_or_default();
                let text = format!("{to}: {}", self.way(id, to));
                Label::item(format!("Move {name} to…"), text)
                    .detail(format!("Facing {}{ground}", facing.name()))
            }
            Act::Form(formation, _) => {
                Label::item(DRILL, format!("Form {}", formation_text(formation, board[id].stands)))
            }
            Act::Declare(duty) => Label::button(format!("Pay to {}", duty.name())),
            Act::Hold => deed(format!("Hold {name} back")),
            Act::Reorder => deed(format!("Reorder {name}")),
            Act::Charge(target) => deed(format!("{} charge {}", counter(id), counter(target))),
            Act::Shoot(target, _) => deed(format!("{} shoot {}", counter(id), counter(target))),
        }
    }

    fn is_full_advance(&self, id: UnitId, to: Square) -> bool {
        let unit = &self.board[id];
        matches!(unit.at.bearing(unit.facing, to), (1.., 0))
            && Survey::new(&self.board, id.side).farthest(id, unit.facing, u32::MAX) == Some(to)
    }

    /// "2 north, 1 east".
    fn way(&self, id: UnitId, to: Square) -> String {
        let from = self.board[id].at;
        let legs = [(to.y - from.y, "north", "south"), (to.x - from.x, "east", "west")];
        let legs = legs
            .iter()
            .filter(|(by, ..)| *by != 0)
            .map(|(by, up, down)| format!("{} {}", by.abs(), if *by > 0 { up } else { down }));
        legs.collect::<Vec<_>>().join(", ")
    }

    fn answer_label(&self, answer: Answer) -> Label {
        let is_card = self
            .board
            .question
            .is_some_and(|question| matches!(question.matter, Matter::Wound { .. }));
        Label::button(match answer {
            Answer::Accept => "Let it stand".to_owned(),
            Answer::Save(by) => format!("{} saves him ({})", capital(by.name()), by.number()),
            Answer::Again(by) => {
                format!("{}: {} again", capital(by.name()), if is_card { "draw" } else { "roll" })
            }
        })
    }

    fn call_label(&self, call: Call) -> Label {
        let board = &self.board;
        match call {
            Call::Check { number, .. } => Label::button(format!("Check at {number}"))
                .detail(format!("{} a die", percent(chance(number)))),
            Call::Test { test, unit, factors, modifier } => {
                let text = match test {
                    Test::Morale => "Morale".to_owned(),
                    Test::Reorder => "Reorder".to_owned(),
                    Test::Shooting(target, _) => format!("Shoot at {}", board.name(target)),
                    Test::Melee(target, _) => format!("Strike at {}", board.name(target)),
                };
                let odds = super::odds::of_test(test, board.test(test, unit, factors, modifier));
                match test {
                    Test::Morale => Label::button(format!("{text}: {odds}")),
                    _ => Label::item("Make a check", text).detail(odds),
                }
            }
            Call::Personal { who, number, .. } => {
                let when =
                    if number == ROUT_CHECK { "routs or is destroyed" } else { "loses a stand" };
                Label::item("Personalities", format!("{} checks at {number}", board.who(who)))
                    .detail(format!("When his unit {when}"))
            }
            Call::Draw(_) => Label::button("Draw a randomizer"),
            Call::Loss { by: Some(foe), .. } => {
                Label::item(RECORD, format!("Wiped out by {}", board.name(foe)))
                    .detail("In a melee: they take the banner")
            }
            Call::Loss { stands, .. } => {
                Label::item(RECORD, format!("Lose {}", count(stands, "stand")))
            }
            Call::Unit(_, mark) => Label::item(RECORD, capital(mark.name())),
            Call::Person(who, Mark::Unbidden) => {
                Label::item(RECORD, format!("Marker for {}", board.who(who)))
            }
            Call::Person(who, mark) => {
                Label::item("Personalities", format!("{} is {}", board.who(who), mark.name()))
            }
            Call::Side(_, Mark::Apart) => {
                Label::button(format!("No enemy within {}", board.options.scale.inches(15)))
            }
            Call::Side(_, Mark::CampEntered) => Label::button("Enemy in my camp"),
            Call::Side(..) => Label::button("My camp is clear"),
            Call::Measure(_) => Label::button("Measure"),
        }
    }
}
