//! Gives each interaction and each DM a task of its own. A component's id goes to the referee
//! unread, so nothing is kept in memory and old buttons work after a restart.

use std::future::ready;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::FutureExt;
use serenity::all::InteractionType;

use super::answer::Submitted;
use super::caller::Caller;
use super::queue::{RequestId, admit};
use super::responder::Source;
use super::{catch_up, commands, dm, interaction, upload};
use crate::discord::Bot;
use crate::discord::guilds::GuildEvent;
use crate::discord::incoming::{self, FormPart, Interaction, Message};
use crate::referee::Input;
use crate::rules::seam::Refusal;
use crate::store::Millis;
use crate::text::unmarked;

/// A pin or a link's preview repeats a message's last edit, however old. The record that it has been
/// handled lasts for an hour.
const MAX_EDIT_AGE: Millis = 45 * 60 * 1000;

pub fn receive_edit(bot: &Arc<Bot>, message: Message) {
    if message.edit_id().is_some() && bot.rest.clock.now() - message.written() <= MAX_EDIT_AGE {
        receive_message(bot, message);
    }
}

pub fn receive_message(bot: &Arc<Bot>, message: Message) {
    if message.is_dm_text()
        && let Some(ticket) =
            admit(bot, RequestId(message.request_id()), Some(message.author.id), None)
    {
        let own = bot.clone();
        bot.tasks.spawn(async move {
            dm::handle(&own, &message).await;
            drop(ticket);
        });
    }
}

pub fn receive_interaction(bot: &Arc<Bot>, event: Interaction) {
    let Some(caller) = Caller::of(&event) else {
        return incoming::dropped("an interaction", "it names no user or no channel");
    };
    let person = (event.kind != InteractionType::Autocomplete).then_some(caller.user.id);
    let Some(ticket) = admit(bot, caller.id, person, caller.guild) else { return };
    let own = bot.clone();
    bot.tasks.spawn(async move {
        let (bot, Some(caller)) = (&own, Caller::of(&event)) else { return };
        if AssertUnwindSafe(handle(bot, &caller, &event)).catch_unwind().await.is_err() {
            tracing::error!("the answer to an interaction has crashed");
            let sorry = Refusal::not_now("Something went wrong in the bot. Please try again.");
            interaction::handle(bot, &caller, Source::Command, ready(Err(sorry))).await;
        }
        drop(ticket);
        // Only now, so that checking a person's roles never delays their answer.
        if let (Some(user), Some(guild), Some(member)) = (person, caller.guild, caller.member) {
            let roles = member.roles.clone();
            bot.guild_events.send(GuildEvent::MemberActed { guild, user, roles }).ok();
        }
    });
}

async fn handle(bot: &Arc<Bot>, caller: &Caller<'_>, event: &Interaction) {
    let source = match (event.kind, event.message.as_ref()) {
        (InteractionType::Autocomplete, _) => {
            return commands::autocomplete(bot, caller, &event.data).await;
        }
        (InteractionType::Component, Some(message)) => Source::Press(message),
        (InteractionType::Command | InteractionType::Component, _) => Source::Command,
        (InteractionType::Modal, message) => Source::Form(message),
        _ => return incoming::dropped("an interaction", "it is of an unknown type"),
    };
    // An upload counts until its command has been answered.
    let mut held = upload::Held::default();
    let submitted = async {
        let submitted = input(bot, caller, event, &mut held).await;
        catch_up::before_request(bot, caller.user.id, &submitted).await;
        submitted
    };
    interaction::handle(bot, caller, source, submitted).await;
}

async fn input(
    bot: &Bot,
    caller: &Caller<'_>,
    Interaction { kind, data, .. }: &Interaction,
    held: &mut upload::Held,
) -> Submitted {
    let input = match kind {
        InteractionType::Component => {
            Input::Press(unmarked(data.values.iter().flatten().next().unwrap_or(&data.custom_id)))
        }
        InteractionType::Modal => {
            let filled = data.components.iter().flatten().flat_map(boxes);
            Input::Form(unmarked(&data.custom_id), filled.collect())
        }
        _ => return commands::input(bot, caller, data, held).await,
    };
    Ok((input, Vec::new()))
}

/// The name and the text of each box in a part of a form.
fn boxes(part: &FormPart) -> Vec<(String, String)> {
    let own = part.value.iter().map(|text| (part.custom_id.clone(), unmarked(text)));
    own.chain(part.components.iter().chain(part.component.as_deref()).flat_map(boxes)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_is_found_in_a_row_or_under_a_label() {
        let text = r#"{"type":4,"custom_id":"story","value":"Rain."}"#;
        for part in [format!(r#"{{"components":[{text}]}}"#), format!(r#"{{"component":{text}}}"#)]
        {
            let found = boxes(&serde_json::from_str(&part).unwrap());
            assert_eq!(found, [("story".to_owned(), "Rain.".to_owned())]);
        }
    }
}
