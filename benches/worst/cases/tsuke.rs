use super::Case;

const START: &str = "ann: /join side:Prince\nbob: /join side:Lord\n";
const LOOK: &str = "ann: /status\nann: /odds\nann: /map\nann: /orders\ngm: /status\n";

pub fn cases() -> Vec<Case> {
    vec![duel(), ambushes(), battles(), hoard()]
}

/// So many entries of a TOML array.
fn entries(count: usize, entry: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| format!("{{{}}},", entry(n))).collect()
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

/// A leader at T0x and so many bodyguards, who are all as slow to fall as can be.
fn side(side: &str, leader: &str, guards: usize, more: &str) -> String {
    let rest = format!(r#"side="{side}",at="T0x",body=999,damage=1"#);
    format!(r#"{{name="{leader}",leader=true,{rest}{more}}},"#)
        + &entries(guards, |n| format!(r#"name="{side}{n}x",{rest}"#))
}

/// Each town has a road to those that are so many `steps` further on in the list.
fn scenario(towns: usize, each: &str, steps: &[usize], cast: &str, more: &str) -> String {
    let places = entries(towns, |n| match n {
        0 => r#"name="T0x",capital=true"#.to_owned(),
        _ => format!(r#"name="T{n}x"{each}"#),
    });
    let roads =
        |step: &usize| entries(towns - step, |n| format!(r#"between=["T{n}x","T{}x"]"#, n + step));
    let roads: String = steps.iter().map(roads).collect();
    format!(
        "name = \"Worst\"\nrules = \"tsuke\"\ntowns = [{places}]\nroads = [{roads}]\n\
         characters = [{cast}]\n{more}\n[stance]\nwithdraw_body = 0\n\
         [options]\ndays = 1000\nidle_turns = 0\ntowns_to_win = 9999\n"
    )
}

/// 500 a side. Every player sends a champion, so that each round is one against a crowd. The next
/// day, all fight all.
fn duel() -> Case {
    let cast = side("Prince", "Yotaro", 499, "") + &side("Lord", "Kenshin", 499, "");
    let joins = lines(5, |n| {
        format!("p{n}: /join side:Prince name:Prince{n}x\nl{n}: /join side:Lord name:Lord{n}x")
    });
    let challenges = lines(5, |n| {
        let champion = n + 100;
        format!(
            "p{n}: /duel target:Kenshin champion:Prince{champion}x\n\
             l{n}: /duel target:Yotaro champion:Lord{champion}x"
        )
    });
    let script = format!(
        "{START}{joins}gm: /campaign start\n{LOOK}{challenges}gm: /gm close\n\
         ann: /duel target:Kenshin\nbob: /duel target:Prince0x\ngm: /gm close\n"
    );
    Case { name: "tsuke-duel", scenario: scenario(3, "", &[1], &cast, ""), script }
}

/// 600 hostile encounters, and 200 a side for each to fall upon.
fn ambushes() -> Case {
    let cast = side("Prince", "Yotaro", 199, ",troops=40000")
        + &side("Lord", "Kenshin", 199, ",troops=40000");
    let beasts = entries(600, |n| {
        format!(r#"name="Beast{n}x",at="T0x",hostile=true,body=999,troops={}"#, n % 2 * 100)
    });
    let scenario = scenario(3, "", &[1], &cast, &format!("encounters = [{beasts}]"));
    let script = format!("{START}gm: /campaign start\ngm: /gm close\n{LOOK}gm: /gm close\n");
    Case { name: "tsuke-ambushes", scenario, script }
}

/// 5,000 towns, 100,000 troops a side, and every seat taken. One side gives all the battles that it
/// may, and the other sends as many columns to different towns.
fn battles() -> Case {
    let cast =
        side("Prince", "Yotaro", 499, ",troops=20") + &side("Lord", "Kenshin", 499, ",troops=20");
    let garrisons = ",garrison_prince=20,garrison_lord=20";
    let scenario = scenario(5000, garrisons, &[1, 7, 71, 500], &cast, "");
    let computers = lines(5, |_| {
        "gm: /gm computer side:Prince strength:search\ngm: /gm computer side:Lord strength:greedy"
            .to_owned()
    });
    let orders = lines(85, |n| {
        let (town, goal) = (n + 1, 4999 - 37 * n);
        format!("ann: /battle target:T{town}x\nbob: /move unit:T{}x to:T{goal}x", town + 100)
    });
    let script = format!("{START}{computers}gm: /campaign start\n{orders}{LOOK}gm: /gm close\n");
    Case { name: "tsuke-battles", scenario, script }
}

/// As many items as a file can name, changing hands at once.
fn hoard() -> Case {
    let cast = side("Prince", "Yotaro", 0, "") + &side("Lord", "Kenshin", 0, "");
    let more = format!(
        "items = [{{name=\"a\"}}]\nencounters = [{{name=\"Miser\",at=\"T0x\",gift=true,items=[{}]}}]",
        r#""a","#.repeat(250_000)
    );
    let script = format!("{START}gm: /campaign start\ngm: /gm close\n{LOOK}");
    Case { name: "tsuke-hoard", scenario: scenario(3, "", &[1], &cast, &more), script }
}
