//! Each side's advisor (T5).

use crate::rules::seam::{Card, Tone};
use crate::rules::tsuke::order::Order;
use crate::rules::tsuke::state::{Board, ScenarioContent, Spot, Team};
use crate::rules::tsuke::text::orders::plans;
use crate::rules::tsuke::view::{SeatView, View};
use crate::rules::tsuke::{computer, text};
use crate::text::{bold, code, count, italic, list};

/// More would not be read.
const MAX_HINTS: usize = 5;

/// Built from the side's own view.
pub fn advice(view: &View, content: &ScenarioContent, team: Team) -> Card {
    let board = &view.board;
    let mut hints =
        [dangers(board, team), chances(view, team), care(board, team), aims(board, team)].concat();
    hints.truncate(MAX_HINTS);
    let counsel = board.seated().filter(|player| player.team == team).filter_map(|player| {
        let Order::Plan(unit, planned) = computer::counsel(&SeatView::new(view, player))? else {
            return None;
        };
        Some(format!("{}.", plans::act(board, team, unit, &planned)))
    });
    Card::new(format!("Day {}: your advisor", board.day))
        .lines(content.passages(board.day, Some(team)).map(italic))
        .lines(hints.into_iter().map(|hint| format!("• {hint}")))
        .field("What I would do", counsel)
        .tone(Tone::Colour(team.colour()))
}

fn dangers(board: &Board, team: Team) -> Vec<String> {
    let (enemy, mut hints) = (team.enemy(), Vec::new());
    let leader = board.leader(team).spot;
    let mut towns: Vec<_> = board.army_spots(team).into_iter().filter_map(Spot::town).collect();
    if team == Team::Lord && !towns.contains(&board.land.capital) {
        towns.push(board.land.capital);
    }
    towns.sort_by_key(|town| (Spot::Town(*town) != leader, *town != board.land.capital));
    for town in towns {
        let reach = if team == Team::Lord && town == board.land.capital { 3 } else { 1 };
        let near = board
            .army_spots(enemy)
            .into_iter()
            .filter(|spot| board.land.days_to(*spot, town) <= reach);
        let own = board.troops_at(team, Spot::Town(town));
        let Some(spot) = near
            .max_by_key(|spot| board.troops_at(enemy, *spot))
            .filter(|it| board.troops_at(enemy, *it) > own)
        else {
            continue;
        };
        let when = match board.land.days_to(spot, town) {
            0 | 1 => "today".to_owned(),
            days => format!("in {days} days"),
        };
        let stake = if team == Team::Prince && leader == Spot::Town(town) {
            " A defeat there could rout the Prince (T33)."
        } else {
            ""
        };
        hints.push(format!(
            "{} could strike {} {when}, where we have {own}.{stake}",
            text::army(board, &board.army(enemy, spot)),
            bold(board.town(town))
        ));
    }
    hints.truncate(2);
    hints
}

fn chances(view: &View, team: Team) -> Vec<String> {
    let (board, mut hints) = (&view.board, Vec::new());
    for ally in
        board.people.iter().filter(|person| person.is_free() && person.spot != Spot::Nowhere)
    {
        if !view.sees_now(ally) {
            continue;
        }
        let payer = board
            .members_at(team, ally.spot)
            .filter_map(|by| board.listed_offer(by.id, ally))
            .find(|offer| board.meets_price(*offer));
        if let Some(offer) = payer {
            hints.push(format!(
                "{} can recruit {} now; it costs no action.",
                board.short(offer.by),
                text::stranger(board, ally)
            ));
        }
    }
    for spot in board.army_spots(team) {
        let (Some(town), own) = (spot.town(), board.fit_at(team, spot)) else { continue };
        for next in
            std::iter::once(town).chain(board.land[town].roads.iter().map(|(next, _)| *next))
        {
            let (theirs, name) =
                (board.troops_at(team.enemy(), Spot::Town(next)), bold(board.town(next)));
            if theirs > 0 && own >= 2 * theirs {
                hints.push(format!(
                    "Only {theirs} hold {name}, against our {own} at {}.",
                    board.town(town)
                ));
            }
        }
    }
    if let Some(lurer) = board.members(team).find(|person| person.lure) {
        let prizes = board
            .members(team.enemy())
            .filter(|it| it.is_follower() && board.troops_with(it.id) > 0);
        let prize = prizes.max_by_key(|it| board.troops_with(it.id));
        hints.extend(prize.map(|it| {
            format!(
                "{} could lure {} away, with {}.",
                lurer.name.short,
                it.name.full,
                code("/tsuke lure")
            )
        }));
    }
    hints.truncate(3);
    hints
}

fn care(board: &Board, team: Team) -> Vec<String> {
    let hurt: Vec<&str> = board
        .members(team)
        .filter(|it| it.stats.body <= it.stats.wounds())
        .map(|it| it.name.short.as_str())
        .collect();
    Vec::from_iter(
        (!hurt.is_empty())
            .then(|| format!("Badly hurt: {}. A day's rest in a town heals 1d4+1.", list(hurt))),
    )
}

fn aims(board: &Board, team: Team) -> Vec<String> {
    let (land, held, needed) =
        (&board.land, board.towns_held(Team::Prince), board.options.towns_to_win);
    let (capital, guards) =
        (board.town(land.capital), board.troops_at(Team::Lord, Spot::Town(land.capital)));
    let left = count((board.options.days + 1).saturating_sub(board.day), "day");
    let aim = match team {
        Team::Prince => format!(
            "We have {left} to hold {needed} towns (we hold {held}; one troop holds a town), \
             or to take {capital} from its {guards}."
        ),
        Team::Lord => format!(
            "Keep {capital}, and keep the Prince below {needed} towns (he holds {held}) for \
             {left}. Beat him at over five to one, and it ends sooner."
        ),
    };
    let is_new = board.marks.iter().filter(|marks| marks.visited[team.index()]).count() < 3;
    let explore = is_new.then(|| {
        "Allies wait in towns and villages. End a day there to meet them; without troops you \
         travel unseen."
            .to_owned()
    });
    [aim].into_iter().chain(explore).collect()
}
