//! Autocomplete. Like every answer, it is built from what the caller may know.

use std::collections::HashSet;
use std::time::Duration;

use super::parse;
use crate::referee::campaign::listing;
use crate::referee::commands::row::Completer;
use crate::referee::commands::table;
use crate::referee::failure::Failure;
use crate::referee::ids::GuildId;
use crate::referee::instance::Referee;
use crate::referee::present::buttons::Scope;
use crate::referee::protocol::{Incoming, Input, Origin, Person, Request, Setting};
use crate::referee::request::{Caller, locate};
use crate::rules::seam::{Command, Who};
use crate::text::{names, plain};

const MAX_WAIT: Duration = Duration::from_secs(2);

/// The names that fit `option` of a half-typed command, best first.
pub async fn suggestions(
    referee: &Referee,
    setting: Setting,
    person: &Person,
    origin: &Origin,
    command: &Command,
    option: &str,
) -> Vec<String> {
    // It never acts, so its id is never looked at.
    let request = Request {
        id: 0,
        sent: referee.now(),
        person: person.clone(),
        origin: origin.clone(),
        input: Input::Command(command.clone()),
        named: Vec::new(),
    };
    let request = Incoming::new(request, setting);
    let (own, half_typed, wanted) = (referee.clone(), command.clone(), option.to_owned());
    let suggest = async {
        let guild = guild_of(referee, &request).await?;
        // Discord drops what comes later, so it must not pile up behind a guild's commands.
        let worker = tokio::time::timeout(MAX_WAIT, referee.pools().requests.acquire(&guild));
        let Ok(worker) = worker.await else { return Ok(Vec::new()) };
        let work = async move {
            let all = candidates(&own, &request, half_typed.clone(), &wanted).await?;
            Ok::<_, Failure>(best_first(half_typed.get(&wanted).unwrap_or_default(), &all))
        };
        worker.run(work).await
    };
    suggest.await.unwrap_or_else(|failure| {
        referee.note_crash(&failure);
        Vec::new()
    })
}

async fn guild_of(referee: &Referee, request: &Incoming) -> Result<GuildId, Failure> {
    let caller = Caller::new(request, Scope::NONE, Who::Anyone);
    let mut db = referee.store().read().await?;
    let found = locate::search(&mut db, &caller).await?;
    Ok(locate::guild(&mut db, &caller, &found).await?)
}

fn best_first(typed: &str, all: &[String]) -> Vec<String> {
    let mut seen = HashSet::new();
    let all = all
        .iter()
        .map(|name| plain(name))
        .filter(|name| !name.trim().is_empty() && seen.insert(name.clone()));
    names::complete(typed, all.collect())
}

async fn candidates(
    referee: &Referee,
    request: &Incoming,
    command: Command,
    option: &str,
) -> Result<Vec<String>, Failure> {
    let registry = referee.registry();
    let Some((request, row)) = parse::command(registry, request, Scope::NONE, command) else {
        return Ok(Vec::new());
    };
    let Some(completer) = row.completer(option) else { return Ok(Vec::new()) };
    let (mut db, caller) = (referee.store().read().await?, &request.caller);
    Ok(match completer {
        Completer::Anywhere(names) => {
            let campaign = locate::if_any(&mut db, registry, caller).await?;
            names(&table::context(registry, campaign.as_ref()), &request.command)
        }
        Completer::InCampaign(_) => match locate::if_any(&mut db, registry, caller).await? {
            Some(campaign) if caller.check_rights(&campaign).is_ok() => {
                row.names_in(&campaign, &request, option)
            }
            _ => Vec::new(),
        },
        Completer::OwnCampaigns => {
            drop(db);
            let own = listing::of(referee, &caller.person.person_id()).await?;
            own.into_iter().map(|campaign| campaign.name).collect()
        }
    })
}
