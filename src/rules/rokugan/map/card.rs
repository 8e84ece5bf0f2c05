//! The map on a card: the land around a clan's armies, with their orders.

use super::ground::Ground;
use super::marks::Marking;
use super::{MAX_SHOWN, draw};
use crate::rules::kit::canvas::Canvas;
use crate::rules::kit::graph;
use crate::rules::kit::ids::Id;
use crate::rules::rokugan::state::{ArmyId, Board, Land, ProvinceId};
use crate::rules::rokugan::text::map::{NO_CARD_MAP, card_caption};
use crate::rules::rokugan::view::View;
use crate::rules::seam::{Drawing, Refusal, SideId};

/// It is painted at each tap, so it is kept small.
const PIXELS: f64 = 720.0;
/// Of a land that is too large to draw whole, this many provinces are cut out.
const MAX_CUT_OUT: usize = 20;

pub fn map(view: &View) -> Result<Drawing, Refusal> {
    let (Some(me), Some(board)) = (view.me, &view.board) else {
        return Err(Refusal::not_yours(NO_CARD_MAP));
    };
    let (public, land) = (&view.public, &*view.public.land);
    let mut marking = Marking::of(view);
    // On a card, an arrow is always an order.
    if let Some(marking) = marking.as_mut().filter(|marking| !marking.planned) {
        marking.board.trails.clear();
    }
    let board = marking.as_ref().map_or(board, |marking| &marking.board);
    let posts = posts(view, board, me.clan);
    let mut focus = posts.clone();
    if public.is_deployed() {
        focus.extend(posts.iter().flat_map(|at| land.neighbours(*at)));
    } else {
        focus.extend(land.clan(me.clan).provinces.iter().take(MAX_SHOWN));
    }
    let mut ground = Ground::new(land, shown(land, &posts));
    ground.zoom_in(&focus);
    let mut canvas = Canvas::new("", "", ground.height);
    draw(&mut canvas, &ground, public, marking.as_ref());
    Ok(canvas.finish_unframed(PIXELS, &card_caption(public, board, me.clan)))
}

/// Where the clan's armies are or may Return, and what its Daimyo is asked about.
fn posts(view: &View, board: &Board, clan: SideId) -> Vec<ProvinceId> {
    let capital = view.public.land.clan(clan).capital;
    let post = |army| {
        let token = board.token(army);
        token.at.or(token.may_return(view.public.turn).then_some(capital))
    };
    let armies = ArmyId::of(clan).into_iter().filter_map(post);
    let posts: Vec<_> = armies.chain(view.questions.iter().map(|question| question.at)).collect();
    if posts.is_empty() { vec![capital] } else { posts }
}

fn shown(land: &Land, posts: &[ProvinceId]) -> Vec<ProvinceId> {
    if land.provinces.len() <= MAX_SHOWN {
        return land.province_ids().collect();
    }
    let routes = land.routes_from(posts.iter().copied());
    graph::nearest(land.province_ids(), MAX_CUT_OUT, |at| routes[at.index()].map(|it| it.steps))
}
