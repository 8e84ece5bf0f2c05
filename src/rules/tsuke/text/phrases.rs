//! How tsuke's orders are put in a sentence, and what its people and towns are called.

use std::sync::LazyLock;

use crate::rules::kit::named::Named;
use crate::rules::seam::usage::{FROM, GO, TO, UNIT};
use crate::rules::seam::vocabulary::{FOE, Name, OWN, PLACE, Scope};
use crate::rules::seam::{Usage, Vocabulary};
use crate::rules::skeleton::Phrases;
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::check;
use crate::rules::tsuke::parse::lookup::{self, LEAVE, PLANNED};
use crate::rules::tsuke::state::{Class, PersonId, Spot, TownId};
use crate::rules::tsuke::view::{SeatView, View};

const MEN: &str =
    "men|man|people|riders|troops|troop|soldiers|soldier|warriors|samurai|guys|tp|troop_points";
const TAKE: &str = "with|take|takes|taking|bring|brings|bringing|using|along_with|together_with";
const LEAVES: &str = "leave|leaves|leaving|keep|keeping|left_behind";
const ONLY: &str = "[just|only|all|exactly]";
const TOWN: &str = "[town_of|village_of|city_of] <place> [town|village|city|castle]";
const HOST: &str =
    "him|them|enemy|their_army|his_army|their_troops|his_troops|enemy_army|enemy_troops";
const GOLD: &str = "gold|g|gp|coin|coins|gold_coins|gold_pieces|koku";

/// The troops that go, and their pace.
fn with_troops(usage: Usage) -> Usage {
    usage
        .takes("troops", &format!("{TAKE} {ONLY} [my|our] # [of_my|of_our|of_the] [{MEN}|of_them] [along|with_me]"))
        .takes("troops", &format!("{ONLY} # [of_my|of_our|of_the] {MEN} [along|with_me]"))
        .takes("troops", "troops|men #")
        .sets("troops", "0", "[go|going|all] alone|solo|by_myself|on_my_own|by_herself|by_himself|on_her_own|on_his_own|unescorted")
        .sets("troops", "0", &format!("[{TAKE}] no {MEN}|army"))
        .sets("troops", "0", &format!("without [any|my|our] [of_my] {MEN}|army"))
        .sets("troops", "0", &format!("{LEAVES} [all] [of] [my|our|the] {MEN}|army behind|here|at_home"))
        .sets("troops", "0", "[go|going] in_secret|secretly|unseen|incognito")
        .takes(LEAVE, &format!("{LEAVES} [behind] {ONLY} # [of_my|of_our|of_the] [{MEN}|of_them] [behind|here|back|at_home] [as_a_garrison|as_garrison|as_guards|on_guard|to_guard_the_town|to_hold_the_town|to_hold_it|to_guard_it]"))
        .takes(LEAVE, &format!("# [{MEN}] stay|stays|remain|remains|staying [behind|here]"))
        .takes(LEAVE, &format!("{LEAVES} [a] garrison|guard of # [{MEN}] [behind|here]"))
        .sets(LEAVE, "1", &format!("{LEAVES} a|a_single man|troop|soldier [behind|here]"))
        .sets("troops", "1", &format!("{TAKE} a|a_single man|troop|soldier"))
        .sets("troops", "0", &format!("[my|our] {MEN}|army stay|stays|remain|remains [behind|here|home]"))
        .sets("troops", "0", &format!("{LEAVES} everyone|everybody behind|here"))
        .sets("troops", "0", "just_me|only_me|empty_handed")
        .allows(&format!("[{LEAVES}] the_rest|the_others [stay|stays|remain] [behind|here|at_home]"))
        .allows("alone|in_secret|secretly|unseen|without_troops|with_no_troops|no_troops")
        .sets("forced", "true", "[by|at|with|on|as|in] [a] forced|force|forced_march|forced_pace|double_time|the_double|double_pace")
        .sets("forced", "true", "force|forcing the_march|the_pace")
}

fn march(verb: &str, words: &str) -> Usage {
    with_troops(Usage::new(verb, words).by_unit().once())
        .from("[at|in] <place>", "from|out_of|leave|leaving <place>")
        .takes_last("troops", "#")
        .takes_last(FROM, "in|at <place>")
        .allows(&format!("{TAKE} all|everyone|everybody|everything|my_army|the_army|my_whole_army|the_whole_army|my_entire_army"))
        .allows(&format!("[{TAKE}] all [of] [my|our|the] {MEN}|forces"))
        .allows(&format!("{TAKE} my|our|the {MEN}"))
        .allows(&format!("{TAKE} <companion>+ [along|with_me]"))
        .allows("<companion>+ and_i|and_me")
        .allows("and <companion>+ go|goes|march|come|follow")
        .allows("north|south|east|west")
}

