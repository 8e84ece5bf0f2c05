//! A sixth rule set, to prove the seam and to show the way in docs/architecture.md.
//!
//! Each day two sides secretly bid from a purse. The higher bid, after a d2 is added, wins a point.

use gunbai::rules::Registry;
use gunbai::rules::dice::FastRng;
use gunbai::rules::kit::scenario::Source;
use gunbai::rules::seam::*;
use gunbai::terminal::{SCRIPT_START, Table, run_script};
use serde::{Deserialize, Serialize};

use crate::support::{War, block_on, play};

const SIDES: [&str; 2] = ["East", "West"];
const SCENARIO: &str = "name = \"The Auction\"\nrules = \"auction\"\n[options]\ndays = 30";
/// As a bid or as the number of days, it sets off a bug that a script must notice.
const CRASH: u32 = 666;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    days: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Auction {
    options: Options,
    day: u32,
    seats: [Option<Seat>; 2],
    points: [u32; 2],
    /// The only secret.
    bids: [Option<u32>; 2],
}

#[derive(Debug, PartialEq)]
struct View {
    side: Option<usize>,
    known: Auction,
}

impl Auction {
    fn side_of(&self, seat: Seat) -> Option<usize> {
        self.seats.iter().position(|held| *held == Some(seat))
    }
}

impl Rules for Auction {
    const INFO: &'static Info = &Info {
        name: "auction",
        about: "Secret bids",
        version: 1,
        rulebook: "# auction\n## Bids\n- **A1** The higher bid wins a point.",
        primer: "Bid with `/auction bid`.",
        scenarios: &[BuiltIn { name: "auction", about: "Thirty days of bids", text: SCENARIO }],
        roles: &["bidder"],
        turn_word: "Day",
        default_turn: "24h",
        shared: &[],
        verbs: &[Verb::new(
            Who::Player,
            "bid",
            "Bid 0 to 3",
            &[Param::required(Kind::Number, "gold", "How much")],
        )],
        calculators: &[],
    };
    type View = View;
    type Order = u32;
    type Options = Options;
    type Piece = usize;

    fn open(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct File {
            options: Options,
        }
        Ok(Self { options: source.read::<File>()?.options, ..Self::default() })
    }
    fn summary(&self) -> Vec<String> {
        vec![format!("{} days of bids.", self.options.days)]
    }
    fn options(&self) -> &Options {
        &self.options
    }
    fn set_options(&mut self, options: Options) -> Result<(), Refusal> {
        self.options = options;
        Ok(())
    }
    fn sides(&self) -> Vec<Side> {
        let open = |seat: Option<Seat>| if seat.is_none() { vec!["bidder"] } else { vec![] };
        (0..2)
            .map(|i| Side {
                name: SIDES[i].into(),
                aliases: &[],
                colour: 0,
                open_roles: open(self.seats[i]),
            })
            .collect()
    }
    fn join(&mut self, seat: Seat, joining: &Joining, _: &mut Step) -> Result<(), Refusal> {
        self.seats[joining.side.index()]
            .replace(seat)
            .map_or(Ok(()), |_| Err(Refusal::not_now("That side is taken.")))
    }
    fn leave(&mut self, seat: Seat) {
        self.seats = self.seats.map(|held| held.filter(|held| *held != seat));
    }
    fn place(&self, seat: Seat) -> Option<SeatInfo> {
        let side = self.side_of(seat)?;
        Some(SeatInfo {
            side: SideId(side as u8),
            role: "bidder",
            title: SIDES[side].into(),
            leads: true,
            badge: None,
        })
    }
    fn start(&mut self, _: &mut Step) -> Result<(), Refusal> {
        self.day = 1;
        if self.seats.contains(&None) {
            Err(Refusal::not_now("Each side needs a bidder."))
        } else {
            Ok(())
        }
    }
    fn rooms(&self) -> Vec<Room> {
        Vec::new()
    }

    fn turn(&self) -> u32 {
        self.day
    }
    fn windows(&self) -> Vec<Window> {
        vec![Window::turn(
            WindowId::new("day", self.day),
            self.seats.into_iter().flatten().collect(),
            "Silence bids 0.",
        )]
    }
    fn apply(&mut self, by: Actor, bid: &u32, _: &mut Step) {
        if let Some(side) = self.seats.iter().position(|seat| seat.map(Actor::Seat) == Some(by)) {
            self.bids[side] = Some(*bid);
        }
    }
    fn close(&mut self, _: WindowId, step: &mut Step) {
        assert_ne!(self.options.days, CRASH, "a bug in a close");
        let [east, west] = [0, 1]
            .map(|side| self.bids[side].take().unwrap_or(0) + step.roll(2, "bid", side as u32));
        self.points[usize::from(west > east)] += u32::from(east != west);
        step.note(Audience::All, || format!("East {east}, West {west}."));
        self.day += 1;
    }
    fn has_orders(&self, seat: Seat) -> bool {
        self.side_of(seat).is_some_and(|side| self.bids[side].is_some())
    }
    fn concede(&mut self, side: SideId, _: &mut Step) {
        self.points[1 - side.index()] = self.points[side.index()] + 1;
        self.options.days = 0;
    }
    fn outcome(&self) -> Option<Outcome> {
        let winners = (0..2)
            .filter(|side| self.points[*side] > self.points[1 - side])
            .map(|side| SideId(side as u8));
        (self.day > self.options.days).then(|| Outcome {
            winners: winners.collect(),
            how: "points".into(),
            story: "Sold.".into(),
        })
    }

    fn pieces(&self) -> Vec<Piece<usize>> {
        (0..2).map(|id| Piece { name: SIDES[id].into(), id, fields: &["points"] }).collect()
    }
    fn field(&self, side: usize, _: &str) -> String {
        self.points[side].to_string()
    }
    fn edit(&mut self, side: usize, field: &str, value: &str, _: &mut Step) -> Result<(), Refusal> {
        self.points[side] = Command::parse_number(field, value)?;
        Ok(())
    }

    fn view(&self, viewer: Viewer) -> View {
        let side = self.seats.iter().position(|seat| seat.map(Viewer::Seat) == Some(viewer));
        let bids =
            [0, 1].map(|of| self.bids[of].filter(|_| side == Some(of) || viewer == Viewer::Gm));
        View { side, known: Self { bids, ..self.clone() } }
    }
    fn read(_: &View, command: &Command) -> Result<u32, Refusal> {
        assert_ne!(command.number("gold")?, Some(CRASH), "a bug in reading an order");
        command
            .number("gold")?
            .filter(|gold| *gold <= 3)
            .ok_or_else(|| Refusal::rule("A1", "Bid 0 to 3."))
    }
    fn receipt(_: &View, bid: &u32) -> String {
        format!("You bid {bid}.")
    }
    fn orders(view: &View) -> Vec<u32> {
        (0..=3).filter(|_| view.side.is_some() && view.known.day > 0).collect()
    }
    fn label(_: &View, bid: &u32) -> Label {
        Label::button(format!("Bid {bid}"))
    }
    fn given(view: &View) -> Vec<Given<u32>> {
        view.known
            .bids
            .into_iter()
            .flatten()
            .map(|bid| Given { text: format!("A bid of {bid}"), cancel: None })
            .collect()
    }
    fn suggest(_: &View, _: &Command, _: &str) -> Vec<String> {
        Vec::new()
    }
    fn status(view: &View) -> Vec<Card> {
        vec![Card::new("Points").lines(Self::brief(view))]
    }
    fn brief(view: &View) -> Vec<String> {
        vec![format!("East has {}, West {}.", view.known.points[0], view.known.points[1])]
    }
    fn map(view: &View, _: Option<&str>) -> Result<Drawing, Refusal> {
        let svg = "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'/>".into();
        Ok(Drawing { svg, caption: Self::brief(view).concat() })
    }
    fn odds(_: &View, _: &Command) -> Result<Card, Refusal> {
        Ok(Card::note("Equal bids tie half the time."))
    }

    fn lineup(&self) -> Vec<(SideId, &'static str)> {
        vec![(SideId(0), "bidder"), (SideId(1), "bidder")]
    }
    fn greedy(view: &View, _: &mut FastRng) -> Option<u32> {
        view.known.bids[view.side?].is_none().then_some(3)
    }
    fn alternatives(view: &View, _: &u32, _: &mut FastRng) -> Vec<u32> {
        Self::orders(view)
    }
    fn guess(view: &View, rng: &mut FastRng) -> Self {
        let bids = [0, 1].map(|of| {
            if view.side == Some(of) { view.known.bids[of] } else { Some(rng.below(4) as u32) }
        });
        Self { bids, ..view.known.clone() }
    }
    fn score(&self, side: SideId) -> f64 {
        f64::from(self.points[side.index()] + 1) / f64::from(self.points[0] + self.points[1] + 2)
    }
}

