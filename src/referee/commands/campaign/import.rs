//! `/campaign import`.

use super::create;
use crate::ledger::{Act, ExportFile, Limits, MAX_EXPORT_BYTES, commitment};
use crate::referee::archive::moving::{Fate, Original};
use crate::referee::archive::unpack::{self, Unpacked};
use crate::referee::campaign::{Status, layout};
use crate::referee::failure::Failure;
use crate::referee::instance::Referee;
use crate::referee::present::buttons::Action;
use crate::referee::present::{cards, joining};
use crate::referee::protocol::Reply;
use crate::referee::request::{Caller, Handled, NotDone, ParsedRequest};
use crate::referee::transaction::CampaignTx;
use crate::referee::transaction::commit::{self, Written};
use crate::report::{Message, Weight};
use crate::rules::seam::{Audience, Card, Refusal, Tone};
use crate::store::{Millis, Timed, archive, campaigns, erasure};
use crate::text::{DecodeError, bold, channel, code};

/// The rows of an import that has not been committed are erased after this long.
const IMPORT_LASTS: Millis = 3_600_000;

pub async fn import(referee: &Referee, request: &ParsedRequest<'_>) -> Result<Handled, NotDone> {
    create::need_host(&request.caller)?;
    let file = request.command.file.as_ref().ok_or_else(|| Refusal::Missing("file".into()))?;
    if file.bytes.len() > MAX_EXPORT_BYTES {
        return Err(Refusal::from(DecodeError::TooLarge(MAX_EXPORT_BYTES)).into());
    }
    let file = ExportFile::new(&file.bytes, Limits::BOT)?;
    Ok(Handled::Reply(carry_on(referee, &request.caller, &file).await?))
}

/// Makes a campaign of an export, in the caller's channel and with the caller as its GM.
pub async fn carry_on(
    referee: &Referee,
    caller: &Caller<'_>,
    file: &ExportFile<'_>,
) -> Result<Reply, NotDone> {
    let channel = create::need_host(caller)?;
    let mut db = referee.store().read().await?;
    if campaigns::has_acted(&mut db, caller.request_id).await? {
        return Err(NotDone::Repeat);
    }
    commit::need_room_for(&mut db, &channel.guild, &channel.id).await?;
    drop(db);
    create::need_way_in(referee, channel).await?;
    let Unpacked { state, game, members, snapshots, mut findings } =
        unpack::unpack(referee.registry(), file)?;
    let mut campaign = create::new_campaign(caller, channel, state, game, members);
    if let Some(advice) = joining::rooms_advice(channel)
        && !layout::rooms(&campaign).is_empty()
    {
        return Err(Refusal::not_now(advice).into());
    }

    let (id, mut db) = (campaign.id, referee.store().write().await?);
    if !archive::reserve(&mut db, id.0, referee.now() + IMPORT_LASTS).await? {
        return Err(NotDone::Repeat);
    }
    db.commit().timed().await?;
    unpack::write_rows(referee, file, id).await?;

    let original = Original::find(referee, &caller.person.person_id(), &findings).await?;
    let moving = original.as_ref().filter(|original| original.moves());
    moving.inspect(|original| original.pass_on_consent(&mut campaign.members));
    // This bot's own log is as good as a posted head.
    findings.audit.head_at = original.as_ref().map(|_| findings.entries - 1);
    let unchecked: Vec<String> =
        findings.unchecked().iter().map(|line| format!("• {line}")).collect();
    let mut tx = create::begin(referee, caller, campaign);
    (tx.campaign.state.paused_at, tx.campaign.state.turn_opened) = (tx.now, tx.now);
    reseed_and_announce(referee, &mut tx, original.as_ref(), &unchecked);
    let reply = receipt(&tx, original.as_ref(), findings.audit.replayed, unchecked);

    match take_over(referee, tx, moving).await {
        Ok(Written::Done) => {}
        Ok(Written::Repeat | Written::Stale) => return Err(NotDone::Repeat),
        // It may have been committed. If not, its rows expire.
        Err(failure @ Failure::Store(_)) => return Err(failure.into()),
        Err(failure) => {
            erasure::erase_orphan(referee.store(), id.0).await?;
            return Err(failure.into());
        }
    }
    // The import stands whatever becomes of these.
    if let Some(original) = moving
        && let Err(failure) = original.hand_over(referee, id).await
    {
        tracing::warn!(campaign = id.0, "a moved campaign's DMs were not handed over: {failure}");
    }
    if let Err(error) = snapshots.save(referee, id).await {
        tracing::warn!(campaign = id.0, "an import lacks the maps of its past turns: {error}");
    }
    Ok(reply)
}

