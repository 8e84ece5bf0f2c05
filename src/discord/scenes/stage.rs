//! What is done before and after each post to a scene's thread.

use anyhow::Result;
use serenity::all::{ChannelId, GuildId};

use super::access::{Access, Lookout};
use super::thread::{self, Thread};
use crate::discord::Bot;
use crate::discord::guilds::place;
use crate::discord::guilds::snapshot::{Channel, GuildSnapshot};
use crate::discord::rest::RestError;
use crate::referee::jobs::scenes::{self, Hindrance, Scene, Table};
use crate::referee::{CampaignId, QuietHours};
use crate::report::{Envelope, Post};
use crate::store::outbox::LeasedPost;
use crate::store::posts::ask_for_rooms;
use crate::store::rooms::RoleGrant;
use crate::store::threads::{self, ReaderRow, ThreadRow};
use crate::store::{self, Timed, people};

pub struct Stage<'a> {
    bot: &'a Bot,
    lookout: &'a Lookout,
    guild: GuildId,
    campaign: i64,
    number: u16,
    envelope: Envelope,
    /// Why the post is not made in the thread.
    hindrance: Option<Hindrance>,
}

impl<'a> Stage<'a> {
    pub fn new(
        (bot, lookout): (&'a Bot, &'a Lookout),
        guild: GuildId,
        (campaign, number): (i64, u16),
        json: &str,
    ) -> Self {
        let envelope =
            *serde_json::from_str::<Post>(json).unwrap_or_default().envelope.unwrap_or_default();
        Self { bot, lookout, guild, campaign, number, envelope, hindrance: None }
    }

    /// The thread, with its people in it, unless the post must not be made there.
    pub async fn enter(&mut self, post: &LeasedPost) -> Result<Option<ChannelId>> {
        let found = self.prepare(post).await?;
        self.hindrance = found.as_ref().err().cloned();
        Ok(found.ok())
    }

    /// Ends a post that Discord has refused.
    pub async fn give_up(&mut self) -> Result<()> {
        self.hindrance = Some(Hindrance::Lost);
        self.leave().await
    }

    /// Relays the post to those whom it has not reached, and locks the thread if it was the last.
    pub async fn leave(&self) -> Result<()> {
        let (mut envelope, row) = (self.envelope.clone(), self.row().await?);
        match row {
            Some(row) if envelope.locks => self.close(&row).await?,
            _ if self.hindrance.is_some() => {}
            Some(row) if row.is_open() => {
                let readers = threads::readers(&mut *self.bot.store().read().await?, &row).await?;
                let inside = || readers.iter().filter(|reader| reader.state == RoleGrant::GRANTED);
                envelope
                    .hearers
                    .retain(|hearer| inside().all(|it| it.member != i64::from(*hearer)));
            }
            // It was posted, and the thread has been deleted since.
            _ => envelope.hearers.clear(),
        }
        if envelope.locks || self.hindrance.is_some() || !envelope.hearers.is_empty() {
            let (id, hindrance) = (CampaignId(self.campaign), self.hindrance.clone());
            scenes::relay(&self.bot.referee, id, self.number, envelope, hindrance).await?;
        }
        Ok(())
    }

    async fn prepare(&self, post: &LeasedPost) -> Result<Result<ChannelId, Hindrance>> {
        let (bot, row) = (self.bot, self.row().await?);
        let open = row.as_ref().filter(|row| row.is_open());
        // What has begun in the thread must not come again by DM.
        if let Some(id) = open.and_then(|row| row.id.parse().ok()).filter(|_| post.sent > 0) {
            return Ok(Ok(id));
        }
        let Some(table) = self.table().await? else { return Ok(Err(Hindrance::Lost)) };
        let is_due = |scene: &&Scene| {
            scene.done < self.envelope.nth
                && (self.envelope.locks || !scene.by_dm)
                && (open.is_some() || (row.is_none() && scene.open_thread().is_some()))
        };
        let Some(scene) = self.scene(&table).filter(is_due) else {
            return Ok(Err(Hindrance::Lost));
        };
        let mut known = self.lookout.of(self.guild).await;
        let mut access = known.after(bot, self.guild, post.queued).await?;
        if self.envelope.locks {
            let thread = self.find(open, &table).await?.filter(|thread| {
                !thread.is_locked() && place::obstacle_in(access.guild, &thread.channel).is_none()
            });
            return Ok(thread.map(|thread| thread.channel.id).ok_or(Hindrance::Lost));
        }
        let home = match access.home(&table).await? {
            Ok(home) => home,
            Err(hindrance) => return Ok(Err(hindrance)),
        };
        let thread = match self.find(open, &table).await? {
            None if open.is_none_or(|row| row.id.is_empty()) => self.make(home, scene).await?,
            found => found.filter(|thread| !thread.is_locked()),
        };
        let Some(mut thread) = thread else { return Ok(Err(Hindrance::Lost)) };
        self.admit(&mut thread, (&mut access, home), &table, scene).await?;
        Ok(Ok(thread.channel.id))
    }

