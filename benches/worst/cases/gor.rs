use super::Case;

const SIDES: [&str; 2] = ["Ar", "Cos"];
const PLAYERS: usize = 200;

pub fn cases() -> Vec<Case> {
    vec![melee(), computers()]
}

/// A full campaign in the field, where each squad reaches every enemy and strikes 20 blows.
fn melee() -> Case {
    let name = |at: usize| format!("Warrior of the Long Name no. {at:03}");
    let role = |at: usize| if at < 2 { "ubar" } else { "master" };
    let mut script = for_all(0, |at| {
        format!("p{at}: /join side:{} role:{} name:{}", SIDES[at % 2], role(at), name(at))
    });
    script += "gm: /campaign start\ngm: /gm close\n";
    script += &for_all(2, |at| format!("p{at}: /move to:field"));
    script += "gm: /gm close\np2: /odds\np2: /status\np2: /map\n";
    script += &for_all(2, |at| format!("p{at}: /attack target:{}", name(2 + (at + 1) % 2)));
    script += "gm: /gm close\n";
    Case { name: "gor-melee", scenario: scenario(), script }
}

/// Every seat but one is a computer that looks ahead.
fn computers() -> Case {
    let role = |at: usize| if at < 2 { "ubar" } else { "master" };
    let seat =
        |at| format!("gm: /gm computer side:{} role:{} strength:search", SIDES[at % 2], role(at));
    let script = format!("p0: /join side:Ar role:ubar\n{}gm: /campaign start\n", for_all(1, seat));
    Case { name: "gor-computers", scenario: scenario(), script }
}

fn scenario() -> String {
    let sides = SIDES.map(|side| format!("[[sides]]\nname = '{side}'\n")).concat();
    format!("name = 'Worst'\nrules = 'gor'\n[options]\nblows = 20\nhomeland = 'Ar'\n{sides}")
}

/// A line for each player from the `first` on.
fn for_all(first: usize, line: impl Fn(usize) -> String) -> String {
    (first..PLAYERS).map(|at| line(at) + "\n").collect()
}
