//! One shard's connection, and the proof that it still hears.
//!
//! Each runs on a thread of its own. That keeps its events in order, and lets a connection that has
//! gone wrong in any way be thrown away whole.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serenity::all::{
    Client, ClientBuilder, ConnectionStage, Context, FullEvent, GatewayError, GatewayIntents,
    HttpBuilder, ShardId, ShardManager, ShardMessenger,
};
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::front::Front;
use super::rest::Rest;
use super::{Bot, back_off, login};

const BETWEEN_CONNECTIONS: Duration = Duration::from_secs(5);
/// Discord's own heartbeats are some 40 s apart, which is too seldom to tell an outage. It allows
/// two a second.
const PROBE: Duration = Duration::from_secs(5);
const PROBE_NEAR_A_DEADLINE: Duration = Duration::from_secs(1);

type Manager = Arc<OnceLock<Arc<ShardManager>>>;

/// Hands each event from the shard's thread to poise, on the main runtime.
struct Relay {
    bot: Arc<Bot>,
    front: Arc<Front>,
    manager: Manager,
    main: Handle,
}

#[serenity::async_trait]
impl serenity::all::Framework for Relay {
    async fn init(&mut self, client: &Client) {
        self.manager.get_or_init(|| client.shard_manager.clone());
    }

    async fn dispatch(&self, context: Context, event: FullEvent) {
        let (bot, front) = (self.bot.clone(), self.front.clone());
        if matches!(event, FullEvent::Ready { .. } | FullEvent::Resume { .. }) {
            tracing::info!(shard = context.shard_id.0, "connected");
            hear(&bot, context.shard_id.0);
        }
        bot.guilds.note(bot.login.user, &event);
        super::watch::note(&bot, context.shard_id.0, &event);
        let (Some(ticket), Some(manager)) =
            (super::front::admit(&bot, &event), self.manager.get().cloned())
        else {
            return;
        };
        let answer = async move {
            let framework = poise::FrameworkContext {
                serenity_context: &context,
                bot_id: bot.login.user,
                options: &*front,
                user_data: &bot,
                shard_manager: &manager,
            };
            let seen = super::watch::seen(&event);
            poise::dispatch_event(framework, event).await;
            drop(ticket);
            if let Some(seen) = seen {
                bot.news.send(seen).ok();
            }
        };
        self.bot.tasks.spawn_on(answer, &self.main);
    }
}

fn hear(bot: &Bot, shard: u32) {
    bot.heard.send_modify(|heard| {
        heard.insert(shard, bot.now());
    });
}

async fn connect(relay: Relay, shard: u32) -> serenity::Result<()> {
    let bot = relay.bot.clone();
    // With its own rate limiter on, serenity ignores the proxy. Only suggestions go through this
    // client.
    let http = HttpBuilder::new(&bot.rest.token).client(Rest::client(bot.rest.proxy.is_some())?);
    let http = http.ratelimiter_disabled(true).proxy(bot.rest.base()).build();
    let intents = GatewayIntents::GUILDS | GatewayIntents::DIRECT_MESSAGES;
    let mut client = ClientBuilder::new_with_http(http, intents).framework(relay).await?;
    // If serenity's own look-up failed, it has fallen back to Discord's gateway. No socket is open
    // yet.
    client.ws_url.lock().await.clone_from(&bot.login.gateway);
    client.start_shard(shard, bot.login.shards.total).await
}

/// Keeps a shard connected until the bot stops.
pub async fn hold(bot: Arc<Bot>, front: Arc<Front>, shard: u32) -> anyhow::Result<()> {
    bot.pause(BETWEEN_CONNECTIONS * ((shard - bot.login.shards.own().start()) / bot.login.at_once))
        .await;
    let mut failures = 0;
    while !bot.stop.is_cancelled() {
        let (manager, cut, (report, ended)) =
            (Manager::default(), bot.stop.child_token(), oneshot::channel());
        let relay = Relay {
            bot: bot.clone(),
            front: front.clone(),
            manager: manager.clone(),
            main: Handle::current(),
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let _cut = cut.clone().drop_guard();
        std::thread::Builder::new().name(format!("shard-{shard}")).spawn(move || {
            let outcome = runtime.block_on(cut.run_until_cancelled(connect(relay, shard)));
            runtime.shutdown_background();
            drop(report.send(outcome));
        })?;

        let before = bot.heard.borrow().get(&shard).copied();
        let patience = Duration::from_millis(back_off(failures + 1, 15_000, 60_000) as u64);
        tokio::select! {
            outcome = ended => match outcome {
                Ok(Some(Err(serenity::Error::Gateway(GatewayError::InvalidAuthentication)))) => {
                    return Err(login::wrong_token());
                }
                Ok(Some(Err(error))) => {
                    tracing::error!(shard, "the gateway has closed the connection: {error}");
                    bot.pause(patience).await;
                }
                _ => bot.pause(BETWEEN_CONNECTIONS).await,
            },
            () = listen(&bot, shard, &manager, patience) => {
                tracing::warn!(shard, "the gateway is silent, so no turn closes; connecting afresh");
            }
        }
        failures = if bot.heard.borrow().get(&shard).copied() == before { failures + 1 } else { 0 };
        // Even one connection a minute is more than a day allows.
        if failures > 2 {
            bot.stop
                .run_until_cancelled(login::await_spare_connections(&bot.rest, bot.login.shards))
                .await;
        }
    }
    Ok(())
}

async fn look(
    manager: &Manager,
    shard: u32,
) -> Option<(ConnectionStage, Option<Duration>, ShardMessenger)> {
    let runners = manager.get()?.runners.lock().await;
    runners
        .get(&ShardId(shard))
        .map(|runner| (runner.stage, runner.latency, runner.runner_tx.clone()))
}

/// Sends extra heartbeats and notes the answers. It returns when none has come for `patience`.
async fn listen(bot: &Bot, shard: u32, manager: &Manager, patience: Duration) {
    let mut listening = bot.listening.subscribe();
    let (mut latency, mut heard, mut probed, mut awaited) = (None, None, Instant::now(), false);
    // Counted in naps, so that a host that was asleep gets to read what has come meanwhile.
    let mut silence = Duration::ZERO;
    while silence < patience {
        let nap = Duration::from_millis(if awaited && probed.elapsed() < PROBE_NEAR_A_DEADLINE {
            50
        } else {
            500
        });
        tokio::select! {
            () = tokio::time::sleep(nap) => silence += nap,
            _ = listening.changed() => {}
        }
        let Some((stage, measured, socket)) = look(manager, shard).await else { continue };
        let connected = stage == ConnectionStage::Connected;
        // serenity shows an answer only as a new latency.
        if std::mem::replace(&mut latency, measured) != measured && measured.is_some() && connected
        {
            hear(bot, shard);
            awaited = false;
        }
        let latest = bot.heard.borrow().get(&shard).copied();
        if std::mem::replace(&mut heard, latest) != latest {
            silence = Duration::ZERO;
        }
        // serenity spins on a socket that it failed to resume, until a write to it fails.
        let between = if *listening.borrow() || !connected { PROBE_NEAR_A_DEADLINE } else { PROBE };
        if probed.elapsed() >= between {
            socket.websocket_message(r#"{"op":1,"d":null}"#.into());
            (probed, awaited) = (Instant::now(), true);
        }
    }
}
