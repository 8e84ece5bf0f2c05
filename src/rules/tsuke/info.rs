//! What tsuke declares: its verbs, its scenario and its manual.

use super::text::odds::CALCULATORS;
use crate::rules::seam::Kind::{Flag, Lines, Name, Number, Text};
use crate::rules::seam::Who::{Gm, Player};
use crate::rules::seam::{BuiltIn, Info, Param, Shared, Verb};

pub const INFO: Info = Info {
    name: "tsuke",
    about: "The Prince against the Lord: secret daily orders, duels, battles and allies",
    version: 1,
    rulebook: include_str!("../../../docs/rules/tsuke.md"),
    primer: "- Each day you take **one action**, in secret: move, rest or fight. Tap **My orders**, or DM the bot: \
        `rest`, or `move` and a town. Then say **Ready**.\n\
        - Troops are seen by all; without them you travel unseen.\n\
        - End a day in a town to meet who lives there, and recruit them.\n\
        - The **Prince** wins by taking the capital, holding enough towns (one troop holds a town), or bringing down \
        the Lord.\n\
        - The **Lord** wins by bringing down or routing the Prince, or lasting to the end.",
    scenarios: &[BuiltIn {
        name: "tsuke",
        about: "Prince Yotaro has thirty days to take Tsuke Province from Lord Kenshin",
        text: include_str!("../../../config/scenarios/tsuke.toml"),
    }],
    roles: &["leader", "retainer"],
    turn_word: "Day",
    default_turn: "24h",
    shared: &[
        Shared {
            verb: "move",
            options: &["to", "unit", "troops", "forced"],
            about: "Travel by road, with or without troops",
        },
        Shared {
            verb: "rest",
            options: &["recall", "unit", "troops"],
            about: "Heal some Body, and recall garrisons",
        },
        Shared {
            verb: "duel",
            options: &["target", "champion"],
            about: "Challenge a character in your town",
        },
        Shared {
            verb: "battle",
            options: &["target"],
            about: "Fight enemy troops that are here, or arrive today",
        },
        Shared {
            verb: "attack",
            options: &["target", "unit", "troops"],
            about: "March to a town, and fight on arrival",
        },
        Shared {
            verb: "spawn",
            options: &["encounter", "at"],
            about: "Put an encounter in a town, or on a traveller",
        },
    ],
    verbs: VERBS,
    calculators: CALCULATORS,
};

const UNIT: Param = Param::optional(Name, "unit", "Another character whom you may order");
const OFFER: &[Param] = &[
    Param::optional(Name, "encounter", "Whose offer, if several wait"),
    Param::optional(Text, "words", "What the encounter says"),
];

