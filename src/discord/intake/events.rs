//! Handles what poise does not route: buttons, menus, forms and DM text. A component's id goes to
//! the referee unread, so nothing is kept in memory and old buttons work after a restart.

use std::convert::Infallible;
use std::future::ready;
use std::sync::Arc;

use poise::FrameworkError;
use serenity::all::{
    ActionRowComponent, ComponentInteractionDataKind, FullEvent, Interaction, ModalInteraction,
};

use super::caller::Caller;
use super::responder::Source;
use super::{dm, interaction};
use crate::discord::Bot;
use crate::referee::Input;
use crate::rules::seam::Refusal;
use crate::text::unmarked;

pub async fn handle(bot: &Arc<Bot>, event: &FullEvent) -> Result<(), Infallible> {
    let (caller, source, input) = match event {
        FullEvent::Message { new_message } => {
            dm::handle(bot, new_message).await;
            return Ok(());
        }
        FullEvent::InteractionCreate { interaction: Interaction::Component(press) } => {
            let picked = match &press.data.kind {
                ComponentInteractionDataKind::StringSelect { values } => values.first(),
                _ => None,
            };
            let id = unmarked(picked.unwrap_or(&press.data.custom_id));
            (Caller::from(press), Source::Press(&press.message), Input::Press(id))
        }
        FullEvent::InteractionCreate { interaction: Interaction::Modal(form) } => {
            (Caller::from(form), Source::Form(form.message.as_deref()), form_input(form))
        }
        _ => return Ok(()),
    };
    interaction::handle(bot, &caller, source, ready(Ok((input, Vec::new())))).await;
    Ok(())
}

fn form_input(form: &ModalInteraction) -> Input {
    let boxes =
        form.data.components.iter().flat_map(|row| &row.components).filter_map(|part| match part {
            ActionRowComponent::InputText(it) => {
                Some((it.custom_id.clone(), unmarked(it.value.as_deref()?)))
            }
            _ => None,
        });
    Input::Form(unmarked(&form.data.custom_id), boxes.collect())
}

/// Answers a command that is unknown or has crashed. poise's own handler would show internal
/// details, or say nothing.
pub async fn on_error(error: FrameworkError<'_, Arc<Bot>, Infallible>) {
    let (bot, interaction, line) = match error {
        FrameworkError::UnknownInteraction { framework, interaction, .. } => (
            framework.user_data,
            interaction,
            "That command no longer exists. Restart Discord to get the new list.",
        ),
        FrameworkError::CommandPanic { ctx: poise::Context::Application(context), .. } => {
            tracing::error!(command = %context.command().qualified_name, "a command has crashed");
            (
                context.framework.user_data,
                context.interaction,
                "Something went wrong in the bot. Please try again.",
            )
        }
        _ => return tracing::warn!("an interaction does not fit the commands of this version"),
    };
    interaction::handle(
        bot,
        &Caller::from(interaction),
        Source::Command,
        ready(Err(Refusal::not_now(line))),
    )
    .await;
}
