//! Editing a live message, and retiring those that have been replaced.
//!
//! What a message shows is stored in the transaction that ends its post, and an edit can be made
//! twice. So after a kill the same edit is made again, and nothing is told twice.

use serde_json::{Value, json};
use serenity::all::{ChannelId, MessageId};

use super::outcome::Outcome;
use crate::discord::Bot;
use crate::discord::render::{self, Part, files};
use crate::discord::rest::{Call, RestError, code};
use crate::report::{Live, Message, Post};
use crate::store::live::{self, Fate, LiveRow};
use crate::store::outbox::LeasedPost;
use crate::store::{self, Connection};
use crate::text::faces;

/// The messages that one version of a live message deals with, and what has become of them.
pub struct Editor<'a> {
    bot: &'a Bot,
    guild: &'a str,
    channel: ChannelId,
    campaign: i64,
    /// The post as it is stored, without people's words.
    version: Post,
    rows: Vec<LiveRow>,
    done_with: Vec<i64>,
    /// The post must leave as this new message instead.
    repost: Option<Post>,
}

/// How an edit went.
enum Edited {
    Yes { has_map: bool },
    TooLong,
    Stopped,
}

impl<'a> Editor<'a> {
    /// `None` for a post that is no version of a live message.
    pub async fn open(
        bot: &'a Bot,
        guild: &'a str,
        channel: ChannelId,
        (post, json): (&LeasedPost, &str),
    ) -> store::Result<Option<Self>> {
        let version = serde_json::from_str::<Post>(json).unwrap_or_default();
        let Some(live) = &version.live else { return Ok(None) };
        let rows = live::in_lane(&mut *bot.store().read().await?, post, &live.name).await?;
        let (campaign, done_with) = (post.campaign, Vec::new());
        Ok(Some(Self { bot, guild, channel, campaign, version, rows, done_with, repost: None }))
    }

    fn live(&self) -> Live {
        self.version.live.clone().unwrap_or_default()
    }

    fn current(&self) -> Option<usize> {
        self.rows.iter().rposition(|row| row.is(Fate::Live))
    }

    pub fn is_card(&self) -> bool {
        self.version.card().is_some()
    }

    /// The id of the message that this version follows, or 0.
    pub fn predecessor(&self) -> i64 {
        self.current().map_or(0, |index| self.rows[index].message)
    }

    /// Edits the live message. `None` if this version is to be posted as a new one.
    pub async fn edit(&mut self) -> anyhow::Result<Option<Outcome>> {
        let live = self.live();
        let only_closes = live.is_last && !self.version.has_news() && live.card.is_none();
        let Some(index) = self.current().filter(|_| !live.is_new) else {
            return Ok(only_closes.then_some(Outcome::Done));
        };
        let id = self.rows[index].message;
        let shown: Post = serde_json::from_str(&self.rows[index].body).unwrap_or_default();
        let mut next = shown.clone().followed_by(self.version.clone());
        // Files are kept all or none, and a picture may have to go.
        let keeps_map = next.message.attachments == shown.message.attachments
            && faces::pictures_in(&self.rows[index].body).next().is_none();
        let edited = if live.card.is_none() && next.whole() == shown.whole() {
            Ok(Edited::Yes { has_map: true })
        } else {
            self.show(id, &next, keeps_map).await?
        };
        let (fate, mut repost) = match edited {
            Ok(Edited::Stopped) => return Ok(Some(Outcome::Later(0))),
            Ok(Edited::Yes { has_map }) => {
                next.message.attachments.retain(|_| has_map);
                self.rows[index].body = body(next)?;
                self.done_with.extend(live.is_last.then_some(id));
                return Ok(Some(Outcome::Done));
            }
            Err(error) if !forbids_edit(&error) => return Err(error.into()),
            _ if only_closes => {
                self.done_with.push(id);
                return Ok(Some(Outcome::Done));
            }
            Ok(Edited::TooLong) => {
                // It goes on in a new message, under the same lead and with the same map.
                let live = next.live.take();
                let Message { attachments, .. } = next.message;
                let message = Message { attachments, ..self.version.message.clone() };
                (Fate::KeepsNews, Post { message, live, ..self.version.clone() })
            }
            Err(error) => {
                self.done_with.extend(error.has_code(code::UNKNOWN_MESSAGE).then_some(id));
                (Fate::Deleted, next)
            }
        };
        // The choice is stored first, so that a retry cannot both edit and post.
        repost.live.iter_mut().for_each(|live| live.is_new = true);
        (self.rows[index].fate, self.repost) = (fate as i64, Some(repost));
        Ok(Some(Outcome::Later(0)))
    }

