//! The errors of an army list, and the notes on what was not read of it.

use super::{Problem, on_line, problem};
use crate::rules::kit::named::Named;
use crate::rules::medieval::check::army_list::{ListRule, MAX_UNITS, Violation};
use crate::rules::medieval::state::{Grade, Quality, Terms, Troop, morale_value};
use crate::rules::medieval::text::rank_name;
use crate::rules::seam::Diagnostic;
use crate::text::names::NameError;
use crate::text::{count, either, list, shorten};

const HEADER: &str = "name, type, stands, grade, quality, mercenary, commander, rank";

// Notes.

pub fn passed_over(headings: &[String], lines: &[usize]) -> Vec<String> {
    let columns = format!("Columns that were not read: {}.", list(headings));
    let remarks = format!("Lines that were taken for remarks: {}.", list(lines));
    let notes = [(!headings.is_empty()).then_some(columns), (!lines.is_empty()).then_some(remarks)];
    notes.into_iter().flatten().collect()
}

pub fn unread_words() -> String {
    "Only the file was read. If you wrote an order with it, send that on its own.".to_owned()
}

pub fn unread_rank(line: usize, rank: &str) -> String {
    let rank = shorten(rank, 30);
    format!("Line {line}: a unit has no rank, so \"{rank}\" was not read.")
}

// The table.

pub fn no_header() -> Problem {
    let hint =
        format!("Begin with the line: {HEADER}. Then give each personality and unit a line.");
    problem("No line names the columns of an army list.", hint)
}

pub fn misspelt_column(cell: &str, meant: &str) -> Problem {
    problem(format!("There is no column called \"{cell}\"."), format!("Did you mean {meant}?"))
}

pub fn unknown_column<'a>(
    heading: &str,
    example: &str,
    open: impl Iterator<Item = &'a str>,
) -> Problem {
    let (heading, example) = (shorten(heading, 40), shorten(example, 30));
    let hint = match either(open) {
        open if open.is_empty() => "Head it ignore to have it passed over.".to_owned(),
        open => format!("Head it {open} if it is one of those, or ignore to have it passed over."),
    };
    problem(format!("What does the column \"{heading}\" give, with \"{example}\" in it?"), hint)
}

pub fn which_sheet(names: &[&str]) -> Problem {
    let names: Vec<_> = names.iter().map(|name| format!("\"{}\"", shorten(name, 31))).collect();
    problem(
        format!("Which sheet holds your list: {}?", either(names)),
        "Send the file again with the sheet's name: as the text of your DM, as list: in the \
         command, or as --sheet in gunbai check.",
    )
}

pub fn in_sheet(name: &str) -> Problem {
    problem(format!("The list was read from the sheet \"{}\".", shorten(name, 31)), "")
}

pub fn not_plain_enough() -> Problem {
    problem(
        "A list in a scenario must be written more plainly than this one.",
        format!("Give each unit its own row with a bare name, and use these headings: {HEADER}."),
    )
}

pub fn missing_column(name: &str) -> Problem {
    problem(format!("The column \"{name}\" is missing."), format!("The columns are: {HEADER}."))
}

pub fn doubled_column(name: &str) -> Problem {
    problem(format!("Two columns give the {name}."), "Keep one.")
}

pub fn too_many_rows(max: usize) -> Problem {
    problem(format!("The list has more than {max} rows."), "Keep one army in a file.")
}

pub fn more_errors(more: usize) -> Problem {
    problem(format!("The list has {}.", count(more, "more fault")), "Fix these, and send it again.")
}

pub fn unclosed_quote() -> Problem {
    problem(
        "A double quote on this line is not closed, and hides the lines below.",
        "Close it, or take it out.",
    )
}

pub fn unworked_formula() -> Problem {
    problem(
        "A formula on this row was saved without its result.",
        "Open the file in a spreadsheet, and save it again.",
    )
}

pub fn too_many_cells() -> Problem {
    problem(
        "This row has more cells than there are columns.",
        "Put a name that holds a comma in double quotes.",
    )
}

// A row's cells.

/// What other errors call a row with no name.
pub fn nameless_row(line: usize) -> String {
    format!("Row {line}")
}

pub fn no_name() -> Problem {
    problem("This row has no name.", "Give it one.")
}

