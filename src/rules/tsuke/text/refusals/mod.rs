//! Why something is refused, and what to do instead.

mod commands;
mod illegal;
pub mod nouns;

pub use commands::{
    cannot_be_hostile, cannot_change_sides, cannot_leave, control_not_editable, editing_the_fallen,
    item_change, items_not_editable, joining_in_fight, no_march_to_change, no_offer_waits,
    no_room_to_join, nobody_at, nobody_to_speak_to, nobody_to_talk_to, not_a_price, not_on_the_map,
    on_your_side, rearguard_size, role_taken, seen_in_no_town, side_has_no_player, strength,
    too_long, too_many_for_a_side, too_many_for_an_encounter, too_many_retold, unknown_verb,
    unlisted_item,
};
pub use illegal::explain;

use crate::rules::seam::Refusal;
use crate::rules::skeleton::RefusalText;
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::check::Illegal;
use crate::rules::tsuke::view::View;

impl RefusalText for Tsuke {
    fn explain(view: &View, illegal: Illegal) -> Refusal {
        explain(view, illegal)
    }
}
