//! Why something is refused, and what to do instead.

mod actions;
mod commands;
mod edits;
mod lobby;
mod powers;

use self::actions::{THROAT_FORBIDDEN, attack_refusal, sectors_refusal, unit_refusal};
pub use self::commands::{
    no_such_sector, no_such_unit, not_a_leader, not_a_talent, not_one_of, too_many_sectors,
    unknown_order, which_hold,
};
pub use self::edits::{
    allies_are_chosen, capital_cannot_be_drawn, capital_cannot_be_given, castle_needs_owner,
    edit_needs_war, edit_of_fallen_hold, sectors_are_counted, too_many_powers, unfit_capital,
};
pub use self::lobby::{
    cannot_change_hold, hold_taken, no_room_to_join, no_such_hold, too_few_holds,
};
use self::powers::{power_refusal, ultimate_refusal};
use super::sector_list;
use crate::rules::kit::named::Named;
use crate::rules::seam::Refusal;
use crate::rules::skeleton::RefusalText;
use crate::rules::skyrim::Skyrim;
use crate::rules::skyrim::check::{Illegal, IllegalAlliance};
use crate::rules::skyrim::state::attack::MAX_PENDING;
use crate::rules::skyrim::state::secrets::{MAX_QUEUED, MAX_TERMS};
use crate::rules::skyrim::state::{Map, Power, Purpose};
use crate::rules::skyrim::view::View;
use crate::text::{code, either};

impl RefusalText for Skyrim {
    fn explain(view: &View, illegal: Illegal) -> Refusal {
        refusal(&view.war.map, illegal)
    }
}

