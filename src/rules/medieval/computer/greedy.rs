//! Sound play: rally, shoot, charge where the odds are fair, and bring the rest up in line.

use super::worth::{self, Spirits};
use crate::rules::medieval::check::commands;
use crate::rules::medieval::order::{Action, Order};
use crate::rules::medieval::state::{
    Board, CommandKind, HeldCard, Pathfinder, PersonId, Phase, Square, StandingOrder, UnitId,
    combat, enemy_of, leadership, movement,
};
use crate::rules::medieval::view::View;
use crate::rules::seam::{Seat, SideId};

/// Lines advance together while the enemy is more squares off than this.
const MARCHING: u8 = 6;
/// How poor a charge troops that cannot shoot will still make: standing idle wins nothing.
const WORST_CHARGE: f64 = -1.0;
/// What a charge must be worth to archers, or to an army that is waiting.
const SURE_GAIN: f64 = 1.5;
/// The battle is left to the archers until the army is this far on its way to breaking, or a
/// quarter of it is in contact.
const ARCHERY_LOSSES: f64 = 0.2;
/// The last turn that is left to them in any case.
const ARCHERY_TURNS: u32 = 4;

pub fn order(view: &View) -> Option<Order> {
    let (board, seat, side) = (&view.board, view.seat()?, view.side?);
    match (board.question, board.phase) {
        (Some(question), _) => view.plays(question.who).then(|| {
            Order::Answer(leadership::standing_answer(board, StandingOrder::Guard, question))
        }),
        (_, Phase::Muster) => {
            (view.is_warlord() && !board.has_army(side)).then_some(Order::ReadyMade)
        }
        (_, Phase::Go) if board.is_grid() && board.active == side => {
            command(board, &view.held, seat, None)
        }
        _ => None,
    }
}

/// The next command for the active side's `seat`, or for one of its lines. Each spends a point.
pub fn command(
    board: &Board,
    held: &[HeldCard],
    seat: Seat,
    line: Option<PersonId>,
) -> Option<Order> {
    let planner = Planner::new(board, held);
    let is_mine =
        |who: PersonId| board.seat_of(who) == Some(seat) && line.is_none_or(|line| line == who);
    let units =
        board.units(board.active).map(|(id, _)| id).filter(|id| is_mine(board.commander(*id)));
    let able = |kind: CommandKind| {
        units.clone().filter(move |id| commands::may_command(board, held, *id, kind, None).is_ok())
    };
    let order = |(unit, action): (UnitId, Action)| Order::Command { unit, action, by: None };
    let rally = able(CommandKind::Reorder)
        .max_by_key(|id| board[*id].worth())
        .map(|id| (id, Action::Reorder));
    let choice = rally
        .or_else(|| best(able(CommandKind::Shoot).flat_map(|id| planner.shots(id))))
        .or_else(|| best(able(CommandKind::Manoeuvre).flat_map(|id| planner.charges(id))));
    choice.map(order).or_else(|| planner.march(able(CommandKind::Manoeuvre))).or_else(|| {
        able(CommandKind::Manoeuvre).find_map(|id| Some((id, planner.manoeuvre(id)?))).map(order)
    })
}

/// What might be better than `action`: this unit's other targets, a way round a flank, standing
/// fast, and the best fights that greedy play passes over.
pub fn alternatives(view: &View, unit: UnitId, action: Action) -> Vec<Order> {
    let (board, planner) = (&view.board, Planner::new(&view.board, &view.held));
    let able = view.own_units().filter(|id| {
        commands::may_command(board, &view.held, *id, CommandKind::Manoeuvre, None).is_ok()
    });
    let fights = able.flat_map(|id| planner.fights(id)).filter(|(worth, _)| *worth > 0.0);
    let mut choices = top(3, fights.filter(|(_, choice)| *choice != (unit, action)));
    match action {
        Action::Shoot(..) => choices.extend(top(2, planner.shots(unit))),
        Action::Move(..) | Action::Charge(_) => {
            choices.extend(top(1, planner.flankings(unit)));
            choices.extend((!board.is_engaged(unit)).then_some((unit, Action::Hold)));
        }
        _ => {}
    }
    choices.into_iter().map(|(unit, action)| Order::Command { unit, action, by: None }).collect()
}

