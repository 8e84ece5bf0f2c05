//! Loading a campaign: first its rows, which is the database's work, and then its state, which can
//! fail or panic.

use super::members::{Member, Membership};
use super::model::Campaign;
use super::user_text::UserText;
use crate::ledger::FORMAT;
use crate::referee::failure::Failure;
use crate::referee::ids::{CampaignId, ChannelId, GuildId, PersonId};
use crate::rules::Registry;
use crate::store::campaigns::{self, Stored};
use crate::store::{self, Connection};
use crate::text::names;

/// A campaign's rows.
pub struct CampaignRows {
    stored: Stored,
    members: Vec<Member>,
    text: UserText,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Read,
    Lock,
}

impl CampaignRows {
    /// Those of these campaigns that exist, by id. Nobody else can change them until the
    /// transaction ends.
    pub async fn lock(db: &mut Connection, ids: &[CampaignId]) -> store::Result<Vec<Self>> {
        Self::fetch(db, ids, Access::Lock).await
    }

    async fn fetch(
        db: &mut Connection,
        ids: &[CampaignId],
        access: Access,
    ) -> store::Result<Vec<Self>> {
        let ids: Vec<i64> = ids.iter().map(|id| id.0).collect();
        let mut all = Vec::new();
        for (stored, members) in
            campaigns::load_with_members(db, &ids, access == Access::Lock).await?
        {
            let members: Vec<Member> = members.into_iter().map(Member::from).collect();
            let row = &stored.row;
            let text =
                UserText::fetch(db, CampaignId(row.id), &members, &[&row.desk, &row.game]).await?;
            all.push(Self { stored, members, text });
        }
        Ok(all)
    }

    pub fn id(&self) -> CampaignId {
        CampaignId(self.stored.row.id)
    }

    pub fn open(self, registry: &Registry) -> Result<Campaign, Failure> {
        let id = self.id();
        let Self { stored, members, text } = self;
        let row = &stored.row;
        if row.format > i64::from(FORMAT) {
            return Err(Failure::Newer);
        }
        let state = serde_json::from_str(&text.fill(&row.desk))?;
        let game = registry.load(&row.rules, &text.fill(&row.game))?;
        if row.rules_version > i64::from(game.info().version) {
            return Err(Failure::Newer);
        }
        let (guild, channel) = (GuildId(row.guild.clone()), ChannelId(row.channel.clone()));
        Ok(Campaign { id, guild, channel, state, game, members, stored: Some(stored) })
    }
}

/// Loads a campaign that is only to be read.
pub async fn read(
    db: &mut Connection,
    registry: &Registry,
    id: CampaignId,
) -> Result<Campaign, Failure> {
    CampaignRows::fetch(db, &[id], Access::Read).await?.pop().ok_or(Failure::Gone)?.open(registry)
}

/// Loads a campaign that nobody else can change until the transaction ends.
pub async fn lock(
    db: &mut Connection,
    registry: &Registry,
    id: CampaignId,
) -> Result<Campaign, Failure> {
    CampaignRows::lock(db, &[id]).await?.pop().ok_or(Failure::Gone)?.open(registry)
}

/// Those of these campaigns that can be opened, with names that tell them apart.
pub async fn read_all(
    db: &mut Connection,
    registry: &Registry,
    mut ids: Vec<CampaignId>,
) -> Result<Vec<Campaign>, Failure> {
    ids.sort_unstable();
    let mut all: Vec<Campaign> = Vec::new();
    for id in ids {
        let mut campaign = match read(db, registry, id).await {
            Ok(campaign) => campaign,
            Err(Failure::Store(error)) => return Err(error.into()),
            Err(_) => continue,
        };
        let (name, mut nth) = (campaign.state.name.clone(), 1);
        while all.iter().any(|other| names::same(&other.state.name, &campaign.state.name)) {
            nth += 1;
            campaign.state.name = format!("{name} ({nth})");
        }
        all.push(campaign);
    }
    Ok(all)
}

/// The campaigns that a person plays or runs, and that have not ended.
pub async fn active_of(
    db: &mut Connection,
    registry: &Registry,
    person: &PersonId,
) -> Result<Vec<Campaign>, Failure> {
    let active = Membership::all(db, person).await?.into_iter().filter(Membership::is_active);
    let ids = active.map(|membership| membership.campaign).collect();
    read_all(db, registry, ids).await
}
