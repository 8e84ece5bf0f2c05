//! The released methods of `Tsuke`.

use super::Tsuke;
use super::event::Resolution;
use super::fields::PieceId;
use super::lobby;
use super::order::Order;
use super::play::{day, sightings, victory};
use super::state::Team;
use super::view::View;
use crate::rules::seam::{Actor, Joining, Outcome, Piece, Refusal, Seat, Viewer};
use crate::rules::skeleton::{Edit, Lobby, Play, Views};

impl Tsuke {
    #[deprecated(note = "`Rules::start` and `Rules::close` open the day")]
    pub fn open_day(&mut self, res: &mut Resolution) {
        day::open(&mut self.board, res);
    }

    #[deprecated(note = "use `Rules::close`")]
    pub fn close_day(&mut self, res: &mut Resolution) {
        day::close(self, res);
    }

    #[deprecated(note = "use `Rules::pieces`")]
    pub fn things(&self) -> Vec<Piece<PieceId>> {
        self.pieces()
    }

    #[deprecated(note = "use `Rules::field`")]
    pub fn read_field(&self, piece: PieceId, field: &str) -> String {
        self.field(piece, field)
    }

    #[deprecated(note = "use `Rules::edit`")]
    pub fn edit_field(
        &mut self,
        piece: PieceId,
        field: &str,
        value: &str,
        res: &mut Resolution,
    ) -> Result<(), Refusal> {
        self.edit(piece, field, value, res)
    }

    #[deprecated(note = "every step keeps sightings up to date")]
    pub fn look(&mut self) {
        sightings::update(&mut self.board);
    }

    #[deprecated(note = "use `Rules::view`")]
    pub fn see(&self, viewer: Viewer) -> View {
        self.view(viewer)
    }

    #[deprecated(note = "use `Rules::sides`")]
    pub fn open_roles(&self, team: Team) -> Vec<&'static str> {
        lobby::open_roles(&self.board, team)
    }

    #[deprecated(note = "use `Rules::join`")]
    pub fn seat(
        &mut self,
        seat: Seat,
        joining: &Joining,
        res: &mut Resolution,
    ) -> Result<(), Refusal> {
        self.join(seat, joining, res)
    }

    #[deprecated(note = "use `Rules::leave`")]
    pub fn unseat(&mut self, seat: Seat) {
        self.leave(seat);
    }

    #[deprecated(note = "use `Rules::apply`")]
    pub fn carry_out(&mut self, by: Actor, order: &Order, res: &mut Resolution) {
        self.apply(by, order, res);
    }

    #[deprecated(note = "use `Rules::concede`")]
    pub fn end(&mut self, winner: Option<Team>, how: &str, story: String) {
        let winners = winner.map(Team::side).into_iter().collect();
        victory::declare(&mut self.board, Outcome { winners, how: how.to_owned(), story });
    }
}
