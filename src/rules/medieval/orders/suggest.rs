//! Autocomplete.

use super::read::Errand;
use crate::rules::medieval::field::deploy::HOME_ROWS;
use crate::rules::medieval::field::formation::Shape;
use crate::rules::medieval::field::grid::{Facing, Square, Terrain};
use crate::rules::medieval::field::morale::Factor;
use crate::rules::medieval::field::movement::Survey;
use crate::rules::medieval::field::pieces::Retainer;
use crate::rules::medieval::order::{Mark, Standing, Trial};
use crate::rules::medieval::view::View;
use crate::rules::seam::Command;

fn words<T: Copy>(values: &[T], name: fn(T) -> &'static str) -> Vec<String> {
    values.iter().map(|value| name(*value).to_owned()).collect()
}

impl View {
    pub fn suggest(&self, command: &Command, option: &str) -> Vec<String> {
        let (board, verb) = (&self.board, command.verb.as_str());
        let sides = |own: bool| {
            (0..2).filter(move |side| self.side.is_none_or(|mine| (mine == *side) == own))
        };
        let units = |own| {
            sides(own).flat_map(|side| board.units(side)).map(|(id, _)| board.name(id).to_owned())
        };
        let persons = || {
            sides(true).flat_map(|side| board.persons(side)).map(|(id, _)| board.who(id).to_owned())
        };
        let squares = |fits: &dyn Fn(u8, Square) -> bool| {
            let side = self.side.filter(|side| board.is_grid() && self.has_army(*side).is_ok());
            Square::all()
                .filter(|at| side.is_some_and(|side| fits(side, *at)))
                .map(|at| at.to_string())
                .collect()
        };
        match (verb, option) {
            ("battle", "target") | (_, "line") => persons().collect(),
            ("move" | "check" | "retainer", "unit") | (_, "piece") => {
                units(true).chain(persons()).collect()
            }
            (_, "unit") => units(true).collect(),
            (_, "target" | "second" | "by") => units(false).collect(),
            (_, "near") => units(true).chain(units(false)).collect(),
            ("camp", "at") => squares(&|side, at| board.may_camp(side, at)),
            ("terrain", "at") => squares(&|side, at| board.may_place_terrain(side, at).is_ok()),
            (_, "at" | "to") if board.turn == 0 => {
                squares(&|side, at| at.seen_by(side).y < HOME_ROWS)
            }
            (_, "to") if board.is_grid() => {
                let unit = self
                    .side
                    .zip(command.get("unit"))
                    .and_then(|(side, name)| self.unit(side, name).ok());
                let reach = unit
                    .into_iter()
                    .flat_map(|id| Survey::new(board, id.side).moves(id, board[id].pace()));
                let ways = ["ahead", "ahead 1", "back"].map(str::to_owned).into_iter();
                let turns = Facing::ALL.iter().map(|facing| format!("face {}", facing.name()));
                ways.chain(reach.map(|at| at.to_string()))
                    .chain(units(false))
                    .chain(turns)
                    .collect()
            }
            (_, "formation") => words(Shape::ALL, Shape::name),
            (_, "kind") => words(&Terrain::ALL[1..], Terrain::name),
            (_, "task") => words(Errand::ALL, Errand::name),
            (_, "send") => words(Retainer::ALL, Retainer::name),
            (_, "order") => words(Standing::ALL, Standing::name),
            ("check", "of") => words(Trial::ALL, Trial::name),
            (_, "as") => words(Mark::ALL, Mark::name),
            (_, "with") => {
                let said = command
                    .get("with")
                    .and_then(|with| with.rsplit_once(','))
                    .map(|(said, _)| format!("{said}, "));
                Factor::ALL
                    .iter()
                    .map(|factor| said.clone().unwrap_or_default() + factor.name())
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}
