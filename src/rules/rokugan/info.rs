//! What the rule set declares about itself: its commands, scenarios and manual.

use super::text::odds;
use crate::rules::seam::Kind::{Flag, Name, Number};
use crate::rules::seam::Who::{Player, PlayerOrGm};
use crate::rules::seam::{BuiltIn, Calculator, Info, Param, Shared, Verb};

const UNIT: Param = Param::required(Name, "unit", "The army: 1, 2 or 3");
const ANY_UNIT: Param = Param::optional(Name, "unit", "The army, if it could be more than one");
const PROVINCE: Param = Param::required(Name, "province", "Where the Capture or Return is");
const CLAN: Param = Param::required(Name, "clan", "Another clan");

const DEPLOY: &[Param] = &[
    UNIT,
    Param::required(Name, "to", "A province of your clan"),
    Param::optional(Name, "warlord", "Who leads it"),
    Param::optional(Number, "resources", "Its share of your three Resources"),
];
const CAPTURE: &[Param] =
    &[ANY_UNIT, Param::optional(Name, "then", "A neighbouring province to move on to")];
const CLANS: Param = Param::required(Name, "clan", "Another clan, or several with commas between");
const STANCE: &[Param] = &[CLAN, Param::required(Name, "as", "ally or enemy")];
const APPOINT: &[Param] = &[UNIT, Param::required(Name, "warlord", "Who leads it from now on")];
const RESOURCES: &[Param] = &[
    ANY_UNIT,
    Param::optional(Number, "count", "How many; one, unless you say"),
    Param::optional(Flag, "back", "For a Daimyo: call them back from an army that has no Warlord"),
];
const TACTIC: &[Param] =
    &[Param::required(Name, "pair", "Spears (1-2), Archers (3-4) or Cavalry (5-6)"), ANY_UNIT];
const REPORT: &[Param] = &[
    Param::optional(Name, "loser", "The army that was eliminated"),
    Param::optional(Name, "winner", "Who eliminated it; with no loser, who won outright"),
    Param::optional(Name, "spare", "After a win outright: the armies that are spared, or all"),
    ANY_UNIT,
];

const VERBS: &[Verb] = &[
    Verb::new(Player, "deploy", "Daimyo: place an army in secret, before the first turn", DEPLOY),
    Verb::new(
        Player,
        "capture",
        "Daimyo: capture the province that an army is in, and perhaps move on",
        CAPTURE,
    ),
    Verb::new(
        Player,
        "return",
        "Daimyo: bring an army that is gone back at your capital",
        &[ANY_UNIT],
    ),
    Verb::new(Player, "veto", "Daimyo: cancel a rival's Capture or Return", &[PROVINCE]),
    Verb::new(Player, "allow", "Daimyo: let a rival's Capture or Return stand", &[PROVINCE]),
    Verb::new(
        Player,
        "stance",
        "Mark a clan an ally or an enemy, which decides what your silence does",
        STANCE,
    ),
    Verb::new(Player, "talk", "Daimyo: open a private room with one Daimyo or several", &[CLANS]),
    Verb::new(Player, "appoint", "Daimyo: give an army another Warlord", APPOINT),
    Verb::new(
        Player,
        "resources",
        "Warlord: send Resources back. Daimyo: deal them out again",
        RESOURCES,
    ),
    Verb::new(
        Player,
        "truce",
        "Warlord: agree to a truce at a meeting, or offer one on your go",
        &[ANY_UNIT],
    ),
    Verb::new(Player, "tactic", "Warlord: pick your pair for this round, in secret", TACTIC),
    Verb::new(Player, "withdraw", "Warlord: on your go, try to get away", &[ANY_UNIT]),
    Verb::new(PlayerOrGm, "report", "At the table: report an elimination or a win", REPORT),
    Verb::new(PlayerOrGm, "confirm", "At the table: confirm a report", &[ANY_UNIT]),
    Verb::new(PlayerOrGm, "dispute", "At the table: strike out a report", &[ANY_UNIT]),
    Verb::new(
        Player,
        "pass",
        "At the table: end your go, so that late arrivals sit down",
        &[ANY_UNIT],
    ),
];

/// It is posted where Warlords read it, so it names no province (R3).
const PRIMER: &str = "\
Each clan has three armies, and a wall runs through it.
- **Daimyo**: you see the map. Place your armies, then give each one order a turn, from the menus in your DMs or \
as text: `1 capture then move NAME, 2 stand, 3 -> NAME`. Then `/ready`.
- **Warlord**: you lead one army, and never see the marked map. When it meets another, your DMs ask what to do.
- **Karo**: you see both rooms and give no orders. Carry word between your clan's court and its camp.

To take a province, move in on one turn and capture on the next. A rival's army there has a veto.";

pub const INFO: &Info = &Info {
    name: "rokugan",
    about: "The clan war: up to eight clans, and a wall between those who give orders and those who fight",
    version: 1,
    rulebook: include_str!("../../../docs/rules/rokugan.md"),
    primer: PRIMER,
    scenarios: &[BuiltIn {
        name: "rokugan",
        about: "An evening's war for 2 to 8 clans and up to 40 people, on a map of 33 provinces",
        text: include_str!("../../../config/scenarios/rokugan.toml"),
    }],
    roles: &["daimyo", "karo", "warlord"],
    turn_word: "Turn",
    default_turn: "15m",
    shared: &[
        Shared {
            verb: "move",
            options: &["to", "unit"],
            about: "Daimyo: move an army to a neighbouring province",
        },
        Shared { verb: "rest", options: &["unit"], about: "Daimyo: an army stands" },
        Shared {
            verb: "battle",
            options: &["target"],
            about: "Warlord: answer a meeting with a fight",
        },
        Shared {
            verb: "attack",
            options: &["target", "unit"],
            about: "Warlord: on your go, attack an army",
        },
    ],
    verbs: VERBS,
    calculators: &[Calculator {
        name: "clash",
        usage: "Two rokugan armies, by their Force: mine:12 theirs:10",
        work: odds::calculate,
    }],
};
