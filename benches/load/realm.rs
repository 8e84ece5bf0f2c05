//! A loopback Discord and a database, filled alike with copies of a campaign.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, Result};
use gunbai::store::tables::{Cell, Row};
use gunbai::store::{Connection, Millis, Store};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::loopback::{Bot, Discord, Server, User};
use crate::model::Model;

const IN_A_GUILD: usize = 40;
const ROWS_AT_ONCE: usize = 64;

pub fn now() -> Millis {
    chrono::Utc::now().timestamp_millis()
}

pub struct Realm {
    pub discord: Discord,
    /// Under `target`, since the system's own folder may be in memory, where a commit costs
    /// nothing.
    pub folder: TempDir,
    runtime: tokio::runtime::Runtime,
}

/// One copy of a model.
pub struct War {
    pub campaign: i64,
    pub channel: u64,
    pub players: Vec<User>,
}

impl Realm {
    pub fn new() -> Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        Ok(Self {
            discord: Discord::start(),
            folder: TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?,
            runtime,
        })
    }

    pub fn start(&self) -> Bot {
        Bot::start(&self.discord, self.folder.path(), &[])
    }

    pub fn start_other(&self, command: Command) -> Bot {
        let mut bot = Bot::launch_as(command, &self.discord, self.folder.path(), &[]);
        bot.await_ready();
        bot
    }

    /// Has the bot's database open for just so long.
    pub fn with_store<T>(&self, work: impl AsyncFnOnce(&Store) -> Result<T>) -> Result<T> {
        self.runtime.block_on(async {
            let store =
                Store::open(self.folder.path().join("gunbai.db").to_str().context("not UTF-8")?)
                    .await?;
            let outcome = work(&store).await;
            store.close().await;
            outcome
        })
    }

    /// Each copy has a channel, rooms, roles and people of its own.
    pub fn copy(&self, model: &Model, count: usize) -> Result<Vec<War>> {
        self.with_store(async |store| {
            let mut wars = Vec::new();
            while wars.len() < count {
                let (server, mut tx) = (self.discord.server(), store.write().await?);
                for _ in 0..IN_A_GUILD.min(count - wars.len()) {
                    let (war, ids) = self.copy_guild(model, &server);
                    copy_rows(&mut tx, model, &war, &ids).await?;
                    wars.push(war);
                }
                tx.commit().await?;
            }
            Ok(wars)
        })
    }

    /// Also gives the new id for each of the model's.
    fn copy_guild(&self, model: &Model, server: &Server) -> (War, BTreeMap<u64, u64>) {
        let mut ids = BTreeMap::from([(model.guild, server.id)]);
        let mut people: Vec<User> =
            model.people.iter().map(|_| server.add_member("someone")).collect();
        ids.extend(
            model
                .people
                .iter()
                .zip(&people)
                .flat_map(|(old, new)| [(old.id, new.id), (old.dm, new.dm)]),
        );
        let campaign = model.discord.with(|old| {
            self.discord.with(|new| {
                let guild = &old.guilds[&model.guild];
                let roles =
                    guild.roles.iter().filter(|(id, role)| **id != model.guild && !role.managed);
                let channels = old.channels.iter().filter(|(_, channel)| channel.guild.is_some());
                ids.extend(roles.clone().map(|(id, _)| (*id, new.new_id())));
                ids.extend(channels.clone().map(|(id, _)| (*id, new.new_id())));
                let renamed = |id: &u64| *ids.get(id).unwrap_or(id);
                for (id, channel) in channels {
                    let mut channel = channel.clone();
                    (channel.guild, channel.parent) =
                        (Some(server.id), channel.parent.as_ref().map(renamed));
                    channel.overwrites =
                        channel.overwrites.iter().map(|(id, bits)| (renamed(id), *bits)).collect();
                    new.channels.insert(renamed(id), channel);
                }
                new.guilds.entry(server.id).and_modify(|copy| {
                    copy.roles.extend(roles.map(|(id, role)| (renamed(id), role.clone())));
                    for person in model.people.iter().map(|person| &person.id) {
                        copy.members.insert(
                            renamed(person),
                            guild.members[person].iter().map(renamed).collect(),
                        );
                    }
                });
                new.new_id() as i64
            })
        });
        (War { campaign, channel: ids[&model.channel], players: people.split_off(1) }, ids)
    }
}

async fn copy_rows(
    db: &mut Connection,
    model: &Model,
    war: &War,
    ids: &BTreeMap<u64, u64>,
) -> Result<()> {
    let ids: Vec<(String, String)> =
        ids.iter().map(|(old, new)| (old.to_string(), new.to_string())).collect();
    let renamed = |cell: &Cell| match cell {
        Cell::Number(number) if *number == Some(model.campaign) => Cell::Number(Some(war.campaign)),
        // States and log entries are JSON, and hold none of Discord's ids that matter here.
        Cell::Text(Some(text)) if !text.starts_with(['{', '[']) => Cell::Text(Some(
            ids.iter().fold(text.clone(), |text, (old, new)| text.replace(old, new)),
        )),
        cell => cell.clone(),
    };
    for (table, rows) in &model.tables {
        for rows in rows.chunks(ROWS_AT_ONCE) {
            table
                .insert(
                    db,
                    rows.iter().map(|row| row.iter().map(renamed).collect::<Row>()).collect(),
                )
                .await?;
        }
    }
    Ok(())
}

/// Gives these copies of one model a deadline, with no reminder before it.
pub async fn set_deadline(store: &Store, wars: &[War], deadline: Millis) -> Result<()> {
    let (Some(first), Some(last)) = (wars.first(), wars.last()) else { return Ok(()) };
    let mut tx = store.write().await?;
    let desk = sqlx::query_scalar("SELECT desk FROM campaigns WHERE id = $1").bind(first.campaign);
    let desk: String = desk.fetch_one(&mut *tx).await?;
    let mut desk: Value = serde_json::from_str(&desk)?;
    for clock in desk["clocks"].as_array_mut().context("the desk has no clocks")? {
        (clock["deadline"], clock["reminder"]) = (json!(deadline), Value::Null);
    }
    let update = sqlx::query("UPDATE campaigns SET due = $1, desk = $2 WHERE id BETWEEN $3 AND $4");
    update
        .bind(deadline)
        .bind(desk.to_string())
        .bind(first.campaign)
        .bind(last.campaign)
        .execute(&mut *tx)
        .await?;
    Ok(tx.commit().await?)
}
