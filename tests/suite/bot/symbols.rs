//! Dice faces, and commands that can be tapped.

use super::*;
use crate::databases::Database;

const UPLOAD: &str = "POST /applications/*/emojis";
const HAS_FACES: &str = "dice are shown as faces";

/// Gives a command until its answer, as it was sent, holds `wanted`.
#[track_caller]
fn await_answer(war: &War, line: &str, wanted: &str) {
    let holds = |message: &Message| message.body.to_string().contains(wanted);
    for _ in 0..60 {
        war.ann.slash(war.channel, line);
        if war.discord.with(|world| world.messages.iter().any(holds)) {
            return;
        }
        std::thread::sleep(Duration::from_secs(1));
    }
    panic!("no answer to {line} holds {wanted}");
}

#[test]
fn each_face_is_uploaded_once_even_if_an_answer_is_lost() {
    let discord = quick_discord();
    discord.fail(UPLOAD, Fault::Dropped, 1);
    let mut war = War::on(discord.server(), discord, &[]);
    war.bot.await_log(HAS_FACES);
    war.bot.restart();
    await_answer(&war, "/roll dice:2d6", "<:die");
    assert_eq!(war.discord.statuses(UPLOAD), [200; 6]);
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_roll_is_a_number_while_discord_takes_no_emoji() {
    let discord = quick_discord();
    discord.fail(UPLOAD, Fault::Forbidden(30008), 100);
    let war = War::on(discord.server(), discord, &[]);
    war.bot.await_log("dice are shown as numbers");
    await_answer(&war, "/roll dice:2d6", "2d6");
    assert!(
        war.discord
            .with(|world| world.messages.iter().all(|it| !it.body.to_string().contains("<:")))
    );
}

#[test]
fn a_process_that_registers_nothing_learns_the_ids() {
    for database in Database::both() {
        let (war, _other) = shards::two_processes(&database);
        await_answer(&war, "/roll", "<:die");
        await_answer(&war, "/status", "</campaign create:1>");
        assert_eq!(war.discord.statuses(UPLOAD).len(), 6);
        war.discord.assert_no_violations(&[]);
    }
}
