//! Skyrim: the war of the Holds. Up to nine players take turns to spread over a map of hexes.
//!
//! [`model::War`] is the public state, and each group of rules adds its methods in a file of its
//! own. An order is checked against it, carried out, and then the game runs on until a player is
//! needed.

mod fight;
mod greedy;
mod info;
mod model;
mod picture;
mod pieces;
mod play;
mod powers;
mod read;
mod scenario;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::model::{Hold, Order, Secrets, Status, Terrain, War};
use self::play::Player;
use self::scenario::Options;
use super::dice::FastRng;
use super::kit::canvas::Livery;
use super::kit::scenario::Source;
use super::seam::{
    Actor, Audience, Card, Command, Diagnostic, Drawing, Given, Info, Joining, Label, Outcome,
    Piece, Refusal, Room, Rules, Seat, SeatInfo, Side, SideId, Step, Viewer, Window, WindowId,
};

const ROLE: &str = "jarl";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Skyrim {
    /// Shared with every view, and copied only if it changes while one is held.
    war: Arc<War>,
    secrets: Secrets,
}

#[derive(Debug, PartialEq)]
pub struct View {
    war: Arc<War>,
    me: Option<Hold>,
    secrets: Secrets,
}

impl Skyrim {
    fn war_mut(&mut self) -> &mut War {
        Arc::make_mut(&mut self.war)
    }
}

impl Rules for Skyrim {
    const INFO: &'static Info = &info::INFO;
    const PAIRED_DICE: bool = true;

    type View = View;
    type Order = Order;
    type Options = Options;
    type Piece = pieces::Id;

    fn open(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        Ok(Self { war: Arc::new(scenario::read(source)?), secrets: Secrets::default() })
    }

    fn summary(&self) -> Vec<String> {
        self.war.summary()
    }

    fn options(&self) -> &Options {
        &self.war.options
    }

    fn set_options(&mut self, options: Options) -> Result<(), Refusal> {
        if let Some((name, value, wanted)) = options.misfits().next() {
            return Err(Refusal::value(name, &value.to_string(), wanted));
        }
        self.war_mut().options = options;
        Ok(())
    }

    fn sides(&self) -> Vec<Side> {
        let side = |&hold: &Hold| Side {
            name: hold.name().to_owned(),
            aliases: hold.aliases(),
            colour: Livery::of(hold.index()).colour,
            open_roles: if self.war[hold].seat.is_none() { vec![ROLE] } else { Vec::new() },
        };
        self.war.sides.iter().map(side).collect()
    }

    fn join(&mut self, seat: Seat, joining: &Joining, step: &mut Step) -> Result<(), Refusal> {
        let war = self.war_mut();
        let hold = *war
            .sides
            .get(joining.side.index())
            .ok_or_else(|| Refusal::unreadable("This map has no such Hold."))?;
        match war.hold_of(seat) {
            Some(own) if own == hold => return Ok(()),
            _ if war[hold].seat.is_some() => {
                return Err(Refusal::rule(
                    "S3",
                    format!("{hold} has a player. Pick another Hold."),
                ));
            }
            Some(own) if war.has_started() => {
                return Err(Refusal::rule(
                    "S3",
                    format!("You play {own}, and cannot change Holds in mid-war."),
                ));
            }
            _ => self.leave(seat),
        }
        let war = self.war_mut();
        (war[hold].seat, war[hold].jarl) = (Some(seat), joining.name.clone());
        war.order.push(hold);
        if war.has_started() {
            let free = war
                .map
                .all(Terrain::Land)
                .filter(|at| war.map.is_unclaimed(*at) && war.map.ground(*at) == Some(hold));
            let site = free.min_by_key(|at| war.map.distance(*at, war[hold].capital));
            let why = || {
                Refusal::rule(
                    "S3",
                    format!(
                        "{hold}'s home ground has no unclaimed land for a capital. Pick another Hold."
                    ),
                )
            };
            war[hold].capital = site.ok_or_else(why)?;
            war.found(hold);
            step.note(Audience::All, || {
                format!(
                    "{hold} joins the war, with its capital at {}.",
                    war.map.name(war[hold].capital)
                )
            });
            war.redraft();
            self.flow(Player::Present, step);
        }
        Ok(())
    }

    fn leave(&mut self, seat: Seat) {
        if let Some(hold) = self.war.hold_of(seat).filter(|_| !self.war.has_started()) {
            let war = self.war_mut();
            war.order.retain(|other| *other != hold);
            (war[hold].seat, war[hold].jarl, war[hold].talent) = (None, None, None);
        }
    }

