//! A unit's actions for the day (T6). Computers draw on these lists, so their order is fixed.

use super::{FEW_CHOICES, MAX_CHOICES, MAX_FAR_TOWNS};
use crate::rules::kit::graph;
use crate::rules::tsuke::check;
use crate::rules::tsuke::order::Order;
use crate::rules::tsuke::state::{
    Act, Board, Contingent, March, Person, PersonId, Spot, TownId, Unit,
};
use crate::rules::tsuke::view::SeatView;

/// Every action that a unit might take, starting with those that its menu shows.
pub fn all(seat: &SeatView, unit: Unit, out: &mut Vec<Order>) {
    let board = seat.board;
    let Some(town) = board.spot_of(unit).town() else { return };
    let mut likely = Vec::new();
    nearby(seat, unit, &mut likely);
    likely.extend(cancel(seat, unit));
    let towns = [neighbours(board, town), far_towns(board, unit)].concat();
    let (fixed, attackers) = (board.fixed_troops(seat.team, unit), attackers(seat, unit));
    let there = board.people.iter().filter(|person| person.spot == Spot::Town(town));
    let there = there.filter(|it| it.team != Some(seat.team)).take(MAX_CHOICES);
    let rest = (towns.iter().map(|to| Act::march(*to, fixed)))
        .chain([Act::Battle, Act::Wait, Act::REST])
        .chain(there.map(|foe| Act::Duel { target: foe.id, champion: None }))
        .chain(towns.iter().map(|to| Act::attack(*to, attackers)));
    out.extend_from_slice(&likely);
    out.extend(rest.map(|act| Order::Plan(unit, act)).filter(|order| !likely.contains(order)));
}

/// What a unit would most likely do in its town or a neighbour, apart from what it has planned.
pub fn nearby(seat: &SeatView, unit: Unit, out: &mut Vec<Order>) {
    let (board, team) = (seat.board, seat.team);
    let Some(town) = board.spot_of(unit).town() else { return };
    let planned = board.plan(team, unit);
    let neighbours = neighbours(board, town).into_iter();
    let mut add = |act: Act| out.extend((planned != Some(&act)).then_some(Order::Plan(unit, act)));
    march_variants(seat, unit, town, &mut add);
    for to in neighbours.clone().filter(|to| board.holds(team.enemy(), *to)) {
        let (march, troops) = (March { to, attack: true }, attackers(seat, unit));
        if planned.and_then(Act::route) != Some(march)
            && check::troops_going(seat, unit, march, troops).is_ok()
        {
            add(Act::attack(to, troops));
        }
    }
    let days_away = board.land.days_to(town);
    let is_threat = |it: &Contingent| it.team != team && days_away(it.spot) <= 1;
    if check::battle(seat, town).is_ok() && board.contingents.iter().any(is_threat) {
        add(Act::Battle);
    }
    if let Unit::Person(id) = unit {
        duels(seat, id, &mut add);
        rests(seat, id, town, &mut add);
    }
    let would_leave = match unit {
        Unit::Person(id) => board[id].bound.is_some() || board.follows(&board[id]).is_some(),
        Unit::Garrison(_) => {
            board.contingents.iter().any(|it| it.guards(team, town) && it.bound.is_some())
        }
    };
    if would_leave {
        add(Act::Wait);
    }
    moves(seat, unit, neighbours, out);
}

/// A plain move to each of these towns, apart from the one that is planned.
pub fn moves(
    seat: &SeatView,
    unit: Unit,
    towns: impl IntoIterator<Item = TownId>,
    out: &mut Vec<Order>,
) {
    let planned = seat.board.plan(seat.team, unit).and_then(Act::route);
    let troops = seat.board.fixed_troops(seat.team, unit);
    let towns = towns.into_iter().filter(|&to| planned != Some(March { to, attack: false }));
    out.extend(towns.map(|to| Order::Plan(unit, Act::march(to, troops))));
}

pub fn cancel(seat: &SeatView, unit: Unit) -> Option<Order> {
    seat.board.spot_of(unit).town()?;
    seat.board.plan(seat.team, unit).map(|_| Order::Cancel(unit))
}

