//! What a scenario fixes: the two sides, the domain, the terrain and the house options.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::army_list::ArmyList;
use super::domain::{Domain, Share, Terms};
use super::scale::Scale;
use super::terrain::Land;
use crate::rules::dice::PlayingCard;
use crate::rules::kit::chart::Chart;
use crate::rules::kit::later;
use crate::text::glossary::Glossary;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ground {
    Grid,
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub points: u32,
    pub ground: Ground,
    pub domain_limits: bool,
    pub scale: Scale,
    /// The hits that remove a stand (M28).
    pub hits_per_stand: u8,
    /// The losses that break an army (M22).
    pub breaks_at: Share,
    /// What a personality checks at when their unit loses a stand, and when it is lost (M29).
    pub personal_check: u8,
    pub rout_check: u8,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            points: 60,
            ground: Ground::Grid,
            domain_limits: true,
            scale: Scale::default(),
            hits_per_stand: 2,
            breaks_at: Share::Third,
            personal_check: 17,
            rout_check: 10,
        }
    }
}

impl Options {
    pub(super) fn store<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        later::store(self, |name| ["breaks_at", "personal_check", "rout_check"].contains(&name), to)
    }
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    pub name: String,
    pub sides: [SideSetup; 2],
    pub domain: Domain,
    pub land: Land,
    #[serde(default, skip_serializing_if = "Glossary::is_empty")]
    pub titles: Glossary,
    #[serde(default, skip_serializing_if = "Chart::is_blank")]
    pub(crate) chart: Chart,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideSetup {
    pub name: String,
    /// Ready-made armies, each with the points that it was written for.
    pub armies: Vec<(u32, ArmyList)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<u32>,
}

impl Scenario {
    pub fn terms(&self, options: Options, total: u32) -> Terms<'_> {
        Terms {
            domain: &self.domain,
            limits: options.domain_limits,
            agreed: options.points,
            total,
            breaks_at: options.breaks_at,
        }
    }
}

/// A side's own total, and the randomizers that made it (M9).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Budget {
    pub total: u32,
    pub cards: Vec<PlayingCard>,
}

impl Budget {
    /// The agreed points, before any randomizer.
    pub fn agreed(options: Options) -> Arc<Self> {
        Arc::new(Self { total: options.points, cards: Vec::new() })
    }
}
