//! What silence does in each window.

pub const DEPLOY: &str = "Armies left unplaced start at the capital and the provinces after it.";
pub const ORDERS: &str = "An army with no order stands.";
pub const VETO: &str = "Silence allows a Return, and vetoes a Capture by any clan but an ally.";
pub const MEETING: &str = "Silence is a truce with allies, and a fight with anyone else.";
pub const GO: &str = "Silence attacks the strongest enemy.";
pub const ROUND: &str = "Silence leaves it to the die.";
pub const REPORT: &str = "Silence leaves it to the GM.";
pub const TABLE: &str = "Without a report the battle goes on.";
