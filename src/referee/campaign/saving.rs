//! Writing a sitting: state, log, deadlines and posts, all in the caller's one transaction.

use super::{Campaign, Scribe, Sitting};
use crate::ledger::{FORMAT, Rig, canonical, link, salt};
use crate::referee::action::stamp;
use crate::referee::{Failure, Reply, panel};
use crate::report::{Attachment, merged};
use crate::rules::seam::{Actor, Card};
use crate::store::Batch;
use crate::store::campaigns::CampaignRow;
use crate::store::history::{EntryRow, SnapshotKind, SnapshotRow};
use crate::store::patch::Base;
use crate::store::people::{MemberRow, WordsRow};
use crate::store::posts::PostRow;

/// A sitting as rows. Making them can fault; writing them is only the database's work.
pub struct Sealed {
    pub rig: Rig,
    row: CampaignRow,
    only_state_changed: bool,
    entries: Vec<EntryRow>,
    snapshots: Vec<(SnapshotKind, SnapshotRow)>,
    posts: Vec<PostRow>,
    words: Vec<WordsRow>,
    members: Vec<MemberRow>,
    rooms_changed: bool,
    /// Whether the timer, the outbox or a computer has new work.
    pub wakes: bool,
}

/// What a receipt needs of a sitting that has been sealed.
pub struct Sequel {
    campaign: Campaign,
    answering: Option<Actor>,
    cards: Vec<Card>,
    with_map: bool,
}

impl Campaign {
    /// Its row, with no state in it yet.
    pub fn bare_row(&self) -> CampaignRow {
        CampaignRow {
            id: self.id,
            guild: self.guild.clone(),
            channel: self.channel.clone(),
            status: self.desk.status.name().to_owned(),
            due: self.due(),
            thinking: self.awaited_computer().is_some().into(),
            format: FORMAT.into(),
            rules: self.game.info().name.to_owned(),
            rules_version: self.game.info().version.into(),
            desk: String::new(),
            game: String::new(),
        }
    }
}

impl Sitting {
    pub fn seal(mut self) -> Result<(Sealed, Sequel), Failure> {
        self.settle()?;
        let mut scribe = Scribe::new(self.member, self.campaign.desk.counts.words);
        let entries = self.seal_entries(&mut scribe)?;
        let sorted = self.sort_posts();
        let (id, number) = (self.campaign.id, self.campaign.desk.counts.entries as i64);
        let game = scribe.strip(&self.campaign.game.save()?);

        let mut snapshots = Vec::new();
        let stored = self.campaign.stored.take();
        let first = stored.as_ref().map(|stored| &stored.base).filter(|base| !base.is_empty());
        if first.is_none() {
            snapshots
                .push((SnapshotKind::Base, SnapshotRow { number: 0, turn: 0, game: game.clone() }));
        }
        let base = Base::new(first.unwrap_or(&game));
        let game = base.pack(&game);
        let mut attachments = sorted.posts.iter().flat_map(|post| &post.message.attachments);
        if self.turn_changed
            || self.ended
            || attachments.any(|attachment| matches!(attachment, Attachment::Map { .. }))
        {
            let kind = if self.turn_changed || self.ended {
                SnapshotKind::Turn
            } else {
                SnapshotKind::Map
            };
            snapshots.push((
                kind,
                SnapshotRow { number, turn: self.campaign.game.turn().into(), game: game.clone() },
            ));
        }
        if let Some(before) = &self.undo_point {
            let game = base.pack(&scribe.strip(&before.save()?));
            snapshots.push((
                SnapshotKind::Undo,
                SnapshotRow { number, turn: before.turn().into(), game },
            ));
        }

        let mut posts = Vec::new();
        for post in &sorted.posts {
            let (address, message) =
                (post.address.to_string(), scribe.strip(&serde_json::to_string(&post.message)?));
            let number = self.campaign.desk.counts.posts;
            posts.push(PostRow {
                campaign: id,
                number,
                address,
                urgency: post.urgency,
                queued: self.now,
                message,
            });
            self.campaign.desk.counts.posts += 1;
        }

        let layout = self.campaign.layout();
        let wearers: Vec<_> =
            layout.wearers.iter().map(|(member, _, badge)| (member, badge)).collect();
        let layout = if layout.rooms.is_empty() {
            String::new()
        } else {
            stamp(&format!("{:?}{wearers:?}", layout.rooms))
        };
        let rooms_changed =
            std::mem::replace(&mut self.campaign.desk.layout, layout.clone()) != layout;

        // The first pass gives the desk's own new words their rows, so that its count of them is
        // right.
        scribe.strip(&serde_json::to_string(&self.campaign.desk)?);
        self.campaign.desk.counts.words = scribe.next;
        let desk = scribe.strip(&serde_json::to_string(&self.campaign.desk)?);
        let row = CampaignRow { desk, game, ..self.campaign.bare_row() };
        let sealed = Sealed {
            only_state_changed: stored.is_some_and(|stored| row.differs_only_in_state(&stored.row)),
            wakes: !posts.is_empty()
                || !self.opened.is_empty()
                || rooms_changed
                || row.thinking == 1,
            members: self.campaign.changed_members(),
            words: scribe.rows,
            rig: self.rig,
            row,
            entries,
            snapshots,
            posts,
            rooms_changed,
        };
        let (cards, with_map) = (sorted.reply, sorted.reply_map);
        Ok((sealed, Sequel { campaign: self.campaign, answering: self.answering, cards, with_map }))
    }

