//! What a campaign should have in its guild, and under which names.

use serenity::all::{
    ChannelId, GuildId, PermissionOverwrite, PermissionOverwriteType, Permissions, RoleId, UserId,
};

use crate::discord::render::{clip, limits};
use crate::discord::rest::RestError;
use crate::referee::Layout;
use crate::store::rooms::GuildObject;
use crate::text::names::same;
use crate::text::{self, plain};

/// The names of the roles that open some room, each once.
pub fn roles(layout: &Layout) -> Vec<&str> {
    let mut all = Vec::new();
    for role in layout.rooms.iter().flat_map(|room| &room.badges) {
        if !all.contains(&role.as_str()) {
            all.push(role.as_str());
        }
    }
    all
}

/// The key of every role and channel that should exist.
pub fn wanted(layout: &Layout) -> Vec<String> {
    let category = (!layout.rooms.is_empty()).then(|| GuildObject::CATEGORY.to_owned());
    let rooms = layout.rooms.iter().map(|room| GuildObject::room_key(room.id.0));
    roles(layout).into_iter().map(GuildObject::role_key).chain(category).chain(rooms).collect()
}

/// A text channel's name as Discord would keep it.
pub fn slug(name: &str) -> String {
    let name = plain(name).to_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(limits::NAME / 2).collect();
    if slug.is_empty() { "room".into() } else { slug.trim_end_matches('-').into() }
}

/// Returns `name`. If that is taken, adds the campaign's channel to it, and then a number.
pub fn unique(name: &str, channel: &str, taken: &[&str]) -> String {
    let name = Some(clip(&plain(name), limits::NAME / 2))
        .filter(|name| !name.is_empty())
        .unwrap_or("gunbai".into());
    let channel = clip(channel, limits::NAME / 3);
    let numbered = (2..=taken.len() + 2).map(|number| format!("{name} ({channel} {number})"));
    let mut all = [name.clone(), format!("{name} ({channel})")].into_iter().chain(numbered);
    all.find(|name| !taken.iter().any(|other| same(other, name))).unwrap_or_else(|| name.clone())
}

/// The overwrites that hide a channel from everyone but the bot and these roles.
pub fn overwrites(
    guild: GuildId,
    bot: UserId,
    roles: &[RoleId],
    allow: Permissions,
) -> Vec<PermissionOverwrite> {
    use PermissionOverwriteType::{Member, Role};

    let none = Permissions::empty();
    let kind = Role(crate::discord::permissions::everyone(guild));
    let everyone = PermissionOverwrite { kind, allow: none, deny: Permissions::VIEW_CHANNEL };
    let admitted = [Member(bot)].into_iter().chain(roles.iter().copied().map(Role));
    let open = |kind| PermissionOverwrite { kind, allow, deny: none };
    [everyone].into_iter().chain(admitted.map(open)).collect()
}

/// What the guild has too many of and how many it may have, if that is why Discord refused.
pub fn full_of(error: &RestError) -> Option<(&'static str, usize)> {
    let all = [(30005, "role", limits::GUILD_ROLES), (30013, "channel", limits::GUILD_CHANNELS)];
    all.into_iter().find(|(code, ..)| error.has_code(*code)).map(|(_, noun, max)| (noun, max))
}

/// Tells the GM to give the bot these permissions in one of its channels.
pub fn give_back(names: &str, channel: ChannelId) -> String {
    format!(
        "Give the bot {names} in {}, or delete that channel: the bot makes anew whatever is needed.",
        text::channel(&channel.to_string()),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_made_fit_and_kept_apart() {
        assert_eq!(
            (slug("Yogo Junzo's <@1> Camp").as_str(), slug("**").as_str()),
            ("yogo-junzo-s-1-camp", "room")
        );
        assert_eq!(unique("Lion", "war", &["Crab"]), "Lion");
        assert_eq!(unique("Lion", "war", &["lion"]), "Lion (war)");
        assert_eq!(unique("Lion", "war", &["Lion", "Lion (war)"]), "Lion (war 2)");
    }
}
