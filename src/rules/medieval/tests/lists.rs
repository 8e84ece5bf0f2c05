use super::roses;
use crate::rules::dice::FastRng;
use crate::rules::medieval::check::army_list::violations;
use crate::rules::medieval::parse::army_list;
use crate::rules::medieval::parse::army_list::Reading;
use crate::rules::medieval::play::deployment;
use crate::rules::medieval::state::{ArmyList, Quality, SOUTH};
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

const SHORT: &str = "name,type,stands,quality,commander,rank\nEdward IV,warlord,,,,6\nRichard,leader,,,,3\n\
    Guard,Kn,4,elite,Edward IV,\nArchers,Lb,10,,Edward IV,\nBills,Maa,8,poor,Richard,\n";

fn with_column(heading: &str, cells: [&str; 3]) -> String {
    let added = [heading, "", ""].into_iter().chain(cells);
    SHORT.lines().zip(added).map(|(line, cell)| format!("{line},{cell}\n")).collect()
}

fn said(text: &str) -> String {
    read(text).err().unwrap_or_default().iter().map(|error| format!("{error}\n")).collect()
}

#[test]
fn a_list_reads_alike_however_a_club_lays_it_out() {
    let headed = |header: &str| SHORT.replace(SHORT.lines().next().unwrap(), header);
    let made = [
        headed("Regiment,Troops,No. of Bases,Troop Quality,Led by,Social Rank (SR)"),
        headed("Name,Unit,#,Class,Command,SR"),
        headed("Troops,Type,Qty,TQ,Leader,Status"),
        with_column("Morale", ["18", "12", "9"]),
        with_column("Army Points", ["8", "10", "8"]),
        with_column("Notes", ["elite", "from Wales", ""]),
        with_column("Qty", ["1", "1", "1"]),
        with_column("Veteran (ignore)", ["", "", ""]),
        with_column("ignore", ["stakes", "", ""]),
    ];
    let written = [
        "Unit,Type,Stands,Morale,Leader,SR\nEdward IV,WL,,,,6\nRichard,Ldr,,,,3\n\
         Guard,3Kn,4,18,WL\nArchers,4 Lb,10,12,Edward\nBills,3 Maa,8,9,Richard",
        "#,Unit,Type,Number,MG/TQ,SR\n1,Edward IV,WL,1,,Earl (6)\n2,Guard,3 Kn,4,KN/E\n\
         3,Archers,4 Lb,10,TR/A\n,Subtotal,,14\n4,Richard,Leader,1,,SR3\n5,Bills,Maa,8,Trained poor\n\
         ,Army total,,22",
        "Name,Type,Stands,Quality,Rank\nEdward IV,WL,,,6\nRichard,Leader,,,3\nEdward's battle\n\
         Guard,Kn,4,Elite\nArchers,Lb,10\nThe battle line of Richard:\nBills,Maa,8,poor",
        "Unit,Type,Stands,Quality\nWarlord: Edward IV (Earl)\nGuard,Kn,4,Elite\nArchers,Lb,10\n\
         Richard (Leader, rank 3)\nBills,Maa,8,poor",
        "Leader,SR\nRichard,3\nEdward IV,6\n\nUnit,Type,Stands,TQ,Leader\n\
         Guard,Kn,4,El,Edward\nArchers,Lb,10,Av,Edward\nBills,Maa,8,Pr,Richard",
        "Leader,SR,Unit,Type,Stands,TQ\nEdward IV,6\n,,Guard,Kn,4,Elite\n,,Archers,Lb,10\n\
         Richard,3\n,,Bills,Maa,8,Poor",
        "Leader,SR,Unit,Type,Stands,TQ\nEdward IV,6,Guard,Kn,4,Elite\n,,Archers,Lb,10\n\
         Richard,3,Bills,,8,Poor",
        "**Edward IV**, WL, SR 6\n- Guard, 3 Kn, 4 bases, KN, Elite\n- Archers, Longbows (Lb), 10, MV 12\n\
         **Richard**, leader, 3\n- Bills, 8, trained poor\nTotal: 28 points",
        "Edward IV, WL, 6; Guard, Kn, 4, elite; 1 x Archers, 10 Lb; Richard, leader, 3; Bills, Maa, 8, poor",
    ];
    let plain = without_rows(read(SHORT).unwrap().list);
    for form in made.iter().map(String::as_str).chain(written) {
        let found = read(form).map(|reading| (without_rows(reading.list), reading.notes));
        assert_eq!(found, Ok((plain.clone(), Vec::new())), "{form}");
        assert!(army_list::is_list(form), "{form}");
    }
}

