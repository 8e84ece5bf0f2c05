//! One scene's thread on Discord. Each method changes it and the record of it together.

use anyhow::Result;
use reqwest::Method;
use serde::Deserialize;
use serde_json::{Value, json};
use serenity::all::{ChannelId, ChannelType, Permissions};

use crate::discord::Bot;
use crate::discord::guilds::place::{self, Place};
use crate::discord::guilds::snapshot::{Channel, GuildSnapshot};
use crate::discord::render::{clip, limits};
use crate::discord::rest::{Call, RestError, clock};
use crate::referee::jobs::scenes::Table;
use crate::store::rooms::RoleGrant;
use crate::store::threads::{self, ReaderRow, ThreadRow};
use crate::store::{self, Timed};
use crate::text::plain;

/// The longest that Discord lets a thread be idle before it is archived.
const IDLE_MINUTES: u32 = 10_080;

#[derive(Deserialize)]
pub struct ThreadList {
    pub threads: Vec<Channel>,
}

/// Asks for a private thread to which nobody can invite.
pub fn request(home: ChannelId, name: &str) -> Call<'static> {
    let body = json!({
        "name": name,
        "type": ChannelType::PrivateThread,
        "invitable": false,
        "auto_archive_duration": IDLE_MINUTES,
    });
    Call::post(format!("/channels/{home}/threads"), body)
}

/// Those who are on record in a thread, and no longer have the right by which they came.
pub async fn intruders(bot: &Bot, row: &ThreadRow, table: &Table) -> store::Result<Vec<ReaderRow>> {
    let mut readers = threads::readers(&mut *bot.store().read().await?, row).await?;
    readers.retain(|reader| {
        let guest = table.guests.iter().find(|guest| i64::from(guest.member) == reader.member);
        // The id of someone who has been forgotten is gone, so they cannot be taken out.
        reader.state != RoleGrant::ABSENT
            && guest.is_some_and(|it| !it.sees_all && it.seat.map(i64::from) != Some(reader.seat))
    });
    Ok(readers)
}

pub struct Thread<'a> {
    bot: &'a Bot,
    pub row: ThreadRow,
    pub channel: Channel,
}

impl<'a> Thread<'a> {
    /// `None` if it was never made, has been deleted or is hidden from the bot.
    pub async fn find(bot: &'a Bot, row: &ThreadRow) -> Result<Option<Self>> {
        let Ok(id) = row.id.parse() else { return Ok(None) };
        Ok(match place::look_up(&bot.rest, id).await? {
            Place::Visible(channel) => Some(Self { bot, row: row.clone(), channel }),
            Place::Hidden => None,
            Place::Deleted => {
                let mut db = bot.store().write().await?;
                threads::note_deleted(&mut db, row).await?;
                db.commit().timed().await?;
                None
            }
        })
    }

    /// Makes a thread. It is recorded first, so that it can be found if Discord's answer is lost.
    pub async fn make(bot: &'a Bot, row: ThreadRow, home: ChannelId, name: &str) -> Result<Self> {
        save(bot, &row).await?;
        let call = request(home, &shown(name)).for_guild(&row.guild);
        let channel = bot.rest.send(&call).await?;
        Self::recorded(bot, row, channel).await
    }

    /// The thread that an earlier try asked for, if Discord made it. Nobody has been added to such a
    /// one, so any of that name will do.
    pub async fn find_unanswered(
        bot: &'a Bot,
        row: &ThreadRow,
        home: &str,
        name: &str,
    ) -> Result<Option<Self>> {
        let call = Call::get(format!("/guilds/{}/threads/active", row.guild));
        let active: ThreadList = bot.rest.send_retrying(&call).await?;
        let (home, name) = (home.parse().ok(), shown(name));
        let fits = |it: &Channel| {
            (it.parent_id, it.owner_id, &it.name) == (home, Some(bot.login.user), &name)
                && clock::created_at(it.id.get()) >= row.asked - clock::MAX_ERROR
        };
        for channel in active.threads.into_iter().filter(fits) {
            let id = channel.id.to_string();
            let taken = threads::with_id(&mut *bot.store().read().await?, &id).await?;
            if taken.is_none() {
                return Ok(Some(Self::recorded(bot, row.clone(), channel).await?));
            }
        }
        Ok(None)
    }

    async fn recorded(bot: &'a Bot, row: ThreadRow, channel: Channel) -> Result<Self> {
        let row = ThreadRow { id: channel.id.to_string(), ..row };
        save(bot, &row).await?;
        Ok(Self { bot, row, channel })
    }

