//! The checks that need no guild: the token, the clock, the commands and the gateway.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::Deserialize;
use serenity::all::{ApplicationId, UserId};

use super::trouble;
use crate::discord::rest::{Call, Rest, WithId};
use crate::discord::{Shards, gateway, login};
use crate::referee::commands::families;
use crate::referee::findings::{Check, Finding};
use crate::rules::Registry;
use crate::store::Millis;
use crate::text::count;

/// Well above the error in reading Discord's clock.
const MAX_SKEW: Millis = 5000;
/// Logging in waits, for hours if need be, when the day's connections are nearly used up.
const LOG_IN_WITHIN: Duration = Duration::from_secs(20);
const SUBCOMMAND: u8 = 1;

#[derive(Deserialize)]
struct Application {
    id: ApplicationId,
    interactions_endpoint_url: Option<String>,
}

/// A command, a subcommand or an option, as Discord has it.
#[derive(Deserialize)]
struct Registered {
    name: String,
    #[serde(rename = "type", default)]
    kind: u8,
    options: Option<Vec<Registered>>,
}

/// A command's whole name, and the names of its options.
type Usage = (String, Vec<String>);

/// The bot's own id.
pub async fn token(rest: &Rest) -> Result<UserId, String> {
    match rest.send_retrying::<WithId<UserId>>(&Call::get("/users/@me")).await {
        Ok(user) => Ok(user.id),
        Err(_) if rest.token_rejected.is_cancelled() => Err(
            "Discord does not accept it. In the Developer Portal choose Bot, then Reset Token, and \
             put the new one in DISCORD_TOKEN."
                .into(),
        ),
        Err(error) => Err(trouble(error)),
    }
}

/// Call it after a request, whose answer has Discord's time in it.
pub fn clock(rest: &Rest) -> Finding {
    let skew = chrono::Utc::now().timestamp_millis() - rest.clock.now();
    if skew.abs() <= MAX_SKEW {
        return Check::Clock.works("agrees with Discord's");
    }
    Check::Clock.fails(format!(
        "the host's is {} {} Discord's, so every deadline is shown wrong by that much. Whoever \
         runs the bot must turn on the host's time service (NTP).",
        humantime::format_duration(Duration::from_secs(skew.unsigned_abs() / 1000)),
        if skew > 0 { "ahead of" } else { "behind" },
    ))
}

/// Compares the commands that Discord offers with this version's. It never replaces them.
pub async fn commands(rest: &Rest, registry: &Registry) -> Result<String, String> {
    let application: Application =
        rest.send_retrying(&Call::get("/applications/@me")).await.map_err(trouble)?;
    if application.interactions_endpoint_url.is_some_and(|url| !url.is_empty()) {
        return Err("Discord sends them to a web address, and not to the bot. In the Developer \
                    Portal, clear the Interactions Endpoint URL."
            .into());
    }
    let call = Call::get(format!("/applications/{}/commands", application.id));
    let registered: Vec<Registered> = rest.send_retrying(&call).await.map_err(trouble)?;
    if registered.is_empty() {
        return Err("Discord has none. Start the bot, which registers them. If it is running, \
                    its log says why they were refused."
            .into());
    }
    let found: BTreeSet<Usage> = registered.iter().flat_map(usages).collect();
    let mut wanted = BTreeSet::new();
    for family in families(registry) {
        wanted.extend(family.verbs.iter().map(|verb| {
            (family.path(verb), verb.params.iter().map(|it| it.name.to_owned()).collect())
        }));
    }
    let differing: BTreeSet<&String> =
        found.symmetric_difference(&wanted).map(|it| &it.0).collect();
    if differing.is_empty() {
        return Ok("registered, with all their options".to_owned());
    }
    Err(format!(
        "Discord's list differs from this version's in {}. Restart the bot, which registers them, \
         and let no other program use its token.",
        count(differing.len(), "command")
    ))
}

fn usages(command: &Registered) -> Vec<Usage> {
    let names = |of: &Registered| of.options.iter().flatten().map(|it| it.name.clone()).collect();
    let subcommands = command.options.iter().flatten().filter(|it| it.kind == SUBCOMMAND);
    let all: Vec<Usage> =
        subcommands.map(|it| (format!("{} {}", command.name, it.name), names(it))).collect();
    if all.is_empty() { vec![(command.name.clone(), names(command))] } else { all }
}

/// Opens a session of its own, which takes no event from a running bot.
pub async fn gateway(rest: &Rest, shards: Option<Shards>) -> Finding {
    let login = match tokio::time::timeout(LOG_IN_WITHIN, login::log_in(rest, shards)).await {
        Ok(Ok(login)) => login,
        Ok(Err(_)) => {
            return Check::Gateway.fails("Discord does not give its address. Try again later.");
        }
        Err(_) => {
            return Check::Gateway.fails(
                "the bot must wait before it connects, most likely since it has done so too often \
                 today. Find out from its log why it keeps restarting.",
            );
        }
    };
    match gateway::try_connection(rest, &login).await {
        Ok(()) => Check::Gateway.works("connected"),
        Err(error) => Check::Gateway.fails(error.to_string()),
    }
}
