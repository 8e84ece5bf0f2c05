//! One transaction's work on a campaign: the entries that it logs, and the posts that it sends.

use std::collections::BTreeMap;

use super::progress::Progress;
use crate::ledger::{Act, Entry, ForcedDice};
use crate::referee::campaign::{Campaign, Sent};
use crate::referee::ids::MemberId;
use crate::referee::instance::Referee;
use crate::referee::pictures::Uploads;
use crate::referee::protocol::Person;
use crate::report::{Button, Message, Post};
use crate::rules::seam::{Actor, Audience, Card, Event, Game, Manner, MenuId, Part, Seat, Window};
use crate::store::Millis;
use crate::store::posts::Address;

/// A transaction begins no further order or close once it has logged so much.
const MAX_ENTRIES: usize = 200;
const MAX_ROLLS: usize = 10_000;
const MAX_TEXT_BYTES: usize = 256 << 10;

/// Whether one answer or transaction has done enough, with these entries and what they told.
pub fn is_enough<'a>(
    entries: usize,
    rolls: usize,
    events: impl Iterator<Item = &'a Event>,
) -> bool {
    entries >= MAX_ENTRIES
        || rolls >= MAX_ROLLS
        || events.map(|event| event.card.bytes()).sum::<usize>() >= MAX_TEXT_BYTES
}

/// What the commit does with the campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Save,
    /// Nothing has changed, so nothing is written.
    Discard,
    Delete,
}

/// How the request that is being answered was made.
#[derive(Clone, Copy, Debug, Default)]
pub struct Asked {
    pub by_tap: bool,
    pub in_dm: bool,
}

pub struct CampaignTx {
    pub campaign: Campaign,
    pub now: Millis,
    /// Who is acting, and so whose any new words are.
    pub author: Option<MemberId>,
    /// The request that is being handled, if any.
    pub request: Option<Sent>,
    pub progress: Progress,
    /// Whose events and card go in the reply.
    pub reply_to: Option<Actor>,
    /// The menu that is open on that card.
    pub reply_menu: MenuId,
    /// The menu that was open on it before.
    pub open_menu: MenuId,
    pub asked: Asked,
    /// What the next order is given with: a pose, or a battle cry.
    pub words: Option<String>,
    /// Whether that card is to come again, below whatever has been written since.
    pub brings_card: bool,
    pub ending: Ending,
    pub uploads: Uploads,
    /// Whether the front end can give a scene a thread.
    pub(super) has_threads: bool,
    pub(super) forced_dice: ForcedDice,
    pub(super) entries: Vec<Entry>,
    /// How events are shown, by the index of their entry and their own, if not as plain news.
    pub(super) manners: BTreeMap<(usize, usize), Manner>,
    /// The seats whose cards show a deadline that has moved or passed.
    pub(super) outdated: Vec<Seat>,
    /// The seats that are to be reminded of the turn.
    pub(super) reminded: Vec<Seat>,
    /// The audiences whose posts end with their map.
    pub(super) maps: Vec<Audience>,
    /// Buttons to go under an audience's post.
    pub(super) buttons: Vec<(Audience, Button)>,
    /// Posts that are no part of the history, such as pings.
    pub(super) extra_posts: Vec<(Address, Post)>,
    /// The windows that opened, by id.
    pub(super) opened: Vec<String>,
    /// The game just before the last close.
    pub(super) undo_point: Option<Box<dyn Game>>,
    pub(super) turn_changed: bool,
    pub(super) round_changed: bool,
    pub(super) ended: bool,
}

impl CampaignTx {
    pub fn new(referee: &Referee, campaign: Campaign) -> Self {
        Self {
            campaign,
            now: referee.now(),
            author: None,
            request: None,
            progress: Progress::default(),
            reply_to: None,
            reply_menu: MenuId::TOP,
            open_menu: MenuId::TOP,
            asked: Asked::default(),
            words: None,
            brings_card: false,
            ending: Ending::Save,
            uploads: Uploads::default(),
            has_threads: referee.front_end().is_some(),
            forced_dice: referee.forced_dice(),
            entries: Vec::new(),
            manners: BTreeMap::new(),
            outdated: Vec::new(),
            reminded: Vec::new(),
            maps: Vec::new(),
            buttons: Vec::new(),
            extra_posts: Vec::new(),
            opened: Vec::new(),
            undo_point: None,
            turn_changed: false,
            round_changed: false,
            ended: false,
        }
    }

    /// Notes who is acting. Someone whom an import named gets DMs again from here on.
    pub fn set_author(&mut self, person: &Person) {
        let id = person.person_id();
        if let Some(member) = self.campaign.members.iter_mut().find(|member| member.person == id) {
            member.muted = false;
            self.author = Some(self.campaign.enrol(person));
        }
    }

