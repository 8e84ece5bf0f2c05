//! `/campaign map`: the GM's own picture under the map, and where its places lie on it.

use toml::{Table, Value};

use super::world::set_table;
use crate::referee::bundle::{MAP_LABEL, take_map};
use crate::referee::campaign::{Campaign, world};
use crate::referee::failure::Failure;
use crate::referee::instance::Referee;
use crate::referee::present::buttons::Action;
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::transaction::CampaignTx;
use crate::report::{Attachment, Form, FormBox, ITEMS_IN_A_MENU, Menu, Message, Row, Weight};
use crate::rules::kit::chart::pinning_grid;
use crate::rules::seam::source::unpasted;
use crate::rules::seam::{Diagnostic, Refusal, Viewer};
use crate::store::{self, Connection};
use crate::text::{code, names, plain, shorten, words};

/// In one form, whose box holds 4,000 characters.
const PLACES_IN_A_FORM: usize = 30;
/// More names than this would hide the grid.
const MAX_SHOWN: usize = 60;
const MAX_PINNED: usize = 300;

/// A place, and how far across and down the picture it lies, from 0 to 1.
type Pin = (String, [f64; 2]);

pub async fn map(
    referee: &Referee,
    db: &mut Connection,
    tx: &mut CampaignTx,
    request: &ParsedRequest<'_>,
) -> Result<Reply, Failure> {
    let command = &request.command;
    let removes = command.flag("remove")? == Some(true);
    if tx.campaign.state.started {
        return after_the_start(db, tx, removes).await;
    }
    let text = world::present_text(db, referee.registry(), &tx.campaign).await?;
    let mut keys = map_keys(&text);
    let mut pins = tx.campaign.game.sight(Viewer::Public).pins();
    let (mut done, mut note) = (None, "");
    if let Some(file) = &command.file {
        need_few(&pins)?;
        let (picture, size) = take_map(&file.bytes)?;
        // It was placed on a map of another shape.
        if !keys.contains_key("picture") && keys.remove("water").is_some() {
            note = " The map's drawn water is gone.";
        }
        let file = format!("map.{}", picture.extension());
        let taken: [(&str, Value); 3] = [
            ("file", file.into()),
            ("size", size.to_vec().into()),
            ("id", (&*picture.name).into()),
        ];
        take_picture_from(&mut keys);
        keys.insert(
            "picture".into(),
            Table::from_iter(taken.map(|(key, it)| (key.into(), it))).into(),
        );
        erase_picture(db, tx).await?;
        tx.uploads.add_to_scenario(MAP_LABEL, picture);
        done = Some("The GM gave the map a picture.");
    } else if !keys.contains_key("picture") {
        let how = format!("Give it one with {}.", code("/campaign map picture:"));
        if !command.options.is_empty() {
            return Err(Refusal::not_now(format!("The map has no picture. {how}")).into());
        }
        return Ok(Reply::text(format!(
            "The map can lie on a PNG, JPEG or WebP of your own. {how}"
        )));
    } else if removes {
        take_picture_from(&mut keys);
        erase_picture(db, tx).await?;
        done = Some("The GM took the picture off the map.");
    }
    if let Some(typed) = command.get("pins") {
        need_few(&pins)?;
        repin(&mut pins, typed)?;
        done = done.or(Some("The GM moved places on the map."));
    } else if let (Some(page), None) = (command.number("page")?, done) {
        return Ok(form(&tx.campaign, request, &pins, page as usize)?);
    }
    if let Some(done) = done {
        if !pins.is_empty() && !removes {
            keys.insert("pins".into(), pins.iter().map(written).collect::<Table>().into());
        }
        let document = Table::from_iter([("map".to_owned(), Value::from(keys.clone()))]);
        set_table(referee, db, tx, "map", &document.to_string()).await?;
        tx.announce_gm(done.to_owned());
    }
    let receipt = done.map(|_| format!("✅ Done.{note} ")).unwrap_or_default();
    Ok(Reply::from(sheet(&tx.campaign, &keys, &pins, receipt)).replacing())
}

/// The rules' state is fixed by then, but a picture can always be erased.
async fn after_the_start(
    db: &mut Connection,
    tx: &mut CampaignTx,
    removes: bool,
) -> Result<Reply, Failure> {
    if !removes {
        let remove = code("/campaign map remove:true");
        let why = format!("The map is set before the start. Its picture can go with {remove}.");
        return Err(Refusal::not_now(why).into());
    }
    if erase_picture(db, tx).await? == 0 {
        return Err(Refusal::not_now("The map has no picture.").into());
    }
    tx.announce_gm("The GM took the picture off the map.".to_owned());
    Ok(Reply::text("✅ New maps have the plain ground."))
}

/// Gives how many there were.
async fn erase_picture(db: &mut Connection, tx: &mut CampaignTx) -> store::Result<usize> {
    let mut all = store::pictures::list(db, tx.campaign.id.0).await?;
    all.retain(|(_, label)| label == MAP_LABEL);
    for (number, _) in &all {
        tx.uploads.erase(&words::keyed(&number.to_string(), ""));
    }
    Ok(all.len())
}

fn map_keys(text: &str) -> Table {
    match unpasted(text).parse::<Table>().ok().and_then(|mut all| all.remove("map")) {
        Some(Value::Table(keys)) => keys,
        _ => Table::new(),
    }
}

/// What is measured in its pixels stays so.
fn take_picture_from(keys: &mut Table) {
    if let Some(size) = keys.remove("picture").as_ref().and_then(|it| it.get("size")) {
        keys.entry("size").or_insert(size.clone());
    }
}

