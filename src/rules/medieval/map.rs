//! The drawn table.

use super::army::troops::Troop;
use super::field::board::Board;
use super::field::deploy::piece_squares;
use super::field::formation::Shape;
use super::field::grid::{DEPTH, Land, Square, Terrain, WIDTH};
use super::field::pieces::{Fate, Unit, UnitId};
use super::speech::livery;
use super::view::View;
use crate::rules::kit::canvas::{self, Canvas, Icon, Key, Lettering, Pen, Point, Rect, colour, pt};
use crate::rules::seam::{Drawing, Refusal, Viewer};
use crate::text::names;

/// Room for the letters and numbers of the squares.
const RULER: f64 = 44.0;
const ROSTER_ROW: f64 = 44.0;
const ROSTER_HEAD: f64 = 116.0;
const MOST_ROSTER_ROWS: usize = 16;
/// The fewest columns and rows that a picture shows.
const CLOSEST: (i8, i8) = (12, 7);
const HILL: u32 = 0xD9BF8A;
const MARSH: u32 = 0xA9C4B5;
const DISORDER: u32 = 0xF0E442;
/// In a smaller square a counter has room only for its number.
const SMALL_SQUARE: f64 = 56.0;

/// The part of the table that is shown.
#[derive(Clone, Copy)]
struct Frame {
    west: i8,
    south: i8,
    columns: i8,
    rows: i8,
}

impl Frame {
    const WHOLE: Self = Self { west: 0, south: 0, columns: WIDTH, rows: DEPTH };

    /// These squares with a margin. Squares are far easier to read on a phone when there are few.
    fn around(squares: &[Square]) -> Self {
        let span = |of: fn(&Square) -> i8, least: i8, whole: i8| {
            let (low, high) =
                (squares.iter().map(of).min().unwrap_or(0), squares.iter().map(of).max().unwrap_or(whole));
            let size = (high - low + 5).clamp(least, whole);
            (((low + high + 1 - size) / 2).clamp(0, whole - size), size)
        };
        let (south, rows) = span(|square| square.y, CLOSEST.1, DEPTH);
        let (west, columns) = span(|square| square.x, CLOSEST.0.max(rows + 4), WIDTH);
        Self { west, south, columns, rows }
    }

    fn side(self) -> f64 {
        (canvas::WIDTH - RULER) / f64::from(self.columns)
    }

    fn height(self) -> f64 {
        RULER + self.side() * f64::from(self.rows)
    }

    fn shows(self, square: Square) -> bool {
        (0..self.columns).contains(&(square.x - self.west)) && (0..self.rows).contains(&(square.y - self.south))
    }

    fn centre(self, square: Square) -> Point {
        let (across, down) = (square.x - self.west, self.south + self.rows - 1 - square.y);
        pt(RULER + self.side() * (f64::from(across) + 0.5), RULER + self.side() * (f64::from(down) + 0.5))
    }

    fn cell(self, square: Square) -> Rect {
        Rect::around(self.centre(square), self.side(), self.side())
    }
}

pub fn draw(view: &View, near: Option<&str>) -> Result<Drawing, Refusal> {
    let board = &view.board;
    let units: Vec<(UnitId, &Unit)> = (0..2).flat_map(|side| board.units(side)).collect();
    let frame = match near.filter(|_| board.is_grid()) {
        Some(typed) => {
            let named =
                || names::find("unit or square", typed, units.iter().map(|(id, unit)| (board.name(*id), unit.at)));
            Frame::around(&[Square::parse(typed).map_or_else(named, Ok)?])
        }
        None if view.viewer == Viewer::Gm || board.turn == 0 => Frame::WHOLE,
        None => Frame::around(&units.iter().map(|(_, unit)| unit.at).collect::<Vec<_>>()),
    };
    let top = if board.is_grid() { frame.height() } else { 0.0 };
    let longest = board.armies.iter().map(|army| army.units.len() + army.persons.len()).max().unwrap_or(0);
    // The GM's pictures are all of one size, so that they can be shown one after another.
    let rows = if view.viewer == Viewer::Gm { MOST_ROSTER_ROWS } else { longest.min(MOST_ROSTER_ROWS) };
    let mut map = Canvas::new(&board.scenario.name, &board.title(), top + ROSTER_HEAD + ROSTER_ROW * rows as f64);
    if board.is_grid() {
        ground(&mut map, board, frame);
        for (id, unit) in units.iter().filter(|(_, unit)| frame.shows(unit.at)) {
            counter(&mut map, board, *id, frame.centre(unit.at), frame.side());
        }
        map.key(Key::Icon(Icon::Crown, colour::GOLD), "personality");
        map.key(Key::Icon(Icon::Banner, colour::WHITE), "banner");
        map.key(Key::Icon(Icon::Burst, DISORDER), "disordered");
        map.key(Key::Icon(Icon::Tent, colour::WHITE), "camp");
        map.note("A counter's black edge is its front, and its pips are its stands.");
    }
    for side in 0..2 {
        roster(&mut map, board, side, Rect::new(600.0 * f64::from(side), top, 600.0, 0.0));
    }
    let placed =
        units.iter().filter(|_| board.is_grid()).map(|(id, unit)| format!(" {} at {}.", board.name(*id), unit.at));
    Ok(map.finish(&format!("{}.{}", board.title(), placed.collect::<String>())))
}

