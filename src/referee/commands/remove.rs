//! `/gm remove`.

use std::collections::BTreeSet;

use super::history;
use crate::ledger::{Act, Entry};
use crate::referee::campaign::{Campaign, log};
use crate::referee::failure::Failure;
use crate::referee::ids::{MemberId, reference, stamp};
use crate::referee::instance::Referee;
use crate::referee::present::buttons::{Action, Scope};
use crate::referee::present::past::turn_name;
use crate::referee::present::{character, paging};
use crate::referee::protocol::Reply;
use crate::referee::request::guards::gm_viewer;
use crate::referee::request::{ParsedRequest, confirm};
use crate::referee::transaction::{CampaignTx, Ending};
use crate::report::{ITEMS_IN_A_MENU, Item, Message, Weight};
use crate::rules::seam::{Audience, Card, Refusal, Viewer};
use crate::store::Connection;
use crate::store::people::{self, WordsRow};
use crate::text::{faces, names, shorten, small, words};

/// How many turns one list covers, and the most that it holds of them.
const TURNS: u32 = 10;
const MAX_LISTED: usize = 1000;
/// Of a text that is shown before it is removed.
const PREVIEW_CHARS: usize = 1500;
const STAYS: &str = "The bot cannot take back what is already on Discord. Anyone with Manage \
                     Messages can delete it from a channel, and a DM stays with its reader.";

pub async fn remove(
    _: &Referee,
    db: &mut Connection,
    tx: &mut CampaignTx,
    request: &ParsedRequest<'_>,
) -> Result<Reply, Failure> {
    let (campaign, command) = (&tx.campaign, &request.command);
    let (viewer, now) = (gm_viewer(campaign, &request.caller), campaign.game.turn());
    let last = command.number("turn")?.map_or(now, |turn: u32| turn.min(now));
    let what = command.get("what").unwrap_or_default();
    let key = reference(what).map(|key| key as i64);
    let seen = match key {
        Some(key) if viewer == Viewer::Gm => vec![key],
        _ => seen_by(db, campaign, viewer, last).await?,
    };
    if key.is_none() && !what.starts_with('=') {
        let found = rows(db, campaign, &seen).await?;
        let reply = list(campaign, request, found, last)?;
        return Ok(discarding(tx, reply));
    }
    let is_it =
        |number: &i64| key.map_or_else(|| handle(campaign, *number) == what, |key| key == *number);
    let found =
        rows(db, campaign, Vec::from_iter(seen.into_iter().find(is_it)).as_slice()).await?.pop();
    let why = "That has been removed already, or is nothing that you may see.";
    let row = found.ok_or_else(|| Refusal::not_now(why))?;
    if let Some(question) =
        confirm::ask(campaign, &request.caller, "remove it", preview(campaign, &row, viewer))
    {
        return Ok(discarding(tx, question));
    }
    Ok(erase(tx, &row))
}

fn discarding(tx: &mut CampaignTx, reply: Reply) -> Reply {
    tx.ending = Ending::Discard;
    reply
}

/// Names a row in a list. Its number would tell how much has been written in secret.
fn handle(campaign: &Campaign, number: i64) -> String {
    format!("={}", stamp(&format!("{}|words|{number}", campaign.state.dice.seed)))
}

/// The numbers of the words that a viewer has been shown up to a turn, the latest first.
async fn seen_by(
    db: &mut Connection,
    campaign: &Campaign,
    viewer: Viewer,
    last: u32,
) -> Result<Vec<i64>, Failure> {
    let mut seen = Vec::new();
    let mut note =
        |text: &str| seen.extend(words::keys(text).filter_map(|key| key.parse::<i64>().ok()));
    for figure in character::in_sight(campaign, viewer) {
        let look = figure.look(campaign);
        [look.about, look.portrait].into_iter().flatten().for_each(&mut note);
    }
    if viewer == Viewer::Gm {
        // What still waits, such as a queued post or an application, is in no entry.
        note(&serde_json::to_string(&(&campaign.state.stories, &campaign.state.applicants))?);
    }
    let hears = history::audiences(campaign, viewer);
    let mut log = log::Reader::new(db, campaign, last.saturating_sub(TURNS - 1)..=last).await?;
    while let Some(entries) = log.next(db).await? {
        for (_, Entry { act, events, .. }) in entries {
            if viewer == Viewer::Gm {
                note(&serde_json::to_string(&act)?);
            }
            for event in events.iter().filter(|it| viewer == Viewer::Gm || hears.contains(&it.to)) {
                note(&serde_json::to_string(&event.card)?);
            }
        }
    }
    // Numbers are given in order of time.
    Ok(BTreeSet::from_iter(seen).into_iter().rev().collect())
}

