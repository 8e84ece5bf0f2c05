//! A game and a view of any rule set, as the referee holds them. Orders cross as JSON.

use std::any::Any;
use std::fmt::Debug;

use serde_json::Value;

use super::{
    Actor, Card, Command, Drawing, Fault, Given, Info, Joining, Label, Letters, Outcome, Piece,
    Place, Refusal, Room, Rules, Seat, Side, SideId, Step, Viewer, Window, WindowId,
};
use crate::rules::computer::{self, Effort, Played, Strength};
use crate::rules::dice::Quick;
use crate::rules::kit::options;

/// A legal order, ready for [`Game::apply`].
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub order: Value,
    pub label: Label,
}

/// [`Rules`] without its types. Each function is explained there.
pub trait Game: Debug + Send + Sync {
    fn info(&self) -> &'static Info;
    fn copy(&self) -> Box<dyn Game>;
    fn save(&self) -> serde_json::Result<String>;
    fn summary(&self) -> Vec<String>;
    fn check_file(&self, text: &str) -> Option<Result<Card, Vec<Fault>>>;
    fn options(&self) -> Vec<(String, String)>;
    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Refusal>;
    fn sides(&self) -> Vec<Side>;
    fn cast_name(&self, side: SideId, typed: &str) -> Option<String>;
    fn join(&mut self, seat: Seat, joining: &Joining, step: &mut Step) -> Result<(), Refusal>;
    fn may_rejoin(&self, held: Seat) -> Result<(), Refusal>;
    fn leave(&mut self, seat: Seat);
    fn hand_over(&mut self, seat: Seat, player: &str);
    fn place(&self, seat: Seat) -> Option<Place>;
    fn start(&mut self, step: &mut Step) -> Result<(), Refusal>;
    fn rooms(&self) -> Vec<Room>;
    fn turn(&self) -> u32;
    fn round(&self) -> u32;
    fn title(&self) -> String;
    fn windows(&self) -> Vec<Window>;
    fn apply(&mut self, by: Actor, order: &Value, step: &mut Step) -> Result<(), Refusal>;
    fn ready(&mut self, seat: Seat);
    fn close(&mut self, window: WindowId, step: &mut Step);
    fn has_orders(&self, seat: Seat) -> bool;
    fn concede(&mut self, side: SideId, step: &mut Step);
    fn outcome(&self) -> Option<Outcome>;
    fn letters(&self, from: Seat, to: Seat) -> Letters;
    /// Each piece's id is its position in this list.
    fn pieces(&self) -> Vec<Piece<usize>>;
    fn field(&self, piece: usize, field: &str) -> Option<String>;
    fn edit(
        &mut self,
        piece: usize,
        field: &str,
        value: &str,
        step: &mut Step,
    ) -> Result<(), Refusal>;
    fn sight(&self, viewer: Viewer) -> Box<dyn Sight>;
    fn lineup(&self) -> Vec<(SideId, &'static str)>;
    /// Plays this lobby to its end among computers, with a strength for each side.
    fn self_play(
        &self,
        strengths: &[Strength],
        effort: Effort,
        seed: u64,
    ) -> Result<Played, Refusal>;
    /// The same with only these sides, which get the strengths in this order.
    fn self_play_among(
        &self,
        sides: &[SideId],
        strengths: &[Strength],
        effort: Effort,
        seed: u64,
    ) -> Result<Played, Refusal>;
}

/// One viewer's view, and all that can be answered from it.
pub trait Sight: Any + Debug + Send + Sync {
    fn same_as(&self, other: &dyn Sight) -> bool;
    fn read(&self, command: &Command) -> Result<Choice, Refusal>;
    fn split_sheet(&self, text: &str) -> Vec<String>;
    fn read_line(&self, line: &str) -> Option<Result<Choice, Refusal>>;
    fn receipt(&self, order: &Value) -> String;
    fn choices(&self) -> Vec<Choice>;
    fn forms(&self) -> Vec<(&'static str, &'static str)>;
    fn given(&self) -> Vec<Given<Choice>>;
    fn suggest(&self, command: &Command, option: &str) -> Vec<String>;
    fn status(&self) -> Vec<Card>;
    fn brief(&self) -> Vec<String>;
    fn map(&self, near: Option<&str>) -> Result<Drawing, Refusal>;
    fn odds(&self, command: &Command) -> Result<Card, Refusal>;
    /// A computer's next order for the seat whose view this is.
    fn think(
        &self,
        seat: Seat,
        strength: Strength,
        effort: Effort,
        luck: &mut Quick,
    ) -> Option<Choice>;
    fn guess(&self, luck: &mut Quick) -> Box<dyn Game>;
}

/// Writes the functions that only pass their arguments on.
macro_rules! forward {
    ($(fn $name:ident(&self $(, $arg:ident: $kind:ty)*) -> $out:ty;)*) => {
        $(fn $name(&self $(, $arg: $kind)*) -> $out { Rules::$name(self $(, $arg)*) })*
    };
    ($(fn $name:ident(&mut self $(, $arg:ident: $kind:ty)*) $(-> $out:ty)?;)*) => {
        $(fn $name(&mut self $(, $arg: $kind)*) $(-> $out)? { Rules::$name(self $(, $arg)*) })*
    };
}

impl<R: Rules> Game for R {
    forward! {
        fn summary(&self) -> Vec<String>;
        fn check_file(&self, text: &str) -> Option<Result<Card, Vec<Fault>>>;
        fn sides(&self) -> Vec<Side>;
        fn cast_name(&self, side: SideId, typed: &str) -> Option<String>;
        fn may_rejoin(&self, held: Seat) -> Result<(), Refusal>;
        fn place(&self, seat: Seat) -> Option<Place>;
        fn rooms(&self) -> Vec<Room>;
        fn turn(&self) -> u32;
        fn round(&self) -> u32;
        fn title(&self) -> String;
        fn windows(&self) -> Vec<Window>;
        fn has_orders(&self, seat: Seat) -> bool;
        fn outcome(&self) -> Option<Outcome>;
        fn letters(&self, from: Seat, to: Seat) -> Letters;
        fn lineup(&self) -> Vec<(SideId, &'static str)>;
    }

    forward! {
        fn join(&mut self, seat: Seat, joining: &Joining, step: &mut Step) -> Result<(), Refusal>;
        fn leave(&mut self, seat: Seat);
        fn hand_over(&mut self, seat: Seat, player: &str);
        fn start(&mut self, step: &mut Step) -> Result<(), Refusal>;
        fn ready(&mut self, seat: Seat);
        fn close(&mut self, window: WindowId, step: &mut Step);
        fn concede(&mut self, side: SideId, step: &mut Step);
    }

    fn info(&self) -> &'static Info {
        R::INFO
    }

