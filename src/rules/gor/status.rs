//! Where things stand: a seat's card, and `/status`.

use super::order::{Order, Target};
use super::report::bar;
use super::squad::{Arm, Ground, SIDES, Spot, SquadId, Status, Word, Zone, foe};
use super::view::View;
use super::war::{Claim, Phase};
use crate::rules::seam::{Card, Refusal};
use crate::text::{bold, capital, count, list};

/// A longer list of enemies is only counted.
const MAX_NAMED: usize = 6;

impl View {
    /// Nobody knows an arm before its side has shown it.
    pub(super) fn known_arm(&self, id: SquadId) -> Option<Arm> {
        let hidden =
            matches!(self.war.phase, Phase::Lobby | Phase::Muster) && !self.war[id].is_ubar();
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
        card = card
            .lines(war.home.map(|home| format!("{} fights on its homeland.", war.side_name(home))));
        card = card
            .lines((war.phase == Phase::Battle && war.battle.quiet > 0).then(|| war.quiet_line()));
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
        let arm =
            if squad.is_ubar() { String::new() } else { format!(", {}", self.arm(me).word()) };
        let number =
            if war.is_large() { format!(", squad {}", me.number()) } else { String::new() };
        let mut lines = vec![
            format!(
                "{} of {}{arm}{number}",
                capital(squad.rank.title()),
                war.side_name(squad.side)
            ),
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
            lines.push(
                "If you are killed or captured, your side loses. In the rear you are safe."
                    .to_owned(),
            );
            lines.push(format!(
                "Your reserve is {} Blood Points. List your citizens to change it.",
                war.city(side).reserve
            ));
            return;
        }
        let riders = war.of(side).filter(|id| self.arm(*id) == Arm::Cavalry).count();
        if self.sheet.arm.is_some() {
            let walls = match war.may_man_walls(side, self.arm(me)) {
                Ok(()) if self.sheet.action.is_some() => "You start on the walls. ",
                Ok(()) => "Man the walls, to shoot from the first round. ",
                Err(_) => "",
            };
            lines.push(format!("{walls}You can change your arm until the muster closes."));
            return;
        }
        lines.push(
            "Choose your arm. Infantry and cavalry fight hand to hand; archers shoot from afar."
                .to_owned(),
        );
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
        let names = self.names();
        let named = |ids: Vec<SquadId>| match ids.len() {
            ..=MAX_NAMED => {
                list(ids.iter().map(|id| format!("{} ({})", names[id.0], war[*id].blood)))
            }
            many => count(many, "squad"),
        };
        if squad.service.bled > 0 {
            let by: Vec<_> =
                war.ids().filter(|id| war[*id].service.struck == Some(Target::Squad(me))).collect();
            let by = match by.len() {
                0 => String::new(),
                1..=MAX_NAMED => format!(", struck by {}", list(by.iter().map(|id| &names[id.0]))),
                many => format!(", struck by {many} squads"),
            };
            lines.push(format!("You lost {} last round{by}.", squad.service.bled));
        }
        lines.push(match (squad.service.crossing, squad.zone) {
            (Some(crossing), _) if crossing.left == 0 => {
                "You wait in the field: the enemy bars your crossing.".to_owned()
            }
            (Some(crossing), _) => {
                format!("You are crossing to {}. Any other order ends that.", crossing.to.phrase())
            }
            (None, Zone::Rear) => "You are in the rear, where nobody can attack you.".to_owned(),
            (None, Zone::Field) => "You are in the field.".to_owned(),
            (None, zone) => format!("You are on {}.", zone.phrase()),
        });
        if war.walls_stand() {
            lines.push(war.walls_line(0));
        }
        let targets: Vec<_> = war.in_reach(me).collect();
        let threats: Vec<_> = war
            .army(foe(squad.side))
            .filter(|id| war.reach(*id, Target::Squad(me)).is_ok() && !targets.contains(id))
            .collect();
        if !targets.is_empty() {
            lines.push(format!("In your reach: {}.", named(targets.clone())));
        } else if squad.service.crossing.is_none() {
            lines.extend(self.out_of_reach(me).map(str::to_owned));
        }
        if !threats.is_empty() {
            lines.push(format!("Out of your reach, but able to strike you: {}.", named(threats)));
        }
        if squad.status == Status::Absent {
            lines.push(bold("You have vanished. Any order brings you back."));
        } else if let Some(action) = self.sheet.action {
            let standing = if self.sheet.standing {
                " It stands from last round, unless you change it."
            } else {
                ""
            };
            lines.push(format!(
                "Your order: {}.{standing}",
                bold(war.action_text(names, me, action))
            ));
        } else if squad.service.fought && !war.is_ordered(me, &self.sheet) {
            lines
                .push("You have fought, so give an order every round, if only to hold.".to_owned());
        }
    }

