//! How rokugan's orders are put on a sheet, and what its armies and provinces are called.

use std::sync::LazyLock;

use crate::rules::kit::named::Named;
use crate::rules::reading::{self, Lexicon};
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::parse::{AT, THEN_CAPTURE};
use crate::rules::rokugan::state::{ARMIES, ArmyId, Phase, Tactic};
use crate::rules::rokugan::view::View;
use crate::rules::seam::usage::{GO, TO, UNIT};
use crate::rules::seam::vocabulary::{FOE, Name, OWN, PLACE, SIDE, Scope};
use crate::rules::seam::{Usage, Vocabulary};
use crate::rules::skeleton::Phrases;

const PROVINCE: &str = "[province_of] <place> [province]";
const RESOURCES: &str = "resource|resources";
/// Stands for the clan's name where there is no view.
pub const NO_CLAN: &str = "clan";
const ARMY: &str = "army|armies|unit|units|host|force|legion|a";

fn order(verb: &str, words: &str) -> Usage {
    Usage::new(verb, words).by_unit().once().takes(UNIT, "with|using|for|unit <own>+")
}

fn placed(usage: Usage) -> Usage {
    usage.from("[my] [army|unit|a] [in|at] <place> [army]", "[my] [army|unit] from|out_of <place>")
}

static MARCHES: LazyLock<Vec<Usage>> = LazyLock::new(|| {
    let moves = format!("{GO}|invade|attack|return|retreat|fall back|withdraw|hurry|rush|m");
    let march =
        || placed(order("move", &moves)).or_no_verb().needs("to", &format!("[{TO}] {PROVINCE}"));
    let onward = "move|moves|moving|go|goes|march|marches|head|heads|advance|advances|continue|move_on|moves_on|go_on|push_on|on";
    vec![
        march(),
        march().takes_last(THEN_CAPTURE, "[and] [then] capture|captures|take_it|takes_it|seize_it [it]").must_have(THEN_CAPTURE),
        placed(order("rest", "stand|rest|hold|stay|wait|remain|defend|guard|sit|h|xxx|stay put|sit tight|stand still|stand fast|stand firm|hold fast|do nothing"))
            .takes("from", "in|at <place>")
            .allows("[its|their|your|his] position|positions|ground|place|here|there")
            .allows("in_place|where_it_is|where_they_are|where_you_are"),
        order("rest", "keep|leave").must_have(UNIT).needs("from", "in|at <place>"),
        order("rest", "keep|leave").must_have(UNIT).needs("mode", "where_it_is|where_they_are|in_place|still"),
        order("capture", "capture|take|seize|cap|conquer|occupy|claim")
            .takes(AT, &format!("[in|at] {PROVINCE}"))
            .allows("here|it|province|this_province")
            .takes_last("then", &format!("[and] [then] [{onward}] to|into|toward|towards {PROVINCE}"))
            .takes_last("then", &format!("[and] [then] {onward}|then {PROVINCE}"))
            .allows("[then] stay|stays|stand|stands|hold|holds [there|put]"),
        order("return", "return|come back|respawn|bring back"),
    ]
});

static DEPLOYMENT: LazyLock<Usage> = LazyLock::new(|| {
    order("deploy", &format!("{GO}|deploy|place|put|start|begin|set up|station"))
        .or_no_verb()
        .placing()
        .needs("to", &format!("[{TO}|in|at] {PROVINCE}"))
        .takes("warlord", "[with] warlord|led_by|under|commanded_by <leader>")
        .takes("resources", &format!("[with] # {RESOURCES}"))
        .takes("resources", &format!("[with] {RESOURCES} #"))
        .sets("resources", "0", &format!("[with] no {RESOURCES}"))
});

static COURT: LazyLock<Vec<Usage>> = LazyLock::new(|| {
    let clan = "<clan> [clan]";
    let stance = |stance, words: &str| {
        Usage::new("stance", words)
            .with("as", stance)
            .needs("clan", &format!("[with|to|on] {clan}"))
    };
    let mark = "mark|treat|consider|make|set|declare|count|regard|stance";
    let answer = |verb, words: &str| {
        Usage::new(verb, words)
            .needs("province", "[capture|return] [in|at|of|on] <place>")
            .implies("province")
            .allows("it")
    };
    let resources = |words: &str| {
        Usage::new("resources", words).needs("count", &format!("# {RESOURCES}")).sets(
            "count",
            "1",
            "[my] resource",
        )
    };
    vec![
        stance("ally", "ally|befriend|be allies|alliance|form an alliance"),
        stance("enemy", "enemy|declare war"),
        stance("", mark)
            .sets("as", "ally", "[as] [my|our] ally|allies|allied|friend|friends|friendly")
            .sets("as", "enemy", "[as] [my|our] enemy|enemies|hostile|foe")
            .must_have("as"),
        stance("", "is|are")
            .takes_first("clan", clan)
            .sets("as", "ally", "[my|our] ally|allies")
            .sets("as", "enemy", "[my|our] enemy|enemies")
            .must_have("as")
            .allows("mark it|them [so]"),
        Usage::new("talk", "talk|speak|parley|negotiate|open talks|open a room")
            .needs("clan", &format!("[with|to] {clan} [daimyo]")),
        answer("veto", "veto"),
        answer("allow", "allow|permit"),
        Usage::new("appoint", "appoint")
            .needs("warlord", "<leader>")
            .needs(UNIT, "[as] [warlord] [to|of|for|to_lead] <own>"),
        resources("call back|take back|recall|take|call|withdraw|pull|reclaim")
            .with("back", "true")
            .needs(UNIT, "[back] from|of <own>"),
        resources("give|deal|send|assign").needs(UNIT, "[to] <own>"),
    ]
});