    fn place(&self, seat: Seat) -> Option<SeatInfo> {
        let hold = self.war.hold_of(seat)?;
        let jarl = self.war[hold].jarl.as_deref().unwrap_or("Jarl");
        let title = format!("{jarl} of {}", hold.name().replace("The ", "the "));
        Some(SeatInfo {
            side: self.war.side(hold),
            role: ROLE,
            title,
            leads: self.war[hold].status != Status::Out,
            badge: None,
        })
    }

    fn start(&mut self, step: &mut Step) -> Result<(), Refusal> {
        self.war_mut().begin(step)?;
        self.flow(Player::Present, step);
        step.show_map(Audience::All);
        Ok(())
    }

    fn rooms(&self) -> Vec<Room> {
        Vec::new()
    }

    fn turn(&self) -> u32 {
        self.war.turn.number
    }

    fn round(&self) -> u32 {
        self.war.round
    }

    fn title(&self) -> String {
        self.war.title()
    }

    fn windows(&self) -> Vec<Window> {
        let war = &self.war;
        let silence = match war.turn.defending {
            true => "With no answer the defence dice stand, and no power is used.",
            false => "Then any proposal is accepted, and play passes on.",
        };
        // A bent turn waits for two players in a row, and each gets a window of their own.
        let id = WindowId {
            step: u32::from(war.is_bent(war.turn.hold)),
            ..WindowId::new("turn", war.turn.number)
        };
        war.is_running()
            .then(|| Window::turn(id, war[war.player()].seat.into_iter().collect(), silence))
            .into_iter()
            .collect()
    }

    fn apply(&mut self, by: Actor, order: &Order, step: &mut Step) {
        if let Actor::Seat(seat) = by
            && let Some(me) = self.war.hold_of(seat)
        {
            self.obey(me, order, step);
        }
    }

    fn close(&mut self, _window: WindowId, step: &mut Step) {
        self.flow(Player::Gone, step);
    }

    fn has_orders(&self, seat: Seat) -> bool {
        let played = |hold| hold == self.war.player() && self.war.turn.played;
        self.war
            .hold_of(seat)
            .is_some_and(|hold| played(hold) || self.secrets.queue(hold).next().is_some())
    }

    fn concede(&mut self, side: SideId, step: &mut Step) {
        if let Some(&hold) = self
            .war
            .sides
            .get(side.index())
            .filter(|hold| self.war.is_playing(**hold) && self.war.is_running())
        {
            self.war_mut().put_out(hold, "conceded", step);
            self.war_mut().redraft();
            self.flow(Player::Present, step);
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.war.outcome.clone()
    }

    fn pieces(&self) -> Vec<Piece<pieces::Id>> {
        self.war.pieces()
    }

    fn field(&self, piece: pieces::Id, field: &str) -> String {
        self.war.field(piece, field)
    }

    fn edit(
        &mut self,
        piece: pieces::Id,
        field: &str,
        value: &str,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        self.war_mut().edit(piece, field, value, step)?;
        self.flow(Player::Present, step);
        Ok(())
    }

    fn view(&self, viewer: Viewer) -> View {
        let me = if let Viewer::Seat(seat) = viewer { self.war.hold_of(seat) } else { None };
        let secrets = if viewer == Viewer::Gm {
            self.secrets.clone()
        } else {
            me.map(|me| self.secrets.known_to(me)).unwrap_or_default()
        };
        View { war: Arc::clone(&self.war), me, secrets }
    }

    fn read(view: &View, command: &Command) -> Result<Order, Refusal> {
        view.read(command)
    }

    fn receipt(view: &View, order: &Order) -> String {
        view.receipt(order)
    }

    fn orders(view: &View) -> Vec<Order> {
        view.orders()
    }

    fn label(view: &View, order: &Order) -> Label {
        view.label(order)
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
        picture::draw(view, near)
    }

    fn odds(view: &View, command: &Command) -> Result<Card, Refusal> {
        view.odds(command)
    }

    fn lineup(&self) -> Vec<(SideId, &'static str)> {
        self.war.sides.iter().map(|hold| (self.war.side(*hold), ROLE)).collect()
    }

    fn greedy(view: &View, rng: &mut FastRng) -> Option<Order> {
        view.greedy(rng)
    }

    fn alternatives(view: &View, greedy: &Order, _rng: &mut FastRng) -> Vec<Order> {
        view.alternatives(greedy)
    }

    /// Others' queues and offers are taken to be empty.
    fn guess(view: &View, _rng: &mut FastRng) -> Self {
        Self { war: Arc::clone(&view.war), secrets: view.secrets.clone() }
    }

    /// One round, in which every attack of this turn is defended.
    fn lookahead(&self) -> u32 {
        self.war.playing().count() as u32
    }

    fn score(&self, side: SideId) -> f64 {
        self.war.sides.get(side.index()).map_or(0.0, |hold| self.war.prospects(*hold))
    }
}
