//! The referee. Every front end goes through it, and every right and rule is checked in it.

mod action;
mod annals;
mod background;
mod campaign;
mod cards;
mod closing;
pub mod commands;
mod complete;
mod crew;
mod guide;
pub mod line;
mod locate;
pub mod pace;
mod panel;
mod rehearsal;
mod render;
mod request;
mod serve;
mod verbs;

use std::sync::Arc;

use tokio::sync::watch;

pub use crate::compat::referee::*;
pub use rehearsal::{Crash, Rehearsal};
pub use request::{Channel, Input, Layout, Origin, Outage, Person, Reply, Request};

use self::crew::Crew;
use self::serve::Served;
use crate::ledger::Rig;
use crate::monitor::METRICS;
use crate::report::Message;
use crate::rules::Registry;
use crate::rules::seam::Refusal;
use crate::store::{Millis, Store, Trouble};

pub(crate) const MAX_PLAYERS: usize = 200;
pub(crate) const MAX_CAMPAIGNS_IN_A_GUILD: usize = 50;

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
    #[error("the referee has a fault")]
    Panic,
}

impl Failure {
    /// What went wrong, whether the request has acted, and what to do.
    fn for_players(&self) -> String {
        let again = "Send it again shortly, and if this goes on, tell whoever runs the bot.";
        match self {
            Self::Store(error) => match Trouble::of(error) {
                Some(Trouble::CutOff) => "The bot lost touch with its database, so that may not have been taken. \
                                          Check shortly, and if need be send it again."
                    .into(),
                Some(cause) => format!("That was not taken, since the bot cannot use its database: {cause}. {again}"),
                None => format!("That was not taken, since the bot cannot use its database. {again}"),
            },
            Self::Newer => "This campaign was saved by a newer gunbai. Ask whoever runs the bot to upgrade it.".into(),
            _ => {
                "The bot has a fault, so that was not taken, and nothing has changed. Tell whoever runs the bot.".into()
            }
        }
    }
}

impl From<crate::text::names::NameError> for Failure {
    fn from(error: crate::text::names::NameError) -> Self {
        Self::Refused(error.into())
    }
}

impl From<tokio::task::JoinError> for Failure {
    fn from(_: tokio::task::JoinError) -> Self {
        Self::Panic
    }
}

struct Shared {
    store: Store,
    registry: Registry,
    rehearsal: Option<Rehearsal>,
    changes: watch::Sender<()>,
    painters: Crew,
    thinkers: Crew,
    pictures: render::Recent,
}

#[derive(Clone)]
pub struct Referee(Arc<Shared>);

impl Referee {
    pub fn new(store: Store, registry: Registry) -> Self {
        Self::with(store, registry, None)
    }

    /// With a clock and a seed of its own, and dice that can be set.
    pub fn rehearsing(store: Store, registry: Registry, rehearsal: Rehearsal) -> Self {
        Self::with(store, registry, Some(rehearsal))
    }

    fn with(store: Store, registry: Registry, rehearsal: Option<Rehearsal>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self(Arc::new(Shared {
            store,
            registry,
            rehearsal,
            changes: watch::Sender::new(()),
            painters: Crew::of(cores),
            // A core is left for receipts and closes.
            thinkers: Crew::of(cores - 1),
            pictures: render::Recent::default(),
        }))
    }

    pub fn store(&self) -> &Store {
        &self.0.store
    }

    pub fn registry(&self) -> &Registry {
        &self.0.registry
    }

    pub fn rehearsal(&self) -> Option<&Rehearsal> {
        self.0.rehearsal.as_ref()
    }

    pub fn now(&self) -> Millis {
        self.rehearsal().map_or_else(|| chrono::Utc::now().timestamp_millis(), Rehearsal::now)
    }

    /// Fires after a commit that leaves work for the outbox, the timer or a computer player.
    pub fn changes(&self) -> watch::Receiver<()> {
        self.0.changes.subscribe()
    }

    /// Answers a request, or gives `None` if it has acted before. Whatever it changes is durable by
    /// then.
    pub async fn handle(&self, request: Request) -> Option<Reply> {
        self.handle_as(request, std::convert::identity).await
    }

    /// The same in a front end's own shape, into which a receipt is put while the disk is at work.
    pub async fn handle_as<T: Send + 'static>(
        &self,
        request: Request,
        shape: fn(Reply) -> T,
    ) -> Option<T> {
        let (referee, began) = (self.clone(), std::time::Instant::now());
        // In a task of its own, so that neither a panic nor a caller who gives up can cut it short.
        let served = tokio::spawn(async move { referee.serve(&request, shape).await }).await;
        let served = served.map_err(Failure::from).and_then(|served| served);
        METRICS.request(outcome(&served), began.elapsed());
        Some(shape(match served {
            Ok(Served::Repeat) => return None,
            Ok(Served::Receipt(receipt)) => return Some(receipt),
            Ok(Served::Plain(reply)) => reply,
            Err(Failure::Refused(refusal)) => refusal.into(),
            Err(Failure::Gone) => Refusal::not_now("That campaign has been deleted.").into(),
            Err(failure) => {
                tracing::error!(%failure, "a request failed");
                self.note_crash(&failure);
                Reply {
                    refused: true,
                    ..Message::text(format!("⚠️ {}", failure.for_players())).into()
                }
            }
        }))
    }

    fn wake(&self) {
        self.0.changes.send_replace(());
    }

    fn rig(&self) -> Rig {
        self.rehearsal().map(|rehearsal| rehearsal.rig().clone()).unwrap_or_default()
    }

    fn keep_rig(&self, rig: &Rig) {
        if let Some(rehearsal) = self.rehearsal() {
            rehearsal.rig().clone_from(rig);
        }
    }

    /// 256 secret bits, in hex.
    fn new_seed(&self, request: i64) -> String {
        self.rehearsal().map_or_else(
            || hex::encode(rand::random::<[u8; 32]>()),
            |rehearsal| rehearsal.seed(request),
        )
    }
}

/// How a request ended, in the metrics' word.
fn outcome<T>(served: &Result<Served<T>, Failure>) -> &'static str {
    match served {
        Ok(Served::Repeat) => "repeated",
        Ok(Served::Plain(Reply { refused: true, .. }))
        | Err(Failure::Refused(_) | Failure::Gone) => "refused",
        Ok(_) => "done",
        Err(_) => "failed",
    }
}
