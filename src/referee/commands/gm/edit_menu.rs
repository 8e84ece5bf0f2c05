//! `/gm edit` by menus: a piece, one of its fields, and then a value from a list or a form.
//!
//! A button names the piece as any pick does, the field as `#2`, and a value by its key.

use super::pieces::{self, is_prose};
use crate::referee::campaign::Campaign;
use crate::referee::campaign::inbox::key_of;
use crate::referee::campaign::options::numbers_around;
use crate::referee::ids::reference;
use crate::referee::present::buttons::{Action, Pick, Scope};
use crate::referee::present::paging;
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::report::{Form, FormBox, ITEMS_IN_A_MENU, Item, Message, Weight};
use crate::rules::dice::FastRng;
use crate::rules::seam::{Card, Game, Piece, Refusal, Step};
use crate::text::{bold, names, plain, shorten};

/// As a button's value, it opens the form.
const TYPE: &str = "#type";
/// A page's number follows.
const PAGE: &str = "#page";
/// Each is tried on a copy of the game.
const MAX_GUESSES: usize = 120;
const SHOWN_CHARS: usize = 60;

/// What the menus have come to.
pub enum Stage {
    Asks(Reply),
    Has(Piece<usize>, &'static str, String),
}

struct Menu<'a> {
    campaign: &'a Campaign,
    request: &'a ParsedRequest<'a>,
    /// The key of the inbox item that the change is for.
    item: Option<u32>,
}

/// For a GM who sees everything.
pub fn next(
    campaign: &Campaign,
    request: &ParsedRequest,
    item: Option<u32>,
) -> Result<Stage, Refusal> {
    let (menu, command) = (Menu { campaign, request, item }, &request.command);
    let (game, caller) = (campaign.game.as_ref(), &request.caller);
    let Some(name) = command.get("piece") else { return Ok(Stage::Asks(menu.pieces()?)) };
    let fields = || pieces::fields_of(game, name);
    let (piece, field) = match command.get("field") {
        None => return Ok(Stage::Asks(menu.fields(&fields()?))),
        Some(field) => match reference(field) {
            Some(index) => fields()?.into_iter().nth(index).ok_or_else(too_late)?,
            None => pieces::find_field(game, name, field)?,
        },
    };
    let value = match command.get("value") {
        None => return Ok(Stage::Asks(menu.values(&piece, field, 0)?)),
        Some(value) if !caller.pressed() => value.to_owned(),
        Some(TYPE) => return Ok(Stage::Asks(menu.form(&piece, field)?)),
        Some(value) => {
            if let Some(page) = value.strip_prefix(PAGE).and_then(|page| page.parse().ok()) {
                return Ok(Stage::Asks(menu.values(&piece, field, page)?));
            }
            let is_picked = |guess: &String| reference(value) == Some(key_of(guess) as usize);
            guesses(game, &piece, field).into_iter().find(is_picked).ok_or_else(too_late)?
        }
    };
    Ok(Stage::Has(piece, field, value))
}

fn too_late() -> Refusal {
    Refusal::not_now("It is too late for that button: things have changed since it was made.")
}

