//! The close of a turn: vetoes (R11), the report, and victory (R22).

use super::Rokugan;
use super::land::{ArmyId, Clans, ProvinceId};
use super::marches::Report;
use super::order::March;
use super::roster::Hall;
use super::state::{Board, Closing, Court, Phase, Question, Table};
use crate::rules::seam::{Card, Outcome, SideId, Step, Tone};
use crate::text::{bold, count, list};

impl Rokugan {
    pub(super) fn close_turn(&mut self, step: &mut Step) {
        let calm = self.close_clashes(step);
        let held = self.table.armies().filter(|army| self.board.token(*army).held).collect();
        self.closing = Closing { held, calm, questions: Vec::new() };
        self.closing.questions =
            self.table.armies().flat_map(|army| self.questions_about(army)).collect();
        if self.unanswered().count() == 0 {
            self.carry_out(step);
        } else {
            self.table.phase = Phase::Veto;
        }
    }

    /// Who may cancel this army's Capture (R10) or Return (R16).
    fn questions_about(&self, army: ArmyId) -> impl Iterator<Item = Question> + use<> {
        let capital = self.table.land.clan(army.clan()).capital;
        let (at, is_return, mut asked) = match self.order_of(army) {
            Some(March::Capture { at, .. }) if self.capture_fault(army, at).is_none() => {
                (at, false, self.board.clans_at(at))
            }
            Some(March::Return) if self.may_return(army) => {
                (capital, true, self.board.clans_at(capital))
            }
            _ => (capital, false, Clans::default()),
        };
        if let Some(owner) =
            self.board.owner(at).filter(|owner| is_return && self.table.active.has(*owner))
        {
            asked.set(owner, true);
        }
        asked.without(army.clan()).iter().map(move |asked| Question { asked, at, army, is_return })
    }

    /// The clans whose Daimyo the veto window waits for.
    pub(super) fn unanswered(&self) -> Clans {
        let open = |question: &&Question| self.court(question.asked).answer(question.at).is_none();
        let asked = self.closing.questions.iter().filter(open).map(|question| question.asked);
        asked
            .filter(|clan| self.table.active.has(*clan) && self.table.daimyo(*clan).is_some())
            .collect()
    }

    pub(super) fn carry_out(&mut self, step: &mut Step) {
        let mut report = Report::new(step.is_watched());
        self.unseal(&mut report, step);
        self.capture(&mut report);
        self.march(&mut report, step);
        self.return_armies(&mut report, step);
        for court in &mut self.courts {
            court.orders = Default::default();
            court.answers.clear();
        }
        let calm = std::mem::take(&mut self.closing).calm;
        let outcome = self.victory();
        let crowded = if outcome.is_some() { Vec::new() } else { self.crowded(&calm) };
        step.tell(Hall::Map.audience(), || self.report_card(report, &crowded));
        step.show_map(Hall::Map.audience());
        if let Some(outcome) = outcome {
            return self.finish(outcome);
        }
        (self.table.turn, self.table.phase) = (self.table.turn + 1, Phase::Orders);
        for at in crowded {
            self.gather(at, step);
            // With no Warlord to wait for, it is over before the map room reads that they are held.
            let free: Vec<ArmyId> =
                self.board.armies_at(at).filter(|army| !self.board.token(*army).held).collect();
            if !free.is_empty() {
                let verb = if free.len() == 1 { "is" } else { "are" };
                step.note(Hall::Map.audience(), || {
                    format!("{} {verb} free again.", bold(self.table.land.armies(free)))
                });
            }
        }
    }

    /// Tells each court which of its sealed orders meant nothing (R8).
    fn unseal(&mut self, report: &mut Report, step: &mut Step) {
        for clan in self.table.active.iter() {
            for sealed in std::mem::take(&mut self.court_mut(clan).sealed) {
                let Err(why) = &sealed.reading else { continue };
                let court = Hall::Court(clan).audience();
                step.note(court, || {
                    format!("\"{}\" was not understood, and means Stand (R8). {why}", sealed.words)
                });
                if let Some(army) = sealed.army {
                    report.failed(|| {
                        format!(
                            "{} stands: its order was not understood.",
                            self.table.land.army(army)
                        )
                    });
                }
            }
        }
    }

