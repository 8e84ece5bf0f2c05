//! Words that wait for their orders, how much has been said, and who has blocked whom. This is a stored
//! format, and no rule depends on it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::referee::ids::MemberId;
use crate::rules::seam::{Cue, Seat};
use crate::store::Millis;

/// Of the words that go with one order.
pub const MAX_POSE_CHARS: usize = 1000;
/// That one seat has waiting.
pub const MAX_POSES: usize = 10;
/// Of one speech. It is what a form holds.
pub const MAX_SPEECH_CHARS: usize = 4000;
/// Of one seat in a turn, with its poses.
pub const MAX_SPEECHES: u32 = 100;
/// By one member.
pub const MAX_BLOCKS: usize = 50;

/// Words that wait until their order is seen to happen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    pub seat: Seat,
    /// They are never spoken for a later holder of the seat.
    pub member: MemberId,
    pub cue: Cue,
    /// The order's stamp.
    pub order: String,
    pub words: String,
    /// Another order has taken its place, which an undo may yet take back.
    pub is_replaced: bool,
}

/// What a seat has said and heard in this turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Voice {
    pub seat: Seat,
    pub speeches: u32,
    /// When speech last made a sound on its player's phone.
    pub called: Option<Millis>,
    /// The stamp of the last DM that a button sent on, and when, so that a second tap does nothing.
    pub draft: Option<(String, Millis)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Speech {
    pub poses: Vec<Pose>,
    /// As they were before the last close, for `/gm undo`.
    pub poses_before: Vec<Pose>,
    pub voices: Vec<Voice>,
    /// Who hears nothing from whom.
    pub blocks: BTreeSet<(MemberId, MemberId)>,
}

impl Speech {
    pub fn voice(&mut self, seat: Seat) -> &mut Voice {
        let at = self.voices.iter().position(|voice| voice.seat == seat).unwrap_or_else(|| {
            self.voices.push(Voice { seat, speeches: 0, called: None, draft: None });
            self.voices.len() - 1
        });
        &mut self.voices[at]
    }

    /// A seat's poses whose orders stand.
    pub fn waiting(&self, seat: Seat, member: MemberId) -> impl Iterator<Item = &Pose> {
        self.poses
            .iter()
            .filter(move |it| (it.seat, it.member) == (seat, member) && !it.is_replaced)
    }

    pub fn blocks(&self, hearer: MemberId, speaker: MemberId) -> bool {
        self.blocks.contains(&(hearer, speaker))
    }

    pub fn forget(&mut self, member: MemberId) {
        self.blocks.retain(|(hearer, speaker)| ![hearer, speaker].contains(&&member));
        self.poses.retain(|pose| pose.member != member);
        self.poses_before.retain(|pose| pose.member != member);
    }

    /// Bounds what an import has brought.
    pub fn cut_to(&mut self, _sides: usize, seats: usize) {
        let is_sound = |pose: &Pose| {
            let texts = [&pose.order, &pose.cue.sign, &pose.cue.occasion];
            usize::from(pose.seat.0) < seats
                && !pose.is_replaced
                && texts.iter().all(|text| text.len() <= 40)
        };
        let poses = self.poses.drain(..).filter(is_sound).take(seats * MAX_POSES).collect();
        let blocks = self.blocks.iter().copied().take(seats * MAX_BLOCKS).collect();
        *self = Self { poses, blocks, ..Self::default() };
    }
}
