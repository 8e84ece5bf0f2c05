//! Two states that give a seat the same view give its player the same answers, byte for byte.

use gunbai::referee::{Input, Origin, commands};
use gunbai::report::Message;
use gunbai::rules::Registry;
use gunbai::rules::dice::FastRng;
use gunbai::rules::seam::{Command, DynView, Game, Kind, Viewer, Who};
use gunbai::store::posts::{self, Address};
use gunbai::terminal::Table;
use gunbai::text::plain;

use crate::property::for_seeds;
use crate::support::{War, assert_no_crash, block_on, play, table};

/// Orders that name real pieces, hidden ones among them, and that this seat would be refused.
fn probes(war: &mut War, game: &dyn Game, sight: &dyn DynView) -> Vec<Command> {
    let (pieces, info) = (game.pieces(), game.info());
    let shared = info
        .shared
        .iter()
        .filter_map(|shared| Some((shared.verb.to_owned(), commands::shared(shared.verb)?)));
    let own = info.verbs.iter().map(|verb| (format!("{} {}", info.name, verb.name), verb));
    let mut probes = Vec::new();
    for (path, verb) in shared.chain(own).filter(|(_, verb)| verb.who != Who::Gm) {
        let mut command = Command::new(verb.name);
        for param in verb.params.iter().filter(|param| param.kind == Kind::Name && param.required) {
            let name = plain(&war.rng.choose(&pieces).unwrap().name);
            // Half are misspelt, since a suggestion can leak too.
            command = command
                .with(param.name, if war.rng.chance(0.5) { format!("{name}x") } else { name });
        }
        if sight.read(&command).is_err() {
            probes.push(Command { verb: path, ..command });
        }
    }
    probes
}

async fn answers(table: &mut Table, who: &str, probes: &[Command]) -> Vec<String> {
    let looks =
        ["status", "orders", "map", "history", "odds", "letter", "story", "say", "gm orders"]
            .map(Command::new);
    let mut all = Vec::new();
    for command in looks.iter().chain(probes) {
        let request = table.request(who, Origin::Dm, Input::Command(command.clone()));
        all.push(format!("{command:?} {:?}", table.referee.handle(request).await));
        let (_, verb) = commands::find(table.referee.registry(), &command.verb).unwrap();
        for param in verb.params.iter().filter(|param| param.kind == Kind::Name).take(2) {
            let blank = Command::new(&command.verb);
            let names =
                table.referee.complete(&Table::person(who), &Origin::Dm, &blank, param.name).await;
            all.push(format!("{} {}: {names:?}", command.verb, param.name));
        }
    }
    // It brings their card down, as the outbox would show it.
    let from = table.said.len();
    table.say(who, "orders").await.unwrap();
    let card = table.said[from..].iter().rfind(|said| said.place == format!("DM to {who}"));
    let Message { cards, attachments, rows, .. } = &card.unwrap().message;
    all.push(format!("{:?} {attachments:?} {rows:?}", cards.last()));
    assert_no_crash(table, "a question");
    all
}

/// The same orders as sentences, each also as a question, and a slip in each name on the seat's card.
fn sentences(probes: &[Command], sight: &dyn DynView) -> Vec<String> {
    let said = |command: &Command| {
        let verb = command.verb.rsplit(' ').next().unwrap();
        let values = command.options.iter().map(|(_, value)| format!(" {value}"));
        format!("I will {verb}{} now", values.collect::<String>())
    };
    let slips = sight.choices().into_iter().take(3).map(|it| format!("{}x", plain(&it.label.text)));
    probes.iter().map(said).take(6).flat_map(|it| [format!("{it}?"), it]).chain(slips).collect()
}

