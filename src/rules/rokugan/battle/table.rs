//! The battle that Warlords play elsewhere, and report (R20).

use super::melee::Melee;
use super::{Claim, Fight, Stage};
use crate::rules::rokugan::land::{ArmyId, Land};
use crate::rules::rokugan::order::Act;
use crate::rules::seam::{Actor, Audience};
use crate::text::code;

pub const LATE_ARRIVALS: &str = "The newcomers take two production turns at once, only bringing cards into play: \
    Events, and actions other than making gold, are discarded. Then the first of them acts.";

impl Claim {
    pub fn elimination(winner: ArmyId, loser: ArmyId) -> Self {
        Self { winner, eliminated: vec![loser], outright: false, unconfirmed: vec![loser] }
    }

    pub fn win(fight: &Fight, winner: ArmyId, spared: &[ArmyId]) -> Self {
        let eliminated = fight.opponents(winner).filter(|army| !spared.contains(army)).collect();
        Self { winner, eliminated, outright: true, unconfirmed: fight.opponents(winner).collect() }
    }

    fn agrees_with(&self, other: &Self) -> bool {
        (self.winner, &self.eliminated, self.outright)
            == (other.winner, &other.eliminated, other.outright)
    }

    pub fn text(&self, land: &Land) -> String {
        let (winner, losers) =
            (land.army(self.winner), land.armies(self.eliminated.iter().copied()));
        match (self.outright, self.eliminated.is_empty()) {
            (false, _) => format!("{winner} eliminates {losers}"),
            (true, true) => format!("{winner} wins, and spares all"),
            (true, false) => format!("{winner} wins, and eliminates {losers}"),
        }
    }
}

impl Melee<'_, '_> {
    pub fn open_table(&mut self) {
        self.say(|_| "Play it out with your Resources in play, then report the result.".to_owned());
        if self.fight.armies().any(|army| self.game.table.leader(army).is_none()) {
            self.call_gm(
                "An army there has no Warlord, so its result is yours to report or confirm",
            );
        }
    }

    fn call_gm(&mut self, why: &str) {
        let land = &self.game.table.land;
        self.step.note(Audience::Gm, || {
            let claim = self
                .fight
                .claim()
                .map(|claim| format!(" Reported: {}.", claim.text(land)))
                .unwrap_or_default();
            let (place, armies) = (land.place(self.at), land.armies(self.fight.armies()));
            let verbs = format!("the controls below, or {}", code("/rokugan report"));
            format!("Battle at {place}: {armies}.{claim} {why}, with {verbs}.")
        });
    }

    fn set_table(&mut self, claim: Option<Claim>) {
        self.fight.stage = Stage::Table { asking: true, claim };
        self.fight.step += 1;
    }

    /// Opens a new window, so that the Warlords have buttons for this turn.
    pub fn ask_again(&mut self) {
        if let Stage::Table { claim, .. } = &self.fight.stage {
            self.set_table(claim.clone());
        }
    }

    pub fn stop_asking(&mut self) {
        if let Stage::Table { asking, .. } = &mut self.fight.stage {
            *asking = false;
        }
        if self.fight.claim().is_some() {
            self.call_gm("The loser has not confirmed it, so it is yours to settle");
        }
    }

    pub fn act_at_table(&mut self, by: Actor, army: ArmyId, act: &Act) {
        match (act, self.fight.claim().cloned()) {
            (Act::Truce, _) => self.offer_truce(army),
            (Act::Done, _) => self.finish_go(army),
            (Act::Report(claim), Some(open)) if claim.agrees_with(&open) => self.confirm(by, open),
            (Act::Report(claim), _) => {
                self.set_table(Some(claim.clone()));
                self.say(|land| format!("Reported: {}.", claim.text(land)));
                self.confirm(by, claim.clone());
            }
            (Act::Confirm, Some(claim)) => self.confirm(by, claim),
            (Act::Dispute, Some(_)) => {
                if by != Actor::Gm {
                    self.call_gm("It is disputed, so you may have to settle it");
                }
                self.say(|_| "The report is disputed, and does not count.".to_owned());
                self.set_table(None);
            }
            _ => {}
        }
    }

    fn finish_go(&mut self, army: ArmyId) {
        let seat = self.fight.seats().position(|other| other == army).unwrap_or(0);
        self.fight.seated.rotate_left(seat);
        self.next_go(army);
        self.ask_again();
    }

    fn confirm(&mut self, by: Actor, mut claim: Claim) {
        let table = &self.game.table;
        claim
            .unconfirmed
            .retain(|army| by != Actor::Gm && table.leader(*army).map(Actor::Seat) != Some(by));
        if !claim.unconfirmed.is_empty() {
            self.say(|land| {
                format!(
                    "It counts once {} or the GM confirms it.",
                    land.armies(claim.unconfirmed.clone())
                )
            });
            self.fight.stage = Stage::Table { asking: true, claim: Some(claim) };
            return;
        }
        self.set_table(None);
        self.withdraw_offers();
        for &army in &claim.eliminated {
            self.eliminate(army, Some(claim.winner));
        }
        let spared: Vec<ArmyId> = self.fight.opponents(claim.winner).collect();
        if claim.outright && !spared.is_empty() {
            self.say(|land| {
                format!(
                    "{} wins, and spares {}.",
                    land.army(claim.winner),
                    land.armies(spared.clone())
                )
            });
        }
        if claim.outright && self.fight.waiting.is_empty() {
            self.ended = !spared.is_empty();
        } else if !self.fight.waiting.is_empty() {
            self.finish_go(claim.winner);
        }
    }
}
