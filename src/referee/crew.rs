//! Bounds on the heavy work that is done outside transactions: painting and thinking.

use tokio::sync::{RwLock, RwLockWriteGuard, Semaphore, SemaphorePermit};

pub(super) struct Crew {
    places: Semaphore,
    /// Written to while no work may start.
    gate: RwLock<()>,
}

impl Crew {
    pub fn of(size: usize) -> Self {
        Self { places: Semaphore::new(size.max(1)), gate: RwLock::default() }
    }

    pub async fn acquire(&self) -> Option<SemaphorePermit<'_>> {
        let place = self.places.acquire().await.ok();
        drop(self.gate.read().await);
        place
    }

    /// Work that has started goes on.
    pub async fn hold(&self) -> RwLockWriteGuard<'_, ()> {
        self.gate.write().await
    }
}
