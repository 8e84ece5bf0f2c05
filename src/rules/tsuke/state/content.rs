//! What a scenario holds that no player sees before its time.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Item, Team};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ScenarioContent {
    pub items: Vec<Arc<Item>>,
    pub story: Vec<Passage>,
}

/// A part of an Opening Post (T5).
#[derive(Debug, Serialize, Deserialize)]
pub struct Passage {
    pub day: u32,
    /// With none, for everyone.
    pub team: Option<Team>,
    pub text: String,
}

impl ScenarioContent {
    /// A day's passages for one side, or for everyone.
    pub fn passages(&self, day: u32, team: Option<Team>) -> impl Iterator<Item = &str> {
        let passages = self.story.iter().filter(move |it| it.day == day && it.team == team);
        passages.map(|passage| passage.text.as_str())
    }
}
