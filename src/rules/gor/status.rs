//! Where things stand: a seat's card, and `/status`.

use super::order::Order;
use super::report::bar;
use super::squad::{Arm, Ground, SIDES, SquadId, Status, Word, Zone, foe};
use super::view::View;
use super::war::{Claim, Phase};
use crate::rules::seam::{Card, Refusal};
use crate::text::{bold, capital, count, list};

/// A longer list of enemies is only counted.
const MOST_NAMED: usize = 6;

impl View {
    /// Nobody knows an arm before its side has shown it.
    pub(super) fn known_arm(&self, id: SquadId) -> Option<Arm> {
        let hidden = matches!(self.war.phase, Phase::Lobby | Phase::Muster) && !self.war[id].is_ubar();
        (!hidden || self.arms.iter().any(|(known, _)| *known == id)).then(|| self.arm(id))
    }

    pub(super) fn status(&self) -> Card {
        let war = &*self.war;
        let mut card = Card::new(war.title());
        if war.walls_stand() && !matches!(war.phase, Phase::Camp { .. }) {
            card = card.line(war.walls_line(0));
        }
        let lost = SIDES.map(|side| format!("{} {}", war.side_name(side), war.city(side).defeats));
        card = card.line(format!(
            "Battles lost: {}. The war is lost at {}.",
            lost.join(", "),
            war.options.battles_to_lose
        ));
        card = card.lines(war.home.map(|home| format!("{} fights on its homeland.", war.side_name(home))));
        card = card.lines((war.phase == Phase::Battle && war.battle.quiet > 0).then(|| war.quiet_line()));
        for side in SIDES {
            if let Claim::Disputed(listed) = war.city(side).claim {
                card = card.line(format!(
                    "The GM has yet to settle the reserve of {listed} that {} listed.",
                    war.side_name(side)
                ));
            }
        }
        war.with_rosters(card, |id| self.known_arm(id))
    }

    pub(super) fn brief(&self) -> Vec<String> {
        let war = &*self.war;
        let Some(me) = self.me else { return Vec::new() };
        let squad = &war[me];
        let size = squad.rank.size();
        let arm = if squad.is_ubar() { String::new() } else { format!(", {}", self.arm(me).word()) };
        let number = if war.is_large() { format!(", squad {}", me.number()) } else { String::new() };
        let mut lines = vec![
            format!("{} of {}{arm}{number}", capital(squad.rank.title()), war.side_name(squad.side)),
            format!("{} {}/{size} Blood Points", bar(squad.blood, size, 10), squad.blood),
        ];
        match (self.allows(Order::Cancel), war.phase) {
            (_, Phase::Lobby | Phase::Over) => {}
            (Err(ban), _) => lines.push(Refusal::from(ban).to_string()),
            (_, Phase::Battle) => self.brief_battle(me, &mut lines),
            (_, Phase::Camp { .. }) => self.brief_camp(me, &mut lines),
            _ => self.brief_muster(me, &mut lines),
        }
        if self.allows(Order::Object).is_ok() {
            let enemy = foe(squad.side);
            lines.push(format!(
                "{} lists a reserve of {}. You may object.",
                war.side_name(enemy),
                war.city(enemy).reserve
            ));
        }
        lines
    }

    fn brief_muster(&self, me: SquadId, lines: &mut Vec<String>) {
        let (war, side) = (&*self.war, self.war[me].side);
        if war[me].is_ubar() {
            lines.push("If you are killed or captured, your side loses. In the rear you are safe.".to_owned());
            lines.push(format!(
                "Your reserve is {} Blood Points. List your citizens to change it.",
                war.city(side).reserve
            ));
            return;
        }
        let riders = war.of(side).filter(|id| self.arm(*id) == Arm::Cavalry).count();
        lines.push("Choose your arm. Infantry and cavalry fight hand to hand; archers shoot from afar.".to_owned());
        lines.push(format!(
            "Cavalry add 1 and cross faster. Your side has {riders} of the {} allowed.",
            war.most_cavalry(side)
        ));
        if war.walls_stand() {
            let advice = match war.defends(side) {
                true => "Until the walls fall, only archers on them can fight.",
                false => "Everyone can attack the walls; only archers can shoot at those on them.",
            };
            lines.push(advice.to_owned());
        }
    }

    fn brief_battle(&self, me: SquadId, lines: &mut Vec<String>) {
        let (war, squad) = (&*self.war, &self.war[me]);
        let names = war.names();
        let named = |ids: Vec<SquadId>| match ids.len() {
            ..=MOST_NAMED => list(ids.iter().map(|id| format!("{} ({})", names[id.0], war[*id].blood))),
            many => count(many, "squad"),
        };
        lines.push(match (squad.service.crossing, squad.zone) {
            (Some(crossing), _) if crossing.left == 0 => {
                "You wait in the field: the enemy bars your crossing.".to_owned()
            }
            (Some(crossing), _) => format!("You are crossing to {}. Any other order ends that.", crossing.to.phrase()),
            (None, Zone::Rear) => "You are in the rear, where nobody can attack you.".to_owned(),
            (None, Zone::Field) => "You are in the field.".to_owned(),
            (None, zone) => format!("You are on {}.", zone.phrase()),
        });
        if war.walls_stand() {
            lines.push(war.walls_line(0));
        }
        let targets: Vec<_> = war.in_reach(me).collect();
        let threats: Vec<_> = war.army(foe(squad.side)).filter(|id| war.in_reach(*id).any(|hit| hit == me)).collect();
        if !targets.is_empty() {
            lines.push(format!("In your reach: {}.", named(targets.clone())));
        } else if squad.zone != Zone::Rear && !war.walls_stand() {
            lines.push("No enemy is in your reach.".to_owned());
        }
        if !threats.is_empty() && threats != targets {
            lines.push(format!("You are in reach of {}.", named(threats)));
        }
        if squad.status == Status::Absent {
            lines.push(bold("You have vanished. Any order brings you back."));
        } else if self.sheet.standing {
            lines.push("Your last attack stands unless you change it.".to_owned());
        } else if squad.service.fought && !war.is_ordered(me, &self.sheet) {
            lines.push("You have fought, so give an order every round, if only to hold.".to_owned());
        }
    }

    fn brief_camp(&self, me: SquadId, lines: &mut Vec<String>) {
        let war = &*self.war;
        let reserve = war.city(war[me].side).reserve;
        lines.push(match (reserve, war[me].is_ubar()) {
            (0, _) => "The reserve is empty, so nobody can be reinforced.".to_owned(),
            (_, true) => format!("Deal out your reserve of {reserve}. It reaches you, and those who return to camp."),
            (_, false) => format!("Return to camp, so that your Ubar can reinforce you from the reserve of {reserve}."),
        });
        if self.is_victor(me) {
            let usual = if war.battle.ground == Ground::Siege { "another siege" } else { "in the field" };
            lines.push(format!("You won, so name the next battle. Otherwise it is {usual}."));
            if war.of(foe(war[me].side)).any(|id| war[id].status == Status::Captured) {
                lines.push("Your prisoners are held unless you say otherwise.".to_owned());
            }
        }
    }
}
