//! `/campaign export`.

use std::collections::HashSet;

use serde_json::Value;

use crate::ledger::{Act, Export, ExportedEntry, ExportedMember, FORMAT};
use crate::referee::campaign::{Campaign, CampaignState, Member, Status, UserTextWriter};
use crate::referee::failure::Failure;
use crate::referee::instance::Referee;
use crate::referee::request::guards::need_sees_all;
use crate::referee::request::{Handled, NotDone, ParsedRequest, locate};
use crate::referee::transaction::{CampaignTx, change};
use crate::report::{Attachment, File, Message};
use crate::rules::seam::Refusal;
use crate::store::{Connection, history, people};
use crate::text::{code, words};

pub async fn export(referee: &Referee, request: &ParsedRequest<'_>) -> Result<Handled, NotDone> {
    let caller = &request.caller;
    let found = locate::search(&mut *referee.store().read().await?, caller).await?;
    let campaign = locate::open(referee, caller, &found).await?;
    let (ended, is_gm) = (campaign.state.status == Status::Ended, caller.is_gm(&campaign));
    if !ended {
        if !is_gm {
            let why = "An export holds every secret, so until the end only the GM can have one.";
            return Err(Refusal::not_yours(why).into());
        }
        need_sees_all(&campaign, caller)?;
    }
    let mut state = campaign.state.clone();
    if !is_gm {
        // What was never posted stays between its writer and the GM.
        state.stories.clear();
        state.set_alerts(Vec::new());
    }
    let export = pack(&mut *referee.store().read().await?, &campaign, state).await?;
    let bytes = export.write()?.into_bytes();
    let text = if ended {
        format!(
            "The whole log, with the seed. Check it with {}.",
            code("gunbai verify campaign.json")
        )
    } else {
        let record = |tx: &mut CampaignTx| {
            tx.record(Act::Gm { what: "The GM exported the campaign.".to_owned() });
            Ok(())
        };
        change::make(referee, campaign.id, record).await?;
        format!(
            "It holds every secret but the seed. {} carries it on in another channel.",
            code("/campaign import")
        )
    };
    let file = File { name: "campaign.json".into(), bytes, caption: None };
    Ok(Handled::Reply(Message::text(text).with(Attachment::File(file)).into()))
}

/// The campaign with this state. It has the seed only once the war has ended.
async fn pack(
    db: &mut Connection,
    campaign: &Campaign,
    mut state: CampaignState,
) -> Result<Export, Failure> {
    let mut log = Vec::new();
    let rows = history::entries(db, campaign.id.0, 0..=u32::MAX).await?;
    for row in rows.into_iter().take(state.counts.entries as usize) {
        log.push(ExportedEntry {
            salt: row.salt,
            hash: row.hash,
            entry: serde_json::from_str(&row.body)?,
        });
    }
    let seed = std::mem::take(&mut state.dice.seed);
    let mut rows = people::words(db, campaign.id.0, &[0, state.counts.words]).await?;
    let without_words =
        |json: String| serde_json::from_str::<Value>(&UserTextWriter::new(None, 0).strip(&json));
    let desk = without_words(serde_json::to_string(&state)?)?;
    let game = without_words(campaign.game.save()?)?;
    let texts: Vec<String> =
        log.iter().map(|link| &link.entry).chain([&desk, &game]).map(Value::to_string).collect();
    let used: HashSet<&str> = texts.iter().flat_map(|text| words::keys(text)).collect();
    rows.retain(|row| used.contains(row.number.to_string().as_str()));
    let member = |member: &Member| ExportedMember {
        number: member.id.0,
        person: member.person.0.clone(),
        name: member.name.clone(),
    };
    Ok(Export {
        format: FORMAT,
        rules: campaign.game.info().name.to_owned(),
        rules_version: campaign.game.info().version,
        seed: (state.status == Status::Ended).then_some(seed),
        head: state.head,
        members: campaign.members.iter().map(member).collect(),
        words: rows.into_iter().map(|row| (row.number, row.member, row.body)).collect(),
        desk,
        game,
        log,
    })
}
