//! `/help`, which is made from the command table.

use super::family::{self, Family};
use super::row::Context;
use super::shared_verbs;
use crate::referee::present::buttons::{Action, Scope};
use crate::referee::protocol::Reply;
use crate::referee::request::parsed::usage;
use crate::report::{Message, Weight};
use crate::rules::seam::{Card, Command, Info, Param, Refusal, Verb, Who};
use crate::text::{code, from_markdown, names};

/// The topic of the commands that stand alone.
const PLAYING: &str = "commands";

pub fn topics(families: &[Family]) -> Vec<String> {
    let paths =
        families.iter().flat_map(|family| family.verbs.iter().map(|verb| family.path(verb)));
    let groups = families.iter().map(|family| family.name.unwrap_or(PLAYING).to_owned());
    groups.chain(paths).collect()
}

pub fn help(context: &Context, command: &Command) -> Result<Reply, Refusal> {
    let (families, info) =
        (&context.families, context.campaign.map(|campaign| campaign.game.info()));
    let card = match command.get("topic") {
        Some(typed) => {
            let topics = topics(families);
            topic(families, &topics[names::position("command", typed, &topics)?], info)
        }
        None => None,
    };
    let more = [
        ("help topic:commands", "All commands"),
        ("help topic:campaign", "Campaigns"),
        ("help topic:gm", "GM's desk"),
        ("rules", "Rules"),
    ];
    let scope = context.campaign.map_or(Scope::NONE, |campaign| campaign.id.into());
    let buttons = more.map(|(line, label)| Action::run(line).button(&scope, label, Weight::Quiet));
    Ok(Message::card(card.unwrap_or_else(|| welcome(families, info))).with_buttons(buttons).into())
}

/// A family's commands, or one command's options.
fn topic(families: &[Family], name: &str, info: Option<&Info>) -> Option<Card> {
    if let Some(family) = families.iter().find(|family| family.name.unwrap_or(PLAYING) == name) {
        let entries = family.verbs.iter().filter_map(|verb| entry(family, verb, info));
        return Some(Card::new(family.about).lines(entries));
    }
    let (family, verb) = family::find_in(families, name)?;
    let option = |param: &Param| format!("• {} {}", code(format!("{}:", param.name)), param.about);
    let summary = entry(&family, verb, info).or_else(|| entry(&family, verb, None));
    Some(Card::new(format!("/{name}")).lines(summary).lines(verb.params.iter().map(option)))
}

fn is_shared(family: &Family, verb: &Verb) -> bool {
    family.rules.is_none() && shared_verbs::shared(verb.name).is_some()
}

/// A verb's line, as this rule set has it, or `None` if it lacks the verb.
fn entry(family: &Family, verb: &Verb, info: Option<&Info>) -> Option<String> {
    let shared = match info {
        Some(info) if is_shared(family, verb) => Some(shared_verbs::use_in(info, verb)?),
        _ => None,
    };
    let usage = usage(&family.path(verb), verb, |option| {
        shared.is_none_or(|shared| shared.options.contains(&option))
    });
    Some(format!("{} {}", code(usage), shared.map_or(verb.about, |shared| shared.about)))
}

fn welcome(families: &[Family], info: Option<&'static Info>) -> Card {
    let anywhere = format!(
        "Give orders by button, by command, or as plain text in the bot's DM: only you see the \
         answer. {} shows them, and {} says that you are done.",
        code("/orders"),
        code("/ready")
    );
    let privacy = format!(
        "The bot keeps your id, your name and what you type for it. {} erases them.",
        code("/forget-me")
    );
    let Some(info) = info else {
        let (create, start) = (code("/campaign create"), code("/campaign start"));
        let about = "A channel is a campaign. Players give secret orders, \
                     a timer closes each turn, and the bot posts what happened, with every die.";
        return Card::new("gunbai, the war referee")
            .line(about)
            .field(
                "To host",
                [format!("{create} in a channel, then {start} once friends have joined.")],
            )
            .field("To play", [format!("{} in a campaign's channel. {anywhere}", code("/join"))])
            .field("Your data", [privacy]);
    };
    let is_order = |family: &Family, verb: &Verb| {
        let is_own = family.rules.is_some_and(|own| own.name == info.name);
        verb.who != Who::Gm && (is_own || is_shared(family, verb))
    };
    let orders = families.iter().flat_map(|family| {
        family
            .verbs
            .iter()
            .filter(move |verb| is_order(family, verb))
            .filter_map(move |verb| entry(family, verb, Some(info)))
    });
    Card::new(format!("How to play {}", info.name))
        .lines(info.primer.lines().flat_map(from_markdown))
        .line(anywhere)
        .field("Your orders", orders)
        .field("Your data", [privacy])
}
