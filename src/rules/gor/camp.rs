//! The turns before a battle: the close of the muster, and of a camp (G25 to G27).

use std::sync::Arc;

use super::Gor;
use super::deed::Deeds;
use super::order::{Action, Sheet};
use super::squad::{Fate, SIDES, Service, Squad, SquadId, Status, Zone, foe};
use super::war::{Battle, Phase, War};
use crate::rules::seam::{Audience, Card, SideId, Step, Tone};
use crate::text::list;

impl Gor {
    pub(super) fn close_muster(&mut self, step: &mut Step) {
        let war = Arc::make_mut(&mut self.war);
        for (id, sheet) in war.ids().zip(&self.sheets) {
            if let Some(arm) = sheet.arm {
                war[id].rearm(arm);
            }
            if sheet.action == Some(Action::Move(Zone::Wall))
                && war.may_man_walls(war[id].side, war[id].arm).is_ok()
            {
                war[id].zone = Zone::Wall;
            }
        }
        self.open_battle(Vec::new(), step);
    }

    pub(super) fn close_camp(&mut self, victor: SideId, step: &mut Step) {
        let war = Arc::make_mut(&mut self.war);
        let names = if step.is_watched() { war.names() } else { Vec::new() };
        let name = |id: SquadId| names.get(id.0).map_or("", String::as_str);
        let mut news = Vec::new();
        for side in SIDES {
            let dealt = war.deal_reserve(side, &self.sheets);
            if !dealt.is_empty() {
                let shares =
                    list(dealt.iter().map(|(id, points)| format!("{} +{points}", name(*id))));
                news.push(format!("{} reinforces {shares}.", war.side_name(side)));
            }
        }
        let orders = war.ubar(victor).map(|ubar| self.sheets[ubar.0].clone()).unwrap_or_default();
        for id in
            war.of(foe(victor)).filter(|id| war[*id].status == Status::Captured).collect::<Vec<_>>()
        {
            let (status, deed) = match orders.fate(id) {
                Fate::Release => (Status::Fighting, "releases"),
                Fate::Hold => (Status::Captured, "holds"),
                Fate::Execute => (Status::Dead, "executes"),
            };
            war[id].set_status(status);
            if status == Status::Dead {
                war[id].blood = 0;
                step.note(Audience::Seat(war[id].seat), || {
                    format!("{} executes you, its prisoner.", war.side_name(victor))
                });
            }
            news.push(format!("{} {deed} its prisoner {}.", war.side_name(victor), name(id)));
        }
        war.battle = Battle::new(
            war.battle.number + 1,
            orders.battle.unwrap_or(war.battle.ground),
            &war.options,
        );
        for squad in &mut war.squads {
            if squad.is_free() {
                squad.status = Status::Fighting;
            }
            (squad.zone, squad.service) = (Squad::post(squad.rank), Service::default());
        }
        self.open_battle(news, step);
    }

    fn open_battle(&mut self, mut news: Vec<String>, step: &mut Step) {
        self.turn_sheets();
        let war = Arc::make_mut(&mut self.war);
        // Only the GM's edits can lose an Ubar outside a battle.
        if war.judge_ubars(&mut news) {
            return news.into_iter().for_each(|line| step.note(Audience::All, || line));
        }
        war.turn += 1;
        war.phase = Phase::Battle;
        let mut deeds = Deeds::new(step.is_watched());
        war.expose_ubars(&mut deeds);
        step.tell(Audience::All, || {
            let card = Card::new(format!("Battle {} begins", war.battle.number))
                .lines(news)
                .line(war.setting());
            war.with_rosters(card.lines(war.told(&deeds)), |id| Some(war[id].arm)).tone(Tone::Story)
        });
        step.show_map(Audience::All);
    }
}

impl War {
    /// G26: promises first, then equal shares of what is left, to those who returned to camp.
    fn deal_reserve(&mut self, side: SideId, sheets: &[Sheet]) -> Vec<(SquadId, u32)> {
        let Some(ubar) = self.ubar(side) else { return Vec::new() };
        let orders = &sheets[ubar.0];
        let returned = |id: &SquadId| {
            self[*id].is_free() && (*id == ubar || sheets[id.0].action == Some(Action::Hold))
        };
        let mut dealt: Vec<(SquadId, u32)> =
            self.of(side).filter(returned).map(|id| (id, 0)).collect();
        let mut reserve = self.city(side).reserve;
        for (id, points) in &mut dealt {
            let promised =
                orders.promised.iter().find(|(to, _)| to == id).map_or(0, |(_, points)| *points);
            *points = promised.min(self[*id].room()).min(reserve);
            reserve -= *points;
        }
        while orders.shares && reserve > 0 {
            let wanting = dealt.iter_mut().filter(|(id, points)| *points < self[*id].room());
            let Some((_, points)) = wanting.min_by_key(|(_, points)| *points) else { break };
            *points += 1;
            reserve -= 1;
        }
        self.city_mut(side).reserve = reserve;
        dealt.retain(|(_, points)| *points > 0);
        for (id, points) in &dealt {
            self[*id].blood += points;
        }
        dealt
    }
}
