//! Times several bots in turn, a few seconds each, so that a machine whose speed drifts favours
//! none.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::gauges::{ORDERS_A_SECOND, Times, answers, fsyncs, receipts};
use crate::loopback::Bot;
use crate::model::Model;
use crate::realm::{Realm, War};
use crate::usage::cpu_seconds;

const ORDERS_IN_A_LAP: u32 = 3 * ORDERS_A_SECOND;
/// A bot that has sent no post for so long has sent them all.
const QUIET: Duration = Duration::from_millis(1200);

/// Does the orders with these numbers.
type Lap = Box<dyn Fn(Range<u32>) -> Result<Times>>;

pub struct Runner {
    // First, so that it is killed before its folder goes.
    pub bot: Option<Bot>,
    lap: Lap,
    pub times: Times,
    cpu_millis_each: f64,
}

impl Runner {
    fn new(bot: Option<Bot>, lap: impl Fn(Range<u32>) -> Result<Times> + 'static) -> Self {
        Self { bot, lap: Box::new(lap), times: Times::default(), cpu_millis_each: 0.0 }
    }

    pub fn gunbai(realm: Realm, bot: Bot, wars: Vec<War>) -> Self {
        Self::new(Some(bot), move |orders| {
            // A closure takes only the fields that it names, and the folder must outlive the bot.
            let realm = &realm;
            let times = receipts(&wars, orders);
            // The cards that these orders change must not be painted in the next bot's time.
            let (mut requests, is_post) = (0, |it: &&(String, u16)| it.0.contains("/channels/"));
            while let seen = realm.discord.with(|world| world.log.iter().filter(is_post).count())
                && seen > std::mem::replace(&mut requests, seen)
            {
                std::thread::sleep(QUIET);
            }
            realm.discord.assert_no_violations(&[]);
            times
        })
    }

    pub fn copies(model: &Model, count: usize) -> Result<Self> {
        let realm = Realm::new()?;
        let (wars, bot) = (realm.copy(model, count)?, realm.start());
        Ok(Self::gunbai(realm, bot, wars))
    }

    /// The same with another build.
    pub fn copies_under(binary: &Path, model: &Model, count: usize) -> Result<Self> {
        let (realm, command) = (Realm::new()?, Command::new(absolute(binary)?));
        let (wars, bot) = (realm.copy(model, count)?, realm.start_other(command));
        Ok(Self::gunbai(realm, bot, wars))
    }

    /// A discord.py bot with a `/ping`, in servers like gunbai's.
    pub fn baseline(python: &str, script: &Path, model: &Model, count: usize) -> Result<Self> {
        // The bot gets no environment, so the interpreter is asked where it is.
        let asked = Command::new(python)
            .args(["-c", "import discord, sys; print(sys.executable)"])
            .output();
        let asked = asked.with_context(|| format!("{python} cannot be run"))?;
        ensure!(
            asked.status.success(),
            "{python} has no discord.py: install it with pip, or name another with --python"
        );
        let mut command = Command::new(String::from_utf8(asked.stdout)?.trim());
        command.arg(absolute(script)?);
        let realm = Realm::new()?;
        let (wars, bot) = (realm.copy(model, count)?, realm.start_other(command));
        Ok(Self::new(Some(bot), move |orders| {
            let realm = &realm;
            let times = answers(&wars, orders, &["/ping"], "pong");
            // discord.py answers an interaction without its own User-Agent.
            realm.discord.assert_no_violations(&[40333]);
            times
        }))
    }

    pub fn disk() -> Result<Self> {
        let file = tempfile::tempfile_in(env!("CARGO_TARGET_TMPDIR"))?;
        Ok(Self::new(None, move |orders| fsyncs(&file, orders)))
    }

    pub fn median(&self) -> f64 {
        self.times.millis(0.5)
    }

    fn cpu_seconds(&self) -> Result<f64> {
        self.bot.as_ref().map_or(Ok(0.0), cpu_seconds)
    }
}

impl fmt::Display for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.times)?;
        self.bot.iter().try_for_each(|_| write!(f, "; {:.2} ms of CPU each", self.cpu_millis_each))
    }
}

fn absolute(path: &Path) -> Result<PathBuf> {
    path.canonicalize().with_context(|| format!("{} cannot be read", path.display()))
}

/// Gives each so many seconds of orders in all.
pub fn run(runners: &mut [&mut Runner], seconds: u32) -> Result<()> {
    let count = seconds * ORDERS_A_SECOND;
    for first in (0..count).step_by(ORDERS_IN_A_LAP as usize) {
        for runner in &mut *runners {
            let before = runner.cpu_seconds()?;
            runner.times.add((runner.lap)(first..count.min(first + ORDERS_IN_A_LAP))?);
            runner.cpu_millis_each += (runner.cpu_seconds()? - before) * 1000.0 / f64::from(count);
        }
        runners.rotate_left(1);
    }
    Ok(())
}
