//! Puts a rule set's parts together as [`Rules`].

use super::wording::{in_own_words, refused, reworded};
use super::{
    Check, Computer, Draw, Edit, EventText, Lobby, OddsText, Offers, OrderText, Parse, Phrases,
    Play, Presence, RefusalText, RuleSet, Setup, StatusText, Views, Wording,
};
use crate::rules::dice::FastRng;
use crate::rules::seam::world::World;
use crate::rules::seam::{
    Actor, Audience, Card, Command, Company, Diagnostic, Drawing, Extent, Given, Info, Joining,
    Label, Letters, MenuEntry, MenuId, Offer, Outcome, Petition, Piece, Reckoning, Refusal, Room,
    Rules, Seat, SeatInfo, Side, SideId, Source, Step, Viewer, Vocabulary, Window, WindowId,
    Witnesses,
};

/// Writes the functions that one part has under the same name and signature.
macro_rules! from_part {
    ($part:ident: $(fn $name:ident(&self $(, $arg:ident: $kind:ty)*) -> $out:ty;)*) => {
        $(fn $name(&self $(, $arg: $kind)*) -> $out { $part::$name(self $(, $arg)*) })*
    };
    ($part:ident: $(fn $name:ident(&mut self $(, $arg:ident: $kind:ty)*) $(-> $out:ty)?;)*) => {
        $(fn $name(&mut self $(, $arg: $kind)*) $(-> $out)? { $part::$name(self $(, $arg)*) })*
    };
    ($part:ident: $(fn $name:ident($($arg:ident: $kind:ty),*) $(-> $out:ty)?;)*) => {
        $(fn $name($($arg: $kind),*) $(-> $out)? { <Self as $part>::$name($($arg),*) })*
    };
}

