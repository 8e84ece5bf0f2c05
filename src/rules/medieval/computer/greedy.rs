//! Sound play: rally, shoot, charge where the odds are fair, and bring the rest up in line.

use super::worth;
use crate::rules::medieval::deck::Held;
use crate::rules::medieval::field::board::{Board, Phase};
use crate::rules::medieval::field::grid::Square;
use crate::rules::medieval::field::movement::Survey;
use crate::rules::medieval::field::pieces::{Duty, PersonId, UnitId};
use crate::rules::medieval::order::{Act, Order, Standing};
use crate::rules::medieval::view::View;
use crate::rules::seam::Seat;

/// Lines keep their dressing while the enemy is more squares off than this.
const MARCHING: u8 = 6;
/// How poor a charge troops that cannot shoot will still make: standing idle wins nothing.
const BOLDNESS: f64 = -1.0;
/// What a charge must be worth to archers, or to an army that is waiting.
const SURE_GAIN: f64 = 1.5;
/// The archers have the field until the army is this far on its way to breaking, or a quarter of it
/// is in contact.
const PATIENCE: f64 = 0.2;
/// The last turn that is left to them in any case.
const ARCHERY_TURNS: u32 = 4;

pub fn order(view: &View) -> Option<Order> {
    let (board, seat, side) = (&view.board, view.seat()?, view.side?);
    match (board.question, board.phase) {
        (Some(question), _) => view
            .plays(question.who)
            .then(|| Order::Answer(board.by_habit(Standing::Guard, question))),
        (_, Phase::Muster) => {
            (view.is_warlord() && board.army(side).units.is_empty()).then_some(Order::ReadyMade)
        }
        (_, Phase::Go) if board.is_grid() && board.active == side => {
            command(board, &view.held, seat, None)
        }
        _ => None,
    }
}

/// The next command for the active side's `seat`, or for one of its lines. Each spends a point.
pub fn command(board: &Board, held: &[Held], seat: Seat, line: Option<PersonId>) -> Option<Order> {
    let captain = Captain::new(board, held);
    let is_mine =
        |who: PersonId| board.seat_of(who) == Some(seat) && line.is_none_or(|line| line == who);
    let units =
        board.units(board.active).map(|(id, _)| id).filter(|id| is_mine(board.commander(*id)));
    let able = |duty: Duty| {
        units.clone().filter(move |id| board.may_command(held, *id, duty, None).is_ok())
    };
    let order = |(unit, act): (UnitId, Act)| Order::Command { unit, act, by: None };
    let rally =
        able(Duty::Reorder).max_by_key(|id| board[*id].worth()).map(|id| (id, Act::Reorder));
    let deed = rally
        .or_else(|| best(able(Duty::Shoot).flat_map(|id| captain.shots(id))))
        .or_else(|| best(able(Duty::Manoeuvre).flat_map(|id| captain.charges(id))));
    deed.map(order).or_else(|| captain.march(able(Duty::Manoeuvre))).or_else(|| {
        able(Duty::Manoeuvre).find_map(|id| Some((id, captain.manoeuvre(id)?))).map(order)
    })
}

/// What might be better than `act`: this unit's other targets, a way round a flank, standing fast,
/// and the best fights that greedy play passes over.
pub fn rivals(view: &View, unit: UnitId, act: Act) -> Vec<Order> {
    let (board, captain) = (&view.board, Captain::new(&view.board, &view.held));
    let able = view
        .own_units()
        .filter(|id| board.may_command(&view.held, *id, Duty::Manoeuvre, None).is_ok());
    let fights = able.flat_map(|id| captain.fights(id)).filter(|(worth, _)| *worth > 0.0);
    let mut deeds = top(3, fights.filter(|(_, deed)| *deed != (unit, act)));
    match act {
        Act::Shoot(..) => deeds.extend(top(2, captain.shots(unit))),
        Act::Move(..) | Act::Charge(_) => {
            deeds.extend(top(1, captain.flankings(unit)));
            deeds.extend((!board.is_engaged(unit)).then_some((unit, Act::Hold)));
        }
        _ => {}
    }
    deeds.into_iter().map(|(unit, act)| Order::Command { unit, act, by: None }).collect()
}

fn top<T>(most: usize, choices: impl Iterator<Item = (f64, T)>) -> Vec<T> {
    let mut choices: Vec<_> = choices.collect();
    choices.sort_by(|a, b| b.0.total_cmp(&a.0));
    choices.into_iter().take(most).map(|(_, choice)| choice).collect()
}

fn best<T>(choices: impl Iterator<Item = (f64, T)>) -> Option<T> {
    choices.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, choice)| choice)
}

