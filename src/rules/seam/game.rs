//! A game and a view of any rule set, as the referee holds them. Orders cross as JSON.

use std::any::Any;
use std::fmt::Debug;

use serde_json::Value;

use super::world::World;
use super::{
    Actor, Audience, Card, Command, Company, Diagnostic, Drawing, Effort, Extent, Given, Info,
    Joining, Label, Letters, MenuEntry, MenuId, Offer, Outcome, Petition, Piece, Played, Reckoning,
    Refusal, Room, Seat, SeatInfo, Side, SideId, Step, Strength, Viewer, Vocabulary, Window,
    WindowId, Witnesses,
};
use crate::rules::dice::FastRng;

/// A legal order, ready for [`Game::apply`].
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub order: Value,
    pub label: Label,
}

/// [`Rules`](super::Rules) without its types. Each function is explained there.
pub trait Game: Debug + Send + Sync {
    fn info(&self) -> &'static Info;
    fn copy(&self) -> Box<dyn Game>;
    fn save(&self) -> serde_json::Result<String>;
    fn summary(&self) -> Vec<String>;
    fn check_file(&self, text: &str) -> Option<Result<Card, Vec<Diagnostic>>>;
    fn options(&self) -> Vec<(String, String)>;
    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Refusal>;
    /// The words that an option can be set to, if it is one of a few.
    fn option_words(&self, _name: &str) -> Vec<String> {
        Vec::new()
    }
    fn world(&self) -> &'static World {
        &World::BARE
    }
    fn role_title(&self, _role: &str) -> Option<String> {
        None
    }
    fn sides(&self) -> Vec<Side>;
    fn extent(&self) -> Extent {
        Extent::default()
    }
    fn cast_name(&self, side: SideId, typed: &str) -> Option<String>;
    fn join(&mut self, seat: Seat, joining: &Joining, step: &mut Step) -> Result<(), Refusal>;
    fn may_rejoin(&self, held: Seat) -> Result<(), Refusal>;
    fn leave(&mut self, seat: Seat);
    fn hand_over(&mut self, seat: Seat, player: &str);
    fn place(&self, seat: Seat) -> Option<SeatInfo>;
    fn start(&mut self, step: &mut Step) -> Result<(), Refusal>;
    fn rooms(&self) -> Vec<Room>;
    fn turn(&self) -> u32;
    fn round(&self) -> u32;
    fn title(&self) -> String;
    fn windows(&self) -> Vec<Window>;
    fn post_of(&self, _window: &Window) -> Option<String> {
        None
    }
    fn apply(&mut self, by: Actor, order: &Value, step: &mut Step) -> Result<(), Refusal>;
    fn ready(&mut self, seat: Seat);
    fn close(&mut self, window: WindowId, step: &mut Step);
    fn has_orders(&self, seat: Seat) -> bool;
    fn concede(&mut self, side: SideId, step: &mut Step);
    fn outcome(&self) -> Option<Outcome>;
    fn reckoning(&self) -> Reckoning {
        Reckoning::default()
    }
    /// How well a side stands in an unfinished game, from 0 (lost) to 1 (won).
    fn prospects(&self, _side: SideId) -> Option<f64> {
        None
    }
    fn letters(&self, from: Seat, to: Seat) -> Letters;
    fn companies(&self) -> Option<Vec<Company>> {
        None
    }
    fn witnesses(&self, _seat: Seat, _order: &Value) -> Witnesses {
        Witnesses::NONE
    }
    fn forum(&self) -> Audience {
        Audience::All
    }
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
    fn sight(&self, viewer: Viewer) -> Box<dyn DynView>;
    /// The view with one of its menus open.
    fn view_at(&self, viewer: Viewer, _menu: &MenuId) -> Box<dyn DynView> {
        self.sight(viewer)
    }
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
pub trait DynView: Any + Debug + Send + Sync {
    fn same_as(&self, other: &dyn DynView) -> bool;
    fn read(&self, command: &Command) -> Result<Choice, Refusal>;
    fn vocabulary(&self) -> Vocabulary {
        Vocabulary::default()
    }
    fn split_sheet(&self, text: &str) -> Vec<String>;
    fn read_line(&self, line: &str) -> Option<Result<Choice, Refusal>>;
    fn receipt(&self, order: &Value) -> String;
    fn choices(&self) -> Vec<Choice>;
    fn offers(&self) -> Vec<Offer<Choice>> {
        self.choices().into_iter().map(Offer::new).collect()
    }
    fn menu(&self) -> Vec<MenuEntry<Choice>> {
        self.choices().into_iter().map(MenuEntry::Order).collect()
    }
    fn menu_after(&self, _order: &Value) -> MenuId {
        MenuId::TOP
    }
    fn warning(&self, _order: &Value) -> Option<String> {
        None
    }
    fn forms(&self) -> Vec<(&'static str, &'static str)>;
    /// An order from earlier in this turn, if it may be given again.
    fn again(&self, _order: &Value) -> Option<Choice> {
        None
    }
    fn petitions(&self) -> Vec<Petition<Choice>> {
        Vec::new()
    }
    fn given(&self) -> Vec<Given<Choice>>;
    fn suggest(&self, command: &Command, option: &str) -> Vec<String>;
    fn status(&self) -> Vec<Card>;
    fn brief(&self) -> Vec<String>;
    fn primer(&self) -> Option<Vec<String>> {
        None
    }
    fn coach(&self) -> Option<String> {
        None
    }
    fn map(&self, near: Option<&str>) -> Result<Drawing, Refusal>;
    fn card_map(&self) -> Result<Drawing, Refusal> {
        self.map(None)
    }
    fn pins(&self) -> Vec<(String, [f64; 2])> {
        Vec::new()
    }
    fn odds(&self, command: &Command) -> Result<Card, Refusal>;
    /// A computer's next order for the seat whose view this is.
    fn think(
        &self,
        seat: Seat,
        strength: Strength,
        effort: Effort,
        rng: &mut FastRng,
    ) -> Option<Choice>;
    fn guess(&self, rng: &mut FastRng) -> Box<dyn Game>;
}
