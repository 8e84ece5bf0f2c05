//! The verbs that every rule set shares, and gives its own meaning.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::referee::campaign::Campaign;
use crate::referee::request::guards::need_in_play;
use crate::referee::request::parsed::usage;
use crate::rules::seam::Kind::{Flag, Name, Number, Text};
use crate::rules::seam::{Command, Info, Kind, Param, Refusal, Shared, Verb, Who};
use crate::text::{code, either};

const UNIT: Param = Param::optional(Name, "unit", "Which of your pieces, if you have several");
const TROOPS: Param = Param::optional(Number, "troops", "How many Troop Points");
/// The referee's own option on a player's order. No rule set sees it.
pub const WORDS: Param =
    Param::optional(Text, "words", "A pose or a battle cry, for those who see it happen");

#[rustfmt::skip]
pub const MOVE: Verb = Verb::new(Who::Player, "move", "Move or march", &[
    Param::required(Name, "to", "Where to"),
    UNIT,
    TROOPS,
    Param::optional(Flag, "forced", "A forced march: faster, at a loss"),
    WORDS,
]);
#[rustfmt::skip]
pub const REST: Verb = Verb::new(Who::Player, "rest", "Rest, stand or hold", &[
    UNIT,
    Param::optional(Name, "recall", "Garrisons to call in, with commas between"),
    TROOPS,
    WORDS,
]);
#[rustfmt::skip]
pub const DUEL: Verb = Verb::new(Who::Player, "duel", "Challenge a character", &[
    Param::required(Name, "target", "Whom"),
    Param::optional(Name, "champion", "Who fights in your place"),
    WORDS,
]);
#[rustfmt::skip]
pub const BATTLE: Verb = Verb::new(Who::Player, "battle", "Give battle", &[
    Param::optional(Name, "target", "Whom, or what kind of battle"),
    WORDS,
]);
#[rustfmt::skip]
pub const ATTACK: Verb = Verb::new(Who::Player, "attack", "Attack", &[
    Param::required(Name, "target", "Whom or what"),
    UNIT,
    TROOPS,
    WORDS,
]);
#[rustfmt::skip]
pub const SPAWN: Verb = Verb::new(Who::Gm, "spawn", "Put an encounter in someone's way", &[
    Param::required(Name, "encounter", "Which encounter"),
    Param::required(Name, "at", "A place, or a character"),
]);

/// The verbs that every rule set shares, and gives its own meaning.
pub fn shared(name: &str) -> Option<&'static Verb> {
    [&MOVE, &REST, &DUEL, &BATTLE, &ATTACK, &SPAWN].into_iter().find(|verb| verb.name == name)
}

/// Whether a verb is a player's order that has the referee's [`WORDS`].
pub fn takes_words(verb: &Verb) -> bool {
    verb.params.last().is_some_and(|last| (last.name, last.about) == (WORDS.name, WORDS.about))
}

/// A rule set's own verbs, with [`WORDS`] on each order of a player's that has no text of its own.
pub fn own_verbs(info: &'static Info) -> &'static [Verb] {
    static MADE: LazyLock<Mutex<HashMap<&str, &[Verb]>>> = LazyLock::new(Mutex::default);
    let with_words = |verb: &Verb| {
        let has_text = |param: &Param| param.kind == Kind::Lines || param.name == WORDS.name;
        if verb.who != Who::Player || verb.form || verb.params.iter().any(has_text) {
            return *verb;
        }
        Verb { params: [verb.params, &[WORDS]].concat().leak(), ..*verb }
    };
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    made.entry(info.name)
        .or_insert_with(|| info.verbs.iter().map(with_words).collect::<Vec<_>>().leak())
}

/// How a rule set uses a shared verb, if it does.
pub fn use_in(info: &Info, verb: &Verb) -> Option<&'static Shared> {
    info.shared.iter().find(|shared| shared.verb == verb.name)
}

/// A player's orders in this rule set, as they are typed.
pub fn player_orders(info: &Info) -> Vec<String> {
    let is_for_players = |verb: &&Verb| verb.who != Who::Gm;
    let common = info.shared.iter().filter_map(|used| shared(used.verb)).filter(is_for_players);
    let own = info
        .verbs
        .iter()
        .filter(is_for_players)
        .map(|verb| format!("/{} {}", info.name, verb.name));
    common.map(|verb| format!("/{}", verb.name)).chain(own).map(code).collect()
}

/// Refuses a shared verb or option that this rule set lacks, and the shared verbs before the start.
pub fn check(campaign: &Campaign, command: &Command) -> Result<(), Refusal> {
    let info = campaign.game.info();
    let Some(verb) = shared(&command.verb) else { return Ok(()) };
    let Some(shared) = use_in(info, verb) else {
        let instead = if verb.who == Who::Gm {
            either([code("/gm edit"), code("/gm post")])
        } else {
            either(player_orders(info))
        };
        return Err(Refusal::unreadable(format!(
            "{} has no {}. Use {instead}.",
            info.name,
            code(verb.name)
        )));
    };
    let given = |param: &&Param| match param.kind {
        _ if param.name == WORDS.name => false,
        Flag => !matches!(command.flag(param.name), Ok(None | Some(false))),
        _ => command.get(param.name).is_some(),
    };
    if let Some(extra) =
        verb.params.iter().filter(given).find(|param| !shared.options.contains(&param.name))
    {
        let usage = code(usage(verb.name, verb, |option| shared.options.contains(&option)));
        return Err(Refusal::unreadable(format!(
            "{} does not take {} here. Use {usage}.",
            info.name,
            code(extra.name)
        )));
    }
    need_in_play(campaign)
}
