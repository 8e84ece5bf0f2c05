//! A unit's counter: its shape is its formation, and its black edge is its front.

use super::frame::NAME;
use crate::rules::kit::canvas::{Canvas, Icon, Lettering, Pen, Point, colour, pt};
use crate::rules::medieval::state::{Board, SOUTH, Shape, Troop, Unit, UnitId};
use crate::rules::medieval::text::livery;
use crate::rules::seam::SideId;

pub const DISORDER: u32 = 0xF0E442;
/// In a smaller square a counter has room only for its number.
const SMALL_SQUARE: f64 = 56.0;

pub fn icon(unit: &Unit) -> Icon {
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
pub fn inks(board: &Board, side: SideId) -> (u32, u32) {
    if side == SOUTH {
        (colour::WHITE, livery(board, side).shade())
    } else {
        (livery(board, side).shade(), colour::WHITE)
    }
}

pub fn draw(map: &mut Canvas, board: &Board, id: UnitId, at: Point, size: f64) {
    let (unit, (fill, ink)) = (&board[id], inks(board, id.side));
    let pen = Pen::fill(fill).edge(if id.side == SOUTH { ink } else { colour::INK }, size * 0.045);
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
    let number = id.number().to_string();
    let height = (size * 0.54).max(NAME.0).min(size * 0.72);
    let lettering = Lettering::new(height).bold().colour(ink).within(size * 0.78);
    if size < SMALL_SQUARE || lettering.width(&number) > size * 0.44 {
        map.text(at + pt(0.0, -0.07) * size, &number, lettering);
    } else {
        map.text(at + pt(-0.17, -0.06) * size, &number, lettering);
        let tint = if id.side == SOUTH { livery(board, SOUTH).tint() } else { colour::WHITE };
        map.icon(icon(unit), at + pt(0.19, -0.05) * size, size * 0.36, tint);
    }
    for pip in 0..unit.stands {
        let (row, in_row) = (pip / 6, (unit.stands - pip / 6 * 6).min(6));
        let x = (f64::from(pip % 6) - f64::from(in_row - 1) / 2.0) * 0.105;
        map.circle(at + pt(x, 0.21 + 0.1 * f64::from(row)) * size, size * 0.04, Pen::fill(ink));
    }
    let badges = [
        (board.leading(id).next().is_some(), Icon::Crown, colour::GOLD, pt(-0.32, -0.38)),
        (board.bears_banner(id), Icon::Banner, livery(board, id.side).tint(), pt(0.37, -0.38)),
        (unit.is_disordered(), Icon::Burst, DISORDER, pt(0.36, 0.36)),
    ];
    for (_, icon, colour, offset) in badges.into_iter().filter(|(shown, ..)| *shown) {
        map.icon(icon, at + offset * size, size * 0.32, colour);
    }
}
