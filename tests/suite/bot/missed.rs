//! DM text that is written while the bot has no session.

use super::*;
use crate::databases::Database;

const HISTORY: &str = "GET /channels/*/messages";

impl War {
    /// Kills the bot, once the database shows that it has been heard.
    pub(super) fn go_away(&mut self) {
        self.until("SELECT COUNT(*) > 0 FROM heartbeats WHERE shard = 0");
        self.bot.kill();
    }

    /// Restarts the bot, and waits until it has fetched all that it missed.
    pub(super) fn come_back(&mut self) {
        let done = |bot: &Bot| bot.log().matches("have been fetched").count();
        self.bot.kill();
        let before = done(&self.bot);
        self.bot.restart();
        self.discord.until("the catch-up", |_| (done(&self.bot) > before).then_some(()));
    }

    fn orders(&self, user: &User) -> String {
        user.slash(user.dm, "/orders").text()
    }

    /// Makes every fetch of a person's DMs fail, until the faults are cleared.
    fn hide_history(&self, user: &User) {
        self.discord.fail(&format!("GET /channels/{}/messages", user.dm), Fault::Status(500), 1000);
    }
}

/// How many answers have been posted to DM text.
fn answers(war: &War, user: &User, messages: &[u64]) -> usize {
    let answers = |post: &Message| {
        messages.iter().any(|id| post.body["nonce"].as_str() == Some(&format!("{id}-0")))
    };
    war.discord.posts(user.dm).into_iter().filter(answers).count()
}

#[test]
fn missed_text_is_answered_in_order_and_nothing_is_answered_twice() {
    for database in Database::both() {
        let mut war = War::with(&[("DATABASE_URL", &database.url)]);
        war.open(war.channel, "24h", 100);
        war.settle();
        let texts = ["move shrine", "move atlantis", "/status", ""];
        let mut all = texts.map(|text| war.ann.write(text)).to_vec();
        all.iter().for_each(|id| drop(war.ann.receipt(*id)));
        war.go_away();
        let missed = ["move market", "/status", "move hamlet"].map(|text| war.ann.write(text));
        all.extend(missed);
        for is_last in [false, true] {
            // So that only the bot's own record can prevent a second answer.
            war.discord.with(|world| world.nonces.clear());
            // A new process cannot know how much of a DM's limit the last one has used.
            war.discord.with(|world| world.windows.clear());
            let long_ago = chrono::Utc::now().timestamp_millis() - 7_200_000;
            // Old records must outlast the catch-up, and may be swept once it is done.
            if is_last {
                war.execute(&format!("UPDATE requests SET at = {long_ago}"));
            }
            war.execute(&format!("UPDATE heartbeats SET heard = {long_ago}"));
            war.come_back();
            assert!(missed.map(|id| war.ann.receipt(id).id).is_sorted());
            assert_holds(&war.orders(&war.ann), "Hamlet");
            assert_eq!(answers(&war, &war.ann, &all), all.len());
            war.go_away();
        }
        assert_holds(&war.ann.receipt(missed[2]).text(), "while the bot was away");
        war.discord.assert_no_violations(&[]);
    }
}

#[test]
fn a_lost_session_is_caught_up_on_and_a_resumed_one_need_not_be() {
    let war = War::started();
    war.discord.drop_gateway(true);
    war.ann.receipt(war.ann.write("move market"));
    assert!(war.discord.statuses(HISTORY).is_empty());
    war.discord.drop_gateway(false);
    assert_holds(&war.ann.receipt(war.ann.write("move hamlet")).text(), "Hamlet");
}

#[test]
fn an_overdue_turn_waits_for_a_timely_order() {
    let mut war = War::new().paused();
    war.hide_history(&war.ann);
    war.gm("/gm resume");
    war.go_away();
    let (day, written) = (war.today(), war.ann.write("move hamlet"));
    war.sleep_past_due(0);
    war.bot.restart();
    war.bot.await_log("is not fetched yet");
    assert_eq!(war.today(), day);
    war.discord.with(|world| world.faults.clear());
    assert!(war.ann.receipt(written).text().starts_with('✅'));
    war.day(day + 1);
}

