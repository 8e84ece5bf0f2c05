//! Duels (T17 to T21).

use std::cmp::Ordering;

use super::{Asked, Beat, Camp, Fight, Kind, Melee};
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::model::{Act, Answer, MAX_PEOPLE, PersonId, Rank, Status, Team, Unit};
use crate::rules::tsuke::play::Scribe;

/// Keeps the keys of duels apart from those of battles.
const DUEL_KEYS: u32 = 1_000_000;

impl Tsuke {
    pub(in crate::rules::tsuke) fn challenge(
        &mut self,
        challenger: PersonId,
        log: &mut Scribe,
    ) -> Option<Fight> {
        let board = &self.board;
        let team = board[challenger].team?;
        let &Act::Duel { target, champion } = board.plan(team, Unit::Person(challenger))? else {
            return None;
        };
        let foe = &board[target];
        let is_there =
            foe.is_active() && foe.team != Some(team) && foe.spot == board[challenger].spot;
        if !is_there || self.dusk.spared.contains(&target) {
            let why =
                if is_there { "has withdrawn from a duel today" } else { "is not to be found" };
            log.about(board, challenger, || {
                format!("{}'s challenge lapses: {} {why}.", board.name(challenger), foe.name.full)
            });
            return None;
        }
        // Two who challenge each other fight one duel.
        let answer = match foe.team.and_then(|team| board.plan(team, Unit::Person(target))) {
            Some(&Act::Duel { target, champion }) if target == challenger => Some(champion),
            _ => None,
        };
        let camps =
            Melee::camps(board, challenger, champion, target, answer.flatten(), &self.dusk.spared);
        if answer.is_some() {
            self.stand_down(target);
        }
        if self.board[target].is_free() {
            self.board[target].hostile = true;
        }
        Some(self.duel(camps))
    }

    /// Spends a character's challenge, without sending them along with whomever they serve.
    fn stand_down(&mut self, id: PersonId) {
        for plan in self.board.plans.iter_mut().filter(|plan| plan.unit == Unit::Person(id)) {
            if matches!(plan.act, Act::Duel { .. }) {
                plan.act = Act::Wait;
            }
        }
    }

    pub(super) fn duel(&mut self, camps: [Camp; 2]) -> Fight {
        let key = camps
            .iter()
            .filter_map(|camp| camp.chief)
            .fold(0, |key, id| key * MAX_PEOPLE as u32 + id.piece());
        let mut fight = Fight::new(Kind::Duel, DUEL_KEYS + key, camps);
        for &(behind, champion) in fight.camps.iter().flat_map(|camp| &camp.line) {
            self.dusk.fought.push(behind);
            fight.beats.extend(champion.map(|champion| Beat::StandsIn { champion, behind }));
        }
        fight
    }

    pub(super) fn duel_is_decided(&self, fight: &mut Fight) -> bool {
        let melee = Melee::of(&self.board, fight);
        for (camp, line) in fight.camps.iter_mut().zip(&melee.0) {
            camp.beaten |= line.is_empty();
        }
        melee.0.iter().any(Vec::is_empty)
    }

    pub(super) fn duel_round(&mut self, fight: &mut Fight, asked: &[Asked], log: &mut Scribe) {
        let melee = Melee::of(&self.board, fight);
        let picks =
            asked.iter().filter(|it| melee.picker() == Some(it.camp)).filter_map(
                |asked| match asked.answer {
                    Some(Answer::Pair(friend, foe)) => Some((friend, foe)),
                    _ => None,
                },
            );
        for [a, b] in melee.pairs(&picks.collect::<Vec<_>>()) {
            let (dice, result) = fight.roll_contest(["duel", "battle"], log);
            for (id, result) in [(a.id, result), (b.id, result.reverse())] {
                self.note_luck(id, 0.5, f64::from(result as i8 + 1) / 2.0, log);
            }
            let lost = [
                if result.is_le() { b.damage } else { 0 },
                if result.is_ge() { a.damage } else { 0 },
            ];
            let left = [self.wound(a.id, lost[0]), self.wound(b.id, lost[1])];
            fight.beats.push(Beat::Blows {
                round: fight.round,
                pair: [a.id, b.id],
                dice,
                lost,
                left,
            });
        }
        self.bury(fight, log);
    }

