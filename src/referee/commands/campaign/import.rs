//! `/campaign import`.

use std::fmt;

use super::create;
use crate::ledger::{
    self, Act, Entry, Export, ExportedEntry, MAX_EXPORT_BYTES, canonical, commitment,
};
use crate::referee::campaign::inherited::{self, Inherited};
use crate::referee::campaign::{CampaignState, MAX_PLAYERS, Member, Status, UserText, layout};
use crate::referee::failure::Failure;
use crate::referee::ids::{MemberId, PersonId};
use crate::referee::instance::Referee;
use crate::referee::present::{cards, joining};
use crate::referee::protocol::Reply;
use crate::referee::request::{Handled, NotDone, ParsedRequest};
use crate::referee::transaction::{CampaignTx, commit};
use crate::rules::Registry;
use crate::rules::seam::{Audience, Card, Game, Refusal, Tone};
use crate::store::history::{self, EntryRow, SnapshotKind, SnapshotRow};
use crate::store::people::{self, WordsRow};
use crate::store::{Millis, Timed, campaigns, erasure};
use crate::text::{bold, unmarked};

/// The rows of an import that has not been committed are erased after this long.
const IMPORT_LASTS: Millis = 3_600_000;

pub async fn import(referee: &Referee, request: &ParsedRequest<'_>) -> Result<Handled, NotDone> {
    let caller = &request.caller;
    let channel = create::need_host(caller)?;
    let file = request.command.file.as_ref().ok_or_else(|| Refusal::Missing("file".into()))?;
    let mut db = referee.store().read().await?;
    if campaigns::has_acted(&mut db, caller.request_id).await? {
        return Err(NotDone::Repeat);
    }
    commit::need_room_for(&mut db, &channel.guild, &channel.id).await?;
    drop(db);
    let Unpacked { mut state, game, members, entries, words, snapshots } =
        unpack(referee.registry(), &file.bytes)?;
    let now = referee.now();
    (state.paused_at, state.turn_opened) = (now, now);
    let campaign = create::new_campaign(caller, channel, state, game, members);
    if let Some(advice) = joining::rooms_advice(channel)
        && !layout::rooms(&campaign).is_empty()
    {
        return Err(Refusal::not_now(advice).into());
    }

    let id = campaign.id.0;
    let mut db = referee.store().write().await?;
    erasure::note_orphan(&mut db, id, now + IMPORT_LASTS).await?;
    for entry in &entries {
        history::append(&mut db, id, entry).await?;
    }
    for row in &words {
        people::save_words(&mut db, id, row).await?;
    }
    for row in &snapshots {
        history::save_snapshot(&mut db, id, SnapshotKind::Turn, row).await?;
    }
    db.commit().timed().await?;
    let mut tx = create::begin(referee, caller, campaign);
    reseed_and_announce(referee, &mut tx);
    let name = bold(&tx.campaign.state.name);
    let text = format!("✅ You are the GM of {name}. Its log was checked, and is valid.");
    Ok(Handled::Commit(Box::new(tx), Reply::text(text)))
}

fn reseed_and_announce(referee: &Referee, tx: &mut CampaignTx) {
    let mut card =
        Card::new(format!("🎌 {} has moved here", tx.campaign.state.name)).tone(Tone::Story);
    if tx.campaign.state.status != Status::Ended {
        tx.campaign.state.dice.seed = referee.new_seed(tx.campaign.id.0);
        let commitment = commitment(&tx.campaign.state.dice.seed);
        let line = "Seats and orders are as they were, and the dice have a new seed. \
                    Your DMs resume once you give an order.";
        card = card.line(line).footer(format!("Seed hash {commitment}"));
        tx.record(Act::Import { commitment, rehearsal: referee.rehearsal().is_some() });
    }
    if let Some(gm) = tx.author.filter(|gm| tx.campaign.seat_of(*gm).is_some()) {
        let name = tx.campaign.name_of(gm);
        card =
            card.line(format!("{name} has a seat, and has held the export with all its secrets."));
    }
    tx.tell(Audience::All, cards::roster(&tx.campaign, card));
}

