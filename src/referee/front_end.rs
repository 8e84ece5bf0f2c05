//! What the referee asks of the front end that it runs under. The terminal has nothing to tell.

use futures_util::future::BoxFuture;

use super::findings::Finding;
use crate::rules::seam::Refusal;

/// Each of these waits for the network, so never call one inside a transaction.
pub(crate) trait FrontEnd: Send + Sync {
    /// Why the bot cannot post in a channel, as a clause, if that can be told at once.
    fn obstacle<'a>(&'a self, channel: &'a str) -> BoxFuture<'a, Option<String>>;

    /// Whether a channel may be one that most of its guild must not learn of.
    fn is_private<'a>(&'a self, channel: &'a str) -> BoxFuture<'a, bool>;

    /// Tries what a campaign needs. It refuses a guild that asks too often.
    fn examine<'a>(&'a self, visit: &'a Visit) -> BoxFuture<'a, Result<Vec<Finding>, Refusal>>;
}

/// Where `/campaign doctor` looks, and for whom.
pub(crate) struct Visit {
    pub guild: String,
    pub channel: String,
    pub campaign: Option<i64>,
    pub needs_rooms: bool,
    pub person: String,
    /// Why the person must be sent no DM, if so.
    pub no_dm: Option<String>,
}