/// The refusal of each text, with its buttons, each from the same state.
async fn refusals(table: &mut Table, game: &dyn Game, who: &str, texts: &[String]) -> Vec<String> {
    let (id, mut all) = (table.campaign().await.unwrap(), Vec::new());
    for text in texts {
        let request = table.request(who, Origin::Dm, Input::Text(text.clone()));
        let reply = table.referee.handle(request).await.unwrap();
        assert_no_crash(table, text);
        if !reply.refused {
            table.referee.swap(id, game).await.unwrap();
        }
        all.push(format!("{text}: {:?}", reply.refused.then_some(reply.message)));
    }
    all
}

/// Plays on, and counts the comparisons in which the two states did differ.
pub async fn compare(mut war: War, scenario: &str) -> usize {
    let (id, mut differed) = (war.table.campaign().await.unwrap(), 0);
    for round in 0..5 {
        // The first comparison is in the set-up, where some games have all their secrets.
        war.run(if round == 0 { 0 } else { 12 }).await;
        let (game, people) = war.table.referee.peek(id).await.unwrap();
        let (seat, who) = war.rng.choose(&people).unwrap().clone();
        let side = |seat| game.place(seat).unwrap().side;
        let mut rivals: Vec<_> =
            people.iter().filter(|(other, _)| side(*other) != side(seat)).collect();
        war.rng.shuffle(&mut rivals);
        for (_, rival) in rivals.into_iter().take(3) {
            war.press_any(rival).await;
        }
        let (game, _) = war.table.referee.peek(id).await.unwrap();
        if game.outcome().is_some() {
            break;
        }
        let sight = game.sight(Viewer::Seat(seat));
        let other = sight.guess(&mut war.rng);
        assert!(
            other.sight(Viewer::Seat(seat)).same_as(sight.as_ref()),
            "{scenario}: a guess gives another view"
        );
        differed += usize::from(other.save().unwrap() != game.save().unwrap());

        let probes = probes(&mut war, game.as_ref(), sight.as_ref());
        let mut real = answers(&mut war.table, &who, &probes).await;
        war.table.referee.swap(id, other.as_ref()).await.unwrap();
        let mut guessed = answers(&mut war.table, &who, &probes).await;
        let mut texts = sentences(&probes, sight.as_ref());
        let hearers = people.iter().take(8).map(|(_, name)| format!("/say to:{name} text:Hail"));
        texts.extend(hearers.chain(["Mother, forgive me.".to_owned()]));
        guessed.extend(refusals(&mut war.table, other.as_ref(), &who, &texts).await);
        war.table.referee.swap(id, game.as_ref()).await.unwrap();
        real.extend(refusals(&mut war.table, game.as_ref(), &who, &texts).await);
        for (real, guessed) in real.iter().zip(&guessed) {
            assert_eq!(
                real, guessed,
                "{scenario}: an answer to {who} depends on what they cannot see"
            );
        }
    }
    differed
}

#[test]
fn no_answer_depends_on_what_is_hidden() {
    for info in Registry::standard().infos() {
        let mut differed = 0;
        for scenario in info.scenarios {
            for_seeds(2, |seed| {
                let war = async { War::start(table().await, scenario.name, "ann", seed).await };
                differed += block_on(async { compare(war.await, scenario.name).await });
            });
        }
        assert!(differed > 0, "{}: no two states that were compared differed", info.name);
    }
}

/// All that someone can find out by asking.
async fn knowledge(table: &mut Table, who: &str) -> String {
    let mut all = String::new();
    for verb in ["status", "orders", "map", "history"] {
        let request = table.request(who, Origin::Dm, Input::Command(Command::new(verb)));
        all += &format!("{:?}", table.referee.handle(request).await);
    }
    all
}

