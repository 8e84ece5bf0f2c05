//! Two processes, each with one shard, that share a database.

use super::*;
use crate::databases::Database;

/// The war's own bot has shard 0, and so hears the DMs. The other hears the war's server.
pub fn two_processes(database: &Database) -> (War, Bot) {
    let discord = quick_discord();
    discord.with(|world| world.shards = 2);
    let (_, second) = (discord.server(), discord.server());
    let war =
        War::on(second, discord, &[("DATABASE_URL", &database.url), ("GUNBAI_SHARDS", "0/2")]);
    let other = Bot::start(
        &war.discord,
        war.folder.path(),
        &[("DATABASE_URL", &database.url), ("GUNBAI_SHARDS", "1/2")],
    );
    (war, other)
}

#[test]
fn an_order_by_dm_counts_on_another_shard_and_a_turn_waits_for_both() {
    for database in Database::both() {
        let (war, mut other) = two_processes(&database);
        let mut war = war.paused();
        assert_holds(&war.ann.receipt(war.ann.write("move hamlet")).text(), "Hamlet");
        war.bot.kill();
        assert_holds(&war.ann.slash(war.channel, "/orders").text(), "Hamlet");

        war.gm("/gm resume");
        war.sleep_past_due(1500);
        assert_eq!(war.today(), 1);
        other.kill();
        war.bot.restart();
        assert_holds(&war.ann.slash(war.ann.dm, "/orders").text(), "Hamlet");
        assert_eq!(war.today(), 1);

        other.restart();
        war.day(2);
        war.gm("/gm pause");
        war.settle();
        assert_holds(&war.ann.sees(), "Genzo");
        let opening = |post: &&Message| {
            post.text().contains("End of day 1") && post.text().contains("Log head")
        };
        assert_eq!(war.discord.posts(war.channel).iter().filter(opening).count(), 1);
        war.discord.assert_no_violations(&[]);
    }
}

#[test]
fn a_post_that_a_dead_process_held_is_finished_by_the_other() {
    let Some(database) = Database::postgres() else { return };
    let (mut war, mut other) = two_processes(&database);
    war.open(war.channel, "24h", 6);
    war.settle();
    war.discord.fail(POST, Fault::Stalled, 1);
    war.announce("Herald 1.");
    war.discord.await_faults();
    war.announce("Herald 2.");
    let dead = if war.holds("SELECT COUNT(*) = 1 FROM outbox WHERE holder LIKE '0-%'") {
        &mut war.bot
    } else {
        &mut other
    };
    dead.kill();
    war.settle();
    assert_eq!(delivery::heralds(&war), [1, 2]);
    war.discord.assert_no_violations(&[]);
}
