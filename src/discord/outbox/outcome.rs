//! How an attempt at a post can end, and what each of Discord's refusals means for it.

use std::time::Duration;

use backon::ExponentialBuilder;

use crate::discord::rest::{RestError, code};
use crate::discord::retry;
use crate::store::Millis;

const AFTER_AN_ERROR: ExponentialBuilder =
    retry::doubling(Duration::from_millis(250), Duration::from_secs(30));
const AFTER_TOO_MANY_DMS: ExponentialBuilder =
    retry::doubling(Duration::from_secs(5), Duration::from_secs(600));

pub enum Outcome {
    Done,
    /// It continues after this long.
    Later(Millis),
    /// The bot may not post there. The text tells the GM why.
    Parked(String),
    /// Discord will never accept this post. The text tells the GM why.
    Rejected(String),
    NoDm(NoDm),
    ChannelGone,
}

/// Why a DM is not sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoDm {
    /// They have turned DMs off, their DMs are held, or they have been forgotten.
    Unwanted,
    /// They have never used the bot.
    Unasked,
    Closed,
    Quarantine,
    /// Discord will never accept this post, but may the next.
    Rejected,
}

impl Outcome {
    /// Tries again after a wait that grows with the failures in a row.
    pub fn back_off(failures: i64) -> Self {
        Self::Later(retry::wait_after(failures, AFTER_AN_ERROR))
    }

    pub fn after_opening_too_many_dms(failures: i64) -> Self {
        Self::Later(retry::wait_after(failures, AFTER_TOO_MANY_DMS))
    }

    /// What a refusal in a guild means, or `None` if it looks like a missing permission.
    pub fn of_guild_refusal(refusal: &RestError) -> Option<Self> {
        let RestError::Refused { status, code, message, .. } = refusal else { return None };
        match (*code, status) {
            (code::UNKNOWN_CHANNEL, _) => Some(Self::ChannelGone),
            (code::THREAD_LOCKED | code::THREAD_ARCHIVED, _) => {
                Some(Self::Parked("the thread is locked".into()))
            }
            (code::AUTOMOD, _) | (_, 400) => Some(Self::Rejected(message.clone())),
            _ => None,
        }
    }
}
