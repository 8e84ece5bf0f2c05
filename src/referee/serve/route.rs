//! Taking a request to its handler.

use super::parse::Intent;
use super::{attached, option_picker, press, sheet};
use crate::referee::campaign::Campaign;
use crate::referee::commands::row::{CommandRow, Handler};
use crate::referee::commands::table;
use crate::referee::instance::Referee;
use crate::referee::protocol::Reply;
use crate::referee::request::locate::{self, Located};
use crate::referee::request::{Caller, Handled, NotDone, ParsedRequest, confirm, old_text};
use crate::referee::transaction::{Asked, CampaignTx};
use crate::rules::seam::Refusal;

/// What a request needs before its handler can run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// A worker, but not the database.
    ToCompute,
    ToRead,
    /// Its campaign to itself.
    ToWrite,
    /// A thread for long work.
    Time,
}

impl Needs {
    /// Whether its campaign is looked for first. What can do without works while the database is down.
    pub fn has_campaign(self) -> bool {
        !matches!(self, Self::Nothing | Self::ToCompute)
    }
}

pub fn needs(intent: &Intent) -> Needs {
    match intent {
        Intent::Command(request, row) => match row.handler_for(request) {
            Handler::Waiting(_) => Needs::Nothing,
            Handler::Plain(_) => Needs::ToCompute,
            Handler::Help(_) | Handler::Standalone(_) | Handler::Read(_) | Handler::ReadDb(_) => {
                Needs::ToRead
            }
            Handler::Write(_) | Handler::WriteDb(_) => Needs::ToWrite,
            Handler::Long(_) => Needs::Time,
        },
        Intent::Sheet(..) | Intent::Order(..) | Intent::Ready(..) => Needs::ToWrite,
        Intent::Attached(..) => Needs::ToWrite,
        Intent::Link(..) | Intent::Page(..) => Needs::ToRead,
    }
}

/// A referee, and the campaign that it has found for a request.
pub struct Route<'a> {
    pub referee: &'a Referee,
    pub found: &'a Located,
}

impl Route<'_> {
    pub async fn handle(&self, intent: Intent<'_>) -> Result<Handled, NotDone> {
        match intent {
            Intent::Command(mut request, row) => {
                match option_picker::resolve(self.referee, &mut request, &row, self.found).await? {
                    Some(list) => Ok(Handled::Reply(list)),
                    None => self.run(&request, &row).await,
                }
            }
            Intent::Sheet(caller, text) => {
                self.write(&caller, |tx| sheet::give(tx, &caller, &text)).await
            }
            Intent::Attached(caller, sent) => {
                self.write(&caller, |tx| attached::give(tx, &caller, sent)).await
            }
            Intent::Order(caller, stamp) => {
                self.write(&caller, |tx| press::order(tx, &caller, &stamp)).await
            }
            Intent::Ready(caller, stamp) => {
                self.write(&caller, |tx| press::ready(tx, &caller, &stamp)).await
            }
            Intent::Link(caller, stamp) => {
                self.read(&caller, |campaign| press::link(campaign, &caller, &stamp)).await
            }
            Intent::Page(caller, key, page) => {
                self.read(&caller, |campaign| press::page(campaign, &caller, &key, page)).await
            }
        }
    }

    async fn run(&self, request: &ParsedRequest<'_>, row: &CommandRow) -> Result<Handled, NotDone> {
        let (referee, caller) = (self.referee, &request.caller);
        let registry = referee.registry();
        if let Some(warn) = row.warning.filter(|_| caller.pressed()) {
            let campaign = locate::open(referee, caller, self.found).await?;
            let ask = |(what, warning)| confirm::ask(&campaign, caller, what, warning);
            if let Some(question) = warn(&campaign, request).and_then(ask) {
                return Ok(Handled::Reply(question));
            }
        }
        match row.handler_for(request) {
            Handler::Plain(handler) => Ok(Handled::Reply(handler(registry, request)?)),
            Handler::Help(handler) => {
                let campaign =
                    locate::if_any(&mut *referee.store().read().await?, registry, caller).await?;
                let context = table::context(registry, campaign.as_ref());
                Ok(Handled::Reply(handler(&context, &request.command)?))
            }
            Handler::Standalone(handler) | Handler::Long(handler) | Handler::Waiting(handler) => {
                handler(referee, request).await
            }
            Handler::Read(handler) => {
                self.read(caller, |campaign| handler(campaign, request)).await
            }
            Handler::ReadDb(handler) => {
                let campaign = locate::open(referee, caller, self.found).await?;
                let mut db = referee.store().read().await?;
                Ok(Handled::Reply(handler(referee, &mut db, &campaign, request).await?))
            }
            Handler::Write(handler) => self.write(caller, |tx| handler(tx, request)).await,
            Handler::WriteDb(handler) => {
                let mut tx = self.begin(caller).await?;
                let mut db = referee.store().read().await?;
                let reply = handler(referee, &mut db, &mut tx, request).await?;
                Ok(to_commit(tx, reply))
            }
        }
    }

    async fn read(
        &self,
        caller: &Caller<'_>,
        handler: impl FnOnce(&Campaign) -> Result<Reply, Refusal>,
    ) -> Result<Handled, NotDone> {
        Ok(Handled::Reply(handler(&locate::open(self.referee, caller, self.found).await?)?))
    }

    async fn write(
        &self,
        caller: &Caller<'_>,
        handler: impl FnOnce(&mut CampaignTx) -> Result<Reply, Refusal>,
    ) -> Result<Handled, NotDone> {
        let mut tx = self.begin(caller).await?;
        let reply = handler(&mut tx)?;
        Ok(to_commit(tx, reply))
    }

    async fn begin(&self, caller: &Caller<'_>) -> Result<CampaignTx, NotDone> {
        let campaign = locate::open(self.referee, caller, self.found).await?;
        let mut tx = CampaignTx::new(self.referee, campaign);
        tx.set_author(caller.person);
        tx.asked = Asked { by_tap: caller.pressed(), in_dm: caller.channel().is_none() };
        old_text::admit(&mut tx, caller)?;
        Ok(tx)
    }
}

/// A refusal or a form changes nothing, so its transaction is dropped.
fn to_commit(tx: CampaignTx, reply: Reply) -> Handled {
    if reply.refused || reply.form.is_some() {
        Handled::Reply(reply)
    } else {
        Handled::Commit(Box::new(tx), reply)
    }
}
