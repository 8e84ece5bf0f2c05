//! How an order reads: on a button, in its receipt and in `/orders`.

use super::odds;
use super::order::{Action, Order, Sheet, Stance, Target};
use super::squad::{Arm, Fate, Ground, Rank, SquadId, Status, Word, Zone, foe};
use super::view::View;
use super::war::{Phase, War};
use crate::rules::seam::{Given, Label};
use crate::text::{capital, count, percent};

/// With more enemies in reach than this, the attacks share a menu.
const MAX_ATTACK_BUTTONS: usize = 4;
const MORE: &str = "More orders";

impl War {
    /// An action as a command: "Attack Ben".
    pub(super) fn action_text(&self, names: &[String], me: SquadId, action: Action) -> String {
        let name = |id: SquadId| &names[id.0];
        let crossing = self[me].service.crossing;
        match action {
            Action::Hold if matches!(self.phase, Phase::Camp { .. }) => "Return to camp".to_owned(),
            Action::Hold if crossing.is_some() => "Halt and hold".to_owned(),
            Action::Hold => "Hold".to_owned(),
            Action::Move(to) if crossing.is_some_and(|crossing| crossing.to == to) => {
                "Keep crossing".to_owned()
            }
            Action::Move(Zone::Wall) => "Man the walls".to_owned(),
            Action::Move(Zone::Field) => "Take the field".to_owned(),
            Action::Move(Zone::EnemyLine) => "Cross to the enemy line".to_owned(),
            Action::Move(_) if self[me].zone == Zone::Rear => "Advance to the line".to_owned(),
            Action::Move(_) => "Back to the line".to_owned(),
            Action::Attack(Target::Walls) => "Attack the walls".to_owned(),
            Action::Attack(Target::Squad(id)) => format!("Attack {}", name(id)),
            Action::Capture(id) => format!("Capture {}", name(id)),
            Action::Retreat => "Retreat".to_owned(),
            Action::Surrender => "Surrender".to_owned(),
            Action::Defect => format!("Defect to {}", self.side_name(foe(self[me].side))),
        }
    }

    /// What will come of an action, with its odds.
    fn consequence(&self, me: SquadId, action: Action) -> Option<String> {
        let squad = &self[me];
        Some(match action {
            Action::Hold if matches!(self.phase, Phase::Camp { .. }) => {
                "Your Ubar can reinforce you there.".to_owned()
            }
            Action::Move(to) if self.is_crossing(me, to) => {
                let going = squad.service.crossing.filter(|crossing| crossing.to == to);
                let rounds =
                    count(going.map_or(squad.pace(), |crossing| crossing.left.max(1)), "round");
                let bar = if to == Zone::EnemyLine {
                    " Enemy infantry or cavalry in the field bar the way."
                } else {
                    ""
                };
                format!("It takes {rounds}, and needs no new order.{bar}")
            }
            Action::Move(Zone::Wall) => {
                "If the walls fall under you, you lose half your points.".to_owned()
            }
            Action::Hold | Action::Move(_) => return None,
            Action::Attack(target) => {
                format!("{}: {}.", self.dice_text(me), self.attack_odds(me, target))
            }
            Action::Capture(id) => {
                format!(
                    "Your d{} against their d{}: {} to succeed.",
                    squad.rank.die(),
                    self[id].rank.die(),
                    self.capture_odds(me, id)
                )
            }
            Action::Retreat => {
                format!(
                    "{} to get away. If you do, you cannot return to this battle.",
                    percent(odds::retreat())
                )
            }
            Action::Surrender => match squad.rank {
                Rank::Ubar => "You are captured, and your side loses the war.",
                Rank::Civilian => "Your squad is scattered for the rest of the war.",
                _ => "You become the enemy's prisoner.",
            }
            .to_owned(),
            Action::Defect => {
                format!("You lose {} of your {} Blood Points.", squad.blood / 2, squad.blood)
            }
        })
    }