#[test]
fn a_row_may_stand_for_several_units() {
    let names = |text: &str| {
        let units = read(text).unwrap().list.units.into_iter().map(|unit| unit.name);
        units.collect::<Vec<_>>().join(", ")
    };
    let with = |name: &str| names(&SHORT.replace("Archers,Lb,10", &format!("{name},Lb,5")));
    for name in
        ["2 x Men", "2x Men", "2xMen", "2×Men", "Men x2", "Men × 2", "Men (2x)", "- 2 X Men"]
    {
        assert_eq!(with(name), "Guard, Men 1, Men 2, Bills", "{name}");
    }
    for name in ["Essex 2", "Men of Louis X", "2nd Company", "2 Xanten Guilds"] {
        assert_eq!(with(name), format!("Guard, {name}, Bills"));
    }
    assert_eq!(
        names("Al, WL, 4\n2 x Men, Maa, 4\nMen 3, Lb, 4\n2 x Men, Lb, 4"),
        "Men 1, Men 2, Men 3, Men 4, Men 5"
    );
    assert_eq!(names(&with_column("Units", ["1", "", "2"])), "Guard, Archers, Bills 1, Bills 2");
}

#[test]
fn what_may_matter_and_is_not_understood_is_asked_about() {
    let cases = [
        (with_column("Veteran", ["yes", "", ""]), "Line 1: What does the column \"Veteran\" give"),
        (with_column("Qty", ["1", "2", "1"]), "or copies if it is one of those, or ignore"),
        (with_column("Mercenary cost", ["", "2", ""]), "the column \"Mercenary cost\""),
        (with_column("Notes", ["", "stakes", ""]), "Line 5: Does the note \"stakes\" hold"),
        (with_column("Morale", ["18", "12", "15"]), "Line 6: No grade and quality of Bills fit"),
        (SHORT.replace("Archers", "2 Longbows"), "Is \"2 Longbows\" 2 units?"),
        (SHORT.replace("Archers", "99 x Archers"), "There cannot be \"99\" units"),
        (SHORT.replace("Lb,10", "8 Lb,10"), "neither the figures on a stand"),
        (SHORT.replace("Lb,10", "4 Lb,"), "Archers has no stands"),
        (SHORT.replace("Archers", "#REF!").replace("Lb", ""), "has no type"),
        (format!("{SHORT}8 x Pikes\n"), "Line 7: Is that 8 units of Pikes, or 8 stands?"),
        (SHORT.replace(",Edward IV,", ",,").replace(",Richard,", ",,"), "Guard has no commander"),
        ("Al, WL, 4\nBills, Maa, 9, 9\nBows, Lb, 6".to_owned(), "the second number on this row"),
        ("Bills, Maa, 9\nBows, Lb, 6".to_owned(), "has no Warlord"),
    ];
    for (text, question) in cases {
        assert!(said(&text).contains(question), "{text}\n{}", said(&text));
        assert!(army_list::is_list(&text), "{text}");
    }
    let colours = read(&with_column("Livery colour", ["red", "", ""])).unwrap();
    assert_eq!(colours.notes, ["Columns that were not read: Livery colour."]);
}

#[test]
fn a_title_that_names_the_warlord_again_adds_nobody() {
    let titled = read(&format!("Warlord: King Edward (Earl)\n{SHORT}Towton x2\n")).unwrap();
    assert_eq!(without_rows(titled.list), without_rows(read(SHORT).unwrap().list));
}

#[test]
fn orders_are_no_list() {
    let orders = [
        "shoot, pikes, 3\ncharge, knights, 2",
        "move Bills to F5\nrest Bows; ready",
        "Bills, Maa, 8",
        "leader, charge!\nunit 2, hold",
    ];
    for text in orders {
        assert!(!army_list::is_list(text), "{text}");
    }
}

#[test]
fn a_logged_scenario_keeps_the_army_that_it_had_and_a_new_one_is_not_misread() {
    let game = roses();
    let (terms, text) = (game.board.terms(60), SHORT.replace("quality", "Troop Quality"));
    let logged = army_list::of_scenario(&text, terms, false).unwrap();
    assert!(logged.units.iter().all(|unit| unit.quality == Quality::Average));
    assert!(army_list::of_scenario(&text, terms, true).unwrap_err()[0].cause.contains("plainly"));
    for is_new in [false, true] {
        let list = army_list::of_scenario(
            &SHORT.replace("warlord", "WL").replace("rank", "SR"),
            terms,
            is_new,
        );
        assert_eq!(list, Ok(read(SHORT).unwrap().list));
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
