//! `/campaign world`.

use crate::ledger::Act;
use crate::referee::campaign::{Campaign, Status, world};
use crate::referee::commands::row::Query;
use crate::referee::failure::Failure;
use crate::referee::instance::Referee;
use crate::referee::present::world::{self as forms, BOXES, WAR, WORDS};
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::need_sees_all;
use crate::referee::transaction::{CampaignTx, Ending};
use crate::report::{Message, Weight};
use crate::rules::seam::world::{Field, Part};
use crate::rules::seam::{Card, Command, Refusal};
use crate::rules::world::{Draft, Edit, HEADER, Reopened, lines};
use crate::store::Connection;
use crate::text::{code, list, names, shorten};

/// Of the new names, in the receipt.
const MAX_LISTED: usize = 8;

fn part_names(campaign: &Campaign) -> Vec<&'static str> {
    let own = campaign.game.world().parts.iter().map(|part| part.name);
    [WAR].into_iter().chain(own).chain([WORDS]).collect()
}

pub fn parts(query: &Query) -> Vec<String> {
    part_names(query.campaign).into_iter().map(str::to_owned).collect()
}

fn need_lobby(campaign: &Campaign) -> Result<(), Refusal> {
    if campaign.state.status == Status::Lobby {
        return Ok(());
    }
    Err(Refusal::not_now(format!(
        "The world is fixed once the war has started. {} still changes its pieces.",
        code("/gm edit")
    )))
}

pub async fn world(
    referee: &Referee,
    db: &mut Connection,
    tx: &mut CampaignTx,
    request: &ParsedRequest<'_>,
) -> Result<Reply, Failure> {
    need_lobby(&tx.campaign)?;
    let draft = world::draft(db, &tx.campaign).await?;
    Ok(answer(referee, tx, request, draft)?)
}

fn answer(
    referee: &Referee,
    tx: &mut CampaignTx,
    request: &ParsedRequest,
    mut draft: Draft,
) -> Result<Reply, Refusal> {
    let (caller, command, campaign) = (&request.caller, &request.command, &tx.campaign);
    let (sees_all, page) =
        (caller.sees_all(campaign), command.number("page")?.unwrap_or(1) as usize);
    let mut typed = command.options.clone();
    typed.retain(|(option, _)| option != "part" && option != "page");
    let sheets = forms::sheets(campaign, &draft, sees_all);
    let name = match command.get("part") {
        Some(name) => {
            names::find("part", name, part_names(campaign).into_iter().map(|it| (it, it)))?
        }
        None if typed.is_empty() => {
            let menu = forms::menu(campaign, &sheets, page.saturating_sub(1));
            tx.ending = Ending::Discard;
            return Ok(Reply { replaces: command.get("page").is_some(), ..menu.into() });
        }
        None if HEADER.iter().any(|key| command.get(key).is_some()) => WAR,
        None => return Err(Refusal::Missing("part".to_owned())),
    };
    let part = campaign.game.world().parts.iter().find(|part| part.name == name);
    if part.is_some_and(|part| part.is_secret) {
        need_sees_all(campaign, caller)?;
    }
    let sheet = sheets.into_iter().find(|sheet| (sheet.part, sheet.page) == (name, page));
    let sheet = sheet.ok_or_else(|| Refusal::not_now(format!("There are no such {name} here.")))?;
    let (person, key) = (&caller.person.id, sheet.action().id(campaign.id) + "\n");
    let kept = referee.unsent().after(person, &key);
    if typed.is_empty() && !caller.sent_form() {
        let kept: Option<Vec<_>> = kept.and_then(|json| serde_json::from_str(&json).ok());
        let form = sheet.form(campaign, &kept.unwrap_or_default());
        let text = format!("Fill in the form, or type {}.", request.usage());
        return Ok(Reply { form: Some(form), ..Reply::text(text) });
    }

    let again = sheet.action().button(campaign.id, "Open the form again", Weight::Main);
    let edit = read(campaign, &draft, (name, part), command);
    let done = edit.and_then(|edit| edit.map(|it| apply(referee, tx, &mut draft, &it)).transpose());
    if done.is_err() && caller.sent_form() {
        referee.unsent().keep(person, &format!("{key}{}", serde_json::json!(typed)));
    } else if kept.is_some() {
        referee.unsent().keep(person, &key);
    }
    let text = match done {
        Ok(Some(renamed)) => {
            // The new names of secret things are secret too.
            let what = if name == WAR { "war's name or blurb" } else { name };
            tx.announce_gm(format!("The GM changed the world: the {what}."));
            receipt(&renamed)
        }
        Ok(None) => {
            tx.ending = Ending::Discard;
            "That is as it was, so nothing has changed.".to_owned()
        }
        Err(refusal) if caller.sent_form() => {
            return Ok(refused(refusal, &typed).with_buttons([again]));
        }
        Err(refusal) => return Err(refusal),
    };
    let menu = || forms::menu(&tx.campaign, &forms::sheets(&tx.campaign, &draft, sees_all), 0);
    let message = if caller.sent_form() { menu() } else { Message::default() };
    Ok(Reply::from(Message { text, ..message }).replacing())
}

