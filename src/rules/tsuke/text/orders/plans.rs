//! A day's action in words.

use crate::rules::tsuke::state::{Act, Board, Spot, Team, Unit, stragglers};
use crate::rules::tsuke::text;
use crate::rules::tsuke::text::limits::few;
use crate::rules::tsuke::view::SeatView;
use crate::text::{bold, count};

/// The troops that set out.
pub fn marchers(board: &Board, team: Team, unit: Unit, troops: Option<u32>) -> u32 {
    troops.unwrap_or_else(|| board.usual_troops(team, unit))
}

/// "Prince Yotaro marches to Ford with 6 troops".
pub fn act(board: &Board, team: Team, unit: Unit, act: &Act) -> String {
    let name = text::unit(board, unit);
    match act {
        Act::March { march, troops, forced } => {
            let (going, to) = (marchers(board, team, unit, *troops), bold(board.town(march.to)));
            let pace = if *forced { " by forced march" } else { "" };
            match (march.attack, going) {
                (_, 0) => format!("{name} travels to {to} in secret{pace}"),
                (true, _) => format!("{name} attacks {to} with {}{pace}", count(going, "troop")),
                (false, _) => {
                    format!("{name} marches to {to} with {}{pace}", count(going, "troop"))
                }
            }
        }
        Act::Rest { recall, .. } if recall.is_empty() => format!("{name} rests"),
        Act::Rest { recall, troops } => {
            let total = troops.unwrap_or_else(|| board.garrisons_of(team, recall));
            let from = few(recall.iter().map(|town| board.town(*town)));
            format!(
                "{name} rests, and recalls {} from {from}, losing {}",
                count(total, "troop"),
                stragglers(total)
            )
        }
        Act::Duel { target, champion } => {
            let by = champion
                .filter(|id| Unit::Person(*id) != unit)
                .map(|id| format!(", with {} as champion", board.name(id)));
            format!("{name} challenges {}{}", bold(board.name(*target)), by.unwrap_or_default())
        }
        Act::Battle => format!(
            "{name} gives battle {} to enemy troops who are there or arrive",
            text::place(board, board.spot_of(unit))
        ),
        Act::Wait => format!("{name} waits {}", text::place(board, board.spot_of(unit))),
    }
}

/// Whether a march with these troops would leave nobody in a town that the side holds.
pub fn would_lose_town(seat: &SeatView, unit: Unit, troops: Option<u32>) -> bool {
    let (board, spot) = (seat.board, seat.board.spot_of(unit));
    let going = marchers(board, seat.team, unit, troops);
    spot.town().is_some_and(|town| !board.land[town].village)
        && going > 0
        && going >= board.troops_at(seat.team, spot)
}

pub fn receipt(seat: &SeatView, unit: Unit, planned: &Act) -> String {
    let (board, team) = (seat.board, seat.team);
    let (mut lines, mut arriving) = (vec![format!("{}.", act(board, team, unit, planned))], 0);
    if let (&Act::March { march, troops, forced }, Some(from)) =
        (planned, board.spot_of(unit).town())
    {
        let going = marchers(board, team, unit, troops);
        let lost = if forced { stragglers(going) } else { 0 };
        let leg =
            board.land.first_leg(from, march.to).map(|leg| if forced { leg.forced() } else { leg });
        let days = leg.map_or(0, |leg| u32::from(leg.days) + board.land.days(march.to, leg.to));
        let way: Vec<&str> = board
            .land
            .way(from, march.to)
            .filter(|it| *it != march.to)
            .map(|it| board.town(it))
            .collect();
        let by = if way.is_empty() { String::new() } else { format!(", by {}", few(way)) };
        let when = if days == 1 {
            "today's close".to_owned()
        } else {
            format!("the close of day {}", board.day + days - 1)
        };
        let left = board.most_troops(team, unit).saturating_sub(going);
        let notes = [
            Some(format!("Arrives at {when}{by}.")),
            (lost > 0).then(|| format!("The forced march costs {}.", count(lost, "troop"))),
            (left > 0).then(|| format!("That leaves {left} at {}.", board.town(from))),
            would_lose_town(seat, unit, troops)
                .then(|| format!("Nobody stays to hold {}.", board.town(from))),
        ];
        lines.push(notes.into_iter().flatten().collect::<Vec<_>>().join(" "));
        arriving = going - lost;
        let holders = leg.map_or(0, |leg| board.troops_at(team.enemy(), Spot::Town(leg.to)));
        if !march.attack && arriving > 0 && holders >= 2 * arriving {
            lines.push(format!(
                "Beware: {holders} enemy troops hold the next town, and at two to one they \
                 will attack."
            ));
        }
    }
    lines.extend(text::odds::of_act(seat, unit, planned, arriving));
    lines.join("\n")
}
