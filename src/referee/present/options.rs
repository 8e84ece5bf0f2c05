//! The menus by which a GM sets the pace and the options, and what everyone is told of them.

use super::buttons::{Action, Pick, desk_button};
use super::length::{self, Turns};
use super::paging;
use crate::referee::campaign::Campaign;
use crate::referee::campaign::options::{self, TURN};
use crate::referee::timing::Schedule;
use crate::report::{Button, ITEMS_IN_A_MENU, Item, Message, Row, Weight};
use crate::rules::kit::scenario::Rooms;
use crate::rules::seam::{Card, Info};
use crate::text::outline::sections;
use crate::text::{bold, capital, code, from_markdown, small};

/// In a button, the value that opens a form to type one in.
pub const TO_BE_TYPED: &str = "*";

pub const PACE_HINT: &str = "Such as 90m, daily 8pm London, or Mon-Fri 19:00 EST";

const MEANINGS: [(&str, &str); 5] = [
    (TURN, "How long a turn lasts"),
    ("approval", "Joiners give a writing sample, and the GM accepts or declines them"),
    ("rooms", "Whether a side's secrets go to private channels, or by DM"),
    ("idle_turns", "The war pauses after so many rounds in which nobody plays; 0 for never"),
    ("gm_sees_all", "A GM with a seat still sees every secret, and everyone is told"),
];

/// A rule set's option is explained by the last cell of its row in the rulebook.
fn meaning(info: &Info, name: &str) -> Option<String> {
    if let Some((_, meaning)) = MEANINGS.iter().find(|(known, _)| *known == name) {
        return Some((*meaning).to_owned());
    }
    let section = sections(info.rulebook).into_iter().find(|it| it.heading == "Options")?;
    let start = format!("| `{name}` |");
    let row = section.body.lines().find(|line| line.starts_with(&start))?;
    from_markdown(row.rsplit('|').nth(1)?.trim()).into_iter().next()
}

/// The button that leads to [`overview`].
pub fn button(campaign: &Campaign, label: &str) -> Button {
    Action::run("campaign option").button(campaign.id, label, Weight::Quiet)
}

/// Every option with its value, and menus for those that can still be changed.
pub fn overview(campaign: &Campaign) -> Message {
    let (state, all) = (&campaign.state, options::all(campaign));
    let shown = all.iter().filter(|(name, _)| name != TURN);
    let lines = shown.clone().map(|(name, value)| format!("{} = {value}", code(name)));
    let card = Card::new("⚙️ House options").line(length::line(campaign)).lines(lines);
    let item = |(name, value): &(String, String)| {
        let action = Action::run(format!("campaign option name:{}", Pick::of(name)));
        action.item(campaign.id, format!("{name} = {value}"), meaning(campaign.game.info(), name))
    };
    let open = shown.filter(|(name, _)| !state.started || options::is_referees(name));
    let items = open.take(ITEMS_IN_A_MENU).map(item).collect();
    let fixed = state.started.then(|| small("The rules' own options are fixed since the start."));
    let rows = vec![pace_menu(campaign), paging::drop_down("Change an option…", items)];
    Message { rows, ..Message::card(card.lines(fixed)) }.with_buttons([desk_button(campaign.id)])
}

/// The usual paces, each with how long this war would take at it.
pub fn pace_menu(campaign: &Campaign) -> Row {
    let turns = Turns::of(campaign);
    let item = |pace: Schedule| {
        let action = Action::run(format!("campaign option name:{TURN} value:{pace}"));
        action.item(campaign.id, pace.phrase(), Some(capital(&turns.at(pace))))
    };
    let other = to_type(TURN).item(
        campaign.id,
        "Another length, or a time of day…",
        Some(PACE_HINT.to_owned()),
    );
    paging::drop_down(
        "Change the pace…",
        Schedule::USUAL.map(item).into_iter().chain([other]).collect(),
    )
}

fn to_type(name: &str) -> Action {
    Action::run(format!("campaign option name:{} value:{TO_BE_TYPED}", Pick::of(name)))
}

/// One option with what it means, and a menu of values for it.
pub fn one(campaign: &Campaign, name: &str) -> Message {
    let (info, now) = (campaign.game.info(), options::value(campaign, name).unwrap_or_default());
    let meaning = meaning(info, name);
    let card = Card::new(format!("⚙️ {name}")).lines(meaning.clone());
    let mut message = Message::card(card.line(format!("It is {} now.", bold(&now))));
    let mut buttons = Vec::new();
    if name == TURN {
        message.rows.push(pace_menu(campaign));
    } else {
        let item = |value: String| {
            let (name, picked) = (Pick::of(name), Pick::of(&value));
            let detail = (value == now).then(|| "As it is now".to_owned());
            let action = Action::run(format!("campaign option name:{name} value:{picked}"));
            action.item(campaign.id, value, detail)
        };
        let values = options::choices(campaign, name, None).into_iter().take(ITEMS_IN_A_MENU);
        let items: Vec<Item> = values.map(item).collect();
        message.rows.push(paging::drop_down("Set it to…", items));
        buttons.push(to_type(name).button(campaign.id, "Type a value…", Weight::Quiet));
    }
    buttons.extend(meaning.and_then(|meaning| rule_button(campaign, &meaning)));
    buttons.push(button(campaign, "All options"));
    message.with_buttons(buttons)
}

/// Leads to the first numbered rule that a text cites.
fn rule_button(campaign: &Campaign, text: &str) -> Option<Button> {
    let sections = sections(campaign.game.info().rulebook);
    let is_rule =
        |word: &&str| sections.iter().flat_map(|it| &it.rules).any(|it| it.label == *word);
    let rule = text.split(|c: char| !c.is_ascii_alphanumeric()).find(is_rule)?;
    let action = Action::run(format!("rules topic:{rule}"));
    Some(action.button(campaign.id, format!("Read rule {rule}"), Weight::Quiet))
}

/// What a player should know of the way that this campaign is run.
pub fn lines(campaign: &Campaign) -> Vec<String> {
    let house = &campaign.state.house;
    let mut lines = vec![length::line(campaign)];
    lines.extend(house.approval.then(|| "✍️ The GM approves who joins.".to_owned()));
    lines.extend((house.rooms == Rooms::Dm).then(|| "✉️ A side's secrets come by DM.".to_owned()));
    let is_told = |name: &str| name == "approval" || name == "rooms";
    let changed = options::changed(campaign).into_iter().filter(|(name, _)| !is_told(name));
    let changed: Vec<String> =
        changed.map(|(name, value)| format!("{} = {value}", code(name))).collect();
    lines.extend((!changed.is_empty()).then(|| format!("⚙️ Changed: {}.", changed.join(", "))));
    lines
}
