//! How the war stands at its end.

use std::cmp::Reverse;

use crate::rules::kit::named::Named;
use crate::rules::seam::{Cues, Reckoning};
use crate::rules::tsuke::state::{Board, Person, Player, Status, Team};
use crate::rules::tsuke::text;
use crate::rules::tsuke::text::limits::{self, LIST_BYTES};
use crate::text::count;

const CUES: Cues = Cues {
    betrayals: &[" lures * from the enemy's camp"],
    news: &[
        "\nSlain: ",
        "\nCaptured: ",
        " takes up the * cause",
        " holds the field with ",
        " are both beaten",
        "\nTreachery: ",
        " drives off ",
        " declares for the ",
        " tells a secret: ",
    ],
};

pub fn reckoning(board: &Board) -> Reckoning {
    let has_won =
        |team: Team| board.outcome.as_ref().is_some_and(|it| it.winners.contains(&team.side()));
    let mut teams = Team::BOTH;
    teams.sort_by_key(|&team| Reverse((has_won(team), board.towns_held(team), board.total(team))));
    let standing = |team: Team| {
        let (towns, troops) = (board.towns_held(team), board.total(team));
        (team.side(), format!("{}, {}", count(towns, "town"), count(troops, "troop")))
    };
    let has_fallen = |it: &&Person| matches!(it.status, Status::Slain | Status::Captured);
    let mut fallen: Vec<_> =
        board.people.iter().filter(|it| it.team.is_some()).filter(has_fallen).collect();
    fallen.sort_by_key(|person| person.seniority());
    let epitaph = |it: &Person| {
        format!("{}, {} {}", it.name.full, it.status.name(), text::place(board, it.spot))
    };
    Reckoning {
        standings: teams.map(standing).into(),
        fallen: limits::lines_within(LIST_BYTES / 8, fallen, epitaph),
        fates: board.seated().map(|player| (player.seat, fate(board, player))).collect(),
        loss_noun: "troop",
        place_noun: "town",
        cues: CUES,
    }
}

fn fate(board: &Board, player: &Player) -> String {
    let me = &board[player.plays];
    let (name, place) = (&me.name.full, text::place(board, me.spot));
    if !me.is_active() {
        return format!("{name} was {} {place}.", me.status.name());
    }
    let health = if me.stats.wounds() > 0 { "wounded" } else { "unhurt" };
    let troops = count(board.troops_with(me.id), "troop");
    format!("{name} ends the war {health} {place}, with {troops} and {} gold.", me.gold)
}
