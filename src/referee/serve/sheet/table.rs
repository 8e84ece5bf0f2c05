//! Trying what was read on a seat's view. Nothing here knows more than the seat does.

use std::cell::OnceCell;

use crate::referee::campaign::Campaign;
use crate::referee::commands::shared_verbs;
use crate::referee::line;
use crate::referee::present::panel::Panel;
use crate::rules::reading::referee::{LABEL, READY, TAKE_BACK, UNDO, UNREADY, WHICH};
use crate::rules::reading::{Doubt, Item, Line, Reading, Sense, Talk, is_small, keys};
use crate::rules::seam::usage::UNIT;
use crate::rules::seam::vocabulary::{OWN, Scope, UNREADABLE, WRITTEN};
use crate::rules::seam::{
    Actor, Choice, Command, DynView, Label, Link, MenuEntry, MenuId, Refusal, Seat, Vocabulary,
};
use crate::text::{code, names, plain};

/// The most readings that are offered for one order.
const MAX_OFFERS: usize = 5;
/// The most that are tried in order to find them.
const MAX_TRIED: usize = 16;
/// In a sentence, fewer letters than this are not taken for the start of a name.
const MIN_LETTERS: usize = 3;

#[derive(Clone)]
pub enum Meant {
    /// With the command that gives it, unless it is a button's.
    Order(Choice, Option<Command>),
    Ready,
    Unready,
    Undo,
    TakeBack(String),
    Menu(Link<Choice>),
}

impl Meant {
    pub fn order(choice: Choice) -> Self {
        Self::Order(choice, None)
    }

    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Order(one, _), Self::Order(other, _)) => one.order == other.order,
            (Self::TakeBack(one), Self::TakeBack(other)) => one == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

/// Why something was not taken.
pub enum Why {
    Refused(Refusal),
    /// It could mean each of its offers.
    Unclear,
    Doubt(Doubt),
    Talk(Talk),
}

impl From<Refusal> for Why {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

pub enum Outcome {
    Sure(Meant),
    /// With what may have been meant.
    Not(Why, Vec<Meant>),
}

impl Outcome {
    pub fn refused(refusal: Refusal) -> Self {
        Self::Not(refusal.into(), Vec::new())
    }
}

pub struct Table<'a> {
    pub campaign: &'a Campaign,
    pub vocabulary: &'a Vocabulary,
    pub panel: Panel<'a>,
    entries: OnceCell<Vec<MenuEntry<Choice>>>,
}

fn label_of(entry: &MenuEntry<Choice>) -> &Label {
    match entry {
        MenuEntry::Order(choice) => &choice.label,
        MenuEntry::Link(link) => &link.label,
    }
}

/// Whether some words are a label, with or without the heading of its list.
fn is_label(label: &Label, words: &[String]) -> bool {
    let text = keys(&plain(&label.text));
    let heading = || keys(&plain(label.menu.as_deref().unwrap_or_default()));
    !text.is_empty()
        && words.strip_suffix(&text[..]).is_some_and(|rest| rest.is_empty() || rest == heading())
}

/// What to say to a command of the referee's that is too grave, or too free in its words, to take
/// without its slash.
fn needs_slash(typed: &str) -> Option<Refusal> {
    let words = keys(typed);
    let command = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["concede" | "resign"] | ["i", "concede" | "resign"] => "/concede",
        ["draw"] | ["offer", "a", "draw"] => "/draw",
        ["leave" | "quit"] => "/leave",
        ["away"] => "/away",
        ["letter", ..] => "/letter",
        ["roll", ..] => "/roll",
        _ => return None,
    };
    Some(Refusal::unreadable(format!("For that, use {}.", code(command))))
}

fn distinct(all: impl IntoIterator<Item = Meant>) -> Vec<Meant> {
    let mut kept: Vec<Meant> = Vec::new();
    for meant in all {
        if kept.len() < MAX_OFFERS && !kept.iter().any(|other| other.is_same(&meant)) {
            kept.push(meant);
        }
    }
    kept
}

impl<'a> Table<'a> {
    pub fn new(campaign: &'a Campaign, seat: Seat, vocabulary: &'a Vocabulary) -> Self {
        let panel = Panel::new(campaign, Actor::Seat(seat), &MenuId::TOP);
        Self { campaign, vocabulary, panel, entries: OnceCell::new() }
    }

    pub fn view(&self) -> &dyn DynView {
        self.panel.view()
    }

    pub fn entries(&self) -> &[MenuEntry<Choice>] {
        self.entries.get_or_init(|| self.panel.entries())
    }