fn top<T>(max: usize, choices: impl Iterator<Item = (f64, T)>) -> Vec<T> {
    let mut choices: Vec<_> = choices.collect();
    choices.sort_by(|a, b| b.0.total_cmp(&a.0));
    choices.into_iter().take(max).map(|(_, choice)| choice).collect()
}

fn best<T>(choices: impl Iterator<Item = (f64, T)>) -> Option<T> {
    choices.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, choice)| choice)
}

/// Weighs what the active side's units could do.
struct Planner<'a> {
    board: &'a Board,
    held: &'a [HeldCard],
    paths: Pathfinder<'a>,
    spirits: Spirits<'a>,
    /// While the arrows are doing the work, the distance at which the rest of the army waits.
    waits_at: Option<u8>,
}

impl<'a> Planner<'a> {
    fn new(board: &'a Board, held: &'a [HeldCard]) -> Self {
        let side = board.active;
        let is_early = board.loss_share(side) < ARCHERY_LOSSES
            && board.lull.turns_quiet < 2
            && board.turn <= ARCHERY_TURNS;
        let is_joined = || {
            4 * board.units(side).filter(|(id, _)| board.is_engaged(*id)).count()
                >= board.units(side).count()
        };
        let bowshot = board
            .units(side)
            .map(|(_, unit)| unit.range())
            .filter(|range| (3..=MARCHING).contains(range))
            .max();
        Self {
            board,
            held,
            paths: Pathfinder::new(board, side),
            spirits: Spirits::new(board),
            waits_at: if is_early && bowshot.is_some() && !is_joined() { bowshot } else { None },
        }
    }

    fn shots(&self, id: UnitId) -> impl Iterator<Item = (f64, (UnitId, Action))> {
        let targets = self
            .board
            .enemies(id)
            .filter(move |(foe, _)| combat::shot(self.board, id, *foe).is_ok());
        targets.map(move |(foe, _)| {
            (worth::of_shot(&self.spirits, id, foe), (id, Action::Shoot(foe, None)))
        })
    }

    fn fights(&self, id: UnitId) -> impl Iterator<Item = (f64, (UnitId, Action))> {
        self.board.enemies(id).filter_map(move |(foe, _)| {
            Some((
                worth::of_melee(&self.spirits, id, foe, self.paths.charge(id, foe).ok()?),
                (id, Action::Charge(foe)),
            ))
        })
    }

    fn charges(&self, id: UnitId) -> impl Iterator<Item = (f64, (UnitId, Action))> {
        // A unit with an enemy before it fights on without a command.
        let is_free = combat::opponent(self.board, id).is_none();
        let least = if self.board[id].shoots() || self.waits_at.is_some() {
            SURE_GAIN
        } else {
            WORST_CHARGE
        };
        is_free
            .then(|| self.fights(id))
            .into_iter()
            .flatten()
            .filter(move |(worth, _)| *worth > least)
    }

    /// Moves to where the next charge would take an enemy in the flank.
    fn flankings(&self, id: UnitId) -> impl Iterator<Item = (f64, (UnitId, Action))> {
        let (board, unit) = (self.board, &self.board[id]);
        self.paths.moves(id, unit.pace()).filter_map(move |at| {
            let (foe, enemy) = board.nearest_enemy(id.side, at)?;
            let is_poised =
                !unit.shoots() && !enemy.fronts(at) && enemy.at.distance(at) <= unit.pace() + 1;
            is_poised.then(|| {
                (worth::of_match(board, id, foe), (id, Action::Move(at, at.towards(enemy.at))))
            })
        })
    }

