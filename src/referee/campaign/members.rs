//! The people of a campaign. State and log know them only by number.

use super::Campaign;
use crate::referee::Person;
use crate::store::people::MemberRow;
use crate::text::{shorten, unmarked, words};

pub const SEATED_FLAG: i64 = 1;
pub const GM_FLAG: i64 = 2;
const ADMIN_FLAG: i64 = 4;
const QUIET_FLAG: i64 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub number: u32,
    pub person: String,
    pub name: String,
    pub admin: bool,
    /// Named by an imported file: they get no DM until they act here themselves.
    pub quiet: bool,
    pub dms_off: bool,
    /// As their row has them, if they have one.
    pub stored_flags: Option<i64>,
}

impl Member {
    pub fn new(number: u32, person: &str, name: &str) -> Self {
        let name = shorten(&unmarked(name).split_whitespace().collect::<Vec<_>>().join(" "), 100);
        Self {
            number,
            person: person.to_owned(),
            name,
            admin: false,
            quiet: false,
            dms_off: false,
            stored_flags: None,
        }
    }
}

impl From<MemberRow> for Member {
    fn from(row: MemberRow) -> Self {
        Self {
            number: row.number as u32,
            person: row.person,
            name: row.name,
            admin: row.flags & ADMIN_FLAG != 0,
            quiet: row.flags & QUIET_FLAG != 0,
            dms_off: row.dms_off != 0,
            stored_flags: Some(row.flags),
        }
    }
}

/// What stands in for the name of someone who has been forgotten.
pub(super) fn nameless(number: u32) -> String {
    format!("Player {}", number.saturating_add(1))
}

impl Campaign {
    pub fn member(&self, number: u32) -> Option<&Member> {
        self.members.iter().find(|member| member.number == number)
    }

    pub fn number_of(&self, person: &str) -> Option<u32> {
        self.members.iter().find(|member| member.person == person).map(|member| member.number)
    }

    /// A person's number, which is new if they are.
    pub fn enrol(&mut self, person: &Person) -> u32 {
        let number = self.number_of(&person.id).unwrap_or_else(|| {
            let number = self.desk.counts.members;
            self.desk.counts.members += 1;
            self.members.push(Member::new(number, &person.id, &person.name));
            number
        });
        for member in self.members.iter_mut().filter(|member| member.number == number) {
            member.admin = person.admin.unwrap_or(member.admin);
        }
        number
    }

    /// As erasable words.
    pub fn name_of(&self, number: u32) -> String {
        words::keyed(
            &format!("m{number}"),
            &self.member(number).map_or_else(|| nameless(number), |m| m.name.clone()),
        )
    }

    /// Their id, as erasable words.
    pub fn ping_of(&self, number: u32) -> Option<String> {
        self.member(number)
            .filter(|member| !member.quiet)
            .map(|member| words::keyed(&format!("p{number}"), &member.person))
    }

    /// The rows that differ from what is stored.
    pub(super) fn changed_members(&self) -> Vec<MemberRow> {
        let row = |member: &Member| {
            let applies =
                self.desk.applicants.iter().any(|applicant| applicant.member == member.number);
            let bits = [
                (SEATED_FLAG, applies || self.seat_of(member.number).is_some()),
                (GM_FLAG, self.is_gm(member.number)),
                (ADMIN_FLAG, member.admin),
                (QUIET_FLAG, member.quiet),
            ];
            let flags = bits.into_iter().filter(|(_, set)| *set).map(|(bit, _)| bit).sum();
            (member.stored_flags != Some(flags)).then(|| MemberRow {
                number: member.number.into(),
                person: member.person.clone(),
                name: member.name.clone(),
                flags,
                dms_off: member.dms_off.into(),
            })
        };
        self.members.iter().filter_map(row).collect()
    }
}
