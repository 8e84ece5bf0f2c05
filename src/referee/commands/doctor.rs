//! `/campaign doctor`.

use crate::referee::campaign::{Campaign, load};
use crate::referee::failure::Failure;
use crate::referee::findings::{Check, Finding, report};
use crate::referee::front_end::Visit;
use crate::referee::instance::Referee;
use crate::referee::request::locate::{self, Located};
use crate::referee::request::{Caller, Handled, NotDone, ParsedRequest};
use crate::report::Message;
use crate::rules::kit::scenario::Rooms;
use crate::rules::seam::Refusal;
use crate::store::{Store, probe};
use crate::text::code;

const ON_DISCORD: [Check; 10] = {
    use Check::*;
    [Token, Gateway, Commands, Clock, Picture, History, Role, Room, Scenes, Dm]
};

pub async fn doctor(referee: &Referee, request: &ParsedRequest<'_>) -> Result<Handled, NotDone> {
    let caller = &request.caller;
    let (campaign, no_dm) = match look_up(referee, caller).await {
        Ok((campaign, dms_off)) => {
            (campaign, dms_off.then(|| format!("you have used {}", code("/dms on:False"))))
        }
        // A database that is down is one of the things to report.
        Err(_) if caller.channel().is_some_and(|here| here.may_host) => {
            (None, Some("the database cannot say whether you want DMs".to_owned()))
        }
        Err(failure) => return Err(failure),
    };
    let visit = visit(caller, campaign.as_ref(), no_dm)?;
    let mut findings = match referee.front_end() {
        Some(front_end) => front_end.examine(&visit).await?,
        None => ON_DISCORD.map(|check| check.untried("there is no Discord here")).into(),
    };
    findings.push(database(referee.store()).await);
    Ok(Handled::Reply(Message::card(report(findings)).into()))
}

/// The caller's campaign, and whether they have turned DMs off.
async fn look_up(
    referee: &Referee,
    caller: &Caller<'_>,
) -> Result<(Option<Campaign>, bool), NotDone> {
    let mut db = referee.store().read().await?;
    let found = locate::search(&mut db, caller).await?;
    let dms_off = probe::has_dms_off(&mut db, &caller.person.id).await?;
    drop(db);
    let Located::One(id) = found else { return Ok((None, dms_off)) };
    let campaign = match load::on_worker(referee, id).await {
        Err(Failure::Gone) => None,
        loaded => Some(loaded?).filter(|campaign| caller.may_know(campaign)),
    };
    Ok((campaign, dms_off))
}

/// The campaign's channel for its GM, and the caller's own for anyone who may make a campaign.
fn visit(
    caller: &Caller,
    campaign: Option<&Campaign>,
    no_dm: Option<String>,
) -> Result<Visit, Refusal> {
    let hosting = caller.channel().filter(|here| here.may_host);
    let campaign = campaign.filter(|campaign| hosting.is_some() || caller.is_gm(campaign));
    let (guild, channel) = match (campaign, hosting) {
        (Some(campaign), _) => (campaign.guild.0.clone(), campaign.channel.0.clone()),
        (None, Some(here)) => (here.guild.clone(), here.id.clone()),
        (None, None) if caller.channel().is_none() => {
            return Err(Refusal::not_now("Use this command in the channel that it should check."));
        }
        (None, None) => {
            return Err(Refusal::not_yours(
                "That is for this campaign's GM, or someone with Manage Server or the GM role.",
            ));
        }
    };
    Ok(Visit {
        guild,
        channel,
        campaign: campaign.map(|campaign| campaign.id.0),
        needs_rooms: campaign.is_none_or(|it| it.state.house.rooms == Rooms::Channels),
        person: caller.person.id.clone(),
        no_dm,
    })
}

async fn database(store: &Store) -> Finding {
    let written = async { probe::write(store.write().await?).await };
    Check::Database.found(match written.await {
        Ok(()) if store.is_postgres() => Ok("PostgreSQL took a write"),
        Ok(()) => Ok("SQLite took a write"),
        Err(error) => Err(format!("{}. Tell whoever runs the bot.", probe::cause(&error))),
    })
}