#[test]
fn a_close_waits_only_so_long_for_dms_that_cannot_be_fetched() {
    let database = Database::sqlite();
    let (war, _other) = shards::two_processes(&database);
    let war = war.paused();
    // The process with shard 0 knows of no gap, so nobody fetches.
    let ended = chrono::Utc::now().timestamp_millis();
    war.gm("/gm resume");
    war.execute(&format!("INSERT INTO dm_gap VALUES (1, {ended})"));
    let day = war.today();
    war.sleep_past_due(1500);
    assert_eq!(war.today(), day);
    war.execute("UPDATE dm_gap SET ended = ended - 60000");
    war.execute("UPDATE campaigns SET due = due - 60000");
    war.day(day + 1);
}

#[test]
fn text_counts_only_in_the_turn_in_which_it_was_written_or_edited() {
    let mut war = War::started();
    war.gm.receipt(war.gm.write("/status"));
    [&war.ann, &war.bob, &war.gm].iter().for_each(|user| war.hide_history(user));
    war.go_away();
    let (late, edited) = (war.ann.write("move hamlet"), war.bob.write("move atlantis"));
    let close = war.gm.write("/gm close");
    war.bot.restart();
    war.gm("/gm close");
    war.day(2);
    // Discord's time is known only so well.
    std::thread::sleep(Duration::from_secs(2));
    war.discord.with(|world| {
        let now = chrono::DateTime::from_timestamp_millis(world.now()).unwrap().to_rfc3339();
        world.message(edited).unwrap().body =
            serde_json::json!({ "content": "move ford", "edited_timestamp": now });
        world.faults.clear();
    });
    assert_holds(&war.ann.receipt(late).text(), "too late");
    assert_holds(&war.gm.receipt(close).text(), "too late");
    assert!(war.bob.receipt(edited).text().starts_with('✅'));
    assert_holds(&war.orders(&war.ann), "None yet");
    assert_eq!(war.today(), 2);
}

#[test]
fn missed_text_does_not_replace_a_newer_order() {
    let mut war = War::started();
    war.hide_history(&war.ann);
    war.go_away();
    let old = war.ann.write("move hamlet");
    war.bot.restart();
    accepted(war.ann.slash(war.channel, "/move to:Market"));
    war.discord.with(|world| world.faults.clear());
    assert_holds(&war.ann.receipt(old).text(), "a newer order");
    let orders = war.orders(&war.ann);
    assert!(orders.contains("Market") && !orders.contains("Hamlet"), "{orders}");
}

#[test]
fn a_missed_ready_closes_the_turn_only_after_the_orders_before_it() {
    let mut war = War::started();
    accepted(war.bob.slash(war.channel, "/ready"));
    war.go_away();
    let (order, ready) = (war.bob.write("move ford"), war.ann.write("ready"));
    war.come_back();
    assert!(war.bob.receipt(order).text().starts_with('✅'));
    assert_holds(&war.ann.receipt(ready).text(), "has closed");
}

#[test]
fn an_early_close_waits_for_an_order_that_is_slow_to_fetch() {
    let mut war = War::started();
    accepted(war.bob.slash(war.channel, "/ready"));
    war.settle();
    war.go_away();
    let order = war.bob.write("move ford");
    war.discord.fail(HISTORY, Fault::Limited(Duration::from_secs(3)), 2);
    war.bot.restart();
    assert_holds(&war.ann.press(war.ann.dm, "Ready").text(), "has closed");
    assert!(war.bob.receipt(order).text().starts_with('✅'));
}

#[test]
fn only_so_many_missed_messages_of_one_person_are_taken() {
    let mut war = War::started();
    war.go_away();
    let all: Vec<u64> = (0..130).map(|_| war.ann.write("move hamlet")).collect();
    war.come_back();
    assert_holds(&war.ann.receipt(all[40]).text(), "only the first 40");
    war.come_back();
    assert_eq!(answers(&war, &war.ann, &all), 41);
    war.discord.assert_no_violations(&[]);
}
