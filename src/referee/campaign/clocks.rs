//! Deadlines: one clock for each window that the game has open.

use serde::{Deserialize, Serialize};

use super::{Campaign, Chair, Holder, Sitting, Status};
use crate::ledger::Act;
use crate::referee::action::Action;
use crate::referee::pace::length_text;
use crate::referee::{Outage, cards};
use crate::report::{Message, Weight};
use crate::rules::computer::Strength;
use crate::rules::seam::{Audience, Card, Refusal, Seat, Tone, Window};
use crate::store::Millis;
use crate::text::{bold, countdown};

/// More closes than this in one sitting mean that a rule set is going round in circles.
const MAX_CLOSES: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Clock {
    pub window: String,
    pub opened: Millis,
    pub deadline: Millis,
    /// When to remind those with no order, until that is done.
    pub reminder: Option<Millis>,
    /// The end of the last outage that was made good.
    pub forgiven: Millis,
    pub ready: Vec<Seat>,
    /// The seats that have given an order since it opened.
    pub ordered: Vec<Seat>,
    /// The seats that have been sent their card.
    pub told: Vec<Seat>,
    /// Computers with nothing to do until a window opens or closes.
    pub resting: Vec<Seat>,
    /// How many orders the computer now thinking has given.
    pub computer_orders: u32,
}

impl Clock {
    pub fn move_by(&mut self, millis: Millis) {
        self.deadline += millis;
        self.reminder = self.reminder.map(|at| at + millis);
    }
}

impl Campaign {
    /// The open windows with their clocks, the short ones first.
    pub fn windows(&self) -> Vec<(Window, &Clock)> {
        let clock = |window: Window| {
            let id = window.id.to_string();
            Some((window, self.desk.clocks.iter().find(|clock| clock.window == id)?))
        };
        let mut open: Vec<_> = self.game.windows().into_iter().filter_map(clock).collect();
        open.sort_by_key(|(window, _)| window.is_turn());
        open
    }

    pub fn turn_window(&self) -> Option<(Window, &Clock)> {
        self.windows().pop().filter(|(window, _)| window.is_turn())
    }

    pub fn clock_mut(&mut self, window: &Window) -> Option<&mut Clock> {
        let id = window.id.to_string();
        self.desk.clocks.iter_mut().find(|clock| clock.window == id)
    }

    /// When the timer next has work here.
    pub fn due(&self) -> Option<Millis> {
        let next = self
            .desk
            .clocks
            .iter()
            .map(|clock| clock.reminder.unwrap_or(Millis::MAX).min(clock.deadline))
            .min();
        next.filter(|_| self.desk.status == Status::Running)
    }

    /// The computer that should think next.
    pub fn awaited_computer(&self) -> Option<(Window, Seat, Strength)> {
        let any = self.desk.chairs.iter().any(|chair| matches!(chair.holder, Holder::Computer(_)));
        let open =
            if any && self.desk.status == Status::Running { self.windows() } else { Vec::new() };
        open.into_iter().find_map(|(window, clock)| {
            let waiting = window
                .waits_for
                .iter()
                .filter(|seat| !clock.ready.contains(seat) && !clock.resting.contains(seat));
            let found = waiting.into_iter().find_map(|seat| match self.holder(*seat) {
                Holder::Computer(strength) => Some((*seat, strength)),
                _ => None,
            });
            found.map(|(seat, strength)| (window, seat, strength))
        })
    }

    fn closes_early(&self, window: &Window, clock: &Clock) -> bool {
        let is_person = |seat: &Seat| self.holder(*seat).member().is_some();
        let unready: Vec<&Seat> =
            window.waits_for.iter().filter(|seat| !clock.ready.contains(seat)).collect();
        if !window.is_turn() {
            return unready.is_empty();
        }
        // Computers must not rush a war that nobody plays, nor a turn in which people are still
        // fighting.
        let fighting =
            || self.game.windows().iter().any(|other| other.waits_for.iter().any(is_person));
        let attended = match window.waits_for.iter().any(is_person) {
            true => clock.ready.iter().any(is_person),
            false => !clock.ready.is_empty() && self.people().next().is_some() && !fighting(),
        };
        let absent =
            |seat: &&Seat| self.desk.chairs.get(usize::from(seat.0)).is_none_or(Chair::is_absent);
        self.desk.status == Status::Running && attended && unready.iter().all(absent)
    }
}

impl Sitting {
    /// Gives each new window a clock, closes those that need wait no longer, and notices the end.
    pub fn settle(&mut self) -> Result<(), Refusal> {
        for _ in 0..MAX_CLOSES {
            if !self.campaign.desk.status.is_on() {
                return Ok(());
            }
            if let Some(outcome) = self.campaign.game.outcome() {
                self.end(Some(outcome));
                return Ok(());
            }
            self.wind_clocks();
            let open = self.campaign.windows();
            let Some((window, _)) =
                open.iter().find(|(window, clock)| self.campaign.closes_early(window, clock))
            else {
                return Ok(());
            };
            self.act(Act::Close { window: window.id.to_string(), by_gm: false })?;
        }
        Err(Refusal::not_now(
            "The game's windows would not stop closing, so nothing was done. Tell the GM.",
        ))
    }

