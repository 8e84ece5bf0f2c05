//! The command table. Slash commands, typed lines, `/help` and the reference are all made from it.

use crate::rules::Registry;
use crate::rules::seam::Kind::{File, Flag, Lines, Name, Number, Person, Text};
use crate::rules::seam::Who::{Anyone, Gm, Player};
use crate::rules::seam::{Info, Param, Verb};

const UNIT: Param = Param::optional(Name, "unit", "Which of your pieces, if you have several");
const TROOPS: Param = Param::optional(Number, "troops", "How many Troop Points");
const SIDE: Param = Param::optional(Name, "side", "For this side alone");
const ROLE: Param = Param::optional(Name, "role", "Which role; by default the one most needed");
const WINDOW: Param = Param::optional(Name, "window", "Which window; by default the turn");
const WHO: Param = Param::required(Person, "player", "Who");

#[rustfmt::skip]
const TOP: &[Verb] = &[
    Verb::new(Anyone, "join", "Take a seat in this channel's campaign", &[
        Param::required(Name, "side", "Which side"),
        ROLE,
        Param::optional(Text, "name", "Your character's or squad's name"),
        Param::optional(Lines, "sample", "A few lines of your writing, if the GM vets joiners"),
        Param::optional(Flag, "accept", "Accept the scenario's content notice"),
    ]),
    Verb::new(Anyone, "leave", "Give up your seat", &[]),
    Verb::new(Player, "move", "Move or march", &[
        Param::required(Name, "to", "Where to"),
        UNIT,
        TROOPS,
        Param::optional(Flag, "forced", "A forced march: faster, at a loss"),
    ]),
    Verb::new(Player, "rest", "Rest, stand or hold", &[
        UNIT,
        Param::optional(Name, "recall", "Garrisons to call in, with commas between"),
        TROOPS,
    ]),
    Verb::new(Player, "duel", "Challenge a character", &[
        Param::required(Name, "target", "Whom"),
        Param::optional(Name, "champion", "Who fights in your place"),
    ]),
    Verb::new(Player, "battle", "Give battle", &[Param::optional(Name, "target", "Whom, or what kind of battle")]),
    Verb::new(Player, "attack", "Attack", &[Param::required(Name, "target", "Whom or what"), UNIT, TROOPS]),
    Verb::new(Player, "orders", "Your orders so far, and buttons for more", &[
        Param::optional(Name, "cancel", "An order to take back, or all"),
    ]),
    Verb::new(Player, "ready", "Say that you are done; the turn closes early once everyone is", &[]),
    Verb::new(Anyone, "status", "Where things stand, as far as you may know", &[]),
    Verb::new(Anyone, "map", "The map, as you know it", &[Param::optional(Name, "near", "A place to zoom in on")]),
    Verb::new(Anyone, "history", "What happened in a past turn, with its map", &[
        Param::optional(Number, "turn", "Which turn; by default the last"),
    ]),
    Verb::new(Player, "letter", "Write to another seat. It arrives at the next close, and the GM can read it", &[
        Param::optional(Name, "to", "Whom"),
        Param::optional(Lines, "text", "Your letter"),
    ]).with_form(),
    Verb::new(Player, "concede", "Give up the war for your side", &[]),
    Verb::new(Player, "draw", "Offer or accept a draw; the offer lasts for this turn", &[]),
    Verb::new(Player, "away", "Stop or restart your reminders", &[
        Param::optional(Flag, "back", "You are back, and want them again"),
    ]),
    Verb::new(Anyone, "dms", "Turn the bot's DMs to you on or off", &[
        Param::required(Flag, "on", "With DMs off, /orders and /history show the same"),
    ]),
    Verb::new(Anyone, "roll", "Roll dice in the open", &[Param::optional(Text, "dice", "Such as 2d6+1; by default 1d6")]),
    Verb::new(Anyone, "odds", "Exact chances, from what you know or from numbers that you type", &[
        Param::optional(Name, "target", "Whom or what you would fight"),
        UNIT,
        Param::optional(Name, "of", "A kind of fight, to work from typed numbers"),
        Param::optional(Text, "mine", "Your numbers"),
        Param::optional(Text, "theirs", "The enemy's numbers"),
    ]),
    Verb::new(Anyone, "help", "How to play, and every command", &[Param::optional(Name, "topic", "A command, or gm")]),
    Verb::new(Anyone, "rules", "The rulebook", &[
        Param::optional(Name, "topic", "A section, a rule's number, or a word to look for"),
        Param::optional(Name, "game", "Which rule set; by default your campaign's"),
    ]),
    Verb::new(Anyone, "forget-me", "Erase your id, name and words from every campaign, and leave your seats", &[]),
];

