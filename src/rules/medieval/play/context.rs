//! What every part of a step works with.

use crate::rules::medieval::Medieval;
use crate::rules::medieval::event::{
    Blow, CombatIncident, Event, Go, Heading, Incident, PersonIncident,
};
use crate::rules::medieval::odds::chance;
use crate::rules::medieval::state::{PersonId, SIDES, Task, UnitId, enemy_of, passes};
use crate::rules::seam::{Audience, Score, Seat, SideId};
use crate::rules::skeleton::Resolution;

pub struct Context<'a, 'r> {
    pub game: &'a mut Medieval,
    pub res: &'a mut Resolution<'r, Event>,
    /// The seat whose order this is. It may be giving it by DM, so it gets a copy of each report.
    pub actor: Option<Seat>,
    /// They wait until the combat that caused them is over.
    pub personal_checks: Vec<Task>,
    /// The points lost, as they were last told. Computers that look ahead keep none.
    score: Option<[u32; 2]>,
}

impl<'a, 'r> Context<'a, 'r> {
    pub fn new(game: &'a mut Medieval, res: &'a mut Resolution<'r, Event>) -> Self {
        let score = res.is_watched().then(|| SIDES.map(|side| game.board.lost(side)));
        Self { game, res, actor: None, personal_checks: Vec::new(), score }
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
        let go = Go::present(&self.game.board);
        if let Some(seat) = self.actor {
            self.res.emit(Audience::Seat(seat), || Event::Report(go, heading));
        }
        self.res.emit(Audience::All, || Event::Report(go, heading));
    }

    /// Tells an incident alone, and at once.
    pub fn notice(&mut self, to: Audience, incident: Incident) {
        self.res.emit(to, || Event::Notice(Go::present(&self.game.board), incident));
    }

    /// Tells the points lost, if they have changed.
    pub fn update_score(&mut self) {
        let (board, Some(told)) = (&self.game.board, &mut self.score) else { return };
        let score = SIDES.map(|side| board.lost(side));
        if std::mem::replace(told, score) != score {
            self.res.emit(Audience::All, || Event::Score(Go::present(board)));
        }
    }

    /// Tells a lost unit's player, or the side of a lost personality. The actor has his receipt.
    pub fn alert(&mut self, blow: Blow) {
        if !self.res.is_watched() {
            return;
        }
        let board = &self.game.board;
        let seats = match blow {
            Blow::Unit(id, _) => Vec::from_iter(board.seat_of(board.commander(id))),
            Blow::Person(who, _) => board.seats(who.side).collect(),
        };
        for seat in seats.into_iter().filter(|seat| Some(*seat) != self.actor) {
            self.res.emit(Audience::Seat(seat), || Event::Blow(blow));
        }
    }

    /// Counts something for the seat that plays a unit.
    pub fn tally(&mut self, id: UnitId, score: Score, amount: u8) {
        if self.res.is_watched() {
            let seat = self.game.board.seat_of(self.game.board.commander(id));
            self.res.tally(id.side, seat, score, amount.into());
        }
    }

    /// Counts a unit's lost stands. At a real table nobody may have said who felled them.
    pub fn tally_loss(&mut self, id: UnitId, stands: u8, by: Option<UnitId>) {
        self.tally(id, Score::Lost, stands);
        match by {
            Some(foe) => self.tally(foe, Score::Felled, stands),
            None => self.res.tally(enemy_of(id.side), None, Score::Felled, stands.into()),
        }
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
