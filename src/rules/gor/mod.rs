//! Gor: a war between two cities, with one squad for each player. The rules are
//! `docs/rules/gor.md`.

mod absence;
mod apply;
mod camp;
mod computer;
mod deed;
mod info;
mod lobby;
mod map;
mod odds;
mod order;
mod pieces;
mod read;
mod report;
mod round;
mod scenario;
mod squad;
mod status;
#[cfg(test)]
mod tests;
mod victory;
mod view;
mod war;
mod wording;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::order::{Order, Sheet};
use self::scenario::{Citizens, Options, Scenario};
use self::squad::{SIDES, Status, Word, foe};
use self::view::View;
use self::war::{Phase, War, require};
use super::dice::FastRng;
use super::kit::scenario::Source;
use super::seam::{
    Actor, Audience, Card, Command, Diagnostic, Drawing, Given, Info, Joining, Label, Outcome,
    Piece, Refusal, Room, Rules, Seat, SeatInfo, Side, SideId, Step, Viewer, Window, WindowId,
};

/// What is public and what is secret are kept apart, so that a view shares the one and never
/// touches the other.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Gor {
    war: Arc<War>,
    /// One for each squad, in the same order.
    sheets: Vec<Sheet>,
}

impl Rules for Gor {
    const INFO: &'static Info = &info::INFO;

    type View = View;
    type Order = Order;
    type Options = Options;
    type Piece = pieces::Part;

    fn open(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        let (scenario, options) = Scenario::read(source)?;
        Ok(Self { war: Arc::new(War::new(scenario, options)), sheets: Vec::new() })
    }

    fn summary(&self) -> Vec<String> {
        self.war.summary()
    }

    fn options(&self) -> &Options {
        &self.war.options
    }

    fn set_options(&mut self, options: Options) -> Result<(), Refusal> {
        if let Some((_, cause, mend)) = self.war.scenario.flaws(&options).pop() {
            return Err(Refusal::unreadable(format!("{cause} {mend}")));
        }
        Arc::make_mut(&mut self.war).adopt(options);
        Ok(())
    }

    fn sides(&self) -> Vec<Side> {
        SIDES.map(|side| self.war.side(side)).to_vec()
    }

    fn join(&mut self, seat: Seat, joining: &Joining, _step: &mut Step) -> Result<(), Refusal> {
        self.seat(seat, joining)
    }

    fn may_rejoin(&self, held: Seat) -> Result<(), Refusal> {
        let scattered =
            self.war.led_by(held).is_some_and(|id| self.war[id].status == Status::Scattered);
        Ok(require(
            !scattered,
            "G5",
            "A civilian whose squad has lost leads no other in this war.",
        )?)
    }

    fn leave(&mut self, seat: Seat) {
        self.unseat(seat);
    }

    fn place(&self, seat: Seat) -> Option<SeatInfo> {
        self.war.place(seat)
    }

    fn start(&mut self, step: &mut Step) -> Result<(), Refusal> {
        self.open_muster(step)
    }

    fn rooms(&self) -> Vec<Room> {
        SIDES.map(|side| self.war.room(side)).to_vec()
    }

    fn turn(&self) -> u32 {
        self.war.turn
    }

    fn title(&self) -> String {
        self.war.title()
    }

    fn windows(&self) -> Vec<Window> {
        let war = &*self.war;
        let (name, silence) = match war.phase {
            Phase::Lobby | Phase::Over => return Vec::new(),
            Phase::Muster => ("muster", "A squad that chooses no arm is infantry."),
            Phase::Battle => {
                ("round", "A squad with no order holds, but one that has fought risks capture.")
            }
            Phase::Camp { .. } => {
                ("camp", "A squad that does not return to camp is not reinforced.")
            }
        };
        let seats = war.ids().filter(|id| war.takes_part(*id)).map(|id| war[id].seat).collect();
        let mut windows = vec![Window::turn(WindowId::new(name, war.turn), seats, silence)];
        windows.extend(war.grace_windows());
        windows
    }