#[rustfmt::skip]
const CAMPAIGN: &[Verb] = &[
    Verb::new(Anyone, "create", "Make this channel a campaign, with you as its GM", &[
        Param::optional(Name, "scenario", "A built-in scenario"),
        Param::optional(File, "file", "A scenario of your own, in TOML"),
        Param::optional(Name, "turn", "A turn's length: 15m, 24h, or daily 20:00 Europe/London"),
        Param::optional(Text, "name", "What to call the campaign"),
    ]),
    Verb::new(Gm, "start", "Start the war", &[]),
    Verb::new(Gm, "end", "End the war now", &[
        Param::optional(Name, "winner", "A side, or draw"),
        Param::optional(Lines, "epilogue", "The story's last words"),
    ]),
    Verb::new(Gm, "option", "Show the house options, or set one", &[
        Param::optional(Name, "name", "Which option"),
        Param::optional(Name, "value", "Its new value"),
    ]),
    Verb::new(Anyone, "export", "Get the campaign as a file: the GM at any time, anyone after the end", &[]),
    Verb::new(Anyone, "import", "Carry on an exported campaign in this channel", &[
        Param::required(File, "file", "The exported JSON"),
    ]),
    Verb::new(Gm, "delete", "Erase the campaign, its history and its rooms", &[
        Param::optional(Flag, "confirm", "Needed while the war is still on"),
    ]),
    Verb::new(Gm, "clear", "Take down the private rooms and roles after the end", &[]),
    Verb::new(Anyone, "rematch", "Open a new lobby with the same scenario and options", &[]),
    Verb::new(Anyone, "list", "Your campaigns, and this server's", &[]),
    Verb::new(Anyone, "use", "Choose which campaign your DMs mean", &[Param::optional(Name, "name", "Which campaign")]),
    Verb::new(Anyone, "scenario", "Get a built-in scenario's file, to start your own from", &[
        Param::required(Name, "scenario", "Which scenario"),
    ]),
];

