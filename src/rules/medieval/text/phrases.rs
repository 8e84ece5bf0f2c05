//! How medieval's commands are put in a sentence, and what its units are called.

use std::sync::LazyLock;

use crate::rules::kit::named::Named;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::check::rights;
use crate::rules::medieval::state::{
    Board, Facing, Phase, Retainer, Shape, Terrain, Troop, UnitId, enemy_of,
};
use crate::rules::medieval::view::View;
use crate::rules::reading::referee::READY;
use crate::rules::seam::usage::{GO, TO, UNIT};
use crate::rules::seam::vocabulary::{FOE, Name, OWN, SIDE};
use crate::rules::seam::{Usage, Vocabulary};
use crate::rules::skeleton::Phrases;

const AHEAD: &str = "ahead|forward|forwards|fwd|straight_ahead|straight_on|up|onward|onwards";
const SQUARES: &str = "square|squares|space|spaces|step|steps|hex|hexes|tile|tiles";
const ARMY: &str = "all|everyone|everybody|everything|army|whole_army|entire_army|all_units|all_my_units|\
    all_troops|all_my_troops|every_unit|every_line|line|lines|all_my_lines|all_lines|all_the_lines|whole_line|entire_line|general";
const ENEMY: &str = "[at|on|against|into|upon] [enemy|their] [unit] <foe>";

fn command(verb: &str, words: &str) -> Usage {
    Usage::new(verb, words).by_unit().takes(UNIT, "with|using|for|unit <own>+")
}

fn ahead(usage: Usage) -> Usage {
    usage
        .sets("to", "ahead {}", &format!("{AHEAD} [by] [#] [{SQUARES}]"))
        .sets("to", "ahead {}", &format!("[by] # [{SQUARES}] {AHEAD}"))
        .sets("to", "ahead {}", &format!("[by] # {SQUARES}"))
        .allows("full|full_move|at_full_speed|full_speed|as_far_as_possible")
}

fn placed(usage: Usage) -> Usage {
    usage
        .from("[unit] [at|on|in] @", "from @")
        .needs("to", &format!("[{AHEAD}] [{TO}] [square] @"))
        .adds(
            "to",
            "facing {}",
            "[turn_to|turning_to] facing|face|faces|turn|turning [to|toward|towards] <facing>",
        )
}

fn manoeuvre(words: &str) -> Usage {
    ahead(placed(command("move", words)))
        .takes("to", "[toward|towards|to|on|at|closer_to] [enemy] <named>")
        .takes("to", &format!("<way> [by] [#] [{SQUARES}]"))
        .takes("to", &format!("# [{SQUARES}] [to] <way>"))
}

fn aimed(verb: &str, words: &str) -> Usage {
    command(verb, words)
        .from("[unit] [at|on|in] @", "from @")
        .needs("target", ENEMY)
        .takes("target", "[at|on|against] [unit] [at|on|in] @")
        .implies("target")
        .allows("[at] them|it|enemy")
}

static BATTLE: LazyLock<Vec<Usage>> = LazyLock::new(|| {
    let go = format!("{GO}|manoeuvre|maneuver|step|fall");
    let lines =
        |words: &str| ahead(Usage::new("move", words)).allows(&format!("[with] [my|our] {ARMY}"));
    let line = "[with] <commander> [line|battle|battle_line|wing|division|men|units]";
    let shoot = "shoot|fire|loose|volley|open fire|fire a volley";
    let errand = |task, words: &str| {
        command("retainer", words)
            .with("task", task)
            .takes_first("send", "send|use <retainer> [to_order|to_tell|to_make|to_have]")
            .takes_first("send", "send|use retainer [to_order|to_tell|to_make|to_have]")
            .needs("send", "by|with|via <retainer>")
            .takes("send", "by|with|via retainer")
    };
    vec![
        manoeuvre(&go),
        manoeuvre("").or_no_verb().must_have(UNIT),
        placed(command("move", "")).or_no_verb(),
        ahead(command("move", "advance")).must_have(UNIT).with("to", "ahead").sets("to", "ahead {}", "[by] #"),
        lines(&go).or_no_verb().must_have("to"),
        lines("advance").with("to", "ahead").sets("to", "ahead {}", "[by] #"),
        lines(&go).or_no_verb().must_have("to").takes_first(UNIT, line).needs(UNIT, line),
        lines("advance").with("to", "ahead").takes_first(UNIT, line).needs(UNIT, line).sets("to", "ahead {}", "[by] #"),
        command("move", "face|turn|turn to face|wheel|pivot|rotate").sets("to", "face {}", "[to_face] [to|toward|towards] <facing>").must_have("to"),
        aimed("charge", "charge|ride down|run down"),
        aimed("shoot", shoot).takes("second", "and [at] <foe>"),
        aimed("attack", "attack|atk|engage|hit|strike|assault|target"),
        Usage::new("attack", &format!("{shoot}|attack")).sets("target", "all", "[with] all|everyone|everybody|everything|at_will [my] [archers|units|bows] [who_can_shoot|who_can|that_can]").must_have("target"),
        command("hold", "hold|hold back|rein in|restrain|keep back").must_have(UNIT).allows("back|position"),
        command("hold", "keep").must_have(UNIT).needs("mode", "back|held_back|in_check|from_charging"),
        command("rest", "rally|reorder|rest|reform|regroup|re order"),
        command("form", "form|form up|put|change|switch|go|deploy|adopt|get")
            .or_no_verb()
            .must_have(UNIT)
            .needs("formation", "[in|into|to|as|up] <shape> [formation]")
            .takes("ranks", "[in|of] # ranks|deep"),
        Usage::new("ride", "ride|join|go|move|send").takes_first("mode", "<commander>").must_have("mode").needs(UNIT, "[to|with|to_join|over_to] <own>").sets("behind", "true", "behind"),
        Usage::new("retainer", "redraw|new card|draw again|draw a new card|another card").with("task", "redraw").takes(UNIT, "[for] <commander> [card]"),
        errand("charge", "charge").needs("target", ENEMY),
        errand("shoot", shoot).needs("target", ENEMY),
        errand("move", &go).needs("to", "[to] @"),
        Usage::new("battle", "computer plays|computer play|computer take|the computer play|autoplay|auto play").grave().allows("my_go|my_turn|this_go|for_me|over"),
        Usage::new(READY, "pass|pass the go|pass my go"),
    ]
});

