//! Why a unit cannot do something, in words.

use crate::rules::medieval::state::{Board, Pathfinder, Restriction, UnitId};
use crate::rules::seam::Refusal;

pub fn restricted(board: &Board, id: UnitId, why: Restriction) -> Refusal {
    let (rule, words) = restriction_text(why);
    let mut sentence = format!("{} {words}.", board.unit_name(id));
    if let Restriction::OutOfReach(to) = why
        && let Some(nearest) = Pathfinder::new(board, id.side).nearest(id, to)
    {
        sentence += &format!(" The nearest square is {nearest}.");
    }
    Refusal::rule(rule, sentence)
}

/// The rule, and the words that follow the unit's name.
pub fn restriction_text(why: Restriction) -> (&'static str, String) {
    let (rule, words) = match why {
        Restriction::OffTable => ("M28", "are no longer on the table"),
        Restriction::NoCommander => ("M15", "have no commander until their side's next initiative"),
        Restriction::AlreadyPerformed => ("M19", "have performed that command this turn already"),
        Restriction::InGoodOrder => ("M28", "are in good order"),
        Restriction::EnemyGo => {
            ("M19", "must wait for their side's go; only a retainer can bring a command now")
        }
        Restriction::NoCard => ("M19", "cannot be paid for: their commander has no card left"),
        Restriction::RetainerGone => ("M17", "cannot be sent a retainer who has been used"),
        Restriction::ReorderInEnemyGo => {
            ("M17", "can be reordered in the enemy's go only just before or after a melee")
        }
        Restriction::OutsideHomeRows => ("M24", "must deploy in their side's first three rows"),
        Restriction::ImpassableGround => ("M24", "cannot stand on that ground"),
        Restriction::OutOfReach(to) => {
            let words = format!("cannot get to {to}: it is too far, taken, or next to an enemy");
            return ("M25", words);
        }
        Restriction::Blocked => ("M25", "can get no further that way"),
        Restriction::UnsoundFormation => (
            "M7",
            "cannot stand that way: a line is wider than it is deep, has at most 4 ranks, and only \
             its last rank may be short",
        ),
        Restriction::HerceTroops => (
            "M7",
            "cannot form a herce: only trained English longbows of the Hundred Years War can",
        ),
        Restriction::HerceSize => ("M7", "cannot form a herce, which takes 3 to 10 stands"),
        Restriction::BlockTroops => ("M7", "cannot form a block: only spears and pikes can"),
        Restriction::BlockSize => ("M7", "cannot form a block, which takes 4 stands or more"),
        Restriction::BlockGround => ("M7", "can form a block only on open ground"),
        Restriction::FormingInContact => {
            ("M7", "cannot change formation with an enemy next to them")
        }
        Restriction::FormingTooFar => (
            "M7",
            "cannot move so far and form up: only trained troops forming a block keep half a move",
        ),
        Restriction::ChargeInBlock => ("M7", "cannot charge in a block"),
        Restriction::ChargeWithGuns => ("M25", "cannot charge with guns"),
        Restriction::ChargeFromContact => ("M25", "must first deal with the enemy next to them"),
        Restriction::ChargeTooFar => ("M25", "cannot reach that enemy in one move"),
        Restriction::ChargeNotAhead => {
            ("M25", "can charge only to their front, and must turn first")
        }
        Restriction::NoMissiles => ("M26", "have nothing to shoot with"),
        Restriction::OutOfRange => ("M26", "are out of range"),
        Restriction::OutOfArc => ("M26", "do not face that way, and must turn first"),
        Restriction::ShootingFromMelee => ("M26", "cannot shoot with an enemy next to them"),
        Restriction::ShootingIntoMelee => ("M26", "cannot shoot into a melee"),
        Restriction::NoClearShot => ("M26", "have no clear shot"),
        Restriction::SplitFire => ("M7", "cannot split their fire: only a herce can"),
    };
    (rule, words.to_owned())
}
