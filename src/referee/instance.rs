//! What a referee holds. What front ends can ask of it is in `api`.

use std::sync::Arc;

use tokio::sync::watch;

use super::failure::Failure;
use super::front_end::FrontEnd;
use super::ids::{CampaignId, GuildId};
use super::open_menus::OpenMenus;
use super::pictures::PictureCache;
use super::rehearsal::Rehearsal;
use super::unsent::Unsent;
use super::workers::{Permit, Pools, Queues};
use crate::ledger::ForcedDice;
use crate::rules::Registry;
use crate::store::{Millis, Store};

/// How many transactions of one guild may wait for the database at once.
const WRITES_OF_A_GUILD: usize = 2;

struct Shared {
    store: Store,
    registry: Registry,
    rehearsal: Option<Rehearsal>,
    changes: watch::Sender<()>,
    pools: Pools,
    campaigns: Queues<CampaignId>,
    writes: Queues<GuildId>,
    pictures: PictureCache,
    open_menus: OpenMenus,
    unsent: Unsent,
    front_end: watch::Sender<Option<Arc<dyn FrontEnd>>>,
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
        Self(Arc::new(Shared {
            store,
            registry,
            rehearsal,
            changes: watch::Sender::new(()),
            pools: Pools::for_this_machine(),
            campaigns: Queues::new(1),
            writes: Queues::new(WRITES_OF_A_GUILD),
            pictures: PictureCache::default(),
            open_menus: OpenMenus::default(),
            unsent: Unsent::default(),
            front_end: watch::Sender::new(None),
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

    pub(crate) fn set_front_end(&self, front_end: Arc<dyn FrontEnd>) {
        self.0.front_end.send_replace(Some(front_end));
    }

    pub(super) fn front_end(&self) -> Option<Arc<dyn FrontEnd>> {
        self.0.front_end.borrow().clone()
    }

    pub fn now(&self) -> Millis {
        self.rehearsal().map_or_else(|| chrono::Utc::now().timestamp_millis(), Rehearsal::now)
    }

    /// Fires after a commit that leaves work for the outbox, the timer or a computer player.
    pub fn changes(&self) -> watch::Receiver<()> {
        self.0.changes.subscribe()
    }

    /// Fires [`Self::changes`].
    pub(super) fn wake(&self) {
        self.0.changes.send_replace(());
    }

    pub(super) fn unsent(&self) -> &Unsent {
        &self.0.unsent
    }

    pub(super) fn open_menus(&self) -> &OpenMenus {
        &self.0.open_menus
    }

    pub(super) fn pools(&self) -> &Pools {
        &self.0.pools
    }

    /// Waits for this process's earlier changes to a campaign, so that they are made in the order in
    /// which they came. Take it before a worker for requests or closes, and never while holding one.
    pub(super) async fn lock(&self, id: CampaignId) -> Permit {
        self.0.campaigns.enter(id).await
    }

    /// Waits until a guild may begin another transaction.
    pub(super) async fn share_of_writes(&self, guild: &GuildId) -> Permit {
        self.0.writes.enter(guild.clone()).await
    }

    pub(super) fn pictures(&self) -> &PictureCache {
        &self.0.pictures
    }

    /// While this is held no map is painted and no computer thinks, so that closes have every core.
    pub(crate) async fn pause_workers(&self) -> impl Sized {
        let Pools { painting, redrawing, thinking, .. } = self.pools();
        (painting.pause().await, redrawing.pause().await, thinking.pause().await)
    }

    /// The dice that a script has set. There are none outside a rehearsal.
    pub(super) fn forced_dice(&self) -> ForcedDice {
        self.rehearsal().map(|rehearsal| rehearsal.rig().clone()).unwrap_or_default()
    }

    pub(super) fn keep_forced_dice(&self, left: &ForcedDice) {
        if let Some(rehearsal) = self.rehearsal() {
            rehearsal.rig().clone_from(left);
        }
    }

    /// 256 secret bits, in hex.
    pub(super) fn new_seed(&self, request: i64) -> String {
        self.rehearsal().map_or_else(
            || hex::encode(rand::random::<[u8; 32]>()),
            |rehearsal| rehearsal.seed(request),
        )
    }

    /// Lets a rehearsal know of a failure. Call it wherever one is swallowed.
    pub(super) fn note_crash(&self, failure: &Failure) {
        if let Some(rehearsal) = self.rehearsal() {
            rehearsal.note_crash(failure);
        }
    }
}
