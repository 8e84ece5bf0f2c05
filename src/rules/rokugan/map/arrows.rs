//! Orders and last moves, each tied to its own army.

use super::ground::Ground;
use super::marks::Camp;
use crate::rules::kit::canvas::{Arrow, Canvas, Icon, Lettering, Pen, Point, Rect, colour};
use crate::rules::rokugan::state::{ProvinceId, Public, Trail};

/// The radius of the number at an arrow's tail.
const BADGE: f64 = 18.0;

/// The armies, and the box of each province's name.
type Obstacles<'a> = (&'a [Camp], &'a [(ProvinceId, Rect)]);

pub fn draw(
    canvas: &mut Canvas,
    ground: &Ground,
    public: &Public,
    trails: &[Trail],
    obstacles: Obstacles,
) {
    let camp = |at| obstacles.0.iter().find(|camp| camp.at == at);
    for (index, trail) in trails.iter().enumerate() {
        let end = |at| camp(at).and_then(|it| it.plate_of(trail.army)).or(ground.centre(at));
        let (Some(from), Some(to)) = (end(trail.from), end(trail.to)) else { continue };
        let is_twin = |other: &&Trail| (other.from, other.to) == (trail.from, trail.to);
        let is_crossed = trails.iter().any(|it| (it.to, it.from) == (trail.from, trail.to));
        // Arrows over one border lie side by side.
        let twins = trails.iter().filter(is_twin).count() as f64;
        let lane = trails[..index].iter().filter(is_twin).count() as f64;
        let lane = if is_crossed { lane + 0.5 } else { lane - (twins - 1.0) / 2.0 };
        let is_level = (to.y - from.y).abs() < 40.0;
        let shift = if is_crossed || is_level { lane * 2.0 * BADGE } else { 0.0 };
        let [from, to] = [from, to].map(|end| end + (to - from).unit().across() * shift);

        // Beside another army, an arrow could be taken for that one's.
        let is_numbered = camp(trail.from)
            .is_some_and(|it| it.plates.iter().any(|(army, _)| *army != trail.army));
        let start = clearance(obstacles, trail.from, from, to);
        let stop = clearance(obstacles, trail.to, to, from);
        let least = if is_numbered { 84.0 } else { 58.0 };
        let give = ((from.distance(to) - least).max(0.0) / (start + stop)).min(1.0);
        let along = (to - from).unit();
        let (tail, tip) = (from + along * (start * give), to - along * (stop * give));

        let livery = public.livery(trail.army.clan());
        let arrow = Arrow::new(livery.shade()).width(11.0);
        let middle = canvas.arrow(tail, tip, if trail.stopped { arrow.dashed() } else { arrow });
        if trail.stopped {
            canvas.icon(Icon::Failed, middle.towards(tip, 0.5), 30.0, colour::DANGER);
        }
        if is_numbered {
            let spot = tail + along * (BADGE * 0.7);
            canvas.circle(spot, BADGE, Pen::fill(livery.colour).edge(colour::INK, 3.0));
            let figure = Lettering::new(30.0).bold().colour(colour::readable_on(livery.colour));
            canvas.text(spot, &(trail.army.slot() + 1).to_string(), figure);
        }
    }
}

/// How far an arrow must keep from its end in a province, to clear the name and the armies there.
fn clearance((camps, names): Obstacles, at: ProvinceId, end: Point, towards: Point) -> f64 {
    let name = names.iter().filter(|(named, _)| *named == at).map(|(_, name)| *name);
    let armies = camps.iter().filter(|camp| camp.at == at).map(|camp| camp.bounds);
    let boxes: Vec<Rect> = name.chain(armies).collect();
    let is_covered = |distance: &f64| {
        let point = end + (towards - end).unit() * *distance;
        boxes.iter().any(|it| it.contains(point))
    };
    (0..70).map(|step| f64::from(step) * 4.0).rfind(is_covered).unwrap_or(0.0) + 8.0
}
