//! The opening and the close of a day (T5, T8). A close can stop for a live fight, and go on from
//! there.

use super::allowance::Allowance;
use super::{
    allies, battle, duel, encounters, fight, march, places, rest, scores, sightings, spies, tell,
    victory,
};
use crate::rules::seam::Audience;
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::event::{Event, NearMiss, Resolution, TroopNews};
use crate::rules::tsuke::state::{
    Act, Board, Contingent, Fight, PendingClose, Phase, Plan, Spot, Stage, Task, Team, Town,
};

fn channels() -> [Audience; 3] {
    [Audience::All, Team::Prince.audience(), Team::Lord.audience()]
}

pub fn open(board: &mut Board, res: &mut Resolution) {
    board.day += 1;
    board.phase = Phase::Orders;
    // If the day's first secret order updated these dates instead, the enemy could tell.
    let sightings = board.people.iter_mut().flat_map(|person| person.seen.iter_mut().flatten());
    sightings.filter(|seen| seen.now).for_each(|seen| seen.day = board.day);
    tell::public(res, || Event::DayOpened);
    for team in Team::BOTH {
        tell::side(res, team, || Event::Advised(team));
    }
    places::greet(board, res);
    for to in channels() {
        res.show_map(to);
    }
}

pub fn close(game: &mut Tsuke, res: &mut Resolution) {
    let held = res.is_watched().then(|| scores::holdings(game));
    resolve(game, res);
    if let Some(held) = held {
        scores::towns_taken(&game.board, &held, res);
    }
}

/// Goes on to the next day, or to a live fight.
fn resolve(game: &mut Tsuke, res: &mut Resolution) {
    if game.board.phase == Phase::Orders {
        game.board.phase = Phase::Closing;
        march::end_replaced(&mut game.board);
    }
    let (mut begun, allowance) = (game.pending.fight.take(), &mut Allowance::default());
    while !game.board.is_over() {
        if let Some(waiting) =
            begun.take().and_then(|begun| fight::run(game, begun, allowance, res))
        {
            game.pending.fight = Some(waiting);
            return sightings::update(&mut game.board);
        }
        match game.pending.tasks.pop() {
            _ if game.board.is_over() => {}
            Some(task) => begun = run(game, task, allowance, res),
            None if game.pending.stage == Stage::Victory => break,
            None => next_stage(game, res),
        }
    }
    game.pending = PendingClose::default();
    end(&mut game.board, res);
}

fn next_stage(game: &mut Tsuke, res: &mut Resolution) {
    let board = &mut game.board;
    let (next, tasks) = match game.pending.stage {
        Stage::Duels => (Stage::Battles, planned(board, duel_task)),
        Stage::Battles => (Stage::Rests, planned(board, |plan| battle_task(board, plan))),
        Stage::Rests => (Stage::Marches, planned(board, rest_task)),
        Stage::Marches => (Stage::Assaults, march::advance(board, res)),
        Stage::Assaults => {
            game.pending.arrivals = march::arrive(board, res);
            (Stage::Encounters, march::assaults(board, &game.pending.arrivals))
        }
        Stage::Encounters => {
            board.plans.clear();
            let mut tasks = encounters::meet_all(board, res);
            let lures = std::mem::take(&mut board.lures).into_iter();
            tasks.extend(
                lures.filter_map(|(by, target)| Some((board[by].team?, Task::Lure(by, target)))),
            );
            (Stage::Spies, tasks)
        }
        Stage::Spies | Stage::Victory => {
            encounters::leave_travellers(board);
            give_rewards(board, res);
            (Stage::Victory, spies::tasks(board))
        }
    };
    game.pending.stage = next;
    game.pending.tasks = alternate(board, &tasks);
}

fn planned(board: &Board, task: impl Fn(&Plan) -> Option<Task>) -> Vec<(Team, Task)> {
    board.plans.iter().filter_map(|plan| Some((plan.team, task(plan)?))).collect()
}

