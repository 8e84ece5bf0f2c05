//! Makes a message's files, within a bound on the memory that they take.

use sha2::{Digest, Sha256};

use super::{Part, limits, upload_name};
use crate::discord::Bot;
use crate::discord::rest::shares::{Party, Share};
use crate::report::{Attachment, File};

/// What is set aside for a map until its size is known.
const PICTURE_BYTES: usize = 1 << 20;
/// The same for a portrait, and for a post's picture.
const PORTRAIT_BYTES: usize = 64 << 10;
const UPLOAD_BYTES: usize = 512 << 10;
/// The most answers of one guild that wait for memory. Each holds its drawing meanwhile.
const MAX_WAITING: usize = 100;

/// Adds its embeds' pictures and these attachments to a part of a post, once there is memory for
/// them. Keep the share until they are sent.
pub async fn for_post(
    bot: &Bot,
    guild: &str,
    attachments: Vec<Attachment>,
    part: &mut Part,
) -> Option<Share> {
    let size = estimate(&attachments, part);
    if attachments.is_empty() && size == 0 {
        return None;
    }
    let share = bot.rest.post_files.take(&Party::of(guild), size).await?;
    Some(attach(bot, guild, attachments, part, share).await)
}

/// The same for an answer, which is in memory already and so cannot always wait.
pub async fn for_answer(
    bot: &Bot,
    guild: &str,
    attachments: Vec<Attachment>,
    part: &mut Part,
    may_wait: bool,
) -> Option<Share> {
    let size = estimate(&attachments, part);
    if attachments.is_empty() && size == 0 {
        return None;
    }
    let (memory, party) = (&bot.rest.answer_files, Party::of(guild));
    let share = if may_wait && size <= 2 * PICTURE_BYTES && memory.waiting(&party) < MAX_WAITING {
        memory.take(&party, size).await
    } else {
        memory.try_take(&party, size)
    };
    let Some(share) = share else {
        part.add_note("The file is left out: the bot is still sending others. Try again soon.");
        return None;
    };
    Some(attach(bot, guild, attachments, part, share).await)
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

fn estimate(attachments: &[Attachment], part: &Part) -> usize {
    let size = |attachment: &Attachment| match attachment {
        Attachment::File(file) => file.bytes.len().min(limits::FILE_BYTES),
        Attachment::Map { .. } | Attachment::Drawing(_) => PICTURE_BYTES,
        // Half the most that is sent, since few come near it.
        Attachment::Animation { .. } | Attachment::Chronicle { .. } => limits::FILE_BYTES / 2,
    };
    let is_portrait =
        |name: &String| part.embeds.iter().any(|embed| embed.portrait.as_ref() == Some(name));
    let pictures = part.pictures().into_iter();
    let pictures = pictures.map(|it| if is_portrait(it) { PORTRAIT_BYTES } else { UPLOAD_BYTES });
    attachments.iter().map(size).chain(pictures).sum()
}

/// One that has been erased is left out without a word.
async fn attach_pictures(bot: &Bot, guild: &str, part: &mut Part) {
    let names: Vec<String> = part.pictures().into_iter().cloned().collect();
    if names.is_empty() {
        return;
    }
    match bot.referee.uploaded(&names, limits::FILE_BYTES).await {
        Ok(mut found) => {
            for picture in names.iter().filter_map(|name| found.remove(name)) {
                let name = upload_name(&picture.name);
                part.attach(File { name, bytes: picture.bytes, caption: None });
            }
        }
        Err(error) => {
            tracing::warn!(guild, "a picture could not be read: {error}");
            part.add_note("A picture or file could not be made.");
        }
    }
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
    attach_pictures(bot, guild, part).await;
    share.resize(part.upload_size());
    share
}
