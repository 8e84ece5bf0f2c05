//! Carrying out the orders: captures (R10), moves (R12) and Returns (R16).

use super::Rokugan;
use super::land::{ArmyId, Clans, ProvinceId};
use super::order::March;
use super::roster::Hall;
use super::state::{Token, Trail};
use crate::rules::seam::{Audience, Card, Step};
use crate::text::{bold, list};

/// What the map room is told of a close. Its lines are built only if someone will read them.
#[derive(Default)]
pub struct Report {
    watched: bool,
    captures: Vec<String>,
    moves: Vec<String>,
    failures: Vec<String>,
}

impl Report {
    pub fn new(watched: bool) -> Self {
        Self { watched, ..Self::default() }
    }

    fn captured(&mut self, line: impl FnOnce() -> String) {
        self.captures.extend(self.watched.then(line));
    }

    fn moved(&mut self, line: impl FnOnce() -> String) {
        self.moves.extend(self.watched.then(line));
    }

    pub fn failed(&mut self, line: impl FnOnce() -> String) {
        self.failures.extend(self.watched.then(line));
    }

    pub fn card(self, title: String) -> Card {
        let quiet = self.captures.is_empty() && self.moves.is_empty() && self.failures.is_empty();
        Card::new(title)
            .lines(quiet.then(|| "Every army stands.".to_owned()))
            .field("Captures", self.captures)
            .field("Moves", self.moves)
            .field("Orders that failed", self.failures)
    }
}

impl Rokugan {
    pub(super) fn order_of(&self, army: ArmyId) -> Option<March> {
        self.court(army.clan()).orders[army.slot()]
    }

