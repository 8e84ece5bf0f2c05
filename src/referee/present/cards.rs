//! The cards and lines that the referee writes itself, in every rule set.

use super::{joining, lobby, watchers};
use crate::referee::campaign::{Campaign, Status};
use crate::rules::seam::{Card, DynView, Length, SideId, Viewer, Window};
use crate::store::Millis;
use crate::text::{bold, capital, countdown, list, moment, prose, time_of_day};

/// "Day 3", or "Veto at Soshi".
pub fn window_name(campaign: &Campaign, window: &Window) -> String {
    match &window.about {
        _ if window.is_turn() => campaign.game.title(),
        Some(about) => format!("{} ({about})", capital(window.id.name)),
        None => capital(window.id.name),
    }
}

/// A line that says when a window closes.
pub fn deadline(campaign: &Campaign, window: &Window, deadline: Millis) -> String {
    let (name, at) = (bold(window_name(campaign, window)), deadline / 1000);
    match campaign.state.status {
        Status::Paused => format!("⏸️ {name} is open, and its clock is stopped."),
        _ if campaign.is_practice() => format!("⏳ {name} has no deadline."),
        _ if window.is_turn() => {
            let when = if campaign.state.pace.longest() < 12 * 60 * 60 {
                time_of_day(at)
            } else {
                moment(at)
            };
            format!("⏳ {name} closes {}, at {when}.", countdown(at))
        }
        _ => format!("⏱️ {name} closes {}.", countdown(at)),
    }
}

/// The next deadline at the campaign's pace, by which a GM sees that it was understood.
pub fn next_deadline(campaign: &Campaign, now: Millis) -> String {
    let after = |start| moment(campaign.state.pace.deadline(Length::Turn, start) / 1000);
    match (campaign.state.status, campaign.turn_window()) {
        (Status::Lobby, _) => {
            format!("If the war started now, its first turn would close at {}.", after(now))
        }
        (Status::Running, Some((turn, clock))) => format!(
            "{} The turn after it would close at {}.",
            deadline(campaign, &turn, clock.deadline),
            after(clock.deadline)
        ),
        _ => format!("A turn that opened now would close at {}.", after(now)),
    }
}

/// Where the campaign stands in time. A short window is shown only to those whom it concerns.
pub fn clocks(campaign: &Campaign, viewer: Viewer) -> Vec<String> {
    match campaign.state.status {
        Status::Lobby => return vec!["The war has not started yet.".to_owned()],
        Status::Ended => return vec![format!("The war is over. {}.", verdict(campaign))],
        Status::Running | Status::Paused => {}
    }
    let open = campaign.windows();
    let mut lines = Vec::new();
    for (window, clock) in open.iter().filter(|(window, _)| campaign.shows(viewer, window)) {
        let line = deadline(campaign, window, clock.deadline);
        lines.push(match viewer {
            Viewer::Seat(seat) if clock.ready.contains(&seat) => format!("{line} You are ready."),
            _ if campaign.is_practice() => line,
            Viewer::Seat(seat) if window.waits_for.contains(&seat) && !window.is_turn() => {
                format!("{line} {}", window.silence)
            }
            _ => line,
        });
    }
    if lines.is_empty() {
        lines.push(format!("⏳ {} is being resolved.", bold(campaign.game.title())));
    }
    lines
}

/// The seats by side, the GMs, and the players who may have seen every secret.
pub fn roster(campaign: &Campaign, mut card: Card) -> Card {
    let ready = campaign.turn_window().map(|(_, clock)| clock.ready.clone()).unwrap_or_default();
    for (side, id) in campaign.game.sides().into_iter().zip((0..=u8::MAX).map(SideId)) {
        let seats = campaign.seats_of(id);
        let seats: Vec<String> = seats
            .map(|seat| campaign.describe(seat) + if ready.contains(&seat) { " ✓" } else { "" })
            .collect();
        if !seats.is_empty() {
            card = card.line(format!("{}: {}", bold(side.name), seats.join(", ")));
        }
    }
    let gms = list(campaign.state.gms.iter().map(|gm| campaign.name_of(*gm)));
    let gms = if gms.is_empty() { "none".to_owned() } else { gms };
    let seen = campaign.people().filter_map(|(_, member)| joining::sight_warning(campaign, member));
    card.line(format!("{}: {gms}", bold("GM"))).lines(seen).lines(watchers::warning(campaign))
}

/// The line by which a log can be checked later. It must stand in a post that is never edited.
pub fn log_head(campaign: &Campaign) -> String {
    format!("Log head {}", campaign.state.head.get(..32).unwrap_or_default())
}

/// "Lion wins", "A draw" or "No winner".
pub fn verdict(campaign: &Campaign) -> String {
    match campaign.state.outcome.as_ref().map(|outcome| outcome.winners.len()) {
        None => "No winner".to_owned(),
        Some(0) => "A draw".to_owned(),
        Some(1) => format!("{} wins", campaign.winner()),
        Some(_) => format!("{} share the win", campaign.winner()),
    }
}

/// What is waiting for the GMs: joiners, queued posts and alerts.
pub fn inbox_card(campaign: &Campaign) -> Card {
    let state = &campaign.state;
    let asking = state.applicants.iter().map(|one| {
        format!("{} ({})", campaign.name_of(one.member), campaign.side_name(one.joining.side))
    });
    let stories = state
        .stories
        .iter()
        .map(|story| format!("{} {}", campaign.game.info().turn_word, story.turn));
    let card = Card::new("📋 GM's desk")
        .field("Asking to join", [list(asking)])
        .field("Queued story", stories);
    card.field("Recent trouble", state.alerts().into_iter().map(|alert| alert.text))
}

/// What `/status` and `/gm view` show.
pub fn overview(campaign: &Campaign, viewer: Viewer, view: &dyn DynView) -> Vec<Card> {
    if campaign.state.status == Status::Lobby {
        let own = if matches!(viewer, Viewer::Seat(_)) { view.status() } else { Vec::new() };
        return [lobby::whole(campaign)].into_iter().chain(own).collect();
    }
    let head = Card::new(format!("🎌 {}", campaign.state.name)).lines(clocks(campaign, viewer));
    view.status().into_iter().chain([roster(campaign, head)]).collect()
}

/// A line for each order that has been given so far.
pub fn given_orders(view: &dyn DynView) -> Vec<String> {
    view.given().into_iter().map(|given| format!("• {}", given.text)).collect()
}

/// Everyone's orders and letters, and whom each window waits for, from the view that sees all.
pub fn all_orders(campaign: &Campaign, view: &dyn DynView) -> Card {
    let mut given = given_orders(view);
    if given.is_empty() {
        given.push("None yet.".to_owned());
    }
    let mut card = Card::new(format!("📋 All orders for {}", campaign.game.title())).lines(given);
    for (window, clock) in campaign.windows() {
        let unready = window.waits_for.iter().filter(|seat| !clock.ready.contains(seat));
        card = card.field(
            format!("{} waits for", window_name(campaign, &window)),
            unready.map(|seat| campaign.describe(*seat)),
        );
    }
    let letters = campaign.state.letters.iter().map(|letter| {
        let [from, to] = [letter.from, letter.to].map(|seat| bold(campaign.title_of(seat)));
        format!("{from} to {to}: {}", prose(&letter.text))
    });
    card.field("Letters", letters)
}
