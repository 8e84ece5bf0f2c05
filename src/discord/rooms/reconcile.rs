//! Brings one campaign's rooms and roles into line. It can be cut off at any step, and started
//! again.

use anyhow::{Result, bail};
use reqwest::Method;
use serde_json::{Value, json};
use serenity::all::Permissions;

use super::{Halt, LEASE, plan};
use crate::discord::render::{self, clip, limits};
use crate::discord::rest::{Call, RestError, code};
use crate::discord::survey::{Channel, Overwrite, Role, Survey, access};
use crate::discord::{Bot, rights, skew};
use crate::referee::Layout;
use crate::report::Message;
use crate::rules::seam::Room;
use crate::store::rooms::{self, Built, Job, Wearer};
use crate::store::{Millis, Timed};
use crate::text::{self, plain};

/// For the error in what is known of Discord's clock.
const MARGIN: Millis = 3000;

struct Site<'a> {
    bot: &'a Bot,
    job: &'a Job,
    survey: Survey,
    /// This campaign's, all of which exist.
    built: Vec<Built>,
    /// The `what` of each that has been found deleted.
    lost: Vec<String>,
}

pub async fn reconcile(bot: &Bot, job: &Job) -> Result<()> {
    let layout = bot.referee.layout(job.campaign).await?.filter(|layout| !layout.rooms.is_empty());
    let recorded = rooms::built(&mut *bot.store().read().await?, &job.guild).await?;
    if layout.is_none() && recorded.iter().all(|row| row.campaign != job.campaign) {
        return Ok(());
    }
    let survey = Survey::take(bot, &job.guild).await?;
    let mut site = Site { bot, job, survey, built: Vec::new(), lost: Vec::new() };
    site.take_stock(&recorded).await?;
    let wanted = layout.as_ref().map(plan::wanted).unwrap_or_default();
    // Rooms before their category, which would otherwise spill them into the server's list.
    let mut unwanted: Vec<Built> =
        site.built.iter().filter(|row| !wanted.contains(&row.what)).cloned().collect();
    unwanted.sort_by_key(|row| row.room().is_none());
    for row in unwanted {
        site.take_down(&row).await?;
    }
    let Some(layout) = layout else { return Ok(()) };
    // Access is taken away before any is given.
    site.revoke(&layout).await?;
    site.check_space(&wanted)?;
    site.build(&layout).await?;
    site.grant(&layout).await
}