    /// Makes a message show a post, or deletes it if that is blank.
    async fn show(
        &self,
        id: i64,
        post: &Post,
        keeps_map: bool,
    ) -> anyhow::Result<Result<Edited, RestError>> {
        let (bot, json) = (self.bot, serde_json::to_string(post)?);
        if post.has_much_news() {
            return Ok(Ok(Edited::TooLong));
        }
        let mut message = bot.referee.finish_post(self.campaign, &json).await?.whole();
        if message.cards.is_empty() && message.rows.is_empty() {
            return Ok(self.delete(id).await.map(|()| Edited::Yes { has_map: false }));
        }
        let Ok([mut part]) = <[Part; 1]>::try_from(render::parts(&message)) else {
            return Ok(Ok(Edited::TooLong));
        };
        if keeps_map && post.card().is_none() && part.pictures().is_empty() {
            part.kept_picture = message.attachments.pop().and_then(|map| files::picture_name(&map));
        }
        let painting = async {
            let maps = files::redrawn(bot, self.guild, message.attachments).await;
            files::for_post(bot, self.guild, maps, &mut part).await
        };
        let Some(_files) = bot.stop.run_until_cancelled(painting).await else {
            return Ok(Ok(Edited::Stopped));
        };
        let mut sent = self.patch(id, &part).await;
        if sent.as_ref().is_err_and(RestError::blames_files) {
            part.drop_files();
            sent = self.patch(id, &part).await;
        }
        let has_map = part.kept_picture.is_some() || !part.files.is_empty();
        Ok(sent.map(|()| Edited::Yes { has_map }))
    }

    async fn patch(&self, id: i64, part: &Part) -> Result<(), RestError> {
        let call = Call::edit_message(self.channel, MessageId::new(id as u64), part.body());
        self.send(call.files(&part.files)).await
    }

    async fn delete(&self, id: i64) -> Result<(), RestError> {
        self.send(Call::delete_message(self.channel, MessageId::new(id as u64))).await
    }

    async fn send(&self, call: Call<'_>) -> Result<(), RestError> {
        self.bot.rest.send::<Value>(&call.for_guild(self.guild)).await.map(drop)
    }

    /// Notes that this version's last part has been posted. `new` is that message's id, if it can be
    /// edited, and whether it has the news and the map.
    pub fn posted(&mut self, new: Option<(MessageId, Holds)>) -> anyhow::Result<()> {
        let live = self.live();
        for row in self.rows.iter_mut().filter(|row| row.is(Fate::Live)) {
            let old: Post = serde_json::from_str(&row.body).unwrap_or_default();
            let is_past = old.card().zip(live.card.as_ref()).is_some_and(|(a, b)| a.turn != b.turn);
            row.fate = if is_past { Fate::LosesButtons } else { Fate::KeepsNews } as i64;
        }
        if let Some((id, Holds { news, map })) = new.filter(|_| !live.is_last) {
            let mut post = self.version.clone();
            post.message.cards.retain(|_| news);
            post.message.attachments.retain(|_| map);
            self.rows.push(LiveRow {
                message: id.into(),
                campaign: self.campaign,
                name: live.name,
                fate: Fate::Live as i64,
                body: body(post)?,
            });
        }
        Ok(())
    }

    /// Deals with the messages that have been replaced. One that Discord will not let it touch stays
    /// as it is, and its buttons answer that they are too late.
    pub async fn retire(&mut self) -> anyhow::Result<()> {
        for row in self.rows.clone().into_iter().filter(|row| !row.is(Fate::Live)) {
            let id = row.message;
            let sent = if self.done_with.contains(&id) {
                continue;
            } else if row.is(Fate::Deleted) {
                self.delete(id).await
            } else if row.is(Fate::LosesButtons) {
                let bare = json!({ "components": [] });
                self.send(Call::edit_message(self.channel, MessageId::new(id as u64), bare)).await
            } else {
                let shown: Post = serde_json::from_str(&row.body).unwrap_or_default();
                self.show(id, &Post::quiet(shown.news()), false).await?.map(drop)
            };
            match sent {
                Err(error) if !error.is_refusal() => return Err(error.into()),
                _ => self.done_with.push(id),
            }
        }
        Ok(())
    }

    /// Stores what has been done. Call it while the post is still in the outbox.
    pub async fn record(&self, db: &mut Connection, post: &LeasedPost) -> anyhow::Result<()> {
        for row in &self.rows {
            if self.done_with.contains(&row.message) {
                live::forget(db, row.message).await?;
            } else {
                live::save(db, row, post).await?;
            }
        }
        if let Some(repost) = &self.repost {
            let message = serde_json::to_string(repost)?;
            live::rewrite(db, &LeasedPost { message, ..post.clone() }, &[]).await?;
        }
        Ok(())
    }
}

/// What the last part of a post has of it.
#[derive(Clone, Copy)]
pub struct Holds {
    pub news: bool,
    pub map: bool,
}

/// What later versions build on. They bring their own text, and make no sound.
fn body(mut post: Post) -> serde_json::Result<String> {
    post.message.text.clear();
    post.live.iter_mut().for_each(|live| live.is_new = false);
    serde_json::to_string(&Post { silent: true, ..post })
}

/// Whether a new post may get through where an edit did not. Any other 400 is about the content.
fn forbids_edit(error: &RestError) -> bool {
    matches!(error, RestError::Refused { status, code, .. } if *status != 400 || *code == code::THREAD_ARCHIVED)
}
