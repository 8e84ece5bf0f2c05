//! Turns, goes and initiative (M15, M19, M20, M24).

use super::Play;
use crate::rules::medieval::chance::{Number, passes};
use crate::rules::medieval::computer::greedy;
use crate::rules::medieval::deck::{self, Held};
use crate::rules::medieval::field::board::{Board, Phase};
use crate::rules::medieval::field::grid::THREAT;
use crate::rules::medieval::field::movement::Survey;
use crate::rules::medieval::field::pieces::{Doings, PersonId, Retainer, UnitId};
use crate::rules::medieval::order::{Matter, Task};
use crate::rules::medieval::speech::{side_colour, status};
use crate::rules::seam::{Audience, Card, Seat, Tone};
use crate::text::{bold, count};

impl Board {
    pub fn initiative(&self, who: PersonId) -> Number {
        let person = &self[who];
        let markers = person.markers.min(100) as i8;
        let why = if markers == 1 { "marker" } else { "markers" };
        Number::new(i32::from(person.rank) + 10).with(person.wounded, -5, "wound").with(
            markers > 0,
            -markers,
            why,
        )
    }

    /// Gives a commander a marker, or if he is lost the highest left, and says who got it (M18).
    pub fn add_marker(&mut self, commander: PersonId) -> Option<PersonId> {
        let who =
            if self[commander].commands() { commander } else { self.highest(commander.side)? };
        self[who].markers = self[who].markers.saturating_add(1);
        Some(who)
    }

    /// The highest in rank who still commands; a free man before a captive.
    pub fn highest(&self, side: u8) -> Option<PersonId> {
        let commanding = self.persons(side).filter(|(_, person)| person.commands());
        commanding
            .min_by_key(|(_, person)| (!person.is_free(), std::cmp::Reverse(person.rank)))
            .map(|(id, _)| id)
    }
}

impl Play<'_, '_> {
    pub(super) fn begin_turn(&mut self) {
        let board = &mut self.game.board;
        for army in &mut board.armies {
            army.units.iter_mut().for_each(|unit| unit.turn = Doings::default());
            army.persons.iter_mut().for_each(|person| person.has_ridden = false);
        }
        // At a real table the armies are near unless a player says otherwise.
        (board.lull.near, board.lull.combat) = (!board.is_grid(), false);
        let first = board.first;
        self.begin_go(first);
    }

    fn begin_go(&mut self, side: u8) {
        let board = &mut self.game.board;
        (board.phase, board.active) = (Phase::Between, side);
        for unit in &mut board.army_mut(side).units {
            (unit.trail.from, unit.trail.shot_at) = (Some(unit.at), None);
        }
        if let Some(heir) = board.highest(side).filter(|_| !board[board.warlord(side)].commands()) {
            board.army_mut(side).warlord = heir.n;
            self.say(|board| format!("{} takes command as Warlord.", bold(board.who(heir))));
            self.hand_over_lines(side);
        }
        let board = &mut self.game.board;
        let checks: Vec<_> = board.persons(side).map(|(who, _)| Task::Initiative(who)).collect();
        board.agenda.extend(checks.into_iter().chain([Task::OpenGo]));
    }

    /// The lines of lost personalities go to the Warlord (M15).
    pub(super) fn hand_over_lines(&mut self, side: u8) {
        let army = self.game.board.army_mut(side);
        for unit in army
            .units
            .iter_mut()
            .filter(|unit| !army.persons[usize::from(unit.commander)].commands())
        {
            unit.commander = army.warlord;
        }
    }

    pub(super) fn initiative(&mut self, who: PersonId) {
        if !self.game.board[who].commands() {
            return;
        }
        let number = self.game.board.initiative(who);
        let (roll, passed) = self.check(who, number.value(), "initiative", who.key());
        if passed { self.deal(who, roll) } else { self.consult(who, Matter::Initiative { roll }) }
    }

    pub(super) fn deal(&mut self, who: PersonId, roll: u32) {
        let board = &mut self.game.board;
        let number = board.initiative(who);
        let full = if board.warlord(who.side) == who { 5 } else { 3 } + usize::from(roll == 1);
        let over = (roll as i32 - number.value()).max(0) as usize;
        let passed = passes(roll, number.value());
        let due = if passed { full } else { full.saturating_sub(1 + over.div_ceil(5)) };
        board[who].markers = 0;
        self.give_cards(who, due);
        self.game.deck.discard_to(who, full);
        self.recount(who.side);
        self.say(|board| {
            let (name, verdict, held) =
                (bold(board.who(who)), if passed { "" } else { ", fails" }, board[who].cards);
            let holds = if usize::from(held) == due {
                String::new()
            } else {
                format!(", and holds {held}")
            };
            format!(
                "{name}: initiative {number}, rolls {roll}{verdict} → draws {}{holds}.",
                count(due, "card")
            )
        });
    }

