//! The scenario file, and the house options.

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::squad::{Ground, Rank, SIDES};
use crate::rules::kit::scenario::{MAX_TROOPS, Source};
use crate::rules::seam::{Diagnostic, Refusal, SideId};
use crate::text::{list, names, unmarked};

/// Half of the players that a campaign may have.
const MAX_SQUADS: usize = 100;
const MAX_NAME_CHARS: usize = 40;
const USUAL_SQUADS: [Rank; 5] =
    [Rank::Ubar, Rank::Master, Rank::Registered, Rank::Registered, Rank::Unregistered];
/// Pieces that every war has, whose names nothing else may take.
pub const TAKEN_NAMES: [&str; 2] = ["walls", "campaign"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub battle: Ground,
    pub homeland: Option<String>,
    pub walls: u32,
    pub blows: u32,
    pub battles_to_lose: u32,
}

/// G4: a city's people who lead no squad, by rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Citizens {
    pub master: u32,
    pub registered: u32,
    pub unregistered: u32,
    pub civilian: u32,
}

impl Citizens {
    fn by_rank(self) -> [(Rank, u32); 4] {
        [
            (Rank::Master, self.master),
            (Rank::Registered, self.registered),
            (Rank::Unregistered, self.unregistered),
            (Rank::Civilian, self.civilian),
        ]
    }

    pub fn points(self) -> u32 {
        self.by_rank()
            .into_iter()
            .fold(0, |sum: u32, (rank, n)| sum.saturating_add(n.saturating_mul(rank.size())))
    }

