//! The Opening Post, the End of Day post (T5), and meeting an encounter (T27).

use crate::rules::seam::{Card, Tone};
use crate::rules::tsuke::map::MAX_TOWNS;
use crate::rules::tsuke::order::Gift;
use crate::rules::tsuke::state::{Board, Person, PersonId, ScenarioContent, Team, Title, TownId};
use crate::rules::tsuke::text;
use crate::rules::tsuke::text::limits;
use crate::rules::tsuke::text::status::lists;
use crate::rules::tsuke::view::View;
use crate::text::{bold, code, count, list, prose, small};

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
    let mut lines = limits::lines_within(STORY_BYTES, story, prose);
    if lines.is_empty() {
        let own: Vec<&str> = board.setting.weather.iter().map(String::as_str).collect();
        let weather = if own.is_empty() { &WEATHER[..] } else { &own };
        lines.push(prose(weather[(board.day as usize + weather.len() - 1) % weather.len()]));
    }
    let (held, needed) = (board.towns_held(Team::Prince), board.options.towns_to_win);
    let [overlord, realm] = [Title::Overlord, Title::Realm].map(|title| board.title(title));
    lines.extend(match board.options.days.saturating_sub(board.day) {
        0 => Some(format!("The {overlord}'s banners are on the border. This is the last day.")),
        _ if held + 1 == needed => {
            Some(format!("One more town, and the {realm} is {}'s.", text::the(board, Team::Prince)))
        }
        left @ 1..=3 => Some(format!("The {overlord}'s aid is {} away.", count(left + 1, "day"))),
        _ => None,
    });
    Card::new(format!("Opening Post: day {} of {}", board.day, board.options.days))
        .lines(lines)
        .tone(Tone::Opening)
}

/// Where the troops stand is left to the map (T12), unless that shows only a part of the province.
pub fn end_of_day(view: &View, day: u32, events: Vec<String>) -> Option<Card> {
    let board = &view.board;
    if let Some(team) = view.team() {
        return secret_report(view, team, day, events);
    }
    let quiet = events.is_empty().then(|| "No army is on the march.".to_owned());
    let card = Card::new(format!("End of day {day}")).lines(events).lines(quiet);
    let mut card = card.line(text::tally(board, bold));
    if board.land.towns.len() > MAX_TOWNS {
        for team in Team::BOTH {
            card = card.field(
                format!("{}'s troops", text::the_first(board, team)),
                lists::armies(board, team),
            );
        }
    }
    Some(card)
}

/// A side with no news, no wounds and no enemy in sight gets none.
fn secret_report(view: &View, team: Team, day: u32, mut lines: Vec<String>) -> Option<Card> {
    let hurt = view.board.members(team).filter(|it| it.stats.wounds() > 0);
    let body = |it: &Person| format!("{} {}/{}", it.name.short, it.stats.body, it.stats.max_body());
    let hurt = limits::first_few(hurt.map(body));
    lines.extend((!hurt.is_empty()).then(|| format!("Wounded: {}.", hurt.join(", "))));
    let card = Card::new(format!("End of day {day}: secret report"))
        .lines(lines)
        .field("Enemies seen", lists::enemies_in_sight(view))
        .tone(Tone::Colour(view.board.colour(team)));
    (!card.lines.is_empty() || !card.fields.is_empty()).then_some(card)
}

pub fn place(board: &Board, town: TownId) -> Card {
    Card::new(board.town(town)).line(prose(board.about(town))).tone(Tone::Story)
}

/// For the side, since the player who meets it gets the card.
pub fn meeting_line(board: &Board, encounter: &Person, by: PersonId, gifts: &[Gift]) -> String {
    let (by, place) = (board.short(by), text::place(board, encounter.spot));
    if gifts.is_empty() {
        return format!("{by} meets {} {place}.", text::stranger(board, encounter));
    }
    format!("{by} meets {} {place}, and gets {}.", bold(&encounter.name.full), text::gifts(gifts))
}

/// `gifts` is what a giver has handed over.
pub fn meeting(board: &Board, encounter: &Person, by: PersonId, gifts: &[Gift]) -> Card {
    let profile = encounter.profile.clone().unwrap_or_default();
    let card = Card::new(format!("{} meets {}", board.short(by), encounter.name.full))
        .lines(Some(&profile.about).filter(|about| !about.is_empty()).map(prose))
        .tone(if encounter.hostile { Tone::Warning } else { Tone::Story });
    if profile.gift {
        let line = || format!("{} gets {}.", board.short(by), bold(text::gifts(gifts)));
        return card.lines((!gifts.is_empty()).then(line));
    }
    let talents = text::talents(encounter);
    let has = if talents.is_empty() {
        String::new()
    } else {
        format!("{} {}. ", if encounter.hostile { "Has" } else { "Brings" }, list(talents))
    };
    let terms = match (encounter.hostile, encounter.price()) {
        (true, None) => bold("Hostile: there will be a fight."),
        (true, price) => format!(
            "{} Joins for {}.",
            bold("Hostile: there will be a fight, unless bought off."),
            text::price(board, price)
        ),
        (false, None) => {
            format!("Names no price. The GM answers any offer made with {}.", code("/tsuke talk"))
        }
        (false, price) => format!("Joins for {}.", bold(text::price(board, price))),
    };
    let warning = (profile.temper && !encounter.hostile)
        .then(|| "Pay or move on before the next close, or there will be blood.".to_owned());
    let facts = format!("{}, {}", text::stats(encounter.stats), text::place(board, encounter.spot));
    card.line(has + &terms).lines(warning).line(small(facts))
}