static CAMP: LazyLock<Vec<Usage>> = LazyLock::new(|| {
    let army = |verb, words: &str| Usage::new(verb, words).by_unit().once();
    let foe = "[with|against|on|to] <foe>";
    let them = |usage: Usage| {
        usage.allows("[with|against|to] them|him|enemy").allows("[with|against|to] <clan>")
    };
    let choose = "choose|pick|want|go_with|vote|vote_for|say|offer|accept|agree_to|propose|call|take|ask_for|prefer|seek|sue_for|answer|give|do";
    vec![
        them(
            Usage::new(
                "battle",
                "fight|battle|attack|charge|engage|war|to battle|to war|stand and fight|give battle|do battle|go to war|go to battle",
            )
            .once(),
        )
        .allows(choose)
        .takes("target", foe),
        them(army("attack", "attack|strike|hit|charge|fight")).takes("target", foe),
        them(army("truce", "truce|peace|ceasefire|cease fire|a truce|the truce|keep the peace|make peace"))
            .allows(choose)
            .allows(foe),
        army("withdraw", "withdraw|retreat|fall back|flee").grave(),
        army("tactic", "pick|choose|use|go with|play|tactic")
            .or_no_verb()
            .needs("pair", "<tactic>"),
        Usage::new("resources", "send|send back|return|give|give back")
            .by_unit()
            .needs("count", &format!("# {RESOURCES}"))
            .sets("count", "1", "[my] resource")
            .allows("back|home")
            .allows("to [my] daimyo|court"),
    ]
});

/// The armies of a clan, with none of them placed.
pub fn armies(clan: &str) -> Vec<Name> {
    let army = |number| {
        let name = Name::new(OWN, format!("{clan} {number}")).numbered(number, ARMY);
        let initial = clan.chars().next().unwrap_or('a');
        name.numbered(number, &format!("{clan}|{clan} army"))
            .or(&format!("a{number}|{initial}{number}"))
    };
    let all = "all|everyone|everybody|everything|all armies|all my armies|all units|all 3|all 3 armies|every army";
    let others =
        "others|rest|other 2|other armies|all others|everyone else|everybody else|everything else";
    let groups = [(Scope::All, all), (Scope::Others, others)]
        .map(|(scope, aliases)| Name::new(OWN, "").or(aliases).scope(scope));
    (1..=ARMIES).map(army).chain(groups).collect()
}

/// For cutting a sheet with no view at hand: any word that is not known may be a province.
pub fn bare_vocabulary(sheet: &str) -> Vocabulary {
    let known = Vocabulary {
        usages: MARCHES.iter().chain([&*DEPLOYMENT]).collect(),
        ..Vocabulary::default()
    };
    let lexicon = Lexicon::new(&known, "", &[]);
    let is_name =
        |word: &String| !lexicon.is_known(word) && !word.contains(|it: char| it.is_ascii_digit());
    let words = reading::keys(sheet);
    let runs = words.chunk_by(|a, b| is_name(a) == is_name(b)).filter(|run| is_name(&run[0]));
    let places: Vec<Name> = runs.map(|run| Name::new(PLACE, run.join(" "))).collect();
    let usages = known.usages.clone();
    Vocabulary {
        usages,
        names: armies(NO_CLAN).into_iter().chain(places).collect(),
        numbers_items: true,
        ..Vocabulary::default()
    }
}

impl Phrases for Rokugan {
    fn vocabulary(view: &View) -> Vocabulary {
        let (public, land) = (&view.public, &*view.public.land);
        let Some(me) = view.me else { return Vocabulary::default() };
        let daimyo = view.as_daimyo();
        let mut names = armies(land.clan_name(me.clan));
        names.push(Name::new(SIDE, land.clan_name(me.clan)));
        names.extend(land.clan_ids().map(|clan| Name::new("clan", land.clan_name(clan))));
        let rivals = public.armies().filter(|army| army.clan() != me.clan);
        names.extend(rivals.map(|army| Name::new(FOE, land.army_name(army))));
        let mut example = "truce".to_owned();
        // R3: no province is a name to a Warlord.
        if let Some(daimyo) = daimyo {
            let places = ArmyId::of(me.clan).map(|army| daimyo.board.token(army).at);
            for (name, at) in names.iter_mut().zip(places) {
                name.at = at.map(|at| land.province_name(at).to_owned());
            }
            let province = |at| Name {
                aliases: Vec::from_iter(land.province(at).label.clone()),
                ..Name::new(PLACE, land.province_name(at))
            };
            names.extend(land.province_ids().map(province));
            names.extend(public.commanders(me.clan).map(|member| Name {
                aliases: Vec::from_iter(member.name.clone()),
                ..Name::new("leader", &member.player)
            }));
            let to = places[0]
                .map_or(land.clan(me.clan).provinces.first(), |at| land.neighbours(at).first());
            example =
                to.map_or("1 stand".to_owned(), |to| format!("1 to {}", land.province_name(*to)));
        } else {
            names.extend(Tactic::ALL.iter().map(|tactic| Name::new("tactic", tactic.name())));
        }
        let is_deploying = public.phase == Phase::Deploy;
        let marches = MARCHES.iter().filter(|usage| !is_deploying || usage.verb != "move");
        let court =
            is_deploying.then_some(&*DEPLOYMENT).into_iter().chain(marches).chain(COURT.iter());
        Vocabulary {
            usages: if daimyo.is_some() {
                court.chain(CAMP.iter()).collect()
            } else {
                CAMP.iter().chain(court).collect()
            },
            names,
            example: Some(example),
            numbers_items: daimyo.is_some(),
            takes_as_written: daimyo.is_some() && public.options.strict_orders,
            is_whole: true,
        }
    }
}
