//! What the rule set declares about itself.

use super::text::odds::{USAGE, calculate};
use crate::rules::seam::Kind::{Name, Number, Text};
use crate::rules::seam::Who::Player;
use crate::rules::seam::{BuiltIn, Calculator, Info, Param, Shared, Verb};

pub const ROLE: &str = "jarl";

const LEADER: Param = Param::optional(Name, "unit", "Which Leader, by number");

pub const INFO: Info = Info {
    name: "skyrim",
    about: "The war of the Holds: up to nine players take turns to spread over a map of sectors",
    version: 1,
    rulebook: include_str!("../../../docs/rules/skyrim.md"),
    primer: "The last Hold with a capital wins. In your turn each Leader has one action, \
        and your card has a button for each.\n\
        - **Move** rolls a die, and proposes that many sectors to claim. Stones and shouts \
        give powers.\n\
        - **Attack** rolls a die for each of your sectors beside the target, so two attack far \
        better than one. The bot defends for the enemy when their turn opens.\n\
        - While others play, you can **queue** your next turn.",
    scenarios: &[
        BuiltIn {
            name: "skyrim",
            about: "The whole province: nine Holds on 420 sectors, for 2 to 9 players",
            text: include_str!("../../../config/scenarios/skyrim.toml"),
        },
        BuiltIn {
            name: "skyrim-small",
            about: "Four Holds around the Throat of the World: 2 to 4 players, 20 rounds",
            text: include_str!("../../../config/scenarios/skyrim-small.toml"),
        },
        BuiltIn {
            name: "skyrim-duel",
            about: "Two Holds across one valley, for a quick game or one against the computer",
            text: include_str!("../../../config/scenarios/skyrim-duel.toml"),
        },
    ],
    roles: &[ROLE],
    turn_word: "Turn",
    default_turn: "12h",
    shared: &[
        Shared {
            verb: "move",
            options: &["to", "unit"],
            about: "Roll, and claim that many sectors toward a place",
        },
        Shared {
            verb: "attack",
            options: &["target", "unit"],
            about: "Attack a sector, with a die for each of yours beside it",
        },
        Shared {
            verb: "rest",
            options: &["unit"],
            about: "A Leader meditates, and on a 6 gains a shout again",
        },
    ],
    verbs: &[
        Verb::new(
            Player,
            "talent",
            "Pick your talent",
            &[Param::required(
                Number,
                "number",
                "1 more spoils, 2 extra defence die, 3 roll moves again, 4 instant castles, \
                 5 +1 after a kill",
            )],
        ),
        Verb::new(
            Player,
            "claim",
            "Accept the proposed sectors, or name others",
            &[Param::optional(Name, "sectors", "Such as B1 A2; leave it out to accept")],
        ),
        Verb::new(Player, "reroll", "Roll a move again (the Reach, or talent 3)", &[]),
        Verb::new(Player, "castle", "A Leader builds a castle where they stand", &[LEADER]),
        Verb::new(
            Player,
            "meditate",
            "A Leader meditates on a shout sector of your choice",
            &[Param::optional(Name, "at", "A shout sector of yours"), LEADER],
        ),
        Verb::new(
            Player,
            "ultimate",
            "Use your Hold's ultimate, before your first action",
            &[Param::optional(Name, "sectors", "Where; leave it out for a proposal")],
        ),
        Verb::new(
            Player,
            "ride",
            "Move a Leader after Falkreath's or the Rift's ultimate",
            &[Param::required(Name, "to", "The sector"), LEADER],
        ),
        Verb::new(
            Player,
            "power",
            "Use a stone or a shout, or send the dragon",
            &[
                Param::required(Name, "name", "The power"),
                Param::optional(Name, "target", "The Hold or sectors; leave it out for a proposal"),
                Param::optional(Name, "unit", "The Leader to give up for the dragon"),
            ],
        ),
        Verb::new(Player, "cancel", "Put back a power that is only proposed", &[]),
        Verb::new(Player, "defend", "Let your defence dice stand, and keep your powers", &[]),
        Verb::new(
            Player,
            "drop",
            "Give up one of three stones or shouts",
            &[Param::required(Name, "name", "The power")],
        ),
        Verb::new(
            Player,
            "choose",
            "Choose a shout (Hjaalmarch, on a 6)",
            &[Param::required(Name, "name", "The shout")],
        ),
        Verb::new(
            Player,
            "capital",
            "Move your capital after a political uproar",
            &[Param::optional(Name, "to", "A sector of your home ground")],
        ),
        Verb::new(
            Player,
            "ally",
            "Offer an alliance to a neighbour, or accept one",
            &[
                Param::optional(Name, "with", "The Hold"),
                Param::optional(Text, "terms", "Your own terms, which only they and the GM see"),
            ],
        ),
        Verb::new(
            Player,
            "break",
            "End an alliance, or decline or withdraw an offer",
            &[Param::optional(Name, "with", "The Hold")],
        ),
        Verb::new(
            Player,
            "queue",
            "Add an order to your next turn",
            &[
                Param::required(
                    Name,
                    "order",
                    "Such as move C4, attack D3, castle, rest, ultimate or power Warrior; \
                     clear empties the queue",
                ),
                Param::optional(Name, "unit", "A Leader's number, or a sector"),
                Param::optional(Name, "target", "A power's Hold or sectors"),
            ],
        ),
    ],
    calculators: &[Calculator { name: "attack", usage: USAGE, work: calculate }],
};
