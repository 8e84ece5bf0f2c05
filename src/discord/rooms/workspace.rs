//! What every step of a room job works on: the guild as it is, and the record of what the bot has
//! made there. Each method changes both together.

use anyhow::{Result, bail};
use reqwest::Method;
use serde_json::Value;
use serenity::all::{ChannelId, Permissions, RoleId};

use super::plan;
use crate::discord::guilds::snapshot::{Channel, GuildSnapshot, Role};
use crate::discord::rest::Call;
use crate::discord::{Bot, permissions};
use crate::store::rooms::{self, GuildObject, Job};
use crate::store::{Millis, Timed};
use crate::text;

/// How long a process holds a job. Each step renews the lease.
pub const LEASE: Millis = 60_000;

/// Why a job stopped early.
#[derive(Debug, thiserror::Error)]
pub enum JobError {
    /// Only the server's staff can fix it. The text tells the GM how.
    #[error("{0}")]
    NeedsStaff(String),
    #[error("the job is left to another process")]
    Interrupted,
}

/// Begins a transaction and renews the job's lease in it. Fails if the lease has been lost.
pub async fn begin(bot: &Bot, job: &Job) -> Result<sqlx::Transaction<'static, sqlx::Any>> {
    let (mut db, now) = (bot.store().write().await?, bot.now());
    if !rooms::lease(&mut db, job, now, now + LEASE).await? {
        bail!(JobError::Interrupted);
    }
    Ok(db)
}

pub struct Workspace<'a> {
    pub bot: &'a Bot,
    pub job: &'a Job,
    pub guild: GuildSnapshot,
    /// The record of every campaign in the guild, as it was when the job began.
    pub recorded: Vec<GuildObject>,
    /// This campaign's roles and channels that exist, hidden or not.
    pub objects: Vec<GuildObject>,
}

impl Workspace<'_> {
    /// The object whose `what` is this key.
    pub fn object(&self, key: &str) -> Option<&GuildObject> {
        self.objects.iter().find(|row| row.what == key)
    }

    pub fn role_id(&self, name: &str) -> Option<RoleId> {
        self.object(&GuildObject::role_key(name))?.id.parse().ok()
    }

    pub fn channel_id(&self, key: &str) -> Option<ChannelId> {
        self.object(key)?.id.parse().ok()
    }

    pub async fn begin(&self) -> Result<sqlx::Transaction<'static, sqlx::Any>> {
        begin(self.bot, self.job).await
    }

    pub async fn save(&mut self, row: GuildObject) -> Result<()> {
        let mut db = self.begin().await?;
        rooms::save(&mut db, &row).await?;
        db.commit().timed().await?;
        self.objects.retain(|other| other.what != row.what);
        if !row.id.is_empty() {
            self.objects.push(row);
        }
        Ok(())
    }

    pub async fn forget(&mut self, row: &GuildObject) -> Result<()> {
        let mut db = self.begin().await?;
        rooms::forget(&mut db, row).await?;
        self.objects.retain(|other| other.what != row.what);
        Ok(db.commit().timed().await?)
    }

    /// Creates a role or channel. It is recorded first, so that it can be found again if Discord's
    /// answer is lost.
    pub async fn create(&mut self, key: String, body: Value, access: String) -> Result<()> {
        self.check_guild()?;
        let (rest, guild) = (&self.bot.rest, self.guild.id);
        let mut row = GuildObject {
            campaign: self.job.campaign,
            what: key,
            guild: self.job.guild.clone(),
            name: body["name"].as_str().unwrap_or_default().to_owned(),
            id: String::new(),
            asked: rest.clock.now(),
            access,
        };
        self.save(row.clone()).await?;
        let made = if row.is_role() {
            let call = Call::post(format!("/guilds/{guild}/roles"), body);
            let role = rest.send::<Role>(&call).await;
            role.inspect(|role| self.guild.roles.push(role.clone())).map(|role| role.id.get())
        } else {
            let call = Call::post(format!("/guilds/{guild}/channels"), body);
            let channel = rest.send::<Channel>(&call).await;
            channel.inspect(|it| self.guild.channels.push(it.clone())).map(|it| it.id.get())
        };
        if made.as_ref().is_err_and(|error| !error.is_uncertain()) {
            self.forget(&row).await?;
        }
        row.id = made?.to_string();
        self.save(row).await
    }

    pub async fn delete(&mut self, row: &GuildObject) -> Result<()> {
        let (rest, delete) = (&self.bot.rest, |path| Call::new(Method::DELETE, path));
        if row.is_role() {
            let id = row.id.parse()?;
            self.check_role(id)?;
            rest.send::<Value>(&delete(format!("/guilds/{}/roles/{id}", self.guild.id))).await?;
            self.guild.roles.retain(|role| role.id != id);
        } else {
            let id = row.id.parse()?;
            self.check_channel(id)?;
            rest.send::<Value>(&delete(format!("/channels/{id}"))).await?;
            self.guild.channels.retain(|channel| channel.id != id);
        }
        self.forget(row).await
    }

    /// Checks that the bot may manage rooms at all. A check comes before every change, so that a
    /// missing permission is reported before anything is half made.
    fn check_guild(&self) -> Result<(), JobError> {
        if self.bot.stop.is_cancelled() {
            return Err(JobError::Interrupted);
        }
        match permissions::missing_list(self.guild.permissions(), permissions::FOR_ROOMS) {
            Some(names) => Err(JobError::NeedsStaff(format!(
                "Give the bot's role {names} in the server's settings."
            ))),
            None => Ok(()),
        }
    }

    /// Checks that the bot may give, take or delete a role.
    pub fn check_role(&self, id: RoleId) -> Result<(), JobError> {
        self.check_guild()?;
        match self.guild.role(id) {
            Some(role) if !self.guild.bot_outranks(role) => Err(JobError::NeedsStaff(format!(
                "Move the bot's role above {} in the server's settings.",
                text::bold(&role.name)
            ))),
            _ => Ok(()),
        }
    }

    /// Checks that the bot may change or delete a channel.
    pub fn check_channel(&self, id: ChannelId) -> Result<(), JobError> {
        self.check_guild()?;
        let needed = permissions::TO_MANAGE | Permissions::VIEW_CHANNEL;
        let held = match self.guild.channel(id) {
            Some(channel) => self.guild.permissions_in(channel),
            None => needed - Permissions::VIEW_CHANNEL,
        };
        match permissions::missing_list(held, needed) {
            Some(names) => Err(JobError::NeedsStaff(plan::give_back(&names, id))),
            None => Ok(()),
        }
    }
}