/// The posts in the outbox that someone can read, edits and deletions too. All are taken out.
async fn take_posts(table: &Table, who: &str) -> Vec<String> {
    let id = table.campaign().await.unwrap();
    let layout = table.referee.layout(id).await.unwrap().unwrap();
    let posts = posts::take_all(&mut table.referee.store().read().await.unwrap()).await.unwrap();
    let mut readable = Vec::new();
    for post in posts {
        let reads = match Address::parse(&post.address).unwrap() {
            Address::Channel => true,
            Address::Member(member) => {
                table.referee.person(id, member).await.unwrap().unwrap() == who
            }
            Address::Room(room) => {
                let badges = &layout.rooms.iter().find(|it| it.id.0 == room).unwrap().badges;
                layout
                    .wearers
                    .iter()
                    .any(|(_, person, badge)| person == who && badges.contains(badge))
            }
        };
        readable.extend(reads.then_some(post.message));
    }
    readable
}

/// Has rivals give orders, and counts those that told an onlooker nothing.
async fn watch_rivals(mut war: War, scenario: &str) -> usize {
    let (id, mut unseen) = (war.table.campaign().await.unwrap(), 0);
    for _ in 0..12 {
        war.run(3).await;
        let (game, people) = war.table.referee.peek(id).await.unwrap();
        let awaited = game.windows().into_iter().flat_map(|window| window.waits_for);
        let Some(&seat) = war.rng.choose(&awaited.take(3).collect::<Vec<_>>()) else { break };
        let side = |seat| game.place(seat).unwrap().side;
        let rival = &people.iter().find(|(held, _)| *held == seat).unwrap().1;
        let others: Vec<_> = people.iter().filter(|(it, _)| side(*it) != side(seat)).collect();
        let onlooker = &war.rng.choose(&others).unwrap().1;

        let from = war.table.said.len();
        war.table.say(rival, "/orders").await.unwrap();
        let mut orders = war.table.said[from].controls();
        orders.retain(|(_, id)| id.contains("|o|"));
        let Some((label, order)) = war.rng.choose(&orders) else { continue };
        let before = knowledge(&mut war.table, onlooker).await;
        let request = war.table.request(rival, Origin::Dm, Input::Press(order.clone()));
        war.table.referee.handle(request).await;
        let sent = take_posts(&war.table, onlooker).await;
        if knowledge(&mut war.table, onlooker).await == before {
            assert!(sent.is_empty(), "{scenario}: {rival}'s {label} sends {onlooker} {sent:#?}");
            unseen += 1;
        }
    }
    unseen
}

#[test]
fn nothing_is_posted_or_edited_for_someone_who_has_learnt_nothing() {
    for info in Registry::standard().infos() {
        let mut unseen = 0;
        for scenario in info.scenarios {
            for_seeds(2, |seed| {
                let war = async { War::start(table().await, scenario.name, "ann", seed).await };
                unseen += block_on(async { watch_rivals(war.await, scenario.name).await });
            });
        }
        // In these two, nearly every order is given in the open.
        let is_open = ["skyrim", "medieval"].contains(&info.name);
        assert!(unseen > 0 || is_open, "{}: every order was seen", info.name);
    }
}

/// A GM's commands on real pieces, hidden ones among them.
fn gm_probes(rng: &mut FastRng, game: &dyn Game) -> Vec<Command> {
    let (pieces, info) = (game.pieces(), game.info());
    let name = |rng: &mut FastRng| {
        plain(&rng.choose(&pieces).unwrap().name) + if rng.chance(0.3) { "x" } else { "" }
    };
    let own = info.verbs.iter().map(|verb| (format!("{} {}", info.name, verb.name), verb));
    let spawn = ("gm spawn".to_owned(), commands::shared("spawn").unwrap());
    let mut probes = Vec::new();
    for (path, verb) in own.chain([spawn]).filter(|(_, verb)| verb.who == Who::Gm) {
        let names = verb.params.iter().filter(|param| param.kind == Kind::Name && param.required);
        let with = |command: Command, name: (&str, String)| command.with(name.0, name.1);
        probes.push(names.map(|param| (param.name, name(rng))).fold(Command::new(&path), with));
    }
    for _ in 0..8 {
        let piece = rng.choose(&pieces).unwrap();
        let edit = Command::new("gm edit").with("piece", plain(&piece.name));
        let edit = edit.with("field", rng.choose(piece.fields).unwrap());
        probes.push(edit.with("value", if rng.chance(0.5) { "1".to_owned() } else { name(rng) }));
    }
    let short = game.windows().into_iter().filter(|window| !window.is_turn());
    for window in short.map(|window| window.id.name).chain(["zzz"]) {
        probes.push(Command::new("gm extend").with("by", "1m").with("window", window));
    }
    probes.push(Command::new("gm close").with("window", "zzz"));
    probes
}

