//! The rule set's commands, scenarios and help.

use super::text::odds;
use crate::rules::seam::{BuiltIn, Calculator, Info, Kind, Param, Shared, Verb, Who};

const PRIMER: &str = "\
You lead one squad. Its Blood Points are its life, and your side loses if its Ubar is killed or captured.
1. In the muster, all but the Ubars choose **Infantry**, **Cavalry** or **Archers** on their card.
2. Each round, give one secret order: move, attack, hold or retreat. Then say `/ready`.
3. Infantry and cavalry strike a squad in the same place. Archers shoot between a line and the field.
4. Once you have fought, give an order every round, or you are captured. `/gor stance repeat:true` keeps an attack going.";

const VERBS: &[Verb] = &[
    Verb::new(
        Who::Player,
        "arm",
        "Choose your squad's arm in the muster",
        &[Param::required(Kind::Name, "as", "infantry, cavalry or archers")],
    ),
    Verb::new(
        Who::Player,
        "muster",
        "Ubar: list the citizens who lead no squad, and are your reserve",
        &[
            Param::optional(
                Kind::Number,
                "master",
                "Master Warriors, by default 40 Blood Points each",
            ),
            Param::optional(Kind::Number, "registered", "Registered Warriors, by default 30 each"),
            Param::optional(
                Kind::Number,
                "unregistered",
                "Unregistered Warriors, by default 20 each",
            ),
            Param::optional(Kind::Number, "civilian", "Civilians, by default 10 each"),
        ],
    )
    .with_form(),
    Verb::new(Who::Player, "object", "Ubar: object to the enemy's list of citizens", &[]),
    Verb::new(
        Who::Gm,
        "settle",
        "GM: settle a side's reserve",
        &[
            Param::required(Kind::Name, "side", "Whose reserve"),
            Param::optional(
                Kind::Number,
                "reserve",
                "Blood Points; by default, what its Ubar listed",
            ),
        ],
    ),
    Verb::new(Who::Player, "hold", "Stay where you are, like /rest", &[]),
    Verb::new(
        Who::Player,
        "stance",
        "Set orders that last from round to round",
        &[
            Param::optional(Kind::Flag, "repeat", "Keep attacking a target while it is in reach"),
            Param::optional(Kind::Flag, "block", "Ubar: false lets enemies retreat without a roll"),
            Param::optional(Kind::Flag, "mounted", "Cavalry: false dismounts"),
        ],
    ),
    Verb::new(
        Who::Player,
        "retreat",
        "Try to leave this battle: 2d24 against the enemy's 2d24",
        &[],
    ),
    Verb::new(Who::Player, "surrender", "Give yourself up as a prisoner", &[]),
    Verb::new(Who::Player, "defect", "Go over to the enemy, and lose half your Blood Points", &[]),
    Verb::new(
        Who::Player,
        "capture",
        "Try to capture a squad that is nearly spent: by default, 5 Blood Points or fewer",
        &[Param::required(Kind::Name, "target", "The squad")],
    ),
    Verb::new(
        Who::Player,
        "reinforce",
        "Ubar: deal out the reserve in a camp turn",
        &[
            Param::optional(
                Kind::Name,
                "target",
                "The squad; without one, all who return share alike",
            ),
            Param::optional(Kind::Number, "points", "Blood Points; by default, as many as fit"),
        ],
    ),
    Verb::new(
        Who::Player,
        "prisoner",
        "Winning Ubar: decide a prisoner's fate in a camp turn",
        &[
            Param::required(Kind::Name, "target", "The prisoner"),
            Param::required(Kind::Name, "fate", "release, hold or execute"),
        ],
    ),
];

pub const INFO: Info = Info {
    name: "gor",
    about: "A war between two cities: one squad a player, field battles and sieges",
    version: 1,
    rulebook: include_str!("../../../docs/rules/gor.md"),
    primer: PRIMER,
    scenarios: &[
        BuiltIn {
            name: "gor-field",
            about: "Cos invades the lands of Ar: field battles of about a week each",
            text: include_str!("../../../config/scenarios/gor-field.toml"),
        },
        BuiltIn {
            name: "gor-siege",
            about: "Cos lays siege to Ar: archers on the walls, then a fight in the breach",
            text: include_str!("../../../config/scenarios/gor-siege.toml"),
        },
    ],
    roles: &["ubar", "master", "registered", "unregistered", "civilian"],
    turn_word: "Round",
    default_turn: "24h",
    shared: &[
        Shared {
            verb: "move",
            options: &["to"],
            about: "Move to the line, field, enemy-line or wall",
        },
        Shared {
            verb: "attack",
            options: &["target"],
            about: "Attack a squad in reach, or the walls",
        },
        Shared {
            verb: "rest",
            options: &[],
            about: "Hold your place; in a camp turn, return to camp",
        },
        Shared {
            verb: "battle",
            options: &["target"],
            about: "Winning Ubar: name the next battle, field or siege",
        },
    ],
    verbs: VERBS,
    calculators: &[
        Calculator {
            name: "gor-retreat",
            usage: "No numbers: every retreat has the same chance",
            work: odds::calculate_retreat,
        },
        Calculator {
            name: "gor-capture",
            usage: "The captor's die and the quarry's: mine:24 theirs:22",
            work: odds::calculate_capture,
        },
        Calculator {
            name: "gor-attack",
            usage: "Your die, bonus and blows, and their Blood Points: mine:23 1 3 theirs:10",
            work: odds::calculate_attack,
        },
    ],
};