/// The towns that a road joins to this one: the nearest, if there are too many.
fn neighbours(board: &Board, town: TownId) -> Vec<TownId> {
    let roads = board.land[town].roads.iter().copied();
    graph::nearest(roads, MAX_CHOICES, |(_, days)| days).into_iter().map(|(next, _)| next).collect()
}

pub fn has_far_towns(board: &Board, unit: Unit) -> bool {
    let is_enough = |town| board.land.towns.len() > neighbours(board, town).len() + 1;
    board.spot_of(unit).town().is_some_and(is_enough)
}

/// The towns beyond the neighbours of a unit's, the nearest first.
pub fn far_towns(board: &Board, unit: Unit) -> Vec<TownId> {
    let (land, Some(from)) = (&board.land, board.spot_of(unit).town()) else { return Vec::new() };
    let (near, days) = (neighbours(board, from), land.days_from(from));
    let mut far: Vec<_> = land.ids().filter(|to| *to != from && !near.contains(to)).collect();
    far.sort_by_key(|town| days[town.index()]);
    far.truncate(MAX_FAR_TOWNS);
    far
}

/// The troops that an attack names: a character who has none takes the garrison.
pub fn attackers(seat: &SeatView, unit: Unit) -> Option<u32> {
    if seat.board.usual_troops(seat.team, unit) == 0 {
        Some(seat.board.most_troops(seat.team, unit))
    } else {
        seat.board.fixed_troops(seat.team, unit)
    }
}

/// The planned march at the other pace, and with other numbers of troops.
fn march_variants(seat: &SeatView, unit: Unit, town: TownId, add: &mut impl FnMut(Act)) {
    let Some(&Act::March { march, troops, forced }) = seat.board.plan(seat.team, unit) else {
        return;
    };
    if check::forced_march(seat.board, town, march.to).is_ok() {
        add(Act::March { march, troops, forced: !forced });
    }
    let allowed = check::troop_range(seat, unit, march);
    let (usual, most) = (seat.board.usual_troops(seat.team, unit), *allowed.end());
    let mut sizes = vec![
        most,
        most.saturating_sub(1),
        most.saturating_sub(2),
        usual,
        most.div_ceil(2),
        2,
        1,
        0,
    ];
    sizes.retain(|size| allowed.contains(size) && *size != troops.unwrap_or(usual));
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    sizes.dedup();
    for size in sizes {
        add(Act::March { march, troops: Some(size), forced });
    }
}

/// A challenge to each enemy or hostile encounter here, and the champions for one that is planned.
fn duels(seat: &SeatView, id: PersonId, add: &mut impl FnMut(Act)) {
    let (board, spot) = (seat.board, seat.board[id].spot);
    let is_foe = |it: &Person| it.team.map_or(it.hostile, |team| team != seat.team);
    let foes = board.people.iter().filter(|it| is_foe(it) && seat.faces(id, it.id));
    for foe in foes.take(MAX_CHOICES) {
        add(Act::Duel { target: foe.id, champion: None });
    }
    if let Some(&Act::Duel { target, .. }) = board.plan(seat.team, Unit::Person(id))
        && !board[id].is_follower()
        && seat.faces(id, target)
    {
        let followers = board.members_at(seat.team, spot).filter(|it| it.is_follower());
        for champion in
            followers.filter(|it| check::champion(seat, it.id).is_ok()).take(MAX_CHOICES)
        {
            add(Act::Duel { target, champion: Some(champion.id) });
        }
    }
}

/// The garrisons that a character could recall to their town.
pub fn recalls(seat: &SeatView, person: &Person, town: TownId) -> Vec<TownId> {
    check::may_recall(person).map(|()| seat.board.recall_all(seat.team, town)).unwrap_or_default()
}

fn rests(seat: &SeatView, id: PersonId, town: TownId, add: &mut impl FnMut(Act)) {
    add(Act::REST);
    let open = recalls(seat, &seat.board[id], town);
    open.iter()
        .take(FEW_CHOICES)
        .for_each(|from| add(Act::Rest { recall: vec![*from], troops: None }));
    if open.len() > 1 {
        add(Act::Rest { recall: open, troops: None });
    }
}
