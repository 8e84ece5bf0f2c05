//! Sorting what a transaction said into posts for the channel, each room and each person.

use super::news::{self, News, Open};
use super::personal::{self, map_for};
use super::tx::CampaignTx;
use super::{finale, inbox, live, pings, watchers};
use crate::referee::campaign::{Member, Status, layout};
use crate::referee::ids::MemberId;
use crate::referee::present::buttons::{detail_button, post_buttons};
use crate::referee::present::panel::turn_stamp;
use crate::referee::present::{cards, clock, lobby, practice};
use crate::report::{Button, Message, Post, Row, merged};
use crate::rules::kit::scenario::Rooms;
use crate::rules::seam::{Audience, Card, Tone, Viewer};
use crate::store::posts::{Address, Urgency};
use crate::text::small;

const LOBBY: &str = "lobby";

pub(super) struct Addressed {
    pub address: Address,
    pub urgency: Urgency,
    pub post: Post,
}

/// Call it once the entries are hashed, since posts quote the log's head.
pub(super) fn sort(tx: &mut CampaignTx) -> (Vec<Addressed>, News) {
    if tx.campaign.stored.is_none() {
        // An import has none of the old campaign's messages.
        tx.campaign.state.live.clear();
    }
    pings::welcome(tx);
    let mut news = News::gather(tx);
    let victory = news.events.pop_if(|_| tx.ended).map(|telling| telling.card);
    let finale = victory.map(|card| finale::posts(tx, card)).unwrap_or_default();
    let mut all = Vec::new();
    let mut send = |address, urgency, post| all.push(Addressed { address, urgency, post });
    let is_practice = tx.campaign.is_practice();
    if !is_practice {
        let finale = finale.iter().cloned().map(Post::quiet);
        for post in for_channel(tx, &mut news).into_iter().chain(finale) {
            let edits_lobby = tx.campaign.state.status == Status::Lobby
                && post.live.as_ref().is_some_and(|live| live.name == LOBBY && !live.is_new);
            send(
                Address::Channel,
                if edits_lobby { Urgency::Lobby } else { Urgency::Channel },
                post,
            );
        }
    }
    for room in layout::rooms(&tx.campaign) {
        for post in for_room(tx, &news, Address::Room(room.id.0), Audience::Room(room.id)) {
            send(Address::Room(room.id.0), Urgency::Room, post);
        }
    }
    let by_dm = tx.campaign.state.house.rooms == Rooms::Dm || !tx.campaign.state.started;
    let rooms_by_dm = if by_dm { tx.campaign.game.rooms() } else { Vec::new() };
    for (seat, member) in tx.campaign.people().collect::<Vec<_>>() {
        let rooms = if by_dm { tx.campaign.rooms_of(seat, &rooms_by_dm) } else { Vec::new() };
        let mut hears: Vec<Audience> = rooms.into_iter().map(Audience::Room).collect();
        hears
            .extend(is_practice.then_some(Audience::All).into_iter().chain([Audience::Seat(seat)]));
        for (urgency, mut post) in personal::for_player(tx, &news, (seat, member), &hears) {
            // After its start, a practice game moves only while its player is looking.
            post.silent |= is_practice && tx.campaign.stored.is_some();
            send(Address::Member(member.0), urgency, post);
        }
        for message in finale.iter().filter(|_| is_practice) {
            let message = practice::ending(&tx.campaign, message.clone());
            send(Address::Member(member.0), Urgency::Personal, Post::quiet(message));
        }
    }
    for (member, post) in personal::for_unseated(tx) {
        send(Address::Member(member.0), Urgency::Personal, post);
    }
    if let Some(post) = personal::for_gms(tx, &news) {
        for gm in tx.campaign.state.gms.iter().filter(|gm| tx.campaign.sees_all(**gm)) {
            send(Address::Member(gm.0), Urgency::Personal, post.clone());
        }
    }
    for (address, post) in inbox::posts(tx, &news) {
        send(address, Urgency::Personal, post);
    }
    for (address, post) in watchers::posts(tx, &news) {
        send(address, Urgency::Extra, post);
    }
    for (address, post) in tx.extra_posts.drain(..) {
        let pings = !post.message.pings.is_empty();
        send(address, if pings { Urgency::ShortWindow } else { Urgency::Extra }, post);
    }
    let campaign = &mut tx.campaign;
    all.retain(|one| match one.address {
        Address::Member(member) => campaign.member(MemberId(member)).is_some_and(Member::takes_dms),
        Address::Channel | Address::Room(_) => !is_practice,
    });
    if tx.ended {
        campaign.state.live.clear();
    }
    (all, news)
}

