//! What the doctor has found, and its report.
//!
//! People paste the report in public. So a finding holds the bot's own words, counts and error
//! codes, and never an id, a name, an address or the text of another program's error.

use crate::rules::seam::{Card, Tone};
use crate::text::{bold, count, list};

/// In the order of the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Check {
    Settings,
    Token,
    Gateway,
    Commands,
    Database,
    Clock,
    Picture,
    History,
    Role,
    Room,
    Scenes,
    Dm,
    OwnRooms,
    CleanUp,
}

impl Check {
    fn name(self) -> &'static str {
        match self {
            Self::Settings => "Settings",
            Self::Token => "Token",
            Self::Gateway => "Gateway",
            Self::Commands => "Commands",
            Self::Database => "Database",
            Self::Clock => "Clock",
            Self::Picture => "Picture",
            Self::History => "History",
            Self::Role => "Role",
            Self::Room => "Room",
            Self::Scenes => "Scenes",
            Self::Dm => "DM",
            Self::OwnRooms => "Campaign rooms",
            Self::CleanUp => "Clean-up",
        }
    }

    pub fn works(self, how: impl Into<String>) -> Finding {
        Finding { verdict: Verdict::Works, check: self, text: how.into() }
    }

    /// `advice` says what is wrong, and what to do.
    pub fn fails(self, advice: impl Into<String>) -> Finding {
        Finding { verdict: Verdict::Fails, check: self, text: advice.into() }
    }

    /// For what a campaign can do without. `how` says what happens instead, and why.
    pub fn done_without(self, how: impl Into<String>) -> Finding {
        Finding { verdict: Verdict::DoneWithout, check: self, text: how.into() }
    }

    /// `why` follows "not tried, since".
    pub fn untried(self, why: impl Into<String>) -> Finding {
        Finding { verdict: Verdict::Untried, check: self, text: why.into() }
    }

    /// The finding for how a try went.
    pub fn found(self, outcome: Result<impl Into<String>, String>) -> Finding {
        outcome.map_or_else(|advice| self.fails(advice), |how| self.works(how))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Fails,
    Works,
    DoneWithout,
    Untried,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Finding {
    verdict: Verdict,
    check: Check,
    text: String,
}

impl Finding {
    pub fn is_of(&self, check: Check) -> bool {
        self.check == check
    }

    pub fn is_fault(&self) -> bool {
        self.verdict == Verdict::Fails
    }
}

/// The faults come first. Checks with the same result share a line.
pub(crate) fn report(mut findings: Vec<Finding>) -> Card {
    findings.sort();
    let mut groups: Vec<(&Finding, Vec<String>)> = Vec::new();
    for finding in &findings {
        let name = bold(finding.check.name());
        let is_alike = |it: &Finding| it.verdict == finding.verdict && it.text == finding.text;
        match groups.iter_mut().find(|(first, _)| is_alike(first)) {
            Some((_, names)) => names.push(name),
            None => groups.push((finding, vec![name])),
        }
    }
    let with = |verdict| groups.iter().filter(|(first, _)| first.verdict == verdict).count();
    let (title, tone) = match (with(Verdict::Fails), with(Verdict::Untried)) {
        (0, 0) => ("Everything works".to_owned(), Tone::Good),
        (0, _) => ("All that was tried works".to_owned(), Tone::Good),
        (faults, _) => (format!("{} to fix", count(faults, "thing")), Tone::Warning),
    };
    let line = |(Finding { verdict, text, .. }, names): (&Finding, Vec<String>)| match verdict {
        Verdict::Fails => format!("❌ {}: {text}", list(names)),
        Verdict::Works => format!("✅ {}: {text}", list(names)),
        Verdict::DoneWithout => format!("➖ {}: {text}", list(names)),
        Verdict::Untried => format!("➖ {}: not tried, since {text}", list(names)),
    };
    let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    Card::new(format!("🩺 {title}")).lines(groups.into_iter().map(line)).tone(tone).footer(format!(
        "gunbai {version} on {system}. This holds no secret, id or name, and is safe to paste \
         into a bug report."
    ))
}
