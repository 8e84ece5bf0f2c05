//! A transaction's pictures as rows, and the quota that they and its words count against.

use super::tx::CampaignTx;
use crate::ledger::Act;
use crate::picture::{Picture, Use};
use crate::referee::campaign::{PRACTICE_GUILD, UserTextWriter};
use crate::referee::failure::Failure;
use crate::rules::seam::{Command, Refusal};
use crate::store::campaigns::CampaignRow;
use crate::store::people::WordsRow;
use crate::store::pictures::PictureRow;
use crate::store::{Batch, Connection, quota};
use crate::text::code;

const GUILD_MIB: i64 = 256;
const CAMPAIGN_MIB: i64 = 64;
/// Of one player in one campaign, and of a whole practice game.
const PLAYER_MIB: i64 = 4;

/// Takes in the picture that is attached to a command, if one is, and gives its name.
pub fn attached(
    tx: &mut CampaignTx,
    command: &Command,
    purpose: Use,
) -> Result<Option<String>, Refusal> {
    let picture = command.file.as_ref().map(|file| Picture::read(&file.bytes, purpose));
    Ok(picture.transpose()?.map(|picture| tx.uploads.add(picture)))
}

/// Whose limits a transaction is held to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Share {
    /// It moves the game on, so it counts and is never refused.
    Exempt,
    Player,
    Gm,
    /// Its rows have been counted already.
    Import,
}

impl Share {
    fn of(tx: &CampaignTx) -> Self {
        let is_story = |act: &Act| {
            matches!(
                act,
                Act::Create { .. }
                    | Act::Option { .. }
                    | Act::Edit { .. }
                    | Act::Letter { .. }
                    | Act::Gm { .. }
                    | Act::Notice
            )
        };
        if tx.campaign.stored.is_none() && tx.campaign.state.counts.entries > 0 {
            Self::Import
        } else if tx.author.is_none()
            || (tx.uploads.added.is_empty() && !tx.entries.iter().all(|it| is_story(&it.act)))
        {
            Self::Exempt
        } else if tx.author_is_gm() {
            Self::Gm
        } else {
            Self::Player
        }
    }
}

/// What a transaction does to its campaign's pictures and quota.
pub struct UploadRows {
    pictures: Vec<PictureRow>,
    erased: Vec<i64>,
    share: Share,
    author: i64,
    bytes: i64,
}

impl UploadRows {
    /// Call it before the writer has any rows.
    pub fn new(tx: &mut CampaignTx, writer: &mut UserTextWriter) -> Self {
        let (share, uploads) = (Share::of(tx), std::mem::take(&mut tx.uploads));
        let mut pictures = Vec::new();
        for (label, picture) in uploads.added {
            // Two files of a scenario may be the same picture, so each gets a row of its own.
            let (number, member) = writer.add(picture.name.clone());
            let body = picture.base64();
            pictures.push(PictureRow { number, member, name: picture.name, label, body });
        }
        Self { pictures, erased: uploads.erased, share, author: 0, bytes: 0 }
    }

    /// Weighs it with the transaction's new words, which are all one member's.
    pub fn with_words(self, words: &[WordsRow]) -> Self {
        let bodies =
            words.iter().map(|row| &row.body).chain(self.pictures.iter().map(|it| &it.body));
        let bytes = bodies.map(|body| quota::weight(body)).sum();
        Self { author: words.first().map_or(0, |row| row.member), bytes, ..self }
    }

    pub fn erases(&self) -> bool {
        !self.erased.is_empty()
    }

    pub fn add_to<'a>(&'a self, batch: Batch<'a>, campaign: i64) -> Batch<'a> {
        let batch = self.erased.iter().fold(batch, |batch, number| batch.erase(campaign, *number));
        let batch = self.pictures.iter().fold(batch, |batch, row| batch.picture(campaign, row));
        if self.bytes > 0 { batch.charge(campaign, self.author, self.bytes) } else { batch }
    }

    /// Refuses what would go over a quota. No total is told, since it counts secret words too.
    pub async fn need_room(&self, db: &mut Connection, row: &CampaignRow) -> Result<(), Failure> {
        if self.share == Share::Exempt || (self.bytes == 0 && self.share != Share::Import) {
            return Ok(());
        }
        let is_practice = row.guild == PRACTICE_GUILD;
        // Players stop at three quarters, so that together they cannot silence a GM.
        let quarters = if self.share == Share::Player { 3 } else { 4 };
        let is_over = |used: i64, mib: i64| used + self.bytes > (mib << 18) * quarters;
        let remove = format!("A GM can make room with {}", code("/gm remove"));
        let why = if (is_practice || self.share == Share::Player)
            && quota::of_member(db, row.id, self.author).await? + self.bytes > PLAYER_MIB << 20
        {
            format!("your {PLAYER_MIB} MiB for words and pictures in this campaign. {remove}")
        } else if is_practice {
            return Ok(());
        } else if self.share != Share::Import
            && is_over(quota::of_campaign(db, row.id).await?, CAMPAIGN_MIB)
        {
            format!("this campaign's quota for words and pictures. {remove}")
        } else if is_over(quota::of_guild(db, &row.guild).await?, GUILD_MIB) {
            let delete = code("/campaign delete");
            format!(
                "this server's quota for words and pictures. {remove}, or with {delete} on an old \
                 campaign"
            )
        } else {
            return Ok(());
        };
        let why = format!("Nothing was taken, since it would go over {why}. Orders still work.");
        Err(Refusal::not_now(why).into())
    }
}
