//! A side's losses against its break point, its personalities and its units.

use super::counter::{self, DISORDER, inks};
use crate::rules::kit::canvas::{self, Canvas, Icon, Lettering, Pen, Rect, colour, pt};
use crate::rules::medieval::state::{Board, UnitId};
use crate::rules::medieval::text::{livery, map as captions};
use crate::rules::seam::SideId;

const HEAD: f64 = 126.0;
/// The height of a unit's row, and the least that it is squeezed to.
const ROW: (f64, f64) = (44.0, 30.0);
/// The narrowest column of units.
const COLUMN: f64 = 270.0;

/// Below the table it goes by the points alone, so that a battle's pictures are all of one size.
pub fn height(board: &Board) -> f64 {
    let longest = board.armies.iter().map(|army| army.units.len()).max().unwrap_or(0);
    if !board.is_grid() {
        return HEAD + (ROW.0 * longest.min(24) as f64 + 12.0);
    }
    HEAD + ROW.1 * if board.options.points > 70 { 8.0 } else { 6.0 }
}

pub fn draw(map: &mut Canvas, board: &Board, side: SideId, panel: Rect) {
    let army = board.army(side);
    let (left, right, width) = (panel.x + 20.0, panel.right() - 20.0, panel.width - 40.0);
    let heading = Lettering::new(canvas::LARGE)
        .serif()
        .left()
        .colour(livery(board, side).shade())
        .within(width * 0.52);
    map.text(pt(left, panel.y + 32.0), board.side_name(side), heading);
    let small = Lettering::new(canvas::BODY).within(width);
    if army.units.is_empty() {
        map.text(pt(left, panel.y + 80.0), captions::mustering(board, side), small.left().italic());
        return;
    }
    let lost = captions::losses(board, side);
    map.text(pt(right, panel.y + 34.0), &lost, small.bold().right().within(width * 0.46));
    map.bar(
        Rect::new(left, panel.y + 60.0, width, 20.0),
        board.loss_share(side).min(1.0),
        livery(board, side).colour,
    );

    map.icon(Icon::Crown, pt(left + 20.0, panel.y + 102.0), 30.0, colour::GOLD);
    let names = small.left().italic().within(width - 50.0).least(canvas::TINY);
    map.text(pt(left + 50.0, panel.y + 104.0), &captions::personalities(board, side), names);

    let (room, units) = (panel.height - HEAD, army.units.len());
    let most = ((room / ROW.1) as usize).max(1);
    let columns = units.div_ceil(most).min((width / COLUMN) as usize).max(1);
    let rows = units.div_ceil(columns).min(most);
    let (across, down) = ((width + 16.0) / columns as f64, (room / rows as f64).min(ROW.0));
    for (index, (id, _)) in board.all_units(side).enumerate().take(rows * columns) {
        let (x, y) =
            (left + across * (index / rows) as f64, panel.y + HEAD + down * (index % rows) as f64);
        unit_row(map, board, id, Rect::new(x, y, across - 16.0, down));
    }
}

fn unit_row(map: &mut Canvas, board: &Board, id: UnitId, row: Rect) {
    let (unit, y) = (&board[id], row.centre().y);
    let words = Lettering::new((row.height * 0.8).min(canvas::BODY));
    let badge = Rect::around(pt(row.x + 20.0, y), 40.0, row.height - 6.0);
    number_badge(map, board, id, badge, words);
    let words = words.colour(if unit.is_on_table() { colour::INK } else { colour::FADED });
    let is_wide = row.width > 1.3 * COLUMN;
    let name =
        words.left().within(row.width - if is_wide { 146.0 } else { 96.0 }).least(canvas::TINY);
    map.text(pt(row.x + 50.0, y), board.unit_name(id), name);
    if !unit.is_on_table() {
        return map.icon(Icon::Failed, pt(row.right() - 14.0, y), 26.0, colour::DANGER);
    }
    map.text(
        pt(row.right(), y),
        &format!("×{}", unit.stands),
        words.right().within(44.0).least(canvas::TINY),
    );
    if unit.is_disordered() {
        map.icon(Icon::Burst, pt(badge.right(), badge.y + 4.0), 22.0, DISORDER);
    }
    if is_wide {
        map.icon(
            counter::icon(unit),
            pt(row.right() - 70.0, y),
            row.height * 0.7,
            livery(board, id.side).tint(),
        );
    }
}

/// A unit's number, in its counter's colours.
pub fn number_badge(
    map: &mut Canvas,
    board: &Board,
    id: UnitId,
    badge: Rect,
    lettering: Lettering,
) {
    let (fill, ink) = inks(board, id.side);
    map.rounded(badge, 6.0, Pen::fill(fill).edge(livery(board, id.side).shade(), 2.5));
    let lettering = lettering.bold().colour(ink).within(badge.width - 4.0);
    map.text(badge.centre(), &id.number().to_string(), lettering);
}