/// What the options change, if anything.
fn read(
    campaign: &Campaign,
    draft: &Draft,
    (name, part): (&str, Option<&Part>),
    command: &Command,
) -> Result<Option<Edit>, Refusal> {
    let has =
        |field| part.map_or(name == WORDS && field == Field::Name, |it| it.key(field).is_some());
    let mut options: Vec<&str> = BOXES.iter().filter(|it| has(it.0)).map(|it| it.1).collect();
    options.extend(HEADER.iter().filter(|_| name == WAR));
    let is_known = |option: &str| ["part", "page"].contains(&option) || options.contains(&option);
    if let Some((stray, _)) = command.options.iter().find(|(option, _)| !is_known(option)) {
        let option = |name: &str| code(format!("{name}:"));
        let known = list(options.iter().copied().map(option));
        let why = format!("{} is not for the {name}. That part has {known}.", option(stray));
        return Err(Refusal::unreadable(why));
    }
    let Some(part) = part else {
        return if name == WAR { Ok(header(draft, command)) } else { words(command) };
    };
    let (entries, mut changes) = (forms::entries(campaign, draft, part), Vec::new());
    for (field, option, _) in BOXES {
        changes.extend(lines::changes(&entries, field, command.get(option).unwrap_or_default())?);
    }
    Ok((!changes.is_empty()).then(|| Edit::Part(name.to_owned(), changes)))
}

fn header(draft: &Draft, command: &Command) -> Option<Edit> {
    let texts = HEADER.map(|key| {
        let text = match command.get(key)? {
            name if key == HEADER[0] => lines::one_line(name),
            text if text.eq_ignore_ascii_case("none") => String::new(),
            text => text.to_owned(),
        };
        (text != draft.header(key)).then_some(text)
    });
    texts.iter().any(Option::is_some).then_some(Edit::Header(texts))
}

fn words(command: &Command) -> Result<Option<Edit>, Refusal> {
    let pairs = lines::pairs(command.get(BOXES[0].1).unwrap_or_default())?;
    Ok((!pairs.is_empty()).then_some(Edit::Words(pairs)))
}

/// Logs an edit, puts the lobby that it leads to in the campaign, and gives the new names.
fn apply(
    referee: &Referee,
    tx: &mut CampaignTx,
    draft: &mut Draft,
    edit: &Edit,
) -> Result<Vec<(String, String)>, Refusal> {
    let value = edit.to_value()?;
    let Reopened { header, game, renamed } =
        draft.reopen(referee.registry(), tx.campaign.game.as_ref(), edit)?;
    tx.record(Act::Option { name: Edit::OPTION.to_owned(), value });
    tx.campaign.game = game;
    let state = &mut tx.campaign.state;
    if state.name == state.scenario || matches!(edit, Edit::Header([Some(_), ..])) {
        state.name.clone_from(&header.name);
    }
    (state.scenario, state.about, state.notice) = (header.name, header.about, header.notice);
    let parts = tx.campaign.game.world().parts.iter();
    let mut people = parts.filter(|part| part.references.contains(&Part::CAST));
    if matches!(edit, Edit::Part(name, _) if people.any(|part| part.name == name)) {
        // In two steps, since two may swap their names.
        let spare = |at: usize| format!("renamed number {at}");
        renamed.iter().enumerate().for_each(|(at, (old, _))| state.cast.rename(old, &spare(at)));
        renamed.iter().enumerate().for_each(|(at, (_, new))| state.cast.rename(&spare(at), new));
    }
    // Someone may have asked to play one of the scenario's characters.
    for name in state.applicants.iter_mut().filter_map(|it| it.joining.name.as_mut()) {
        if let Some((_, new)) = renamed.iter().find(|(old, _)| old == name) {
            name.clone_from(new);
        }
    }
    Ok(renamed)
}

/// Puts the top-level `key` of a TOML document in the scenario, or takes it out if that has none.
pub async fn set_table(
    referee: &Referee,
    db: &mut Connection,
    tx: &mut CampaignTx,
    key: &str,
    toml: &str,
) -> Result<(), Failure> {
    need_lobby(&tx.campaign)?;
    let mut draft = world::draft(db, &tx.campaign).await?;
    apply(referee, tx, &mut draft, &Edit::Table(key.to_owned(), toml.to_owned()))?;
    Ok(())
}

fn receipt(renamed: &[(String, String)]) -> String {
    let shown = renamed.iter().take(MAX_LISTED).map(|(old, new)| format!("{old} is now {new}"));
    let more = renamed.len().checked_sub(MAX_LISTED + 1).map(|more| format!("{} more", more + 1));
    match list(shown.chain(more)) {
        all if all.is_empty() => "✅ The world is changed.".to_owned(),
        all => format!("✅ {all}."),
    }
}

/// It quotes the form too, since only this process can open that again as it was.
fn refused(refusal: Refusal, typed: &[(String, String)]) -> Reply {
    let mut reply = Reply::from(refusal);
    reply.message.text += "\nNothing has changed. The form still has all that you typed.";
    let quote = |card: Card, (name, text): &(String, String)| {
        let filled = text.lines().filter(|line| !line.trim_end().ends_with('='));
        card.field(name, [shorten(&filled.collect::<Vec<_>>().join("\n"), 1000)])
    };
    reply.message.cards.push(typed.iter().fold(Card::new("What you sent"), quote));
    reply
}
