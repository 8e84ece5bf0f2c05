//! Registers the referee's command table as slash commands.

use std::sync::Arc;
use std::time::Duration;

use backon::Retryable;
use reqwest::Method;
use serde_json::Value;
use serenity::all::{
    CommandOptionType, CreateCommand, CreateCommandOption, InstallationContext, InteractionContext,
};

use crate::discord::render::{clip, limits};
use crate::discord::rest::{Call, RestError};
use crate::discord::{Bot, retry};
use crate::referee::commands::families;
use crate::rules::Registry;
use crate::rules::seam::{Kind, Param, Verb};

/// Replaces the bot's slash commands on Discord. Those that have not changed keep their ids.
pub async fn register_commands(bot: Arc<Bot>) {
    let commands = all(bot.referee.registry());
    match bot.stop.run_until_cancelled(put_commands(&bot, &commands)).await {
        Some(Ok(_)) => tracing::info!("{} commands are registered", commands.len()),
        Some(Err(error)) => tracing::error!("Discord refused the commands: {error}"),
        None => {}
    }
}

/// Sends the commands until Discord accepts or refuses them.
async fn put_commands(bot: &Bot, commands: &[CreateCommand]) -> Result<Value, RestError> {
    let path = format!("/applications/{}/commands", bot.login.application);
    let call = Call::new(Method::PUT, path).body(commands);
    (|| bot.rest.send_retrying(&call))
        .retry(retry::doubling(Duration::from_secs(1), Duration::from_secs(300)))
        .when(|error| !error.is_refusal())
        .notify(|error, _| tracing::warn!("the commands are not registered yet: {error}"))
        .await
}

pub fn all(registry: &Registry) -> Vec<CreateCommand> {
    let mut all = Vec::new();
    for family in families(registry) {
        let verbs = family.verbs.iter();
        match family.name {
            None => all.extend(verbs.map(|verb| command(verb.name, verb.about, options(verb)))),
            Some(name) => all.push(command(name, family.about, verbs.map(subcommand).collect())),
        }
    }
    all
}

fn command(name: &str, about: &str, options: Vec<CreateCommandOption>) -> CreateCommand {
    CreateCommand::new(name)
        .description(clip(about, limits::NAME))
        .set_options(options)
        .integration_types(vec![InstallationContext::Guild])
        .contexts(vec![InteractionContext::Guild, InteractionContext::BotDm])
}

fn subcommand(verb: &Verb) -> CreateCommandOption {
    let about = clip(verb.about, limits::NAME);
    CreateCommandOption::new(CommandOptionType::SubCommand, verb.name, about)
        .set_sub_options(options(verb))
}

fn options(verb: &Verb) -> Vec<CreateCommandOption> {
    let option = |param: &Param| {
        let kind = match param.kind {
            Kind::Name | Kind::Text | Kind::Lines => CommandOptionType::String,
            Kind::Number => CommandOptionType::Integer,
            Kind::Flag => CommandOptionType::Boolean,
            Kind::File => CommandOptionType::Attachment,
            Kind::Person => CommandOptionType::User,
        };
        CreateCommandOption::new(kind, param.name, clip(param.about, limits::NAME))
            .required(param.required)
            .set_autocomplete(matches!(param.kind, Kind::Name))
    };
    verb.params.iter().map(option).collect()
}
