//! The lines, the field and the walls.

use super::LEGIBLE;
use super::layout::HEADING;
use crate::rules::gor::state::{Place, War};
use crate::rules::gor::text::map::{place_figure, place_name};
use crate::rules::kit::canvas::colour::{self, mix};
use crate::rules::kit::canvas::{Canvas, Icon, Lettering, Pen, Rect, WIDTH, pt};
use crate::rules::kit::chart::Plot;

/// The width of one battlement, and of half a stone.
const BATTLEMENT: f64 = 40.0;

/// How strongly a scenario's picture shows.
const PICTURE: f64 = 0.7;

/// Draws what lies under the bands: the scenario's picture, or else the field's grass, and any water
/// in the field.
pub fn under(map: &mut Canvas, war: &War, bands: &[(Place, Rect)]) {
    let chart = &war.scenario.chart;
    if chart.is_blank() {
        return;
    }
    let open = bands.iter().find(|(place, _)| *place == Place::Field).map(|(_, band)| *band);
    let whole = chart.covering(map.area());
    let grass = |map: &mut Canvas| open.into_iter().for_each(|band| field(map, band));
    Plot::new(chart, whole, map.area(), |_| None).ground(map, PICTURE, grass);
    if let Some(band) = open {
        Plot::new(chart, if chart.has_picture() { whole } else { band }, band, |_| None).water(map);
    }
}

/// Draws a band's background. Its scenery keeps clear of the squads' `cells`.
pub fn draw(map: &mut Canvas, war: &War, place: Place, band: Rect, cells: &[Rect]) {
    match place {
        Place::Rear(side) => {
            let tint = war.scenario.livery(side).tint();
            let pen = Pen::fill(mix(tint, colour::PAPER, 0.75));
            map.rect(band, if war.scenario.chart.has_picture() { pen.opacity(0.45) } else { pen });
            let icon = if war.is_besieged(side) { Icon::Town } else { Icon::Tent };
            scenery(map, band, cells, icon, mix(tint, colour::PAPER, 0.3));
        }
        Place::Line(side) => {
            let livery = war.scenario.livery(side);
            map.rect(band, Pen::land(livery).opacity(0.55));
            scenery(map, band, cells, Icon::Banner, mix(livery.colour, colour::PAPER, 0.35));
        }
        Place::Field if war.scenario.chart.is_blank() => field(map, band),
        Place::Field => {}
        Place::Wall if war.walls_stand() => standing_walls(map, war, band),
        Place::Wall => breached_walls(map, band),
    }
    // Bold, since to some eyes the field and a line are of one colour.
    map.lines([[pt(0.0, band.y), pt(WIDTH, band.y)]], Pen::line(colour::FADED, 6.0));
}

/// Writes a band's name and figure, which lie over the arrows and beside the squads' `cells`.
pub fn label(map: &mut Canvas, war: &War, place: Place, band: Rect, cells: &[Rect]) {
    let heading = Rect { height: HEADING - 2.0, ..band }.inset(1.0);
    let beside = cells.iter().filter(|cell| cell.overlaps(heading));
    let room = beside.map(|cell| cell.x).fold(WIDTH / 2.0, f64::min) - 24.0;
    name(map, war, place, band, (room, 30.0));
    if let Some(figure) = place_figure(war, place) {
        let room = if place == Place::Wall { 215.0 } else { room };
        let lettering = Lettering::new(LEGIBLE).bold().right().halo().within(room).least(24.0);
        map.text(pt(WIDTH - 16.0, level(band)), &figure, lettering);
    }
}

/// A name wider than `room` shrinks to `least`, and is then shortened.
pub fn name(map: &mut Canvas, war: &War, place: Place, band: Rect, (room, least): (f64, f64)) {
    let lettering = Lettering::new(LEGIBLE).serif().left().halo().within(room).least(least);
    map.text(pt(16.0, level(band)), &place_name(war, place), lettering);
}

/// The middle of a band's heading.
pub fn level(band: Rect) -> f64 {
    band.y + HEADING / 2.0 + 2.0
}

fn scenery(map: &mut Canvas, band: Rect, cells: &[Rect], icon: Icon, tint: u32) {
    for at in [50.0, 110.0, WIDTH - 110.0, WIDTH - 50.0].map(|x| pt(x, band.bottom() - 32.0)) {
        let is_clear = !cells.iter().any(|cell| cell.overlaps(Rect::around(at, 52.0, 52.0)));
        if band.height > 2.3 * HEADING && is_clear {
            map.scenery(icon, at, 52.0, tint);
        }
    }
}

