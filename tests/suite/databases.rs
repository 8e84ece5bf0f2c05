//! Databases for tests. PostgreSQL is used only if `GUNBAI_TEST_POSTGRES` names a server; `.ci/run`
//! starts one.

use std::io::Write;
use std::process::Command;
use std::sync::Arc;

use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};
use tempfile::TempDir;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::watch;

use crate::support::root;

/// Says so past the test harness, which would hide it.
pub fn leave_out(why: &str) {
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    std::io::stderr().write_all(format!("LEFT OUT: {test} {why}\n").as_bytes()).unwrap();
}

fn server() -> Option<String> {
    let server = std::env::var("GUNBAI_TEST_POSTGRES").ok().filter(|url| !url.is_empty());
    if server.is_none() {
        leave_out("on PostgreSQL, since GUNBAI_TEST_POSTGRES is not set");
    }
    server
}

/// An empty database, which is removed with this.
pub struct Database {
    pub url: String,
    home: Home,
}

enum Home {
    Folder { _kept: TempDir },
    Server { server: String, name: String },
}

impl Database {
    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            url: folder.path().join("gunbai.db").to_str().unwrap().to_owned(),
            home: Home::Folder { _kept: folder },
        }
    }

    pub fn postgres() -> Option<Self> {
        let (server, name) = (server()?, format!("gunbai_test_{:016x}", rand::random::<u64>()));
        administer(&server, format!("CREATE DATABASE {name}"))
            .expect("GUNBAI_TEST_POSTGRES must allow new databases");
        let mut url = reqwest::Url::parse(&server).unwrap();
        url.set_path(&name);
        Some(Self { url: url.into(), home: Home::Server { server, name } })
    }

    /// One of each kind that there is.
    pub fn both() -> impl Iterator<Item = Self> {
        [Self::sqlite()].into_iter().chain(Self::postgres())
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Home::Server { server, name } = &self.home {
            administer(server, format!("DROP DATABASE {name} WITH (FORCE)")).ok();
        }
    }
}

/// On a thread of its own, so that it serves in and out of a runtime.
fn administer(server: &str, sql: String) -> sqlx::Result<()> {
    let work =
        async { PgConnection::connect(server).await?.execute(AssertSqlSafe(sql)).await.map(drop) };
    let run = || tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(work);
    std::thread::scope(|scope| scope.spawn(run).join().unwrap())
}

/// A PostgreSQL server of one test's own, which it may stop.
pub struct Cluster {
    pub url: String,
    folder: TempDir,
}

impl Cluster {
    pub fn new() -> Option<Self> {
        server()?;
        if !Command::new(root().join(".ci/postgres"))
            .arg("installed")
            .status()
            .is_ok_and(|status| status.success())
        {
            leave_out("since it needs PostgreSQL's server programs on this machine");
            return None;
        }
        let mut cluster = Self { url: String::new(), folder: tempfile::tempdir().unwrap() };
        cluster.url = cluster.start();
        Some(cluster)
    }

    fn script(&self, verb: &str) -> Result<String, String> {
        let output = Command::new(root().join(".ci/postgres"))
            .arg(verb)
            .arg(self.folder.path())
            .output()
            .unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
        if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
    }

    pub fn start(&self) -> String {
        self.script("start").unwrap()
    }

    pub fn crash(&self) {
        self.script("stop").unwrap();
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.script("stop").ok();
    }
}

/// A way to a PostgreSQL database, whose open connections can be made to fall silent, as when a
/// host vanishes.
pub struct Cable {
    pub url: String,
    pulled: Arc<watch::Sender<()>>,
    _runtime: Runtime,
}

impl Cable {
    pub fn to(database: &Database) -> Self {
        let (runtime, pulled) = (Runtime::new().unwrap(), Arc::new(watch::Sender::new(())));
        let mut url = reqwest::Url::parse(&database.url).unwrap();
        let server = format!("{}:{}", url.host_str().unwrap(), url.port().unwrap_or(5432));
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        url.set_host(Some("127.0.0.1")).unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        let pulls = pulled.clone();
        runtime.spawn(async move {
            loop {
                let (mut near, mut pulled) =
                    (listener.accept().await.unwrap().0, pulls.subscribe());
                let mut far = TcpStream::connect(&server).await.unwrap();
                tokio::spawn(async move {
                    tokio::select! {
                        _ = tokio::io::copy_bidirectional(&mut near, &mut far) => return,
                        _ = pulled.changed() => drop(far),
                    }
                    std::future::pending().await
                });
            }
        });
        Self { url: url.into(), pulled, _runtime: runtime }
    }

    /// New connections work, as after a fail-over.
    pub fn pull(&self) {
        self.pulled.send_replace(());
    }
}
