//! Following a log's edits of its scenario.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Act;
use crate::rules::Registry;
use crate::rules::seam::Game;
use crate::rules::seam::source::Header;
use crate::rules::world::{Draft, Edit};

/// The scenario as a replay has it, once there has been an edit.
#[derive(Default)]
pub(super) struct Edits(Option<Draft>);

impl Edits {
    /// If the act edits the scenario, changes the game to suit and gives the new header.
    pub fn follow(
        &mut self,
        (registry, scenario): (&Registry, &str),
        act: &Act,
        game: &mut Box<dyn Game>,
    ) -> Result<Option<Header>, &'static str> {
        let Some(edit) = act.scenario_edit() else { return Ok(None) };
        let reopen = || {
            let draft = self.0.take().or_else(|| Draft::new(scenario, game.as_ref()).ok())?;
            self.0.insert(draft).reopen(registry, game.as_ref(), &Edit::from_value(edit).ok()?).ok()
        };
        let reopened = catch_unwind(AssertUnwindSafe(reopen)).ok().flatten();
        let reopened = reopened.ok_or("its scenario cannot be changed so")?;
        *game = reopened.game;
        Ok(Some(reopened.header))
    }
}
