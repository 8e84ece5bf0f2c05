//! Tries on Discord what a campaign needs, for `gunbai doctor` and `/campaign doctor`.
//!
//! All that it makes has a name or a text that nothing else of the bot's can have. So it needs no
//! record to clean up, even after a run that was killed.

mod account;
mod posting;
mod quota;
mod rooms;
mod scenes;

use std::collections::BTreeSet;

use serenity::all::{ChannelId, ChannelType, UserId};

pub(super) use quota::Quota;

use super::UserAgent;
use super::guilds::place::{self, Place};
use super::guilds::snapshot::GuildSnapshot;
use super::rest::{Rest, RestError};
use super::{Bot, Config};
use crate::referee::findings::{Check, Finding};
use crate::referee::front_end::Visit;
use crate::rules::Registry;
use crate::store::{self, rooms::stuck};
use crate::text::{bold, code, count, list};

const IN_A_GUILD: [Check; 5] =
    [Check::Picture, Check::History, Check::Role, Check::Room, Check::Scenes];

/// What to try beyond the bot's own account.
pub(crate) struct Targets {
    /// Where to post, or why nowhere.
    pub channel: Result<ChannelId, String>,
    /// Who gets the role and the DM.
    pub person: Option<UserId>,
    /// Why no DM may be sent, if so.
    pub no_dm: Option<String>,
    pub needs_rooms: bool,
}

/// One run's way to Discord, and what it has failed to delete.
struct Doctor<'a> {
    rest: &'a Rest,
    bot: UserId,
    left_behind: BTreeSet<&'static str>,
}

/// Every check but the token's, as not tried.
fn untried_after_token(why: &str) -> Vec<Finding> {
    let checks = [Check::Gateway, Check::Commands, Check::Clock, Check::Dm];
    checks.into_iter().chain(IN_A_GUILD).map(|check| check.untried(why)).collect()
}

/// Every check on Discord, as not tried.
pub(crate) fn untried(why: &str) -> Vec<Finding> {
    [vec![Check::Token.untried(why)], untried_after_token(why)].concat()
}

/// For the operator. It makes a connection of its own, and changes nothing that a bot relies on.
pub(crate) async fn from_outside(
    agent: &UserAgent,
    config: Config,
    registry: &Registry,
    targets: &Targets,
) -> Vec<Finding> {
    let Ok(rest) = Rest::new(config.token, config.api_url, agent) else {
        let advice = "no HTTP client can be made. Check the proxy variables.";
        return [vec![Check::Settings.fails(advice)], untried("there is no HTTP client")].concat();
    };
    examine(&rest, registry, targets, account::gateway(&rest, config.shards)).await
}

/// For a GM, in the running bot.
pub(super) async fn from_inside(bot: &Bot, visit: &Visit) -> Vec<Finding> {
    let targets = Targets {
        channel: visit.channel.parse().map_err(|_| "the channel is not on Discord".to_owned()),
        person: visit.person.parse().ok(),
        no_dm: visit.no_dm.clone(),
        needs_rooms: visit.needs_rooms,
    };
    let gateway = async { Check::Gateway.works("this command came through it") };
    let mut findings = examine(&bot.rest, bot.referee.registry(), &targets, gateway).await;
    // If the database fails, its own check says so.
    findings.extend(stuck_rooms(bot, visit).await.unwrap_or_default());
    if let Ok(Some(finding)) = scenes::shown_to_a_player(bot, visit).await {
        findings.retain(|other| !other.is_of(Check::Scenes));
        findings.push(finding);
    }
    findings
}

