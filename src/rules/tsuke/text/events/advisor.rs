//! Each side's advisor (T5).

use crate::rules::seam::{Card, Tone};
use crate::rules::tsuke::offers::FEW_CHOICES;
use crate::rules::tsuke::order::Order;
use crate::rules::tsuke::state::{Board, ScenarioContent, Spot, Team, Title};
use crate::rules::tsuke::text::limits;
use crate::rules::tsuke::text::orders::plans;
use crate::rules::tsuke::view::{SeatView, View};
use crate::rules::tsuke::{computer, text};
use crate::text::{bold, code, count, prose, small};

/// More would not be read.
const MAX_HINTS: usize = 3;
const MAX_DANGERS: usize = 2;
const MAX_CHANCES: usize = 3;

/// Built from the side's own view.
pub fn advice(view: &View, content: &ScenarioContent, team: Team) -> Card {
    let board = &view.board;
    let mut hints = [dangers(board, team), chances(view, team), care(board, team)].concat();
    if hints.is_empty() {
        hints = aims(board, team);
    }
    hints.truncate(MAX_HINTS);
    let counsel = board.seated().filter(|player| player.team == team).filter_map(|player| {
        let Order::Plan(unit, planned) = computer::counsel(&SeatView::new(view, player))? else {
            return None;
        };
        Some(plans::in_short(board, team, unit, &planned))
    });
    let counsel = counsel.collect::<Vec<_>>().join("; ");
    Card::new(format!("Day {}: your {}", board.day, board.title(Title::Advisor)))
        .lines(limits::lines(content.passages(board.day, Some(team)), prose))
        .lines(hints.into_iter().map(|hint| format!("• {hint}")))
        .lines((!counsel.is_empty()).then(|| small(format!("What I would do: {counsel}."))))
        .tone(Tone::Colour(board.colour(team)))
}

fn dangers(board: &Board, team: Team) -> Vec<String> {
    let (enemy, mut hints) = (team.enemy(), Vec::new());
    let leader = board.leader(team).spot;
    let mut towns: Vec<_> = board.army_spots(team).into_iter().filter_map(Spot::town).collect();
    if team == Team::Lord && !towns.contains(&board.land.capital) {
        towns.push(board.land.capital);
    }
    towns.sort_by_key(|town| (Spot::Town(*town) != leader, *town != board.land.capital));
    let (armies, ours) = (board.armies(enemy), board.by_town(|it| it.team == team));
    // By town, the strongest army that could strike it, and in how many days.
    let mut threats = vec![(0, Spot::Nowhere, 0); board.land.towns.len()];
    let (capital, from_capital) = (board.land.capital, board.land.days_to(board.land.capital));
    for (spot, troops) in armies {
        let today = board.land.within_a_day(spot).map(|town| (town, 1));
        let soon = Some((capital, from_capital(spot))).filter(|it| team == Team::Lord && it.1 <= 3);
        for (town, days) in today.chain(soon) {
            threats[town.index()] = threats[town.index()].max((troops, spot, days));
        }
    }
    towns.retain(|town| threats[town.index()].0 > ours[town.index()]);
    for town in towns.into_iter().take(MAX_DANGERS) {
        let ((_, spot, days), own) = (threats[town.index()], ours[town.index()]);
        let when = if days <= 1 { "today".to_owned() } else { format!("in {days} days") };
        let stake = if team == Team::Prince && leader == Spot::Town(town) {
            format!(" A defeat there could rout {}, and end the war.", text::the(board, team))
        } else {
            String::new()
        };
        hints.push(format!(
            "{} could strike {} {when}, where we have {own}.{stake}",
            text::army(board, &board.army(enemy, spot)),
            bold(board.town(town))
        ));
    }
    hints
}

fn chances(view: &View, team: Team) -> Vec<String> {
    let (board, mut hints) = (&view.board, Vec::new());
    let free = board.people.iter().filter(|it| it.is_free() && it.spot != Spot::Nowhere);
    for ally in free.filter(|it| view.sees_now(it)).take(FEW_CHOICES) {
        let payer = board
            .members_at(team, ally.spot)
            .take(FEW_CHOICES)
            .filter_map(|by| board.listed_offer(by.id, ally))
            .find(|offer| board.meets_price(*offer));
        if let Some(offer) = payer {
            hints.push(format!(
                "{} can recruit {} now.",
                board.short(offer.by),
                bold(&ally.name.full)
            ));
        }
    }
    let fit = board.by_town(|it| it.team == team && it.weary == 0);
    let enemies = board.by_town(|it| it.team != team);
    let reach = board.land.ids().flat_map(|town| {
        let roads = board.land[town].roads.iter().map(|(next, _)| *next);
        std::iter::once(town).chain(roads).map(move |next| (town, next))
    });
    let weak = reach.filter_map(|(town, next)| {
        let (own, theirs) = (fit[town.index()], enemies[next.index()]);
        (theirs > 0 && own >= 2 * theirs).then(|| {
            let (name, from) = (bold(board.town(next)), board.town(town));
            format!("Only {theirs} hold {name}, against our {own} at {from}.")
        })
    });
    hints.extend(weak.take(MAX_CHANCES));
    if let Some(lurer) = board.members(team).find(|person| person.lure) {
        let followers = board.members(team.enemy()).filter(|it| it.is_follower());
        let prize = followers.map(|it| (board.troops_with(it.id), it.id)).max();
        hints.extend(prize.filter(|(troops, _)| *troops > 0).map(|(_, id)| {
            format!(
                "{} could lure {} away, with {}.",
                lurer.name.short,
                board.name(id),
                code("/tsuke lure")
            )
        }));
    }
    hints.truncate(MAX_CHANCES);
    hints
}

fn care(board: &Board, team: Team) -> Vec<String> {
    let hurt: Vec<&str> = board
        .members(team)
        .filter(|it| it.stats.body <= it.stats.wounds())
        .map(|it| it.name.short.as_str())
        .collect();
    let healing = board.options.healing;
    Vec::from_iter((!hurt.is_empty()).then(|| {
        format!("Badly hurt: {}. A day's rest in a town heals {healing}.", limits::few(hurt))
    }))
}

fn aims(board: &Board, team: Team) -> Vec<String> {
    let (land, held, needed) =
        (&board.land, board.towns_held(Team::Prince), board.options.towns_to_win);
    let (capital, guards) =
        (board.town(land.capital), board.troops_at(Team::Lord, Spot::Town(land.capital)));
    let left = count((board.options.days + 1).saturating_sub(board.day), "day");
    let (rebel, pronouns) =
        (text::the(board, Team::Prince), board.pronouns(board.leader(Team::Prince).id));
    let (holds, them) = (pronouns.does("hold"), pronouns.them());
    let aim = match team {
        Team::Prince => format!(
            "We have {left} to hold {needed} towns (we hold {held}; one troop holds a town), \
             or to take {capital} from its {guards}."
        ),
        Team::Lord => format!(
            "Keep {capital}, and keep {rebel} below {needed} towns ({holds} {held}) for \
             {left}. Beat {them} at over five to one, and it ends sooner."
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
