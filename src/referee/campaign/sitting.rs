//! One transaction's work on a campaign. Nothing in it is real until it is saved.

use super::{Campaign, Holder, Status};
use crate::ledger::{Act, Entry, Rig, Roller, perform};
use crate::referee::Person;
use crate::report::{Button, Message};
use crate::rules::seam::{
    Actor, Audience, Card, Event, Game, Outcome, Record, Refusal, Step, Tone, Window,
};
use crate::store::Millis;
use crate::store::posts::Address;
use crate::text::bold;

pub struct Sitting {
    pub campaign: Campaign,
    pub now: Millis,
    /// Who is acting, and so whose any new words are.
    pub member: Option<u32>,
    /// Whose events and buttons go in the reply.
    pub answering: Option<Actor>,
    pub rig: Rig,
    pub(super) entries: Vec<Entry>,
    pub(super) maps: Vec<Audience>,
    /// Buttons to go under an audience's post.
    pub(super) buttons: Vec<(Audience, Button)>,
    /// Posts that are no part of the history, such as reminders.
    pub(super) asides: Vec<(Address, Message)>,
    /// The windows that opened, by id.
    pub(super) opened: Vec<String>,
    /// The game just before the last close.
    pub(super) undo_point: Option<Box<dyn Game>>,
    pub(super) turn_changed: bool,
    pub(super) ended: bool,
}

impl Sitting {
    pub fn new(campaign: Campaign, now: Millis, rig: Rig) -> Self {
        Self {
            campaign,
            now,
            member: None,
            answering: None,
            rig,
            entries: Vec::new(),
            maps: Vec::new(),
            buttons: Vec::new(),
            asides: Vec::new(),
            opened: Vec::new(),
            undo_point: None,
            turn_changed: false,
            ended: false,
        }
    }

    /// Notes who is acting. Someone whom an import named gets DMs again from here on.
    pub fn admit(&mut self, person: &Person) {
        self.member = self.campaign.number_of(&person.id).map(|_| self.campaign.enrol(person));
        for member in self.campaign.members.iter_mut().filter(|member| member.person == person.id) {
            member.quiet = false;
        }
    }

    /// Does something on the record. After a refusal the sitting must be dropped.
    pub fn act(&mut self, act: Act) -> Result<(), Refusal> {
        let Campaign { desk, game, .. } = &mut self.campaign;
        let (turn, round, undos, turn_seconds) =
            (game.turn(), game.round(), desk.cup.undos, desk.pace.seconds());
        let may_end_turn = matches!(
            act,
            Act::Order { .. } | Act::Close { .. } | Act::Edit { .. } | Act::Concede { .. }
        );
        let before =
            (may_end_turn && desk.status.is_on()).then(|| turn_window(game.as_ref())).flatten();
        let before = before.map(|window| (window, game.copy()));

        desk.cup.enter(turn);
        desk.cup.follow(&act);
        let mut roller = Roller { cup: &mut desk.cup, rig: &mut self.rig, rolls: Vec::new() };
        let mut record = Record::default();
        perform(game.as_mut(), &act, &mut Step::new(&mut roller, &mut record, turn_seconds))?;

        let Record { events, maps, luck } = record;
        let (rolls, rules_version) = (roller.rolls, game.info().version);
        let starts = matches!(act, Act::Start { .. });
        let open = turn_window(game.as_ref()).map(|window| window.id);
        let before = before.filter(|(window, _)| open != Some(window.id));
        let checkpoint = before.is_some();
        self.entries.push(Entry {
            turn,
            undos,
            rules_version,
            turn_seconds,
            act,
            rolls,
            events,
            luck,
            checkpoint,
        });
        self.maps.extend(maps);
        if let Some((window, game)) = before {
            self.take_attendance(&window, game.as_ref());
            self.deliver_letters();
            self.undo_point = Some(game);
            self.campaign.desk.can_undo = true;
        }
        if starts || self.campaign.game.turn() != turn {
            self.open_turn();
        }
        if self.campaign.game.round() != round && !starts {
            self.count_idle_round();
        }
        Ok(())
    }

    /// Logs an act that the game has no say in.
    pub fn record(&mut self, act: Act) {
        let Campaign { desk, game, .. } = &mut self.campaign;
        let (turn, undos, turn_seconds) = (game.turn(), desk.cup.undos, desk.pace.seconds());
        desk.cup.enter(turn);
        desk.cup.follow(&act);
        let (rules_version, rolls, events, luck) =
            (game.info().version, Vec::new(), Vec::new(), Vec::new());
        self.entries.push(Entry {
            turn,
            undos,
            rules_version,
            turn_seconds,
            act,
            rolls,
            events,
            luck,
            checkpoint: false,
        });
    }

    /// Logs a GM's act, and says it in the channel.
    pub fn announce_gm(&mut self, what: String) {
        self.record(Act::Gm { what: what.clone() });
        self.tell(Audience::All, Card::note(format!("📋 {what}")));
    }