    fn order_text(&self, names: &[String], me: Option<SquadId>, order: Order) -> String {
        let name = |id: SquadId| &names[id.0];
        match order {
            Order::Act(action) => {
                me.map(|me| self.action_text(names, me, action)).unwrap_or_default()
            }
            Order::Cancel if self.phase == Phase::Muster => "Stay on the line".to_owned(),
            Order::Cancel => "Cancel the order".to_owned(),
            Order::Stance(stance) => capital(
                &stance_words(stance)
                    .map(|(text, _)| text.to_lowercase())
                    .collect::<Vec<_>>()
                    .join(", "),
            ),
            Order::Arm(arm) => capital(arm.word()),
            Order::List(citizens) => format!("List {}", citizens.text()),
            Order::Object => "Object to their list".to_owned(),
            Order::Settle { side, reserve } => {
                format!("Set {}'s reserve at {reserve}", self.side_name(side))
            }
            Order::Reinforce { squad, points: 0 } => format!("Promise nothing to {}", name(squad)),
            Order::Reinforce { squad, points } => format!("Reinforce {} by {points}", name(squad)),
            Order::Share(true) => "Share out the reserve".to_owned(),
            Order::Share(false) => "Keep the reserve".to_owned(),
            Order::Prisoner { squad, fate } => format!("{} {}", capital(fate.word()), name(squad)),
            Order::Battle(ground) => format!("Next battle: {}", ground.word()),
        }
    }

    /// The orders on a sheet, each with the order that takes it back.
    fn standing_orders(
        &self,
        names: &[String],
        id: SquadId,
        sheet: &Sheet,
    ) -> Vec<(String, Option<Order>)> {
        let entry = |order, cancel| (self.order_text(names, Some(id), order), cancel);
        let repeat = |on| Order::Stance(Stance { repeat: Some(on), ..Stance::default() });
        let block = |on| Order::Stance(Stance { block: Some(on), ..Stance::default() });
        let mut lines = Vec::new();
        lines.extend(sheet.arm.map(|arm| (format!("Arm as {}", arm.word()), None)));
        match (sheet.action, self[id].service.crossing) {
            (Some(action), _) => {
                let standing = if sheet.standing { " (standing)" } else { "" };
                lines.push((self.action_text(names, id, action) + standing, Some(Order::Cancel)));
            }
            (None, Some(crossing)) => {
                lines.push((
                    format!("Crossing to {}", crossing.to.phrase()),
                    Some(Order::Act(Action::Hold)),
                ));
            }
            (None, None) => {}
        }
        for &(squad, points) in &sheet.promised {
            lines.push(entry(
                Order::Reinforce { squad, points },
                Some(Order::Reinforce { squad, points: 0 }),
            ));
        }
        lines.extend(sheet.shares.then(|| entry(Order::Share(true), Some(Order::Share(false)))));
        for &(squad, fate) in &sheet.fates {
            lines.push(entry(
                Order::Prisoner { squad, fate },
                Some(Order::Prisoner { squad, fate: Fate::Hold }),
            ));
        }
        lines.extend(sheet.battle.map(|ground| entry(Order::Battle(ground), None)));
        lines.extend(sheet.repeat.then(|| entry(repeat(true), Some(repeat(false)))));
        lines.extend(sheet.lets_go.then(|| entry(block(false), Some(block(true)))));
        lines
    }
}

/// Each change of stance, with what it does.
fn stance_words(stance: Stance) -> impl Iterator<Item = (&'static str, &'static str)> {
    let repeat = stance.repeat.map(|on| match on {
        true => {
            ("Repeat attacks", "An attack stands from round to round while its target is in reach.")
        }
        false => ("Stop repeating attacks", "Each round needs a new order."),
    });
    let block = stance.block.map(|on| match on {
        true => ("Block retreats", "Your side rolls against every enemy retreat."),
        false => ("Let retreats go", "Enemies who retreat get away without a roll."),
    });
    let mounted = stance.mounted.map(|on| match on {
        true => ("Mount", "You add 1 to attacks, and cross in one round."),
        false => ("Dismount", "You lose the mount's +1, and cross in two rounds."),
    });
    [repeat, block, mounted].into_iter().flatten()
}

