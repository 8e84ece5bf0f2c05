//! The command table.

mod cast;
mod inbox;
mod speech;
mod treaties;
mod world;

use std::sync::LazyLock;

use super::family::{self, Family};
use super::row::Completer::{Anywhere, InCampaign, OwnCampaigns};
use super::row::Handler::{Help, Long, Plain, Read, ReadDb, Standalone, Waiting, Write, WriteDb};
use super::row::{CommandOption, CommandRow, Context, boxed, row};
use super::{
    campaign, complete, doctor, gm, help, history, lobby, notify, odds, orders, personal, practice,
    roll, rulebook, shared_verbs, social, views, warnings,
};
use crate::referee::campaign::Campaign;
use crate::rules::Registry;
use crate::rules::seam::Kind::{File, Flag, Lines, Name, Number, Person, Text};
use crate::rules::seam::Verb;
use crate::rules::seam::Who::{Anyone, Gm, Player};

/// The row of a verb that the rule set answers.
fn order(verb: &'static Verb) -> CommandRow {
    CommandRow::of(verb, Write(orders::give), InCampaign(complete::from_rules))
}

#[rustfmt::skip]
fn playing() -> Vec<CommandRow> {
    let (required, optional) = (CommandOption::required, CommandOption::optional);
    let calculator = Plain(odds::calculate_odds);
    vec![
        row(Anyone, "join", "Take a seat in this channel's campaign", Write(lobby::join), [
            required(Name, "side", "Which side").complete(InCampaign(complete::sides_to_join)),
            role(),
            optional(Text, "name", "Your character's or squad's name"),
            optional(Lines, "sample", "A few lines of your writing, if the GM approves who joins"),
            optional(Flag, "accept", "Accept the scenario's content notice"),
        ]),
        row(Anyone, "leave", "Give up your seat", Write(lobby::leave), []),
        order(&shared_verbs::MOVE),
        order(&shared_verbs::REST),
        order(&shared_verbs::DUEL),
        order(&shared_verbs::BATTLE),
        order(&shared_verbs::ATTACK),
        row(Player, "orders", "Your orders so far, and buttons for more", Read(orders::show), [
            optional(Name, "cancel", "An order to take back, or all")
                .complete(InCampaign(complete::given_orders))
                .handled_by(Write(orders::cancel)),
        ]).also_for_gm().bare_in_dm().when_written(Write(orders::bring_card)),
        row(Player, "ready", "Say that you are done; the turn closes early once everyone is",
            Write(orders::ready), []),
        row(Player, "unready", "Take Ready back, so that the turn waits for you again",
            Write(orders::unready), []).bare_in_dm(),
        row(Anyone, "status", "Where things stand, as far as you may know",
            Read(views::status), []).bare_in_dm(),
        row(Anyone, "map", "The map, as you know it", Read(views::map), [
            optional(Name, "near", "A place to zoom in on")
                .complete(InCampaign(complete::from_rules)),
        ]).bare_in_dm(),
        row(Anyone, "history", "What happened in a past turn, with its map",
            ReadDb(boxed!(history::history: referee, db, campaign, request)), [
            optional(Number, "turn", "Which turn; by default the last"),
            optional(Number, "page", "Which page, if the turn has several"),
        ]).bare_in_dm(),
        row(Player, "letter",
            "Write to another seat. It arrives at the next close, and the GM can read it",
            Write(social::letter), [
            optional(Name, "to", "Whom").complete(InCampaign(complete::recipients)).asked_first(),
            optional(Lines, "text", "Your letter"),
        ]).with_form(),
        row(Player, "concede", "Give up the war for your side", Write(social::concede), []),
        row(Player, "draw", "Offer or accept a draw; the offer lasts for this turn",
            Write(social::draw), []).asks_first(warnings::draw),
        row(Player, "away", "Stop or restart your reminders", Write(personal::away), [
            optional(Flag, "back", "You are back, and want them again"),
        ]).bare_in_dm(),
        row(Anyone, "dms", "Turn the bot's DMs to you on or off",
            Waiting(boxed!(personal::dms: referee, request)), [
            required(Flag, "on", "With DMs off, /orders and /history show the same"),
        ]),
        row(Anyone, "notify", "Choose DMs or pings in your room, and your quiet hours",
            Waiting(boxed!(notify::notify: referee, request)), [
            optional(Name, "by", "DM or ping").complete(Anywhere(notify::ways)),
            optional(Name, "quiet", "When nothing makes a sound: 22:00-07:00 Europe/London, or none")
                .complete(Anywhere(notify::hours)),
            optional(Name, "zone", "The time zone of your quiet hours")
                .complete(Anywhere(notify::zones)),
        ]).bare_in_dm(),
        row(Anyone, "practice", "Play against the computer in your DM, with tips",
            Waiting(boxed!(practice::practice: referee, request)), [
            optional(Name, "scenario", "A built-in scenario; it replaces your practice game")
                .complete(Anywhere(practice::scenarios)),
            optional(Flag, "end", "End your practice game, and erase it"),
        ]),
        row(Anyone, "roll", "Roll dice in the open", Plain(roll::roll), [
            optional(Text, "dice", "Such as 2d6+1, 4d6kh3 or 1d20+5 adv # stealth; by default 1d6"),
        ]),
        row(Anyone, "odds", "Exact chances, from what you know or from numbers that you type",
            Read(odds::odds), [
            optional(Name, "target", "Whom or what you would fight")
                .complete(InCampaign(complete::from_rules)),
            optional(Name, "unit", "Which of your pieces, if you have several")
                .complete(InCampaign(complete::from_rules)),
            optional(Name, "of", "A kind of fight, to work from typed numbers")
                .complete(Anywhere(complete::calculators))
                .handled_by(calculator),
            optional(Text, "mine", "Your numbers").handled_by(calculator),
            optional(Text, "theirs", "The enemy's numbers").handled_by(calculator),
        ]).bare_in_dm(),
        row(Anyone, "help", "How to play, and every command", Help(help::help), [
            optional(Name, "topic", "A command, or gm").complete(Anywhere(complete::help_topics)),
        ]).bare_in_dm(),
        row(Anyone, "rules", "The rulebook", Help(rulebook::rules), [
            optional(Name, "topic", "A section, a rule's number, or a word to look for")
                .complete(Anywhere(complete::rule_topics)),
            optional(Name, "game", "Which rule set; by default your campaign's")
                .complete(Anywhere(complete::rule_sets)),
        ]).bare_in_dm(),
        row(Anyone, "forget-me",
            "Erase your id, name and words from every campaign, and leave your seats",
            Long(boxed!(personal::forget_me: referee, request)), []),
    ]
}

