//! Making and locking a private thread as a scene does, and deleting it again. A campaign can do
//! without, so nothing here is a fault.

use reqwest::Method;
use serde_json::{Value, json};
use serenity::all::ChannelId;

use super::posting::delete;
use super::rooms::NAME;
use super::{Doctor, Targets, trouble};
use crate::discord::Bot;
use crate::discord::guilds::snapshot::{Channel, GuildSnapshot};
use crate::discord::rest::{Call, RestError, WithId};
use crate::discord::scenes::access::{self, Known};
use crate::discord::scenes::thread::{self, ThreadList};
use crate::referee::CampaignId;
use crate::referee::findings::{Check, Finding};
use crate::referee::front_end::Visit;
use crate::referee::jobs::scenes::{self, Hindrance};

pub async fn try_one(
    doctor: &mut Doctor<'_>,
    guild: &GuildSnapshot,
    channel: &Channel,
    targets: &Targets,
) -> Finding {
    if !targets.needs_rooms {
        return by_dm("This campaign's rooms are too.");
    }
    if let Some(hindrance) = access::hindrance_in(guild, channel) {
        return hindered(&hindrance);
    }
    let tried = make_and_lock(doctor, channel.id).await;
    // Listed afresh, since a request may have been carried out and its answer lost.
    let call = Call::get(format!("/guilds/{}/threads/active", guild.id));
    match doctor.rest.send_retrying::<ThreadList>(&call).await {
        Ok(active) => {
            let own = active.threads.iter().filter(|it| it.owner_id == Some(doctor.bot));
            for id in own.filter(|it| it.name == NAME).map(|it| it.id).collect::<Vec<_>>() {
                delete(doctor, "thread", format!("/channels/{id}")).await;
            }
        }
        Err(_) => doctor.left_behind.extend(["thread"]),
    }
    match tried {
        Ok(()) => Check::Scenes.works("a private thread was made and locked"),
        Err(error) => by_dm(&format!("A test thread failed: {}", trouble(error))),
    }
}

/// The thread is not archived, so that it stays in the guild's list until it is deleted.
async fn make_and_lock(doctor: &Doctor<'_>, home: ChannelId) -> Result<(), RestError> {
    let made: WithId<ChannelId> = doctor.rest.send(&thread::request(home, NAME)).await?;
    let lock = Call::new(Method::PATCH, format!("/channels/{}", made.id));
    doctor.rest.send_retrying::<Value>(&lock.body(json!({ "locked": true }))).await.map(drop)
}

/// The finding for a campaign that could have threads, but for one of its players.
pub async fn shown_to_a_player(bot: &Bot, visit: &Visit) -> anyhow::Result<Option<Finding>> {
    let Some(id) = visit.campaign.filter(|_| visit.needs_rooms) else { return Ok(None) };
    let Some(table) = scenes::table(&bot.referee, CampaignId(id)).await? else { return Ok(None) };
    let mut known = Known::default();
    let home = known.after(bot, visit.guild.parse()?, 0).await?.home(&table).await?;
    Ok(home.err().filter(|it| matches!(it, Hindrance::ShownTo(_))).map(|it| hindered(&it)))
}

fn hindered(hindrance: &Hindrance) -> Finding {
    by_dm(&match hindrance {
        Hindrance::Lacks(names) => {
            format!("To give each a private thread, allow the bot {names} in the channel.")
        }
        Hindrance::ShownTo(_) => "Discord shows a player every private thread: they own the \
                                  server, or have Administrator, Manage Threads or View Audit Log."
            .to_owned(),
        Hindrance::NoPlace | Hindrance::Lost => {
            "Only an ordinary text channel can hold private threads.".to_owned()
        }
    })
}

fn by_dm(why: &str) -> Finding {
    Check::Scenes.done_without(format!("played by DM. {why}"))
}