/// Those of the first of these that are still stored, the latest first.
async fn rows(
    db: &mut Connection,
    campaign: &Campaign,
    numbers: &[i64],
) -> Result<Vec<WordsRow>, Failure> {
    let wanted: BTreeSet<i64> = numbers.iter().copied().take(MAX_LISTED).collect();
    let mut rows = people::only_words(db, campaign.id.0, &wanted).await?;
    rows.retain(|row| wanted.contains(&row.number));
    rows.sort_unstable_by_key(|row| -row.number);
    Ok(rows)
}

fn author(campaign: &Campaign, row: &WordsRow) -> Option<MemberId> {
    let member = MemberId(row.member.try_into().ok()?);
    campaign.member(member).map(|_| member)
}

fn kind(row: &WordsRow) -> &'static str {
    if faces::is_name(&row.body) { "picture" } else { "text" }
}

/// "text by Ann". Who wrote a text is not always shown with it, so a GM with a seat is not told.
fn called(campaign: &Campaign, row: &WordsRow, viewer: Viewer) -> String {
    let author = author(campaign, row).filter(|_| viewer == Viewer::Gm);
    let by = author.map(|member| format!(" by {}", campaign.name_of(member)));
    format!("{}{}", kind(row), by.unwrap_or_default())
}

fn list(
    campaign: &Campaign,
    request: &ParsedRequest,
    mut rows: Vec<WordsRow>,
    last: u32,
) -> Result<Reply, Refusal> {
    let (command, scope) = (&request.command, Scope::from(campaign.id));
    if let Some(wanted) = command.get("what").map(names::fold) {
        rows.retain(|row| names::fold(&row.body).contains(&wanted));
        // A button to the next page could not hold the words.
        rows.truncate(ITEMS_IN_A_MENU);
    }
    let item = |row: &WordsRow| {
        let action =
            Action::run(format!("gm remove what:{} turn:{last}", handle(campaign, row.number)));
        let heading = format!("A {}", called(campaign, row, gm_viewer(campaign, &request.caller)));
        match faces::is_name(&row.body) {
            true => action.item(&scope, heading, Some("Pick it to see it".into())),
            false => action.item(&scope, shorten(&row.body, 90), Some(heading)),
        }
    };
    let items: Vec<Item> =
        rows.iter().filter(|row| !row.body.trim().is_empty()).map(item).collect();
    let page = command.number("page")?.map_or(0, |page: u32| page.saturating_sub(1) as usize);
    let turn_to = |page: usize| Action::run(format!("gm remove turn:{last} page:{}", page + 1));
    let menu = paging::list_page(&scope, "Text or picture", &items, page, turn_to);
    let first = last.saturating_sub(TURNS - 1);
    let line = match menu {
        Some(_) => "Pick one to see it. Nothing is removed until you say yes.",
        None => "There is no such text or picture that you may see.",
    };
    let span = format!(
        "From {} to {}, the latest first",
        turn_name(campaign, first),
        turn_name(campaign, last)
    );
    let card = Card::new("🧹 Remove a text or a picture").line(line).footer(span);
    let earlier = first.checked_sub(1).map(|turn| {
        Action::run(format!("gm remove turn:{turn}")).button(&scope, "Earlier turns", Weight::Quiet)
    });
    let message = Message { rows: menu.into_iter().collect(), ..Message::card(card) };
    Ok(Reply { replaces: command.get("turn").is_some(), ..message.with_buttons(earlier).into() })
}

fn preview(campaign: &Campaign, row: &WordsRow, viewer: Viewer) -> String {
    let marked = words::keyed(&row.number.to_string(), &shorten(&row.body, PREVIEW_CHARS));
    let shown =
        if faces::is_name(&row.body) { faces::picture(&marked) } else { format!("\n\n{marked}\n") };
    let called = called(campaign, row, viewer);
    format!("This {called} will be erased for good.{shown}\n{}", small(STAYS))
}

fn erase(tx: &mut CampaignTx, row: &WordsRow) -> Reply {
    let (kind, author) = (kind(row), author(&tx.campaign, row));
    tx.uploads.erase(&words::keyed(&row.number.to_string(), ""));
    // Only the log has it, since that someone has written anything may be a secret.
    let what = format!("The GM removed a {}.", called(&tx.campaign, row, Viewer::Gm));
    tx.record(Act::Gm { what: what.clone() });
    tx.log_for(Audience::Gm, Card::note(format!("📋 {what}")));
    let mut text =
        format!("✅ The {kind} is erased from the history, the chronicle and later exports.");
    if let Some(author) = author.filter(|author| Some(*author) != tx.author) {
        let line =
            format!("📋 The GM of {} has removed a {kind} of yours.", tx.campaign.state.name);
        if let Some(seat) = tx.campaign.seat_of(author) {
            tx.log_for(Audience::Seat(seat), Card::note(&line));
        }
        tx.dm(author, Message::text(line));
        text += " Its author is told.";
    }
    // With a card it takes the place of the preview too.
    Reply::from(Message { text, ..Message::card(Card::note(STAYS)) }).replacing()
}
