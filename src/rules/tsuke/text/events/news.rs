//! The events that take one line each.

use crate::rules::kit::fields::announcement;
use crate::rules::kit::house::Roll;
use crate::rules::kit::named::Named;
use crate::rules::tsuke::event::{AllyNews, CharacterNews, NearMiss, TroopNews};
use crate::rules::tsuke::play::allowance::MAX_FIGHTS;
use crate::rules::tsuke::state::{Board, Leg, Point, Rolled, Team, Town};
use crate::rules::tsuke::text;
use crate::rules::tsuke::text::limits::few;
use crate::rules::tsuke::text::orders::talks;
use crate::text::{bold, capital, code, count, die, either, italic, list, prose, small};

pub fn near_miss(board: &Board, miss: NearMiss) -> String {
    let (name, place) = (|id| board.name(id), |spot| text::place(board, spot));
    match miss {
        NearMiss::Unnoticed { leader, spot, enemy_troops } => {
            let (leader, place) = (name(leader), place(spot));
            format!("{leader} passes unnoticed among {enemy_troops} enemy troops {place}.")
        }
        NearMiss::PassedOnRoad { travellers: [one, other], spot } => {
            format!("{} and {} pass each other unawares {}.", name(one), name(other), place(spot))
        }
        NearMiss::EscapedCapture(who) => {
            format!("{} was run down, and slipped away at the last throw.", name(who))
        }
        NearMiss::LeftDuel { leader, body } => format!(
            "{} leaves a duel with {body} Body: one more blow would have ended the war.",
            name(leader)
        ),
        NearMiss::AlmostRouted { prince_troops, lord_troops } => format!(
            "With one troop fewer, {} would have been routed: {prince_troops} against \
             {lord_troops}.",
            board.leader(Team::Prince).name.full
        ),
    }
}

pub fn character(board: &Board, news: CharacterNews) -> String {
    let (name, place) = (|id| board.name(id), |spot| text::place(board, spot));
    match news {
        CharacterNews::Rolled(rolled) => dice(board, rolled),
        CharacterNews::Replaced { new, team } => {
            format!("{} takes up {}'s cause.", name(new), text::the(board, team))
        }
        CharacterNews::Rested { who, roll, stats } => {
            let (body, most) = (stats.body, stats.max_body());
            let healed = throw(board.options.healing, roll);
            format!("{} rests and heals {healed}: Body {body}/{most}.", name(who))
        }
        CharacterNews::RestCancelled(who) => format!("The fighting left {} no rest.", name(who)),
        CharacterNews::TargetAbsent { challenger, target } => {
            format!("{}'s challenge lapses: {} is not to be found.", name(challenger), name(target))
        }
        CharacterNews::TargetWithdrew { challenger, target } => {
            let (challenger, target) = (name(challenger), name(target));
            format!("{challenger}'s challenge lapses: {target} has withdrawn from a duel today.")
        }
        CharacterNews::NoTimeToFight([one, other]) => format!(
            "{} and {} do not fight: a day has room for {MAX_FIGHTS} such fights.",
            name(one),
            name(other)
        ),
        CharacterNews::Fell { who, fate } => format!("{} is {}.", bold(name(who)), fate.name()),
        CharacterNews::Lost { who, fate, had_secret, had_player } => {
            let their = board.pronouns(who).their();
            let secret =
                if had_secret { format!(", and {their} secret is lost") } else { String::new() };
            let mut line = format!("{} is {}{secret}.", bold(name(who)), fate.name());
            if had_player {
                line += &format!(
                    " {} player may roll anew, with {}.",
                    capital(their),
                    code("/tsuke roll")
                );
            }
            line
        }
        CharacterNews::Gave { by, to, gift } => {
            format!("{} gives {} to {}.", name(by), text::gift(&gift), name(to))
        }
        CharacterNews::Granted { to, gift } => {
            format!("The GM gives {} {}.", name(to), text::gift(&gift))
        }
        CharacterNews::ItemTaken { from, item } => {
            format!("The GM takes {} from {}.", item.name, name(from))
        }
        CharacterNews::ItemUsed { by, on, item, stats } => {
            let (used, stats) =
                (format!("{} uses {}", name(by), bold(&item.name)), text::stats(stats));
            if item.scry {
                format!("{used}.")
            } else if by == on {
                format!("{used}: {stats}.")
            } else {
                format!("{used} on {}: {stats}.", name(on))
            }
        }
        CharacterNews::Scried { who, spot } => {
            format!("It shows {} {}.", bold(name(who)), place(spot))
        }
        CharacterNews::Looted { by, from, spoils } => {
            format!("{} takes {} from {}.", name(by), text::gifts(&spoils), name(from))
        }
        CharacterNews::Spied { spy, roll, found } => {
            let spies = format!("{} spies, rolls {}, and finds", name(spy), die(roll));
            match found {
                Some((who, spot)) => format!("{spies} {} {}.", bold(name(who)), place(spot)),
                None => small(format!("{spies} nobody.")),
            }
        }
        CharacterNews::Edited { who, field, value } => {
            announcement(name(who), &code(field), &value)
        }
    }
}

