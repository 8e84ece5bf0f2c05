//! Loading a campaign: first its rows, which is the database's work, and then its state, which can
//! fail or panic.

use super::inherited::{self, Inherited};
use super::members::{Member, Membership};
use super::model::{Campaign, PRACTICE_GUILD};
use super::user_text::UserText;
use crate::ledger::{Act, FORMAT};
use crate::referee::failure::Failure;
use crate::referee::ids::{CampaignId, ChannelId, GuildId};
use crate::referee::instance::Referee;
use crate::rules::Registry;
use crate::store::Connection;
use crate::store::campaigns::{self, Stored};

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
        let mut members: Vec<Member> = members.into_iter().map(Member::from).collect();
        if let Some(player) = members.first_mut().filter(|_| stored.row.guild == PRACTICE_GUILD) {
            player.at_war_until = Membership::at_war_until(db, &player.person).await?;
        }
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

/// Loads a campaign for a caller that is on no worker.
pub async fn on_worker(referee: &Referee, id: CampaignId) -> Result<Campaign, Failure> {
    let (own, guild) = (referee.clone(), guild_of(referee, id).await?);
    referee.pools().requests.run(&guild, async move { open(&own, id).await }).await
}
