//! Two armies of 48 units and eleven commanders each.

use super::Case;

pub fn cases() -> Vec<Case> {
    vec![
        battle("medieval-volleys", "type = 'Xbw', range = 72, shoots = 19"),
        battle("medieval-charges", "type = 'Kn', move = 24"),
        prices(),
    ]
}

fn scenario(troop: &str, extras: &str) -> String {
    let kind = troop.split('\'').nth(1).unwrap_or_default();
    let leaders: String = (1..=10).map(|n| format!("L{n:02}, leader, 1\n")).collect();
    let unit = |n: usize| {
        let commander =
            if n.is_multiple_of(11) { "King".to_owned() } else { format!("L{:02}", n % 11) };
        format!("{}{n:02}, {kind}, 1, {commander}\n", "Ж".repeat(38))
    };
    let units: String = (0..48).map(unit).collect();
    let army = format!(
        "[[sides.armies]]\npoints = 120\nlist = '''\nKing, warlord, 10\n{leaders}{units}'''\n"
    );
    format!(
        "name = 'Hosts'\nrules = 'medieval'\n[options]\npoints = 120\nhits_per_stand = 6\nidle_turns = 0\n\
         [domain]\nname = 'Cheap'\ntroops = [{{ {troop}, cost = 0.5 }}]\nextras = [{extras}]\n\
         [terrain]\nhills = ['A1-X16']\n\
         [[sides]]\nname = 'South'\n{army}[[sides]]\nname = 'North'\n{army}"
    )
}

/// Each side gets the most points, which its ready-made army is filled to. South goes first, and
/// neither side breaks.
fn opening() -> String {
    let both = |field: &str| {
        ["South", "North"].map(|side| format!("gm: /gm edit piece:{side} field:{field}\n")).concat()
    };
    "ann: /join side:South\nbob: /join side:North\ngm: /campaign start\n".to_owned()
        + &both("points value:150")
        + "ann: /medieval ready-made\nbob: /medieval ready-made\n\
           gm: /gm edit piece:North King field:rank value:9\ngm: /gm close\n"
        + &both("break_point value:1000")
}

/// The computer plays each go, and weighs every unit against every enemy for each command.
fn battle(name: &'static str, troop: &str) -> Case {
    let go = |player| format!("{player}: /odds target:1\n{player}: /battle\ngm: /gm close\n");
    let script = opening() + &(go("ann") + &go("bob")).repeat(2);
    Case { name, scenario: scenario(troop, ""), script }
}

/// A file of nearly 1 MiB that prices one extra over and over, all of which is kept in the state.
fn prices() -> Case {
    let extras = "{name='stakes',cost=1,types=['sp','pk','lb','bw']},".repeat(19_000);
    let script = opening() + "ann: /status\nann: /battle\ngm: /gm close\n";
    Case { name: "medieval-prices", scenario: scenario("type = 'Maa'", &extras), script }
}
