//! Where the bands of ground lie, and where each squad stands on them.

use crate::rules::gor::state::{BattleKind, Place, SIDES, Squad, SquadId, Status, War};
use crate::rules::kit::canvas::{Rect, WIDTH};

pub const HEIGHT: f64 = 1160.0;
/// The strip at the top of a band that holds its name.
pub const HEADING: f64 = 44.0;
const MARGIN: f64 = 12.0;
/// Plates to a row and their height, the largest first.
const PLATES: [(usize, f64); 6] =
    [(4, 126.0), (5, 120.0), (6, 110.0), (7, 100.0), (5, 92.0), (7, 84.0)];
const SMALLEST: CellSize = CellSize { per_row: 60, height: 18.0, style: CellStyle::Marker };

pub struct Layout {
    /// From north to south.
    pub bands: Vec<(Place, Rect)>,
    /// By squad.
    pub cells: Vec<Rect>,
    pub style: CellStyle,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellStyle {
    /// With the squad's name.
    Plate,
    /// With only its number.
    Marker,
}

#[derive(Clone, Copy)]
struct CellSize {
    per_row: usize,
    height: f64,
    style: CellStyle,
}

impl Layout {
    pub fn of(war: &War) -> Self {
        let bands = bands(war);
        let size = cell_size(war, &bands);
        let total_weight: f64 = bands.iter().map(Band::weight).sum();
        let spare = (HEIGHT - total_height(&bands, size)).max(0.0) / total_weight;
        let cells = vec![Rect::default(); war.squads.len()];
        let mut layout = Self { bands: Vec::new(), cells, style: size.style };
        for band in &bands {
            layout.add_band(band, size, spare * band.weight());
        }
        layout
    }

    /// Puts a band below the others, with `slack` more height than it needs.
    fn add_band(&mut self, band: &Band, size: CellSize, slack: f64) {
        let top = self.bands.last().map_or(0.0, |(_, above)| above.bottom());
        self.bands.push((band.place, Rect::new(0.0, top, WIDTH, band.min_height(size) + slack)));
        let width = (WIDTH - 2.0 * MARGIN) / size.per_row as f64;
        let mut y = top + HEADING + slack * if band.has_both_sides() { 0.12 } else { 0.45 };
        for ids in band.squads.iter().filter(|ids| !ids.is_empty()) {
            let rows = ids.len().div_ceil(size.per_row);
            for row in ids.chunks(ids.len().div_ceil(rows)) {
                let left = (WIDTH - width * row.len() as f64) / 2.0;
                for (column, id) in row.iter().enumerate() {
                    self.cells[id.0] =
                        Rect::new(left + width * column as f64, y, width, size.height);
                }
                y += size.height;
            }
            y += slack * 0.76;
        }
    }
}

/// A place, and each side's squads that are drawn in it.
struct Band {
    place: Place,
    squads: [Vec<SquadId>; 2],
}

impl Band {
    fn has_both_sides(&self) -> bool {
        self.squads.iter().all(|ids| !ids.is_empty())
    }

    fn min_height(&self, size: CellSize) -> f64 {
        let rows: usize = self.squads.iter().map(|ids| ids.len().div_ceil(size.per_row)).sum();
        HEADING + MARGIN + rows as f64 * size.height
    }

    /// Its share of the spare height, most of which goes where arrows fly.
    fn weight(&self) -> f64 {
        if matches!(self.place, Place::Rear(_)) {
            0.2
        } else if self.has_both_sides() {
            4.0
        } else if self.place == Place::Field {
            3.0
        } else if self.squads.iter().all(Vec::is_empty) {
            1.2
        } else {
            0.5
        }
    }
}

fn bands(war: &War) -> Vec<Band> {
    let [north, south] = SIDES;
    let mut places = vec![
        Place::Rear(north),
        Place::Line(north),
        Place::Field,
        Place::Line(south),
        Place::Rear(south),
    ];
    if war.battle.kind == BattleKind::Siege {
        places.insert(if war.defends(north) { 2 } else { 3 }, Place::Wall);
    }
    let band = |place| {
        let there = |side| war.squads_of(side).filter(|id| drawn_in(&war[*id]) == place).collect();
        Band { place, squads: SIDES.map(there) }
    };
    places.into_iter().map(band).collect()
}

/// A squad that has left the battle stands in its rear, unless it fell in the last round.
fn drawn_in(squad: &Squad) -> Place {
    let just_fell =
        matches!(squad.status, Status::Dead | Status::Scattered) && squad.record.last_loss > 0;
    if squad.in_battle() || just_fell { squad.place() } else { Place::Rear(squad.side) }
}

fn total_height(bands: &[Band], size: CellSize) -> f64 {
    bands.iter().map(|band| band.min_height(size)).sum()
}

/// The largest cells with which all squads fit.
fn cell_size(war: &War, bands: &[Band]) -> CellSize {
    let plate = |&(per_row, height)| CellSize { per_row, height, style: CellStyle::Plate };
    let marker = |per_row: usize| CellSize {
        per_row,
        height: WIDTH / per_row as f64 * 0.92,
        style: CellStyle::Marker,
    };
    let fits = |size: &CellSize| total_height(bands, *size) <= HEIGHT - 80.0;
    let plates: &[_] = if war.is_large() { &[] } else { &PLATES };
    let plates = plates.iter().map(plate).filter(fits);
    // With each side's squads in one row, the arrows keep off the names.
    let widest = bands.iter().flat_map(|band| &band.squads).map(Vec::len).max().unwrap_or(0);
    let in_one_row = plates.clone().filter(|size| size.per_row >= widest);
    let markers = (10..=SMALLEST.per_row).map(marker).filter(fits);
    in_one_row.chain(plates).chain(markers).next().unwrap_or(SMALLEST)
}
