//! Who sent an interaction, and from where.

use serenity::all::{ChannelId, ChannelType, GuildId, Permissions};

use super::queue::RequestId;
use crate::discord::incoming::{Interaction, Member, PartialChannel, User};
use crate::discord::{Bot, permissions};
use crate::referee::{Channel, Origin, Person, Setting};
use crate::text::unmarked;

/// What all kinds of interaction have in common.
pub struct Caller<'a> {
    pub id: RequestId,
    pub token: &'a str,
    pub user: &'a User,
    pub member: Option<&'a Member>,
    pub guild: Option<GuildId>,
    pub channel_id: ChannelId,
    pub channel: Option<&'a PartialChannel>,
    /// The bot's permissions in this channel.
    pub app_permissions: Option<Permissions>,
}

pub fn person(user: &User, member: Option<&Member>) -> Person {
    let name = member.and_then(|member| member.nick.as_deref()).unwrap_or(user.display_name());
    let admin = member.and_then(|member| member.permissions).map(Permissions::administrator);
    Person { id: user.id.to_string(), name: unmarked(name), admin }
}

impl<'a> Caller<'a> {
    pub fn of(it: &'a Interaction) -> Option<Self> {
        let (member, channel) = (it.member.as_ref(), it.channel.as_ref());
        Some(Self {
            id: RequestId(it.id.get()),
            token: &it.token,
            user: member.and_then(|member| member.user.as_ref()).or(it.user.as_ref())?,
            member,
            guild: it.guild_id,
            channel_id: it.channel_id.or(channel.map(|channel| channel.id))?,
            channel,
            app_permissions: it.app_permissions,
        })
    }

    fn permissions(&self) -> Option<Permissions> {
        self.member?.permissions
    }

    pub fn person(&self) -> Person {
        person(self.user, self.member)
    }

    fn thread(&self) -> Option<&PartialChannel> {
        let threads =
            [ChannelType::PublicThread, ChannelType::PrivateThread, ChannelType::NewsThread];
        self.channel.filter(|channel| threads.contains(&channel.kind))
    }

    pub fn setting(&self) -> Setting {
        let parent = self.thread().and_then(|thread| thread.parent_id);
        Setting { parent: parent.map(|id| id.to_string()), edits: None }
    }

    pub fn origin(&self, bot: &Bot) -> Origin {
        let Some(guild) = self.guild else { return Origin::Dm };
        let in_thread = self.thread().is_some();
        let here = self.app_permissions.unwrap_or(permissions::INVITE);
        let manages =
            self.permissions().is_some_and(|held| held.manage_guild() || held.administrator());
        Origin::Channel(Channel {
            guild: guild.to_string(),
            id: self.channel_id.to_string(),
            may_host: manages
                || self.member.is_some_and(|member| bot.guilds.has_gm_role(guild, &member.roles)),
            lacks_to_post: permissions::missing(
                here,
                if in_thread { permissions::TO_POST_IN_THREAD } else { permissions::TO_POST },
            ),
            lacks_for_rooms: permissions::missing(
                bot.guilds.bot_permissions(guild).unwrap_or(here),
                permissions::FOR_ROOMS,
            ),
        })
    }
}
