//! Turning a command into the order that it means. `check` then judges that order.

mod actions;
mod fight;
mod free;
mod gm;
pub mod lookup;
mod talks;

use self::lookup::allowed;
use super::check::{Timing, TurnError};
use super::order::Order;
use super::state::{Answer, CampId, Fight};
use super::text::refusals;
use super::view::{Perspective, SeatView, View};
use super::{Tsuke, check};
use crate::rules::seam::{Command, Refusal};
use crate::rules::skeleton::Parse;

type PlayerParser = fn(&SeatView, &Command) -> Result<Order, Refusal>;
type FightParser = fn(&SeatView, &Fight, CampId, &Command) -> Result<Answer, Refusal>;
type GmParser = fn(&View, &Command) -> Result<Order, Refusal>;

const PLAYER_VERBS: &[(&str, (Timing, PlayerParser))] = &[
    ("stance", (Timing::Always, free::stance)),
    ("pronouns", (Timing::Always, free::pronouns)),
    ("roll", (Timing::LobbyOrDay, free::roll)),
    ("point", (Timing::LobbyOrDay, free::point)),
    ("takeover", (Timing::LobbyOrDay, free::take_over)),
    ("move", (Timing::Day, actions::travel)),
    ("attack", (Timing::Day, actions::attack)),
    ("rest", (Timing::Day, actions::rest)),
    ("duel", (Timing::Day, actions::duel)),
    ("battle", (Timing::Day, actions::battle)),
    ("wait", (Timing::Day, actions::wait)),
    ("recruit", (Timing::Day, free::recruit)),
    ("talk", (Timing::Day, talks::talk)),
    ("bargain", (Timing::Day, talks::bargain)),
    ("lure", (Timing::Day, free::lure)),
    ("use", (Timing::Day, free::use_item)),
    ("give", (Timing::Day, free::give)),
];

/// In a live fight these come first.
const FIGHT_VERBS: &[(&str, FightParser)] = &[
    ("fight", |_, _, _, _| Ok(Answer::FightOn)),
    ("battle", |_, _, _, _| Ok(Answer::FightOn)),
    ("withdraw", |_, _, _, _| Ok(Answer::Withdraw)),
    ("attack", fight::attack),
    ("duel", fight::duel),
    ("rearguard", fight::rearguard),
];

const GM_VERBS: &[(&str, GmParser)] = &[
    ("spawn", gm::spawn),
    ("invent", gm::invent),
    ("claim", gm::claim),
    ("voice", talks::voice),
    ("accept", gm::judge),
    ("refuse", gm::judge),
    ("grant", gm::grant),
    ("give", gm::grant),
    ("take", gm::take),
];

fn row<T: Copy>(table: &[(&str, T)], command: &Command) -> Option<T> {
    table.iter().find(|(verb, _)| *verb == command.verb).map(|(_, row)| *row)
}

impl Parse for Tsuke {
    fn parse(view: &View, command: &Command) -> Result<Order, Refusal> {
        allowed(view, check::war_goes_on(view))?;
        let (for_gm, for_player) = (row(GM_VERBS, command), row(PLAYER_VERBS, command));
        if let Some(parse) = for_gm {
            if view.perspective == Perspective::Gm {
                return parse(view, command);
            } else if for_player.is_none() {
                return Err(refusals::explain(view, TurnError::OnlyGm));
            }
        }
        let seat = allowed(view, check::seated(view))?;
        match (seat.fight(), row(FIGHT_VERBS, command), for_player) {
            (Some((fight, camp)), Some(parse), _) => {
                parse(&seat, fight, camp, command).map(Order::Answer)
            }
            (_, _, Some((when, parse))) => {
                allowed(view, check::timing(&seat, when))?;
                parse(&seat, command)
            }
            (None, Some(_), None) => Err(refusals::explain(view, TurnError::NoFight)),
            (_, None, None) => Err(refusals::unknown_verb()),
        }
    }
}
