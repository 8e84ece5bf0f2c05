//! The bot's own queries: the outbox, rooms and heartbeats.

use gunbai::store::campaigns::{self, CampaignRow};
use gunbai::store::outbox::{self, LeasedPost, Recipient};
use gunbai::store::people::MemberRow;
use gunbai::store::posts::{self, PostRow};
use gunbai::store::rooms::{self, GuildObject, Job, RoleGrant};
use gunbai::store::{Batch, Connection, Result, presence, stats};

use super::*;

/// Runs a test with campaign 1 in the channel "war" of guild "g", and ann as its member 0.
async fn on_both(test: impl AsyncFn(&mut Connection) -> Result<()>) {
    for database in Database::both() {
        let store = Store::open(&database.url).await.unwrap();
        let mut db = store.write().await.unwrap();
        let [guild, channel, status, rules, desk, game] =
            ["g", "war", "running", "", "", ""].map(str::to_owned);
        let (id, due, thinking, format, rules_version) = (1, None, 0, 1, 1);
        let row = CampaignRow {
            id,
            guild,
            channel,
            status,
            due,
            thinking,
            format,
            rules,
            rules_version,
            desk,
            game,
        };
        campaigns::insert(&mut db, &row).await.unwrap();
        let ann =
            MemberRow { number: 0, person: "ann".into(), name: "Ann".into(), flags: 1, dms_off: 0 };
        Batch::default().member(1, &ann).write(&mut db).await.unwrap();
        test(&mut db).await.unwrap();
    }
}

async fn queue(db: &mut Connection, posts: &[(&str, i64)]) -> Result<()> {
    let row = |(number, (address, urgency)): (i64, &(&str, i64))| PostRow {
        campaign: 1,
        number,
        address: (*address).to_owned(),
        urgency: *urgency,
        queued: 1,
        message: "{}".into(),
    };
    let rows = (0..).zip(posts).map(row).collect::<Vec<_>>();
    Batch::default().posts(&rows.iter().collect::<Vec<_>>()).write(db).await
}

async fn leaving(db: &mut Connection, now: i64) -> Result<Vec<i64>> {
    Ok(outbox::heads(db, now, 10).await?.iter().map(|head| head.number).collect())
}

#[tokio::test]
async fn a_lane_leaves_in_order_and_under_one_lease() {
    on_both(async |db| {
        queue(db, &[("channel", 1), ("channel", 0), ("member:0", 0)]).await?;
        assert_eq!(leaving(db, 10).await?, [2, 0]);
        let head = outbox::heads(db, 10, 10).await?.remove(1);
        let held = outbox::claim(db, &head, "0-0/1 a", 10, 100).await?.unwrap();
        assert_eq!(outbox::claim(db, &head, "0-0/1 b", 20, 100).await?, None);
        assert_eq!(outbox::next_release(db, 20).await?, Some(100));
        outbox::take_over(db, "0-0/1 ", 70).await?;
        let again = outbox::claim(db, &head, "0-0/1 b", 30, 200).await?.unwrap();
        assert_eq!(again.tried, held.tried);
        outbox::finish(db, &again, 40).await?;
        assert_eq!((leaving(db, 39).await?, leaving(db, 40).await?), (vec![2], vec![1, 2]));
        outbox::drop_lane(db, &again).await?;
        assert_eq!(leaving(db, 40).await?, [2]);
        Ok(())
    })
    .await;
}

#[tokio::test]
async fn a_parked_post_waits_and_so_do_those_of_a_place_that_is_gone() {
    on_both(async |db| {
        queue(db, &[("channel", 1)]).await?;
        let head = outbox::heads(db, 10, 10).await?.remove(0);
        let held = outbox::claim(db, &head, "a", 10, 100).await?.unwrap();
        outbox::release(db, &LeasedPost { parked: 50, ..held }, 9000).await?;
        assert_eq!((leaving(db, 60).await?, outbox::parked_in(db, "g").await?), (vec![], vec![1]));
        let backlog = stats::backlog(db, 60).await?;
        assert_eq!((backlog.posts, backlog.parked_posts, backlog.first_due), (1, 1, 60));
        outbox::unpark(db, 1).await?;
        assert_eq!(leaving(db, 60).await?, [0]);

        // A change that comes during a try is not lost when that try fails.
        let held = outbox::claim(db, &head, "a", 60, 100).await?.unwrap();
        outbox::unpark(db, 1).await?;
        assert!(leaving(db, 60).await?.is_empty());
        outbox::release(db, &LeasedPost { parked: 55, ..held }, 9000).await?;
        assert_eq!(leaving(db, 60).await?, [0]);

        for id in ["war", "elsewhere"] {
            presence::set_gone(db, id, true).await?;
        }
        presence::forget_gone(db).await?;
        assert!(leaving(db, 60).await?.is_empty() && !presence::is_gone(db, "elsewhere").await?);
        presence::set_gone(db, "war", false).await?;
        assert_eq!(leaving(db, 60).await?, [0]);
        Ok(())
    })
    .await;
}

