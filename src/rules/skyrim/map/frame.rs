//! The part of the map that a picture shows.

use std::ops::Range;

use crate::rules::seam::Refusal;
use crate::rules::skyrim::parse::places::find_place;
use crate::rules::skyrim::state::{Map, Sector, War};
use crate::text::names;

/// The columns and rows of a close-up. With more, names are under 10 px on a phone.
const CLOSE_UP: (usize, usize) = (9, 7);
/// The same for `/map near:`, whose names are a little smaller.
const NEAR: (usize, usize) = (10, 8);

pub struct Frame {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Frame {
    /// Whole, unless the viewer asks for a place.
    pub fn of(war: &War, near: Option<&str>) -> Result<Self, Refusal> {
        let map = &war.map;
        Ok(match near.filter(|place| !names::same(place, "all")) {
            Some(place) => Self::holding(map, NEAR, [find_place(war, place)?]),
            None => Self { columns: 0..map.columns(), rows: 0..map.rows() },
        })
    }

    /// A close-up of the first sector that is wanted and of what lies around it, and then of as
    /// many of the others as fit.
    pub fn of_card(map: &Map, wanted: &[Sector], land: impl Iterator<Item = Sector>) -> Self {
        let first = wanted.iter().take(1).flat_map(|at| [*at].into_iter().chain(map.around(*at)));
        let around = wanted.iter().flat_map(|at| map.around(*at));
        Self::holding(map, CLOSE_UP, first.chain(wanted.iter().copied()).chain(around).chain(land))
    }

    pub fn has(&self, map: &Map, sector: Sector) -> bool {
        let (column, row) = map.position(sector);
        self.columns.contains(&column) && self.rows.contains(&row)
    }

    /// Passes over each sector that does not fit with those before it.
    fn holding(
        map: &Map,
        (columns, rows): (usize, usize),
        sectors: impl IntoIterator<Item = Sector>,
    ) -> Self {
        let with = |span: &Range<usize>, at: usize| span.start.min(at)..span.end.max(at + 1);
        let mut places = sectors.into_iter().map(|sector| map.position(sector));
        let (column, row) = places.next().unwrap_or_default();
        let mut held = (column..column + 1, row..row + 1);
        for (column, row) in places {
            let wider = (with(&held.0, column), with(&held.1, row));
            if wider.0.len() <= columns && wider.1.len() <= rows {
                held = wider;
            }
        }
        let centred = |span: Range<usize>, length: usize, size: usize| {
            let length = length.min(size);
            let start = ((span.start + span.end).saturating_sub(length) / 2).min(size - length);
            start..start + length
        };
        Self {
            columns: centred(held.0, columns, map.columns()),
            rows: centred(held.1, rows, map.rows()),
        }
    }
}
