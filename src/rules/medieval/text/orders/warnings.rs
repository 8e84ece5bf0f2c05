//! What a button asks before it records something grave at a real table.

use crate::rules::medieval::order::{Call, Mark};
use crate::rules::medieval::play::is_beaten;
use crate::rules::medieval::state::{Board, Fate, TURNS_APART};

/// Tries the call on a copy of the table.
pub fn of(board: &Board, call: Call) -> Option<String> {
    let mut after = board.clone();
    let (side, grave) = match call {
        Call::Loss { unit, stands, .. } => {
            after[unit].stands = after[unit].stands.saturating_sub(stands);
            let loses_banner = !after[unit].is_on_table() && board.bears_banner(unit);
            let name = board.unit_name(unit);
            (
                unit.side,
                loses_banner.then(|| format!("{name} are wiped out, and lose their banner.")),
            )
        }
        Call::Person(who, mark) => {
            after[who].fate = match mark {
                Mark::Captured => Fate::Captured,
                Mark::Swept => Fate::Swept,
                Mark::Dead => Fate::Dead,
                Mark::Wounded if board[who].wounded => Fate::Dead,
                _ => return None,
            };
            let name = board.person_name(who);
            (who.side, (!after[who].commands()).then(|| format!("{name} never returns.")))
        }
        Call::Side(side, Mark::CampEntered) => {
            after.army_mut(side).camp_entered = true;
            (side, None)
        }
        Call::Side(_, Mark::Apart) if board.lull.turns_apart + 1 >= TURNS_APART => {
            return Some(
                "The battle then ends with this turn, unless a melee is fought.".to_owned(),
            );
        }
        _ => return None,
    };
    let end = || format!("This ends the battle: {} is beaten.", board.side_name(side));
    is_beaten(&after, side).then(end).or(grave)
}
