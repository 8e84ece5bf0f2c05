//! A program written against the first release still compiles, and gets the same things.

#![allow(deprecated)]

use gunbai::ledger::{Breach, Cup, Rig};
use gunbai::referee::{MOST_PLAYERS, Referee, Request};
use gunbai::rules::Registry;
use gunbai::rules::dice::Quick;
use gunbai::rules::kit::options;
use gunbai::rules::kit::scenario::Source;
use gunbai::rules::seam::{Fault, Joining, Place, Rules, Seat, SideId, Sight, Step, Viewer};
use gunbai::rules::tsuke::Tsuke;
use gunbai::store::posts::Address;
use gunbai::store::rooms::{Built, Wearer};
use gunbai::store::{Trouble, census, outbox};
use gunbai::table::Table;

type _Renamed =
    (Breach, Cup, Rig, Built, Wearer, Trouble, census::Backlog, outbox::Held, dyn Sight);

/// A caller may spawn any of these, which no signature says.
fn _futures_are_send(
    (referee, request, table): (&Referee, Request, &mut Table),
    (config, stop): (gunbai::discord::Config, tokio_util::sync::CancellationToken),
) {
    fn send(_: impl Send) {}
    send(gunbai::discord::run(config, referee.clone(), stop));
    send((referee.handle(request), referee.tick(&[]), referee.think(0), referee.rush()));
    send((referee.alert(0, Address::Channel, String::new(), false), referee.mended(0, "")));
    send((referee.layout(0), referee.open_post(0, ""), referee.peek(0)));
    send(table.say("", ""));
    send(table.wait(0));
}

#[test]
fn a_rule_set_is_played_by_its_released_names() {
    let source = Source::parse(Registry::standard().built_in("tsuke").unwrap().text).unwrap();
    let opened: Result<Tsuke, Vec<Fault>> = Tsuke::open(&source);
    let mut game = opened.unwrap();
    let joining =
        Joining { side: SideId(0), role: "leader".into(), player: "Ann".into(), name: None };
    game.join(Seat(0), &joining, &mut Step::unwatched(&mut Quick::new(0))).unwrap();
    assert!(matches!(game.place(Seat(0)), Some(Place { leads: true, .. })));
    assert_eq!(game.see(Viewer::Public), game.view(Viewer::Public));
    assert!(options::list(game.options()).contains(&("days".into(), "30".into())));
    assert_eq!(MOST_PLAYERS, 200);
}