/// Commits the new campaign, once the one whose place it takes has stopped.
async fn take_over(
    referee: &Referee,
    tx: CampaignTx,
    from: Option<&Original>,
) -> Result<Written, Failure> {
    let (id, here) = (tx.campaign.id, tx.campaign.channel.clone());
    let (commit, _) = commit::prepare(tx)?.ok_or(Failure::Gone)?;
    if let Some(original) = from {
        original.stop(referee, &here).await?;
    }
    let written = commit.write(referee, Some(id.0)).await;
    if let (Err(Failure::Refused(_)), Some(original)) = (&written, from) {
        original.release(referee).await?;
    }
    written
}

fn reseed_and_announce(
    referee: &Referee,
    tx: &mut CampaignTx,
    original: Option<&Original>,
    unchecked: &[String],
) {
    let (id, moves) = (tx.campaign.id, original.map(Original::moves));
    let how = if moves == Some(false) { "has been copied here" } else { "has moved here" };
    let mut card = Card::new(format!("🎌 {} {how}", tx.campaign.state.name)).tone(Tone::Story);
    if tx.campaign.state.status != Status::Ended {
        tx.campaign.state.dice.seed = referee.new_seed(id.0);
        tx.campaign.state.reseeded = true;
        let commitment = commitment(&tx.campaign.state.dice.seed);
        card =
            card.line("Seats and orders are as they were exported, and the dice have a new seed.");
        card = card.footer(joining::seed_hash(&tx.campaign));
        tx.record(Act::Import { commitment, rehearsal: referee.rehearsal().is_some() });
        if let Some(original) = original.filter(|original| original.moves()) {
            card = card.line("Your DMs go to this campaign in place of the old one.");
            let delete = Action::run("campaign delete");
            tx.add_buttons(
                Audience::All,
                [delete.button(original.id, "Delete the old one (GM)", Weight::Quiet)],
            );
        } else {
            card = card.line(
                "Give your first order here, in this channel. Until then you get no DM from this \
                 campaign, and what you send by DM goes to any other that you are in.",
            );
            let choose = Action::run("campaign use").button(id, "Send my DMs here", Weight::Main);
            tx.add_buttons(Audience::All, [choose]);
        }
    }
    if let Some(gm) = tx.author.filter(|gm| tx.campaign.seat_of(*gm).is_some()) {
        let name = tx.campaign.name_of(gm);
        card =
            card.line(format!("{name} has a seat, and has held the export with all its secrets."));
        card = card.line(joining::gm_warning(&tx.campaign, gm));
    }
    if tx.campaign.state.status == Status::Paused {
        let resume = code("/gm resume");
        card = card.line(format!("⏸️ It is paused: no turn closes until the GM uses {resume}."));
        let resume = Action::run("gm resume").button(id, "Resume (GM)", Weight::Go);
        tx.add_buttons(Audience::All, [resume]);
    }
    let card = cards::roster(&tx.campaign, card).field("⚠️ Not checked", unchecked.to_vec());
    tx.tell(Audience::All, card);
}

fn receipt(
    tx: &CampaignTx,
    original: Option<&Original>,
    replayed: bool,
    unchecked: Vec<String>,
) -> Reply {
    let checked = match replayed {
        true => "Its log was checked, and leads to this position.",
        false => "Its log could not be replayed, so the position is taken on trust.",
    };
    let mut text = format!("✅ You are the GM of {}. {checked}", bold(&tx.campaign.state.name));
    if let Some(original) = original {
        text += &format!("\n{}", fate_of(original));
    }
    let card = Card::new("⚠️ Not checked").lines(unchecked).tone(Tone::Warning);
    Message { text, ..Message::card(card) }.into()
}

fn fate_of(original: &Original) -> String {
    let old = channel(&original.channel.0);
    let stopped = format!(
        "The campaign in {old} has stopped. Delete it when you like, with the button under the new \
         one's first post. Do not end it: that would show every secret."
    );
    match original.fate {
        Fate::Moves => stopped,
        Fate::MovesWithLoss => {
            format!(
                "⚠️ It was played on after this export, and all of that is left behind. {stopped}"
            )
        }
        Fate::PlayedOn => format!(
            "⚠️ This is only a copy. The campaign in {old} has been played since this export, so it \
             goes on and keeps its players' DMs. To move it, {} this copy, then export and import again.",
            code("/campaign delete")
        ),
        Fate::NotTheirs => format!(
            "⚠️ This is only a copy. The campaign in {old} keeps its players' DMs, since only its \
             own GM can move it."
        ),
    }
}