impl Menu<'_> {
    fn line(&self, piece: &Pick) -> String {
        let item = self.item.map(|key| format!(" item:#{key}")).unwrap_or_default();
        format!("gm edit piece:{piece}{item}")
    }

    fn action(&self, piece: &Pick) -> Action {
        Action::run(self.line(piece))
    }

    fn line_for(&self, piece: &Piece<usize>, field: &str) -> Result<String, Refusal> {
        let all = pieces::fields_of(self.campaign.game.as_ref(), &plain(&piece.name))?;
        let index = all.iter().position(|(_, known)| *known == field).ok_or_else(too_late)?;
        Ok(format!("{} field:#{index}", self.line(&Pick::of(&piece.name))))
    }

    fn now(&self, piece: &Piece<usize>, field: &str) -> String {
        self.campaign.game.field(piece.id, field).unwrap_or_default()
    }

    /// The first page. The picker of options makes the others.
    fn pieces(&self) -> Result<Reply, Refusal> {
        let scope = Scope::from(self.campaign.id);
        let item = |name: String| self.action(&Pick::of(&name)).item(&scope, name, None);
        let items: Vec<Item> =
            pieces::names(self.campaign.game.as_ref()).into_iter().map(item).collect();
        let turn_to = |page| self.action(&Pick::Open(page));
        let row = paging::list_page(&scope, "Which piece", &items, 0, turn_to)
            .ok_or_else(|| Refusal::not_now("There is no piece to edit yet."))?;
        Ok(Message { rows: vec![row], ..Message::text(bold(self.request.verb.about)) }.into())
    }

    fn fields(&self, all: &[(Piece<usize>, &'static str)]) -> Reply {
        let (mut card, mut items) = (Card::default(), Vec::new());
        for (index, (piece, field)) in all.iter().enumerate().take(ITEMS_IN_A_MENU) {
            let now = shorten(&plain(&self.now(piece, field)), SHOWN_CHARS);
            card.title = format!("✏️ {}", piece.name);
            card.lines.push(format!("{}: {now}", bold(field)));
            let action =
                Action::run(format!("{} field:#{index}", self.line(&Pick::of(&piece.name))));
            items.push(action.item(
                self.campaign.id,
                *field,
                Some(now).filter(|now| !now.is_empty()),
            ));
        }
        let mut message = Message::card(card);
        message.rows.extend((!items.is_empty()).then(|| paging::drop_down("Which field", items)));
        let other = self.action(&Pick::Open(0));
        let other = other.button(self.campaign.id, "Another piece…", Weight::Quiet);
        Reply::from(message.with_buttons([other])).replacing()
    }

    fn values(&self, piece: &Piece<usize>, field: &str, page: usize) -> Result<Reply, Refusal> {
        let (scope, game) = (Scope::from(self.campaign.id), self.campaign.game.as_ref());
        let line = self.line_for(piece, field)?;
        let with = |value: String| Action::run(format!("{line} value:{value}"));
        let item = |value: &String| with(format!("#{}", key_of(value))).item(&scope, value, None);
        let items: Vec<Item> = choices(game, piece, field).iter().map(item).collect();
        let turn_to = |next| with(format!("{PAGE}{next}"));
        let Some(row) = paging::list_page(&scope, "Set it to", &items, page, turn_to) else {
            return self.form(piece, field);
        };
        let card = Card::new(format!("✏️ {}", piece.name)).line(format!(
            "{} is {}.",
            bold(field),
            self.now(piece, field)
        ));
        let back = self.action(&Pick::of(&piece.name));
        let buttons = [
            with(TYPE.to_owned()).button(&scope, "Type a value…", Weight::Main),
            back.button(&scope, "Another field…", Weight::Quiet),
        ];
        let message = Message { rows: vec![row], ..Message::card(card) };
        Ok(Reply::from(message.with_buttons(buttons)).replacing())
    }

    fn form(&self, piece: &Piece<usize>, field: &str) -> Result<Reply, Refusal> {
        if self.request.caller.sent_form() {
            return Err(Refusal::Missing("value".to_owned()));
        }
        let value = FormBox {
            name: "value".to_owned(),
            hint: "The new value".to_owned(),
            value: Some(self.now(piece, field)),
            many_lines: is_prose(field),
            required: true,
        };
        let id = Action::run(self.line_for(piece, field)?).id(self.campaign.id);
        let form = Form { id, title: format!("{field} of {}", piece.name), boxes: vec![value] };
        let text = format!("Fill in the form, or type {}.", self.request.usage());
        Ok(Reply { form: Some(form), ..Reply::text(text) })
    }
}

/// The values that a field would take in place of its own. Only a rule set knows which those are,
/// so each guess is tried.
pub fn choices(game: &dyn Game, piece: &Piece<usize>, field: &str) -> Vec<String> {
    let now = game.field(piece.id, field).unwrap_or_default();
    let becomes = |guess: &str| {
        let mut copy = game.copy();
        copy.edit(piece.id, field, guess, &mut Step::unwatched(&mut FastRng::new(0))).ok()?;
        // An edit may take a piece out of the list.
        let moved = copy.pieces().get(piece.id).is_none_or(|after| after.name != piece.name);
        if moved { Some(guess.to_owned()) } else { copy.field(piece.id, field) }
    };
    let mut all = guesses(game, piece, field);
    all.retain(|guess| {
        !names::same(guess, &now) && becomes(guess).is_some_and(|it| names::same(&it, guess))
    });
    all
}

fn guesses(game: &dyn Game, piece: &Piece<usize>, field: &str) -> Vec<String> {
    let now = game.field(piece.id, field).unwrap_or_default();
    if let Ok(number) = now.parse::<u32>() {
        let round = numbers_around(&now).into_iter().filter_map(|round| round.parse().ok());
        let mut all: Vec<u32> =
            round.chain(number.saturating_sub(3)..=number.saturating_add(3)).collect();
        all.sort_unstable();
        all.dedup();
        return all.iter().map(u32::to_string).collect();
    } else if is_prose(field) {
        return Vec::new();
    }
    let (alike, others): (Vec<_>, Vec<_>) =
        game.pieces().into_iter().partition(|other| other.fields == piece.fields);
    let common = ["true", "false", "yes", "no", "none"].map(str::to_owned);
    let sides = game.sides().into_iter().map(|side| side.name);
    let in_use = alike.iter().take(MAX_GUESSES).filter_map(|other| game.field(other.id, field));
    let named = others.iter().chain(&alike).map(|other| other.name.clone());
    let mut seen = std::collections::HashSet::new();
    let all = common.into_iter().chain(sides).chain(in_use).chain(named).map(|guess| plain(&guess));
    all.filter(|guess| !guess.is_empty() && seen.insert(key_of(guess))).take(MAX_GUESSES).collect()
}