    /// What a squad that can strike nobody could do about it.
    fn out_of_reach(&self, me: SquadId) -> Option<&'static str> {
        let (war, squad) = (&*self.war, &self.war[me]);
        let (enemy, archers) = (foe(squad.side), squad.arm == Arm::Archers);
        let in_field = war.army(enemy).any(|id| war[id].spot() == Spot::Field);
        Some(match (war.walls_stand(), squad.zone) {
            (true, _) if !war.defends(squad.side) => return None,
            (true, Zone::Line) if archers => "Man the walls, to shoot at the besiegers.",
            (true, _) if !archers => "Until the walls fall, you can strike nobody.",
            (_, Zone::Rear) => "To fight, advance to the line. If you fall, your side loses.",
            (_, Zone::Wall) => "No enemy is in your reach.",
            (_, Zone::Field) if archers => {
                "No enemy is in your reach. From here you shoot only into a line; from a line, into the field."
            }
            _ if archers => {
                "No enemy is in your reach. From here you shoot only into the field; from the field, into a line."
            }
            (_, Zone::Line | Zone::EnemyLine) if in_field => {
                "No enemy is in your reach. Take the field, or wait for them."
            }
            _ => "No enemy is in your reach. You strike only those who stand in the same place.",
        })
    }

    fn brief_camp(&self, me: SquadId, lines: &mut Vec<String>) {
        let war = &*self.war;
        let reserve = war.city(war[me].side).reserve;
        lines.push(match (reserve, war[me].is_ubar()) {
            (0, _) => "The reserve is empty, so nobody can be reinforced.".to_owned(),
            (_, false) if self.sheet.action.is_some() => {
                "You return to camp, where your Ubar can reinforce you.".to_owned()
            }
            (_, false) if war[me].room() == 0 => {
                "Your squad is at full strength, and needs no order.".to_owned()
            }
            (_, true) if self.sheet.shares => {
                format!("You share out your reserve of {reserve} among those in camp.")
            }
            (_, true) => format!(
                "Deal out your reserve of {reserve}. It reaches you, and those who return to camp."
            ),
            (_, false) => format!(
                "Return to camp, so that your Ubar can reinforce you from the reserve of {reserve}."
            ),
        });
        if self.is_victor(me) {
            let usual =
                if war.battle.ground == Ground::Siege { "another siege" } else { "in the field" };
            lines.push(match self.sheet.battle {
                Some(ground) => format!("The next battle: {}.", bold(ground.word())),
                None => format!("You won, so name the next battle. Otherwise it is {usual}."),
            });
            if war.of(foe(war[me].side)).any(|id| war[id].status == Status::Captured) {
                let fates = self
                    .sheet
                    .fates
                    .iter()
                    .map(|(id, fate)| format!("{} {}", fate.word(), self.names()[id.0]));
                lines.push(match list(fates) {
                    fates if fates.is_empty() => {
                        "Your prisoners are held unless you say otherwise.".to_owned()
                    }
                    fates => format!("You {fates}, and hold any others."),
                });
            }
        }
    }
}
