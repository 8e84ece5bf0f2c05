//! Files that are attached to DMs.

use super::*;

const CLUB: &[u8] = include_bytes!("../../scripts/medieval/lists/club.ods");
const TWO: &[u8] = include_bytes!("../../scripts/medieval/lists/two-armies.xlsx");

#[track_caller]
fn assert_answer(user: &User, message: u64, words: &[&str]) {
    let text = user.receipt(message).text();
    assert!(words.iter().all(|words| text.contains(words)), "{text}");
}

#[test]
fn a_list_is_bought_from_a_dm_even_if_the_bot_was_away() {
    let mut war = War::new();
    war.gm("/campaign create scenario:roses");
    accepted(war.ann.slash(war.channel, "/join side:York"));
    accepted(war.bob.slash(war.channel, "/join side:Lancaster"));
    war.gm("/campaign start");
    war.settle();
    let ann = &war.ann;
    assert_answer(ann, ann.attach("", "York.ODS", CLUB), &["accepted", "costs **30**"]);
    assert_answer(ann, ann.attach("ready", "York.ods", CLUB), &["accepted", "Only the file"]);
    assert_answer(ann, ann.attach("", "both.xlsx", TWO), &["Which sheet"]);
    war.go_away();
    let missed = war.ann.attach("York", "both.xlsx", TWO);
    war.come_back();
    assert_answer(&war.ann, missed, &["accepted", "costs **16**", "was away"]);
}

#[test]
fn a_file_that_cannot_be_used_is_answered_and_its_words_are_still_orders() {
    let war = War::started();
    let ann = &war.ann;
    assert_answer(ann, ann.attach("", "list.csv", b"a"), &["tsuke takes none"]);
    assert_answer(ann, ann.attach("", "map.png", b"a"), &["that kind of file"]);
    for name in ["list.csv", "map.png"] {
        assert_answer(ann, ann.attach("rest", name, b"a"), &["✅", "Your file was not read"]);
    }
}
