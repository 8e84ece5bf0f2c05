//! Players who fall silent (G20, G21).

use std::sync::Arc;

use super::Gor;
use super::deed::{Deed, Deeds};
use super::order::Sheet;
use super::squad::{Rank, SquadId, Status};
use super::war::War;
use crate::rules::seam::{Audience, Card, Length, Step, Tone, Window, WindowId};

pub const GRACE: &str = "grace";
const GRACE_SECONDS: u32 = 5 * 60;
const LONG_ROUND_SECONDS: u32 = 60 * 60;

impl War {
    pub fn is_ordered(&self, id: SquadId, sheet: &Sheet) -> bool {
        sheet.heard || sheet.action.is_some() || self[id].service.crossing.is_some()
    }

    pub fn absences(&mut self, sheets: &[Sheet], deeds: &mut Deeds, step: &mut Step) {
        let (turn, long) = (self.turn, step.turn_seconds() > LONG_ROUND_SECONDS);
        for id in self.ids() {
            let ordered = self.is_ordered(id, &sheets[id.0]);
            let squad = &mut self[id];
            if squad.status == Status::Absent {
                // Five minutes are timed by their own window, however many rounds close in them.
                if squad.service.grace.is_none() {
                    self.forfeit(id, deeds);
                }
            } else if ordered || !squad.in_battle() || !squad.service.fought {
                squad.service.warned = false;
            } else if long && !squad.service.warned {
                squad.service.warned = true;
                deeds.add(id, Deed::Silent);
                let next = if squad.service.vanished {
                    "you are lost at once"
                } else {
                    "you have vanished"
                };
                self.warn(id, step, || {
                    format!("You gave no order, so your squad held. Miss the next close too, and {next}.")
                });
            } else if squad.service.vanished {
                self.forfeit(id, deeds);
            } else {
                squad.set_status(Status::Absent);
                squad.service.vanished = true;
                squad.service.warned = false;
                squad.service.grace = (!long).then_some(turn + 1);
                deeds.add(id, Deed::Vanished);
                let by = if long { "before this round closes" } else { "within 5 minutes" };
                let fate = if squad.rank == Rank::Civilian { "scattered" } else { "captured" };
                self.warn(id, step, || {
                    format!("You have vanished from the battle. Give any order {by}, or be {fate}.")
                });
            }
        }
    }

    fn warn(&self, id: SquadId, step: &mut Step, line: impl FnOnce() -> String) {
        step.tell(Audience::Seat(self[id].seat), || {
            Card::new("Your squad needs you").line(line()).footer("G21").tone(Tone::Warning)
        });
    }

    fn forfeit(&mut self, id: SquadId, deeds: &mut Deeds) {
        self[id].set_status(Status::Captured);
        deeds.add(id, Deed::Forfeited);
    }

    /// One window for all who vanished at the same close.
    pub fn grace_windows(&self) -> Vec<Window> {
        let mut windows: Vec<Window> = Vec::new();
        for squad in &self.squads {
            let Some(since) = squad.service.grace else { continue };
            match windows.iter_mut().find(|window| window.id.turn == since) {
                Some(window) => window.waits_for.push(squad.seat),
                None => windows.push(Window {
                    id: WindowId::new(GRACE, since),
                    length: Length::Seconds(GRACE_SECONDS),
                    waits_for: vec![squad.seat],
                    shown_to: Vec::new(),
                    silence: "Give any order, or your squad is lost.",
                    about: None,
                }),
            }
        }
        windows
    }
}

impl Gor {
    /// Whether the squad was absent until now.
    pub(super) fn come_back(&mut self, id: SquadId) -> bool {
        let absent = self.war[id].status == Status::Absent;
        if absent {
            Arc::make_mut(&mut self.war)[id].set_status(Status::Fighting);
        }
        absent
    }

    pub(super) fn close_grace(&mut self, since: u32, step: &mut Step) {
        let war = Arc::make_mut(&mut self.war);
        let mut deeds = Deeds::new(step.is_watched());
        for id in war.ids() {
            if war[id].service.grace == Some(since) {
                war.forfeit(id, &mut deeds);
            }
        }
        war.expose_ubars(&mut deeds);
        let card = step
            .is_watched()
            .then(|| Card::new("Five minutes are up").lines(war.told(&deeds)).tone(Tone::Fight));
        war.tell_the_lost(&deeds, step);
        self.judge(card, step);
    }
}
