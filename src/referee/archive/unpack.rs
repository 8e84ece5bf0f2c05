//! Reading a campaign in. Nothing is written until all of its export has passed the audit.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use super::pack::numbers;
use super::snapshots::Snapshots;
use crate::ledger::{self, Act, ExportFile, FileError, Findings, Header, Link, Rejected};
use crate::referee::campaign::inherited::{self, Inherited};
use crate::referee::campaign::{CampaignState, MAX_PLAYERS, Member, Status, UserText};
use crate::referee::failure::Failure;
use crate::referee::ids::{CampaignId, MemberId, PersonId};
use crate::referee::instance::Referee;
use crate::rules::Registry;
use crate::rules::seam::{Game, Refusal};
use crate::store::history::EntryRow;
use crate::store::people::WordsRow;
use crate::store::pictures::PictureRow;
use crate::store::{Batch, Timed, quota};
use crate::text::{code, faces, plain, shorten, unmarked};

/// How much one transaction writes.
const PAGE_BYTES: usize = 1 << 20;
const PAGE_ROWS: usize = 1000;
const MAX_MEMBERS: usize = 10 * MAX_PLAYERS + 1;
/// A longer key to words stands for none.
const MAX_KEY_BYTES: usize = 40;

/// An export that has passed its audit.
pub struct Unpacked {
    pub state: CampaignState,
    pub game: Box<dyn Game>,
    pub members: Vec<Member>,
    pub snapshots: Snapshots,
    pub findings: Findings,
}

fn invalid(why: impl fmt::Display) -> Refusal {
    let why = shorten(&unmarked(&why.to_string()), 400);
    Refusal::unreadable(format!("This export cannot be used: {why}."))
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::Refused(Refusal::unreadable(match error {
            FileError::TooLarge(_) => format!(
                "{error} If it is a true one, whoever runs the bot can bring it in with {}.",
                code("gunbai import")
            ),
            _ => error.to_string(),
        }))
    }
}

pub fn unpack(registry: &Registry, file: &ExportFile) -> Result<Unpacked, Failure> {
    let (mut snapshots, mut acts, mut acts_bytes) = (Snapshots::default(), Vec::new(), 0);
    let audited = ledger::audit(file, registry, None, |number, entry, game| {
        game.inspect(|game| snapshots.follow(number, &entry, *game));
        if inherited::is_needed(&entry.act) && acts_bytes <= file.limits.piece_bytes {
            acts_bytes +=
                size_of::<Act>() + serde_json::to_vec(&entry.act).map_or(0, |json| json.len());
            acts.push(entry.act);
        }
    });
    let mut findings = match audited {
        Ok(findings) => findings,
        Err(Rejected::File(error)) => return Err(error.into()),
        Err(Rejected::Wrong(error)) => return Err(invalid(error).into()),
    };
    if acts_bytes > file.limits.piece_bytes {
        return Err(
            FileError::TooLarge("it has too many letters and changes of seat".into()).into()
        );
    }
    let Header { rules, rules_version, members, desk, game, .. } = &mut findings.header;
    if !registry.infos().any(|info| info.name == rules && info.version >= *rules_version) {
        let why = "it was played under rules that this gunbai lacks. Ask whoever runs the bot to upgrade it";
        return Err(invalid(why).into());
    }
    if members.len() > MAX_MEMBERS {
        return Err(invalid("its list of members is too long").into());
    }
    let members: Vec<Member> = members
        .drain(..)
        .map(|one| Member::new(MemberId(one.number), PersonId(one.person), &one.name))
        .map(|mut member| {
            member.muted = true;
            member
        })
        .collect();
    let (desk, game) = (std::mem::take(desk), std::mem::take(game));
    let text = UserText::new(&members, words_in(file, [&desk, &game])?);
    let mut state: CampaignState = serde_json::from_str(&desk).map_err(invalid)?;

    // What the audit could not vouch for, or what was so only in the old channel, starts afresh.
    state.dice = findings.audit.cup.clone();
    (state.counts.words, state.counts.posts) = (state.counts.words.max(findings.next_words), 0);
    (state.can_undo, state.cleared, state.moved) = (false, state.status == Status::Ended, None);
    state.layout.clear();
    state.clocks.clear();
    state.draw.clear();
    state.recent.clear();
    state.set_alerts(Vec::new());
    state.withheld.iter_mut().for_each(|keys| keys.retain(|key| key.len() <= MAX_KEY_BYTES));
    let inherited =
        Inherited { rules, desk: serde_json::to_value(state)?, game: game.parse()?, acts: &acts };
    let (mut state, game) = inherited.open(registry, &text).map_err(invalid)?;
    let (sides, seats) = (game.sides().len(), state.seats.len());
    state.tally.iter_mut().for_each(|tally| tally.cut_to(sides, seats));
    for story in state.stories.iter_mut().chain(&mut state.stories_told) {
        story.picture.take_if(|name| !faces::is_name(&plain(name)));
    }
    state.cast.cut_to(sides, seats);
    state.inbox.cut_to(sides, seats);
    state.scenes.cut_to(sides, seats);
    state.speech.cut_to(sides, seats);
    state.treaties.cut_to(sides, seats);
    state.watchers.cut_to(sides, seats);
    Ok(Unpacked { state, game, members, snapshots, findings })
}

