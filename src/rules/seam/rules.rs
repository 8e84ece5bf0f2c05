//! All that the referee asks of a rule set. The built-in ones get it from `rules::skeleton`.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::strength::any_order;
use super::world::World;
use super::{
    Actor, Audience, Card, Command, Company, Diagnostic, Drawing, Extent, Info, Joining, MenuEntry,
    MenuId, Offer, Petition, Reckoning, Refusal, Room, Seat, SeatInfo, Side, SideId, Source, Step,
    Viewer, Vocabulary, Window, WindowId, Witnesses,
};
use crate::rules::dice::FastRng;

/// The whole state of one game, its scenario included (behind an `Arc`, so that clones are cheap).
///
/// Functions that take `&self` know everything. Those that take a view answer players, and so
/// cannot leak. The same inputs and dice must give the same state: iterate in a fixed order, and
/// let nothing depend on a person's words, which may be erased.
pub trait Rules: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static {
    const INFO: &'static Info;
    /// Whether `search` gives each piece the same dice in every order that it tries. It is slower,
    /// and pays where many pieces roll in a turn.
    const PAIRED_DICE: bool = false;

    /// All that one viewer may know, with who they are. Build it up from nothing.
    type View: Debug + PartialEq + Send + Sync + 'static;
    /// An order that has been read and found legal. It names things by id, and is stored in the
    /// log.
    type Order: Clone + Debug + PartialEq + Serialize + DeserializeOwned;
    /// The house options: the scenario's `[options]`, flat, with no field skipped.
    type Options: Serialize + DeserializeOwned;
    /// Something that `/gm edit` can change.
    type Piece: Copy;

    // Setting up.

