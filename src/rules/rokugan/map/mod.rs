//! The map, marked or unmarked (R2).

mod ground;
mod marks;

use ground::Ground;
use marks::Marking;

use super::land::{ArmyId, Land, ProvinceId};
use super::state::Phase;
use super::status::whereabouts;
use super::turn::standings;
use super::view::View;
use crate::rules::kit::canvas::Canvas;
use crate::rules::seam::{Drawing, Refusal};

/// More provinces than this cannot be read on a phone, so a larger map is drawn in part.
const MAX_SHOWN: usize = 48;
/// What `near:` shows.
const CLOSE_UP: usize = 14;

pub fn draw(view: &View, near: Option<&str>) -> Result<Drawing, Refusal> {
    let (table, land) = (&view.table, &*view.table.land);
    // Behind the wall, not even a misspelling is answered with a province's name.
    let near = match near {
        Some(typed) if view.board.is_some() => Some(land.find_province(typed)?),
        Some(typed) => land.find_province(typed).ok(),
        None => None,
    };
    let home = view.me.map_or(ProvinceId(0), |me| land.clan(me.clan).capital);
    let shown =
        nearest(land, near.unwrap_or(home), if near.is_some() { CLOSE_UP } else { MAX_SHOWN });
    let ground = Ground::survey(land, shown);
    let marking = Marking::of(view);
    let board = marking.as_ref().map(|marking| &marking.board);
    let subtitle = match (&marking, table.phase) {
        (None, _) => "Unmarked".to_owned(),
        (_, Phase::Over) => "The end".to_owned(),
        (_, Phase::Deploy) => "Secret plans".to_owned(),
        (Some(Marking { planned: true, .. }), _) => {
            format!("Secret orders for turn {}", table.turn)
        }
        _ => format!(
            "Turn {} of {} · {} to win",
            table.turn,
            table.options.turns,
            table.provinces_to_win()
        ),
    };
    let mut canvas = Canvas::new(&land.name, &subtitle, ground.height + marks::TALLY);
    ground.paint(&mut canvas, table, |at| {
        board.map_or(land.province(at).home, |board| board.owner(at))
    });
    marks::tally(&mut canvas, ground.height, table, board);
    if let Some(marking) = &marking {
        marks::armies(&mut canvas, &ground, table, marking);
        marks::arrows(&mut canvas, &ground, table, marking);
    }
    ground.name_provinces(&mut canvas, |at| {
        board.is_some_and(|board| board.armies_at(at).next().is_some())
    });
    ground.legend(&mut canvas);
    marks::legend(&mut canvas, table, marking.as_ref());
    let Some(board) = board.filter(|_| table.is_deployed()) else {
        if marking.is_some() {
            return Ok(canvas.finish(
                "The clans' home provinces, with the armies that have been placed in secret.",
            ));
        }
        return Ok(canvas.finish("The unmarked map: the clans' home provinces, with no armies."));
    };
    let army = |army: ArmyId| format!(" {} {}.", land.army(army), whereabouts(table, board, army));
    Ok(canvas.finish(&format!(
        "The marked map. {}{}",
        standings(table, board),
        table.armies().map(army).collect::<String>()
    )))
}

/// The provinces nearest to one, in the order that they are listed.
fn nearest(land: &Land, centre: ProvinceId, most: usize) -> Vec<ProvinceId> {
    let routes = land.routes(centre);
    let mut provinces: Vec<ProvinceId> = land.province_ids().collect();
    provinces.sort_by_key(|at| routes[at.index()].map(|(turns, _)| turns));
    provinces.truncate(most);
    provinces.sort();
    provinces
}
