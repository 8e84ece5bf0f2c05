//! Whether a campaign's channel can keep a thread from the players who are not in it.
//!
//! Discord tells only a bot with a privileged intent that someone was given a role, so it must ask.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use lru::LruCache;
use serde::Deserialize;
use serenity::all::{ChannelType, GuildId, PermissionOverwriteType, RoleId, UserId};
use tokio::sync::OwnedMutexGuard;

use crate::discord::guilds::snapshot::{Channel, GuildSnapshot, Member};
use crate::discord::permissions::{self, SHOW_ALL_THREADS};
use crate::discord::rest::{Call, RestError, code};
use crate::discord::{Bot, locked};
use crate::referee::jobs::scenes::{Hindrance, Table};
use crate::store::Millis;

const REMEMBERED_GUILDS: NonZeroUsize = NonZeroUsize::MIN.saturating_add(63);
/// An answer serves the posts that were queued before it was asked for, for so long.
const FRESH_FOR: Millis = 10_000;
/// How many players are asked about again for one post, those who have waited longest first.
const ASKED_AGAIN: usize = 12;
/// After this long a player is asked about however many there are.
const ROLES_LAST: Millis = 300_000;

#[derive(Deserialize)]
struct Owned {
    owner_id: UserId,
}

/// What has been learnt of the guilds that have had a scene lately.
pub struct Lookout(Mutex<LruCache<GuildId, Arc<tokio::sync::Mutex<Known>>>>);

impl Lookout {
    pub fn new() -> Self {
        Self(Mutex::new(LruCache::new(REMEMBERED_GUILDS)))
    }

    /// A guild's scenes take turns, so that those which open together share their requests.
    pub async fn of(&self, guild: GuildId) -> OwnedMutexGuard<Known> {
        let known = locked(&self.0).get_or_insert(guild, Arc::default).clone();
        known.lock_owned().await
    }
}

/// Discord's answers about one guild, each with the time at which it was asked for.
#[derive(Default)]
pub struct Known {
    guild: Option<(Millis, GuildSnapshot)>,
    owner: Option<UserId>,
    /// `None` for someone who is not in the guild.
    roles: HashMap<UserId, (Millis, Option<Vec<RoleId>>)>,
}

impl Known {
    /// The guild as it has been at some time after `since`.
    pub async fn after<'a>(
        &'a mut self,
        bot: &'a Bot,
        id: GuildId,
        since: Millis,
    ) -> Result<Access<'a>, RestError> {
        let now = bot.now();
        let since = since.max(now - FRESH_FOR);
        let fresh = match self.guild.take().filter(|(asked, _)| *asked > since) {
            Some(fresh) => fresh,
            None => {
                self.owner = None;
                (now, GuildSnapshot::fetch(bot, id).await?)
            }
        };
        self.roles.retain(|_, (asked, _)| now - *asked < ROLES_LAST);
        let (guild, owner, roles) = (&self.guild.insert(fresh).1, &mut self.owner, &mut self.roles);
        Ok(Access { bot, since, guild, owner, roles })
    }
}

pub struct Access<'a> {
    bot: &'a Bot,
    since: Millis,
    pub guild: &'a GuildSnapshot,
    owner: &'a mut Option<UserId>,
    roles: &'a mut HashMap<UserId, (Millis, Option<Vec<RoleId>>)>,
}

impl<'a> Access<'a> {
    /// The campaign's channel, if its scenes can have threads there.
    pub async fn home(
        &mut self,
        table: &Table,
    ) -> Result<Result<&'a Channel, Hindrance>, RestError> {
        let Some(home) = table.channel.parse().ok().and_then(|id| self.guild.channel(id)) else {
            return Ok(Err(Hindrance::NoPlace));
        };
        if let Some(hindrance) = hindrance_in(self.guild, home) {
            return Ok(Err(hindrance));
        }
        Ok(self.player_shown_all(table, home).await?.map(Hindrance::ShownTo).map_or(Ok(home), Err))
    }

    /// Whether someone can be added to a thread of this channel.
    pub async fn sees(&mut self, home: &Channel, user: UserId) -> Result<bool, RestError> {
        let guild = self.guild;
        let hides = home.permission_overwrites.iter().any(|each| each.deny.view_channel());
        if (!hides && guild.is_open(home)) || self.owner().await? == user {
            return Ok(true);
        }
        let roles = self.roles_of(user, self.since).await?;
        Ok(roles.is_some_and(|roles| guild.held_in(home, user, &roles).view_channel()))
    }

    async fn player_shown_all(
        &mut self,
        table: &Table,
        home: &Channel,
    ) -> Result<Option<u32>, RestError> {
        let (guild, owner) = (self.guild, self.owner().await?);
        let players = table.guests.iter().filter(|guest| guest.seat.is_some() && !guest.sees_all);
        let mut players: Vec<(UserId, u32)> =
            players.filter_map(|guest| Some((guest.person.parse().ok()?, guest.member))).collect();
        if let Some((_, member)) = players.iter().find(|(user, _)| *user == owner) {
            return Ok(Some(*member));
        }
        if !self.may_show_anyone_all(home) {
            return Ok(None);
        }
        players.sort_by_key(|(user, _)| self.roles.get(user).map(|(asked, _)| *asked));
        for (index, (user, member)) in players.into_iter().enumerate() {
            let since = if index < ASKED_AGAIN { self.since } else { 0 };
            let Some(roles) = self.roles_of(user, since).await? else { continue };
            if guild.held_in(home, user, &roles).intersects(SHOW_ALL_THREADS) {
                return Ok(Some(member));
            }
        }
        Ok(None)
    }

    /// Whether any role or overwrite but the bot's own would.
    fn may_show_anyone_all(&self, home: &Channel) -> bool {
        let roles = self.guild.roles.iter().filter(|role| !self.guild.is_bots_own(role));
        let bot = PermissionOverwriteType::Member(self.bot.login.user);
        let overwrites = home.permission_overwrites.iter().filter(|each| each.kind != bot);
        let mut all = roles.map(|role| role.permissions).chain(overwrites.map(|each| each.allow));
        all.any(|allowed| allowed.intersects(SHOW_ALL_THREADS))
    }

    async fn owner(&mut self) -> Result<UserId, RestError> {
        if let Some(owner) = *self.owner {
            return Ok(owner);
        }
        let call = Call::get(format!("/guilds/{}", self.guild.id));
        Ok(*self.owner.insert(self.bot.rest.send_retrying::<Owned>(&call).await?.owner_id))
    }

    async fn roles_of(
        &mut self,
        user: UserId,
        since: Millis,
    ) -> Result<Option<Vec<RoleId>>, RestError> {
        if let Some((_, roles)) = self.roles.get(&user).filter(|(asked, _)| *asked > since) {
            return Ok(roles.clone());
        }
        let asked = self.bot.now();
        let call = Call::get(format!("/guilds/{}/members/{user}", self.guild.id));
        let roles = match self.bot.rest.send_retrying::<Member>(&call).await {
            Err(RestError::Refused { code: code::UNKNOWN_MEMBER | code::UNKNOWN_USER, .. }) => None,
            member => Some(member?.roles),
        };
        self.roles.insert(user, (asked, roles.clone()));
        Ok(roles)
    }
}

/// What keeps the bot itself from making and locking private threads in a channel.
pub fn hindrance_in(guild: &GuildSnapshot, home: &Channel) -> Option<Hindrance> {
    if home.kind != ChannelType::Text {
        return Some(Hindrance::NoPlace);
    }
    let held = guild.permissions_in(home);
    permissions::missing_list(held, permissions::FOR_SCENES).map(Hindrance::Lacks)
}
