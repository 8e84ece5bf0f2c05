//! Shooting, melee, losses and morale (M21, M26 to M30).

use super::{PERSONAL_CHECK, Play, ROUT_CHECK};
use crate::rules::medieval::chance::{Number, randomizer};
use crate::rules::medieval::field::combat::Throw;
use crate::rules::medieval::field::morale::Factors;
use crate::rules::medieval::field::movement::{Approach, Retreat};
use crate::rules::medieval::field::pieces::{State, UnitId};
use crate::rules::medieval::order::Task;
use crate::rules::seam::Tone;
use crate::text::{bold, count, list};

impl Play<'_, '_> {
    pub(super) fn shoot(&mut self, id: UnitId, target: UnitId, second: Option<UnitId>) {
        self.post_notes();
        let targets = || [target].into_iter().chain(second);
        self.game.board[id].trail.shot_at = Some(self.game.board[target].at);
        let all = self.game.board.volley(id, target).dice;
        let spared = second.map_or(0, |_| all / 2);
        for (target, dice) in targets().zip([all - spared, spared]) {
            self.volley(id, target, Throw { dice, ..self.game.board.volley(id, target) }, "shoot");
        }
        for target in targets() {
            if self.game.board[id].is_on_table() && self.game.board.shoots_back(target, id) {
                self.game.board[target].turn.shot_back = true;
                self.marker(target);
                self.volley(target, id, self.game.board.volley(target, id), "shoot back");
            }
        }
        self.post(Tone::Fight, |board| {
            format!("{} shoot at {}", board.name(id), list(targets().map(|id| board.name(id))))
        });
    }

    /// Says whether the target stood its ground.
    fn volley(&mut self, id: UnitId, target: UnitId, throw: Throw, doing: &str) -> bool {
        self.game.board.lull.combat = true;
        let hits = self.throw(id, throw, "shooting", doing);
        let lost_stands = self.take_hits(target, hits);
        self.reckon(target, lost_stands, None);
        !lost_stands || (self.game.board[target].is_on_table() && self.test_nerve(target, id, None))
    }

    pub(super) fn charge(&mut self, id: UnitId, target: UnitId, approach: Approach) {
        let board = &mut self.game.board;
        let meets_volley = board.meets_with_volley(target, approach);
        (board[id].at, board[id].facing) = (approach.at, approach.at.towards(board[target].at));
        board.lull.near = true;
        board[id].turn.fought = true;
        board[target].turn.shot_back |= meets_volley;
        self.marker(target);
        if !meets_volley
            || self.volley(target, id, self.game.board.volley(target, id), "shoot first")
        {
            self.melee(id, target, approach);
        } else {
            self.say(|_| "The charge is stopped.".to_owned());
        }
        self.post(Tone::Fight, |board| {
            let verb = if approach.with_run { "charge" } else { "attack" };
            let flank = if approach.on_flank { " in the flank" } else { "" };
            format!("{} {verb} {}{flank}", board.name(id), board.name(target))
        });
    }

    pub(super) fn fight_on(&mut self, id: UnitId) {
        let Some((target, approach)) =
            self.game.board.opponent(id).filter(|_| !self.game.board[id].turn.fought)
        else {
            return;
        };
        self.post_notes();
        self.melee(id, target, approach);
        self.post(Tone::Fight, |board| {
            format!("{} fight on against {}", board.name(id), board.name(target))
        });
    }

    fn melee(&mut self, id: UnitId, target: UnitId, approach: Approach) {
        let board = &mut self.game.board;
        let melee = board.melee(id, target, approach);
        (board.lull.combat, board.lull.near, board[id].turn.fought, board[target].turn.fought) =
            (true, true, true, true);
        if let Some(support) = melee.support {
            self.marker(support);
            self.say(|board| {
                format!("{} lend {} a stand.", board.name(support), board.name(target))
            });
        }
        let dealt = self.throw(id, melee.attack, "melee", "strike");
        let taken = self.throw(
            target,
            melee.defence,
            "melee",
            if melee.answered { "countercharge" } else { "strike" },
        );
        let losses =
            [(target, id, self.take_hits(target, dealt)), (id, target, self.take_hits(id, taken))];
        for (unit, foe, lost_stands) in losses {
            self.reckon(unit, lost_stands, Some(foe));
        }
        let (loser, winner) = if dealt > taken { (target, id) } else { (id, target) };
        if dealt != taken && self.game.board[loser].is_on_table() {
            self.test_nerve(loser, winner, Some(winner));
        }
        let board = &mut self.game.board;
        let (at, foe) = (board[target].at, board[id]);
        if board[target].is_on_table()
            && foe.is_on_table()
            && at.distance(foe.at) == 1
            && board.opponent(target).is_none()
        {
            board[target].facing = at.towards(foe.at);
            self.say(|board| format!("{} turn to face them.", board.name(target)));
        }
    }

