//! Registers the referee's command table as slash commands, and learns their ids.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use backon::{BackoffBuilder, Retryable};
use reqwest::Method;
use serde::Deserialize;
use serde_json::Value;
use serenity::all::{
    CommandId, CommandOptionType, CreateCommand, CreateCommandOption, InstallationContext,
    InteractionContext,
};

use crate::discord::render::{clip, limits, symbols};
use crate::discord::rest::{Call, RestError};
use crate::discord::{Bot, retry};
use crate::referee::commands::families;
use crate::rules::Registry;
use crate::rules::seam::{Kind, Param, Verb};

/// A command, as Discord gives it back.
#[derive(Deserialize)]
struct Registered {
    id: CommandId,
    name: String,
    options: Option<Vec<RegisteredOption>>,
}

#[derive(Deserialize)]
struct RegisteredOption {
    name: String,
    #[serde(rename = "type")]
    kind: CommandOptionType,
}

/// Replaces the bot's slash commands on Discord, if this process has shard 0. Those that have not
/// changed keep their ids. Any other process reads the ids from Discord's list.
pub async fn register_commands(bot: Arc<Bot>) {
    let work = async {
        if bot.login.shards.own().contains(&0) {
            let commands = all(bot.referee.registry());
            match put_commands(&bot, &commands).await {
                Ok(registered) => {
                    note_ids(bot.referee.registry(), registered);
                    return tracing::info!("{} commands are registered", commands.len());
                }
                Err(error) => tracing::error!("Discord refused the commands: {error}"),
            }
        }
        list_commands(&bot).await;
    };
    bot.stop.run_until_cancelled(work).await;
}

/// Reads the list until it has every command of this version, which another process may be
/// registering.
async fn list_commands(bot: &Bot) {
    let call = Call::get(format!("/applications/{}/commands", bot.login.application));
    for wait in retry::doubling(Duration::from_secs(1), retry::PARKED_FOR).build() {
        let listed = bot.rest.send_retrying(&call).await;
        match listed.map(|listed| note_ids(bot.referee.registry(), listed)) {
            Ok(true) => return,
            Ok(false) => {}
            Err(error) => tracing::warn!("commands in messages cannot be tapped yet: {error}"),
        }
        tokio::time::sleep(wait).await;
    }
}

/// Lets messages mention the commands in Discord's list, and says whether it has all of ours.
fn note_ids(registry: &Registry, list: Value) -> bool {
    let mut ids = BTreeMap::new();
    for Registered { id, name, options } in Vec::deserialize(list).unwrap_or_default() {
        let mut subcommands = options.unwrap_or_default();
        subcommands.retain(|option| option.kind == CommandOptionType::SubCommand);
        ids.extend(subcommands.iter().map(|sub| (format!("{name} {}", sub.name), id.get())));
        ids.extend(subcommands.is_empty().then_some((name, id.get())));
    }
    let has_all = families(registry)
        .iter()
        .all(|family| family.verbs.iter().all(|verb| ids.contains_key(&family.path(verb))));
    symbols::set_commands(ids);
    has_all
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
