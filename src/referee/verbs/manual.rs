//! `/help` and `/rules`, made from the command table and the manual's own pages.

use crate::referee::action::{Action, NO_CAMPAIGN, reference};
use crate::referee::campaign::Campaign;
use crate::referee::commands::{self, Family};
use crate::referee::panel;
use crate::report::{Message, Weight};
use crate::rules::Registry;
use crate::rules::seam::{Card, Command, Info, Refusal, Verb, Who};
use crate::text::{bold, code, from_markdown, names, plain};

const MAX_HITS: usize = 8;

pub fn help_topics(registry: &Registry) -> Vec<String> {
    let families = commands::families(registry);
    let paths =
        families.iter().flat_map(|family| family.verbs.iter().map(|verb| family.path(verb)));
    let groups = families.iter().map(|family| family.name.unwrap_or("commands").to_owned());
    groups.chain(paths).collect()
}

/// A verb as this rule set has it, or `None` if it has not.
fn entry(family: &Family, verb: &Verb, info: Option<&Info>) -> Option<String> {
    let is_shared = family.rules.is_none() && commands::shared(verb.name).is_some();
    let shared = match info.filter(|_| is_shared) {
        Some(info) => Some(info.shared.iter().find(|shared| shared.verb == verb.name)?),
        None => None,
    };
    let usage = commands::usage(&family.path(verb), verb, |option| {
        shared.is_none_or(|shared| shared.options.contains(&option))
    });
    Some(format!("{} {}", code(usage), shared.map_or(verb.about, |shared| shared.about)))
}

pub fn help(
    registry: &Registry,
    command: &Command,
    campaign: Option<&Campaign>,
) -> Result<Message, Refusal> {
    let (info, id) = (
        campaign.map(|campaign| campaign.game.info()),
        campaign.map_or(NO_CAMPAIGN, |campaign| campaign.id),
    );
    let families = commands::families(registry);
    let card = match command.get("topic") {
        None => welcome(&families, info),
        Some(typed) => {
            let topics = help_topics(registry);
            let topic = &topics[names::position("command", typed, &topics)?];
            let group = families.iter().find(|family| family.name.unwrap_or("commands") == topic);
            match (group, commands::find(registry, topic)) {
                (Some(family), _) => Card::new(family.about)
                    .lines(family.verbs.iter().filter_map(|verb| entry(family, verb, info))),
                (None, Some((family, verb))) => Card::new(format!("/{topic}"))
                    .lines(entry(&family, verb, info).or_else(|| entry(&family, verb, None)))
                    .lines(verb.params.iter().map(|param| {
                        format!("• {} {}", code(format!("{}:", param.name)), param.about)
                    })),
                (None, None) => welcome(&families, info),
            }
        }
    };
    let more = [
        ("help topic:commands", "All commands"),
        ("help topic:campaign", "Campaigns"),
        ("help topic:gm", "GM's desk"),
        ("rules", "Rules"),
    ];
    Ok(Message::card(card)
        .with_buttons(more.map(|(line, label)| Action::run(line).button(id, label, Weight::Quiet))))
}

