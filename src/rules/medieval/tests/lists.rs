use super::roses;
use crate::rules::dice::FastRng;
use crate::rules::medieval::check::army_list::violations;
use crate::rules::medieval::parse::army_list;
use crate::rules::medieval::parse::army_list::Reading;
use crate::rules::medieval::play::deployment;
use crate::rules::medieval::state::{ArmyList, SOUTH};
use crate::rules::medieval::text::status::reference::EXAMPLE_LIST;
use crate::rules::seam::Diagnostic;

const YORK: &str = include_str!("../../../../tests/scripts/medieval/york.csv");

fn read(text: &str) -> Result<Reading, Vec<Diagnostic>> {
    army_list::read(text, roses().board.terms(60))
}

fn without_rows(mut list: ArmyList) -> ArmyList {
    list.persons.iter_mut().for_each(|person| person.row = None);
    list.units.iter_mut().for_each(|unit| unit.row = None);
    list
}

fn each_row(change: impl Fn(Vec<&str>) -> String) -> String {
    YORK.lines().map(|line| change(line.split(',').collect()) + "\n").collect()
}

#[test]
fn a_list_reads_alike_however_it_was_saved() {
    let forms = [
        YORK.replace(',', ";"),
        YORK.replace(',', "\t"),
        YORK.replace(',', " ,\u{a0} "),
        YORK.replace('\n', "\n,,,\n\n"),
        format!("sep=;\nYork, at Towton\n\n{}Total;;29\n", YORK.replace(',', ";")),
        YORK.replace("Kn,4,", "KNIGHTS,4.0,")
            .replace("Maa", "men at arms")
            .replace("yes", "TRUE")
            .replace(",no,", ",,"),
        YORK.replace("name,type", "Unit Name,Troop type")
            .replace(",,,,,,4", ",-,-,n/a,,,Great Baron"),
        YORK.lines().skip(1).collect::<Vec<_>>().join("\n"),
        each_row(|cells| cells.into_iter().rev().collect::<Vec<_>>().join(",")),
        each_row(|cells| format!("\"{}\"", cells.join("\", \""))),
        each_row(|cells| format!("| {} |\n|---|---|", cells.join(" | "))),
        each_row(|cells| format!(",{},notes", cells.join(","))),
        each_row(|cells| cells.iter().map(|cell| format!("{cell:16}")).collect()),
        YORK.replace(",no,", ",FALSCH,").replace("yes", "WAHR").replace("Maa,8", "Maa,8 stands"),
        format!(
            "{}\n{}",
            YORK.lines().nth(1).unwrap(),
            YORK.replace("Edward,warlord,,,,,,4\n", "")
        ),
        "York\nEdward, warlord, 4\nHastings, leader, Baron\nHousehold, knights, 4, elite, Edward\n\
Retinue Bows, longbows, 8, Edward\nBillmen, bills, Hastings, 8\n\
Burgundians, Xbw, 4, mercenary, poor, Hastings\nShire Levy, levy, 5, poor, Hastings"
            .to_owned(),
    ];
    let plain = without_rows(read(YORK).unwrap().list);
    for form in forms {
        assert_eq!(
            read(&form).map(|reading| without_rows(reading.list)),
            Ok(plain.clone()),
            "{form}"
        );
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_line() {
    let mistakes = [
        ("quality", "qualty", 1, "Did you mean quality?"),
        ("Lb,8", "archers,8", 5, "longbows, bows or horse archers"),
        ("Lb,8", "Lb,8.5", 5, "whole number"),
        ("Billmen", "household", 6, "also the name on line 4"),
        ("yes", "maybe", 7, "Write yes or no."),
        ("yes,Hastings,", "yes,Hastings,\"ours", 7, "is not closed"),
        ("Billmen,Maa,8,trained,average,no,Hastings,", "Billmen; Maa; 8", 6, "has no type"),
        ("Shire Levy,Lv,5,untrained,poor,no,Hastings,", "\n\nLevy,Lv,5,,,,,", 10, "no commander"),
        ("Hastings,leader", "Hastings,leeder", 3, "Did you mean leader?"),
    ];
    for (right, wrong, line, said) in mistakes {
        let errors = read(&YORK.replace(right, wrong)).err().unwrap_or_default();
        assert!(
            errors.iter().any(|error| error.line == Some(line) && error.to_string().contains(said)),
            "{errors:?}"
        );
    }
}

#[test]
fn a_line_that_is_passed_over_is_named() {
    assert_eq!(
        read(&format!("{YORK}Pikes\n")).unwrap().notes,
        ["Lines that were taken for remarks: 9."]
    );
}

#[test]
fn the_example_that_players_are_shown_is_legal() {
    assert_eq!(read(EXAMPLE_LIST).map(|reading| reading.list.units.len()), Ok(2));
}

#[test]
fn a_mangled_list_is_refused_or_legal() {
    let (game, mut rng) = (roses(), FastRng::new(7));
    let terms = game.board.terms(60);
    let scraps = [
        ",",
        ";",
        "\n",
        "\"",
        "\t",
        "|",
        "#",
        "é",
        "0",
        "255",
        "99999999999",
        "-1",
        "warlord",
        "leader",
        "  ",
    ];
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..400 {
        let mut pieces: Vec<&str> = YORK.split_inclusive([',', '\n']).collect();
        for _ in 0..=rng.below(3) {
            let (at, other) = (rng.below(pieces.len()), rng.below(pieces.len()));
            match rng.below(3) {
                0 => pieces.insert(at, rng.choose(&scraps).unwrap()),
                1 => pieces.swap(at, other),
                _ => drop(pieces.remove(at)),
            }
        }
        match army_list::read(&pieces.concat(), terms) {
            Ok(Reading { list, .. }) => {
                assert_eq!(violations(&list, terms), []);
                deployment::raise(&mut game.board.clone(), SOUTH, list, 60);
                accepted += 1;
            }
            Err(errors) => {
                assert!(!errors.is_empty());
                refused += 1;
            }
        }
    }
    assert!(accepted > 5 && refused > 100, "{accepted} accepted, {refused} refused");
}
