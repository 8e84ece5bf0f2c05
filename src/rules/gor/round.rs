//! Resolving a round, in the order of G10.

use std::sync::Arc;

use super::Gor;
use super::deed::{Deed, Deeds};
use super::odds;
use super::order::{Action, Sheet, Target};
use super::squad::{Crossing, SIDES, SquadId, Status, Zone, foe};
use super::war::{CAPTURE_AT, Phase, War};
use crate::rules::seam::{Audience, Step};

impl Gor {
    pub(super) fn close_round(&mut self, step: &mut Step) {
        let war = Arc::make_mut(&mut self.war);
        let mut deeds = Deeds::new(step.is_watched());
        for (squad, sheet) in war.squads.iter_mut().zip(&self.sheets) {
            (squad.service.struck, squad.service.bled) = (None, 0);
            // G8: any different order ends a crossing.
            squad.service.crossing.take_if(|crossing| {
                sheet.action.is_some_and(|action| action != Action::Move(crossing.to))
            });
        }
        war.absences(&self.sheets, &mut deeds, step);
        let mut round = Round { war, sheets: &self.sheets, deeds: &mut deeds, step };
        round.surrenders_and_defections();
        round.retreats();
        round.captures();
        round.attacks();
        round.moves();
        if deeds.battered > 0 && !war.walls_stand() {
            war.breach(&mut deeds);
        }
        war.expose_ubars(&mut deeds);
        // G27: else a side could vanish, come to no harm, and win by the standstill.
        let all_present = war.squads.iter().all(|squad| squad.status != Status::Absent);
        war.battle.quiet =
            if deeds.stirred { 0 } else { war.battle.quiet + u32::from(all_present) };
        let card = step.is_watched().then(|| war.round_card(&deeds));
        war.tell_the_lost(&deeds, step);
        self.judge(card, step);
        if self.war.phase == Phase::Battle {
            self.next_round();
        }
    }

    fn next_round(&mut self) {
        let war = Arc::make_mut(&mut self.war);
        war.turn += 1;
        war.battle.round += 1;
        for (id, sheet) in war.ids().zip(&mut self.sheets) {
            // G21: a repeated attack stands while its target is in reach.
            let in_reach = |action: &Action| matches!(action, Action::Attack(target) if war.reach(id, *target).is_ok());
            let action = sheet
                .action
                .filter(|action| sheet.repeat && war[id].in_battle() && in_reach(action));
            *sheet = Sheet { action, standing: action.is_some(), ..sheet.turned() };
        }
    }
}

struct Round<'a, 'b> {
    war: &'a mut War,
    sheets: &'a [Sheet],
    deeds: &'a mut Deeds,
    step: &'a mut Step<'b>,
}

impl Round<'_, '_> {
    /// What a squad does, if it is still there to do it.
    fn action(&self, id: SquadId) -> Option<Action> {
        self.sheets[id.0].action.filter(|_| self.war[id].status == Status::Fighting)
    }

    fn roll(&mut self, id: SquadId, sides: u32, purpose: &'static str) -> u32 {
        self.step.roll(sides, purpose, u32::from(self.war[id].seat.0))
    }

    fn luck(&mut self, id: SquadId, chance: impl FnOnce() -> f64, won: bool) {
        if self.step.is_watched() {
            self.step.luck(self.war[id].seat, chance(), f64::from(won));
        }
    }

    fn near_miss(&mut self, id: SquadId, what: &str) {
        self.step.note(Audience::Chronicle, || {
            format!("{}: {} {what}.", self.war.title(), self.war.names()[id.0])
        });
    }

    /// G22, G24.
    fn surrenders_and_defections(&mut self) {
        for id in self.war.ids() {
            match self.action(id) {
                Some(Action::Surrender) => {
                    self.war[id].set_status(Status::Captured);
                    self.deeds.add(id, Deed::Surrendered);
                }
                Some(Action::Defect) => {
                    let squad = &mut self.war[id];
                    (squad.side, squad.zone) = (foe(squad.side), Zone::Line);
                    self.deeds.add(id, Deed::Defected { lost: squad.halve() });
                    self.deeds.stirred = true;
                }
                _ => {}
            }
        }
    }

