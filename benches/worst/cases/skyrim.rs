//! Maps of 5,000 sectors, with nine Holds of nine Leaders each.

use super::Case;

const HOLDS: [&str; 9] = [
    "Whiterun",
    "Rift",
    "Haafingar",
    "Reach",
    "Hjaalmarch",
    "Falkreath",
    "Pale",
    "Winterhold",
    "Eastmarch",
];

pub fn cases() -> Vec<Case> {
    vec![mountains(), floods(), stones(), odds()]
}

/// 100 by 50. Each capital stands on its own ground, and the rest is Whiterun's.
fn scenario(capitals: [(usize, usize); 9], sign: impl Fn(usize, usize) -> char) -> String {
    let draw = |capital: fn(usize) -> char, other: &dyn Fn(usize, usize) -> char| -> String {
        let at = |x, y| capitals.iter().position(|at| *at == (x, y)).map_or(other(x, y), capital);
        (0..50).flat_map(|y| (0..100).map(move |x| at(x, y)).chain(['\n'])).collect()
    };
    let terrain = draw(|_| 'C', &sign);
    let ground = draw(|hold| char::from(b'0' + hold as u8), &|_, _| '0');
    let holds: String =
        HOLDS.iter().zip(0..).map(|(hold, n)| format!("{n} = '{hold}'\n")).collect();
    format!(
        "name = 'Vast'\nrules = 'skyrim'\nterrain = '''\n{terrain}'''\nground = '''\n{ground}'''\n\
         [options]\nleaders = 9\nidle_turns = 0\n[holds]\n{holds}"
    )
}

fn scattered() -> [(usize, usize); 9] {
    std::array::from_fn(|hold| (20 + hold % 3 * 30, 9 + hold / 3 * 15))
}

/// Ann plays Whiterun and Bob the Rift, and it is Ann's turn. The other Holds may be left out.
fn opening() -> String {
    "ann: /join side:Whiterun\nann: /skyrim talent number:1\nbob: /join side:Rift\n\
     bob: /skyrim talent number:1\ngm: /campaign start\n\
     gm: /gm edit piece:campaign field:active value:Whiterun\n"
        .to_owned()
}

/// Each of 5,000 sectors is tested for cutting a capital off, and offered on the card.
fn mountains() -> Case {
    let script = opening()
        + "ann: /skyrim ultimate\nann: /map near:all\nann: /skyrim claim\ngm: /gm close\n";
    Case { name: "skyrim-mountains", scenario: scenario(scattered(), |_, _| '.'), script }
}

/// One winding way joins the capitals, so a flood draws every bank and can drown none.
fn floods() -> Case {
    let is_land = |x, y| y % 3 == 0 && y < 49 || y < 48 && x == if y / 3 % 2 == 0 { 99 } else { 0 };
    let capitals = std::array::from_fn(|hold| if hold == 1 { (99, 48) } else { (hold, 0) });
    let flood = "gm: /gm edit piece:campaign field:round value:10\ngm: /gm dice next:37\n\
                 gm: /gm close\ngm: /gm close\n";
    Case {
        name: "skyrim-floods",
        scenario: scenario(capitals, |x, y| if is_land(x, y) { '.' } else { '~' }),
        script: opening() + &flood.repeat(2),
    }
}

/// Every sector is a prize to weigh and an icon to draw, for computers too.
fn stones() -> Case {
    let computers =
        HOLDS[2..4].iter().map(|hold| format!("gm: /gm computer side:{hold} strength:greedy\n"));
    let opening = "ann: /join side:Whiterun\nbob: /join side:Rift\n".to_owned()
        + &computers.collect::<String>()
        + "gm: /campaign start\n";
    let sign = |x: usize, y: usize| ['S', 'V', 'H', 'D'][(x + 2 * y) % 4];
    Case {
        name: "skyrim-stones",
        scenario: scenario(scattered(), sign),
        script: opening
            + &"ann: /skyrim queue order:move A1\n".repeat(9)
            + "ann: /map\nbob: /status\ngm: /gm close\n",
    }
}

/// The exact chance of the largest fight, with bonuses that no earlier count has cached.
fn odds() -> Case {
    let ask = |n: usize| format!("ann: /odds of:attack mine:6 1 {} theirs:{} 2\n", n % 2, n / 2);
    let script = opening() + &(0..8).map(ask).collect::<String>();
    Case { name: "skyrim-odds", scenario: scenario(scattered(), |_, _| '.'), script }
}
