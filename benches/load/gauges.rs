//! What is timed and counted: receipts, and the disk beneath them.

use std::fmt;
use std::fs::File;
use std::io::{Seek, Write};
use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::realm::War;

pub const ORDERS_A_SECOND: u32 = 100;
/// The kind of first answer that is a message, and no deferral.
const MESSAGE: u64 = 4;

/// In order, the shortest first.
#[derive(Default)]
pub struct Times(Vec<Duration>);

impl Times {
    fn new(mut times: Vec<Duration>) -> Self {
        times.sort();
        Self(times)
    }

    pub fn add(&mut self, more: Self) {
        self.0.extend(more.0);
        self.0.sort();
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
        write!(
            f,
            "median {median:.2} ms, p99 {p99:.1} ms, longest {most:.1} ms, of {}",
            self.0.len()
        )
    }
}

/// Calls `send` with each of these numbers, at a steady rate however slow the answers.
fn steadily<T>(orders: Range<u32>, mut send: impl FnMut(usize) -> T) -> Vec<T> {
    let (start, first) = (Instant::now(), orders.start);
    let paced = |order: u32| {
        let due = Duration::from_secs(1) * (order - first) / ORDERS_A_SECOND;
        std::thread::sleep(due.saturating_sub(start.elapsed()));
        send(order as usize)
    };
    orders.map(paced).collect()
}

/// Sends commands, each to another channel than the last, and times the answers. Each must start
/// with `answer`.
pub fn answers(wars: &[War], orders: Range<u32>, lines: &[&str], answer: &str) -> Result<Times> {
    let sent = steadily(orders, |order| {
        let (war, round) = (&wars[order * 7919 % wars.len()], order / wars.len());
        war.players[round % war.players.len()].send(war.channel, lines[order % lines.len()])
    });
    let mut times = Vec::new();
    // The last first, so that no check is made while one is still being timed.
    for reply in sent.iter().rev().map(|pending| pending.wait()) {
        ensure!(reply.text().starts_with(answer), "a command was not taken: {}", reply.text());
        // A deferral is no receipt.
        times.push(if reply.kind == MESSAGE { reply.latency } else { Duration::MAX });
    }
    Ok(Times::new(times))
}

pub fn receipts(wars: &[War], orders: Range<u32>) -> Result<Times> {
    answers(wars, orders, &["/move to:Robuko", "/move to:Matsuda", "/move to:Numata"], "✅")
}

/// The disk's own time to overwrite a page and make that durable. As with an order, the wait behind
/// others counts.
pub fn fsyncs(mut file: &File, orders: Range<u32>) -> Result<Times> {
    let mut behind = Duration::ZERO;
    let times = steadily(orders, |_| {
        let start = Instant::now();
        file.rewind()?;
        file.write_all(&[1; 4096])?;
        file.sync_all()?;
        let time = behind + start.elapsed();
        behind = time.saturating_sub(Duration::from_secs(1) / ORDERS_A_SECOND);
        Ok(time)
    });
    Ok(Times::new(times.into_iter().collect::<Result<_>>()?))
}
