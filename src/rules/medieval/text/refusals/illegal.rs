//! Why an order is not allowed, in words.

use super::restrictions::restricted;
use crate::rules::kit::named::Named;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::check::Illegal;
use crate::rules::medieval::state::SOUTH;
use crate::rules::medieval::text::scenario::list_errors;
use crate::rules::medieval::text::{waiting_for, whose_go};
use crate::rules::medieval::view::View;
use crate::rules::seam::Refusal;
use crate::rules::skeleton::RefusalText;
use crate::text::{code, count};

/// Turns the answer of one of `check`'s functions into a refusal.
pub fn explained<T>(view: &View, checked: Result<T, Illegal>) -> Result<T, Refusal> {
    checked.map_err(|illegal| Medieval::explain(view, illegal))
}

impl RefusalText for Medieval {
    fn explain(view: &View, illegal: Illegal) -> Refusal {
        let board = &view.board;
        let (unit, person) = (|id| board.unit_name(id), |who| board.person_name(who));
        let rider = |rule, who, why| Refusal::rule(rule, format!("{} {why}.", person(who)));
        match illegal {
            Illegal::NotStarted => Refusal::not_now("The battle has not been started yet."),
            Illegal::Over => Refusal::not_now("The battle is over."),
            Illegal::NotMet => Refusal::not_now("The armies have not met yet."),
            Illegal::WaitingForRetainers(who) => Refusal::not_now(waiting_for(board, who)),
            Illegal::EnemyGo => Refusal::not_now(whose_go(board)),
            Illegal::NoSide => Refusal::not_yours("That is for a player of one of the sides."),
            Illegal::NotOwnSide => Refusal::not_yours("That piece is the enemy's."),
            Illegal::OthersLine(who) => {
                Refusal::rule("M14", format!("{}'s battle line is another player's.", person(who)))
            }
            Illegal::GridOnly => Refusal::not_now(
                "This battle is fought with real figures, so that is done on your own table.",
            ),
            Illegal::TableOnly => Refusal::not_now(format!(
                "That is for real figures, with {}. On the grid the bot does it.",
                code("ground = table")
            )),

            Illegal::BuyingTooEarly => Refusal::not_now(
                "Armies are bought after the start, when each side knows its total.",
            ),
            Illegal::BuyingTooLate => {
                Refusal::not_now("The armies have met, and can no longer be changed.")
            }
            Illegal::NotWarlord => {
                Refusal::not_yours("Your side's Warlord buys the army and chooses its ground.")
            }
            Illegal::NoArmy => {
                let (army, ready) = (code("/medieval army"), code("/medieval ready-made"));
                Refusal::not_now(format!("There is no army yet. Use {army} or {ready}."))
            }
            Illegal::EnemyHidden => Refusal::not_now("The enemy is not on the table yet."),
            Illegal::BadList(broken) => Refusal::Faults(list_errors::of_violations(
                &broken,
                view.terms(view.side.unwrap_or(SOUTH)),
            )),
            Illegal::AlreadyDeployed => {
                Refusal::not_now(format!("The armies have deployed. Use {}.", code("/move")))
            }
            Illegal::BlockOnRoughGround => {
                Refusal::rule("M7", "A block stands only on open ground.")
            }
            Illegal::BadCamp => Refusal::rule(
                "M13",
                "A camp is that square and three more to its north and east. All are open or hill, \
                 in your first three rows, and within two squares of your Warlord's banner.",
            ),
            Illegal::NoTerrainLeft => {
                Refusal::rule("M8", "The domain gives you no more terrain to place.")
            }
            Illegal::TerrainRows => Refusal::rule(
                "M8",
                "Terrain goes in the fourth to seventh rows from your own edge.",
            ),
            Illegal::TerrainNotOpen => Refusal::rule(
                "M8",
                "A piece of terrain needs two open squares: the one named, and the next to the \
                 east.",
            ),
            Illegal::OpenTerrain => Refusal::rule("M8", "Place a hill, woods, marsh or a stream."),

            Illegal::Unit(id, why) => restricted(board, id, why),
            Illegal::NotAnEnemy => Refusal::unreadable("The target must be an enemy unit."),
            Illegal::NamedTwice(id) => {
                Refusal::unreadable(format!("{} are named twice.", unit(id)))
            }
            Illegal::NoAdvance => Refusal::rule(
                "M25",
                "No unit there can advance: each has manoeuvred, is in contact or blocked, or has \
                 no card.",
            ),
            Illegal::NoVolley => {
                Refusal::rule("M26", "None of your units has both a shot and a card for it.")
            }

            Illegal::RiderNotFree(who) => rider("M16", who, "is not free to move"),
            Illegal::RideOutsideLine(who) => {
                rider("M14", who, "goes only with a unit of their own line")
            }
            Illegal::RideInEnemyGo(who) => rider("M14", who, "moves only in their side's go"),
            Illegal::AlreadyRidden(who) => rider("M14", who, "has moved this turn already"),
            Illegal::RideTooFar(who) => {
                rider("M14", who, "cannot ride more than 30 inches, which is 10 squares")
            }
            Illegal::NoRedraw => Refusal::rule(
                "M17",
                "A card can be drawn again only in its holder's own go, before any has been played.",
            ),
            Illegal::NoQuestion => {
                Refusal::not_now("No die or card of yours waits for a retainer.")
            }
            Illegal::NothingToSave => {
                Refusal::rule("M17", "A commander is saved only after a failed personal check.")
            }
            Illegal::RetainerGone(who, retainer) => {
                Refusal::rule("M17", format!("{} has no {} now.", person(who), retainer.name()))
            }

            Illegal::OthersToRecord(side) => Refusal::not_yours(format!(
                "That is for {} or the GM to record.",
                board.side_name(side)
            )),
            Illegal::Amount { option, given, max } => {
                Refusal::value(option, &given.to_string(), format!("from 1 to {max}"))
            }
            Illegal::MarkDoesNotFit(mark) => {
                Refusal::unreadable(format!("That piece cannot be marked as {}.", mark.name()))
            }
            Illegal::TooFewStands(id) => Refusal::not_now(format!(
                "{} have only {}.",
                unit(id),
                count(board[id].stands, "stand")
            )),
            Illegal::NoStandLost(id) => {
                Refusal::not_now(format!("{} have lost no stand.", unit(id)))
            }
            Illegal::NotCaptive(who) => {
                Refusal::not_now(format!("{} is not a captive.", person(who)))
            }
            Illegal::NotFree(who) => {
                Refusal::not_now(format!("{} is {}.", person(who), board[who].fate.name()))
            }
        }
    }
}
