//! Colours as people write them.

use super::names;

/// Chosen to be read on the maps' paper.
const NAMED: [(&str, u32); 22] = [
    ("red", 0xC62828),
    ("crimson", 0x9B1B30),
    ("vermilion", 0xD55E00),
    ("orange", 0xE69F00),
    ("gold", 0xD4A017),
    ("yellow", 0xF0E442),
    ("olive", 0x808000),
    ("green", 0x009E73),
    ("dark green", 0x1B5E20),
    ("teal", 0x00808A),
    ("sky blue", 0x56B4E9),
    ("blue", 0x0072B2),
    ("navy", 0x14285A),
    ("indigo", 0x332288),
    ("purple", 0x7B2D8E),
    ("violet", 0x9467D6),
    ("pink", 0xCC79A7),
    ("brown", 0x7A4A21),
    ("white", 0xF5F5F5),
    ("silver", 0xB0B5BB),
    ("grey", 0x777777),
    ("black", 0x222222),
];

/// Ends the sentence "It must be ...".
pub(crate) const WANTED: &str = "a name such as red, gold, green, sky blue, purple or black, \
    or a code such as #0072B2";

/// Reads a name, `#0072B2` or `#07B`.
pub(crate) fn parse(typed: &str) -> Option<u32> {
    let typed = typed.trim().to_lowercase().replace("gray", "grey");
    let named = NAMED.iter().find(|(name, _)| names::same(name, &typed));
    named.map(|(_, colour)| *colour).or_else(|| {
        let digits = typed.strip_prefix('#').unwrap_or(&typed);
        let doubled: String = digits.chars().flat_map(|digit| [digit; 2]).collect();
        let bytes = hex::decode(if digits.len() == 3 { &doubled } else { digits }).ok()?;
        let [red, green, blue] = bytes.try_into().ok()?;
        Some(u32::from_be_bytes([0, red, green, blue]))
    })
}

pub(crate) fn code(colour: u32) -> String {
    format!("#{colour:06X}")
}

/// Its name if it has one, or else its code.
pub(crate) fn name(colour: u32) -> String {
    let named = NAMED.iter().find(|(_, known)| *known == colour);
    named.map_or_else(|| code(colour), |(name, _)| (*name).to_owned())
}

/// The disc and the square that are most like it.
pub(crate) fn marks(colour: u32) -> [&'static str; 2] {
    const MARKS: [(u32, [&str; 2]); 9] = [
        (0xB82030, ["🔴", "🟥"]),
        (0xE07800, ["🟠", "🟧"]),
        (0xE8C830, ["🟡", "🟨"]),
        (0x288848, ["🟢", "🟩"]),
        (0x2068B8, ["🔵", "🟦"]),
        (0x8850B0, ["🟣", "🟪"]),
        (0x7A4A21, ["🟤", "🟫"]),
        (0x181818, ["⚫", "⬛"]),
        (0xDDDDDD, ["⚪", "⬜"]),
    ];
    let distance = |(other, _): &&(u32, _)| {
        let parts = colour.to_be_bytes().into_iter().zip(other.to_be_bytes());
        parts.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
    MARKS.iter().min_by_key(distance).unwrap_or(&MARKS[0]).1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_a_name_or_a_code() {
        let read = ["Sky-Blue", "gray", "#0072b2", "07B"].map(parse);
        assert_eq!(read, [0x56B4E9, 0x777777, 0x0072B2, 0x0077BB].map(Some));
        assert_eq!(["", "#12345", "#+12345", "éé", "mauvish"].map(parse), [None; 5]);
        assert_eq!([0xD55E00, 0x0072B2].map(marks), [["🟠", "🟧"], ["🔵", "🟦"]]);
    }
}
