//! Who sent an interaction, and from where.

use serenity::all::{ChannelId, ChannelType, GuildId, Member, PartialChannel, Permissions, User};

use super::queue::RequestId;
use crate::discord::{Bot, permissions};
use crate::referee::{Channel, Origin, Person};
use crate::text::unmarked;

/// What the three kinds of interaction have in common.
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

macro_rules! caller_from {
    ($($kind:ident),*) => {$(
        impl<'a> From<&'a serenity::all::$kind> for Caller<'a> {
            fn from(it: &'a serenity::all::$kind) -> Self {
                Self {
                    id: RequestId(it.id.get()),
                    token: &it.token,
                    user: &it.user,
                    member: it.member.as_ref().map(std::borrow::Borrow::borrow),
                    guild: it.guild_id,
                    channel_id: it.channel_id,
                    channel: it.channel.as_ref(),
                    app_permissions: it.app_permissions,
                }
            }
        }
    )*};
}
caller_from!(CommandInteraction, ComponentInteraction, ModalInteraction);

pub fn person(user: &User, nick: Option<&str>, held: Option<Permissions>) -> Person {
    let name = unmarked(nick.unwrap_or(user.display_name()));
    Person { id: user.id.to_string(), name, admin: held.map(Permissions::administrator) }
}

impl Caller<'_> {
    fn permissions(&self) -> Option<Permissions> {
        self.member?.permissions
    }

    pub fn person(&self) -> Person {
        person(self.user, self.member.and_then(|member| member.nick.as_deref()), self.permissions())
    }

    pub fn origin(&self, bot: &Bot) -> Origin {
        let Some(guild) = self.guild else { return Origin::Dm };
        let threads =
            [ChannelType::PublicThread, ChannelType::PrivateThread, ChannelType::NewsThread];
        let in_thread = self.channel.is_some_and(|channel| threads.contains(&channel.kind));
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
