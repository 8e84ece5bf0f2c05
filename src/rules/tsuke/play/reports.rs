//! Who is told of a fight. `waited` is those whom it waited for before this step, if it is live.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::rules::seam::{Audience, Seat};
use crate::rules::tsuke::event::{Event, FightReport, Resolution};
use crate::rules::tsuke::state::{Asked, Board, CampId, Fight, FightKind};

/// A live fight that waits for answers.
pub fn so_far(board: &Board, fight: &Fight, waited: &[Asked], res: &mut Resolution) {
    let report =
        FightReport { told: fight.told, is_over: false, is_live: true, ..whole(board, fight) };
    if fight.kind == FightKind::Battle {
        res.emit(Audience::All, || Event::Fought(report.clone()));
    }
    for seat in seats(board, fight, waited).into_keys() {
        res.emit(Audience::Seat(seat), || Event::Fought(report.clone()));
    }
}

/// A battle is public (T12). A duel is known to the sides in it, unless it ends the war.
pub fn end(board: &Board, fight: &Fight, waited: &[Asked], res: &mut Resolution) {
    let whole = whole(board, fight);
    let rest = FightReport { told: fight.told, is_live: !waited.is_empty(), ..whole.clone() };
    match fight.kind {
        FightKind::Battle => res.emit(Audience::All, || Event::Fought(rest.clone())),
        FightKind::Duel if board.is_over() => res.emit(Audience::All, || Event::Fought(whole)),
        FightKind::Duel => {
            for team in fight.camps.iter().filter_map(|camp| camp.team) {
                res.emit(team.audience(), || Event::Fought(whole.clone()));
            }
        }
    }
    for (seat, camp) in seats(board, fight, waited) {
        let befalls = fight.camps[camp].beaten || camp == CampId::SECOND && !rest.is_live;
        res.emit(Audience::Seat(seat), || Event::Fought(FightReport { befalls, ..rest.clone() }));
    }
}

fn whole(board: &Board, fight: &Fight) -> FightReport {
    FightReport {
        fight: Arc::new(fight.clone()),
        told: 0,
        strength: fight.camps.each_ref().map(|camp| camp.strength(board)),
        is_over: true,
        is_live: false,
        befalls: false,
    }
}

/// Those who are asked, who answer for a camp, or whose own character fights, each with their camp.
fn seats(board: &Board, fight: &Fight, waited: &[Asked]) -> BTreeMap<Seat, CampId> {
    let asked = waited.iter().chain(&fight.asked);
    let mut seats: BTreeMap<_, _> = asked.map(|asked| (asked.seat, asked.camp)).collect();
    for (id, camp) in CampId::BOTH.into_iter().zip(&fight.camps) {
        let Some(team) = camp.team else { continue };
        let commander = board.answers_for(team, camp.chief);
        let took_part = |id| camp.line.iter().any(|(who, _)| *who == id) || fight.has_hunted(id);
        let players = board.seated().filter(|player| player.team == team);
        let players = players.filter(|it| Some(it.seat) == commander || took_part(it.plays));
        seats.extend(players.map(|player| (player.seat, id)));
    }
    seats
}
