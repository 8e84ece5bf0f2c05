//! Files on a slow line.

use super::*;

const NEVER: Fault = Fault::SlowUpload(Duration::from_secs(3600));
const EDIT: &str = "PATCH /webhooks/*/*/messages/@original";

#[test]
fn an_answer_with_a_file_is_deferred_and_stays_private() {
    let war = War::started();
    war.discord.fail("POST /interactions/*/*/callback", NEVER, 1);
    for (user, channel, line) in [
        (&war.ann, war.channel, "/map"),
        (&war.ann, war.ann.dm, "/map"),
        (&war.gm, war.channel, "/campaign export"),
    ] {
        let reply = accepted(user.slash(channel, line));
        assert_eq!((reply.kind, reply.messages[0].files.len()), (5, 1), "{line}");
        assert_eq!(reply.is_ephemeral(), channel == war.channel, "{line}");
    }
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_menu_with_a_map_still_takes_the_place_of_the_one_that_was_pressed() {
    let war = War::new();
    let War { ann, channel, .. } = &war;
    war.gm("/campaign create scenario:roses turn:24h");
    accepted(ann.slash(*channel, "/join side:York"));
    accepted(war.bob.slash(*channel, "/join side:Lancaster"));
    war.gm("/campaign start");
    accepted(ann.press(ann.dm, "Take the ready-made army"));
    let panel = ann.slash(*channel, "/orders").messages.remove(0);
    let menu = ann.press(*channel, "1 Household");
    assert_eq!((menu.messages[0].id, menu.messages[0].files.len()), (panel.id, 1));
    assert!(menu.is_ephemeral());
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_file_that_cannot_get_through_is_left_out_and_blocks_nothing() {
    let war = War::started();
    let War { ann, bob, discord, .. } = &war;
    discord.fail(EDIT, NEVER, 1);
    discord.fail(&format!("POST /channels/{}/messages", bob.dm), NEVER, 1);
    let (answer, typed) = (ann.send(war.channel, "/map"), bob.write("map"));
    discord.await_faults();
    discord.fail(&format!("POST /channels/{}/messages", ann.dm), NEVER, 2);
    war.gm("/gm close");
    for message in [answer.wait().messages.remove(0), bob.receipt(typed)] {
        assert!(message.files.is_empty());
        assert_holds(&message.text(), "A file is left out");
    }
    assert_holds(&discord.post_with(ann.dm, "**Day 2** closes").text(), "A file is left out");
    war.gm("/gm close");
    assert_eq!(discord.post_with(ann.dm, "**Day 3** closes").files.len(), 1);
    discord.assert_no_violations(&[]);
}

#[test]
fn an_upload_is_given_longer_than_other_requests() {
    let war = War::started();
    war.discord.fail(EDIT, Fault::SlowUpload(Duration::from_millis(15_200)), 1);
    assert_eq!(war.ann.slash(war.channel, "/map").messages[0].files.len(), 1);
}