pub fn long_name(name: &str, max: usize) -> Problem {
    problem(format!("The name {name} is too long."), format!("Keep to {max} characters."))
}

pub fn name_taken(name: &str, line: usize) -> Problem {
    problem(format!("{name} is also the name on line {line}."), "Give each its own name.")
}

pub fn bad_copies(name: &str, count: &str) -> Problem {
    let hint = format!("Write a whole number from 1 to {MAX_UNITS}.");
    problem(format!("There cannot be \"{count}\" units of {name}."), hint)
}

pub fn units_or_stands(name: &str, count: &str) -> Problem {
    let hint = "For units, add the stands of each. For stands, write the number in their own cell.";
    problem(format!("Is that {count} units of {name}, or {count} stands?"), hint)
}

pub fn two_counts(name: &str) -> Problem {
    problem(format!("Two cells say how many units of {name} there are."), "Keep one.")
}

pub fn copied_person(name: &str) -> Problem {
    problem(format!("There can be only one {name}."), "Give each personality a row of their own.")
}

pub fn maybe_copies(name: &str, number: u8, troop: &str) -> Problem {
    let hint = format!("If so, write {number} x {troop}. If it is one, take the number out.");
    problem(format!("Is \"{name}\" {number} units?"), hint)
}

pub fn rule_in_note(note: &str, column: &str) -> Problem {
    let hint = format!("If so, write it in a column headed {column}. If not, take it out.");
    problem(format!("Does the note \"{note}\" hold for this unit?"), hint)
}

pub fn second_number(cell: &str) -> Problem {
    let hint = format!("Write morale {cell} for a morale value. Leave out a cost.");
    problem(format!("What is the second number on this row, {cell}?"), hint)
}

pub fn unknown_word(error: &NameError) -> Problem {
    problem(error.to_string(), "")
}

pub fn no_type(name: &str) -> Problem {
    let codes = either(Troop::ALL.iter().map(|troop| troop.code()));
    problem(format!("{name} has no type."), format!("Write warlord, leader, {codes}."))
}

pub fn no_warlord() -> Problem {
    problem("The army has no Warlord.", "Add a row with a name, the type warlord, and a rank.")
}

pub fn second_warlord(name: &str) -> Problem {
    problem(format!("{name} is a second Warlord."), "Make them a leader.")
}

pub fn bad_rank(name: &str, cell: Option<&str>) -> Problem {
    let found = cell.map_or("no rank".into(), |cell| format!("the rank \"{cell}\""));
    let hint = "In the column rank, write 1 to 10, or a title such as Baron.";
    problem(format!("{name} has {found} (M10)."), hint)
}

pub fn bad_stands(name: &str, cell: Option<&str>, troop: Troop) -> Problem {
    let found = cell.map_or("no".into(), |cell| format!("\"{cell}\""));
    let hint = format!("Write a whole number from 1 to {}.", troop.largest_unit());
    problem(format!("{name} has {found} stands (M6)."), hint)
}

pub fn bad_figures(kind: &str) -> Problem {
    let cause =
        format!("The number in \"{kind}\" is neither the figures on a stand (M4) nor the stands.");
    problem(cause, "Take it out.")
}

pub fn bad_morale(name: &str, cells: &[&str], usual: Grade) -> Problem {
    let cells = list(cells.iter().map(|cell| format!("\"{}\"", shorten(cell, 30))));
    let value = |it: &Quality| format!("{} for {}", morale_value(usual, *it), it.name());
    let hint =
        format!("As {} troops they have {}.", usual.name(), either(Quality::ALL.iter().map(value)));
    problem(format!("No grade and quality of {name} fit {cells} (M5)."), hint)
}

pub fn bad_mercenary(name: &str, cell: &str) -> Problem {
    problem(format!("\"{cell}\" does not say whether {name} is a mercenary."), "Write yes or no.")
}

pub fn unknown_commander(error: &NameError) -> Problem {
    problem(error.to_string(), "A unit has exactly one commander (M11).")
}

pub fn no_commander<'a>(name: &str, persons: impl Iterator<Item = &'a str>) -> Problem {
    // No legal army has more: a King, and ten Leaders of rank 1.
    let persons = either(persons.take(11));
    problem(format!("{name} has no commander (M11)."), format!("Write {persons}."))
}