    /// Turns hits into lost stands (M28), and says whether any went.
    fn take_hits(&mut self, id: UnitId, hits: u8) -> bool {
        let each = self.game.board.options.hits_per_stand;
        let unit = &mut self.game.board[id];
        let hits = hits + unit.hits;
        let lost = (hits / each).min(unit.stands);
        (unit.stands, unit.hits) = (unit.stands - lost, hits % each);
        let left = unit.stands;
        if lost > 0 && left > 0 {
            self.say(|board| {
                format!("{} lose {}, and have {left}.", board.name(id), bold(count(lost, "stand")))
            });
        }
        lost > 0
    }

    /// What lost stands mean for the unit and its personalities. `foe` is its enemy in a melee.
    fn reckon(&mut self, id: UnitId, lost_stands: bool, foe: Option<UnitId>) {
        if !self.game.board[id].is_on_table() {
            self.lose_unit(id, State::Destroyed, foe);
        } else if lost_stands {
            self.imperil(id, PERSONAL_CHECK, foe);
        }
    }

    /// A personality checks once for a combat, at the worst number that it brings (M29).
    fn imperil(&mut self, id: UnitId, number: i32, captor: Option<UnitId>) {
        for who in self.game.board.leading(id).filter(|_| self.game.board.is_grid()) {
            self.perils
                .retain(|task| !matches!(task, Task::Personal { who: other, .. } if *other == who));
            self.perils.push(Task::Personal { who, number, captor });
        }
    }

    fn lose_unit(&mut self, id: UnitId, state: State, foe: Option<UnitId>) {
        self.imperil(id, ROUT_CHECK, foe);
        self.remove(id, state, foe);
    }

    /// A morale check (M21): the randomizer, then the die. `outcome` words what follows from it.
    pub(super) fn morale_check(&mut self, id: UnitId, number: Number, outcome: [&str; 2]) -> bool {
        let card = self.game.deck.turn_up(self.step, "morale", id.key());
        let by = card.map_or(0, randomizer);
        let needed = number.value() + i32::from(by);
        let (roll, passed) = self.check(self.game.board.commander(id), needed, "morale", id.key());
        self.say(|board| {
            let card = card.map(|card| format!(", {card} makes it {needed}")).unwrap_or_default();
            format!(
                "{} check morale at {number}{card}: they roll {roll} → {}.",
                board.name(id),
                outcome[usize::from(!passed)]
            )
        });
        passed
    }

    /// Says whether the unit stood (M28).
    fn test_nerve(&mut self, id: UnitId, cause: UnitId, foe: Option<UnitId>) -> bool {
        let board = &self.game.board;
        if self.morale_check(
            id,
            board.nerve(id, board.factors(id)),
            ["they stand", "they lose their nerve"],
        ) {
            return true;
        }
        self.marker(id);
        let board = &mut self.game.board;
        board[id].turn.fell_back = true;
        match board.retreat(id, board[cause].at) {
            _ if board[id].is_disordered() => self.lose_unit(id, State::Routed, foe),
            Retreat::OffTable => self.lose_unit(id, State::Gone, foe),
            Retreat::HemmedIn => {
                board[id].state = State::Disordered;
                self.say(|board| {
                    format!(
                        "{} are {}, with no room to fall back.",
                        board.name(id),
                        bold("disordered")
                    )
                });
            }
            Retreat::To(at) => {
                (board[id].state, board[id].at) = (State::Disordered, at);
                self.say(|board| {
                    format!("{} fall back to {at}, {}.", board.name(id), bold("disordered"))
                });
            }
        }
        false
    }

    pub(super) fn reorder(&mut self, id: UnitId, factors: Factors, modifier: i8) {
        let number = self.game.board.nerve(id, factors).with(modifier != 0, modifier, "other");
        if self.morale_check(id, number, ["they are in good order again", "they stay disordered"]) {
            self.game.board[id].state = State::Steady;
        }
    }
}
