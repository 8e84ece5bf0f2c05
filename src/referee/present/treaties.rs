//! How treaties are shown, and to whom.

use super::buttons::Action;
use super::paging;
use super::past::turn_name;
use crate::referee::campaign::treaties::{Breach, Ended, MAX_PARTIES, Treaty};
use crate::referee::campaign::{Campaign, Holder};
use crate::report::{Button, ITEMS_IN_A_MENU, Item, Message, Row, Weight};
use crate::rules::seam::{Audience, Card, Seat, SideId, Tone, Viewer};
use crate::text::{bold, capital, count, list, plain, prose, shorten, small};

/// Of the terms, in a list.
const GLIMPSE_CHARS: usize = 100;
/// A button names a treaty by this and its id.
pub const BY_ID: char = '=';

/// The seats that speak for a side. Only they know of its offers and secret treaties.
pub fn leaders(campaign: &Campaign, side: SideId) -> impl Iterator<Item = Seat> {
    campaign.seats_of(side).filter(move |seat| side_led_by(campaign, *seat) == Some(side))
}

pub fn side_led_by(campaign: &Campaign, seat: Seat) -> Option<SideId> {
    campaign.game.place(seat).filter(|place| place.leads).map(|place| place.side)
}

/// The sides that one could treat with.
pub fn rivals(campaign: &Campaign, own: SideId) -> Vec<SideId> {
    let mut sides: Vec<SideId> =
        campaign.seats().filter_map(|(seat, _)| side_led_by(campaign, seat)).collect();
    sides.sort();
    sides.dedup();
    sides.retain(|side| *side != own);
    sides
}

/// "Lion and Crane", in bold.
pub fn named<'a>(campaign: &Campaign, sides: impl IntoIterator<Item = &'a SideId>) -> String {
    list(sides.into_iter().map(|side| bold(campaign.side_name(*side))))
}

/// "#0,#2", for a button.
pub fn numbered<'a>(sides: impl IntoIterator<Item = &'a SideId>) -> String {
    sides.into_iter().map(|side| format!("#{}", side.0)).collect::<Vec<_>>().join(",")
}

fn other_parties(campaign: &Campaign, treaty: &Treaty, side: SideId) -> String {
    named(campaign, treaty.parties.iter().filter(|party| **party != side))
}

fn kind(treaty: &Treaty) -> &'static str {
    match (treaty.is_offer(), treaty.proclaim) {
        (true, _) => "offer",
        (false, true) => "treaty",
        (false, false) => "secret treaty",
    }
}

/// "secret treaty between Lion and Crane".
pub fn name(campaign: &Campaign, treaty: &Treaty) -> String {
    let parties = treaty.parties.iter().map(|side| campaign.side_name(*side));
    format!("{} between {}", kind(treaty), list(parties))
}

/// What a treaty's length is counted in: "day". Where players take turns, that is the round.
fn unit(campaign: &Campaign) -> String {
    let word = campaign.game.extent().turns_a_round.map(|_| campaign.game.info().turn_word);
    word.unwrap_or("round").to_lowercase()
}

fn length(campaign: &Campaign, treaty: &Treaty) -> String {
    let (unit, now) = (unit(campaign), campaign.game.round());
    match (treaty.rounds, treaty.last_round().filter(|_| treaty.stands())) {
        (None, _) => "Open-ended.".to_owned(),
        (_, Some(last)) if last <= now => format!("It ends with this {unit}."),
        (_, Some(last)) => format!("It lasts {} after this one.", count(last - now, &unit)),
        (Some(rounds), None) => {
            format!("For {}, counting the one in which it is made.", count(rounds, &unit))
        }
    }
}

fn secrecy(campaign: &Campaign, treaty: &Treaty) -> String {
    let to = match campaign.game.forum() {
        Audience::Room(room) => format!("in #{}", campaign.audience_name(Audience::Room(room))),
        forum => format!("to {}", campaign.audience_name(forum)),
    };
    match (treaty.proclaim, treaty.is_offer()) {
        (true, true) => format!("Once all accept, it is proclaimed {to}."),
        (true, false) => format!("Proclaimed {to}."),
        (false, _) => "Only its parties' leaders are told.".to_owned(),
    }
}

