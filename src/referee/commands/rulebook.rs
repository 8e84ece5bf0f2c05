//! `/rules`, which is made from each rule set's page of the manual.

use super::row::Context;
use crate::referee::ids::reference;
use crate::referee::present::buttons::{Action, Scope};
use crate::referee::present::paging;
use crate::referee::protocol::Reply;
use crate::report::{ITEMS_IN_A_MENU, Item, Message, Weight};
use crate::rules::Registry;
use crate::rules::seam::{Card, Command, Info, Refusal};
use crate::text::outline::{Rule, Section, sections};
use crate::text::{bold, from_markdown, list, names, plain, shorten};

const MAX_HITS: usize = 8;

fn numbered_rules(info: &Info) -> impl Iterator<Item = Rule<'static>> {
    sections(info.rulebook).into_iter().flat_map(|section| section.rules)
}

fn has_rule(info: &Info, number: &str) -> bool {
    numbered_rules(info).any(|rule| rule.label == number.to_uppercase())
}

/// The headings of a rulebook's sections, and then the numbers of its rules.
pub fn topics(info: &Info) -> Vec<String> {
    let all = sections(info.rulebook);
    let headings = all.iter().skip(1).map(|section| section.heading.replace('`', ""));
    let rules = all.iter().flat_map(|section| &section.rules);
    headings.chain(rules.map(|rule| rule.label.to_owned())).collect()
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
    let all = sections(info.rulebook);
    let topic = command.get("topic").filter(|topic| !names::same(topic, info.name)).unwrap_or("#0");
    let by_heading =
        || names::position("section", topic, all.iter().map(|section| section.heading)).ok();
    let card = if has_rule(info, topic) {
        search(info, topic, |rule| rule.label == topic.to_uppercase())?
    } else if let Some(Section { heading, body, .. }) =
        reference(topic).or_else(by_heading).and_then(|index| all.get(index))
    {
        Card::new(heading.replace('`', "")).lines(from_markdown(body))
    } else {
        let word = format!(" {}", names::fold(topic));
        search(info, topic, |rule| format!(" {}", names::fold(rule.text)).contains(&word))?
    };
    let item = |(index, section): (usize, &Section)| {
        let heading = section.heading.split(": `").next().unwrap_or(section.heading);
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
fn search(info: &Info, topic: &str, fits: impl Fn(&Rule) -> bool) -> Result<Card, Refusal> {
    let hits: Vec<Rule> = numbered_rules(info).filter(fits).collect();
    if hits.is_empty() {
        let topics = topics(info);
        let near = names::nearest(topic, topics.iter().map(String::as_str));
        let hint = near.map(|near| format!(" Did you mean {near}?")).unwrap_or_default();
        return Err(Refusal::unreadable(format!("No rule of {} mentions that.{hint}", info.name)));
    }
    let more = hits.iter().skip(MAX_HITS).map(|rule| rule.label);
    Ok(Card::new(format!("{}: {}", info.name, shorten(&plain(topic), 60)))
        .lines(hits.iter().take(MAX_HITS).flat_map(|rule| from_markdown(rule.text)))
        .field("See also", [list(more)]))
}
