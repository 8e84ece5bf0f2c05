//! Finding the posts that may leave next, at a cost that does not grow with a lane's length.

use super::outbox::{LaneHead, LeasedPost};
use super::{Connection, Millis, Result, Timed};

/// How long a post waits until it is as urgent as a new one of the next higher urgency.
const AGEING: Millis = 2000;

/// The first post of a lane, which may leave now.
#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Ready {
    #[sqlx(flatten)]
    pub head: LaneHead,
    /// The lower, the sooner: when it came to the front of its lane, in steps of [`AGEING`], plus
    /// its urgency.
    pub due: i64,
    /// The size of its stored message.
    pub bytes: i64,
}

/// Which posts to list.
pub struct Wanted<'a> {
    pub now: Millis,
    pub in_all: usize,
    pub of_a_guild: usize,
    /// Guilds whose lanes are not even looked at.
    pub but: &'a [&'a str],
}

/// `busy` and `lanes` step through the index from one campaign or lane to the next, which neither
/// database does by itself for a `GROUP BY`. `CROSS JOIN` fixes SQLite's order of joining.
const READY: &str = "
    WITH RECURSIVE busy (campaign) AS (
        SELECT MIN(campaign) FROM outbox
        UNION ALL
        SELECT (SELECT MIN(o.campaign) FROM outbox o WHERE o.campaign > busy.campaign)
        FROM busy WHERE busy.campaign IS NOT NULL
    ), lanes (campaign, guild, channel, number) AS (
        SELECT c.id, c.guild, c.channel,
            (SELECT n.number FROM outbox n WHERE n.campaign = c.id ORDER BY n.address, n.number LIMIT 1)
        FROM busy CROSS JOIN campaigns c
        WHERE c.id = busy.campaign AND $2 NOT LIKE '%<' || c.guild || '>%'
        UNION ALL
        SELECT l.campaign, l.guild, l.channel,
            (SELECT n.number FROM outbox n WHERE n.campaign = o.campaign AND n.address > o.address
             ORDER BY n.address, n.number LIMIT 1)
        FROM lanes l CROSS JOIN outbox o WHERE o.campaign = l.campaign AND o.number = l.number
    ), ready AS (
        SELECT l.campaign, l.number, o.address, l.guild, l.channel,
            CAST(OCTET_LENGTH(o.message) AS BIGINT) AS bytes,
            CASE WHEN o.not_before > o.queued THEN o.not_before ELSE o.queued END / $3 + o.urgency AS due
        FROM lanes l CROSS JOIN outbox o
        WHERE o.campaign = l.campaign AND o.number = l.number AND o.not_before <= $1
        AND NOT (o.address LIKE 'room:%' AND EXISTS (SELECT 1 FROM room_jobs j WHERE j.campaign = l.campaign))
        AND NOT (o.address NOT LIKE 'member:%' AND EXISTS (SELECT 1 FROM gone WHERE gone.id = l.guild))
        AND NOT (o.address = 'channel' AND EXISTS (SELECT 1 FROM gone WHERE gone.id = l.channel))
    )
    SELECT campaign, number, address, guild, channel, bytes, due FROM (
        SELECT ready.*, ROW_NUMBER() OVER (PARTITION BY guild ORDER BY due, campaign, number) AS place FROM ready
    ) placed
    WHERE place <= $4 ORDER BY place, due, campaign, number LIMIT $5";

/// Lists the posts that may be sent now: each guild's first, then each guild's second, and so on. A
/// room's posts wait until its access matches the seats.
pub async fn ready(db: &mut Connection, wanted: Wanted<'_>) -> Result<Vec<Ready>> {
    let but: String = wanted.but.iter().map(|guild| format!("<{guild}>")).collect();
    let query = sqlx::query_as(READY).bind(wanted.now).bind(but).bind(AGEING);
    query.bind(wanted.of_a_guild as i64).bind(wanted.in_all as i64).fetch_all(db).timed().await
}

