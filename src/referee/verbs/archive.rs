//! Keeping and erasing: export, import, delete, and being forgotten.

use serde_json::Value;

use super::{Ask, create, lobby, need_full_sight, said};
use crate::ledger::{
    self, Act, Export, ExportedEntry, ExportedMember, FORMAT, MAX_EXPORT_BYTES, canonical,
    commitment,
};
use crate::referee::action::Action;
use crate::referee::campaign::{
    Campaign, Desk, Member, Phrasebook, Scribe, Sealed, Sitting, Status,
};
use crate::referee::{Failure, MAX_PLAYERS, Referee, Reply, cards};
use crate::report::{Attachment, File, Message, Weight};
use crate::rules::Registry;
use crate::rules::seam::{Audience, Card, Refusal, Tone};
use crate::store::history::{self, EntryRow, SnapshotKind, SnapshotRow};
use crate::store::people::{self, WordsRow};
use crate::store::{Connection, Timed, campaigns, posts};
use crate::text::{bold, code, count, unmarked};

pub async fn export(
    db: &mut Connection,
    sitting: &mut Sitting,
    ask: &Ask<'_>,
) -> Result<Reply, Failure> {
    let campaign = &sitting.campaign;
    let ended = campaign.desk.status == Status::Ended;
    let is_gm = sitting.member.is_some_and(|member| campaign.is_gm(member));
    if !ended && !is_gm {
        return Err(Refusal::not_yours(
            "An export holds every secret, so until the end only the GM can have one.",
        )
        .into());
    } else if !ended {
        need_full_sight(campaign, ask)?;
    }
    let mut log = Vec::new();
    for row in history::entries(db, campaign.id, 0..=u32::MAX).await? {
        log.push(ExportedEntry {
            salt: row.salt,
            hash: row.hash,
            entry: serde_json::from_str(&row.body)?,
        });
    }
    let mut desk = campaign.desk.clone();
    let seed = std::mem::take(&mut desk.cup.seed);
    let mut words = people::words(db, campaign.id, &[0, desk.counts.words]).await?;
    if !is_gm {
        // What never reached the table stays between its writer and the GM.
        desk.stories.clear();
        desk.alerts.clear();
    }
    let wordless = |json: String| serde_json::from_str::<Value>(&Scribe::new(None, 0).strip(&json));
    let (desk, game) = (wordless(serde_json::to_string(&desk)?)?, wordless(campaign.game.save()?)?);
    let texts: Vec<String> =
        log.iter().map(|link| &link.entry).chain([&desk, &game]).map(Value::to_string).collect();
    let used: std::collections::HashSet<&str> =
        texts.iter().flat_map(|text| crate::text::words::keys(text)).collect();
    words.retain(|row| used.contains(row.number.to_string().as_str()));
    let member = |member: &Member| ExportedMember {
        number: member.number,
        person: member.person.clone(),
        name: member.name.clone(),
    };
    let export = Export {
        format: FORMAT,
        rules: campaign.game.info().name.to_owned(),
        rules_version: campaign.game.info().version,
        seed: ended.then_some(seed),
        head: campaign.desk.head.clone(),
        members: campaign.members.iter().map(member).collect(),
        words: words.into_iter().map(|row| (row.number, row.member, row.body)).collect(),
        desk,
        game,
        log,
    };
    let text = match ended {
        true => format!(
            "The whole log, with the seed. Check it with {}.",
            code("gunbai verify campaign.json")
        ),
        false => format!(
            "It holds every secret but the seed. {} carries it on in another channel.",
            code("/campaign import")
        ),
    };
    if !ended {
        sitting.record(Act::Gm { what: "The GM exported the campaign.".to_owned() });
    }
    let file =
        File { name: "campaign.json".into(), bytes: export.write()?.into_bytes(), caption: None };
    Ok(Message::text(text).with(Attachment::File(file)).into())
}

/// An export that has passed its audit, as rows.
struct Unpacked {
    campaign: Campaign,
    entries: Vec<EntryRow>,
    words: Vec<WordsRow>,
    snapshots: Vec<SnapshotRow>,
}

