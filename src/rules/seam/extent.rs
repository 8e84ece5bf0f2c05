//! How large and how long a war is, for whoever is about to host or join it.

/// Whatever is `None` has no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extent {
    pub most_players: Option<u32>,
    pub most_rounds: Option<u32>,
    /// The turn windows before the first round, such as a muster.
    pub setup_turns: u32,
    /// The turn windows in a round. With `None` each seat has one of its own.
    pub turns_a_round: Option<u32>,
    /// Each built-in scenario's name, with its median count of rounds among computers.
    pub usual_rounds: &'static [(&'static str, u32)],
}

impl Default for Extent {
    fn default() -> Self {
        Self {
            most_players: None,
            most_rounds: None,
            setup_turns: 0,
            turns_a_round: Some(1),
            usual_rounds: &[],
        }
    }
}
