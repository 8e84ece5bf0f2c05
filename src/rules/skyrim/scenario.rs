//! Reading a scenario: two drawings of the map, and the Holds that their letters stand for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::model::{Hold, Map, Sector, Terrain, War};
use crate::rules::kit::scenario::{MAX_PLACES, Source};
use crate::rules::seam::Diagnostic;
use crate::text::{count, shorten};

/// More faults than this help nobody.
const MAX_FAULTS: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub leaders: u32,
    pub auto_end: bool,
    pub leader_return: u32,
    pub rounds: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { leaders: 2, auto_end: false, leader_return: 3, rounds: 120 }
    }
}

impl Options {
    /// Each option that is out of range, with its value and what it should be.
    pub fn misfits(&self) -> impl Iterator<Item = (&'static str, u32, String)> {
        let ranges = [
            ("leaders", self.leaders, 0, 9),
            ("leader_return", self.leader_return, 0, 1000),
            ("rounds", self.rounds, 1, 1000),
        ];
        let outside =
            ranges.into_iter().filter(|(_, value, least, most)| value < least || value > most);
        outside.map(|(name, value, least, most)| {
            (name, value, format!("a number from {least} to {most}"))
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    terrain: Spanned<String>,
    ground: Spanned<String>,
    holds: BTreeMap<String, Spanned<String>>,
    #[serde(default)]
    options: Options,
}

struct Row {
    line: usize,
    signs: Vec<char>,
}

pub fn read(source: &Source) -> Result<War, Vec<Diagnostic>> {
    let file: File = source.read()?;
    let mut faults = Vec::new();
    for (name, value, wanted) in file.options.misfits() {
        let cause = format!("The option {name} cannot be {value}.");
        faults.push(Diagnostic::new(source.option_line(name), cause, format!("Write {wanted}.")));
    }
    let letters = letters(source, &file, &mut faults);
    let (terrain, ground) = (rows(source, &file.terrain), rows(source, &file.ground));
    let misshapen = shape_faults(source, &file, &terrain, &ground);
    if misshapen.is_empty() {
        let map = draw(&terrain, &ground, &letters, &mut faults);
        let capitals = capitals(&map, &terrain, &mut faults);
        if faults.is_empty() && capitals.len() < 2 {
            let cause =
                format!("The map has {}, and a war needs two.", count(capitals.len(), "capital"));
            faults.push(source.fault(
                file.terrain.span(),
                cause,
                "Draw a C in the home ground of each playable Hold.",
            ));
        }
        if faults.is_empty() {
            return Ok(War::new(source.name(), map, &capitals, file.options));
        }
    }
    faults.extend(misshapen);
    faults.sort_by_key(|fault| fault.line);
    faults.truncate(MAX_FAULTS);
    Err(faults)
}

/// A letter whose Hold is misspelt stays known, so that one slip is one fault.
fn letters(
    source: &Source,
    file: &File,
    faults: &mut Vec<Diagnostic>,
) -> BTreeMap<char, Option<Hold>> {
    let mut letters = BTreeMap::new();
    for (key, name) in &file.holds {
        let hold = Hold::find(name.get_ref(), Hold::ALL);
        if let Err(error) = &hold {
            faults.push(source.fault(
                name.span(),
                error.to_string(),
                "Name one of the nine Holds.",
            ));
        }
        match key.chars().collect::<Vec<_>>()[..] {
            [letter] => drop(letters.insert(letter, hold.ok())),
            _ => {
                let cause = format!("The key \"{}\" is not one letter.", shorten(key, 30));
                faults.push(source.fault(
                    name.span(),
                    cause,
                    "Write each Hold as w = \"Winterhold\".",
                ));
            }
        }
    }
    letters
}

/// Lines are counted back from the closing quotes, since TOML drops a line end after the opening
/// ones.
fn rows(source: &Source, drawing: &Spanned<String>) -> Vec<Row> {
    let (span, text) = (drawing.span(), drawing.get_ref());
    let first = source
        .line(span.end..span.end)
        .saturating_sub(text.matches('\n').count())
        .max(source.line(span));
    let row = |(text, line): (&str, usize)| Row {
        line,
        signs: text.chars().filter(|c| !c.is_whitespace()).collect(),
    };
    text.split('\n').zip(first..).map(row).filter(|row| !row.signs.is_empty()).collect()
}

fn shape_faults(source: &Source, file: &File, terrain: &[Row], ground: &[Row]) -> Vec<Diagnostic> {
    let size: usize = terrain.iter().map(|row| row.signs.len()).sum();
    let Some(columns) = terrain.first().map(|row| row.signs.len()) else {
        return vec![source.fault(
            file.terrain.span(),
            "The terrain is empty.",
            "Draw it in rows such as C . . ^ ~ . C",
        )];
    };
    if size > MAX_PLACES {
        let cause = format!("The map has {size} sectors.");
        return vec![source.fault(
            file.terrain.span(),
            cause,
            format!("Draw at most {MAX_PLACES}."),
        )];
    }
    let ragged =
        terrain.iter().chain(ground).filter(|row| row.signs.len() != columns).take(MAX_FAULTS).map(
            |row| {
                let cause = format!(
                    "This row has {}, and the terrain's first has {columns}.",
                    count(row.signs.len(), "sector")
                );
                Diagnostic::new(Some(row.line), cause, "Make all rows as long as each other.")
            },
        );
    let mut faults: Vec<Diagnostic> = ragged.collect();
    if ground.len() != terrain.len() {
        let cause = format!(
            "The ground has {}, and the terrain has {}.",
            count(ground.len(), "row"),
            terrain.len()
        );
        faults.push(source.fault(file.ground.span(), cause, "Give every sector a Hold's letter."));
    }
    faults
}

fn draw(
    terrain: &[Row],
    ground: &[Row],
    letters: &BTreeMap<char, Option<Hold>>,
    faults: &mut Vec<Diagnostic>,
) -> Map {
    let (mut kinds, mut homes, mut columns) = (Vec::new(), Vec::new(), 1);
    let mut fault = |row: &Row, cause: String, mend: &str| {
        if faults.len() < MAX_FAULTS && faults.iter().all(|known| known.cause != cause) {
            faults.push(Diagnostic::new(Some(row.line), cause, mend));
        }
    };
    for (signs, marks) in terrain.iter().zip(ground) {
        columns = signs.signs.len();
        for (&sign, &letter) in signs.signs.iter().zip(&marks.signs) {
            let kind = Terrain::of_sign(sign).filter(|kind| *kind != Terrain::Scorched);
            if kind.is_none() {
                let mend = "Use . land, ^ mountain, ~ river, = sea, C capital, D Dwemer, T Throat, H stable, S stone or V shout.";
                fault(signs, format!("The terrain has no sign \"{sign}\"."), mend);
            }
            let spellings = [letter, letter.to_ascii_lowercase(), letter.to_ascii_uppercase()];
            let home = spellings.iter().find_map(|letter| letters.get(letter));
            if home.is_none() && !(kind == Some(Terrain::Sea) && matches!(letter, '=' | '.')) {
                fault(
                    marks,
                    format!("No Hold has the letter \"{letter}\"."),
                    "Add it under [holds], or use another.",
                );
            }
            kinds.push(kind.unwrap_or(Terrain::Land));
            homes.push(home.copied().flatten());
        }
    }
    Map::new(columns, kinds, homes)
}

fn capitals(map: &Map, terrain: &[Row], faults: &mut Vec<Diagnostic>) -> BTreeMap<Hold, Sector> {
    let line = |sector| terrain.get(map.position(sector).1).map(|row| row.line);
    let mut capitals = BTreeMap::new();
    for sector in map.all(Terrain::Capital) {
        let Some(hold) = map.ground(sector) else { continue };
        let first = *capitals.entry(hold).or_insert(sector);
        if first != sector {
            let cause = format!("{hold} has capitals at both {}.", map.names(&[first, sector]));
            faults.push(Diagnostic::new(line(sector), cause, "Keep one C in each home ground."));
        }
    }
    if let Some(second) = map.all(Terrain::Throat).nth(1) {
        let cause = format!("{} is a second Throat of the World.", map.name(second));
        faults.push(Diagnostic::new(line(second), cause, "Keep one T."));
    }
    capitals
}