impl View {
    fn effect(&self, order: Order) -> Option<String> {
        let war = &*self.war;
        let said = match order {
            Order::Act(action) => return war.consequence(self.me?, action),
            Order::Stance(stance) => {
                return Some(
                    stance_words(stance).map(|(_, does)| does).collect::<Vec<_>>().join(" "),
                );
            }
            Order::Arm(Arm::Infantry) => "You fight hand to hand, and bar the field.",
            Order::Arm(Arm::Cavalry) => {
                "You fight hand to hand at +1, bar the field, and cross it in one round."
            }
            Order::Arm(Arm::Archers) => {
                "You shoot from a line into the field and back, but never at your own place."
            }
            Order::Reinforce { squad, points: 1.. } if Some(squad) != self.me => {
                "They must return to camp to get it."
            }
            Order::Share(true) => {
                "Equal shares go to you and all who return to camp, up to each rank's size."
            }
            Order::Prisoner { fate: Fate::Release, .. } => {
                "They fight for their own side in the next battle."
            }
            Order::Prisoner { fate: Fate::Hold, .. } => {
                "They go free if you retreat or lose the war."
            }
            Order::Prisoner { fate: Fate::Execute, .. } => "They are out of the war for good.",
            Order::Battle(Ground::Siege) => {
                "If the defenders lose it, they lose the city and the war."
            }
            _ => return None,
        };
        Some(said.to_owned())
    }

    pub(super) fn receipt(&self, order: Order) -> String {
        let war = &*self.war;
        let mut parts = vec![format!("{}.", war.order_text(self.names(), self.me, order))];
        parts.extend(self.effect(order));
        if let (Some(me), Order::Act(action)) = (self.me, order) {
            if war[me].service.crossing.is_some_and(|crossing| action != Action::Move(crossing.to))
            {
                parts.push("This ends your crossing.".to_owned());
            }
            if war[me].zone == Zone::Rear && matches!(action, Action::Move(_) | Action::Attack(_)) {
                parts.push("You leave the rear for good, and can then be attacked.".to_owned());
            }
            if matches!(action, Action::Attack(Target::Squad(id)) | Action::Capture(id) if war[id].status == Status::Absent)
            {
                parts.push("They are absent, and come to no harm unless they return.".to_owned());
            }
        }
        parts.join(" ")
    }

    pub(super) fn label(&self, order: Order) -> Label {
        let war = &*self.war;
        let text = war.order_text(self.names(), self.me, order);
        let crowded = || self.me.is_some_and(|me| war.in_reach(me).count() > MAX_ATTACK_BUTTONS);
        let about = |id: SquadId| {
            let kind = if war[id].is_ubar() { "Ubar" } else { war[id].arm.word() };
            let number =
                if war.is_large() { format!("No. {}, ", id.number()) } else { String::new() };
            capital(&format!(
                "{number}{kind}, {}, {}",
                count(war[id].blood, "Blood Point"),
                war.state(id)
            ))
        };
        let (menu, detail) = match order {
            Order::Act(Action::Attack(Target::Squad(id))) if crowded() => {
                ("Attack", Some(about(id)))
            }
            Order::Act(Action::Capture(id)) if crowded() => ("Capture", Some(about(id))),
            Order::Act(Action::Surrender | Action::Defect) | Order::Stance(_) => {
                (MORE, self.effect(order))
            }
            Order::Reinforce { squad, points: 1.. } => (
                "Reinforce",
                Some(format!("Now {} of {}", war[squad].blood, war[squad].rank.size())),
            ),
            Order::Prisoner { .. } => ("Prisoners", self.effect(order)),
            _ => return Label::button(text),
        };
        Label { detail, ..Label::item(menu, text) }
    }

    pub(super) fn given(&self) -> Vec<Given<Order>> {
        let war = &*self.war;
        if let Some(sheets) = &self.all_sheets {
            let lines = war.ids().filter(|id| war.takes_part(*id)).flat_map(|id| {
                let name = &self.names()[id.0];
                war.standing_orders(self.names(), id, &sheets[id.0])
                    .into_iter()
                    .map(move |(text, _)| format!("{name}: {text}"))
            });
            return lines.map(|text| Given { text, cancel: None }).collect();
        }
        let mine = self
            .me
            .filter(|me| war.takes_part(*me))
            .map(|me| war.standing_orders(self.names(), me, &self.sheet));
        let given = |(text, cancel): (String, Option<Order>)| Given {
            text,
            cancel: cancel.filter(|order| self.allows(*order).is_ok()),
        };
        mine.into_iter().flatten().map(given).collect()
    }
}
