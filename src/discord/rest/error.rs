//! The ways in which a request can fail. No error holds a URL, since some URLs hold tokens.

use std::time::Duration;

use reqwest::StatusCode;

/// Discord's error codes.
pub mod code {
    pub const UNKNOWN_CHANNEL: u64 = 10003;
    pub const UNKNOWN_GUILD: u64 = 10004;
    pub const UNKNOWN_MEMBER: u64 = 10007;
    pub const UNKNOWN_MESSAGE: u64 = 10008;
    pub const UNKNOWN_USER: u64 = 10013;
    pub const DMS_OPENED_TOO_FAST: u64 = 40003;
    pub const ALREADY_ANSWERED: u64 = 40060;
    pub const THREAD_ARCHIVED: u64 = 50083;
    pub const THREAD_LOCKED: u64 = 160005;
    pub const AUTOMOD: u64 = 200000;
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum RestError {
    /// The request was not carried out, and sending it again will not help.
    #[error("{message} ({status}, code {code})")]
    Refused { status: u16, code: u64, message: String },
    /// The request was not carried out, and may be sent again after this long.
    #[error("rate limited for {0:?}")]
    Limited(Duration),
    /// Discord or a proxy failed. The request may have been carried out.
    #[error("Discord answered {0}")]
    Server(StatusCode),
    /// No readable answer came. The request may have been carried out.
    #[error("no answer: {0}")]
    Unanswered(String),
}

impl RestError {
    pub fn has_code(&self, wanted: u64) -> bool {
        matches!(self, Self::Refused { code, .. } if *code == wanted)
    }

    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Refused { .. })
    }

    /// Whether the request may have been carried out despite the error.
    pub fn is_uncertain(&self) -> bool {
        matches!(self, Self::Server(_) | Self::Unanswered(_))
    }

    /// How long Discord has asked the bot to wait, if it has.
    pub fn retry_after(&self) -> Option<Duration> {
        if let Self::Limited(wait) = self { Some(*wait) } else { None }
    }
}

impl From<reqwest::Error> for RestError {
    fn from(error: reqwest::Error) -> Self {
        Self::Unanswered(anyhow::Error::new(error.without_url()).root_cause().to_string())
    }
}