static MUSTER: LazyLock<Vec<Usage>> = LazyLock::new(|| {
    vec![
        Usage::new("ready-made", "ready made|readymade|default army|standard army")
            .allows("take|use|want|buy [the]")
            .allows("army|list"),
        placed(command("move", &format!("{GO}|deploy|place|put")))
            .or_no_verb()
            .placing()
            .must_have(UNIT)
            .takes("to", "at @"),
        Usage::new("camp", "camp|pitch camp|pitch my camp|make camp").needs("at", "[at|on|in] @"),
        Usage::new("banner", "banner|put my banner|give my banner")
            .needs(UNIT, "[to|with|on] <own>"),
        Usage::new("terrain", "place|put|add|terrain")
            .or_no_verb()
            .needs("kind", "<terrain>")
            .needs("at", "[at|on|in] @"),
    ]
});

fn words<T: Named>(
    kind: &'static str,
    is_wanted: impl Fn(T) -> bool,
) -> impl Iterator<Item = Name> {
    let all = T::ALL.iter().filter(move |value| is_wanted(**value));
    all.map(move |value| Name::new(kind, value.name()).or(&value.spellings().join("|")))
}

/// A unit goes by its kind of troops too.
fn unit(kind: &'static str, board: &Board, id: UnitId) -> Name {
    let troop = board[id].profile.troop;
    let spellings = troop.spellings().iter().filter(|it| it.len() > 3).map(|it| (*it).to_owned());
    let name = Name { aliases: spellings.collect(), ..Name::new(kind, board.unit_name(id)) };
    let name = name.at(board.is_grid().then(|| board[id].at.to_string()));
    match troop {
        Troop::Lb | Troop::Bw | Troop::Xbw | Troop::Ha => name.or("archers|bowmen|bows"),
        Troop::Kn | Troop::Fkn => name.or("knights|cavalry|horse"),
        _ => name,
    }
}

impl Phrases for Medieval {
    fn vocabulary(view: &View) -> Vocabulary {
        let (board, Some(side)) = (&view.board, view.side) else { return Vocabulary::default() };
        let seen = |side| {
            board
                .units(side)
                .map(|(id, _)| id)
                .filter(move |_| rights::sees_army(view, side).is_ok())
        };
        let numbered = |kind, id: UnitId| {
            let labelled = |it: Name| Name {
                aliases: [it.aliases, vec![format!("{} ({})", it.value, id.number())]].concat(),
                ..it
            };
            labelled(unit(kind, board, id).numbered(id.number().into(), "unit"))
        };
        let mut names = vec![Name::new(SIDE, board.side_name(side))];
        names.extend(seen(side).map(|id| numbered(OWN, id)));
        names.extend(
            seen(enemy_of(side)).flat_map(|id| [numbered(FOE, id), unit("named", board, id)]),
        );
        names.extend(
            board.persons(side).map(|(who, _)| Name::new("commander", board.person_name(who))),
        );
        names.extend(words::<Facing>("facing", |_| true).chain(words::<Facing>("way", |_| true)));
        names.extend(["left", "right"].map(|way| Name::new("way", way)));
        names.push(Name::new("way", "back").or("backward|backwards"));
        names.extend(words::<Shape>("shape", |_| true));
        names.extend(words::<Retainer>("retainer", |_| true));
        let is_muster = board.phase == Phase::Muster;
        names.extend(words::<Terrain>("terrain", |terrain| is_muster && terrain != Terrain::Open));
        let first = view.own_units().next().filter(|_| !is_muster);
        let example =
            first.map_or("ready-made".to_owned(), |id| format!("{} forward", board.unit_name(id)));
        let battle = BATTLE.iter().filter(|usage| !is_muster || usage.verb == "form");
        Vocabulary {
            usages: battle.chain(MUSTER.iter().filter(|_| is_muster)).collect(),
            names,
            example: Some(example),
            ..Vocabulary::default()
        }
    }
}
