//! The Opening Post, with each side's advisor, and the End of Day post (T5).

use super::orders::act;
use super::status::{armies, own_line, sightings, tally};
use crate::rules::seam::{Card, Tone};
use crate::rules::tsuke::computer;
use crate::rules::tsuke::model::{Board, Order, PersonId, Spot, Team};
use crate::rules::tsuke::play::View;
use crate::rules::tsuke::read::Asker;
use crate::rules::tsuke::scenario::Lore;
use crate::text::{bold, code, count, italic, list};

/// More would not be read.
const MAX_HINTS: usize = 5;
const WEATHER: [&str; 7] = [
    "Mist lies in the paddies, and the roads are quiet.",
    "A dry wind carries the smell of cooking fires.",
    "Rain drums on the roofs until noon.",
    "Crows follow the armies from field to field.",
    "The morning is clear, and banners can be seen for miles.",
    "Pedlars bring rumours faster than rice.",
    "Temple bells ring across the valleys.",
];

fn story(lore: &Lore, day: u32, team: Option<Team>) -> Vec<String> {
    lore.story
        .iter()
        .filter(|it| it.day == day && it.team == team)
        .map(|passage| passage.text.clone())
        .collect()
}

/// It reads only what is public: the day, and the troops.
pub fn opening(board: &Board, lore: &Lore) -> Card {
    let mut lines = story(lore, board.day, None);
    if lines.is_empty() {
        lines.push(WEATHER[(board.day as usize + WEATHER.len() - 1) % WEATHER.len()].to_owned());
    }
    let (held, needed) = (board.towns_held(Team::Prince), board.options.towns_to_win);
    lines.extend(match board.options.days.saturating_sub(board.day) {
        0 => Some("The Shogun's banners are on the border. This is the last day.".to_owned()),
        _ if held + 1 == needed => {
            Some("One more town, and the province is the Prince's.".to_owned())
        }
        left @ 1..=3 => Some(format!("The Shogun's aid is {} away.", count(left + 1, "day"))),
        _ => None,
    });
    Card::new(format!("Opening Post: day {} of {}", board.day, board.options.days))
        .lines(lines)
        .tone(Tone::Opening)
}

/// Built from the side's own view.
pub fn advice(view: &View, lore: &Lore, team: Team) -> Card {
    let board = &view.board;
    let mut hints =
        [dangers(board, team), chances(view, team), care(board, team), aims(board, team)].concat();
    hints.truncate(MAX_HINTS);
    let counsel = board.seated().filter(|player| player.team == team).filter_map(|player| {
        let Order::Plan(unit, planned) = computer::counsel(&Asker::new(view, player))? else {
            return None;
        };
        Some(format!("{}.", act(board, team, unit, &planned)))
    });
    Card::new(format!("Day {}: your advisor", board.day))
        .lines(story(lore, board.day, Some(team)).into_iter().map(italic))
        .lines(hints.into_iter().map(|hint| format!("• {hint}")))
        .field("What I would do", counsel)
        .tone(Tone::Colour(team.colour()))
}

fn dangers(board: &Board, team: Team) -> Vec<String> {
    let (enemy, mut hints) = (team.enemy(), Vec::new());
    let leader = board.leader(team).spot;
    let mut towns: Vec<_> = board.camps(team).into_iter().filter_map(Spot::town).collect();
    if team == Team::Lord && !towns.contains(&board.land.capital) {
        towns.push(board.land.capital);
    }
    towns.sort_by_key(|town| (Spot::Town(*town) != leader, *town != board.land.capital));
    for town in towns {
        let reach = if team == Team::Lord && town == board.land.capital { 3 } else { 1 };
        let near =
            board.camps(enemy).into_iter().filter(|spot| board.land.days_to(*spot, town) <= reach);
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
            super::army(board, enemy, spot),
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
        let there = board.members_at(team, ally.spot).filter(|_| view.sees_now(ally));
        let payer = there
            .filter_map(|by| board.listed_offer(by.id, ally))
            .find(|offer| board.meets_price(*offer));
        if let Some(offer) = payer {
            hints.push(format!(
                "{} can recruit {} now; it costs no action.",
                board.short(offer.by),
                super::stranger(board, ally.id)
            ));
        }
    }
    for spot in board.camps(team) {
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
            "We have {left} to hold {needed} towns (we hold {held}; one troop holds a town), or to take {capital} from its {guards}."
        ),
        Team::Lord => format!(
            "Keep {capital}, and keep the Prince below {needed} towns (he holds {held}) for {left}. Beat him at over five to one, and it ends sooner."
        ),
    };
    let is_new = board.marks.iter().filter(|marks| marks.visited[team.index()]).count() < 3;
    let explore = is_new.then(|| {
        "Allies wait in towns and villages. End a day there to meet them; without troops you travel unseen.".to_owned()
    });
    [aim].into_iter().chain(explore).collect()
}

pub fn end_of_day(view: &View, events: Vec<String>) -> Card {
    let board = &view.board;
    let Some(team) = view.team() else {
        let quiet = events.is_empty().then(|| "The scouts report no army on the march.".to_owned());
        let mut card = Card::new(format!("End of day {}", board.day)).lines(events).lines(quiet);
        for team in Team::BOTH {
            card = card.field(format!("The {}'s troops", team.name()), armies(board, team));
        }
        return card.field("Tally", [tally(board)]);
    };
    let worth_a_line =
        board.members(team).filter(|it| board.follows(it).is_none() || it.stats.wounds() > 0);
    Card::new(format!("End of day {}: secret report", board.day))
        .lines(events)
        .field("Our people", worth_a_line.map(|person| own_line(board, person)))
        .field("Enemies seen", sightings(view, true))
        .tone(Tone::Colour(team.colour()))
}

/// T27. `gifts` is what a giver has handed over.
pub fn meeting(board: &Board, id: PersonId, by: PersonId, gifts: Option<&str>) -> Card {
    let (wild, tale) = (&board[id], board[id].tale.clone().unwrap_or_default());
    let card = Card::new(format!(
        "{} meets {} {}",
        board.short(by),
        wild.name.full,
        board.land.place(wild.spot)
    ))
    .lines(Some(&tale.about).filter(|about| !about.is_empty()).map(italic))
    .tone(if wild.hostile { Tone::Warning } else { Tone::Story });
    if tale.gift {
        return card.lines(gifts.map(|gifts| format!("{} gets {}.", board.short(by), bold(gifts))));
    }
    let talents = super::talents(board, id);
    let has = if talents.is_empty() {
        String::new()
    } else {
        format!(" {} {}.", if wild.hostile { "Has" } else { "Brings" }, list(talents))
    };
    let terms = match (wild.hostile, wild.price()) {
        (true, None) => bold("Hostile: there will be a fight."),
        (true, price) => format!(
            "{} Joins for {}.",
            bold("Hostile: there will be a fight, unless bought off."),
            super::price(board, price)
        ),
        (false, None) => format!(
            "Names no price. The GM answers any offer made with {}.",
            code("/tsuke recruit")
        ),
        (false, price) => format!("Joins for {}.", bold(super::price(board, price))),
    };
    let warning = (tale.temper && !wild.hostile)
        .then(|| "Pay or move on before the next close, or there will be blood.".to_owned());
    card.line(format!("{}.{has}", super::stats(wild.stats))).line(terms).lines(warning)
}
