//! Keeps each shard connected to Discord's gateway, and passes on its events.
//!
//! Each connection runs on a thread of its own. That keeps its events in order, and lets a broken
//! connection be thrown away whole.

mod probe;

use std::sync::Arc;
use std::time::Duration;

use backon::ExponentialBuilder;
use serenity::all::{
    Client, ClientBuilder, Context, FullEvent, GatewayError, GatewayIntents, HttpBuilder, ShardId,
};
use tokio::runtime::Handle;
use tokio::sync::oneshot;

use super::guilds::GuildEvent;
use super::intake::{self, Framework};
use super::{Bot, login, retry};
use probe::Manager;

const BETWEEN_CONNECTIONS: Duration = Duration::from_secs(5);
/// How long a connection may be silent, by the number of connections in a row that never answered.
const MAX_SILENCE: ExponentialBuilder =
    retry::doubling(Duration::from_secs(15), Duration::from_secs(60));

/// Hands each event from the shard's thread to poise, on the main runtime.
struct Relay {
    bot: Arc<Bot>,
    framework: Arc<Framework>,
    manager: Manager,
    main: Handle,
}

#[serenity::async_trait]
impl serenity::all::Framework for Relay {
    async fn init(&mut self, client: &Client) {
        self.manager.get_or_init(|| client.shard_manager.clone());
    }

    async fn dispatch(&self, context: Context, event: FullEvent) {
        let (bot, options) = (self.bot.clone(), self.framework.clone());
        if matches!(event, FullEvent::Ready { .. } | FullEvent::Resume { .. }) {
            tracing::info!(shard = context.shard_id.0, "connected");
            probe::mark_heard(&bot, context.shard_id);
        }
        bot.guilds.update(bot.login.user, &event);
        if let Some(change) = GuildEvent::change(context.shard_id, &event) {
            bot.guild_events.send(change).ok();
        }
        let (Some(ticket), Some(manager)) =
            (intake::admit(&bot, &event), self.manager.get().cloned())
        else {
            return;
        };
        let answer = async move {
            let framework = poise::FrameworkContext {
                serenity_context: &context,
                bot_id: bot.login.user,
                options: &*options,
                user_data: &bot,
                shard_manager: &manager,
            };
            let activity = GuildEvent::activity(&event);
            poise::dispatch_event(framework, event).await;
            drop(ticket);
            // Only now, so that checking a person's roles never delays their answer.
            if let Some(activity) = activity {
                bot.guild_events.send(activity).ok();
            }
        };
        self.bot.tasks.spawn_on(answer, &self.main);
    }
}

async fn connect(relay: Relay, shard: ShardId) -> serenity::Result<()> {
    let bot = relay.bot.clone();
    // With its own rate limiter on, serenity ignores the proxy. Only autocomplete answers go
    // through this client.
    let http = HttpBuilder::new(&bot.rest.token)
        .client(bot.rest.client.clone())
        .ratelimiter_disabled(true)
        .proxy(bot.rest.base())
        .build();
    let intents = GatewayIntents::GUILDS | GatewayIntents::DIRECT_MESSAGES;
    let mut client = ClientBuilder::new_with_http(http, intents).framework(relay).await?;
    // If serenity's own look-up failed, it has fallen back to Discord's gateway. No socket is open
    // yet.
    client.ws_url.lock().await.clone_from(&bot.login.gateway);
    client.start_shard(shard.0, bot.login.shards.total).await
}

/// Keeps a shard connected until the bot stops.
pub async fn run(bot: Arc<Bot>, framework: Arc<Framework>, shard: ShardId) -> anyhow::Result<()> {
    let place = (shard.0 - bot.login.shards.own().start()) / bot.login.max_concurrency;
    bot.runner().sleep(BETWEEN_CONNECTIONS * place).await;
    let mut failures = 0;
    while !bot.stop.is_cancelled() {
        let (manager, disconnect) = (Manager::default(), bot.stop.child_token());
        let (report, ended) = oneshot::channel();
        let relay = Relay {
            bot: bot.clone(),
            framework: framework.clone(),
            manager: manager.clone(),
            main: Handle::current(),
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let _disconnect = disconnect.clone().drop_guard();
        std::thread::Builder::new().name(format!("shard-{shard}")).spawn(move || {
            let outcome = runtime.block_on(disconnect.run_until_cancelled(connect(relay, shard)));
            runtime.shutdown_background();
            drop(report.send(outcome));
        })?;

        let before = probe::last_heard(&bot, shard);
        let max_silence =
            Duration::from_millis(retry::wait_after(failures + 1, MAX_SILENCE) as u64);
        tokio::select! {
            outcome = ended => match outcome {
                Ok(Some(Err(serenity::Error::Gateway(GatewayError::InvalidAuthentication)))) => {
                    return Err(login::wrong_token());
                }
                Ok(Some(Err(error))) => {
                    tracing::error!(shard = shard.0, "the gateway closed the connection: {error}");
                    bot.runner().sleep(max_silence).await;
                }
                _ => bot.runner().sleep(BETWEEN_CONNECTIONS).await,
            },
            () = probe::until_silent(&bot, shard, &manager, max_silence) => tracing::warn!(
                shard = shard.0,
                "the gateway is silent, so no turn closes; reconnecting"
            ),
        }
        failures = if probe::last_heard(&bot, shard) == before { failures + 1 } else { 0 };
        // Even one connection a minute would go over Discord's daily limit.
        if failures > 2 {
            let spare = login::await_spare_connections(&bot.rest, bot.login.shards);
            bot.stop.run_until_cancelled(spare).await;
        }
    }
    Ok(())
}