/// An export that has passed its audit.
struct Unpacked {
    state: CampaignState,
    game: Box<dyn Game>,
    members: Vec<Member>,
    entries: Vec<EntryRow>,
    words: Vec<WordsRow>,
    snapshots: Vec<SnapshotRow>,
}

fn invalid(why: impl fmt::Display) -> Refusal {
    Refusal::unreadable(format!("This export cannot be used: {why}."))
}

fn unpack(registry: &Registry, bytes: &[u8]) -> Result<Unpacked, Failure> {
    let export = Export::read(bytes, MAX_EXPORT_BYTES)
        .map_err(|error| Refusal::unreadable(error.to_string()))?;
    let audit = ledger::verify(&export, registry, None).map_err(invalid)?;
    let (members, words) = (members(&export)?, word_rows(&export));
    let text = UserText::new(&members, words.clone());
    let (desk, game) = (export.desk.clone(), export.game.clone());
    let acts = audit.entries.iter().map(|entry| &entry.act);
    let acts: Vec<Act> = acts.filter(|act| inherited::is_needed(act)).cloned().collect();
    let inherited = Inherited { rules: &export.rules, desk, game, acts: &acts };
    let (mut state, game) = inherited.open(registry, &text).map_err(invalid)?;
    if export.rules_version > game.info().version {
        return Err(Failure::Newer);
    }
    let ended = state.status == Status::Ended;
    if ended != export.seed.is_some() {
        return Err(invalid("it must hold the seed if the war has ended, and only then").into());
    }

    // The log, which has been checked, is trusted over the state, which cannot be.
    (state.dice, state.head) = (audit.cup, export.head);
    let counts = &mut state.counts;
    (counts.entries, counts.posts) = (export.log.len() as u64, 0);
    counts.members =
        members.iter().map(|member| member.id.0.saturating_add(1)).fold(counts.members, u32::max);
    (state.can_undo, state.cleared) = (false, ended);
    state.layout.clear();
    state.clocks.clear();
    state.set_alerts(Vec::new());

    let snapshots =
        if audit.replayed { turn_snapshots(registry, &audit.entries)? } else { Vec::new() };
    let row = |((link, entry), number): ((ExportedEntry, &Entry), i64)| EntryRow {
        number,
        turn: entry.turn.into(),
        salt: link.salt,
        hash: link.hash,
        body: canonical(link.entry),
    };
    let entries = export.log.into_iter().zip(&audit.entries).zip(0..).map(row).collect();
    Ok(Unpacked { state, game, members, entries, words, snapshots })
}

fn members(export: &Export) -> Result<Vec<Member>, Refusal> {
    let mut members: Vec<Member> = Vec::new();
    for one in &export.members {
        let mut member =
            Member::new(MemberId(one.number), PersonId(unmarked(&one.person)), &one.name);
        let is_same = |other: &Member| other.id == member.id || other.person == member.person;
        if members.len() > 10 * MAX_PLAYERS || members.iter().any(is_same) {
            return Err(invalid("its list of members is damaged"));
        }
        member.muted = true;
        members.push(member);
    }
    Ok(members)
}

fn word_rows(export: &Export) -> Vec<WordsRow> {
    let row = |(number, member, body): &(i64, i64, String)| WordsRow {
        number: *number,
        member: *member,
        body: unmarked(body),
    };
    let mut rows: Vec<WordsRow> = export.words.iter().map(row).collect();
    rows.sort_by_key(|row| row.number);
    rows.dedup_by_key(|row| row.number);
    rows
}

/// Replays the log, for the game as each turn opened and as it ended.
fn turn_snapshots(registry: &Registry, entries: &[Entry]) -> Result<Vec<SnapshotRow>, Refusal> {
    let mut snapshots = Vec::new();
    let keep = |number: usize, game: &dyn Game| {
        let ends_turn =
            |entry: &Entry| entry.turn != game.turn() || matches!(entry.act, Act::End { .. });
        if entries.get(number).is_some_and(ends_turn)
            && let Ok(json) = game.save()
        {
            snapshots.push(SnapshotRow {
                number: number as i64 + 1,
                turn: game.turn().into(),
                game: json,
            });
        }
    };
    ledger::replay(registry, entries, keep).map_err(invalid)?;
    Ok(snapshots)
}
