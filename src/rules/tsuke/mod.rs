//! The Prince against the Lord: two teams, secret daily orders, duels, battles and allies.
//!
//! `model` is the data, `play` and `fight` change it, `read` turns commands into orders, and
//! `words` and `map` show it. The last three work from a [`View`], apart from the reports of a
//! close.

mod computer;
mod fight;
mod info;
mod map;
mod model;
mod play;
mod read;
mod scenario;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::model::{Board, Options, Order, Phase, Rank, Team, Unit};
use self::play::{Dusk, Eyes, Scribe, Thing, View};
use self::scenario::Lore;
use super::dice::FastRng;
use super::kit::scenario::Source;
use super::seam::{
    Actor, Card, Command, Diagnostic, Drawing, Given, Info, Joining, Label, Length, Outcome, Piece,
    Refusal, Room, Rules, Seat, SeatInfo, Side, SideId, Step, Viewer, Window, WindowId,
};
use crate::text::{code, names};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tsuke {
    board: Board,
    lore: Arc<Lore>,
    dusk: Dusk,
}

fn badge(team: Team) -> String {
    format!("{}'s side", team.name())
}

impl Rules for Tsuke {
    const INFO: &'static Info = &info::INFO;

    type View = View;
    type Order = Order;
    type Options = Options;
    type Piece = Thing;

    fn open(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        scenario::open(source)
    }

    fn summary(&self) -> Vec<String> {
        scenario::summary(&self.board)
    }

    fn options(&self) -> &Options {
        &self.board.options
    }

    fn set_options(&mut self, options: Options) -> Result<(), Refusal> {
        options.check().map(|()| self.board.options = options)
    }

    fn sides(&self) -> Vec<Side> {
        let side = |team: Team| Side {
            name: team.name().to_owned(),
            aliases: &[],
            colour: team.colour(),
            open_roles: self.open_roles(team),
        };
        Team::BOTH.map(side).into()
    }

    fn cast_name(&self, side: SideId, typed: &str) -> Option<String> {
        let word = format!(" {} ", names::fold(typed));
        let mut free = self.board.free_bodyguards(Team::of(side)).map(|person| &person.name.full);
        free.find(|name| format!(" {} ", names::fold(name)).contains(&word)).cloned()
    }

    fn join(&mut self, seat: Seat, joining: &Joining, step: &mut Step) -> Result<(), Refusal> {
        self.seat(seat, joining, &mut Scribe::new(step))
    }

    fn leave(&mut self, seat: Seat) {
        self.unseat(seat);
    }

    fn place(&self, seat: Seat) -> Option<SeatInfo> {
        let player = self.board.player(seat)?;
        let person = &self.board[player.plays];
        Some(SeatInfo {
            side: player.team.side(),
            role: if person.rank == Rank::Leader { "leader" } else { "retainer" },
            title: person.name.full.clone(),
            leads: self.board.chief(player.team) == Some(seat),
            badge: Some(badge(player.team)),
        })
    }

    fn start(&mut self, step: &mut Step) -> Result<(), Refusal> {
        if let Some(team) = Team::BOTH.into_iter().find(|team| self.board.chief(*team).is_none()) {
            let mend = format!(
                "Someone must {}, or seat a computer with {}.",
                code(format!("/join side:{}", team.name())),
                code("/gm computer")
            );
            return Err(Refusal::rule(
                "T1",
                format!("The {}'s side has no player. {mend}", team.name()),
            ));
        }
        self.look();
        self.open_day(&mut Scribe::new(step));
        Ok(())
    }

    fn rooms(&self) -> Vec<Room> {
        let room = |team: Team| Room {
            id: team.room(),
            name: ["princes-camp", "lords-keep"][team.index()].to_owned(),
            topic: format!("Secret reports and counsel for the {}'s side", team.name()),
            side: Some(team.side()),
            badges: vec![badge(team)],
        };
        Team::BOTH.map(room).into()
    }

    fn turn(&self) -> u32 {
        self.board.day
    }