    /// A game in its lobby, or every fault of the scenario file.
    fn open(source: &Source) -> Result<Self, Vec<Diagnostic>>;
    /// What was read, for `gunbai check` and the lobby. Everyone sees it.
    fn summary(&self) -> Vec<String>;
    /// Checks a file that is no scenario, such as an army list. `None` if it has no such files.
    fn check_file(&self, _text: &str) -> Option<Result<Card, Vec<Diagnostic>>> {
        None
    }
    fn options(&self) -> &Self::Options;
    /// Only before the start.
    fn set_options(&mut self, options: Self::Options) -> Result<(), Refusal>;
    /// What a GM can rename in its scenario files.
    fn world(&self) -> &'static World {
        &World::BARE
    }
    /// The scenario's own title for a role, if it has one.
    fn role_title(&self, _role: &str) -> Option<String> {
        None
    }
    fn sides(&self) -> Vec<Side>;
    /// Everyone sees it.
    fn extent(&self) -> Extent {
        Extent::default()
    }
    /// The scenario's own name for what a joiner typed after `name:`, if that picks one of its
    /// characters. [`join`](Self::join) then gets this in place of the erasable words, and so
    /// may act on it.
    fn cast_name(&self, _side: SideId, _typed: &str) -> Option<String> {
        None
    }
    /// Also called after the start, with the GM's consent. Someone who left comes back with the
    /// same seat. Whenever a `&mut self` function refuses, the referee throws the state away.
    fn join(&mut self, seat: Seat, joining: &Joining, step: &mut Step) -> Result<(), Refusal>;
    /// Whether a person who has held this seat may ask for another after the start.
    fn may_rejoin(&self, _held: Seat) -> Result<(), Refusal> {
        Ok(())
    }
    /// Only before the start; later a seat merely stands empty.
    fn leave(&mut self, seat: Seat);
    /// A seat has a new player, whose name this is, as erasable words.
    fn hand_over(&mut self, _seat: Seat, _player: &str) {}
    fn place(&self, seat: Seat) -> Option<SeatInfo>;
    fn start(&mut self, step: &mut Step) -> Result<(), Refusal>;
    /// The private rooms that should exist now. The list may grow during the game.
    fn rooms(&self) -> Vec<Room>;

    // Playing.

    /// From 1; the lobby and a set-up phase are 0.
    fn turn(&self) -> u32;
    /// Goes up once everyone has had a turn.
    fn round(&self) -> u32 {
        self.turn()
    }
    /// The heading of the present turn. Everyone sees it.
    fn title(&self) -> String {
        Self::INFO.title(self.turn())
    }
    /// From the start to the end, at least one is open.
    fn windows(&self) -> Vec<Window>;
    /// The name of the live post that an open window belongs to, such as a fight's. That post ends
    /// with the window's deadline, and is edited for as long as any open window names it. Nobody
    /// sees the name.
    fn post_of(&self, _window: &Window) -> Option<String> {
        None
    }
    /// Carries out an order that [`read`](Self::read) or [`orders`](Self::orders) gave for this
    /// state.
    fn apply(&mut self, by: Actor, order: &Self::Order, step: &mut Step);
    /// A seat has said `/ready` in the turn window.
    fn ready(&mut self, _seat: Seat) {}
    /// Ends an open window, with silence for those who have not answered. It must not stay open.
    fn close(&mut self, window: WindowId, step: &mut Step);
    /// Whether a seat has an order, a march or a standing order this turn, or nothing to order.
    fn has_orders(&self, seat: Seat) -> bool;
    fn concede(&mut self, side: SideId, step: &mut Step);
    /// The referee posts the victory itself, from this.
    fn outcome(&self) -> Option<Outcome>;
    /// For the ending. The GM may end a war at any time after its start.
    fn reckoning(&self) -> Reckoning {
        Reckoning::default()
    }
    fn letters(&self, _from: Seat, _to: Seat) -> Letters {
        Letters::Any
    }
    /// Who is with whom. A seat speaks to the first that it is in. On `None` all speak in the channel.
    fn companies(&self) -> Option<Vec<Company>> {
        None
    }
    /// Who would see a seat's order happen. The state is from before it.
    fn witnesses(&self, _seat: Seat, _order: &Self::Order) -> Witnesses {
        Witnesses::NONE
    }
    /// Where the sides' leaders proclaim things.
    fn forum(&self) -> Audience {
        Audience::All
    }

    // The GM's pieces.

    /// A piece called `campaign` adds fields to the referee's own.
    fn pieces(&self) -> Vec<Piece<Self::Piece>>;
    /// `field` is one that the piece lists.
    fn field(&self, piece: Self::Piece, field: &str) -> String;
    /// Sets a field, and tells those who may see it.
    fn edit(
        &mut self,
        piece: Self::Piece,
        field: &str,
        value: &str,
        step: &mut Step,
    ) -> Result<(), Refusal>;

    // What a viewer sees. These are called in the lobby and after the end too.

    fn view(&self, viewer: Viewer) -> Self::View;
    /// Turns a command into a legal order. Before the start only its own verbs arrive.
    fn read(view: &Self::View, command: &Command) -> Result<Self::Order, Refusal>;
    /// What the reader of typed orders goes by.
    fn vocabulary(_view: &Self::View) -> Vocabulary {
        Vocabulary::default()
    }
    /// Cuts DM text into orders.
    fn split_sheet(text: &str) -> Vec<String> {
        text.split(['\n', ';']).map(str::to_owned).collect()
    }
    /// Reads a line of DM text in a syntax of its own. On `None` the referee reads it.
    fn read_line(_view: &Self::View, _line: &str) -> Option<Result<Self::Order, Refusal>> {
        None
    }
    /// Repeats an order to its giver, with the odds if it is a fight. The view is from before it.
    fn receipt(view: &Self::View, order: &Self::Order) -> String;
    /// The legal orders to offer now, the likeliest first: enough to play a whole game by buttons.
    fn orders(view: &Self::View) -> Vec<Self::Order>;
    /// Every piece's legal orders, whichever menu is open, each with its piece and target.
    fn offers(view: &Self::View) -> Vec<Offer<Self::Order>> {
        Self::orders(view).into_iter().map(Offer::new).collect()
    }
    /// What the open menu shows: orders, and links to other menus.
    fn menu(view: &Self::View) -> Vec<MenuEntry<Self::Order>> {
        Self::orders(view).into_iter().map(MenuEntry::Order).collect()
    }
    /// The id comes from a button, so it may be out of date or forged.
    fn open_menu(_view: &mut Self::View, _menu: &MenuId) {}
    /// The menu to show after an order. The view is from before it.
    fn menu_after(_view: &Self::View, _order: &Self::Order) -> MenuId {
        MenuId::TOP
    }
    /// Called for any order, offered or typed.
    fn label(view: &Self::View, order: &Self::Order) -> Label;
    /// What to say before a button gives an order that would end the war, or that is grave and cannot
    /// be taken back.
    fn warning(_view: &Self::View, _order: &Self::Order) -> Option<String> {
        None
    }
    /// Its verbs with a form that should have a button now, as `(verb, label)`.
    fn forms(_view: &Self::View) -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }
    /// Whether an order that was legal earlier in this turn may be given again, to undo a later one.
    fn allows_again(_view: &Self::View, _order: &Self::Order) -> bool {
        false
    }
    /// What waits for the GM's answer, in the GM's view.
    fn petitions(_view: &Self::View) -> Vec<Petition<Self::Order>> {
        Vec::new()
    }
    /// The orders that stand. The GM's view lists everyone's.
    fn given(view: &Self::View) -> Vec<Given<Self::Order>>;
    /// Every name that fits `option` of a half-typed command; the referee filters them.
    fn suggest(view: &Self::View, command: &Command, option: &str) -> Vec<String>;
    /// `/status`.
    fn status(view: &Self::View) -> Vec<Card>;
    /// The few lines on a seat's card, above its buttons: where I stand, and what I am asked.
    fn brief(view: &Self::View) -> Vec<String>;
    /// How to play, with this scenario's names and options. On `None`, [`Info::primer`] is shown.
    fn primer(_view: &Self::View) -> Option<Vec<String>> {
        None
    }
    /// A tip for a seat that is practising, on what it is asked just now.
    fn coach(_view: &Self::View) -> Option<String> {
        None
    }
    /// `/map`, zoomed in on the place called `near` where that helps. Keep one size for the GM's
    /// view.
    fn map(view: &Self::View, near: Option<&str>) -> Result<Drawing, Refusal>;
    /// The map on a seat's card: its surroundings and its orders, to be read on a phone.
    fn card_map(view: &Self::View) -> Result<Drawing, Refusal> {
        Self::map(view, None)
    }
    /// The places that can be pinned on a picture, each with how far across and down it lies now.
    fn pins(_view: &Self::View) -> Vec<(String, [f64; 2])> {
        Vec::new()
    }
    /// `/odds [target:] [unit:]`, from what the viewer knows.
    fn odds(view: &Self::View, command: &Command) -> Result<Card, Refusal>;

    // Computer players. Each call gives the next order, or `None` when the seat is done.

    /// The seats of a game among computers, as `(side, role)`.
    fn lineup(&self) -> Vec<(SideId, &'static str)>;
    fn random(view: &Self::View, rng: &mut FastRng) -> Option<Self::Order> {
        any_order(Self::orders(view), rng)
    }
    /// Sound play. It keeps the orders that the seat has already given.
    fn greedy(view: &Self::View, rng: &mut FastRng) -> Option<Self::Order>;
    /// The orders that `search` weighs against greedy's. With none it plays greedy's.
    fn alternatives(view: &Self::View, greedy: &Self::Order, rng: &mut FastRng)
    -> Vec<Self::Order>;
    /// A state that gives a seat this very view, with all that is hidden from it made up.
    fn guess(view: &Self::View, rng: &mut FastRng) -> Self;
    /// How many turns `search` plays on from here before it asks for a [`score`](Self::score).
    fn lookahead(&self) -> u32 {
        4
    }
    /// How well a side stands in an unfinished game, from 0 (lost) to 1 (won).
    fn score(&self, side: SideId) -> f64;
}