fn need_few(pins: &[Pin]) -> Result<(), Refusal> {
    if pins.len() <= MAX_PINNED {
        return Ok(());
    }
    Err(Refusal::not_now(format!(
        "A map of over {MAX_PINNED} places gets its picture and pins in its scenario's file."
    )))
}

fn written((name, shares): &Pin) -> (String, Value) {
    (plain(name), shares.map(|share| format!("{}%", hundredths(share))).to_vec().into())
}

fn hundredths(share: f64) -> f64 {
    (share * 1000.0).round() / 10.0
}

/// Reads lines such as `Keep: 20, 45`, and refuses all of them if any is wrong.
fn repin(pins: &mut [Pin], typed: &str) -> Result<(), Refusal> {
    let mut faults = Vec::new();
    for (number, line) in (1..).zip(typed.lines()).take(MAX_PINNED) {
        for entry in line.split(';').filter(|entry| !entry.trim().is_empty()) {
            let Some((name, shares)) = read_pin(entry) else {
                let cause = format!("\"{}\" is not a pin.", shorten(entry.trim(), 60));
                let hint = "Write a place, and two numbers from 0 to 100: across, and then down.";
                faults.push(Diagnostic::new(Some(number), cause, hint));
                continue;
            };
            match names::position("place", name, pins.iter().map(|(name, _)| name)) {
                Ok(place) => pins[place].1 = shares,
                Err(error) => faults.push(Diagnostic::new(Some(number), error.to_string(), "")),
            }
        }
        if faults.len() >= PLACES_IN_A_FORM {
            break;
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(Refusal::Faults(faults)) }
}

fn read_pin(entry: &str) -> Option<(&str, [f64; 2])> {
    let is_gap = |c: char| c.is_whitespace() || ":=,%[]()".contains(c);
    let (rest, down) = entry.trim_end_matches(is_gap).rsplit_once(is_gap)?;
    let (name, across) = rest.trim_end_matches(is_gap).rsplit_once(is_gap)?;
    let share = |typed: &str| typed.parse().ok().filter(|it| (0.0..=100.0).contains(it));
    let shares = [share(across)?, share(down)?].map(|it: f64| it / 100.0);
    Some((name.trim_end_matches([' ', ':', '=', ',', '[']).trim(), shares))
}

fn form(
    campaign: &Campaign,
    request: &ParsedRequest,
    pins: &[Pin],
    page: usize,
) -> Result<Reply, Refusal> {
    let usage = code("/campaign map pins:Keep 20 45");
    let pins = pins.chunks(PLACES_IN_A_FORM).nth(page.saturating_sub(1));
    let pins = pins.ok_or_else(|| Refusal::not_now("The map has no places on that page."))?;
    let line = |(name, [x, y]): &Pin| format!("{name}: {}, {}", hundredths(*x), hundredths(*y));
    let lines = FormBox {
        name: "pins".into(),
        hint: "Each place: across, then down, from 0 to 100".into(),
        value: Some(pins.iter().map(line).collect::<Vec<_>>().join("\n")),
        many_lines: true,
        required: true,
    };
    let id = request.action_with(&[]).id(campaign.id);
    let form = Form { id, title: "Pin places".into(), boxes: vec![lines] };
    Ok(Reply { form: Some(form), ..Reply::text(format!("Fill in the form, or type {usage}.")) })
}

/// The picture under its grid, or the map itself where there is nothing to pin.
fn sheet(campaign: &Campaign, keys: &Table, pins: &[Pin], mut text: String) -> Message {
    let picture = keys.get("picture").and_then(|picture| {
        Some((picture.get("id")?.as_str()?, picture.get("size")?.clone().try_into().ok()?))
    });
    let button = |line: &str, label, weight| Action::run(line).button(campaign.id, label, weight);
    let (mut buttons, mut message) = (Vec::new(), Message::default());
    if let Some((id, size)) = picture.filter(|_| !pins.is_empty()) {
        text +=
            "Read each place's spot off the grid: the number above it, then the one on its left.";
        let grid = pinning_grid(id, size, &pins[..pins.len().min(MAX_SHOWN)]);
        message.attachments.push(Attachment::Drawing(grid));
        if pins.len() > PLACES_IN_A_FORM {
            message.rows.push(pages(campaign, pins));
        } else {
            buttons.push(button("campaign map page:1", "Pin places", Weight::Main));
        }
        buttons.push(button("map", "See the map", Weight::Quiet));
    } else {
        let map = campaign.game.sight(Viewer::Public).map(None);
        message.attachments.extend(map.map(Attachment::Drawing));
    }
    if picture.is_some() {
        buttons.push(button("campaign map remove:true", "Remove the picture", Weight::Danger));
    }
    Message { text, ..message }.with_buttons(buttons)
}

fn pages(campaign: &Campaign, pins: &[Pin]) -> Row {
    let item = |(page, pins): (usize, &[Pin])| {
        let ends = [&pins[0], &pins[pins.len() - 1]].map(|(name, _)| shorten(name, 40));
        Action::run(format!("campaign map page:{page}")).item(campaign.id, ends.join(" to "), None)
    };
    let items = (1..).zip(pins.chunks(PLACES_IN_A_FORM)).take(ITEMS_IN_A_MENU).map(item).collect();
    Row::Menu(Menu { id: "pins".into(), heading: "Pin places".into(), items })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pin_is_a_name_and_its_last_two_numbers() {
        for typed in ["Camp 2: 25, 50", " Camp 2 25 50", "Camp 2 = [25%,50.0%]"] {
            assert_eq!(read_pin(typed), Some(("Camp 2", [0.25, 0.5])), "{typed}");
        }
        for typed in ["Keep", "Keep: 25", "Keep: 25, 101", "Keep: NaN, 1"] {
            assert_eq!(read_pin(typed), None, "{typed}");
        }
    }
}
