//! Where the bands of ground lie, and where each squad stands on them.

use crate::rules::gor::squad::{Ground, SIDES, Spot, SquadId, Status};
use crate::rules::gor::war::War;
use crate::rules::kit::canvas::{Rect, WIDTH};

pub const HEIGHT: f64 = 1160.0;
/// The strip at the top of a band that holds its name.
pub const HEADING: f64 = 44.0;
const MARGIN: f64 = 12.0;
/// Plates to a row and their height, the largest first.
const PLATES: [(usize, f64); 6] =
    [(4, 126.0), (5, 120.0), (6, 110.0), (7, 100.0), (5, 92.0), (7, 84.0)];

pub struct Layout {
    pub bands: Vec<(Spot, Rect)>,
    /// By squad.
    pub cells: Vec<Rect>,
    /// Whether the cells are plates with names, and not just numbered markers.
    pub named: bool,
}

/// Those who left in an earlier round stand behind their own side.
fn spot(war: &War, id: SquadId) -> Spot {
    let squad = &war[id];
    let fell_here =
        matches!(squad.status, Status::Dead | Status::Scattered) && squad.service.bled > 0;
    if squad.in_battle() || fell_here { squad.spot() } else { Spot::Rear(squad.side) }
}

impl Layout {
    pub fn of(war: &War) -> Self {
        let [north, south] = SIDES;
        let mut spots = vec![
            Spot::Rear(north),
            Spot::Line(north),
            Spot::Field,
            Spot::Line(south),
            Spot::Rear(south),
        ];
        if war.battle.ground == Ground::Siege {
            spots.insert(if war.defends(north) { 2 } else { 3 }, Spot::Wall);
        }
        let ranks = |at: Spot| {
            SIDES.map(|side| war.of(side).filter(|id| spot(war, *id) == at).collect::<Vec<_>>())
        };
        let bands: Vec<_> = spots.into_iter().map(|at| (at, ranks(at))).collect();
        let rows = |ranks: &[Vec<SquadId>; 2], across: usize| {
            ranks.iter().map(|ids| ids.len().div_ceil(across)).sum::<usize>()
        };
        let need = |(across, height, _): (usize, f64, bool)| -> f64 {
            bands
                .iter()
                .map(|(_, ranks)| HEADING + MARGIN + rows(ranks, across) as f64 * height)
                .sum()
        };
        // The largest cells with which all fit, as squads to a row, height, and whether they are
        // named.
        let plates = PLATES
            .into_iter()
            .filter(|_| !war.is_large())
            .map(|(across, height)| (across, height, true));
        let markers = (10..=60).map(|across| (across, WIDTH / across as f64 * 0.92, false));
        let mut sizes = plates.chain(markers).filter(|size| need(*size) <= HEIGHT - 80.0);
        // A rank in one row keeps the arrows off the names.
        let widest = bands.iter().flat_map(|(_, ranks)| ranks).map(Vec::len).max().unwrap_or(0);
        let in_one_row = sizes.clone().find(|(across, _, named)| *named && *across >= widest);
        let size = in_one_row.or_else(|| sizes.next()).unwrap_or((60, 18.0, false));
        let (across, height, named) = size;

        // What is left over goes where arrows fly.
        let weight = |at: Spot, ranks: &[Vec<SquadId>; 2]| match at {
            _ if ranks.iter().all(|ids| !ids.is_empty()) && !matches!(at, Spot::Rear(_)) => 4.0,
            Spot::Field => 3.0,
            Spot::Rear(_) => 0.2,
            _ if rows(ranks, across) == 0 => 1.2,
            _ => 0.5,
        };
        let spare = (HEIGHT - need(size)).max(0.0)
            / bands.iter().map(|(at, ranks)| weight(*at, ranks)).sum::<f64>();
        let mut layout =
            Self { bands: Vec::new(), cells: vec![Rect::default(); war.squads.len()], named };
        let mut top = 0.0;
        for (at, ranks) in &bands {
            let slack = spare * weight(*at, ranks);
            let band = Rect::new(
                0.0,
                top,
                WIDTH,
                HEADING + MARGIN + rows(ranks, across) as f64 * height + slack,
            );
            let facing = ranks.iter().all(|ids| !ids.is_empty());
            let mut y = top + HEADING + slack * if facing { 0.12 } else { 0.45 };
            for ids in ranks.iter().filter(|ids| !ids.is_empty()) {
                let width = (WIDTH - 2.0 * MARGIN) / across as f64;
                for row in ids.chunks(ids.len().div_ceil(ids.len().div_ceil(across))) {
                    let left = (WIDTH - width * row.len() as f64) / 2.0;
                    for (column, id) in row.iter().enumerate() {
                        layout.cells[id.0] =
                            Rect::new(left + width * column as f64, y, width, height);
                    }
                    y += height;
                }
                y += slack * 0.76;
            }
            layout.bands.push((*at, band));
            top = band.bottom();
        }
        layout
    }
}
