//! `/help`, which is made from the command table.

use super::family::{self, Family};
use super::row::Context;
use super::shared_verbs;
use crate::referee::campaign::Campaign;
use crate::referee::present::buttons::{Action, Scope};
use crate::referee::present::{hello, lobby, options};
use crate::referee::protocol::Reply;
use crate::referee::request::parsed::usage;
use crate::report::{Message, Weight};
use crate::rules::seam::{Card, Command, Info, Param, Refusal, Verb, Who};
use crate::text::{code, names, small};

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
    let own = info.filter(|info| !info.verbs.is_empty()).map(|info| (info.name, "Every order"));
    let others = [(PLAYING, "All commands"), ("campaign", "Campaigns"), ("gm", "GM's commands")];
    let scope = context.campaign.map_or(Scope::NONE, |campaign| campaign.id.into());
    let button = |line: String, label| Action::run(line).button(&scope, label, Weight::Quiet);
    let topics = own.into_iter().chain(others);
    let buttons = topics.map(|(topic, label)| button(format!("help topic:{topic}"), label));
    let message = match (card, context.campaign) {
        (Some(card), _) => Message::card(card),
        (None, Some(campaign)) => Message::card(how_to_play(families, campaign)),
        (None, None) => Message::card(introduction())
            .with_buttons([hello::create_button(), hello::practice_button()]),
    };
    Ok(message.with_buttons(buttons.chain([button("rules".to_owned(), "Rules")])).into())
}

/// A family's commands, or one command's options.
fn topic(families: &[Family], name: &str, info: Option<&Info>) -> Option<Card> {
    if let Some(family) = families.iter().find(|family| family.name.unwrap_or(PLAYING) == name) {
        if let Some(own) = family.rules {
            let shared = orders(families, own).filter(|(family, _)| family.rules.is_none());
            let all = shared.chain(family.verbs.iter().map(|verb| (family, verb)));
            let entries = all.filter_map(|(family, verb)| entry(family, verb, Some(own)));
            return Some(Card::new(family.about).lines(entries));
        }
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

/// The verbs by which a rule set's players give orders.
fn orders<'a>(
    families: &'a [Family],
    info: &'a Info,
) -> impl Iterator<Item = (&'a Family, &'static Verb)> {
    let all =
        families.iter().flat_map(|family| family.verbs.iter().map(move |verb| (family, verb)));
    all.filter(|(family, verb)| {
        let is_own = family.rules.is_some_and(|own| own.name == info.name);
        let is_taken = is_shared(family, verb) && shared_verbs::use_in(info, verb).is_some();
        verb.who != Who::Gm && (is_own || is_taken)
    })
}

fn introduction() -> Card {
    let (create, start) = (code("/campaign create"), code("/campaign start"));
    let about = "A channel is a campaign. Players give secret orders, \
                 a timer closes each turn, and the bot posts what happened, with every die.";
    let join = format!("{} in a campaign's channel.", code("/join"));
    Card::new("gunbai, the war referee")
        .line(about)
        .field(
            "To host",
            [format!("{create} in a channel, then {start} once friends have joined.")],
        )
        .field("To play", [join].into_iter().chain(everyday()))
}

fn how_to_play(families: &[Family], campaign: &Campaign) -> Card {
    let verbs = orders(families, campaign.game.info());
    let verbs: Vec<String> =
        verbs.map(|(family, verb)| code(format!("/{}", family.path(verb)))).collect();
    let typed = (!verbs.is_empty()).then(|| format!("Orders: {}.", verbs.join(", ")));
    Card::new(format!("How to play {}", campaign.state.name))
        .lines(lobby::primer(campaign))
        .field(
            "In this campaign",
            options::lines(campaign).into_iter().filter(|_| !campaign.is_practice()),
        )
        .field("Commands", typed.into_iter().chain(everyday()))
}

/// What holds in every game.
fn everyday() -> [String; 3] {
    let [orders, ready, unready, notify, practice, forget] =
        ["/orders", "/ready", "/unready", "/notify", "/practice", "/forget-me"].map(code);
    [
        format!(
            "Order by button, by command or by DM: only you see it. {orders} shows yours, \
             {ready} says that you are done, and {unready} takes that back."
        ),
        format!("{notify} sets DMs or pings, and quiet hours. {practice} is a game of your own."),
        small(format!("The bot keeps your id, your name and what you type. {forget} erases them.")),
    ]
}
