//! The orders that are offered as buttons and menus. They order one unit at a time.

use super::Asker;
use crate::rules::computer::any_order;
use crate::rules::dice::FastRng;
use crate::rules::tsuke::fight::{Kind, Melee};
use crate::rules::tsuke::model::{
    Act, Answer, Class, ItemKind, March, Order, PersonId, Phase, Point, Rolled, Spot, Stance, Team,
    TownId, Unit,
};
use crate::rules::tsuke::play::{Eyes, View};

/// As many far towns as one menu holds.
const MAX_FAR: usize = 24;

pub fn orders(view: &View) -> Vec<Order> {
    let mut out = Vec::with_capacity(32);
    if view.eyes == Eyes::Gm && view.board.phase != Phase::Over {
        for &offer in &view.board.offers {
            let verdicts =
                [true, false].into_iter().filter(|accept| !accept || view.board.can_pay(offer));
            out.extend(verdicts.map(|accept| Order::Judge { offer, accept, words: None }));
        }
    }
    let Some(asker) = Asker::of(view) else { return out };
    match view.board.phase {
        Phase::Lobby => asker.makings(&mut out),
        Phase::Closing => out.extend(answers(&asker).into_iter().map(Order::Answer)),
        Phase::Over => {}
        Phase::Orders => {
            let (units, unit) = (view.board.units(asker.player), asker.focus());
            asker.recruits(&mut out);
            if units.contains(&unit) {
                asker.actions(unit, &mut out);
            }
            let others = units
                .into_iter()
                .filter(|other| *other != unit && view.board.spot_of(*other).town().is_some());
            out.extend(others.map(Order::Focus));
            if unit == Unit::Person(asker.player.plays) {
                asker.makings(&mut out);
                asker.extras(&mut out);
            } else if asker.me().is_active() && asker.me().spot.town().is_none() {
                out.push(Order::Focus(Unit::Person(asker.player.plays)));
            }
        }
    }
    out
}

/// Any unit's order, without the taps that turn the buttons to it.
pub fn random(view: &View, rng: &mut FastRng) -> Option<Order> {
    let Some(asker) = Asker::of(view).filter(|_| view.board.phase == Phase::Orders) else {
        return any_order(orders(view), rng);
    };
    let mut out = Vec::with_capacity(16);
    match rng.below(8) {
        0 => {
            asker.makings(&mut out);
            asker.extras(&mut out);
        }
        1 | 2 => asker.recruits(&mut out),
        3 | 4 => rng
            .choose(&view.board.units(asker.player))
            .into_iter()
            .for_each(|unit| asker.actions(*unit, &mut out)),
        _ => {}
    }
    if out.is_empty() && asker.me().is_active() {
        asker.actions(Unit::Person(asker.player.plays), &mut out);
    }
    any_order(out, rng)
}

/// What a player may answer in a live fight, unless they have.
pub fn answers(asker: &Asker) -> Vec<Answer> {
    let Some((fight, camp)) = asker.fight() else { return Vec::new() };
    if fight.asked_of(asker.player.seat).is_some_and(|asked| asked.answer.is_some()) {
        return Vec::new();
    }
    let (mut out, melee) = (vec![Answer::FightOn], Melee::of(asker.board, fight));
    if asker.held_fast(fight, camp).is_none() {
        out.push(Answer::Withdraw);
        if fight.kind == Kind::Battle {
            let troops = fight.camps[camp].strength(asker.board);
            let mut sizes = vec![1, troops / 4, troops / 2];
            sizes.retain(|size| (1..=troops).contains(size));
            sizes.dedup();
            out.extend(sizes.into_iter().map(Answer::RearguardTroops));
        } else if melee.0[camp].len() > 1 {
            out.extend(melee.0[camp].iter().map(|duelist| Answer::Rearguard(vec![duelist.id])));
        }
    }
    if let Some(friend) = asker.striker(&melee, camp).filter(|_| melee.picker() == Some(camp)) {
        out.extend(melee.front(1 - camp).iter().map(|foe| Answer::Pair(friend, foe.id)));
    }
    out
}

