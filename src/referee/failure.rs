//! Why something was not done.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::rules::seam::Refusal;
use crate::store::FailureCause;
use crate::text::names::NameError;

/// Why something was not done.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("that campaign has been deleted")]
    Gone,
    #[error("the campaign was saved by a newer gunbai")]
    Newer,
    #[error("the database failed: {0}")]
    Store(#[from] sqlx::Error),
    /// Only where it went wrong: serde's own message might quote a secret.
    #[error("stored JSON cannot be read, at line {}, column {}", .0.line(), .0.column())]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Paint(#[from] crate::paint::PaintError),
    #[error("the referee panicked")]
    Panic,
}

impl Failure {
    /// What went wrong, whether the request has acted, and what to do.
    pub(super) fn for_players(&self) -> String {
        let not_taken = "That was not taken, since the bot cannot use its database";
        let again = "Send it again shortly, and if this goes on, tell whoever runs the bot.";
        match self {
            Self::Store(error) => match FailureCause::of(error) {
                Some(FailureCause::CutOff) => {
                    "The bot lost touch with its database, so that may not \
                                          have been taken. Check shortly, and if need be send it \
                                          again."
                        .into()
                }
                Some(cause) => format!("{not_taken}: {cause}. {again}"),
                None => format!("{not_taken}. {again}"),
            },
            Self::Newer => "This campaign was saved by a newer gunbai. \
                            Ask whoever runs the bot to upgrade it."
                .into(),
            Self::Refused(_) | Self::Gone | Self::Json(_) | Self::Paint(_) | Self::Panic => {
                "The bot has a fault, so that was not taken, and nothing has changed. \
                 Tell whoever runs the bot."
                    .into()
            }
        }
    }
}

impl From<NameError> for Failure {
    fn from(error: NameError) -> Self {
        Self::Refused(error.into())
    }
}

impl From<tokio::task::JoinError> for Failure {
    fn from(_: tokio::task::JoinError) -> Self {
        Self::Panic
    }
}

/// Turns a panic into a failure, so that it harms only one campaign.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Failure::Panic))
}