    /// Where armies meet (R13), in the order of the armies: the war room must learn nothing from
    /// it.
    fn crowded(&self, calm: &[ArmyId]) -> Vec<ProvinceId> {
        let mut places = Vec::new();
        let moved = |army: ArmyId| {
            self.board.trails.iter().any(|trail| trail.army == army && !trail.stopped)
        };
        for at in self.table.armies().filter_map(|army| self.board.token(army).at) {
            let at_peace =
                || self.board.armies_at(at).all(|army| calm.contains(&army) && !moved(army));
            if !places.contains(&at) && self.board.clans_at(at).count() > 1 && !at_peace() {
                places.push(at);
            }
        }
        places
    }

    fn report_card(&self, report: Report, crowded: &[ProvinceId]) -> Card {
        let land = &self.table.land;
        let held = |at: &ProvinceId| {
            format!("{}: {}", bold(land.place(*at)), land.armies(self.board.armies_at(*at)))
        };
        report
            .card(format!("Turn {}: the orders are carried out", self.table.turn))
            .field("Held", crowded.iter().map(held))
            .field("Provinces", [standings(&self.table, &self.board)])
    }

    fn victory(&self) -> Option<Outcome> {
        let (table, board) = (&self.table, &self.board);
        let most = table.active.iter().map(|clan| board.provinces_of(clan)).max()?;
        let reached = most >= table.provinces_to_win();
        if !reached && table.turn < table.options.turns {
            return None;
        }
        let capitals = |clan| {
            table.land.clans.iter().filter(|it| board.owner(it.capital) == Some(clan)).count()
        };
        let mut winners: Vec<SideId> =
            table.active.iter().filter(|clan| board.provinces_of(*clan) == most).collect();
        let level = winners.len() > 1;
        let best = winners.iter().map(|clan| capitals(*clan)).max()?;
        winners.retain(|clan| capitals(*clan) == best);
        let names = list(winners.iter().map(|clan| &table.land.clan(*clan).name));
        let (provinces, turn, capitals) =
            (count(most, "province"), table.turn, count(best, "capital"));
        let (how, story) = match (winners.len(), level, reached) {
            (1, false, true) => {
                ("provinces taken", format!("{names} controls {provinces}, and takes the throne."))
            }
            (1, false, false) => (
                "most provinces",
                format!("After turn {turn}, {names} controls the most land: {provinces}."),
            ),
            (1, true, _) => (
                "most capitals",
                format!("Level on {provinces}, {names} prevails with {capitals}."),
            ),
            _ => (
                "shared win",
                format!("{names} each control {provinces} and {capitals}, and share the realm."),
            ),
        };
        Some(Outcome { winners, how: how.to_owned(), story })
    }

    fn finish(&mut self, outcome: Outcome) {
        (self.table.phase, self.table.outcome) = (Phase::Over, Some(outcome));
        self.clashes.clear();
        self.closing = Closing::default();
        for token in &mut self.board.tokens {
            token.held = false;
        }
    }

    /// The clan's armies go home, and its provinces are anyone's to capture.
    pub(super) fn give_up(&mut self, clan: SideId, step: &mut Step) {
        if !self.table.active.has(clan) || self.table.phase == Phase::Over {
            return;
        }
        self.table.active.set(clan, false);
        self.pull_out(&ArmyId::of(clan), step);
        for army in ArmyId::of(clan) {
            self.board.tokens[army.index()].at = None;
        }
        for owner in &mut self.board.control {
            owner.take_if(|owner| *owner == clan);
        }
        self.board.trails.retain(|trail| trail.army.clan() != clan);
        self.closing
            .questions
            .retain(|question| question.asked != clan && question.army.clan() != clan);
        let court = self.court_mut(clan);
        *court = Court { talks: court.talks, ..Default::default() };
        let name = self.table.land.clan(clan).name.clone();
        let left: Vec<SideId> = self.table.active.iter().collect();
        if let [last] = left[..] {
            let story =
                format!("{name} concedes, and {} stands alone.", self.table.land.clan(last).name);
            return self.finish(Outcome { winners: left, how: "concession".to_owned(), story });
        }
        let to = Hall::Map.audience();
        let line = || {
            format!("{} lays down its arms. Its provinces are anyone's to capture.", bold(&name))
        };
        step.tell(to, || Card::note(line()).tone(Tone::Warning));
        step.show_map(to);
    }
}

/// "Lion 5, Crane 3. 6 win."
pub fn standings(table: &Table, board: &Board) -> String {
    let clans = board
        .standings(table)
        .into_iter()
        .map(|(clan, n)| format!("{} {n}", table.land.clan(clan).name));
    let (goal, last) = (table.provinces_to_win(), table.options.turns);
    format!(
        "{}. To win: {goal}, or the most after turn {last}.",
        clans.collect::<Vec<_>>().join(", ")
    )
}
