//! The camp turn between two battles (G25 to G27).

use std::sync::Arc;

use super::battle;
use crate::rules::gor::Gor;
use crate::rules::gor::event::Event;
use crate::rules::gor::order::{Action, Fate, OrderSheet};
use crate::rules::gor::state::{Battle, BattleRecord, SIDES, SquadId, Status, War};
use crate::rules::seam::{Audience, Score, SideId};
use crate::rules::skeleton::Resolution;

pub fn close(game: &mut Gor, victor: SideId, res: &mut Resolution<Event>) {
    let war = Arc::make_mut(&mut game.war);
    for side in SIDES {
        reinforce(war, side, &game.sheets, res);
    }
    let orders = war.ubar(victor).map(|ubar| game.sheets[ubar.0].clone()).unwrap_or_default();
    for prisoner in war.prisoners_of(victor).collect::<Vec<_>>() {
        judge_prisoner(war, victor, prisoner, orders.fate_of(prisoner), res);
    }
    let kind = orders.battle.unwrap_or(war.battle.kind);
    war.battle = Battle::new(war.battle.number + 1, kind, &war.options);
    for squad in &mut war.squads {
        if squad.is_free() {
            squad.status = Status::Fighting;
        }
        squad.zone = squad.rank.starting_zone();
        squad.record = BattleRecord::default();
    }
    battle::open(game, res);
}

fn reinforce(war: &mut War, side: SideId, sheets: &[OrderSheet], res: &mut Resolution<Event>) {
    let shares = deal_reserve(war, side, sheets);
    for &(id, points) in &shares {
        war[id].blood += points;
        war.city_mut(side).reserve -= points;
    }
    if !shares.is_empty() {
        res.emit(Audience::All, || Event::Reinforced { side, shares });
    }
}

/// G26: promises first, then equal shares of what is left, to those who returned to camp.
fn deal_reserve(war: &War, side: SideId, sheets: &[OrderSheet]) -> Vec<(SquadId, u32)> {
    let Some(ubar) = war.ubar(side) else { return Vec::new() };
    let orders = &sheets[ubar.0];
    let is_in_camp = |id: &SquadId| {
        war[*id].is_free() && (*id == ubar || sheets[id.0].action == Some(Action::Hold))
    };
    let (mut shares, mut left) = (Vec::new(), war.city(side).reserve);
    for id in war.squads_of(side).filter(is_in_camp) {
        let points = orders.promised_to(id).min(war.missing_blood(&war[id])).min(left);
        shares.push((id, points));
        left -= points;
    }
    while orders.shares && left > 0 {
        let unfilled =
            shares.iter_mut().filter(|(id, points)| *points < war.missing_blood(&war[*id]));
        let Some((_, points)) = unfilled.min_by_key(|(_, points)| *points) else { break };
        *points += 1;
        left -= 1;
    }
    shares.retain(|(_, points)| *points > 0);
    shares
}

/// G25.
fn judge_prisoner(
    war: &mut War,
    captor: SideId,
    id: SquadId,
    fate: Fate,
    res: &mut Resolution<Event>,
) {
    let squad = &mut war[id];
    match fate {
        Fate::Release => squad.set_status(Status::Fighting),
        Fate::Hold => {}
        Fate::Execute => {
            squad.set_status(Status::Dead);
            res.tally(squad.side, Some(squad.seat), Score::Lost, squad.blood);
            squad.blood = 0;
            res.emit(Audience::Seat(squad.seat), || Event::Executed { captor });
        }
    }
    res.emit(Audience::All, || Event::PrisonerJudged { captor, squad: id, fate });
}
