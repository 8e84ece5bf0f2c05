//! The rules that change the true state.

pub mod allies;
pub mod allowance;
mod battle;
pub mod casualties;
pub mod characters;
mod contests;
pub mod day;
mod duel;
mod encounters;
mod fight;
mod items;
mod march;
mod orders;
pub mod places;
mod reports;
mod rest;
mod scores;
pub mod sightings;
mod spies;
mod talks;
pub mod tell;
pub mod victory;

use super::event::{Ending, Resolution};
use super::order::Order;
use super::state::{Board, CampId, Fight, FightKind, Phase, Team, Unit};
use super::{Tsuke, text};
use crate::rules::seam::{Actor, Audience, Length, Outcome, Seat, SideId, Window, WindowId};
use crate::rules::skeleton::Play;

/// A live round waits for this part of a day: half an hour of 24.
const PART_OF_DAY: u32 = 48;

impl Play for Tsuke {
    fn turn(&self) -> u32 {
        self.board.day
    }

    fn windows(&self) -> Vec<Window> {
        let board = &self.board;
        let day = |name| {
            let seats = board.seated().map(|player| player.seat).collect();
            Window::turn(WindowId::new(name, board.day), seats, text::status::DAY_SILENCE)
        };
        match (board.phase, &self.pending.fight) {
            (Phase::Lobby | Phase::Over, _) => Vec::new(),
            (Phase::Orders, _) => vec![day("day")],
            (Phase::Closing, Some(fight)) => vec![fight_window(board, fight)],
            // Only a guess, made by someone who is not in the fight, comes here.
            (Phase::Closing, None) => {
                vec![Window { length: Length::Seconds(5), waits_for: Vec::new(), ..day("fight") }]
            }
        }
    }

    fn apply(&mut self, by: Actor, order: &Order, res: &mut Resolution) {
        orders::apply(self, by, order, res);
    }

    fn close(&mut self, _window: WindowId, res: &mut Resolution) {
        if matches!(self.board.phase, Phase::Orders | Phase::Closing) {
            day::close(self, res);
        }
    }

    fn has_orders(&self, seat: Seat) -> bool {
        self.board.player(seat).is_none_or(|player| {
            let me = &self.board[player.plays];
            let is_ordered = self.board.plan(player.team, Unit::Person(me.id)).is_some();
            let is_on_road = me.is_active() && me.spot.town().is_none();
            player.acted || is_ordered || me.bound.is_some() || is_on_road
        })
    }

    fn concede(&mut self, side: SideId, _res: &mut Resolution) {
        victory::end(&mut self.board, Ending::Conceded(Team::of(side)));
    }

    fn outcome(&self) -> Option<Outcome> {
        self.board.outcome.clone()
    }
}

fn fight_window(board: &Board, fight: &Fight) -> Window {
    let silent = fight.asked.iter().filter(|asked| asked.answer.is_none());
    Window {
        id: fight.window_id(board.day),
        length: Length::Part(PART_OF_DAY),
        waits_for: silent.map(|asked| asked.seat).collect(),
        shown_to: if fight.kind == FightKind::Battle { vec![Audience::All] } else { Vec::new() },
        silence: text::status::FIGHT_SILENCE,
        about: fight.camps[CampId::FIRST].spot.town().map(|town| board.town(town).to_owned()),
    }
}
