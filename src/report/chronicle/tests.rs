use super::*;
use crate::rules::seam::Seat;
use crate::text;

/// A war in which every string is `words`.
fn war(words: &str, turns: usize) -> Chronicle {
    let s = || words.to_owned();
    let card = Card::new(s()).line(s()).field(s(), [s()]).footer(s());
    let turn = Turn {
        title: s(),
        map: Some(Drawing { svg: "<svg/>".into(), caption: s() }),
        cards: vec![
            (Told::All, card.clone()),
            (Told::Only(s()), card.clone()),
            (Told::Nobody, card),
        ],
        orders: vec![Order { giver: s(), text: s() }],
        acts: vec![s()],
        letters: vec![Letter { from: s(), to: s(), text: s() }],
    };
    let player =
        Player { title: s(), name: s(), luck: LuckTotal { throws: 1, expected: 500, got: 1000 } };
    Chronicle {
        name: s(),
        about: s(),
        outcome: s(),
        story: s(),
        epilogue: s(),
        sides: vec![Side { name: s(), colour: 0, won: true, players: vec![player] }],
        turns: vec![turn; turns],
        seed: s(),
        commitment: s(),
        head: s(),
    }
}

#[test]
fn names_stay_text_everywhere() {
    let hostile = html(&war(&text::typed("\"><script>**x**&lt;\u{202E}"), 2));
    assert_eq!(
        hostile.replace("&quot;&gt;&lt;script&gt;**x**&amp;lt;", "Ann"),
        html(&war("Ann", 2))
    );
    let emoji = "🐉".repeat(100);
    assert!(html(&war(&emoji, 1)).contains(&format!("<h1><bdi>{emoji}</bdi></h1>")));
}

#[test]
fn marks_become_styles_and_dates() {
    let line =
        format!("{} {} {}", text::bold(text::italic("a")), text::block("b"), text::moment(86_400));
    assert_eq!(markup::styled(&line).0, "<i><b>a</b></i> <samp>b</samp> 2 January 1970, 00:00 UTC");
}

#[test]
fn small_print_ends_with_its_line_and_a_die_keeps_its_number() {
    let lines = format!("{}\nb", text::small(format!("{} a", text::die(4))));
    let small = |inner: &str| format!("<span class=\"small\">{inner}</span>");
    let wanted = format!("{}{}\nb", small("<span class=\"die\">4</span>"), small(" a"));
    assert_eq!(markup::styled(&lines).0, wanted);
}

#[test]
fn secrets_say_who_knew_and_notes_run_together() {
    let note = |told: Told, line: &str| (told, Card::note(line));
    let lion = || Told::Only("Lion".into());
    let cards = vec![
        note(lion(), "one"),
        note(lion(), "two"),
        note(Told::Nobody, "three"),
        note(Told::All, "four"),
    ];
    let page =
        html(&Chronicle { turns: vec![Turn { cards, ..Turn::default() }], ..Chronicle::default() });
    assert!(page.contains("Told only to <bdi>Lion</bdi></small><p>one</p><p>two</p></div>"));
    assert!(page.contains("Nobody knew</small><p>three</p></div><div class=\"card\"><p>four</p>"));
    assert!(!page.contains("Check the dice") && !page.contains("Luck against"));
}

#[test]
fn the_luckiest_come_first() {
    let player = |title: &str, throws: &[u16]| {
        let mut luck = LuckTotal::default();
        throws.iter().for_each(|&got| luck.add(Luck { seat: Seat(0), expected: 600, got }));
        Player { title: title.into(), name: String::new(), luck }
    };
    let players =
        vec![player("Ann", &[0, 0]), player("Bob", &[1000, 1000, 1000]), player("Cy", &[])];
    let page = html(&Chronicle {
        sides: vec![Side { players, ..Side::default() }],
        ..Chronicle::default()
    });
    assert!(
        page.find("Bob</bdi></span><b>+1.2").unwrap()
            < page.find("Ann</bdi></span><b>−1.2").unwrap()
    );
    assert!(page.contains("Got 3.0 where the odds gave 1.8, in 3 throws"));
    assert_eq!(page.matches("class=\"scale\"").count(), 2);
}