    async fn find(&self, row: Option<&ThreadRow>, table: &Table) -> Result<Option<Thread<'a>>> {
        match (row, self.scene(table)) {
            (Some(row), Some(scene)) if row.id.is_empty() => {
                Thread::find_unanswered(self.bot, row, &table.channel, &scene.name).await
            }
            (Some(row), _) => Thread::find(self.bot, row).await,
            (None, _) => Ok(None),
        }
    }

    async fn make(&self, home: &Channel, scene: &Scene) -> Result<Option<Thread<'a>>> {
        let row = ThreadRow {
            campaign: self.campaign,
            scene: self.number.into(),
            guild: self.guild.to_string(),
            id: String::new(),
            asked: self.bot.rest.clock.now(),
            closed: 0,
        };
        let thread = Thread::make(self.bot, row, home.id, &scene.name).await?;
        // The job that took the other threads down may have missed this one.
        if self.table().await?.is_none() {
            self.ask_for_job().await?;
            return Ok(None);
        }
        Ok(Some(thread))
    }

    /// Adds those who are not in yet. Being added pings, so it waits for a later post if they are in
    /// their quiet hours, or if only an imported file names them.
    async fn admit(
        &self,
        thread: &mut Thread<'_>,
        (access, home): (&mut Access<'_>, &Channel),
        table: &Table,
        scene: &Scene,
    ) -> Result<()> {
        let (mut db, now) = (self.bot.store().read().await?, self.bot.now());
        let mut settled = threads::readers(&mut db, &thread.row).await?;
        settled.retain(|reader| reader.state != RoleGrant::UNSURE);
        let mut outside: Vec<_> = table.guests.iter().collect();
        outside.retain(|guest| {
            (guest.sees_all || guest.is_in(scene))
                && !guest.is_only_imported
                && settled.iter().all(|reader| reader.member != i64::from(guest.member))
        });
        let persons: Vec<String> = outside.iter().map(|guest| guest.person.clone()).collect();
        let mut quiet = people::quiet_hours(&mut db, &persons).await?;
        drop(db);
        quiet.retain(|(_, hours)| QuietHours::stored(hours).is_some_and(|hours| hours.cover(now)));
        outside.retain(|guest| quiet.iter().all(|(person, _)| *person != guest.person));
        for guest in outside {
            let Ok(user) = guest.person.parse() else { continue };
            let seat = guest.seat.filter(|_| guest.is_in(scene));
            let seat = seat.map_or(ReaderRow::NO_SEAT, i64::from);
            let reader = ReaderRow { member: guest.member.into(), seat, state: RoleGrant::UNSURE };
            if access.sees(home, user).await? {
                thread.add(reader, &guest.person).await?;
            } else {
                thread.record(reader, RoleGrant::ABSENT).await?;
            }
        }
        Ok(())
    }

    async fn close(&self, row: &ThreadRow) -> Result<()> {
        if let Err(error) = self.shut(row).await {
            if !error.downcast_ref().is_some_and(RestError::is_refusal) {
                return Err(error);
            }
            tracing::warn!(campaign = self.campaign, "a scene's thread is not locked: {error}");
        }
        let mut db = self.bot.store().write().await?;
        threads::close(&mut db, row).await?;
        db.commit().timed().await?;
        // A room job passes an open thread over, so the seats are compared with it once more.
        if let Some(table) = self.table().await?
            && !thread::intruders(self.bot, row, &table).await?.is_empty()
        {
            self.ask_for_job().await?;
        }
        Ok(())
    }

    async fn shut(&self, row: &ThreadRow) -> Result<()> {
        let Some(table) = self.table().await?.filter(|_| row.is_open()) else { return Ok(()) };
        let Some(mut thread) = self.find(Some(row), &table).await? else { return Ok(()) };
        thread.shut(&GuildSnapshot::fetch(self.bot, self.guild).await?, &table).await
    }

    /// `None` if the campaign is to have no threads.
    async fn table(&self) -> Result<Option<Table>> {
        let table = scenes::table(&self.bot.referee, CampaignId(self.campaign)).await?;
        Ok(table.filter(|table| table.keeps_threads))
    }

    fn scene<'t>(&self, table: &'t Table) -> Option<&'t Scene> {
        table.scenes.iter().find(|scene| scene.thread == Some(self.number))
    }

    async fn row(&self) -> store::Result<Option<ThreadRow>> {
        threads::find(&mut *self.bot.store().read().await?, self.campaign, self.number).await
    }

    async fn ask_for_job(&self) -> store::Result<()> {
        let mut db = self.bot.store().write().await?;
        ask_for_rooms(&mut db, self.campaign, &self.guild.to_string()).await?;
        db.commit().timed().await
    }
}
