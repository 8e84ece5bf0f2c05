//! The commands that belong to no one campaign.

use super::{Ask, said};
use crate::referee::action::Action;
use crate::referee::campaign::Campaign;
use crate::referee::{Failure, Referee, Reply};
use crate::report::{Attachment, File, Message, Weight};
use crate::rules::Registry;
use crate::rules::seam::{Card, Command, Refusal};
use crate::store::{Timed, campaigns, people};
use crate::text::{bold, channel, code, names};

pub fn scenario(registry: &Registry, ask: &Ask) -> Result<Reply, Refusal> {
    let scenario = registry.built_in(ask.command().need("scenario")?)?;
    let file = File {
        name: format!("{}.toml", scenario.name),
        bytes: scenario.text.into(),
        caption: None,
    };
    let text = format!(
        "Change it in any text editor, then attach it to {}.",
        code("/campaign create file:")
    );
    Ok(Message::text(text).with(Attachment::File(file)).into())
}

pub async fn list(referee: &Referee, ask: &Ask<'_>) -> Result<Reply, Failure> {
    let (mut db, person) = (referee.store().read().await?, &ask.request.person.id);
    let own = referee.own_campaigns(&mut db, person).await?;
    let chosen = people::memberships(&mut db, person).await?.first().map(|one| one.chosen);
    let line = |campaign: &Campaign| {
        let seat = campaign.number_of(person).map(|member| {
            campaign.seat_of(member).map_or("GM".to_owned(), |seat| campaign.title_of(seat))
        });
        let stage =
            if campaign.desk.started { campaign.game.title() } else { "open to join".to_owned() };
        let dms = (chosen == Some(campaign.id)).then(|| "your DMs go here".to_owned());
        let facts: Vec<String> = [stage].into_iter().chain(seat).chain(dms).collect();
        format!(
            "{} in {}: {}",
            bold(&campaign.desk.name),
            channel(&campaign.channel),
            facts.join(", ")
        )
    };
    let mut others = match ask.channel() {
        Some(here) => campaigns::live_in_guild(&mut db, &here.guild).await?,
        None => Vec::new(),
    };
    others.retain(|id| own.iter().all(|campaign| campaign.id != *id));
    // A campaign may be in a channel that the asker cannot see, so only Discord's own link names
    // it.
    let others = referee.load_all(&mut db, &others).await?;
    let others = others
        .iter()
        .map(|campaign| format!("{}: {}", channel(&campaign.channel), campaign.desk.status.name()));
    let mut card = Card::new("Campaigns")
        .field("Yours", own.iter().map(line))
        .field("Others on this server", others);
    if card.fields.is_empty() {
        card = card.line(format!("None yet. {} starts one.", code("/campaign create")));
    }
    let choose = |campaign: &Campaign| {
        Action::run("campaign use").button(
            campaign.id,
            format!("DMs to {}", campaign.desk.name),
            Weight::Quiet,
        )
    };
    Ok(Message::card(card).with_buttons(own.iter().filter(|_| own.len() > 1).map(choose)).into())
}

pub async fn choose(referee: &Referee, ask: &Ask<'_>) -> Result<Reply, Failure> {
    let (mut db, person) = (referee.store().read().await?, &ask.request.person.id);
    let own = referee.own_campaigns(&mut db, person).await?;
    let here = match ask.channel() {
        Some(here) => campaigns::in_channel(&mut db, &here.id).await?,
        None => None,
    };
    drop(db);
    let chosen = match ask.command().get("name") {
        Some(name) => own.get(names::position(
            "campaign of yours",
            name,
            own.iter().map(|campaign| &campaign.desk.name),
        )?),
        None => {
            own.iter().find(|campaign| Some(campaign.id) == ask.campaign.or(here) || own.len() == 1)
        }
    };
    let Some(chosen) = chosen else { return list(referee, ask).await };
    let mut tx = referee.store().write().await?;
    people::choose(&mut tx, person, chosen.id).await?;
    tx.commit().timed().await?;
    Ok(said(format!("✅ Your DMs now mean {}.", bold(&chosen.desk.name)))?)
}

pub async fn dms(referee: &Referee, ask: &Ask<'_>) -> Result<Reply, Failure> {
    let on = Command::parse_flag("on", ask.command().need("on")?)?;
    let mut tx = referee.store().write().await?;
    people::set_dms_off(&mut tx, &ask.request.person.id, !on).await?;
    tx.commit().timed().await?;
    Ok(said(match on {
        true => "✅ The bot will DM you your card at each close.".to_owned(),
        false => format!(
            "✅ The bot will not DM you. {} and {} show the same, in the campaign's channel.",
            code("/orders"),
            code("/history")
        ),
    })?)
}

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
pub fn roll(ask: &Ask) -> Result<Reply, Refusal> {
    let typed = ask.command().get("dice").unwrap_or("1d6");
    let (count, sides, bonus) = dice(typed).ok_or_else(|| {
        Refusal::value("dice", typed, "like 2d6+1, with up to 100 dice of 2 to 1000 sides")
    })?;
    let faces: Vec<u32> = (0..count).map(|_| rand::random_range(1..=sides)).collect();
    let total = bold(i64::from(faces.iter().sum::<u32>()) + bonus);
    let bonus = if bonus == 0 { String::new() } else { format!("{bonus:+}") };
    let sum = faces.iter().map(u32::to_string).collect::<Vec<_>>().join("+");
    let working =
        if count == 1 && bonus.is_empty() { String::new() } else { format!(" ({sum}){bonus} =") };
    Ok(Reply {
        public: true,
        ..Message::text(format!("🎲 {count}d{sides}{bonus}:{working} {total}")).into()
    })
}

pub fn odds(registry: &Registry, ask: &Ask) -> Result<Reply, Refusal> {
    let (command, all) = (ask.command(), registry.infos().flat_map(|info| info.calculators));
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
