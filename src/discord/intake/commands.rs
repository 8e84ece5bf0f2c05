//! Reads a slash command, whole or half typed.

use std::time::Duration;

use serde_json::{Value, json};
use serenity::all::CommandOptionType;

use super::answer::Submitted;
use super::caller::{Caller, person};
use super::upload;
use crate::discord::incoming::{Attachment, InteractionData};
use crate::discord::rest::Call;
use crate::discord::{Bot, render};
use crate::referee::{Input, Person};
use crate::rules::seam::{Command, Refusal};
use crate::text::{code, unmarked};

/// Suggestions cannot be deferred, and Discord waits three seconds.
const AUTOCOMPLETE_TIMEOUT: Duration = Duration::from_secs(2);
/// Discord's callback type.
const SUGGESTIONS: u8 = 8;

/// What was typed, before any file is fetched.
#[derive(Default)]
struct Typed<'a> {
    command: Command,
    named: Vec<Person>,
    file: Option<&'a Attachment>,
    focused: &'a str,
    names_a_bot: bool,
    /// An option whose person or file Discord has not described.
    unresolved: Option<&'a str>,
}

fn typed(data: &InteractionData) -> Typed<'_> {
    let (path, options) = match data.options.as_deref() {
        Some([sub]) if sub.kind == CommandOptionType::SubCommand => {
            (format!("{} {}", data.name, sub.name), &sub.options)
        }
        _ => (data.name.clone(), &data.options),
    };
    let mut typed = Typed { command: Command::new(&path), ..Typed::default() };
    let resolved = data.resolved.as_ref();
    for option in options.iter().flatten() {
        let mut value = match &option.value {
            Value::Null => continue,
            Value::String(text) => unmarked(text),
            other => other.to_string(),
        };
        if option.focused {
            typed.focused = &option.name;
        }
        let user = resolved.and_then(|it| it.users.get(&value));
        match (option.kind, user, resolved.and_then(|it| it.attachments.get(&value))) {
            (CommandOptionType::User, Some(user), _) => {
                typed.named.push(person(user, resolved.and_then(|it| it.members.get(&value))));
                typed.names_a_bot |= user.bot;
            }
            (CommandOptionType::Attachment, _, Some(file)) => {
                (typed.file, value) = (Some(file), unmarked(&file.filename));
            }
            (CommandOptionType::User | CommandOptionType::Attachment, ..) => {
                typed.unresolved = Some(&option.name);
                continue;
            }
            _ => {}
        }
        typed.command.options.push((option.name.clone(), value));
    }
    typed
}

pub async fn input(
    bot: &Bot,
    caller: &Caller<'_>,
    data: &InteractionData,
    held: &mut upload::Held,
) -> Submitted {
    let Typed { mut command, named, file, names_a_bot, unresolved, .. } = typed(data);
    if !bot.intake.is_command(&command.verb) {
        return Err(Refusal::not_now(
            "That command no longer exists. Restart Discord to get the new list.",
        ));
    }
    if names_a_bot {
        let computer = code("/gm computer");
        return Err(Refusal::unreadable(format!(
            "That is a bot. Name a person, or use {computer} for a computer player."
        )));
    }
    if let Some(option) = unresolved {
        return Err(Refusal::not_now(format!(
            "Discord did not pass on what you gave for {}. Please send the command again.",
            code(option)
        )));
    }
    if let Some(file) = file {
        command.file = upload::fetch(bot, caller, &command.verb, file, held).await?;
    }
    Ok((Input::Command(command), named))
}

pub async fn autocomplete(bot: &Bot, caller: &Caller<'_>, data: &InteractionData) {
    let mut names = Vec::new();
    if bot.intake.may_autocomplete(caller.user.id) {
        let (person, origin, typed) = (caller.person(), caller.origin(bot), typed(data));
        let found = bot.referee.complete_in(
            caller.setting(),
            &person,
            &origin,
            &typed.command,
            typed.focused,
        );
        names = tokio::time::timeout(AUTOCOMPLETE_TIMEOUT, found).await.unwrap_or_default();
    }
    let path = format!("/interactions/{}/{}/callback", caller.id.0, caller.token);
    let body = json!({ "type": SUGGESTIONS, "data": render::suggestions(&names) });
    if let Err(error) = bot.rest.send::<Value>(&Call::post(path, body)).await {
        tracing::debug!("suggestions did not arrive: {error}");
    }
}
