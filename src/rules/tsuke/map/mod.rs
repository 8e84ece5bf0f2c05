//! The map of the province, as one viewer knows it.

mod arrows;
mod ground;
mod people;
mod scene;

use std::collections::BTreeMap;

use self::scene::Scene;
use super::state::{Board, Spot, TownId};
use super::view::{SeatView, View};
use super::{Tsuke, text};
use crate::rules::kit::canvas::{self, Canvas, Point, Rect, WIDTH, pt};
use crate::rules::kit::graph;
use crate::rules::seam::{Drawing, Refusal};
use crate::rules::skeleton::Draw;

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
const CARD_PIXELS: f64 = 720.0;
/// The neighbours that a card's map tries to show.
const MAX_NEIGHBOURS: usize = 8;

type Positions = BTreeMap<TownId, Point>;

impl Draw for Tsuke {
    fn map(view: &View, near: Option<&str>) -> Result<Drawing, Refusal> {
        let (board, land) = (&view.board, &view.board.land);
        let own = view.player().map(|player| player.plays);
        let own = own.or(view.team().map(|team| board.leader(team).id));
        let home = town_at(board, own.map_or(Spot::Nowhere, |id| board[id].spot));
        let centre = near.map(|name| land.find(name)).transpose()?.unwrap_or(home);
        let height = if land.towns.len() > 9 { TALL } else { LOW };
        let mut map = Canvas::new(&land.name, &text::map::subtitle(view), height);
        let at = positions(board, centre, height);
        paint(&Scene::new(view, at, map.area(), scale(board), None), &mut map);
        if land.towns.len() > MAX_TOWNS {
            map.note(&text::map::excerpt_note(MAX_TOWNS, board.town(centre)));
        }
        Ok(map.finish(&text::map::caption(view)))
    }

    /// The roads from the unit that the buttons order, or the whole province while far towns are
    /// listed.
    fn card_map(view: &View) -> Result<Drawing, Refusal> {
        let Some(seat) = SeatView::of(view) else { return Self::map(view, None) };
        let (board, focus) = (seat.board, seat.board.spot_of(seat.focus()));
        let centre = town_at(board, focus);
        let is_whole = view.menu.lists_far_towns && (10..=ROOMY).contains(&board.land.towns.len());
        let height = if is_whole { 1260.0 } else { LOW };
        let mut at = positions(board, centre, if is_whole { height } else { TALL });
        if !is_whole {
            zoom(&mut at, &surroundings(board, focus, centre));
        }
        let mut map = Canvas::new("", "", height);
        paint(&Scene::new(view, at, map.area(), CARD_SCALE, Some(focus)), &mut map);
        Ok(map.finish_unframed(CARD_PIXELS, &text::map::card_caption(view, centre)))
    }
}

/// Troops come last, so that nothing hides them.
fn paint(scene: &Scene, map: &mut Canvas) {
    scene.taken.iter().for_each(|rect| map.reserve(*rect));
    ground::scenery(scene, map);
    ground::roads(scene, map);
    ground::towns(scene, map);
    let arrows = arrows::orders(scene, map);
    ground::days(scene, map, &arrows);
    ground::names(scene, map);
    people::plates(scene, map);
    people::armies(scene, map);
}

fn town_at(board: &Board, spot: Spot) -> TownId {
    spot.next_town().map_or(board.land.capital, |(town, _)| town)
}

fn scale(board: &Board) -> f64 {
    if board.land.towns.len() <= ROOMY { ROOMY_SCALE } else { 1.0 }
}

/// Where the places nearest to `centre` lie on a sheet of this height.
fn positions(board: &Board, centre: TownId, height: f64) -> Positions {
    let (land, frame) = (&board.land, Rect::new(115.0, 95.0, WIDTH - 230.0, height - 190.0));
    let towns = graph::nearest(land.ids(), MAX_TOWNS, |town| land.days(centre, town));
    let given: Option<Vec<Point>> =
        towns.iter().map(|town| land[*town].at.map(|(x, y)| pt(x.into(), y.into()))).collect();
    let mut points = given.map(|it| canvas::stretch(&it, frame, 1.15)).unwrap_or_else(|| {
        let towns = &towns;
        let roads = towns.iter().enumerate().flat_map(|(from, town)| {
            let roads = land[*town].roads.iter().filter(move |(next, _)| next > town);
            roads.filter_map(move |(next, days)| {
                Some((from, towns.binary_search(next).ok()?, f64::from(*days).sqrt()))
            })
        });
        canvas::lay_out(towns.len(), &roads.collect::<Vec<_>>(), frame)
    });
    canvas::spread(&mut points, 130.0 * scale(board), frame);
    towns.into_iter().zip(points).collect()
}

/// A town, where a traveller to it set out from, and its neighbours.
fn surroundings(board: &Board, focus: Spot, centre: TownId) -> Vec<TownId> {
    let roads = board.land[centre].roads.iter().copied();
    let near = graph::nearest(roads, MAX_NEIGHBOURS, |(_, days)| days);
    let behind = if let Spot::Road(leg) = focus { Some(leg.from) } else { None };
    [centre].into_iter().chain(behind).chain(near.into_iter().map(|(town, _)| town)).collect()
}

/// Fills a card's sheet with these towns, the first above all, and with the province's land
/// rather than what lies beyond its edge.
fn zoom(at: &mut Positions, towns: &[TownId]) {
    let frame = Rect::new(150.0, 115.0, WIDTH - 300.0, LOW - 230.0);
    let wanted: Vec<Point> = towns.iter().filter_map(|town| at.get(town).copied()).collect();
    let Some(&first) = wanted.first() else { return };
    let (part, all) = (Rect::holding(&wanted), Vec::from_iter(at.values().copied()));
    let all = Rect::holding(&all);
    let fit = |room: f64, size: f64| (room / size.max(1.0)).clamp(0.85, 1.7);
    let (across, down) = (fit(frame.width, part.width), fit(frame.height, part.height));
    let (across, down) = (across.min(down * 1.6), down.min(across * 1.6));
    // The point that comes to the sheet's middle.
    let (wide, high) = (frame.width / across, frame.height / down);
    let inland =
        Rect::around(all.centre(), (all.width - wide).max(0.0), (all.height - high).max(0.0));
    let middle = Rect::around(first, wide, high).nearest(inland.nearest(part.centre()));
    for point in at.values_mut() {
        let offset = *point - middle;
        *point = frame.centre() + pt(offset.x * across, offset.y * down);
    }
}