fn ground(map: &mut Canvas, board: &Board, frame: Frame) {
    let mut land = Land::clone(&board.land);
    for (kind, at) in board.armies.iter().flat_map(|army| &army.chosen) {
        piece_squares(*at).for_each(|square| land.set(square, *kind));
    }
    let (side, field) = (frame.side(), Rect::new(RULER, RULER, canvas::WIDTH - RULER, frame.height() - RULER));
    map.rect(field, Pen::fill(colour::GRASS));
    let kinds = [
        (Terrain::Hill, HILL, Some(Icon::Hill)),
        (Terrain::Woods, colour::FOREST, Some(Icon::Tree)),
        (Terrain::Marsh, MARSH, Some(Icon::Waves)),
        (Terrain::Stream, colour::RIVER, None),
    ];
    for (kind, fill, icon) in kinds {
        map.key(icon.map_or(Key::Swatch(Pen::fill(fill)), |icon| Key::Icon(icon, fill)), kind.name());
        let inset = side * if kind == Terrain::Stream { 0.25 } else { 0.04 };
        let squares = || Square::all().filter(|square| frame.shows(*square) && land.at(*square) == kind);
        for square in squares() {
            // Each square reaches to its like in the east and north, so that a patch is one shape.
            for (east, north) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let like = |x, y| {
                    Square::new(square.x + x, square.y + y).filter(|at| frame.shows(*at) && land.at(*at) == kind)
                };
                let Some(next) = like(east, 0).and(like(0, north)).and(like(east, north)) else { continue };
                let patch = Rect::holding(&[frame.centre(square), frame.centre(next)]).inset(inset - side / 2.0);
                map.rounded(patch, side * 0.22, Pen::fill(fill));
            }
        }
        for (square, icon) in squares().filter_map(|square| Some((square, icon?))) {
            map.icon(icon, frame.centre(square), side * 0.46, colour::mix(fill, colour::WHITE, 0.2));
        }
    }
    for side in (0..2).filter(|side| !board.army(*side).units.is_empty()) {
        for square in board.army(side).camp.camp_squares().filter(|square| frame.shows(*square)) {
            map.rect(frame.cell(square), Pen::fill(livery(side).tint()));
            map.icon(Icon::Tent, frame.centre(square), frame.side() * 0.55, colour::WHITE);
        }
    }
    let down =
        (0..=frame.columns).map(|x| RULER + side * f64::from(x)).map(|x| [pt(x, field.y), pt(x, field.bottom())]);
    let across = (0..=frame.rows).map(|y| RULER + side * f64::from(y)).map(|y| [pt(field.x, y), pt(field.right(), y)]);
    map.lines(down.chain(across), Pen::line(colour::INK, 1.5).opacity(0.22));
    let lettering = Lettering::new(canvas::BODY).bold().colour(colour::FADED).within(RULER - 4.0);
    for x in frame.west..frame.west + frame.columns {
        let letter = char::from(b'A' + x as u8).to_string();
        map.text(pt(frame.centre(Square { x, y: 0 }).x, RULER / 2.0), &letter, lettering);
    }
    for y in frame.south..frame.south + frame.rows {
        map.text(pt(RULER / 2.0, frame.centre(Square { x: 0, y }).y), &(y + 1).to_string(), lettering);
    }
}

fn icon(unit: &Unit) -> Icon {
    match unit.troop() {
        Troop::Art => Icon::Cannon,
        _ if unit.is_mounted() => Icon::Horse,
        _ if unit.shoots() => Icon::Bow,
        Troop::Sp | Troop::Pk | Troop::Lv => Icon::Spear,
        _ => Icon::Sword,
    }
}

/// The first side's counters are pale with dark figures and the second's are dark with pale ones,
/// so that they differ in more than hue.
fn inks(side: u8) -> (u32, u32) {
    if side == 0 { (colour::WHITE, livery(side).shade()) } else { (livery(side).shade(), colour::WHITE) }
}