const VERBS: &[Verb] = &[
    Verb::new(
        Player,
        "recruit",
        "Offer an encounter its price, or another; it costs no action",
        &[
            Param::required(Name, "ally", "Someone you have met here"),
            Param::optional(Number, "gold", "The gold that you offer"),
            Param::optional(Number, "troops", "The troops that you offer"),
        ],
    ),
    Verb::new(
        Player,
        "stance",
        "Set your standing orders for fights",
        &[
            Param::optional(
                Number,
                "withdraw_body",
                "Leave a duel at this Body or less; 0 for never",
            ),
            Param::optional(
                Number,
                "withdraw_troops",
                "Leave a battle at this many troops or fewer; 0 for never",
            ),
            Param::optional(
                Name,
                "champion",
                "An ally or bodyguard who stands in for you, or none",
            ),
            Param::optional(
                Name,
                "rearguard",
                "Who stays behind: names for a duel, a number of troops for a battle, or none",
            ),
            Param::optional(Flag, "reset", "Go back to the scenario's usual stance"),
        ],
    ),
    Verb::new(
        Player,
        "use",
        "Use a potion or a spell; it costs no action",
        &[
            Param::required(Name, "item", "The potion or spell"),
            Param::optional(Name, "on", "A friend who is with you"),
            UNIT,
        ],
    ),
    Verb::new(
        Player,
        "give",
        "Give gold or an item to a friend in your town; it costs no action",
        &[
            Param::required(Name, "to", "Who gets it"),
            Param::optional(Number, "gold", "How much gold"),
            Param::optional(Name, "item", "Which item"),
            UNIT,
        ],
    ),
    Verb::new(
        Player,
        "lure",
        "Have an ally lure one of the enemy's over, once",
        &[Param::required(Name, "ally", "An enemy ally whom you know of")],
    ),
    Verb::new(
        Player,
        "wait",
        "Stay in this town today, and end a march",
        &[Param::optional(Name, "unit", "A character or garrison that you may order")],
    ),
    Verb::new(
        Player,
        "roll",
        "Choose your retainer's class, or roll anew after a fall",
        &[
            Param::optional(
                Name,
                "class",
                "Samurai, ronin, bushi, monk, ninja, scout, bandit, spy, merchant or other",
            ),
            Param::optional(Text, "name", "Your character's name"),
        ],
    ),
    Verb::new(
        Player,
        "point",
        "Move one point between your new character's Body and Damage",
        &[Param::required(Name, "to", "body, damage or none")],
    ),
    Verb::new(
        Player,
        "takeover",
        "Play a bodyguard instead of a rolled character",
        &[Param::required(Name, "bodyguard", "One whom nobody plays")],
    ),
    Verb::new(
        Player,
        "talk",
        "Speak to an encounter that is with you, or bargain with it; it costs no action",
        &[
            Param::optional(Name, "encounter", "Someone you have met here"),
            Param::optional(Lines, "words", "What you say"),
            Param::optional(Number, "gold", "The gold that you offer"),
            Param::optional(Number, "troops", "The troops that you offer"),
            Param::optional(Name, "item", "An item of yours that you offer"),
            Param::optional(Text, "promise", "What you promise"),
        ],
    )
    .with_form(),
    Verb::new(
        Player,
        "bargain",
        "Answer an encounter's own offer",
        &[
            Param::required(Name, "answer", "accept or decline"),
            Param::optional(Name, "encounter", "Whose offer, if several wait"),
        ],
    ),
    Verb::new(
        Player,
        "pronouns",
        "Choose how your character is spoken of",
        &[Param::required(Name, "as", "he, she or they")],
    ),
    Verb::new(Player, "fight", "In a live fight: fight another round", &[]),
    Verb::new(Player, "withdraw", "In a live fight: try to get away", &[]),
    Verb::new(
        Player,
        "rearguard",
        "In a live fight: leave some behind, so that the rest get away",
        &[Param::required(Name, "who", "Names in a duel, or a number of troops in a battle")],
    ),
    Verb::new(
        Gm,
        "claim",
        "Speak for an encounter yourself: every offer to it comes to you",
        &[
            Param::required(Name, "encounter", "Which encounter"),
            Param::optional(Flag, "release", "Let it take its listed price by itself again"),
        ],
    ),
    Verb::new(
        Gm,
        "voice",
        "Speak as an encounter to those who are with it, or make its own offer",
        &[
            Param::optional(Name, "encounter", "Who speaks"),
            Param::optional(Lines, "words", "What it says"),
            Param::optional(Number, "gold", "The gold that it would join for; 0 for nothing"),
            Param::optional(Number, "troops", "The troops that it asks"),
            Param::optional(Name, "item", "An item that it asks"),
            Param::optional(Text, "promise", "A promise that it asks"),
            Param::optional(Name, "to", "The character, if both sides are there"),
        ],
    )
    .with_form(),
    Verb::new(Gm, "accept", "Accept an offer that was made to an encounter", OFFER),
    Verb::new(Gm, "refuse", "Refuse an offer that was made to an encounter", OFFER),
    Verb::new(
        Gm,
        "invent",
        "Make up an encounter",
        &[
            Param::optional(Text, "name", "Its name"),
            Param::optional(Lines, "about", "What those who meet it are told"),
            Param::optional(Text, "strength", "Body, Damage and any troops: 12 3 4"),
            Param::optional(Text, "price", "4 gold, 2 troops, free, hostile, or a favour in words"),
            Param::optional(
                Name,
                "at",
                "A town or a traveller; without one it waits to be spawned",
            ),
            Param::optional(Number, "gold", "The gold that it carries"),
            Param::optional(Flag, "hostile", "It forces a fight"),
            Param::optional(Flag, "spy", "As an ally it spies"),
            Param::optional(Flag, "lure", "As an ally it can lure one of the enemy's"),
        ],
    )
    .with_form(),
    Verb::new(
        Gm,
        "grant",
        "Give a character gold, or an item, potion, spell or curse",
        &[
            Param::required(Name, "to", "Who gets it"),
            Param::optional(Name, "item", "One of the scenario's, or the name of a new one"),
            Param::optional(Number, "gold", "How much gold"),
            Param::optional(Name, "kind", "For a new one: item, potion, spell or curse"),
            Param::optional(Text, "body", "For a new one: its change to Body, such as +2"),
            Param::optional(Text, "damage", "For a new one: its change to Damage, such as -1"),
            Param::optional(Number, "heal", "For a new one: the Body that it heals"),
        ],
    ),
    Verb::new(
        Gm,
        "take",
        "Take an item from a character, or lift a curse",
        &[Param::required(Name, "from", "Who has it"), Param::required(Name, "item", "Which item")],
    ),
];
