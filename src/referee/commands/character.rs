//! `/character` and `/gm character`.

use super::complete;
use super::row::Query;
use crate::ledger::Act;
use crate::picture::Use;
use crate::referee::campaign::Campaign;
use crate::referee::campaign::cast::{
    Character, MAX_DESCRIPTION_CHARS, MAX_NAME_CHARS, MAX_NAMED, Who,
};
use crate::referee::ids::reference;
use crate::referee::present::buttons::{Action, Pick, buttons_where};
use crate::referee::present::character::{self, Figure};
use crate::referee::protocol::Reply;
use crate::referee::request::guards::gm_viewer;
use crate::referee::request::{Caller, ParsedRequest};
use crate::referee::transaction::{CampaignTx, Ending, uploads};
use crate::report::{Button, Form, FormBox, Message, Weight};
use crate::rules::seam::{Card, Command, Refusal, Seat};
use crate::text::{bold, code, either, faces, names, plain, shorten, small};

const DESCRIBE: &str = "describe";
const DROP_DESCRIPTION: &str = "drop description";
const DROP_PORTRAIT: &str = "drop portrait";
/// The two answers to a picture that was sent by DM.
const ACCEPT: &str = "accept";
const DISCARD: &str = "discard";

pub fn changes(_: &Query) -> Vec<String> {
    [DESCRIBE, DROP_DESCRIPTION, DROP_PORTRAIT].map(str::to_owned).into()
}

fn visible(campaign: &Campaign, caller: &Caller) -> Vec<Figure> {
    character::in_sight(campaign, gm_viewer(campaign, caller))
}

pub fn in_sight(query: &Query) -> Vec<String> {
    let figures = visible(query.campaign, &query.request.caller);
    figures.iter().map(|one| one.label(query.campaign)).collect()
}

pub fn all(query: &Query) -> Vec<String> {
    let (campaign, known) = (query.campaign, character::everyone(query.campaign));
    let mut others = complete::pieces(query);
    others.retain(|name| known.iter().all(|one| !names::same(&one.name, name)));
    known.iter().map(|one| one.label(campaign)).chain(others).collect()
}

/// Each figure under each name that it goes by.
fn by_name<'a>(
    campaign: &'a Campaign,
    figures: &'a [Figure],
) -> impl Iterator<Item = (String, &'a Figure)> {
    figures.iter().flat_map(|one| {
        let player = one.seat.and_then(|seat| campaign.holder(seat).member());
        let names = [one.label(campaign), one.name.clone()].into_iter();
        names.chain(player.map(|member| campaign.name_of(member))).map(move |name| (name, one))
    })
}

/// `/character of:`.
pub fn look_at(campaign: &Campaign, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let command = &request.command;
    if command.file.is_some() || command.get("description").or(command.get("change")).is_some() {
        return Err(Refusal::unreadable(format!(
            "{} only looks. Leave it out to change your own character. A GM changes any with {}.",
            code("of:"),
            code("/gm character")
        )));
    }
    let figures = visible(campaign, &request.caller);
    let found = names::find("character", command.need("of")?, by_name(campaign, &figures));
    let figure = found.map_err(|error| match error {
        names::NameError::Ambiguous { .. } => error.into(),
        _ => Refusal::not_now("You see nobody of that name."),
    })?;
    Ok(Message::card(figure.card(campaign)).with_buttons([look_button(campaign)]).into())
}

fn look_button(campaign: &Campaign) -> Button {
    Action::run("character of:?").button(campaign.id, "Look at…", Weight::Quiet)
}

