//! One campaign in mid-game, to be copied by the thousand.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::TryStreamExt;
use gunbai::referee::{Input, Origin};
use gunbai::rules::Registry;
use gunbai::rules::computer::{Effort, Strength};
use gunbai::rules::dice::FastRng;
use gunbai::rules::seam::{Refusal, SideId, Viewer};
use gunbai::store::tables::{self, Row};
use gunbai::store::{Store, stats};
use gunbai::terminal::Table;
use gunbai::text::plain;

use crate::loopback::{Discord, Reply, User, perm};
use crate::realm::{Realm, now};

/// The tables that hold no part of a campaign at rest, and `live`, since no message is copied.
const LEFT_OUT: [&str; 8] =
    ["disruptions", "dm_gap", "heartbeats", "live", "outages", "outbox", "requests", "room_jobs"];

pub struct Model {
    /// It holds the campaign's guild, and nothing else.
    pub discord: Discord,
    pub guild: u64,
    pub channel: u64,
    pub campaign: i64,
    /// The GM, and then the players.
    pub people: Vec<User>,
    pub tables: Vec<(tables::Table, Vec<Row>)>,
}

impl Model {
    /// A built-in scenario after two closes, in which each player gives the orders that the greedy
    /// computer would.
    pub fn of(scenario: &str, players: usize) -> Result<Self> {
        Self::new(scenario, players, &[], async |table, people| {
            for turn in 0..3 {
                if turn > 0 {
                    write(table, &people[0], "/gm close").await?;
                }
                for player in &people[1..] {
                    press_greedily(table, player).await?;
                }
            }
            Ok(())
        })
    }

    /// A tsuke campaign of four who have marched to and fro, far from each other, until this day.
    pub fn tsuke_on(day: u32) -> Result<Self> {
        Self::new("tsuke", 4, &["name:days value:1000"], async |table, people| {
            for today in 1..day {
                let towns =
                    if today % 2 == 1 { ["Sakai", "Kitamon"] } else { ["Aizuchi", "Fukijo"] };
                for (player, town) in people[1..].iter().zip(towns.iter().cycle()) {
                    write(table, player, &format!("move {town}")).await?;
                }
                write(table, &people[0], "/gm close").await?;
            }
            let reached =
                table.referee.inspect(table.campaign().await?, "campaign", "turn").await?;
            ensure!(
                reached == day.to_string(),
                "the model campaign got no further than day {reached}"
            );
            Ok(())
        })
    }

    /// The real bot starts it and builds its rooms. It is then played at a table, which is quicker.
    fn new(
        scenario: &str,
        players: usize,
        options: &[&str],
        play: impl AsyncFnOnce(&mut Table, &[User]) -> Result<()>,
    ) -> Result<Self> {
        let realm = Realm::new()?;
        let (discord, server) = (realm.discord.clone(), realm.discord.server());
        discord.with(|world| world.channel_window = Some(Duration::from_millis(100)));
        let (channel, gm) = (server.add_channel("war"), server.add_member("gm"));
        server.give_new_role(&gm, "Staff", perm::MANAGE_GUILD);
        let bot = realm.start();
        accepted(gm.slash(channel, &format!("/campaign create scenario:{scenario} turn:24h")))?;
        for option in options {
            accepted(gm.slash(channel, &format!("/campaign option {option}")))?;
        }
        let mut people = vec![gm];
        for (side, role) in seats(scenario)?.into_iter().take(players) {
            let player = server.add_member(&format!("player{}", people.len()));
            accepted(
                player.slash(channel, &format!("/join side:#{} role:{role} accept:true", side.0)),
            )?;
            people.push(player);
        }
        accepted(people[0].slash(channel, "/campaign start"))?;

        let (campaign, tables) = realm.with_store(async |store| {
            while stats::backlog(&mut *store.read().await?, 0)
                .await
                .map(|it| it.posts + it.room_jobs)?
                > 0
            {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
            drop(bot);
            let mut table = Table::over(store.clone(), Registry::standard(), now(), 0);
            table.channel = channel.to_string();
            play(&mut table, &people).await?;
            ensure!(
                table.next_due().await?.is_some(),
                "the clock of the model campaign has stopped"
            );
            Ok((table.campaign().await?, contents(store).await?))
        })?;
        Ok(Self { discord, guild: server.id, channel, campaign, people, tables })
    }
}

/// The rule set's line-up, with each side's first seat before any side's second.
fn seats(scenario: &str) -> Result<Vec<(SideId, &'static str)>> {
    let registry = Registry::standard();
    let lineup =
        registry.open(registry.built_in(scenario)?.text).map_err(Refusal::Faults)?.1.lineup();
    let mut order: Vec<usize> = (0..lineup.len()).collect();
    order.sort_by_key(|&seat| {
        lineup[..seat].iter().filter(|(side, _)| *side == lineup[seat].0).count()
    });
    Ok(order.into_iter().map(|seat| lineup[seat]).collect())
}

/// Presses the button for the greedy computer's next order, if there is one.
async fn press_greedily(table: &mut Table, player: &User) -> Result<()> {
    let (game, seated) = table.referee.peek(table.campaign().await?).await?;
    let (seat, who) =
        seated.into_iter().find(|(_, who)| *who == player.id.to_string()).context("no seat")?;
    let effort = Effort::samples(1);
    let Some(choice) =
        game.sight(Viewer::Seat(seat)).think(seat, Strength::Greedy, effort, &mut FastRng::new(1))
    else {
        return Ok(());
    };
    let (from, wanted) = (table.said.len(), plain(&choice.label.text));
    write(table, player, "/orders").await?;
    if let Some((_, id)) =
        table.said[from].controls().into_iter().find(|(label, _)| label.ends_with(&wanted))
    {
        table.send(&who, Origin::Dm, Input::Press(id)).await?;
    }
    Ok(())
}

async fn write(table: &mut Table, who: &User, text: &str) -> Result<()> {
    Ok(table.send(&who.id.to_string(), Origin::Dm, Input::Text(text.to_owned())).await.map(drop)?)
}

fn accepted(reply: Reply) -> Result<()> {
    (!reply.text().starts_with('⚠')).then_some(()).with_context(|| reply.text())
}

async fn contents(store: &Store) -> Result<Vec<(tables::Table, Vec<Row>)>> {
    let (mut db, mut all) = (store.read().await?, Vec::new());
    for table in tables::describe(&mut db)
        .await?
        .into_iter()
        .filter(|table| !LEFT_OUT.contains(&&*table.name))
    {
        let rows = table.rows(&mut db).try_collect().await?;
        all.push((table, rows));
    }
    Ok(all)
}
