//! Who fought whom in the last round: the order in which squads stand, and the arrows between them.

use super::layout::{CellStyle, Layout, drawn_in};
use crate::rules::gor::state::{Place, SquadId, Target, War};
use crate::rules::kit::canvas::{Arrow, Canvas, Point, Rect, pt};

/// How often each rank is sorted towards its opponents.
const PASSES: usize = 4;

/// The squad that this one attacked, if both are still drawn on the ground.
pub fn opponent(war: &War, id: SquadId) -> Option<SquadId> {
    let is_shown =
        |id: SquadId| drawn_in(&war[id]).is_some_and(|place| !matches!(place, Place::Rear(_)));
    match war[id].record.last_target? {
        Target::Squad(enemy) => (is_shown(id) && is_shown(enemy)).then_some(enemy),
        Target::Walls => None,
    }
}

/// Sorts each rank so that squads stand across from those that they fought, and few arrows cross.
pub fn face_off(war: &War, ranks: &mut [&mut Vec<SquadId>]) {
    let mut opponents = vec![Vec::new(); war.squads.len()];
    for (id, enemy) in war.ids().filter_map(|id| Some((id, opponent(war, id)?))) {
        opponents[id.0].push(enemy);
        opponents[enemy.0].push(id);
    }
    // How far east each stands. Walking each fight to its end first keeps its squads together.
    let mut east = vec![0.0; war.squads.len()];
    let (mut seen, mut unvisited) = (vec![false; war.squads.len()], war.ids().collect::<Vec<_>>());
    unvisited.reverse();
    let mut next = 0.0;
    while let Some(id) = unvisited.pop() {
        if !std::mem::replace(&mut seen[id.0], true) {
            (east[id.0], next) = (next, next + 1.0);
            unvisited.extend(&opponents[id.0]);
        }
    }
    for pass in 0..=PASSES {
        for rank in ranks.iter_mut() {
            let wanted = |id: &SquadId| match &opponents[id.0][..] {
                all if pass == 0 || all.is_empty() => east[id.0],
                all => all.iter().map(|other| east[other.0]).sum::<f64>() / all.len() as f64,
            };
            rank.sort_by(|one, other| wanted(one).total_cmp(&wanted(other)));
            for (nth, id) in rank.iter().enumerate() {
                east[id.0] = (nth as f64 + 0.5) / rank.len() as f64;
            }
        }
    }
}

/// The arrow of one attack.
pub struct Attack {
    colour: u32,
    from: Point,
    to: Point,
    /// It was shot from another place.
    is_shot: bool,
    /// It would run under a third squad's plate and seem to end there, so it flies over.
    pub flies_over: bool,
}

impl Attack {
    pub fn draw(&self, map: &mut Canvas, style: CellStyle) {
        let arrow = Arrow::new(self.colour);
        let arrow = match style {
            CellStyle::Plate if self.flies_over => arrow.width(5.0).dashed(),
            CellStyle::Plate => arrow.width(9.0),
            // Such lines would hide the melee that they cross, and each marker names its target.
            CellStyle::Marker if self.is_shot => return,
            CellStyle::Marker => arrow.width(3.5),
        };
        map.arrow(self.from, self.to, arrow);
    }
}

pub fn attacks(war: &War, layout: &Layout) -> Vec<Attack> {
    let pairs: Vec<_> = war.ids().filter_map(|id| Some((id, opponent(war, id)?))).collect();
    // The arrows at one squad are spread along its edge, in the order of their other ends.
    let end = |own: SquadId, pair: (SquadId, SquadId)| {
        let other =
            |(from, to): (SquadId, SquadId)| layout.cells[if from == own { to.0 } else { from.0 }];
        let mut all: Vec<_> =
            pairs.iter().filter(|(from, to)| *from == own || *to == own).collect();
        all.sort_by(|one, next| other(**one).x.total_cmp(&other(**next).x));
        let nth = all.iter().position(|it| **it == pair).unwrap_or(0);
        edge(layout.cells[own.0], other(pair), (nth + 1) as f64 / (all.len() + 1) as f64)
    };
    let attack = |id: SquadId| {
        let (cell, target) = (layout.cells[id.0], war[id].record.last_target?);
        let (from, to, is_shot) = if let Some(enemy) = opponent(war, id) {
            (end(id, (id, enemy)), end(enemy, (id, enemy)), war[id].place() != war[enemy].place())
        } else if target == Target::Walls && drawn_in(&war[id]) == Some(war[id].place()) {
            let (_, band) = layout.bands.iter().find(|(place, _)| *place == Place::Wall)?;
            let walls = Rect { x: cell.x, width: cell.width, ..*band };
            (edge(cell, walls, 0.15), edge(walls, cell, 0.15), false)
        } else {
            return None;
        };
        let is_clear = |from: &Point| {
            let mut way = (2..19).map(|step| from.towards(to, f64::from(step) / 20.0));
            layout.style == CellStyle::Marker
                || !way.any(|at| {
                    layout.cells.iter().any(|it| it.width > 0.0 && it.inset(9.0).contains(at))
                })
        };
        let others = [0.3, 0.7, 0.08, 0.92].map(|share| pt(cell.x + cell.width * share, from.y));
        let clear = [from].into_iter().chain(others).find(is_clear);
        let colour = war.scenario.livery(war[id].side).shade();
        Some(Attack {
            colour,
            from: clear.unwrap_or(from),
            to,
            is_shot,
            flies_over: clear.is_none(),
        })
    };
    war.ids().filter_map(attack).collect()
}

/// The point at `share` of the way along the edge of `own` that faces `other`.
pub fn edge(own: Rect, other: Rect, share: f64) -> Point {
    let y = if other.y > own.y { own.bottom() - 5.0 } else { own.y + 5.0 };
    pt(own.x + own.width * share, y)
}
