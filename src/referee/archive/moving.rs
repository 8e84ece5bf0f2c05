//! What becomes of a campaign whose export is imported into the same bot.
//!
//! It stops taking orders before the import is committed, and gives up its players' DMs after. So
//! wherever the process is killed, no order is taken by a war that has been left behind.

use crate::ledger::{Act, Entry, Findings};
use crate::referee::campaign::{Campaign, Member, Membership, Moved, Status, load};
use crate::referee::failure::Failure;
use crate::referee::ids::{CampaignId, ChannelId, PersonId};
use crate::referee::instance::Referee;
use crate::referee::request::locate;
use crate::referee::transaction::{CampaignTx, change};
use crate::rules::seam::{Audience, Card, Refusal, Tone};
use crate::store::{Connection, Timed, archive, history};
use crate::text::{channel, code};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// The import takes its place.
    Moves,
    /// The same, since its channel is gone, though it has orders that the export lacks.
    MovesWithLoss,
    /// It goes on, since it has been played since the export.
    PlayedOn,
    /// It goes on, since the importer is no GM of it.
    NotTheirs,
}

/// A campaign that has not ended, and whose log begins with all of an export's.
pub struct Original {
    pub id: CampaignId,
    pub channel: ChannelId,
    pub fate: Fate,
    members: Vec<Member>,
    entries: u64,
    had_moved: bool,
}

impl Original {
    /// Looks only among the importer's own campaigns, so that a stranger learns nothing of another.
    pub async fn find(
        referee: &Referee,
        importer: &PersonId,
        export: &Findings,
    ) -> Result<Option<Self>, Failure> {
        let (store, entries) = (referee.store(), export.entries as i64);
        let own = Membership::all(&mut *store.read().await?, importer).await?;
        let mut left_behind = None;
        for one in own.into_iter().filter(|one| !one.ended && !one.muted) {
            let head =
                archive::head_at(&mut *store.read().await?, one.campaign.0, entries - 1).await?;
            if head.as_ref() != Some(&export.header.head) {
                continue;
            }
            let campaign = match load::open(referee, one.campaign).await {
                Ok(campaign) => campaign,
                Err(failure @ Failure::Store(_)) => return Err(failure),
                Err(_) => continue,
            };
            let fate = fate(&mut *store.read().await?, &campaign, importer, entries).await?;
            let Campaign { id, channel, members, state, .. } = campaign;
            let (entries, had_moved) = (state.counts.entries, state.moved.is_some());
            let original = Self { id, channel, fate, members, entries, had_moved };
            if !had_moved {
                return Ok(Some(original));
            }
            left_behind.get_or_insert(original);
        }
        Ok(left_behind)
    }

    pub fn moves(&self) -> bool {
        matches!(self.fate, Fate::Moves | Fate::MovesWithLoss)
    }

    /// Those who take its DMs go on getting them.
    pub fn pass_on_consent(&self, members: &mut [Member]) {
        for member in members {
            let is_same = |old: &&Member| old.id == member.id && old.person == member.person;
            if let Some(old) = self.members.iter().find(is_same) {
                (member.muted, member.dms_off) = (old.muted, old.dms_off);
            }
        }
    }

    /// Stops its clock and its orders.
    pub async fn stop(&self, referee: &Referee, to: &ChannelId) -> Result<(), Failure> {
        let (entries, to) = (self.entries, to.clone());
        let stop = move |tx: &mut CampaignTx| {
            let state = &mut tx.campaign.state;
            if state.counts.entries != entries {
                let why = "The campaign was played in its old channel just now, so nothing was \
                           imported. Export it again, and import that.";
                return Err(Refusal::not_now(why).into());
            }
            if state.status == Status::Running {
                (state.status, state.paused_at) = (Status::Paused, tx.now);
            }
            state.moved = Some(Moved { to: to.clone(), done: false });
            let what = "The GM is moving the campaign to another channel. It has stopped here.";
            tx.announce_gm(what.to_owned());
            Ok(())
        };
        change::make(referee, self.id, stop).await
    }

    /// Hands its players' DMs over, and tells its channel where the war is.
    pub async fn hand_over(&self, referee: &Referee, successor: CampaignId) -> Result<(), Failure> {
        let mut db = referee.store().write().await?;
        archive::redirect_dms(&mut db, self.id.0, successor.0).await?;
        db.commit().timed().await?;
        let done = |tx: &mut CampaignTx| {
            if let Some(moved) = &mut tx.campaign.state.moved {
                moved.done = true;
                let line =
                    format!("🎌 The war goes on in {}, and DMs go there.", channel(&moved.to.0));
                tx.tell(Audience::All, Card::note(line).tone(Tone::Story));
            }
            Ok(())
        };
        change::make(referee, self.id, done).await
    }

    /// Lets it take orders again, after an import that was turned down.
    pub async fn release(&self, referee: &Referee) -> Result<(), Failure> {
        let release = |tx: &mut CampaignTx| {
            tx.campaign.state.moved = None;
            let mut line =
                "The campaign has not moved after all, and takes orders here.".to_owned();
            if tx.campaign.state.started {
                line += &format!(" The GM starts its clock with {}.", code("/gm resume"));
            }
            tx.tell(Audience::All, Card::note(line).tone(Tone::Warning));
            Ok(())
        };
        if self.had_moved { Ok(()) } else { change::make(referee, self.id, release).await }
    }
}

async fn fate(
    db: &mut Connection,
    campaign: &Campaign,
    importer: &PersonId,
    exported: i64,
) -> Result<Fate, Failure> {
    if !campaign.member_id(importer).is_some_and(|member| campaign.is_gm(member)) {
        return Ok(Fate::NotTheirs);
    }
    let mut unread = exported..campaign.state.counts.entries as i64;
    let mut is_played = false;
    for row in history::next_page(db, campaign.id.0, &mut unread).await? {
        let entry: Entry = serde_json::from_str(&row.body)?;
        is_played |= !matches!(entry.act, Act::Gm { .. } | Act::Notice | Act::Import { .. });
    }
    Ok(if !is_played && unread.is_empty() {
        Fate::Moves
    } else if locate::is_stranded(db, campaign).await? {
        Fate::MovesWithLoss
    } else {
        Fate::PlayedOn
    })
}
