//! A transaction as rows: state, log, deadlines and posts.

use super::posts::{self, Addressed};
use super::receipt::Receipt;
use super::tx::CampaignTx;
use super::uploads::UploadRows;
use super::{deeds, inbox, scenes, seating};
use crate::ledger::{FORMAT, ForcedDice, canonical, link, salt};
use crate::referee::campaign::{Campaign, Member, Roles, Status, UserTextWriter, layout};
use crate::referee::failure::Failure;
use crate::referee::protocol::Reply;
use crate::report::Attachment;
use crate::store::Batch;
use crate::store::campaigns::CampaignRow;
use crate::store::history::{EntryRow, SnapshotKind, SnapshotRow};
use crate::store::patch::Base;
use crate::store::people::{MemberRow, WordsRow};
use crate::store::posts::{Address, PostRow};

/// A transaction's rows. Making them can fail or panic, and writing them is the database's work.
pub struct PendingWrite {
    /// The dice that a script has set and that are still to be rolled.
    pub forced_dice: ForcedDice,
    pub row: CampaignRow,
    /// The stored `desk` from which it was made, unless the campaign is new.
    pub read: Option<String>,
    only_state_changed: bool,
    entries: Vec<EntryRow>,
    snapshots: Vec<(SnapshotKind, SnapshotRow)>,
    posts: Vec<PostRow>,
    words: Vec<WordsRow>,
    pub uploads: UploadRows,
    members: Vec<MemberRow>,
    rooms_changed: bool,
    /// Whether the war ends, or someone's part in it does.
    pub ends_a_part: bool,
    /// Whether the timer, the outbox or a computer has new work.
    pub wakes: bool,
}