fn unpack(registry: &Registry, bytes: &[u8]) -> Result<Unpacked, Failure> {
    let unsound = |why: &dyn std::fmt::Display| {
        Refusal::unreadable(format!("This export cannot be used: {why}."))
    };
    let export = Export::read(bytes, MAX_EXPORT_BYTES)
        .map_err(|error| Refusal::unreadable(error.to_string()))?;
    let audit = ledger::verify(&export, registry, None).map_err(|breach| unsound(&breach))?;
    let mut members: Vec<Member> = Vec::new();
    for one in &export.members {
        if members.len() > 10 * MAX_PLAYERS
            || members.iter().any(|other| other.number == one.number || other.person == one.person)
        {
            return Err(unsound(&"its list of members is spoilt").into());
        }
        members.push(Member {
            quiet: true,
            ..Member::new(one.number, &unmarked(&one.person), &one.name)
        });
    }
    let mut words: Vec<WordsRow> = export
        .words
        .iter()
        .map(|(number, member, body)| WordsRow {
            number: *number,
            member: *member,
            body: unmarked(body),
        })
        .collect();
    words.sort_by_key(|row| row.number);
    words.dedup_by_key(|row| row.number);
    let book = Phrasebook::new(&members, words.clone());
    let mut desk: Desk = serde_json::from_str(&book.fill(&export.desk.to_string()))
        .map_err(|error| unsound(&error))?;
    let game = registry
        .load(&export.rules, &book.fill(&export.game.to_string()))
        .map_err(|error| unsound(&error))?;
    if export.rules_version > game.info().version {
        return Err(Failure::Newer);
    }
    if (desk.status == Status::Ended) != export.seed.is_some() {
        return Err(unsound(&"it must hold the seed if the war has ended, and only then").into());
    }
    // The log, which has been checked, is trusted over the desk, which cannot be.
    (desk.cup, desk.head, desk.counts.entries) = (audit.cup, export.head, export.log.len() as u64);
    desk.counts.words =
        desk.counts.words.max(words.last().map_or(0, |row| row.number.saturating_add(1)));
    desk.counts.members = members
        .iter()
        .map(|member| member.number.saturating_add(1))
        .fold(desk.counts.members, u32::max);
    (desk.counts.posts, desk.can_undo, desk.cleared) = (0, false, desk.status == Status::Ended);
    desk.layout.clear();
    desk.alerts.clear();
    desk.clocks.clear();

    let mut snapshots: Vec<SnapshotRow> = Vec::new();
    if audit.replayed {
        let keep = |number: usize, game: &dyn crate::rules::seam::Game| {
            let turned = audit.entries.get(number).is_some_and(|entry| {
                entry.turn != game.turn() || matches!(entry.act, Act::End { .. })
            });
            let row = |json| SnapshotRow {
                number: number as i64 + 1,
                turn: game.turn().into(),
                game: json,
            };
            snapshots.extend(turned.then(|| game.save().ok().map(row)).flatten());
        };
        ledger::replay(registry, &audit.entries, keep).map_err(|breach| unsound(&breach))?;
    }
    let row = |((link, entry), number): ((ExportedEntry, &ledger::Entry), i64)| EntryRow {
        number,
        turn: entry.turn.into(),
        salt: link.salt,
        hash: link.hash,
        body: canonical(link.entry),
    };
    let entries = export.log.into_iter().zip(&audit.entries).zip(0..).map(row).collect();
    let campaign = Campaign {
        id: 0,
        guild: String::new(),
        channel: String::new(),
        desk,
        game,
        members,
        stored: None,
    };
    Ok(Unpacked { campaign, entries, words, snapshots })
}

pub async fn import(referee: &Referee, ask: &Ask<'_>) -> Result<Option<Reply>, Failure> {
    let channel = create::need_host(ask, false)?;
    let bytes =
        ask.command().file.as_ref().ok_or_else(|| Refusal::Missing("file".into()))?.bytes.clone();
    let opener = referee.clone();
    let Unpacked { mut campaign, entries, words, snapshots } =
        tokio::task::spawn_blocking(move || unpack(opener.registry(), &bytes)).await??;
    let (id, now) = (ask.request.id, referee.now());
    (campaign.id, campaign.guild, campaign.channel) =
        (id, channel.guild.clone(), channel.id.clone());
    (campaign.desk.paused_at, campaign.desk.turn_opened) = (now, now);
    campaign.desk.gms = vec![campaign.enrol(&ask.request.person)];
    if let Some(advice) =
        create::rooms_advice(channel).filter(|_| !campaign.layout().rooms.is_empty())
    {
        return Err(Refusal::not_now(advice).into());
    }

    let mut tx = referee.store().write().await?;
    if !campaigns::note_request(&mut tx, id, now).await? {
        return Ok(None);
    }
    create::claim_channel(&mut tx, &campaign).await?;
    for entry in &entries {
        history::append(&mut tx, id, entry).await?;
    }
    for row in &words {
        people::save_words(&mut tx, id, row).await?;
    }
    for row in &snapshots {
        history::save_snapshot(&mut tx, id, SnapshotKind::Turn, row).await?;
    }
    let mut sitting = Sitting::new(campaign, now, referee.rig());
    sitting.admit(&ask.request.person);
    let mut card =
        Card::new(format!("🎌 {} has moved here", sitting.campaign.desk.name)).tone(Tone::Story);
    if sitting.campaign.desk.status != Status::Ended {
        sitting.campaign.desk.cup.seed = referee.new_seed(id);
        let commitment = commitment(&sitting.campaign.desk.cup.seed);
        card = card.line(
            "Seats and orders are as they were, and the dice have a new seed. Your DMs resume once you give an order.",
        );
        card = card.footer(format!("Seed hash {commitment}"));
        sitting.record(Act::Import { commitment, rehearsal: referee.rehearsal().is_some() });
    }
    let seated_gm = sitting.member.filter(|gm| sitting.campaign.seat_of(*gm).is_some());
    card.lines.extend(seated_gm.map(|gm| {
        format!(
            "{} has a seat, and has held the export with all its secrets.",
            sitting.campaign.name_of(gm)
        )
    }));
    sitting.tell(Audience::All, cards::roster(&sitting.campaign, card));
    let reply = said(format!(
        "✅ You are the GM of {}. Its log was checked, and holds.",
        bold(&sitting.campaign.desk.name)
    ))?;
    referee.commit(tx, sitting, reply).await.map(Some)
}

