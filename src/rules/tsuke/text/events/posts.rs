//! The Opening Post, the End of Day post (T5), and meeting an encounter (T27).

use crate::rules::kit::named::Named;
use crate::rules::seam::{Card, Tone};
use crate::rules::tsuke::order::Gift;
use crate::rules::tsuke::state::{Board, Person, PersonId, ScenarioContent, Team};
use crate::rules::tsuke::text;
use crate::rules::tsuke::text::limits;
use crate::rules::tsuke::text::status::lists;
use crate::rules::tsuke::view::View;
use crate::text::{bold, code, count, italic, list};

/// The bytes of a day's story, past which no more of its passages are told.
const STORY_BYTES: usize = 8_000;
const WEATHER: [&str; 7] = [
    "Mist lies in the paddies, and the roads are quiet.",
    "A dry wind carries the smell of cooking fires.",
    "Rain drums on the roofs until noon.",
    "Crows follow the armies from field to field.",
    "The morning is clear, and banners can be seen for miles.",
    "Pedlars bring rumours faster than rice.",
    "Temple bells ring across the valleys.",
];

/// It reads only what is public: the day, and the troops.
pub fn opening(board: &Board, content: &ScenarioContent) -> Card {
    let story = content.passages(board.day, None);
    let mut lines = limits::lines_within(STORY_BYTES, story, str::to_owned);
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

pub fn end_of_day(view: &View, day: u32, events: Vec<String>) -> Card {
    let board = &view.board;
    let Some(team) = view.team() else {
        let quiet = events.is_empty().then(|| "The scouts report no army on the march.".to_owned());
        let mut card = Card::new(format!("End of day {day}")).lines(events).lines(quiet);
        for team in Team::BOTH {
            card = card.field(format!("The {}'s troops", team.name()), lists::armies(board, team));
        }
        return card.field("Tally", [text::tally(board, bold)]);
    };
    let worth_a_line =
        board.members(team).filter(|it| board.follows(it).is_none() || it.stats.wounds() > 0);
    Card::new(format!("End of day {day}: secret report"))
        .lines(events)
        .field("Our people", limits::lines(worth_a_line, |person| lists::own_line(board, person)))
        .field("Enemies seen", lists::enemies_in_sight(view))
        .tone(Tone::Colour(team.colour()))
}

pub fn meeting_title(board: &Board, encounter: &Person, by: PersonId) -> String {
    let place = text::place(board, encounter.spot);
    format!("{} meets {} {place}", board.short(by), encounter.name.full)
}

/// `gifts` is what a giver has handed over.
pub fn meeting(board: &Board, encounter: &Person, by: PersonId, gifts: &[Gift]) -> Card {
    let profile = encounter.profile.clone().unwrap_or_default();
    let card = Card::new(meeting_title(board, encounter, by))
        .lines(Some(&profile.about).filter(|about| !about.is_empty()).map(italic))
        .tone(if encounter.hostile { Tone::Warning } else { Tone::Story });
    if profile.gift {
        let line = || format!("{} gets {}.", board.short(by), bold(text::gifts(gifts)));
        return card.lines((!gifts.is_empty()).then(line));
    }
    let talents = text::talents(encounter);
    let has = if talents.is_empty() {
        String::new()
    } else {
        format!(" {} {}.", if encounter.hostile { "Has" } else { "Brings" }, list(talents))
    };
    let terms = match (encounter.hostile, encounter.price()) {
        (true, None) => bold("Hostile: there will be a fight."),
        (true, price) => format!(
            "{} Joins for {}.",
            bold("Hostile: there will be a fight, unless bought off."),
            text::price(board, price)
        ),
        (false, None) => format!(
            "Names no price. The GM answers any offer made with {}.",
            code("/tsuke recruit")
        ),
        (false, price) => format!("Joins for {}.", bold(text::price(board, price))),
    };
    let warning = (profile.temper && !encounter.hostile)
        .then(|| "Pay or move on before the next close, or there will be blood.".to_owned());
    card.line(format!("{}.{has}", text::stats(encounter.stats))).line(terms).lines(warning)
}