impl Site<'_> {
    fn id(&self, what: &str) -> Option<String> {
        self.built.iter().find(|row| row.what == what).map(|row| row.id.clone())
    }

    /// A transaction that also renews the lease, and fails if that has been lost.
    async fn write(&self) -> Result<sqlx::Transaction<'static, sqlx::Any>> {
        let (mut db, now) = (self.bot.store().write().await?, self.bot.now());
        match rooms::lease(&mut db, self.job, now, now + LEASE).await? {
            true => Ok(db),
            false => bail!(Halt::Interrupted),
        }
    }

    async fn save(&mut self, row: Built) -> Result<()> {
        let mut db = self.write().await?;
        rooms::save(&mut db, &row).await?;
        db.commit().timed().await?;
        self.built.retain(|other| other.what != row.what);
        self.built.extend(Some(row).filter(|row| !row.id.is_empty()));
        Ok(())
    }

    async fn forget(&mut self, row: &Built) -> Result<()> {
        let mut db = self.write().await?;
        rooms::forget(&mut db, row).await?;
        self.built.retain(|other| other.what != row.what);
        Ok(db.commit().timed().await?)
    }

    async fn wear(&self, member: i64, role: &str, state: Option<i64>) -> Result<()> {
        let mut db = self.write().await?;
        rooms::wear(&mut db, self.job.campaign, member, role, state).await?;
        Ok(db.commit().timed().await?)
    }

    /// Comes before every change, so that a missing permission is named before anything is half
    /// made.
    fn may(&self, row: Option<&str>) -> Result<()> {
        if self.bot.stop.is_cancelled() {
            bail!(Halt::Interrupted);
        }
        let named = |lacking: Vec<String>| text::list(lacking.iter().map(text::bold));
        let lacking = rights::lacking(self.survey.rights(), rights::FOR_ROOMS);
        if !lacking.is_empty() {
            bail!(Halt::Trouble(format!(
                "Give my role {} in the server's settings.",
                named(lacking)
            )));
        }
        let Some(id) = row else { return Ok(()) };
        if let Some(role) = self.survey.role(id).filter(|role| !self.survey.outranks(role)) {
            bail!(Halt::Trouble(format!(
                "Move my role above {} in the server's settings.",
                text::bold(&role.name)
            )));
        }
        let needed = rights::TO_MANAGE | Permissions::VIEW_CHANNEL;
        match self
            .survey
            .rights_in(id)
            .map(|held| rights::lacking(held, needed))
            .filter(|names| !names.is_empty())
        {
            Some(lacking) => bail!(Halt::Trouble(format!(
                "Give me {} in {}, or delete it so that I can make it anew.",
                named(lacking),
                text::channel(id),
            ))),
            None => Ok(()),
        }
    }

    /// Forgets what has been deleted, and finds what was made by an attempt that never heard the
    /// answer.
    async fn take_stock(&mut self, recorded: &[Built]) -> Result<()> {
        for row in recorded.iter().filter(|row| row.campaign == self.job.campaign) {
            if self.survey.role(&row.id).is_some() || self.survey.channel(&row.id).is_some() {
                self.built.push(row.clone());
                continue;
            }
            let kind = if row.room().is_some() { Channel::TEXT } else { Channel::CATEGORY };
            let roles =
                self.survey.roles.iter().filter(|role| row.is_role() && role.name == row.name);
            let channels =
                self.survey.channels.iter().filter(|each| !row.is_role() && each.kind == kind);
            let channels = channels.filter(|each| match kind {
                Channel::TEXT => {
                    each.name == row.name && access(&each.permission_overwrites) == row.access
                }
                _ => each.name == row.name,
            });
            let found =
                roles.map(|role| &role.id).chain(channels.map(|channel| &channel.id)).find(|id| {
                    let recent = id.parse().is_ok_and(|id| skew::made_at(id) >= row.asked - MARGIN);
                    row.id.is_empty() && recent && recorded.iter().all(|other| other.id != **id)
                });
            match found.cloned() {
                Some(id) => self.save(Built { id, ..row.clone() }).await?,
                None => {
                    self.lost.extend((!row.id.is_empty()).then(|| row.what.clone()));
                    self.forget(row).await?;
                }
            }
        }
        Ok(())
    }

    async fn take_down(&mut self, row: &Built) -> Result<()> {
        self.may(Some(&row.id))?;
        let path = match row.is_role() {
            true => format!("/guilds/{}/roles/{}", self.job.guild, row.id),
            false => format!("/channels/{}", row.id),
        };
        self.bot.rest.send::<Value>(&Call::new(Method::DELETE, path)).await?;
        self.survey.roles.retain(|role| role.id != row.id);
        self.survey.channels.retain(|channel| channel.id != row.id);
        self.forget(row).await
    }

    fn check_space(&self, wanted: &[String]) -> Result<()> {
        let missing = wanted.iter().filter(|what| self.id(what).is_none());
        let (roles, channels): (Vec<_>, Vec<_>) =
            missing.partition(|what| what.starts_with(&Built::for_badge("")));
        for (noun, needed, there, most) in [
            ("role", roles.len(), self.survey.roles.len(), limits::GUILD_ROLES),
            ("channel", channels.len(), self.survey.channels.len(), limits::GUILD_CHANNELS),
        ] {
            if needed > 0 && there + needed > most {
                let excess = text::count(there + needed - most, noun);
                bail!(Halt::Trouble(format!(
                    "A server can have {most} {noun}s, so delete {excess} to make space."
                )));
            }
        }
        Ok(())
    }

    /// Notes what is about to be made, makes it, and notes its id.
    async fn make(&mut self, what: String, body: Value, access: String) -> Result<()> {
        self.may(None)?;
        let (campaign, guild, asked) =
            (self.job.campaign, self.job.guild.clone(), self.bot.rest.skew.now());
        let name = body["name"].as_str().unwrap_or_default().to_owned();
        let mut row = Built { campaign, what, guild, name, id: String::new(), asked, access };
        self.save(row.clone()).await?;
        if row.is_role() {
            let role: Role = self
                .bot
                .rest
                .send(&Call::post(format!("/guilds/{}/roles", row.guild), body))
                .await?;
            row.id.clone_from(&role.id);
            self.survey.roles.push(role);
        } else {
            let made: Channel = self
                .bot
                .rest
                .send(&Call::post(format!("/guilds/{}/channels", row.guild), body))
                .await?;
            row.id.clone_from(&made.id);
            self.survey.channels.push(made);
        }
        self.save(row).await
    }

    async fn build(&mut self, layout: &Layout) -> Result<()> {
        let home = self
            .survey
            .channel(&layout.channel)
            .map_or("campaign".into(), |channel| channel.name.clone());
        for badge in plan::badges(layout) {
            if self.id(&Built::for_badge(badge)).is_none() {
                // A role with the GM role's name would let its wearers make campaigns.
                let taken = self
                    .survey
                    .roles
                    .iter()
                    .map(|role| &role.name)
                    .chain([&self.bot.guilds.gm_role]);
                let name =
                    plan::unique(badge, &home, &taken.map(String::as_str).collect::<Vec<_>>());
                let body = json!({ "name": name, "permissions": "0" });
                self.make(Built::for_badge(badge), body, String::new()).await?;
            }
        }
        if self.id(Built::CATEGORY).is_none() {
            let taken =
                self.survey.channels.iter().filter(|channel| channel.kind == Channel::CATEGORY);
            let name = plan::unique(
                &layout.name,
                &home,
                &taken.map(|each| each.name.as_str()).collect::<Vec<_>>(),
            );
            let shut = self.overwrites(&[]);
            let body =
                json!({ "name": name, "type": Channel::CATEGORY, "permission_overwrites": shut });
            self.make(Built::CATEGORY.into(), body, access(&shut)).await?;
        }
        for (position, room) in layout.rooms.iter().enumerate() {
            self.furnish(position, room).await?;
        }
        Ok(())
    }

    fn overwrites(&self, badges: &[String]) -> Vec<Overwrite> {
        let mut roles: Vec<String> =
            badges.iter().filter_map(|badge| self.id(&Built::for_badge(badge))).collect();
        roles.sort();
        roles.dedup();
        let allow = rights::IN_A_ROOM & self.survey.rights();
        plan::overwrites(&self.job.guild, &self.bot.login.user.to_string(), &roles, allow)
    }

    /// Makes a room, or mends who may enter it.
    async fn furnish(&mut self, position: usize, room: &Room) -> Result<()> {
        let (what, overwrites) = (Built::for_room(room.id.0), self.overwrites(&room.badges));
        let children = |id: &String| {
            self.survey.channels.iter().filter(|it| it.parent_id.as_ref() == Some(id)).count()
        };
        let category =
            self.id(Built::CATEGORY).filter(|id| children(id) < limits::CATEGORY_CHANNELS);
        let (wanted, mut body) =
            (access(&overwrites), json!({ "permission_overwrites": overwrites }));
        let Some(row) = self.built.iter().find(|row| row.what == what).cloned() else {
            (body["name"], body["type"]) = (json!(plan::slug(&room.name)), json!(Channel::TEXT));
            body["topic"] = json!(clip(&plain(&room.topic), limits::TOPIC));
            (body["parent_id"], body["position"]) = (json!(category), json!(position));
            self.make(what.clone(), body, wanted).await?;
            if let Some(id) = self.id(&what).filter(|_| self.lost.contains(&what)) {
                self.explain_empty_room(&id).await;
            }
            return Ok(());
        };
        let Some(found) = self.survey.channel(&row.id).cloned() else { return Ok(()) };
        let stray = found.parent_id.is_none() && category.is_some();
        if row.access != wanted {
            self.save(Built { access: wanted.clone(), ..row }).await?;
        }
        if stray || access(&found.permission_overwrites) != wanted {
            self.may(Some(&found.id))?;
            if stray {
                body["parent_id"] = json!(category);
            }
            let call = Call::new(Method::PATCH, format!("/channels/{}", found.id)).body(body);
            let mended: Channel = self.bot.rest.insist(&call).await?;
            self.survey.channels.retain(|channel| channel.id != mended.id);
            self.survey.channels.push(mended);
        }
        Ok(())
    }

    /// A courtesy, and so tried only once.
    async fn explain_empty_room(&self, channel: &str) {
        let line = format!(
            "This room was deleted, so I made it anew. {} shows what it held.",
            text::code("/history")
        );
        for part in render::parts(&Message::text(line)) {
            let call = Call::post(format!("/channels/{channel}/messages"), part.body());
            self.bot.rest.send::<Value>(&call).await.ok();
        }
    }

    /// Who should have which of the roles that exist.
    fn seated(&self, layout: &Layout) -> Vec<Wearer> {
        let wearer = |(member, person, badge): &(u32, String, String)| {
            let role = self.id(&Built::for_badge(badge))?;
            Some(Wearer {
                member: i64::from(*member),
                role,
                state: Wearer::UNSURE,
                person: person.clone(),
            })
        };
        layout.wearers.iter().filter_map(wearer).collect()
    }

    async fn wearers(&self) -> Result<Vec<Wearer>> {
        Ok(rooms::wearers(&mut *self.bot.store().read().await?, self.job.campaign).await?)
    }

    /// Gives or takes a role. False if the person is not in the guild.
    async fn dress(&self, method: Method, wearer: &Wearer) -> Result<bool> {
        self.may(Some(&wearer.role))?;
        self.wear(wearer.member, &wearer.role, Some(Wearer::UNSURE)).await?;
        let path =
            format!("/guilds/{}/members/{}/roles/{}", self.job.guild, wearer.person, wearer.role);
        let absent =
            |error: &RestError| error.is(code::UNKNOWN_MEMBER) || error.is(code::UNKNOWN_USER);
        match self.bot.rest.insist::<Value>(&Call::new(method, path)).await {
            Err(error) if absent(&error) => Ok(false),
            outcome => Ok(outcome.map(|_| true)?),
        }
    }

    async fn revoke(&mut self, layout: &Layout) -> Result<()> {
        let seated = self.seated(layout);
        for wearer in self.wearers().await? {
            let Some(role) = self.built.iter().find(|row| row.id == wearer.role).cloned() else {
                continue;
            };
            if seated.iter().any(|each| (each.member, &each.role) == (wearer.member, &wearer.role))
            {
                continue;
            } else if wearer.state != Wearer::ABSENT && wearer.person.is_empty() {
                // Someone who has been forgotten cannot be named to Discord, so the role itself is
                // made anew.
                self.take_down(&role).await?;
                continue;
            } else if wearer.state != Wearer::ABSENT {
                self.dress(Method::DELETE, &wearer).await?;
            }
            self.wear(wearer.member, &wearer.role, None).await?;
        }
        Ok(())
    }

    async fn grant(&self, layout: &Layout) -> Result<()> {
        let known = self.wearers().await?;
        for wearer in self.seated(layout) {
            let found = known
                .iter()
                .find(|each| (each.member, &each.role) == (wearer.member, &wearer.role));
            if found.is_none_or(|found| found.state == Wearer::UNSURE) {
                let state = if self.dress(Method::PUT, &wearer).await? {
                    Wearer::WEARS
                } else {
                    Wearer::ABSENT
                };
                self.wear(wearer.member, &wearer.role, Some(state)).await?;
            }
        }
        Ok(())
    }
}
