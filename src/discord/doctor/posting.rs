//! Posting a picture, in a channel and by DM, and deleting it again.

use reqwest::Method;
use serde::Deserialize;
use serde_json::Value;
use serenity::all::{ChannelId, MessageFlags, MessageId, UserId};

use super::{Doctor, cannot_post, trouble};
use crate::discord::guilds::place;
use crate::discord::guilds::snapshot::{Channel, GuildSnapshot};
use crate::discord::render;
use crate::discord::rest::{Call, RestError, WithId, code};
use crate::paint;
use crate::referee::findings::{Check, Finding};
use crate::report::{File, Message};
use crate::rules::seam::{Card, Drawing};
use crate::text::bold;

/// The whole text of a test post, by which one that was left behind is known.
const TEXT: &str = "🩺 gunbai doctor is testing, and deletes this in a moment";
const PICTURE: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="240" height="80">
<rect width="240" height="80" fill="#f4ecd8"/><circle cx="120" cy="40" r="26" fill="#b7282e"/></svg>"##;

const QUARANTINED: u64 = 20026;
const DMS_CLOSED: u64 = 50007;
const INVALID_RECIPIENT: u64 = 50033;
const NO_SHARED_GUILD: u64 = 50278;

#[derive(Deserialize)]
struct Past {
    id: MessageId,
    author: WithId<UserId>,
    content: String,
}

/// Why a post was not made.
pub enum NotPosted {
    Unpainted,
    Failed(RestError),
}

impl NotPosted {
    pub fn advice(self) -> String {
        match self {
            Self::Unpainted => "the bot cannot paint. Report this as a bug.".into(),
            Self::Failed(error) if error.has_code(code::AUTOMOD) => {
                "AutoMod blocks the bot's posts. Exempt the bot's role from its rules.".into()
            }
            Self::Failed(error) => trouble(error),
        }
    }
}

/// Paints a picture and posts it in a card, as a turn's report is posted.
pub async fn picture(doctor: &Doctor<'_>, channel: ChannelId) -> Result<MessageId, NotPosted> {
    let caption = "A red sun".to_owned();
    let drawing = Drawing { svg: PICTURE.into(), caption: caption.clone() };
    let painted = tokio::task::spawn_blocking(move || paint::png(&drawing)).await;
    let bytes = painted.ok().and_then(Result::ok).ok_or(NotPosted::Unpainted)?;
    let message = Message { text: TEXT.into(), ..Message::card(Card::new("A test picture")) };
    let mut part = render::parts(&message).pop().unwrap_or_default();
    part.files.push(File { name: "doctor.png".into(), bytes, caption: Some(caption) }.into());
    let nonce = format!("{:016x}", rand::random::<u64>());
    let body = part.body().flags(MessageFlags::SUPPRESS_NOTIFICATIONS).nonce(nonce);
    let call = Call::create_message(channel, body).files(&part.files);
    let posted = doctor.rest.send_retrying::<WithId<MessageId>>(&call).await;
    posted.map(|message| message.id).map_err(NotPosted::Failed)
}

/// Deletes this run's post, and those of earlier runs among the channel's last hundred. Returns
/// whether this run's was found there.
async fn clean_up(
    doctor: &mut Doctor<'_>,
    channel: ChannelId,
    posted: &Result<MessageId, NotPosted>,
) -> Result<bool, RestError> {
    let read = Call::get(format!("/channels/{channel}/messages?limit=100"));
    let history = doctor.rest.send_retrying::<Vec<Past>>(&read).await;
    let is_test = |past: &&Past| past.author.id == doctor.bot && past.content == TEXT;
    let mut tests: Vec<MessageId> =
        history.iter().flatten().filter(is_test).map(|past| past.id).collect();
    let is_found = posted.as_ref().is_ok_and(|id| tests.contains(id));
    tests.extend(posted.as_ref().ok().filter(|_| !is_found));
    for id in tests {
        delete(doctor, "post", format!("/channels/{channel}/messages/{id}")).await;
    }
    history.map(|_| is_found)
}

/// Deletes something of the doctor's own, or notes that it is left behind.
pub async fn delete(doctor: &mut Doctor<'_>, what: &'static str, path: String) {
    match doctor.rest.send_retrying::<Value>(&Call::new(Method::DELETE, path)).await {
        Ok(_) | Err(RestError::Refused { status: 404, .. }) => {}
        Err(_) => doctor.left_behind.extend([what]),
    }
}

pub async fn in_channel(
    doctor: &mut Doctor<'_>,
    guild: &GuildSnapshot,
    channel: &Channel,
) -> Vec<Finding> {
    let untried = Check::History.untried("no post could be made");
    if let Some(why) = place::obstacle_in(guild, channel) {
        return vec![Check::Picture.fails(cannot_post(&why)), untried];
    }
    let posted = picture(doctor, channel.id).await;
    let history = match clean_up(doctor, channel.id, &posted).await {
        _ if posted.is_err() => untried,
        Ok(true) => Check::History.works("read back"),
        // Without the permission, the list is empty.
        Ok(false) | Err(RestError::Refused { status: 403, .. }) => Check::History.fails(format!(
            "the bot cannot read its own post, so after an outage it may post twice. \
             Give it {} in the channel.",
            bold("Read Message History")
        )),
        Err(error) => Check::History.fails(trouble(error)),
    };
    vec![Check::Picture.found(posted.map(|_| "posted").map_err(NotPosted::advice)), history]
}

pub async fn dm(doctor: &mut Doctor<'_>, person: UserId) -> Result<&'static str, String> {
    let open = Call::open_dm(&person.to_string());
    let dm: WithId<ChannelId> = doctor.rest.send_retrying(&open).await.map_err(dm_advice)?;
    let posted = picture(doctor, dm.id).await;
    clean_up(doctor, dm.id, &posted).await.ok();
    match posted {
        Ok(_) => Ok("sent"),
        Err(NotPosted::Failed(error)) => Err(dm_advice(error)),
        Err(other) => Err(other.advice()),
    }
}

fn dm_advice(error: RestError) -> String {
    let RestError::Refused { code, .. } = error else { return trouble(error) };
    match code {
        DMS_CLOSED => "yours are closed to the bot. Allow Direct Messages in the server's Privacy \
                       Settings, and do not block the bot."
            .into(),
        NO_SHARED_GUILD => "you share no server with the bot. Invite it to yours.".into(),
        QUARANTINED => "Discord has quarantined the bot as a spammer, so it can DM nobody. Its \
                        owner must appeal to Discord's support."
            .into(),
        code::DMS_OPENED_TOO_FAST => "the bot has opened too many. Try again later.".into(),
        code::UNKNOWN_USER | INVALID_RECIPIENT => "that id is no person's. Check it.".into(),
        _ => trouble(error),
    }
}
