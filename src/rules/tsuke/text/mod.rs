//! All that the game says.

mod events;
pub mod map;
pub mod odds;
pub mod orders;
pub mod outcome;
mod phrases;
pub mod refusals;
pub mod scenario;
pub mod status;

use self::status::limits::{self, few, first_few};
use super::order::Gift;
use super::state::{
    Army, Board, Favour, Item, ItemKind, Person, PersonId, Price, RecruitOffer, Spot, Stance,
    Stats, Team, Title, Unit,
};
use crate::text::{bold, capital, count, list, names};

/// What a side's leader is called, if the scenario gives or implies a title of their own.
fn leaders_title(board: &Board, team: Team) -> Option<&str> {
    let of = |team: Team| {
        let (look, side) = (&board.setting.sides[team.index()], board.side(team));
        let rest = board.leader(team).name.full.strip_prefix(side);
        let is_title = look.name.is_none() || rest.is_some_and(|rest| rest.starts_with(' '));
        look.title.as_deref().or(is_title.then(|| without_article(side)))
    };
    of(team).filter(|own| of(team.enemy()).is_none_or(|other| !names::same(own, other)))
}

pub fn without_article(name: &str) -> &str {
    name.strip_prefix("the ").or(name.strip_prefix("The ")).unwrap_or(name)
}

/// "the Prince". A leader with no title goes by name, since a side's name may be a plural.
pub fn the(board: &Board, team: Team) -> String {
    leaders_title(board, team)
        .map_or_else(|| board.leader(team).name.short.clone(), |title| format!("the {title}"))
}

/// The same, to begin a sentence.
pub fn the_first(board: &Board, team: Team) -> String {
    capital(&the(board, team))
}

/// "Lord's" or "Rebel", to stand between "the" and a noun.
pub fn whose(board: &Board, team: Team) -> String {
    leaders_title(board, team)
        .map_or_else(|| without_article(board.side(team)).to_owned(), |title| format!("{title}'s"))
}

/// "a bodyguard", "an outrider".
pub fn one(board: &Board, title: Title) -> String {
    let title = board.title(title);
    let article =
        if names::fold(title).starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    format!("{article} {title}")
}

/// "at Ford", or "on the road from Ford to Castle".
pub fn place(board: &Board, spot: Spot) -> String {
    match spot {
        Spot::Town(town) => format!("at {}", board.town(town)),
        Spot::Road(leg) => {
            format!("on the road from {} to {}", board.town(leg.from), board.town(leg.to))
        }
        Spot::Nowhere => "nowhere to be seen".to_owned(),
    }
}

pub fn stats(stats: Stats) -> String {
    format!("Body {}/{}, Damage {}", stats.body, stats.max_body(), stats.damage())
}

pub fn unit(board: &Board, unit: Unit) -> String {
    match unit {
        Unit::Person(id) => board.name(id).to_owned(),
        Unit::Garrison(town) => format!("{}'s garrison", board.town(town)),
    }
}

/// "Heirloom Blade (+1 Damage)".
pub fn item(item: &Item) -> String {
    let effects = [
        (item.kind == ItemKind::Curse).then(|| "a curse".to_owned()),
        (item.body != 0).then(|| format!("{:+} Body", item.body)),
        (item.damage != 0).then(|| format!("{:+} Damage", item.damage)),
        (item.heal > 0).then(|| format!("heals {}", item.heal)),
        item.scry.then(|| "shows hidden enemies".to_owned()),
        item.lifts.then(|| "lifts curses".to_owned()),
    ];
    match effects.into_iter().flatten().collect::<Vec<_>>() {
        effects if effects.is_empty() => item.name.clone(),
        effects => format!("{} ({})", item.name, effects.join(", ")),
    }
}

pub fn item_name(board: &Board, by: PersonId, slot: usize) -> &str {
    board.item(by, slot).map_or("nothing", |item| &item.name)
}

pub fn gifts(gifts: &[Gift]) -> String {
    few(gifts.iter().map(gift))
}

pub fn gift(gift: &Gift) -> String {
    list(
        (gift.gold > 0)
            .then(|| format!("{} gold", gift.gold))
            .into_iter()
            .chain(gift.item.as_deref().map(item)),
    )
}

fn payment(gold: u32, troops: u32, favour: Option<String>) -> String {
    let parts = [
        (gold > 0).then(|| format!("{gold} gold")),
        (troops > 0).then(|| count(troops, "troop")),
        favour,
    ];
    Some(list(parts.into_iter().flatten()))
        .filter(|all| !all.is_empty())
        .unwrap_or_else(|| "nothing".to_owned())
}

