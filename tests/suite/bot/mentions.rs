//! Mentions in the options of commands.

use super::*;

#[test]
fn a_player_or_the_role_of_a_side_can_be_mentioned() {
    let war = War::started();
    let role = war.number("SELECT CAST(id AS BIGINT) FROM built WHERE what LIKE 'role:Lord%'");
    let letter =
        |to: String| war.ann.slash(war.channel, &format!("/letter to:{to} text:Yield.")).text();
    assert_holds(&letter(format!("<@&{role}>")), "reaches **Lord Kenshin**");
    assert_holds(&letter(format!("<@{}>", war.gm.id)), "has no seat");
    assert_holds(&letter(format!("<@&{}>", war.server.id)), "none of this campaign's sides");

    let hidden = |name: &str| war.bob.slash(war.channel, &format!("/attack target:{name}")).text();
    assert_eq!(hidden(&format!("<@!{}>", war.ann.id)), hidden("Prince Yotaro"));
}
