//! Enums whose values people type by name.

/// Declares an enum with the spellings of each value. The first spelling is the one shown.
macro_rules! named {
    ($(#[$meta:meta])* pub enum $name:ident($what:literal) { $($value:ident = $spellings:expr,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub enum $name { $($value,)* }

        impl $name {
            pub const ALL: &'static [Self] = &[$(Self::$value,)*];

            fn spellings(self) -> &'static [&'static str] {
                match self { $(Self::$value => &$spellings,)* }
            }

            pub fn name(self) -> &'static str {
                self.spellings()[0]
            }

            pub fn parse(typed: &str) -> Result<Self, $crate::text::names::NameError> {
                let all = Self::ALL.iter().map(|value| (value.spellings(), *value));
                $crate::rules::medieval::named::find($what, typed, all)
            }
        }
    };
}

pub(super) use named;

use crate::text::names::{self, NameError};

/// Takes any spelling, but a refusal lists only the first of each value.
pub fn find<T: Copy + PartialEq>(
    what: &'static str,
    typed: &str,
    values: impl Iterator<Item = (&'static [&'static str], T)> + Clone,
) -> Result<T, NameError> {
    let every = values
        .clone()
        .flat_map(|(spellings, value)| spellings.iter().map(move |name| (*name, value)));
    names::find(what, typed, every).map_err(|error| match error {
        NameError::Unknown { what, typed, nearest, .. } => {
            let all = values
                .flat_map(|(spellings, _)| spellings.first())
                .map(|name| (*name).to_owned())
                .collect();
            NameError::Unknown { what, typed, nearest, all }
        }
        ambiguous => ambiguous,
    })
}
