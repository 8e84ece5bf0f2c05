//! Playing the game on: all that rolls a die, draws a card or changes the table.

pub mod cards;
pub mod casualties;
mod commands;
mod context;
pub mod deployment;
mod ending;
mod fight;
mod go;
mod initiative;
pub mod muster;
mod retainers;
mod umpire;
mod windows;

use self::commands::Receipt;
pub use self::context::Context;
pub use self::ending::is_beaten;
pub use self::windows::retainer_window;
use super::Medieval;
use super::computer::greedy;
use super::event::{Ending, Event, Heading};
use super::order::Order;
use super::state::{Factors, NORTH, PersonId, Phase, Preferences, SOUTH, Task, enemy_of};
use crate::rules::seam::{Actor, Audience, Outcome, Seat, SideId, Window, WindowId};
use crate::rules::skeleton::{Play, Resolution};

impl Play for Medieval {
    fn turn(&self) -> u32 {
        self.board.turn
    }

    fn windows(&self) -> Vec<Window> {
        windows::open(&self.board)
    }

    fn apply(&mut self, by: Actor, order: &Order, res: &mut Resolution<Event>) {
        let cx = &mut Context::new(self, res);
        cx.actor = if let Actor::Seat(seat) = by { Some(seat) } else { None };
        carry_out(cx, order, Receipt::Given);
        if let Some(seat) = cx.actor {
            update_preferences(cx.game, seat, order);
        }
        run_agenda(cx);
        // The go's post shows the table as the order left it.
        let changes_table = matches!(
            order,
            Order::Command { .. }
                | Order::Advance { .. }
                | Order::Volley
                | Order::Ride { .. }
                | Order::Delegate(_)
                | Order::Answer(_)
        );
        if changes_table && cx.game.board.phase == Phase::Go && cx.game.board.is_grid() {
            cx.res.show_map(Audience::All);
        }
    }

    fn close(&mut self, window: WindowId, res: &mut Resolution<Event>) {
        let cx = &mut Context::new(self, res);
        if window.name == windows::RETAINER {
            retainers::answer_by_silence(cx);
        } else {
            cx.game.preferences.iter_mut().for_each(|(_, own)| own.focus = None);
            match cx.game.board.phase {
                Phase::Muster => muster::close(cx),
                Phase::Go => go::close(cx),
                Phase::Lobby | Phase::Between | Phase::Over => return,
            }
        }
        run_agenda(cx);
    }

    fn has_orders(&self, seat: Seat) -> bool {
        let board = &self.board;
        if let Some(player) = board.player(seat)
            && board.turn == 0
        {
            return player.post > 0 || board.has_army(player.side);
        }
        let has_acted = |who: PersonId| board.line(who).any(|(_, unit)| unit.has_acted());
        board.played_by(seat).next().is_none() || board.played_by(seat).any(has_acted)
    }

    fn concede(&mut self, side: SideId, _res: &mut Resolution<Event>) {
        let loser = side.min(NORTH);
        ending::end(&mut self.board, Some(enemy_of(loser)), Ending::Conceded(loser));
    }

    fn outcome(&self) -> Option<Outcome> {
        self.board.outcome.clone()
    }
}

fn carry_out(cx: &mut Context, order: &Order, receipt: Receipt) {
    let board = &mut cx.game.board;
    let side = cx.actor.and_then(|seat| board.player(seat)).map_or(SOUTH, |player| player.side);
    match *order {
        Order::Buy(ref list, ref notes) => muster::buy(cx, side, list.clone(), notes),
        Order::ReadyMade => muster::buy_ready_made(cx, side),
        Order::Deploy { unit, at, facing, formation } => {
            deployment::deploy(board, unit, at, facing, formation)
        }
        Order::Banner(unit) => deployment::give_banner(board, unit),
        Order::Camp(corner) => deployment::rearrange(board, side, |army| army.camp = corner),
        Order::Terrain(kind, at) => {
            deployment::rearrange(board, side, |army| army.chosen.push((kind, at)))
        }
        Order::ClearTerrain => deployment::rearrange(board, side, |army| army.chosen.clear()),
        Order::Command { unit, action, by } => commands::command(cx, unit, action, by, receipt),
        Order::Advance { ref units, squares } => commands::advance(cx, units, squares),
        Order::Volley => commands::call_volleys(cx),
        Order::Ride { who, unit, leading } => commands::ride(cx, who, unit, leading),
        Order::Delegate(line) => {
            board.agenda.extend(cx.actor.map(|seat| Task::Delegated(seat, line)))
        }
        Order::Redraw(who, retainer) => retainers::redraw(cx, who, retainer),
        Order::Answer(answer) => retainers::answer(cx, answer),
        Order::Umpire(call) => umpire::answer(cx, call),
        // These change only the seat's preferences.
        Order::Standing(_) | Order::Focus(_) | Order::Toggle(_) => {}
    }
}

/// Stores a standing order, and the open menu as format 1 keeps it.
fn update_preferences(game: &mut Medieval, seat: Seat, order: &Order) {
    let mut own = Preferences::of(&game.preferences, seat);
    if let Order::Standing(standing) = *order {
        own.standing = standing;
    } else if let Order::Focus(focus) = *order {
        (own.focus, own.factors) = (focus, Factors::default());
    } else if let Order::Toggle(factor) = *order {
        own.factors.set(factor, !own.factors.has(factor));
    } else if game.board.is_grid() {
        own.focus = None;
    }
    game.preferences.retain(|(of, _)| *of != seat);
    game.preferences.push((seat, own));
}

/// Works through the agenda until it is empty, a player must be asked, or the battle ends.
pub fn run_agenda(cx: &mut Context) {
    while let Some(task) = next_task(cx) {
        match task {
            Task::Initiative(who) => retainers::check_initiative(cx, who),
            Task::OpenGo => go::open(cx),
            Task::Personal { who, number, captor } => {
                retainers::check_personal(cx, who, number, captor)
            }
            Task::Delegated(seat, line) => play_delegated(cx, seat, line),
            Task::Volley(unit) => commands::shoot_easiest(cx, unit),
            Task::Impetuous(unit) => commands::charge_unbidden(cx, unit),
            Task::FightOn(unit) => fight::fight_on(cx, unit),
            Task::EndGo => go::end(cx),
        }
    }
    cx.report(Heading::Untitled);
    cx.update_score();
}

fn next_task(cx: &mut Context) -> Option<Task> {
    let board = &mut cx.game.board;
    ending::end_if_beaten(board);
    cx.personal_checks.drain(..).rev().for_each(|task| board.agenda.push_front(task));
    if board.phase == Phase::Over {
        (board.question, board.agenda) = Default::default();
    }
    if board.question.is_some() { None } else { board.agenda.pop_front() }
}

/// Gives the computer's next command for a seat, and stays on the agenda while there is one.
fn play_delegated(cx: &mut Context, seat: Seat, line: Option<PersonId>) {
    if let Some(order) = greedy::command(&cx.game.board, &cx.game.deck.held, seat, line) {
        cx.game.board.agenda.push_front(Task::Delegated(seat, line));
        carry_out(cx, &order, Receipt::None);
    }
}
