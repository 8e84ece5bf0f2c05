//! Writing a campaign out.

use std::collections::HashSet;
use std::io::{self, Write};

use crate::ledger::{ExportWriter, ExportedMember, Header, Link};
use crate::referee::campaign::{Campaign, Member, Status, UserTextWriter};
use crate::referee::failure::Failure;
use crate::referee::instance::Referee;
use crate::store::{archive, history, pictures};
use crate::text::words;

#[derive(Debug, thiserror::Error)]
pub enum PackError {
    #[error(transparent)]
    Read(#[from] Failure),
    #[error(transparent)]
    Write(#[from] io::Error),
}

impl From<sqlx::Error> for PackError {
    fn from(error: sqlx::Error) -> Self {
        Self::Read(error.into())
    }
}

/// Writes a campaign as it was when it was loaded. It has the seed only once the war has ended. The
/// database is held for a page at a time. Gives the number of pictures that `out` had no room for.
pub async fn pack<W: Write>(
    referee: &Referee,
    campaign: Campaign,
    out: W,
    has_room: impl Fn(&W, usize) -> bool,
) -> Result<usize, PackError> {
    let (store, id, counts) = (referee.store(), campaign.id.0, campaign.state.counts.clone());
    let header = header(campaign)?;
    let mut writer = ExportWriter::begin(out, &header)?;
    let mut used: HashSet<i64> = numbers(&header.desk).chain(numbers(&header.game)).collect();
    drop(header);

    let mut unread = 0..counts.entries as i64;
    while !unread.is_empty() {
        let next = unread.start;
        let rows = history::next_page(&mut *store.read().await?, id, &mut unread).await?;
        if rows.first().is_none_or(|row| row.number != next) {
            return Err(Failure::Gone.into());
        }
        for row in rows {
            used.extend(numbers(&row.body));
            writer.entry(&Link { salt: row.salt, hash: row.hash, body: row.body })?;
        }
    }
    writer.end_log()?;

    let mut unread = 0..counts.words;
    loop {
        let rows = archive::next_words(&mut *store.read().await?, id, &mut unread).await?;
        if rows.is_empty() {
            break;
        }
        for row in rows.iter().filter(|row| used.contains(&row.number)) {
            writer.words(row.number, row.member, &row.body)?;
        }
    }

    let (all, mut left_out) = (pictures::list(&mut *store.read().await?, id).await?, 0);
    for (number, label) in all {
        if !used.contains(&number) && label.is_empty() {
            continue;
        }
        let row = pictures::one(&mut *store.read().await?, id, number).await?;
        match row {
            Some(row) if has_room(writer.out(), row.body.len()) => writer.picture(&row)?,
            row => left_out += usize::from(row.is_some()),
        }
    }
    writer.finish()?;
    Ok(left_out)
}

/// The rows of words that some JSON has keys to.
pub(super) fn numbers(json: &str) -> impl Iterator<Item = i64> {
    words::keys(json).filter_map(|key| key.parse().ok())
}

fn header(Campaign { mut state, game, members, .. }: Campaign) -> Result<Header, Failure> {
    let seed = std::mem::take(&mut state.dice.seed);
    state.moved = None;
    state.recent.clear();
    state.cast.drop_offers();
    let without_words = |json: String| UserTextWriter::new(None, 0).strip(&json);
    let member = |member: Member| ExportedMember {
        number: member.id.0,
        person: member.person.0,
        name: member.name,
    };
    Ok(Header {
        rules: game.info().name.to_owned(),
        rules_version: game.info().version,
        seed: (state.status == Status::Ended).then_some(seed),
        members: members.into_iter().map(member).collect(),
        desk: without_words(serde_json::to_string(&state)?),
        game: without_words(game.save()?),
        head: state.head,
    })
}
