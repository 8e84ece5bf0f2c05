//! Carrying a campaign on after its channel or its guild is lost.

use super::*;

fn export_by_dm(war: &War) -> Vec<u8> {
    war.until("SELECT status = 'paused' FROM campaigns");
    let export = accepted(war.gm.slash(war.gm.dm, "/campaign export"));
    export.messages.iter().flat_map(|message| &message.files).next().unwrap().1.clone()
}

#[test]
fn after_a_deleted_channel_a_dm_order_is_taken_only_by_the_war_that_goes_on() {
    let war = War::started();
    accepted(war.ann.slash(war.channel, "/campaign use"));
    war.discord.with(|world| world.delete_channel(war.channel));
    let (file, order) = (export_by_dm(&war), || war.ann.slash(war.ann.dm, "/move to:Hamlet"));
    assert_holds(&order().text(), "has lost its channel");
    let new = war.server.add_channel("new");
    accepted(war.gm.upload(new, "/campaign import file:war.json", &file).wait());
    accepted(order());
    assert_holds(&war.gm.slash(new, "/gm orders").text(), "Hamlet");
}

#[test]
fn a_guild_that_removed_the_bot_takes_no_orders_and_offers_the_import_of_another_host() {
    let war = War::started();
    let (other, order) = (war.discord.server(), || war.ann.slash(war.ann.dm, "/move to:Hamlet"));
    let (new, host) = (other.add_channel("new"), other.add_member("host"));
    other.give_new_role(&host, "Staff", perm::MANAGE_GUILD);
    war.server.remove_bot();
    accepted(host.upload(new, "/campaign import file:war.json", &export_by_dm(&war)).wait());
    assert_holds(&order().text(), &format!("<#{new}>"));
    accepted(war.ann.press(war.ann.dm, "DMs to The Ford"));
    accepted(order());
    assert_holds(&host.slash(new, "/gm orders").text(), "Hamlet");
}
