//! Taking a request to its handler, and answering it.

use std::time::Instant;

use super::parse::{self, Intent};
use super::{option_picker, press, sheet};
use crate::monitor::METRICS;
use crate::referee::campaign::Campaign;
use crate::referee::commands::row::{CommandRow, Handler};
use crate::referee::commands::table;
use crate::referee::failure::Failure;
use crate::referee::instance::Referee;
use crate::referee::protocol::{Reply, Request};
use crate::referee::request::{Caller, Handled, NotDone, ParsedRequest, locate};
use crate::referee::transaction::{CampaignTx, Change};
use crate::rules::seam::Refusal;

/// Answers a request in a front end's own shape, or gives `None` if it has acted before.
pub async fn answer<T: Send + 'static>(
    referee: &Referee,
    request: Request,
    shape: fn(Reply) -> T,
) -> Option<T> {
    let (own, began) = (referee.clone(), Instant::now());
    // In a task of its own, so that neither a panic nor a caller who gives up can cut it short.
    let task = tokio::spawn(async move {
        match handle(&own, &request).await? {
            Handled::Reply(reply) if reply.refused => Err(NotDone::Refused(Box::new(reply))),
            Handled::Reply(reply) => Ok(shape(reply)),
            Handled::Commit(change, reply) => {
                Ok(change.commit_with_receipt(&own, reply, shape).await?)
            }
        }
    });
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

async fn handle(referee: &Referee, request: &Request) -> Result<Handled, NotDone> {
    match parse::intent(referee.registry(), request)? {
        Intent::Command(mut request, row) => {
            match option_picker::resolve(referee, &mut request, &row).await? {
                Some(list) => Ok(Handled::Reply(list)),
                None => run(referee, &request, &row).await,
            }
        }
        Intent::Sheet(caller, text) => {
            write(referee, &caller, |tx| sheet::give(tx, &caller, &text)).await
        }
        Intent::Order(caller, stamp) => {
            write(referee, &caller, |tx| press::order(tx, &caller, &stamp)).await
        }
        Intent::Ready(caller, stamp) => {
            write(referee, &caller, |tx| press::ready(tx, &caller, &stamp)).await
        }
        Intent::Link(caller, stamp) => {
            read(referee, &caller, |campaign| press::link(campaign, &caller, &stamp)).await
        }
        Intent::Page(caller, key, page) => {
            read(referee, &caller, |campaign| press::page(campaign, &caller, &key, page)).await
        }
    }
}

async fn run(
    referee: &Referee,
    request: &ParsedRequest<'_>,
    row: &CommandRow,
) -> Result<Handled, NotDone> {
    let (registry, caller) = (referee.registry(), &request.caller);
    match row.handler_for(&request.command) {
        Handler::Plain(handler) => Ok(Handled::Reply(handler(registry, request)?)),
        Handler::Help(handler) => {
            let campaign =
                locate::if_any(&mut *referee.store().read().await?, registry, caller).await?;
            Ok(Handled::Reply(handler(
                &table::context(registry, campaign.as_ref()),
                &request.command,
            )?))
        }
        Handler::Standalone(handler) => handler(referee, request).await,
        Handler::Read(handler) => {
            read(referee, caller, |campaign| handler(campaign, request)).await
        }
        Handler::ReadDb(handler) => {
            let mut db = referee.store().read().await?;
            let campaign = locate::read(&mut db, registry, caller).await?;
            Ok(Handled::Reply(handler(referee, &mut db, &campaign, request).await?))
        }
        Handler::Write(handler) => write(referee, caller, |tx| handler(tx, request)).await,
        Handler::WriteDb(handler) => {
            let mut change = locate::lock(referee, caller).await?;
            let reply = handler(referee, &mut change, request).await?;
            Ok(to_commit(change, reply))
        }
    }
}

async fn read(
    referee: &Referee,
    caller: &Caller<'_>,
    handler: impl FnOnce(&Campaign) -> Result<Reply, Refusal>,
) -> Result<Handled, NotDone> {
    let campaign =
        locate::read(&mut *referee.store().read().await?, referee.registry(), caller).await?;
    Ok(Handled::Reply(handler(&campaign)?))
}

async fn write(
    referee: &Referee,
    caller: &Caller<'_>,
    handler: impl FnOnce(&mut CampaignTx) -> Result<Reply, Refusal>,
) -> Result<Handled, NotDone> {
    let mut change = locate::lock(referee, caller).await?;
    let reply = handler(&mut change.tx)?;
    Ok(to_commit(change, reply))
}

/// A refusal or a form changes nothing, so its transaction is dropped.
fn to_commit(change: Change, reply: Reply) -> Handled {
    if reply.refused || reply.form.is_some() {
        Handled::Reply(reply)
    } else {
        Handled::Commit(Box::new(change), reply)
    }
}