/// How an order is offered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// Short enough for a phone: about 25 characters.
    pub text: String,
    /// Orders with the same menu share a drop-down list with that heading. Others are buttons.
    pub menu: Option<String>,
    /// A second line, in a menu.
    pub detail: Option<String>,
    /// The short window that it answers; without one it belongs to the turn.
    pub window: Option<WindowId>,
}

impl Label {
    pub fn button(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn item(menu: impl Into<String>, text: impl Into<String>) -> Self {
        Self { menu: Some(menu.into()), ..Self::button(text) }
    }

    pub fn detail(mut self, detail: impl Into<String>) -> Self {
        self.detail = Some(detail.into());
        self
    }

    pub fn answers(mut self, window: WindowId) -> Self {
        self.window = Some(window);
        self
    }
}

/// A line of `/orders`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Given<O> {
    pub text: String,
    /// The order that takes it back, if it can be.
    pub cancel: Option<O>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece<P> {
    pub name: String,
    pub id: P,
    pub fields: &'static [&'static str],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// None in a draw; several share a win.
    pub winners: Vec<SideId>,
    /// A few fixed words that `gunbai simulate` counts by: "capital taken".
    pub how: String,
    /// A sentence or two for the victory post.
    pub story: String,
}

/// Whether one seat may write to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Letters {
    Any,
    OneATurn,
    /// With the reason.
    Never(&'static str),
}