/// "3+1", or a number that needs no dice.
fn throw(dice: Roll, thrown: u32) -> String {
    if dice.has_dice() { format!("{thrown}{:+}", dice.bonus) } else { dice.to_string() }
}

fn dice(board: &Board, rolled: Rolled) -> String {
    let [damage, body, gold] = board.options.starting(rolled.class);
    let [damage, body, gold] = [(damage, rolled.d4), (body, rolled.d10), (gold, rolled.d6)]
        .map(|(dice, thrown)| throw(dice, thrown));
    let point = match rolled.point {
        Some(Point::ToBody) => " One point is moved to Body.",
        Some(Point::ToDamage) => " One point is moved to Damage.",
        None => "",
    };
    let (name, class) = (bold(board.name(rolled.person)), board.setting.class(rolled.class));
    let dice = format!("Damage {damage}, Body {body} and gold {gold}");
    format!("{name}, {class}, rolled {dice}.{point}")
}

pub fn troops(board: &Board, news: TroopNews) -> String {
    let (name, place) = (|id| board.name(id), |spot| text::place(board, spot));
    match news {
        TroopNews::Marched { army, leg } => {
            format!("{}: {}", text::army(board, &army), progress(board, leg))
        }
        TroopNews::TravelledInSecret { party, leg } => {
            let party = few(party.iter().map(|id| board.short(*id)));
            format!("In secret, {party}: {}", progress(board, leg))
        }
        TroopNews::ForcedMarch { team, from, lost } => {
            let (from, lost) = (board.town(from), count(lost, "troop"));
            format!("A forced march from {from} costs {} {lost}.", text::the(board, team))
        }
        TroopNews::Recalled { by, from, to, troops, lost } => format!(
            "{} recalls {} from {} to {}, losing {lost}. They cannot fight tomorrow.",
            name(by),
            count(troops, "troop"),
            few(from.iter().map(|town| board.town(*town))),
            board.town(to)
        ),
        TroopNews::RecallFailed(town) => {
            let town = board.town(town);
            format!("No troops come from {town}: they are gone, or the enemy is in the way.")
        }
        TroopNews::TooWeary(spot) => format!("Our troops {} are too weary to attack.", place(spot)),
        TroopNews::Rewarded { team, town } => {
            let Town { name, gold, levy, .. } = &board.land[town];
            let parts = [
                (*levy > 0).then(|| count(levy, "troop")),
                (*gold > 0).then(|| format!("{gold} gold")),
            ];
            format!(
                "{name} gives {} {}.",
                text::the(board, team),
                list(parts.into_iter().flatten())
            )
        }
        TroopNews::Declared { ally, team, spot, troops } => {
            let (ally, troops) = (name(ally), count(troops, "troop"));
            format!(
                "{ally} declares for {} {}, with {troops}.",
                text::the(board, team),
                place(spot)
            )
        }
        TroopNews::Defected { ally, to, troops } => {
            let (ally, troops) = (name(ally), count(troops, "troop"));
            format!("Treachery: {ally} takes {troops} over to {}.", text::the(board, to))
        }
        TroopNews::Dispersed { ally, fate, troops } => {
            let they = board.pronouns(ally).they();
            let (ally, troops) = (name(ally), count(troops, "troop"));
            format!("{ally} is {}, and the {troops} {they} brought melt away.", fate.name())
        }
        TroopNews::Retold(town) => {
            format!("The GM rewrites what is told of {}.", bold(board.town(town)))
        }
        TroopNews::GarrisonEdited { team, town, troops } => {
            let field = format!("{} garrison", text::whose(board, team));
            announcement(board.town(town), &field, &troops.to_string())
        }
    }
}

