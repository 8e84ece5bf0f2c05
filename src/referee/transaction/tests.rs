//! Work that is slow, large or overtaken, and what it may cost others.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, mpsc};

use super::{CampaignTx, attendance, change};
use crate::ledger::Act;
use crate::referee::ids::CampaignId;
use crate::referee::protocol::{Input, Origin};
use crate::referee::{Referee, Rehearsal};
use crate::report::Attachment;
use crate::rules::Registry;
use crate::rules::seam::{Actor, Audience, Card, Command, Seat, Viewer};
use crate::store::{erasure, tables};
use crate::terminal::{SCRIPT_START, Table, run_script};

const START: &str = "gm: /campaign create scenario:tsuke turn:1h
    ann: /join side:Prince role:leader
    bob: /join side:Lord role:leader
    gm: /campaign start";

async fn play(table: &mut Table, script: &str) {
    run_script(table, script, async |_, _| {}).await.unwrap();
}

async fn war() -> (Table, CampaignId) {
    let mut table = Table::new(Registry::standard(), SCRIPT_START, 0).await.unwrap();
    play(&mut table, START).await;
    let id = CampaignId(table.campaign().await.unwrap());
    (table, id)
}

/// Begins a change whose first try goes on only once the sender is dropped. It counts its tries.
async fn stuck_change(
    referee: &Referee,
    id: CampaignId,
) -> (mpsc::Sender<()>, tokio::task::JoinHandle<usize>) {
    let (release, held) = mpsc::channel::<()>();
    let (begun, mut has_begun) = tokio::sync::watch::channel(false);
    let (held, tries) = (Mutex::new(held), Arc::new(AtomicUsize::new(0)));
    let (referee, counter) = (referee.clone(), tries.clone());
    let work = move |tx: &mut CampaignTx| {
        counter.fetch_add(1, Ordering::Relaxed);
        begun.send_replace(true);
        held.lock().unwrap().recv().ok();
        tx.announce_gm("The slow work is done.".to_owned());
        Ok(())
    };
    let task = tokio::spawn(async move {
        change::make(&referee, id, work).await.unwrap();
        tries.load(Ordering::Relaxed)
    });
    has_begun.wait_for(|begun| *begun).await.unwrap();
    (release, task)
}

/// The test's runtime has one thread and its store one connection, so work that held either would
/// hang it.
#[tokio::test]
async fn endless_work_in_one_guild_leaves_another_its_commands() {
    let (mut table, id) = war().await;
    let (release, task) = stuck_change(&table.referee, id).await;
    table.channel = "elsewhere".to_owned();
    let create = Command::new("campaign create").with("scenario", "roses");
    for command in [create, Command::new("status")] {
        let Origin::Channel(mut channel) = table.origin("gm") else { unreachable!() };
        channel.guild = "another".to_owned();
        let request = table.request("gm", Origin::Channel(channel), Input::Command(command));
        let reply = table.referee.handle(request).await.unwrap();
        assert!(!reply.refused, "{reply:?}");
    }
    assert!(!task.is_finished());
    drop(release);
    assert_eq!(task.await.unwrap(), 1);
}

#[tokio::test]
async fn work_that_another_process_overtakes_is_done_again_and_loses_no_order() {
    let (mut table, id) = war().await;
    let (store, rehearsal) = (table.referee.store().clone(), Rehearsal::new(SCRIPT_START, 0));
    let other = Referee::rehearsing(store, Registry::standard(), rehearsal);
    let (release, task) = stuck_change(&other, id).await;
    play(&mut table, "ann: /move to:Robuko").await;
    drop(release);
    assert_eq!(task.await.unwrap(), 2);
    play(&mut table, "mark\ngm: /history\nexpect gm sees Robuko\nexpect gm sees slow work").await;
}

#[tokio::test]
async fn a_full_transaction_takes_no_order_and_leaves_its_closes_to_the_timer() {
    let (mut table, id) = war().await;
    let fill = |tx: &mut CampaignTx| {
        while !tx.is_full() {
            tx.record(Act::Notice);
        }
        let view = tx.campaign.view(Viewer::Seat(Seat(0)));
        let order = view.read(&Command::new("rest"))?;
        assert!(tx.give(Actor::Seat(Seat(0)), view.as_ref(), order).is_err());
        attendance::note_activity(tx, Seat(0));
        tx.campaign.state.clocks.iter_mut().for_each(|clock| clock.ready = vec![Seat(0), Seat(1)]);
        Ok(())
    };
    change::make(&table.referee, id, fill).await.unwrap();
    assert_eq!(table.referee.inspect(id.0, "campaign", "turn").await.unwrap(), "1");
    play(&mut table, "wait 1s\nexpect campaign.turn = 2").await;
}

/// Logs so many cards of so many bytes, each in an entry of its own, with its number as its title.
async fn tell_many(table: &Table, id: CampaignId, to: Audience, count: usize, bytes: usize) {
    let tell = move |tx: &mut CampaignTx| {
        for number in 0..count {
            tx.record(Act::Notice);
            tx.tell(to, Card::new(format!("Card {number}")).line("x".repeat(bytes)));
        }
        Ok(())
    };
    change::make(&table.referee, id, tell).await.unwrap();
}

#[tokio::test]
async fn a_long_turn_is_read_in_pages_that_count_only_what_the_reader_saw() {
    let (mut table, id) = war().await;
    tell_many(&table, id, Audience::Seat(Seat(0)), 50, 25_000).await;
    let mut seen = Vec::new();
    let mut reply = table.say("ann", "/history").await.unwrap();
    loop {
        assert!(reply.message.cards.iter().map(Card::bytes).sum::<usize>() < 100_000);
        let titles = reply.message.cards.iter().filter_map(|card| card.title.strip_prefix("Card "));
        seen.extend(titles.map(|number| number.parse::<usize>().unwrap()));
        let controls = table.said.iter().rfind(|said| said.place == "to ann").unwrap().controls();
        let Some((_, more)) = controls.iter().find(|(label, _)| label == "Read on") else { break };
        reply = table.press("ann", more).await.unwrap();
    }
    assert_eq!(seen, (0..50).collect::<Vec<_>>());
    play(&mut table, "mark\nbob: /history\nexpect bob never sees Read on").await;
}

#[tokio::test]
async fn a_log_too_long_to_read_is_said_to_be_and_is_still_erased_whole() {
    let (mut table, id) = war().await;
    tell_many(&table, id, Audience::Chronicle, 26, 1 << 20).await;
    play(&mut table, "bob: /history\nexpect bob sees too long to show\ngm: /campaign end").await;
    let page = table.referee.render(&Attachment::Chronicle { campaign: id.0 }).await.unwrap();
    assert!(String::from_utf8(page.bytes).unwrap().contains("too long to tell here"));
    play(&mut table, "gm: /campaign delete").await;
    let mut db = table.referee.store().read().await.unwrap();
    for table in ["entries", "snapshots", "words", "outbox", "orphans"] {
        assert_eq!(tables::count(&mut db, table).await.unwrap(), 0, "{table}");
    }
}

#[tokio::test]
async fn only_the_rows_of_a_campaign_that_is_gone_are_orphans() {
    let (table, id) = war().await;
    let mut db = table.referee.store().read().await.unwrap();
    for (campaign, expires) in [(id.0, 0), (77, 0), (78, 100)] {
        erasure::note_orphan(&mut db, campaign, expires).await.unwrap();
    }
    assert_eq!(erasure::expired_orphans(&mut db, 50).await.unwrap(), [77]);
}
