//! How skyrim's orders are put in a sentence, and what its Leaders, Holds and powers are called.

use std::sync::LazyLock;

use super::leader_name;
use super::orders::landmark;
use crate::rules::kit::named::Named;
use crate::rules::reading::referee::READY;
use crate::rules::seam::usage::{FROM, GO, TO, UNIT};
use crate::rules::seam::vocabulary::{Name, OWN, PLACE, SIDE};
use crate::rules::seam::{Usage, Vocabulary};
use crate::rules::skeleton::Phrases;
use crate::rules::skyrim::Skyrim;
use crate::rules::skyrim::offers::card::{Caps, card_orders};
use crate::rules::skyrim::order::{Order, TurnStep};
use crate::rules::skyrim::state::{Hold, Power, Talent, Terrain};
use crate::rules::skyrim::view::View;

const SECTOR: &str = "[sector|hex|square|tile] @";
const SECTORS: &str = "[only|just] [sector|sectors] @+";
const ATTACK: &str = "attack|atk|assault|strike|hit|invade|raid|storm";

fn action(verb: &str, words: &str) -> Usage {
    Usage::new(verb, words).by_unit().takes(UNIT, "with|using|use|by|for <own>+")
}

/// "From B3" may mean that sector, or a Leader who is on it, so `from` is `UNIT` or `FROM`.
fn march(words: &str, from: &'static str) -> Usage {
    action("move", words)
        .takes(from, &format!("from {SECTOR}"))
        .needs("to", &format!("[{TO}] [stone|stable|shout|throat] [at|on] {SECTOR}"))
        .takes("to", &format!("[{TO}] <place> [capital]"))
        .adds("mode", "", "stone|stable|shout|throat|north|south|east|west")
}

fn attack(words: &str) -> Usage {
    action("attack", words)
        .takes(UNIT, &format!("from|with {SECTOR}"))
        .needs("target", &format!("[on|at|against|into] {SECTOR}"))
}

static USAGES: LazyLock<Vec<Usage>> = LazyLock::new(|| {
    let proposal = "it|them|that|those|these|all|them_all|proposal|sectors|proposed|as_proposed|as_is|\
        those_sectors|these_sectors|proposed_sectors|whatever_it_proposes";
    let go = format!("{GO}|expand|spread|grow|extend|aim|explore");
    let power = |verb, words: &str| Usage::new(verb, words).needs("name", "<power> [stone|shout]");
    let queued = |value, pattern: &str| {
        Usage::new("queue", "queue|queue up").sets("order", value, pattern).must_have("order")
    };
    vec![
        march(&go, UNIT),
        march(&go, FROM).must_have(FROM),
        attack(ATTACK).takes("target", "[on|at|against] <hold> [capital]"),
        Usage::new("claim", "claim|accept|confirm|approve|accepted|confirmed|approved|lock it in|lock them in").allows(proposal).allows("[all] # sectors|of_them").allows("all #").takes("sectors", SECTORS),
        Usage::new("claim", "take|keep|go with|pick|choose|want|give me|grab|make it").needs("sectors", SECTORS).sets("sectors", "", proposal),
        Usage::new("claim", "ok|okay|k|yes|y|yeah|yep|yup|aye|sure|fine|good|agreed|alright|all right|looks good|looks fine|\
             sounds good|thats fine|that is fine|thats good|that works|works for me|go for it|do it|lgtm")
            .assent(),
        Usage::new("reroll", "reroll|re roll|roll again|try again").allows("it|that|die|dice|move"),
        action("castle", "castle|build a castle|build castle|raise a castle|fortify|build|make a castle|construct a castle|put up a castle|erect a castle").allows("here|there").takes(UNIT, &format!("at|on|in {SECTOR}")),
        action("meditate", "meditate|rest").takes("at", &format!("[at|on|in] {SECTOR}")),
        Usage::new("ultimate", "ultimate|ult|ulti")
            .grave()
            .allows("use|using|activate|pop|cast|trigger|fire|unleash|play [my|our|the] [holds]")
            .allows("ability|power").takes("sectors", &format!("[on|at] {SECTORS}")),
        power("power", "use|cast|play|activate|invoke|shout|send|power")
            .takes("target", &format!("[on|at|against|to] {SECTORS}"))
            .takes("target", "[on|at|against] <hold>"),
        power("drop", "drop|discard").grave(),
        power("choose", "choose|pick"),
        action("ride", "ride").needs("to", &format!("[to] {SECTOR}")),
        Usage::new("talent", "talent|pick|choose|take|want").or_no_verb().needs("number", "[talent] <talent> [talent]"),
        Usage::new("talent", "talent|pick talent|choose talent|take talent").needs("number", "[number] #"),
        Usage::new("cancel", "cancel|put it back|put back"),
        Usage::new("defend", "defend|let it stand|let them stand"),
        Usage::new("ally", "ally|offer an alliance|propose an alliance|offer alliance|form an alliance").needs("with", "[with|to] <hold>"),
        Usage::new("break", "break|break the alliance|end the alliance").grave().needs("with", "with <hold>"),
        queued("move {}", &format!("[a] move|go|expand|march [{TO}] {SECTOR}")).takes(UNIT, "with|for <own>"),
        queued("attack {}", &format!("[an] attack [on] {SECTOR}")).takes(UNIT, "with|for <own>"),
        Usage::new(READY, "pass|skip"),
    ]
});