    pub fn give_cards(&mut self, by: PersonId, cards: usize) {
        for _ in 0..cards {
            let card = self.game.deck.draw(self.step, "secret command card", by.key());
            self.game.deck.held.extend(card.map(|card| Held { by, card, on: None }));
        }
    }

    /// A retainer has his master's lowest card drawn again (M17).
    pub(super) fn redraw(&mut self, who: PersonId, retainer: Retainer) {
        self.game.board[who].retainers[retainer as usize] = false;
        let Some(index) = deck::lowest(&self.game.deck.held, who, 0) else { return };
        let old = self.game.deck.held[index].card;
        let new = self.game.deck.draw(self.step, "secret command card", who.key()).unwrap_or(old);
        self.game.deck.held[index].card = new;
        self.game.deck.used.extend((new != old).then_some(old));
        self.confide(who.side, |board| {
            Card::note(format!("{} gives up {old}, and draws {new}.", board.who(who)))
        });
        let board = &self.game.board;
        self.step.note(Audience::All, || {
            format!("{}'s {} has a card drawn again.", board.who(who), retainer.name())
        });
    }

    pub(super) fn open_go(&mut self) {
        let board = &mut self.game.board;
        board.phase = Phase::Go;
        let side = board.active;
        for seat in board.seats(side).filter(|seat| Some(*seat) != self.actor) {
            self.step.tell(Audience::Seat(seat), || status::go_opens(board, self.lines.clone()));
        }
        self.post(Tone::Colour(side_colour(side)), |board| {
            format!("{}'s go", board.side_name(side))
        });
        if self.game.board.is_grid() {
            self.step.show_map(Audience::All);
        }
    }

    pub(super) fn delegated(&mut self, seat: Seat, line: Option<PersonId>) {
        let Some(order) = greedy::command(&self.game.board, &self.game.deck.held, seat, line)
        else {
            return;
        };
        self.game.board.agenda.push_front(Task::Delegated(seat, line));
        self.manage(&order, true);
    }

    pub fn close_go(&mut self) {
        let board = &mut self.game.board;
        board.phase = Phase::Between;
        for unit in board.armies.iter_mut().flat_map(|army| &mut army.units) {
            unit.trail.fallen[usize::from(board.active)] = unit.fallen();
        }
        let units: Vec<UnitId> =
            board.units(board.active).map(|(id, _)| id).filter(|_| board.is_grid()).collect();
        board.agenda.extend(units.iter().copied().map(Task::Impetuous));
        board.agenda.extend(units.into_iter().map(Task::FightOn).chain([Task::EndGo]));
        self.run();
    }

    /// M20.
    pub(super) fn impetuous(&mut self, id: UnitId) {
        let board = &self.game.board;
        let Some(target) = board.lure(id) else { return };
        let survey = Survey::new(board, id.side);
        let (charge, nearest) = (survey.charge(id, target), survey.nearest(id, board[target].at));
        if let Ok(approach) = charge {
            self.post_notes();
            self.say(|board| format!("Nobody holds {} back.", board.name(id)));
            self.charge(id, target, approach);
        } else if let Some(at) = nearest {
            let board = &mut self.game.board;
            (board[id].at, board[id].facing) = (at, at.towards(board[target].at));
            self.say(|board| {
                format!(
                    "Nobody holds {} back: they rush to {at}, at {}.",
                    board.name(id),
                    board.name(target)
                )
            });
        }
    }

    pub(super) fn end_go(&mut self) {
        self.post_notes();
        self.game.deck.gather();
        let board = &mut self.game.board;
        for unit in board.armies.iter_mut().flat_map(|army| &mut army.units) {
            unit.turn.spent = 0;
        }
        let is_near =
            |(id, _)| board.enemies(id).any(|(_, foe)| foe.at.distance(board[id].at) <= THREAT);
        board.lull.near |= board.is_grid() && board.units(0).any(is_near);
        if board.active == board.first {
            let second = 1 - board.first;
            return self.begin_go(second);
        }
        self.count_lull();
        if self.game.board.phase != Phase::Over {
            self.game.board.turn += 1;
            self.begin_turn();
        }
    }
}
