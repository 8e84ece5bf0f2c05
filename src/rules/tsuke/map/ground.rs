//! The land: scenery, roads and towns.

use super::scene::{Scene, Stretch, distance_to, livery};
use crate::rules::kit::canvas::{Canvas, Icon, Key, Lettering, Pen, Point, Rect, colour, pt};
use crate::rules::tsuke::state::{Control, Team};
use crate::rules::tsuke::text;

/// The radius of the ring around a road's days.
const RING: f64 = 18.0;
const PALE_ROAD: u32 = 0xDCC293;

/// Woods and hills fill what the roads leave empty: mountains where the roads are slow.
pub fn scenery(scene: &Scene, map: &mut Canvas) {
    let area = scene.area.inset(34.0);
    for cell in 0..21 * 24_u32 {
        let (column, row) = (cell % 21, cell / 21);
        let noise =
            cell.wrapping_mul(2_654_435_761).rotate_left(13).wrapping_mul(2_246_822_519) >> 8;
        let jitter = pt(f64::from(noise % 31), f64::from(noise / 31 % 25));
        let point = pt(f64::from(column * 56 + row % 2 * 22), f64::from(row * 54)) + jitter;
        if !area.contains(point)
            || scene.plot.is_wet(point, 36.0)
            || scene.covered(Rect::around(point, 90.0, 80.0)) > 0
        {
            continue;
        }
        let roads = scene.roads.iter().map(|road| (distance_to(point, road), road.2));
        let (room, days) = roads.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((100.0, 1));
        let (icon, size, shade) = match (days, noise / 775 % 10) {
            _ if room < 50.0 => continue,
            (3.., 0..=6) => (Icon::Mountain, 62.0, colour::STONE),
            (2, 0..=2) => (Icon::Hill, 50.0, colour::GRASS),
            (_, 0..=3) => (Icon::Tree, 38.0, colour::FOREST),
            _ => continue,
        };
        map.scenery(icon, point, size, colour::mix(shade, colour::PAPER, 0.55));
    }
}

/// A village is never shaded as held, since it does not count (T32).
pub fn roads(scene: &Scene, map: &mut Canvas) {
    let (board, scale) = (scene.board, scene.scale);
    for (town, point) in scene.towns().filter(|(town, _)| !board.land[*town].village) {
        if let Control::Held(team) = board.control(town) {
            map.circle(
                point,
                48.0 * scale,
                Pen::land(livery(scene.board, team)).edge(livery(scene.board, team).colour, 3.0),
            );
        }
    }
    let ink = if scene.plot.has_picture() { PALE_ROAD } else { colour::ROAD };
    let pen = Pen::line(ink, 6.0 * scale);
    if scene.plot.has_picture() {
        // A dark edge shows a road on a light picture, and a pale middle on a dark one.
        let roads = scene.roads.iter().map(|&(a, b, _)| [a, b]);
        map.lines(roads, Pen::line(colour::INK, 10.5 * scale));
    }
    for &(a, b, _) in &scene.roads {
        map.line(&[a, b], pen);
    }
    for team in Team::BOTH {
        map.key(Key::Side(livery(scene.board, team)), scene.board.side(team));
    }
    map.key(Key::Line(pen), text::map::ROAD);
}

/// The days of each road that takes more than one.
pub fn days(scene: &Scene, map: &mut Canvas, arrows: &[Rect]) {
    for road in scene.roads.iter().filter(|(.., days)| *days > 1) {
        let Some(point) = place_for_days(scene, road, arrows) else { continue };
        map.circle(point, RING * scene.scale, Pen::fill(colour::PAPER).edge(colour::ROAD, 4.0));
        map.text(point, &road.2.to_string(), Lettering::new(27.0 * scene.scale).bold());
    }
}

/// On the road near its middle, or else beside it. It keeps off other roads, which it could be
/// taken for, and is left out where it would hide something.
fn place_for_days(scene: &Scene, road: &Stretch, arrows: &[Rect]) -> Option<Point> {
    let (radius, &(a, b, _)) = (RING * scene.scale, road);
    let along = |aside: f64| {
        let shift = (b - a).unit().across() * (aside * radius);
        [0.5, 0.58, 0.42, 0.66, 0.34, 0.74, 0.26].map(|share| a.towards(b, share) + shift)
    };
    let is_clear = |point: &Point| {
        let rect = Rect::around(*point, 1.6 * radius, 1.6 * radius);
        let is_near = |other: &Stretch| other != road && distance_to(*point, other) < radius * 1.5;
        scene.area.inset(radius).contains(*point)
            && !scene.roads.iter().any(is_near)
            && scene.covered(rect) == 0
            && !arrows.iter().any(|mark| mark.overlaps(rect))
    };
    [0.0, 1.0, -1.0].into_iter().flat_map(along).find(is_clear)
}

pub fn towns(scene: &Scene, map: &mut Canvas) {
    if let Some(point) = scene.focus.and_then(|spot| scene.point_on_sheet(spot)) {
        map.circle(point, 56.0 * scene.scale, Pen::line(colour::INK, 5.0).dashed());
    }
    for (town, point) in scene.towns() {
        let (icon, size) = scene.icon(town);
        let (paint, meaning) = match icon {
            Icon::Pagoda => (colour::GOLD, text::map::CAPITAL),
            Icon::Village => (colour::WHITE, text::map::VILLAGE),
            _ => (colour::WHITE, text::map::TOWN),
        };
        map.icon(icon, point, size, paint);
        map.key(Key::Icon(icon, paint), meaning);
    }
}

pub fn names(scene: &Scene, map: &mut Canvas) {
    for (town, point) in scene.towns() {
        let (place, lettering) = (scene.name_box(town, point), scene.name_lettering(town));
        map.text(place.centre(), scene.board.town(town), lettering.halo());
    }
}
