//! `/rules`, which is made from each rule set's page of the manual.

use super::row::Context;
use crate::referee::ids::reference;
use crate::referee::present::buttons::{Action, Scope};
use crate::referee::present::paging;
use crate::referee::protocol::Reply;
use crate::report::{ITEMS_IN_A_MENU, Item, Message, Weight};
use crate::rules::Registry;
use crate::rules::seam::{Card, Command, Info, Refusal};
use crate::text::{bold, from_markdown, list, names, plain, shorten};

const MAX_HITS: usize = 8;
/// A numbered rule is a list item that starts with its number in bold.
const RULE_START: &str = "- **";

/// A rulebook's opening, then its sections, as heading and Markdown.
fn sections(info: &Info) -> impl Iterator<Item = (&'static str, &'static str)> {
    info.rulebook
        .split("\n## ")
        .map(|section| section.split_once('\n').unwrap_or((section, "")))
        .map(|(heading, body)| (heading.trim_start_matches(['#', ' ']), body))
}

/// The number of the rule that this text starts with.
fn rule_number(text: &str) -> Option<&str> {
    Some(text.strip_prefix(RULE_START)?.split_once("**")?.0)
}

fn has_rule(info: &Info, number: &str) -> bool {
    info.rulebook.contains(&format!("{RULE_START}{}**", number.to_uppercase()))
}

/// The headings of a rulebook's sections, and then the numbers of its rules.
pub fn topics(info: &Info) -> Vec<String> {
    let headings = sections(info).skip(1).map(|(heading, _)| heading.replace('`', ""));
    headings.chain(info.rulebook.lines().filter_map(rule_number).map(str::to_owned)).collect()
}

/// The rule set that is named, or whose rule's number is, or else the campaign's.
pub fn rule_set(context: &Context, command: &Command) -> Result<Option<&'static Info>, Refusal> {
    let all = || context.registry.infos();
    if let Some(game) = command.get("game") {
        return Ok(all().nth(names::position("rule set", game, all().map(|info| info.name))?));
    }
    let topic = command.get("topic").unwrap_or_default();
    let own = context.campaign.map(|campaign| campaign.game.info());
    let named = all().find(|info| names::same(info.name, topic));
    Ok(named.or_else(|| own.into_iter().chain(all()).find(|info| has_rule(info, topic))).or(own))
}

pub fn rules(context: &Context, command: &Command) -> Result<Reply, Refusal> {
    let Some(info) = rule_set(context, command)? else {
        return Ok(which_rulebook(context.registry).into());
    };
    let all: Vec<_> = sections(info).collect();
    let topic = command.get("topic").filter(|topic| !names::same(topic, info.name)).unwrap_or("#0");
    let by_heading =
        || names::position("section", topic, all.iter().map(|(heading, _)| heading)).ok();
    let card = if has_rule(info, topic) {
        search(info, topic, |rule| rule_number(rule) == Some(&topic.to_uppercase()))?
    } else if let Some((heading, body)) =
        reference(topic).or_else(by_heading).and_then(|index| all.get(index))
    {
        Card::new(heading.replace('`', "")).lines(from_markdown(body))
    } else {
        let word = format!(" {}", names::fold(topic));
        search(info, topic, |rule| format!(" {}", names::fold(rule)).contains(&word))?
    };
    let item = |(index, (heading, _)): (usize, &(&str, &str))| {
        let heading = heading.split(": `").next().unwrap_or(heading);
        Action::run(format!("rules game:{} topic:#{index}", info.name)).item(
            Scope::NONE,
            heading,
            None,
        )
    };
    let items: Vec<Item> = all.iter().enumerate().skip(1).take(ITEMS_IN_A_MENU).map(item).collect();
    let footer = "What is marked as a ruling, or as ours, is not in the original game";
    let mut message = Message::card(card.footer(footer));
    if !items.is_empty() {
        message.rows.push(paging::drop_down("Read a section…", items));
    }
    Ok(message.into())
}

fn which_rulebook(registry: &Registry) -> Message {
    let lines = registry.infos().map(|info| format!("{}: {}", bold(info.name), info.about));
    let button = |info: &Info| {
        Action::run(format!("rules game:{}", info.name)).button(
            Scope::NONE,
            info.name,
            Weight::Main,
        )
    };
    Message::card(Card::new("Which rulebook?").lines(lines))
        .with_buttons(registry.infos().map(button))
}

/// The numbered rules that fit, with their tables.
fn search(info: &Info, topic: &str, fits: impl Fn(&str) -> bool) -> Result<Card, Refusal> {
    let whole = |rest: &str| format!("{RULE_START}{}", rest.split("\n#").next().unwrap_or(rest));
    let separator = format!("\n{RULE_START}");
    let hits: Vec<String> =
        info.rulebook.split(&separator).skip(1).map(whole).filter(|rule| fits(rule)).collect();
    if hits.is_empty() {
        let topics = topics(info);
        let near = names::nearest(topic, topics.iter().map(String::as_str));
        let hint = near.map(|near| format!(" Did you mean {near}?")).unwrap_or_default();
        return Err(Refusal::unreadable(format!("No rule of {} mentions that.{hint}", info.name)));
    }
    let more = hits.iter().skip(MAX_HITS).filter_map(|rule| rule_number(rule));
    Ok(Card::new(format!("{}: {}", info.name, shorten(&plain(topic), 60)))
        .lines(hits.iter().take(MAX_HITS).flat_map(|rule| from_markdown(rule)))
        .field("See also", [list(more)]))
}
