//! The private threads in which scenes are played.
//!
//! A scene's lane in the outbox does the work, so it is done in order and again after a kill: before
//! each post `stage` checks who can read the thread, makes it and adds its people, and after the last
//! it locks it. Locked threads are left to the room job.

pub mod access;
pub mod stage;
pub mod thread;
pub mod watch;
