//! The people of a campaign, and the campaigns of a person.

use super::practice::AFTER_A_WAR;
use super::state::Status;
use crate::referee::ids::{CampaignId, MemberId, PersonId};
use crate::store::campaigns::PRACTICE_GUILD;
use crate::store::people::{self, MemberRow};
use crate::store::{self, Connection, Millis};
use crate::text::{shorten, unmarked};

const SEATED_FLAG: i64 = 1;
const GM_FLAG: i64 = 2;
const ADMIN_FLAG: i64 = 4;
const MUTED_FLAG: i64 = 8;
const WATCHER_FLAG: i64 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub id: MemberId,
    pub person: PersonId,
    pub name: String,
    pub admin: bool,
    /// Named by an imported file: they get no DM until they act here themselves.
    pub muted: bool,
    /// They have turned DMs off, or the front end has found that none can be sent.
    pub dms_off: bool,
    /// Known only in a practice game: see [`Membership::at_war_until`].
    pub at_war_until: Millis,
    /// As their row has them, if they have one.
    stored_flags: Option<i64>,
}

/// What a member does in a campaign. It is kept in their row, so that a DM's campaign can be found
/// without opening any.
#[derive(Clone, Copy, Debug)]
pub struct Roles {
    /// They have a seat, or have asked for one.
    pub player: bool,
    pub gm: bool,
    /// They follow it, and have no part in it.
    pub watcher: bool,
}

impl Roles {
    fn of(flags: i64) -> Self {
        let has = |flag| flags & flag != 0;
        Self { player: has(SEATED_FLAG), gm: has(GM_FLAG), watcher: has(WATCHER_FLAG) }
    }
}

impl Member {
    pub fn new(id: MemberId, person: PersonId, name: &str) -> Self {
        let name = shorten(&unmarked(name).split_whitespace().collect::<Vec<_>>().join(" "), 100);
        Self {
            id,
            person,
            name,
            admin: false,
            muted: false,
            dms_off: false,
            at_war_until: 0,
            stored_flags: None,
        }
    }

    pub fn takes_dms(&self) -> bool {
        !self.muted && !self.dms_off
    }

    /// What they did before this transaction.
    pub fn stored_roles(&self) -> Roles {
        Roles::of(self.stored_flags.unwrap_or(0))
    }

    /// Their row, if it differs from what is stored.
    pub fn changed_row(&self, roles: Roles) -> Option<MemberRow> {
        let bits = [
            (SEATED_FLAG, roles.player),
            (GM_FLAG, roles.gm),
            (WATCHER_FLAG, roles.watcher),
            (ADMIN_FLAG, self.admin),
            (MUTED_FLAG, self.muted),
        ];
        let flags = bits.into_iter().filter(|(_, set)| *set).map(|(bit, _)| bit).sum();
        (self.stored_flags != Some(flags)).then(|| MemberRow {
            number: self.id.0.into(),
            person: self.person.0.clone(),
            name: self.name.clone(),
            flags,
            dms_off: self.dms_off.into(),
        })
    }
}

impl From<MemberRow> for Member {
    fn from(row: MemberRow) -> Self {
        Self {
            id: MemberId(row.number as u32),
            person: PersonId(row.person),
            name: row.name,
            admin: row.flags & ADMIN_FLAG != 0,
            muted: row.flags & MUTED_FLAG != 0,
            dms_off: row.dms_off != 0,
            at_war_until: 0,
            stored_flags: Some(row.flags),
        }
    }
}

/// What stands in for the name of someone who has been forgotten.
pub fn placeholder_name(member: MemberId) -> String {
    format!("Player {}", member.0.saturating_add(1))
}

/// One of a person's campaigns.
#[derive(Clone, Copy, Debug)]
pub struct Membership {
    pub campaign: CampaignId,
    pub ended: bool,
    pub is_practice: bool,
    pub roles: Roles,
    /// They have chosen it as the one that their DMs go to.
    pub chosen: bool,
    /// See [`Member::muted`].
    pub muted: bool,
}

impl Membership {
    /// The latest first.
    pub async fn all(db: &mut Connection, person: &PersonId) -> store::Result<Vec<Self>> {
        let typed = |(row, guild): (people::Membership, String)| Self {
            is_practice: guild == PRACTICE_GUILD,
            campaign: CampaignId(row.campaign),
            ended: Status::from_name(&row.status) == Some(Status::Ended),
            roles: Roles::of(row.flags),
            chosen: row.chosen == row.campaign,
            muted: row.flags & MUTED_FLAG != 0,
        };
        Ok(people::memberships_with_guilds(db, &person.0).await?.into_iter().map(typed).collect())
    }

    /// A person's practice game, if they have one.
    pub async fn practice(db: &mut Connection, person: &PersonId) -> store::Result<Option<Self>> {
        Ok(Self::all(db, person).await?.into_iter().find(|one| one.is_practice))
    }

    /// Up to this time, what a person types may be meant for a real war.
    pub async fn at_war_until(db: &mut Connection, person: &PersonId) -> store::Result<Millis> {
        if Self::all(db, person).await?.iter().any(Self::is_active) {
            return Ok(Millis::MAX);
        }
        Ok(people::left_war(db, &person.0).await? + AFTER_A_WAR)
    }

    pub fn has_role(&self) -> bool {
        self.roles.player || self.roles.gm
    }

    /// Whether it is a real campaign that they play or run, and has not ended.
    pub fn is_active(&self) -> bool {
        self.has_role() && !self.ended && !self.is_practice
    }
}