fn counter(map: &mut Canvas, board: &Board, id: UnitId, at: Point, size: f64) {
    let (unit, (fill, ink)) = (&board[id], inks(id.side));
    let pen = Pen::fill(fill).edge(if id.side == 0 { ink } else { colour::INK }, size * 0.045);
    let outline: &[(f64, f64)] = match unit.formation.shape {
        Shape::Line => &[(0.0, -0.5), (0.41, -0.28), (0.41, 0.39), (-0.41, 0.39), (-0.41, -0.28)],
        Shape::Column => &[(0.0, -0.56), (0.3, -0.3), (0.3, 0.46), (-0.3, 0.46), (-0.3, -0.3)],
        Shape::Herce => &[(0.0, -0.55), (0.5, -0.02), (0.5, 0.4), (-0.5, 0.4), (-0.5, -0.02)],
        Shape::Block => &[
            (-0.2, -0.46),
            (0.2, -0.46),
            (0.46, -0.2),
            (0.46, 0.2),
            (0.2, 0.46),
            (-0.2, 0.46),
            (-0.46, 0.2),
            (-0.46, -0.2),
        ],
    };
    let corners: Vec<Point> = outline.iter().map(|(x, y)| at + pt(*x, *y) * size).collect();
    map.turned(at, 45.0 * f64::from(unit.facing as u8), |map| {
        map.polygon(&corners, pen);
        if let (false, [tip, right, .., left]) = (unit.is_block(), corners.as_slice()) {
            map.lines([[*left, *tip, *right]], Pen::line(colour::INK, size * 0.13));
        }
    });
    let number = (id.n + 1).to_string();
    let lettering = |height: f64, width: f64| {
        Lettering::new(size * height).bold().colour(ink).within(size * width).least(size * 0.26)
    };
    if size < SMALL_SQUARE {
        map.text(at + pt(0.0, -0.06) * size, &number, lettering(0.58, 0.72));
    } else {
        map.text(at + pt(-0.18, -0.05) * size, &number, lettering(0.44, 0.38));
        let tint = if id.side == 0 { livery(0).tint() } else { colour::WHITE };
        map.icon(icon(unit), at + pt(0.18, -0.05) * size, size * 0.34, tint);
    }
    for pip in 0..unit.stands {
        let (row, in_row) = (pip / 6, (unit.stands - pip / 6 * 6).min(6));
        let x = (f64::from(pip % 6) - f64::from(in_row - 1) / 2.0) * 0.105;
        map.circle(at + pt(x, 0.21 + 0.1 * f64::from(row)) * size, size * 0.04, Pen::fill(ink));
    }
    let badges = [
        (board.leading(id).next().is_some(), Icon::Crown, colour::GOLD, pt(-0.32, -0.38)),
        (board.bears_banner(id), Icon::Banner, livery(id.side).tint(), pt(0.37, -0.38)),
        (unit.is_disordered(), Icon::Burst, DISORDER, pt(0.36, 0.36)),
    ];
    for (_, icon, colour, offset) in badges.into_iter().filter(|(shown, ..)| *shown) {
        map.icon(icon, at + offset * size, size * 0.32, colour);
    }
}

/// A side's losses against its break point, and its battle lines.
fn roster(map: &mut Canvas, board: &Board, side: u8, panel: Rect) {
    let (army, (fill, ink)) = (board.army(side), inks(side));
    let (left, right) = (panel.x + 20.0, panel.right() - 20.0);
    let heading = Lettering::new(canvas::LARGE).serif().left().colour(livery(side).shade()).within(310.0);
    map.text(pt(left, panel.y + 40.0), board.side_name(side), heading);
    let small = Lettering::new(canvas::BODY);
    if army.units.is_empty() {
        let edge = if side == 0 { "Musters in the south" } else { "Musters in the north" };
        map.text(pt(left, panel.y + 86.0), if board.is_grid() { edge } else { "Musters" }, small.left().italic());
        return;
    }
    map.text(
        pt(right, panel.y + 42.0),
        &format!("lost {} of {}", board.lost(side), army.break_point),
        small.bold().right().within(240.0),
    );
    map.bar(Rect::new(left, panel.y + 72.0, right - left, 20.0), board.strain(side).min(1.0), livery(side).colour);
    let mut rows = (0..MOST_ROSTER_ROWS).map(|row| panel.y + ROSTER_HEAD + ROSTER_ROW * (row as f64 + 0.25));
    let has_room = army.units.len() + army.persons.len() <= MOST_ROSTER_ROWS;
    for (who, person) in board.persons(side) {
        if let Some(y) = has_room.then(|| rows.next()).flatten() {
            map.icon(if person.commands() { Icon::Crown } else { Icon::Skull }, pt(left + 22.0, y), 32.0, colour::GOLD);
            map.text(pt(left + 56.0, y), board.who(who), small.bold().left().within(340.0));
            let fate = if person.fate == Fate::Well { "" } else { person.fate.name() };
            map.text(pt(right, y), fate, small.italic().right().colour(colour::DANGER));
        }
        for ((id, unit), y) in board.roll_call(side).filter(|(_, unit)| unit.commander == who.n).zip(&mut rows) {
            let words = small.colour(if unit.is_on_table() { colour::INK } else { colour::FADED });
            map.rounded(
                Rect::around(pt(left + 22.0, y), 44.0, 36.0),
                6.0,
                Pen::fill(fill).edge(livery(side).shade(), 2.5),
            );
            map.text(pt(left + 22.0, y), &(id.n + 1).to_string(), small.bold().colour(ink).within(40.0));
            map.text(pt(left + 56.0, y), board.name(id), words.left().within(330.0));
            let strength = format!("{} {}", unit.stands, unit.troop().code());
            map.text(pt(right, y), if unit.is_on_table() { &strength } else { "lost" }, words.right());
            if unit.is_disordered() {
                map.icon(Icon::Burst, pt(right - 150.0, y), 28.0, DISORDER);
            }
        }
    }
}
