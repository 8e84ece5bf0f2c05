//! Takes a request to the referee, and renders its reply.

use super::queue::Pending;
use super::throttle::Verdict;
use crate::discord::Bot;
use crate::discord::render::{self, Part};
use crate::referee::{Input, Origin, Person, Reply, Request};
use crate::rules::seam::Refusal;

/// What a person sent, with the people whom it names, or why it cannot be used.
pub type Submitted = Result<(Input, Vec<Person>), Refusal>;

/// A reply, and the Discord messages that show it.
pub struct Answer {
    pub reply: Reply,
    pub parts: Vec<Part>,
}

impl From<Reply> for Answer {
    fn from(reply: Reply) -> Self {
        Self { parts: render::parts(&reply.message), reply }
    }
}

/// Has the referee handle a request. Returns `None` for a repeat of one that was carried out.
pub async fn answer(
    bot: &Bot,
    pending: Pending,
    person: Person,
    origin: Origin,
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
    let answer = match submitted {
        Ok((input, named)) => {
            // So that a flood reaches the database one request at a time.
            bot.intake.wait_to_handle(pending).await;
            let (id, sent) = (pending.id.0 as i64, pending.sent);
            let request = Request { id, sent, person, origin, input, named };
            bot.referee.handle_as(request, Answer::from).await
        }
        Err(refusal) => Some(Reply::from(refusal).into()),
    };
    bot.intake.mark_handled(pending.id);
    let Answer { reply, mut parts } = answer?;
    render::attach(&bot.referee, &reply.message, &mut parts).await;
    if matches!(pending.verdict, Verdict::Delayed(_))
        && !reply.public
        && let Some(last) = parts.last_mut()
    {
        last.add_note("You are sending commands very fast, so the bot is slowing you down.");
    }
    Some(Answer { reply, parts })
}