#[test]
fn a_long_war_loses_maps_before_words() {
    let mut war = war("Ann", 1000);
    for (day, turn) in war.turns.iter_mut().enumerate() {
        turn.map = Some(Drawing { svg: "x".repeat(20_000), caption: format!("day {day}") });
    }
    let page = html(&war);
    assert!((MAX_BYTES * 3 / 4..MAX_BYTES).contains(&page.len()), "{}", page.len());
    assert!(
        page.contains("alt=\"day 0\"")
            && page.contains("alt=\"day 999\"")
            && page.contains("of the 1000 maps")
    );
    assert_eq!(page.matches("Nobody knew").count(), 1000);
    assert!(!page.contains("Left out"));
}

#[test]
fn a_wordy_war_keeps_its_orders_and_says_what_it_left_out() {
    let page = html(&war(&"\"".repeat(90), MAX_BYTES / 4000));
    assert!(page.len() < MAX_BYTES, "{}", page.len());
    assert!(
        page.contains("Left out here for room: 97 turns.")
            && page.contains("more of this turn's entries")
    );

    let page = html(&war(&"word ".repeat(150), 1000));
    assert!(page.len() < MAX_BYTES, "{}", page.len());
    assert_eq!(page.matches("Secret orders (1)").count(), 1000);
}

fn said(speaker: &str, words: &str) -> (Told, Card) {
    let card = Card::new(text::faces::speaker(speaker, None)).line(text::prose(text::typed(words)));
    (Told::All, card.footer("In Sakai"))
}

fn of_passages(passages: Vec<(Told, Card)>) -> Saga {
    Saga { chapters: vec![Chapter { passages, ..Chapter::default() }], ..Saga::default() }
}

#[test]
fn prose_keeps_its_style_and_makes_no_tag_of_its_own() {
    let shown = |words: &str| markup::paragraph(markup::styled(&text::prose(words))).0;
    assert_eq!(
        shown("__a__ ~~b~~\n<i onclick=x> [c](https://d.example)"),
        "<p><u>a</u> <s>b</s>\n&lt;i onclick=x&gt; c (https://d.example)</p>"
    );
    assert_eq!(
        shown("# a\n> **b**\n3. c"),
        "<div class=\"p\"><div class=\"prose\"><h6 class=\"size1\">a</h6>\
         <blockquote><b>b</b></blockquote><ul><li value=\"3\" class=\"in0\">c</li></ul></div></div>"
    );
}

#[test]
fn a_best_line_is_short_in_character_and_neither_erased_nor_hidden() {
    let long = format!("{} And so we ride at dawn.", "Listen to me well, all of you. ".repeat(9));
    let saga = of_passages(vec![
        said("Ann", "[erased 12ab] and some more words."),
        said("Bob", "((back in ten minutes, all))"),
        said("Cy", "The traitor is ||the old steward||."),
        said("Di", "Yes."),
        said("Ed", &long),
    ]);
    let best = quotes::best(&[Turn::default()], &saga, 5);
    assert_eq!(best.iter().map(|it| &*it.words).collect::<Vec<_>>(), ["And so we ride at dawn."]);
}

#[test]
fn a_talkative_war_stays_within_its_bytes_and_holds_a_portrait_once() {
    let name = format!("{}.png", "a".repeat(32));
    let (told, mut card) = said("Ann", &"\"".repeat(330));
    card.title = text::faces::speaker("Ann", Some(&name));
    let mut saga = of_passages(vec![(told, card.clone()); 1200]);
    saga.chapters = vec![saga.chapters.remove(0); 4];
    saga.last_words = vec![card; 400];
    saga.pictures.insert(name, "data:image/png;base64,FACE".into());
    let page = html_with(&war("Bob", 4), &saga);
    assert!((MAX_BYTES * 3 / 4..MAX_BYTES).contains(&page.len()), "{}", page.len());
    assert_eq!(page.matches("base64,FACE").count(), 1);
    assert_eq!(page.matches("more of this turn's entries").count(), 4);
}
