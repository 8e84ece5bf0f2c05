//! What the steps of a round share while it is resolved.

use std::sync::Arc;

use crate::rules::gor::Gor;
use crate::rules::gor::event::{Deed, Event, NearMiss};
use crate::rules::gor::order::{Action, OrderSheet};
use crate::rules::gor::state::{SquadId, Status, War};
use crate::rules::seam::{Audience, Score};
use crate::rules::skeleton::Resolution;

pub struct Round<'a, 'step> {
    pub war: &'a mut War,
    pub sheets: &'a [OrderSheet],
    pub res: &'a mut Resolution<'step, Event>,
    /// G27: there has been no damage and no move.
    pub is_quiet: bool,
    pub wall_damage: u32,
}

impl<'a, 'step> Round<'a, 'step> {
    pub fn new(game: &'a mut Gor, res: &'a mut Resolution<'step, Event>) -> Self {
        let war = Arc::make_mut(&mut game.war);
        Self { war, sheets: &game.sheets, res, is_quiet: true, wall_damage: 0 }
    }

    /// What a squad does, if it is still there to do it.
    pub fn action(&self, id: SquadId) -> Option<Action> {
        if self.war[id].status == Status::Fighting { self.sheets[id.0].action } else { None }
    }

    pub fn roll(&mut self, id: SquadId, sides: u32, purpose: &'static str) -> u32 {
        self.res.roll(sides, purpose, u32::from(self.war[id].seat.0))
    }

    /// Notes how a roll went, for the chronicle's tally. Both figures run from 0 to 1.
    pub fn note_luck(&mut self, id: SquadId, expected: impl FnOnce() -> f64, got: f64) {
        if self.res.is_watched() {
            self.res.luck(self.war[id].seat, expected(), got);
        }
    }

    /// Counts something towards the honours at the end, for a squad and its present side.
    pub fn tally(&mut self, id: SquadId, score: Score, amount: u32) {
        self.res.tally(self.war[id].side, Some(self.war[id].seat), score, amount);
    }

    pub fn report(&mut self, id: SquadId, deed: Deed) {
        self.res.emit(Audience::All, || Event::Deed(id, deed));
    }

    pub fn report_near_miss(&mut self, squad: SquadId, kind: NearMiss) {
        let battle = self.war.battle;
        self.res.emit(Audience::Chronicle, || Event::NearMiss { battle, squad, kind });
    }
}
