//! Discord's ban on the DMs of a bot that it takes for a spammer.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::discord::locked;

/// How long the bot does not try again, since each refusal counts against it.
const REST: Duration = Duration::from_secs(600);

/// Discord may spare the people whom the bot has written to before, so these are kept apart.
#[derive(Clone, Copy, Debug)]
pub enum DmStep {
    Open,
    Post,
}

/// When each step was last refused.
#[derive(Debug, Default)]
pub struct Quarantine(Mutex<[Option<Instant>; 2]>);

impl Quarantine {
    pub fn forbids(&self, step: DmStep) -> bool {
        locked(&self.0)[step as usize].is_some_and(|refused| refused.elapsed() < REST)
    }

    /// Notes a refusal, and tells the operator.
    pub(super) fn note(&self, step: DmStep) {
        if !self.forbids(step) {
            locked(&self.0)[step as usize] = Some(Instant::now());
            tracing::error!(
                "Discord has put the bot in quarantine (code 20026), and refuses its DMs. Players \
                 cannot fix this: appeal to Discord's developer support. Meanwhile they are pinged \
                 in their rooms, and DMs are tried again every {} minutes",
                REST.as_secs() / 60
            );
        }
    }
}
