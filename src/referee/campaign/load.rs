//! Loading a campaign: first its rows, which is the database's work, and then its state, which can
//! fail or panic.

use super::inherited::{self, Inherited};
use super::members::{Member, Membership};
use super::model::Campaign;
use super::user_text::UserText;
use crate::ledger::{Act, FORMAT};
use crate::referee::failure::Failure;
use crate::referee::ids::{CampaignId, ChannelId, GuildId, PersonId};
use crate::referee::instance::Referee;
use crate::rules::Registry;
use crate::store::Connection;
use crate::store::campaigns::{self, Stored};
use crate::text::names;

/// A campaign's rows.
struct CampaignRows {
    stored: Stored,
    members: Vec<Member>,
    text: UserText,
    /// Only if the campaign has yet to be cleaned.
    acts: Option<Vec<Act>>,
}

impl CampaignRows {
    async fn read(db: &mut Connection, id: CampaignId) -> Result<Self, Failure> {
        let found = campaigns::load_with_members(db, &[id.0], false).await?.pop();
        let (stored, members) = found.ok_or(Failure::Gone)?;
        let members: Vec<Member> = members.into_iter().map(Member::from).collect();
        let text = UserText::fetch(db, id, &members, &[&stored.row.desk, &stored.row.game]).await?;
        let acts = inherited::acts_if_unclean(db, id, &stored.row.desk).await?;
        Ok(Self { stored, members, text, acts })
    }

    fn open(self, registry: &Registry) -> Result<Campaign, Failure> {
        let id = CampaignId(self.stored.row.id);
        let Self { stored, members, text, acts } = self;
        let row = &stored.row;
        if row.format > i64::from(FORMAT) {
            return Err(Failure::Newer);
        }
        let (state, game) = if let Some(acts) = &acts {
            let (desk, game) = (row.desk.parse()?, row.game.parse()?);
            Inherited { rules: &row.rules, desk, game, acts }.open(registry, &text)?
        } else {
            let state = serde_json::from_str(&text.fill(&row.desk))?;
            (state, registry.load(&row.rules, &text.fill(&row.game))?)
        };
        if row.rules_version > i64::from(game.info().version) {
            return Err(Failure::Newer);
        }
        let (guild, channel) = (GuildId(row.guild.clone()), ChannelId(row.channel.clone()));
        Ok(Campaign { id, guild, channel, state, game, members, stored: Some(stored) })
    }
}

pub async fn read(
    db: &mut Connection,
    registry: &Registry,
    id: CampaignId,
) -> Result<Campaign, Failure> {
    CampaignRows::read(db, id).await?.open(registry)
}

/// Loads a campaign, and holds a connection only while its rows are read.
pub async fn open(referee: &Referee, id: CampaignId) -> Result<Campaign, Failure> {
    let rows = CampaignRows::read(&mut *referee.store().read().await?, id).await?;
    rows.open(referee.registry())
}

pub async fn guild_of(referee: &Referee, id: CampaignId) -> Result<GuildId, Failure> {
    let guild = campaigns::guild_of(&mut *referee.store().read().await?, id.0).await?;
    guild.map(GuildId).ok_or(Failure::Gone)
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
