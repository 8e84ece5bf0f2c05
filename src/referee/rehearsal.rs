//! The clock, seed and forced dice of scripts, tests and the terminal. Discord never gets them.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::failure::Failure;
use crate::ledger::{ForcedDice, digest};
use crate::store::Millis;

/// A failure other than a refusal. The referee survives one, but a script or a test must fail.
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
    rig: Mutex<ForcedDice>,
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

    pub fn rig(&self) -> MutexGuard<'_, ForcedDice> {
        self.rig.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A crash since this was last asked: in a request, a close or a computer's turn.
    pub fn take_crash(&self) -> Option<Crash> {
        self.crash.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    pub(super) fn note_crash(&self, failure: &Failure) {
        let mut crash = self.crash.lock().unwrap_or_else(PoisonError::into_inner);
        let is_bug = !matches!(failure, Failure::Store(_) | Failure::Json(_) | Failure::Newer);
        if !crash.as_ref().is_some_and(Crash::is_bug) {
            *crash = Some(Crash { cause: failure.to_string(), is_bug });
        }
    }

    pub(super) fn seed(&self, request: i64) -> String {
        digest(&format!("rehearsal|{}|{request}", self.seed))
    }
}
