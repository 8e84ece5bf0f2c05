//! Slash commands, buttons, forms and DM text, turned into requests for the referee.

mod answer;
mod caller;
mod commands;
mod dm;
mod events;
mod interaction;
mod queue;
mod responder;
mod throttle;
mod upload;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use backon::Retryable;
use reqwest::Method;
use serde_json::Value;

pub use queue::{Intake, admit};

use super::rest::{Call, RestError};
use super::{Bot, retry};
use crate::rules::Registry;

/// No handler returns an error: each reports what went wrong in its answer.
pub type Framework = poise::FrameworkOptions<Arc<Bot>, Infallible>;

pub fn framework(registry: &Registry) -> Framework {
    Framework {
        commands: commands::all(registry),
        event_handler: |framework, event| Box::pin(events::handle(framework.user_data, event)),
        on_error: |error| Box::pin(events::on_error(error)),
        prefix_options: poise::PrefixFrameworkOptions {
            mention_as_prefix: false,
            ..Default::default()
        },
        manual_cooldowns: true,
        ..Framework::default()
    }
}

/// Replaces the bot's slash commands on Discord. Those that have not changed keep their ids.
pub async fn register_commands(bot: Arc<Bot>, framework: Arc<Framework>) {
    match bot.stop.run_until_cancelled(put_commands(&bot, &framework)).await {
        Some(Ok(_)) => tracing::info!("{} commands are registered", framework.commands.len()),
        Some(Err(error)) => tracing::error!("Discord refused the commands: {error}"),
        None => {}
    }
}

/// Sends the commands until Discord accepts or refuses them.
async fn put_commands(bot: &Bot, framework: &Framework) -> Result<Value, RestError> {
    let path = format!("/applications/{}/commands", bot.login.application);
    let call = Call::new(Method::PUT, path)
        .body(poise::builtins::create_application_commands(&framework.commands));
    (|| bot.rest.send_retrying(&call))
        .retry(retry::doubling(Duration::from_secs(1), Duration::from_secs(300)))
        .when(|error| !error.is_refusal())
        .notify(|error, _| tracing::warn!("the commands are not registered yet: {error}"))
        .await
}