    /// "1 Master Warrior and 2 civilians".
    pub fn text(self) -> String {
        let ranks = self.by_rank().into_iter().filter(|(_, n)| *n > 0);
        let text = list(ranks.map(|(rank, n)| crate::text::count(n, rank.title())));
        if text.is_empty() { "nobody".to_owned() } else { text }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Host {
    pub name: String,
    /// The ranks that `/join` hands out first, and that computers fill.
    pub squads: Vec<Rank>,
    pub citizens: Citizens,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    pub name: String,
    pub hosts: [Host; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    options: FileOptions,
    sides: Vec<FileSide>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct FileOptions {
    battle: Option<Spanned<Ground>>,
    homeland: Option<Spanned<String>>,
    walls: Option<Spanned<u32>>,
    blows: Option<Spanned<u32>>,
    battles_to_lose: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FileSide {
    name: Spanned<String>,
    squads: Option<Spanned<Vec<Rank>>>,
    citizens: Option<Spanned<Citizens>>,
}

impl FileOptions {
    fn settled(&self) -> Options {
        let number =
            |key: &Option<Spanned<u32>>, usual| key.as_ref().map_or(usual, |n| *n.get_ref());
        Options {
            battle: self.battle.as_ref().map_or(Ground::Field, |battle| *battle.get_ref()),
            homeland: self.homeland.as_ref().map(|name| name.get_ref().clone()),
            walls: number(&self.walls, 100),
            blows: number(&self.blows, 1),
            battles_to_lose: number(&self.battles_to_lose, 2),
        }
    }

    fn line(&self, source: &Source, key: &str) -> Option<usize> {
        let span = match key {
            "battle" => self.battle.as_ref()?.span(),
            "homeland" => self.homeland.as_ref()?.span(),
            "walls" => self.walls.as_ref()?.span(),
            "blows" => self.blows.as_ref()?.span(),
            _ => self.battles_to_lose.as_ref()?.span(),
        };
        Some(source.line(span))
    }
}

impl FileSide {
    fn host(&self, source: &Source, faults: &mut Vec<Diagnostic>) -> Host {
        let name = unmarked(self.name.get_ref()).split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
            let mend = format!("Give it a name of 1 to {MAX_NAME_CHARS} characters.");
            faults.push(source.fault(
                self.name.span(),
                "This side's name is empty or too long.",
                mend,
            ));
        }
        if TAKEN_NAMES.iter().chain(&["none", "draw"]).any(|taken| names::same(taken, &name)) {
            let cause = format!("\"{name}\" already has a meaning in commands.");
            faults.push(source.fault(self.name.span(), cause, "Give the side another name."));
        }
        if let Some(squads) = &self.squads {
            if squads.get_ref().iter().filter(|rank| **rank == Rank::Ubar).count() != 1 {
                faults.push(source.fault(
                    squads.span(),
                    "A side has one Ubar (G1).",
                    "List \"ubar\" exactly once.",
                ));
            }
            if squads.get_ref().len() > MAX_SQUADS {
                let mend = format!("List at most {MAX_SQUADS}.");
                faults.push(source.fault(squads.span(), "This side has too many squads.", mend));
            }
        }
        if let Some(citizens) =
            self.citizens.as_ref().filter(|citizens| citizens.get_ref().points() > MAX_TROOPS)
        {
            let cause = format!("These citizens come to more than {MAX_TROOPS} Blood Points.");
            faults.push(source.fault(citizens.span(), cause, "List fewer."));
        }
        Host {
            name,
            squads: self
                .squads
                .as_ref()
                .map_or(USUAL_SQUADS.to_vec(), |squads| squads.get_ref().clone()),
            citizens: self
                .citizens
                .as_ref()
                .map(|citizens| *citizens.get_ref())
                .unwrap_or_default(),
        }
    }
}

impl Scenario {
    pub fn read(source: &Source) -> Result<(Self, Options), Vec<Diagnostic>> {
        let file: File = source.read()?;
        let [first, second] = file.sides.as_slice() else {
            let line =
                file.sides.get(2).or(file.sides.first()).map(|side| source.line(side.name.span()));
            let cause = format!("A war has two sides, and this has {}.", file.sides.len());
            return Err(vec![Diagnostic::new(
                line,
                cause,
                "Write exactly two [[sides]] tables, each with a name.",
            )]);
        };
        let mut faults = Vec::new();
        let hosts = [first.host(source, &mut faults), second.host(source, &mut faults)];
        if names::same(&hosts[0].name, &hosts[1].name) {
            faults.push(source.fault(
                second.name.span(),
                "Both sides have the same name.",
                "Rename one of them.",
            ));
        }
        let (scenario, options) = (Self { name: source.name(), hosts }, file.options.settled());
        for (key, cause, mend) in scenario.flaws(&options) {
            faults.push(Diagnostic::new(file.options.line(source, key), cause, mend));
        }
        faults.sort_by_key(|fault| fault.line);
        if faults.is_empty() { Ok((scenario, options)) } else { Err(faults) }
    }

    pub fn host(&self, side: SideId) -> &Host {
        &self.hosts[side.index() % 2]
    }

    pub fn side(&self, typed: &str) -> Result<SideId, Refusal> {
        Ok(names::find("side", typed, SIDES.map(|side| (&self.host(side).name, side)))?)
    }

    /// What is wrong with these options, as key, cause and mend.
    pub fn flaws(&self, options: &Options) -> Vec<(&'static str, String, String)> {
        let mut flaws = Vec::new();
        let numbers = [
            ("walls", options.walls, MAX_TROOPS),
            ("blows", options.blows, 20),
            ("battles_to_lose", options.battles_to_lose, 20),
        ];
        for (key, value, most) in numbers {
            if !(1..=most).contains(&value) {
                flaws.push((
                    key,
                    format!("The option {key} cannot be {value}."),
                    format!("Use 1 to {most}."),
                ));
            }
        }
        match options.homeland.as_deref().map(|name| self.side(name)) {
            Some(Err(unknown)) => {
                flaws.push(("homeland", unknown.to_string(), "The homeland is a side.".to_owned()))
            }
            None if options.battle == Ground::Siege => {
                let mend = "Set homeland to the side that defends its city.".to_owned();
                flaws.push(("battle", "A siege needs a homeland.".to_owned(), mend));
            }
            _ => {}
        }
        flaws
    }
}
