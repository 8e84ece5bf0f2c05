//! `gunbai doctor`: tries what the bot needs, with the bot's own settings.

use std::num::NonZeroU64;

use anyhow::ensure;
use sqlx::Connection as _;

use super::run::RunArgs;
use super::settings::Settings;
use crate::discord::doctor::{self, Targets};
use crate::referee::findings::{Check, Finding, report};
use crate::rules::Registry;
use crate::store::probe::{self, Usable};
use crate::terminal::say;
use crate::text::plain;

#[derive(clap::Args)]
pub struct DoctorArgs {
    /// Also post a picture in this channel, and make a role and a room in its server. All are
    /// deleted again
    #[arg(long, value_name = "ID")]
    channel: Option<NonZeroU64>,
    /// Your own user id: also send you a DM, and give you the role
    #[arg(long, value_name = "ID")]
    user: Option<NonZeroU64>,
    #[command(flatten)]
    run: RunArgs,
}

pub async fn run(args: DoctorArgs) -> anyhow::Result<()> {
    let findings = examine(args).await;
    let is_well = !findings.iter().any(Finding::is_fault);
    let card = report(findings);
    for line in [&card.title].into_iter().chain(&card.lines).chain([&card.footer]) {
        say(&plain(line));
    }
    ensure!(is_well, "Fix what is marked ❌, and run gunbai doctor again.");
    Ok(())
}

async fn examine(args: DoctorArgs) -> Vec<Finding> {
    // The error would name the file's path, and may quote a value in it.
    let Ok(settings) = Settings::gather(args.run, |name| std::env::var(name).ok()) else {
        return vec![Check::Settings.fails(
            "the settings file is missing or not valid, so nothing else was tried. \
             gunbai run says where the fault is.",
        )];
    };
    let (database, no_dm) = database(&settings.database_url(), args.user).await;
    let targets = Targets {
        channel: args.channel.map(Into::into).ok_or("no --channel was given".to_owned()),
        person: args.user.map(Into::into),
        no_dm: no_dm.or(args.user.is_none().then(|| "no --user was given".to_owned())),
        needs_rooms: true,
    };
    let mut findings = match settings.bot().and_then(|config| Ok((config, settings.user_agent()?)))
    {
        Ok((config, agent)) => {
            doctor::from_outside(&agent, config, &Registry::standard(), &targets).await
        }
        Err(error) => {
            let mut findings = doctor::untried("the settings must be fixed first");
            findings.push(Check::Settings.fails(error.to_string()));
            findings
        }
    };
    findings.push(database);
    findings
}

/// Tries the database, and asks it whether there is a reason to send this person no DM.
async fn database(url: &str, person: Option<NonZeroU64>) -> (Finding, Option<String>) {
    let unknown = || person.map(|_| "the database cannot say whether they want DMs".to_owned());
    let (mut db, remark) = match probe::examine(url).await {
        Ok(Usable::Current(db)) => (db, ""),
        Ok(Usable::Older(db)) => (db, ", and the bot will bring it up to date when it starts"),
        Ok(Usable::New) => {
            let how = "it holds nothing yet, and the bot can set it up when it starts";
            return (Check::Database.works(how), None);
        }
        Err(advice) => return (Check::Database.fails(advice), unknown()),
    };
    let finding = Check::Database.works(format!("{} took a write{remark}", db.backend_name()));
    let person = person.map(|id| id.to_string()).unwrap_or_default();
    let no_dm = match probe::has_dms_off(&mut db, &person).await {
        Ok(off) => off.then(|| "they have used /dms on:False".to_owned()),
        Err(_) => unknown(),
    };
    db.close().await.ok();
    (finding, no_dm)
}
