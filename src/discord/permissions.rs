//! The permissions that the bot needs, by the names that Discord's settings give them.

use serenity::all::{GuildId, Permissions, RoleId};

use crate::text;

pub const TO_POST: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES);
pub const TO_POST_IN_THREAD: Permissions =
    TO_POST.difference(Permissions::SEND_MESSAGES).union(Permissions::SEND_MESSAGES_IN_THREADS);
/// What a room allows those who belong in it.
pub const IN_A_ROOM: Permissions = TO_POST.union(Permissions::READ_MESSAGE_HISTORY);
pub const TO_READ: Permissions = Permissions::VIEW_CHANNEL.union(Permissions::READ_MESSAGE_HISTORY);
/// What a room denies those who only watch.
pub const TO_BE_HEARD: Permissions = Permissions::SEND_MESSAGES
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::CREATE_PUBLIC_THREADS)
    .union(Permissions::CREATE_PRIVATE_THREADS)
    .union(Permissions::ADD_REACTIONS);
pub const TO_MANAGE: Permissions = Permissions::MANAGE_CHANNELS.union(Permissions::MANAGE_ROLES);
/// Over the whole server, since the bot can grant in a room only what it holds itself.
pub const FOR_ROOMS: Permissions = TO_POST.union(TO_MANAGE);
/// In a campaign's channel. Locking a thread takes Manage Threads.
pub const FOR_SCENES: Permissions =
    TO_POST_IN_THREAD.union(Permissions::CREATE_PRIVATE_THREADS).union(Permissions::MANAGE_THREADS);
pub const INVITE: Permissions = IN_A_ROOM.union(FOR_SCENES).union(TO_MANAGE);
/// Each shows a person private threads that they are not in. The audit log has their names.
pub const SHOW_ALL_THREADS: Permissions = Permissions::ADMINISTRATOR
    .union(Permissions::MANAGE_THREADS)
    .union(Permissions::VIEW_AUDIT_LOG);

const NAMES: [(Permissions, &str); 9] = [
    (Permissions::VIEW_CHANNEL, "View Channel"),
    (Permissions::SEND_MESSAGES, "Send Messages"),
    (Permissions::SEND_MESSAGES_IN_THREADS, "Send Messages in Threads"),
    (Permissions::EMBED_LINKS, "Embed Links"),
    (Permissions::ATTACH_FILES, "Attach Files"),
    (Permissions::MANAGE_CHANNELS, "Manage Channels"),
    (Permissions::MANAGE_ROLES, "Manage Roles"),
    (Permissions::CREATE_PRIVATE_THREADS, "Create Private Threads"),
    (Permissions::MANAGE_THREADS, "Manage Threads"),
];

/// The role that every member of a guild has.
pub fn everyone(guild: GuildId) -> RoleId {
    RoleId::new(guild.get())
}

/// The names of the permissions that are needed and not held.
pub fn missing(held: Permissions, needed: Permissions) -> Vec<String> {
    let missing = if held.administrator() { Permissions::empty() } else { needed - held };
    NAMES
        .iter()
        .filter(|(bit, _)| missing.contains(*bit))
        .map(|(_, name)| (*name).to_owned())
        .collect()
}

/// The same names as one phrase in bold, or `None` if nothing is missing.
pub fn missing_list(held: Permissions, needed: Permissions) -> Option<String> {
    let names = missing(held, needed);
    (!names.is_empty()).then(|| text::list(names.iter().map(text::bold)))
}