    fn wound(&mut self, id: PersonId, damage: u32) -> u32 {
        let stats = &mut self.board[id].stats;
        stats.body = stats.body.saturating_sub(damage);
        stats.body
    }

    fn bury(&mut self, fight: &mut Fight, log: &mut Scribe) {
        for camp in &fight.camps {
            for &(id, _) in &camp.line {
                if self.board[id].is_active() && self.board[id].stats.body == 0 {
                    self.fall(id, Status::Slain, log);
                    fight.beats.push(Beat::Slain(id));
                    let behind = camp.line.iter().filter(|(_, champion)| *champion == Some(id));
                    fight.beats.extend(behind.map(|(id, _)| Beat::StepsIn(*id)));
                }
            }
        }
    }

    /// T26: a side wants out when one who must fight the next round is at their figure or below.
    pub(super) fn duel_stance(&self, fight: &Fight, camp: usize, team: Team) -> Answer {
        let (board, melee) = (&self.board, Melee::of(&self.board, fight));
        let hurt = melee.pairs(&[]).into_iter().map(|pair| pair[camp]).find(|duelist| {
            let figure =
                board.stance(team, Some(duelist.id)).and_then(|stance| stance.withdraw_body);
            duelist.body
                <= figure
                    .or(board.land.habits.withdraw_body)
                    .unwrap_or(board[duelist.id].stats.max_body() / 2)
        });
        let Some(hurt) = hurt else { return Answer::FightOn };
        let line = &melee.0[camp];
        let mut guards = board
            .stance(team, Some(hurt.id))
            .map(|stance| stance.rearguard.clone())
            .unwrap_or_default();
        guards.retain(|id| line.iter().any(|duelist| duelist.id == *id));
        if guards.is_empty() || guards.len() == line.len() {
            Answer::Withdraw
        } else {
            Answer::Rearguard(guards)
        }
    }

    /// Says whether the whole side got away.
    pub(super) fn leave_duel(
        &mut self,
        fight: &mut Fight,
        camp: usize,
        answer: &Answer,
        log: &mut Scribe,
    ) -> bool {
        let melee = Melee::of(&self.board, fight);
        let mut leaving: Vec<PersonId> = melee.0[camp].iter().map(|duelist| duelist.id).collect();
        if let Answer::Rearguard(guards) = answer {
            leaving.retain(|id| !guards.contains(id));
            fight.beats.push(Beat::Rearguard { camp, who: guards.clone(), troops: 0 });
            fight.camps[camp].line = guards.iter().map(|id| (*id, None)).collect();
            fight.camps[camp].rearguard = true;
        } else {
            let result = self.try_to_withdraw(fight, camp, log);
            for pair in melee.pairs(&[]).into_iter().filter(|_| result.is_le()) {
                let (on, lost) = (pair[camp].id, pair[1 - camp].damage);
                let left = self.wound(on, lost);
                fight.beats.push(Beat::Hit { on, lost, left });
            }
            self.bury(fight, log);
            if result == Ordering::Less {
                return false;
            }
            fight.camps[camp].beaten = true;
        }
        for id in leaving {
            self.stand_down(id);
            self.dusk.spared.extend((camp == 1).then_some(id));
            let person = &self.board[id];
            if person.rank == Rank::Leader
                && (1..=melee.0[1 - camp][0].damage).contains(&person.stats.body)
            {
                log.aside(|| {
                    format!(
                        "{} leaves a duel with {} Body: one more blow would have ended the war.",
                        person.name.full, person.stats.body
                    )
                });
            }
        }
        !fight.camps[camp].rearguard
    }
}
