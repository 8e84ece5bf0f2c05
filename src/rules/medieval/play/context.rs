//! What every part of a step works with.

use crate::rules::medieval::Medieval;
use crate::rules::medieval::event::{CombatIncident, Event, Heading, Incident, PersonIncident};
use crate::rules::medieval::odds::chance;
use crate::rules::medieval::state::{PersonId, Task, passes};
use crate::rules::seam::{Audience, Seat, SideId};
use crate::rules::skeleton::Resolution;

pub struct Context<'a, 'r> {
    pub game: &'a mut Medieval,
    pub res: &'a mut Resolution<'r, Event>,
    /// The seat whose order this is. It may be giving it by DM, so it gets a copy of each report.
    pub actor: Option<Seat>,
    /// They wait until the combat that caused them is over.
    pub personal_checks: Vec<Task>,
}

impl<'a, 'r> Context<'a, 'r> {
    pub fn new(game: &'a mut Medieval, res: &'a mut Resolution<'r, Event>) -> Self {
        Self { game, res, actor: None, personal_checks: Vec::new() }
    }

    /// Adds a line to the next report.
    pub fn record(&mut self, incident: Incident) {
        self.res.emit(Audience::All, || Event::Incident(incident));
    }

    pub fn record_person(&mut self, who: PersonId, incident: PersonIncident) {
        self.record(Incident::Person(who, incident));
    }

    pub fn record_combat(&mut self, incident: CombatIncident) {
        self.record(Incident::Combat(incident));
    }

    /// Tells what has been recorded since the last report, if anything has.
    pub fn report(&mut self, heading: Heading) {
        if let Some(seat) = self.actor {
            self.res.emit(Audience::Seat(seat), || Event::Report(heading));
        }
        self.res.emit(Audience::All, || Event::Report(heading));
    }

    /// Tells each seat of a side.
    pub fn tell_side(&mut self, side: SideId, event: impl Fn() -> Event) {
        for seat in self.game.board.seats(side) {
            self.res.emit(Audience::Seat(seat), &event);
        }
    }

    /// Makes one check (M1), and gives the die and whether it passed. Its luck goes to the seat
    /// that plays `of`.
    pub fn roll_check(
        &mut self,
        of: PersonId,
        number: i32,
        purpose: &'static str,
        piece: u32,
    ) -> (u32, bool) {
        let roll = self.res.roll(20, purpose, piece);
        let passed = passes(roll, number);
        if self.res.is_watched()
            && let Some(seat) = self.game.board.seat_of(of)
        {
            self.res.luck(seat, chance(number), f64::from(u8::from(passed)));
        }
        (roll, passed)
    }
}
