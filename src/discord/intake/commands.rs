//! Builds poise's slash commands from the referee's command table.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use poise::{ApplicationContext, CommandParameter};
use serenity::all::{
    Attachment, CommandOptionType, CreateAutocompleteResponse, CreateCommandOption,
    InstallationContext, InteractionContext, ResolvedValue,
};

use super::answer::Submitted;
use super::caller::{Caller, person};
use super::responder::Source;
use super::{interaction, upload};
use crate::discord::Bot;
use crate::discord::render::{self, clip, limits};
use crate::referee::commands::families;
use crate::referee::{Input, Person};
use crate::rules::Registry;
use crate::rules::seam::{Command, Kind, Param, Refusal, Verb};
use crate::text::unmarked;

type Slash = poise::Command<Arc<Bot>, Infallible>;
type Context<'a> = ApplicationContext<'a, Arc<Bot>, Infallible>;

/// Suggestions cannot be deferred, and Discord waits three seconds.
const AUTOCOMPLETE_TIMEOUT: Duration = Duration::from_secs(2);

pub fn all(registry: &Registry) -> Vec<Slash> {
    let mut all = Vec::new();
    for family in families(registry) {
        let verbs = family
            .verbs
            .iter()
            .map(|verb| slash(verb.name, verb.about, family.path(verb), Some(verb)));
        match family.name {
            None => all.extend(verbs),
            Some(name) => all.push(Slash {
                subcommands: verbs.collect(),
                ..slash(name, family.about, name.into(), None)
            }),
        }
    }
    all
}

fn slash(name: &'static str, about: &str, path: String, verb: Option<&Verb>) -> Slash {
    Slash {
        name: name.into(),
        qualified_name: path.into(),
        description: Some(clip(about, limits::NAME).into()),
        parameters: verb.iter().flat_map(|verb| verb.params).map(parameter).collect(),
        slash_action: Some(|context| {
            Box::pin(async move {
                let caller = Caller::from(context.interaction);
                // An upload counts until its command has been answered.
                let mut held = upload::Held::default();
                interaction::handle(
                    context.framework.user_data,
                    &caller,
                    Source::Command,
                    input(context, &caller, &mut held),
                )
                .await;
                Ok(())
            })
        }),
        install_context: Some(vec![InstallationContext::Guild]),
        interaction_context: Some(vec![InteractionContext::Guild, InteractionContext::BotDm]),
        ..Slash::default()
    }
}

fn parameter(param: &Param) -> CommandParameter<Arc<Bot>, Infallible> {
    let setter: fn(CreateCommandOption) -> CreateCommandOption = match param.kind {
        Kind::Name | Kind::Text | Kind::Lines => |option| option.kind(CommandOptionType::String),
        Kind::Number => |option| option.kind(CommandOptionType::Integer),
        Kind::Flag => |option| option.kind(CommandOptionType::Boolean),
        Kind::File => |option| option.kind(CommandOptionType::Attachment),
        Kind::Person => |option| option.kind(CommandOptionType::User),
    };
    CommandParameter {
        name: param.name.into(),
        name_localizations: Default::default(),
        description: Some(clip(param.about, limits::NAME).into()),
        description_localizations: Default::default(),
        required: param.required,
        channel_types: None,
        choices: Default::default(),
        type_setter: Some(setter),
        autocomplete_callback: match param.kind {
            Kind::Name => Some(|context, _| Box::pin(autocomplete(context))),
            _ => None,
        },
        __non_exhaustive: (),
    }
}

/// What was typed, before any file is fetched.
#[derive(Default)]
struct Typed<'a> {
    command: Command,
    named: Vec<Person>,
    file: Option<&'a Attachment>,
    focused: &'a str,
    names_a_bot: bool,
}

fn typed(context: Context<'_>) -> Typed<'_> {
    let mut typed =
        Typed { command: Command::new(&context.command().qualified_name), ..Typed::default() };
    for option in context.args {
        let value = match option.value {
            ResolvedValue::String(text) => unmarked(text),
            ResolvedValue::Integer(number) => number.to_string(),
            ResolvedValue::Boolean(flag) => flag.to_string(),
            ResolvedValue::Autocomplete { value, .. } => {
                typed.focused = option.name;
                unmarked(value)
            }
            ResolvedValue::Attachment(file) => {
                typed.file = Some(file);
                unmarked(&file.filename)
            }
            ResolvedValue::User(user, member) => {
                let (nick, held) = member
                    .map(|member| (member.nick.as_deref(), member.permissions))
                    .unwrap_or_default();
                typed.named.push(person(user, nick, held));
                typed.names_a_bot |= user.bot;
                user.id.to_string()
            }
            _ => continue,
        };
        typed.command.options.push((option.name.to_owned(), value));
    }
    typed
}

async fn input(context: Context<'_>, caller: &Caller<'_>, held: &mut upload::Held) -> Submitted {
    let Typed { mut command, named, file, names_a_bot, .. } = typed(context);
    if names_a_bot {
        let computer = crate::text::code("/gm computer");
        return Err(Refusal::unreadable(format!(
            "That is a bot. Name a person, or use {computer} for a computer player."
        )));
    }
    if let Some(file) = file {
        let bot = context.framework.user_data;
        command.file = upload::fetch(bot, caller, &command.verb, file, held).await?;
    }
    Ok((Input::Command(command), named))
}

async fn autocomplete(context: Context<'_>) -> CreateAutocompleteResponse {
    let (bot, caller, typed) =
        (context.framework.user_data, Caller::from(context.interaction), typed(context));
    if !bot.intake.may_autocomplete(caller.user.id) {
        return render::suggestions(&[]);
    }
    let (person, origin) = (caller.person(), caller.origin(bot));
    let names = bot.referee.complete(&person, &origin, &typed.command, typed.focused);
    render::suggestions(
        &tokio::time::timeout(AUTOCOMPLETE_TIMEOUT, names).await.unwrap_or_default(),
    )
}
