//! A day's action in words.

use crate::rules::tsuke::state::{Act, Board, Spot, Team, TownId, Unit};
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
                board.options.stragglers(total)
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

/// "Yotaro to Ford with 6", for a list of orders.
pub fn in_short(board: &Board, team: Team, unit: Unit, act: &Act) -> String {
    let name = unit.person().map_or_else(|| text::unit(board, unit), |id| board.short(id).into());
    match *act {
        Act::March { march, troops, .. } => {
            let (verb, to) = (if march.attack { "attacks" } else { "to" }, board.town(march.to));
            match marchers(board, team, unit, troops) {
                0 => format!("{name} {verb} {to} in secret"),
                going => format!("{name} {verb} {to} with {going}"),
            }
        }
        Act::Rest { ref recall, .. } if recall.is_empty() => format!("{name} rests"),
        Act::Rest { .. } => format!("{name} rests and recalls"),
        Act::Duel { target, .. } => format!("{name} challenges {}", board.short(target)),
        Act::Battle => format!("{name} gives battle"),
        Act::Wait => format!("{name} waits"),
    }
}

/// T8: rests come before marches, so a recall takes the troops that a garrison was to march with.
fn recall_clash(seat: &SeatView, unit: Unit, planned: &Act) -> Option<String> {
    let (board, team) = (seat.board, seat.team);
    match (planned, unit) {
        (Act::Rest { recall, .. }, _) => {
            let marches = |town: &&TownId| match board.plan(team, Unit::Garrison(**town)) {
                Some(act) => act.route().is_some(),
                None => board.bound(team, Unit::Garrison(**town)).is_some(),
            };
            let towns: Vec<_> = recall.iter().filter(marches).map(|it| board.town(*it)).collect();
            (!towns.is_empty()).then(|| {
                format!("This overrides the march from {}: recalled troops do not go.", few(towns))
            })
        }
        (Act::March { .. }, Unit::Garrison(town)) => {
            let recalls =
                |act: &Act| matches!(act, Act::Rest { recall, .. } if recall.contains(&town));
            let plan = board.plans.iter().find(|plan| plan.team == team && recalls(&plan.act))?;
            let by = text::unit(board, plan.unit);
            Some(format!("But the recall by {by} overrides it: recalled troops do not go."))
        }
        _ => None,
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
    let (mut first, mut arriving) = (format!("{}.", act(board, team, unit, planned)), 0);
    let mut remarks = Vec::from_iter(recall_clash(seat, unit, planned));
    if let (&Act::March { march, troops, forced }, Some(from)) =
        (planned, board.spot_of(unit).town())
    {
        let going = marchers(board, team, unit, troops);
        let lost = if forced { board.options.stragglers(going) } else { 0 };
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
        first += &format!(" Arrives at {when}{by}.");
        let notes = [
            (lost > 0).then(|| format!("The forced march costs {}.", count(lost, "troop"))),
            (left > 0).then(|| format!("That leaves {left} at {}.", board.town(from))),
            would_lose_town(seat, unit, troops)
                .then(|| format!("Nobody stays to hold {}.", board.town(from))),
        ];
        remarks.extend(notes.into_iter().flatten());
        arriving = going - lost;
        let holders = leg.map_or(0, |leg| board.troops_at(team.enemy(), Spot::Town(leg.to)));
        if !march.attack && arriving > 0 && holders >= 2 * arriving {
            remarks.push(format!(
                "Beware: {holders} enemy troops hold the next town, and at two to one they \
                 will attack."
            ));
        }
    }
    remarks.extend(text::odds::of_act(seat, unit, planned, arriving));
    if remarks.is_empty() { first } else { format!("{first}\n{}", remarks.join(" ")) }
}