    /// The labels of the orders on the seat's card.
    pub fn labels(&self) -> Vec<String> {
        let orders = self.entries().iter().filter(|entry| matches!(entry, MenuEntry::Order(_)));
        // The list of orders to take back is labelled with those orders.
        let orders = orders.map(label_of).filter(|label| !Panel::takes_back(label));
        orders.map(|label| label.text.clone()).collect()
    }

    pub fn own_syntax(&self, text: &str) -> Option<Result<Choice, Refusal>> {
        self.campaign.state.started.then(|| self.view().read_line(text)).flatten()
    }

    /// What a line means if it is exactly a button's label, or a command that is no sentence.
    pub fn exactly(&self, line: &Line, open: &MenuId) -> Option<Outcome> {
        if !line.may_be_exact {
            return None;
        }
        let is_read = |item: &Item| matches!(item.sense, Sense::Order(_) | Sense::Talk(_));
        let is_sentence = line.items.iter().all(is_read);
        // Under `strict_orders` a button is not sealed, and a typed order is.
        let in_open = (*open != MenuId::TOP)
            .then(|| Panel::new(self.campaign, self.panel.actor(), open).entries());
        let in_open =
            in_open.map(|entries| self.labelled(line.typed, &entries)).filter(|it| !it.is_empty());
        if let [meant] = &in_open.unwrap_or_else(|| self.labelled(line.typed, self.entries()))[..]
            && !(is_sentence && self.vocabulary.takes_as_written)
        {
            return Some(Outcome::Sure(meant.clone()));
        }
        let has_option = self.names_an_option(line.typed);
        if is_sentence && !has_option {
            return None;
        }
        match self.command(line.typed).filter(|_| has_option || !self.vocabulary.takes_as_written) {
            Some(Ok(meant)) => Some(Outcome::Sure(meant)),
            Some(Err(refusal)) if has_option && !is_sentence => Some(Outcome::refused(refusal)),
            _ => None,
        }
    }

    fn labelled(&self, typed: &str, entries: &[MenuEntry<Choice>]) -> Vec<Meant> {
        let words = keys(typed);
        // Two names may fold alike, so which one is meant is left to the reader.
        let foreign = |text: &str| {
            text.to_lowercase().replace(|it: char| it.is_ascii() || !it.is_alphabetic(), "")
        };
        let fits = |entry: &&MenuEntry<Choice>| {
            let label = label_of(entry);
            is_label(label, &words)
                && foreign(typed) == foreign(&plain(&label.text))
                && !(Panel::takes_back(label) && words == keys(&plain(&label.text)))
        };
        distinct(entries.iter().filter(fits).map(|entry| match entry {
            MenuEntry::Order(choice) => Meant::order(choice.clone()),
            MenuEntry::Link(link) => Meant::Menu(link.clone()),
        }))
    }

    fn names_an_option(&self, typed: &str) -> bool {
        let named = |command: Command| {
            command
                .options
                .iter()
                .any(|(name, _)| typed.to_lowercase().contains(&format!("{name}:")))
        };
        typed.starts_with('/')
            || typed.contains(':') && line::order(self.campaign.game.info(), typed).is_ok_and(named)
    }

    /// Reads text as a verb and its options. `None` if it starts with no verb.
    fn command(&self, typed: &str) -> Option<Result<Meant, Refusal>> {
        let info = self.campaign.game.info();
        let (verb, rest, is_in_full) = line::verb_of(info, typed)?;
        let mut usages = self.vocabulary.usages.iter();
        let is_grave = usages.any(|usage| usage.verb == verb && usage.is_grave);
        let is_name = || self.vocabulary.names.iter().any(|name| names::same(&name.value, rest));
        // "Attack me" does not name Merlin.
        let is_talk = !keys(rest).is_empty()
            && keys(rest).iter().all(|key| is_small(key) && key != "all")
            && !is_name();
        let first = keys(typed).into_iter().next().unwrap_or_default();
        if is_talk || !is_in_full && (is_grave || rest.is_empty() || is_small(&first)) {
            return None;
        }
        let read = line::order(info, typed).and_then(|command| self.read(command));
        let is_warned = |meant: &Meant| matches!(meant, Meant::Order(it, _) if self.view().warning(&it.order).is_some());
        (is_in_full || read.as_ref().is_ok_and(|meant| !is_warned(meant))).then_some(read)
    }

    pub fn read(&self, command: Command) -> Result<Meant, Refusal> {
        shared_verbs::check(self.campaign, &command)?;
        Ok(Meant::Order(self.view().read(&command)?, Some(command)))
    }

