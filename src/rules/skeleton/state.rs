//! The parts of a rule set that know the whole state.

use super::{Resolution, RuleSet};
use crate::rules::seam::{
    Actor, Audience, Card, Company, Diagnostic, Extent, Joining, Letters, Outcome, Piece, Refusal,
    Room, Seat, SeatInfo, Side, SideId, Sighting, Source, Window, WindowId, Witnesses,
};

pub trait Setup: RuleSet {
    fn open(source: &Source) -> Result<Self, Vec<Diagnostic>>;
    fn check_file(&self, _text: &str) -> Option<Result<Card, Vec<Diagnostic>>> {
        None
    }
    fn options(&self) -> &Self::Options;
    fn set_options(&mut self, options: Self::Options) -> Result<(), Refusal>;
}

pub trait Lobby: RuleSet {
    fn sides(&self) -> Vec<Side>;
    fn extent(&self) -> Extent {
        Extent::default()
    }
    fn cast_name(&self, _side: SideId, _typed: &str) -> Option<String> {
        None
    }
    fn join(
        &mut self,
        seat: Seat,
        joining: &Joining,
        res: &mut Resolution<Self::Event>,
    ) -> Result<(), Refusal>;
    fn may_rejoin(&self, _held: Seat) -> Result<(), Refusal> {
        Ok(())
    }
    fn leave(&mut self, seat: Seat);
    fn hand_over(&mut self, _seat: Seat, _player: &str) {}
    fn seat_info(&self, seat: Seat) -> Option<SeatInfo>;
    fn start(&mut self, res: &mut Resolution<Self::Event>) -> Result<(), Refusal>;
    fn rooms(&self) -> Vec<Room>;
    fn letters(&self, _from: Seat, _to: Seat) -> Letters {
        Letters::Any
    }
    fn lineup(&self) -> Vec<(SideId, &'static str)>;
}

pub trait Play: RuleSet {
    fn turn(&self) -> u32;
    fn round(&self) -> u32 {
        self.turn()
    }
    fn windows(&self) -> Vec<Window>;
    fn apply(&mut self, by: Actor, order: &Self::Order, res: &mut Resolution<Self::Event>);
    fn ready(&mut self, _seat: Seat) {}
    fn close(&mut self, window: WindowId, res: &mut Resolution<Self::Event>);
    fn has_orders(&self, seat: Seat) -> bool;
    fn concede(&mut self, side: SideId, res: &mut Resolution<Self::Event>);
    fn outcome(&self) -> Option<Outcome>;
}

pub trait Presence: RuleSet {
    fn companies(&self) -> Option<Vec<Company>> {
        None
    }
    fn witnesses(&self, seat: Seat, order: &Self::Order) -> Witnesses;
    /// Which orders were seen to happen in a step with these events. `self` is the state after it.
    fn sightings(&self, _events: &[(Audience, Self::Event)]) -> Vec<Sighting> {
        Vec::new()
    }
    fn forum(&self) -> Audience {
        Audience::All
    }
}

/// Each kind of piece has a table of `kit::fields`.
pub trait Edit: RuleSet {
    /// The log names a piece by its position here, so the order is a stored format.
    fn pieces(&self) -> Vec<Piece<Self::Piece>>;
    fn field(&self, piece: Self::Piece, field: &str) -> String;
    fn edit(
        &mut self,
        piece: Self::Piece,
        field: &str,
        value: &str,
        res: &mut Resolution<Self::Event>,
    ) -> Result<(), Refusal>;
}