pub async fn delete(
    db: &mut Connection,
    sitting: &mut Sitting,
    ask: &Ask<'_>,
) -> Result<Reply, Failure> {
    let campaign = &sitting.campaign;
    if campaign.desk.status.is_on() && ask.command().flag("confirm")? != Some(true) {
        let why = format!(
            "{} is still being played, and this cannot be undone. To go on, press the button, or add {}.",
            bold(&campaign.desk.name),
            code("confirm:true")
        );
        let mut reply = Reply::from(Refusal::not_now(why));
        let confirm = Action::run("campaign delete confirm:true").button(
            campaign.id,
            "Delete it for good",
            Weight::Danger,
        );
        reply.message = reply.message.with_buttons([confirm]);
        return Ok(reply);
    }
    campaigns::delete(db, campaign.id).await?;
    posts::ask_for_rooms(db, campaign.id, &campaign.guild).await?;
    Ok(said(format!(
        "✅ {} is erased, with its history and its rooms. What was posted in this channel stays.",
        bold(&campaign.desk.name)
    ))?)
}

pub fn clear(sitting: &mut Sitting, _ask: &Ask) -> Result<Reply, Refusal> {
    if sitting.campaign.desk.status != Status::Ended {
        return Err(Refusal::not_now("The rooms are needed until the war ends."));
    }
    sitting.campaign.desk.cleared = true;
    said("✅ The private rooms and their roles are being taken down. The history stays.")
}

pub async fn forget(referee: &Referee, ask: &Ask<'_>) -> Result<Reply, Failure> {
    let person = &ask.request.person.id;
    let mut tx = referee.store().write().await?;
    let mut all = people::memberships(&mut tx, person).await?;
    all.sort_by_key(|one| one.campaign);
    for one in &all {
        let Some(member) = people::members(&mut tx, one.campaign)
            .await?
            .into_iter()
            .find(|member| member.person == *person)
        else {
            continue;
        };
        // Their rows go even if the campaign cannot be opened.
        if let Ok(campaign) = Campaign::load(&mut tx, referee.registry(), one.campaign, true).await
        {
            let mut sitting = Sitting::new(campaign, referee.now(), referee.rig());
            withdraw(&mut sitting, member.number as u32)?;
            Sealed::batch([&sitting.seal()?.0]).write(&mut tx).await?;
        }
        people::forget_member(&mut tx, one.campaign, member.number).await?;
    }
    people::forget_person(&mut tx, person).await?;
    tx.commit().timed().await?;
    referee.wake();
    referee.store().scrub().await;
    Ok(said(format!(
        "✅ Your id, your name and your words are erased from {}, and your seats are open. Posts already on Discord, and files that people have saved, stay as they are.",
        count(all.len(), "campaign")
    ))?)
}

fn withdraw(sitting: &mut Sitting, member: u32) -> Result<(), Refusal> {
    let seat = sitting.campaign.seat_of(member);
    let desk = &mut sitting.campaign.desk;
    desk.applicants.retain(|applicant| applicant.member != member);
    let was_gm = desk.gms.extract_if(.., |gm| *gm == member).count() > 0;
    let live = desk.status != Status::Ended;
    if let Some(seat) = seat.filter(|_| live) {
        lobby::step_down(sitting, seat, "has asked to be forgotten")?;
    }
    if was_gm && live && sitting.campaign.desk.gms.is_empty() {
        let line = format!(
            "The campaign has no GM, and runs on. Anyone with Manage Server can become one, with {}.",
            code("/gm cohost")
        );
        sitting.tell(Audience::All, Card::note(line).tone(Tone::Warning));
    }
    sitting.campaign.members.retain(|other| other.number != member);
    Ok(())
}
