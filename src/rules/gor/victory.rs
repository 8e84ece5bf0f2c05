//! How battles and wars end (G25, G27, G28).

use std::cmp::Ordering;
use std::sync::Arc;

use super::Gor;
use super::squad::{Ground, SIDES, Status, Zone, foe};
use super::war::{Phase, War};
use crate::rules::seam::{Audience, Card, Outcome, SideId, Step};
use crate::text::{bold, count, list};

/// G27.
pub const QUIET_ROUNDS: u32 = 3;

impl Gor {
    /// Ends the battle or the war if it is decided, and posts the close's card with the verdict.
    pub(super) fn judge(&mut self, card: Option<Card>, step: &mut Step) {
        let war = Arc::make_mut(&mut self.war);
        let mut verdict = Vec::new();
        if !war.judge_ubars(&mut verdict) {
            war.judge_battle(&mut verdict);
        }
        if matches!(war.phase, Phase::Camp { .. }) {
            war.turn += 1;
            self.turn_sheets();
        }
        if let Some(card) = card {
            step.tell(Audience::All, || card.field("Outcome", verdict));
            step.show_map(Audience::All);
        }
    }

    pub(super) fn turn_sheets(&mut self) {
        for sheet in &mut self.sheets {
            *sheet = sheet.turned();
        }
    }
}

impl War {
    /// Whether the loss of an Ubar has ended the war.
    pub fn judge_ubars(&mut self, verdict: &mut Vec<String>) -> bool {
        let fallen = SIDES.map(|side| self.ubar(side).filter(|ubar| !self[*ubar].is_free()));
        match fallen {
            [None, None] => return false,
            [Some(_), Some(_)] => self.end(
                None,
                "both Ubars lost",
                "Both Ubars were lost in the same round.".into(),
                verdict,
            ),
            [Some(ubar), None] | [None, Some(ubar)] => {
                let squad = &self[ubar];
                let (how, deed) = match squad.status {
                    Status::Captured => ("Ubar captured", "is captured"),
                    _ => ("Ubar killed", "has fallen"),
                };
                let story =
                    format!("{}, the Ubar of {}, {deed}.", squad.name, self.side_name(squad.side));
                self.end(Some(foe(squad.side)), how, story, verdict);
            }
        }
        true
    }

    fn judge_battle(&mut self, verdict: &mut Vec<String>) {
        let gone = SIDES.map(|side| self.army(side).next().is_none());
        let (victor, why) = match gone {
            [false, false] if self.battle.quiet < QUIET_ROUNDS => return,
            [false, false] => {
                (self.favoured(), "Three rounds have passed with no damage and no move.".to_owned())
            }
            [true, true] => (self.favoured(), "Both sides have quit the battle.".to_owned()),
            [first_gone, _] => {
                let loser = SIDES[usize::from(!first_gone)];
                (
                    Some(foe(loser)),
                    format!("{} has no squad left in the battle.", self.side_name(loser)),
                )
            }
        };
        let Some(victor) = victor else {
            return self.end(
                None,
                "standstill",
                format!("{why} Neither side has the upper hand."),
                verdict,
            );
        };
        let loser = foe(victor);
        let last_stand = self.last_stand(loser);
        self.city_mut(loser).defeats += 1;
        verdict.push(format!(
            "{why} {}",
            bold(format!("{} wins battle {}.", self.side_name(victor), self.battle.number))
        ));
        let (winner, beaten) = (self.side_name(victor), self.side_name(loser));
        if self.battle.ground == Ground::Siege && self.defends(loser) {
            self.end(
                Some(victor),
                "city taken",
                format!("{winner} has taken the city of {beaten}."),
                verdict,
            );
        } else if last_stand {
            let story = format!(
                "{beaten} has lost {}, and sues for peace.",
                count(self.city(loser).defeats, "battle")
            );
            self.end(Some(victor), "battles lost", story, verdict);
        } else {
            for side in SIDES.into_iter().filter(|side| gone[side.index()]) {
                self.free_prisoners_of(side, verdict);
            }
            self.stand_down(Phase::Camp { victor });
        }
    }

    /// Who takes a battle that neither side has won: the homeland, or else the stronger.
    pub fn favoured(&self) -> Option<SideId> {
        let [first, second] = SIDES.map(|side| self.survivors(side));
        self.home.or(match first.cmp(&second) {
            Ordering::Greater => Some(SIDES[0]),
            Ordering::Less => Some(SIDES[1]),
            Ordering::Equal => None,
        })
    }

    pub fn end(
        &mut self,
        winner: Option<SideId>,
        how: &str,
        story: String,
        verdict: &mut Vec<String>,
    ) {
        if let Some(winner) = winner {
            self.free_prisoners_of(foe(winner), verdict);
        }
        self.outcome =
            Some(Outcome { winners: winner.into_iter().collect(), how: how.to_owned(), story });
        self.stand_down(Phase::Over);
    }

    fn stand_down(&mut self, phase: Phase) {
        self.phase = phase;
        for squad in self.squads.iter_mut().filter(|squad| squad.in_battle()) {
            squad.set_status(Status::Fighting);
        }
    }

    /// G25.
    fn free_prisoners_of(&mut self, captor: SideId, verdict: &mut Vec<String>) {
        let held: Vec<_> =
            self.of(foe(captor)).filter(|id| self[*id].status == Status::Captured).collect();
        if held.is_empty() {
            return;
        }
        let names = self.names();
        verdict.push(format!(
            "The prisoners of {} go free: {}.",
            self.side_name(captor),
            list(held.iter().map(|id| &names[id.0]))
        ));
        for id in held {
            self[id].set_status(Status::Fighting);
            self[id].zone = Zone::Line;
        }
    }
}