    /// All that a reading could be, or why it is nothing.
    fn attempt(&self, reading: &Reading, typed: &str) -> Result<Vec<Meant>, Refusal> {
        let command = &reading.command;
        if let Some(fault) = &reading.fault {
            return Err(fault.clone());
        }
        if let Some(option) = reading.lacks {
            return Err(Refusal::Missing(option.to_owned()));
        }
        Ok(match command.verb.as_str() {
            READY => vec![Meant::Ready],
            UNREADY => vec![Meant::Unready],
            UNDO => vec![Meant::Undo],
            TAKE_BACK => command
                .get(WHICH)
                .map_or_else(|| self.cancels(), |it| vec![Meant::TakeBack(it.to_owned())]),
            LABEL => self.labelled(command.need(LABEL)?, self.entries()),
            _ if self.vocabulary.takes_as_written => {
                vec![self.read(command.clone().with(WRITTEN, typed))?]
            }
            _ => vec![self.read(command.clone())?],
        })
    }

    /// A way to take back each order that stands. With none, the way that says so.
    fn cancels(&self) -> Vec<Meant> {
        let cancels = self.view().given().into_iter().filter_map(|given| given.cancel);
        let cancels: Vec<Meant> = cancels.map(Meant::order).collect();
        if cancels.is_empty() { vec![Meant::TakeBack("all".to_owned())] } else { cancels }
    }

    /// The legal ones of some readings, with what they leave unsaid filled in.
    fn offers(&self, readings: &[Reading]) -> Vec<Meant> {
        let mut found = Vec::new();
        for reading in readings.iter().take(MAX_TRIED).filter(|it| it.fault.is_none()) {
            match self.attempt(reading, "") {
                Ok(meant) => found.extend(meant),
                Err(_) if reading.is_for_referee() || readings.len() > 3 => {}
                Err(_) => found.extend(self.completions(reading)),
            }
        }
        let take_back = |meant: Meant| match meant {
            Meant::Undo | Meant::TakeBack(_) => self.cancels(),
            meant => vec![meant],
        };
        let is_safe = |meant: &Meant| match meant {
            // A label says nothing of how grave its order is.
            Meant::Order(choice, None) => self.view().warning(&choice.order).is_none(),
            Meant::Order(..) | Meant::Ready | Meant::Unready => true,
            Meant::Undo | Meant::TakeBack(_) | Meant::Menu(_) => false,
        };
        distinct(found.into_iter().flat_map(take_back).filter(is_safe))
    }

    /// The legal orders that a reading gives with a value for the option, or else the piece, that it lacks.
    fn completions(&self, reading: &Reading) -> Vec<Meant> {
        let command = &reading.command;
        let is_unnamed = reading.usage.subject == Some(UNIT)
            && command.get(UNIT).is_none()
            && !self.has_own_piece();
        let (option, values) = match reading.lacks {
            Some(option) if option != UNIT => (option, self.view().suggest(command, option)),
            _ if is_unnamed && !reading.is_shortened => {
                let pieces = self
                    .vocabulary
                    .names
                    .iter()
                    .filter(|it| it.kind == OWN && it.scope == Scope::One);
                (UNIT, pieces.map(|name| name.value.clone()).collect())
            }
            _ => return Vec::new(),
        };
        let values = values.into_iter().take(MAX_TRIED);
        distinct(
            values.filter_map(|value| self.read(command.clone().with(option, plain(&value))).ok()),
        )
    }

    /// The orders on the card that are aimed at a bare name.
    fn aimed_at(&self, typed: &str) -> Vec<Meant> {
        let name = keys(typed);
        if name.is_empty() || name.iter().all(|key| is_small(key)) {
            return Vec::new();
        }
        distinct(self.entries().iter().filter_map(|entry| match entry {
            MenuEntry::Order(choice) if keys(&plain(&choice.label.text)).ends_with(&name) => {
                self.view().warning(&choice.order).is_none().then(|| Meant::order(choice.clone()))
            }
            MenuEntry::Order(_) | MenuEntry::Link(_) => None,
        }))
    }

    /// Whether the seat has one piece that is itself.
    fn has_own_piece(&self) -> bool {
        self.vocabulary.names.iter().any(|name| name.scope == Scope::Me)
    }

