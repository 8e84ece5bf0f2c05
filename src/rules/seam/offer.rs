//! Orders on offer, and the menus that a player browses to find them.

use std::fmt;

use super::{Command, Label};

/// A legal order, with what it is about. Names are as a command takes them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer<O> {
    pub order: O,
    /// The verb that gives it as a typed command, if one does.
    pub verb: Option<&'static str>,
    /// The piece that carries it out.
    pub piece: Option<String>,
    pub target: Option<Target>,
}

/// What an order is aimed at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Somewhere on the map.
    Place(String),
    Piece(String),
    /// Anything that is not on the map, such as a stance or a power.
    Word(String),
}

impl Target {
    pub fn name(&self) -> &str {
        let (Self::Place(name) | Self::Piece(name) | Self::Word(name)) = self;
        name
    }
}

impl<O> Offer<O> {
    pub fn new(order: O) -> Self {
        Self { order, verb: None, piece: None, target: None }
    }

    pub fn verb(self, verb: &'static str) -> Self {
        Self { verb: Some(verb), ..self }
    }

    pub fn piece(self, name: impl Into<String>) -> Self {
        Self { piece: Some(name.into()), ..self }
    }

    pub fn target(self, target: Target) -> Self {
        Self { target: Some(target), ..self }
    }

    pub(crate) fn map<T>(self, change: impl FnOnce(O) -> T) -> Offer<T> {
        Offer { order: change(self.order), verb: self.verb, piece: self.piece, target: self.target }
    }
}

/// Names a menu by up to four numbers of the rule set's choosing, which is what fits in a button's
/// id. No state holds it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MenuId(Vec<u32>);

impl MenuId {
    /// The menu that a player starts at.
    pub const TOP: Self = Self(Vec::new());

    pub fn new(numbers: impl IntoIterator<Item = u32>) -> Self {
        Self(numbers.into_iter().collect())
    }

    pub fn numbers(&self) -> &[u32] {
        &self.0
    }

    /// Reads what `Display` wrote.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        text.split_terminator('.')
            .map(|number| number.parse().ok())
            .collect::<Option<_>>()
            .map(Self)
    }
}

impl fmt::Display for MenuId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(u32::to_string).collect::<Vec<_>>().join("."))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MenuEntry<O> {
    Order(O),
    Link(Link<O>),
}

/// Opens another menu. It is no order: it changes nothing, and is not logged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link<O> {
    pub to: MenuId,
    pub label: Label,
    /// The line above the menu once it is open.
    pub heading: String,
    /// Whether the map, as it is with that menu open, goes above it.
    pub shows_map: bool,
    /// The order that opened this menu in format 1. Buttons posted then still quote it.
    pub(crate) format_1_order: Option<O>,
    /// Its button opens the form of this command instead. The options name things as `#3`.
    pub(crate) form: Option<Box<Command>>,
}

impl<O> Link<O> {
    pub fn new(to: MenuId, label: Label, heading: impl Into<String>) -> Self {
        Self {
            to,
            label,
            heading: heading.into(),
            shows_map: false,
            format_1_order: None,
            form: None,
        }
    }

    pub fn with_map(self) -> Self {
        Self { shows_map: true, ..self }
    }

    pub(crate) fn with_form(self, command: Command) -> Self {
        Self { form: Some(Box::new(command)), ..self }
    }

    pub(crate) fn in_format_1(self, order: O) -> Self {
        Self { format_1_order: Some(order), ..self }
    }
}

impl<O> MenuEntry<O> {
    pub(crate) fn map<T>(self, change: impl FnOnce(O) -> T) -> MenuEntry<T> {
        match self {
            Self::Order(order) => MenuEntry::Order(change(order)),
            Self::Link(Link { to, label, heading, shows_map, format_1_order, form }) => {
                MenuEntry::Link(Link {
                    to,
                    label,
                    heading,
                    shows_map,
                    format_1_order: format_1_order.map(change),
                    form,
                })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_menu_id_survives_a_button() {
        for id in [MenuId::TOP, MenuId::new([0]), MenuId::new([3, 0, u32::MAX])] {
            assert_eq!(MenuId::parse(&id.to_string()), Some(id));
        }
        assert_eq!(MenuId::parse("3..x"), None);
    }
}
