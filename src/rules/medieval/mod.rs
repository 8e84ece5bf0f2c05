//! medieval: two sides buy armies and fight one battle, on a drawn grid or with real figures.

mod army;
mod chance;
mod computer;
mod deck;
mod edit;
mod field;
mod info;
mod map;
mod named;
mod order;
mod orders;
mod play;
mod scale;
mod scenario;
mod speech;
#[cfg(test)]
mod tests;
mod view;
mod windows;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::deck::Deck;
use self::field::board::{Board, Phase, Player};
use self::field::pieces::PersonId;
use self::order::{Habits, Order};
use self::play::Play;
use self::scenario::Options;
use self::view::{Purse, View};
use self::windows::RETAINER_WINDOW;
use super::dice::FastRng;
use super::kit::scenario::Source;
use super::seam::{
    Actor, Card, Command, Diagnostic, Drawing, Given, Info, Joining, Label, Outcome, Piece,
    Refusal, Room, RoomId, Rules, Seat, SeatInfo, Side, SideId, Step, Viewer, Window, WindowId,
};
use crate::text::{code, names};

/// The Leaders of a side that people can play.
const LEADER_SEATS: u8 = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Medieval {
    board: Board,
    deck: Deck,
    purses: [Arc<Purse>; 2],
    habits: Vec<(Seat, Habits)>,
}

impl Medieval {
    fn habits_of(&self, seat: Seat) -> Habits {
        self.habits
            .iter()
            .find(|(of, _)| *of == seat)
            .map(|(_, habits)| *habits)
            .unwrap_or_default()
    }

    /// On the grid the buttons go back to the army after each order. At a real table they stay with
    /// the unit.
    fn note_habits(&mut self, seat: Seat, order: &Order) {
        let mut habits = self.habits_of(seat);
        match *order {
            Order::Standing(standing) => habits.standing = standing,
            Order::Focus(focus) => (habits.focus, habits.factors) = (focus, Default::default()),
            Order::Toggle(factor) => {
                habits.factors = habits.factors.with(factor, !habits.factors.has(factor))
            }
            _ if self.board.is_grid() => habits.focus = None,
            _ => {}
        }
        self.habits.retain(|(of, _)| *of != seat);
        self.habits.push((seat, habits));
    }

    fn free_post(&self, side: u8, leads: bool) -> Option<u8> {
        let is_free = |post: &u8| {
            self.board.players.iter().all(|player| (player.side, player.post) != (side, *post))
        };
        if leads { 0..=0 } else { 1..=LEADER_SEATS }.find(is_free)
    }
}

impl Rules for Medieval {
    const INFO: &'static Info = &info::INFO;
    const PAIRED_DICE: bool = true;

    type View = View;
    type Order = Order;
    type Options = Options;
    type Piece = edit::Thing;

    fn open(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        let (scenario, options) = scenario::read(source)?;
        let board = Board::new(scenario, options);
        let purse = Arc::new(Purse { total: options.points, cards: Vec::new() });
        Ok(Self { board, deck: Deck::new(), purses: [purse.clone(), purse], habits: Vec::new() })
    }

    fn summary(&self) -> Vec<String> {
        speech::status::summary(&self.board)
    }

    fn check_file(&self, text: &str) -> Option<Result<Card, Vec<Diagnostic>>> {
        Some(army::bill::check(text, self.board.terms(self.board.options.points)))
    }

    fn options(&self) -> &Options {
        &self.board.options
    }

    fn set_options(&mut self, options: Options) -> Result<(), Refusal> {
        let out_of_bounds = options.faults().next().map(|(_, cause, mend)| (cause, mend));
        if let Some((cause, mend)) =
            out_of_bounds.or_else(|| self.board.scenario.objection(options))
        {
            return Err(Refusal::unreadable(format!("{cause} {mend}")));
        }
        self.board.options = options;
        self.purses.fill(Arc::new(Purse { total: options.points, cards: Vec::new() }));
        Ok(())
    }

    fn sides(&self) -> Vec<Side> {
        let side = |side: u8| {
            let open = info::INFO
                .roles
                .iter()
                .filter(|role| self.free_post(side, **role == "warlord").is_some());
            let (name, colour) = (self.board.side_name(side).to_owned(), speech::side_colour(side));
            Side { name, aliases: &[], colour, open_roles: open.copied().collect() }
        };
        (0..2).map(side).collect()
    }

    fn join(&mut self, seat: Seat, joining: &Joining, _step: &mut Step) -> Result<(), Refusal> {
        Arc::make_mut(&mut self.board.players).retain(|player| player.seat != seat);
        let side = joining.side.0.min(1);
        let Some(post) = self.free_post(side, joining.role == "warlord") else {
            return Err(Refusal::not_now(format!(
                "{} has no seat left for a {}.",
                self.board.side_name(side),
                joining.role
            )));
        };
        Arc::make_mut(&mut self.board.players).push(Player { seat, side, post });
        Ok(())
    }

    fn leave(&mut self, seat: Seat) {
        Arc::make_mut(&mut self.board.players).retain(|player| player.seat != seat);
    }

    fn place(&self, seat: Seat) -> Option<SeatInfo> {
        let &Player { side, post, .. } = self.board.player(seat)?;
        let name = self.board.side_name(side);
        let (role, title) = match post {
            0 => ("warlord", format!("{name}'s Warlord")),
            _ => ("leader", format!("{name}'s Leader {post}")),
        };
        Some(SeatInfo {
            side: SideId(side),
            role,
            title,
            leads: post == 0,
            badge: Some(name.to_owned()),
        })
    }

