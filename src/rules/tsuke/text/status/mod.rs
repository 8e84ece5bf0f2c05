//! How the war stands: `/status`, the lobby's summary, rooms and windows.

mod brief;
mod ending;
mod help;
pub mod limits;
pub mod lists;

use self::limits::LIST_BYTES;
use crate::rules::kit::named::Named;
use crate::rules::seam::{Card, Reckoning, Tone};
use crate::rules::skeleton::StatusText;
use crate::rules::tsuke::state::{Board, Person, Rank, Spot, Status, Team};
use crate::rules::tsuke::view::{Perspective, SeatView, View};
use crate::rules::tsuke::{Tsuke, text};
use crate::text::{bold, count, italic, list};

pub const DAY_SILENCE: &str = "Without an order, a character waits, and a march goes on.";
pub const FIGHT_SILENCE: &str = "Your stance decides.";

impl StatusText for Tsuke {
    fn summary(&self) -> Vec<String> {
        summary(&self.board)
    }

    fn status(view: &View) -> Vec<Card> {
        cards(view)
    }

    fn brief(view: &View) -> Vec<String> {
        brief::lines(view)
    }

    fn primer(view: &View) -> Option<Vec<String>> {
        Some(help::primer(view))
    }

    fn coach(view: &View) -> Option<String> {
        help::coach(&SeatView::of(view)?)
    }

    fn reckoning(&self) -> Reckoning {
        ending::reckoning(&self.board)
    }
}

pub fn badge(team: Team) -> String {
    format!("{}'s side", team.name())
}

pub fn room_name(team: Team) -> String {
    ["princes-camp", "lords-keep"][team.index()].to_owned()
}

pub fn room_topic(team: Team) -> String {
    format!("Secret reports and counsel for the {}'s side", team.name())
}

/// What everyone may know of a scenario.
fn summary(board: &Board) -> Vec<String> {
    let (land, options) = (&board.land, board.options);
    let villages = land.towns.iter().filter(|town| town.village).count();
    let roads = land.towns.iter().map(|town| town.roads.len()).sum::<usize>() / 2;
    let encounters = board.people.iter().filter(|person| person.profile.is_some()).count();
    let mut lines = vec![format!(
        "{}, {}, {} and {}. The capital is {}.",
        count(land.towns.len() - villages, "town"),
        count(villages, "village"),
        count(roads, "road"),
        count(encounters, "encounter"),
        board.town(land.capital)
    )];
    for team in Team::BOTH {
        let guards = board.members(team).filter(|person| person.rank == Rank::Bodyguard).count();
        let (leader, troops) =
            (&board.leader(team).name.full, count(board.total(team), "Troop Point"));
        let company = (guards > 0).then(|| count(guards, "bodyguard")).into_iter().chain([troops]);
        lines.push(format!("{}: {leader}, with {}.", team.name(), list(company)));
    }
    let (days, towns) = (count(options.days, "day"), count(options.towns_to_win, "town"));
    lines.push(format!(
        "The Prince has {days} to take the capital, hold {towns} or bring down the Lord."
    ));
    lines
}

fn encounters(view: &View) -> Vec<String> {
    let board = &view.board;
    let known = board.people.iter().filter(|it| {
        it.is_free() && (it.spot != Spot::Nowhere || view.perspective == Perspective::Gm)
    });
    let line = |person: &Person| {
        let place = if person.spot == Spot::Nowhere {
            "waits to be spawned".to_owned()
        } else {
            text::place(board, person.spot)
        };
        format!(
            "{} {place}{}",
            text::stranger(board, person),
            if person.claimed { ", claimed by you" } else { "" }
        )
    };
    limits::lines_within(2 * LIST_BYTES, known, line)
}

fn side_card(board: &Board, team: Team) -> Card {
    let own = board
        .people
        .iter()
        .filter(|person| person.team == Some(team) && person.status != Status::Gone);
    let secrets =
        board.members(team).filter_map(|it| Some((&it.name.short, &it.secret.as_ref()?.text)));
    let secrets = limits::lines(secrets, |(name, text)| format!("{name}: {}", italic(text)));
    let card = Card::new(format!("The {}'s side", team.name())).tone(Tone::Colour(team.colour()));
    card.lines(limits::lines(own, |person| lists::own_line(board, person)))
        .field("Secrets", secrets)
}

fn cards(view: &View) -> Vec<Card> {
    let board = &view.board;
    let title = match board.day {
        0 => board.land.name.clone(),
        day => format!("Day {day} of {}", board.options.days),
    };
    let mut war = Card::new(title).line(text::tally(board, bold));
    for team in Team::BOTH {
        war = war.field(format!("The {}'s troops", team.name()), lists::armies(board, team));
    }
    let mut cards = vec![war];
    match view.team() {
        Some(team) => {
            let stance =
                view.player().map(|player| text::stance(board, &player.stance, player.plays));
            let card = side_card(board, team)
                .field("Enemies seen", lists::enemies_known(view))
                .field("Encounters", encounters(view));
            cards.push(card.field("Your stance", stance));
        }
        None if view.perspective == Perspective::Gm => {
            cards.extend(Team::BOTH.map(|team| side_card(board, team)));
            let offers = limits::lines(&board.offers, |offer| text::offer(board, *offer));
            cards.push(
                Card::new("Encounters").lines(encounters(view)).field("Offers to answer", offers),
            );
        }
        None => {}
    }
    cards
}
