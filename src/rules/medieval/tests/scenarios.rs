use super::{open, roses};
use crate::rules::medieval::Medieval;
use crate::rules::medieval::check::army_list;
use crate::rules::medieval::scenario::ready_made;
use crate::rules::medieval::state::{NORTH, Options, SOUTH};
use crate::rules::seam::Rules;

const TWO_SIDES: &str = "[[sides]]\nname = \"Red\"\n[[sides]]\nname = \"Blue\"\n";

#[test]
fn every_total_has_a_ready_made_army_that_spends_it() {
    for game in [roses(), open(TWO_SIDES).unwrap()] {
        for points in [30, 39, 45, 59, 60, 75, 100, 119, 120] {
            let options = Options { points, ..Options::default() };
            let swing = 3 * points.div_ceil(20);
            for (side, total) in [
                (SOUTH, points - swing),
                (NORTH, points),
                (SOUTH, points + 1),
                (NORTH, points + swing),
            ] {
                let terms = game.board.scenario.terms(options, total);
                let army = ready_made::army(&game.board.scenario, side, terms);
                assert_eq!(army_list::violations(&army, terms), [], "{total} of {points}");
                assert!(
                    army.cost(terms) + 1 >= total,
                    "{} for {total} of {points}",
                    army.cost(terms)
                );
            }
        }
    }
}

#[test]
fn the_manuals_example_opens() {
    let example =
        Medieval::INFO.rulebook.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(
        open(example).unwrap().summary()[0],
        "England against France, with 40 points a side."
    );
}

#[test]
fn errors_come_together_each_with_its_line() {
    let text = format!(
        "[options]\npoints = 500\n[domain]\nname = \"D\"\ntroops = [\n{{ type = \"Knigths\" }},\n\
         {{ type = \"Lb\", move = 4000000000, cost = 0.3 }},\n]\n[terrain]\nwoods = [\"Z9\"]\nmarsh = [\"A1-B4\"]\n{TWO_SIDES}\
         [[sides.armies]]\npoints = 30\nlist = \"\"\"\nname,type,stands,rank\nAl,warlord,,3\nBows,Lb,13\n\"\"\""
    );
    let mut lines: Vec<_> =
        open(&text).unwrap_err().iter().filter_map(|error| error.line).collect();
    lines.sort();
    assert_eq!(lines, [2, 6, 7, 7, 10, 11, 21]);
}

#[test]
fn a_domain_that_no_army_can_satisfy_is_refused() {
    let text =
        format!("[domain]\nname = \"D\"\ntroops = [{{ type = \"Kn\", least = 50 }}]\n{TWO_SIDES}");
    assert!(open(&text).unwrap_err()[0].cause.contains("no legal army"));
}