fn field(map: &mut Canvas, band: Rect) {
    map.rect(band, Pen::fill(colour::GRASS));
    let tufts = (0..36).map(f64::from).flat_map(|n| {
        // Steps of irrational length scatter the tufts evenly, and the same way every time.
        let (across, down) = ((n * 0.754_877).fract(), (n * 0.569_84).fract());
        let root = pt(
            20.0 + across * (WIDTH - 40.0),
            band.y + HEADING + 8.0 + down * (band.height - HEADING - 14.0),
        );
        [-8.0, 0.0, 8.0].map(|lean| [root, root + pt(lean, -12.0)])
    });
    map.lines(tufts, Pen::line(colour::FOREST, 2.5).opacity(0.55));
}

fn stone() -> u32 {
    mix(colour::STONE, colour::WHITE, 0.3)
}

fn standing_walls(map: &mut Canvas, war: &War, band: Rect) {
    map.rect(band, Pen::fill(colour::SAND));
    masonry(map, band);
    if let Some(size) = tower_size(band) {
        towers(map, band, size);
        let (foot, top) = (pt(WIDTH / 2.0 - 40.0, band.bottom()), band.bottom() - size + 44.0);
        let gate = format!("M{foot}V{top:.0}a40 36 0 0 1 80 0V{:.0}Z", foot.y);
        map.path(&gate, Pen::fill(colour::ROAD).edge(colour::FADED, 5.0));
    }
    let share = f64::from(war.battle.walls) / f64::from(war.options.walls);
    map.bar(Rect::new(260.0, band.y + 15.0, 700.0, 24.0), share, colour::FADED);
}

fn breached_walls(map: &mut Canvas, band: Rect) {
    /// The broken edge of a wall, as how far it juts out and its share of the way down.
    const JAGGED: [(f64, f64); 8] = [
        (0.0, 0.0),
        (14.0, 0.0),
        (14.0, 0.25),
        (44.0, 0.3),
        (38.0, 0.55),
        (80.0, 0.62),
        (96.0, 1.0),
        (0.0, 1.0),
    ];
    /// Each fallen stone's position and size.
    const RUBBLE: [(f64, f64); 6] =
        [(470.0, 46.0), (515.0, 30.0), (560.0, 22.0), (640.0, 22.0), (685.0, 32.0), (732.0, 44.0)];

    map.rect(band, Pen::fill(colour::SAND));
    for x in [0.0, WIDTH - 360.0] {
        masonry(map, Rect { x, width: 360.0, ..band });
    }
    if let Some(size) = tower_size(band) {
        towers(map, band, size);
    }
    for (edge, inward) in [(358.0, 1.0), (WIDTH - 358.0, -1.0)] {
        let ruin = JAGGED.map(|(out, down)| pt(edge + out * inward, band.y + down * band.height));
        map.polygon(&ruin, Pen::fill(stone()));
        map.lines([&ruin], Pen::line(colour::FADED, 3.0));
    }
    for (x, size) in RUBBLE {
        map.scenery(Icon::Hexagon, pt(x, band.bottom() - 6.0 - size / 2.0), size, stone());
    }
}

/// Draws a stretch of wall, with its joints and battlements.
fn masonry(map: &mut Canvas, wall: Rect) {
    map.rect(wall, Pen::fill(stone()).edge(colour::FADED, 3.0));
    let stones_from = |offset: i32| {
        let edges = (0..).map(move |n| wall.x + BATTLEMENT * f64::from(2 * n + offset));
        edges.take_while(move |x| *x < wall.right())
    };
    let courses = (0..).map(|row| (row, wall.y + HEADING + 28.0 * f64::from(row)));
    let mut joints = Vec::new();
    for (row, y) in courses.take_while(|(_, y)| *y < wall.bottom()) {
        let below = (y + 28.0).min(wall.bottom());
        joints.push([pt(wall.x, y), pt(wall.right(), y)]);
        joints.extend(stones_from(row % 2).map(|x| [pt(x, y), pt(x, below)]));
    }
    map.lines(joints, Pen::line(colour::FADED, 2.0).opacity(0.35));
    for x in stones_from(0) {
        map.rect(Rect::new(x, wall.bottom() - 10.0, BATTLEMENT, 10.0), Pen::fill(colour::FADED));
    }
}

/// `None` if the band is too low for towers and a gate.
fn tower_size(band: Rect) -> Option<f64> {
    (band.height > 2.2 * HEADING).then(|| (band.height - HEADING).min(110.0))
}

fn towers(map: &mut Canvas, band: Rect, size: f64) {
    let (y, tint) = (band.bottom() - size * 0.46, mix(stone(), colour::WHITE, 0.35));
    for x in [70.0, 290.0, WIDTH - 290.0, WIDTH - 70.0] {
        map.scenery(Icon::Tower, pt(x, y), size, tint);
    }
}