impl Asker<'_> {
    /// The unit that the buttons order.
    pub fn focus(&self) -> Unit {
        self.player
            .focus
            .filter(|unit| self.board.may_order(self.player, *unit))
            .unwrap_or(Unit::Person(self.player.plays))
    }

    /// T3.
    fn makings(&self, out: &mut Vec<Order>) {
        if !self.may_roll() {
            return;
        }
        let dice = self.fresh_dice();
        if let Some(rolled) = dice {
            let points = [Some(Point::ToDamage), Some(Point::ToBody), None].into_iter();
            let open = points.filter(|point| {
                *point != rolled.point && Rolled { point: *point, ..rolled }.stats().is_some()
            });
            out.extend(open.map(Order::Point));
        }
        let classes =
            Class::ALL.into_iter().filter(|class| dice.is_none_or(|rolled| rolled.class != *class));
        out.extend(classes.map(|class| Order::Class { class, name: None }));
        out.extend(self.board.free_bodyguards(self.team).map(|person| Order::TakeOver(person.id)));
    }

    /// The listed price of each encounter at hand, where it can be paid and has not been offered.
    pub fn recruits(&self, out: &mut Vec<Order>) {
        let board = self.board;
        for ally in board
            .people
            .iter()
            .filter(|person| person.is_free() && person.is_in_sight_of(self.team))
        {
            let offer = self.envoys(ally).find_map(|by| board.listed_offer(by, ally));
            let is_judged = ally.price().is_some_and(|price| price.is_judged());
            out.extend(
                offer
                    .filter(|it| {
                        (is_judged || board.meets_price(*it)) && !board.offers.contains(it)
                    })
                    .map(Order::Recruit),
            );
        }
    }

    pub fn actions(&self, unit: Unit, out: &mut Vec<Order>) {
        let (board, team) = (self.board, self.team);
        let Some(town) = board.spot_of(unit).town() else { return };
        let planned = board.plan(team, unit);
        let mut offer =
            |act: Act| out.extend((planned != Some(&act)).then_some(Order::Plan(unit, act)));
        let is_new = |to: TownId, attack| !matches!(planned, Some(Act::March { march, .. }) if *march == March { to, attack });
        let (usual, most) = (board.usual_troops(team, unit), board.most_troops(team, unit));
        if let Some(&Act::March { march, troops, forced }) = planned {
            if board.land.first_leg(town, march.to, false).is_some_and(|leg| leg.days > 1) {
                offer(Act::March { march, troops, forced: !forced });
            }
            let least = u32::from(march.attack || matches!(unit, Unit::Garrison(_)));
            let mut sizes: Vec<u32> = vec![
                most,
                most.saturating_sub(1),
                most.saturating_sub(2),
                usual,
                most.div_ceil(2),
                2,
                1,
                0,
            ];
            sizes.retain(|size| (least..=most).contains(size) && *size != troops.unwrap_or(usual));
            sizes.sort_unstable_by(|a, b| b.cmp(a));
            sizes.dedup();
            sizes
                .into_iter()
                .for_each(|size| offer(Act::March { march, troops: Some(size), forced }));
        }
        let fixed = matches!(unit, Unit::Garrison(_)).then_some(usual);
        let neighbours = &board.land[town].roads;
        for &(next, _) in neighbours
            .iter()
            .filter(|(next, _)| most > 0 && board.holds(team.enemy(), *next) && is_new(*next, true))
        {
            offer(Act::march(next, true, if usual == 0 { Some(most) } else { fixed }));
        }
        let is_near = |spot: Spot| board.land.days_to(spot, town) <= 1;
        if board.fit_at(team, Spot::Town(town)) > 0
            && board.bands.iter().any(|it| it.team != team && is_near(it.spot))
        {
            offer(Act::Battle);
        }
        if let Unit::Person(id) = unit {
            self.duels_and_rests(id, town, &mut offer);
        }
        let is_marching = match unit {
            Unit::Person(id) => board[id].bound.is_some() || board.follows(&board[id]).is_some(),
            Unit::Garrison(_) => {
                board.bands.iter().any(|band| band.guards(team, town) && band.bound.is_some())
            }
        };
        if is_marching {
            offer(Act::Wait);
        }
        neighbours
            .iter()
            .filter(|(next, _)| is_new(*next, false))
            .for_each(|(next, _)| offer(Act::march(*next, false, fixed)));
        if self.player.looks_far {
            self.far_towns(town)
                .into_iter()
                .filter(|far| is_new(*far, false))
                .for_each(|far| offer(Act::march(far, false, fixed)));
        } else if board.land.towns.len() > neighbours.len() + 1 {
            out.push(Order::LookFar);
        }
        out.extend(planned.map(|_| Order::Cancel(unit)));
    }

    fn far_towns(&self, from: TownId) -> Vec<TownId> {
        let land = &self.board.land;
        let mut far: Vec<TownId> = land
            .ids()
            .filter(|it| *it != from && land[from].roads.iter().all(|road| road.0 != *it))
            .collect();
        far.sort_by_key(|town| land.days(from, *town));
        far.truncate(MAX_FAR);
        far
    }

    fn duels_and_rests(&self, id: PersonId, town: TownId, offer: &mut impl FnMut(Act)) {
        let (board, spot) = (self.board, Spot::Town(town));
        let is_foe = |team: Option<Team>, hostile: bool| {
            team == Some(self.team.enemy()) || team.is_none() && hostile
        };
        for foe in board
            .people
            .iter()
            .filter(|it| it.spot == spot && is_foe(it.team, it.hostile) && self.faces(id, it.id))
        {
            offer(Act::Duel { target: foe.id, champion: None });
        }
        if let Some(&Act::Duel { target, .. }) =
            board.plan(self.team, Unit::Person(id)).filter(|_| !board[id].is_follower())
        {
            for champion in board
                .members_at(self.team, spot)
                .filter(|it| it.is_follower() && self.faces(id, target))
            {
                offer(Act::Duel { target, champion: Some(champion.id) });
            }
        }
        offer(Act::REST);
        if board.may_recall(id) {
            let open = board.recallable(self.team, town);
            open.iter().for_each(|from| offer(Act::Rest { recall: vec![*from], troops: None }));
            if open.len() > 1 {
                offer(Act::Rest { recall: open, troops: None });
            }
        }
    }

    /// Items, gifts, a lure and a few stances.
    fn extras(&self, out: &mut Vec<Order>) {
        let (board, me) = (self.board, self.me());
        if !me.is_active() {
            return;
        }
        let company = || board.members_at(self.team, me.spot);
        for by in self.holders(me.id) {
            for (slot, item) in board.things_of(by).enumerate() {
                if item.is_used_up() {
                    let is_needed = |id: PersonId| {
                        if item.heal > 0 { board[id].stats.wounds() > 0 } else { id == me.id }
                    };
                    let is_cursed = |id| {
                        item.lifts && board.things_of(id).any(|item| item.kind == ItemKind::Curse)
                    };
                    let targets = company()
                        .map(|person| person.id)
                        .filter(|id| is_needed(*id) || is_cursed(*id));
                    out.extend(targets.map(|on| Order::Use { by, slot, on }));
                }
                if item.kind != ItemKind::Curse {
                    let takers = company()
                        .filter(|it| it.id != by && (it.seat.is_some() || !item.is_used_up()));
                    out.extend(takers.take(4).map(|to| Order::Give {
                        by,
                        to: to.id,
                        gold: 0,
                        slot: Some(slot),
                    }));
                }
            }
        }
        for to in company().filter(|person| person.seat.is_some() && person.id != me.id) {
            let mut sums = vec![1, me.gold / 2, me.gold];
            sums.retain(|gold| (1..=me.gold).contains(gold));
            sums.dedup();
            out.extend(sums.into_iter().map(|gold| Order::Give {
                by: me.id,
                to: to.id,
                gold,
                slot: None,
            }));
        }
        if let Some(by) = self.lurer() {
            let known = board
                .people
                .iter()
                .filter(|it| self.can_be_lured(it) && !board.lures.contains(&(by, it.id)));
            out.extend(known.map(|person| Order::Lure { by, target: Some(person.id) }));
        }
        let now = &self.player.stance;
        let figures = [
            (None, None),
            (Some(0), Some(0)),
            (Some(me.stats.max_body() - 1), Some(board.troops_with(me.id) * 3 / 4)),
        ];
        let stances = figures.map(|(withdraw_body, withdraw_troops)| Stance {
            withdraw_body,
            withdraw_troops,
            ..now.clone()
        });
        let is_new =
            |(at, stance): &(usize, &Stance)| *stance != now && !stances[..*at].contains(stance);
        out.extend(
            stances
                .iter()
                .enumerate()
                .filter(is_new)
                .map(|(_, stance)| Order::Stance(stance.clone())),
        );
    }
}
