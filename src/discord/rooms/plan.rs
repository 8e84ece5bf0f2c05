//! What a campaign should have in its guild, and under which names.

use serenity::all::Permissions;

use crate::discord::render::{clip, limits};
use crate::discord::survey::Overwrite;
use crate::referee::Layout;
use crate::store::rooms::Built;
use crate::text::names::same;
use crate::text::plain;

/// The badges that open some room, each once.
pub fn badges(layout: &Layout) -> Vec<&str> {
    let mut all = Vec::new();
    for badge in layout.rooms.iter().flat_map(|room| &room.badges) {
        if !all.contains(&badge.as_str()) {
            all.push(badge.as_str());
        }
    }
    all
}

/// The `what` of everything that should be built.
pub fn wanted(layout: &Layout) -> Vec<String> {
    let category = (!layout.rooms.is_empty()).then(|| Built::CATEGORY.to_owned());
    let rooms = layout.rooms.iter().map(|room| Built::for_room(room.id.0));
    badges(layout).into_iter().map(Built::for_badge).chain(category).chain(rooms).collect()
}

/// A text channel's name as Discord would keep it.
pub fn slug(name: &str) -> String {
    let name = plain(name).to_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(limits::NAME / 2).collect();
    if slug.is_empty() { "room".into() } else { slug.trim_end_matches('-').into() }
}

/// `name`, or if that is taken, with the campaign's channel after it, and then a number.
pub fn unique(name: &str, channel: &str, taken: &[&str]) -> String {
    let name = Some(clip(&plain(name), limits::NAME / 2))
        .filter(|name| !name.is_empty())
        .unwrap_or("gunbai".into());
    let channel = clip(channel, limits::NAME / 3);
    let numbered = (2..=taken.len() + 2).map(|number| format!("{name} ({channel} {number})"));
    let mut all = [name.clone(), format!("{name} ({channel})")].into_iter().chain(numbered);
    all.find(|name| !taken.iter().any(|other| same(other, name))).unwrap_or_else(|| name.clone())
}

/// Shut to everyone but the bot and these roles.
pub fn overwrites(guild: &str, bot: &str, roles: &[String], allow: Permissions) -> Vec<Overwrite> {
    let none = Permissions::empty();
    let open = |id: &str, kind: u8| Overwrite { id: id.to_owned(), kind, allow, deny: none };
    let everyone =
        Overwrite { id: guild.to_owned(), kind: 0, allow: none, deny: Permissions::VIEW_CHANNEL };
    [everyone, open(bot, 1)].into_iter().chain(roles.iter().map(|role| open(role, 0))).collect()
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
