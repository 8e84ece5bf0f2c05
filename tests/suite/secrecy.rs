//! Two states that give a seat the same view give its player the same answers, byte for byte.

use std::cell::Cell;

use gunbai::referee::{Input, Origin, commands};
use gunbai::rules::Registry;
use gunbai::rules::seam::{Command, DynView, Game, Kind, Viewer, Who};
use gunbai::terminal::Table;
use gunbai::text::plain;

use crate::property::for_seeds;
use crate::support::{War, assert_no_crash, block_on, table};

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
        ["status", "orders", "map", "history", "odds", "letter", "gm orders"].map(Command::new);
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
    assert_no_crash(table, "a question");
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
        let real = answers(&mut war.table, &who, &probes).await;
        war.table.referee.swap(id, other.as_ref()).await.unwrap();
        let guessed = answers(&mut war.table, &who, &probes).await;
        war.table.referee.swap(id, game.as_ref()).await.unwrap();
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
        let differed = Cell::new(0);
        for scenario in info.scenarios {
            for_seeds(2, |seed| {
                let war = async { War::start(table().await, scenario.name, "ann", seed).await };
                differed.set(
                    differed.get() + block_on(async { compare(war.await, scenario.name).await }),
                );
            });
        }
        assert!(differed.get() > 0, "{}: no two states that were compared differed", info.name);
    }
}
