//! What whoever runs the bot can do to a campaign from the command line, while the bot runs or not.

use std::io::Write;

use anyhow::{Result, anyhow, bail};

use super::archive::pack::pack;
use super::campaign::{Status, load};
use super::commands::campaign::import::carry_on;
use super::failure::Failure;
use super::ids::CampaignId;
use super::instance::Referee;
use super::present::buttons::Scope;
use super::protocol::{Incoming, Request, Setting};
use super::request::{Caller, NotDone};
use super::transaction::{CampaignTx, change};
use crate::ledger::{Act, ExportFile};
use crate::report::Message;
use crate::rules::seam::Who;
use crate::store::archive;
use crate::text::{plain, shorten, unmarked};

pub struct Listed {
    pub id: i64,
    pub guild: String,
    pub channel: String,
    pub status: String,
    pub name: String,
}

/// Every campaign, the oldest first.
pub async fn list(referee: &Referee) -> Result<Vec<Listed>> {
    let rows = archive::campaigns(&mut *referee.store().read().await?).await?;
    let mut all = Vec::new();
    for (id, guild, channel, mut status) in rows {
        let name = match load::open(referee, CampaignId(id)).await {
            Ok(campaign) => {
                if campaign.state.moved.is_some() {
                    status = "moved".to_owned();
                }
                shorten(&unmarked(&plain(&campaign.state.name)).replace('\n', " "), 100)
            }
            Err(Failure::Gone) => continue,
            Err(Failure::Store(error)) => return Err(error.into()),
            Err(_) => "(it cannot be opened)".to_owned(),
        };
        all.push(Listed { id, guild, channel, status, name });
    }
    Ok(all)
}

/// Writes a campaign out, and says whether it has ended. Until then an export goes on its record.
pub async fn export(referee: &Referee, id: i64, out: impl Write) -> Result<bool> {
    let id = CampaignId(id);
    let mut campaign = load::open(referee, id).await?;
    if campaign.state.status != Status::Ended {
        let record = |tx: &mut CampaignTx| {
            tx.record(Act::Gm { what: "Whoever runs the bot exported the campaign.".to_owned() });
            Ok(())
        };
        change::make(referee, id, record).await?;
        campaign = load::open(referee, id).await?;
    }
    let ended = campaign.state.status == Status::Ended;
    pack(referee, campaign, out, |_, _| true).await?;
    Ok(ended)
}

/// Imports a file as if the person of this request had attached it there, and gives their receipt.
pub async fn import(
    referee: &Referee,
    request: &Request,
    file: &ExportFile<'_>,
) -> Result<Message> {
    let request = Incoming::new(request.clone(), Setting::default());
    match carry_on(referee, &Caller::new(&request, Scope::NONE, Who::Anyone), file).await {
        Ok(reply) => Ok(reply.message),
        Err(NotDone::Refused(reply)) => bail!("{}", reply.message.text),
        Err(NotDone::Failed(failure)) => Err(anyhow!("{failure}")),
        Err(NotDone::Repeat) => bail!("its new id was taken. Run the command again"),
    }
}
