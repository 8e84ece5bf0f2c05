//! Finds roles that were given or taken by hand. Discord reports those only to a bot with a
//! privileged intent.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use serenity::all::{GuildId, RoleId};
use tokio::sync::mpsc;

use crate::discord::guilds::snapshot::Member;
use crate::discord::rest::{Call, code};
use crate::discord::{Bot, scenes};
use crate::store::posts::ask_for_rooms;
use crate::store::rooms::{self, RoleGrant};
use crate::store::{self, Timed, presence};

/// Between two requests, so that the audit uses little of the bot's rate limit and CPU.
const PAUSE: Duration = Duration::from_millis(500);

/// A guild, and those of its people who are still to be checked, once they have been listed.
type Round = (GuildId, Option<Vec<String>>);

/// Checks the players' roles in each guild that becomes available. The guilds take turns, a person
/// at a time, so that a large one keeps no other waiting.
pub async fn audit(bot: Arc<Bot>, mut guilds: mpsc::UnboundedReceiver<GuildId>) {
    let all = async {
        let mut rounds = VecDeque::<Round>::new();
        loop {
            if rounds.is_empty() {
                let Some(guild) = guilds.recv().await else { return };
                rounds.push_back((guild, None));
            }
            while let Ok(guild) = guilds.try_recv() {
                rounds.push_back((guild, None));
            }
            let Some((guild, people)) = rounds.pop_front() else { continue };
            match audit_one(&bot, guild, people).await {
                Ok(left) if left.is_empty() => {}
                Ok(left) => rounds.push_back((guild, Some(left))),
                Err(error) => {
                    tracing::warn!(%guild, "the players' roles were not checked: {error}")
                }
            }
        }
    };
    bot.stop.run_until_cancelled(all).await;
}

/// Checks one of a guild's people, and returns those who are left.
async fn audit_one(
    bot: &Bot,
    guild: GuildId,
    people: Option<Vec<String>>,
) -> anyhow::Result<Vec<String>> {
    let id = &guild.to_string();
    let mut people = match people {
        Some(people) => people,
        None => rooms::people_in(&mut *bot.store().read().await?, id).await?,
    };
    let Some(person) = people.pop() else { return Ok(people) };
    tokio::time::sleep(PAUSE).await;
    if presence::is_gone(&mut *bot.store().read().await?, id).await? {
        return Ok(Vec::new());
    }
    let call = Call::get(format!("/guilds/{guild}/members/{person}"));
    match bot.rest.send_retrying::<Member>(&call).await {
        Err(error) if error.has_code(code::UNKNOWN_MEMBER) => {
            check_roles(bot, guild, &person, None).await?
        }
        member => check_roles(bot, guild, &person, Some(&member?.roles)).await?,
    }
    Ok(people)
}

/// Compares the record with a person's real roles, and queues a room job if they differ. `roles` is
/// `None` if the person is not in the guild.
pub async fn check_roles(
    bot: &Bot,
    guild: GuildId,
    person: &str,
    roles: Option<&[RoleId]>,
) -> store::Result<()> {
    scenes::watch::roles_seen(bot, guild, person, roles.unwrap_or_default()).await?;
    let guild = &guild.to_string();
    let mut db = bot.store().read().await?;
    let memberships = rooms::member_of(&mut db, guild, person).await?;
    let mut wrong = Vec::new();
    for (campaign, member) in memberships {
        let grants = rooms::grants(&mut db, campaign).await?;
        // Someone whom the bot could not add to a private thread may have been added by hand.
        let is_outside = |each: &RoleGrant| {
            each.member == member
                && each.role == RoleGrant::THREAD
                && each.state == RoleGrant::ABSENT
        };
        if roles.is_some() && grants.iter().any(is_outside) {
            wrong.push((campaign, member, RoleGrant::THREAD.to_owned(), RoleGrant::UNSURE));
        }
        for role in rooms::roles(&mut db, campaign).await? {
            let recorded = grants.iter().find(|each| each.member == member && each.role == role);
            let recorded = recorded.map(|grant| grant.state);
            let agrees = match roles {
                Some(roles) if role.parse().is_ok_and(|id| roles.contains(&id)) => {
                    recorded == Some(RoleGrant::GRANTED)
                }
                Some(_) => recorded.is_none(),
                None => recorded.is_none_or(|state| state == RoleGrant::ABSENT),
            };
            // These roles may be out of date already. Marked unsure, the role is given or taken
            // once more.
            let state = if roles.is_some() { RoleGrant::UNSURE } else { RoleGrant::ABSENT };
            if !agrees && recorded != Some(RoleGrant::UNSURE) {
                wrong.push((campaign, member, role, state));
            }
        }
    }
    drop(db);
    for (campaign, member, role, state) in wrong {
        let mut db = bot.store().write().await?;
        rooms::set_grant(&mut db, campaign, member, &role, Some(state)).await?;
        ask_for_rooms(&mut db, campaign, guild).await?;
        db.commit().timed().await?;
        bot.wake();
    }
    Ok(())
}