    /// What to do with an item. Offers are looked for only if there is room to show them.
    pub fn outcome(&self, item: &Item, has_room: bool) -> Outcome {
        let outcome = match &item.sense {
            Sense::Talk(talk) => return Outcome::Not(Why::Talk(*talk), Vec::new()),
            Sense::Doubtful(Doubt::Unknown) => Outcome::Not(
                needs_slash(item.typed).map_or(Why::Doubt(Doubt::Unknown), Why::Refused),
                Vec::new(),
            ),
            Sense::Doubtful(doubt) => Outcome::Not(Why::Doubt(*doubt), Vec::new()),
            Sense::Order(readings) => self.order(item, readings),
            Sense::Garbled(_) if self.vocabulary.takes_as_written => {
                Outcome::Not(Why::Doubt(Doubt::Unknown), Vec::new())
            }
            Sense::Garbled(_) => match self.command(item.typed) {
                Some(Ok(meant)) => Outcome::Sure(meant),
                Some(Err(refusal)) if keys(item.typed).len() <= 3 => Outcome::refused(refusal),
                _ => Outcome::Not(Why::Doubt(Doubt::Unknown), Vec::new()),
            },
        };
        match outcome {
            Outcome::Not(why, _) if self.vocabulary.takes_as_written => {
                self.sealed(item, &why).map_or(Outcome::Not(why, Vec::new()), Outcome::Sure)
            }
            Outcome::Not(why, offers) if offers.is_empty() && has_room => {
                let mut offers = self.offers(&item.guesses);
                if offers.is_empty() && matches!(why, Why::Doubt(Doubt::Unknown)) {
                    offers = self.aimed_at(item.typed);
                }
                Outcome::Not(why, offers)
            }
            outcome => outcome,
        }
    }

    fn order(&self, item: &Item, readings: &[Reading]) -> Outcome {
        let tried: Vec<_> =
            readings.iter().take(MAX_TRIED).map(|it| (it, self.attempt(it, item.typed))).collect();
        let legal = |is_wanted: &dyn Fn(&Reading) -> bool| {
            let wanted = tried.iter().filter(|(reading, _)| is_wanted(reading));
            distinct(wanted.flat_map(|(_, meant)| meant.iter().flatten().cloned()))
        };
        // A game's own word comes before the referee's.
        let mut found = legal(&|reading| !reading.is_for_referee());
        if found.is_empty() {
            found = legal(&|_| true);
        }
        let first = &readings[0];
        let is_short =
            |it: &Reading| {
                it.is_shortened
                    && it.command.options.iter().any(|(_, value)| {
                        value.len() < MIN_LETTERS && value.parse::<u32>().is_err()
                    })
            };
        if found.len() == 1 && !is_short(first) {
            return Outcome::Sure(found.remove(0));
        }
        if found.len() < 2
            && first.command.get(UNIT).is_none()
            && !self.vocabulary.takes_as_written
            && let Some(Ok(meant)) = self.command(item.typed)
        {
            return Outcome::Sure(meant);
        }
        if !found.is_empty() {
            return Outcome::Not(Why::Unclear, found);
        }
        if first.usage.is_assent {
            return Outcome::Not(Why::Talk(Talk::Other), Vec::new());
        }
        let mut offers = self.offers(readings);
        let is_implied = |it: &Reading| {
            it.is_implied && (it.usage.subject != Some(UNIT) || it.command.get(UNIT).is_some())
        };
        match (offers.len(), tried.into_iter().find_map(|(_, meant)| meant.err())) {
            (1, _) if readings.iter().all(is_implied) => Outcome::Sure(offers.remove(0)),
            (0, Some(Refusal::Missing(_))) => {
                // The rule set may know a better reason than what is missing.
                let refusal =
                    self.read(first.command.clone()).err().filter(|_| !first.is_for_referee());
                Outcome::Not(refusal.map_or(Why::Doubt(Doubt::Unknown), Why::Refused), offers)
            }
            (0, Some(refusal)) => Outcome::refused(refusal),
            (0, None) => Outcome::Not(Why::Doubt(Doubt::Unknown), offers),
            _ => Outcome::Not(Why::Unclear, offers),
        }
    }

    /// Where orders are taken as written, the order that holds words which could not be read.
    fn sealed(&self, item: &Item, why: &Why) -> Option<Meant> {
        let unit = match &item.sense {
            Sense::Garbled(unit) => unit.as_deref(),
            Sense::Order(readings) if readings[0].usage.is_once => {
                let unit = readings[0].command.get(UNIT);
                unit.filter(|_| readings.iter().all(|reading| reading.command.get(UNIT) == unit))
            }
            Sense::Order(_) | Sense::Doubtful(_) | Sense::Talk(_) => return None,
        };
        let why = match why {
            Why::Refused(refusal) => plain(&refusal.to_string()),
            Why::Unclear => "It could mean more than one thing.".to_owned(),
            Why::Doubt(_) | Why::Talk(_) => "It could not be read.".to_owned(),
        };
        let command = Command::new(UNREADABLE).with(WRITTEN, item.typed).with(UNREADABLE, why);
        self.read(command.with(UNIT, unit.unwrap_or_default())).ok()
    }
}
