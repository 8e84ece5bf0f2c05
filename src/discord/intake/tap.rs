//! The message that was tapped, when the answer is to take its place.

use serenity::all::MessageFlags;

use super::answer::Answer;
use super::caller::Caller;
use super::responder::Source;
use crate::discord::Bot;
use crate::discord::incoming::Posted;
use crate::discord::render::{self, files};
use crate::report::Attachment;
use crate::store::live::{self, LiveRow};
use crate::store::{self, Timed};

/// What an answer takes the place of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replaced {
    /// The player's one card.
    Card(i64),
    /// The same, whose turn it has closed. The answer only takes the buttons off.
    PastCard(i64),
    Other,
}

/// The message that a button or a form came from, if only the caller sees it.
pub fn private<'a>(caller: &Caller<'_>, source: Source<'a>) -> Option<&'a Posted> {
    let (Source::Press(message) | Source::Form(Some(message))) = source else { return None };
    (is_ephemeral(message) || caller.guild.is_none()).then_some(message)
}

fn is_ephemeral(message: &Posted) -> bool {
    message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL))
}

/// Fits an answer into the message that was tapped: under a card's news, and with its map if that is
/// the same. `None` if the answer must be a message of its own.
pub async fn fit(bot: &Bot, message: &Posted, answer: &mut Answer) -> Option<Replaced> {
    if !answer.reply.replaces || answer.reply.public {
        return None;
    }
    let mut replaced = Replaced::Other;
    if !is_ephemeral(message) {
        let row =
            live::find(&mut *bot.store().read().await.ok()?, message.id?.into()).await.ok()?;
        if let Some(row) = row {
            keep_news(bot, &row, answer).await?;
            replaced = if answer.is_only_text() {
                Replaced::PastCard(row.message)
            } else {
                Replaced::Card(row.message)
            };
        } else if message.embeds.len() > 1 && !answer.is_only_text() {
            // It has a report that the player would lose.
            return None;
        }
    }
    keep_map(message, answer);
    Some(replaced)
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

fn keep_map(message: &Posted, answer: &mut Answer) {
    let attachments = &mut answer.reply.message.attachments;
    let ([Attachment::Drawing(_)], [part]) = (&attachments[..], &mut answer.parts[..]) else {
        return;
    };
    let images = message.embeds.iter().flat_map(|embed| [&embed.image, &embed.thumbnail]);
    let mut shown = images.flatten();
    // Files are kept all or none, and a picture may have to come or go.
    if !part.pictures().is_empty() || shown.clone().any(|it| it.url.contains(render::UPLOAD_PREFIX))
    {
        return;
    }
    part.kept_picture = files::picture_name(&attachments[0])
        .filter(|name| shown.any(|image| image.url.contains(name.as_str())));
    attachments.retain(|_| part.kept_picture.is_none());
}

/// Lets the outbox go on with the tapper's DM, once their answer has failed or has arrived. `replaced`
/// is what it took the place of.
pub async fn release_lane(bot: &Bot, tap: i64, replaced: Option<Replaced>) -> store::Result<()> {
    let held = live::held_for(&mut *bot.store().read().await?, tap, bot.now()).await?;
    let Some(held) = held else { return Ok(()) };
    let mut db = bot.store().write().await?;
    let is_dropped =
        live::release(&mut db, held, replaced.is_some_and(|it| it != Replaced::Other)).await?;
    if let (Some(Replaced::PastCard(message)), true) = (replaced, is_dropped) {
        live::forget(&mut db, message).await?;
    }
    db.commit().timed().await?;
    bot.wake();
    Ok(())
}

/// Whether a newer card has come while this one was being answered, so that the answer has given it
/// its buttons back.
pub async fn was_overtaken(bot: &Bot, replaced: Option<Replaced>) -> store::Result<bool> {
    let Some(Replaced::Card(message)) = replaced else { return Ok(false) };
    Ok(live::find(&mut *bot.store().read().await?, message).await?.is_none())
}
