//! The buttons for what DM text may have meant.
//!
//! Such an order need not be on the card, so its button carries its command: `!`, if the answer may
//! take the question's place, then the order's stamp, and then `;verb;option=value`. A name is given by
//! its stamp, so that no id holds anybody's words.

use super::meant::Meant;
use super::table::{Sight, Table};
use crate::referee::ids::stamp;
use crate::referee::present::buttons::{Action, MAX_ID_LENGTH};
use crate::referee::present::panel::{self, turn_stamp};
use crate::referee::protocol::Reply;
use crate::referee::request::Caller;
use crate::referee::request::guards::need_not_ended;
use crate::referee::serve::press;
use crate::referee::transaction::CampaignTx;
use crate::report::{Button, Weight};
use crate::rules::seam::usage::UNIT;
use crate::rules::seam::{Actor, Choice, Command, Label, MenuEntry, Refusal, Vocabulary};
use crate::text::{capital, plain, shorten};

const NAME_STAMP: usize = 5;
const ORDER_STAMP: usize = 10;
/// What an id has before this, at its longest: `1|campaign|y|t|`.
const ID_HEAD: usize = 26;

pub fn button(table: &Table, meant: &Meant, is_sole: bool) -> Option<Button> {
    let campaign = table.campaign;
    let (action, label) = match meant {
        Meant::Order(choice, command) => {
            let packed =
                command.as_ref().map_or(Some(String::new()), |it| pack(table.vocabulary, it))?;
            let id =
                format!("{}{}{packed}", if is_sole { "!" } else { "" }, order_stamp(table, choice));
            (
                Action::Typed(Some(id).filter(|id| ID_HEAD + id.len() < MAX_ID_LENGTH)?),
                label(choice, command.as_ref()),
            )
        }
        Meant::Ready => (Action::Ready(turn_stamp(campaign)), "Ready".to_owned()),
        Meant::Unready => (Action::run("unready"), "Not ready".to_owned()),
        Meant::Undo | Meant::TakeBack(_) | Meant::Menu(_) => return None,
    };
    Some(action.button(campaign.id, shorten(&label, 80), Weight::Main))
}

/// The card's own label, unless that leans on its list, or would hide a piece or an amount.
fn label(choice: &Choice, command: Option<&Command>) -> String {
    let Label { text, menu, .. } = &choice.label;
    let is_hidden = |(option, value): &(String, String)| {
        option == UNIT || value == "true" || value.parse::<u32>().is_ok()
    };
    let is_clear = |command: &&Command| {
        !command.options.iter().any(is_hidden) && (menu.is_none() || text.contains(' '))
    };
    let Some(command) = command.filter(|command| !is_clear(command)) else { return text.clone() };
    let said = |(option, value): &(String, String)| match (option.as_str(), value.as_str()) {
        (UNIT | "mode" | "planned", _) | (_, "") => String::new(),
        (option, "true") => format!(", {option}"),
        ("troops", value) => format!(" with {value}"),
        ("to", value) if value.starts_with(char::is_uppercase) => format!(" to {value}"),
        (
            "to" | "target" | "ally" | "as" | "name" | "clan" | "formation" | "sectors" | "item",
            value,
        ) => format!(" {value}"),
        (option, value) => format!(", {option} {value}"),
    };
    let mut parts: Vec<String> = command.options.iter().map(said).collect();
    parts.sort_by_key(|part| (part.starts_with(','), part.starts_with(" with ")));
    let order = command.verb.clone() + &parts.concat();
    match command.get(UNIT) {
        Some(unit) if command.options.len() == 1 => {
            format!("{unit}: {}", text.rsplit(": ").next().unwrap_or(&order))
        }
        Some(unit) => format!("{unit}: {order}"),

        None => capital(&order),
    }
}

fn order_stamp(table: &Table, choice: &Choice) -> String {
    panel::order_stamp(table.campaign, choice)[..ORDER_STAMP].to_owned()
}

fn name_stamp(name: &str) -> String {
    format!("#{}", &stamp(name)[..NAME_STAMP])
}

/// `None` if a value has words that are no name and might be somebody's own.
fn pack(vocabulary: &Vocabulary, command: &Command) -> Option<String> {
    let is_name = |value: &str| vocabulary.names.iter().any(|name| plain(&name.value) == value);
    let one = |value: &str| {
        let is_plain =
            value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" -".contains(&byte));
        if is_name(value) { Some(name_stamp(value)) } else { is_plain.then(|| value.to_owned()) }
    };
    let mut packed = format!(";{}", command.verb);
    for (option, value) in command.options.iter().filter(|(_, value)| !value.is_empty()) {
        let values =
            if is_name(value) { vec![value.as_str()] } else { value.split(", ").collect() };
        let values: Vec<String> = values.into_iter().map(one).collect::<Option<_>>()?;
        packed += &format!(";{option}={}", values.join(","));
    }
    Some(packed)
}

fn unpack(vocabulary: &Vocabulary, packed: &str) -> Option<Command> {
    let one = |value: &str| {
        let mut names = vocabulary.names.iter().map(|name| plain(&name.value));
        if value.starts_with('#') {
            names.find(|name| name_stamp(name) == value)
        } else {
            Some(value.to_owned())
        }
    };
    let mut parts = packed.split(';');
    let verb = Command::new(parts.next()?);
    parts.try_fold(verb, |command, part| {
        let (option, values) = part.split_once('=')?;
        let values: Vec<String> = values.split(',').map(one).collect::<Option<_>>()?;
        Some(command.with(option, values.join(", ")))
    })
}

/// Gives a button's order, if its command still means just that.
pub fn press(tx: &mut CampaignTx, caller: &Caller, id: &str) -> Result<Reply, Refusal> {
    need_not_ended(&tx.campaign)?;
    let seat = caller.seat(&tx.campaign)?;
    let sight = Sight::default();
    let view = sight.view(&tx.campaign, seat);
    let vocabulary = view.vocabulary();
    let table = Table { campaign: &tx.campaign, seat, vocabulary: &vocabulary, sight: &sight };
    let (is_sole, id) = id.strip_prefix('!').map_or((false, id), |id| (true, id));
    let (wanted, packed) = id.split_once(';').unwrap_or((id, ""));
    let typed = unpack(&vocabulary, packed).and_then(|command| match table.read(command) {
        Ok(Meant::Order(choice, _)) => Some(choice),
        _ => None,
    });
    let listed = table.entries().iter().filter_map(|entry| match entry {
        MenuEntry::Order(choice) => Some(choice.clone()),
        MenuEntry::Link(_) => None,
    });
    let why = "It is too late for that button: its time is up, or things have changed. Write your order again.";
    let choice =
        typed.into_iter().chain(listed).find(|choice| order_stamp(&table, choice) == wanted);
    let choice = choice.ok_or_else(|| Refusal::not_now(why))?;
    // It is answered as the typed order would have been, so that the card stays the only one.
    tx.asked.by_tap = false;
    let reply = press::give(tx, caller, Actor::Seat(seat), view, choice)?;
    Ok(Reply {
        replaces: is_sole || matches!(caller.action(), Some(Action::Confirmed(_))),
        ..reply
    })
}
