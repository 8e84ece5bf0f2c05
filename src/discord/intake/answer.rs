//! Takes a request to the referee, and renders its reply.

use std::time::Duration;

use super::queue::Pending;
use super::throttle::Verdict;
use crate::discord::Bot;
use crate::discord::render::{self, Part};
use crate::discord::rest::RestError;
use crate::discord::rest::shares::Share;
use crate::referee::{Input, Origin, Person, Reply, Request, Setting};
use crate::rules::seam::Refusal;
use crate::store::{self, Millis, Store, Timed, dms};

/// How long a request waits for what is known of its sender, since the database may be locked.
const NOTE_WITHIN: Duration = Duration::from_millis(500);

/// What a person sent, with the people whom it names, or why it cannot be used.
pub type Submitted = Result<(Input, Vec<Person>), Refusal>;

/// A reply, and the Discord messages that show it.
pub struct Answer {
    pub reply: Reply,
    pub parts: Vec<Part>,
    /// Whose share of requests and painters it takes.
    pub guild: String,
    /// The memory that its files take.
    files: Vec<Share>,
}

impl From<Reply> for Answer {
    fn from(reply: Reply) -> Self {
        Self {
            parts: render::parts(&reply.message),
            reply,
            guild: String::new(),
            files: Vec::new(),
        }
    }
}

impl Answer {
    pub fn is_only_text(&self) -> bool {
        let message = &self.reply.message;
        message.cards.is_empty() && message.rows.is_empty() && self.parts.len() == 1
    }

    pub fn has_files(&self) -> bool {
        !self.reply.message.attachments.is_empty()
            || self.parts.iter().any(|part| !part.pictures().is_empty())
    }

    /// Makes the reply's files. Each part gets its own pictures, and the last the attachments.
    pub async fn attach_files(&mut self, bot: &Bot) {
        let mut attachments = std::mem::take(&mut self.reply.message.attachments);
        for part in self.parts.iter_mut().rev() {
            let attachments = std::mem::take(&mut attachments);
            // Answers that waited for memory while holding some could wait for each other.
            let may_wait = self.files.is_empty();
            let share = render::files::for_answer(bot, &self.guild, attachments, part, may_wait);
            self.files.extend(share.await);
        }
    }
}

/// Has the referee handle a request. Returns `None` for a repeat of one that was carried out.
pub async fn answer(
    bot: &Bot,
    pending: Pending,
    person: Person,
    origin: (Origin, Setting),
    submitted: impl Future<Output = Submitted>,
) -> Option<Answer> {
    let mut answer = answer_without_files(bot, pending, person, origin, submitted).await?;
    answer.attach_files(bot).await;
    Some(answer)
}

/// The same, with the files still to be made.
pub async fn answer_without_files(
    bot: &Bot,
    pending: Pending,
    person: Person,
    (origin, setting): (Origin, Setting),
    submitted: impl Future<Output = Submitted>,
) -> Option<Answer> {
    let submitted = if pending.verdict.is_refusal() {
        Err(Refusal::not_now(
            "You are sending too much too fast, so the bot has not acted on this. \
             Wait a few seconds, and send it again.",
        ))
    } else {
        submitted.await
    };
    let guild = guild_of(bot, person.id.clone(), origin.clone());
    let handling = async {
        let answer = match submitted {
            Ok((input, named)) => {
                // So that a flood reaches the database one request at a time.
                bot.intake.wait_to_handle(pending).await;
                // First, so that `/forget-me` erases this too.
                let wrote = input.is_written();
                let noting = note_use(bot.store().clone(), person.id.clone(), wrote, bot.now());
                tokio::time::timeout(NOTE_WITHIN, bot.tasks.spawn(noting)).await.ok();
                let (id, sent) = (pending.id.0 as i64, pending.sent);
                let request = Request { id, sent, person, origin, input, named };
                bot.referee.handle_in(setting, request, Answer::from).await
            }
            Err(refusal) => Some(Reply::from(refusal).into()),
        };
        bot.intake.mark_handled(pending.id);
        answer
    };
    let (answer, guild) = tokio::join!(handling, guild);
    let mut answer = answer?;
    answer.guild = guild;
    if matches!(pending.verdict, Verdict::Delayed(_))
        && !answer.reply.public
        && let Some(last) = answer.parts.last_mut()
    {
        last.add_note("You are sending commands very fast, so the bot is slowing you down.");
    }
    Some(answer)
}

/// The guild that a request came from, or that its sender's DMs are about. All who are in no
/// campaign share the empty name, so that a crowd of them counts as one guild.
async fn guild_of(bot: &Bot, person: String, origin: Origin) -> String {
    if let Origin::Channel(channel) = origin {
        return channel.guild;
    }
    let read = async { dms::guild_of(&mut *bot.store().read().await?, &person).await };
    let found = tokio::time::timeout(NOTE_WITHIN, read).await;
    found.ok().and_then(Result::ok).flatten().unwrap_or_default()
}

/// Records that someone uses the bot, and so may be sent DMs. If that fails, their next request
/// does it.
async fn note_use(store: Store, person: String, wrote_dm: bool, now: Millis) -> store::Result<()> {
    let known = dms::contact(&mut *store.read().await?, &person).await?;
    let lifts_hold = known.dm_held > 0 && (wrote_dm || known.dm_held <= now);
    if known.used == 0 || lifts_hold {
        let mut db = store.write().await?;
        dms::note_use(&mut db, &person).await?;
        db.commit().timed().await?;
    }
    Ok(())
}

/// Sends one part of an answer, and sends it again without its files if they are what failed.
pub async fn send_part<F>(part: &Part, send: impl Fn(Part) -> F) -> Result<(), RestError>
where
    F: Future<Output = Result<(), RestError>>,
{
    match send(part.clone()).await {
        Err(error) if error.blames_files() && !part.files.is_empty() => {
            let mut bare = part.clone();
            bare.drop_files();
            send(bare).await
        }
        outcome => outcome,
    }
}
