//! Resting (T14) and recalling troops (T15).

use super::Scribe;
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::model::{Act, Band, PersonId, Spot, Team, TownId, Unit, stragglers};
use crate::text::{count, list};

/// Recalled troops sit out today's close and tomorrow's.
const WEARY_CLOSES: u8 = 2;

impl Tsuke {
    pub(super) fn rest(&mut self, head: PersonId, log: &mut Scribe) {
        let (Some(team), Some(town)) = (self.board[head].team, self.board[head].spot.town()) else {
            return;
        };
        let Some(Act::Rest { recall, troops }) = self.board.plan(team, Unit::Person(head)).cloned()
        else {
            return;
        };
        if self.dusk.fought.contains(&head) {
            return log.about(&self.board, head, || {
                format!("The fighting left {} no rest.", self.board.name(head))
            });
        }
        for id in self.board.party(head) {
            if self.board[id].stats.wounds() == 0 || self.dusk.fought.contains(&id) {
                continue;
            }
            let roll = log.step.roll(4, "rest", id.piece());
            self.note_luck(id, 0.5, f64::from(roll - 1) / 3.0, log);
            self.board[id].stats.heal(roll + 1);
            let (name, stats) = (self.board.name(id), self.board[id].stats);
            log.about(&self.board, id, || {
                format!(
                    "{name} rests and heals {roll}+1: Body {}/{}.",
                    stats.body,
                    stats.max_body()
                )
            });
        }
        if !recall.is_empty() {
            self.recall(head, team, town, &recall, troops.unwrap_or(u32::MAX), log);
        }
    }

    fn recall(
        &mut self,
        head: PersonId,
        team: Team,
        to: TownId,
        from: &[TownId],
        most: u32,
        log: &mut Scribe,
    ) {
        let open = self.board.recallable(team, to);
        let (mut called, mut total, mut sources) = (Vec::new(), 0, Vec::new());
        for &town in from {
            if !open.contains(&town) {
                let (name, why) =
                    (self.board.town(town), "they are gone, or the enemy is in the way");
                log.about(&self.board, head, || format!("No troops come from {name}: {why}."));
            } else if total < most {
                called.extend(self.board.detach(most - total, |band| band.guards(team, town)));
                total = called.iter().map(|band| band.troops).sum();
                sources.push(town);
            }
        }
        let lost = stragglers(total);
        let mut to_lose = lost;
        for band in called.iter_mut().rev() {
            let losing = to_lose.min(band.troops);
            (band.troops, to_lose) = (band.troops - losing, to_lose - losing);
        }
        for band in called {
            let weary = Band::new(team, Spot::Town(to), Some(head), band.troops);
            self.board.enlist(Band { source: band.source, weary: WEARY_CLOSES, ..weary });
        }
        let board = &self.board;
        let line = || {
            let (name, from) =
                (board.name(head), list(sources.iter().map(|town| board.town(*town))));
            let (troops, to) = (count(total, "troop"), board.town(to));
            format!(
                "{name} recalls {troops} from {from} to {to}, losing {lost}. They cannot fight tomorrow."
            )
        };
        if total > 0 {
            log.public(line);
            log.player(board, head, line);
        }
    }
}