/// What a place with no verb means: the sectors to claim while some are proposed, and else a move.
/// Where it could as well be an attack, the player is asked.
static BARE: LazyLock<[Usage; 4]> = LazyLock::new(|| {
    let claim = Usage::new("claim", "").or_no_verb().needs("sectors", SECTORS);
    [
        claim,
        march("", UNIT).or_no_verb(),
        march("", FROM).must_have(FROM).or_no_verb(),
        action("attack", "").or_no_verb().needs("target", SECTOR),
    ]
});

impl Phrases for Skyrim {
    fn vocabulary(view: &View) -> Vocabulary {
        let (war, Some(me)) = (&*view.war, view.me) else { return Vocabulary::default() };
        let hold = if war.player() == me { war.turn.hold } else { me };
        let called = |kind, hold: Hold| {
            let aliases = hold.aliases().iter().map(|alias| (*alias).to_owned()).collect();
            Name { aliases, ..Name::new(kind, hold.name()) }
        };
        let leader = |(index, _)| {
            Name::new(OWN, leader_name(index)).numbered(usize::from(index) + 1, "leader")
        };
        let mut names: Vec<Name> = war[hold].leaders_on_map().map(leader).collect();
        names.push(called(SIDE, me));
        let others = war.sides.iter().filter(|hold| **hold != me);
        names.extend(others.flat_map(|hold| [PLACE, "hold"].map(|kind| called(kind, *hold))));
        names.extend(Power::ALL.iter().map(|power| Name::new("power", power.name())));
        names.extend(Talent::ALL.iter().map(|it| Name::new("talent", it.name())));
        let throats = war.map.sectors().filter(|at| war.map.terrain(*at) == Terrain::Throat);
        names.extend(
            throats.map(|at| Name::new(PLACE, war.map.name(at)).or("Throat|Throat of the World")),
        );
        // "The stone" and "north" are the sectors that the card calls so.
        let goals = card_orders(view, &Caps::CARD).into_iter().filter_map(|order| match order {
            Order::Play(TurnStep::Move { to, .. }) => Some(to),
            _ => None,
        });
        let goals: Vec<_> = goals.collect();
        let goal =
            |at: &_| Name::new(PLACE, war.map.name(*at)).or(&landmark(war, war[hold].capital, *at));
        names.extend(goals.iter().map(goal));
        let is_proposed = view.has_turn() && war.turn.proposal.is_some();
        let bare = if is_proposed { &BARE[..1] } else { &BARE[1..] };
        let toward = goals.first().map(|at| format!("move toward {}", war.map.name(*at)));
        Vocabulary {
            usages: USAGES.iter().chain(bare).collect(),
            names,
            example: if is_proposed { Some("accept".to_owned()) } else { toward },
            is_whole: true,
            ..Vocabulary::default()
        }
    }
}
