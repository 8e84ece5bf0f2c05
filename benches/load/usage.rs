//! What the bot's process has used.

use anyhow::{Context, Result};

use crate::loopback::Bot;

fn proc(bot: &Bot, file: &str) -> Result<String> {
    std::fs::read_to_string(format!("/proc/{}/{file}", bot.id()))
        .context("this part needs Linux's /proc")
}

/// The most that it has had resident, in millions of bytes.
pub fn peak_megabytes(bot: &Bot) -> Result<f64> {
    let status = proc(bot, "status")?;
    let figure = status
        .split_whitespace()
        .skip_while(|word| *word != "VmHWM:")
        .nth(1)
        .context("no VmHWM")?;
    Ok(figure.parse::<f64>()? * 1024.0 / 1e6)
}

/// Over all its threads, in and out of the kernel. Linux counts it in hundredths.
pub fn cpu_seconds(bot: &Bot) -> Result<f64> {
    let stat = proc(bot, "stat")?;
    let ticks = stat.rsplit(')').next().unwrap_or_default().split_whitespace().skip(11).take(2);
    Ok(ticks.map(str::parse::<f64>).sum::<Result<f64, _>>()? / 100.0)
}