    fn apply(&mut self, by: Actor, order: &Order, step: &mut Step) {
        self.take(by, *order, step);
    }

    fn ready(&mut self, seat: Seat) {
        if let Some(id) = self.war.led_by(seat) {
            self.come_back(id);
            self.sheets[id.0].heard = true;
        }
    }

    fn close(&mut self, window: WindowId, step: &mut Step) {
        match self.war.phase {
            Phase::Lobby | Phase::Over => {}
            Phase::Muster => self.close_muster(step),
            Phase::Battle if window.name == absence::GRACE => self.close_grace(window.turn, step),
            Phase::Battle => self.close_round(step),
            Phase::Camp { victor } => self.close_camp(victor, step),
        }
    }

    fn has_orders(&self, seat: Seat) -> bool {
        self.war.led_by(seat).is_none_or(|id| {
            !self.war.takes_part(id) || self.war.is_ordered(id, &self.sheets[id.0])
        })
    }

    fn concede(&mut self, side: SideId, step: &mut Step) {
        let (war, mut news) = (Arc::make_mut(&mut self.war), Vec::new());
        war.end(
            Some(foe(side)),
            "conceded",
            format!("{} lays down its arms.", war.side_name(side)),
            &mut news,
        );
        for line in news {
            step.note(Audience::All, || line);
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.war.outcome.clone()
    }

    fn pieces(&self) -> Vec<Piece<Self::Piece>> {
        self.parts()
    }

    fn field(&self, piece: Self::Piece, field: &str) -> String {
        self.value(piece, field)
    }

    fn edit(
        &mut self,
        piece: Self::Piece,
        field: &str,
        value: &str,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        self.set(piece, field, value, step)
    }

    fn view(&self, viewer: Viewer) -> View {
        View::of(self, viewer)
    }

    fn read(view: &View, command: &Command) -> Result<Order, Refusal> {
        view.read(command)
    }

    fn receipt(view: &View, order: &Order) -> String {
        view.receipt(*order)
    }

    fn orders(view: &View) -> Vec<Order> {
        view.orders()
    }

    fn label(view: &View, order: &Order) -> Label {
        view.label(*order)
    }

    fn forms(view: &View) -> Vec<(&'static str, &'static str)> {
        view.allows(Order::List(Citizens::default()))
            .map(|()| ("muster", "List citizens"))
            .into_iter()
            .collect()
    }

    fn given(view: &View) -> Vec<Given<Order>> {
        view.given()
    }

    fn suggest(view: &View, command: &Command, option: &str) -> Vec<String> {
        view.suggest(command, option)
    }

    fn status(view: &View) -> Vec<Card> {
        vec![view.status()]
    }

    fn brief(view: &View) -> Vec<String> {
        view.brief()
    }

    fn map(view: &View, _near: Option<&str>) -> Result<Drawing, Refusal> {
        Ok(map::draw(view))
    }

    fn odds(view: &View, command: &Command) -> Result<Card, Refusal> {
        view.odds(command)
    }

    fn lineup(&self) -> Vec<(SideId, &'static str)> {
        let ranks =
            |side| self.war.scenario.host(side).squads.iter().map(move |rank| (side, rank.word()));
        SIDES.into_iter().flat_map(ranks).collect()
    }

    fn random(view: &View, rng: &mut FastRng) -> Option<Order> {
        view.random(rng)
    }

    fn greedy(view: &View, _rng: &mut FastRng) -> Option<Order> {
        view.greedy()
    }

    fn alternatives(view: &View, greedy: &Order, _rng: &mut FastRng) -> Vec<Order> {
        view.alternatives(*greedy)
    }

    fn guess(view: &View, _rng: &mut FastRng) -> Self {
        view.guess()
    }

    fn lookahead(&self) -> u32 {
        30
    }

    fn score(&self, side: SideId) -> f64 {
        self.war.score(side)
    }
}
