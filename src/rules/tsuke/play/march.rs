//! Marches (T9 to T13), and the battles that they bring on (T23).

use super::{scores, tell};
use crate::rules::seam::Score;
use crate::rules::tsuke::event::{NearMiss, Resolution, TroopNews};
use crate::rules::tsuke::state::{
    Act, Arrival, Board, Contingent, Control, Leg, March, Person, Plan, Spot, Task, Team, Unit,
};

/// A march that is setting out today.
#[derive(Clone, Copy)]
struct Departure {
    team: Team,
    unit: Unit,
    march: March,
    troops: Option<u32>,
    forced: bool,
}

/// Ends each march that a later order replaces.
pub fn end_replaced(board: &mut Board) {
    for plan in &board.plans {
        match plan.unit {
            Unit::Person(id) => board.people[id.index()].bound = None,
            Unit::Garrison(town) => {
                let garrison = board.contingents.iter_mut().filter(|it| it.guards(plan.team, town));
                garrison.for_each(|contingent| contingent.bound = None);
            }
        }
    }
}

/// Everyone sets out and walks for a day. Returns the meetings on the roads.
pub fn advance(board: &mut Board, res: &mut Resolution) -> Vec<(Team, Task)> {
    for at in 0..board.plans.len() {
        if let Plan { team, unit, act: Act::March { march, troops, forced } } = board.plans[at] {
            set_out(board, Departure { team, unit, march, troops, forced }, res);
        }
    }
    for at in 0..board.people.len() {
        if let Person { id, team: Some(team), bound: Some(march), .. } = board.people[at] {
            let unit = Unit::Person(id);
            set_out(board, Departure { team, unit, march, troops: None, forced: false }, res);
        }
    }
    for contingent in &mut board.contingents {
        if let (Spot::Town(town), Some(march)) = (contingent.spot, contingent.bound) {
            contingent.spot =
                board.land.first_leg(town, march.to).map_or(contingent.spot, Spot::Road);
        }
    }
    let people = board.people.iter_mut().filter(|it| it.is_active()).map(|it| &mut it.spot);
    for spot in people.chain(board.contingents.iter_mut().map(|contingent| &mut contingent.spot)) {
        if let Spot::Road(leg) = spot {
            leg.gone = leg.gone.saturating_add(1);
        }
    }
    if res.is_watched() {
        note_passing_travellers(board, res);
    }
    let [princes, lords] = Team::BOTH.map(|team| marching(board, team));
    let pairs = princes.iter().flat_map(|a| lords.iter().map(move |b| [*a, *b]));
    pairs.filter(|[a, b]| a.crosses(*b)).map(|legs| (Team::Prince, Task::Meeting(legs))).collect()
}

/// Where a side's armies are on the roads.
fn marching(board: &Board, team: Team) -> Vec<Leg> {
    let mut legs = Vec::new();
    for contingent in board.contingents.iter().filter(|contingent| contingent.team == team) {
        if let Spot::Road(leg) = contingent.spot
            && !legs.contains(&leg)
        {
            legs.push(leg);
        }
    }
    legs
}

fn set_out(board: &mut Board, departure: Departure, res: &mut Resolution) {
    let Departure { team, unit, march, troops, forced } = departure;
    let Some(from) = board.spot_of(unit).town() else { return };
    let Some(leg) = board.land.first_leg(from, march.to) else { return };
    let road = Spot::Road(if forced { leg.forced() } else { leg });
    let guards = |contingent: &Contingent| contingent.guards(team, from);
    let options = board.options;
    let losses = |going| if forced { options.stragglers(going) } else { 0 };
    let lost = match unit {
        Unit::Garrison(_) => {
            let going = troops.unwrap_or(u32::MAX).min(board.garrison(team, from));
            let lost = losses(going);
            board.detach(lost, guards);
            board.regroup(going - lost, guards, |it| (it.spot, it.bound) = (road, Some(march)));
            lost
        }
        Unit::Person(head) => {
            let party = board.party(head);
            let along = |contingent: &Contingent| contingent.is_with(&party);
            let have = board.count(along);
            let wanted = troops.unwrap_or(have);
            board.regroup(have.saturating_sub(wanted), along, |it| it.holder = None);
            board.regroup(wanted.saturating_sub(have), guards, |it| {
                (it.holder, it.bound) = (Some(head), None);
            });
            let lost = losses(board.count(along));
            board.detach(lost, along);
            board.carry(head, road);
            board[head].bound = Some(march);
            lost
        }
    };
    if lost > 0 {
        tell::public(res, || TroopNews::ForcedMarch { team, from, lost });
        scores::add(board, (team, unit.person()), Score::Lost, lost, res);
    }
}

