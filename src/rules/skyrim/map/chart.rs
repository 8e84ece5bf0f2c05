//! How a scenario's picture lies under the hexes.

use super::painter::PITCH;
use crate::rules::kit::canvas::{Point, Rect, pt};
use crate::rules::kit::chart::{self, Chart};
use crate::rules::kit::ids::Id;
use crate::rules::kit::scenario::Checker;
use crate::rules::skyrim::state::{Map, Sector, War};

pub(crate) fn read_chart(checker: &mut Checker, map: &Map) -> Chart {
    let find = |name: &str| map.sector_named(name).map(Sector::index);
    chart::of_grid(checker, find, |at| centre(map, Sector(at as u16)))
}

/// From the middle of A1, in widths of a hex.
pub fn centre(map: &Map, sector: Sector) -> Point {
    let (column, row) = map.position(sector);
    pt(column as f64 + (row % 2) as f64 / 2.0, row as f64 * PITCH)
}

/// Where all of the chart lies, measured likewise. With no pins it just covers the hexes.
pub fn whole(war: &War) -> Rect {
    let (map, chart) = (&war.map, &war.chart);
    let (across, down) = (map.columns() as f64 + 0.5, (map.rows() as f64 + 1.0 / 3.0) * PITCH);
    let hexes = Rect::new(-0.5, -PITCH * 2.0 / 3.0, across, down);
    let unpinned = if chart.has_picture() { chart.covering(hexes.inset(-0.4)) } else { hexes };
    chart.under(|at| centre(map, Sector(at as u16))).unwrap_or(unpinned)
}

/// The first sector and the last, which fix all the others.
pub fn pins(war: &War) -> Vec<(String, [f64; 2])> {
    let pin = |sector| {
        let share = whole(war).share(centre(&war.map, sector));
        (war.map.name(sector), [share.x, share.y].map(|share| share.clamp(0.0, 1.0)))
    };
    war.map.sectors().take(1).chain(war.map.sectors().last()).map(pin).collect()
}
