//! The table at a prompt, for one person against the computer or several at one keyboard.

use std::path::Path;

use rustyline::DefaultEditor;

use super::printer::Printer;
use super::{Table, run_line};
use crate::referee::Failure;
use crate::rules::computer::Strength;
use crate::rules::seam::Refusal;
use crate::text::{names, plain};

const YOU: &str = "you";

/// A game against the computer that needs no setting up.
pub struct Solo<'a> {
    /// A built-in scenario's name, or a file.
    pub scenario: &'a str,
    pub side: Option<&'a str>,
    pub strength: Strength,
}

const GUIDE: &str =
    "Type a command such as /help, an order such as \"move Sakai\", or a button's number.
\"wait\" runs the clock to the next deadline, and \"quit\" ends. Nothing is saved.";
const SHARED_GUIDE: &str = "Start with: /campaign create scenario:tsuke
To act as someone else, put their name first: ann: /join side:Prince";

pub async fn prompt(
    table: &mut Table,
    printer: &mut Printer,
    solo: Option<Solo<'_>>,
) -> anyhow::Result<()> {
    println!("{GUIDE}");
    let mut who = if solo.is_some() { YOU } else { "gm" }.to_owned();
    match solo {
        Some(solo) => {
            set_up(table, &solo)
                .await
                .map_err(|failure| anyhow::anyhow!(plain(&failure.to_string())))?;
            printer.only_for = Some(YOU.to_owned());
        }
        None => println!("{SHARED_GUIDE}"),
    }
    let (mut editor, mut mark) = (DefaultEditor::new()?, 0);
    loop {
        printer.catch_up(table).await;
        let buttons = latest_buttons(table, &who);
        print_buttons(&buttons);
        let Ok(typed) = editor.readline(&format!("{who}> ")) else { return Ok(()) };
        let typed = typed.trim();
        editor.add_history_entry(typed)?;
        let first = typed.split_whitespace().next().unwrap_or_default();
        let button =
            typed.parse::<usize>().ok().and_then(|number| buttons.get(number.checked_sub(1)?));
        let done = match (first, button) {
            ("", _) => Ok(()),
            ("quit" | "exit", _) => return Ok(()),
            (_, Some((_, id))) => {
                table.press_once(&who, id).await.map(drop).map_err(|failure| failure.to_string())
            }
            ("wait", _) if typed == "wait" => {
                next_deadline(table).await.map_err(|failure| failure.to_string())
            }
            ("wait" | "dice" | "cards" | "expect" | "mark" | "channel", _) => {
                run_line(table, typed, &mut mark).await.map(drop)
            }
            (verb @ ("fill" | "edit"), _) => run_line(
                table,
                &format!("{who} {verb}s {}", typed[first.len()..].trim()),
                &mut mark,
            )
            .await
            .map(drop),
            _ => {
                let named = first
                    .strip_suffix(':')
                    .filter(|name| !name.is_empty() && !name.starts_with('/'));
                if let Some(name) = named.filter(|_| printer.only_for.is_none()) {
                    name.clone_into(&mut who);
                }
                let line =
                    if named.is_some() { typed.to_owned() } else { format!("{who}: {typed}") };
                run_line(table, &line, &mut mark).await.map(drop)
            }
        };
        if let Err(why) = done {
            println!("{}", plain(&why));
        }
    }
}

/// A clock or a receipt only leads to the card, so the card's own buttons come before theirs.
fn latest_buttons(table: &Table, who: &str) -> Vec<(String, String)> {
    let own = table.said.iter().rev().filter(|said| said.is_for(who));
    let mut all = own.map(super::Said::controls).filter(|controls| !controls.is_empty()).peekable();
    let latest = all.peek().cloned().unwrap_or_default();
    all.find(|controls| controls.len() > 3 || controls[0].0 != "My orders").unwrap_or(latest)
}

fn print_buttons(buttons: &[(String, String)]) {
    let (mut line, mut heading) = (String::new(), "");
    for ((label, _), number) in buttons.iter().zip(1..) {
        let (menu, label) = label.split_once(": ").unwrap_or(("", label));
        if (menu != heading || line.chars().count() + label.chars().count() > 90)
            && !line.is_empty()
        {
            println!("{}", std::mem::take(&mut line));
        }
        if std::mem::replace(&mut heading, menu) != menu && !menu.is_empty() {
            line = format!("  {menu}:");
        }
        line += &format!("  [{number}] {label}");
    }
    if !line.is_empty() {
        println!("{line}");
    }
}

async fn next_deadline(table: &mut Table) -> Result<(), Failure> {
    let deadline = table.referee.next_deadline(table.campaign().await?).await?;
    let deadline = deadline.ok_or_else(|| Refusal::not_now("No clock is running."))?;
    table.wait(deadline - table.referee.now()).await
}

/// An unseen GM makes the campaign, seats the person, and fills the other seats with computers.
async fn set_up(table: &mut Table, solo: &Solo<'_>) -> Result<(), Failure> {
    async fn must(table: &mut Table, who: &str, typed: &str) -> Result<(), Failure> {
        let reply = table.say(who, typed).await?;
        if reply.refused { Err(Refusal::not_now(reply.message.text).into()) } else { Ok(()) }
    }
    let option = if Path::new(solo.scenario).is_file() { "file" } else { "scenario" };
    must(table, "gm", &format!("/campaign create {option}:{}", solo.scenario)).await?;
    must(table, "gm", "/campaign option name:idle_turns value:0").await?;
    let (game, _) = table.referee.peek(table.campaign().await?).await?;
    let (sides, lineup) = (game.sides(), game.lineup());
    let name = |index: usize| sides.get(index).map_or("", |side| side.name.as_str());
    let own = solo
        .side
        .map(|side| names::position("side", side, sides.iter().map(|side| &side.name)))
        .transpose()?;
    let own = own.or(lineup.first().map(|(side, _)| side.index())).unwrap_or(0);
    must(table, YOU, &format!("/join side:{} accept:true", name(own))).await?;
    let taken = lineup.iter().position(|(side, _)| side.index() == own);
    for (_, (side, role)) in lineup.iter().enumerate().filter(|(index, _)| Some(*index) != taken) {
        must(
            table,
            "gm",
            &format!(
                "/gm computer side:{} role:{role} strength:{}",
                name(side.index()),
                solo.strength.name()
            ),
        )
        .await?;
    }
    table.said.clear();
    must(table, "gm", "/campaign start").await
}