    fn wind_clocks(&mut self) {
        let Campaign { desk, game, .. } = &mut self.campaign;
        let open: Vec<(String, Window)> =
            game.windows().into_iter().map(|window| (window.id.to_string(), window)).collect();
        let (had, opened) = (desk.clocks.len(), self.opened.len());
        desk.clocks.retain(|clock| open.iter().any(|(id, _)| *id == clock.window));
        let closed = desk.clocks.len() != had;
        // A clock that is wound in a pause starts to run at the resume.
        let from = if desk.status == Status::Paused { desk.paused_at } else { self.now };
        for (id, window) in open {
            if desk.clocks.iter().all(|clock| clock.window != id) {
                let deadline = desk.pace.deadline(window.length, from);
                let reminder =
                    desk.pace.reminder().filter(|_| window.is_turn()).map(|lead| deadline - lead);
                desk.clocks.push(Clock {
                    window: id.clone(),
                    opened: self.now,
                    deadline,
                    reminder,
                    ..Clock::default()
                });
                self.opened.push(id);
            }
        }
        if closed || self.opened.len() != opened {
            desk.clocks.iter_mut().for_each(|clock| clock.resting.clear());
        }
    }

    /// Does what has fallen due: makes outages good, reminds, and closes.
    pub fn tick(&mut self, outages: &[Outage]) -> Result<(), Refusal> {
        if self.campaign.desk.status != Status::Running {
            return Ok(());
        }
        self.forgive(outages);
        self.remind();
        while self.campaign.desk.status == Status::Running {
            let overdue =
                self.campaign.windows().into_iter().filter(|(_, clock)| clock.deadline <= self.now);
            let Some((window, _)) = overdue.min_by_key(|(_, clock)| clock.deadline) else { break };
            self.act(Act::Close { window: window.id.to_string(), by_gm: false })?;
            // A rule set that left it open must not be asked again at once.
            self.campaign.desk.clocks.retain(|clock| clock.window != window.id.to_string());
            self.settle()?;
        }
        Ok(())
    }

    fn forgive(&mut self, outages: &[Outage]) {
        let turn = i64::from(self.campaign.desk.pace.seconds()) * 1000;
        for window in self.campaign.game.windows() {
            let Some(clock) = self.campaign.clock_mut(&window) else { continue };
            let was = clock.deadline;
            let mut outages = outages.to_vec();
            outages.sort_by_key(|outage| outage.from);
            for outage in outages {
                let from = outage.from.max(clock.forgiven).max(clock.opened);
                if (from..=outage.to).contains(&clock.deadline) && outage.to > clock.forgiven {
                    // What was left of the window when the outage began is left now, and no less
                    // than 5 s.
                    clock.move_by(
                        outage.to + (clock.deadline - from).clamp(5000, turn.max(5000))
                            - clock.deadline,
                    );
                    clock.forgiven = outage.to;
                }
            }
            if clock.deadline != was {
                let why = format!(
                    "The bot was out of reach, so {} are given back.",
                    length_text(clock.deadline - was)
                );
                self.explain_deadline(&window, &why);
            }
        }
    }

    /// Tells all who can see a window why its deadline has changed.
    pub fn explain_deadline(&mut self, window: &Window, why: &str) {
        let Some(deadline) = self.campaign.clock_mut(window).map(|clock| clock.deadline) else {
            return;
        };
        let line = format!("{why} {}", cards::deadline(&self.campaign, window, deadline));
        self.tell_concerned(window, Card::note(line).tone(Tone::Warning));
    }

    fn remind(&mut self) {
        let Some((window, clock)) = self.campaign.turn_window() else { return };
        if clock.reminder.is_none_or(|at| at > self.now) {
            return;
        }
        let (campaign, deadline) = (&self.campaign, clock.deadline);
        let is_away = |seat: Seat| {
            campaign.desk.chairs.get(usize::from(seat.0)).is_none_or(|chair| chair.away)
        };
        let silent = |seat: &Seat| {
            !clock.ready.contains(seat) && !campaign.game.has_orders(*seat) && !is_away(*seat)
        };
        let silent: Vec<Seat> = window
            .waits_for
            .iter()
            .copied()
            .filter(silent)
            .filter(|_| deadline > self.now)
            .collect();
        for seat in silent {
            let Some(member) = self.campaign.holder(seat).member() else { continue };
            let (id, desk) = (self.campaign.id, &self.campaign.desk);
            let text = format!(
                "⏰ Reminder: you have no order in {}, and {} closes {}. {}",
                bold(&desk.name),
                self.campaign.game.title(),
                countdown(deadline / 1000),
                window.silence
            );
            let buttons = [
                Action::run("orders").button(id, "Give orders", Weight::Main),
                Action::run("away").button(id, "No more reminders", Weight::Quiet),
            ];
            self.whisper(member, Message::text(text).with_buttons(buttons));
        }
        self.campaign.clock_mut(&window).into_iter().for_each(|clock| clock.reminder = None);
    }

    pub fn pause(&mut self) {
        (self.campaign.desk.status, self.campaign.desk.paused_at) = (Status::Paused, self.now);
        let resume = Action::run("gm resume").button(self.campaign.id, "Resume (GM)", Weight::Go);
        self.offer(Audience::All, [resume]);
    }

    /// Each window gets the time that it had left; a daily turn closes at its usual hour.
    pub fn resume(&mut self) {
        let desk = &mut self.campaign.desk;
        let (lost, pace) = (self.now - desk.paused_at, desk.pace);
        (desk.status, desk.idle_rounds) = (Status::Running, 0);
        for window in self.campaign.game.windows() {
            let Some(clock) = self.campaign.clock_mut(&window) else { continue };
            let deadline = match pace {
                crate::referee::pace::Pace::Daily(..) if window.is_turn() => {
                    let unharmed = clock.deadline - self.now >= lost;
                    if unharmed { clock.deadline } else { pace.deadline(window.length, self.now) }
                }
                _ => (clock.deadline + lost).max(self.now + 5000),
            };
            clock.move_by(deadline - clock.deadline);
            self.explain_deadline(&window, "The clock runs again.");
        }
    }
}
