//! What scripts, tests and the terminal need of the referee, and Discord never gets.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::campaign::Campaign;
use super::{Failure, Referee};
use crate::ledger::{Rig, digest};
use crate::rules::seam::{Game, Refusal, Seat};
use crate::store::{Millis, Timed, campaigns};
use crate::text::{names, plain};

/// A failure that was no refusal. The referee survives one, but a script or a test must not pass it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the bot crashed: {cause}")]
pub struct Crash {
    cause: String,
    is_bug: bool,
}

impl Crash {
    /// Whether the program is to blame, and not a database that is damaged or out of reach.
    pub(crate) fn is_bug(&self) -> bool {
        self.is_bug
    }
}

#[derive(Debug)]
pub struct Rehearsal {
    now: AtomicI64,
    seed: u64,
    rig: Mutex<Rig>,
    crash: Mutex<Option<Crash>>,
}

impl Rehearsal {
    pub fn new(now: Millis, seed: u64) -> Self {
        Self { now: now.into(), seed, rig: Mutex::default(), crash: Mutex::default() }
    }

    pub fn now(&self) -> Millis {
        self.now.load(Ordering::Relaxed)
    }

    pub fn run_to(&self, time: Millis) {
        self.now.fetch_max(time, Ordering::Relaxed);
    }

    pub fn rig(&self) -> MutexGuard<'_, Rig> {
        self.rig.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A crash since this was last asked: in a request, a close or a computer's turn.
    pub fn take_crash(&self) -> Option<Crash> {
        self.crash.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    pub(super) fn seed(&self, request: i64) -> String {
        digest(&format!("rehearsal|{}|{request}", self.seed))
    }
}

impl Referee {
    /// Call it wherever a failure is swallowed.
    pub(super) fn note_crash(&self, failure: &Failure) {
        if let Some(rehearsal) = self.rehearsal() {
            let mut crash = rehearsal.crash.lock().unwrap_or_else(PoisonError::into_inner);
            let is_bug = !matches!(failure, Failure::Store(_) | Failure::Json(_) | Failure::Newer);
            if !crash.as_ref().is_some_and(Crash::is_bug) {
                *crash = Some(Crash { cause: failure.to_string(), is_bug });
            }
        }
    }

    async fn open(&self, id: i64) -> Result<Campaign, Failure> {
        Campaign::load(&mut *self.store().read().await?, self.registry(), id, false).await
    }

    /// A piece's field, as `/gm edit` names it. The piece `campaign` has `turn`, `winner` and
    /// `status`.
    pub async fn inspect(
        &self,
        campaign: i64,
        piece: &str,
        field: &str,
    ) -> Result<String, Failure> {
        let campaign = self.open(campaign).await?;
        match field.to_lowercase().as_str() {
            "turn" if names::same(piece, "campaign") => Ok(campaign.game.turn().to_string()),
            "winner" if names::same(piece, "campaign") => Ok(campaign.winner()),
            "status" if names::same(piece, "campaign") => {
                Ok(campaign.desk.status.name().to_owned())
            }
            _ => {
                let (piece, field) =
                    super::verbs::find_field(campaign.game.as_ref(), piece, field)?;
                Ok(plain(&campaign.game.field(piece.id, field).unwrap_or_default()))
            }
        }
    }

    /// When the next of a campaign's windows closes, if its clock is running.
    pub async fn next_deadline(&self, campaign: i64) -> Result<Option<Millis>, Failure> {
        let campaign = self.open(campaign).await?;
        Ok(campaign.due().and(campaign.desk.clocks.iter().map(|clock| clock.deadline).min()))
    }

    /// The id of a member, by their number.
    pub async fn person(&self, campaign: i64, member: u32) -> Result<Option<String>, Failure> {
        Ok(self.open(campaign).await?.member(member).map(|member| member.person.clone()))
    }

    /// The whole game, and who holds which seat.
    pub async fn peek(
        &self,
        campaign: i64,
    ) -> Result<(Box<dyn Game>, Vec<(Seat, String)>), Failure> {
        let campaign = self.open(campaign).await?;
        let people = campaign
            .people()
            .filter_map(|(seat, member)| Some((seat, campaign.member(member)?.person.clone())));
        Ok((campaign.game.copy(), people.collect()))
    }

    /// Puts another state in a rehearsal's place, off the record, to compare what two states give
    /// away.
    pub async fn swap(&self, campaign: i64, game: &dyn Game) -> Result<(), Failure> {
        self.rehearsal()
            .ok_or_else(|| Refusal::not_now("Only a rehearsal's state can be swapped."))?;
        let mut tx = self.store().write().await?;
        let row = campaigns::load(&mut tx, campaign, true).await?.ok_or(Failure::Gone)?;
        campaigns::update(&mut tx, &campaigns::CampaignRow { game: game.save()?, ..row }).await?;
        Ok(tx.commit().timed().await?)
    }
}
