//! Problems with deliveries, which the GMs are told of and their `/status` shows.

use serde::{Deserialize, Serialize};

use crate::referee::ids::ChannelId;
use crate::text::unmarked;

/// This is a stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AlertKind {
    RemovedFromGuild,
    ChannelDeleted,
    CannotPost(ChannelId),
    PostRejected,
    RoomsStuck,
    NotInThread,
    /// It came as text alone, and is of no kind that is ever withdrawn.
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alert {
    pub kind: AlertKind,
    pub text: String,
}

impl Alert {
    pub fn new(kind: AlertKind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into() }
    }

    /// Reads an alert as the first release stored it, with no kind. These are that release's
    /// sentences, and must not follow any rewording.
    pub fn from_format_1(text: &str) -> Self {
        let blocked_channel = text.strip_prefix("I cannot post in ").and_then(|rest| {
            let id = unmarked(rest.split_once(':')?.0);
            Some(ChannelId(id))
        });
        let kind = if let Some(channel) = blocked_channel {
            AlertKind::CannotPost(channel)
        } else if text.starts_with("I have been removed from the server.") {
            AlertKind::RemovedFromGuild
        } else if text.starts_with("The campaign's channel has been deleted.") {
            AlertKind::ChannelDeleted
        } else if text.starts_with("I cannot put the private rooms and roles right.") {
            AlertKind::RoomsStuck
        } else {
            AlertKind::Other
        };
        Self::new(kind, text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::channel;

    #[test]
    fn an_alert_that_was_stored_as_text_alone_gets_its_kind() {
        let blocked = format!("I cannot post in {}: the thread is locked.", channel("42"));
        for (text, kind) in [
            (blocked.as_str(), AlertKind::CannotPost(ChannelId("42".into()))),
            ("I have been removed from the server. Nothing is lost", AlertKind::RemovedFromGuild),
            ("I cannot put the private rooms and roles right. I lack", AlertKind::RoomsStuck),
            ("A post was refused.", AlertKind::Other),
        ] {
            assert_eq!(Alert::from_format_1(text), Alert::new(kind, text));
        }
    }
}
