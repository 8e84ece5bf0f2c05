//! The work and the words of the largest scenarios, by count.

use super::{LORD, PRINCE, close, edit, order, started};
use crate::rules::dice::{CUT_SHORT, Cause, Dice, FastRng};
use crate::rules::seam::{Actor, Audience, Card, Command, Record, Rules, Step, Viewer};
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::play::allowance::{MAX_BLOWS, MAX_FIGHTS, OWN_BLOWS};
use crate::rules::tsuke::state::{Fights, MAX_NAMED, MAX_UNDER_WAY, Team};
use crate::text::plain;

const TOUGH: &str = "body=999,damage=1";

fn entries(count: usize, entry: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| format!("{{{}}},", entry(n))).collect()
}

/// Both leaders, with so many bodyguards, at T0x.
fn cast(guards: [usize; 2], stats: &str) -> String {
    let side = |((side, leader), guards)| {
        let rest = format!(r#"side="{side}",at="T0x",{stats}"#);
        format!(r#"{{name="{leader}",leader=true,{rest}}},"#)
            + &entries(guards, |n| format!(r#"name="{side}{n}x",{rest}"#))
    };
    [("Prince", "Yotaro"), ("Lord", "Kenshin")].into_iter().zip(guards).map(side).collect()
}

/// A war in which nobody withdraws. Every road leads to T0x.
fn war(towns: usize, each: &str, cast: &str, more: &str) -> Tsuke {
    let places = entries(towns - 1, |n| format!(r#"name="T{}x",{each}"#, n + 1));
    let roads = entries(towns - 1, |n| format!(r#"between=["T0x","T{}x"]"#, n + 1));
    let text = format!(
        "name = \"Large\"\nrules = \"tsuke\"\ntowns = [{{name=\"T0x\",capital=true}},{places}]\n\
         roads = [{roads}]\ncharacters = [{cast}]\n{more}\n[stance]\nwithdraw_body = 0\n\
         [options]\ntowns_to_win = 9999"
    );
    started(&text, 2)
}

fn ford(cast: &str, more: &str) -> Tsuke {
    war(3, "gold=0", cast, more)
}

fn duel(unit: &str, target: &str) -> Command {
    Command::new("duel").with("unit", unit).with("target", target)
}

fn words<'a>(cards: impl IntoIterator<Item = &'a Card>) -> String {
    let text = |card: &Card| {
        let fields = card.fields.iter().map(|(_, body)| body);
        let parts = [&card.title].into_iter().chain(&card.lines).chain(fields);
        parts.map(|part| plain(part) + "\n").collect::<String>()
    };
    cards.into_iter().map(text).collect()
}

fn heard(record: &Record, to: Audience) -> String {
    words(record.events.iter().filter(|event| event.to == to).map(|event| &event.card))
}

fn refusal(game: &Tsuke, viewer: Viewer, command: &Command) -> String {
    Tsuke::read(&game.view(viewer), command).unwrap_err().to_string()
}

struct Counting {
    dice: FastRng,
    rolls: usize,
    cuts: usize,
}

impl Dice for Counting {
    fn pick(&mut self, len: usize, cause: Cause) -> usize {
        *if cause == CUT_SHORT { &mut self.cuts } else { &mut self.rolls } += 1;
        self.dice.below(len)
    }
}

/// Closes a window, whose words must be few.
fn counted_close(game: &mut Tsuke) -> (Counting, Record) {
    let mut dice = Counting { dice: FastRng::new(1), rolls: 0, cuts: 0 };
    let mut record = Record::default();
    game.close(game.windows()[0].id, &mut Step::new(&mut dice, &mut record, 60));
    assert!(words(record.events.iter().map(|event| &event.card)).len() < 100_000);
    for to in [Audience::All, Team::Prince.audience(), Team::Lord.audience(), Audience::Seat(LORD)]
    {
        assert!(heard(&record, to).len() < 30_000, "{to:?}");
    }
    (dice, record)
}

fn assert_views_are_small(game: &Tsuke) {
    for viewer in [Viewer::Seat(PRINCE), Viewer::Gm] {
        let view = game.view(viewer);
        assert!(words(&Tsuke::status(&view)).len() < 30_000);
        assert!(Tsuke::brief(&view).concat().len() < 5_000);
        assert!(words(&Tsuke::odds(&view, &Command::new("odds"))).len() < 4_000);
        assert!(Tsuke::map(&view, None).unwrap().svg.len() < 1 << 20);
        assert!(Tsuke::menu(&view).len() < 1_000);
    }
}

#[test]
fn a_duel_of_500_a_side_is_broken_off_and_can_be_taken_up_again() {
    let mut game = ford(&cast([499, 499], TOUGH), "");
    assert_views_are_small(&game);
    for day in 1..=2 {
        order(&mut game, PRINCE, &duel("Yotaro", "Kenshin"));
        let (dice, record) = counted_close(&mut game);
        assert_eq!((dice.rolls, dice.cuts, game.turn()), (2 * MAX_BLOWS, 1, day + 1));
        assert!(heard(&record, Audience::Seat(LORD)).starts_with("Duel at T0x\nNight falls"));
        assert!(!heard(&record, Audience::All).contains("Night falls"));
    }
    let wounds: u32 = game.board.people.iter().map(|it| it.stats.wounds()).sum();
    assert!(wounds as usize >= 2 * MAX_BLOWS);
}

#[test]
fn a_crowd_is_no_way_to_stop_a_short_duel() {
    let mut game = ford(&cast([0, 998], "body=10,damage=2"), "");
    order(&mut game, PRINCE, &duel("Yotaro", "Kenshin"));
    assert_eq!(counted_close(&mut game).0.cuts, 0);
    assert_eq!(game.outcome().unwrap().winners, [Team::Lord.side()]);
}

#[test]
fn a_long_duel_leaves_room_for_an_ordinary_one_and_takes_none_from_the_enemy() {
    let pair = |town: &str, stats: &str| {
        entries(2, |n| {
            let side = ["Prince", "Lord"][n];
            format!(r#"name="{side} of {town}",side="{side}",at="{town}",{stats}"#)
        })
    };
    let cast =
        cast([9, 9], TOUGH) + &pair("T1x", "body=20,damage=1") + &pair("T2x", "body=200,damage=1");
    let mut game = ford(&cast, "");
    order(&mut game, PRINCE, &duel("Yotaro", "Kenshin"));
    order(&mut game, PRINCE, &duel("Prince of T1x", "Lord of T1x"));
    order(&mut game, LORD, &duel("Lord of T2x", "Prince of T2x"));
    assert_eq!(counted_close(&mut game).0.cuts, 1);
    let slain = game.board.people.iter().filter(|it| !it.is_active());
    let mut places: Vec<_> =
        slain.filter_map(|it| Some(game.board.town(it.spot.town()?))).collect();
    places.dedup();
    assert_eq!(places, ["T1x", "T2x"]);
}

#[test]
fn a_duel_lasts_as_long_whatever_the_challenger_has_fought_in_secret() {
    let rounds_heard = |fights_ogre: bool| {
        let scout = format!(r#"{{name="Scout",side="Prince",at="T1x",{TOUGH}}}"#);
        let ogre = format!(r#"encounters = [{{name="Ogre",at="T1x",{TOUGH}}}]"#);
        let mut game = ford(&(cast([1, 1], TOUGH) + &scout), &ogre);
        close(&mut game, &mut FastRng::new(0));
        if fights_ogre {
            order(&mut game, PRINCE, &duel("Scout", "Ogre"));
        }
        order(&mut game, PRINCE, &duel("Yotaro", "Kenshin"));
        let (dice, record) = counted_close(&mut game);
        assert!(dice.cuts > usize::from(fights_ogre));
        heard(&record, Team::Lord.audience()).contains("500 rounds fought")
    };
    assert!(rounds_heard(true) && rounds_heard(false));
}

#[test]
fn a_live_duel_is_broken_off_too() {
    let mut game = ford(&cast([99, 99], TOUGH), "");
    game.board.options.fights = Fights::Live;
    order(&mut game, PRINCE, &duel("Yotaro", "Kenshin"));
    counted_close(&mut game);
    assert_views_are_small(&game);
    let rolls: Vec<_> = (0..MAX_BLOWS / 100).map(|_| counted_close(&mut game).0.rolls).collect();
    assert_eq!((rolls, game.turn()), (vec![200; MAX_BLOWS / 100], 2));
}

#[test]
fn of_hundreds_of_hostile_encounters_a_few_attack_each_day() {
    let beasts = entries(600, |n| format!(r#"name="B{n}x",at="T0x",hostile=true,{TOUGH}"#));
    let mut game = ford(&cast([9, 9], TOUGH), &format!("encounters = [{beasts}]"));
    let (dice, _) = counted_close(&mut game);
    let most = 2 * (MAX_BLOWS + (MAX_FIGHTS - 1) * OWN_BLOWS);
    assert!((most..=2 * most).contains(&dice.rolls), "{} dice for two sides", dice.rolls);
    assert_eq!(game.turn(), 2);
    assert_views_are_small(&game);
}

#[test]
fn odds_against_a_crowd_say_what_they_leave_out() {
    let game = ford(&cast([0, 100], "body=10,damage=2"), "");
    let view = game.view(Viewer::Seat(PRINCE));
    let all = words(&Tsuke::odds(&view, &Command::new("odds")));
    assert_eq!(all.matches("Duel with").count(), 12);
    assert!(all.contains("There are more."));

    let view = ford(&cast([20, 20], "body=10,damage=2"), "").view(Viewer::Seat(PRINCE));
    let one = words(&Tsuke::odds(&view, &Command::new("odds").with("target", "Kenshin")));
    let receipt = Tsuke::receipt(&view, &Tsuke::read(&view, &duel("Yotaro", "Kenshin")).unwrap());
    assert!(one.contains("too large to work out") && receipt.contains("too large to work out"));
}

#[test]
fn a_side_has_only_so_many_orders_and_marches_at_once() {
    let mut game = war(150, "garrison_prince=9,garrison_lord=9", &cast([0, 0], TOUGH), "");
    let march = |n: usize| Command::new("move").with("unit", format!("T{n}x")).with("to", "T149x");
    (1..=MAX_UNDER_WAY).for_each(|n| order(&mut game, PRINCE, &march(n)));
    let seat = Viewer::Seat(PRINCE);
    assert!(refusal(&game, seat, &march(101)).contains("100 orders and marches"));
    order(&mut game, PRINCE, &march(1).with("troops", 2));
    order(&mut game, PRINCE, &Command::new("rest"));
    assert_eq!(Tsuke::greedy(&game.view(seat), &mut FastRng::new(0)), None);
    for n in 1..=MAX_UNDER_WAY / 2 {
        order(&mut game, LORD, &Command::new("battle").with("target", format!("T{}x", 149 - n)));
    }
    assert_views_are_small(&game);
    let (dice, record) = counted_close(&mut game);
    assert!(dice.cuts == 0 && heard(&record, Audience::All).contains("… and "));
}

#[test]
fn marches_that_go_on_count_until_they_arrive() {
    let mut game = war(150, "garrison_prince=9", &cast([0, 0], TOUGH), "");
    edit(&mut game, "Yotaro", "at", "T149x");
    let march = |n: usize| {
        let to = format!("T{}x", n + 1);
        Command::new("move").with("unit", format!("T{n}x")).with("to", to)
    };
    (1..=MAX_UNDER_WAY).for_each(|n| order(&mut game, PRINCE, &march(n)));
    close(&mut game, &mut FastRng::new(0));
    assert!(refusal(&game, Viewer::Seat(PRINCE), &march(120)).contains("under way"));
    close(&mut game, &mut FastRng::new(0));
    order(&mut game, PRINCE, &march(120));
}

#[test]
fn the_largest_province_has_small_menus_and_every_town_can_be_named() {
    let mut game = war(5_000, "garrison_prince=20", &cast([499, 499], TOUGH), "");
    assert_views_are_small(&game);
    let view = game.view(Viewer::Seat(PRINCE));
    assert_eq!(Tsuke::suggest(&view, &Command::new("move"), "to").len(), 4_999);
    assert!(Tsuke::offers(&view).len() < 6_000);

    let towns: Vec<_> = (1..=MAX_NAMED + 1).map(|n| format!("T{n}x")).collect();
    let recall = |towns: &str| Command::new("rest").with("recall", towns);
    assert!(refusal(&game, Viewer::Seat(PRINCE), &recall(&towns.join(","))).contains("at most 30"));
    edit(&mut game, "T7x", "garrison_prince", "1");
    order(&mut game, PRINCE, &recall("all"));
    counted_close(&mut game);
    assert_eq!(game.board.troops_with(game.board.leaders[0]), 20 * MAX_NAMED as u32 * 9 / 10);
}

#[test]
fn a_hoard_changes_hands_in_a_line_and_cannot_be_made_to_grow() {
    let items = r#""Coin","#.repeat(30_000);
    let more = format!(
        "items = [{{name=\"Coin\"}}]\nencounters = [\
         {{name=\"Miser\",at=\"T0x\",gift=true,items=[{items}]}},\
         {{name=\"Dragon\",at=\"T1x\",hostile=true,items=[{items}]}}]"
    );
    let mut game = ford(&cast([1, 0], TOUGH), &more);
    let (_, record) = counted_close(&mut game);
    assert!(heard(&record, Audience::Seat(PRINCE)).contains("Coin and 29985 more"));
    assert_views_are_small(&game);
    let saved = serde_json::to_string(&game).unwrap();
    assert!(saved.len() < 1 << 20);
    let mut stored: serde_json::Value = serde_json::from_str(&saved).unwrap();
    assert!(serde_json::from_value::<Tsuke>(stored.clone()).unwrap().board == game.board);
    stored["board"]["things"] = serde_json::to_value(&game.board.items).unwrap();
    assert!(serde_json::from_value::<Tsuke>(stored).unwrap().board == game.board);

    let grant = Command::new("grant").with("to", "Kenshin");
    assert!(refusal(&game, Viewer::Gm, &grant.clone().with("item", "Coin")).contains("2000 items"));
    let gold = Tsuke::read(&game.view(Viewer::Gm), &grant.with("gold", 1)).unwrap();
    game.apply(Actor::Gm, &gold, &mut Step::unwatched(&mut FastRng::new(0)));
    let spawn = Command::new("spawn").with("encounter", "Dragon").with("at", "T2x");
    assert!(refusal(&game, Viewer::Gm, &spawn).contains("too much text"));
}

#[test]
fn a_secret_that_names_someone_again_and_again_tells_of_them_once() {
    let more = format!(
        "encounters = [{{name=\"Hermit\",at=\"T1x\"}},{{name=\"Gossip\",at=\"T0x\",price={{}},\
         secret={{text=\"Hush\",reveals=[{}]}}}}]",
        r#""Hermit","#.repeat(1_000)
    );
    let mut game = ford(&cast([0, 0], TOUGH), &more);
    close(&mut game, &mut FastRng::new(0));
    let (seat, mut record) = (PRINCE, Record::default());
    let recruit = Command::new("recruit").with("ally", "Gossip");
    let recruit = Tsuke::read(&game.view(Viewer::Seat(seat)), &recruit).unwrap();
    game.apply(Actor::Seat(seat), &recruit, &mut Step::new(&mut FastRng::new(0), &mut record, 60));
    assert_eq!(heard(&record, Audience::Seat(seat)).matches("Hermit").count(), 1);
}
