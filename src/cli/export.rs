//! `gunbai export` and `gunbai import`: a campaign of any size, to and from the bot's database.

use std::fs::File;
use std::io::Write;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::upkeep::{Database, until_stopped};
use crate::ledger::{ExportFile, Limits};
use crate::referee::operator::{self, Listed};
use crate::referee::{Channel, Input, Origin, Person, Referee, Request};
use crate::report::transcript;
use crate::rules::Registry;
use crate::store::partial::PartialFile;
use crate::store::transfer;
use crate::terminal::say;
use crate::text::names;

/// When Discord's ids begin, in Unix milliseconds.
const DISCORD_EPOCH: i64 = 1_420_070_400_000;

#[derive(clap::Args)]
pub struct ExportArgs {
    /// Its id, its channel's id or its name. Without one, the campaigns are listed
    campaign: Option<String>,
    /// A new file, which is compressed if its name ends in .gz [default: campaign-ID.json]
    file: Option<PathBuf>,
    #[command(flatten)]
    from: Database,
}

#[derive(clap::Args)]
pub struct ImportArgs {
    /// An export, plain or compressed
    file: PathBuf,
    /// The id of the server
    #[arg(long, value_name = "ID")]
    server: NonZeroU64,
    /// The id of a channel there that has no campaign
    #[arg(long, value_name = "ID")]
    channel: NonZeroU64,
    /// The id of the person who will be its GM
    #[arg(long, value_name = "ID")]
    gm: NonZeroU64,
    #[command(flatten)]
    into: Database,
}

/// Does some work with a referee on the bot's database.
async fn with_referee(
    database: Database,
    work: impl AsyncFnOnce(&Referee) -> Result<()>,
) -> Result<()> {
    let referee = Referee::new(transfer::open_store(&database.url()?).await?, Registry::standard());
    let done = work(&referee).await;
    referee.store().close().await;
    done
}

pub async fn export(ExportArgs { campaign, file, from }: ExportArgs) -> Result<()> {
    let work = async |referee: &Referee| {
        let all = operator::list(referee).await?;
        let Some(typed) = campaign else {
            say(&if all.is_empty() { "There are no campaigns.".to_owned() } else { table(&all) });
            return Ok(());
        };
        let campaign = find(&all, &typed)?;
        let file = file.unwrap_or_else(|| format!("campaign-{}.json", campaign.id).into());
        let holds = match until_stopped(write(referee, campaign.id, &file)).await? {
            true => "It holds the whole log, with the seed.",
            false => "It holds every secret but the seed, and is on the campaign's record.",
        };
        say(&format!("Exported {} to {}. {holds}", campaign.name, file.display()));
        Ok(())
    };
    with_referee(from, work).await
}

/// Says whether the war has ended.
async fn write(referee: &Referee, id: i64, path: &Path) -> Result<bool> {
    let partial = PartialFile::create(path)?;
    let written = async {
        let mut file = File::options().write(true).open(partial.path())?;
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz")) {
            return operator::export(referee, id, &mut file).await;
        }
        let mut gzip = GzEncoder::new(file, Compression::default());
        let ended = operator::export(referee, id, &mut gzip).await?;
        gzip.finish()?.flush()?;
        Ok(ended)
    };
    let ended = written.await.map_err(|error| anyhow!("no export was made: {error}"))?;
    partial.publish()?;
    Ok(ended)
}

fn table<'a>(all: impl IntoIterator<Item = &'a Listed>) -> String {
    let row = |[id, guild, channel, status, name]: [&str; 5]| {
        format!("{id:<20} {guild:<20} {channel:<20} {status:<8} {name}")
    };
    let rows = all
        .into_iter()
        .map(|one| row([&one.id.to_string(), &one.guild, &one.channel, &one.status, &one.name]));
    let heading = row(["Id", "Server", "Channel", "Status", "Name"]);
    [heading].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}

/// A channel means its latest campaign. A name must be whole, since a guess would give away the
/// secrets of another war.
fn find<'a>(all: &'a [Listed], typed: &str) -> Result<&'a Listed> {
    let by_id = all.iter().find(|one| one.id.to_string() == typed);
    if let Some(found) = by_id.or_else(|| all.iter().rfind(|one| one.channel == typed)) {
        return Ok(found);
    }
    match &all.iter().filter(|one| names::same(&one.name, typed)).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => bail!(
            "no campaign has the id, channel or name {typed}. To list them, run gunbai export"
        ),
        several => bail!(
            "several campaigns have that name. Give an id:\n{}",
            table(several.iter().copied())
        ),
    }
}

pub async fn import(args: ImportArgs) -> Result<()> {
    let ImportArgs { file, server, channel, gm, into } = args;
    let bytes = super::verify::read(&file)?;
    let export =
        ExportFile::new(&bytes, Limits::PROGRAM).with_context(|| file.display().to_string())?;
    let work = async |referee: &Referee| {
        let now = referee.now();
        let request = Request {
            // Like one of Discord's, since the latest campaign of a channel has the highest id.
            id: (now - DISCORD_EPOCH) << 22 | rand::random_range(0..1 << 22),
            sent: now,
            person: Person { id: gm.to_string(), name: "The GM".to_owned(), admin: None },
            origin: Origin::Channel(Channel {
                guild: server.to_string(),
                id: channel.to_string(),
                may_host: true,
                lacks_to_post: Vec::new(),
                lacks_for_rooms: Vec::new(),
            }),
            input: Input::Text(String::new()),
            named: Vec::new(),
        };
        let receipt = operator::import(referee, &request, &export).await?;
        say(&format!("Imported as {}. Pass this on to its GM:", request.id));
        say(&transcript(&receipt, now).join("\n"));
        Ok(())
    };
    with_referee(into, work).await
}
