//! Why an order, a seat or an edit is refused, and what to do instead.

use super::{is_retitled, rank_word};
use crate::rules::gor::Gor;
use crate::rules::gor::check::Illegal;
use crate::rules::gor::state::{Rank, War};
use crate::rules::gor::view::View;
use crate::rules::kit::named::Named;
use crate::rules::seam::Refusal;
use crate::rules::skeleton::RefusalText;
use crate::text::code;
use crate::text::{count, either};

impl RefusalText for Gor {
    fn explain(view: &View, illegal: Illegal) -> Refusal {
        match illegal {
            Illegal::TooStrongToCapture => {
                let most = count(view.war.options.capture_at, "Blood Point");
                Refusal::rule("G23", format!("Only a squad of {most} or fewer can be captured."))
            }
            Illegal::TargetInRear if is_retitled(&view.war, Rank::Ubar) => {
                Refusal::rule("G9", "An Ubar cannot be attacked before leaving the rear.")
            }
            other => other.into(),
        }
    }
}

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Self {
        let (rule, why) = rule_and_reason(illegal);
        Self::rule(rule, why)
    }
}

fn rule_and_reason(illegal: Illegal) -> (&'static str, &'static str) {
    match illegal {
        Illegal::NotStarted => ("G4", "The muster opens when the GM starts the campaign."),
        Illegal::WarOver => ("G28", "The war is over."),
        Illegal::NoSquad => ("G1", "You lead no squad. Join a side first."),
        Illegal::Retreated => ("G19", "You have retreated, and cannot return to this battle."),
        Illegal::Captured => ("G25", "You are a prisoner, and give no orders until you are freed."),
        Illegal::Destroyed => ("G14", "Your squad is destroyed."),
        Illegal::Scattered => ("G5", "Your squad is scattered, and you lead no other in this war."),

        Illegal::StillMustering => ("G4", "The battle begins when the muster closes."),
        Illegal::ArmIsFixed => ("G3", "A squad chooses its arm in the muster, and keeps it."),
        Illegal::UbarIsInfantry => ("G3", "The Ubar's squad is infantry."),
        Illegal::NoCavalryLeft => (
            "G3",
            "Your side has all the cavalry that it may have: a third of its squads, rounded up.",
        ),
        Illegal::OnlyUbarLists => ("G4", "Only the Ubar lists the city's citizens."),
        Illegal::TooLateToList => ("G4", "Citizens are listed in the muster, which is over."),
        Illegal::ReserveSettled => ("G4", "The GM has settled your reserve."),
        Illegal::ReserveTooLarge => ("G4", "A reserve is at most 100,000 Blood Points."),
        Illegal::OnlyUbarObjects => ("G4", "Only the Ubar can object to the enemy's list."),
        Illegal::TooLateToObject => ("G4", "The time to object ended with the first round."),
        Illegal::NothingToObjectTo => ("G4", "No enemy list is open to objection."),
        Illegal::OnlyGmSettles => ("G4", "Only the GM settles a reserve."),

        Illegal::AlreadyThere => ("G7", "You are there already. Rest, to hold it."),
        Illegal::NoWayBackToRear => {
            ("G7", "Nobody goes back to the rear. To leave the battle, retreat.")
        }
        Illegal::LineComesFirst => ("G7", "From the rear, the first step is to the line."),
        Illegal::FieldClosed => ("G15", "Nobody takes the field while the walls stand."),
        Illegal::NoWallsToMan => ("G16", "No walls stand in this battle."),
        Illegal::OnlyDefendingArchers => ("G16", "Only the defenders' archers go on the walls."),

        Illegal::OwnSide => ("G11", "That squad is on your own side."),
        Illegal::TargetGone => ("G11", "That squad is no longer in the battle."),
        Illegal::TargetInRear => ("G9", "An Ubar cannot be attacked until he has left the rear."),
        Illegal::AttackFromRear => {
            ("G9", "You must leave the rear to attack. Move to the line first.")
        }
        Illegal::OutOfReach => {
            ("G11", "That squad is out of reach: you must be in the same place. Move first.")
        }
        Illegal::OutOfBowshot => {
            ("G11", "Archers shoot from a line into the field, or from the field into a line.")
        }
        Illegal::NoWallsToAttack => ("G15", "No walls stand in this battle."),
        Illegal::OwnWalls => ("G15", "Those are your own walls."),
        Illegal::OnlyArchersInSiege => {
            ("G15", "While the walls stand, only archers can attack a squad.")
        }
        Illegal::NotOnWalls => {
            ("G16", "Defenders shoot only from the walls. Move to the wall first.")
        }
        Illegal::TargetBehindWalls => {
            ("G15", "Nobody inside can be attacked while the walls stand.")
        }

        Illegal::CannotMount => ("G13", "Only cavalry in a battle can mount or dismount."),
        Illegal::OnlyUbarBlocks => ("G19", "Only the Ubar decides who may retreat freely."),
        Illegal::UbarCannotDefect => ("G22", "An Ubar cannot defect."),
        Illegal::TooStrongToCapture => {
            ("G23", "That squad has too many Blood Points to be captured.")
        }
        Illegal::AlreadyFacedCapture => {
            ("G23", "That squad has already faced its one capture in this battle.")
        }

        Illegal::InCamp => ("G26", "This is a camp turn. Rest, to return to camp."),
        Illegal::OnlyUbarReinforces => {
            ("G26", "Only the Ubar deals out the reserve. Rest, to receive your share.")
        }
        Illegal::NotInCamp => ("G26", "The reserve is dealt out between battles."),
        Illegal::ReserveEmpty => ("G26", "The reserve is empty."),
        Illegal::NotOwnSurvivor => {
            ("G26", "Only your own side's free survivors can be reinforced.")
        }
        Illegal::OverFullSize => ("G26", "A squad is refilled only up to its rank's size."),
        Illegal::ReserveTooSmall => ("G26", "The reserve does not have that much left to promise."),
        Illegal::OnlyWinnerJudges => {
            ("G25", "The winning Ubar judges prisoners, in the camp turn.")
        }
        Illegal::NotYourPrisoner => ("G25", "That squad is not your prisoner."),
        Illegal::OnlyWinnerNamesBattle => {
            ("G27", "The winning Ubar names the next battle, in the camp turn.")
        }
        Illegal::NoHomeland => ("G15", "This war has no homeland to besiege."),
    }
}

