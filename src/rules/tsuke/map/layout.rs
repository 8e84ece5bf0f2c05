//! Where the towns lie on a sheet: at their pins, by their coordinates, or as their roads have it.

use std::collections::BTreeMap;

use crate::rules::kit::canvas::{self, Point, Rect, WIDTH, pt};
use crate::rules::kit::{chart, graph};
use crate::rules::tsuke::state::{Board, Province, Spot, TownId};

/// More places than this cannot be read on a phone, so the nearest are drawn.
pub const MAX_TOWNS: usize = 40;
/// Up to so many places have room for names that a phone shows 9 px tall.
const ROOMY: usize = 24;
/// With its title and a row of legend, as tall as an embed shows a picture at full width.
const TALL: f64 = 1130.0;
const LOW: f64 = 840.0;
/// How much larger everything is than on a crowded map: on a roomy one, and on a card.
const ROOMY_SCALE: f64 = 4.0 / 3.0;
const CARD_SCALE: f64 = 1.45;
/// The neighbours that a card's map tries to show.
const MAX_NEIGHBOURS: usize = 8;
/// What a close-up leaves around the towns that it is of.
const MARGIN: Point = pt(150.0, 115.0);
/// The distance between towns that leaves room for their names and armies.
const GAP: f64 = 130.0;

pub type Positions = BTreeMap<TownId, Point>;

pub struct Layout {
    pub area: Rect,
    /// In a close-up, some lie off the sheet.
    pub at: Positions,
    /// Where all of the scenario's chart would lie.
    pub chart: Rect,
    /// Multiplies every size.
    pub scale: f64,
}

impl Layout {
    /// The province, or the part that is nearest to `centre`. Only pinned towns can be crowded, so
    /// only they have a close-up.
    pub fn of_map(board: &Board, centre: TownId, is_close: bool) -> Self {
        let land = &*board.land;
        if !land.chart.is_pinned() {
            return Self::unpinned(land, centre, if land.towns.len() > 9 { TALL } else { LOW });
        }
        let area = land.chart.sheet(TALL);
        let focus = match land.towns.len() {
            _ if is_close => surroundings(board, Spot::Town(centre), centre),
            ..=MAX_TOWNS => Vec::new(),
            _ => [vec![centre], nearest(land, centre)].concat(),
        };
        Self::pinned(land, centre, (area, &focus), ROOMY_SCALE)
    }

    /// The roads from `focus`, which is at or near `centre`, or the whole of a middling province.
    pub fn of_card(board: &Board, focus: Spot, centre: TownId, wants_all: bool) -> Self {
        let land = &*board.land;
        let is_whole = wants_all && (10..=ROOMY).contains(&land.towns.len());
        let near = if is_whole { Vec::new() } else { surroundings(board, focus, centre) };
        if land.chart.is_pinned() {
            let area = land.chart.sheet(if is_whole { 1260.0 } else { LOW });
            return Self::pinned(land, centre, (area, &near), CARD_SCALE);
        }
        let mut layout = Self::unpinned(land, centre, if is_whole { 1260.0 } else { TALL });
        layout.zoom(&near);
        Self { scale: CARD_SCALE, ..layout }
    }

    /// With no `focus` it shows the whole chart.
    fn pinned(
        land: &Province,
        centre: TownId,
        (area, focus): (Rect, &[TownId]),
        most: f64,
    ) -> Self {
        let focus: Vec<usize> = focus.iter().map(|town| town.index()).collect();
        let chart = if focus.is_empty() {
            land.chart.within(area)
        } else {
            land.chart.around(&focus, area, MARGIN)
        };
        let towns = nearest(land, centre);
        let mut points: Vec<Point> =
            towns.iter().map(|town| land.chart.pin(town.index(), chart)).collect();
        let scale = (usual_gap(&points) / (GAP * 1.2)).clamp(most * 0.75, most);
        // A town leaves its pin only so that two do not hide each other.
        canvas::spread(&mut points, 64.0 * scale, chart);
        Self { area, at: towns.into_iter().zip(points).collect(), chart, scale }
    }