/// A treaty in full, under the latest news of it.
pub fn card(campaign: &Campaign, treaty: &Treaty, news: String) -> Card {
    let (length, secrecy) = (length(campaign, treaty), secrecy(campaign, treaty));
    note(campaign, treaty, news)
        .line("")
        .line(prose(&treaty.terms))
        .line("")
        .line(small(format!("{length} {secrecy} The GM can read it, and nothing enforces it.")))
}

/// The footer of an offer, by which its terms can be reported as that seat's words.
pub fn signature(campaign: &Campaign, seat: Seat) -> String {
    format!("Offered by {}", campaign.title_of(seat))
}

/// News of a treaty, without its terms.
pub fn note(campaign: &Campaign, treaty: &Treaty, news: String) -> Card {
    Card::new(format!("📜 {}", capital(&name(campaign, treaty)))).line(news).tone(Tone::Story)
}

pub fn breach_card(campaign: &Campaign, treaty: &Treaty, breach: Breach) -> Card {
    Card::new("🗡️ A treaty is broken")
        .line(breach_line(campaign, treaty, breach))
        .line(prose(&treaty.terms))
        .line(small("The players are not told so until the end."))
        .tone(Tone::Warning)
}

fn breach_line(campaign: &Campaign, treaty: &Treaty, Breach { by, on, .. }: Breach) -> String {
    format!(
        "{} broke its {} with {} by using force on {}.",
        named(campaign, [&by]),
        kind(treaty),
        other_parties(campaign, treaty, by),
        if treaty.parties.len() > 2 { named(campaign, [&on]) } else { "it".to_owned() },
    )
}

pub fn made_line(campaign: &Campaign, treaty: &Treaty) -> String {
    format!("{} made a {}.", named(campaign, &treaty.parties), kind(treaty))
}

pub fn end_line(campaign: &Campaign, treaty: &Treaty, ended: Ended) -> String {
    match ended.by {
        Some(by) => {
            let (side, others) = (named(campaign, [&by]), other_parties(campaign, treaty, by));
            format!("{side} renounced its {} with {others}.", kind(treaty))
        }
        None => format!("The {} ran out.", name(campaign, treaty)),
    }
}

/// Says of each awaited side that no person leads what becomes of the offer.
pub fn unanswerable(campaign: &Campaign, treaty: &Treaty) -> Vec<String> {
    let why = |side: &SideId| {
        let holders: Vec<Holder> = leaders(campaign, *side).map(|it| campaign.holder(it)).collect();
        let who = match holders.iter().find(|holder| **holder != Holder::Empty) {
            _ if holders.iter().any(|holder| holder.member().is_some()) => return None,
            Some(_) => "The computer, which never answers an offer or heeds a treaty,",
            None => "Nobody",
        };
        let side = named(campaign, [side]);
        Some(format!("⚠️ {who} leads {side}. The offer waits in case a person takes the seat."))
    };
    treaty.awaited.iter().filter_map(why).collect()
}

/// What a party's leader can do about a treaty.
pub fn buttons(campaign: &Campaign, treaty: &Treaty, side: SideId) -> Vec<Button> {
    let (is_asked, is_offer) = (treaty.awaited.contains(&side), treaty.is_offer());
    let all = [
        (is_asked, "accept", "Accept", Weight::Go),
        (is_asked, "decline", "Decline", Weight::Danger),
        (is_offer, "counter", if is_asked { "Counter…" } else { "Change…" }, Weight::Main),
        (treaty.ended.is_none(), "reply", "Reply…", Weight::Quiet),
        (is_offer && !is_asked, "withdraw", "Withdraw", Weight::Danger),
        (treaty.stands(), "renounce", "Renounce", Weight::Danger),
    ];
    let shown = all.into_iter().filter(|(shown, ..)| *shown);
    shown
        .map(|(_, answer, label, weight)| action(treaty, answer).button(campaign.id, label, weight))
        .collect()
}

/// The button under a reply. An answer there would take the reply's place.
pub fn reply_button(campaign: &Campaign, treaty: &Treaty) -> Button {
    action(treaty, "reply").button(campaign.id, "Reply…", Weight::Main)
}

fn action(treaty: &Treaty, answer: &str) -> Action {
    Action::run(format!("treaty with:{BY_ID}{} answer:{answer}", treaty.id))
}