    fn gap(&self, side: SideId, at: Square) -> u8 {
        self.board
            .units(enemy_of(side))
            .map(|(_, foe)| foe.at.distance(at))
            .min()
            .unwrap_or(u8::MAX)
    }

    fn march(&self, units: impl Iterator<Item = UnitId>) -> Option<Order> {
        let board = self.board;
        let is_far = |id: &UnitId| {
            let unit = &board[*id];
            let is_ahead =
                board.nearest_enemy(id.side, unit.at).is_some_and(|(_, foe)| unit.fronts(foe.at));
            is_ahead && self.gap(id.side, unit.at) > MARCHING.max(unit.range())
        };
        let is_paid = |group: &Vec<UnitId>| {
            commands::may_command(board, self.held, group[0], CommandKind::Manoeuvre, None).is_ok()
        };
        let mut groups = movement::groups(board, units.filter(is_far)).into_iter().filter(is_paid);
        let units = groups.find(|group| group.len() > 1 && self.paths.advance(group, 2) > 0)?;
        Some(Order::Advance { units, squares: 2 })
    }

    /// The best square to stand on, if the unit is not there and facing the right way.
    fn manoeuvre(&self, id: UnitId) -> Option<Action> {
        let (board, unit) = (self.board, &self.board[id]);
        if board.is_engaged(id) {
            return None;
        }
        let has_target = unit.has_done(CommandKind::Shoot) || self.shots(id).next().is_some();
        if has_target {
            return None;
        }
        let appeal = |foe: UnitId| {
            let distance = f64::from(board[foe].at.distance_squared(unit.at)).sqrt();
            let merit = if unit.shoots() {
                -3.0 * f64::from(u8::from(board.is_engaged(foe)))
            } else {
                worth::of_match(board, id, foe)
            };
            merit - distance
        };
        let goal = board[best(board.enemies(id).map(|(foe, _)| (appeal(foe), foe)))?].at;
        let squares = [unit.at].into_iter().chain(self.paths.moves(id, unit.pace()));
        let keep = self.distance_to_keep(id);
        let to = best(squares.map(|at| (self.merit(id, at, goal, keep), at)))?;
        let facing = if to.fronts(unit.facing, goal) { unit.facing } else { to.towards(goal) };
        if (to, facing) != (unit.at, unit.facing) {
            Some(Action::Move(to, facing))
        } else {
            movement::impetuous_target(board, id).map(|_| Action::Hold)
        }
    }

    /// Missile troops keep their range. Horse do not outrun the foot, and stop out of bowshot.
    /// Nobody else backs off.
    fn distance_to_keep(&self, id: UnitId) -> u8 {
        let unit = &self.board[id];
        let foot = self
            .board
            .friends(id)
            .filter(|(_, friend)| !friend.is_mounted() && friend.range() <= MARCHING);
        let foremost = foot.map(|(_, friend)| self.gap(id.side, friend.at)).min();
        let keep = match foremost {
            _ if unit.shoots() => return unit.range(),
            Some(gap) if unit.is_mounted() => {
                gap.max(self.waits_at.map_or(0, |bowshot| bowshot + 2))
            }
            _ => self.waits_at.unwrap_or(0),
        };
        keep.min(self.gap(id.side, unit.at))
    }

    fn merit(&self, id: UnitId, at: Square, goal: Square, keep: u8) -> f64 {
        let (board, unit) = (self.board, &self.board[id]);
        let friends =
            board.friends(id).filter(|(_, friend)| friend.at.distance(at) == 1).count().min(2);
        let too_near = f64::from(keep.saturating_sub(self.gap(id.side, at)));
        let has_shot = unit.shoots()
            && at.distance(goal) <= unit.range()
            && combat::has_sight(board, unit, at, goal);
        let distance =
            f64::from(at.distance(goal)) + 0.1 * f64::from(at.distance_squared(goal)).sqrt();
        0.45 * friends as f64 + 3.0 * f64::from(u8::from(has_shot)) - distance - 2.0 * too_near
    }
}
