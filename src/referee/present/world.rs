//! The menu and the forms by which a GM makes a scenario's world her own.

use super::buttons::{Action, Scope, buttons_where};
use super::paging;
use crate::referee::campaign::Campaign;
use crate::report::{Form, FormBox, Item, Message, Weight};
use crate::rules::seam::Card;
use crate::rules::seam::world::{Field, Part};
use crate::rules::world::{Draft, Entry, HEADER, lines};
use crate::text::{bold, capital, code, colour, list, shorten, small};

/// The two parts that every world has.
pub const WAR: &str = "war";
pub const WORDS: &str = "other words";

/// Each field with its option, which is also the name of its box, and a hint.
pub const BOXES: [(Field, &str, &str); 6] = [
    (Field::Name, "names", "Old name = New name"),
    (Field::Short, "short", "Name = Short name"),
    (Field::Title, "titles", "Side = What its leader is called"),
    (Field::Pronouns, "pronouns", "Name = he, she or they"),
    (Field::Colour, "colours", "Name = green, or #0072B2"),
    (Field::Text, "texts", "Name = What is told of it"),
];

const MAX_LINES: usize = 40;
/// A box takes 4,000 characters, and she needs room to type.
const MAX_FILLED: usize = 3200;

/// One form.
pub struct Sheet {
    pub part: &'static str,
    /// From 1.
    pub page: usize,
    label: String,
    detail: String,
    boxes: Vec<FormBox>,
}

/// A part's entries, with each side's colour as it is. A side that cannot be played is left out.
pub fn entries(campaign: &Campaign, draft: &Draft, part: &Part) -> Vec<Entry> {
    let (mut entries, sides) = (draft.entries(part), campaign.game.sides());
    if part.name == Part::SIDES {
        entries.retain_mut(|entry| {
            let side = sides.iter().find(|side| side.name == lines::one_line(entry.name()));
            entry.values.extend(side.map(|side| (Field::Colour, colour::code(side.colour))));
            side.is_some()
        });
    }
    entries
}

fn form_box(name: &str, hint: &str, value: String) -> FormBox {
    let (value, many_lines) = (Some(value).filter(|it| !it.is_empty()), name != HEADER[0]);
    FormBox { name: name.to_owned(), hint: hint.to_owned(), value, many_lines, required: false }
}

/// A text that no box could hold is left out, and so stays as it is unless she writes another.
fn line(entry: &Entry, field: Field) -> String {
    let fitting = Some(lines::line(entry, field)).filter(|line| line.len() <= MAX_FILLED);
    fitting.unwrap_or_else(|| lines::line(entry, Field::Name))
}

fn pages(entries: Vec<Entry>) -> Vec<Vec<Entry>> {
    let (mut pages, mut filled) = (Vec::<Vec<Entry>>::new(), 0);
    for entry in entries {
        // A new name is about as long as the old one.
        let size = line(&entry, Field::Text).len() + entry.label.len();
        filled += size;
        match pages.last_mut().filter(|page| page.len() < MAX_LINES && filled <= MAX_FILLED) {
            Some(page) => page.push(entry),
            None => {
                pages.push(vec![entry]);
                filled = size;
            }
        }
    }
    pages
}

fn sheets_of(campaign: &Campaign, draft: &Draft, part: &Part) -> Vec<Sheet> {
    let pages = pages(entries(campaign, draft, part));
    let sheet = |(page, entries): (usize, &Vec<Entry>)| {
        let filled = |&(field, name, hint): &(Field, &str, &str)| {
            let lines: Vec<String> = entries.iter().map(|entry| line(entry, field)).collect();
            part.key(field).map(|_| form_box(name, hint, lines.join("\n")))
        };
        let of =
            if pages.len() > 1 { format!(", {page} of {}", pages.len()) } else { String::new() };
        let labels: Vec<&str> = entries.iter().map(|entry| entry.label.as_str()).collect();
        Sheet {
            part: part.name,
            page,
            label: capital(part.name) + &of,
            detail: shorten(&labels.join(", "), 60),
            boxes: BOXES.iter().filter_map(filled).collect(),
        }
    };
    (1..).zip(&pages).map(sheet).collect()
}