/// The button for a seat that can make treaties. It says if offers wait.
pub fn card_button(campaign: &Campaign, seat: Seat) -> Option<Button> {
    let side = side_led_by(campaign, seat).filter(|_| campaign.state.status.is_in_play())?;
    let all = campaign.state.treaties.all.iter();
    let (label, weight) = match all.filter(|treaty| treaty.awaited.contains(&side)).count() {
        0 => ("Treaties".to_owned(), Weight::Quiet),
        offers => (format!("Treaties: {}", count(offers, "offer")), Weight::Main),
    };
    Some(Action::run("treaty").button(campaign.id, label, weight))
}

/// The sides that have been picked for an offer, with the ways on.
pub fn addressing(campaign: &Campaign, own: SideId, picked: &[SideId]) -> Message {
    let write = Action::run(format!("treaty with:{} answer:offer", numbered(picked)));
    let card = Card::new("📜 A new offer").line(format!("To {}.", named(campaign, picked)));
    let rows = side_menu(campaign, own, picked, "Add another side").into_iter().collect();
    Message { rows, ..Message::card(card.tone(Tone::Story)) }.with_buttons([
        write.button(campaign.id, "Write the terms…", Weight::Main),
        Action::run("treaty").button(campaign.id, "Start again", Weight::Quiet),
    ])
}

fn side_menu(campaign: &Campaign, own: SideId, picked: &[SideId], heading: &str) -> Option<Row> {
    let item = |side: SideId| {
        let add = Action::run(format!("treaty with:{}", numbered(picked.iter().chain([&side]))));
        add.item(campaign.id, campaign.side_name(side), None)
    };
    let left = rivals(campaign, own).into_iter().filter(|side| !picked.contains(side));
    let left = left.filter(|_| picked.len() + 1 < MAX_PARTIES);
    let items: Vec<Item> = left.take(ITEMS_IN_A_MENU).map(item).collect();
    (!items.is_empty()).then(|| paging::drop_down(heading, items))
}

/// The treaties as one person may know them.
pub struct Shelf<'a> {
    pub campaign: &'a Campaign,
    pub viewer: Viewer,
    /// The side that they lead, while the war is on.
    pub side: Option<SideId>,
}

