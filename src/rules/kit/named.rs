//! Enums whose values people type and read by name.

use crate::text::names::{self, NameError};

pub trait Named: Copy + PartialEq + 'static {
    /// What one is called in a refusal: "There is no rank called ...".
    const WHAT: &'static str;
    const ALL: &'static [Self];

    /// Every accepted spelling, starting with the one that is shown.
    fn spellings(self) -> &'static [&'static str];

    fn name(self) -> &'static str {
        self.spellings()[0]
    }

    /// The names of the values that fit, for autocomplete.
    fn names(fits: impl Fn(Self) -> bool) -> Vec<String> {
        Self::ALL
            .iter()
            .filter(|value| fits(**value))
            .map(|value| value.name().to_owned())
            .collect()
    }

    fn parse(typed: &str) -> Result<Self, NameError> {
        Self::parse_among(typed, Self::ALL.iter().copied())
    }

    fn parse_among(typed: &str, values: impl IntoIterator<Item = Self>) -> Result<Self, NameError> {
        let values: Vec<_> = values.into_iter().map(|value| (value.spellings(), value)).collect();
        find(Self::WHAT, typed, &values)
    }
}

/// Takes any spelling, but a refusal lists only the first of each value.
pub(crate) fn find<T: Copy + PartialEq>(
    what: &'static str,
    typed: &str,
    values: &[(&[&str], T)],
) -> Result<T, NameError> {
    let every =
        values.iter().flat_map(|(spellings, value)| spellings.iter().map(|name| (*name, *value)));
    names::find(what, typed, every).map_err(|mut error| {
        if let NameError::Unknown { all, .. } = &mut error {
            let shown = values.iter().filter_map(|(spellings, _)| spellings.first());
            *all = shown.map(|name| (*name).to_owned()).collect();
        }
        error
    })
}

/// Declares a [`Named`] enum, as `Value = ["shown name", "other spelling"],` for each value. It is
/// stored under its Rust names, unless a `#[serde]` attribute says otherwise.
macro_rules! named {
    (
        $(#[$meta:meta])*
        pub enum $name:ident($what:literal) {
            $($(#[$value_meta:meta])* $value:ident = $spellings:expr,)*
        }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        pub enum $name {
            $($(#[$value_meta])* $value,)*
        }

        impl $crate::rules::kit::named::Named for $name {
            const WHAT: &'static str = $what;
            const ALL: &'static [Self] = &[$(Self::$value,)*];

            fn spellings(self) -> &'static [&'static str] {
                match self {
                    $(Self::$value => &$spellings,)*
                }
            }
        }
    };
}

pub(crate) use named;

#[cfg(test)]
mod tests {
    use super::*;

    named! {
        pub enum Arm("arm") {
            Foot = ["infantry", "foot"],
            Horse = ["cavalry", "horse"],
        }
    }

    #[test]
    fn any_spelling_is_taken_and_only_the_first_is_listed() {
        assert_eq!(Arm::parse("HORSE"), Ok(Arm::Horse));
        let refusal = Arm::parse("zzz").unwrap_err().to_string();
        assert_eq!(refusal, "There is no arm called \"zzz\". Choose infantry or cavalry.");
    }
}
