use proptest::prelude::*;

use super::answer;
use crate::property::config;
use crate::text::plain;

/// The dice fall as `faces` say, over and over.
fn rolled(typed: &str, faces: &[i64]) -> Result<String, String> {
    let mut faces = faces.iter().cycle();
    let answer = answer(typed, &mut |sides| *faces.next().unwrap().min(&sides));
    answer
        .map(|text| plain(&text).replace("🎲 ", "").replace(":\n", ": "))
        .map_err(|why| plain(&why.to_string()))
}

fn assert_all(faces: &[i64], cases: &[(&str, &str)]) {
    let wrong = cases.iter().map(|(typed, wanted)| (typed, rolled(typed, faces), wanted));
    let wrong: Vec<_> = wrong.filter(|(_, got, wanted)| got.as_deref() != Ok(**wanted)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn sums_are_read_as_people_write_them() {
    assert_all(
        &[4, 2, 6, 1],
        &[
            ("2d6+1", "2d6+1: (4+2)+1 = 7"),
            ("D20", "1d20: 4"),
            ("d 20", "1d20: 4"),
            ("20", "1d20: 4"),
            ("20+3", "1d20+3: (4)+3 = 7"),
            ("3 d 8 - 2", "3d8-2: (4+2+6)-2 = 10"),
            ("2 d6", "2d6: (4+2) = 6"),
            ("+2d6", "2d6: (4+2) = 6"),
            ("2W6", "2d6: (4+2) = 6"),
            ("2К6 − 3", "2d6-3: (4+2)-3 = 3"),
            ("２ｄ６＋１", "2d6+1: (4+2)+1 = 7"),
            ("`1d10 + 2d4 - d6`", "1d10+2d4-1d6: (4)+(2+4)-(1) = 9"),
            ("2d6 plus 3", "2d6+3: (4+2)+3 = 9"),
            ("1+2d6*10", "1+2d6*10: 1+(4+2)*10 = 61"),
            ("(2d6+1)x2", "(2d6+1)×2: ((4+2)+1)×2 = 14"),
            ("(1d6-9)/2", "(1d6-9)/2: ((4)-9)/2 = -3"),
            ("d%", "1d%: 4"),
            ("4dF+1", "4dF+1: (+1 0 +1 -1)+1 = 2"),
            ("1d20+5 >= 9", "1d20+5 for 9 or more: (4)+5 = 9, a success"),
            ("2d6>7", "2d6 for 8 or more: (4+2) = 6, a failure"),
        ],
    );
}

#[test]
fn modifiers_do_what_they_do_in_the_bots_that_have_them() {
    assert_all(
        &[4, 2, 6, 1, 6, 3],
        &[
            ("4d6kh3", "4d6kh3: (4+2+6, dropped 1) = 12"),
            ("4d6 k3", "4d6k3: (4+2+6, dropped 1) = 12"),
            ("4d6 d1", "4d6d1: (4+2+6, dropped 1) = 12"),
            ("4d6dl", "4d6dl: (4+2+6, dropped 1) = 12"),
            ("4d6 drop lowest", "4d6 drop lowest: (4+2+6, dropped 1) = 12"),
            ("4d6 keep the 2 best", "4d6 keep the 2 best: (4+6, dropped 2 1) = 10"),
            ("4d6kl1", "4d6kl1: (1, dropped 4 2 6) = 1"),
            ("4d6ph1pl1", "4d6ph1pl1: (4+2, dropped 6 1) = 6"),
            ("4d6k>3", "4d6k>3: (4+6, dropped 2 1) = 10"),
            ("1d4+1d20 adv", "1d4+2d20kh1 (advantage): (4)+(6, dropped 2) = 10"),
            ("d20+5 with disadvantage", "2d20kl1+5 (disadvantage): (2, dropped 4)+5 = 7"),
            ("adv", "2d20kh1 (advantage): (4, dropped 2) = 4"),
            ("-d20", "2d20kl1 (disadvantage): (2, dropped 4) = 2"),
            ("4d6!", "4d6!: (4+2+6!+1+6!+3) = 22"),
            ("4d6e6", "4d6e6: (4+2+6!+1+6!+3) = 22"),
            ("4d6 ie6", "4d6ie6: (4+2+6!+1+6!+3) = 22"),
            ("4d6 e6", "4d6 e6: (4+2+6!+1+6) = 19"),
            ("2d6ra2", "2d6ra2: (4+2!+6) = 12"),
            ("3d6ro<3", "3d6ro<3: (4+6+1, rerolled 2) = 11"),
            ("3d6 ir2", "3d6ir2: (4+6+6, rerolled 2 1) = 16"),
            ("4d6rr1", "4d6rr1: (4+2+6+6, rerolled 1) = 18"),
            ("4d6mi2ma5", "4d6mi2ma5: (4+2+6→5+1→2) = 13"),
            ("6d10 t4 f1", "6d10t4f1: (4 2 6 1 6 3) = 2 successes"),
            ("3d6 5+ to hit", "to hit · 3d6 5+: (4 2 6) = 1 success"),
        ],
    );
}

#[test]
fn a_number_before_a_roll_repeats_it() {
    let twice = "2 rolls of 2d6+1: (4+2)+1 = 7\n(6+1)+1 = 8";
    assert_all(
        &[4, 2, 6, 1],
        &[
            ("2 2d6+1", twice),
            ("2x2d6+1", twice),
            ("2 # 2d6+1", twice),
            ("2xd6", "2 rolls of 1d6: 4\n2"),
            ("d20 ! hit; 2d6 # harm; ouch", "hit · 1d20: 4\nharm; ouch · 2d6: (2+6) = 8"),
        ],
    );
}

#[test]
fn a_remark_changes_no_die() {
    let after = ["# Morale", "! Morale", "Morale", "- Morale", "#Morale"];
    let before = ["Morale: 2d6", "(Morale) 2d6", "Morale 2d6"].map(str::to_owned);
    for typed in after.map(|remark| format!("2d6 {remark}")).into_iter().chain(before) {
        assert_eq!(rolled(&typed, &[6, 2]).unwrap(), "Morale · 2d6: (6+2) = 8", "{typed}");
    }
    assert_all(
        &[4, 2],
        &[
            ("1d6 [fire] + 1d4[cold]", "1d6 [fire]+1d4 [cold]: (4)+(2) = 6"),
            ("1d20 damage to the keep", "damage to the keep · 1d20: 4"),
            ("1d20 # adv +2", "adv +2 · 1d20: 4"),
            ("1d20 vs DC 15", "vs DC 15 · 1d20: 4"),
        ],
    );
}

#[test]
fn what_is_unclear_or_too_much_is_refused_with_its_cause() {
    let deep = format!("{}d6", "(".repeat(400));
    for (typed, cause) in [
        ("lots", "\"lots\""),
        ("d", "\"d\""),
        ("2d6+", "\"+\""),
        ("2d6 -", "\"-\""),
        ("2d6 3", "\"3\""),
        ("2d6 b1", "\"b1\""),
        ("2d6kx", "\"kx\""),
        ("1d6*1.5", "\".5\""),
        ("(2d6", "stops short"),
        ("2d6 d8", "drop every die"),
        ("2d6 and 1d4", "Put # before"),
        ("1d20 stealth +5", "Put # before"),
        ("2d6 reroll ones", "Put # before"),
        ("1d20 no adv", "Put # before"),
        ("6d6>=4", "6d6t>=4"),
        ("2 dice", "no dice"),
        ("p 2d6", "Put # before"),
        ("2d6 adv", "single die"),
        ("0d6", "1 to 100 dice"),
        ("d1", "2 to 1000 sides"),
        ("999999999999d6", "\"999999999999d6\""),
        ("21 1d6", "20 rolls"),
        ("3 100d6", "200 dice"),
        ("1d6ie1", "never stop"),
        ("1d6!", "400 dice"),
        ("1d6/0", "by zero"),
        ("d6*4000000000*4000000000", "too large"),
        (&deep, "100 terms"),
    ] {
        let why = rolled(typed, &[6]).expect_err(typed);
        assert!(why.contains(cause), "{typed}: {why}");
    }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn no_roll_panics_or_runs_long(
        typed in r"([0-9]{0,3}d[0-9%F]{1,3}|[0-9]{1,10}|[-+*/x()!#;<>=\[\] −]|k[hl]?|[ti]?e|r[ora]|mi|t|adv|\PC){0,12}",
        faces in prop::collection::vec(1..=1000_i64, 1..9),
    ) {
        let (Ok(text) | Err(text)) = rolled(&typed, &faces);
        prop_assert!(!text.is_empty() && text.chars().count() < 8000, "{text}");
    }
}
