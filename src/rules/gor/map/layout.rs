//! Where the bands of ground lie, and where each squad stands on them.

use super::melee;
use crate::rules::gor::state::{BattleKind, Place, SIDES, Squad, SquadId, Status, War, enemy_of};
use crate::rules::kit::canvas::{Rect, WIDTH};

/// With its frame and key, the picture is as tall as a phone shows without shrinking it.
pub const HEIGHT: f64 = 1090.0;
/// The strip at the top of a band that holds its name.
pub const HEADING: f64 = 52.0;
const MARGIN: f64 = 12.0;
/// Plates to a row and their height, the largest first.
const PLATES: [(usize, f64); 6] =
    [(4, 126.0), (5, 120.0), (6, 110.0), (7, 100.0), (5, 92.0), (7, 84.0)];
const SMALLEST: CellSize = CellSize { per_row: 60, height: 18.0, style: CellStyle::Marker };

pub struct Layout {
    /// From north to south.
    pub bands: Vec<(Place, Rect)>,
    /// By squad. One that is not drawn has an empty cell.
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
        let mut bands = bands(war);
        let size = cell_size(war, &bands);
        let mut ranks: Vec<_> = bands.iter_mut().flat_map(|band| &mut band.squads).collect();
        melee::face_off(war, &mut ranks);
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
        let mut y =
            top + band.headroom(size) + slack * if band.has_both_sides() { 0.06 } else { 0.45 };
        for ids in band.squads.iter().filter(|ids| !ids.is_empty()) {
            // Rows are filled in turn and staggered, so that the order from west to east is kept.
            let rows = ids.len().div_ceil(size.per_row);
            let (room, most) = (WIDTH - 2.0 * MARGIN - size.width(), size.width() * band.spread());
            let step = (room / (ids.len() - 1).max(1) as f64).min(most / rows as f64);
            let left = (WIDTH - size.width() - step * (ids.len() - 1) as f64) / 2.0;
            for (nth, id) in ids.iter().enumerate() {
                let (x, drop) = (left + step * nth as f64, size.height * (nth % rows) as f64);
                self.cells[id.0] = Rect::new(x, y + drop, size.width(), size.height);
            }
            y += size.height * rows as f64 + slack * 0.82;
        }
    }
}

impl CellSize {
    fn width(self) -> f64 {
        (WIDTH - 2.0 * MARGIN) / self.per_row as f64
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
        (self.headroom(size) + MARGIN + rows as f64 * size.height).max(HEADING + MARGIN)
    }

    /// The height above its first squads. A few stand between the name and the figure.
    fn headroom(&self, size: CellSize) -> f64 {
        let first = self.squads.iter().map(Vec::len).find(|len| *len > 0).unwrap_or(0);
        let fits = first as f64 * size.width() <= WIDTH / 4.0;
        if fits && self.place != Place::Wall { MARGIN } else { HEADING }
    }

    /// How far apart its squads may stand, in widths. Gaps let arrows through.
    fn spread(&self) -> f64 {
        if matches!(self.place, Place::Rear(_)) { 1.0 } else { 1.4 }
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

/// The parts of the ground, from north to south.
pub fn places(war: &War) -> Vec<Place> {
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
    places
}

fn bands(war: &War) -> Vec<Band> {
    let band = |place| {
        let is_there = |id: &SquadId| drawn_in(&war[*id]) == Some(place);
        let mut squads: [Vec<_>; 2] =
            SIDES.map(|side| war.squads_of(side).filter(is_there).collect());
        // Prisoners stand in one rank with their guards, and not facing them.
        if let Place::Rear(captor) = place {
            let prisoners = std::mem::take(&mut squads[enemy_of(captor).index()]);
            squads[captor.index()].extend(prisoners);
        }
        Band { place, squads }
    };
    places(war).into_iter().map(band).collect()
}

/// A squad that fell lies where it fell for one round, and is then no longer drawn.
pub fn drawn_in(squad: &Squad) -> Option<Place> {
    match squad.status {
        Status::Fighting | Status::Absent => Some(squad.place()),
        Status::Retreated => Some(Place::Rear(squad.side)),
        Status::Captured => Some(Place::Rear(enemy_of(squad.side))),
        Status::Dead | Status::Scattered => (squad.record.last_loss > 0).then(|| squad.place()),
    }
}

fn total_height(bands: &[Band], size: CellSize) -> f64 {
    bands.iter().map(|band| band.min_height(size)).sum()
}

/// The largest cells with which all squads fit.
fn cell_size(war: &War, bands: &[Band]) -> CellSize {
    let plate = |&(per_row, height)| CellSize { per_row, height, style: CellStyle::Plate };
    let marker = |per_row: usize| CellSize {
        per_row,
        height: WIDTH / per_row as f64 * 1.1,
        style: CellStyle::Marker,
    };
    let fits = |size: &CellSize| total_height(bands, *size) <= HEIGHT - 80.0;
    let plates: &[_] = if war.is_large() { &[] } else { &PLATES };
    let plates = plates.iter().map(plate).filter(fits);
    // With each side's squads in one row, the arrows keep off the names.
    let widest = bands.iter().flat_map(|band| &band.squads).map(Vec::len).max().unwrap_or(0);
    let in_one_row = plates.clone().filter(|size| size.per_row >= widest);
    // Markers in several rows need more room between the sides, for their arrows.
    let gap = if bands.iter().any(Band::has_both_sides) { 200.0 } else { 80.0 };
    let markers = (10..=SMALLEST.per_row).map(marker);
    let markers = markers.filter(|size| total_height(bands, *size) <= HEIGHT - gap);
    in_one_row.chain(plates).chain(markers).next().unwrap_or(SMALLEST)
}
