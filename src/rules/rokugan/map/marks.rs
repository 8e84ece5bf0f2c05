//! What only the map room sees: armies, their last moves, and the count of provinces.

use super::ground::Ground;
use crate::rules::kit::canvas::{Arrow, Canvas, Icon, Key, Lettering, Pen, Point, Rect, colour, pt};
use crate::rules::rokugan::land::{ArmyId, Land};
use crate::rules::rokugan::state::{Board, Phase, Table};
use crate::rules::seam::SideId;
use crate::text::plain;

/// Armies stand this far below the middle of their province.
const BELOW: Point = pt(0.0, 24.0);
const PLATE: (f64, f64) = (84.0, 44.0);
const HELD: Pen = Pen::fill(colour::WHITE).edge(colour::DANGER, 6.0);

/// Two letters that no other clan's name gives: the first two, or else the first and a later one.
fn initials(land: &Land, clan: SideId) -> String {
    let letters = |clan| plain(&land.clan(clan).name).chars().filter(|c| c.is_alphanumeric()).collect::<Vec<char>>();
    let own = letters(clan);
    let others: Vec<Vec<char>> = land.clan_ids().filter(|other| *other != clan).map(letters).collect();
    let differs =
        |at: &usize| others.iter().all(|other| other.first() != own.first() || other.get(*at) != own.get(*at));
    let second = (1..own.len()).find(differs).unwrap_or(1);
    own.first().into_iter().chain(own.get(second)).collect()
}

pub fn arrows(canvas: &mut Canvas, ground: &Ground, table: &Table, board: &Board) {
    for (index, trail) in board.trails.iter().enumerate() {
        let (Some(from), Some(to)) = (ground.centre(trail.from), ground.centre(trail.to)) else { continue };
        let twins = board.trails[..index].iter().filter(|other| (other.from, other.to) == (trail.from, trail.to));
        let arrow = Arrow::new(table.livery(trail.army.clan()).shade()).width(11.0);
        let arrow = arrow.bent(0.16 + 0.2 * twins.count() as f64).clear(34.0, 62.0);
        let middle =
            canvas.arrow(from + BELOW * 0.5, to + BELOW * 0.5, if trail.stopped { arrow.dashed() } else { arrow });
        if trail.stopped {
            canvas.icon(Icon::Failed, middle, 36.0, colour::DANGER);
        }
    }
}

pub fn armies(canvas: &mut Canvas, ground: &Ground, table: &Table, board: &Board) {
    for at in table.land.province_ids() {
        let armies: Vec<ArmyId> = board.armies_at(at).collect();
        let Some(centre) = ground.centre(at).filter(|_| !armies.is_empty()) else { continue };
        let abreast = if armies.len() > 4 { 3 } else { armies.len().min(2) };
        let (across, down) = (PLATE.0 + 4.0, PLATE.1 + 3.0);
        let rows = armies.len().div_ceil(abreast) as f64;
        let top = centre + BELOW;
        if armies.iter().any(|army| board.token(*army).held) {
            let middle = top + pt(0.0, (rows - 1.0) * down / 2.0);
            canvas.rounded(Rect::around(middle, abreast as f64 * across + 10.0, rows * down + 11.0), 16.0, HELD);
        }
        for (row, rank) in armies.chunks(abreast).enumerate() {
            for (file, army) in rank.iter().enumerate() {
                let spot = top + pt((file as f64 - (rank.len() - 1) as f64 / 2.0) * across, row as f64 * down);
                let ground = table.colour(army.clan());
                canvas.rounded(Rect::around(spot, PLATE.0, PLATE.1), 11.0, Pen::fill(ground).edge(colour::INK, 3.0));
                let lettering = Lettering::new(32.0).bold().colour(colour::readable_on(ground)).within(PLATE.0 - 10.0);
                canvas.text(spot, &format!("{}{}", initials(&table.land, army.clan()), army.slot() + 1), lettering);
            }
        }
    }
}

pub fn legend(canvas: &mut Canvas, table: &Table, board: Option<&Board>) {
    let land = &table.land;
    let playing = |clan: &SideId| table.phase == Phase::Lobby || table.played.has(*clan);
    match board {
        Some(board) => {
            for (clan, provinces) in board.standings(table) {
                let entry = format!("{} ({}) {provinces}", land.clan(clan).name, initials(land, clan));
                canvas.key(Key::Swatch(Pen::land(table.livery(clan)).edge(table.colour(clan), 5.0)), &entry);
            }
        }
        None => {
            for clan in land.clan_ids().filter(playing) {
                canvas.key(
                    Key::Swatch(Pen::land(table.livery(clan)).edge(table.colour(clan), 5.0)),
                    &land.clan(clan).name,
                );
            }
        }
    }
    if !land.clan_ids().all(|clan| playing(&clan)) {
        canvas.key(Key::Swatch(Pen::fill(colour::SAND).edge(colour::FADED, 2.0)), "Unplayed");
    }
    let Some(board) = board else { return };
    if board.tokens.iter().any(|token| token.held) {
        canvas.key(Key::Swatch(HELD), "Held");
    }
    let gone: Vec<ArmyId> = table.armies().filter(|army| board.token(*army).at.is_none()).collect();
    let gone = if gone.is_empty() { String::new() } else { format!(" Off the map: {}.", land.armies(gone)) };
    canvas.note(&format!("Provinces to win: {}.{gone}", table.provinces_to_win()));
}
