//! The lobby's one post, and the post that starts the war.
//!
//! The lobby can be edited only while it is one message, so each of its parts has a size. People's
//! words are put back whole as a post leaves, so a name that does not fit is counted, and not cut.

use super::{joining, options};
use crate::referee::campaign::{Campaign, Status};
use crate::referee::ids::MemberId;
use crate::report::Message;
use crate::rules::seam::{Card, SideId, Tone, Viewer};
use crate::text::{bold, code, from_markdown, italic, plain, shorten, small, words};

/// What each part may take, by [`size`]. With the title, the prose and the hash they come to less
/// than one message holds.
#[derive(Clone, Copy)]
struct Room {
    /// Of the scenario's story and of its notice, in characters.
    prose: usize,
    summary: usize,
    options: usize,
    roster: usize,
    /// Of the GMs, and of the applicants.
    people: usize,
    warnings: usize,
}

const IN_THE_POST: Room =
    Room { prose: 260, summary: 450, options: 450, roster: 1500, people: 350, warnings: 700 };
const ALL: usize = usize::MAX;
const WHOLE: Room =
    Room { prose: ALL, summary: ALL, options: ALL, roster: ALL, people: ALL, warnings: ALL };
/// Of the latest news, which stands above the card.
const NEWS: usize = 1500;
/// What stands in for erased words is no longer than this.
const ERASED: usize = 13;

/// The open lobby, under its latest news.
pub fn message(campaign: &Campaign, news: Vec<String>) -> Message {
    let message = Message { text: fitting(news, NEWS).0.join("\n"), ..closed(campaign) };
    joining::with_join_controls(message, campaign)
}

pub fn closed(campaign: &Campaign) -> Message {
    Message::card(card(campaign, IN_THE_POST))
}

/// The lobby with nothing left out, for `/status`.
pub fn whole(campaign: &Campaign) -> Card {
    card(campaign, WHOLE)
}

fn card(campaign: &Campaign, room: Room) -> Card {
    let state = &campaign.state;
    let about = shorten(state.about.trim(), room.prose);
    let summary = lines(campaign.game.summary(), room.summary);
    let gms = state.gms.iter().map(|gm| campaign.name_of(*gm)).collect();
    let mut people = roster(campaign, room.roster);
    people.push(format!("{}: {}", bold("GM"), names(gms, room.people)));
    if state.status == Status::Lobby && !state.applicants.is_empty() {
        let asking = state.applicants.iter().map(|one| campaign.name_of(one.member)).collect();
        people.push(format!("🙋 {}: {}", bold("Asking to join"), names(asking, room.people)));
    }
    people.extend(lines(joining::warnings(campaign), room.warnings));
    let heading = match campaign.seats().count() {
        0 => "Nobody has joined yet".to_owned(),
        seated => format!("Players: {seated}"),
    };
    Card::new(format!("🎌 {}", state.name))
        .tone(Tone::Story)
        .lines((!about.is_empty()).then(|| italic(about)))
        .lines((!summary.is_empty()).then(|| small(summary.join(" "))))
        .lines(lines(options::lines(campaign), room.options))
        .field(heading, people)
        .field("Content notice", [shorten(&state.notice, room.prose)])
        .footer(joining::seed_hash(campaign))
}

/// A line for each side that has a seat. If they do not all fit, the sides share the room evenly.
fn roster(campaign: &Campaign, room: usize) -> Vec<String> {
    let side = |(name, id): (String, SideId)| {
        let seats: Vec<String> = campaign.seats_of(id).map(|it| campaign.describe(it)).collect();
        (!seats.is_empty()).then(|| (bold(name), seats))
    };
    let sides = campaign.game.sides().into_iter().map(|side| side.name);
    let sides: Vec<_> = sides.zip((0..=u8::MAX).map(SideId)).filter_map(side).collect();
    let all: Vec<String> =
        sides.iter().map(|(name, seats)| format!("{name}: {}", seats.join(", "))).collect();
    if fitting(all.clone(), room).1 == 0 {
        return all;
    }
    let share = room / sides.len();
    let cut = |(name, seats): (String, Vec<String>)| {
        let left = share.saturating_sub(size(&name) + size(": and 200 more"));
        format!("{name}: {}", names(seats, left))
    };
    let (mut lines, _) = fitting(sides.into_iter().map(cut).collect(), room);
    lines.push(small(format!("{} lists everyone.", code("/status"))));
    lines
}