    /// G19.
    fn retreats(&mut self) {
        for id in self.war.ids() {
            if self.action(id) != Some(Action::Retreat) {
                continue;
            }
            let mut away = true;
            if self.war.ubar(foe(self.war[id].side)).is_some_and(|ubar| self.sheets[ubar.0].lets_go)
            {
                self.deeds.add(id, Deed::LetGo);
            } else {
                let own = [(); 2].map(|()| self.roll(id, odds::RETREAT_DIE, "retreat"));
                let block = [(); 2].map(|()| self.roll(id, odds::RETREAT_DIE, "block"));
                let (mine, theirs) = (own[0] + own[1], block[0] + block[1]);
                away = mine >= theirs;
                self.luck(id, odds::retreat, away);
                if mine == theirs {
                    self.near_miss(id, "got away on a tied roll");
                } else if mine + 1 == theirs {
                    self.near_miss(id, "missed a retreat by one pip");
                }
                self.deeds.add(id, Deed::Retreat { own, block, away });
            }
            if away {
                self.war[id].set_status(Status::Retreated);
                self.deeds.stirred = true;
            }
        }
    }

    /// G23.
    fn captures(&mut self) {
        for id in self.war.ids() {
            let Some(Action::Capture(target)) = self.action(id) else { continue };
            if self.war[target].status != Status::Fighting
                || self.war.may_capture(id, target).is_err()
            {
                let hunted = self.war[target].service.hunted;
                self.deeds.add(id, if hunted { Deed::Forestalled(target) } else { Deed::Missed });
                continue;
            }
            let dice = (self.war[id].rank.die(), self.war[target].rank.die());
            let (own, theirs) =
                (self.roll(id, dice.0, "capture"), self.roll(target, dice.1, "escape"));
            let taken = own >= theirs;
            self.luck(id, || odds::capture(dice.0, dice.1), taken);
            self.luck(target, || 1.0 - odds::capture(dice.0, dice.1), !taken);
            self.war[id].service.fought = true;
            self.war[target].service.fought = true;
            self.war[target].service.hunted = true;
            if taken {
                self.war[target].set_status(Status::Captured);
            } else if own + 1 == theirs {
                self.near_miss(target, "escaped capture by one pip");
            }
            self.deeds.add(id, Deed::Capture { target, own, theirs, taken });
        }
    }

    /// G10: an attack whose target is gone turns on the weakest enemy in reach.
    fn aim(&self, id: SquadId, meant: Target) -> Option<Target> {
        let there =
            !matches!(meant, Target::Squad(squad) if self.war[squad].status != Status::Fighting);
        if there && self.war.reach(id, meant).is_ok() {
            return Some(meant);
        }
        self.war.in_reach(id).min_by_key(|enemy| self.war[*enemy].blood).map(Target::Squad)
    }

    /// G12, G13. All attacks are aimed and rolled before any lands.
    fn attacks(&mut self) {
        let mut hits = Vec::new();
        for id in self.war.ids() {
            let Some(Action::Attack(meant)) = self.action(id) else { continue };
            let Some(target) = self.aim(id, meant) else {
                self.deeds.add(id, Deed::Missed);
                continue;
            };
            let (die, bonus, blows) =
                (self.war[id].rank.die(), self.war.bonus(&self.war[id]), self.war.options.blows);
            let (mut rolls, mut damage) = (Vec::new(), 0);
            for _ in 0..blows {
                let roll = self.roll(id, die, "attack");
                damage += odds::damage(roll + bonus);
                rolls.extend(self.step.is_watched().then_some(roll));
            }
            if self.step.is_watched() {
                let share = |blow: f64| (blow - 1.0) / 4.0;
                self.step.luck(
                    self.war[id].seat,
                    share(odds::mean_blow(die, bonus)),
                    share(f64::from(damage) / f64::from(blows)),
                );
            }
            self.deeds.add(id, Deed::Attack { target, rolls, damage, turned: target != meant });
            hits.push((id, target, damage));
        }
        self.deeds.stirred |= !hits.is_empty();
        for (id, target, damage) in hits {
            self.land(id, target, damage);
        }
        for id in self.war.ids() {
            let squad = &mut self.war[id];
            if squad.in_battle() && squad.blood == 0 {
                // G14.
                squad.set_status(Status::Dead);
                self.deeds.add(id, Deed::Destroyed);
            } else if squad.is_ubar() && squad.service.bled > 0 && squad.blood <= CAPTURE_AT {
                self.near_miss(id, "came within a blow of falling, and with him his city");
            }
        }
    }

