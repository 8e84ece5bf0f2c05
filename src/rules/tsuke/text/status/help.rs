//! How to play, with this war's own names, and a tip for a beginner.

use std::cmp::Reverse;

use crate::rules::kit::named::Named;
use crate::rules::tsuke::order::Order;
use crate::rules::tsuke::state::{
    Act, Board, Class, Fights, Options, Phase, Rout, Spot, Team, TownId, Unit,
};
use crate::rules::tsuke::text::orders::{links, plans};
use crate::rules::tsuke::view::{SeatView, View};
use crate::rules::tsuke::{computer, odds, offers, text};
use crate::text::{bold, code, count, either, percent};

/// A neighbouring town that it makes sense to go to: free of the enemy, near, and rewarding.
fn first_step(board: &Board, team: Team, from: Spot) -> Option<TownId> {
    let (town, _) = from.next_town()?;
    let enemies = board.by_town(|it| it.team != team);
    let merit = |&&(next, days): &&(TownId, u8)| {
        (enemies[next.index()] > 0, days, Reverse(board.would_reward(team, next)))
    };
    board.land[town].roads.iter().min_by_key(merit).map(|(next, _)| *next)
}

/// An order for the viewer, or for anyone who does not play, one for each leader who is in sight.
fn example(view: &View) -> String {
    let (board, rest) = (&view.board, code("rest"));
    let order =
        |team, spot| Some(code(format!("move {}", board.town(first_step(board, team, spot)?))));
    let moves: Vec<String> = match SeatView::of(view) {
        Some(seat) => Vec::from_iter(order(seat.team, seat.me().spot)),
        None => {
            let of = |team: Team| {
                Some(format!(
                    "{} as {}",
                    order(team, board.leader(team).spot)?,
                    text::the(board, team)
                ))
            };
            Team::BOTH.into_iter().filter_map(of).collect()
        }
    };
    either(moves.into_iter().chain([rest]))
}

pub fn primer(view: &View) -> Vec<String> {
    let (board, options) = (&view.board, view.board.options);
    let [prince, lord] = board.leaders.map(|id| board.name(id));
    let pronouns = board.pronouns(board.leader(Team::Prince).id);
    let (them, their) = (pronouns.them(), pronouns.their());
    let rout = match options.rout {
        Rout::Both => format!("beating {them} in battle with over five troops to {their} one"),
        Rout::Either => format!("beating {them} in any battle"),
    };
    let fights = match options.fights {
        Fights::Auto => "Fights are settled at the close, by your stance.",
        Fights::Live => "Fights are live: after each round you may fight on or withdraw.",
    };
    let lines = [
        format!(
            "Each day you take {}, in secret: move, rest or fight. Use your card, or DM the \
             bot {}. Then press {}.",
            bold("one action"),
            example(view),
            bold("Ready")
        ),
        "Troops are seen by all; without them you travel unseen. End a day in a town to meet \
         who lives there, and recruit them, or Talk to bargain."
            .to_owned(),
        format!(
            "{} has {} to take {} in person, hold {} (one troop holds a town), or bring \
             down {lord}.",
            bold(prince),
            count(options.days, "day"),
            board.town(board.land.capital),
            count(options.towns_to_win, "town")
        ),
        format!("{} wins by lasting that long, bringing down {prince}, or {rout}.", bold(lord)),
        fights.to_owned(),
    ];
    lines.into_iter().chain(house_rules(&options)).collect()
}

/// Those that differ from the original.
fn house_rules(options: &Options) -> Option<String> {
    let usual = Options::default();
    let making = |it: &Options| {
        (
            Class::ALL.iter().map(|class| it.starting(*class)).collect::<Vec<_>>(),
            it.body_cap,
            it.point_damage_cap,
        )
    };
    let rules = [
        (options.healing != usual.healing).then(|| format!("a rest heals {}", options.healing)),
        (options.march_losses != usual.march_losses)
            .then(|| format!("a forced march loses {}%", options.march_losses)),
        (options.losses() != usual.losses()).then(|| {
            format!(
                "1 to 10 troops deal {} as winners, and {} as losers",
                options.winner_deals, options.loser_deals
            )
        }),
        (options.capture_table != usual.capture_table).then(|| {
            format!("the beaten are captured {} of the time", percent(odds::capture(options)))
        }),
        (making(options) != making(&usual)).then(|| {
            "characters are rolled with other numbers, which the list of classes shows".to_owned()
        }),
    ];
    let rules: Vec<String> = rules.into_iter().flatten().collect();
    (!rules.is_empty()).then(|| format!("{} {}.", bold("House rules:"), rules.join("; ")))
}

pub fn coach(seat: &SeatView) -> Option<String> {
    let (board, unit, ready) = (seat.board, seat.focus(), bold("Ready"));
    if let Some((fight, _)) = seat.fight() {
        let [on, away] = ["Fight on", "Withdraw"].map(bold);
        return (!offers::fight::answers(seat).is_empty()).then(|| match fight.round {
            0 => format!("Pick whom to fight, or press {on} for the usual pairs."),
            _ => format!("Press {on} if you are ahead. {away} may cost you one more hit."),
        });
    }
    if board.phase != Phase::Orders {
        return None;
    }
    if !seat.may_order(unit) {
        return Some(format!(
            "Your character has fallen. Pick another under {}.",
            bold("Choose your character…")
        ));
    }
    let mut recruits = Vec::new();
    offers::free::recruits(seat, &mut recruits);
    if let Some(Order::Recruit(offer)) = recruits.first() {
        let button = bold(format!("Recruit {}", board.short(offer.ally)));
        return Some(format!(
            "Press {button} to win an ally. It costs no action, so you can still move."
        ));
    }
    let spot = board.spot_of(unit);
    Some(match board.plan(seat.team, unit) {
        Some(&Act::March { troops, .. })
            if plans::would_lose_town(seat, unit, troops)
                && board.most_troops(seat.team, unit) > 1 =>
        {
            format!(
                "One troop holds a town: press {}, and then {ready}.",
                bold("Leave 1 to hold it")
            )
        }
        Some(_) => format!("Your order stands until you change it. Press {ready} to end the day."),
        None if spot.town().is_none() || board.bound(seat.team, unit).is_some() => {
            format!("The march goes on by itself. Press {ready}.")
        }
        None => next_action(seat, unit),
    })
}

/// What the advisor would do, if that is one press away.
fn next_action(seat: &SeatView, unit: Unit) -> String {
    let (board, spot) = (seat.board, seat.board.spot_of(unit));
    let advised = match computer::counsel(seat) {
        Some(Order::Plan(whose, act)) if whose == unit => Some(act),
        _ => None,
    };
    if advised == Some(Act::REST) && seat.me().stats.wounds() > 0 {
        return format!("You are hurt. Press {} to heal.", bold("Rest"));
    }
    let next = advised.and_then(|act| board.land.first_leg(spot.town()?, act.route()?.to));
    let next = next.map(|leg| leg.to).filter(|town| !board.holds(seat.team.enemy(), *town));
    match next.or_else(|| first_step(board, seat.team, spot)) {
        Some(town) => format!(
            "Open {} and pick a town, such as {}. Allies wait in towns and villages.",
            bold(links::march_menu(seat, unit)),
            board.town(town)
        ),
        None => format!("No road leads away. Press {}, and then {}.", bold("Rest"), bold("Ready")),
    }
}
