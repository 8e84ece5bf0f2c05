//! Order sheets as people type them. Lion 1 is in Matsu, 2 in Akodo, and 3 in the Scorpion's Soshi.

use super::{BORDER, deployed, open, started};
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::order::Order;
use crate::rules::rokugan::state::ArmyId;
use crate::rules::rokugan::text::march_text;
use crate::rules::seam::{Rules, Seat, Viewer};
use crate::text::plain;

fn read(sheet: &str) -> String {
    let mut game = deployed(started(open(BORDER).unwrap(), &[0, 1], &["daimyo"]));
    let land = game.public.land.clone();
    game.board.tokens[2].at = land.find_province("Soshi").ok();
    let view = game.view(Viewer::Seat(Seat(0)));
    let line = |line: &String| match Rokugan::read_line(&view, line) {
        Some(Ok(Order::March { army, march })) => {
            format!("{} {}", army.slot() + 1, march_text(&land, army, march))
        }
        Some(Ok(other)) => format!("{other:?}"),
        Some(Err(refusal)) => plain(&refusal.to_string()),
        None => format!("[{line}]"),
    };
    Rokugan::split_sheet(sheet)
        .iter()
        .filter(|line| !line.is_empty())
        .map(line)
        .collect::<Vec<_>>()
        .join(" | ")
}

#[test]
fn one_order_has_many_spellings() {
    let moves = "1 move Ikoma|ARMY 1: MOVE TO IKOMA|1st -> ikoma|1->Ikoma|first army marches to Iko|Lion 1 Ikoma|\
        lion1 → Ikoma|move 1 to Ikoma|move army 1 Ikoma|1. Matsu -> Ikoma|#1 go from Matsu to Ikoma.|1, move to Ikoma|\
        army1 => Ikoma|- 1) Ikoma|Matsu -> Ikoma|1 —> Ikoma|please move 1 to the Ikoma|I move army 1 to Ikoma|\
        1 attack Ikoma";
    for sheet in moves.split('|') {
        assert_eq!(read(sheet), "1 move to Ikoma", "{sheet}");
    }
    let captures = "3 capture then move Ikoma|3rd capture, then move to Ikoma|3 capture -> Ikoma|capture then Ikoma|\
        3 take Soshi and move to Ikoma|capture 3 then Ikoma|army 3: capture, move Ikoma|3 capture & move Ikoma|\
        3 capture; then move Ikoma|3 capture\nthen Ikoma";
    for sheet in captures.split('|') {
        assert_eq!(read(sheet), "3 capture Soshi, then move to Ikoma", "{sheet}");
    }
    for sheet in ["3 capture", "capture", "3 capture Soshi", "3 capture here", "3 capture and stay"]
    {
        assert_eq!(read(sheet), "3 capture Soshi", "{sheet}");
    }
}

#[test]
fn a_sheet_is_cut_between_its_orders() {
    let sheets = [
        "1 move Ikoma, 2 stand, 3 capture, then move Shosuro",
        "1 Ikoma; 2 rest; 3 capture then Shosuro",
        "1st -> Ikoma\n2nd hold\n\n3rd capture -> Shosuro",
        "Army 1 moves to Ikoma, army 2 stands and army 3 captures and moves to Shosuro.",
        "1. Ikoma. 2. stand. 3. capture then Shosuro.",
        "move 1 Ikoma, rest 2, capture 3 then Shosuro",
        "1 Ikoma, 2 stand, and 3 capture then Shosuro",
        "1: Ikoma 2: defend 3: capture then Shosuro",
        "1 Ikoma / 2 stand / 3 capture then Shosuro",
        "army 1 move Ikoma army 2 stand then army 3 capture then Shosuro",
        "Matsu -> Ikoma, 2 stand, 3 capture -> Shosuro",
    ];
    for sheet in sheets {
        assert_eq!(
            read(sheet),
            "1 move to Ikoma | 2 stand | 3 capture Soshi, then move to Shosuro",
            "{sheet}"
        );
    }
    assert_eq!(read("all stand, ready"), "1 stand | 2 stand | 3 stand | [ready]");
}

#[test]
fn one_order_can_be_for_several_armies() {
    for sheet in [
        "1 and 2 move to Ikoma",
        "1,2 -> Ikoma",
        "armies 1 & 2: Ikoma",
        "Matsu -> Ikoma, Akodo -> Ikoma",
    ] {
        assert_eq!(read(sheet), "1 move to Ikoma | 2 move to Ikoma", "{sheet}");
    }
    for sheet in ["all armies stand", "everyone hold", "1, 2 and 3 stand", "1 stand, 2 and 3 stand"]
    {
        assert_eq!(read(sheet), "1 stand | 2 stand | 3 stand", "{sheet}");
    }
}

#[test]
fn stances_and_deployments_are_read_too() {
    for sheet in
        ["ally Scorpion", "ally with scorp", "stance Scorpion ally", "mark Scorpion as an ally"]
    {
        assert_eq!(read(sheet), "Stance { clan: SideId(1), ally: true }", "{sheet}");
    }
    let game = started(open(BORDER).unwrap(), &[0, 1], &["daimyo", "warlord"]);
    let (view, to) =
        (game.view(Viewer::Seat(Seat(0))), game.public.land.find_province("Akodo").unwrap());
    let wanted = Order::Deploy { army: ArmyId(0), to, warlord: Some(Seat(1)), resources: Some(2) };
    for sheet in [
        "1 Akodo warlord:p1 resources:2",
        "army 1 in Akodo led by p1 with 2 resources",
        "1 Akodo with 2 resources under p1",
    ] {
        assert_eq!(Rokugan::read_line(&view, sheet), Some(Ok(wanted.clone())), "{sheet}");
    }
}

#[test]
fn a_bad_line_says_what_to_fix_and_spoils_no_other() {
    let cases = [
        (
            "1 move Ikomma, 2 stand",
            "There is no province called \"Ikomma\". Did you mean Ikoma? | 2 stand",
        ),
        (
            "1 Soshi",
            "Lion 1 is in Matsu, which does not border Soshi. It can move to Akodo or Ikoma. (R7)",
        ),
        ("2 move Shosuro, then capture", "A move is never followed by a capture."),
        ("2 capture Shosuro", "Lion 2 can capture only where it stands, in Akodo."),
        ("move Ikoma", "That could be for Lion 1, Lion 2 or Lion 3."),
        ("1 defend Ikoma", "Lion 1 is at Matsu, not at Ikoma."),
        ("4 stand", "unit must be one of your clan's armies"),
    ];
    for (sheet, expected) in cases {
        assert!(read(sheet).starts_with(expected), "{sheet}: {}", read(sheet));
    }
}

#[test]
fn other_commands_pass_through_whole() {
    for line in
        ["letter to:bob text:Wait a turn, or two", "report winner:Lion 1 spare:Crab 1, Crab 2"]
    {
        assert_eq!(read(line), format!("[{line}]"));
    }
}