static DAY: LazyLock<Vec<Usage>> = LazyLock::new(|| {
    let go = format!(
        "{GO}|return|flee|retreat|withdraw|fall back|leave for|depart|visit|take the road|take us|take me|make my way|make our way|\
         choose|pick|take my army|take the army|take my men|take my troops"
    );
    let travel = |words: &str| march("move", words).needs("to", &format!("[{TO}] {TOWN}"));
    let duel = |words: &str| {
        Usage::new("duel", words)
            .by("champion")
            .once()
            .needs("target", "[with|against|vs] <foe>")
            .takes("champion", "with|using|send|sending <own> as [my|our] champion")
            .takes("champion", "<own> as|is|will_be [my|our] champion")
            .takes("champion", "[with] [my] champion <own>")
            .takes("champion", "[let|have] <own> [will|to] fight|fights|stand_in|stands_in|duel|duels for_me|in_my_place|in_my_stead|on_my_behalf")
            .allows("personally|in_person")
    };
    let in_duel = "to|in|for [a] duel|single_combat|fight";
    let stay = |verb: &str, words: &str| {
        Usage::new(verb, words)
            .by_unit()
            .once()
            .from("[at|in] <place>", "at|in <place>")
            .allows("here|there|in_town|in_place|where_i_am|where_we_are")
    };
    let recall = "recall|recalling|call_in|call_back|bring_in|summon";
    let garrisons =
        "[my] [garrison|garrisons|troops|men] [from|at|in|of] <place>+ [garrison|garrisons]";
    vec![
        travel(&go).or_no_verb(),
        travel("sneak|slip").with("troops", "0"),
        travel("force march|forced march").with("forced", "true"),
        march("attack", "attack|atk|assault|storm|strike|invade|raid|besiege|charge|march against")
            .needs("target", &format!("[on|at|against] {TOWN}"))
            .takes("target", "[on|at|against] <foe> [army|troops]"),
        march("attack", GO)
            .needs("target", &format!("[{TO}] {TOWN} [,] and|to attack|assault|give_battle|fight [it|them|there|on_arrival]")),
        stay("rest", "rest|heal|heal up|rest up|recover|recuperate|camp|make camp|rest day|day of rest|take the day off|\
             lick my wounds|tend my wounds|tend to my wounds|catch my breath|get some rest")
            .allows("stay|stays|staying|remain|wait [put|here] [,] and|to")
            .allows("stay|stays|staying|remain")
            .allows("[to|and] heal|recover|rest [up] [my_wounds]")
            .allows("[tend|tends|heal|heals] [to] my_wounds|his_wounds|her_wounds")
            .takes("recall", &format!("{recall} {garrisons}"))
            .sets("recall", lookup::ALL, &format!("{recall} all|everyone|every [of] [my|the] [garrisons|garrison|troops|men]"))
            .takes("troops", &format!("with # [{MEN}]")),
        Usage::new("rest", &recall.replace('_', " "))
            .once()
            .needs("recall", garrisons)
            .takes("recall", "<own>")
            .sets("recall", lookup::ALL, "all|everyone|every [of] [my|the] [garrisons|garrison|troops|men]")
            .allows("rest|resting"),
        stay("wait", "wait|stay|stay put|stay behind|remain|hold|hold position|halt|stand still|stand fast|do nothing"),
        duel("duel|challenge|call out|1v1").implies("target").allows(in_duel).allows("him|her"),
        duel("fight|face").takes("mode", "in|1_on_1 [a] [duel|single_combat]").must_have("mode"),
        duel("duel|challenge").takes_first("target", "<foe>").needs("mode", "you|thee").allows(in_duel),
        Usage::new("battle", "battle|give battle|offer battle|do battle|to battle|join battle|fight|attack|engage|charge")
            .once()
            .allows(&format!("[with|against|to] {HOST}"))
            .allows("here")
            .allows("battle|a_battle|in_battle")
            .allows(&format!("with [all] my|our {MEN}|army"))
            .takes("target", "at|in|for <place>")
            .takes("target", "[with|against|to] <foe> army|troops|in_battle"),
        duel("fight"),
        Usage::new("battle", "battle|give battle|offer battle|do battle|fight").once().needs("target", "[with|against|to] <foe>"),
        with_troops(Usage::new("move", "")).or_no_verb().by_unit().amendment().with(PLANNED, "true").allows("same [march|move|order|again] [but]"),
    ]
});