#[rustfmt::skip]
fn campaigns() -> Vec<CommandRow> {
    let (required, optional) = (CommandOption::required, CommandOption::optional);
    vec![
        row(Anyone, "create", "Make this channel a campaign, with you as its GM",
            Standalone(boxed!(campaign::create::create: referee, request)), [
            optional(Name, "scenario", "A built-in scenario")
                .complete(Anywhere(complete::scenarios)),
            optional(File, "file", "A scenario of your own: TOML, or a zip with its pictures"),
            optional(Name, "turn", "A turn's length: 15m, 2 days, daily 8pm London, or Mon-Fri 19:00 EST")
                .complete(Anywhere(complete::turn_lengths)),
            optional(Text, "name", "What to call the campaign"),
        ]),
        row(Gm, "start", "Start the war", Write(campaign::lifecycle::start), []),
        row(Gm, "end", "End the war now", Write(campaign::lifecycle::end), [
            optional(Name, "winner", "A side, or draw").complete(InCampaign(complete::winners)),
            optional(Lines, "epilogue", "The story's last words"),
        ]).rescue(),
        row(Gm, "epilogue", "Write or rewrite the story's last words, after the end",
            Write(campaign::epilogue::epilogue), [optional(Lines, "text", "The epilogue")]).with_form(),
        row(Player, "farewell", "Add your character's last words to the chronicle, after the end",
            Write(campaign::epilogue::farewell), [optional(Lines, "text", "Your last words")]).with_form(),
        row(Anyone, "chronicle", "Get the story of the war as a web page, after the end",
            Read(campaign::epilogue::chronicle), []),
        row(Gm, "option", "Show the house options, or set one", Write(campaign::option::option), [
            optional(Name, "name", "Which option").complete(InCampaign(complete::option_names)),
            optional(Name, "value", "Its new value").complete(InCampaign(complete::option_values)),
        ]),
        row(Anyone, "export",
            "Get the campaign as a file: the GM at any time, anyone after the end",
            Long(boxed!(campaign::export::export: referee, request)), []),
        row(Anyone, "import", "Carry on an exported campaign in this channel",
            Long(boxed!(campaign::import::import: referee, request)), [
            required(File, "file", "The exported JSON"),
        ]),
        row(Gm, "delete", "Erase the campaign, its history and its rooms",
            Write(campaign::lifecycle::delete), [
            optional(Flag, "confirm", "Needed while the war is still on"),
        ]).rescue(),
        row(Gm, "clear", "Take down the private rooms and roles after the end",
            Write(campaign::lifecycle::clear), []).rescue().asks_first(warnings::clear),
        row(Anyone, "rematch", "Open a new lobby with the same scenario and options",
            Standalone(boxed!(campaign::create::rematch: referee, request)), []),
        row(Anyone, "list", "Your campaigns, and this server's",
            Waiting(boxed!(campaign::list::list: referee, request)), []),
        row(Anyone, "use", "Choose which campaign your DMs mean",
            Waiting(boxed!(campaign::list::use_for_dms: referee, request)), [
            optional(Name, "name", "Which campaign").complete(OwnCampaigns),
        ]),
        row(Anyone, "doctor", "Try what a campaign needs here, and say what to fix; for GMs",
            Waiting(boxed!(doctor::doctor: referee, request)), []),
        row(Anyone, "scenario", "Get your campaign's world as a file, or a built-in scenario's",
            Long(boxed!(campaign::scenario::own: referee, request)), [
            optional(Name, "scenario", "A built-in scenario").complete(Anywhere(complete::scenarios))
                .handled_by(Plain(campaign::scenario::built_in)),
        ]),
        row(Gm, "map", "Lay the map on a picture of your own, and pin its places",
            WriteDb(boxed!(campaign::map::map: referee, db, tx, request)), [
            optional(File, "picture", "A PNG, JPEG or WebP"),
            optional(Lines, "pins", "Places, across and down from 0 to 100: Keep 20 45; Ford 60 50"),
            optional(Number, "page", "Opens the form of pins, at this page"),
            optional(Flag, "remove", "Takes the picture away"),
        ]),
    ]
}

