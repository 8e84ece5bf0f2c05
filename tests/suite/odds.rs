//! In each rule set, the chance that `/odds` shows is the one worked out on paper, and the one that
//! play gives.

use gunbai::rules::dice::FastRng;
use gunbai::rules::seam::{Actor, Command, Game, Seat, Step, Viewer, Window};

use crate::support::{play, root, table};

const TRIALS: u32 = 1_500;

/// A game as a script leaves it, with each person's seat.
struct Stage {
    game: Box<dyn Game>,
    people: Vec<(Seat, String)>,
}

impl Stage {
    async fn set(rules: &str, script: &str) -> Self {
        let mut table = table().await;
        table.folder = root().join("tests/scripts").join(rules);
        play(&mut table, script).await;
        let (game, people) = table.referee.peek(table.campaign().await.unwrap()).await.unwrap();
        Self { game, people }
    }

    fn piece(&self, name: &str) -> usize {
        self.game.pieces().iter().find(|piece| piece.name == name).expect(name).id
    }

    /// For pieces that people have named: the state holds only keys to their words.
    fn piece_with(&self, field: &str, value: &str) -> usize {
        let mut ids = self.game.pieces().into_iter().map(|piece| piece.id);
        ids.find(|id| self.game.field(*id, field).is_some_and(|found| found == value)).expect(value)
    }

    /// Gives an order over and over, closes `closes` windows after it, and counts how often these
    /// fields come about.
    fn comes_about(
        &self,
        chance: f64,
        (who, command): (&str, Command),
        closes: usize,
        fields: &[(usize, &str, &str)],
    ) {
        let seat = self.people.iter().find(|(_, name)| name == who).unwrap().0;
        let order = self.game.sight(Viewer::Seat(seat)).read(&command).unwrap().order;
        let mut dice = FastRng::new(1);
        let step = &mut Step::unwatched(&mut dice);
        let trial = |_: &u32| {
            let mut game = self.game.copy();
            game.apply(Actor::Seat(seat), &order, step).unwrap();
            for _ in 0..closes {
                let window = game.windows().into_iter().min_by_key(Window::is_turn).unwrap();
                game.close(window.id, step);
            }
            fields.iter().all(|(piece, field, value)| game.field(*piece, field).unwrap() == *value)
        };
        let share = (0..TRIALS).filter(trial).count() as f64 / f64::from(TRIALS);
        let error = (chance * (1.0 - chance) / f64::from(TRIALS)).sqrt();
        assert!(
            (share - chance).abs() < 3.5 * error,
            "{fields:?} came about {share} of the time, not {chance}"
        );
    }
}

#[tokio::test]
async fn a_beaten_leader_is_captured_one_time_in_nine() {
    let script = "
        gm: /campaign create file:ford.toml
        ann: /join side:Prince role:leader
        bob: /join side:Lord role:leader
        gm: /campaign start
        gm: /gm edit piece:Prince Yotaro field:at value:Ford
        gm: /gm edit piece:Prince Yotaro field:troops value:3
        bob: /odds target:Ford
        expect bob sees 11.1%
        mark
        bob: /attack target:Ford
        expect bob sees 11.1%";
    let stage = Stage::set("tsuke", script).await;
    let attack = ("bob", Command::new("attack").with("target", "Ford"));
    stage.comes_about(
        1.0 / 9.0,
        attack,
        1,
        &[(stage.piece("Prince Yotaro"), "status", "captured")],
    );
}

#[tokio::test]
async fn a_clash_of_three_against_three_is_won_four_times_in_nine() {
    let script = "
        gm: /campaign create file:three.toml
        ann: /join side:Lion role:daimyo
        wes: /join side:Lion role:warlord
        bob: /join side:Scorpion role:daimyo
        zed: /join side:Scorpion role:warlord
        gm: /campaign start
        ann: 1 Akodo
        bob: 1 Shosuro
        gm: /gm close
        ann: 1 move Shosuro
        gm: /gm close
        zed: /rokugan truce
        dice 17 4
        wes: /battle
        gm: /gm edit piece:Lion 1 field:force value:3
        gm: /gm edit piece:Scorpion 1 field:force value:3
        wes: /odds
        expect wes sees 44.4%";
    let stage = Stage::set("rokugan", script).await;
    let attack = ("wes", Command::new("attack").with("target", "Scorpion 1"));
    let won = [
        (stage.piece("Scorpion 1"), "status", "defeated"),
        (stage.piece("Lion 1"), "status", "free"),
    ];
    stage.comes_about(4.0 / 9.0, attack, 1, &won);
}

