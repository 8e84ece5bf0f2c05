//! Downloads a file that someone has attached, from a trusted host and within a size limit.

use std::collections::BTreeMap;
use std::sync::Mutex;

use reqwest::Url;
use serenity::all::UserId;

use super::caller::Caller;
use crate::discord::incoming::Attachment;
use crate::discord::{Bot, locked};
use crate::ledger::MAX_EXPORT_BYTES;
use crate::picture::MAX_UPLOAD_BYTES;
use crate::referee::Origin;
use crate::rules::seam::{Refusal, Upload};
use crate::text::{MAX_FILE_BYTES, unmarked};

/// The bytes that one kind of upload may take, from its download to its answer.
struct Allowance {
    file: usize,
    guild: usize,
    all: usize,
    /// By guild, or for a DM by person.
    used: Mutex<BTreeMap<u64, usize>>,
}

impl Allowance {
    const fn new(file: usize, in_a_guild: usize, in_all: usize) -> Self {
        Self {
            file,
            guild: in_a_guild * file,
            all: in_all * file,
            used: Mutex::new(BTreeMap::new()),
        }
    }
}

// Apart, so that imports cannot keep scenarios out. They are of the process, as its memory is.
static IMPORTS: Allowance = Allowance::new(MAX_EXPORT_BYTES, 1, 3);
static PICTURES: Allowance = Allowance::new(MAX_UPLOAD_BYTES, 2, 6);
static OTHERS: Allowance = Allowance::new(MAX_FILE_BYTES, 4, 24);

/// An upload's part of an allowance, which is given back when this is dropped.
#[derive(Default)]
pub struct Held {
    of: Option<(&'static Allowance, u64)>,
    bytes: usize,
}

impl Held {
    fn of(allowance: &'static Allowance, guild: u64) -> Self {
        Self { of: Some((allowance, guild)), bytes: 0 }
    }

    /// It never waits, since it would hold up the person's later orders.
    fn grow_to(&mut self, bytes: usize) -> bool {
        let Some((allowance, guild)) = self.of.filter(|_| bytes > self.bytes) else { return true };
        let (more, mut used) = (bytes - self.bytes, locked(&allowance.used));
        let fits = used.get(&guild).unwrap_or(&0) + more <= allowance.guild
            && used.values().sum::<usize>() + more <= allowance.all;
        if fits {
            *used.entry(guild).or_default() += more;
            self.bytes = bytes;
        }
        fits
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        let Some((allowance, guild)) = self.of else { return };
        locked(&allowance.used).retain(|owner, used| {
            *used -= if *owner == guild { self.bytes } else { 0 };
            *used > 0
        });
    }
}

/// Whether files may be downloaded from this URL. With `api_url`, files come only from there,
/// since nothing may fall back to Discord's own hosts.
fn is_trusted(url: &Url, api_url: Option<&Url>) -> bool {
    match api_url {
        Some(api_url) => url.origin() == api_url.origin(),
        None => {
            url.scheme() == "https"
                && matches!(url.host_str(), Some("cdn.discordapp.com" | "media.discordapp.net"))
        }
    }
}

/// Gives no file for an import that the referee will refuse without one.
pub async fn fetch(
    bot: &Bot,
    caller: &Caller<'_>,
    verb: &str,
    file: &Attachment,
    held: &mut Held,
) -> Result<Option<Upload>, Refusal> {
    let allowance = match (verb, caller.origin(bot)) {
        ("campaign import", Origin::Channel(channel)) if channel.may_host => &IMPORTS,
        ("campaign import", _) => return Ok(None),
        ("campaign create", _) if has_ending(file, &["zip"]) => &PICTURES,
        ("character" | "campaign map", _) => &PICTURES,
        _ if verb.starts_with("gm ") => &PICTURES,
        _ => &OTHERS,
    };
    let owner = caller.guild.map_or(caller.user.id.get(), |guild| guild.get());
    download(bot, (allowance, owner), file, held).await.map(Some)
}

pub async fn fetch_for_dm(
    bot: &Bot,
    person: UserId,
    file: &Attachment,
    held: &mut Held,
) -> Result<Upload, Refusal> {
    let allowance = if is_named_as_picture(file) { &PICTURES } else { &OTHERS };
    download(bot, (allowance, person.get()), file, held).await
}

pub fn is_named_as_picture(file: &Attachment) -> bool {
    has_ending(file, &["png", "jpg", "jpeg", "webp"])
}

pub fn has_ending(file: &Attachment, endings: &[&str]) -> bool {
    let ending = file.filename.rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
    ending.is_some_and(|ending| endings.contains(&ending.as_str()))
}

async fn download(
    bot: &Bot,
    (allowance, owner): (&'static Allowance, u64),
    file: &Attachment,
    held: &mut Held,
) -> Result<Upload, Refusal> {
    *held = Held::of(allowance, owner);
    let (rest, max, name) = (&bot.rest, allowance.file, unmarked(&file.filename));
    let too_large =
        || Refusal::unreadable(format!("{name} is too large. The limit is {} MiB.", max >> 20));
    let failed = |_| {
        Refusal::not_now(format!(
            "The bot could not download {name} from Discord. Please send it again."
        ))
    };
    let mut make_room = |bytes: usize| match bytes {
        _ if bytes > max => Err(too_large()),
        _ if held.grow_to(bytes) => Ok(()),
        _ => Err(Refusal::not_now(format!(
            "{name} was not taken, since the bot is still busy with other files. Send it again shortly."
        ))),
    };
    make_room(file.size as usize)?;
    let url = Url::parse(&file.url).ok().filter(|url| is_trusted(url, rest.api_url.as_ref()));
    let url = url.ok_or_else(|| {
        Refusal::not_now(format!(
            "{name} is on a host that the bot may not download from. Please tell whoever \
             runs this bot."
        ))
    })?;
    let mut response =
        rest.download(url).send().await.and_then(|it| it.error_for_status()).map_err(failed)?;
    if !response.status().is_success() {
        return Err(Refusal::not_now(format!("{name} has moved. Please attach it again.")));
    }
    let mut bytes = Vec::with_capacity(file.size as usize);
    while let Some(chunk) = response.chunk().await.map_err(failed)? {
        make_room(bytes.len() + chunk.len())?;
        bytes.extend_from_slice(&chunk);
    }
    Ok(Upload { name, bytes })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uploads_are_bounded_for_a_guild_and_in_all_until_they_are_dropped() {
        static SMALL: Allowance = Allowance::new(10, 1, 2);
        let take = |guild, bytes| {
            let mut held = Held::of(&SMALL, guild);
            held.grow_to(bytes).then_some(held)
        };
        let (mut first, _second) = (take(1, 6).unwrap(), take(1, 3).unwrap());
        assert!(take(1, 2).is_none() && !first.grow_to(8) && first.grow_to(7));
        let _other = take(2, 10).unwrap();
        assert!(take(3, 1).is_none());
        drop(first);
        assert!(take(3, 7).is_some() && take(1, 8).is_none());
    }

    #[test]
    fn files_come_from_the_apis_host_or_else_from_discords() {
        let url = |text: &str| Url::parse(text).unwrap();
        let (cdn, api_url) = (url("https://cdn.discordapp.com/a"), url("http://127.0.0.1:8000"));
        assert!(
            is_trusted(&cdn, None) && is_trusted(&url("http://127.0.0.1:8000/a"), Some(&api_url))
        );
        assert!(
            !is_trusted(&cdn, Some(&api_url))
                && !is_trusted(&url("http://127.0.0.1:8001/a"), Some(&api_url))
        );
        assert!(!is_trusted(&api_url, None));
    }
}