#[rustfmt::skip]
const GM: &[Verb] = &[
    Verb::new(Gm, "desk", "Your tools as buttons", &[]),
    Verb::new(Gm, "close", "Close the turn now", &[WINDOW]),
    Verb::new(Gm, "spawn", "Put an encounter in someone's way", &[
        Param::required(Name, "encounter", "Which encounter"),
        Param::required(Name, "at", "A place, or a character"),
    ]),
    Verb::new(Gm, "post", "Tell the story now, or queue it for a later Opening Post; alone, it opens a form", &[
        Param::optional(Lines, "text", "The story"),
        Param::optional(Number, "day", "The turn that it opens; by default it is posted now"),
        SIDE,
    ]).with_form(),
    Verb::new(Gm, "say", "Speak as any character", &[
        Param::optional(Lines, "text", "The words"),
        Param::optional(Name, "as", "Who speaks"),
        SIDE,
    ]).with_form(),
    Verb::new(Gm, "edit", "Change a piece, on the record", &[
        Param::required(Name, "piece", "Which piece"),
        Param::required(Name, "field", "Which of its fields"),
        Param::required(Name, "value", "The new value"),
    ]),
    Verb::new(Gm, "dice", "Set how the next dice fall; everyone is told", &[
        Param::required(Text, "next", "Numbers with spaces between, or none"),
    ]),
    Verb::new(Gm, "extend", "Move a deadline later", &[Param::required(Name, "by", "How long: 10m or 1d, say"), WINDOW]),
    Verb::new(Gm, "pause", "Stop the clock; orders are still taken", &[]),
    Verb::new(Gm, "resume", "Start the clock again", &[]),
    Verb::new(Gm, "undo", "Go back to just before the last close, with fresh dice", &[]),
    Verb::new(Gm, "preview", "See how the close might go, with throw-away dice", &[]),
    Verb::new(Gm, "orders", "Everyone's orders and letters", &[]),
    Verb::new(Gm, "view", "See the game as a seat does", &[Param::optional(Name, "seat", "Which seat; by default you see all")]),
    Verb::new(Gm, "substitute", "Give one player's seat to someone else", &[
        WHO,
        Param::required(Person, "with", "Who takes the seat"),
    ]),
    Verb::new(Gm, "seat", "Accept a joiner, or put someone in a seat", &[
        WHO,
        Param::optional(Name, "side", "Which side; by default the one that they asked for"),
        ROLE,
    ]),
    Verb::new(Gm, "kick", "Take someone's seat away, or decline a joiner", &[WHO]),
    Verb::new(Gm, "cohost", "Share the GM's powers", &[WHO, Param::optional(Flag, "remove", "Take them back instead")]),
    Verb::new(Gm, "computer", "Let the computer play a seat", &[
        Param::required(Name, "side", "Which side"),
        ROLE,
        Param::optional(Name, "strength", "random, greedy or search; by default greedy"),
        Param::optional(Person, "player", "Whose seat it takes over"),
    ]),
];

/// A command with subcommands, or, with no name, those that stand alone.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    pub name: Option<&'static str>,
    pub about: &'static str,
    pub verbs: &'static [Verb],
    /// The rule set whose own verbs these are.
    pub rules: Option<&'static Info>,
}

impl Family {
    /// The whole name of one of its verbs, such as `gm close`.
    pub fn path(&self, verb: &Verb) -> String {
        self.name.map_or_else(|| verb.name.to_owned(), |family| format!("{family} {}", verb.name))
    }
}

pub fn families(registry: &Registry) -> Vec<Family> {
    let mut all = vec![
        Family { name: None, about: "Playing", verbs: TOP, rules: None },
        Family {
            name: Some("campaign"),
            about: "Make, find and keep campaigns",
            verbs: CAMPAIGN,
            rules: None,
        },
        Family { name: Some("gm"), about: "The GM's desk", verbs: GM, rules: None },
    ];
    let own = registry.infos().filter(|info| !info.verbs.is_empty());
    all.extend(own.map(|info| Family {
        name: Some(info.name),
        about: info.about,
        verbs: info.verbs,
        rules: Some(info),
    }));
    all
}

/// The verb with this whole name.
pub fn find(registry: &Registry, path: &str) -> Option<(Family, &'static Verb)> {
    let (name, last) = path.split_once(' ').map_or((None, path), |(name, last)| (Some(name), last));
    let family = families(registry).into_iter().find(|family| family.name == name)?;
    Some((family, family.verbs.iter().find(|verb| verb.name == last)?))
}

/// `/move to: [unit:]`, with only the options that `keep` allows.
pub fn usage(path: &str, verb: &Verb, keep: impl Fn(&str) -> bool) -> String {
    let option = |param: &Param| {
        if param.required { format!(" {}:", param.name) } else { format!(" [{}:]", param.name) }
    };
    format!(
        "/{path}{}",
        verb.params.iter().filter(|param| keep(param.name)).map(option).collect::<String>()
    )
}

/// The verbs that every rule set shares, and gives its own meaning.
pub fn shared(name: &str) -> Option<&'static Verb> {
    let is_shared = matches!(name, "move" | "rest" | "duel" | "battle" | "attack" | "spawn");
    TOP.iter().chain(GM).find(|verb| is_shared && verb.name == name)
}
