//! A request's wait for its campaign and for a worker, and then its commit and its answer.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::task::JoinHandle;

use super::route::{self, Needs, Route};
use super::{edits, parse};
use crate::monitor::METRICS;
use crate::referee::failure::{Failure, catch_panic};
use crate::referee::ids::GuildId;
use crate::referee::instance::Referee;
use crate::referee::protocol::{Channel, Incoming, Input, Reply};
use crate::referee::request::locate::{self, Located};
use crate::referee::request::{Caller, Handled, NotDone};
use crate::referee::transaction::commit::{self, Written};
use crate::rules::seam::Refusal;
use crate::store::{campaigns, untaken};

/// How often a request is worked out again because another process changed its campaign first.
const MAX_TRIES: usize = 20;
/// How long an answer waits for the note that its DM has changed nothing.
const NOTE_WAIT: Duration = Duration::from_millis(500);

/// What a worker has made of a request.
enum Worked<T> {
    Answer(T),
    /// The receipt may be given only once the commit is done.
    Receipt(JoinHandle<Result<Written, Failure>>, T),
}

/// Answers a request in a front end's own shape, or gives `None` if it has acted before.
pub async fn answer<T: Send + 'static>(
    referee: &Referee,
    request: Incoming,
    shape: fn(Reply) -> T,
) -> Option<T> {
    let (own, began) = (referee.clone(), Instant::now());
    // In a task of its own, so that neither a panic nor a caller who gives up can cut it short.
    let task = tokio::spawn(async move { carry_out(&own, Arc::new(request), shape).await });
    let (outcome, answer) = match task.await.unwrap_or_else(|panic| Err(panic.into())) {
        Ok(answer) => ("done", Some(answer)),
        Err(NotDone::Repeat) => ("repeated", None),
        Err(NotDone::Refused(reply)) => ("refused", Some(shape(*reply))),
        Err(NotDone::Failed(Failure::Gone)) => {
            ("refused", Some(shape(Refusal::not_now("That campaign has been deleted.").into())))
        }
        Err(NotDone::Failed(failure)) => {
            tracing::error!(%failure, "a request failed");
            referee.note_crash(&failure);
            ("failed", Some(shape(Refusal::not_now(failure.for_players()).into())))
        }
    };
    METRICS.request(outcome, began.elapsed());
    answer
}

async fn carry_out<T: Send + 'static>(
    referee: &Referee,
    request: Arc<Incoming>,
    shape: fn(Reply) -> T,
) -> Result<T, NotDone> {
    let intent = parse::intent(referee.registry(), &request)?;
    let needs = route::needs(&intent);
    let (found, guild, practises) = find(referee, intent.caller(), needs).await?;
    // It holds a copy of any upload.
    drop(intent);
    let _lock = match (&found, needs) {
        (Located::One(id), Needs::ToWrite) => Some(in_time(referee.lock(*id)).await?),
        _ => None,
    };
    let pools = referee.pools();
    let pool = if needs == Needs::Time { &pools.archives } else { &pools.requests };
    for _ in 0..MAX_TRIES {
        let work = work(referee.clone(), request.clone(), found.clone(), practises, shape);
        let worked = match needs {
            Needs::Nothing => work.await,
            _ => in_time(pool.acquire(&guild)).await?.run(work).await,
        };
        let not_done = match worked {
            Ok(Worked::Answer(answer)) => {
                note_untaken(referee, &request).await;
                return Ok(answer);
            }
            Ok(Worked::Receipt(commit, receipt)) => match commit.await?? {
                Written::Done => return Ok(receipt),
                Written::Repeat => NotDone::Repeat,
                Written::Stale => continue,
            },
            Err(not_done) => not_done,
        };
        // What has acted is often refused the second time, and must not be answered so.
        let is_repeat = needs.has_campaign()
            && matches!(not_done, NotDone::Refused(_) | NotDone::Failed(Failure::Gone))
            && campaigns::has_acted(&mut *referee.store().read().await?, request.id).await?;
        if !is_repeat && matches!(not_done, NotDone::Refused(_)) {
            note_untaken(referee, &request).await;
        }
        return Err(if is_repeat { NotDone::Repeat } else { not_done });
    }
    Err(too_busy().into())
}

/// Notes where a DM that has changed nothing went, so that an edit of it can go there and nowhere else.
async fn note_untaken(referee: &Referee, request: &Arc<Incoming>) {
    let is_new_text = matches!(request.input, Input::Text(_)) && request.setting.edits.is_none();
    let Some(place) = request.reached.get().filter(|_| is_new_text).cloned() else { return };
    let (store, request) = (referee.store().clone(), request.clone());
    // In a task of its own, which goes on if the database is slow.
    let noting = tokio::spawn(async move {
        if let Err(error) = untaken::note(&store, &request.person.id, request.id, &place).await {
            tracing::warn!("a DM cannot be corrected by an edit: {error}");
        }
    });
    tokio::time::timeout(NOTE_WAIT, noting).await.ok();
}

/// The request's campaign, the guild whose share of the threads it uses, and whether it has passed
/// over a practice game.
async fn find(
    referee: &Referee,
    caller: &Caller<'_>,
    needs: Needs,
) -> Result<(Located, GuildId, bool), Failure> {
    if !needs.has_campaign() {
        let nothing = Located::Nothing(Refusal::not_now("That needs no campaign."));
        return Ok((nothing, caller.channel().map(Channel::guild_id).unwrap_or_default(), false));
    }
    let mut db = referee.store().read().await?;
    let (found, practises) = locate::search_past_practice(&mut db, caller).await?;
    let guild = locate::guild(&mut db, caller, &found).await?;
    Ok((found, guild, practises))
}

async fn work<T>(
    referee: Referee,
    request: Arc<Incoming>,
    found: Located,
    practises: bool,
    shape: fn(Reply) -> T,
) -> Result<Worked<T>, NotDone> {
    let intent = parse::intent(referee.registry(), &request)?;
    let mut handled = Route { referee: &referee, found: &found }.handle(intent).await?;
    if let (Handled::Reply(reply), Some(_)) = (&mut handled, request.setting.edits) {
        edits::note_no_change(reply);
    }
    let (tx, mut reply) = match handled {
        Handled::Reply(reply) if reply.refused => return Err(NotDone::Refused(Box::new(reply))),
        Handled::Reply(reply) => return Ok(Worked::Answer(shape(reply))),
        Handled::Commit(tx, reply) => (tx, reply),
    };
    if practises {
        locate::note_real_war(&mut reply, &tx.campaign);
    }
    let Some((commit, parts)) = commit::prepare(*tx)? else {
        return Ok(Worked::Answer(shape(reply)));
    };
    // The receipt is made while the disk is at work, and the worker does not wait for that.
    let (own, id) = (referee.clone(), request.id);
    let commit = tokio::spawn(async move { commit.write(&own, Some(id)).await });
    let Some(parts) = parts else { return Ok(Worked::Receipt(commit, shape(reply))) };
    // The order will be in, so a panic in making its card must not say otherwise.
    let receipt =
        catch_panic(|| Ok(shape(parts.add_to(reply.clone())))).unwrap_or_else(|failure| {
            referee.note_crash(&failure);
            shape(reply)
        });
    Ok(Worked::Receipt(commit, receipt))
}

async fn in_time<T>(waiting: impl Future<Output = T>) -> Result<T, Refusal> {
    commit::in_time(waiting).await.map_err(|_| too_busy())
}

fn too_busy() -> Refusal {
    Refusal::not_now(
        "That was not taken, since the bot is still busy with this server's earlier commands. \
         Send it again shortly.",
    )
}