/// `/character`.
pub fn own(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (command, campaign) = (&request.command, &tx.campaign);
    let is_bare = command.options.is_empty() && command.file.is_none();
    let seat = match request.caller.seat(campaign) {
        Ok(seat) => seat,
        Err(_) if is_bare && request.caller.is_gm(campaign) => return Ok(list(tx)),
        Err(_) if request.caller.is_gm(campaign) => {
            let why = format!("You have no seat. Name a character with {}.", code("/gm character"));
            return Err(Refusal::not_yours(why));
        }
        Err(_) if is_bare => {
            let message = Message::text("You have no seat, and so no character of your own.");
            tx.ending = Ending::Discard;
            return Ok(message.with_buttons([look_button(&tx.campaign)]).into());
        }
        Err(refusal) => return Err(refusal),
    };
    let profile =
        Profile { figure: Figure::of(campaign, seat), line: "character".into(), shown: true };
    match command.get("change") {
        Some(DESCRIBE) => Ok(profile.form(campaign)),
        Some(answer @ (ACCEPT | DISCARD)) => settle_offer(tx, seat, answer == ACCEPT, &profile),
        _ => {
            let is_changed = change(tx, profile.figure.who(), command)?;
            Ok(profile.reply(&tx.campaign, is_changed))
        }
    }
}

/// `/gm character`.
pub fn any(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (command, campaign) = (&request.command, &tx.campaign);
    let asks_form = command.get("change") == Some(DESCRIBE);
    let Some(name) = command.get("name") else {
        return match command.file.is_some() || command.get("description").is_some() {
            true => Err(Refusal::Missing("name".into())),
            false if asks_form => Ok(form(campaign, "gm character", vec![name_box()], None)),
            false => Ok(list(tx)),
        };
    };
    let figure = named(campaign, name)?;
    let shown = figure.seat.is_none() || visible(campaign, &request.caller).contains(&figure);
    let line = format!("gm character name:{}", Pick::of(&figure.label(campaign)));
    let profile = Profile { figure, line, shown };
    let Figure { name, seat } = &profile.figure;
    let is_new = !character::everyone(campaign).contains(&profile.figure);
    if is_new && command.file.is_none() && command.get("description").is_none() {
        let boxes = vec![FormBox { value: Some(plain(name)), ..name_box() }];
        return match request.caller.sent_form() {
            true => Err(Refusal::Missing("description".into())),
            false => Ok(form(campaign, "gm character", boxes, None)),
        };
    }
    if asks_form {
        let line =
            seat.map_or_else(|| "gm character".into(), |it| format!("gm character name:#{}", it.0));
        // A form's id cannot hold a pick, so a name that no seat has goes in a box.
        let boxes = seat.is_none().then(|| FormBox { value: Some(plain(name)), ..name_box() });
        let about = profile.figure.look(campaign).about.filter(|_| shown);
        return Ok(form(campaign, &line, boxes.into_iter().collect(), about));
    }
    let is_changed = change_as_gm(tx, &profile.figure, command)?;
    let is_gone = !character::everyone(&tx.campaign)
        .iter()
        .any(|one| one.who() == profile.figure.who() || names::same(&one.name, name));
    Ok(if is_gone {
        Reply::text("✅ That character has nothing left to show.")
    } else {
        profile.reply(&tx.campaign, is_changed)
    })
}

/// Only a whole name finds a character, since any other makes a new one.
fn named(campaign: &Campaign, typed: &str) -> Result<Figure, Refusal> {
    if reference(typed).is_some() {
        return Ok(Figure::of(campaign, campaign.find_seat(typed)?));
    }
    let everyone = character::everyone(campaign);
    let is_it = |(name, _): &(String, &Figure)| plain(name) == typed || names::same(name, typed);
    let exact: Vec<_> = by_name(campaign, &everyone).filter(is_it).collect();
    if exact.is_empty() {
        return Ok(Figure { name: shorten(typed.trim(), MAX_NAME_CHARS), seat: None });
    }
    Ok(names::find("character", typed, exact)?.clone())
}

