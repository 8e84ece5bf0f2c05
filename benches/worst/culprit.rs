//! The guild that does its worst.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};

use crate::cases::Case;
use crate::loopback::{Discord, Server, User, perm};

/// What everyone asks at once, when a case has been played.
const QUESTIONS: [&str; 5] = ["/status", "/orders", "/map", "/odds", "/history"];
/// So many of its people do.
const ASKERS: usize = 8;
const EXPORTS: usize = 10;
/// For how long the posts of a war's end, or of fast campaigns, are left to flow.
const AFTERMATH: Duration = Duration::from_secs(8);

pub struct Culprit {
    server: Server,
    people: Mutex<BTreeMap<String, User>>,
}

impl Culprit {
    pub fn new(discord: &Discord) -> Self {
        let culprit = Self { server: discord.server(), people: Mutex::default() };
        culprit.server.give_new_role(&culprit.person("gm"), "Staff", perm::MANAGE_GUILD);
        culprit
    }

    fn person(&self, name: &str) -> User {
        let mut people = self.people.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        people.entry(name.to_owned()).or_insert_with(|| self.server.add_member(name)).clone()
    }

    /// Plays a case in several channels at once, and gives the longest wait for an answer.
    pub fn play(&self, case: &Case, copies: u32) -> Result<Duration> {
        let longest = std::thread::scope(|scope| {
            let wars: Vec<_> = (0..copies).map(|_| scope.spawn(|| self.play_once(case))).collect();
            let mut longest = Duration::ZERO;
            for war in wars {
                longest = longest.max(war.join().map_err(|_| anyhow!("an answer never came"))??);
            }
            Ok(longest)
        });
        std::thread::sleep(AFTERMATH);
        longest
    }

    fn play_once(&self, case: &Case) -> Result<Duration> {
        let (channel, gm) = (self.server.add_channel("war"), self.person("gm"));
        let (mut longest, mut players) = (Duration::ZERO, BTreeMap::new());
        let mut step = |who: &User, line: &str, file: &str| loop {
            let began = Instant::now();
            let text = who.upload(channel, line, file.as_bytes()).wait().text();
            // A guild may well keep itself waiting.
            if !text.contains("still busy") {
                longest = longest.max(began.elapsed());
                ensure!(!text.starts_with('⚠'), "{}: {line}: {text}", case.name);
                return Ok(());
            }
        };
        step(&gm, "/campaign create file:war.toml turn:1h", &case.scenario)?;
        for line in case.script.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let (name, command) = line.split_once(": ").context("a step names nobody")?;
            step(players.entry(name).or_insert_with(|| self.person(name)), command, "")?;
        }
        let asked = players.values().take(ASKERS);
        let asked = asked.flat_map(|who| QUESTIONS.map(|question| who.send(channel, question)));
        let of_the_gm = ["/gm preview", "/gm orders", "/gm close", "/campaign end"].into_iter();
        let of_the_gm = of_the_gm.chain(["/campaign export"; EXPORTS]);
        let sent: Vec<_> = asked.chain(of_the_gm.map(|line| gm.send(channel, line))).collect();
        sent.iter().for_each(|answer| drop(answer.wait()));
        Ok(longest)
    }

    /// Fills the guild with campaigns of five-second turns, in which computers play.
    pub fn run_fifty_fast_campaigns(&self) -> Result<Duration> {
        let channels: Vec<u64> = (0..50).map(|_| self.server.add_channel("fast")).collect();
        let computers = ["Haafingar", "Reach", "Falkreath", "Pale", "Rift"];
        let steps = [
            "/campaign create scenario:skyrim turn:5s".to_owned(),
            "/campaign option name:idle_turns value:0".to_owned(),
            "/join side:Whiterun".to_owned(),
        ];
        let steps =
            steps.into_iter().chain(computers.map(|side| format!("/gm computer side:{side}")));
        let (gm, mut longest) = (self.person("gm"), Duration::ZERO);
        for line in steps.chain(["/campaign start".to_owned()]) {
            for channel in &channels {
                let reply = gm.slash(*channel, &line);
                ensure!(!reply.text().starts_with('⚠'), "{line}: {}", reply.text());
                longest = longest.max(reply.latency);
            }
        }
        std::thread::sleep(4 * AFTERMATH);
        Ok(longest)
    }
}
