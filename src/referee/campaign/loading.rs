//! Reading a campaign: first its rows, which is the database's work, and then its state, which can
//! fault.

use super::{Campaign, Member, Phrasebook};
use crate::ledger::FORMAT;
use crate::referee::Failure;
use crate::rules::Registry;
use crate::store::campaigns::{self, Stored};
use crate::store::{self, Connection};

/// A campaign's rows.
pub struct Fetched {
    stored: Stored,
    members: Vec<Member>,
    words: Phrasebook,
}

impl Fetched {
    /// Those of these campaigns that are there, by id. With `lock`, nobody else can change them in
    /// this transaction.
    pub async fn all(db: &mut Connection, ids: &[i64], lock: bool) -> store::Result<Vec<Self>> {
        let mut all = Vec::new();
        for (stored, members) in campaigns::load_with_members(db, ids, lock).await? {
            let (row, members): (_, Vec<Member>) =
                (&stored.row, members.into_iter().map(Member::from).collect());
            let words = Phrasebook::fetch(db, row.id, &members, [&row.desk, &row.game]).await?;
            all.push(Self { stored, members, words });
        }
        Ok(all)
    }

    pub fn id(&self) -> i64 {
        self.stored.row.id
    }

    pub fn open(self, registry: &Registry) -> Result<Campaign, Failure> {
        let Self { stored, members, words } = self;
        let row = &stored.row;
        if row.format > i64::from(FORMAT) {
            return Err(Failure::Newer);
        }
        let desk = serde_json::from_str(&words.fill(&row.desk))?;
        let game = registry.load(&row.rules, &words.fill(&row.game))?;
        if row.rules_version > i64::from(game.info().version) {
            return Err(Failure::Newer);
        }
        let (id, guild, channel) = (row.id, row.guild.clone(), row.channel.clone());
        Ok(Campaign { id, guild, channel, desk, game, members, stored: Some(stored) })
    }
}

impl Campaign {
    /// With `lock`, nobody else can change it until the transaction ends.
    pub async fn load(
        db: &mut Connection,
        registry: &Registry,
        id: i64,
        lock: bool,
    ) -> Result<Self, Failure> {
        Fetched::all(db, &[id], lock).await?.pop().ok_or(Failure::Gone)?.open(registry)
    }
}
