//! What bends the rules: stones, shouts, the dragon, ultimates and world events.

mod casting;
mod events;
mod ultimate;

pub use ultimate::COOLDOWN;