    fn land(&mut self, id: SquadId, target: Target, damage: u32) {
        self.war[id].service.fought = true;
        self.war[id].service.struck = Some(target);
        match target {
            Target::Squad(enemy) => {
                self.war[enemy].service.fought = true;
                self.war[enemy].bleed(damage);
            }
            Target::Walls => {
                let lost = damage.min(self.war.battle.walls);
                self.war.battle.walls -= lost;
                self.deeds.battered += lost;
                // G9: an Ubar who attacks has left the rear.
                if self.war[id].zone == Zone::Rear {
                    self.war[id].zone = Zone::Line;
                    self.deeds.add(id, Deed::Moved(Zone::Line));
                }
            }
        }
    }

    /// G7, G8.
    fn moves(&mut self) {
        for id in self.war.ids() {
            if let Some(Action::Move(to)) = self.action(id)
                && self.war[id].service.crossing.is_none()
                && self.war.may_move(id, to).is_ok()
            {
                if self.war.is_crossing(id, to) {
                    self.war[id].service.crossing =
                        Some(Crossing { to, left: self.war[id].pace() });
                } else {
                    self.arrive(id, to);
                }
            }
            let squad = &mut self.war[id];
            if let Some(crossing) = &mut squad.service.crossing {
                self.deeds.stirred |= crossing.left > 0;
                crossing.left = crossing.left.saturating_sub(1);
                squad.zone = Zone::Field;
                if *crossing == (Crossing { to: Zone::Line, left: 0 }) {
                    self.arrive(id, Zone::Line);
                }
            }
        }
        // Judged once everyone has stepped, so that those who came this round already bar the way.
        let barred = SIDES.map(|side| self.war.bars(foe(side)));
        for id in self.war.ids() {
            match self.war[id].service.crossing {
                Some(Crossing { to, left: 1.. }) => self.deeds.add(id, Deed::Crossing(to)),
                Some(_) if barred[self.war[id].side.index()] => self.deeds.add(id, Deed::Barred),
                Some(crossing) => self.arrive(id, crossing.to),
                None => {}
            }
        }
    }

    fn arrive(&mut self, id: SquadId, to: Zone) {
        (self.war[id].zone, self.war[id].service.crossing) = (to, None);
        self.deeds.stirred = true;
        self.deeds.add(id, Deed::Moved(to));
    }
}

impl War {
    /// G17, G18.
    pub fn breach(&mut self, deeds: &mut Deeds) {
        deeds.breach = true;
        for id in self.ids() {
            let squad = &mut self[id];
            if squad.zone == Zone::Wall {
                squad.zone = Zone::Line;
                if squad.status == Status::Fighting {
                    deeds.add(id, Deed::Toppled { lost: squad.halve() });
                }
            }
        }
    }

    /// G9: a side cannot shelter all that it has left in the rear.
    pub fn expose_ubars(&mut self, deeds: &mut Deeds) {
        for side in SIDES {
            if self.army(side).all(|id| self[id].zone == Zone::Rear) {
                for id in self.army(side).collect::<Vec<_>>() {
                    self[id].zone = Zone::Line;
                    deeds.add(id, Deed::Exposed);
                }
            }
        }
    }
}
