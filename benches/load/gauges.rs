//! What is timed and counted: receipts, the bot's process, and the disk beneath it.

use std::fmt;
use std::io::{Seek, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::loopback::Bot;
use crate::realm::War;

pub const ORDERS_A_SECOND: u32 = 100;
/// The kind of first answer that is a message, and no deferral.
const MESSAGE: u64 = 4;

/// In order, the shortest first.
pub struct Times(Vec<Duration>);

impl Times {
    fn new(mut times: Vec<Duration>) -> Self {
        times.sort();
        Self(times)
    }

    /// The time that this share of them does not exceed.
    pub fn millis(&self, share: f64) -> f64 {
        let rank = (share * self.0.len() as f64).ceil() as usize;
        let time = self.0.get(rank.saturating_sub(1)).filter(|time| **time < Duration::MAX);
        time.map_or(f64::INFINITY, |time| time.as_secs_f64() * 1000.0)
    }
}

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [median, p99, most] = [0.5, 0.99, 1.0].map(|share| self.millis(share));
        write!(f, "median {median:.2} ms, p99 {p99:.1} ms, longest {most:.1} ms, of {}", self.0.len())
    }
}

/// Sends orders at a steady rate, however slow the answers, each to another campaign than the last.
pub fn receipts(wars: &[War], count: u32) -> Result<Times> {
    let (start, mut sent) = (Instant::now(), Vec::new());
    for order in 0..count {
        let due = Duration::from_secs(1) * order / ORDERS_A_SECOND;
        std::thread::sleep(due.saturating_sub(start.elapsed()));
        let (war, round) = (&wars[order as usize * 7919 % wars.len()], order as usize / wars.len());
        let town = ["Robuko", "Matsuda", "Numata"][order as usize % 3];
        sent.push(war.players[round % war.players.len()].send(war.channel, &format!("/move to:{town}")));
    }
    let mut times = Vec::new();
    // The last first, so that no check is made while one is still being timed.
    for reply in sent.iter().rev().map(|pending| pending.wait()) {
        ensure!(reply.text().starts_with('✅'), "an order was not taken: {}", reply.text());
        // A deferral is no receipt.
        times.push(if reply.kind == MESSAGE { reply.latency } else { Duration::MAX });
    }
    Ok(Times::new(times))
}

/// The disk's own time to overwrite a page and make that durable, at the rate of the orders.
pub fn fsyncs(folder: &Path) -> Result<Times> {
    let (mut file, mut times) = (tempfile::tempfile_in(folder)?, Vec::new());
    for _ in 0..ORDERS_A_SECOND {
        std::thread::sleep(Duration::from_secs(1) / ORDERS_A_SECOND);
        let start = Instant::now();
        file.rewind()?;
        file.write_all(&[1; 4096])?;
        file.sync_all()?;
        times.push(start.elapsed());
    }
    Ok(Times::new(times))
}

fn proc(bot: &Bot, file: &str) -> Result<String> {
    std::fs::read_to_string(format!("/proc/{}/{file}", bot.id())).context("this part needs Linux's /proc")
}

/// The most that it has had resident, in millions of bytes.
pub fn peak_megabytes(bot: &Bot) -> Result<f64> {
    let status = proc(bot, "status")?;
    let figure = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1).context("no VmHWM")?;
    Ok(figure.parse::<f64>()? * 1024.0 / 1e6)
}

/// Over all its threads, in and out of the kernel. Linux counts it in hundredths.
pub fn cpu_seconds(bot: &Bot) -> Result<f64> {
    let stat = proc(bot, "stat")?;
    let ticks = stat.rsplit(')').next().unwrap_or_default().split_whitespace().skip(11).take(2);
    Ok(ticks.map(str::parse::<f64>).sum::<Result<f64, _>>()? / 100.0)
}