#[rustfmt::skip]
fn game_master() -> Vec<CommandRow> {
    let (required, optional) = (CommandOption::required, CommandOption::optional);
    let player = required(Person, "player", "Who");
    let side = optional(Name, "side", "For this side alone").complete(InCampaign(complete::sides));
    let window = optional(Name, "window", "Which window; by default the turn")
        .heading("Which window")
        .complete(InCampaign(complete::windows));
    vec![
        row(Gm, "desk", "Your tools as buttons", Read(gm::desk::desk), [
            optional(Name, "applicant", "Someone who asks to join, to accept or decline")
                .complete(InCampaign(complete::applicants))
                .handled_by(Read(gm::applicants::show)),
        ]),
        row(Gm, "close", "Close the turn now", Write(gm::clock::close), [window]),
        order(&shared_verbs::SPAWN),
        row(Gm, "post",
            "Tell the story now, or queue it for a later Opening Post; alone, it opens a form",
            Write(gm::story::post), [
            optional(Lines, "text", "The story"),
            optional(Number, "day", "The turn that it opens; by default it is posted now"),
            side,
            cast::picture(),
        ]).with_form(),
        row(Gm, "say", "Speak as any character", Write(gm::story::say), [
            optional(Lines, "text", "The words"),
            optional(Name, "as", "Who speaks").complete(InCampaign(complete::speakers)),
            side,
            cast::picture(),
        ]).with_form(),
        row(Gm, "edit", "Change a piece, on the record", Write(gm::edit::edit), [
            optional(Name, "piece", "Which piece").complete(InCampaign(complete::pieces)),
            optional(Name, "field", "Which of its fields").complete(InCampaign(complete::fields)),
            optional(Name, "value", "The new value").complete(InCampaign(complete::field_values)),
            optional(Name, "item", "An item of your inbox, to make the change with its answer")
                .complete(InCampaign(gm::inbox::item_names)),
        ]).with_form(),
        row(Gm, "dice", "Set how the next dice fall; everyone is told", Write(gm::edit::dice), [
            required(Text, "next", "Numbers with spaces between, or none"),
        ]),
        row(Gm, "extend", "Move a deadline later", Write(gm::clock::extend), [
            required(Name, "by", "How long: 10m, a day, or until Friday 8pm London")
                .heading("How long")
                .complete(InCampaign(complete::durations)),
            window,
        ]),
        row(Gm, "pause", "Stop the clock; orders are still taken", Write(gm::clock::pause), []),
        row(Gm, "resume", "Start the clock again", Write(gm::clock::resume), []),
        row(Gm, "undo", "Go back to just before the last close, with fresh dice",
            WriteDb(boxed!(gm::clock::undo: referee, db, tx, request)), [])
            .asks_first(warnings::undo),
        row(Gm, "preview", "See how the close might go, with throw-away dice",
            ReadDb(boxed!(gm::views::preview: referee, db, campaign, request)), []),
        row(Gm, "orders", "Everyone's orders and letters", Read(gm::views::orders), []),
        row(Gm, "view", "See the game as a seat does", Read(gm::views::view), [
            optional(Name, "seat", "Which seat; by default you see all")
                .heading("Which seat")
                .complete(InCampaign(complete::seats)),
        ]),
        row(Gm, "substitute", "Give one player's seat to someone else",
            Write(gm::seats::substitute), [player, required(Person, "with", "Who takes the seat")]),
        row(Gm, "seat", "Accept a joiner, or put someone in a seat", Write(gm::seats::seat), [
            player,
            optional(Name, "side", "Which side; by default the one that they asked for")
                .complete(InCampaign(complete::sides_to_join)),
            role(),
        ]),
        row(Gm, "kick", "Take someone's seat away, or decline a joiner",
            Write(gm::seats::kick), [player]),
        row(Gm, "cohost", "Share the GM's powers", Write(gm::seats::cohost), [
            player,
            optional(Flag, "remove", "Take them back instead"),
        ]).rescue(),
        row(Gm, "computer", "Let the computer play a seat", Write(gm::seats::computer), [
            required(Name, "side", "Which side").complete(InCampaign(complete::sides_to_join)),
            role(),
            optional(Name, "strength", "random, greedy or search; by default greedy")
                .complete(Anywhere(complete::strengths)),
            optional(Person, "player", "Whose seat it takes over"),
        ]),
    ]
}

