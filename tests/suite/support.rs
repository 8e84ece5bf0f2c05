//! What several test modules need.

use gunbai::rules::Registry;
use gunbai::rules::dice::FastRng;
use gunbai::terminal::{SCRIPT_START, Table, run_script};

pub use crate::files::{files, root};

const MAX_TAPS: usize = 4;

/// A table at which `file:` finds the scenarios of the referee's own scripts.
pub async fn table() -> Table {
    let mut table = Table::new(Registry::standard(), SCRIPT_START, 0).await.unwrap();
    table.folder = root().join("tests/scripts/referee");
    table
}

/// Runs lines of a play script, which must hold.
pub async fn play(table: &mut Table, script: &str) {
    if let Err(error) = run_script(table, script, async |_, _| {}).await {
        panic!("{error}\nin: {}", script.lines().nth(error.line - 1).unwrap_or_default().trim());
    }
}

/// Runs an async test body from a property test, which cannot await.
#[tokio::main(flavor = "current_thread")]
pub async fn block_on<T>(work: impl Future<Output = T>) -> T {
    work.await
}

/// Fails if the referee has survived a crash.
pub fn assert_no_crash(table: &Table, after: &str) {
    assert_eq!(table.referee.rehearsal().unwrap().take_crash(), None, "after {after}");
}

/// A campaign that has started, with a person in each seat of the rule set's line-up, played by
/// buttons.
pub struct War {
    pub table: Table,
    pub people: Vec<String>,
    pub rng: FastRng,
}

impl War {
    /// `first` is the name of whoever has the first seat.
    pub async fn start(mut table: Table, scenario: &str, first: &str, seed: u64) -> Self {
        play(
            &mut table,
            &format!("gm: /campaign create scenario:{scenario}\ngm: /campaign option name:idle_turns value:0"),
        )
        .await;
        let (game, _) = table.referee.peek(table.campaign().await.unwrap()).await.unwrap();
        let mut people = Vec::new();
        for (side, role) in game.lineup() {
            let who =
                if people.is_empty() { first.to_owned() } else { format!("p{}", people.len()) };
            let reply = table
                .say(&who, &format!("/join side:#{} role:{role} accept:true", side.0))
                .await
                .unwrap();
            assert!(!reply.refused, "{reply:?}");
            people.push(who);
        }
        play(&mut table, "gm: /campaign start").await;
        Self { table, people, rng: FastRng::new(seed) }
    }

    pub async fn field(&self, piece: &str, field: &str) -> String {
        self.table
            .referee
            .inspect(self.table.campaign().await.unwrap(), piece, field)
            .await
            .unwrap()
    }

    /// Someone who is awaited presses a button of theirs, or the clock runs on. False once the war
    /// is over.
    pub async fn step(&mut self) -> bool {
        let id = self.table.campaign().await.unwrap();
        let Some(deadline) = self.table.referee.next_deadline(id).await.unwrap() else {
            assert_eq!(self.field("campaign", "status").await, "ended", "the clock has stopped");
            return false;
        };
        let (game, people) = self.table.referee.peek(id).await.unwrap();
        let awaited: Vec<_> =
            game.windows().into_iter().flat_map(|window| window.waits_for).collect();
        let who =
            self.rng.choose(&awaited).and_then(|seat| people.iter().find(|(held, _)| held == seat));
        let Some((_, who)) = who.filter(|_| !self.rng.chance(0.15)) else {
            self.table.wait(deadline - self.table.referee.now()).await.unwrap();
            assert_no_crash(&self.table, "a close");
            return true;
        };
        self.press_any(&who.clone()).await;
        true
    }

    /// Someone opens their card and presses any order, through as many menus as that takes.
    pub async fn press_any(&mut self, who: &str) {
        let mut from = self.table.said.len();
        self.table.say(who, "/orders").await.unwrap();
        for _ in 0..MAX_TAPS {
            let mut controls = self.table.said[from].controls();
            controls.retain(|(_, id)| !id.contains("|c|"));
            let Some((label, id)) = self.rng.choose(&controls) else { break };
            from = self.table.said.len();
            let reply = self.table.press(who, id).await.unwrap();
            assert_no_crash(&self.table, label);
            assert!(
                !reply.refused,
                "{who} was offered {label}, and refused: {}",
                reply.message.text
            );
            if id.contains("|o|") || id.contains("|r|") {
                break;
            }
        }
    }

    pub async fn run(&mut self, steps: usize) {
        for _ in 0..steps {
            if !self.step().await {
                break;
            }
        }
    }

    /// Ends the war if it is still on, and gives its export.
    pub async fn finish(&mut self) -> Vec<u8> {
        self.table.say("gm", "/campaign end").await.unwrap();
        play(&mut self.table, "gm: /campaign export").await;
        self.table.files["campaign.json"].clone()
    }
}
