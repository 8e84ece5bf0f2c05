//! Orders as DM text: each is taken, refused or asked about in its turn.

mod answers;
mod buttons;
mod exact;
mod meant;
mod offers;
mod outcome;
mod poses;
mod story;
mod table;

use self::answers::Answers;
pub use self::buttons::press;
use self::meant::{Meant, Outcome, Why};
use self::poses::Poses;
use self::table::{Sight, Table};
use super::lines;
use crate::referee::campaign::Campaign;
use crate::referee::commands::orders::{self, MAX_ORDERS_AT_ONCE};
use crate::referee::commands::undo;
use crate::referee::present::panel::{opens_form, turn_stamp};
use crate::referee::protocol::Reply;
use crate::referee::request::guards::{self, need_in_time, need_not_ended};
use crate::referee::request::{Caller, mentions};
use crate::referee::serve::press as card;
use crate::referee::transaction::{CampaignTx, Ending};
use crate::report::Weight;
use crate::rules::reading::{self, Lexicon, Line, Sense, markup};
use crate::rules::seam::{Actor, Choice, Link, Refusal, Seat, Vocabulary};
use crate::text::names;

/// Looking for orders to offer can be costly, so it is done for only so many parts of a message.
const MAX_SEARCHES: usize = 6;

pub fn give(tx: &mut CampaignTx, caller: &Caller, text: &str) -> Result<Reply, Refusal> {
    need_not_ended(&tx.campaign)?;
    need_in_time(&tx.campaign, caller)?;
    let (seat, turn) = (caller.seat(&tx.campaign)?, turn_stamp(&tx.campaign));
    let written = text;
    let sight = Sight::default();
    let view = sight.view(&tx.campaign, seat);
    let vocabulary = view.vocabulary();
    let is_name = |text: &str| vocabulary.names.iter().any(|name| names::same(&name.value, text));
    let (text, poses) = Poses::take_from(&markup::unfenced(text), is_name);
    let text = mentions::named(&tx.campaign, &text);
    let own_syntax = if vocabulary.is_whole { Vec::new() } else { view.split_sheet(&text) };
    let mut sheet = Sheet {
        tx,
        caller,
        seat,
        turn,
        vocabulary: &vocabulary,
        sight,
        searches: 0,
        answers: Answers::default(),
        link: None,
        poses,
    };
    if let Some(reply) =
        exact::needs_a_tap(&sheet.table(), &text).filter(|_| caller.edits().is_none())
    {
        sheet.tx.ending = Ending::Discard;
        return Ok(reply);
    }
    let parts: Vec<String> = own_syntax
        .iter()
        .map(|it| if it.contains('\n') { it.clone() } else { markup::bare(it) })
        .collect();
    need_few(parts.iter().filter(|part| !part.is_empty()).count())?;
    if parts.iter().any(|part| sheet.table().own_syntax(part).is_some()) {
        parts.iter().try_for_each(|part| sheet.part(part))?;
    } else {
        sheet.read(&if parts.is_empty() { text } else { parts.join("\n") })?;
    }
    let Sheet { tx, answers, link, sight, .. } = sheet;
    if let Some(link) = link.filter(|_| answers.is_empty()) {
        tx.ending = Ending::Discard;
        if let Some(form) = &link.form {
            let action = opens_form(&tx.campaign, form);
            return Ok(exact::to_tap(action.button(tx.campaign.id, link.label.text, Weight::Main)));
        }
        return card::open(&tx.campaign, Actor::Seat(seat), &link);
    }
    tx.reply_to = Some(Actor::Seat(seat));
    let table = Table { campaign: &tx.campaign, seat, vocabulary: &vocabulary, sight: &sight };
    Ok(answers.reply(&table, written))
}

fn need_few(orders: usize) -> Result<(), Refusal> {
    let why =
        || format!("One message can have at most {MAX_ORDERS_AT_ONCE} orders, so none was taken.");
    if orders > MAX_ORDERS_AT_ONCE { Err(Refusal::unreadable(why())) } else { Ok(()) }
}

struct Sheet<'a> {
    tx: &'a mut CampaignTx,
    caller: &'a Caller<'a>,
    seat: Seat,
    /// The stamp of the turn that the message was written in.
    turn: String,
    vocabulary: &'a Vocabulary,
    sight: Sight,
    /// How often orders to offer have been looked for.
    searches: usize,
    answers: Answers,
    /// A menu whose label was typed.
    link: Option<Link<Choice>>,
    poses: Poses,
}

