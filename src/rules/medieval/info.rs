//! What the rule set declares about itself.

use super::text::odds;
use crate::rules::seam::Kind::{File, Flag, Lines, Name, Number, Text};
use crate::rules::seam::Who::{Player, PlayerOrGm};
use crate::rules::seam::{BuiltIn, Calculator, Info, Param, Shared, Verb};

pub const ROSES: &str = include_str!("../../../config/scenarios/roses.toml");

pub const WARLORD: &str = "warlord";
pub const LEADER: &str = "leader";

const UNIT: Param = Param::required(Name, "unit", "Which of your units, by name or number");
const TARGET: Param = Param::required(Name, "target", "Which enemy unit, by name or number");
const ANY_UNIT: Param = Param::optional(Name, "unit", "Which of your units, if more than one can");

#[rustfmt::skip]
const VERBS: &[Verb] = &[
    Verb::new(Player, "army", "Buy your army from a list; alone, it opens a form", &[
        Param::optional(Lines, "list", "A line each, such as: Edward, warlord, 3 and then: Bills, Maa, 8 and: Bows, Lb, 8, stakes"),
        Param::optional(File, "file", "Your list, as .xlsx, .ods, CSV or text"),
    ]).with_form(),
    Verb::new(Player, "ready-made", "Take the ready-made army for your side's total", &[]),
    Verb::new(Player, "deploy", "Put a unit somewhere else in your first three rows", &[
        UNIT,
        Param::required(Name, "at", "A square, and a facing if you wish: F3, or F3 north-east"),
    ]),
    Verb::new(Player, "banner", "Before the battle, fix a commander's banner to one of their units", &[UNIT]),
    Verb::new(Player, "camp", "Before the battle, pitch your camp", &[
        Param::required(Name, "at", "Its south-west square"),
    ]),
    Verb::new(Player, "terrain", "Before the battle, place a piece of terrain in your own half", &[
        Param::required(Name, "kind", "hill, woods, marsh or stream; none takes yours away"),
        Param::optional(Name, "at", "The western of its two squares"),
    ]),
    Verb::new(Player, "advance", "Send battle lines straight ahead, for one point a group", &[
        Param::optional(Name, "line", "Whose line; by default all of yours"),
        Param::optional(Number, "squares", "How far; by default a full move"),
    ]),
    Verb::new(Player, "form", "Change a unit's formation", &[
        Param::required(Name, "formation", "line, column, herce or block"),
        UNIT,
        Param::optional(Number, "ranks", "How deep a line stands"),
        Param::optional(Name, "to", "Where trained troops go, with half a move, to form a block"),
    ]),
    Verb::new(Player, "hold", "Hold knights back from charging, for one point", &[UNIT]),
    Verb::new(Player, "charge", "Charge, even with troops that could shoot", &[TARGET, ANY_UNIT]),
    Verb::new(Player, "shoot", "Shoot; a herce may split its fire", &[
        TARGET,
        ANY_UNIT,
        Param::optional(Name, "second", "A herce's second target"),
    ]),
    Verb::new(Player, "ride", "Send a commander to another unit of their line; it is free", &[
        UNIT,
        Param::optional(Flag, "behind", "They keep behind it, out of danger, and give it no +2"),
    ]),
    Verb::new(Player, "retainer", "Spend a retainer: on a command, a card, or a commander's safety", &[
        Param::required(Name, "task", "move, charge, shoot, reorder, hold or redraw; when asked: save, again or nothing"),
        Param::optional(Name, "unit", "The unit to command, or the personality who draws again"),
        Param::optional(Name, "target", "Whom to charge or shoot"),
        Param::optional(Name, "to", "Where to move"),
        Param::optional(Name, "send", "page, squire or sergeant; by default the fittest for the task"),
    ]),
    Verb::new(Player, "standing", "Say what your retainers do when a die or card goes wrong", &[
        Param::required(Name, "order", "guard, eager, never or ask"),
    ]),
    Verb::new(PlayerOrGm, "check", "With real figures: make a check", &[
        Param::optional(Name, "unit", "The unit or personality that checks"),
        Param::optional(Name, "of", "morale, reorder, shooting, melee or personal; by default morale"),
        Param::optional(Name, "with", "Modifiers, with commas between: friends, open flank, -2"),
        Param::optional(Name, "target", "The enemy unit that is shot at or fought"),
        Param::optional(Number, "number", "The number to roll, for a personal check or one of your own"),
        Param::optional(Number, "dice", "How many dice"),
    ]),
    Verb::new(PlayerOrGm, "draw", "With real figures: turn up a card, for 1 to 3 plus if it is black or minus if red", &[
        Param::optional(Number, "cards", "How many; by default 1"),
    ]),
    Verb::new(PlayerOrGm, "loss", "With real figures: record stands that are lost or gone off the table", &[
        UNIT,
        Param::optional(Text, "stands", "How many, or all; by default 1"),
        Param::optional(Name, "by", "The enemy that beat it in a melee, and so takes its banner"),
    ]),
    Verb::new(PlayerOrGm, "mark", "With real figures: record a marker, disorder, a wound, the camp, or a turn apart", &[
        Param::required(Name, "as", "What happened"),
        Param::optional(Name, "piece", "To which unit, personality or side"),
    ]),
    Verb::new(PlayerOrGm, "measure", "Turn a distance of the rules into your figures' scale", &[
        Param::required(Number, "inches", "The inches in the rules"),
    ]),
];

pub const INFO: Info = Info {
    name: "medieval",
    about: "Two sides buy armies and fight one set-piece battle",
    version: 1,
    rulebook: include_str!("../../../docs/rules/medieval.md"),
    primer: "Break the enemy's army, by costing it a third of its points. Your card has a button for each step.\n\
        - **Muster:** take the ready-made army or write a list, and tap **Ready**.\n\
        - **Your go:** each command costs a card's point. **Pick a unit** lists what one can do, and \
        **End turn** passes the go.\n\
        Keep your units side by side, and go for flanks.",
    scenarios: &[BuiltIn {
        name: "roses",
        about: "York against Lancaster, on a drawn table",
        text: ROSES,
    }],
    roles: &[WARLORD, LEADER],
    turn_word: "Turn",
    default_turn: "24h",
    shared: &[
        Shared {
            verb: "move",
            options: &["to", "unit"],
            about: "Manoeuvre a unit; to:ahead alone advances your lines",
        },
        Shared {
            verb: "attack",
            options: &["target", "unit"],
            about: "Shoot with missile troops, or charge with others",
        },
        Shared { verb: "rest", options: &["unit"], about: "Reorder a disordered unit" },
        Shared {
            verb: "battle",
            options: &["target"],
            about: "Let the computer play your go, or one commander's",
        },
    ],
    verbs: VERBS,
    calculators: &[
        Calculator {
            name: "check",
            usage: "A d20 check: its number, and how many dice. With theirs, a melee: mine:9 4 theirs:6 6",
            work: odds::check_calculator,
        },
        Calculator {
            name: "morale",
            usage: "A morale check with its randomizer: the number after all modifiers, as in mine:12",
            work: odds::morale_calculator,
        },
    ],
};
