//! The table itself: terrain, camps, squares and their names.

use super::frame::{Frame, NAME, RULER};
use crate::rules::kit::canvas::{Canvas, Icon, Lettering, Pen, Rect, colour, pt};
use crate::rules::kit::chart::Plot;
use crate::rules::medieval::state::{Board, DEPTH, Land, SIDES, Square, Terrain, WIDTH};
use crate::rules::medieval::text::livery;

/// Darker than grass, so that it does not take hue to see it.
const HILL: u32 = 0xC9A46A;
const MARSH: u32 = 0xA9C4B5;
/// How strongly a scenario's picture shows: faintly, so that the terrain that counts stands out.
const PICTURE: f64 = 0.4;

pub fn draw(map: &mut Canvas, board: &Board, frame: Frame) {
    let mut land = Land::clone(&board.land);
    for (kind, at) in board.armies.iter().flat_map(|army| &army.chosen) {
        at.terrain_squares().for_each(|square| land.set(square, *kind));
    }
    let (side, field) = (frame.side(), frame.field());
    let corners = [Square { x: 0, y: 0 }, Square { x: WIDTH - 1, y: DEPTH - 1 }];
    let table = Rect::holding(&corners.map(|at| frame.centre(at))).inset(-side / 2.0);
    let chart = &board.scenario.chart;
    let whole = if chart.has_picture() { chart.covering(table) } else { table };
    let plot = Plot::new(chart, whole, field, |_| None);
    plot.ground(map, PICTURE, |map| map.rect(field, Pen::fill(colour::GRASS)));
    plot.water(map);
    let kinds = [
        (Terrain::Hill, HILL, Some(Icon::Hill)),
        (Terrain::Woods, colour::FOREST, Some(Icon::Tree)),
        (Terrain::Marsh, MARSH, Some(Icon::Waves)),
        (Terrain::Stream, colour::RIVER, None),
    ];
    for (kind, fill, icon) in kinds {
        let inset = side * if kind == Terrain::Stream { 0.25 } else { 0.04 };
        let squares =
            || Square::all().filter(|square| frame.shows(*square) && land.at(*square) == kind);
        for square in squares() {
            // Each square reaches to its like in the east and north, so that a patch is one shape.
            for (east, north) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let like = |x, y| {
                    Square::new(square.x + x, square.y + y)
                        .filter(|at| frame.shows(*at) && land.at(*at) == kind)
                };
                let Some(next) = like(east, 0).and(like(0, north)).and(like(east, north)) else {
                    continue;
                };
                let patch = Rect::holding(&[frame.centre(square), frame.centre(next)])
                    .inset(inset - side / 2.0);
                map.rounded(patch, side * 0.22, Pen::fill(fill));
            }
        }
        for (square, icon) in squares().filter_map(|square| Some((square, icon?))) {
            map.icon(
                icon,
                frame.centre(square),
                side * 0.46,
                colour::mix(fill, colour::WHITE, 0.2),
            );
        }
    }
    for side in SIDES.into_iter().filter(|side| board.has_army(*side)) {
        for square in board.army(side).camp.camp_squares().filter(|square| frame.shows(*square)) {
            map.rect(frame.cell(square), Pen::fill(livery(board, side).tint()));
            map.icon(Icon::Tent, frame.centre(square), frame.side() * 0.55, colour::WHITE);
        }
    }
    let down = (0..=frame.columns)
        .map(|x| RULER + side * f64::from(x))
        .map(|x| [pt(x, field.y), pt(x, field.bottom())]);
    let across = (0..=frame.rows)
        .map(|y| RULER + side * f64::from(y))
        .map(|y| [pt(field.x, y), pt(field.right(), y)]);
    let opacity = if plot.has_picture() { 0.5 } else { 0.22 };
    map.lines(down.chain(across), Pen::line(colour::INK, 1.5).opacity(opacity));
    let lettering = Lettering::new(NAME.0).bold().least(NAME.1).within(RULER - 4.0);
    for x in frame.west..frame.west + frame.columns {
        let letter = char::from(b'A' + x as u8).to_string();
        map.text(pt(frame.centre(Square { x, y: 0 }).x, RULER / 2.0), &letter, lettering);
    }
    for y in frame.south..frame.south + frame.rows {
        map.text(
            pt(RULER / 2.0, frame.centre(Square { x: 0, y }).y),
            &(y + 1).to_string(),
            lettering,
        );
    }
}