    fn windows(&self) -> Vec<Window> {
        let (board, silence) =
            (&self.board, "Without an order, a character waits, and a march goes on.");
        let day = |name| {
            Window::turn(
                WindowId::new(name, board.day),
                board.seated().map(|it| it.seat).collect(),
                silence,
            )
        };
        match (board.phase, &self.dusk.fight) {
            (Phase::Lobby | Phase::Over, _) => Vec::new(),
            (Phase::Orders, _) => vec![day("day")],
            (Phase::Closing, Some(fight)) => vec![fight.window(board)],
            // Only a guess, made by someone who is not in the fight, comes here.
            (Phase::Closing, None) => {
                vec![Window { length: Length::Seconds(5), waits_for: Vec::new(), ..day("fight") }]
            }
        }
    }

    fn apply(&mut self, by: Actor, order: &Order, step: &mut Step) {
        self.carry_out(by, order, &mut Scribe::new(step));
    }

    fn close(&mut self, _window: WindowId, step: &mut Step) {
        if matches!(self.board.phase, Phase::Orders | Phase::Closing) {
            self.close_day(&mut Scribe::new(step));
        }
    }

    fn has_orders(&self, seat: Seat) -> bool {
        self.board.player(seat).is_none_or(|player| {
            let me = &self.board[player.plays];
            let is_ordered = self.board.plan(player.team, Unit::Person(me.id)).is_some();
            player.acted
                || is_ordered
                || me.bound.is_some()
                || me.is_active() && me.spot.town().is_none()
        })
    }

    fn concede(&mut self, side: SideId, _step: &mut Step) {
        let loser = Team::of(side);
        let [beaten, victor] =
            [loser, loser.enemy()].map(|team| &self.board.leader(team).name.full);
        self.end(
            Some(loser.enemy()),
            "conceded",
            format!("{beaten} lays down his sword before {victor}."),
        );
    }

    fn outcome(&self) -> Option<Outcome> {
        self.board.outcome.clone()
    }

    fn pieces(&self) -> Vec<Piece<Thing>> {
        self.things()
    }

    fn field(&self, piece: Thing, field: &str) -> String {
        self.read_field(piece, field)
    }

    fn edit(
        &mut self,
        piece: Thing,
        field: &str,
        value: &str,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        self.edit_field(piece, field, value, &mut Scribe::new(step))
    }

    fn view(&self, viewer: Viewer) -> View {
        self.see(viewer)
    }

    fn read(view: &View, command: &Command) -> Result<Order, Refusal> {
        read::read(view, command)
    }

    fn receipt(view: &View, order: &Order) -> String {
        words::receipt(view, order)
    }

    fn orders(view: &View) -> Vec<Order> {
        read::orders(view)
    }

    fn label(view: &View, order: &Order) -> Label {
        words::label(view, order)
    }

    fn forms(view: &View) -> Vec<(&'static str, &'static str)> {
        Vec::from_iter(
            (view.eyes == Eyes::Gm && view.board.phase != Phase::Over)
                .then_some(("invent", "Invent an encounter")),
        )
    }

    fn given(view: &View) -> Vec<Given<Order>> {
        words::given(view)
    }

    fn suggest(view: &View, command: &Command, option: &str) -> Vec<String> {
        read::suggest(view, command, option)
    }

    fn status(view: &View) -> Vec<Card> {
        words::status(view)
    }

    fn brief(view: &View) -> Vec<String> {
        words::brief(view)
    }

    fn map(view: &View, near: Option<&str>) -> Result<Drawing, Refusal> {
        map::draw(view, near)
    }

    fn odds(view: &View, command: &Command) -> Result<Card, Refusal> {
        words::odds(view, command)
    }

    fn lineup(&self) -> Vec<(SideId, &'static str)> {
        ["leader", "retainer"]
            .into_iter()
            .flat_map(|role| Team::BOTH.map(|team| (team.side(), role)))
            .collect()
    }

    fn random(view: &View, rng: &mut FastRng) -> Option<Order> {
        read::random(view, rng)
    }

    fn greedy(view: &View, rng: &mut FastRng) -> Option<Order> {
        computer::greedy(view, rng)
    }

    fn alternatives(view: &View, greedy: &Order, _rng: &mut FastRng) -> Vec<Order> {
        computer::alternatives(view, greedy)
    }

    fn guess(view: &View, rng: &mut FastRng) -> Self {
        computer::guess(view, rng)
    }

    fn lookahead(&self) -> u32 {
        5
    }

    fn score(&self, side: SideId) -> f64 {
        computer::score(&self.board, Team::of(side))
    }
}