    /// Notes this request as an actor's latest, so that older text cannot undo it.
    pub fn note_latest(&mut self, by: Actor) {
        let Some(request) = self.request else { return };
        for clock in &mut self.campaign.state.clocks {
            clock.latest.retain(|(actor, _)| *actor != by);
            clock.latest.push((by, request));
        }
    }

    pub fn author_is_gm(&self) -> bool {
        self.author.is_some_and(|author| self.campaign.is_gm(author))
    }

    pub fn author_sees_all(&self) -> bool {
        self.author.is_some_and(|author| self.campaign.sees_all(author))
    }

    /// Whether any further order or close must wait for another transaction.
    pub fn is_full(&self) -> bool {
        let rolls = self.entries.iter().map(|entry| entry.rolls.len()).sum();
        is_enough(self.entries.len(), rolls, self.entries.iter().flat_map(|entry| &entry.events))
    }

    /// Starts the entry for an act, and moves the dice on past it.
    pub(super) fn new_entry(&mut self, act: Act) -> Entry {
        let Campaign { state, game, .. } = &mut self.campaign;
        let (turn, undos) = (game.turn(), state.dice.undos);
        state.dice.enter(turn);
        state.dice.follow(&act);
        Entry {
            turn,
            undos,
            rules_version: game.info().version,
            turn_seconds: state.pace.seconds(),
            act,
            rolls: Vec::new(),
            events: Vec::new(),
            luck: Vec::new(),
            checkpoint: false,
        }
    }

    /// Logs an act that leaves the game as it is.
    pub fn record(&mut self, act: Act) {
        let entry = self.new_entry(act);
        self.entries.push(entry);
    }

    /// Logs a GM's act, and says it in the channel.
    pub fn announce_gm(&mut self, what: String) {
        self.record(Act::Gm { what: what.clone() });
        self.tell(Audience::All, Card::note(format!("📋 {what}")));
    }

    /// Adds an event to the latest entry.
    pub fn tell(&mut self, to: Audience, card: Card) {
        if self.entries.is_empty() {
            self.record(Act::Notice);
        }
        if let Some(entry) = self.entries.last_mut() {
            entry.events.push(Event { to, card });
        }
    }

    /// Tells a seat of something that is worth a notification.
    pub fn alert(&mut self, seat: Seat, card: Card) {
        self.tell_so(Audience::Seat(seat), card, Manner { alerts: true, ..Manner::default() });
    }

    /// Logs an event for an audience, and does not post it.
    pub fn log_for(&mut self, to: Audience, card: Card) {
        self.tell_so(to, card, Manner { part: Part::Unposted, ..Manner::default() });
    }

    pub fn tell_so(&mut self, to: Audience, card: Card, manner: Manner) {
        self.tell(to, card);
        let entry = self.entries.len() - 1;
        let event = self.entries[entry].events.len() - 1;
        self.manners.insert((entry, event), manner);
    }

    /// Tells of a window: everyone if it is the turn, else only those whom it concerns.
    pub fn tell_concerned(&mut self, window: &Window, card: Card) {
        let seats = window.waits_for.iter().map(|seat| Audience::Seat(*seat));
        let mut concerned: Vec<Audience> = window.shown_to.iter().copied().chain(seats).collect();
        concerned.sort();
        concerned.dedup();
        for to in if window.is_turn() { vec![Audience::All] } else { concerned } {
            self.tell(to, card.clone());
        }
    }

    /// Whether the latest entry has an event for this audience.
    pub fn has_told(&self, to: Audience) -> bool {
        self.entries.last().is_some_and(|entry| entry.events.iter().any(|event| event.to == to))
    }

    /// Puts buttons under an audience's post.
    pub fn add_buttons(&mut self, to: Audience, buttons: impl IntoIterator<Item = Button>) {
        self.buttons.extend(buttons.into_iter().map(|button| (to, button)));
    }

    /// Sends a post that is no part of the history. It makes a sound only for those whom it pings.
    pub fn post(&mut self, to: Address, message: Message) {
        self.extra_posts.push((to, Post::quiet(message)));
    }

    /// Notifies a member of something that is no part of the history.
    pub fn dm(&mut self, member: MemberId, message: Message) {
        self.extra_posts.push((Address::Member(member.0), Post::loud(message)));
    }

    pub fn dm_gms(&mut self, message: &Message) {
        for gm in self.campaign.state.gms.clone() {
            self.dm(gm, message.clone());
        }
    }
}
