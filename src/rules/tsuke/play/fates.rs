//! Death and capture (T29), and the ways to win (T30 to T34).

use super::Scribe;
use crate::rules::seam::Outcome;
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::model::{
    Control, Knows, PersonId, Phase, Rank, Rout, Spot, Status, Team, Unit, Watcher,
};
use crate::text::{bold, code, count};

/// T33: the Lord must have more than this many troops to each of the Prince's.
const ROUT_ODDS: u32 = 5;

impl Tsuke {
    /// Undoes a character's ties: orders, offers, followers and the command of troops.
    pub(super) fn loosen(&mut self, id: PersonId) {
        let board = &mut self.board;
        let (team, spot) = (board[id].team, board[id].spot);
        let heir = board[id]
            .serves
            .filter(|master| board[*master].spot == spot && board[*master].team == team);
        board.regroup(u32::MAX, |band| band.holder == Some(id), |band| band.holder = heir);
        let master = board[id]
            .serves
            .or(team.map(|team| board.leader(team).id))
            .filter(|master| *master != id);
        for follower in board.people.iter_mut().filter(|person| person.serves == Some(id)) {
            if follower.team.is_none() && follower.spot.town().is_none() {
                follower.spot = Spot::Nowhere;
            }
            follower.serves = master.filter(|_| follower.team.is_some());
        }
        (board[id].serves, board[id].bound) = (None, None);
        board.plans.retain(|plan| plan.unit != Unit::Person(id));
        board.offers.retain(|offer| offer.by != id && offer.ally != id);
        board.lures.retain(|(lurer, _)| *lurer != id);
    }

    pub(super) fn remove(&mut self, id: PersonId, status: Status) {
        self.loosen(id);
        self.board[id].status = status;
    }

    /// A character is slain or captured. The caller looks for a victory, since two may fall at
    /// once.
    pub(in crate::rules::tsuke) fn fall(&mut self, id: PersonId, status: Status, log: &mut Scribe) {
        let lost: u32 = self
            .board
            .detach(u32::MAX, |band| band.source == Some(id))
            .iter()
            .map(|it| it.troops)
            .sum();
        let board = &self.board;
        let (person, fate) = (&board[id], status.name());
        let is_famous = !person.is_follower();
        if is_famous {
            log.public(|| format!("{} is {fate}.", bold(board.name(id))));
        }
        if person.rank != Rank::Leader {
            log.about(board, id, || {
                let next = format!(" Their player may roll anew, with {}.", code("/tsuke roll"));
                let secret =
                    if person.secret.is_some() { ", and their secret is lost" } else { "" };
                format!(
                    "{} is {fate}{secret}.{}",
                    bold(board.name(id)),
                    if is_famous { next.as_str() } else { "" }
                )
            });
        }
        if lost > 0 {
            log.public(|| {
                format!(
                    "{} is {fate}, and the {} they brought melt away.",
                    board.name(id),
                    count(lost, "troop")
                )
            });
        }
        self.remove(id, status);
        if status == Status::Slain {
            self.board[id].stats.body = 0;
        }
        for watcher in Watcher::ALL {
            if is_famous || lost > 0 {
                self.hear_of(id, watcher);
            } else if self.board[id].seen[watcher.index()]
                .is_some_and(|seen| seen.now && seen.stats.is_some())
            {
                let is_beside = |team| self.board.senior_at(team, self.board[id].spot).is_some();
                if watcher.0.is_some_and(is_beside) {
                    self.witness(id, watcher, Knows::Name);
                }
            }
        }
    }

    pub fn end(&mut self, winner: Option<Team>, how: &str, story: String) {
        if self.board.outcome.is_none() {
            let winners = winner.map(Team::side).into_iter().collect();
            self.board.outcome = Some(Outcome { winners, how: how.to_owned(), story });
            self.board.phase = Phase::Over;
        }
    }

    pub(in crate::rules::tsuke) fn is_over(&self) -> bool {
        self.board.outcome.is_some()
    }

    /// T30.
    pub(in crate::rules::tsuke) fn check_leaders(&mut self) {
        let board = &self.board;
        let (loser, story) = match Team::BOTH.map(|team| board.leader(team).is_active()) {
            [true, true] => return,
            [false, false] => {
                let [prince, lord] = board.leaders.map(|id| board.name(id));
                let story = format!(
                    "{prince} and {lord} fall together, and the province is left to the crows."
                );
                return self.end(None, "both leaders fell", story);
            }
            [false, true] => (Team::Prince, "The rising ends with him."),
            [true, false] => {
                (Team::Lord, "His captains lay down their arms, and the province is the Prince's.")
            }
        };
        let leader = board.leader(loser);
        let (fate, place) = (leader.status.name(), board.land.place(leader.spot));
        let story = format!("{} is {fate} {place}. {story}", leader.name.full);
        self.end(Some(loser.enemy()), &format!("{} {fate}", loser.name()), story);
    }

    /// T33, after a battle that the Prince was in.
    pub(in crate::rules::tsuke) fn check_rout(&mut self, beaten: bool, log: &mut Scribe) {
        let [prince, lord] = Team::BOTH.map(|team| self.board.total(team));
        let outnumbered = lord > ROUT_ODDS * prince;
        let routed = match self.board.options.rout {
            Rout::Both => beaten && outnumbered,
            Rout::Either => beaten || outnumbered,
        };
        let name = &self.board.leader(Team::Prince).name.full;
        if routed {
            let how = if beaten { "is beaten in the field" } else { "is hopelessly outnumbered" };
            let story = format!(
                "{name} {how}, with {} left against {lord}. The rising is over.",
                count(prince, "troop")
            );
            self.end(Some(Team::Lord), "Prince routed", story);
        } else if beaten && lord + ROUT_ODDS > ROUT_ODDS * prince {
            log.aside(|| {
                format!(
                    "With one troop fewer, {name} would have been routed: {prince} against {lord}."
                )
            });
        }
    }

    /// T31, T32 and T34.
    pub(super) fn check_day(&mut self) {
        let board = &self.board;
        let (capital, towns) = (board.land.capital, board.towns_held(Team::Prince));
        let [prince, lord] = board.leaders.map(|id| board.name(id));
        let is_there = board.leader(Team::Prince).spot == Spot::Town(capital);
        let (winner, how, story) = if is_there
            && board.control(capital) == Control::Held(Team::Prince)
        {
            let story = format!(
                "{prince} rides into {} at the head of his troops, and rules from it.",
                board.town(capital)
            );
            (Team::Prince, "capital taken", story)
        } else if towns >= board.options.towns_to_win {
            let story = format!(
                "{prince} holds {}. The province has chosen, and {lord} rules no more.",
                count(towns, "town")
            );
            (Team::Prince, "towns held", story)
        } else if board.day >= board.options.days {
            let days = count(board.day, "day");
            let story = format!(
                "After {days} the Shogun sends aid, and the rising is put down. It is a hollow win: the Shogun then retires {lord}."
            );
            (Team::Lord, "time ran out", story)
        } else {
            return;
        };
        self.end(Some(winner), how, story);
    }

    pub(in crate::rules::tsuke) fn note_luck(
        &self,
        id: PersonId,
        expected: f64,
        got: f64,
        log: &mut Scribe,
    ) {
        if let Some(seat) = log.step.is_watched().then(|| self.board.commander(id)).flatten() {
            log.step.luck(seat, expected, got);
        }
    }
}
