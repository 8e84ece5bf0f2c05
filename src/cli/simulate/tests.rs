use clap::Parser;

use super::*;
use crate::rules::computer::Played;
use crate::rules::seam::Outcome;

#[derive(Parser)]
struct Line {
    #[command(flatten)]
    args: SimulateArgs,
}

fn simulated(line: &str) -> Result<Summary> {
    simulate(&Line::try_parse_from(["simulate"].into_iter().chain(line.split(' ')))?.args)
}

fn timeless(line: &str) -> Tally {
    Tally { busy: Duration::ZERO, ..simulated(line).unwrap().tally }
}

#[test]
fn a_seed_gives_one_tally_on_any_number_of_cores() {
    let on = |cores: usize, seed: u64| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(cores).build().unwrap();
        pool.install(|| {
            timeless(&format!("--scenario gor-field --games 12 --players random --seed {seed}"))
        })
    };
    assert_eq!(on(1, 7), on(4, 7));
    assert_ne!(on(1, 7), on(1, 8));
}

#[test]
fn the_json_adds_up() {
    let json = simulated("--scenario gor-field --games 10").unwrap().json();
    let sum = |key: &str| {
        json[key].as_object().unwrap().values().map(|n| n.as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!((&json["games"], &json["finished"]), (&10.into(), &10.into()));
    assert_eq!((sum("wins") + json["draws"].as_u64().unwrap(), sum("endings")), (10, 10));
    assert!(json["orders"].as_u64().unwrap() > 10 && json["seconds"].is_f64());
}

#[test]
fn players_are_dealt_to_the_sides_in_the_order_named() {
    let names = simulated("--scenario gor-field --games 1").unwrap().names;
    for (first, second) in [(0, 1), (1, 0)] {
        let word = |side: usize| names[side].replace(' ', "-");
        let sides = format!("{},{}", word(first), word(second));
        let tally = timeless(&format!(
            "--scenario gor-field --games 10 --players greedy,random --sides {sides}"
        ));
        assert_eq!(tally.sides[&SideId(first as u8)], tally.strengths["greedy"]);
        assert!(tally.strengths["greedy"].won > tally.strengths["random"].won);
    }
}

#[test]
fn drawn_sides_meet_again_with_their_players_swapped() {
    let (greedy, random) = (Strength::Greedy, Strength::Random);
    let sides = (0..8).map(SideId).collect();
    let trial = Trial {
        games: 0,
        seed: 1,
        sides,
        at_once: Some(2),
        players: vec![greedy, random],
        swap: true,
        samples: 2,
    };
    let (first, second) = (trial.table(4), trial.table(5));
    assert_eq!((first.0.len(), &first.0), (2, &second.0));
    assert_eq!((first.1, second.1), (vec![greedy, random], vec![random, greedy]));
    assert_eq!(
        (0..200)
            .flat_map(|game| trial.table(game).0)
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        8
    );
}

#[test]
fn a_file_plays_like_the_built_in_that_it_copies() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.toml");
    let text = Registry::standard().built_in("gor-siege").unwrap().text;
    std::fs::write(&file, format!("\u{FEFF}{}", text.replace('\n', "\r\n"))).unwrap();
    let args =
        Line::parse_from(["simulate", "--games", "3", "--scenario", file.to_str().unwrap()]).args;
    let tally = Tally { busy: Duration::ZERO, ..simulate(&args).unwrap().tally };
    assert_eq!(tally, timeless("--scenario gor-siege --games 3"));
}

#[test]
fn bad_input_is_named() {
    for (line, told) in [
        ("--scenario gor-feild", "Did you mean gor-field?"),
        ("--scenario missing.toml", "missing.toml cannot be read"),
        ("--scenario gor-field --games 0", "--games"),
        ("--scenario gor-field --players gredy", "Did you mean greedy?"),
        ("--scenario gor-field --players greedy,random,search", "only 2 sides play"),
        ("--scenario gor-field --sides Atlantis", "no side called \"Atlantis\""),
        ("--scenario gor-field --at-once 3", "only 2 sides to draw from"),
        ("--scenario gor-field --option zeal", "name=value"),
        ("--scenario gor-field --option zeal=3", "no option called \"zeal\""),
    ] {
        let error = format!("{:#}", simulated(line).err().unwrap());
        assert!(error.contains(told), "{line}: {error}");
    }
}

#[test]
fn draws_shared_wins_and_endless_games_are_told_apart() {
    let game = |winners: Option<&[u8]>, rounds: u32| {
        let ended = |winners: &[u8]| Outcome {
            winners: winners.iter().copied().map(SideId).collect(),
            how: "time".into(),
            story: String::new(),
        };
        let played = Played { outcome: winners.map(ended), rounds, turns: rounds, orders: 5 };
        Tally::of(&played, &[SideId(0), SideId(1)], &[Strength::Greedy; 2], Duration::ZERO)
    };
    let games = [game(Some(&[1]), 2), game(Some(&[0, 1]), 3), game(Some(&[]), 10), game(None, 999)];
    let tally = games.into_iter().fold(Tally::default(), Tally::merged);
    assert_eq!((tally.games, tally.finished, tally.draws, tally.shared), (4, 3, 1, 1));
    assert_eq!(
        (tally.sides[&SideId(1)], tally.strengths["greedy"]),
        (Score { won: 2, played: 4 }, Score { won: 2, played: 4 })
    );
    assert_eq!(
        ([0, 50, 100].map(|at| tally.length(at)), tally.mean_length()),
        ([2, 3, 10].map(Some), Some(5.0))
    );
}

#[test]
fn a_game_of_single_turns_is_measured_in_rounds() {
    let report = |scenario: &str| {
        simulated(&format!("--scenario {scenario} --games 1")).unwrap().to_string()
    };
    assert!(report("skyrim-duel --option rounds=2").contains("Length: 2 rounds."));
    assert!(report("tsuke --option days=2").contains("Length: 2 days."));
}

#[test]
fn intervals_are_wilsons() {
    assert_eq!(Score { won: 50, played: 100 }.to_string(), " 50.0%  (40.4 to 59.6)");
    assert_eq!(Score { won: 0, played: 10 }.to_string(), "  0.0%  (0.0 to 27.8)");
}
