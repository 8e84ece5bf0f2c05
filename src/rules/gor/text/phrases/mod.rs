//! How gor's orders are put in a sentence, and what its squads and places are called.

use std::sync::LazyLock;

use crate::rules::gor::Gor;
use crate::rules::gor::state::{Arm, Phase, Zone, enemy_of};
use crate::rules::gor::view::View;
use crate::rules::kit::named::Named;
use crate::rules::reading::Phrasebook;
use crate::rules::seam::Vocabulary;
use crate::rules::seam::vocabulary::{FOE, Name, OWN, PLACE, SIDE, Scope};
use crate::rules::skeleton::Phrases;

static BOOK: LazyLock<Phrasebook> = LazyLock::new(|| Phrasebook::new(include_str!("book.toml")));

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
            usages: BOOK.groups(if may_advance { &["all", "line"] } else { &["all"] }),
            names,
            example: Some(example.to_owned()),
            is_whole: true,
            ..Vocabulary::default()
        }
    }
}
