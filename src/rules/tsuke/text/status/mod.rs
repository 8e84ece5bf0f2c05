//! How the war stands: `/status`, the lobby's summary, rooms and windows.

mod brief;
mod ending;
mod help;
pub mod limits;
pub mod lists;

use self::limits::LIST_BYTES;
use crate::rules::seam::{Card, Reckoning, Tone};
use crate::rules::skeleton::StatusText;
use crate::rules::tsuke::state::{Board, Person, Rank, Spot, Status, Team, Title};
use crate::rules::tsuke::view::{Perspective, SeatView, View};
use crate::rules::tsuke::{Tsuke, text};
use crate::text::{bold, count, italic, list, names, prose};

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

/// It comes from the side's name, so that the two differ.
pub fn badge(board: &Board, team: Team) -> String {
    let (side, whose) = (board.side(team), text::whose(board, team));
    if whose.strip_suffix("'s") == Some(side) { format!("{whose} side") } else { side.to_owned() }
}

pub fn room_name(board: &Board, team: Team) -> String {
    let badge = badge(board, team);
    let name = badge.strip_suffix(" side").unwrap_or(&badge).replace("s's", "s");
    let name = names::fold(&name).replace(' ', "-");
    format!("{name}-{}", ["camp", "keep"][team.index()])
}

pub fn room_topic(board: &Board, team: Team) -> String {
    format!("Secret reports and counsel for {}'s side", text::the(board, team))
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
        let company = (guards > 0)
            .then(|| count(guards, board.title(Title::Bodyguard)))
            .into_iter()
            .chain([troops]);
        lines.push(format!("{}: {leader}, with {}.", board.side(team), list(company)));
    }
    let (days, towns) = (count(options.days, "day"), count(options.towns_to_win, "town"));
    lines.push(format!(
        "{} has {days} to take the capital, hold {towns} or bring down {}.",
        text::the_first(board, Team::Prince),
        text::the(board, Team::Lord)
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
    let card = Card::new(format!("{}'s side", text::the_first(board, team)))
        .tone(Tone::Colour(board.colour(team)));
    let promises = board.talks.promises.iter().filter(|promise| promise.team == team);
    let promises = limits::lines(promises, |it| {
        format!("{} to {}: {}", board.short(it.by), board.short(it.to), it.words)
    });
    card.lines(limits::lines(own, |person| lists::own_line(board, person)))
        .field("Secrets", secrets)
        .field("Promises", promises)
}

fn cards(view: &View) -> Vec<Card> {
    let board = &view.board;
    let title = match board.day {
        0 => board.land.name.clone(),
        day => format!("Day {day} of {}", board.options.days),
    };
    let mut war = Card::new(title).line(text::tally(board, bold));
    for team in Team::BOTH {
        war = war.field(
            format!("{}'s troops", text::the_first(board, team)),
            lists::armies(board, team),
        );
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
            let town = view.player().and_then(|player| board[player.plays].spot.town());
            if let Some(place) =
                board.retold.iter().find(|it| Some(it.town) == town && !it.text.is_empty())
            {
                cards.push(
                    Card::new(board.town(place.town)).line(prose(&place.text)).tone(Tone::Story),
                );
            }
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