/// Every form that this GM may open.
pub fn sheets(campaign: &Campaign, draft: &Draft, sees_all: bool) -> Vec<Sheet> {
    let hints = ["What the war is called", "A paragraph for the lobby", "What joiners must accept"];
    let text =
        |key| Some(draft.header(key)).filter(|it| it.len() <= MAX_FILLED).unwrap_or_default();
    let header = HEADER.iter().zip(hints).map(|(key, hint)| form_box(key, hint, text(key).into()));
    let war = Sheet {
        part: WAR,
        page: 1,
        label: "The war's name and blurb".to_owned(),
        detail: shorten(&campaign.state.scenario, 60),
        boxes: header.collect(),
    };
    let parts = campaign.game.world().parts;
    // They are gathered from all the prose, secret or not.
    let may_read = sees_all || parts.iter().all(|part| !part.is_secret);
    let found = draft.other_names().into_iter().filter(|_| may_read).take(MAX_LINES);
    let lines: Vec<String> = found.map(|word| format!("{word} = ")).collect();
    let words = Sheet {
        part: WORDS,
        page: 1,
        label: capital(WORDS),
        detail: "Replace any word in the scenario's texts".to_owned(),
        boxes: vec![form_box(BOXES[0].1, "Old word = New word", lines.join("\n"))],
    };
    let open = parts.iter().filter(|part| sees_all || !part.is_secret);
    let own = open.flat_map(|part| sheets_of(campaign, draft, part));
    [war].into_iter().chain(own).chain([words]).collect()
}

impl Sheet {
    pub fn action(&self) -> Action {
        Action::run(format!("campaign world part:{} page:{}", self.part, self.page))
    }

    /// `typed` is what she sent the last time, if that was refused.
    pub fn form(self, campaign: &Campaign, typed: &[(String, String)]) -> Form {
        let id = self.action().id(campaign.id);
        let as_typed = |filled: FormBox| {
            let typed = typed.iter().find(|(name, _)| *name == filled.name);
            FormBox { value: typed.map(|(_, text)| text.clone()).or(filled.value), ..filled }
        };
        Form { id, title: self.label, boxes: self.boxes.into_iter().map(as_typed).collect() }
    }
}

/// The list of forms, from its `page` on, which is counted from 0.
pub fn menu(campaign: &Campaign, sheets: &[Sheet], page: usize) -> Message {
    let scope = Scope::from(campaign.id);
    let item =
        |sheet: &Sheet| sheet.action().item(&scope, &sheet.label, Some(sheet.detail.clone()));
    let items: Vec<Item> = sheets.iter().map(item).collect();
    let turn_to = |next: usize| Action::run(format!("campaign world page:{}", next + 1));
    let row = |page| paging::list_page(&scope, "Pick what to change…", &items, page, turn_to);
    let parts = campaign.game.world().parts.iter();
    let is_hidden = |part: &&Part| part.is_secret && sheets.iter().all(|it| it.part != part.name);
    let hidden = list(parts.filter(is_hidden).map(|part| part.name));
    let sides = list(campaign.game.sides().into_iter().map(|side| bold(side.name)));
    let card = Card::new(format!("🌍 {}", campaign.state.scenario))
        .line(format!("The sides are {sides}."))
        .line(format!(
            "A form has a line for each thing. Type after the {} of those that you want to change.",
            code("=")
        ))
        .line(small("Everyone keeps their seat. What you type becomes part of the scenario."))
        .lines(
            (!hidden.is_empty() && campaign.people().any(|(_, it)| campaign.is_gm(it)))
                .then(|| small(format!("A GM with a seat is not shown the {hidden}."))),
        );
    let buttons = [
        (true, "gm character", "Portraits", Weight::Quiet),
        (true, "campaign map", "Map picture", Weight::Quiet),
        (true, "campaign option", "Options", Weight::Quiet),
        (true, "campaign scenario", "Fetch as a file", Weight::Quiet),
    ];
    Message { rows: Vec::from_iter(row(page).or_else(|| row(0))), ..Message::card(card) }
        .with_buttons(buttons_where(campaign.id, &buttons))
}