    pub fn is_locked(&self) -> bool {
        self.channel.thread_metadata.as_ref().is_some_and(|state| state.locked)
    }

    /// Whether the bot may lock and delete it, and change it once it is locked.
    pub fn is_managed(&self, guild: &GuildSnapshot) -> bool {
        let needed = Permissions::VIEW_CHANNEL | Permissions::MANAGE_THREADS;
        guild.permissions_in(&self.channel).contains(needed)
    }

    /// Adds someone, or records that Discord will not have it.
    pub async fn add(&mut self, reader: ReaderRow, person: &str) -> Result<()> {
        self.record(reader, RoleGrant::UNSURE).await?;
        self.set_archived(false).await?;
        let state = match self.send(self.member(Method::PUT, person)).await {
            Ok(()) => RoleGrant::GRANTED,
            Err(RestError::Refused { status: 403 | 404, .. }) => RoleGrant::ABSENT,
            Err(error) => return Err(error.into()),
        };
        Ok(self.record(reader, state).await?)
    }

    pub async fn record(&self, reader: ReaderRow, state: i64) -> store::Result<()> {
        let mut db = self.bot.store().write().await?;
        threads::save_reader(&mut db, &self.row, ReaderRow { state, ..reader }).await?;
        db.commit().timed().await
    }

    /// Takes people out, and leaves the thread archived.
    pub async fn remove(&mut self, readers: &[ReaderRow], table: &Table) -> Result<()> {
        self.set_archived(false).await?;
        let is_meant = |member: u32| readers.iter().any(|it| it.member == i64::from(member));
        for guest in table.guests.iter().filter(|guest| is_meant(guest.member)) {
            match self.send(self.member(Method::DELETE, &guest.person)).await {
                Ok(()) | Err(RestError::Refused { status: 404, .. }) => {}
                Err(error) => return Err(error.into()),
            }
        }
        self.set_archived(true).await?;
        let mut db = self.bot.store().write().await?;
        for reader in readers {
            threads::forget_reader(&mut db, &self.row, reader.member).await?;
        }
        Ok(db.commit().timed().await?)
    }

    /// Locks it. If the bot has lost the right to, it takes everyone out, as a thread's maker may.
    pub async fn shut(&mut self, guild: &GuildSnapshot, table: &Table) -> Result<()> {
        if self.is_locked() {
            return Ok(());
        }
        if self.is_managed(guild) {
            self.set_archived(false).await?;
            return Ok(self.edit(json!({ "locked": true, "archived": true })).await?);
        }
        let readers = threads::readers(&mut *self.bot.store().read().await?, &self.row).await?;
        self.remove(&readers, table).await
    }

    pub async fn delete(self) -> Result<(), RestError> {
        match self.send(Call::new(Method::DELETE, format!("/channels/{}", self.channel.id))).await {
            Err(RestError::Refused { status: 404, .. }) => Ok(()),
            outcome => outcome,
        }
    }

    /// An archived thread takes no other change.
    async fn set_archived(&mut self, archived: bool) -> Result<(), RestError> {
        if self.channel.thread_metadata.as_ref().is_some_and(|state| state.archived != archived) {
            self.edit(json!({ "archived": archived })).await?;
        }
        Ok(())
    }

    /// Sent once, since a thread that the first try has archived would refuse a second.
    async fn edit(&mut self, body: Value) -> Result<(), RestError> {
        let call = Call::new(Method::PATCH, format!("/channels/{}", self.channel.id)).body(body);
        self.channel = self.bot.rest.send(&call.for_guild(&self.row.guild)).await?;
        Ok(())
    }

    fn member(&self, method: Method, person: &str) -> Call<'static> {
        Call::new(method, format!("/channels/{}/thread-members/{person}", self.channel.id))
    }

    async fn send(&self, call: Call<'_>) -> Result<(), RestError> {
        self.bot.rest.send_retrying::<Value>(&call.for_guild(&self.row.guild)).await.map(drop)
    }
}

/// A thread's name as Discord keeps it.
fn shown(name: &str) -> String {
    clip(&plain(name).split_whitespace().collect::<Vec<_>>().join(" "), limits::NAME)
}

async fn save(bot: &Bot, row: &ThreadRow) -> store::Result<()> {
    let mut db = bot.store().write().await?;
    threads::save(&mut db, row).await?;
    db.commit().timed().await
}