pub fn price(board: &Board, price: Option<&Price>) -> String {
    let Some(price) = price else { return "whatever the GM accepts".to_owned() };
    let favour = price.favour.as_ref().map(|favour| match favour {
        Favour::Hold(town) => format!("a favour (hold {})", board.town(*town)),
        Favour::Visit(town) => format!("a favour (end a day at {})", board.town(*town)),
        Favour::Slay(_, name) => format!("a favour (slay {name})"),
        Favour::Bring(item) => format!("a favour (bring {})", item.name),
        Favour::Judged(words) => format!("a favour ({words})"),
    });
    payment(price.gold, price.troops, favour)
}

/// An offer that waits for the GM.
pub fn offer(board: &Board, offer: RecruitOffer) -> String {
    match board.bargained(offer) {
        Some(terms) => orders::talks::offer(board, (offer.by, offer.ally), terms),
        None => plain_offer(board, offer),
    }
}

pub fn plain_offer(board: &Board, offer: RecruitOffer) -> String {
    let favour = board[offer.ally]
        .price()
        .filter(|price| price.is_judged())
        .map(|_| "the favour".to_owned());
    format!(
        "{} offers {} {}.",
        board.name(offer.by),
        board.name(offer.ally),
        payment(offer.gold, offer.troops, favour)
    )
}

/// What an encounter would bring to a side.
fn talents(person: &Person) -> Vec<String> {
    let mut talents =
        Vec::from_iter((person.own_troops > 0).then(|| count(person.own_troops, "troop")));
    if let Some(profile) = &person.profile {
        let arts = [
            (profile.spy, "a spy's eyes"),
            (profile.lure, "a lure for one enemy ally"),
            (profile.knows_secret, "a secret"),
        ];
        talents.extend(arts.into_iter().filter(|(has, _)| *has).map(|(_, art)| art.to_owned()));
        if !person.hostile {
            talents.extend(first_few(&profile.item_names));
        }
    }
    talents
}

/// "Abbot Genzo (3 troops; asks 4 gold)".
pub fn stranger(board: &Board, person: &Person) -> String {
    let terms = match (person.hostile, person.price()) {
        (true, None) => Some("hostile".to_owned()),
        (true, asked) => Some(format!("hostile, unless paid {}", price(board, asked))),
        (false, None) => None,
        (false, asked) => Some(format!("asks {}", price(board, asked))),
    };
    let parts: Vec<String> =
        Some(list(talents(person))).filter(|it| !it.is_empty()).into_iter().chain(terms).collect();
    if parts.is_empty() {
        bold(&person.name.full)
    } else {
        format!("{} ({})", bold(&person.name.full), parts.join("; "))
    }
}

/// "Kenshin with 6", or "6 of the Lord's troops".
pub fn army(board: &Board, Army { team, troops, captains }: &Army) -> String {
    if captains.is_empty() {
        format!("{troops} of {}'s troops", the(board, *team))
    } else {
        format!("{} with {troops}", few(captains.iter().map(|id| board.short(*id))))
    }
}

/// How the war stands, in a line, with its figures in this style.
pub fn tally(board: &Board, style: fn(u32) -> String) -> String {
    let [prince, lord] = Team::BOTH.map(|team| style(board.total(team)));
    let (held, needed) =
        (style(board.towns_held(Team::Prince)), count(board.options.towns_to_win, "town"));
    let ([first, second], who) =
        (Team::BOTH.map(|team| board.side(team)), the_first(board, Team::Prince));
    let needs = board.pronouns(board.leader(Team::Prince).id).does("need");
    format!(
        "Troops: {first} {prince}, {second} {lord}. {who} holds {held} of the {needed} {needs}."
    )
}

pub fn stance(board: &Board, stance: &Stance, own: PersonId) -> String {
    let default_stance = board.land.default_stance;
    let duel = match stance.withdraw_body.or(default_stance.withdraw_body) {
        None => "withdraw at half Body".to_owned(),
        Some(0) => "fight to the death".to_owned(),
        Some(body) => format!("withdraw at {body} Body"),
    };
    let battle = match stance.withdraw_troops.or(default_stance.withdraw_troops) {
        None if default_stance.outnumbered_withdraw => {
            "withdraw at half strength if outnumbered".to_owned()
        }
        None | Some(0) => "never withdraw".to_owned(),
        Some(troops) => format!("withdraw at {}", count(troops, "troop")),
    };
    let champion = match stance.champion {
        Some(id) if id != own => format!("; {} stands in", board.name(id)),
        None if default_stance.bodyguards_stand_in && board.leaders.contains(&own) => {
            format!("; {} stands in", one(board, Title::Bodyguard))
        }
        _ => String::new(),
    };
    let guards = |who: String| format!(", leaving {who} as rearguard");
    let people = match stance.rearguard.as_slice() {
        [] => String::new(),
        ids => guards(few(ids.iter().map(|id| board.name(*id)))),
    };
    let troops = match stance.rearguard_troops {
        0 => String::new(),
        troops => guards(troops.to_string()),
    };
    format!("In a duel, {duel}{people}{champion}. In battle, {battle}{troops}.")
}
