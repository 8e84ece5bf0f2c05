//! The real binary, as a child process that can reach the loopback Discord alone.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};

use super::{Discord, TOKEN};

pub struct Bot {
    discord: Discord,
    command: Command,
    child: Child,
    log: PathBuf,
    /// Sessions with a greater id are this run's.
    since: u64,
}

impl Bot {
    /// Starts `gunbai` in a folder, which holds its database and log, and does not wait.
    pub fn launch(discord: &Discord, folder: &Path, environment: &[(&str, &str)]) -> Self {
        Self::launch_as(Command::new(env!("CARGO_BIN_EXE_gunbai")), discord, folder, environment)
    }

    /// The same for any program that obeys `DISCORD_API_URL`.
    pub fn launch_as(
        mut command: Command,
        discord: &Discord,
        folder: &Path,
        environment: &[(&str, &str)],
    ) -> Self {
        let (host, since) = discord.with(|world| (world.host.clone(), world.new_id()));
        let log = folder.join(format!("{since}.log"));
        let output = File::create(&log).unwrap();
        command.env_clear().env("DISCORD_TOKEN", TOKEN).envs(environment.iter().copied());
        command.env("DISCORD_API_URL", format!("http://{host}")).current_dir(folder);
        command.stdin(Stdio::null()).stdout(output.try_clone().unwrap()).stderr(output);
        Self { discord: discord.clone(), child: command.spawn().unwrap(), command, log, since }
    }

    #[track_caller]
    pub fn start(discord: &Discord, folder: &Path, environment: &[(&str, &str)]) -> Self {
        let mut bot = Self::launch(discord, folder, environment);
        bot.await_ready();
        bot
    }

    /// Waits until it has connected, and the commands are registered.
    #[track_caller]
    pub fn await_ready(&mut self) {
        self.discord.until("the bot to connect", |world| {
            assert!(self.child.try_wait().unwrap().is_none(), "the bot has exited");
            let connected = world.sessions.iter().any(|session| session.id > self.since);
            (connected && !world.commands.is_empty()).then_some(())
        });
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    /// Kills it if it still runs, and starts it again.
    #[track_caller]
    pub fn restart(&mut self) {
        self.kill();
        self.since = self.discord.with(|world| world.new_id());
        self.child = self.command.spawn().unwrap();
        self.await_ready();
    }

    /// Sends it a signal, such as `TERM`.
    pub fn signal(&self, name: &str) {
        let line = format!("kill -{name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
    }

    #[track_caller]
    pub fn await_exit(&mut self) -> ExitStatus {
        self.discord.until("the bot to exit", |_| self.child.try_wait().unwrap())
    }

    /// Its output, over all restarts.
    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap_or_default()
    }

    #[track_caller]
    pub fn await_log(&self, text: &str) {
        self.discord.until(text, |_| self.log().contains(text).then_some(()));
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            let log = self.log();
            let lines: Vec<&str> = log.lines().collect();
            eprintln!(
                "the bot's log ends:\n{}",
                lines[lines.len().saturating_sub(25)..].join("\n")
            );
        }
    }
}
