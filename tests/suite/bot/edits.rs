//! DMs that are edited, and updates that are no edits.

use super::*;

impl War {
    /// The answers to Ann's edits, once all that she has sent has been answered.
    fn answers_to_edits(&self, messages: &[u64]) -> Vec<String> {
        let last = self.ann.write("move nowhere");
        self.ann.receipt(last);
        let request =
            |post: &Message| post.body["nonce"].as_str()?.strip_suffix("-0")?.parse().ok();
        let is_edit = |id: u64| id > messages[0] && id < last && !messages.contains(&id);
        let posts = self.discord.posts(self.ann.dm).into_iter();
        let answers = posts.filter(|post| request(post).is_some_and(is_edit));
        answers.map(|post| post.text()).filter(|text| !text.contains("nowhere")).collect()
    }
}

#[test]
fn edits_in_quick_succession_act_in_order_and_once_each() {
    let war = War::started();
    war.discord.with(|world| world.repeats = 4);
    let sent = war.ann.write("move atlantis");
    for text in ["move market", "move shrine", "move hamlet"] {
        war.ann.edit(sent, text);
    }
    let answers = war.answers_to_edits(&[sent]);
    assert_eq!(answers.len(), 3, "{answers:#?}");
    assert!(answers.iter().all(|text| text.starts_with('✅')), "{answers:#?}");
    assert_holds(&war.orders(&war.ann), "Hamlet");
    war.discord.assert_no_violations(&[]);
}

#[test]
fn a_pin_is_no_order_even_of_an_edited_message_after_a_restart() {
    let mut war = War::started();
    let (plain, edited) = (war.ann.write("move market"), war.ann.write("status"));
    war.ann.edit(edited, "map");
    assert_eq!(war.answers_to_edits(&[plain, edited]).len(), 1);
    accepted(war.ann.slash(war.channel, "/move to:Hamlet"));
    war.go_away();
    war.discord.with(|world| (world.nonces.clear(), world.windows.clear()));
    war.come_back();
    war.ann.update(plain);
    war.ann.update(edited);
    assert_eq!(war.answers_to_edits(&[plain, edited]).len(), 1);
    assert_holds(&war.orders(&war.ann), "Hamlet");
}

#[test]
fn an_edit_that_the_bot_missed_is_fetched_once() {
    let mut war = War::started();
    // It was written well before the gap.
    let sent = war.discord.with(|world| world.new_id()) - (300_000 << 22);
    war.execute(r#"UPDATE campaigns SET desk = json_set(desk, '$.turn_opened', 0, '$.clocks[0].opened', 0)"#);
    war.ann.write_as(sent, "move market");
    assert!(war.ann.receipt(sent).text().starts_with('✅'));
    war.go_away();
    war.ann.edit(sent, "move hamlet");
    for _ in 0..2 {
        war.discord.with(|world| (world.nonces.clear(), world.windows.clear()));
        war.come_back();
        war.discord.post_with(war.ann.dm, "while the bot was away");
        assert_eq!(war.answers_to_edits(&[sent]).len(), 1);
        assert_holds(&war.orders(&war.ann), "Hamlet");
    }
}

#[test]
fn an_edit_after_the_close_does_not_reach_the_next_turn() {
    let war = War::started();
    let sent = ["move market", "move atlantis"].map(|text| war.ann.write(text));
    war.ann.receipt(sent[1]);
    war.gm("/gm close");
    sent.iter().for_each(|id| war.ann.edit(*id, "rest"));
    let answers = war.answers_to_edits(&sent);
    assert!(answers.len() == 2 && answers.iter().all(|it| it.starts_with('⚠')), "{answers:#?}");
    assert_holds(&war.orders(&war.ann), "None yet");
}
