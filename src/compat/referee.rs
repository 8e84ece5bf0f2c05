#[deprecated(note = "an internal limit")]
pub const MOST_PLAYERS: usize = crate::referee::MAX_PLAYERS;
#[deprecated(note = "an internal limit")]
pub const MOST_CAMPAIGNS_IN_A_GUILD: usize = crate::referee::MAX_CAMPAIGNS_IN_A_GUILD;
