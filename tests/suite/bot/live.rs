//! Messages that are edited in place, and what makes a sound.

use super::*;

fn sounds(war: &War, user: &User) -> usize {
    war.discord.posts(user.dm).iter().filter(|post| !post.is_silent()).count()
}

#[test]
fn every_tap_changes_the_one_card_and_the_next_turn_takes_its_buttons() {
    let war = War::started();
    let (first, edits) = (war.card(&war.ann), war.discord.statuses(EDIT).len());
    for town in ["Market", "Hamlet", "Market"] {
        war.ann.press(war.ann.dm, town);
        let card = war.card(&war.ann);
        assert_holds(&card.text(), &format!("to **{town}**"));
        assert!(card.id == first.id && card.files[0].1 != first.files[0].1, "no arrow");
    }
    // A starved tap can outlast its hold, but not all three.
    assert!(war.discord.statuses(EDIT).len() < edits + 3, "the outbox sent what taps had shown");
    let marching = war.card(&war.ann);
    war.ann.press(war.ann.dm, "Ready");
    assert_eq!(war.card(&war.ann).files, marching.files);

    war.bob.press(war.bob.dm, "Ready");
    war.day(2);
    for user in [&war.ann, &war.bob] {
        assert_holds(&war.card(user).text(), "**Day 2** closes");
        assert_eq!((war.discord.posts(user.dm).len(), sounds(&war, user)), (2, 2));
    }
    assert!(war.discord.posts(war.channel).iter().all(Message::is_silent));
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_typed_order_gets_a_silent_line_and_changes_the_card() {
    let war = War::started();
    let first = war.card(&war.ann);
    let receipt = war.ann.receipt(war.ann.write("move Market"));
    assert!(receipt.is_silent() && receipt.text().lines().count() <= 2, "{}", receipt.text());
    let card = war.card(&war.ann);
    assert_holds(&card.text(), "to **Market**");
    assert_eq!(card.id, first.id);

    war.ann.receipt(war.ann.write("orders"));
    let brought = war.card(&war.ann);
    assert!(brought.id > receipt.id && brought.is_silent());
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_letter_stays_on_the_card_through_taps() {
    let war = War::started();
    accepted(war.bob.slash(war.channel, "/letter to:ann text:Yield the ford."));
    war.gm("/gm close");
    war.settle();
    for label in ["Market", "Status", "My orders", "Map", "My orders"] {
        war.ann.press(war.ann.dm, label);
        assert_holds(&war.card(&war.ann).text(), "Yield the ford.");
    }
    assert_eq!(war.discord.posts(war.ann.dm).len(), 2);
}

#[test]
fn the_clock_is_one_post_and_the_head_is_in_one_that_is_never_edited() {
    let war = War::started();
    let clock = war.day(1);
    accepted(war.ann.slash(war.channel, "/ready"));
    assert_eq!(war.discord.post_with(war.channel, "Ready: ann").id, clock.id);
    accepted(war.ann.slash(war.channel, "/unready"));
    assert_eq!(war.discord.post_with(war.channel, "Waiting for: ann and bob").id, clock.id);
    accepted(war.bob.slash(war.channel, "/ready"));
    assert_eq!(war.today(), 1);
    war.gm("/gm close");
    war.settle();
    assert_eq!((war.count("** closes"), war.count("Log head")), (1, 2));
    let posts = war.discord.posts(war.channel);
    assert!(posts.iter().all(|post| post.edits == 0 || !post.text().contains("Log head")));
}

#[test]
fn edits_that_pile_up_leave_as_one() {
    let war = War::with(&[("GUNBAI_COMMANDS_PER_SECOND", "1000")]);
    war.create(war.channel, "24h", 6);
    war.settle();
    // The first edit waits for as long as the joins take.
    war.execute("INSERT INTO gone SELECT channel FROM campaigns");
    for _ in 0..4 {
        accepted(war.ann.slash(war.channel, "/join side:Prince role:leader"));
        accepted(war.ann.slash(war.channel, "/leave"));
    }
    accepted(war.bob.slash(war.channel, "/join side:Lord role:leader"));
    war.execute("DELETE FROM gone");
    accepted(war.ann.slash(war.channel, "/join side:Prince role:leader"));
    war.settle();
    let lobby = war.discord.posts(war.channel);
    assert!(lobby.len() == 1 && (1..=2).contains(&lobby[0].edits), "{lobby:#?}");
    assert!(lobby[0].text().contains("(ann)") && lobby[0].text().contains("(bob)"));
}

#[test]
fn a_message_that_is_gone_or_too_old_to_edit_is_posted_again() {
    let war = War::started();
    let (clock, card) = (war.day(1), war.card(&war.bob));
    war.discord.with(|world| world.messages.retain(|message| message.id != clock.id));
    accepted(war.ann.slash(war.channel, "/ready"));
    assert!(war.discord.post_with(war.channel, "Ready: ann").id > clock.id);
    war.settle();

    war.discord.fail(EDIT, Fault::TooOld, 1);
    accepted(war.bob.slash(war.channel, "/move to:Ford"));
    let again = war.card(&war.bob);
    assert!(again.id > card.id && again.is_silent() && !again.files.is_empty());
    assert_holds(&again.text(), "to **Ford**");
    war.discord.assert_no_violations(&[10008]);
}

#[test]
fn the_card_catches_up_with_a_tap_whose_answer_died_with_the_process() {
    let mut war = War::started();
    let first = war.card(&war.ann);
    war.discord.fail(
        "PATCH /webhooks/*/*/messages/@original",
        Fault::SlowUpload(Duration::from_secs(60)),
        1,
    );
    war.ann.tap(war.ann.dm, "Market", |item| {
        item["label"].as_str().is_some_and(|it| it.contains("Market"))
    });
    war.discord.await_faults();
    war.bot.kill();
    war.bot.restart();
    let card = war.card(&war.ann);
    assert_holds(&card.text(), "to **Market**");
    assert_eq!(card.id, first.id);
}

#[test]
fn someone_who_leaves_keeps_no_card() {
    let war = War::started();
    accepted(war.ann.slash(war.channel, "/leave"));
    war.settle();
    assert_eq!((war.cards(&war.ann).len(), war.cards(&war.bob).len()), (0, 1));
}

#[test]
fn a_button_that_cannot_be_taken_back_asks_first() {
    let war = War::started();
    accepted(war.ann.slash(war.channel, "/draw"));
    let question = war.bob.press(war.channel, "Agree to a draw");
    assert_holds(&question.text(), "ends the war at once");
    assert!(question.is_ephemeral() && war.holds("SELECT status = 'running' FROM campaigns"));
    accepted(war.bob.press(war.channel, "Yes"));
    assert!(war.holds("SELECT status = 'ended' FROM campaigns"));
    war.settle();
    assert_eq!(war.number("SELECT COUNT(*) FROM live"), 0);
}
