//! The orders on offer, and the names that autocomplete suggests.
//!
//! This file only lists candidates, the likeliest first, and leaves out choices that are already on
//! the sheet. `check` decides which of them are legal.

use super::Gor;
use super::check::{is_legal, reaches};
use super::order::{Action, Fate, Order, Stance};
use super::state::{
    Arm, BattleKind, Citizens, City, Claim, Phase, SIDES, SquadId, Status, Target, WALLS, War, Zone,
};
use super::text::orders::MUSTER_FORM;
use super::view::View;
use crate::rules::kit::named::Named;
use crate::rules::seam::{self, Command, MenuEntry, Offer};
use crate::rules::skeleton::Offers;

impl Offers for Gor {
    fn legal_orders(view: &View) -> Vec<Order> {
        let mut orders = match view.active_squad() {
            Some(me) => squad_orders(view, me),
            None => settlements(&view.war),
        };
        orders.retain(|order| is_legal(view, *order));
        orders
    }

    fn offer(view: &View, order: Order) -> Offer<Order> {
        let offer = Offer::new(order);
        let offer = if let Some(me) = view.me { offer.piece(view.name(me)) } else { offer };
        let piece = |target| seam::Target::Piece(target_name(view, target));
        let squad = |id| piece(Target::Squad(id));
        let word = |word: &str| seam::Target::Word(word.to_owned());
        match order {
            Order::Act(Action::Hold) => offer.verb("rest"),
            Order::Act(Action::Move(to)) => {
                offer.verb("move").target(seam::Target::Place(to.name().to_owned()))
            }
            Order::Act(Action::Attack(target)) => offer.verb("attack").target(piece(target)),
            Order::Act(Action::Capture(id)) => offer.verb("capture").target(squad(id)),
            Order::Act(Action::Retreat) => offer.verb("retreat"),
            Order::Act(Action::Surrender) => offer.verb("surrender"),
            Order::Act(Action::Defect) => offer.verb("defect"),
            Order::Stance(_) => offer.verb("stance"),
            Order::Arm(arm) => offer.verb("arm").target(word(arm.name())),
            Order::List(_) => offer.verb("muster"),
            Order::Object => offer.verb("object"),
            Order::Settle { side, .. } => {
                offer.verb("settle").target(word(view.war.side_name(side)))
            }
            Order::Reinforce { squad: id, .. } => offer.verb("reinforce").target(squad(id)),
            Order::Share(true) => offer.verb("reinforce"),
            Order::Prisoner { squad: id, .. } => offer.verb("prisoner").target(squad(id)),
            Order::Battle(kind) => offer.verb("battle").target(word(kind.name())),
            Order::Cancel | Order::Share(false) => offer,
        }
    }

    /// Taking back a round's order is listed with the rest, and so needs no row of its own.
    fn menu(view: &View) -> Vec<MenuEntry<Order>> {
        let mut orders = Self::legal_orders(view);
        let has_order = view.war.phase == Phase::Battle && view.sheet.action.is_some();
        orders.extend((has_order && is_legal(view, Order::Cancel)).then_some(Order::Cancel));
        orders.into_iter().map(MenuEntry::Order).collect()
    }

    fn forms(view: &View) -> Vec<(&'static str, &'static str)> {
        if is_legal(view, Order::List(Citizens::default())) {
            vec![("muster", MUSTER_FORM)]
        } else {
            Vec::new()
        }
    }

    /// Asks `check`, and not the offers, since a choice that is on the sheet may be typed again.
    fn suggest(view: &View, command: &Command, option: &str) -> Vec<String> {
        let war = &*view.war;
        let squads = |fits: &dyn Fn(SquadId) -> bool| {
            war.ids().filter(|id| fits(*id)).map(|id| view.name(id).to_owned()).collect()
        };
        let legal = |order| is_legal(view, order);
        match (command.verb.as_str(), option) {
            ("move", "to") => Zone::names(|to| legal(Order::Act(Action::Move(to)))),
            ("arm", "as") => Arm::names(|arm| legal(Order::Arm(arm))),
            ("battle", "target") => BattleKind::names(|kind| legal(Order::Battle(kind))),
            ("attack", "target") => {
                let targets = war.ids().map(Target::Squad).chain([Target::Walls]);
                let targets = targets.filter(|target| legal(Order::Act(Action::Attack(*target))));
                targets.map(|target| target_name(view, target)).collect()
            }
            ("capture", "target") => squads(&|id| legal(Order::Act(Action::Capture(id)))),
            ("reinforce", "target") => {
                squads(&|squad| legal(Order::Reinforce { squad, points: 1 }))
            }
            ("prisoner", "target") => {
                squads(&|squad| legal(Order::Prisoner { squad, fate: Fate::Hold }))
            }
            (_, "fate") => Fate::names(|_| true),
            (_, "side") => SIDES.map(|side| war.side_name(side).to_owned()).into(),
            // The options of `/odds` and `/map`.
            (_, "target" | "unit" | "near") => squads(&|id| war[id].status == Status::Fighting),
            _ => Vec::new(),
        }
    }
}

