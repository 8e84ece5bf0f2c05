//! Commands, buttons, forms, files and DM text.

use super::*;

#[test]
fn names_are_suggested_and_a_public_button_answers_in_private() {
    let war = War::started();
    let War { ann, channel, .. } = &war;
    assert_eq!(ann.suggestions(ann.dm, "/move to:ham").first().map(String::as_str), Some("Hamlet"));

    let opened = ann.press(*channel, "My orders");
    assert!(opened.is_ephemeral() && opened.kind != 7);
    assert!(!war.bob.sees().contains(&opened.text()));
    assert!(accepted(ann.slash(*channel, "/roll dice:2d6")).messages.len() <= 2);
    war.discord.post_with(*channel, "🎲");
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_long_story_from_a_form_is_split_and_stays_text() {
    let war = War::started();
    // A form cannot follow a deferral, which a slow machine may bring about.
    let form = (0..10)
        .map(|_| war.gm.slash(war.channel, "/gm post"))
        .find(|reply| reply.kind == 9)
        .unwrap();
    let story = format!("@everyone <@{}> [a](https://b.c) {}fin", war.ann.id, "*".repeat(3900));
    accepted(war.gm.submit(war.channel, &form, &[&story]));
    war.discord.post_with(war.channel, "fin");
    let said: String = war.discord.posts(war.channel).iter().map(Message::text).collect();
    assert_eq!(said.matches("\\*").count(), 3900);
    assert!(
        !said.contains("@everyone")
            && !said.contains(&format!("<@{}>", war.ann.id))
            && !said.contains("](")
    );
    war.discord.assert_no_violations(&[]);
}

#[test]
fn hosting_takes_a_right_and_the_bots_missing_permissions_are_named() {
    let war = War::with(&[("GUNBAI_GM_ROLE", "Umpire")]);
    let War { ann, channel, server, .. } = &war;
    let create = || ann.slash(*channel, "/campaign create scenario:tsuke").text();
    assert_holds(&create(), "Manage Server");
    server.give_new_role(ann, "umpire", 0);
    server.deny_bot(*channel, perm::EMBED | perm::ATTACH);
    assert_holds(&create(), "**Embed Links** and **Attach Files**");
    server.deny_bot(*channel, 0);
    server.permit_bot(perm::MANAGE_CHANNELS);
    create();
    accepted(ann.slash(*channel, "/join side:Prince role:leader"));
    accepted(war.bob.slash(*channel, "/join side:Lord role:leader"));
    assert_holds(&ann.slash(*channel, "/campaign start").text(), "**Manage Roles**");
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let war = War::new();
    let reply = war
        .gm
        .upload(war.channel, "/campaign create file:big.toml", &vec![b'#'; (1 << 20) + 1])
        .wait();
    assert_holds(&reply.text(), "The limit is 1 MiB");
    let reply = war
        .gm
        .upload(war.channel, "/campaign import file:big.json", &vec![b' '; (10 << 20) + 1])
        .wait();
    assert_holds(&reply.text(), "The limit is 10 MiB");
}

#[test]
fn what_is_delivered_twice_acts_and_is_answered_once() {
    let war = War::started();
    war.discord.with(|world| world.repeats = 3);
    war.gm("/status");
    war.gm("/gm close");
    let written = war.ann.write("move hamlet");
    war.ann.receipt(written);
    war.settle();
    assert_eq!([war.count("**Day 2** closes"), war.count("**Day 3** closes")], [1, 0]);
    let receipts =
        war.discord.posts(war.ann.dm).into_iter().filter(|post| post.text().starts_with('✅'));
    assert_eq!(receipts.count(), 1);
    war.discord.assert_no_violations(&[]);
}

#[test]
fn an_answer_gets_through_a_5xx_or_a_dropped_reply_and_else_comes_by_dm() {
    let war = War::started();
    for fault in [Fault::Status(502), Fault::Dropped, Fault::Limited(Duration::from_millis(50))] {
        war.discord.fail("POST /interactions/*/*/callback", fault, 1);
        assert_eq!(accepted(war.ann.slash(war.channel, "/move to:Hamlet")).messages.len(), 1);
    }
    war.discord.assert_no_violations(&[]);
    war.discord.with(|world| world.answer_within = Some(Duration::ZERO));
    war.ann.send(war.channel, "/move to:Market");
    assert_holds(&war.discord.post_with(war.ann.dm, "This answer is late").text(), "Market");
}

#[test]
fn the_receipt_for_typed_text_outlasts_a_bad_spell() {
    let war = War::started();
    war.discord.fail(POST, Fault::Status(502), 3);
    war.discord.fail(POST, Fault::Dropped, 1);
    war.discord.fail(POST, Fault::Limited(Duration::from_millis(6200)), 1);
    let before = war.discord.posts(war.ann.dm).len();
    assert_holds(&war.ann.receipt(war.ann.write("move hamlet")).text(), "Hamlet");
    let refused = war.ann.write("move atlantis");
    assert!(war.ann.receipt(refused).text().starts_with('⚠'));
    assert_eq!(war.discord.posts(war.ann.dm).len(), before + 2);
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_locked_database_defers_the_receipt_in_private_and_loses_nothing() {
    let war = War::started();
    let lock = war.runtime.block_on(war.store.write()).unwrap();
    let pending = war.ann.send(war.channel, "/move to:Hamlet");
    let deferral = pending.acknowledged();
    assert!(deferral.kind == 5 && deferral.is_ephemeral());
    war.runtime.block_on(lock.commit()).unwrap();
    // A machine so slow that the bot gave up waiting gets a clear refusal, and the order is sent
    // again.
    if pending.wait().text().contains("could not use its database") {
        accepted(war.ann.slash(war.channel, "/move to:Hamlet"));
    }
    assert_holds(&war.ann.slash(war.ann.dm, "/orders").text(), "Hamlet");
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_flood_is_slowed_with_a_message_and_nobody_else_notices() {
    let war = War::started();
    let flood: Vec<_> = (0..150).map(|_| war.ann.send(war.channel, "/roll")).collect();
    let other = accepted(war.bob.slash(war.channel, "/move to:Ford"));
    assert!(!other.text().contains("fast"));
    let refused =
        flood.iter().map(|it| it.wait()).filter(|reply| reply.text().contains("too much too fast"));
    assert!(refused.inspect(|reply| assert!(reply.is_ephemeral())).count() >= 50);
    war.discord.assert_no_violations(&[]);
}

#[test]
fn orders_that_arrive_together_count_in_the_order_that_they_were_sent() {
    let war = War::started();
    war.discord.fail(POST, Fault::Status(502), 2);
    let places = ["market", "shrine", "market", "shrine", "hamlet"];
    let written = places.map(|place| war.ann.write(&format!("move {place}")));
    assert!(written.map(|id| war.ann.receipt(id).id).is_sorted());
    war.gm("/gm close");
    war.settle();
    assert_holds(&war.ann.sees(), "Genzo");
    war.discord.assert_no_violations(&[]);
}
