//! How rokugan's orders are put on a sheet, and what its armies and provinces are called.

use std::sync::LazyLock;

use crate::rules::kit::named::Named;
use crate::rules::reading::{self, Lexicon, Phrasebook};
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::state::{ARMIES, ArmyId, Phase, Tactic};
use crate::rules::rokugan::view::View;
use crate::rules::seam::Vocabulary;
use crate::rules::seam::vocabulary::{FOE, Name, OWN, PLACE, SIDE, Scope};
use crate::rules::skeleton::Phrases;
use crate::text::names::fold;

/// Stands for the clan's name where there is no view.
pub const NO_CLAN: &str = "clan";
const ARMY: &str = "army|armies|unit|units|host|force|legion|a";

static BOOK: LazyLock<Phrasebook> = LazyLock::new(|| Phrasebook::new(include_str!("book.toml")));

/// On a larger map, postal abbreviations would mostly clash.
const MAX_ABBREVIATED: usize = 200;

/// The armies of a clan, with none of them placed.
pub fn armies(clan: &str) -> Vec<Name> {
    let army = |number| {
        let name = Name::new(OWN, format!("{clan} {number}")).numbered(number, ARMY);
        let initial = clan.chars().next().unwrap_or('a');
        name.numbered(number, &format!("{clan}|{clan} army"))
            .or(&format!("a{number}|{initial}{number}"))
    };
    let all = "all|everyone|everybody|everything|all armies|all my armies|all units|all 3|all 3 armies|every army";
    let others = "others|rest|other 2|other armies|all others|everyone else|everybody else|everything else|remaining army|remaining armies|other army";
    let groups = [(Scope::All, all), (Scope::Others, others)]
        .map(|(scope, aliases)| Name::new(OWN, "").or(aliases).scope(scope));
    (1..=ARMIES).map(army).chain(groups).collect()
}

/// For cutting a sheet with no view at hand: any word that is not known may be a province.
pub fn bare_vocabulary(sheet: &str) -> Vocabulary {
    let known =
        Vocabulary { usages: BOOK.groups(&["move", "march", "deploy"]), ..Vocabulary::default() };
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
            let province = |at| {
                let name = land.province_name(at);
                let short = fold(name).get(..3).map(str::to_owned);
                let short = short
                    .filter(|it| land.provinces.len() <= MAX_ABBREVIATED && !reading::is_small(it));
                Name {
                    aliases: land.province(at).label.clone().into_iter().chain(short).collect(),
                    ..Name::new(PLACE, name)
                }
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
        let groups: &[&str] = match (daimyo, public.phase) {
            (Some(_), Phase::Deploy) => &["deploy", "march", "court", "camp"],
            (Some(_), _) => &["move", "march", "court", "camp"],
            (None, _) => &["camp", "move", "march", "court"],
        };
        Vocabulary {
            usages: BOOK.groups(groups),
            names,
            example: Some(example),
            numbers_items: daimyo.is_some(),
            takes_as_written: daimyo.is_some() && public.options.strict_orders,
            is_whole: true,
        }
    }
}