    fn copy(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn save(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }

    fn options(&self) -> Vec<(String, String)> {
        options::list(Rules::options(self))
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        self.set_options(options::changed(Rules::options(self), name, value)?)
    }

    fn apply(&mut self, by: Actor, order: &Value, step: &mut Step) -> Result<(), Refusal> {
        let order = typed_order::<R>(order)
            .ok_or_else(|| Refusal::unreadable("That is no order of this game."))?;
        Rules::apply(self, by, &order, step);
        Ok(())
    }

    fn pieces(&self) -> Vec<Piece<usize>> {
        let pieces = Rules::pieces(self).into_iter().enumerate();
        pieces.map(|(id, piece)| Piece { name: piece.name, id, fields: piece.fields }).collect()
    }

    fn field(&self, piece: usize, field: &str) -> Option<String> {
        Some(Rules::field(self, piece_with(self, piece, field)?, field))
    }

    fn edit(
        &mut self,
        piece: usize,
        field: &str,
        value: &str,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        let piece = piece_with(self, piece, field)
            .ok_or_else(|| Refusal::unreadable("No piece has that field."))?;
        Rules::edit(self, piece, field, value, step)
    }

    fn sight(&self, viewer: Viewer) -> Box<dyn Sight> {
        Box::new(Seen::<R>(self.view(viewer)))
    }

    fn self_play(
        &self,
        strengths: &[Strength],
        effort: Effort,
        seed: u64,
    ) -> Result<Played, Refusal> {
        computer::self_play(self.clone(), strengths, effort, seed)
    }

    fn self_play_among(
        &self,
        sides: &[SideId],
        strengths: &[Strength],
        effort: Effort,
        seed: u64,
    ) -> Result<Played, Refusal> {
        computer::self_play_among(self.clone(), sides, strengths, effort, seed)
    }
}

fn piece_with<R: Rules>(game: &R, index: usize, field: &str) -> Option<R::Piece> {
    Rules::pieces(game)
        .get(index)
        .filter(|piece| piece.fields.contains(&field))
        .map(|piece| piece.id)
}

fn typed_order<R: Rules>(order: &Value) -> Option<R::Order> {
    serde::Deserialize::deserialize(order).ok()
}

#[derive(Debug)]
struct Seen<R: Rules>(R::View);

impl<R: Rules> Seen<R> {
    fn choice(&self, order: R::Order) -> Choice {
        Choice {
            label: R::label(&self.0, &order),
            order: serde_json::to_value(order).unwrap_or_default(),
        }
    }
}

impl<R: Rules> Sight for Seen<R> {
    fn same_as(&self, other: &dyn Sight) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| self.0 == other.0)
    }

    fn read(&self, command: &Command) -> Result<Choice, Refusal> {
        R::read(&self.0, command).map(|order| self.choice(order))
    }

    fn split_sheet(&self, text: &str) -> Vec<String> {
        R::split_sheet(text)
    }

    fn read_line(&self, line: &str) -> Option<Result<Choice, Refusal>> {
        Some(R::read_line(&self.0, line)?.map(|order| self.choice(order)))
    }

    fn receipt(&self, order: &Value) -> String {
        typed_order::<R>(order).map(|order| R::receipt(&self.0, &order)).unwrap_or_default()
    }

    fn choices(&self) -> Vec<Choice> {
        R::orders(&self.0).into_iter().map(|order| self.choice(order)).collect()
    }

    fn forms(&self) -> Vec<(&'static str, &'static str)> {
        R::forms(&self.0)
    }

    fn given(&self) -> Vec<Given<Choice>> {
        let given = R::given(&self.0).into_iter();
        given
            .map(|Given { text, cancel }| Given {
                text,
                cancel: cancel.map(|order| self.choice(order)),
            })
            .collect()
    }

    fn suggest(&self, command: &Command, option: &str) -> Vec<String> {
        R::suggest(&self.0, command, option)
    }

    fn status(&self) -> Vec<Card> {
        R::status(&self.0)
    }

    fn brief(&self) -> Vec<String> {
        R::brief(&self.0)
    }

    fn map(&self, near: Option<&str>) -> Result<Drawing, Refusal> {
        R::map(&self.0, near)
    }

    fn odds(&self, command: &Command) -> Result<Card, Refusal> {
        R::odds(&self.0, command)
    }

    fn think(
        &self,
        seat: Seat,
        strength: Strength,
        effort: Effort,
        luck: &mut Quick,
    ) -> Option<Choice> {
        computer::think::<R>(&self.0, seat, strength, effort, luck).map(|order| self.choice(order))
    }

    fn guess(&self, luck: &mut Quick) -> Box<dyn Game> {
        Box::new(R::guess(&self.0, luck))
    }
}
