//! The clan war. Daimyo give orders on a map, Warlords fight the battles, and a wall stands between
//! them.
//!
//! `state` keeps the game in layers that follow the wall, and `view` hands each viewer their own.

mod apply;
mod battle;
mod computer;
mod deploy;
mod edit;
mod info;
mod land;
mod map;
mod marches;
mod offer;
mod order;
mod read;
mod receipt;
mod roster;
mod scenario;
mod state;
mod status;
#[cfg(test)]
mod tests;
mod turn;
mod view;

use std::sync::Arc;

use land::Options;
use order::Order;
pub use state::Rokugan;
use state::Table;
use view::View;

use super::dice::FastRng;
use super::kit::scenario::Source;
use super::seam::{
    Actor, Card, Command, Diagnostic, Drawing, Given, Info, Joining, Label, Letters, Outcome,
    Piece, Refusal, Room, Rules, Seat, SeatInfo, Side, SideId, Step, Viewer, Window, WindowId,
};

impl Rules for Rokugan {
    const INFO: &'static Info = info::INFO;

    type View = View;
    type Order = Order;
    type Options = Options;
    type Piece = edit::Thing;

    fn open(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        scenario::read(source).map(|(land, options)| Self::blank(Table::new(land, options)))
    }

    fn summary(&self) -> Vec<String> {
        scenario::summary(&self.table.land)
    }

    fn options(&self) -> &Options {
        &self.table.options
    }

    fn set_options(&mut self, options: Options) -> Result<(), Refusal> {
        if let Some((_, refusal)) = options.out_of_bounds().pop() {
            return Err(refusal);
        }
        self.table.options = options;
        Ok(())
    }

    fn sides(&self) -> Vec<Side> {
        self.table.sides()
    }

    fn join(&mut self, seat: Seat, joining: &Joining, step: &mut Step) -> Result<(), Refusal> {
        self.seat(seat, joining, step)
    }

    fn leave(&mut self, seat: Seat) {
        self.unseat(seat);
    }

    fn hand_over(&mut self, seat: Seat, player: &str) {
        for member in
            Arc::make_mut(&mut self.table.members).iter_mut().filter(|member| member.seat == seat)
        {
            player.clone_into(&mut member.player);
        }
    }

    fn place(&self, seat: Seat) -> Option<SeatInfo> {
        self.table.place(seat)
    }

    fn start(&mut self, step: &mut Step) -> Result<(), Refusal> {
        self.begin(step)
    }

    fn rooms(&self) -> Vec<Room> {
        self.list_rooms()
    }

    fn turn(&self) -> u32 {
        self.table.turn
    }

    fn windows(&self) -> Vec<Window> {
        self.open_windows()
    }

    fn apply(&mut self, by: Actor, order: &Order, step: &mut Step) {
        self.take(by, order, step);
    }

    fn close(&mut self, window: WindowId, step: &mut Step) {
        self.close_window(window, step);
    }

    fn has_orders(&self, seat: Seat) -> bool {
        self.has_ordered(seat)
    }

    fn concede(&mut self, side: SideId, step: &mut Step) {
        self.give_up(side, step);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.table.outcome.clone()
    }

    fn letters(&self, from: Seat, to: Seat) -> Letters {
        self.table.letters(from, to)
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
        self.change(piece, field, value, step)
    }

    fn view(&self, viewer: Viewer) -> View {
        self.seen_by(viewer)
    }

    fn read(view: &View, command: &Command) -> Result<Order, Refusal> {
        read::read(view, command)
    }

    fn split_sheet(text: &str) -> Vec<String> {
        read::cut::split(text)
    }

    fn read_line(view: &View, line: &str) -> Option<Result<Order, Refusal>> {
        read::sheet::read_line(view, line)
    }

    fn receipt(view: &View, order: &Order) -> String {
        receipt::receipt(view, order)
    }

    fn orders(view: &View) -> Vec<Order> {
        offer::orders(view)
    }

    fn label(view: &View, order: &Order) -> Label {
        offer::label(view, order)
    }

    fn given(view: &View) -> Vec<Given<Order>> {
        receipt::given(view)
    }

    fn suggest(view: &View, command: &Command, option: &str) -> Vec<String> {
        read::suggest(view, command, option)
    }

    fn status(view: &View) -> Vec<Card> {
        status::status(view)
    }

    fn brief(view: &View) -> Vec<String> {
        status::brief(view)
    }

    fn map(view: &View, near: Option<&str>) -> Result<Drawing, Refusal> {
        map::draw(view, near)
    }

    fn odds(view: &View, command: &Command) -> Result<Card, Refusal> {
        battle::odds::from_view(view, command)
    }

    fn lineup(&self) -> Vec<(SideId, &'static str)> {
        let team = ["daimyo", "warlord", "warlord", "warlord"];
        self.table.land.clan_ids().flat_map(|clan| team.map(|role| (clan, role))).collect()
    }

    fn random(view: &View, rng: &mut FastRng) -> Option<Order> {
        let mut orders = offer::orders(view);
        orders
            .retain(|order| !matches!(order, Order::Cancel(_) | Order::Answer { veto: None, .. }));
        super::computer::any_order(orders, rng)
    }

    fn greedy(view: &View, rng: &mut FastRng) -> Option<Order> {
        computer::greedy(view, rng)
    }

    fn alternatives(view: &View, greedy: &Order, _rng: &mut FastRng) -> Vec<Order> {
        computer::alternatives(view, greedy)
    }

    fn guess(view: &View, rng: &mut FastRng) -> Self {
        Self::made_up(view, rng)
    }

    fn lookahead(&self) -> u32 {
        3
    }

    fn score(&self, side: SideId) -> f64 {
        computer::score(self, side)
    }
}
