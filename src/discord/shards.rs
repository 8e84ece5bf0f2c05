//! Which of the bot's gateway connections this process holds.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shards {
    first: u32,
    last: u32,
    pub total: u32,
}

impl Shards {
    pub fn all(total: u32) -> Self {
        let total = total.max(1);
        Self { first: 0, last: total - 1, total }
    }

    pub fn own(self) -> RangeInclusive<u32> {
        self.first..=self.last
    }

    pub fn are_all(self) -> bool {
        self == Self::all(self.total)
    }

    /// The shard that gets a guild's events. Shard 0 also gets every DM.
    pub fn of(self, guild: &str) -> u32 {
        ((guild.parse::<u64>().unwrap_or(0) >> 22) % u64::from(self.total)) as u32
    }

    /// This process's share of an allowance that all the bot's processes have together.
    pub fn share(self, whole: usize) -> usize {
        (whole * self.own().count() / self.total as usize).max(1)
    }
}

impl FromStr for Shards {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || {
            let (own, total) = text.split_once('/')?;
            let (first, last) = own.split_once('-').unwrap_or((own, own));
            let number = |text: &str| text.trim().parse::<u16>().ok().map(u32::from);
            Some(Self { first: number(first)?, last: number(last)?, total: number(total)? })
        };
        read().filter(|shards| shards.first <= shards.last && shards.last < shards.total).ok_or_else(|| {
            format!("\"{text}\" is not a range of shards. Write it as 0-1/4 (the first two of four) \
                 or 3/4; they count from 0")
        })
    }
}

impl fmt::Display for Shards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}/{}", self.first, self.last, self.total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_are_read_as_a_range_of_a_total() {
        let shards: Shards = "0-1/4".parse().unwrap();
        assert_eq!(
            (shards.own(), shards.share(50), shards.of(&(7_u64 << 22).to_string())),
            (0..=1, 25, 3)
        );
        assert!("0/1".parse::<Shards>().unwrap().are_all());
        for bad in ["", "2", "4/4", "2-1/4", "0/0", "a/b", "-1/2"] {
            assert!(bad.parse::<Shards>().is_err(), "{bad}");
        }
    }
}