async fn examine(
    rest: &Rest,
    registry: &Registry,
    targets: &Targets,
    gateway: impl Future<Output = Finding>,
) -> Vec<Finding> {
    let bot = match account::token(rest).await {
        Ok(bot) => bot,
        Err(advice) => {
            let rest = untried_after_token("the token must work first");
            return [vec![Check::Token.fails(advice)], rest].concat();
        }
    };
    let mut findings = vec![
        Check::Token.works("accepted"),
        Check::Commands.found(account::commands(rest, registry).await),
        account::clock(rest),
        gateway.await,
    ];
    let mut doctor = Doctor { rest, bot, left_behind: BTreeSet::new() };
    findings.extend(match &targets.channel {
        Ok(channel) => in_guild(&mut doctor, *channel, targets).await.unwrap_or_else(|advice| {
            let rest = IN_A_GUILD[1..].iter().map(|it| it.untried("the channel must work first"));
            rest.chain([Check::Picture.fails(advice)]).collect()
        }),
        Err(why) => IN_A_GUILD.map(|check| check.untried(why)).into(),
    });
    findings.push(match (&targets.no_dm, targets.person) {
        (None, Some(person)) => Check::Dm.found(posting::dm(&mut doctor, person).await),
        (why, _) => Check::Dm.untried(why.as_deref().unwrap_or("there is nobody to send it to")),
    });
    if !doctor.left_behind.is_empty() {
        findings.push(Check::CleanUp.fails(format!(
            "the bot may have left {} behind. Run this again, or delete what is marked \
             \"gunbai doctor\".",
            list(doctor.left_behind.iter().map(|what| format!("a test {what}")))
        )));
    }
    findings
}

/// The checks in a channel and its guild. The error is advice about the channel itself.
async fn in_guild(
    doctor: &mut Doctor<'_>,
    id: ChannelId,
    targets: &Targets,
) -> Result<Vec<Finding>, String> {
    let channel = match place::look_up(doctor.rest, id).await.map_err(trouble)? {
        Place::Visible(channel) => channel,
        Place::Hidden => return Err(cannot_post(&place::out_of_sight())),
        Place::Deleted => {
            return Err("there is no such channel. Check its id, or try another.".into());
        }
    };
    if matches!(channel.kind, ChannelType::Category | ChannelType::Forum) {
        return Err("a category or a forum takes no posts. Try a channel or a thread in it.".into());
    }
    let guild = channel.guild_id.ok_or("that channel is in no server. Try another.")?;
    let guild = GuildSnapshot::fetch_as(doctor.rest, doctor.bot, guild).await.map_err(trouble)?;
    let mut findings = posting::in_channel(doctor, &guild, &channel).await;
    findings.extend(rooms::try_them(doctor, &guild, targets).await);
    findings.push(scenes::try_one(doctor, &guild, &channel, targets).await);
    Ok(findings)
}

/// What keeps real rooms from being updated or taken down. The advice itself has ids and names in
/// it, so it stays in `/status`.
async fn stuck_rooms(bot: &Bot, visit: &Visit) -> store::Result<Vec<Finding>> {
    let stuck = stuck(&mut *bot.store().read().await?, &visit.guild).await?;
    let mut findings = Vec::new();
    if stuck.iter().any(|job| Some(job.campaign) == visit.campaign) {
        findings.push(Check::OwnRooms.fails(format!(
            "the bot cannot update them, so their posts wait. {} says what to allow, and where.",
            code("/status")
        )));
    }
    let deleted = stuck.iter().filter(|job| job.is_deleted != 0).count();
    if deleted > 0 {
        findings.push(Check::OwnRooms.fails(format!(
            "those of {} cannot be taken down. Give the bot {} and {} in them, and keep its role \
             above theirs. Or delete them yourself.",
            count(deleted, "deleted campaign"),
            bold("View Channel"),
            bold("Manage Channels"),
        )));
    }
    Ok(findings)
}

fn cannot_post(why: &str) -> String {
    format!("the bot cannot post in the channel: {why}.")
}

/// A failed request as advice. The error's own text is left out, since it may hold a name or a
/// host.
fn trouble(error: RestError) -> String {
    const NEEDS_TWO_FACTORS: u64 = 60003;
    if error.has_code(NEEDS_TWO_FACTORS) {
        return "this server demands two-factor authentication, so the bot's owner must turn that \
                on for their Discord account."
            .into();
    }
    match error {
        RestError::Refused { status: 403, code, .. } => format!(
            "Discord forbids it (code {code}). Check the permissions of the bot's role, and its \
             place in the list of roles."
        ),
        RestError::Refused { status, code, .. } => format!(
            "Discord refuses it ({status}, code {code}). If it does so again, report this as a bug."
        ),
        RestError::Limited(wait) => {
            format!("Discord asks the bot to wait. Try again in {} s.", wait.as_secs() + 1)
        }
        RestError::Server(status) => {
            format!("Discord is in trouble ({}). Try again later.", status.as_u16())
        }
        _ => "Discord does not answer. Check the host's network, and DISCORD_API_URL if it is set."
            .into(),
    }
}