#[tokio::test]
async fn a_squad_retreats_and_is_captured_as_often_as_its_dice_say() {
    let script = "
        gm: /campaign create file:field.toml
        ann: /join side:Ar role:ubar
        amy: /join side:Ar role:registered
        bob: /join side:Cos role:ubar
        ben: /join side:Cos role:unregistered
        gm: /campaign start
        gm: /gm close
        amy: /move to:field
        ben: /move to:field
        gm: /gm close
        gm: /gm edit piece:ben field:blood value:5
        amy: /odds
        expect amy sees 54.3%
        expect amy sees 51.4%";
    let stage = Stage::set("gor", script).await;
    let (amy, ben) = (stage.piece_with("blood", "30"), stage.piece_with("blood", "5"));
    stage.comes_about(
        170_500.0 / 331_776.0,
        ("amy", Command::new("retreat")),
        1,
        &[(amy, "status", "retreated")],
    );
    let capture = ("amy", Command::new("capture").with("target", "4"));
    stage.comes_about(275.0 / 506.0, capture, 1, &[(ben, "status", "captured")]);
}

#[tokio::test]
async fn two_sectors_take_a_third_181_times_in_216() {
    let script = "
        gm: /campaign create file:vale.toml
        ann: /join side:Winterhold
        ann: /skyrim talent number:4
        bob: /join side:Eastmarch
        bob: /skyrim talent number:4
        dice 6 4
        gm: /campaign start
        gm: /gm edit piece:C3 field:owner value:Winterhold
        gm: /gm edit piece:C4 field:owner value:Winterhold
        gm: /gm edit piece:D3 field:owner value:Eastmarch
        ann: /odds target:D3
        expect ann sees 83.8%";
    let stage = Stage::set("skyrim", script).await;
    let attack = ("ann", Command::new("attack").with("target", "D3"));
    stage.comes_about(181.0 / 216.0, attack, 1, &[(stage.piece("D3"), "owner", "Winterhold")]);
}

#[tokio::test]
async fn a_volley_and_a_rally_succeed_as_often_as_their_checks_say() {
    let script = "
        gm: /campaign create file:drill.toml
        ann: /join side:England
        bob: /join side:France
        cards 6C 6D 7C 7D 8C 8D
        gm: /campaign start
        ann: /medieval army file:english.csv
        bob: /medieval army file:french.csv
        dice 5 5
        cards 9C 9D 9H 9S 10C  10D 10H 10S
        gm: /gm close
        gm: /gm edit piece:Archers field:at value:C5
        gm: /gm edit piece:Genoese field:at value:C8
        gm: /gm edit piece:Genoese field:stands value:1
        gm: /gm edit piece:Hobilars field:at value:R8
        gm: /gm edit piece:Hobilars field:status value:disordered
        ann: /odds unit:Archers target:Genoese
        expect ann sees 34.5%
        ann: /odds unit:Hobilars
        expect ann sees 60.0%";
    let stage = Stage::set("medieval", script).await;
    // Two hits or more, from six dice that each hit one time in five.
    let volley = ("ann", Command::new("attack").with("unit", "Archers").with("target", "Genoese"));
    stage.comes_about(
        5385.0 / 15_625.0,
        volley,
        0,
        &[(stage.piece_with("at", "C8"), "stands", "0")],
    );
    let rally = ("ann", Command::new("rest").with("unit", "Hobilars"));
    stage.comes_about(0.6, rally, 0, &[(stage.piece_with("at", "R8"), "status", "steady")]);
}
