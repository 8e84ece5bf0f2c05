//! What is left on record when the process dies in a job, and what the next process makes of it.

use super::*;

/// Leaves the record that so many processes would have, had each died in this job.
fn die_in(war: &War, channel: u64, job: &str, deaths: u32) {
    war.execute(&format!(
        "INSERT INTO attempts SELECT id, '{job}', 0, {deaths} FROM campaigns WHERE channel = '{channel}' \
         ON CONFLICT DO UPDATE SET tries = {deaths}"
    ));
}

#[test]
fn a_close_that_keeps_killing_the_process_pauses_its_campaign_alone() {
    let mut war = War::new();
    let bystander = war.server.add_channel("bystander");
    for channel in [war.channel, bystander] {
        war.open(channel, "24h", 100);
    }
    war.settle();
    war.bot.kill();
    die_in(&war, war.channel, "close", 3);
    die_in(&war, bystander, "close", 2);
    war.execute("UPDATE campaigns SET due = 1, desk = json_set(desk, '$.clocks[0].reminder', 1)");
    war.bot.restart();
    war.discord.post_with(war.channel, "stopped several times");
    war.until("SELECT COUNT(*) = 0 FROM attempts");
    assert_eq!(war.number("SELECT COUNT(*) FROM campaigns WHERE status = 'paused'"), 1);
    war.gm("/gm resume");
    war.gm("/gm close");
    war.day(2);
}

#[test]
fn a_close_is_on_record_before_it_is_worked_out() {
    let war = War::new().paused();
    war.execute("CREATE TABLE seen (job TEXT, tries BIGINT)");
    war.execute(
        "CREATE TRIGGER watch AFTER INSERT ON snapshots BEGIN \
         INSERT INTO seen SELECT job, tries FROM attempts WHERE campaign = new.campaign; END",
    );
    let day = war.today();
    war.gm("/gm resume");
    war.day(day + 1);
    assert!(war.holds("SELECT COUNT(*) > 0 FROM seen WHERE job = 'close' AND tries = 1"));
}

#[test]
fn a_computer_that_keeps_killing_the_process_pauses_its_campaign() {
    let war = War::new();
    war.create(war.channel, "24h", 100);
    accepted(war.ann.slash(war.channel, "/join side:Prince role:leader"));
    war.gm("/gm computer side:Lord");
    die_in(&war, war.channel, "think", 3);
    war.gm("/campaign start");
    war.discord.post_with(war.channel, "stopped several times");
    war.until("SELECT COUNT(*) = 0 FROM attempts");
    war.gm("/gm resume");
    war.until("SELECT thinking = 0 AND status = 'running' FROM campaigns");
}

#[test]
fn a_deletion_that_was_cut_short_is_finished_at_the_next_start() {
    let mut war = War::started();
    war.bot.kill();
    war.execute("INSERT INTO orphans SELECT id, 0 FROM campaigns");
    war.execute("DELETE FROM campaigns");
    assert!(war.number("SELECT COUNT(*) FROM entries") > 0);
    war.bot.restart();
    war.until("SELECT COUNT(*) = 0 FROM orphans");
    assert!(
        war.holds("SELECT (SELECT COUNT(*) FROM entries) + (SELECT COUNT(*) FROM snapshots) = 0")
    );
}
