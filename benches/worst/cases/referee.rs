//! What is costly in every rule set: people's own words.

use super::Case;

const FORD: &str = include_str!("../../../tests/scripts/tsuke/ford.toml");

pub fn cases() -> Vec<Case> {
    vec![letters()]
}

/// Two people who write all that they may, of text that does not compress, for a long war.
fn letters() -> Case {
    let mut script =
        "ann: /join side:Prince\nbob: /join side:Lord\ngm: /campaign start\n".to_owned();
    let mut rng = gunbai::rules::dice::FastRng::new(1);
    for _ in 0..60 {
        for (from, to) in [("ann", "bob"), ("bob", "ann")].repeat(10) {
            let letter = |_| char::from_u32(0x4e00 + rng.below(0x5000) as u32);
            let text: String = (0..4000).filter_map(letter).collect();
            script += &format!("{from}: /letter to:{to} text:{text}\n");
        }
        script += "gm: /gm close\n";
    }
    Case { name: "letters", scenario: FORD.replace("days = 6", "days = 1000"), script }
}
