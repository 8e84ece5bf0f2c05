use super::started;
use crate::rules::dice::FastRng;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::check::Illegal;
use crate::rules::medieval::check::army_list::ListRule;
use crate::rules::medieval::order::{Action, Call, Mark, Order};
use crate::rules::medieval::scenario::ready_made;
use crate::rules::medieval::state::{
    CommandKind, Formation, Ground, Restriction, SOUTH, Shape, Status, UnitId, enemy_of,
};
use crate::rules::medieval::view::View;
use crate::rules::seam::{Rules, Seat, Step, Viewer};
use crate::rules::skeleton::Check;

/// The view of the Warlord whose go it is, with one of his units and one of the enemy's.
fn first_go(ground: Ground) -> (View, UnitId, UnitId) {
    let dice = &mut FastRng::new(1);
    let mut game = started(ground, dice);
    game.close(game.windows()[0].id, &mut Step::unwatched(dice));
    let view = game.view(Viewer::Seat(Seat(game.board.active.0.into())));
    let own = view.own_units().next().unwrap();
    (view, own, UnitId { side: enemy_of(own.side), n: 0 })
}

fn assert_illegal(view: &View, cases: impl IntoIterator<Item = (Order, Illegal)>) {
    for (order, why) in cases {
        assert_eq!(Medieval::check(view, &order), Err(why), "{order:?}");
    }
}

#[test]
fn commands_that_cannot_be_typed_are_checked_too() {
    let (mut view, own, foe) = first_go(Ground::Grid);
    view.board[UnitId { n: 1, ..foe }].stands = 0;
    view.board[UnitId { n: 1, ..foe }].status = Status::Destroyed;
    let (gone, who) = (UnitId { n: 1, ..foe }, view.board.commander(own));
    let command = |unit, action| Order::Command { unit, action, by: None };
    let too_wide = Action::Form(Formation { shape: Shape::Line, width: 99 }, view.board[own].at);
    assert_illegal(
        &view,
        [
            (command(foe, Action::Hold), Illegal::NotOwnSide),
            (command(own, Action::Charge(own)), Illegal::NotAnEnemy),
            (command(own, Action::Charge(gone)), Illegal::Unit(gone, Restriction::OffTable)),
            (command(own, Action::Shoot(foe, Some(foe))), Illegal::NamedTwice(foe)),
            (command(own, Action::Declare(CommandKind::Manoeuvre)), Illegal::TableOnly),
            (command(own, too_wide), Illegal::Unit(own, Restriction::UnsoundFormation)),
            (Order::Advance { units: vec![own, own], squares: 1 }, Illegal::NamedTwice(own)),
            (Order::Ride { who, unit: foe, leading: true }, Illegal::RideOutsideLine(who)),
        ],
    );
}

#[test]
fn calls_that_cannot_be_typed_are_checked_too() {
    let (view, own, _) = first_go(Ground::Table);
    let who = view.board.commander(own);
    let calls = [
        (Call::Draw(0), Illegal::Amount { option: "cards", given: 0, max: 10 }),
        (
            Call::Check { number: 9, dice: 99 },
            Illegal::Amount { option: "dice", given: 99, max: 24 },
        ),
        (Call::Loss { unit: own, stands: 1, by: Some(own) }, Illegal::NotAnEnemy),
        (Call::Unit(own, Mark::Dead), Illegal::MarkDoesNotFit(Mark::Dead)),
        (Call::Person(who, Mark::Apart), Illegal::MarkDoesNotFit(Mark::Apart)),
        (Call::Side(own.side, Mark::Steady), Illegal::MarkDoesNotFit(Mark::Steady)),
    ];
    assert_illegal(&view, calls.map(|(call, why)| (Order::Umpire(call), why)));
    assert_illegal(
        &view,
        [(Order::Command { unit: own, action: Action::Hold, by: None }, Illegal::GridOnly)],
    );
}

#[test]
fn a_list_is_checked_wherever_it_came_from() {
    let game = started(Ground::Grid, &mut FastRng::new(1));
    let view = game.view(Viewer::Seat(Seat(0)));
    let mut list = ready_made::army(&game.board.scenario, SOUTH, view.terms(SOUTH));
    assert_eq!(Medieval::check(&view, &Order::Buy(list.clone(), Vec::new())), Ok(()));
    list.units[0].commander = 9;
    let Err(Illegal::BadList(broken)) = Medieval::check(&view, &Order::Buy(list, Vec::new()))
    else {
        panic!("a unit with no commander was accepted");
    };
    assert!(broken.iter().any(|violation| violation.rule == ListRule::Malformed));
}