impl Sheet<'_> {
    /// The game as the seat sees it now, after the orders so far.
    fn table(&self) -> Table<'_> {
        Table {
            campaign: &self.tx.campaign,
            seat: self.seat,
            vocabulary: self.vocabulary,
            sight: &self.sight,
        }
    }

    /// A part of a message that has something in the rule set's own syntax, such as an army list.
    fn part(&mut self, part: &str) -> Result<(), Refusal> {
        let Some(read) = self.table().own_syntax(part) else { return self.read(part) };
        let outcome = read.map_or_else(Outcome::refused, |it| Outcome::Sure(Meant::order(it)));
        self.settle(part, part, |_| outcome);
        Ok(())
    }

    fn read(&mut self, text: &str) -> Result<(), Refusal> {
        let text = text.lines().map(markup::bare).collect::<Vec<_>>().join("\n");
        need_few(text.split(['\n', ';']).filter(|line| !line.trim().is_empty()).count())?;
        let game = &self.tx.campaign.game;
        let now = format!("{} {}", game.title(), game.turn());
        let lexicon = Lexicon::new(self.vocabulary, &now, &exact::labels(&self.table()))
            .with_commands(game.info());
        let why =
            "That is too long and tangled to read, so nothing was taken. Write one order a line.";
        let lines = reading::read(&lexicon, &text).ok_or_else(|| Refusal::unreadable(why))?;
        let items = lines.iter().flat_map(|line| &line.items);
        need_few(
            items.filter(|item| matches!(item.sense, Sense::Order(_) | Sense::Garbled(_))).count(),
        )?;
        lines.iter().for_each(|line| self.line(line));
        Ok(())
    }

    fn line(&mut self, line: &Line) {
        // An edit that only adds a question mark has changed the line.
        let key = |typed: &str| {
            if line.may_be_exact { typed.to_owned() } else { format!("{typed} held") }
        };
        let exact = exact::exactly(&self.table(), line, &self.tx.open_menu);
        if let Some(outcome) = exact {
            let typed = if let [only] = &line.items[..] { only.typed } else { line.typed };
            return self.settle(typed, line.typed, |_| outcome);
        }
        for item in &line.items {
            let has_room = self.searches < MAX_SEARCHES;
            match item.sense {
                Sense::Talk(talk) => self.answers.add(item.typed, Why::Talk(talk), Vec::new()),
                Sense::Order(_) => {
                    self.settle(item.typed, item.typed, |it| outcome::of(it, item, has_room))
                }
                Sense::Garbled(_) | Sense::Doubtful(_) => {
                    self.settle(&key(item.typed), item.typed, |it| outcome::of(it, item, has_room))
                }
            }
        }
    }

    /// Carries out one order, or notes why not. An edit knows it again by its `key`.
    fn settle(&mut self, key: &str, typed: &str, outcome: impl FnOnce(&Table) -> Outcome) {
        let (caller, seat, mut untaken) = (self.caller, self.seat, None);
        let has_fault = self.answers.has_fault();
        let words = self.poses.take(typed);
        // An edit that only changes the words has changed the line.
        let key = words.as_ref().map_or(key.to_owned(), |words| format!("{key} {words}"));
        let answer = lines::one(self.tx, &key, |tx| {
            let outcome = outcome(&Table {
                campaign: &tx.campaign,
                seat,
                vocabulary: self.vocabulary,
                sight: &self.sight,
            });
            let meant = match outcome {
                Outcome::Sure(meant) if !matches!(meant, Meant::Menu(_)) => meant,
                outcome => {
                    untaken = Some(outcome);
                    return Err(Refusal::unreadable(""));
                }
            };
            need_same_turn(&tx.campaign, &self.turn)?;
            if has_fault && matches!(meant, Meant::Ready) {
                let why = "You are not marked ready, since a line above needs fixing.";
                return Err(Refusal::not_now(why));
            }
            tx.words = words.filter(|_| matches!(meant, Meant::Order(..)));
            take(tx, caller, seat, &std::mem::take(&mut self.sight), meant)
        });
        self.tx.words = None;
        match (untaken, answer) {
            (Some(Outcome::Not(why, offers)), _) => {
                self.searches += 1;
                self.answers.add(typed, why, offers);
            }
            (Some(Outcome::Sure(Meant::Menu(link))), _) => self.link = Some(link),
            (_, Ok(receipt)) => self.answers.taken(receipt),
            (_, Err(refusal)) => self.answers.add(typed, refusal.into(), Vec::new()),
        }
    }
}

fn take(
    tx: &mut CampaignTx,
    caller: &Caller,
    seat: Seat,
    sight: &Sight,
    meant: Meant,
) -> Result<String, Refusal> {
    match meant {
        Meant::Order(choice, _) => {
            guards::need_own_window(&tx.campaign, caller, &choice)?;
            tx.give(Actor::Seat(seat), sight.view(&tx.campaign, seat), choice)
        }
        Meant::Ready => orders::mark_ready(tx, seat),
        Meant::Unready => orders::mark_unready(tx, seat),
        Meant::Undo => undo::last(tx, seat),
        Meant::TakeBack(which) => orders::take_back(tx, Actor::Seat(seat), &which),
        Meant::Menu(link) => Ok(link.heading),
    }
}

/// Refuses an order once an earlier one has ended the turn or the war.
fn need_same_turn(campaign: &Campaign, turn: &str) -> Result<(), Refusal> {
    if campaign.state.status.is_in_play() && turn_stamp(campaign) != turn {
        return Err(guards::too_late(campaign));
    }
    need_not_ended(campaign)
}
