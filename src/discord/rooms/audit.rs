//! Finds roles that were given or taken by hand. Discord tells of those only with a privileged
//! intent.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;

use crate::discord::Bot;
use crate::discord::rest::{Call, code};
use crate::discord::survey::Member;
use crate::store::posts::ask_for_rooms;
use crate::store::rooms::{self, Wearer};
use crate::store::{self, Timed, presence};

/// Between two requests, so that the audit takes little of what the bot may ask, and of its CPU.
const PAUSE: Duration = Duration::from_millis(500);

/// Looks at the players of each guild that a shard has connected to, one after another.
pub async fn audit(bot: Arc<Bot>, mut guilds: mpsc::UnboundedReceiver<String>) {
    let all = async {
        while let Some(guild) = guilds.recv().await {
            if let Err(error) = audit_guild(&bot, &guild).await {
                tracing::warn!(guild, "the players' roles were not checked: {error}");
            }
        }
    };
    bot.stop.run_until_cancelled(all).await;
}

async fn audit_guild(bot: &Bot, guild: &str) -> anyhow::Result<()> {
    let people = rooms::people_in(&mut *bot.store().read().await?, guild).await?;
    for person in people {
        tokio::time::sleep(PAUSE).await;
        if presence::is_gone(&mut *bot.store().read().await?, guild).await? {
            break;
        }
        match bot
            .rest
            .insist::<Member>(&Call::get(format!("/guilds/{guild}/members/{person}")))
            .await
        {
            Err(error) if error.is(code::UNKNOWN_MEMBER) => {
                compare(bot, guild, &person, None).await?
            }
            member => compare(bot, guild, &person, Some(&member?.roles)).await?,
        }
    }
    Ok(())
}

/// Puts the record right from a person's real roles, or their absence, and has the rooms looked at
/// if it was wrong.
pub async fn compare(
    bot: &Bot,
    guild: &str,
    person: &str,
    roles: Option<&[String]>,
) -> store::Result<()> {
    let mut db = bot.store().read().await?;
    let memberships = rooms::member_of(&mut db, guild, person).await?;
    let mut wrong = Vec::new();
    for (campaign, member) in memberships {
        let wearers = rooms::wearers(&mut db, campaign).await?;
        for role in rooms::roles(&mut db, campaign).await? {
            let recorded = wearers.iter().find(|each| each.member == member && each.role == role);
            let recorded = recorded.map(|wearer| wearer.state);
            let agrees = match roles {
                Some(roles) if roles.contains(&role) => recorded == Some(Wearer::WEARS),
                Some(_) => recorded.is_none(),
                None => recorded.is_none_or(|state| state == Wearer::ABSENT),
            };
            // What was seen may be out of date already. As unsure, the role is given or taken once
            // more.
            let state = if roles.is_some() { Wearer::UNSURE } else { Wearer::ABSENT };
            if !agrees && recorded != Some(Wearer::UNSURE) {
                wrong.push((campaign, member, role, state));
            }
        }
    }
    drop(db);
    for (campaign, member, role, state) in wrong {
        let mut db = bot.store().write().await?;
        rooms::wear(&mut db, campaign, member, &role, Some(state)).await?;
        ask_for_rooms(&mut db, campaign, guild).await?;
        db.commit().timed().await?;
        bot.stir();
    }
    Ok(())
}