// The rules.

pub fn of_violations(broken: &[Violation], terms: Terms) -> Vec<Diagnostic> {
    broken.iter().map(|Violation { row, rule }| on_line(*row, of_rule(rule, terms))).collect()
}

pub fn of_rule(rule: &ListRule, terms: Terms) -> Problem {
    let army_has = |stands, troop: Troop| {
        format!("The army has {} of {}", count(stands, "stand"), troop.name())
    };
    let no_unit = |cause| problem(cause, "Name them as a unit's commander.");
    match *rule {
        ListRule::Malformed => {
            problem("A rank, a commander or a number of stands is missing.", "Send the list again.")
        }
        ListRule::WarlordRank { ref name, rank } => {
            let (title, points) = (rank_name(rank), terms.agreed);
            let cause = format!(
                "{name} has rank {rank} ({title}), which no Warlord has at {points} points (M10)."
            );
            match terms.highest_rank() {
                3 => problem(cause, "Give them rank 3."),
                highest => problem(cause, format!("Give them 3 to {highest}.")),
            }
        }
        ListRule::LeaderRank { ref name, rank, warlord } => problem(
            format!("{name} has rank {rank}, which is not below the Warlord's {warlord} (M11)."),
            format!("Give them {} or less.", warlord.max(2) - 1),
        ),
        ListRule::LeadersTogether { together, warlord } => problem(
            format!(
                "The Leaders' ranks add up to {together}, more than the Warlord's {warlord} (M11)."
            ),
            format!("Lower them by {}.", together - u32::from(warlord)),
        ),
        ListRule::UnitTooLarge { ref name, troop, stands } => {
            let (max, troop) = (troop.largest_unit(), troop.name());
            problem(
                format!(
                    "{name} has {stands} stands, and a unit of {troop} has at most {max} (M6)."
                ),
                "Take some out, or split it into more units.",
            )
        }
        ListRule::ExtraNotSold { troop, extra } => problem(
            format!("The domain has no extra \"{}\" for {} (M12).", extra.name(), troop.name()),
            "Take it out.",
        ),
        ListRule::TroopNotListed(troop) => {
            let codes = either(terms.domain.profiles.iter().map(|profile| profile.troop.code()));
            let cause = format!("The domain {} has no {} (M8).", terms.domain.name, troop.name());
            problem(cause, format!("Use {codes}."))
        }
        ListRule::WrongGrade { ref name, troop, written, fixed } => {
            let (troop, written, fixed) = (troop.name(), written.name(), fixed.name());
            problem(
                format!(
                    "{name} has the grade {written}, but the domain's {troop} have {fixed} (M8)."
                ),
                format!("Write {fixed}, or leave the grade empty."),
            )
        }
        ListRule::TooManyStands { troop, stands, max } => problem(
            format!("{}, and the domain allows {max} (M8).", army_has(stands, troop)),
            format!("Take out {}.", stands - max),
        ),
        ListRule::TooManyUnits(units) => problem(
            format!("The army has {units} units, and the table has room for {MAX_UNITS}."),
            "Join small units together.",
        ),
        ListRule::TooCostly(cost) => problem(
            format!("The army costs {cost} points, and there are {} to spend (M9).", terms.total),
            format!("Take out {}.", count(cost - terms.total, "point")),
        ),
        ListRule::NoUnit => problem("The army has no unit.", "Add a row such as: Billmen, Maa, 8."),
        ListRule::WarlordWithoutUnit(ref name) => {
            no_unit(format!("{name} has no unit to carry their banner (M14)."))
        }
        ListRule::LeaderWithoutUnit(ref name) => {
            no_unit(format!("{name} has no unit in his battle line (M11)."))
        }
        ListRule::TooFewStands { troop, stands, min } => problem(
            format!("{}, and the domain asks for {min} (M8).", army_has(stands, troop)),
            format!("Add {}.", min - stands),
        ),
        ListRule::TooManyElite { elite, all } => problem(
            format!("{elite} of the {all} stands are elite, and at most a quarter may be (M8)."),
            format!("Keep {} elite, and make the rest average.", all / 4),
        ),
    }
}
