//! Where things stand: the lobby's summary, `/status`, seats, rooms and windows.

pub mod bill;
mod brief;
mod help;
mod reckoning;
pub mod reference;

use std::cmp::Reverse;

pub use self::brief::losses_line;
use super::{card_name, person_heading, side_tone, turn_title, unit_line};
use crate::rules::kit::named::Named;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::state::{
    Banner, Board, Fate, PersonId, Phase, Retainer, SIDES, SOUTH, TURNS_APART, TURNS_QUIET, UnitId,
    enemy_of, hand, points,
};
use crate::rules::medieval::view::View;
use crate::rules::seam::{Card, Reckoning, SideId};
use crate::rules::skeleton::StatusText;
use crate::text::names::fold;
use crate::text::{bold, count, list};

pub const MUSTER_SILENCE: &str = "A side with no list gets the ready-made army.";
pub const RETAINER_SILENCE: &str = "The retainers guard their master, and do no more.";

pub fn go_silence(board: &Board) -> &'static str {
    if board.is_grid() {
        "Units with no command stand fast, but knights may charge and melees go on."
    } else {
        "The go passes to the other side."
    }
}

pub fn seat_title(board: &Board, side: SideId, post: u8) -> String {
    let name = board.side_name(side);
    if post == 0 { format!("{name}'s Warlord") } else { format!("{name}'s Leader {post}") }
}

pub fn room_name(side: &str) -> String {
    format!("{}-tent", fold(side).replace(' ', "-"))
}

pub fn room_topic(side: &str) -> String {
    format!("The council of war of {side}")
}

impl StatusText for Medieval {
    fn summary(&self) -> Vec<String> {
        let (board, options) = (&self.board, self.board.options);
        let [south, north] = SIDES.map(|side| board.side_name(side));
        let limits =
            if options.domain_limits { "" } else { ", with its limits and cost changes lifted" };
        let ground = if board.is_grid() {
            let hits = count(options.hits_per_stand, "hit");
            format!("The bot runs the battle on a drawn table, where a stand falls to {hits}.")
        } else {
            let scale = String::from(options.scale);
            format!("You move real {scale} figures, and the bot is the umpire.")
        };
        vec![
            format!("{south} against {north}, with {} points a side.", options.points),
            format!("The domain is {}{limits}.", board.scenario.domain.name),
            ground,
        ]
    }

    fn title(&self) -> String {
        turn_title(&self.board)
    }

    fn status(view: &View) -> Vec<Card> {
        let board = &view.board;
        if board.phase == Phase::Lobby {
            return vec![reference::domain(board)];
        }
        if board.turn == 0 {
            let known = SIDES
                .into_iter()
                .filter_map(|side| Some(bill::of_army(board, side, view.budget(side)?)));
            return [reference::domain(board)].into_iter().chain(known).collect();
        }
        let own = view.side.unwrap_or(SOUTH);
        let mut cards = vec![overview(board), army_card(view, own), army_card(view, enemy_of(own))];
        cards.extend((!board.is_grid()).then(|| reference::measures(board, own)));
        cards
    }

    fn brief(view: &View) -> Vec<String> {
        brief::lines(view)
    }

    fn primer(view: &View) -> Option<Vec<String>> {
        Some(help::primer(view))
    }

    fn coach(view: &View) -> Option<String> {
        help::coach(view)
    }

    fn reckoning(&self) -> Reckoning {
        reckoning::of(&self.board)
    }
}

fn overview(board: &Board) -> Card {
    let tally = |turns: u8, what, limit| {
        (turns > 0).then(|| format!("{} {what}, of {limit}.", count(turns, "turn")))
    };
    Card::new(turn_title(board))
        .line(losses_line(board))
        .lines(board.question.map(|question| brief::question_line(board, question)))
        .lines(tally(board.lull.turns_apart, "apart", TURNS_APART))
        .lines(tally(board.lull.turns_quiet, "without combat", TURNS_QUIET))
}

fn army_card(view: &View, side: SideId) -> Card {
    let board = &view.board;
    let mut card = Card::new(board.side_name(side)).tone(side_tone(board, side));
    card = card.lines(board.is_camp_entered(side).then(|| "The enemy is in its camp.".to_owned()));
    board.persons(side).fold(card, |card, (who, _)| {
        let line = board.all_units(side).filter(|(_, unit)| unit.commander == who.n);
        let units = line.map(|(id, _)| {
            format!("{} {}: {}", bold(id.number()), board.unit_name(id), unit_line(board, id))
        });
        card.field(person_heading(board, who), std::iter::once(person_line(view, who)).chain(units))
    })
}

fn person_line(view: &View, who: PersonId) -> String {
    let (board, person) = (&view.board, &view.board[who]);
    let unit = |side: SideId, n: u8| board.unit_name(UnitId { side, n });
    let mut parts = Vec::new();
    parts.extend((person.fate != Fate::Well).then(|| bold(person.fate.name())));
    parts.extend(
        person.captor.map(|captor| format!("held by {}", unit(enemy_of(who.side), captor))),
    );
    if person.is_free() && board.is_grid() {
        parts.push(format!(
            "{} {}",
            if person.leading { "leads" } else { "behind" },
            unit(who.side, person.with)
        ));
    }
    if person.commands() {
        parts.push(cards_text(view, who));
        parts.extend((person.markers > 0).then(|| count(person.markers, "marker")));
        parts.extend(
            Some(list(person.retainers_left().map(Retainer::name)))
                .filter(|names| !names.is_empty()),
        );
    }
    parts.push(match person.banner {
        Banner::With(n) => format!("banner with {}", unit(who.side, n)),
        Banner::Taken(n) => format!("banner taken by {}", unit(enemy_of(who.side), n)),
        Banner::Fallen => "banner fallen".to_owned(),
    });
    parts.join(" · ")
}

fn cards_text(view: &View, who: PersonId) -> String {
    let mut cards: Vec<_> = hand(&view.held, who).collect();
    cards.sort_by_key(|card| Reverse(points(*card)));
    match view.board[who].cards {
        0 => "no cards".to_owned(),
        held if cards.is_empty() => count(held, "card"),
        _ => {
            let worth: u8 = cards.iter().map(|card| points(*card)).sum();
            format!(
                "{} ({})",
                cards.iter().copied().map(card_name).collect::<Vec<_>>().join(", "),
                count(worth, "point")
            )
        }
    }
}
