//! `/history`.

use crate::ledger::{Act, Entry};
use crate::referee::campaign::{Campaign, log};
use crate::referee::failure::Failure;
use crate::referee::instance::Referee;
use crate::referee::present::buttons::Action;
use crate::referee::present::past::{self, actor_name, gm_act, turn_name, without_copies};
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::report::{Attachment, Message, Weight, merged};
use crate::rules::seam::{Audience, Card, Refusal, Viewer};
use crate::store::Connection;
use crate::store::history::{span, turn_snapshots};
use crate::text::{bold, code, faces};

/// About ten Discord messages.
const PAGE_BYTES: usize = 60_000;
/// What a picture counts for, so that a page has at most twenty.
const PICTURE_BYTES: usize = 3000;

pub async fn history(
    _: &Referee,
    db: &mut Connection,
    campaign: &Campaign,
    request: &ParsedRequest<'_>,
) -> Result<Reply, Failure> {
    let (viewer, now) = (request.caller.map_viewer(campaign), campaign.game.turn());
    let (first, last) = match request.command.number("turn")? {
        Some(turn) if turn > now => {
            let why = format!("That turn has not come yet. The latest is {now}.");
            return Err(Refusal::not_now(why).into());
        }
        Some(turn) => (turn, turn),
        None => (now.saturating_sub(1), now),
    };
    let hears = audiences(campaign, viewer);
    let wanted = request.command.number("page")?.unwrap_or(1).max(1);
    let mut log = log::Reader::new(db, campaign, first..=last).await?;
    let mut page = Page::new(wanted);
    while !page.has_next()
        && let Some(entries) = log.next(db).await?
    {
        let cards = entries.into_iter().flat_map(|(_, it)| heard(campaign, viewer, &hears, it));
        cards.for_each(|card| page.add(card));
    }
    let (has_next, mut cards) = (page.has_next(), page.cards);
    if !has_next && !log.unread().is_empty() {
        let export = code("/campaign export");
        cards.push(Card::note(format!("The rest is too long to show. {export} has all of it.")));
    }
    let mut message = Message::cards(merged(cards));
    let since = if last > first { ", and since" } else { "" };
    message.text = format!("📖 {}{since}", bold(turn_name(campaign, first)));
    if message.cards.is_empty() {
        message.cards.push(Card::note("Nothing that you know of has happened."));
    }

    // The map as that turn ended is the first one kept after its last entry.
    let snapshots = turn_snapshots(db, campaign.id.0).await?;
    let of_first = span(db, campaign.id.0, first..=first).await?;
    let after =
        snapshots.iter().find(|(number, _)| !of_first.is_empty() && *number >= of_first.end);
    if let Some(&(snapshot, _)) = after.or(snapshots.last()).filter(|_| !has_next) {
        message = message.with(Attachment::Map { campaign: campaign.id.0, snapshot, viewer });
    }
    let step = |turn: u32, label: String| {
        Action::run(format!("history turn:{turn}")).button(campaign.id, label, Weight::Quiet)
    };
    let back =
        first.checked_sub(1).map(|turn| step(turn, format!("◀ {}", turn_name(campaign, turn))));
    let on = (last < now).then(|| step(first + 1, format!("{} ▶", turn_name(campaign, first + 1))));
    let more = has_next.then(|| {
        let turn = if last > first { String::new() } else { format!(" turn:{first}") };
        let action = Action::run(format!("history{turn} page:{}", wanted + 1));
        action.button(campaign.id, "Read on", Weight::Main)
    });
    Ok(message.with_buttons(back.into_iter().chain(more).chain(on)).into())
}

/// The audiences that a viewer is in, unless they see everything.
pub(super) fn audiences(campaign: &Campaign, viewer: Viewer) -> Vec<Audience> {
    let mut hears = vec![Audience::All];
    if let Viewer::Seat(seat) = viewer {
        let rooms = campaign.rooms_of(seat, &campaign.game.rooms());
        hears.extend(rooms.into_iter().map(Audience::Room).chain([Audience::Seat(seat)]));
    }
    hears
}

/// Keeps one page of the cards that it is given. Pages are counted in what the reader may see, so
/// their number gives nothing away.
struct Page {
    wanted: u32,
    /// The page that the latest card is on, and its size so far.
    current: u32,
    bytes: usize,
    cards: Vec<Card>,
}

impl Page {
    fn new(wanted: u32) -> Self {
        Self { wanted, current: 1, bytes: 0, cards: Vec::new() }
    }

    fn add(&mut self, card: Card) {
        if self.bytes >= PAGE_BYTES {
            (self.current, self.bytes) = (self.current + 1, 0);
        }
        let pictures = card.lines.iter().flat_map(|line| faces::pictures_in(line)).count();
        self.bytes += card.bytes() + pictures * PICTURE_BYTES;
        if self.current == self.wanted {
            self.cards.push(card);
        }
    }

    fn has_next(&self) -> bool {
        self.current > self.wanted
    }
}

/// What one viewer was told in an entry, their own orders included.
fn heard(campaign: &Campaign, viewer: Viewer, hears: &[Audience], entry: Entry) -> Vec<Card> {
    let all = viewer == Viewer::Gm;
    let act = match &entry.act {
        Act::Order { by, text, .. } if all || by.viewer() == viewer => {
            Some(format!("📝 {}: {text}", bold(actor_name(campaign, *by))))
        }
        Act::Letter { from, to, text } if all || Viewer::Seat(*from) == viewer => Some(format!(
            "✉️ {} to {}: {text}",
            bold(campaign.title_of(*from)),
            bold(campaign.title_of(*to))
        )),
        act @ Act::Edit { .. } if all => gm_act(act).map(|line| format!("📋 {line}")),
        _ => None,
    };
    let mut cards: Vec<Card> = act.map(Card::note).into_iter().collect();
    let told = entry.events.into_iter().filter(|event| all || hears.contains(&event.to));
    for event in without_copies(told.collect()) {
        let card = if all { past::with_audience(campaign, event) } else { event.card };
        if cards.last() != Some(&card) {
            cards.push(card);
        }
    }
    cards
}