/// A post that waits behind another.
#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Queued {
    pub number: i64,
    pub queued: Millis,
    /// Empty if it is larger than was asked for.
    pub message: String,
}

/// The next posts of a lane, unless they must wait for a room's access.
pub async fn behind(
    db: &mut Connection,
    post: &LeasedPost,
    limit: usize,
    max_bytes: i64,
) -> Result<Vec<Queued>> {
    let sql = "SELECT number, queued, CASE WHEN OCTET_LENGTH(message) <= $5 THEN message ELSE '' END AS message \
               FROM outbox WHERE campaign = $1 AND address = $2 AND number > $3 \
               AND NOT ($2 LIKE 'room:%' AND EXISTS (SELECT 1 FROM room_jobs j WHERE j.campaign = $1)) \
               ORDER BY number LIMIT $4";
    let query = sqlx::query_as(sql).bind(post.campaign).bind(&post.address).bind(post.number);
    query.bind(limit as i64).bind(max_bytes).fetch_all(db).timed().await
}

#[cfg(test)]
mod tests {
    use sqlx::{AssertSqlSafe, Executor, Row};

    use super::*;
    use crate::store::Store;

    /// Campaigns 1 and 2 are in the guild "busy", with ten lanes of 500 posts each, and 3 is in
    /// "calm".
    async fn backlog() -> Store {
        let store = Store::in_memory().await.unwrap();
        let sql = "INSERT INTO campaigns (id, guild, channel, status, thinking, format, rules, rules_version, desk, game) \
                   SELECT column1, column2, column1, '', 0, 1, '', 1, '', '' FROM (VALUES (1, 'busy'), (2, 'busy'), (3, 'calm')); \
                   WITH RECURSIVE n (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM n WHERE n < 9999) \
                   INSERT INTO outbox (campaign, number, address, urgency, queued, message) \
                   SELECT 1 + n % 2, n, 'member:' || (n % 20), 0, n, '{}' FROM n; \
                   INSERT INTO outbox (campaign, number, address, urgency, queued, message) \
                   VALUES (3, 0, 'member:0', 4, 50000, '{}'), (3, 1, 'channel', 1, 50000, '{}')";
        store.read().await.unwrap().execute(sql).await.unwrap();
        store
    }

    async fn listed(db: &mut Connection, but: &[&str]) -> Vec<(i64, i64)> {
        let wanted = Wanted { now: 99_000, in_all: 100, of_a_guild: 3, but };
        let all = ready(db, wanted).await.unwrap();
        all.iter().map(|it| (it.head.campaign, it.head.number)).collect()
    }

    #[tokio::test]
    async fn guilds_take_turns_and_a_post_that_has_waited_passes_a_more_urgent_one() {
        let store = backlog().await;
        let mut db = store.read().await.unwrap();
        assert_eq!(listed(&mut db, &[]).await, [(1, 0), (3, 1), (1, 2), (3, 0), (1, 4)]);
        db.execute("UPDATE outbox SET not_before = 60000 WHERE address = 'channel'").await.unwrap();
        assert_eq!(listed(&mut db, &["busy"]).await, [(3, 0), (3, 1)]);
    }

    #[tokio::test]
    async fn no_step_reads_through_the_outbox() {
        let store = backlog().await;
        let plan = sqlx::query(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {READY}")));
        let plan = plan.bind(0_i64).bind("").bind(0_i64).bind(1_i64).bind(1_i64);
        let plan = plan.fetch_all(&mut *store.read().await.unwrap()).await.unwrap();
        let steps: Vec<String> = plan.iter().map(|row| row.get("detail")).collect();
        let reads =
            |table: &str| steps.iter().any(|step| step.split(' ').take(2).eq(["SCAN", table]));
        assert!(reads("busy") && !["outbox", "o", "n", "c"].into_iter().any(reads), "{steps:#?}");
    }
}