struct Captain<'a> {
    board: &'a Board,
    held: &'a [Held],
    survey: Survey<'a>,
    /// While the arrows are doing the work, the distance at which the rest of the army waits.
    waits_at: Option<u8>,
}

impl<'a> Captain<'a> {
    fn new(board: &'a Board, held: &'a [Held]) -> Self {
        let side = board.active;
        let is_early = board.strain(side) < PATIENCE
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
            survey: Survey::new(board, side),
            waits_at: bowshot.filter(|_| is_early && !is_joined()),
        }
    }

    fn shots(&self, id: UnitId) -> impl Iterator<Item = (f64, (UnitId, Act))> {
        let targets =
            self.board.enemies(id).filter(move |(foe, _)| self.board.shot(id, *foe).is_ok());
        targets
            .map(move |(foe, _)| (worth::of_shot(self.board, id, foe), (id, Act::Shoot(foe, None))))
    }

    fn fights(&self, id: UnitId) -> impl Iterator<Item = (f64, (UnitId, Act))> {
        self.board.enemies(id).filter_map(move |(foe, _)| {
            Some((
                worth::of_melee(self.board, id, foe, self.survey.charge(id, foe).ok()?),
                (id, Act::Charge(foe)),
            ))
        })
    }

    fn charges(&self, id: UnitId) -> impl Iterator<Item = (f64, (UnitId, Act))> {
        // A unit with an enemy before it fights on without a command.
        let is_free = self.board.opponent(id).is_none();
        let least =
            if self.board[id].shoots() || self.waits_at.is_some() { SURE_GAIN } else { BOLDNESS };
        is_free
            .then(|| self.fights(id))
            .into_iter()
            .flatten()
            .filter(move |(worth, _)| *worth > least)
    }

    /// Moves to where the next charge would take an enemy in the flank.
    fn flankings(&self, id: UnitId) -> impl Iterator<Item = (f64, (UnitId, Act))> {
        let (board, unit) = (self.board, &self.board[id]);
        self.survey.moves(id, unit.pace()).filter_map(move |at| {
            let (foe, enemy) = board.nearest_enemy(id.side, at)?;
            let is_poised =
                !unit.shoots() && !enemy.fronts(at) && enemy.at.distance(at) <= unit.pace() + 1;
            is_poised.then(|| {
                (worth::of_match(board, id, foe), (id, Act::Move(at, at.towards(enemy.at))))
            })
        })
    }

    fn gap(&self, side: u8, at: Square) -> u8 {
        self.board.units(1 - side).map(|(_, foe)| foe.at.distance(at)).min().unwrap_or(u8::MAX)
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
            board.may_command(self.held, group[0], Duty::Manoeuvre, None).is_ok()
        };
        let mut groups = board.groups(units.filter(is_far)).into_iter().filter(is_paid);
        let units = groups.find(|group| group.len() > 1 && self.survey.advance(group, 2) > 0)?;
        Some(Order::Advance { units, squares: 2 })
    }

    /// The best square to stand on, if the unit is not there and facing the right way.
    fn manoeuvre(&self, id: UnitId) -> Option<Act> {
        let (board, unit) = (self.board, &self.board[id]);
        if board.is_engaged(id) {
            return None;
        }
        let has_target = unit.has_done(Duty::Shoot) || self.shots(id).next().is_some();
        if has_target {
            return None;
        }
        let appeal = |foe: UnitId| {
            let distance = f64::from(board[foe].at.crow(unit.at)).sqrt();
            let merit = if unit.shoots() {
                -3.0 * f64::from(u8::from(board.is_engaged(foe)))
            } else {
                worth::of_match(board, id, foe)
            };
            merit - distance
        };
        let goal = board[best(board.enemies(id).map(|(foe, _)| (appeal(foe), foe)))?].at;
        let squares = [unit.at].into_iter().chain(self.survey.moves(id, unit.pace()));
        let keep = self.distance_to_keep(id);
        let to = best(squares.map(|at| (self.merit(id, at, goal, keep), at)))?;
        let facing = if to.fronts(unit.facing, goal) { unit.facing } else { to.towards(goal) };
        if (to, facing) != (unit.at, unit.facing) {
            Some(Act::Move(to, facing))
        } else {
            board.lure(id).map(|_| Act::Hold)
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
        let has_shot =
            unit.shoots() && at.distance(goal) <= unit.range() && board.has_sight(unit, at, goal);
        let distance = f64::from(at.distance(goal)) + 0.1 * f64::from(at.crow(goal)).sqrt();
        0.45 * friends as f64 + 3.0 * f64::from(u8::from(has_shot)) - distance - 2.0 * too_near
    }
}
