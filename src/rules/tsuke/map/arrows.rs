//! Orders, and armies on the march.

use std::collections::BTreeSet;

use super::scene::{Scene, livery};
use crate::rules::kit::canvas::{Arrow, Canvas, Icon, Key, Point, Rect, colour, pt};
use crate::rules::tsuke::state::{Act, Board, March, Person, Plan, Spot, Team, Unit};
use crate::rules::tsuke::text;

/// More dashed arrows than this would only hide each other.
const MAX_DASHED: usize = 120;

/// A march that is ordered, or that goes on.
#[derive(Clone, Copy)]
struct Journey {
    team: Team,
    from: Spot,
    march: March,
    has_troops: bool,
}

/// Today's orders as solid arrows, and recalls and the rest of a march as dashed ones. Returns the
/// boxes of their heads and middles.
pub fn orders(scene: &Scene, map: &mut Canvas) -> Vec<Rect> {
    let mut arrows = Arrows { scene, map, dashed: 0, marks: Vec::new() };
    let mut drawn = BTreeSet::new();
    for it in journeys(scene.board) {
        if drawn.insert((it.team, it.from, it.march.to, it.march.attack, it.has_troops)) {
            arrows.journey(it);
        }
    }
    scene.board.plans.iter().for_each(|plan| arrows.fight_or_recall(plan));
    arrows.headings();
    arrows.marks
}

/// A march that an order replaces is left out.
fn journeys(board: &Board) -> impl Iterator<Item = Journey> {
    let planned = board.plans.iter().filter_map(|plan| {
        let Act::March { march, troops, .. } = plan.act else { return None };
        let has_troops = troops.unwrap_or_else(|| board.usual_troops(plan.team, plan.unit)) > 0;
        Some(Journey { team: plan.team, from: board.spot_of(plan.unit), march, has_troops })
    });
    let travels = |person: &Person| {
        let (march, team) = (person.bound?, person.team?);
        let has_troops = board.troops_with(person.id) > 0;
        let journey = Journey { team, from: person.spot, march, has_troops };
        board.plan(team, Unit::Person(person.id)).is_none().then_some(journey)
    };
    let columns = board.contingents.iter().filter_map(|it| {
        let journey = Journey { team: it.team, from: it.spot, march: it.bound?, has_troops: true };
        let order = it.spot.town().and_then(|town| board.plan(it.team, Unit::Garrison(town)));
        order.is_none().then_some(journey)
    });
    planned.chain(board.people.iter().filter_map(travels)).chain(columns)
}

struct Arrows<'a> {
    scene: &'a Scene<'a>,
    map: &'a mut Canvas,
    dashed: usize,
    marks: Vec<Rect>,
}

impl Arrows<'_> {
    /// From a town's middle, an arrow could seem to come from the enemy's troops there.
    fn start(&self, team: Team, spot: Spot) -> Option<Point> {
        match spot.town().filter(|_| self.scene.armies.contains_key(&(team.enemy(), spot))) {
            Some(town) => self.scene.corner(team, town),
            None => self.scene.point(spot),
        }
    }

    /// Keeps plates and numbers off a point of an arrow.
    fn mark(&mut self, point: Point) {
        let rect = Rect::around(point, 24.0 * self.scene.scale, 24.0 * self.scene.scale);
        self.map.reserve(rect);
        self.marks.push(rect);
    }

    /// Returns its middle.
    fn draw(&mut self, from: Point, to: Point, arrow: Arrow) -> Point {
        let scale = self.scene.scale;
        // A town's name stands below it and its troops above, and neither may hide the head.
        let short_of = if (from - to).unit().y > 0.45 { 70.0 } else { 52.0 };
        let short_of = f64::min(short_of * scale, from.distance(to) / 2.3);
        let middle = self.map.arrow(from, to, arrow.bent(0.28).clear(20.0 * scale, short_of));
        self.mark(middle);
        self.mark(to + (middle - to).unit() * (short_of + 12.0 * scale));
        middle
    }

    /// Those who travel without troops have a thin arrow.
    fn journey(&mut self, Journey { team, from: spot, march, has_troops }: Journey) {
        let (scene, Some((next, left))) = (self.scene, spot.next_town()) else { return };
        let arrow = Arrow::new(livery(self.scene.board, team).colour);
        let sized = arrow.width(scene.scale * if has_troops { 9.0 } else { 4.5 });
        let way = scene.board.land.way(next, march.to);
        let mut last = self.start(team, spot);
        for (nth, town) in (left > 0).then_some(next).into_iter().chain(way).enumerate() {
            let end = scene.point(Spot::Town(town));
            let (Some(from), Some(to)) = (std::mem::replace(&mut last, end), end) else { continue };
            // An army on a road has its own arrow, which everyone sees.
            if nth == 0 && left > 0 && has_troops {
                continue;
            }
            self.dashed += usize::from(nth > 0);
            if nth > 0 && self.dashed > MAX_DASHED {
                break;
            }
            let middle = self.draw(from, to, if nth == 0 { sized } else { sized.dashed() });
            self.map.key(Key::Arrow(arrow), &text::map::order_key(scene.board, team));
            if march.attack && town == march.to {
                self.map.icon(Icon::Swords, middle, 36.0 * scene.scale, colour::WHITE);
            }
        }
    }

    fn fight_or_recall(&mut self, plan: &Plan) {
        let (scene, paint) = (self.scene, livery(self.scene.board, plan.team).colour);
        let Some(point) = scene.point(scene.board.spot_of(plan.unit)) else { return };
        match &plan.act {
            Act::Battle | Act::Duel { .. } => {
                let above = point + pt(0.0, -52.0 * scene.scale);
                self.map.icon(Icon::Swords, above, 40.0 * scene.scale, paint);
                self.map.key(Key::Icon(Icon::Swords, paint), text::map::WILL_FIGHT);
            }
            Act::Rest { recall, .. } => {
                for town in recall.iter().take(MAX_DASHED.saturating_sub(self.dashed)) {
                    let Some(from) = self.start(plan.team, Spot::Town(*town)) else { continue };
                    self.draw(from, point, Arrow::new(paint).width(7.0 * scene.scale).dashed());
                    self.dashed += 1;
                }
            }
            Act::March { .. } | Act::Wait => {}
        }
    }

    /// The way that each army on a road is going.
    fn headings(&mut self) {
        let scene = self.scene;
        for (&(team, spot), (marker, _)) in &scene.armies {
            let Spot::Road(leg) = spot else { continue };
            let Some((from, to)) = scene.ends(leg) else { continue };
            let (centre, ahead) = (marker.centre(), (to - from).unit() * marker.width);
            let arrow = Arrow::new(livery(scene.board, team).colour).width(8.0 * scene.scale);
            self.map.arrow(centre, centre + ahead * 1.1, arrow);
            self.mark(centre + ahead * 0.85);
        }
    }
}