fn duel_task(plan: &Plan) -> Option<Task> {
    matches!(plan.act, Act::Duel { .. }).then_some(Task::Duel(plan.unit.person()?))
}

fn battle_task(board: &Board, plan: &Plan) -> Option<Task> {
    let town = board.spot_of(plan.unit).town()?;
    let has_enemy = plan.act == Act::Battle && board.holds(plan.team.enemy(), town);
    has_enemy.then_some(Task::Battle(plan.team, town))
}

fn rest_task(plan: &Plan) -> Option<Task> {
    matches!(plan.act, Act::Rest { .. }).then_some(Task::Rest(plan.unit.person()?))
}

/// T8: the sides take turns, each in its own order. The first to run comes last.
fn alternate(board: &Board, tasks: &[(Team, Task)]) -> Vec<Task> {
    let mut sides = board.turn_order().map(|team| tasks.iter().filter(move |(of, _)| *of == team));
    let mut order = Vec::with_capacity(tasks.len());
    while order.len() < tasks.len() {
        order.extend(sides.iter_mut().filter_map(Iterator::next).map(|(_, task)| *task));
    }
    order.reverse();
    order
}

/// Does one task, and returns the fight that it begins, if any.
fn run(
    game: &mut Tsuke,
    task: Task,
    allowance: &mut Allowance,
    res: &mut Resolution,
) -> Option<Fight> {
    match task {
        Task::Duel(challenger) => return duel::challenge(game, challenger, allowance, res),
        Task::Battle(team, town) => return battle::attack(game, team, [Spot::Town(town); 2], res),
        Task::Meeting(legs) => {
            return battle::attack(game, Team::Prince, legs.map(Spot::Road), res);
        }
        Task::Ambush(encounter, team) => {
            return fight::ambush(game, encounter, team, allowance, res);
        }
        Task::Rest(id) => rest::rest(game, id, res),
        Task::Lure(by, target) => allies::lure(&mut game.board, by, target, res),
        Task::Spy(id) => spies::spy(&mut game.board, id, res),
    }
    None
}

/// T32: a town's gold and levy go to the first side that takes it.
fn give_rewards(board: &mut Board, res: &mut Resolution) {
    for team in board.turn_order() {
        for town in board.controlled(team) {
            if !board.would_reward(team, town) {
                continue;
            }
            let (spot, &Town { gold, levy, .. }) = (Spot::Town(town), &board.land[town]);
            board.marks[town.index()].rewarded = true;
            let senior = board.senior_at(team, spot);
            let payee = senior.unwrap_or(board.leader(team).id);
            board[payee].gold = board[payee].gold.saturating_add(gold);
            board.enlist(Contingent::new(team, spot, senior, levy));
            tell::public(res, || TroopNews::Rewarded { team, town });
        }
    }
}

fn end(board: &mut Board, res: &mut Resolution) {
    victory::check_day(board);
    board.plans.clear();
    for contingent in &mut board.contingents {
        contingent.weary = contingent.weary.saturating_sub(1);
    }
    for player in &mut board.players {
        (player.fresh, player.acted) = (false, false);
        (player.focus, player.looks_far) = (None, false);
    }
    allies::drop_lapsed_offers(board, res);
    sightings::update(board);
    if res.is_watched() {
        note_unnoticed_leaders(board, res);
    }
    for to in channels() {
        res.emit(to, || Event::DayEnded { day: board.day });
    }
    if board.is_over() {
        res.show_map(Audience::All);
    } else {
        open(board, res);
    }
}

fn note_unnoticed_leaders(board: &Board, res: &mut Resolution) {
    for team in Team::BOTH {
        let leader = board.leader(team);
        let (spot, enemy_troops) = (leader.spot, board.troops_at(team.enemy(), leader.spot));
        if leader.is_active() && enemy_troops > 0 && !leader.is_in_sight_of(team.enemy()) {
            tell::chronicle(res, || NearMiss::Unnoticed { leader: leader.id, spot, enemy_troops });
        }
    }
}