    fn seal_entries(&mut self, scribe: &mut Scribe) -> Result<Vec<EntryRow>, Failure> {
        let desk = &mut self.campaign.desk;
        let mut rows = Vec::new();
        for entry in &self.entries {
            let body = scribe.strip(&canonical(serde_json::to_value(entry)?));
            let (number, salt) = (desk.counts.entries, salt(&desk.cup.seed, desk.counts.entries));
            desk.head = link(&desk.head, &salt, &body);
            desk.counts.entries += 1;
            rows.push(EntryRow {
                number: number as i64,
                turn: entry.turn.into(),
                salt,
                hash: desk.head.clone(),
                body,
            });
        }
        Ok(rows)
    }
}

impl Sealed {
    /// Of different campaigns. A statement costs more than a row, so they share what statements
    /// they can.
    pub fn batch<'a>(all: impl IntoIterator<Item = &'a Self>) -> Batch<'a> {
        let (mut batch, mut entries, mut snapshots, mut posts) =
            (Batch::default(), Vec::new(), Vec::new(), Vec::new());
        for one in all {
            let id = one.row.id;
            batch = if one.only_state_changed {
                batch.state(&one.row)
            } else {
                batch.campaign(&one.row)
            };
            batch = one.words.iter().fold(batch, |batch, words| batch.words(id, words));
            batch = one.members.iter().fold(batch, |batch, member| batch.member(id, member));
            if one.rooms_changed {
                batch = batch.room_job(id, &one.row.guild);
            }
            entries.extend(one.entries.iter().map(|entry| (id, entry)));
            snapshots.extend(one.snapshots.iter().map(|(kind, snapshot)| (id, *kind, snapshot)));
            posts.extend(&one.posts);
        }
        batch.entries(&entries).snapshots(&snapshots).posts(&posts)
    }
}

impl Sequel {
    /// Adds to a receipt what its order brought about, and what can be done next.
    pub fn finish(self, mut reply: Reply) -> Reply {
        let Some(actor) = self.answering else { return reply };
        let sight = self.campaign.game.sight(actor.viewer());
        reply.message.cards = merged(reply.message.cards.into_iter().chain(self.cards));
        panel::add(&mut reply.message, &self.campaign, actor, sight.as_ref());
        if self.with_map {
            reply.message.attachments.extend(sight.map(None).map(Attachment::Drawing));
        }
        reply
    }
}