fn welcome(families: &[Family], info: Option<&'static Info>) -> Card {
    let anywhere = format!(
        "Give orders by button, by command, or as plain text in the bot's DM: only you see the answer. {} shows them, and {} says that you are done.",
        code("/orders"),
        code("/ready")
    );
    let privacy = format!(
        "The bot keeps your id, your name and what you type for it. {} erases them.",
        code("/forget-me")
    );
    let Some(info) = info else {
        return Card::new("gunbai, the war referee")
            .line("A channel is a campaign. Players give secret orders, a timer closes each turn, and the bot posts what happened, with every die.")
            .field("To host", [format!("{} in a channel, then {} once friends have joined.", code("/campaign create"), code("/campaign start"))])
            .field("To play", [format!("{} in a campaign's channel. {anywhere}", code("/join"))])
            .field("Your data", [privacy]);
    };
    let is_order = |family: &Family, verb: &Verb| {
        verb.who != Who::Gm
            && family
                .rules
                .map_or(family.name.is_none() && commands::shared(verb.name).is_some(), |own| {
                    own.name == info.name
                })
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

/// A rulebook's opening, then its sections, as heading and Markdown.
fn sections(info: &Info) -> impl Iterator<Item = (&'static str, &'static str)> {
    info.rulebook
        .split("\n## ")
        .map(|section| section.split_once('\n').unwrap_or((section, "")))
        .map(|(heading, body)| (heading.trim_start_matches(['#', ' ']), body))
}

pub fn rule_topics(info: &Info) -> Vec<String> {
    let numbers = info
        .rulebook
        .lines()
        .filter_map(|line| Some(line.strip_prefix("- **")?.split_once("**")?.0));
    sections(info)
        .skip(1)
        .map(|(heading, _)| heading.replace('`', ""))
        .chain(numbers.map(str::to_owned))
        .collect()
}

/// The rule set that is named, or whose rule's number is, or else the campaign's.
pub fn rule_set(
    registry: &Registry,
    command: &Command,
    campaign: Option<&Campaign>,
) -> Result<Option<&'static Info>, Refusal> {
    if let Some(game) = command.get("game") {
        return Ok(registry.infos().nth(names::position(
            "rule set",
            game,
            registry.infos().map(|info| info.name),
        )?));
    }
    let topic = command.get("topic").unwrap_or_default();
    let numbered =
        |info: &&Info| info.rulebook.contains(&format!("- **{}**", topic.to_uppercase()));
    let named = registry.infos().find(|info| names::same(info.name, topic));
    let own = campaign.map(|campaign| campaign.game.info());
    Ok(named.or(own.filter(numbered)).or_else(|| registry.infos().find(numbered)).or(own))
}

pub fn rules(
    registry: &Registry,
    command: &Command,
    campaign: Option<&Campaign>,
) -> Result<Message, Refusal> {
    let Some(info) = rule_set(registry, command, campaign)? else {
        let card = Card::new("Which rulebook?")
            .lines(registry.infos().map(|info| format!("{}: {}", bold(info.name), info.about)));
        let button = |info: &Info| {
            Action::run(format!("rules game:{}", info.name)).button(
                NO_CAMPAIGN,
                info.name,
                Weight::Main,
            )
        };
        return Ok(Message::card(card).with_buttons(registry.infos().map(button)));
    };
    let all: Vec<_> = sections(info).collect();
    let topic = command.get("topic").filter(|topic| !names::same(topic, info.name)).unwrap_or("#0");
    let by_heading =
        || names::position("section", topic, all.iter().map(|(heading, _)| heading)).ok();
    let is_number = info.rulebook.contains(&format!("- **{}**", topic.to_uppercase()));
    let card = match reference(topic)
        .or_else(by_heading)
        .filter(|_| !is_number)
        .and_then(|index| all.get(index))
    {
        Some((heading, body)) => Card::new(heading.replace('`', "")).lines(from_markdown(body)),
        None => search(info, topic, is_number)?,
    };
    let item = |(index, (heading, _)): (usize, &(&str, &str))| {
        let heading = heading.split(": `").next().unwrap_or(heading);
        Action::run(format!("rules game:{} topic:#{index}", info.name)).item(
            NO_CAMPAIGN,
            heading,
            None,
        )
    };
    let items: Vec<_> =
        all.iter().enumerate().skip(1).take(crate::report::ITEMS_IN_A_MENU).map(item).collect();
    let mut message = Message::card(
        card.footer("What is marked as a ruling, or as ours, is not in the original game"),
    );
    message.rows.extend(panel::menu(NO_CAMPAIGN, "Read a section…", &items, 0));
    Ok(message)
}

/// One numbered rule, with its tables, or the rules that hold a word.
fn search(info: &Info, topic: &str, is_number: bool) -> Result<Card, Refusal> {
    let wanted = format!(" {}", names::fold(topic));
    let rules = info
        .rulebook
        .split("\n- **")
        .skip(1)
        .map(|rule| format!("- **{}", rule.split("\n#").next().unwrap_or(rule)));
    let fits = |rule: &String| match is_number {
        true => rule.starts_with(&format!("- **{}**", topic.to_uppercase())),
        false => format!(" {}", names::fold(rule)).contains(&wanted),
    };
    let hits: Vec<String> = rules.filter(fits).collect();
    if hits.is_empty() {
        let topics = rule_topics(info);
        let near = names::nearest(topic, topics.iter().map(String::as_str))
            .map(|near| format!(" Did you mean {near}?"));
        return Err(Refusal::unreadable(format!(
            "No rule of {} mentions that.{}",
            info.name,
            near.unwrap_or_default()
        )));
    }
    let more = hits
        .iter()
        .skip(MAX_HITS)
        .filter_map(|rule| Some(rule.strip_prefix("- **")?.split_once("**")?.0.to_owned()));
    let card = Card::new(format!("{}: {}", info.name, crate::text::shorten(&plain(topic), 60)));
    Ok(card
        .lines(hits.iter().take(MAX_HITS).flat_map(|rule| from_markdown(rule)))
        .field("See also", [crate::text::list(more)]))
}
