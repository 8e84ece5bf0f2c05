//! The hello to a server that the bot has just joined.

use serde_json::json;

use super::*;

const HELLO: &str = "Hello!";

/// What the gateway says when the bot is taken out of a server and invited again.
fn rejoin(war: &War, server: &Server, system_channel: Option<u64>) {
    war.discord.with(|world| {
        let mut guild = world.guild_json(server.id);
        guild["system_channel_id"] = json!(system_channel.map(|id| id.to_string()));
        world.emit(Some(server.id), "GUILD_DELETE", json!({ "id": server.id.to_string() }));
        world.emit(Some(server.id), "GUILD_CREATE", guild);
    });
}

#[test]
fn the_bot_says_hello_once_and_only_where_it_has_just_joined() {
    let mut war = War::new();
    let server = war.discord.server();
    let [closed, general, _] = ["rules", "general", "chat"].map(|name| server.add_channel(name));
    server.deny_bot(closed, perm::SEND);
    rejoin(&war, &server, Some(closed));
    let hello = war.discord.post_with(general, HELLO);
    assert_eq!(hello.body["flags"], 4096, "it must make no sound");

    let host = server.add_member("host");
    assert_holds(&host.press(general, "Start a campaign").text(), "Ask the server's owner");

    // Neither the same join once more, nor a restart, nor an outage makes another.
    rejoin(&war, &server, None);
    war.bot.restart();
    war.discord.with(|world| world.set_available(war.server.id, false));
    war.discord.with(|world| world.set_available(war.server.id, true));

    let last = war.discord.server();
    let [_, system] = ["general", "welcome"].map(|name| last.add_channel(name));
    rejoin(&war, &last, Some(system));
    war.discord.post_with(system, HELLO);
    assert_eq!(war.discord.statuses(POST).len(), 2);
    assert_eq!(war.count(HELLO), 0);
}
