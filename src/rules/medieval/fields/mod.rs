//! What the GM can read and set.

mod battle;
mod person;
mod unit;
mod values;

use self::battle::{CAMPAIGN, POINTS, SIDE};
use self::person::PERSON;
use self::unit::UNIT;
use super::Medieval;
use super::event::Event;
use super::play::{Context, run_agenda};
use super::state::{Phase, PieceId, SIDES};
use super::text::refusals;
use crate::rules::seam::{Audience, Piece, Refusal};
use crate::rules::skeleton::{Edit, Resolution};
use crate::text::names::fold;

impl Edit for Medieval {
    /// A name that is taken already gets its side's name in front.
    fn pieces(&self) -> Vec<Piece<PieceId>> {
        let board = &self.board;
        let mut pieces = vec![CAMPAIGN.piece("campaign", PieceId::Campaign)];
        pieces.extend(SIDES.map(|side| SIDE.piece(board.side_name(side), PieceId::Side(side))));
        let mut taken: Vec<String> = pieces.iter().map(|piece| fold(&piece.name)).collect();
        for side in SIDES {
            let persons = board
                .persons(side)
                .map(|(who, _)| PERSON.piece(board.person_name(who), PieceId::Person(who)));
            let units = board
                .all_units(side)
                .map(|(id, _)| UNIT.piece(board.unit_name(id), PieceId::Unit(id)));
            for mut piece in persons.chain(units) {
                let folded = fold(&piece.name);
                if taken.contains(&folded) {
                    piece.name = format!("{} {}", board.side_name(side), piece.name);
                }
                taken.push(folded);
                pieces.push(piece);
            }
        }
        pieces
    }

    fn field(&self, piece: PieceId, field: &str) -> String {
        match piece {
            PieceId::Campaign => CAMPAIGN.get(self, (), field),
            PieceId::Side(side) => SIDE.get(self, side, field),
            PieceId::Unit(id) => UNIT.get(self, id, field),
            PieceId::Person(who) => PERSON.get(self, who, field),
        }
    }

    fn edit(
        &mut self,
        piece: PieceId,
        field: &str,
        value: &str,
        res: &mut Resolution<Event>,
    ) -> Result<(), Refusal> {
        if matches!(self.board.phase, Phase::Lobby | Phase::Over) {
            return Err(refusals::edit_outside_game());
        }
        match piece {
            PieceId::Campaign => CAMPAIGN.set(self, (), field, value, res),
            PieceId::Side(side) => SIDE.set(self, side, field, value, res),
            PieceId::Unit(id) => UNIT.set(self, id, field, value, res),
            PieceId::Person(who) => PERSON.set(self, who, field, value, res),
        }?;
        let value = self.field(piece, field);
        let edited = || Event::Edited { piece, field: field.to_owned(), value: value.clone() };
        let is_secret = self.board.turn == 0 || field == POINTS;
        let cx = &mut Context::new(self, res);
        match piece.side() {
            Some(side) if is_secret => cx.tell_side(side, edited),
            Some(_) | None => cx.res.emit(Audience::All, edited),
        }
        run_agenda(cx);
        Ok(())
    }
}
