//! How a person is spoken of.

use super::named::named;

named! {
    #[serde(rename_all = "lowercase")]
    pub enum Pronouns("pronoun") {
        He = ["he", "him", "he/him"],
        She = ["she", "her", "she/her"],
        They = ["they", "them", "they/them"],
    }
}

impl Pronouns {
    pub(crate) fn they(self) -> &'static str {
        ["he", "she", "they"][self as usize]
    }

    pub(crate) fn them(self) -> &'static str {
        ["him", "her", "them"][self as usize]
    }

    pub(crate) fn their(self) -> &'static str {
        ["his", "her", "their"][self as usize]
    }

    /// With a regular verb that agrees: "she needs", "they need".
    pub(crate) fn does(self, verb: &str) -> String {
        format!("{} {verb}{}", self.they(), if self == Self::They { "" } else { "s" })
    }
}
