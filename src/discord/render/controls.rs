//! Buttons, menus, forms and suggestions. Their labels are plain text, shortened to fit.

use serenity::all::{
    AutocompleteChoice, ButtonStyle, CreateActionRow, CreateAutocompleteResponse, CreateButton,
    CreateInputText, CreateModal, CreateSelectMenu, CreateSelectMenuKind, CreateSelectMenuOption,
    InputTextStyle,
};

use super::limits;
use super::markup::{chunks, clip, width};
use crate::report::{Button, Form, FormBox, Item, Row, Weight};
use crate::text::{capital, plain};

/// Cuts text to fit a label. A forgotten person's name is blank, which Discord refuses, so a blank
/// label becomes an ellipsis.
fn label(text: &str, max: usize) -> String {
    Some(clip(&plain(text), max)).filter(|label| !label.is_empty()).unwrap_or_else(|| "…".into())
}

fn button(button: &Button) -> CreateButton {
    let style = match button.weight {
        Weight::Main => ButtonStyle::Primary,
        Weight::Quiet => ButtonStyle::Secondary,
        Weight::Go => ButtonStyle::Success,
        Weight::Danger => ButtonStyle::Danger,
    };
    CreateButton::new(&button.id).label(label(&button.label, limits::BUTTON)).style(style)
}

fn item(item: &Item) -> CreateSelectMenuOption {
    let option = CreateSelectMenuOption::new(label(&item.label, limits::CHOICE), &item.id);
    // The rest of a label that had to be cut goes in the line below it.
    let cut = Some(&item.label).filter(|label| width(&plain(label)) > limits::CHOICE);
    let rest = cut.map(|label| plain(label).chars().skip(limits::CHOICE - 1).collect::<String>());
    match item.detail.clone().or(rest) {
        Some(detail) => option.description(label(&detail, limits::CHOICE)),
        None => option,
    }
}

pub fn rows(rows: &[Row]) -> Vec<CreateActionRow> {
    let row = |row: &Row| match row {
        Row::Buttons(buttons) if buttons.is_empty() => None,
        Row::Menu(menu) if menu.items.is_empty() => None,
        Row::Buttons(buttons) => {
            Some(CreateActionRow::Buttons(buttons.iter().map(button).collect()))
        }
        Row::Menu(menu) => {
            let kind =
                CreateSelectMenuKind::String { options: menu.items.iter().map(item).collect() };
            let heading = label(&menu.heading, limits::MENU_HEADING);
            Some(CreateActionRow::SelectMenu(
                CreateSelectMenu::new(&menu.id, kind).placeholder(heading),
            ))
        }
    };
    rows.iter().filter_map(row).collect()
}

pub fn modal(form: &Form) -> CreateModal {
    let row = |part: &FormBox| {
        let style = if part.many_lines { InputTextStyle::Paragraph } else { InputTextStyle::Short };
        let input = CreateInputText::new(
            style,
            label(&capital(&part.name), limits::FORM_LABEL),
            &part.name,
        );
        let input = input.placeholder(label(&part.hint, limits::CHOICE)).required(part.required);
        let value = plain(part.value.as_deref().unwrap_or_default());
        let value = chunks(&value, limits::FORM_BOX, ' ').next();
        CreateActionRow::InputText(value.into_iter().fold(input, CreateInputText::value))
    };
    CreateModal::new(&form.id, label(&form.title, limits::FORM_LABEL))
        .components(form.boxes.iter().map(row).collect())
}

/// A name that is too long is sent as its beginning, which still matches.
pub fn suggestions(names: &[String]) -> CreateAutocompleteResponse {
    let choice = |name: &String| {
        let value = chunks(name.trim(), limits::CHOICE, ' ').next()?;
        Some(AutocompleteChoice::new(label(name, limits::CHOICE), value))
    };
    CreateAutocompleteResponse::new()
        .set_choices(names.iter().filter_map(choice).take(limits::CHOICES).collect())
}
