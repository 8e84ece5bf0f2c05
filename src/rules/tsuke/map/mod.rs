//! The map of the province, as one viewer knows it.

mod arrows;
mod ground;
mod layout;
mod people;
mod scene;

use self::layout::Layout;
pub use self::layout::MAX_TOWNS;
use self::scene::Scene;
use super::state::{Board, Spot, TownId};
use super::view::{SeatView, View};
use super::{Tsuke, text};
use crate::rules::kit::canvas::Canvas;
use crate::rules::seam::{Drawing, Refusal};
use crate::rules::skeleton::Draw;

const CARD_PIXELS: f64 = 720.0;
/// How strongly a scenario's picture shows.
const PICTURE: f64 = 0.8;

impl Draw for Tsuke {
    fn map(view: &View, near: Option<&str>) -> Result<Drawing, Refusal> {
        let (board, land) = (&view.board, &view.board.land);
        let own = view.player().map(|player| player.plays);
        let own = own.or(view.team().map(|team| board.leader(team).id));
        let home = town_at(board, own.map_or(Spot::Nowhere, |id| board[id].spot));
        let centre = near.map(|name| land.find(name)).transpose()?.unwrap_or(home);
        let layout = Layout::of_map(board, centre, near.is_some());
        let mut map = Canvas::new(&land.name, &text::map::subtitle(view), layout.area.height);
        paint(&Scene::new(view, layout, None), &mut map);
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
        let layout = Layout::of_card(board, focus, centre, view.menu.lists_far_towns);
        let mut map = Canvas::new("", "", layout.area.height);
        paint(&Scene::new(view, layout, Some(focus)), &mut map);
        Ok(map.finish_unframed(CARD_PIXELS, &text::map::card_caption(view, centre)))
    }

    fn pins(view: &View) -> Vec<(String, [f64; 2])> {
        layout::pins(&view.board.land)
    }
}

/// Troops come last, so that nothing hides them.
fn paint(scene: &Scene, map: &mut Canvas) {
    scene.taken.iter().for_each(|rect| map.reserve(*rect));
    scene.plot.ground(map, PICTURE, |map| ground::scenery(scene, map));
    scene.plot.water(map);
    ground::roads(scene, map);
    ground::towns(scene, map);
    let arrows = arrows::orders(scene, map);
    ground::days(scene, map, &arrows);
    ground::names(scene, map);
    people::plates(scene, map);
    scene.plot.water_names(map);
    people::armies(scene, map);
}

fn town_at(board: &Board, spot: Spot) -> TownId {
    spot.next_town().map_or(board.land.capital, |(town, _)| town)
}
