use std::iter::once;

use super::Case;

const CLANS: [&str; 8] = ["Crab", "Crane", "Dragon", "Lion", "Fox", "Scorpion", "Unicorn", "Wasp"];
const PROVINCES: usize = 5000;

pub fn cases() -> Vec<Case> {
    vec![battle(), borders(), misspellings(), roads()]
}

/// Every army at the greatest Force in one province, and no Warlord to wait for.
fn battle() -> Case {
    let province = |at: usize| format!("clan = '{}', borders = ['P{}']", CLANS[at], (at + 1) % 8);
    let scenario = land(8, |at| format!("P{at}"), 8, province) + "[options]\nresource_force = 100";
    let armies = CLANS.iter().flat_map(|clan| (1..=3).map(move |slot| format!("{clan} {slot}")));
    let edits = armies.flat_map(|army| {
        [("force", "100000"), ("resources", "99"), ("at", "P0")].map(|(field, value)| {
            format!("gm: /gm edit piece:{army} field:{field} value:{value}\n")
        })
    });
    let script = start(8) + "gm: /gm close\n" + &edits.collect::<String>() + "gm: /gm close\n";
    Case { name: "rokugan-battle", scenario, script }
}

/// One clan holds nearly all of the largest map, with all the borders and barriers that it may have.
fn borders() -> Case {
    let province = |at: usize| {
        let ways: Vec<_> = (1..=20).map(|step| format!("'P{}'", (at + step) % PROVINCES)).collect();
        format!("clan = '{}', borders = [{}]", CLANS[usize::from(at == 1)], ways.join(","))
    };
    let barrier = "[[barriers]]\nname = 'Wood'\nterrain = 'forest'\nsides = [['Crab'], []]\n";
    let scenario = land(2, |at| format!("P{at}"), PROVINCES, province)
        + &barrier.repeat(20)
        + "[options]\nprovinces_to_win = 5000";
    let script = "p0: /join side:Crab role:daimyo\n\
        gm: /gm computer side:Crane role:daimyo strength:search\n\
        gm: /campaign start\n\
        p0: /orders\n\
        p0: /rokugan deploy unit:1 to:P4999\n\
        gm: /gm close\n\
        p0: /status\n\
        p0: /map near:P2500\n\
        gm: /gm close\n";
    Case { name: "rokugan-borders", scenario, script: script.to_owned() }
}

/// Misspelt names among 10,000 long ones. Sealed orders are read, and never refused.
fn misspellings() -> Case {
    let name = |at: usize| format!("The long and winding river valley {at:06}");
    let province = |at: usize| {
        let (clan, next) = (CLANS[usize::from(at == 1)], name((at + 1) % PROVINCES));
        format!("clan = '{clan}', label = 'A {}', borders = ['{next}']", &name(at)[2..])
    };
    let scenario = land(2, name, PROVINCES, province)
        + "[options]\nstrict_orders = true\nprovinces_to_win = 5000";
    let moves = "p0: /move to:the long and winding rivver valley of no name at all, or of many\n";
    let script = start(2) + "gm: /gm close\n" + &moves.repeat(3) + "p0: /status\ngm: /gm close\n";
    Case { name: "rokugan-misspellings", scenario, script }
}

/// A full picture whose provinces nearly all border each other, named in a script that is shaped.
fn roads() -> Case {
    let province = |at: usize| {
        let ways: Vec<_> = (1..=20).map(|step| format!("'P{}'", (at + step) % 48)).collect();
        let (x, y, label) = (at * 5 % 48 % 7, at * 5 % 48 / 7, "שלום".repeat(10));
        let place = format!("x = {x}, y = {y}, label = '{label}', landmark = 'lake'");
        format!("clan = '{}', borders = [{}], {place}", CLANS[at % 8], ways.join(","))
    };
    let turns = "p0: /map\np1: /rest unit:1\ngm: /gm close\n".repeat(3);
    let script = start(8) + "gm: /gm close\n" + &turns + "gm: /campaign end\n";
    Case { name: "rokugan-roads", scenario: land(8, |at| format!("P{at}"), 48, province), script }
}

/// A scenario whose first provinces are the capitals. `keys` gives all but a province's name.
fn land(
    clans: usize,
    name: impl Fn(usize) -> String,
    provinces: usize,
    keys: impl Fn(usize) -> String,
) -> String {
    let clan = |at: usize| format!("{{ name = '{}', capital = '{}' }},\n", CLANS[at], name(at));
    let province = |at| format!("{{ name = '{}', {} }},\n", name(at), keys(at));
    let clans: String = (0..clans).map(clan).collect();
    let provinces: String = (0..provinces).map(province).collect();
    format!("name = 'Worst'\nrules = 'rokugan'\nclans = [{clans}]\nprovinces = [{provinces}]\n")
}

/// Seats a Daimyo for each clan, and starts.
fn start(clans: usize) -> String {
    let joins = (0..clans).map(|at| format!("p{at}: /join side:{} role:daimyo\n", CLANS[at]));
    joins.chain(once("gm: /campaign start\n".to_owned())).collect()
}
