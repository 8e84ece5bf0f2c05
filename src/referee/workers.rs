//! The threads on which all work on campaigns is done, and how guilds share them.
//!
//! A guild waits in a queue of its own, and only the head of that waits for a thread. So guilds take
//! turns, and one guild never has all the threads, nor more than a few campaigns in memory.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, RwLock, Semaphore};

use super::failure::Failure;
use super::ids::GuildId;

/// A queue for each key, of which so many get in at once, first come first served.
pub struct Queues<K> {
    at_once: usize,
    queues: Mutex<HashMap<K, Weak<Semaphore>>>,
}

/// Lets the next in when it is dropped.
pub struct Permit(#[expect(dead_code, reason = "it is only held")] Option<OwnedSemaphorePermit>);

impl Permit {
    async fn of(semaphore: Arc<Semaphore>) -> Self {
        Self(semaphore.acquire_owned().await.ok())
    }
}

impl<K: Hash + Eq> Queues<K> {
    pub fn new(at_once: usize) -> Self {
        Self { at_once, queues: Mutex::default() }
    }

    pub async fn enter(&self, key: K) -> Permit {
        Permit::of(self.queue(key)).await
    }

    fn queue(&self, key: K) -> Arc<Semaphore> {
        let mut queues = self.queues.lock().unwrap_or_else(PoisonError::into_inner);
        queues.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            if queues.len() == queues.capacity() {
                queues.retain(|_, queue| queue.strong_count() > 0);
            }
            let queue = Arc::new(Semaphore::new(self.at_once));
            queues.insert(key, Arc::downgrade(&queue));
            queue
        })
    }
}

/// The threads for one kind of work. A guild has one of them at most.
pub struct Pool {
    guilds: Queues<GuildId>,
    threads: Arc<Semaphore>,
    /// Locked for writing during a pause.
    gate: RwLock<()>,
}

/// The right to one thread of a pool.
pub struct Worker([Permit; 2]);

impl Pool {
    fn new(threads: usize) -> Self {
        let threads = Arc::new(Semaphore::new(threads));
        Self { guilds: Queues::new(1), threads, gate: RwLock::default() }
    }

    pub async fn acquire(&self, guild: &GuildId) -> Worker {
        let share = self.guilds.enter(guild.clone()).await;
        let thread = Permit::of(self.threads.clone()).await;
        drop(self.gate.read().await);
        Worker([share, thread])
    }

    /// Waits for the guild's turn, and does the work.
    pub async fn run<T: Send + 'static, E: From<Failure> + Send + 'static>(
        &self,
        guild: &GuildId,
        work: impl Future<Output = Result<T, E>> + Send + 'static,
    ) -> Result<T, E> {
        self.acquire(guild).await.run(work).await
    }

    /// Starts no work until the guard is dropped. What has started goes on.
    pub async fn pause(&self) -> impl Sized {
        self.gate.write().await
    }
}

impl Worker {
    /// Does the work on a thread of its own, where it may compute for long between its waits. It goes
    /// on even if the caller gives up, and a panic in it is only a failure.
    pub async fn run<T: Send + 'static, E: From<Failure> + Send + 'static>(
        self,
        work: impl Future<Output = Result<T, E>> + Send + 'static,
    ) -> Result<T, E> {
        let runtime = Handle::current();
        let thread = tokio::task::spawn_blocking(move || {
            let _permits = self.0;
            runtime.block_on(work)
        });
        thread.await.map_err(Failure::from)?
    }
}

/// Work in one pool may wait for a pool that is listed before it, and for no other.
pub struct Pools {
    /// Commands and suggestions, and the orders that computers have chosen.
    pub requests: Pool,
    pub closes: Pool,
    pub painting: Pool,
    /// The maps of cards that change while nobody is waiting for them, as after a typed order.
    pub redrawing: Pool,
    pub thinking: Pool,
    /// Work on a whole war's log: exports, imports, chronicles and being forgotten.
    pub archives: Pool,
}

impl Pools {
    pub fn for_this_machine() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            // These also wait for the database.
            requests: Pool::new(cores + 6),
            closes: Pool::new(cores + 2),
            painting: Pool::new(cores.max(2)),
            // These leave a core for receipts and closes.
            redrawing: Pool::new((cores - 1).max(1)),
            thinking: Pool::new((cores - 1).max(1)),
            archives: Pool::new(2),
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn guild(name: &str) -> GuildId {
        GuildId(name.to_owned())
    }

    #[tokio::test]
    async fn a_guild_has_one_thread_and_goes_behind_those_who_came_meanwhile() {
        let (pool, [busy, other, third]) = (Pool::new(2), ["busy", "other", "third"].map(guild));
        let first = pool.acquire(&busy).await;
        let mut second = Box::pin(pool.acquire(&busy));
        assert!((&mut second).now_or_never().is_none());
        let _other = pool.acquire(&other).now_or_never().unwrap();
        let mut latest = Box::pin(pool.acquire(&third));
        assert!((&mut latest).now_or_never().is_none());
        drop(first);
        assert!((&mut second).now_or_never().is_none());
        drop(latest.now_or_never().unwrap());
        assert!(second.now_or_never().is_some());
    }

    #[tokio::test]
    async fn work_leaves_the_runtime_free_and_its_panic_frees_the_thread() {
        let (pool, guild) = (Pool::new(1), guild("one"));
        let (release, held) = std::sync::mpsc::channel();
        let blocked = pool.run(&guild, async move { Ok::<_, Failure>(held.recv().unwrap()) });
        let (got, ()) = tokio::join!(biased; blocked, async { release.send(7).unwrap() });
        assert_eq!(got.unwrap(), 7);
        let crashed: Result<(), Failure> = pool.run(&guild, async { panic!("a bug") }).await;
        assert!(matches!(crashed, Err(Failure::Panic)));
        assert!(pool.acquire(&guild).now_or_never().is_some());
    }

    #[tokio::test]
    async fn the_queues_of_keys_that_nobody_waits_for_are_dropped() {
        let queues = Queues::new(1);
        let _held = queues.enter(0).await;
        for key in 1..10_000 {
            queues.enter(key).await;
        }
        assert!(queues.queues.lock().unwrap().len() < 100);
        assert!(queues.enter(0).now_or_never().is_none());
    }
}