fn progress(board: &Board, leg: Leg) -> String {
    let (from, to) = (board.town(leg.from), board.town(leg.to));
    match leg.left() {
        0 => format!("{from} → {}", bold(to)),
        left => format!("{from} → {to}, {} to go", count(left, "day")),
    }
}

pub fn ally(board: &Board, news: AllyNews) -> String {
    let (name, place) = (|id| board.name(id), |spot| text::place(board, spot));
    match news {
        AllyNews::MetClaimed { by, encounter, spot } => {
            format!(
                "{} meets {} {}: you speak for {}.",
                name(by),
                name(encounter),
                place(spot),
                board.pronouns(encounter).them()
            )
        }
        AllyNews::LostTemper(id) => format!("{} has waited long enough for pay.", name(id)),
        AllyNews::OfferWaits(offer) => {
            format!(
                "{} will think it over: the GM answers for {}.",
                name(offer.ally),
                board.pronouns(offer.ally).them()
            )
        }
        AllyNews::OfferNeedsAnswer(offer) => format!(
            "{} The listed price is {}. Answer by button, or with {}.",
            text::offer(board, offer),
            text::price(board, board[offer.ally].price()),
            either(["/tsuke accept", "/tsuke refuse", "/tsuke voice"].map(code))
        ),
        AllyNews::OfferLapsed(offer) => format!("The offer to {} lapses.", name(offer.ally)),
        AllyNews::Offered { by, ally, terms } => talks::offer(board, (by, ally), &terms),
        AllyNews::Asked { by, ally, terms } => talks::demand(board, (by, ally), &terms),
        AllyNews::Settled { by, ally, accept } => talks::settled(board, (by, ally), accept),
        AllyNews::Paid { by, ally, terms } => format!(
            "A bargain is struck: {} gives {} {}.",
            name(by),
            name(ally),
            talks::terms(&terms)
        ),
        AllyNews::Retold(id) => match board[id].profile.as_ref().map_or("", |it| &it.about) {
            "" => format!("The GM takes back what was told of {}.", bold(name(id))),
            about => format!("The GM tells of {}: {}", bold(name(id)), prose(about)),
        },
        AllyNews::Repriced(id) => {
            format!("{} now asks {}.", bold(name(id)), text::price(board, board[id].price()))
        }
        AllyNews::Refused { ally, turns_hostile } => {
            let mood = if turns_hostile { ", and turns hostile" } else { "" };
            format!("{} refuses the offer{mood}.", name(ally))
        }
        AllyNews::Joined { ally, by, troops, gifts } => {
            let mut line = format!("{} joins {}", bold(name(ally)), name(by));
            if troops > 0 {
                line += &format!(" with {}", count(troops, "troop"));
            }
            if !gifts.is_empty() {
                line += &format!(", and hands over {}", text::gifts(&gifts));
            }
            line + "."
        }
        AllyNews::ToldSecret { ally, secret } => {
            format!("{} tells a secret: {}", name(ally), italic(&secret.text))
        }
        AllyNews::Revealed(encounter) => {
            format!("{} is {}.", text::stranger(board, &encounter), place(encounter.spot))
        }
        AllyNews::LureFailed { by, target } => {
            format!("{} finds no {} in the enemy's camp.", name(by), name(target))
        }
        AllyNews::Lured { by, target } => {
            format!("{} lures {} from the enemy's camp.", name(by), bold(name(target)))
        }
        AllyNews::Deserted(id) => format!("{} has gone over to the enemy.", bold(name(id))),
    }
}
