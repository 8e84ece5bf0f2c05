//! Discord's limits on what is sent, written from its documentation and apart from the bot's own
//! figures.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::rest::Refusal;
use super::world::{list, number, text};

pub fn ensure(holds: bool, wanted: &str) -> Result<(), Refusal> {
    if holds {
        Ok(())
    } else {
        Err(Refusal(400, 50035, format!("Invalid Form Body: Discord wants {wanted}")))
    }
}

pub fn length(value: &Value, allowed: RangeInclusive<usize>) -> Result<usize, Refusal> {
    let length = text(value).trim().chars().count();
    ensure(allowed.contains(&length), &format!("{allowed:?} characters, not {value}"))
        .map(|()| length)
}

fn each(value: &Value, allowed: RangeInclusive<usize>) -> Result<&[Value], Refusal> {
    ensure(allowed.contains(&list(value).len()), &format!("{allowed:?} items, not {value}"))
        .map(|()| list(value))
}

fn unique(items: &[Value], key: &str) -> Result<(), Refusal> {
    let distinct: HashSet<&str> = items.iter().map(|item| text(&item[key])).collect();
    ensure(distinct.len() == items.len(), &format!("each {key} once"))
}

pub fn message(body: &Value, files: &[(String, Vec<u8>)]) -> Result<(), Refusal> {
    let content = length(&body["content"], 0..=2000)?;
    length(&body["nonce"], 0..=25)?;
    // Discord would take this, and ping whomever the text names.
    ensure(
        body["allowed_mentions"]["parse"].as_array().is_some_and(Vec::is_empty),
        "no mention to be parsed",
    )?;
    each(&body["allowed_mentions"]["users"], 0..=100)?;
    ensure(
        files.len() <= 10 && files.iter().all(|file| file.1.len() <= 10 << 20),
        "ten files of 10 MiB",
    )?;
    ensure(list(&body["attachments"]).len() == files.len(), "each file to be listed")?;
    let mut total = 0;
    for embed in each(&body["embeds"], 0..=10)? {
        let mut size = length(&embed["title"], 0..=256)? + length(&embed["description"], 0..=4096)?;
        size += length(&embed["footer"]["text"], 0..=2048)?;
        for field in each(&embed["fields"], 0..=25)? {
            size += length(&field["name"], 1..=256)? + length(&field["value"], 1..=1024)?;
        }
        let picture = text(&embed["image"]["url"]).strip_prefix("attachment://");
        ensure(
            picture.is_none_or(|name| files.iter().any(|file| file.0 == name)),
            "an embed's picture to be sent",
        )?;
        ensure(size > 0 || picture.is_some(), "something in an embed")?;
        total += size;
    }
    ensure(total <= 6000, "6000 characters over all embeds")?;
    ensure(content + total + files.len() > 0, "something in a message")?;
    rows(&body["components"])
}

pub fn modal(data: &Value) -> Result<(), Refusal> {
    length(&data["title"], 1..=45)?;
    length(&data["custom_id"], 1..=100)?;
    each(&data["components"], 1..=5)?;
    rows(&data["components"])
}

fn rows(rows: &Value) -> Result<(), Refusal> {
    let mut all = Vec::new();
    for row in each(rows, 0..=5)? {
        let controls = each(&row["components"], 1..=5)?;
        ensure(
            controls.len() == 1 || controls.iter().all(|it| it["type"] == 2),
            "a menu to have its own row",
        )?;
        all.extend_from_slice(controls);
    }
    for control in &all {
        length(&control["custom_id"], 1..=100)?;
        match number(&control["type"]) {
            2 => drop(length(&control["label"], 1..=80)?),
            3 => {
                length(&control["placeholder"], 0..=150)?;
                for item in each(&control["options"], 1..=25)? {
                    length(&item["label"], 1..=100)?;
                    length(&item["value"], 1..=100)?;
                    length(&item["description"], 0..=100)?;
                }
                unique(list(&control["options"]), "value")?;
            }
            _ => {
                length(&control["label"], 1..=45)?;
                length(&control["placeholder"], 0..=100)?;
                length(&control["value"], 0..=4000)?;
            }
        }
    }
    unique(&all, "custom_id")
}

pub fn suggestions(data: &Value) -> Result<(), Refusal> {
    for choice in each(&data["choices"], 0..=25)? {
        length(&choice["name"], 1..=100)?;
        length(&choice["value"], 1..=100)?;
    }
    Ok(())
}

pub fn commands(commands: &[Value]) -> Result<(), Refusal> {
    ensure(commands.len() <= 100, "100 commands")?;
    for command in commands {
        ensure(command_size(command)? <= 8000, "8000 characters in a command")?;
    }
    unique(commands, "name")
}

/// Checks a command, a subcommand or an option.
fn command_size(node: &Value) -> Result<usize, Refusal> {
    let fit = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_'".contains(c);
    ensure(text(&node["name"]).chars().all(fit), "a name in lower case")?;
    let options = each(&node["options"], 0..=25)?;
    ensure(
        options.is_sorted_by_key(|option| option["required"] != true),
        "required options first",
    )?;
    unique(options, "name")?;
    let own = length(&node["name"], 1..=32)? + length(&node["description"], 1..=100)?;
    options.iter().try_fold(own, |size, option| Ok(size + command_size(option)?))
}