fn note_passing_travellers(board: &Board, res: &mut Resolution) {
    let famous = |team| board.members(team).filter(|person| !person.is_follower());
    for one in famous(Team::Prince) {
        for other in famous(Team::Lord) {
            let (Spot::Road(a), Spot::Road(b)) = (one.spot, other.spot) else { continue };
            let are_armies = board.troops_at(Team::Prince, one.spot) > 0
                && board.troops_at(Team::Lord, other.spot) > 0;
            if a.crosses(b) && !are_armies {
                let travellers = [one.id, other.id];
                tell::chronicle(res, || NearMiss::PassedOnRoad { travellers, spot: one.spot });
            }
        }
    }
}

/// Those whose road has run out enter their towns. Returns the armies among them.
pub fn arrive(board: &mut Board, res: &mut Resolution) -> Vec<Arrival> {
    let mut arrivals = Vec::new();
    for team in board.turn_order() {
        if res.is_watched() {
            report(board, team, res);
        }
        for leg in marching(board, team).into_iter().filter(|leg| leg.left() == 0) {
            let road = Spot::Road(leg);
            let troops =
                board.contingents.iter().filter(|it| it.is_at(team, road)).map(|it| it.bound);
            let people = board.members_at(team, road).map(|person| person.bound);
            let attack = troops.chain(people).flatten().any(|march| march.attack);
            let against_holders = board.control(leg.to) == Control::Held(team.enemy());
            arrivals.push(Arrival { team, leg, attack, against_holders });
        }
    }
    for person in board.people.iter_mut().filter(|person| person.is_active()) {
        enter_town(&mut person.spot, &mut person.bound);
    }
    if !arrivals.is_empty() {
        let has_arrived =
            |contingent: &Contingent| matches!(contingent.spot, Spot::Road(leg) if leg.left() == 0);
        board.regroup(u32::MAX, has_arrived, |it| enter_town(&mut it.spot, &mut it.bound));
    }
    arrivals
}

fn enter_town(spot: &mut Spot, bound: &mut Option<March>) {
    if let Spot::Road(leg) = *spot
        && leg.left() == 0
    {
        (*spot, *bound) = (Spot::Town(leg.to), bound.filter(|march| march.to != leg.to));
    }
}

pub fn assaults(board: &Board, arrivals: &[Arrival]) -> Vec<(Team, Task)> {
    let battle = |arrival: &Arrival| {
        let team = attacker(board, *arrival, arrivals)?;
        Some((team, Task::Battle(team, arrival.leg.to)))
    };
    arrivals.iter().filter_map(battle).collect()
}

/// T23: who attacks, if anyone, now that these troops have come.
fn attacker(board: &Board, arrival: Arrival, all: &[Arrival]) -> Option<Team> {
    let (team, town) = (arrival.team, arrival.leg.to);
    let (enemy, spot) = (team.enemy(), Spot::Town(town));
    if !board.holds(enemy, town) {
        return None;
    }
    let is_stormed = all.iter().any(|it| it.team == team && it.leg.to == town && it.attack);
    if is_stormed && board.fit_at(team, spot) > 0 {
        return arrival.attack.then_some(team);
    }
    let waits = |plan: &Plan| {
        plan.team == enemy && plan.act == Act::Battle && board.spot_of(plan.unit) == spot
    };
    let is_strong =
        arrival.against_holders && board.fit_at(enemy, spot) >= 2 * board.troops_at(team, spot);
    (is_strong || board.plans.iter().any(waits)).then_some(enemy)
}

/// T12 for the armies, T11 for those who travel without troops.
fn report(board: &Board, team: Team, res: &mut Resolution) {
    for leg in marching(board, team) {
        tell::public(res, || TroopNews::Marched { army: board.army(team, Spot::Road(leg)), leg });
    }
    for head in board.members(team).filter(|person| board.follows(person).is_none()) {
        let Spot::Road(leg) = head.spot else { continue };
        if board.troops_with(head.id) == 0 {
            tell::side(res, team, || TroopNews::TravelledInSecret {
                party: board.party(head.id),
                leg,
            });
        }
    }
}