    fn unpinned(land: &Province, centre: TownId, height: f64) -> Self {
        let area = Rect::new(0.0, 0.0, WIDTH, height);
        let frame = Rect::new(115.0, 95.0, WIDTH - 230.0, height - 190.0);
        let towns = nearest(land, centre);
        let given: Option<Vec<Point>> = towns.iter().map(|town| coordinates(land, *town)).collect();
        let (mut points, chart) = match given {
            Some(given) => {
                let all = chart::extent(land.ids().filter_map(|town| coordinates(land, town)));
                let chart = all.moved(canvas::stretching(&given, frame, 1.15));
                (canvas::stretch(&given, frame, 1.15), chart)
            }
            None => (canvas::lay_out(towns.len(), &roads(land, &towns), frame), area),
        };
        let scale = if land.towns.len() <= ROOMY { ROOMY_SCALE } else { 1.0 };
        canvas::spread(&mut points, GAP * scale, frame);
        Self { area, at: towns.into_iter().zip(points).collect(), chart, scale }
    }

    /// Fills a card's sheet with these towns, the first above all, and with the province's land
    /// rather than what lies beyond its edge.
    fn zoom(&mut self, towns: &[TownId]) {
        let frame = Rect::new(MARGIN.x, MARGIN.y, WIDTH - 2.0 * MARGIN.x, LOW - 2.0 * MARGIN.y);
        let wanted: Vec<Point> =
            towns.iter().filter_map(|town| self.at.get(town).copied()).collect();
        let Some(&first) = wanted.first() else { return };
        let (part, all) = (Rect::holding(&wanted), Vec::from_iter(self.at.values().copied()));
        let all = Rect::holding(&all);
        let fit = |room: f64, size: f64| (room / size.max(1.0)).clamp(0.85, 1.7);
        let (across, down) = (fit(frame.width, part.width), fit(frame.height, part.height));
        let (across, down) = (across.min(down * 1.6), down.min(across * 1.6));
        // The point that comes to the sheet's middle.
        let (wide, high) = (frame.width / across, frame.height / down);
        let inland =
            Rect::around(all.centre(), (all.width - wide).max(0.0), (all.height - high).max(0.0));
        let middle = Rect::around(first, wide, high).nearest(inland.nearest(part.centre()));
        let zoomed = |point: Point| {
            let offset = point - middle;
            frame.centre() + pt(offset.x * across, offset.y * down)
        };
        self.at.values_mut().for_each(|point| *point = zoomed(*point));
        (self.chart, self.area.height) = (self.chart.moved(zoomed), LOW);
    }
}

/// Every town, with how far across and down the chart it lies.
pub fn pins(land: &Province) -> Vec<(String, [f64; 2])> {
    let towns: Vec<TownId> = land.ids().collect();
    let given: Vec<_> = land.ids().map(|town| coordinates(land, town)).collect();
    let names = land.towns.iter().map(|town| town.name.clone());
    names.zip(land.chart.shares(&given, &roads(land, &towns))).collect()
}

fn nearest(land: &Province, centre: TownId) -> Vec<TownId> {
    graph::nearest(land.ids(), MAX_TOWNS, |town| land.days(centre, town))
}

fn coordinates(land: &Province, town: TownId) -> Option<Point> {
    land[town].at.map(|(x, y)| pt(x.into(), y.into()))
}

/// The roads among these towns, by their positions in the list.
fn roads(land: &Province, towns: &[TownId]) -> Vec<(usize, usize, f64)> {
    let roads = towns.iter().enumerate().flat_map(|(from, town)| {
        let roads = land[*town].roads.iter().filter(move |(next, _)| next > town);
        roads.filter_map(move |(next, days)| {
            Some((from, towns.binary_search(next).ok()?, f64::from(*days).sqrt()))
        })
    });
    roads.collect()
}

/// The median of the distances from each point to its nearest.
fn usual_gap(points: &[Point]) -> f64 {
    let gap = |point: &Point| {
        let distances = points.iter().map(|other| other.distance(*point));
        distances.filter(|distance| *distance > 0.0).fold(WIDTH, f64::min)
    };
    let mut gaps: Vec<f64> = points.iter().map(gap).collect();
    gaps.sort_by(f64::total_cmp);
    gaps.get(gaps.len() / 2).copied().unwrap_or(WIDTH)
}

/// A town, where a traveller to it set out from, and its neighbours.
fn surroundings(board: &Board, focus: Spot, centre: TownId) -> Vec<TownId> {
    let roads = board.land[centre].roads.iter().copied();
    let near = graph::nearest(roads, MAX_NEIGHBOURS, |(_, days)| days);
    let behind = if let Spot::Road(leg) = focus { Some(leg.from) } else { None };
    [centre].into_iter().chain(behind).chain(near.into_iter().map(|(town, _)| town)).collect()
}
