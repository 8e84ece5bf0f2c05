//! The order in which room jobs are done.

use gunbai::store::posts::ask_for_rooms;
use gunbai::store::rooms::{self, Job};

use super::*;

#[tokio::test]
async fn each_guild_has_one_job_at_a_time_and_the_shortest_queue_goes_first() {
    for database in Database::both() {
        let store = Store::open(&database.url).await.unwrap();
        let mut db = store.write().await.unwrap();
        for campaign in 1..=53 {
            let guild = ["busy", "two", "two", "one"][(campaign - 50).max(0) as usize];
            ask_for_rooms(&mut db, campaign, guild).await.unwrap();
        }
        let campaigns = |jobs: &[Job]| jobs.iter().map(|job| job.campaign).collect::<Vec<_>>();
        let jobs = rooms::jobs(&mut db, 10, 8).await.unwrap();
        assert_eq!(campaigns(&jobs), [53, 51, 1]);
        let job = Job { holder: "a".into(), ..jobs[2].clone() };
        assert!(rooms::lease(&mut db, &job, 10, 100).await.unwrap());
        assert_eq!(campaigns(&rooms::jobs(&mut db, 10, 8).await.unwrap()), [53, 51]);
    }
}