    fn start(&mut self, step: &mut Step) -> Result<(), Refusal> {
        if let Some(side) = (0..2).find(|side| self.free_post(*side, true).is_some()) {
            let name = self.board.side_name(side);
            let (join, computer) =
                (code(format!("/join side:{name}")), code(format!("/gm computer side:{name}")));
            return Err(Refusal::not_now(format!(
                "{name} has no Warlord. Fill the seat with {join} or {computer}."
            )));
        }
        Play::new(self, step, None).begin();
        Ok(())
    }

    /// A side of one player needs no room.
    fn rooms(&self) -> Vec<Room> {
        let room = |side: u8| {
            let name = self.board.side_name(side);
            Room {
                id: RoomId(side.into()),
                name: format!("{}-tent", names::fold(name).replace(' ', "-")),
                topic: format!("The council of war of {name}"),
                side: Some(SideId(side)),
                badges: vec![name.to_owned()],
            }
        };
        (0..2).filter(|side| self.board.seats(*side).count() > 1).map(room).collect()
    }

    fn turn(&self) -> u32 {
        self.board.turn
    }

    fn title(&self) -> String {
        self.board.title()
    }

    fn windows(&self) -> Vec<Window> {
        self.board.windows()
    }

    fn apply(&mut self, by: Actor, order: &Order, step: &mut Step) {
        let actor = if let Actor::Seat(seat) = by { Some(seat) } else { None };
        Play::new(self, step, actor).order(order);
    }

    fn close(&mut self, window: WindowId, step: &mut Step) {
        let phase = self.board.phase;
        if window.name != RETAINER_WINDOW {
            self.habits.iter_mut().for_each(|(_, habits)| habits.focus = None);
        }
        let mut play = Play::new(self, step, None);
        match phase {
            _ if window.name == RETAINER_WINDOW => play.answer_by_silence(),
            Phase::Muster => play.meet(),
            Phase::Go => play.close_go(),
            _ => {}
        }
    }

    fn has_orders(&self, seat: Seat) -> bool {
        let board = &self.board;
        let acted =
            |who: PersonId| board.line(who).any(|(_, unit)| unit.turn.performed.contains(&true));
        match board.player(seat) {
            Some(player) if board.turn == 0 => {
                player.post > 0 || !board.army(player.side).units.is_empty()
            }
            _ => board.played_by(seat).next().is_none() || board.played_by(seat).any(acted),
        }
    }

    fn concede(&mut self, side: SideId, step: &mut Step) {
        let loser = side.0.min(1);
        let story =
            format!("{} lowers its banners and quits the field.", self.board.side_name(loser));
        Play::new(self, step, None).end(Some(1 - loser), "conceded", story);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.board.outcome.clone()
    }

    fn pieces(&self) -> Vec<Piece<edit::Thing>> {
        self.things()
    }

    fn field(&self, piece: edit::Thing, field: &str) -> String {
        self.value(piece, field)
    }

    fn edit(
        &mut self,
        piece: edit::Thing,
        field: &str,
        value: &str,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        Play::new(self, step, None).edit(piece, field, value)
    }

    fn view(&self, viewer: Viewer) -> View {
        View::of(self, viewer)
    }

    fn read(view: &View, command: &Command) -> Result<Order, Refusal> {
        view.read(command)
    }

    /// A pasted army list is one order, however many lines it has.
    fn split_sheet(text: &str) -> Vec<String> {
        if army::reader::is_list(text) {
            vec![text.to_owned()]
        } else {
            text.split(['\n', ';']).map(Into::into).collect()
        }
    }

    fn read_line(view: &View, line: &str) -> Option<Result<Order, Refusal>> {
        army::reader::is_list(line).then(|| view.read_list(line))
    }

    fn receipt(view: &View, order: &Order) -> String {
        view.receipt(order)
    }

    fn orders(view: &View) -> Vec<Order> {
        view.offers(view.habits.focus)
    }

    fn label(view: &View, order: &Order) -> Label {
        view.label(order)
    }

    fn forms(view: &View) -> Vec<(&'static str, &'static str)> {
        let may_write = view.may_buy().is_ok() && view.focus().is_none();
        may_write.then_some(("army", "Write your own list")).into_iter().collect()
    }

    fn given(view: &View) -> Vec<Given<Order>> {
        view.given()
    }

    fn suggest(view: &View, command: &Command, option: &str) -> Vec<String> {
        view.suggest(command, option)
    }

    fn status(view: &View) -> Vec<Card> {
        view.status()
    }

    fn brief(view: &View) -> Vec<String> {
        view.brief()
    }

    fn map(view: &View, near: Option<&str>) -> Result<Drawing, Refusal> {
        map::draw(view, near)
    }

    fn odds(view: &View, command: &Command) -> Result<Card, Refusal> {
        view.odds(command)
    }

    fn lineup(&self) -> Vec<(SideId, &'static str)> {
        vec![(SideId(0), "warlord"), (SideId(1), "warlord")]
    }

    fn random(view: &View, rng: &mut FastRng) -> Option<Order> {
        computer::random(view, rng)
    }

    fn greedy(view: &View, _rng: &mut FastRng) -> Option<Order> {
        computer::greedy::order(view)
    }

    fn alternatives(view: &View, greedy: &Order, rng: &mut FastRng) -> Vec<Order> {
        computer::alternatives(view, greedy, rng)
    }

    fn guess(view: &View, rng: &mut FastRng) -> Self {
        view.guess(rng)
    }

    fn lookahead(&self) -> u32 {
        1
    }

    fn score(&self, side: SideId) -> f64 {
        computer::score(&self.board, side.0.min(1))
    }
}
