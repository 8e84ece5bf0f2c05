//! Makes any [`Rules`] a [`Game`], so that the referee need not know its types.

use std::any::Any;

use serde_json::Value;

use super::computer;
use super::dice::FastRng;
use super::seam::world::World;
use super::seam::{
    Actor, Audience, Card, Choice, Command, Company, Diagnostic, Drawing, DynView, Effort, Extent,
    Game, Given, Info, Joining, Letters, MenuEntry, MenuId, Offer, Outcome, Petition, Piece,
    Played, Reckoning, Refusal, Room, Rules, Seat, SeatInfo, Side, SideId, Step, Strength, Viewer,
    Vocabulary, Window, WindowId, Witnesses, options,
};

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
        fn check_file(&self, text: &str) -> Option<Result<Card, Vec<Diagnostic>>>;
        fn world(&self) -> &'static World;
        fn role_title(&self, role: &str) -> Option<String>;
        fn sides(&self) -> Vec<Side>;
        fn extent(&self) -> Extent;
        fn cast_name(&self, side: SideId, typed: &str) -> Option<String>;
        fn may_rejoin(&self, held: Seat) -> Result<(), Refusal>;
        fn place(&self, seat: Seat) -> Option<SeatInfo>;
        fn rooms(&self) -> Vec<Room>;
        fn turn(&self) -> u32;
        fn round(&self) -> u32;
        fn title(&self) -> String;
        fn windows(&self) -> Vec<Window>;
        fn post_of(&self, window: &Window) -> Option<String>;
        fn reckoning(&self) -> Reckoning;
        fn has_orders(&self, seat: Seat) -> bool;
        fn outcome(&self) -> Option<Outcome>;
        fn letters(&self, from: Seat, to: Seat) -> Letters;
        fn companies(&self) -> Option<Vec<Company>>;
        fn forum(&self) -> Audience;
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

    fn prospects(&self, side: SideId) -> Option<f64> {
        Some(self.score(side))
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

    fn option_words(&self, name: &str) -> Vec<String> {
        options::words(Rules::options(self), name)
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

    fn witnesses(&self, seat: Seat, order: &Value) -> Witnesses {
        typed_order::<R>(order).map_or(Witnesses::NONE, |it| Rules::witnesses(self, seat, &it))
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

    fn sight(&self, viewer: Viewer) -> Box<dyn DynView> {
        Box::new(TypedView::<R>(self.view(viewer)))
    }

    fn view_at(&self, viewer: Viewer, menu: &MenuId) -> Box<dyn DynView> {
        let mut view = self.view(viewer);
        R::open_menu(&mut view, menu);
        Box::new(TypedView::<R>(view))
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
struct TypedView<R: Rules>(R::View);

impl<R: Rules> TypedView<R> {
    fn choice(&self, order: R::Order) -> Choice {
        Choice {
            label: R::label(&self.0, &order),
            order: serde_json::to_value(order).unwrap_or_default(),
        }
    }
}

impl<R: Rules> DynView for TypedView<R> {
    fn same_as(&self, other: &dyn DynView) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| self.0 == other.0)
    }

    fn read(&self, command: &Command) -> Result<Choice, Refusal> {
        R::read(&self.0, command).map(|order| self.choice(order))
    }

    fn vocabulary(&self) -> Vocabulary {
        R::vocabulary(&self.0)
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

    fn offers(&self) -> Vec<Offer<Choice>> {
        let offers = R::offers(&self.0).into_iter();
        offers.map(|offer| offer.map(|order| self.choice(order))).collect()
    }

    fn menu(&self) -> Vec<MenuEntry<Choice>> {
        let entries = R::menu(&self.0).into_iter();
        entries.map(|entry| entry.map(|order| self.choice(order))).collect()
    }

    fn menu_after(&self, order: &Value) -> MenuId {
        typed_order::<R>(order).map_or(MenuId::TOP, |order| R::menu_after(&self.0, &order))
    }

    fn warning(&self, order: &Value) -> Option<String> {
        R::warning(&self.0, &typed_order::<R>(order)?)
    }

    fn forms(&self) -> Vec<(&'static str, &'static str)> {
        R::forms(&self.0)
    }

    fn again(&self, order: &Value) -> Option<Choice> {
        let order = typed_order::<R>(order)?;
        R::allows_again(&self.0, &order).then(|| self.choice(order))
    }

    fn petitions(&self) -> Vec<Petition<Choice>> {
        let all = R::petitions(&self.0).into_iter();
        all.map(|petition| petition.map(|order| self.choice(order))).collect()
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

    fn card_map(&self) -> Result<Drawing, Refusal> {
        R::card_map(&self.0)
    }

    fn pins(&self) -> Vec<(String, [f64; 2])> {
        R::pins(&self.0)
    }

    fn primer(&self) -> Option<Vec<String>> {
        R::primer(&self.0)
    }

    fn coach(&self) -> Option<String> {
        R::coach(&self.0)
    }

    fn odds(&self, command: &Command) -> Result<Card, Refusal> {
        R::odds(&self.0, command)
    }

    fn think(
        &self,
        seat: Seat,
        strength: Strength,
        effort: Effort,
        rng: &mut FastRng,
    ) -> Option<Choice> {
        computer::think::<R>(&self.0, seat, strength, effort, rng).map(|order| self.choice(order))
    }

    fn guess(&self, rng: &mut FastRng) -> Box<dyn Game> {
        Box::new(R::guess(&self.0, rng))
    }
}
