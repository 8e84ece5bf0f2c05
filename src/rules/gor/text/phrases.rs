//! How gor's orders are put in a sentence, and what its squads and places are called.

use std::sync::LazyLock;

use crate::rules::gor::Gor;
use crate::rules::gor::state::{Arm, Phase, WALLS, Zone, enemy_of};
use crate::rules::gor::view::View;
use crate::rules::kit::named::Named;
use crate::rules::seam::usage::{GO, TO};
use crate::rules::seam::vocabulary::{FOE, Name, OWN, PLACE, SIDE, Scope};
use crate::rules::seam::{Usage, Vocabulary};
use crate::rules::skeleton::Phrases;

/// Where "advance" leads. It is an order only from the line, since from the field it could as well be
/// a charge.
static FROM_THE_LINE: LazyLock<Usage> = LazyLock::new(|| {
    Usage::new("move", "advance|forward|forwards|onward|onwards|move up|move out|march out|sally|sally forth|march|move forward|go forward|march forward|push forward|step forward")
        .once()
        .with("to", Zone::Field.name())
});

static USAGES: LazyLock<Vec<Usage>> = LazyLock::new(|| {
    let squad = "[at|on|against|upon] [enemy] <foe> [squad|men]";
    let attack = |words: &str| {
        Usage::new("attack", words)
            .once()
            .needs("target", squad)
            .takes("target", "[at|on] [squad|number] #")
            .sets("target", WALLS, "[at|on] wall|walls|gate|gates")
            .allows(
                "with everything|all_i_have|all_my_might|my_sword|my_squad|my_men|my_spear|my_bow",
            )
    };
    let stance = |option, value, words: &str| Usage::new("stance", words).with(option, value);
    let fate = |fate, words: &str| {
        Usage::new("prisoner", words).with("fate", fate).needs("target", "[prisoner] <foe>")
    };
    vec![
        attack("attack|atk|att|charge|strike|fight|engage|assault").implies("target").allows("[at] him|her|them|enemy|foe"),
        attack("hit|shoot|fire|loose|target|kill|slay|smite|stab|batter|go for|go after|swing|rush|take on|go at|have at|cut down|\
             smash|slash|hack|crush|swing my sword"),
        Usage::new("move", &format!("{GO}|cross over|return|back|fall back|get back|step|forward|move forward|go forward|climb|deploy|charge|rush"))
            .or_no_verb()
            .once()
            .from("<place>", "from|leave|leaving <place>")
            .needs("to", &format!("[{TO}|out_on] <place>"))
            .allows("cross|crossing|across the_field"),
                attack("attack|charge|strike|hit").takes_first("target", "<foe>").needs("mode", "[at] you|thee"),
        Usage::new("move", "cross|cross over|cross the field").once().with("to", Zone::EnemyLine.name()),
        Usage::new("move", "take|take to").once().needs("to", "<open>"),
        Usage::new("move", "man").once().with("to", Zone::Wall.name()).sets("mode", "", "wall|walls").must_have("mode"),
        Usage::new("rest", "hold|rest|wait|stay|stand|remain|defend|stay put|stand fast|stand firm|stand still|hold fast|hold steady|do nothing")
            .once()
            .from("[on|in|at] <place>", "on|in|at <place>")
            .allows("[my|our] position|ground|place|here|where_i_am|where_we_are"),
        Usage::new("rest", "return to camp|go to camp|back to camp|go back to camp").once(),
        Usage::new("arm", "arm|be|am|are|is|choose|pick|select|take|go|go with|go as|play|play as|want|like to be|muster|fight as|ride|become|switch|make|put me down|sign me up|join|stick with|lead|\
             put|give me|set my arm|my arm|my arm is|count me|mark me down|do|field|bring|serve|fight")
            .or_no_verb()
            .once()
            .needs("as", "[as|to|for|with|into|in|on] <arm> [squad]"),
        Usage::new("capture", "capture|seize|take prisoner").once().needs("target", squad).implies("target").allows("him|her|them|alive"),
        Usage::new("retreat", "retreat|flee|run away|withdraw").once().grave().allows("[from] battle"),
        Usage::new("surrender", "surrender|lay down my arms|lay down our arms|give myself up").once().grave().allows("to <enemy>").allows("to <foe>").allows("to enemy"),
        Usage::new("defect", "defect|switch sides|change sides").once().grave().allows("to <enemy>").allows("to enemy|other_side"),
        stance("repeat", "true", "repeat attacks|repeat my attacks|keep attacking|repeat on"),
        stance("repeat", "false", "stop repeating|repeat off"),
        stance("mounted", "false", "dismount"),
        stance("mounted", "true", "mount|mount up|remount"),
        Usage::new("reinforce", "reinforce").takes("target", "<friend>").takes("points", "[with|by] # [blood] [points|bp]"),
        fate("release", "release|free|set free"),
        fate("execute", "execute").grave(),
        Usage::new("battle", "besiege|lay siege|siege").with("target", "siege").allows("[to] <enemy>"),
    ]
});

fn zone(zone: Zone) -> Name {
    let name = Name::new(PLACE, zone.name());
    match zone {
        Zone::Line => name.or("own line|lines|own lines|battle line"),
        Zone::Field => name.or("battlefield|open field|field of battle"),
        Zone::EnemyLine => name.or("enemy lines|their line|their lines|enemys line|enemys lines"),
        Zone::Wall => name.or("walls|ramparts|battlements"),
        Zone::Rear => name,
    }
}

fn arm(arm: Arm) -> Name {
    Name::new("arm", arm.name()).or(match arm {
        Arm::Infantry => "inf|foot|footmen|foot soldiers|spearmen|swordsmen",
        Arm::Cavalry => "cav|horse|horses|horsemen|riders|mounted|horseback|tarnsmen",
        Arm::Archers => "archery|bows|bow|bowmen|ranged",
    })
}

impl Phrases for Gor {
    fn vocabulary(view: &View) -> Vocabulary {
        let (war, Some(me)) = (&*view.war, view.me) else { return Vocabulary::default() };
        let (side, enemy) = (war[me].side, war.side_name(enemy_of(war[me].side)));
        let mut names = vec![
            Name::new(OWN, view.name(me)).at(Some(war[me].zone.name())).scope(Scope::Me),
            Name::new(SIDE, war.side_name(side)),
            Name::new("enemy", enemy),
            Name { kind: "open", ..zone(Zone::Field) },
            Name {
                aliases: vec![format!("{enemy} line"), format!("line of {enemy}")],
                ..Name::new(PLACE, Zone::EnemyLine.name())
            },
        ];
        names.extend(Zone::ALL.iter().copied().map(zone));
        names.extend(Arm::ALL.iter().copied().map(arm));
        names.extend(
            war.ids().map(|id| {
                Name::new(if war[id].side == side { "friend" } else { FOE }, view.name(id))
            }),
        );
        let may_advance = war.phase == Phase::Battle && war[me].zone == Zone::Line;
        let example = match war.phase {
            Phase::Lobby | Phase::Muster => "cavalry",
            Phase::Battle if may_advance => "take the field",
            Phase::Battle | Phase::Camp { .. } | Phase::Over => "hold",
        };
        Vocabulary {
            usages: USAGES.iter().chain(may_advance.then_some(&*FROM_THE_LINE)).collect(),
            names,
            example: Some(example.to_owned()),
            is_whole: true,
            ..Vocabulary::default()
        }
    }
}
