//! A Discord on 127.0.0.1, gateway and REST, to run the real binary against.
//!
//! It refuses what Discord refuses, keeps each refusal as a violation, and fails on demand. It uses
//! nothing else of the test suite, so that a benchmark can include it.

mod gateway;
mod guilds;
mod limits;
mod messages;
mod payloads;
mod people;
mod process;
mod rest;
mod staff;
mod symbols;
mod threads;
mod world;

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::get;
use axum::serve::ListenerExt;

pub use people::{Reply, User};
pub use process::Bot;
pub use rest::Fault;
pub use staff::Server;
pub use threads::Thread;
pub use world::{Message, World, perm};

pub const TOKEN: &str = "loopback.sesame.token";
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

#[derive(Default)]
struct Shared {
    world: Mutex<World>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change<T>(&self, change: impl FnOnce(&mut World) -> T) -> T {
        let outcome = change(&mut self.lock());
        self.changed.notify_all();
        outcome
    }
}

#[derive(Clone)]
pub struct Discord {
    shared: Arc<Shared>,
    _runtime: Arc<tokio::runtime::Runtime>,
}

impl Discord {
    pub fn start() -> Self {
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let shared = Arc::new(Shared::default());
        shared.lock().host = listener.local_addr().unwrap().to_string();
        let routes = Router::new().route("/", get(gateway::accept)).fallback(rest::answer);
        let routes = routes.layer(DefaultBodyLimit::max(25 << 20)).with_state(shared.clone());
        runtime.spawn(
            axum::serve(listener.tap_io(|socket| drop(socket.set_nodelay(true))), routes)
                .into_future(),
        );
        Self { shared, _runtime: Arc::new(runtime) }
    }

    /// Looks at the world or changes it, settings included.
    pub fn with<T>(&self, change: impl FnOnce(&mut World) -> T) -> T {
        self.shared.change(change)
    }

    /// Waits until `look` finds something, and panics if it never does.
    #[track_caller]
    pub fn until<T>(&self, what: &str, mut look: impl FnMut(&World) -> Option<T>) -> T {
        let (deadline, mut world) = (Instant::now() + PATIENCE, self.shared.lock());
        loop {
            if let Some(found) = look(&world) {
                return found;
            }
            if Instant::now() > deadline {
                let last: Vec<String> =
                    world.messages.iter().rev().take(6).map(Message::text).collect();
                panic!("waited in vain for {what}\n{:#?}\n{last:#?}", world.violations);
            }
            world = self.shared.changed.wait_timeout(world, Duration::from_millis(50)).unwrap().0;
        }
    }

    /// The bot's first lasting message in a channel that holds `text`.
    #[track_caller]
    pub fn post_with(&self, channel: u64, text: &str) -> Message {
        self.until(text, |world| {
            world.posts(channel).find(|post| post.text().contains(text)).cloned()
        })
    }

    pub fn posts(&self, channel: u64) -> Vec<Message> {
        self.with(|world| world.posts(channel).cloned().collect())
    }

    /// Makes the next requests fail whose `METHOD /path` fits the pattern, in which `*` is any one
    /// step.
    pub fn fail(&self, pattern: &str, fault: Fault, times: usize) {
        self.with(|world| {
            world.faults.extend(std::iter::repeat_n((pattern.to_owned(), fault), times))
        });
    }

    #[track_caller]
    pub fn await_faults(&self) {
        self.until("the faults to be met", |world| world.faults.is_empty().then_some(()));
    }

    /// Cuts every gateway socket. Unless `resumable`, the sessions are lost too.
    pub fn drop_gateway(&self, resumable: bool) {
        self.with(|world| {
            world.sessions.iter_mut().for_each(|session| session.socket = None);
            world.sessions.retain(|_| resumable);
        });
    }

    /// The statuses of the requests so far that fit a pattern.
    pub fn statuses(&self, pattern: &str) -> Vec<u16> {
        self.with(|world| {
            world
                .log
                .iter()
                .filter(|(line, _)| rest::fits(pattern, line))
                .map(|each| each.1)
                .collect()
        })
    }

    /// Panics if the bot has been refused anything, apart from these codes. An injected fault is no
    /// refusal.
    #[track_caller]
    pub fn assert_no_violations(&self, but: &[u32]) {
        let mut violations = self.with(|world| world.violations.clone());
        violations.retain(|(code, _)| !but.contains(code));
        assert!(violations.is_empty(), "{violations:#?}");
    }
}