// Commands that cannot be parsed.

pub fn unknown_verb(verb: &str) -> Refusal {
    Refusal::unreadable(format!("This war has no order called {}.", code(verb)))
}

pub fn walls_are_not_a_squad() -> Refusal {
    Refusal::unreadable("The walls are not a squad. Name a squad.")
}

pub fn empty_stance() -> Refusal {
    Refusal::unreadable(format!("Say what to change, as in {}.", code("/gor stance repeat:true")))
}

pub fn no_citizens() -> Refusal {
    let example = code("/gor muster registered:2 civilian:3");
    Refusal::unreadable(format!(
        "Say how many citizens of each rank lead no squad, as in {example}."
    ))
}

// The lobby.

pub fn ubar_taken(war: &War, side: &str) -> Refusal {
    let others = Rank::ALL[1..].iter().map(|rank| rank_word(war, *rank));
    let why = format!("{side} has its Ubar. Join as {}.", either(others));
    Refusal::rule("G1", why)
}

pub fn no_ubar(side: &str) -> Refusal {
    let join = code(format!("/join side:{side} role:ubar"));
    let why = format!("{side} has no Ubar. Someone must {join}, or the GM can seat a computer.");
    Refusal::rule("G1", why)
}

pub fn no_second_squad() -> Refusal {
    Refusal::rule("G5", "A civilian whose squad has lost leads no other in this war.")
}

// The GM's edits.

pub fn ubar_keeps_his_side() -> Refusal {
    Refusal::rule("G22", "An Ubar cannot change sides.")
}

pub fn no_mounts() -> Refusal {
    Refusal::rule("G13", "Only cavalry have mounts.")
}

pub fn no_blood() -> Refusal {
    Refusal::rule("G14", "A squad with no Blood Points is destroyed. Set its blood first.")
}

pub fn only_civilians_scatter() -> Refusal {
    Refusal::rule("G5", "Only civilians scatter.")
}

pub fn no_walls_in_the_field() -> Refusal {
    Refusal::rule("G15", "A field battle has no walls.")
}

pub fn walls_cannot_rise() -> Refusal {
    Refusal::rule("G18", "The walls cannot rise again until all are on their own line.")
}

pub fn too_many_defeats() -> Refusal {
    Refusal::rule("G28", "That many defeats lose the war. End the campaign instead.")
}

pub fn execute_in_full(typed: &str) -> Refusal {
    Refusal::value("fate", typed, "release, hold, or execute in full")
}