fn change_as_gm(tx: &mut CampaignTx, figure: &Figure, command: &Command) -> Result<bool, Refusal> {
    let before = tx.campaign.state.cast.get(figure.who()).cloned().unwrap_or_default();
    // In the lobby a seat may yet be left, and what the GM gives is for whoever plays that part.
    let is_for_part = !tx.campaign.state.started || figure.seat.is_none();
    let who = if is_for_part { Who::Named(&figure.name) } else { figure.who() };
    if !change(tx, who, command)? {
        return Ok(false);
    }
    let Some(seat) = figure.seat else {
        tx.record(Act::Gm { what: "The GM changed a character's description or portrait.".into() });
        return Ok(true);
    };
    let dropped = command.get("change");
    if is_for_part && before != Character::default() {
        tx.campaign.state.cast.change(figure.who(), |one| {
            one.about.take_if(|_| {
                command.get("description").is_some() || dropped == Some(DROP_DESCRIPTION)
            });
            one.portrait.take_if(|_| command.file.is_some() || dropped == Some(DROP_PORTRAIT));
        });
    }
    let what = format!("The GM changed the description or portrait of {}.", figure.name);
    tx.record(Act::Gm { what });
    if tx.campaign.holder(seat).member().is_some_and(|member| Some(member) != tx.author) {
        let see = code("/character");
        tx.alert(
            seat,
            Card::note(format!("📋 The GM has changed how your character looks. See {see}.")),
        );
    }
    Ok(true)
}

/// Does what the options ask, and says whether they ask anything.
fn change(tx: &mut CampaignTx, who: Who, command: &Command) -> Result<bool, Refusal> {
    let (about, dropped) = (command.get("description"), command.get("change"));
    if about.is_none() && dropped.is_none() && command.file.is_none() {
        tx.ending = Ending::Discard;
        return Ok(false);
    }
    if about.is_some_and(|about| about.chars().count() > MAX_DESCRIPTION_CHARS) {
        return Err(Refusal::unreadable(format!(
            "A description can have at most {MAX_DESCRIPTION_CHARS} characters. Shorten it, and send \
             it again."
        )));
    }
    if !tx.campaign.state.cast.has_room_for(who) {
        let why = format!("At most {MAX_NAMED} characters can be described, besides the players'.");
        return Err(Refusal::not_now(why));
    }
    let portrait = uploads::attached(tx, command, Use::Portrait)?;
    let cast = &mut tx.campaign.state.cast;
    match dropped {
        None => {}
        Some(DROP_DESCRIPTION) => cast.change(who, |one| one.about = None),
        Some(DROP_PORTRAIT) => cast.change(who, |one| one.portrait = None),
        Some(_) => {
            let all = either([DESCRIBE, DROP_DESCRIPTION, DROP_PORTRAIT].map(bold));
            return Err(Refusal::unreadable(format!("{} can be {all}.", code("change:"))));
        }
    }
    if let Some(about) = about {
        cast.describe(who, about);
    }
    if let Some(portrait) = portrait {
        cast.set_portrait(who, portrait);
    }
    Ok(true)
}

/// Asks whether a picture that came by DM is the portrait. It is kept until the answer or the next.
pub fn offer(tx: &mut CampaignTx, caller: &Caller, sent: &Command) -> Result<Reply, Refusal> {
    let seat = caller.seat(&tx.campaign)?;
    let picture = uploads::attached(tx, sent, Use::Portrait)?;
    let title = faces::speaker(&tx.campaign.title_of(seat), picture.as_deref());
    tx.campaign.state.cast.change(Who::Seat(seat), |one| {
        tx.uploads.erase(&std::mem::replace(&mut one.offered, picture).unwrap_or_default());
    });
    let card = Card::new(title)
        .line("Shall this be your portrait? It is shown whenever you speak.")
        .line(small("The bot reads no orders or lists from a picture."));
    let button = |answer, label, weight| {
        Action::run(format!("character change:{answer}")).button(tx.campaign.id, label, weight)
    };
    let buttons = [
        button(ACCEPT, "Use as my portrait", Weight::Go),
        button(DISCARD, "No, erase it", Weight::Quiet),
    ];
    Ok(Message::card(card).with_buttons(buttons).into())
}