impl PendingWrite {
    /// The statements that write these, each of another campaign. A statement costs more than a
    /// row, so they share those that they can.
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
            batch = one.uploads.add_to(batch, id);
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

/// The campaign as it is to be written, and what its receipt needs.
pub struct ReceiptParts(Campaign, Option<Receipt>);

impl ReceiptParts {
    /// Adds to a receipt what its order brought about, and what can be done next.
    pub fn add_to(self, reply: Reply) -> Reply {
        match self.1 {
            Some(receipt) => receipt.add_to(reply, &self.0),
            None => reply,
        }
    }
}

/// A campaign's row, with no state in it yet.
fn bare_row(campaign: &Campaign) -> CampaignRow {
    CampaignRow {
        id: campaign.id.0,
        guild: campaign.guild.0.clone(),
        channel: campaign.channel.0.clone(),
        status: campaign.state.status.name().to_owned(),
        due: campaign.due(),
        thinking: campaign.awaited_computer().is_some().into(),
        format: FORMAT.into(),
        rules: campaign.game.info().name.to_owned(),
        rules_version: campaign.game.info().version.into(),
        desk: String::new(),
        game: String::new(),
    }
}

/// Settles a transaction, and makes its rows.
pub fn prepare(mut tx: CampaignTx) -> Result<(PendingWrite, ReceiptParts), Failure> {
    tx.settle()?;
    inbox::sync(&mut tx)?;
    scenes::sync(&mut tx);
    seating::note_sight(&mut tx);
    deeds::trim(&mut tx);
    let mut writer = UserTextWriter::new(tx.author, tx.campaign.state.counts.words);
    let uploads = UploadRows::new(&mut tx, &mut writer);
    let entries = entry_rows(&mut tx, &mut writer)?;
    let (posts, news) = posts::sort(&mut tx);
    let own = tx.author.map(|author| Address::Member(author.0));
    let mut cards =
        posts.iter().filter(|one| Some(one.address) == own && one.post.card().is_some());
    let gets_new_card = cards.any(|one| one.post.live.as_ref().is_some_and(|live| live.is_new));
    let receipt = Receipt::of(&tx, &news, gets_new_card);
    let (game, snapshots) = game_rows(&tx, &posts, &mut writer)?;
    let posts = post_rows(&mut tx, &posts, &mut writer)?;

    let mut campaign = tx.campaign;
    campaign
        .state
        .moved
        .take_if(|_| matches!(campaign.state.status, Status::Running | Status::Ended));
    let fingerprint = layout::fingerprint(&layout::of(&campaign));
    // Whoever is given a part by someone else may have to be let into a private thread.
    let (members, author) = (member_rows(&campaign), tx.author.map(|id| i64::from(id.0)));
    let rooms_changed = campaign.state.layout != fingerprint
        || members.iter().any(|row| Some(row.number) != author || !row.has_part());
    campaign.state.layout = fingerprint;

    // The first pass gives the state's own new words their rows, so that its count is right.
    writer.strip(&serde_json::to_string(&campaign.state)?);
    campaign.state.counts.words = writer.next;
    let state = writer.strip(&serde_json::to_string(&campaign.state)?);
    let row = CampaignRow { desk: state, game, ..bare_row(&campaign) };
    let read = campaign.stored.take().map(|stored| stored.row);
    let write = PendingWrite {
        only_state_changed: read.as_ref().is_some_and(|read| row.differs_only_in_state(read)),
        read: read.map(|read| read.desk),
        wakes: !posts.is_empty() || !tx.opened.is_empty() || rooms_changed || row.thinking == 1,
        ends_a_part: tx.ended || members.iter().any(|row| !row.has_part()),
        members,
        uploads: uploads.with_words(&writer.rows),
        words: writer.rows,
        forced_dice: tx.forced_dice,
        row,
        entries,
        snapshots,
        posts,
        rooms_changed,
    };
    Ok((write, ReceiptParts(campaign, receipt)))
}

/// Hashes the new entries onto the log.
fn entry_rows(tx: &mut CampaignTx, writer: &mut UserTextWriter) -> Result<Vec<EntryRow>, Failure> {
    let state = &mut tx.campaign.state;
    let mut rows = Vec::new();
    for entry in &tx.entries {
        let body = writer.strip(&canonical(serde_json::to_value(entry)?));
        let (number, salt) = (state.counts.entries, salt(&state.dice.seed, state.counts.entries));
        state.head = link(&state.head, &salt, &body);
        state.counts.entries += 1;
        rows.push(EntryRow {
            number: number as i64,
            turn: entry.turn.into(),
            salt,
            hash: state.head.clone(),
            body,
        });
    }
    Ok(rows)
}

/// The game as a patch on its first state, and the snapshots that must be kept of it.
fn game_rows(
    tx: &CampaignTx,
    posts: &[Addressed],
    writer: &mut UserTextWriter,
) -> Result<(String, Vec<(SnapshotKind, SnapshotRow)>), Failure> {
    let (campaign, mut snapshots) = (&tx.campaign, Vec::new());
    let whole = writer.strip(&campaign.game.save()?);
    let first = campaign.stored.as_ref().map(|stored| &stored.base).filter(|base| !base.is_empty());
    if first.is_none() {
        snapshots
            .push((SnapshotKind::Base, SnapshotRow { number: 0, turn: 0, game: whole.clone() }));
    }
    let base = Base::new(first.unwrap_or(&whole));
    let patch = base.pack(&whole);

    let number = campaign.state.counts.entries as i64;
    let snapshot = |turn: u32, game: String| SnapshotRow { number, turn: turn.into(), game };
    let mut attachments = posts.iter().flat_map(|one| &one.post.message.attachments);
    if tx.turn_changed || tx.ended {
        snapshots.push((SnapshotKind::Turn, snapshot(campaign.game.turn(), patch.clone())));
    } else if attachments.any(|attachment| matches!(attachment, Attachment::Map { .. })) {
        snapshots.push((SnapshotKind::Map, snapshot(campaign.game.turn(), patch.clone())));
    }
    if let Some(before) = &tx.undo_point {
        let patch = base.pack(&writer.strip(&before.save()?));
        snapshots.push((SnapshotKind::Undo, snapshot(before.turn(), patch)));
    }
    Ok((patch, snapshots))
}

fn post_rows(
    tx: &mut CampaignTx,
    posts: &[Addressed],
    writer: &mut UserTextWriter,
) -> Result<Vec<PostRow>, Failure> {
    let mut rows = Vec::new();
    for Addressed { address, urgency, post } in posts {
        rows.push(PostRow {
            campaign: tx.campaign.id.0,
            number: tx.campaign.state.counts.posts,
            address: address.to_string(),
            urgency: *urgency as i64,
            queued: tx.now,
            message: writer.strip(&serde_json::to_string(post)?),
        });
        tx.campaign.state.counts.posts += 1;
    }
    Ok(rows)
}

/// The members' rows that differ from what is stored.
fn member_rows(campaign: &Campaign) -> Vec<MemberRow> {
    let row = |member: &Member| {
        let player =
            campaign.applicant(member.id).is_some() || campaign.seat_of(member.id).is_some();
        let is_here = campaign.state.moved.as_ref().is_none_or(|moved| !moved.done);
        member.changed_row(Roles {
            player: player && is_here,
            gm: campaign.is_gm(member.id) && is_here,
            watcher: campaign.state.watchers.has(member.id) && is_here,
        })
    };
    campaign.members.iter().filter_map(row).collect()
}
