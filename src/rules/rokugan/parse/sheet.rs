//! An order sheet, for a program that reads it through the rule set and not through the referee.

use crate::rules::reading::{self, Item, Lexicon, Reading, Sense};
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::order::Order;
use crate::rules::rokugan::text::phrases::{self, NO_CLAN};
use crate::rules::rokugan::view::View;
use crate::rules::seam::usage::UNIT;
use crate::rules::seam::{Refusal, Rules};

/// One order each. An order for several armies is written out for each, and a command with options, or
/// a line with no order of this game, stays whole.
pub fn split(text: &str) -> Vec<String> {
    let vocabulary = phrases::bare_vocabulary(text);
    let lexicon = Lexicon::new(&vocabulary, "", &[]).with_commands(Rokugan::INFO);
    let mut orders = Vec::new();
    for line in reading::read(&lexicon, text).unwrap_or_default() {
        let is_order =
            |item: &Item| matches!(&item.sense, Sense::Order(all) if !all[0].is_for_referee());
        let is_command =
            |(verb, rest): (&str, &str)| rest.contains(':') && lexicon.is_command(verb);
        if !line.items.iter().any(is_order) || line.typed.split_once(' ').is_some_and(is_command) {
            orders.push(line.typed.to_owned());
            continue;
        }
        let is_shared = |typed| line.items.iter().filter(|item| item.typed == typed).count() > 1;
        orders.extend(line.items.iter().map(|item| match &item.sense {
            Sense::Order(readings) if is_shared(item.typed) => {
                let command = &readings[0].command;
                let [unit, to] = [UNIT, "to"].map(|option| command.get(option).unwrap_or_default());
                format!("army {} {} {to}", unit.trim_start_matches(NO_CLAN), command.verb)
            }
            _ => item.typed.to_owned(),
        }));
    }
    orders
}

/// `None` unless the line is one order of this game.
pub fn line(view: &View, line: &str) -> Option<Result<Order, Refusal>> {
    let vocabulary = Rokugan::vocabulary(view);
    let lexicon = Lexicon::new(&vocabulary, "", &[]).with_commands(Rokugan::INFO);
    let items: Vec<_> =
        reading::read(&lexicon, line)?.into_iter().flat_map(|it| it.items).collect();
    let [Item { sense: Sense::Order(readings), .. }] = &items[..] else { return None };
    let read =
        |it: &Reading| it.fault.clone().map_or_else(|| Rokugan::read(view, &it.command), Err);
    let own = readings.iter().filter(|reading| !reading.is_for_referee());
    own.map(read).reduce(Result::or)
}