/// A command's answer and its suggestions, each from the same state.
async fn answer_to_gm(table: &mut Table, game: &dyn Game, command: &Command) -> Vec<String> {
    table.referee.swap(table.campaign().await.unwrap(), game).await.unwrap();
    let (_, verb) = commands::find(table.referee.registry(), &command.verb).unwrap();
    let mut all = Vec::new();
    for param in verb.params.iter().filter(|param| param.kind == Kind::Name) {
        let blank = command.clone().with(param.name, "");
        let gm = Table::person("gm");
        all.extend(table.referee.complete(&gm, &Origin::Dm, &blank, param.name).await);
    }
    let request = table.request("gm", Origin::Dm, Input::Command(command.clone()));
    all.push(format!("{:?}", table.referee.handle(request).await));
    assert_no_crash(table, &format!("{command:?}"));
    all
}

/// Gives a seated GM's commands in the real state and in a made-up one, and says if those differed.
async fn compare_for_gm(table: &mut Table, rng: &mut FastRng, scenario: &str) -> bool {
    let (game, people) = table.referee.peek(table.campaign().await.unwrap()).await.unwrap();
    let (seat, _) = people.into_iter().find(|(_, who)| who == "gm").unwrap();
    let other = game.sight(Viewer::Seat(seat)).guess(rng);
    let looks = ["gm desk", "gm orders", "gm view", "gm preview", "gm say", "gm post"];
    for command in looks.map(Command::new).into_iter().chain(gm_probes(rng, game.as_ref())) {
        let real = answer_to_gm(table, game.as_ref(), &command).await;
        let id = table.campaign().await.unwrap();
        // An edit may end the war, and a swap does not take that back.
        if table.referee.inspect(id, "campaign", "status").await.unwrap() == "ended" {
            break;
        }
        let guessed = answer_to_gm(table, other.as_ref(), &command).await;
        assert_eq!(real, guessed, "{scenario}: the answer to {command:?} depends on a secret");
    }
    other.save().unwrap() != game.save().unwrap()
}

#[test]
fn no_answer_to_a_gm_with_a_seat_depends_on_what_is_hidden() {
    for info in Registry::standard().infos() {
        let mut differed = false;
        for (scenario, steps) in info.scenarios.iter().flat_map(|it| [(it.name, 0), (it.name, 25)])
        {
            for_seeds(1, |seed| {
                differed |= block_on(async {
                    let mut war = War::start(table().await, scenario, "gm", seed).await;
                    war.run(steps).await;
                    for rival in war.people.clone().iter().rev().take(3) {
                        war.press_any(rival).await;
                    }
                    war.field("campaign", "status").await != "ended"
                        && compare_for_gm(&mut war.table, &mut war.rng, scenario).await
                });
            });
        }
        // Some games have a secret only now and then.
        assert!(differed || info.name == "skyrim", "{}: no two states differed", info.name);
    }
}

#[tokio::test]
async fn nor_does_one_in_the_lobby() {
    for scenario in Registry::standard().built_ins() {
        let mut table = table().await;
        let lobby = format!("gm: /campaign create scenario:{}\ngm: /join side:#0", scenario.name);
        play(&mut table, &lobby).await;
        compare_for_gm(&mut table, &mut FastRng::new(1), scenario.name).await;
    }
}
