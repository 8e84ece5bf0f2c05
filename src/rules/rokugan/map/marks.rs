//! What only the map room sees: armies, their last moves, and the count of provinces.

use super::ground::Ground;
use crate::rules::kit::canvas::{Arrow, Canvas, Icon, Key, Lettering, Pen, Point, Rect, colour, pt};
use crate::rules::rokugan::land::{ArmyId, Land, ProvinceId};
use crate::rules::rokugan::state::{Board, Phase, Table};
use crate::rules::seam::SideId;
use crate::text::plain;

/// The room that an army's plate takes.
const STRIDE: Point = pt(86.0, 47.0);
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

/// "Li2".
fn tag(land: &Land, army: ArmyId) -> String {
    format!("{}{}", initials(land, army.clan()), army.slot() + 1)
}

/// How many of these armies stand abreast, and the box that they fill.
fn formation(centre: Point, armies: usize) -> (usize, Rect) {
    let abreast = if armies > 4 { 3 } else { armies.clamp(1, 2) };
    let (width, height) = (abreast as f64 * STRIDE.x, armies.div_ceil(abreast) as f64 * STRIDE.y);
    (abreast, Rect::new(centre.x - width / 2.0, centre.y + 1.0, width, height))
}

/// How far an arrow must keep from a province's middle, to clear its name and its armies.
fn clearance(board: &Board, at: ProvinceId, centre: Point, towards: Point) -> f64 {
    let name = Rect::around(centre - pt(0.0, 16.0), 110.0, 48.0);
    let armies = formation(centre, board.armies_at(at).count()).1.inset(-8.0);
    let covered = |distance: &f64| {
        let point = centre + (towards - centre).unit() * *distance;
        name.contains(point) || armies.height > 16.0 && armies.contains(point)
    };
    (0..40).map(|step| f64::from(step) * 4.0).rfind(covered).unwrap_or(0.0) + 6.0
}

pub fn arrows(canvas: &mut Canvas, ground: &Ground, table: &Table, board: &Board) {
    for (index, trail) in board.trails.iter().enumerate() {
        let (Some(from), Some(to)) = (ground.centre(trail.from), ground.centre(trail.to)) else { continue };
        let twins = board.trails[..index].iter().filter(|other| (other.from, other.to) == (trail.from, trail.to));
        let arrow = Arrow::new(table.livery(trail.army.clan()).shade()).width(11.0);
        let arrow = arrow.clear(clearance(board, trail.from, from, to), clearance(board, trail.to, to, from));
        let crossed = board.trails.iter().any(|other| (other.to, other.from) == (trail.from, trail.to));
        let arrow = arrow.bent(if crossed { 0.22 } else { 0.08 } + 0.25 * twins.count() as f64);
        let middle = canvas.arrow(from, to, if trail.stopped { arrow.dashed() } else { arrow });
        if trail.stopped {
            canvas.icon(Icon::Failed, middle, 34.0, colour::DANGER);
            canvas.key(Key::Icon(Icon::Failed, colour::DANGER), "Stopped");
        }
    }
}

pub fn armies(canvas: &mut Canvas, ground: &Ground, table: &Table, board: &Board) {
    for at in table.land.province_ids() {
        let armies: Vec<ArmyId> = board.armies_at(at).collect();
        let Some(centre) = ground.centre(at).filter(|_| !armies.is_empty()) else { continue };
        let (abreast, bounds) = formation(centre, armies.len());
        if armies.iter().any(|army| board.token(*army).held) {
            canvas.rounded(bounds.inset(-5.0), 16.0, HELD);
        }
        for (row, rank) in armies.chunks(abreast).enumerate() {
            for (file, army) in rank.iter().enumerate() {
                let across = (file as f64 - (rank.len() - 1) as f64 / 2.0) * STRIDE.x;
                let spot = pt(centre.x + across, bounds.y + (row as f64 + 0.5) * STRIDE.y);
                let (plate, ground) = (Rect::around(spot, STRIDE.x, STRIDE.y).inset(2.0), table.colour(army.clan()));
                canvas.rounded(plate, 11.0, Pen::fill(ground).edge(colour::INK, 3.0));
                let lettering = Lettering::new(32.0).bold().colour(colour::readable_on(ground));
                canvas.text(spot, &tag(&table.land, *army), lettering.within(plate.width - 10.0));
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
    let gone = table.armies().filter(|army| board.token(*army).at.is_none());
    let gone: Vec<String> = gone.map(|army| tag(land, army)).collect();
    let gone = if gone.is_empty() { String::new() } else { format!(" Off the map: {}.", gone.join(", ")) };
    canvas.note(&format!("Provinces to win: {}.{gone}", table.provinces_to_win()));
}