    /// Adds an event to the entry in hand.
    pub fn tell(&mut self, to: Audience, card: Card) {
        if self.entries.is_empty() {
            self.record(Act::Notice);
        }
        if let Some(entry) = self.entries.last_mut() {
            entry.events.push(Event { to, card });
        }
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

    /// Whether the entry in hand has an event for this audience.
    pub fn has_told(&self, to: Audience) -> bool {
        self.entries.last().is_some_and(|entry| entry.events.iter().any(|event| event.to == to))
    }

    pub fn offer(&mut self, to: Audience, buttons: impl IntoIterator<Item = Button>) {
        self.buttons.extend(buttons.into_iter().map(|button| (to, button)));
    }

    /// Sends a post that is no part of the history.
    pub fn aside(&mut self, to: Address, message: Message) {
        self.asides.push((to, message));
    }

    pub fn whisper(&mut self, member: u32, message: Message) {
        self.aside(Address::Member(member), message);
    }

    pub fn whisper_to_gms(&mut self, message: &Message) {
        for gm in self.campaign.desk.gms.clone() {
            self.whisper(gm, message.clone());
        }
    }

    /// Puts an earlier game in place of the present one, with new windows.
    pub fn restore(&mut self, game: Box<dyn Game>) {
        self.campaign.game = game;
        let desk = &mut self.campaign.desk;
        desk.clocks.clear();
        desk.draw.clear();
        let turn = self.campaign.game.turn();
        desk.stories.extend(desk.stories_told.drain(..).filter(|story| story.turn > turn));
        (desk.can_undo, desk.turn_opened, desk.idle_rounds) = (false, self.now, 0);
        for (seat, chair) in (0..).map(crate::rules::seam::Seat).zip(&mut desk.chairs) {
            chair.missed = chair.missed.saturating_sub(1);
            if self.campaign.game.place(seat).is_none() {
                chair.holder = Holder::Gone;
            }
        }
    }

    pub fn end(&mut self, outcome: Option<Outcome>) {
        self.record(Act::End { outcome: outcome.clone() });
        let desk = &mut self.campaign.desk;
        (desk.status, desk.outcome, desk.can_undo) = (Status::Ended, outcome, false);
        desk.clocks.clear();
        desk.applicants.clear();
        self.ended = true;
        self.tell(Audience::All, crate::referee::cards::victory(&self.campaign));
    }

    fn deliver_letters(&mut self) {
        for letter in std::mem::take(&mut self.campaign.desk.letters) {
            let card =
                Card::new(format!("✉️ A letter from {}", self.campaign.title_of(letter.from)));
            self.tell(Audience::Seat(letter.to), card.line(letter.text).tone(Tone::Story));
        }
    }

    /// The GM's story for the new turn takes the place of the bot's own.
    fn open_turn(&mut self) {
        self.turn_changed = true;
        let (turn, title) = (self.campaign.game.turn(), self.campaign.game.title());
        let desk = &mut self.campaign.desk;
        desk.turn_opened = self.now;
        desk.draw.clear();
        let due: Vec<_> = desk.stories.extract_if(.., |story| story.turn <= turn).collect();
        desk.stories_told.clone_from(&due);
        let mut told = Vec::new();
        for story in due {
            for to in self.campaign.audiences_of(story.side) {
                let card =
                    Card::new(format!("📜 {title}")).line(story.text.clone()).tone(Tone::Opening);
                let mut events =
                    self.entries.last_mut().into_iter().flat_map(|entry| &mut entry.events);
                match events.find(|event| {
                    event.to == to && event.card.tone == Tone::Opening && !told.contains(&to)
                }) {
                    Some(own) => {
                        own.card = Card { title: std::mem::take(&mut own.card.title), ..card }
                    }
                    None => self.tell(to, card),
                }
                told.push(to);
            }
        }
    }

    fn count_idle_round(&mut self) {
        let seated = self.campaign.people().next().is_some();
        let over = self.campaign.game.outcome().is_some();
        let desk = &mut self.campaign.desk;
        desk.idle_rounds =
            if std::mem::take(&mut desk.stirred) || !seated { 0 } else { desk.idle_rounds + 1 };
        let limit = desk.house.idle_turns;
        if limit > 0 && desk.idle_rounds >= limit && desk.status == Status::Running && !over {
            let rounds = crate::text::count(limit, "round");
            self.pause();
            let line = format!(
                "⏸️ {} Nobody has given an order for {rounds}. The GM can resume it.",
                bold("Paused.")
            );
            self.tell(Audience::All, Card::note(line).tone(Tone::Warning));
        }
    }
}

fn turn_window(game: &dyn Game) -> Option<Window> {
    game.windows().into_iter().find(Window::is_turn).filter(|_| game.outcome().is_none())
}
