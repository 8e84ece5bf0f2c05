//! House rules that are written as a line of text: dice, and the rows of tables.

use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use serde::de::{self, Unexpected};

/// An option's value that is typed, shown and stored as text.
pub(crate) trait Written: Sized + fmt::Display {
    /// Ends the sentence "It must be ...".
    const WANTED: &'static str;

    fn read(text: &str) -> Option<Self>;
}

/// Takes a number too, so that a file need not quote one.
pub(crate) struct Reader<T>(pub(crate) PhantomData<T>);

impl<T: Written> de::Visitor<'_> for Reader<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::WANTED)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        T::read(text.trim()).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}

/// Gives [`Written`] types their serde form.
macro_rules! as_written {
    ($($name:ty),+) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                from.deserialize_any($crate::rules::kit::house::Reader(std::marker::PhantomData))
            }
        }
    )+};
}
pub(crate) use as_written;

as_written!(Roll, Deals<0>, Deals<1>, Captures);

fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',', '/', ';']).filter(|entry| !entry.is_empty())
}

fn number(text: &str, range: RangeInclusive<u32>) -> Option<u32> {
    text.parse().ok().filter(|number| range.contains(number))
}

/// Dice and a bonus, such as `1d4+1`, or a fixed number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    dice: u32,
    sides: u32,
    pub(crate) bonus: i32,
}

impl Roll {
    pub(crate) const fn new(dice: u32, sides: u32, bonus: i32) -> Self {
        Self { dice, sides, bonus }
    }

    pub(crate) fn has_dice(self) -> bool {
        self.dice > 0
    }

    /// The sum of its dice, each of which `die` rolls by its sides.
    pub(crate) fn throw(self, mut die: impl FnMut(u32) -> u32) -> u32 {
        (0..self.dice).map(|_| die(self.sides)).sum()
    }

    /// What a throw comes to with the bonus.
    pub(crate) fn total(self, thrown: u32) -> u32 {
        thrown.saturating_add_signed(self.bonus)
    }

    /// The lowest throw, and how far above it the highest is.
    pub(crate) fn spread(self) -> (u32, u32) {
        (self.dice, self.dice * self.sides - self.dice)
    }

    pub(crate) fn mean(self) -> f64 {
        (f64::from(self.dice * (self.sides + 1)) / 2.0 + f64::from(self.bonus)).max(0.0)
    }

    pub(crate) fn plus(self, more: i32) -> Self {
        Self { bonus: self.bonus + more, ..self }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { dice: 0, bonus, .. } => write!(f, "{}", bonus.max(0)),
            Self { dice, sides, bonus: 0 } => write!(f, "{dice}d{sides}"),
            Self { dice, sides, bonus } => write!(f, "{dice}d{sides}{bonus:+}"),
        }
    }
}

impl Written for Roll {
    const WANTED: &'static str =
        "dice such as 2d6+1, with up to 10 dice of 2 to 100 sides, or a number from 0 to 999";

    fn read(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(" +", "+").replace("+ ", "+");
        let text = text.replace('−', "-").replace(" -", "-").replace("- ", "-");
        let Some((dice, rest)) = text.split_once('d') else {
            return Some(Self::new(0, 0, number(&text, 0..=999)? as i32));
        };
        let (sides, bonus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        let dice = if dice.is_empty() { 1 } else { number(dice, 1..=10)? };
        let bonus = if bonus.is_empty() { 0 } else { bonus.parse().ok()? };
        (-999..=999).contains(&bonus).then_some(Self::new(dice, number(sides, 2..=100)?, bonus))
    }
}

/// A row of the table of losses: what 1 to 10 troops deal, each figure `LEAST` or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deals<const LEAST: u32>(pub(crate) [u8; 10]);

impl<const LEAST: u32> fmt::Display for Deals<LEAST> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.map(|figure| figure.to_string()).join(" "))
    }
}

impl<const LEAST: u32> Written for Deals<LEAST> {
    const WANTED: &'static str = if LEAST == 0 {
        "ten numbers from 0 to 99, for 1 to 10 troops, such as 0 1 1 1 1 2 2 3 3 4"
    } else {
        "ten numbers from 1 to 99, for 1 to 10 troops, such as 1 1 2 3 3 4 5 5 6 6"
    };

    fn read(text: &str) -> Option<Self> {
        let figures = entries(text).map(|entry| Some(number(entry, LEAST..=99)? as u8));
        figures.collect::<Option<Vec<_>>>()?.try_into().ok().map(Self)
    }
}

/// The capture table: for each die of the victor, a bit for each die of the beaten that is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Captures([u8; 6]);

impl Captures {
    /// 14 23 15 46 26 35.
    pub(crate) const USUAL: Self =
        Self([0b00_1001, 0b00_0110, 0b01_0001, 0b10_1000, 0b10_0010, 0b01_0100]);

    pub(crate) fn takes(self, [row, column]: [u32; 2]) -> bool {
        self.0[row as usize - 1] >> (column - 1) & 1 == 1
    }

    /// How many of its 36 cells capture.
    pub(crate) fn cells(self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }
}

impl fmt::Display for Captures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |row: u32| {
            let columns = (1..=6).filter(|column| self.takes([row, *column]));
            let digits: String = columns.map(|column| column.to_string()).collect();
            if digits.is_empty() { "0".to_owned() } else { digits }
        };
        f.write_str(&[1, 2, 3, 4, 5, 6].map(row).join(" "))
    }
}

impl Written for Captures {
    const WANTED: &'static str = "six rows, each the dice that are captured or 0 for none, such as \
        14 23 15 46 26 35; or one number from 0 to 6, for so many in every row";

    fn read(text: &str) -> Option<Self> {
        if let Some(each) = number(text, 0..=6) {
            return Some(Self([(1 << each) - 1; 6]));
        }
        let bit = |face: char| Some(1 << face.to_digit(7)?.checked_sub(1)?);
        let row = |entry: &str| match entry {
            "0" | "-" => Some(0),
            faces => faces.chars().try_fold(0_u8, |row, face| Some(row | bit(face)?)),
        };
        entries(text).map(row).collect::<Option<Vec<_>>>()?.try_into().ok().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown<T: Written>(text: &str) -> Option<String> {
        T::read(text).map(|value| value.to_string())
    }

    #[test]
    fn dice_are_read_as_people_write_them() {
        for (typed, meant) in
            [("d6", "1d6"), ("2D6 + 1", "2d6+1"), ("1d4 - 1", "1d4-1"), ("0", "0")]
        {
            assert_eq!(shown::<Roll>(typed).as_deref(), Some(meant));
        }
        for typed in ["", "-1", "1000", "0d6", "11d6", "1d1", "1d101", "1d6+", "1d6+1000", "1d6 2"]
        {
            assert_eq!(Roll::read(typed), None, "{typed}");
        }
    }

    #[test]
    fn a_table_has_all_its_entries_or_is_refused() {
        assert_eq!(Captures::read("14, 23, 15, 46, 26, 53"), Some(Captures::USUAL));
        assert_eq!(shown::<Captures>("6").unwrap(), ["123456"; 6].join(" "));
        assert_eq!(shown::<Captures>("- 0 1 1 1 1").unwrap(), "0 0 1 1 1 1");
        assert!(["7", "1 2 3", "17 1 1 1 1 1", "10 1 1 1 1 1"].map(Captures::read) == [None; 4]);
        assert!(Deals::<0>::read("0 1 1 1 1 2 2 3 3 4").is_some());
        assert!(["0 1 1 1 1 2 2 3 3 4", "1 2 3"].map(Deals::<1>::read) == [None; 2]);
    }
}