/// "ann, bob and 7 more".
fn names(all: Vec<String>, room: usize) -> String {
    match fitting(all, room) {
        (shown, 0) if shown.is_empty() => "none".to_owned(),
        (shown, 0) => shown.join(", "),
        (shown, more) if shown.is_empty() => format!("{more} in all"),
        (shown, more) => format!("{} and {more} more", shown.join(", ")),
    }
}

fn lines(all: Vec<String>, room: usize) -> Vec<String> {
    let (mut shown, more) = fitting(all, room);
    shown.extend((more > 0).then(|| format!("…and {more} more: see {}.", code("/status"))));
    shown
}

/// The first texts that fit, and how many do not.
fn fitting(mut texts: Vec<String>, room: usize) -> (Vec<String>, usize) {
    let mut used = 0;
    let fits = |text: &&String| {
        used += size(text);
        used <= room
    };
    let kept = texts.iter().take_while(fits).count();
    let more = texts.split_off(kept).len();
    (texts, more)
}

/// The most that a text and a separator can come to once it is escaped, or erased.
fn size(text: &str) -> usize {
    let shown = words::rewrite(text, |_, words| (String::new(), format!("{words:ERASED$}")));
    let bare = plain(&shown);
    // A mark of style becomes at most two characters.
    let unstyled = bare.chars().count() + 3 * words::keys(&shown).count();
    let marks = shown.chars().count().saturating_sub(unstyled);
    let escapes = bare.chars().filter(char::is_ascii_punctuation).count();
    bare.encode_utf16().count() + escapes + 2 * marks + 2
}

/// How to play, with this scenario's names and options if the rule set gives them.
pub fn primer(campaign: &Campaign) -> Vec<String> {
    let general = || campaign.game.info().primer.lines().flat_map(from_markdown).collect();
    campaign.view(Viewer::Public).primer().unwrap_or_else(general)
}

/// It is never edited, so it has the hash and the warnings once more.
pub fn start(campaign: &Campaign) -> Card {
    let people: Vec<MemberId> = campaign.people().map(|(_, member)| member).collect();
    Card::new(format!("🎌 {} begins", campaign.state.name))
        .tone(Tone::Story)
        .lines(primer(campaign))
        .lines(joining::warnings(campaign))
        .lines(joining::admin_warning(campaign, &people))
        .footer(joining::seed_hash(campaign))
}

#[cfg(test)]
mod tests {
    use crate::rules::Registry;
    use crate::terminal::{SCRIPT_START, Table};
    use crate::text::plain;

    #[tokio::test]
    async fn a_crowd_with_long_names_is_counted_in_the_post_and_listed_by_status() {
        let mut table = Table::new(Registry::standard(), SCRIPT_START, 0).await.unwrap();
        let person = |number: usize| format!("p{number}x{}", "*".repeat(90));
        table.say("gm", "/campaign create scenario:gor-field").await.unwrap();
        for number in 0..40 {
            if number == 30 {
                table.say("gm", "/campaign option name:approval value:true").await.unwrap();
            }
            let join = format!("/join side:#{} name:{} sample:Hi", number % 2, "*".repeat(100));
            assert!(!table.say(&person(number), &join).await.unwrap().refused);
            if number < 10 {
                table.say("gm", &format!("/gm cohost player:{}", person(number))).await.unwrap();
            }
        }
        let post = table.said.iter().rfind(|said| said.place == "#war").unwrap().text();
        // Each star is escaped.
        assert!(post.chars().count() + post.matches('*').count() < 6000, "{post}");
        assert!(
            ["Players: 30", "Asking to join", "a GM with a seat"]
                .iter()
                .all(|it| post.contains(it))
        );
        assert!(!post.contains("p29x"));
        let status = table.say("gm", "/status").await.unwrap().message.cards.remove(0);
        assert!(status.fields.iter().any(|(_, text)| plain(text).contains("p29x")));
    }
}