pub fn refusal(map: &Map, illegal: Illegal) -> Refusal {
    match illegal {
        Illegal::WarOver => Refusal::not_now("The war is over."),
        Illegal::NoHold => Refusal::not_yours(format!(
            "Only a Hold's player can do that. Take one with {}.",
            code("/join")
        )),
        Illegal::HoldOut(hold) => Refusal::rule("S15", format!("{hold} is out of the war.")),
        Illegal::NotStarted => Refusal::not_now(format!(
            "The war has not begun. Meanwhile pick a {}.",
            code("/skyrim talent")
        )),
        Illegal::NotYourTurn { hold, player } => {
            let whose = if player == hold {
                format!("It is {hold}'s turn")
            } else {
                format!("{player} is playing {hold}'s turn")
            };
            Refusal::not_now(format!(
                "{whose}. You can plan your next with {}.",
                code("/skyrim queue")
            ))
        }
        Illegal::TalentFixed(own) => {
            Refusal::rule("S3", format!("Your talent is {own}, for the whole war."))
        }
        Illegal::NothingToDrop => {
            Refusal::rule("S23", "You drop a stone or a shout only when you have three.")
        }
        Illegal::NoShoutToChoose => {
            Refusal::rule("S16", "You have no shout to choose. Hjaalmarch earns the choice on a 6.")
        }
        Illegal::NotAShout(power) => Refusal::rule(
            "S16",
            format!("{power} is not a shout. Choose {}.", either(Power::SHOUTS)),
        ),
        Illegal::NotQueueable => {
            Refusal::rule("S4", "That cannot be queued. Give the order during your turn.")
        }
        Illegal::QueueFull => Refusal::rule(
            "S4",
            format!("A queue holds {MAX_QUEUED} orders. Take one back under {}.", code("/orders")),
        ),
        Illegal::TooManyAttacks => Refusal::not_now(format!(
            "{MAX_PENDING} attacks are waiting already. Let their defenders have a turn first."
        )),
        Illegal::NotQueued => Refusal::not_now(format!(
            "That order is not in your queue. {} shows the queue.",
            code("/orders")
        )),
        Illegal::DefendFirst(powers) => {
            let (powers, power, defend) =
                (either(powers), code("/skyrim power"), code("/skyrim defend"));
            let why = format!(
                "First finish your defence: use {powers} with {power}, or let the dice stand with \
                {defend}."
            );
            Refusal::rule("S4", why)
        }
        Illegal::NothingToDefend => Refusal::not_now(
            "No defence waits for you: the bot rolls and sets your dice as your turn opens.",
        ),
        Illegal::ProposalPending(sectors) => Refusal::not_now(format!(
            "First settle the proposal of {}: {} accepts it, or takes other sectors.",
            sector_list(map, &sectors),
            code("/skyrim claim")
        )),
        Illegal::CannotPutBack(purpose, sectors) => {
            let why = match purpose {
                Purpose::Ultimate(_) => "Your ultimate is spent",
                _ => "The die is rolled",
            };
            Refusal::not_now(format!(
                "{why}, and cannot be put back. Accept {} with {}, or name other sectors with {}.",
                sector_list(map, &sectors),
                code("/skyrim claim"),
                code("/skyrim claim sectors:")
            ))
        }
        Illegal::NothingProposed => {
            Refusal::not_now(format!("Nothing is proposed. Roll first, with {}.", code("/move")))
        }
        Illegal::NoReroll => Refusal::rule(
            "S17",
            "Only the Reach, or a Leader with talent 3, rolls a move again, and only once.",
        ),
        Illegal::Bent => Refusal::rule(
            "S23",
            "A turn under Bend Will has no ultimate and no powers. Move, attack, build or \
            meditate.",
        ),
        Illegal::NoUproar => {
            Refusal::rule("S24", "A capital moves only in the turn after a political uproar.")
        }
        Illegal::NoAction => Refusal::rule(
            "S4",
            format!("You have no action left. End your turn with {}.", code("/ready")),
        ),
        Illegal::NoFreeLeader => Refusal::rule(
            "S4",
            "Only a Leader can do that, and none is free. A sector may still move or attack.",
        ),
        Illegal::Impassable(sector, terrain) => Refusal::rule(
            "S1",
            format!("{} is impassable: {}. Name a land sector.", map.name(sector), terrain.name()),
        ),
        Illegal::NoRoom => {
            let why = format!(
                "No unclaimed sector borders your land. Use {}, or move a Leader to a sector of \
                your own.",
                code("/attack")
            );
            Refusal::rule("S6", why)
        }
        Illegal::CastleTooNear(at) => Refusal::rule(
            "S13",
            format!("{} has a castle, or borders one. Move the Leader further off.", map.name(at)),
        ),
        Illegal::NoShoutSector => Refusal::rule(
            "S23",
            "A Leader meditates on a shout sector that you own. Claim one first.",
        ),
        Illegal::ThroatForbidden => Refusal::rule("S20", THROAT_FORBIDDEN),
        Illegal::Unit(unit, why) => unit_refusal(map, unit, why),
        Illegal::Attack(target, why) => attack_refusal(map, target, why),
        Illegal::Sectors { hold, purpose, why } => sectors_refusal(map, hold, purpose, why),
        Illegal::Power(power, why) => power_refusal(power, why),
        Illegal::Ultimate(why) => ultimate_refusal(map, why),
        Illegal::Alliance(why) => alliance_refusal(why),
    }
}

fn alliance_refusal(why: IllegalAlliance) -> Refusal {
    let why = match why {
        IllegalAlliance::NotARival => "Name another Hold that is still in the war.".to_owned(),
        IllegalAlliance::AlreadyAllied(with) => {
            format!("You are allied with {with} already. {} ends it.", code("/skyrim break"))
        }
        IllegalAlliance::NotTouching(with) => {
            format!("Your land does not touch {with}'s. Spread to it first.")
        }
        IllegalAlliance::NoNeighbour => {
            "Your land touches no Hold that is not your ally. Spread to one first.".to_owned()
        }
        IllegalAlliance::NoneToBreak => "You have no alliance, and no offer of one.".to_owned(),
        IllegalAlliance::AlreadyOffered(with) => {
            return Refusal::not_now(format!("Your offer stands. It is for {with} to accept."));
        }
        IllegalAlliance::TermsTooLong(terms) => {
            return Refusal::value("terms", &terms, format!("at most {MAX_TERMS} characters"));
        }
    };
    Refusal::rule("S14", why)
}
