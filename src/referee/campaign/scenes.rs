//! The meetings that are going on. This is a stored format.

use serde::{Deserialize, Serialize};

use crate::referee::ids::MemberId;
use crate::rules::seam::Seat;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scenes {
    /// Those that go on, and those whose last posts are still on their way.
    pub all: Vec<Scene>,
    /// The meetings of different sides that the GMs know of, each with a stamp of its place.
    pub met: Vec<(String, Vec<Seat>)>,
    /// How many threads have been asked for.
    pub threads: u16,
    /// A stamp of all that decides who may read the threads.
    pub seating: String,
    /// A stamp of what the GMs were last told keeps scenes out of threads.
    pub hindrance: String,
}

impl Scenes {
    /// An import has none of the old channel's threads, and finds its meetings anew.
    pub fn cut_to(&mut self, _sides: usize, _seats: usize) {
        *self = Self::default();
    }

    pub fn numbered(&mut self, thread: u16) -> Option<&mut Scene> {
        self.all.iter_mut().find(|scene| scene.thread == Some(thread))
    }
}

/// The same people, for as long as they stay together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub people: Vec<(Seat, MemberId)>,
    /// A stamp of where they met, if they are of different sides. Comrades take their scene along.
    pub place: Option<String>,
    /// The number of its thread, once one has been asked for.
    pub thread: Option<u16>,
    /// What that thread is called.
    pub name: String,
    /// The GMs who may have been added to it.
    pub gms: Vec<MemberId>,
    /// It has lost its thread, or cannot have one.
    pub by_dm: bool,
    pub is_over: bool,
    /// How many posts have been queued for the thread.
    pub queued: u32,
    /// The last of them that has been relayed, or has locked the thread.
    pub done: u32,
}

impl Scene {
    /// The number of its thread, while that is where its speech is read.
    pub fn open_thread(&self) -> Option<u16> {
        self.thread.filter(|_| !self.by_dm && !self.is_over)
    }
}

/// Why a scene cannot be played in a thread.
#[derive(Clone, Debug)]
pub enum Hindrance {
    /// The bot lacks these permissions in the campaign's channel.
    Lacks(String),
    /// Discord shows this member every thread, and they have a seat.
    ShownTo(u32),
    /// The channel is of a kind that holds no private thread.
    NoPlace,
    /// The thread was deleted or locked, or Discord has refused something.
    Lost,
}
