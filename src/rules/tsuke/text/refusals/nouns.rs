//! What a name was meant to pick, as in "There is no ... called".

pub const ANSWER: &str = "answer";
pub const CHARACTER: &str = "character";
pub const ENCOUNTER: &str = "encounter";
pub const ENEMY_ALLY: &str = "enemy ally you know of";
pub const ENEMY_IN_DUEL: &str = "enemy in this duel";
pub const FOE: &str = "enemy or encounter you know of";
pub const FREE_BODYGUARD: &str = "free bodyguard";
pub const FREE_ENCOUNTER: &str = "free encounter";
pub const FRIEND: &str = "character of your side";
pub const FRIEND_IN_DUEL: &str = "friend in this duel";
pub const ITEM: &str = "item";
pub const ITEM_AT_HAND: &str = "item at hand";
pub const KNOWN_ENCOUNTER: &str = "encounter you know of";
pub const OFFER: &str = "offer";
pub const POINT: &str = "way to move the point";
pub const SPAWN_PLACE: &str = "town or traveller";
pub const TOWN: &str = "town";
pub const UNIT: &str = "unit";