fn settle_offer(
    tx: &mut CampaignTx,
    seat: Seat,
    accepted: bool,
    profile: &Profile,
) -> Result<Reply, Refusal> {
    let (cast, who) = (&mut tx.campaign.state.cast, Who::Seat(seat));
    let why = "That picture is no longer waiting. Send it again.";
    let offered = cast.get(who).and_then(|one| one.offered.clone());
    let offered = offered.ok_or_else(|| Refusal::not_now(why))?;
    cast.change(who, |one| one.offered = None);
    if !accepted {
        tx.uploads.erase(&offered);
        return Ok(
            Reply::from(Message::card(Card::note("✅ The bot has erased its copy."))).replacing()
        );
    }
    cast.set_portrait(who, offered);
    Ok(profile.reply(&tx.campaign, true))
}

/// The GM's way in.
fn list(tx: &mut CampaignTx) -> Reply {
    tx.ending = Ending::Discard;
    let card = Card::new("🎭 Characters").line(format!(
        "Anyone that a player plays or you speak as can have a description and a portrait. Attach \
         a portrait to {}.",
        code("/gm character name: portrait:")
    ));
    let has_any = tx.author_sees_all() || !character::everyone(&tx.campaign).is_empty();
    let buttons = [
        (has_any, "gm character name:?", "Pick one…", Weight::Main),
        (true, "gm character change:describe", "New character…", Weight::Quiet),
    ];
    Message::card(card).with_buttons(buttons_where(tx.campaign.id, &buttons)).into()
}

fn name_box() -> FormBox {
    let (name, hint) = ("name".to_owned(), "The name that you speak as".to_owned());
    FormBox { name, hint, value: None, many_lines: false, required: true }
}

/// Asks for a description, after any other boxes.
fn form(campaign: &Campaign, line: &str, mut boxes: Vec<FormBox>, about: Option<&str>) -> Reply {
    boxes.push(FormBox {
        name: "description".to_owned(),
        hint: format!(
            "What others see and know of them, in up to {MAX_DESCRIPTION_CHARS} characters"
        ),
        value: about.map(plain),
        many_lines: true,
        required: true,
    });
    let form =
        Form { id: Action::run(line).id(campaign.id), title: "Describe a character".into(), boxes };
    Reply {
        form: Some(form),
        ..Reply::text(format!("Fill in the form, or add {}.", code("description:")))
    }
}

/// A character as whoever may change it sees it.
struct Profile {
    figure: Figure,
    /// The command line that names it.
    line: String,
    /// A GM with a seat may change a character whom she may not look at.
    shown: bool,
}

impl Profile {
    fn form(&self, campaign: &Campaign) -> Reply {
        form(campaign, &self.line, Vec::new(), self.figure.look(campaign).about)
    }

    fn reply(&self, campaign: &Campaign, is_changed: bool) -> Reply {
        let is_own = self.line == "character";
        let how = match is_own {
            true => {
                format!("send the bot a picture by DM, or use {}", code("/character portrait:"))
            }
            false => format!("use {}", code("/gm character name: portrait:")),
        };
        let card = match self.shown {
            true => self.figure.card(campaign),
            false => {
                Card::new(&self.figure.name).line("You have a seat, and cannot see them from it.")
            }
        };
        let look = if is_own {
            campaign.state.cast.look(self.figure.who())
        } else {
            self.figure.look(campaign)
        };
        let changes = [
            (true, DESCRIBE, "Describe…", Weight::Main),
            (
                self.shown && look.about.is_some(),
                DROP_DESCRIPTION,
                "Drop description",
                Weight::Quiet,
            ),
            (self.shown && look.portrait.is_some(), DROP_PORTRAIT, "Drop portrait", Weight::Quiet),
        ];
        let buttons = changes.into_iter().filter(|(is_shown, ..)| *is_shown).map(
            |(_, change, label, weight)| {
                Action::run(format!("{} change:{change}", self.line)).button(
                    campaign.id,
                    label,
                    weight,
                )
            },
        );
        let text = if is_changed { "✅ Saved.".to_owned() } else { String::new() };
        let message =
            Message { text, ..Message::card(card.line(small(format!("For a portrait, {how}.")))) };
        let buttons = buttons.chain(is_own.then(|| look_button(campaign)));
        Reply { replaces: is_changed, ..message.with_buttons(buttons).into() }
    }
}