fn registry() -> Registry {
    let mut registry = Registry::default();
    registry.add::<Auction>();
    registry
}

#[tokio::test]
async fn one_line_of_registration_gives_it_the_whole_referee() {
    let mut table = Table::new(registry(), SCRIPT_START, 0).await.unwrap();
    let script = "
        gm: /campaign create scenario:auction
        gm: /campaign option name:days value:2
        ann: /join side:East
        gm: /gm computer side:West
        gm: /campaign start
        ann: bid 9
        expect refused A1
        ann clicks Bid 3
        dice 2 1
        ann: /ready
        expect East.points = 1
        ann: /rules topic:A1
        expect ann sees The higher bid
        ann: /auction bid gold:3
        dice 1 1
        wait 24h
        expect campaign.winner = East";
    play(&mut table, script).await;
}

#[tokio::test]
async fn a_crash_fails_a_script_even_where_a_refusal_is_expected() {
    for (days, crashing) in [(2, "ann: bid 666\nexpect refused"), (CRASH, "wait 24h")] {
        let mut table = Table::new(registry(), SCRIPT_START, 0).await.unwrap();
        let script = format!(
            "gm: /campaign create scenario:auction
            gm: /campaign option name:days value:{days}
            ann: /join side:East
            bob: /join side:West
            gm: /campaign start
            {crashing}"
        );
        let error = run_script(&mut table, &script, async |_, _| {}).await.unwrap_err();
        assert!(error.line == 6 && error.what.starts_with("the bot crashed"), "{error}");
    }
}

#[test]
fn it_passes_the_tests_that_every_rule_set_shares() {
    crate::laws::hold(&registry(), SCENARIO);
    let differed = block_on(async {
        let table = Table::new(registry(), SCRIPT_START, 0).await.unwrap();
        crate::secrecy::compare(War::start(table, "auction", "ann", 0).await, "auction").await
    });
    assert!(differed > 0);
}
