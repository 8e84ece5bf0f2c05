//! `/roll` and `/odds`.

use crate::referee::campaign::Campaign;
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::report::Message;
use crate::rules::Registry;
use crate::rules::seam::{Command, Refusal};
use crate::text::{bold, die, names};

/// More faces would not fit in one message.
const MAX_FACES: u32 = 50;

/// Reads `2d6+1` as count, sides and bonus.
fn dice(typed: &str) -> Option<(u32, u32, i64)> {
    let typed: String = typed.to_lowercase().split_whitespace().collect();
    let (count, rest) = typed.split_once('d').unwrap_or(("", &typed));
    let (sides, bonus) = rest.find(['+', '-']).map_or((rest, "0"), |at| rest.split_at(at));
    let count = if count.is_empty() { 1 } else { count.parse().ok()? };
    let (sides, bonus) = (sides.parse().ok()?, i64::from(bonus.parse::<i32>().ok()?));
    ((1..=100).contains(&count) && (2..=1000).contains(&sides)).then_some((count, sides, bonus))
}

/// These dice decide nothing in a campaign, so they are not in its log.
pub fn roll(_: &Registry, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let typed = request.command.get("dice").unwrap_or("1d6");
    let (count, sides, bonus) = dice(typed).ok_or_else(|| {
        Refusal::value("dice", typed, "like 2d6+1, with up to 100 dice of 2 to 1000 sides")
    })?;
    let faces: Vec<u32> = (0..count).map(|_| rand::random_range(1..=sides)).collect();
    let total = i64::from(faces.iter().sum::<u32>()) + bonus;
    let shown =
        |face: &u32| if sides == 6 && count <= MAX_FACES { die(face) } else { face.to_string() };
    let sum = faces.iter().map(shown).collect::<Vec<_>>().join("+");
    let bonus = if bonus == 0 { String::new() } else { format!("{bonus:+}") };
    let result = if count == 1 && bonus.is_empty() {
        bold(sum)
    } else {
        format!("({sum}){bonus} = {}", bold(total))
    };
    Ok(Reply { public: true, ..Reply::text(format!("🎲 {count}d{sides}{bonus}: {result}")) })
}

/// The odds of a fight in the campaign, from what the caller knows.
pub fn odds(campaign: &Campaign, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let view = request.caller.view(campaign, request.caller.viewer(campaign));
    Ok(Message::card(view.odds(&request.command)?).into())
}

/// The odds of a fight from typed numbers alone.
pub fn calculate_odds(registry: &Registry, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (command, all) = (&request.command, registry.infos().flat_map(|info| info.calculators));
    let all: Vec<_> = all.collect();
    let calculator =
        all[names::position("kind of fight", command.need("of")?, all.iter().map(|one| one.name))?];
    let numbers = |option: &str| -> Result<Vec<u32>, Refusal> {
        let words = command
            .get(option)
            .unwrap_or_default()
            .split([' ', ',', '/'])
            .filter(|word| !word.is_empty());
        words.take(50).map(|word| Command::parse_number(option, word)).collect()
    };
    let card = (calculator.work)(&numbers("mine")?, &numbers("theirs")?);
    Ok(Message::card(
        card.map_err(|refusal| Refusal::unreadable(format!("{refusal}\n{}", calculator.usage)))?,
    )
    .into())
}

#[cfg(test)]
mod tests {
    use super::dice;

    #[test]
    fn dice_are_read_as_people_write_them() {
        assert_eq!(
            [dice("2d6+1"), dice("D20"), dice("3 d 8 - 2"), dice("20")],
            [(2, 6, 1), (1, 20, 0), (3, 8, -2), (1, 20, 0)].map(Some)
        );
        assert_eq!(
            [dice("0d6"), dice("d1"), dice("999999999999d6"), dice("2d6+"), dice("d")],
            [None; 5]
        );
    }
}
