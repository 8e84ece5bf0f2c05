mod legality;
mod limits;
mod lists;
mod maps;
mod menus;
mod play;
mod scenarios;
mod telling;

use super::Medieval;
use super::info::ROSES;
use super::state::{Ground, Options};
use crate::rules::dice::FastRng;
use crate::rules::seam::{Diagnostic, Joining, Rules, Seat, SideId, Source, Step};

fn open(text: &str) -> Result<Medieval, Vec<Diagnostic>> {
    Medieval::open(&Source::parse(text)?)
}

fn roses() -> Medieval {
    open(ROSES).unwrap()
}

fn started(ground: Ground, dice: &mut FastRng) -> Medieval {
    let mut game = roses();
    game.set_options(Options { ground, points: 30, hits_per_stand: 1, ..Options::default() })
        .unwrap();
    for (seat, side, role) in [(0, 0, "warlord"), (1, 1, "warlord"), (2, 0, "leader")] {
        let joining =
            Joining { side: SideId(side), role: role.into(), player: "P".into(), name: None };
        game.join(Seat(seat), &joining, &mut Step::unwatched(dice)).unwrap();
    }
    game.start(&mut Step::unwatched(dice)).unwrap();
    game
}

#[test]
fn offers_are_legal() {
    crate::rules::skeleton::laws::offers_are_legal::<Medieval>();
}