/// What costs no action.
static FREE: LazyLock<Vec<Usage>> = LazyLock::new(|| {
    let recruit = |words: &str| {
        Usage::new("recruit", words)
            .needs("ally", "[to] <foe>")
            .takes(
                "gold",
                &format!(
                    "[for|with|at|pay|paying|offer|offering] [him|her] [his|her|the] # {GOLD}"
                ),
            )
            .takes("gold", "for #")
            .takes("troops", &format!("[for|with|offer|offering] # {MEN}"))
            .allows("[at|for|pay|paying] his|her|the|full price|fee|asking_price")
    };
    let stance =
        |option, words: &str| Usage::new("stance", words).allows("stance").must_have(option);
    vec![
        recruit("recruit|hire|enlist|employ|take on|sign up|sign on")
            .implies("ally")
            .allows("him|her|them"),
        recruit("pay|offer|buy|accept|take|get")
            .allows("to_join|to_join_me|to_join_us|offer|on_board|along"),
        Usage::new("give", "give|hand|hand over|pass|transfer")
            .by_unit()
            .needs("to", "[to] <own>")
            .takes("gold", &format!("# {GOLD}"))
            .takes("item", "<item>"),
        Usage::new("use", "use|drink|quaff|cast|apply")
            .by_unit()
            .needs("item", "<item>")
            .takes("on", "on|for <own>")
            .allows("on_me|on_myself"),
        Usage::new("lure", "lure|lure over|win over").needs("ally", "<foe> [over|away]"),
        Usage::new("roll", "play|play as|be|become|choose|pick|roll")
            .or_no_verb()
            .needs("class", "[as] <class>"),
        Usage::new("takeover", "play|play as|take over").needs("bodyguard", "[as] <own>"),
        stance("withdraw_body", "withdraw").takes("withdraw_body", "at # body|hp [or_less]"),
        stance("withdraw_troops", "withdraw")
            .takes("withdraw_troops", &format!("at # {MEN} [or_less|or_fewer]")),
    ]
});

static FIGHT: LazyLock<Vec<Usage>> = LazyLock::new(|| {
    vec![
        Usage::new("fight", "fight|fight on|keep fighting|continue|carry on|keep going|press on|attack|stand and fight|another round|battle")
            .once()
            .allows("another_round|the_fight|him|her|them"),
        Usage::new("withdraw", "withdraw|retreat|flee|run away|fall back|get away|escape|disengage").once().grave(),
        Usage::new("rearguard", "rearguard|rear guard|leave a rearguard")
            .once()
            .grave()
            .needs("who", "[of] <own>+")
            .takes("who", &format!("[of] # [{MEN}]")),
    ]
});

/// Who fights whom in a live duel.
static PAIRS: LazyLock<[Usage; 2]> = LazyLock::new(|| {
    let pair = || Usage::new("attack", "attack|strike|hit|fight|duel").by_unit().once();
    [
        pair().or_no_verb().must_have(UNIT).needs("target", "against|vs <foe>"),
        pair().needs("target", "[at|on] <foe>"),
    ]
});

impl Phrases for Tsuke {
    fn vocabulary(view: &View) -> Vocabulary {
        let Some(seat) = SeatView::of(view) else { return Vocabulary::default() };
        let (board, is_fighting) = (seat.board, seat.fight().is_some());
        let now = if is_fighting { [&FIGHT, &DAY, &FREE] } else { [&DAY, &FREE, &FIGHT] };
        let next = seat.me().spot.town().and_then(|town| board.land[town].roads.first());
        let example = next.map(|(town, _)| format!("go to {}", board.town(*town)));
        Vocabulary {
            usages: now
                .into_iter()
                .flat_map(|usages| usages.iter())
                .chain(PAIRS.iter().filter(|_| is_fighting))
                .collect(),
            names: names(&seat),
            example: if is_fighting { Some("fight on".to_owned()) } else { example },
            is_whole: true,
            ..Vocabulary::default()
        }
    }
}

fn names(seat: &SeatView) -> Vec<Name> {
    let (board, me) = (seat.board, seat.me());
    let town = |spot: Spot| spot.town().map(|town| board.town(town));
    let person = |kind, (name, id): (String, PersonId)| {
        let name = Name { aliases: vec![board[id].name.short.clone()], ..Name::new(kind, name) };
        name.at(town(board[id].spot).filter(|_| kind == OWN)).scope(if id == me.id {
            Scope::Me
        } else {
            Scope::One
        })
    };
    let place = |id: TownId| {
        let name = Name::new(PLACE, board.town(id));
        if id == board.land.capital { name.or("capital") } else { name }
    };
    let garrison = |id: TownId| {
        let town = board.town(id);
        let aliases = ["at", "in", "of"].map(|link| format!("garrison {link} {town}")).into();
        Name { aliases, ..Name::new(OWN, lookup::garrison_name(board, id)).at(Some(town)) }
    };
    let friends = seat.friends();
    let follows = |(_, id): &(String, PersonId)| board.follows(&board[*id]) == Some(me.id);
    let mut names: Vec<Name> = board.land.ids().map(place).collect();
    names.extend(friends.iter().cloned().filter(follows).map(|it| person("companion", it)));
    names.extend(friends.into_iter().map(|it| person(OWN, it)));
    names.extend(board.garrisons(seat.team).into_iter().map(garrison));
    names.extend(seat.foes().into_iter().map(|it| person(FOE, it)));
    let items = lookup::items(board, &check::holders(seat, me.id));
    names.extend(items.into_iter().map(|(name, _)| Name::new("item", name)));
    let classes = Class::ALL.iter().filter(|_| check::may_roll(seat).is_ok());
    names.extend(classes.map(|class| Name::new("class", class.name())));
    names
}
