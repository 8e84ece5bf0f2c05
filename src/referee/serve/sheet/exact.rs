//! Text that is exactly a button's label, or a command.

use super::meant::{Meant, Outcome, distinct};
use super::table::Table;
use crate::referee::line;
use crate::referee::present::{panel, practice};
use crate::referee::protocol::Reply;
use crate::report::{Button, Weight};
use crate::rules::reading::{Item, Line, Sense, is_small, keys};
use crate::rules::seam::{Choice, Command, Label, MenuEntry, MenuId, Refusal, Viewer};
use crate::text::{names, plain};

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

/// The labels of the orders on the seat's card.
pub fn labels(table: &Table) -> Vec<String> {
    let orders = table.entries().iter().filter(|entry| matches!(entry, MenuEntry::Order(_)));
    // The list of orders to take back is labelled with those orders.
    let orders = orders.map(label_of).filter(|label| !panel::takes_back(label));
    orders.map(|label| label.text.clone()).collect()
}

/// The answer to a message that is the label of a button which only a tap can work.
pub fn needs_a_tap(table: &Table, text: &str) -> Option<Reply> {
    let (campaign, words) = (table.campaign, keys(text));
    let forms = panel::forms(campaign, table.view()).into_iter();
    let forms = forms.map(|(action, label)| action.button(campaign.id, label.text, Weight::Main));
    let mut buttons = forms.chain(practice::card_button(campaign, table.seat));
    let button = buttons.find(|button| keys(&plain(&button.label)) == words)?;
    Some(to_tap(button))
}

/// Only a tap can open a form.
pub fn to_tap(button: Button) -> Reply {
    Reply::text("That takes a tap. Here is its button:").with_buttons([button])
}

/// What a line means if it is exactly a button's label, or a command that is no sentence.
pub fn exactly(table: &Table, line: &Line, open: &MenuId) -> Option<Outcome> {
    if !line.may_be_exact {
        return None;
    }
    let is_read = |item: &Item| matches!(item.sense, Sense::Order(_) | Sense::Talk(_));
    let is_sentence = line.items.iter().all(is_read);
    let in_open = (*open != MenuId::TOP).then(|| {
        let view = table.campaign.game.view_at(Viewer::Seat(table.seat), open);
        panel::entries(table.campaign, view.as_ref())
    });
    let in_open = in_open.map(|entries| labelled(line.typed, &entries)).filter(|it| !it.is_empty());
    // Under `strict_orders` a button is not sealed, and a typed order is.
    if let [meant] = &in_open.unwrap_or_else(|| labelled(line.typed, table.entries()))[..]
        && !(is_sentence && table.vocabulary.takes_as_written)
    {
        return Some(Outcome::Sure(meant.clone()));
    }
    let has_option = names_an_option(table, line.typed);
    if is_sentence && !has_option {
        return None;
    }
    match command(table, line.typed).filter(|_| has_option || !table.vocabulary.takes_as_written) {
        Some(Ok(meant)) => Some(Outcome::Sure(meant)),
        Some(Err(refusal)) if has_option && !is_sentence => Some(Outcome::refused(refusal)),
        _ => None,
    }
}

pub fn labelled(typed: &str, entries: &[MenuEntry<Choice>]) -> Vec<Meant> {
    let words = keys(typed);
    // Two names may fold alike, so which one is meant is left to the reader.
    let foreign = |text: &str| {
        text.to_lowercase().replace(|it: char| it.is_ascii() || !it.is_alphabetic(), "")
    };
    let fits = |entry: &&MenuEntry<Choice>| {
        let label = label_of(entry);
        is_label(label, &words)
            && foreign(typed) == foreign(&plain(&label.text))
            && !(panel::takes_back(label) && words == keys(&plain(&label.text)))
    };
    distinct(entries.iter().filter(fits).map(|entry| match entry {
        MenuEntry::Order(choice) => Meant::order(choice.clone()),
        MenuEntry::Link(link) => Meant::Menu(link.clone()),
    }))
}

fn names_an_option(table: &Table, typed: &str) -> bool {
    let named = |command: Command| {
        command.options.iter().any(|(name, _)| typed.to_lowercase().contains(&format!("{name}:")))
    };
    typed.starts_with('/')
        || typed.contains(':') && line::order(table.campaign.game.info(), typed).is_ok_and(named)
}

/// Reads text as a verb and its options. `None` if it starts with no verb.
pub fn command(table: &Table, typed: &str) -> Option<Result<Meant, Refusal>> {
    let info = table.campaign.game.info();
    let (verb, rest, is_in_full) = line::verb_of(info, typed)?;
    let mut usages = table.vocabulary.usages.iter();
    let is_grave = usages.any(|usage| usage.verb == verb && usage.is_grave);
    let is_name = || table.vocabulary.names.iter().any(|name| names::same(&name.value, rest));
    // "Attack me" does not name Merlin.
    let is_talk = !keys(rest).is_empty()
        && keys(rest).iter().all(|key| is_small(key) && key != "all")
        && !is_name();
    let first = keys(typed).into_iter().next().unwrap_or_default();
    if is_talk || !is_in_full && (is_grave || rest.is_empty() || is_small(&first)) {
        return None;
    }
    let read = line::order(info, typed).and_then(|command| table.read(command));
    let is_warned = |meant: &Meant| match meant {
        Meant::Order(choice, _) => table.view().warning(&choice.order).is_some(),
        _ => false,
    };
    (is_in_full || read.as_ref().is_ok_and(|meant| !is_warned(meant))).then_some(read)
}
