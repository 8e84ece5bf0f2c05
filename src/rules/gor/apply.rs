//! Taking an order. Most are only written on the squad's sheet until the close.

use std::sync::Arc;

use super::Gor;
use super::order::{Action, Order, Stance};
use super::scenario::Citizens;
use super::squad::{Arm, Fate, Squad, SquadId, Zone, foe};
use super::war::{Claim, Phase, War};
use crate::rules::seam::{Actor, Audience, Card, SideId, Step, Tone};
use crate::text::{bold, code};

impl Gor {
    pub(super) fn take(&mut self, by: Actor, order: Order, step: &mut Step) {
        if let Order::Settle { side, reserve } = order {
            return Arc::make_mut(&mut self.war).settle(side, reserve, step);
        }
        let Actor::Seat(seat) = by else { return };
        let Some(me) = self.war.led_by(seat) else { return };
        if self.come_back(me) {
            step.note(Audience::All, || {
                format!("{} is back in the battle.", bold(&self.war.names()[me.0]))
            });
        }
        let sheet = &mut self.sheets[me.0];
        sheet.heard |= !matches!(order, Order::Act(_) | Order::Cancel);
        match order {
            Order::Act(action) => (sheet.action, sheet.standing) = (Some(action), false),
            Order::Cancel => (sheet.action, sheet.standing) = (None, false),
            Order::Stance(stance) => self.take_stance(me, stance, step),
            Order::Arm(arm) => self.take_arm(me, arm),
            Order::List(citizens) => Arc::make_mut(&mut self.war).list(me, citizens, step),
            Order::Object => Arc::make_mut(&mut self.war).object(me, step),
            Order::Settle { .. } => {}
            Order::Reinforce { squad, points } => {
                sheet.promised.retain(|(id, _)| *id != squad);
                sheet.promised.extend((points > 0).then_some((squad, points)));
            }
            Order::Share(shares) => sheet.shares = shares,
            Order::Prisoner { squad, fate } => {
                sheet.fates.retain(|(id, _)| *id != squad);
                sheet.fates.extend((fate != Fate::Hold).then_some((squad, fate)));
            }
            Order::Battle(ground) => sheet.battle = Some(ground),
        }
    }

    fn take_stance(&mut self, me: SquadId, stance: Stance, step: &mut Step) {
        let sheet = &mut self.sheets[me.0];
        sheet.repeat = stance.repeat.unwrap_or(sheet.repeat);
        sheet.lets_go = stance.block.map_or(sheet.lets_go, |block| !block);
        if sheet.standing && !sheet.repeat {
            (sheet.action, sheet.standing) = (None, false);
        }
        if let Some(mounted) =
            stance.mounted.filter(|mounted| *mounted != self.war[me].is_mounted())
        {
            Arc::make_mut(&mut self.war)[me].service.dismounted = !mounted;
            let deed = if mounted { "mounts again" } else { "dismounts" };
            step.note(Audience::All, || format!("{} {deed}.", bold(&self.war.names()[me.0])));
        }
    }

    fn take_arm(&mut self, me: SquadId, arm: Arm) {
        let sheet = &mut self.sheets[me.0];
        sheet.arm = Some(arm);
        if self.war.phase == Phase::Muster {
            sheet
                .action
                .take_if(|action| *action == Action::Move(Zone::Wall) && arm != Arm::Archers);
        } else if self.war[me].arm != arm {
            // A latecomer arms in plain sight, and what it could reach before no longer counts.
            sheet.action.take_if(|action| {
                matches!(action, Action::Attack(_) | Action::Capture(_) | Action::Move(Zone::Wall))
            });
            Arc::make_mut(&mut self.war)[me].rearm(arm);
        }
    }
}

impl Squad {
    pub fn rearm(&mut self, arm: Arm) {
        self.arm = arm;
        if self.zone == Zone::Wall && arm != Arm::Archers {
            self.zone = Zone::Line;
        }
    }
}

/// G4.
impl War {
    fn list(&mut self, ubar: SquadId, citizens: Citizens, step: &mut Step) {
        let side = self[ubar].side;
        let city = self.city_mut(side);
        (city.reserve, city.claim) = (citizens.points(), Claim::Listed);
        let said = || {
            let (name, points) = (bold(self.side_name(side)), citizens.points());
            format!("{name} lists {} at home: a reserve of {points} Blood Points.", citizens.text())
        };
        step.note(Audience::All, said);
        if let Some(rival) = self.ubar(foe(side)) {
            let how = || format!("{} You may object until round 1 closes.", said());
            step.note(Audience::Seat(self[rival].seat), how);
        }
    }

    fn object(&mut self, ubar: SquadId, step: &mut Step) {
        let side = foe(self[ubar].side);
        let (listed, usual) = (self.city(side).reserve, self.scenario.host(side).citizens.points());
        let city = self.city_mut(side);
        (city.reserve, city.claim) = (usual.min(listed), Claim::Disputed(listed));
        let name = self.side_name(side);
        let said = || {
            format!(
                "{} objects to the reserve of {listed} that {name} listed.",
                self.side_name(foe(side))
            )
        };
        step.note(Audience::All, || {
            format!("{} It counts as {} until the GM settles it.", said(), usual.min(listed))
        });
        step.tell(Audience::Gm, || {
            let how = format!(
                "Choose below, or set another figure with {}.",
                code(format!("/gor settle side:{name} reserve:"))
            );
            Card::new("A reserve to settle").line(said()).line(how).tone(Tone::Warning)
        });
    }

    pub fn settle(&mut self, side: SideId, reserve: u32, step: &mut Step) {
        let city = self.city_mut(side);
        (city.reserve, city.claim) = (reserve, Claim::Settled);
        step.note(Audience::All, || {
            format!(
                "The GM sets the reserve of {} at {reserve} Blood Points.",
                self.side_name(side)
            )
        });
    }
}
