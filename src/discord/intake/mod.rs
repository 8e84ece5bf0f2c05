//! Slash commands, buttons, forms and DM text, turned into requests for the referee.

mod answer;
mod asker;
mod commands;
mod door;
mod events;
mod upload;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};

pub use door::{Door, admit};

use super::rest::Call;
use super::{Bot, back_off};
use crate::rules::Registry;

/// No handler fails: whatever goes wrong is said in its answer.
pub type Front = poise::FrameworkOptions<Arc<Bot>, Infallible>;

pub fn framework(registry: &Registry) -> Front {
    Front {
        commands: commands::all(registry),
        event_handler: |framework, event| Box::pin(events::handle(framework.user_data, event)),
        on_error: |error| Box::pin(events::mishap(error)),
        prefix_options: poise::PrefixFrameworkOptions {
            mention_as_prefix: false,
            ..Default::default()
        },
        manual_cooldowns: true,
        ..Front::default()
    }
}

/// Replaces the bot's commands with the table's. Those that have not changed keep their ids.
pub async fn register(bot: Arc<Bot>, front: Arc<Front>) {
    let commands = json!(poise::builtins::create_application_commands(&front.commands));
    let call = Call::new(Method::PUT, format!("/applications/{}/commands", bot.login.application))
        .body(commands);
    for failures in 1.. {
        match bot.stop.run_until_cancelled(bot.rest.insist::<Value>(&call)).await {
            None => return,
            Some(Ok(_)) => {
                return tracing::info!("{} commands are registered", front.commands.len());
            }
            Some(Err(error)) if error.is_final() => {
                return tracing::error!("the commands are refused: {error}");
            }
            Some(Err(error)) => tracing::warn!("the commands are not registered yet: {error}"),
        }
        bot.pause(Duration::from_millis(back_off(failures, 1000, 300_000) as u64)).await;
    }
}