impl<G> Rules for G
where
    G: Setup + Lobby + Play + Presence + Edit,
    G: Views + Parse + Check + Offers + Draw + Computer,
    G: EventText + OrderText + Phrases + RefusalText + StatusText + OddsText,
{
    const INFO: &'static Info = <G as RuleSet>::INFO;
    const PAIRED_DICE: bool = <G as Computer>::PAIRED_DICE;

    type View = <G as RuleSet>::View;
    type Order = <G as RuleSet>::Order;
    type Options = <G as RuleSet>::Options;
    type Piece = <G as RuleSet>::Piece;

    from_part! { Setup: fn open(source: &Source) -> Result<Self, Vec<Diagnostic>>; }
    from_part! { Setup:
        fn check_file(&self, text: &str) -> Option<Result<Card, Vec<Diagnostic>>>;
        fn options(&self) -> &Self::Options;
    }
    from_part! { Setup: fn set_options(&mut self, options: Self::Options) -> Result<(), Refusal>; }
    from_part! { Lobby:
        fn sides(&self) -> Vec<Side>;
        fn extent(&self) -> Extent;
        fn cast_name(&self, side: SideId, typed: &str) -> Option<String>;
        fn letters(&self, from: Seat, to: Seat) -> Letters;
        fn lineup(&self) -> Vec<(SideId, &'static str)>;
    }
    from_part! { Lobby:
        fn leave(&mut self, seat: Seat);
        fn hand_over(&mut self, seat: Seat, player: &str);
    }
    from_part! { Play:
        fn turn(&self) -> u32;
        fn round(&self) -> u32;
        fn windows(&self) -> Vec<Window>;
        fn has_orders(&self, seat: Seat) -> bool;
    }
    from_part! { Play: fn ready(&mut self, seat: Seat); }
    from_part! { Presence:
        fn companies(&self) -> Option<Vec<Company>>;
        fn witnesses(&self, seat: Seat, order: &Self::Order) -> Witnesses;
        fn forum(&self) -> Audience;
    }
    from_part! { Edit:
        fn pieces(&self) -> Vec<Piece<Self::Piece>>;
    }
    from_part! { Views: fn view(&self, viewer: Viewer) -> Self::View; }
    from_part! { Views: fn guess(view: &Self::View, rng: &mut FastRng) -> Self; }
    from_part! { Parse: fn split_sheet(text: &str) -> Vec<String>; }
    from_part! { Phrases: fn vocabulary(view: &Self::View) -> Vocabulary; }
    from_part! { Offers:
        fn open_menu(view: &mut Self::View, menu: &MenuId);
        fn menu_after(view: &Self::View, order: &Self::Order) -> MenuId;
        fn forms(view: &Self::View) -> Vec<(&'static str, &'static str)>;
    }
    in_own_words! { Draw:
        fn map(view: &Self::View, near: Option<&str>) -> Result<Drawing, Refusal>;
        fn card_map(view: &Self::View) -> Result<Drawing, Refusal>;
    }
    from_part! { Draw: fn pins(view: &Self::View) -> Vec<(String, [f64; 2])>; }
    from_part! { EventText: fn post_of(&self, window: &Window) -> Option<String>; }
    from_part! { Computer:
        fn random(view: &Self::View, rng: &mut FastRng) -> Option<Self::Order>;
        fn greedy(view: &Self::View, rng: &mut FastRng) -> Option<Self::Order>;
        fn alternatives(view: &Self::View, greedy: &Self::Order, rng: &mut FastRng) -> Vec<Self::Order>;
    }
    from_part! { Computer:
        fn lookahead(&self) -> u32;
        fn score(&self, side: SideId) -> f64;
    }
    in_own_words! { OrderText:
        fn receipt(view: &Self::View, order: &Self::Order) -> String;
        fn label(view: &Self::View, order: &Self::Order) -> Label;
        fn warning(view: &Self::View, order: &Self::Order) -> Option<String>;
        fn given(view: &Self::View) -> Vec<Given<Self::Order>>;
    }
    in_own_words! { StatusText:
        fn summary(&self) -> Vec<String>;
        fn title(&self) -> String;
        fn reckoning(&self) -> Reckoning;
    }
    in_own_words! { StatusText:
        fn status(view: &Self::View) -> Vec<Card>;
        fn brief(view: &Self::View) -> Vec<String>;
        fn primer(view: &Self::View) -> Option<Vec<String>>;
        fn coach(view: &Self::View) -> Option<String>;
    }
    in_own_words! { OddsText: fn odds(view: &Self::View, command: &Command) -> Result<Card, Refusal>; }
    in_own_words! { Lobby: fn rooms(&self) -> Vec<Room>; }
    in_own_words! { Play: fn outcome(&self) -> Option<Outcome>; }
    in_own_words! { Edit: fn field(&self, piece: Self::Piece, field: &str) -> String; }
    in_own_words! { Offers:
        fn offers(view: &Self::View) -> Vec<Offer<Self::Order>>;
        fn menu(view: &Self::View) -> Vec<MenuEntry<Self::Order>>;
        fn suggest(view: &Self::View, command: &Command, option: &str) -> Vec<String>;
    }
    from_part! { OrderText: fn petitions(view: &Self::View) -> Vec<Petition<Self::Order>>; }
    from_part! { Wording: fn role_title(&self, role: &str) -> Option<String>; }

    fn world(&self) -> &'static World {
        G::WORLD
    }

    fn may_rejoin(&self, held: Seat) -> Result<(), Refusal> {
        refused(self.glossary(), Lobby::may_rejoin(self, held))
    }

    fn place(&self, seat: Seat) -> Option<SeatInfo> {
        reworded(self.glossary(), self.seat_info(seat))
    }

    fn join(&mut self, seat: Seat, joining: &Joining, step: &mut Step) -> Result<(), Refusal> {
        let result = self.resolve(step, |game, res| Lobby::join(game, seat, joining, res));
        refused(self.glossary(), result)
    }

    fn start(&mut self, step: &mut Step) -> Result<(), Refusal> {
        let result = self.resolve(step, Lobby::start);
        refused(self.glossary(), result)
    }

    fn apply(&mut self, by: Actor, order: &Self::Order, step: &mut Step) {
        self.resolve(step, |game, res| Play::apply(game, by, order, res));
    }

    fn close(&mut self, window: WindowId, step: &mut Step) {
        self.resolve(step, |game, res| Play::close(game, window, res));
    }

    fn concede(&mut self, side: SideId, step: &mut Step) {
        self.resolve(step, |game, res| Play::concede(game, side, res));
    }

    fn edit(
        &mut self,
        piece: Self::Piece,
        field: &str,
        value: &str,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        let result = self.resolve(step, |game, res| Edit::edit(game, piece, field, value, res));
        refused(self.glossary(), result)
    }

    fn read(view: &Self::View, command: &Command) -> Result<Self::Order, Refusal> {
        checked::<G>(view, G::parse(view, command))
    }

    fn read_line(view: &Self::View, line: &str) -> Option<Result<Self::Order, Refusal>> {
        Some(checked::<G>(view, G::parse_line(view, line)?))
    }

    fn allows_again(view: &Self::View, order: &Self::Order) -> bool {
        G::check(view, order).is_ok()
    }

    /// A caller who knows nothing of menus gets each link as the order that format 1 had for it.
    fn orders(view: &Self::View) -> Vec<Self::Order> {
        let as_order = |entry| match entry {
            MenuEntry::Order(order) => Some(order),
            MenuEntry::Link(link) => link.format_1_order,
        };
        <G as Offers>::menu(view).into_iter().filter_map(as_order).collect()
    }
}

fn checked<G: Check + RefusalText + Wording>(
    view: &G::View,
    parsed: Result<G::Order, Refusal>,
) -> Result<G::Order, Refusal> {
    let check = |order| G::check(view, &order).map(|()| order).map_err(|it| G::explain(view, it));
    refused(G::glossary_in(view), parsed.and_then(check))
}
