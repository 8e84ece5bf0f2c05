//! Lets the players and GMs of a campaign in a private thread into that thread.
//!
//! Each is let in once for each time that they are seated. Whoever then leaves the thread, or is
//! removed from it, stays out.

use anyhow::Result;
use reqwest::Method;
use serde_json::{Value, json};

use super::survey::AFTER_A_REFUSAL;
use super::workspace;
use crate::discord::Bot;
use crate::discord::guilds::place::Place;
use crate::discord::guilds::snapshot::Channel;
use crate::discord::rest::{Call, RestError};
use crate::referee::{Alert, AlertKind};
use crate::store::Timed;
use crate::store::people::{self, MemberRow};
use crate::store::posts::Address;
use crate::store::rooms::{self, Job, RoleGrant};
use crate::text;

/// With more than this many left outside, the GM gets one alert for them all.
const MAX_NAMED: usize = 3;

pub async fn admit(bot: &Bot, job: &Job, home: &Place) -> Result<()> {
    let mut db = bot.store().read().await?;
    let mut members = people::members(&mut db, job.campaign).await?;
    let mut known = rooms::grants(&mut db, job.campaign).await?;
    drop(db);
    members.retain(MemberRow::has_part);
    known.retain(|row| row.role == RoleGrant::THREAD);
    let was_anyone_outside = known.iter().any(|row| row.state != RoleGrant::GRANTED);
    let has_left = |row: &mut RoleGrant| members.iter().all(|member| member.number != row.member);
    for row in known.extract_if(.., has_left).collect::<Vec<_>>() {
        record(bot, job, row.member, None).await?;
    }
    let Place::Visible(thread) = home else { return Ok(()) };
    if !thread.is_private_thread() {
        return Ok(());
    }

    let state = |member: &MemberRow| {
        let row = known.iter().find(|row| row.member == member.number);
        row.map_or(RoleGrant::UNSURE, |row| row.state)
    };
    let mut outside = Vec::new();
    for member in members.iter().filter(|member| state(member) == RoleGrant::UNSURE) {
        if let_in(bot, thread, member).await? {
            record(bot, job, member.number, Some(RoleGrant::GRANTED)).await?;
        } else {
            // Only to renew the lease: they are on record once the GM has been told.
            workspace::begin(bot, job).await?.commit().timed().await?;
            outside.push(member.number);
        }
    }
    tell_gms(bot, job.campaign, &outside).await;
    for member in &outside {
        record(bot, job, *member, Some(RoleGrant::ABSENT)).await?;
    }
    let are_all_in = outside.is_empty() && known.iter().all(|row| row.state != RoleGrant::ABSENT);
    if was_anyone_outside && are_all_in {
        bot.withdraw_alerts(job.campaign, &AlertKind::NotInThread).await;
    }
    Ok(())
}

/// Adds a member to the thread if they are not in it, and returns whether they are in it then.
async fn let_in(bot: &Bot, thread: &Channel, member: &MemberRow) -> Result<bool, RestError> {
    let path = format!("/channels/{}/thread-members/{}", thread.id, member.person);
    if is_granted(bot, &Call::get(&path)).await? {
        return Ok(true);
    }
    let Some(state) = &thread.thread_metadata else { return Ok(false) };
    // Being added pings, and anyone can write anyone's id into a file to import.
    if state.locked || state.invitable == Some(false) || member.is_only_imported() {
        return Ok(false);
    }
    let reopen = Call::new(Method::PATCH, format!("/channels/{}", thread.id));
    if state.archived && !is_granted(bot, &reopen.body(json!({ "archived": false }))).await? {
        return Ok(false);
    }
    is_granted(bot, &Call::new(Method::PUT, path)).await
}

/// Sends a request that Discord may well refuse.
async fn is_granted(bot: &Bot, call: &Call<'_>) -> Result<bool, RestError> {
    match bot.rest.send_retrying::<Value>(call).await {
        Ok(_) => Ok(true),
        Err(RestError::Refused { status, .. }) => {
            if status == 403 {
                bot.runner().sleep(AFTER_A_REFUSAL).await;
            }
            Ok(false)
        }
        Err(error) => Err(error),
    }
}

async fn tell_gms(bot: &Bot, campaign: i64, outside: &[i64]) {
    let alert = |who: &str| {
        let line = format!(
            "{who} in the campaign's private thread, and the bot cannot add them. Mention them \
             in the thread. They also need {} in the channel that holds it.",
            text::bold("View Channel")
        );
        Alert::new(AlertKind::NotInThread, line)
    };
    if outside.len() > MAX_NAMED {
        let who = format!("{} are not", text::count(outside.len(), "player"));
        return bot.alert(campaign, Address::Channel, alert(&who)).await;
    }
    for member in outside {
        // The referee puts their name before it.
        bot.alert(campaign, Address::Member(*member as u32), alert("they are not")).await;
    }
}

async fn record(bot: &Bot, job: &Job, member: i64, state: Option<i64>) -> Result<()> {
    let mut db = workspace::begin(bot, job).await?;
    rooms::set_grant(&mut db, job.campaign, member, RoleGrant::THREAD, state).await?;
    Ok(db.commit().timed().await?)
}
