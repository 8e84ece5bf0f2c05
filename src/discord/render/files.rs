//! Makes a message's files, within a bound on the memory that they take.

use sha2::{Digest, Sha256};

use super::{Part, limits};
use crate::discord::Bot;
use crate::discord::rest::shares::{Party, Share};
use crate::report::{Attachment, File};

/// What is set aside for a map until its size is known.
const PICTURE_BYTES: usize = 1 << 20;
/// The most answers of one guild that wait for memory. Each holds its drawing meanwhile.
const MAX_WAITING: usize = 100;

/// Adds a post's files to its last part, once there is memory for them. Keep the share until they
/// are sent.
pub async fn for_post(
    bot: &Bot,
    guild: &str,
    attachments: Vec<Attachment>,
    last: &mut Part,
) -> Option<Share> {
    if attachments.is_empty() {
        return None;
    }
    let share = bot.rest.post_files.take(&Party::of(guild), estimate(&attachments)).await?;
    Some(attach(bot, guild, attachments, last, share).await)
}

/// The same for an answer, which is in memory already and so cannot always wait.
pub async fn for_answer(
    bot: &Bot,
    guild: &str,
    attachments: Vec<Attachment>,
    last: &mut Part,
) -> Option<Share> {
    if attachments.is_empty() {
        return None;
    }
    let (memory, party, size) = (&bot.rest.answer_files, Party::of(guild), estimate(&attachments));
    let share = if size <= PICTURE_BYTES && memory.waiting(&party) < MAX_WAITING {
        memory.take(&party, size).await
    } else {
        memory.try_take(&party, size)
    };
    let Some(share) = share else {
        last.add_note("The file is left out: the bot is still sending others. Try again soon.");
        return None;
    };
    Some(attach(bot, guild, attachments, last, share).await)
}

/// Paints the maps of an edit ahead of [`for_post`], without haste. One that fails is left for that.
pub async fn redrawn(bot: &Bot, guild: &str, mut maps: Vec<Attachment>) -> Vec<Attachment> {
    for map in &mut maps {
        if let Some(name) = picture_name(map)
            && let Ok(file) = bot.referee.redraw_for(guild, map.clone()).await
        {
            *map = Attachment::File(File { name, ..file });
        }
    }
    maps
}

/// The name of a map's file. It differs with the map, so that an edit can tell whether its message
/// has that one already.
pub fn picture_name(attachment: &Attachment) -> Option<String> {
    let digest = match attachment {
        Attachment::Drawing(drawing) => Sha256::digest(&drawing.svg),
        // The number of a snapshot would tell how many secret orders there have been.
        Attachment::Map { .. } => return Some("map.png".into()),
        _ => return None,
    };
    Some(format!("map-{}.png", hex::encode(&digest[..6])))
}

fn estimate(attachments: &[Attachment]) -> usize {
    let size = |attachment: &Attachment| match attachment {
        Attachment::File(file) => file.bytes.len().min(limits::FILE_BYTES),
        Attachment::Map { .. } | Attachment::Drawing(_) => PICTURE_BYTES,
        // Half the most that is sent, since few come near it.
        Attachment::Animation { .. } | Attachment::Chronicle { .. } => limits::FILE_BYTES / 2,
    };
    attachments.iter().map(size).sum()
}

/// A file that cannot be made is replaced by a note, so the message is still sent.
async fn attach(
    bot: &Bot,
    guild: &str,
    attachments: Vec<Attachment>,
    part: &mut Part,
    mut share: Share,
) -> Share {
    for attachment in attachments {
        let name = picture_name(&attachment);
        let made = match attachment {
            Attachment::File(file) => Ok(file),
            attachment => bot.referee.render_for(guild, &attachment).await,
        };
        match made {
            Ok(file) => part.attach(File { name: name.unwrap_or(file.name), ..file }),
            Err(error) => {
                tracing::warn!(guild, "an attachment could not be made: {error}");
                part.add_note("A picture or file could not be made.");
            }
        }
    }
    share.resize(part.upload_size());
    share
}
