//! The message that was tapped, when the answer is to take its place.

use serenity::all::MessageFlags;

use super::answer::Answer;
use super::caller::Caller;
use super::responder::Source;
use crate::discord::Bot;
use crate::discord::incoming::Posted;
use crate::discord::render::{self, files};
use crate::report::Post;
use crate::store::live::{self, LiveRow};
use crate::store::{self, Timed};

/// A message that only the tapper sees.
pub struct Tapped<'a> {
    message: &'a Posted,
    /// Its row, if it is a player's card.
    card: Option<LiveRow>,
}

/// The message that a button or a form came from, if only the caller sees it.
pub fn private<'a>(caller: &Caller<'_>, source: Source<'a>) -> Option<&'a Posted> {
    let (Source::Press(message) | Source::Form(Some(message))) = source else { return None };
    (is_ephemeral(message) || caller.guild.is_none()).then_some(message)
}

fn is_ephemeral(message: &Posted) -> bool {
    message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL))
}

impl<'a> Tapped<'a> {
    /// Fits an answer into the message that was tapped: under the card's news, and with its map if
    /// that is the same. `None` if the answer must be a message of its own.
    pub async fn fit(bot: &Bot, message: &'a Posted, answer: &mut Answer) -> Option<Self> {
        if !answer.reply.replaces || answer.reply.public {
            return None;
        }
        let mut tapped = Self { message, card: None };
        if !is_ephemeral(message) {
            let id = message.id?.into();
            tapped.card = live::find(&mut *bot.store().read().await.ok()?, id).await.ok()?;
            match &tapped.card {
                Some(row) => keep_news(bot, row, answer).await?,
                // It has a report that the player would lose.
                None if message.embeds.len() > 1 && !answer.is_only_text() => return None,
                None => {}
            }
        }
        tapped.keep_map(answer);
        Some(tapped)
    }

    fn keep_map(&self, answer: &mut Answer) {
        let attachments = &mut answer.reply.message.attachments;
        let ([map], [part]) = (&attachments[..], &mut answer.parts[..]) else { return };
        let mut shown = self.message.embeds.iter().filter_map(|embed| embed.image.as_ref());
        part.kept_picture = files::picture_name(map).filter(|name| {
            name != "map.png" && shown.any(|image| image.url.contains(name.as_str()))
        });
        attachments.retain(|_| part.kept_picture.is_none());
    }

    /// Call it once the answer has arrived. The outbox then need not send the same version.
    pub async fn spare_outbox(&self, bot: &Bot, tap: i64) -> store::Result<()> {
        let Some(row) = &self.card else { return Ok(()) };
        let held = live::held_for_tap(&mut *bot.store().read().await?, row).await?;
        let is_own = |json: &str| {
            let post: Post = serde_json::from_str(json).unwrap_or_default();
            post.card().is_some_and(|card| card.tap == Some(tap))
        };
        if let Some(held) = held.filter(|held| is_own(&held.message)) {
            let mut db = bot.store().write().await?;
            live::cancel(&mut db, row.campaign, &held).await?;
            db.commit().timed().await?;
        }
        Ok(())
    }
}

/// Puts a card's news above an answer, if both fit in one message.
async fn keep_news(bot: &Bot, row: &LiveRow, answer: &mut Answer) -> Option<()> {
    let news = bot.referee.fill_post(row.campaign, &row.body).await.ok()?.news().cards;
    if !news.is_empty() && !answer.is_only_text() {
        let mut message = answer.reply.message.clone();
        message.cards.splice(..0, news);
        answer.parts = Some(render::parts(&message)).filter(|parts| parts.len() == 1)?;
    }
    (answer.parts.len() == 1).then_some(())
}