fn role() -> CommandOption {
    CommandOption::optional(Name, "role", "Which role; by default the one most needed")
        .complete(InCampaign(complete::roles))
}

/// The referee's own families, with their rows.
static TABLE: LazyLock<[(Family, Vec<CommandRow>); 3]> = LazyLock::new(|| {
    let all = [
        (
            None,
            "Playing",
            [playing(), cast::playing(), inbox::playing(), speech::playing(), treaties::playing()]
                .concat(),
        ),
        (
            Some("campaign"),
            "Make, find and keep campaigns",
            [campaigns(), world::campaigns()].concat(),
        ),
        (
            Some("gm"),
            "The GM's desk",
            [game_master(), cast::game_master(), inbox::game_master(), treaties::game_master()]
                .concat(),
        ),
    ];
    all.map(|(name, about, rows)| {
        let verbs = rows.iter().map(|row| *row.verb).collect::<Vec<_>>().leak();
        (Family { name, about, verbs, rules: None }, rows)
    })
});

/// The referee's own commands, and then each rule set's.
pub fn families(registry: &Registry) -> Vec<Family> {
    let with_verbs = registry.infos().filter(|info| !info.verbs.is_empty());
    let own = with_verbs.map(|info| Family {
        name: Some(info.name),
        about: info.about,
        verbs: shared_verbs::own_verbs(info),
        rules: Some(info),
    });
    TABLE.iter().map(|(family, _)| *family).chain(own).collect()
}

/// The verb with this whole name.
pub fn find(registry: &Registry, path: &str) -> Option<(Family, &'static Verb)> {
    family::find_in(&families(registry), path)
}

/// The row of the command with this whole name.
pub fn find_row(registry: &Registry, path: &str) -> Option<(Family, CommandRow)> {
    let (family, verb) = find(registry, path)?;
    if family.rules.is_some() {
        return Some((family, order(verb)));
    }
    let (_, rows) = TABLE.iter().find(|(known, _)| known.name == family.name)?;
    Some((family, *rows.iter().find(|row| row.verb.name == verb.name)?))
}

pub fn context<'a>(registry: &'a Registry, campaign: Option<&'a Campaign>) -> Context<'a> {
    Context { registry, families: families(registry), campaign }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows() -> Vec<(String, CommandRow)> {
        let registry = Registry::standard();
        let paths = |family: Family| family.verbs.iter().map(move |verb| family.path(verb));
        let with_row = |path: String| (path.clone(), find_row(&registry, &path).unwrap().1);
        families(&registry).into_iter().flat_map(paths).map(with_row).collect()
    }

    #[test]
    fn every_option_that_takes_a_name_has_a_completer() {
        let mut options = 0;
        for (path, row) in rows() {
            for param in row.verb.params.iter().filter(|param| param.kind == Name) {
                assert!(row.completer(param.name).is_some(), "/{path} {}:", param.name);
                options += 1;
            }
        }
        assert!(options > 40);
    }

    #[test]
    fn a_server_manager_who_is_not_a_gm_can_only_take_over_or_close_down() {
        let rescues = rows().into_iter().filter(|(_, row)| row.rights.rescue);
        let paths: Vec<String> = rescues.map(|(path, _)| path).collect();
        assert_eq!(paths, ["campaign end", "campaign delete", "campaign clear", "gm cohost"]);
    }
}