fn words_row((number, member, body): (i64, i64, String)) -> WordsRow {
    WordsRow { number, member, body: unmarked(&body) }
}

/// The words that these states have keys to.
fn words_in(file: &ExportFile, states: [&str; 2]) -> Result<Vec<WordsRow>, FileError> {
    let wanted: HashSet<i64> = states.into_iter().flat_map(numbers).collect();
    let (mut pieces, mut rows) = (file.pieces(), Vec::new());
    while rows.len() < wanted.len()
        && let Some(piece) = pieces.next()?
    {
        if piece.key == "words" {
            rows.extend(Some(piece.words()?).filter(|row| wanted.contains(&row.0)).map(words_row));
        }
    }
    Ok(rows)
}

#[derive(Default)]
struct Page {
    entries: Vec<EntryRow>,
    words: Vec<WordsRow>,
    pictures: Vec<PictureRow>,
    bytes: usize,
}

impl Page {
    /// What it adds to the quota, by member.
    fn weights(&self) -> BTreeMap<i64, i64> {
        let words = self.words.iter().map(|row| (row.member, &row.body));
        let mut all = BTreeMap::new();
        for (member, body) in words.chain(self.pictures.iter().map(|row| (row.member, &row.body))) {
            *all.entry(member.min(MAX_MEMBERS as i64)).or_default() += quota::weight(body);
        }
        all
    }

    async fn write(self, referee: &Referee, id: CampaignId) -> Result<(), Failure> {
        let entries: Vec<_> = self.entries.iter().map(|row| (id.0, row)).collect();
        let batch = Batch::default().entries(&entries);
        let batch = self.words.iter().fold(batch, |batch, row| batch.words(id.0, row));
        let batch = self.pictures.iter().fold(batch, |batch, row| batch.picture(id.0, row));
        let totals = self.weights().into_iter();
        let batch = totals.fold(batch, |batch, (member, bytes)| batch.charge(id.0, member, bytes));
        let mut db = referee.store().write().await?;
        batch.write(&mut db).await?;
        Ok(db.commit().timed().await?)
    }
}

/// Writes the log, words and pictures of an export that has passed its audit, under an id that has been
/// reserved for it.
pub async fn write_rows(
    referee: &Referee,
    file: &ExportFile<'_>,
    id: CampaignId,
) -> Result<(), Failure> {
    #[derive(serde::Deserialize)]
    struct Dated {
        turn: i64,
    }
    let (mut pieces, mut page, mut number) = (file.pieces(), Page::default(), 0);
    while let Some(piece) = pieces.next()? {
        if page.bytes >= PAGE_BYTES || page.entries.len() + page.words.len() >= PAGE_ROWS {
            std::mem::take(&mut page).write(referee, id).await?;
        }
        if piece.key == "log" {
            let Link { salt, hash, body } = piece.link()?;
            let Dated { turn } = serde_json::from_str(&body)?;
            page.bytes += body.len();
            page.entries.push(EntryRow { number, turn, salt, hash, body });
            number += 1;
        } else if piece.key == "words" {
            let row = words_row(piece.words()?);
            page.bytes += row.body.len();
            page.words.push(row);
        } else if piece.key == "pictures" {
            let row = piece.picture()?;
            page.bytes += row.body.len();
            page.pictures.push(row);
        }
    }
    page.write(referee, id).await
}
