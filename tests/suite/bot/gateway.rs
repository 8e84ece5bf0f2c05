//! Sessions, close codes, and events that are not as expected.

use serde_json::json;

use super::*;

fn send_frame(war: &War, frame: &str) {
    war.discord.with(|world| world.sessions.iter().for_each(|session| session.send(frame)));
}

#[track_caller]
fn await_resumes(war: &War, count: u32) {
    war.discord.until("a resume", |world| (world.sessions[0].resumes >= count).then_some(()));
}

#[test]
fn a_silent_session_is_resumed_at_its_address_and_loses_nothing() {
    let war = War::started();
    war.discord.until("a heartbeat with the last sequence number", |world| {
        (world.gateway.last_beat == Some(world.sessions[0].sequence())).then_some(())
    });
    war.discord.with(|world| world.silent = true);
    let written = war.ann.write("move hamlet");
    war.bot.await_log("the gateway is silent; resuming");
    war.discord.with(|world| world.silent = false);
    assert_holds(&war.ann.receipt(written).text(), "Hamlet");
    let sent = war.discord.with(|world| (world.gateway.identifies, world.gateway.resumes.clone()));
    assert_eq!(sent, (1, vec![true]));
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_dropped_gateway_is_resumed_or_opened_afresh() {
    let war = War::started();
    war.discord.drop_gateway(true);
    assert_holds(&war.ann.receipt(war.ann.write("move hamlet")).text(), "Hamlet");
    for (count, frame) in [(2, "4000"), (3, r#"{"op":7}"#), (4, r#"{"op":9,"d":true}"#)] {
        send_frame(&war, frame);
        await_resumes(&war, count);
    }
    send_frame(&war, "4009");
    war.bot.await_log("code 4009 (the session timed out); starting a new session");
    war.discord.until("a second session", |world| (world.gateway.identifies == 2).then_some(()));
    assert_holds(&war.bot.log(), "code 4000");

    war.discord.drop_gateway(false);
    war.discord.until("a third session", |world| world.sessions.first().map(drop));
    assert_holds(&war.ann.slash(war.ann.dm, "/orders").text(), "Hamlet");
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_session_whose_address_is_dead_is_resumed_at_the_gateway() {
    let discord = quick_discord();
    discord.with(|world| world.gateway.resume_address = Some(format!("ws://{}/gone", world.host)));
    let war = War::on(discord.server(), discord, &[]);
    war.discord.drop_gateway(true);
    await_resumes(&war, 1);
    assert_eq!(war.discord.with(|world| world.gateway.identifies), 1);
}

#[test]
fn a_final_close_code_stops_the_bot_and_says_what_to_fix() {
    for (code, fix) in [(4004, "DISCORD_TOKEN"), (4011, "GUNBAI_SHARDS"), (4014, "Upgrade")] {
        let (discord, folder) = (Discord::start(), tempfile::tempdir().unwrap());
        discord.with(|world| world.gateway.refusal = Some(code));
        let mut bot = Bot::launch(&discord, folder.path(), &[]);
        assert_eq!(bot.await_exit().code(), Some(1));
        assert_holds(&bot.log(), &format!("code {code}"));
        assert_holds(&bot.log(), fix);
        assert_eq!(discord.with(|world| world.gateway.identifies), 1);
    }
}

#[test]
fn an_odd_profile_silences_nobody() {
    let war = War::started();
    let odd = json!({
        "avatar": "not a hash", "discriminator": [], "global_name": 7, "public_flags": "many",
        "primary_guild": { "badge": 1 }, "collectibles": "?", "system": null,
    });
    war.discord.with(|world| world.gateway.profile = odd.as_object().unwrap().clone());
    assert_holds(&war.ann.slash(war.channel, "/move to:Market").text(), "Market");
    assert_holds(&war.ann.receipt(war.ann.write("move hamlet")).text(), "Hamlet");
    accepted(war.ann.press(war.channel, "My orders"));
    assert!(!war.ann.suggestions(war.ann.dm, "/move to:ham").is_empty());
    war.gm("/gm cohost player:bob");
    assert!(!war.bot.log().contains("cannot be read"));
}

#[test]
fn an_event_that_cannot_be_read_is_logged_without_its_contents() {
    let war = War::started();
    war.discord.with(|world| {
        let message =
            json!({ "id": "1", "channel_id": "hamlet", "author": { "id": "1" }, "content": "move hamlet" });
        world.emit(None, "MESSAGE_CREATE", message);
        world.emit(
            None,
            "INTERACTION_CREATE",
            json!({ "id": "2", "type": 2, "token": "secret-2" }),
        );
        world.emit(None, "SOMETHING_NEW", json!(null));
    });
    send_frame(&war, "{ hamlet");
    accepted(war.ann.slash(war.channel, "/status"));
    let log = war.bot.log();
    for wanted in
        ["MESSAGE_CREATE", "`channel_id`", "INTERACTION_CREATE", "field `data`", "a frame"]
    {
        assert_holds(&log, wanted);
    }
    assert!(["hamlet", "secret-", "SOMETHING_NEW"].iter().all(|it| !log.contains(it)), "{log}");
}

#[test]
fn a_command_of_another_version_is_explained() {
    let war = War::new();
    war.discord.with(|world| world.commands.push(json!({ "name": "parley" })));
    assert_holds(&war.ann.slash(war.channel, "/parley").text(), "no longer exists");
}