impl<'a> Shelf<'a> {
    /// Open offers, then what stands, then what has ended, and the latest of each first.
    pub fn treaties(&self) -> Vec<&'a Treaty> {
        let campaign = self.campaign;
        let hears_forum = match (campaign.game.forum(), self.viewer) {
            (Audience::Room(room), Viewer::Seat(seat)) => {
                campaign.rooms_of(seat, &campaign.game.rooms()).contains(&room)
            }
            (forum, _) => forum == Audience::All,
        };
        let knows = |treaty: &&Treaty| {
            self.viewer == Viewer::Gm
                || self.party_to(treaty).is_some()
                || treaty.is_proclaimed() && hears_forum
        };
        let mut known: Vec<_> = campaign.state.treaties.all.iter().rev().filter(knows).collect();
        known.sort_by_key(|treaty| (!treaty.is_offer(), !treaty.stands()));
        known
    }

    pub fn party_to(&self, treaty: &Treaty) -> Option<SideId> {
        self.side.filter(|side| treaty.parties.contains(side))
    }

    /// The same, each under a name that no other has.
    pub fn by_name(&self) -> Vec<(String, &'a Treaty)> {
        let mut all: Vec<(String, &Treaty)> = Vec::new();
        for treaty in self.treaties() {
            let when = turn_name(self.campaign, treaty.offered);
            let first = format!("{when}: {}", name(self.campaign, treaty));
            let namesakes = all.iter().filter(|(other, _)| other.starts_with(&first)).count();
            let nth = if namesakes > 0 { format!(" ({})", namesakes + 1) } else { String::new() };
            all.push((first + &nth, treaty));
        }
        all
    }

    /// How a treaty stands. A breach may have been unseen, so only those who see all are told of it.
    fn standing(&self, treaty: &Treaty) -> String {
        let campaign = self.campaign;
        let dated = |turn, line| format!("{}: {line}", turn_name(campaign, turn));
        let Some(made) = treaty.made else {
            let by = named(campaign, treaty.parties.first());
            return format!("{by} offers it. It waits for {}.", named(campaign, &treaty.awaited));
        };
        let breaches = treaty.breaches.iter().filter(|_| self.viewer == Viewer::Gm);
        let lines = [dated(made.turn, made_line(campaign, treaty))]
            .into_iter()
            .chain(breaches.map(|it| dated(it.turn, breach_line(campaign, treaty, *it))))
            .chain(treaty.ended.map(|it| dated(it.turn, end_line(campaign, treaty, it))));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// One treaty, with what can be done about it.
    pub fn show(&self, treaty: &Treaty) -> Message {
        let campaign = self.campaign;
        let card = card(campaign, treaty, self.standing(treaty));
        let own = self.party_to(treaty).map(|side| buttons(campaign, treaty, side));
        Message::card(card.lines(unanswerable(campaign, treaty)).footer(&campaign.state.name))
            .with_buttons(own.unwrap_or_default())
    }

    /// A page of them, the first offer that waits for this person, and the way to a new offer.
    pub fn list(&self) -> Message {
        let (campaign, all) = (self.campaign, self.by_name());
        let glimpse = |treaty: &Treaty| {
            shorten(
                &plain(&prose(&treaty.terms)).split_whitespace().collect::<Vec<_>>().join(" "),
                GLIMPSE_CHARS,
            )
        };
        let is_asked = |treaty: &&Treaty| self.side.is_some_and(|it| treaty.awaited.contains(&it));
        let waiting = all.iter().map(|(_, treaty)| *treaty).find(is_asked);
        let others = all.iter().map(|(_, treaty)| *treaty).filter(|it| Some(*it) != waiting);
        let mut card = Card::new("📜 Treaties").tone(Tone::Story);
        for treaty in others.clone().take(ITEMS_IN_A_MENU) {
            let lasts = if treaty.stands() { length(campaign, treaty) } else { String::new() };
            card = card.line(self.standing(treaty));
            card = card.line(small(format!("“{}” {lasts}", glimpse(treaty))));
        }
        let more = others.count().saturating_sub(ITEMS_IN_A_MENU);
        card = card.lines((more > 0).then(|| format!("…and {more} more, in the list below.")));
        card = card.lines(all.is_empty().then(|| "You know of no treaty or offer.".to_owned()));

        let mut message = waiting.map(|treaty| self.show(treaty)).unwrap_or_default();
        if !card.lines.is_empty() {
            message.cards.insert(0, card);
        }
        let item = |(name, treaty): &(String, &Treaty)| {
            action(treaty, "show").item(campaign.id, name, Some(glimpse(treaty)))
        };
        let (items, scope): (Vec<Item>, _) = (all.iter().map(item).collect(), campaign.id.into());
        let turn_to = |page| Action::run(format!("treaty answer:show with:?{page}"));
        message.rows.extend(paging::list_page(&scope, "Open one", &items, 0, turn_to));
        let Some(own) = self.side else { return message };
        if let [only] = rivals(campaign, own)[..] {
            let write = Action::run(format!("treaty with:#{} answer:offer", only.0));
            return message.with_buttons([write.button(
                campaign.id,
                "Offer a treaty…",
                Weight::Main,
            )]);
        }
        message.rows.extend(side_menu(campaign, own, &[], "Offer a treaty to…"));
        message
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AnnalKind {
    Made,
    Broken,
    Renounced,
    Expired,
}

/// Something that befell a treaty, for the chronicle.
pub struct Annal {
    pub turn: u32,
    pub kind: AnnalKind,
    /// A whole sentence.
    pub line: String,
    /// As prose.
    pub terms: String,
}

/// All that befell the treaties that were made, secret ones too, in order of turn.
pub fn annals(campaign: &Campaign) -> Vec<Annal> {
    let mut all = Vec::new();
    for treaty in &campaign.state.treaties.all {
        let Some(made) = treaty.made else { continue };
        let mut add =
            |turn, kind, line| all.push(Annal { turn, kind, line, terms: prose(&treaty.terms) });
        add(made.turn, AnnalKind::Made, made_line(campaign, treaty));
        for breach in &treaty.breaches {
            add(breach.turn, AnnalKind::Broken, breach_line(campaign, treaty, *breach));
        }
        if let Some(ended) = treaty.ended {
            let kind = if ended.by.is_some() { AnnalKind::Renounced } else { AnnalKind::Expired };
            add(ended.turn, kind, end_line(campaign, treaty, ended));
        }
    }
    all.sort_by_key(|annal| (annal.turn, annal.kind));
    all
}