#[tokio::test]
async fn a_refused_dm_is_remembered_until_it_is_told_and_not_of_the_forgotten() {
    on_both(async |db| {
        let to = Recipient {
            dm_channel: "7".into(),
            dm_refused: 1,
            ..outbox::recipient(db, 1, 0).await?.unwrap()
        };
        outbox::save_recipient(db, &to).await?;
        assert_eq!(outbox::recipient(db, 1, 0).await?.as_ref(), Some(&to));
        assert!(outbox::missed_dm(db, "ann").await?);
        outbox::told_of_missed_dm(db, "ann").await?;
        assert!(!outbox::missed_dm(db, "ann").await?);
        outbox::save_recipient(db, &Recipient { person: "nobody".into(), ..to }).await?;
        assert!(!outbox::missed_dm(db, "nobody").await?);
        Ok(())
    })
    .await;
}

#[tokio::test]
async fn a_room_job_holds_its_rooms_posts_until_the_last_change_is_built() {
    on_both(async |db| {
        queue(db, &[("room:0", 1)]).await?;
        posts::ask_for_rooms(db, 1, "g").await?;
        let job = Job { holder: "0-0/1 a".into(), ..rooms::jobs(db, 10, 5).await?.remove(0) };
        assert!(rooms::lease(db, &job, 10, 100).await?);
        assert!(!rooms::lease(db, &Job { holder: "b".into(), ..job.clone() }, 20, 100).await?);
        rooms::take_over(db, "0-0/1 ", 50).await?;
        assert_eq!(rooms::next_release(db, 20).await?, Some(50));
        posts::ask_for_rooms(db, 1, "g").await?;
        rooms::finish(db, &job).await?;
        assert!(leaving(db, 30).await?.is_empty());
        let job = Job { holder: "b".into(), ..rooms::jobs(db, 30, 5).await?.remove(0) };
        assert!(rooms::lease(db, &job, 30, 100).await?);
        rooms::finish(db, &job).await?;
        assert_eq!(leaving(db, 30).await?, [0]);
        Ok(())
    })
    .await;
}

#[tokio::test]
async fn what_is_built_and_worn_is_on_record() {
    on_both(async |db| {
        let [guild, name, id, access] = ["g", "map-room", "9", ""].map(str::to_owned);
        let room = GuildObject {
            campaign: 1,
            what: GuildObject::room_key(0),
            guild,
            name,
            id,
            asked: 5,
            access,
        };
        rooms::save(db, &room).await?;
        assert_eq!(rooms::objects(db, "g").await?, std::slice::from_ref(&room));
        assert_eq!(
            (rooms::channel(db, 1, 0).await?, campaigns::in_channel(db, "9").await?),
            (Some("9".into()), Some(1))
        );
        rooms::save(
            db,
            &GuildObject { what: GuildObject::role_key("Lion"), id: "8".into(), ..room.clone() },
        )
        .await?;
        assert_eq!(rooms::roles(db, 1).await?, ["8"]);
        assert_eq!(rooms::people_in(db, "g").await?, ["ann"]);
        assert_eq!(rooms::member_of(db, "g", "ann").await?, [(1, 0)]);
        rooms::set_grant(db, 1, 0, "8", Some(RoleGrant::GRANTED)).await?;
        assert_eq!(rooms::grants(db, 1).await?[0].person, "ann");
        rooms::set_grant(db, 1, 0, "8", None).await?;
        rooms::forget(db, &room).await?;
        assert!(
            rooms::grants(db, 1).await?.is_empty() && rooms::channel(db, 1, 0).await?.is_none()
        );
        assert_eq!(presence::guilds(db).await?, ["g"]);
        assert_eq!(presence::live_in_channel(db, "war").await?, Some(1));
        assert_eq!(stats::statuses(db).await?, [("running".to_owned(), 1)]);
        Ok(())
    })
    .await;
}

#[tokio::test]
async fn a_gap_in_the_heartbeats_is_one_outage() {
    on_both(async |db| {
        for (heard, began) in [(100, None), (120, None), (200, Some(120)), (210, None)] {
            assert_eq!(presence::beat(db, 3, heard, 30).await?, began);
        }
        assert_eq!(
            (presence::heartbeats(db).await?, presence::outages(db).await?),
            (vec![(3, 210)], vec![(3, 120, 200)])
        );
        presence::forget_outages(db, 201).await?;
        assert!(presence::outages(db).await?.is_empty());
        assert!(
            campaigns::note_request(db, 1, 10).await?
                && !campaigns::note_request(db, 1, 10).await?
        );
        campaigns::forget_requests(db, 11).await?;
        assert!(campaigns::note_request(db, 1, 10).await?);
        Ok(())
    })
    .await;
}
