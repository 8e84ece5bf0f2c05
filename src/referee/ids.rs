//! The ids of things, and the short forms in which buttons name things.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::ledger::digest;
use crate::text::plain;

/// The id of the request that made the campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CampaignId(pub i64);

/// A person's number in one campaign. State and log know people only by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MemberId(pub u32);

impl fmt::Display for MemberId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A person's id in the front end, which is the same in every campaign.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PersonId(pub String);

/// The default stands for no guild. Work that is for none shares one guild's part of the threads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct GuildId(pub String);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ChannelId(pub String);

/// A short fingerprint of a text. It stands for the text in a button's id.
pub fn stamp(text: &str) -> String {
    digest(&plain(text))[..16].to_owned()
}

/// The number in a button's `#3`.
pub fn reference(value: &str) -> Option<usize> {
    value.strip_prefix('#')?.parse().ok()
}
