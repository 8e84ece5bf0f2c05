//! Orders and last moves, each tied to its own army.

use super::ground::Ground;
use super::marks::Camp;
use crate::rules::kit::canvas::{Arrow, Canvas, Icon, Lettering, Pen, Point, Rect, colour, pt};
use crate::rules::rokugan::state::{ArmyId, ProvinceId, Public, Trail};

/// The radius of the number at an arrow's tail.
const BADGE: f64 = 18.0;
/// Two points that differ by less than this in height are level.
const LEVEL: f64 = 40.0;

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
        let (Some(here), Some(there)) = (ground.centre(trail.from), ground.centre(trail.to)) else {
            continue;
        };
        let from = end(camp(trail.from), trail.army, here, there);
        let to = end(camp(trail.to), trail.army, there, here);
        let is_twin = |other: &&Trail| (other.from, other.to) == (trail.from, trail.to);
        let is_crossed = trails.iter().any(|it| (it.to, it.from) == (trail.from, trail.to));
        // Arrows over one border lie side by side.
        let twins = trails.iter().filter(is_twin).count() as f64;
        let lane = trails[..index].iter().filter(is_twin).count() as f64;
        let lane = if is_crossed { lane + 0.5 } else { lane - (twins - 1.0) / 2.0 };
        let is_level = (there.y - here.y).abs() < LEVEL;
        let shift = if is_crossed || is_level { lane * 2.0 * BADGE } else { 0.0 };
        let [from, to] = [from, to].map(|end| end + (to - from).unit().across() * shift);

        // Beside another army an arrow could be taken for that one's, unless it ends at its own.
        let is_shared = camp(trail.from)
            .is_some_and(|it| it.plates.iter().any(|(army, _)| *army != trail.army));
        let has_arrived = camp(trail.to).is_some_and(|it| it.plate_of(trail.army).is_some());
        let is_numbered = is_shared && !(has_arrived && there.y < here.y + LEVEL);
        let start = clearance(obstacles, trail.from, from, to);
        let stop = clearance(obstacles, trail.to, to, from);
        let least = if is_numbered { 76.0 } else { 52.0 };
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

/// What an arrow aims at in one province: its army, or else a point that takes it past the signs
/// above the name and the armies below it.
fn end(camp: Option<&Camp>, army: ArmyId, centre: Point, other: Point) -> Point {
    if let Some(plate) = camp.and_then(|camp| camp.plate_of(army)) {
        return plate;
    }
    let away = other - centre;
    let aside = |most: f64| (away.x * 0.6).clamp(-most, most);
    match camp {
        _ if away.y < -LEVEL => centre + pt(aside(20.0), 40.0),
        Some(camp) if away.y > LEVEL => centre + pt(aside(camp.bounds.width / 2.0 + 10.0), 0.0),
        Some(_) | None => centre,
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
