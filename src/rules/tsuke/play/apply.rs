//! Carrying out an order. A day's action is only noted; everything else happens at once.

use super::Scribe;
use crate::rules::seam::{Actor, Seat};
use crate::rules::tsuke::model::{Act, Gift, Item, ItemKind, Order, PersonId, Plan, Unit};
use crate::rules::tsuke::{Tsuke, words};
use crate::text::{bold, list};

impl Tsuke {
    pub fn carry_out(&mut self, by: Actor, order: &Order, log: &mut Scribe) {
        match by {
            Actor::Seat(seat) => self.player_order(seat, order, log),
            Actor::Gm => self.gm_order(order, log),
        }
        let changes_nothing_seen = matches!(
            order,
            Order::Plan(..)
                | Order::Cancel(_)
                | Order::Focus(_)
                | Order::LookFar
                | Order::Stance(_)
                | Order::Answer(_)
        );
        if !changes_nothing_seen {
            self.look();
        }
    }

    fn player_order(&mut self, seat: Seat, order: &Order, log: &mut Scribe) {
        let Some(player) = self.board.player_mut(seat) else { return };
        let (team, own) = (player.team, Unit::Person(player.plays));
        player.acted = true;
        match order {
            Order::Focus(unit) => {
                (player.focus, player.looks_far) = (Some(*unit).filter(|unit| *unit != own), false)
            }
            Order::LookFar => player.looks_far = true,
            Order::Stance(stance) => player.stance = stance.clone(),
            Order::Plan(unit, act) => {
                player.looks_far = false;
                self.board.plans.retain(|plan| (plan.team, plan.unit) != (team, *unit));
                self.board.plans.push(Plan { team, unit: *unit, act: act.clone() });
                // A later order replaces a march, so that followers fall in again at once.
                if let (Unit::Person(id), Act::Wait) = (unit, act) {
                    self.board[*id].bound = None;
                }
            }
            Order::Cancel(unit) => {
                self.board.plans.retain(|plan| (plan.team, plan.unit) != (team, *unit))
            }
            Order::Answer(answer) => self.answer(seat, answer),
            Order::Class { class, name } => {
                self.choose_class(seat, *class, name.clone(), log);
                self.show_dice(seat, log);
            }
            Order::Point(point) => self.move_point(seat, *point),
            Order::TakeOver(id) => self.take_over(seat, *id),
            Order::Recruit(offer) => self.offer(*offer, log),
            Order::Retract(offer) => self.board.offers.retain(|made| made != offer),
            Order::Lure { by, target } => {
                self.board.lures.retain(|(lurer, _)| lurer != by);
                self.board.lures.extend(target.map(|target| (*by, target)));
            }
            Order::Use { by, slot, on } => {
                if let Some(item) = self.board.part_with(*by, *slot) {
                    self.use_up(&item, *by, *on, log);
                }
            }
            Order::Give { by, to, gold, slot } => {
                let gift = Gift {
                    gold: *gold,
                    item: slot.and_then(|slot| self.board.part_with(*by, slot)),
                };
                self.board[*by].gold -= gold;
                self.settle(*by);
                self.receive(*to, &gift);
                let line = || {
                    format!(
                        "{} gives {} to {}.",
                        self.board.name(*by),
                        words::gift(&gift),
                        self.board.name(*to)
                    )
                };
                log.side(team, line);
                if self.board.commander(*to) != Some(seat) {
                    log.player(&self.board, *to, line);
                }
            }
            _ => {}
        }
    }

    fn gm_order(&mut self, order: &Order, log: &mut Scribe) {
        match order {
            Order::Spawn { encounter, at } => self.spawn(*encounter, *at, log),
            Order::Invent(invention) => self.invent(invention, log),
            Order::Claim { encounter, claimed } => self.board[*encounter].claimed = *claimed,
            Order::Judge { offer, accept, words } => {
                self.judge(*offer, *accept, words.as_deref(), log)
            }
            Order::Grant { to, gift } => {
                self.receive(*to, gift);
                log.about(&self.board, *to, || {
                    format!("The GM gives {} {}.", self.board.name(*to), words::gift(gift))
                });
            }
            Order::Take { from, slot } => {
                if let Some(item) = self.board.part_with(*from, *slot) {
                    log.about(&self.board, *from, || {
                        format!("The GM takes {} from {}.", item.name, self.board.name(*from))
                    });
                }
            }
            _ => {}
        }
    }

    pub(super) fn receive(&mut self, to: PersonId, gift: &Gift) {
        self.settle(to);
        self.board[to].gold = self.board[to].gold.saturating_add(gift.gold);
        if let Some(item) = &gift.item {
            self.board.gain(to, item.clone());
        }
    }

    /// Moves all that one character carries to another, and says what it was if anyone listens.
    pub(in crate::rules::tsuke) fn hand_all(
        &mut self,
        from: PersonId,
        to: PersonId,
        log: &Scribe,
    ) -> Option<String> {
        let gold = std::mem::take(&mut self.board[from].gold);
        let mut gifts = Vec::from_iter((gold > 0).then_some(Gift { gold, item: None }));
        while let Some(item) = self.board.part_with(from, 0) {
            gifts.push(Gift { gold: 0, item: Some(item) });
        }
        gifts.iter().for_each(|gift| self.receive(to, gift));
        (log.step.is_watched() && !gifts.is_empty()).then(|| list(gifts.iter().map(words::gift)))
    }

    /// T4.
    fn use_up(&mut self, item: &Item, by: PersonId, on: PersonId, log: &mut Scribe) {
        self.settle(on);
        while let Some(slot) = self.curse_on(on).filter(|_| item.lifts) {
            self.board.part_with(on, slot);
        }
        self.board[on].stats.change(item.body, item.damage);
        self.board[on].stats.heal(item.heal.saturating_add_signed(item.body.max(0)));
        log.about(&self.board, on, || {
            let (user, target) = (self.board.name(by), self.board.name(on));
            let (name, stats) = (bold(&item.name), words::stats(self.board[on].stats));
            match item.scry {
                true => format!("{user} uses {name}."),
                false if by == on => format!("{user} uses {name}: {stats}."),
                false => format!("{user} uses {name} on {target}: {stats}."),
            }
        });
        if let Some(team) = self.board[by].team.filter(|_| item.scry) {
            for id in self.hidden_from(team) {
                self.glimpse(id, team);
                let place = || self.board.land.place(self.board[id].spot);
                log.about(&self.board, by, || {
                    format!("It shows {} {}.", bold(self.board.name(id)), place())
                });
            }
        }
    }

    fn curse_on(&self, id: PersonId) -> Option<usize> {
        self.board.things_of(id).position(|item| item.kind == ItemKind::Curse)
    }
}