fn target_name(view: &View, target: Target) -> String {
    match target {
        Target::Squad(id) => view.name(id).to_owned(),
        Target::Walls => WALLS.to_owned(),
    }
}

/// G4: the GM upholds a disputed list, or the objection.
fn settlements(war: &War) -> Vec<Order> {
    let mut orders = Vec::new();
    for side in SIDES {
        if let City { claim: Claim::Disputed(listed), reserve, .. } = *war.city(side) {
            orders.extend([listed, reserve].map(|reserve| Order::Settle { side, reserve }));
        }
    }
    orders.dedup();
    orders
}

fn squad_orders(view: &View, me: SquadId) -> Vec<Order> {
    let mut orders = Vec::new();
    // An Ubar has only one arm, and so no choice.
    if !view.war[me].is_ubar() {
        orders.extend(other_than(view.sheet.arm).map(Order::Arm));
    }
    match view.war.phase {
        Phase::Muster => orders.push(muster_order(view)),
        Phase::Battle => add_battle_orders(view, me, &mut orders),
        Phase::Camp { .. } => add_camp_orders(view, me, &mut orders),
        Phase::Lobby | Phase::Over => {}
    }
    orders.push(Order::Object);
    orders
}

/// Every value but the one that is chosen already.
fn other_than<T: Named>(chosen: Option<T>) -> impl Iterator<Item = T> {
    T::ALL.iter().copied().filter(move |value| Some(*value) != chosen)
}

/// G16: a posting to the walls, or the order that takes it back.
fn muster_order(view: &View) -> Order {
    let posting = Action::Move(Zone::Wall);
    if view.sheet.action == Some(posting) { Order::Cancel } else { Order::Act(posting) }
}

fn add_battle_orders(view: &View, me: SquadId, orders: &mut Vec<Order>) {
    let war = &*view.war;
    let mut enemies: Vec<_> = war.ids().filter(|id| reaches(war, me, *id)).collect();
    enemies.sort_by_key(|id| war[*id].blood);
    let targets = enemies.iter().copied().map(Target::Squad).chain([Target::Walls]);
    let captures = enemies.iter().copied().map(Action::Capture);
    // A crossing squad that halts in the field simply holds.
    let zones = [Zone::Wall, Zone::Field, Zone::EnemyLine, Zone::Line];
    let moves = zones.into_iter().filter(|to| *to != war[me].zone).map(Action::Move);
    let others = [Action::Hold, Action::Retreat, Action::Surrender, Action::Defect];
    let actions = targets.map(Action::Attack).chain(captures).chain(moves).chain(others);
    orders.extend(actions.map(Order::Act));
    let toggles = [
        Stance { repeat: Some(!view.sheet.repeat), ..Stance::UNCHANGED },
        Stance { block: Some(view.sheet.lets_go), ..Stance::UNCHANGED },
        Stance { mounted: Some(war[me].record.dismounted), ..Stance::UNCHANGED },
    ];
    orders.extend(toggles.map(Order::Stance));
}

fn add_camp_orders(view: &View, me: SquadId, orders: &mut Vec<Order>) {
    let (war, sheet) = (&*view.war, &view.sheet);
    // G26: only the Ubar is in camp already.
    if !war[me].is_ubar() {
        orders.extend(sheet.action.is_none().then_some(Order::Act(Action::Hold)));
        return;
    }
    let needs_blood = |id: SquadId| war[id].is_free() && war.missing_blood(&war[id]) > 0;
    if !sheet.shares && war.squads_of(war[me].side).any(needs_blood) {
        orders.push(Order::Share(true));
    }
    orders.extend(other_than(sheet.battle).map(Order::Battle));
    for squad in war.ids() {
        let points = view.spare_for(squad);
        if points > 0 && points != sheet.promised_to(squad) {
            orders.push(Order::Reinforce { squad, points });
        }
        let fates = other_than(Some(sheet.fate_of(squad)));
        orders.extend(fates.map(|fate| Order::Prisoner { squad, fate }));
    }
}