    /// Why an army can neither capture nor move at this close.
    fn halted(&self, army: ArmyId) -> Option<&'static str> {
        let token = self.board.token(army);
        if token.at.is_none() {
            Some("it is off the map")
        } else {
            (token.held || self.closing.held.contains(&army)).then_some("it was held at the close")
        }
    }

    pub(super) fn capture_fault(&self, army: ArmyId, at: ProvinceId) -> Option<&'static str> {
        let elsewhere = (self.board.token(army).at != Some(at)).then_some("it is no longer there");
        let closed = !self.board.can_capture(&self.table, army.clan(), at);
        self.halted(army)
            .or(elsewhere)
            .or(closed.then_some("the province is not there for the taking"))
    }

    pub(super) fn may_return(&self, army: ArmyId) -> bool {
        let token = self.board.token(army);
        token.at.is_none() && token.back <= self.table.turn
    }

    /// The clans that cancel this army's Capture or Return.
    fn vetoes(&self, army: ArmyId) -> Clans {
        let asked = self.closing.questions.iter().filter(|question| question.army == army);
        asked
            .filter(|question| self.court(question.asked).cancels(question))
            .map(|question| question.asked)
            .collect()
    }

    fn vetoed_by(&self, clans: Clans) -> String {
        format!("vetoed by {}", list(clans.iter().map(|clan| &self.table.land.clan(clan).name)))
    }

    pub(super) fn capture(&mut self, report: &mut Report) {
        let land = &self.table.land;
        let failure = |army, at, why: &str| {
            format!("{} does not capture {}: {why}.", land.army(army), land.place(at))
        };
        let mut standing = Vec::new();
        for army in self.table.armies() {
            let Some(March::Capture { at, .. }) = self.order_of(army) else { continue };
            match (self.capture_fault(army, at), self.vetoes(army)) {
                (Some(why), _) => report.failed(|| failure(army, at, why)),
                (None, vetoes) if vetoes.count() > 0 => {
                    report.failed(|| failure(army, at, &self.vetoed_by(vetoes)))
                }
                (None, _) => standing.push((army, at)),
            }
        }
        for &(army, at) in &standing {
            if standing.iter().any(|(rival, there)| *there == at && rival.clan() != army.clan()) {
                report.failed(|| failure(army, at, "another clan claims it too"));
                continue;
            }
            let before = self.board.control[at.index()].replace(army.clan());
            if before != Some(army.clan()) {
                let from = || {
                    before.map(|clan| format!(" from {}", land.clan(clan).name)).unwrap_or_default()
                };
                report.captured(|| {
                    format!("{} takes {}{}.", land.army(army), bold(land.place(at)), from())
                });
            }
        }
    }

    pub(super) fn march(&mut self, report: &mut Report, step: &mut Step) {
        let land = &self.table.land;
        let mut trails = Vec::new();
        for army in self.table.armies() {
            let Some(to) = self.order_of(army).and_then(March::destination) else { continue };
            let from = self.board.token(army).at.filter(|from| land.touches(*from, to));
            match (self.halted(army), from) {
                (None, Some(from)) => trails.push(Trail { army, from, to, stopped: false }),
                (why, _) => report.failed(|| {
                    let why = why.unwrap_or("it no longer stands next to it");
                    format!("{} does not move to {}: {why}.", land.army(army), land.place(to))
                }),
            }
        }
        self.settle_swaps(&mut trails, report, step);
        for trail in trails.iter().filter(|trail| !trail.stopped) {
            self.board.tokens[trail.army.index()].at = Some(trail.to);
            report.moved(|| {
                format!(
                    "{}: {} → {}",
                    land.army(trail.army),
                    land.place(trail.from),
                    land.place(trail.to)
                )
            });
        }
        if step.is_watched() {
            self.note_near_misses(&trails, step);
        }
        self.board.trails = trails;
    }

    /// One 1d2 for each border that two clans cross in opposite ways.
    fn settle_swaps(&self, trails: &mut [Trail], report: &mut Report, step: &mut Step) {
        let land = &self.table.land;
        let opposed = |a: &Trail, b: &Trail| {
            (a.from, a.to) == (b.to, b.from) && a.army.clan() != b.army.clan()
        };
        let contested =
            trails.iter().filter(|a| a.from < a.to && trails.iter().any(|b| opposed(a, b)));
        let mut borders: Vec<_> = contested.map(|trail| (trail.from, trail.to)).collect();
        borders.sort();
        borders.dedup();
        for (first, second) in borders {
            let roll = step.roll(2, "swap", u32::from(first.0) << 16 | u32::from(second.0));
            let late = if roll == 1 { (second, first) } else { (first, second) };
            for index in 0..trails.len() {
                let trail = trails[index];
                let mut blockers =
                    trails.iter().filter(|other| opposed(&trail, other)).map(|other| other.army);
                let Some(blocker) = blockers.next().filter(|_| (trail.from, trail.to) == late)
                else {
                    continue;
                };
                trails[index].stopped = true;
                report.failed(|| {
                    let (army, to, blocker) = (land.army(trail.army), land.place(trail.to), land.army(blocker));
                    format!("{army} does not move to {to}: {blocker} came the other way first (1d2: {roll}).")
                });
            }
        }
    }

    fn note_near_misses(&self, trails: &[Trail], step: &mut Step) {
        let land = &self.table.land;
        let made = || trails.iter().filter(|trail| !trail.stopped);
        for left in made() {
            let missed =
                made().find(|came| came.to == left.from && came.army.clan() != left.army.clan());
            if let Some(came) =
                missed.filter(|came| self.board.owner(came.to) == Some(left.army.clan()))
            {
                let (came, at, left) =
                    (land.army(came.army), land.place(came.to), land.army(left.army));
                step.note(Audience::Chronicle, || {
                    format!("{came} marched into {at} just as {left} left it open.")
                });
            }
        }
    }

    pub(super) fn return_armies(&mut self, report: &mut Report, step: &mut Step) {
        for army in self.table.armies() {
            if self.order_of(army) != Some(March::Return) {
                continue;
            }
            let land = &self.table.land;
            let (capital, vetoes) = (land.clan(army.clan()).capital, self.vetoes(army));
            if !self.may_return(army) {
                report
                    .failed(|| format!("{} does not Return: it is not due back.", land.army(army)));
            } else if vetoes.count() > 0 {
                report.failed(|| {
                    format!("{} does not Return: {}.", land.army(army), self.vetoed_by(vetoes))
                });
            } else {
                self.board.tokens[army.index()] = Token { at: Some(capital), ..Token::default() };
                report.moved(|| format!("{} Returns at {}", land.army(army), land.place(capital)));
                if let Some(seat) = self.table.leader(army) {
                    step.note(Audience::Seat(seat), || {
                        format!("{} is back on the map.", bold(land.army(army)))
                    });
                }
            }
        }
    }

    /// Takes an army off the map for two turns (R15), and gives back the Resources that it had.
    pub(super) fn remove(&mut self, army: ArmyId, step: &mut Step) -> u32 {
        let back = self.table.turn + 2;
        self.board.tokens[army.index()] = Token { at: None, held: false, back };
        self.court_mut(army.clan()).dealt[army.slot()] = 0;
        let name = || bold(self.table.land.army(army));
        step.note(Hall::Map.audience(), || {
            format!("{} is gone. It may Return at the close of turn {back}.", name())
        });
        std::mem::take(&mut self.troops[army.index()]).resources
    }

    /// Resources come home to a Daimyo, to be dealt out again (R18).
    pub(super) fn restock(&mut self, army: ArmyId, count: u32, step: &mut Step) {
        let court = self.court_mut(army.clan());
        court.reserve += count;
        court.dealt[army.slot()] = court.dealt[army.slot()].saturating_sub(count);
        let reserve = court.reserve;
        if count > 0 {
            step.note(Hall::Court(army.clan()).audience(), || {
                let (sent, army) =
                    (crate::text::count(count, "Resource"), self.table.land.army(army));
                format!("{sent} came back from {army}. The Daimyo has {reserve} to deal out.")
            });
        }
    }
}