/// The report and the log's head, which are never edited, and the lobby, the clock and what is running.
fn for_channel(tx: &mut CampaignTx, news: &mut News) -> Vec<Post> {
    let lobby = lobby_tail(tx, news);
    let (news, to) = (&*news, Audience::All);
    let mut tails = window_tails(tx, news, to);
    let mut has_map = tx.maps.contains(&to);
    // A round may open with a question, before there is a turn window.
    let mut is_head_due = tx.round_changed && !tx.ended;
    if let Some(turn) = news.turn() {
        let mut tail = clock::message(&tx.campaign, &turn.window, turn.line(&tx.campaign));
        let name = if let Some(name) = &turn.post {
            tail.attachments.extend(std::mem::take(&mut has_map).then(|| map_for(tx, to.viewer())));
            is_head_due = tx.round_changed;
            name.clone()
        } else {
            is_head_due = turn.is_new;
            format!("clock {} {}", turn.window.id, turn_stamp(&tx.campaign))
        };
        tails.retain(|(known, _)| *known != name);
        tails.push((name, tail));
    }
    tails.extend(lobby.map(|tail| (LOBBY.to_owned(), tail)));

    let versions = live::versions(tx, news, (Address::Channel, &[Audience::All]), tails);
    let mut report = report(tx, news, to, news::as_cards(versions.other));
    report.attachments.extend(has_map.then(|| map_for(tx, Viewer::Public)));
    if is_head_due {
        let head = cards::log_head(&tx.campaign);
        match report.cards.last_mut() {
            Some(card) if card.footer.is_empty() => card.footer = head,
            Some(card) => card.lines.push(small(head)),
            None => report.text = small(head),
        }
    }
    let report = (!report.is_blank()).then(|| Post::quiet(report));
    [versions.ending, report.into_iter().collect(), versions.running, versions.closing].concat()
}

/// The lobby, with this transaction's notes as its latest news, or as it stands once it has closed.
fn lobby_tail(tx: &CampaignTx, news: &mut News) -> Option<Message> {
    let state = &tx.campaign.state;
    if state.status != Status::Lobby {
        let was_open = state.live.contains_key(&format!("{}|{LOBBY}", Address::Channel));
        return was_open.then(|| lobby::closed(&tx.campaign));
    }
    let is_note = |card: &Card| card.title.is_empty() && card.tone == Tone::Plain;
    let has_buttons = tx.buttons.iter().any(|(under, _)| *under == Audience::All);
    let notes = news.events.extract_if(.., |telling| {
        telling.to == Audience::All && is_note(&telling.card) && !has_buttons
    });
    Some(lobby::message(&tx.campaign, notes.flat_map(|telling| telling.card.lines).collect()))
}

fn for_room(tx: &mut CampaignTx, news: &News, address: Address, to: Audience) -> Vec<Post> {
    let (tails, hears) = (window_tails(tx, news, to), [to]);
    let versions = live::versions(tx, news, (address, &hears), tails);
    let mut report = report(tx, news, to, news::as_cards(versions.other));
    report.attachments.extend(tx.maps.contains(&to).then(|| map_for(tx, to.viewer())));
    if let Some(turn) = news.turn().filter(|turn| turn.is_new && !report.is_blank()) {
        let line = cards::deadline(&tx.campaign, &turn.window, turn.deadline);
        match report.cards.last_mut().filter(|card| card.fields.is_empty()) {
            Some(card) => card.lines.push(line),
            None => report.cards.push(Card::note(line)),
        }
        let buttons = post_buttons(tx.campaign.id);
        if !report
            .rows
            .iter()
            .any(|row| matches!(row, Row::Buttons(own) if own.ends_with(&buttons)))
        {
            report = report.with_buttons(buttons);
        }
    }
    let report = (!report.is_blank()).then(|| Post::quiet(report));
    [versions.ending, report.into_iter().collect(), versions.running, versions.closing].concat()
}

fn short_windows(news: &News, to: Audience) -> impl Iterator<Item = &Open> {
    news.open
        .iter()
        .filter(move |open| !open.window.is_turn() && open.window.shown_to.contains(&to))
}

/// The deadlines that end the live posts of the short windows that an audience is shown.
fn window_tails(tx: &CampaignTx, news: &News, to: Audience) -> Vec<(String, Message)> {
    let mut tails: Vec<(String, Message)> = Vec::new();
    for open in short_windows(news, to) {
        let Some(name) = &open.post else { continue };
        let line = open.line(&tx.campaign);
        match tails.iter_mut().find(|(known, _)| known == name) {
            Some((_, tail)) => tail.cards[0].lines.push(line),
            None => {
                let tail = Message::card(Card::note(line).tone(Tone::Warning));
                tails.push((name.clone(), tail.with_buttons(post_buttons(tx.campaign.id))));
            }
        }
    }
    tails
}

/// These cards, the deadlines of new windows that have no live post, and the buttons that go with both.
fn report(tx: &CampaignTx, news: &News, to: Audience, mut cards: Vec<Card>) -> Message {
    let id = tx.campaign.id;
    let own = tx.buttons.iter().filter(|(under, _)| *under == to);
    let mut buttons: Vec<Button> = own.map(|(_, button)| button.clone()).collect();
    buttons.extend(
        news.details
            .get(&to)
            .filter(|_| !cards.is_empty())
            .map(|turn| detail_button(id, *turn, to)),
    );
    let told = cards.len();
    let opened = short_windows(news, to).filter(|open| open.is_new && open.post.is_none());
    cards.extend(opened.map(|open| Card::note(open.line(&tx.campaign)).tone(Tone::Warning)));
    if cards.len() > told {
        buttons.extend(post_buttons(id));
    }
    Message::cards(merged(cards)).with_buttons(buttons)
}
