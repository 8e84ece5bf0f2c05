//! What poise does not route: buttons, menus, forms and DM text. None of them needs anything kept
//! in memory.

use std::convert::Infallible;
use std::future::ready;
use std::sync::Arc;

use poise::FrameworkError;
use serenity::all::{
    ActionRowComponent, ComponentInteractionDataKind, FullEvent, Interaction, ModalInteraction,
};

use super::answer::{self, Source};
use super::asker::Asker;
use crate::discord::Bot;
use crate::referee::Input;
use crate::rules::seam::Refusal;
use crate::text::unmarked;

pub async fn handle(bot: &Arc<Bot>, event: &FullEvent) -> Result<(), Infallible> {
    let (asker, source, input) = match event {
        FullEvent::Message { new_message } => {
            answer::text(bot, new_message).await;
            return Ok(());
        }
        FullEvent::InteractionCreate { interaction: Interaction::Component(press) } => {
            let picked = match &press.data.kind {
                ComponentInteractionDataKind::StringSelect { values } => values.first(),
                _ => None,
            };
            let id = unmarked(picked.unwrap_or(&press.data.custom_id));
            (Asker::from(press), Source::Press(&press.message), Input::Press(id))
        }
        FullEvent::InteractionCreate { interaction: Interaction::Modal(form) } => {
            (Asker::from(form), Source::Form(form.message.as_deref()), filled(form))
        }
        _ => return Ok(()),
    };
    answer::interaction(bot, &asker, source, ready(Ok((input, Vec::new())))).await;
    Ok(())
}

fn filled(form: &ModalInteraction) -> Input {
    let boxes =
        form.data.components.iter().flat_map(|row| &row.components).filter_map(|part| match part {
            ActionRowComponent::InputText(it) => {
                Some((it.custom_id.clone(), unmarked(it.value.as_deref()?)))
            }
            _ => None,
        });
    Input::Form(unmarked(&form.data.custom_id), boxes.collect())
}

/// poise's own handler would show the error's insides, or say nothing.
pub async fn mishap(error: FrameworkError<'_, Arc<Bot>, Infallible>) {
    let (bot, interaction, line) = match error {
        FrameworkError::UnknownInteraction { framework, interaction, .. } => (
            framework.user_data,
            interaction,
            "That command is no longer there. Restart Discord to get the new list.",
        ),
        FrameworkError::CommandPanic { ctx: poise::Context::Application(context), .. } => {
            tracing::error!(command = %context.command().qualified_name, "a command has crashed");
            (
                context.framework.user_data,
                context.interaction,
                "Something went wrong on my side. Please try again.",
            )
        }
        _ => return tracing::warn!("an interaction does not fit the commands of this version"),
    };
    answer::interaction(
        bot,
        &Asker::from(interaction),
        Source::Command,
        ready(Err(Refusal::not_now(line))),
    )
    .await;
}
