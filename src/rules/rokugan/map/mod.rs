//! The map, marked or unmarked (R2).

mod arrows;
mod card;
mod ground;
mod marks;
mod names;

use self::ground::Ground;
use self::marks::Marking;
use super::Rokugan;
use super::state::{ProvinceId, Public};
use super::text::map::{MapKind, caption, subtitle};
use super::view::View;
use crate::rules::kit::canvas::Canvas;
use crate::rules::kit::graph;
use crate::rules::kit::ids::Id;
use crate::rules::seam::{Drawing, Refusal};
use crate::rules::skeleton::Draw;

/// More provinces than this cannot be read on a phone, so a larger map is drawn in part.
const MAX_SHOWN: usize = 48;
/// What `near:` shows.
const CLOSE_UP: usize = 14;

impl Draw for Rokugan {
    fn map(view: &View, near: Option<&str>) -> Result<Drawing, Refusal> {
        let (public, land) = (&view.public, &*view.public.land);
        let ground = Ground::new(land, shown(view, near)?);
        let marking = Marking::of(view);
        let board = marking.as_ref().map(|marking| &marking.board);
        let kind = match &marking {
            None => MapKind::Unmarked,
            Some(marking) if marking.planned => MapKind::Planned,
            Some(_) => MapKind::Marked,
        };
        let height = ground.height + marks::TALLY;
        let mut canvas = Canvas::new(&land.name, &subtitle(public, kind), height);
        draw(&mut canvas, &ground, public, marking.as_ref());
        marks::tally(&mut canvas, ground.height, public, board);
        ground.legend(&mut canvas);
        marks::legend(&mut canvas, public, marking.as_ref());
        Ok(canvas.finish(&caption(public, board)))
    }

    fn card_map(view: &View) -> Result<Drawing, Refusal> {
        card::map(view)
    }

    fn pins(view: &View) -> Vec<(String, [f64; 2])> {
        ground::pins(&view.public.land)
    }
}

/// The land and all that stands on it. No name is drawn over an army, a flag or an arrow.
fn draw(canvas: &mut Canvas, ground: &Ground, public: &Public, marking: Option<&Marking>) {
    let board = marking.map(|marking| &marking.board);
    let owner = |at| board.map_or(public.land.province(at).home, |board| board.owner(at));
    ground.paint(canvas, public, owner);
    let camps = marking.map(|marking| marks::camps(ground, marking)).unwrap_or_default();
    let is_occupied = |at| camps.iter().any(|camp| camp.at == at);
    let names = names::draw(canvas, ground, public, owner, is_occupied);
    if let Some(marking) = marking {
        marks::armies(canvas, public, marking, &camps);
        arrows::draw(canvas, ground, public, &marking.board.trails, (&camps, &names));
    }
    ground.plot().water_names(canvas);
}

/// The provinces to draw: those around `near`, or else around the viewer's capital.
fn shown(view: &View, near: Option<&str>) -> Result<Vec<ProvinceId>, Refusal> {
    let land = &view.public.land;
    // Behind the wall, not even a misspelling is answered with a province's name.
    let near = match near {
        Some(typed) if view.board.is_some() => Some(land.find_province(typed)?),
        Some(typed) => land.find_province(typed).ok(),
        None => None,
    };
    let home = view.me.map_or(ProvinceId(0), |me| land.clan(me.clan).capital);
    let routes = land.routes(near.unwrap_or(home));
    let max = if near.is_some() { CLOSE_UP } else { MAX_SHOWN };
    Ok(graph::nearest(land.province_ids(), max, |at| routes[at.index()].map(|route| route.steps)))
}
