//! Gives each player the roles of their seat, and takes away those that they should no longer have.

use anyhow::Result;
use reqwest::Method;
use serde_json::Value;

use super::workspace::Workspace;
use crate::discord::rest::{Call, code};
use crate::referee::Layout;
use crate::store::Timed;
use crate::store::rooms::{self, RoleGrant};

pub async fn revoke(work: &mut Workspace<'_>, layout: &Layout) -> Result<()> {
    let wanted = wanted(work, layout);
    for grant in recorded(work).await? {
        let Some(role) = work.objects.iter().find(|row| row.id == grant.role).cloned() else {
            continue;
        };
        if find(&wanted, &grant).is_some() {
            continue;
        }
        if grant.state != RoleGrant::ABSENT {
            if grant.person.is_empty() {
                // The id of someone who has been forgotten is gone, so the whole role is replaced.
                work.delete(&role).await?;
                continue;
            }
            send(work, Method::DELETE, &grant).await?;
        }
        record(work, &grant, None).await?;
    }
    Ok(())
}

pub async fn grant(work: &Workspace<'_>, layout: &Layout) -> Result<()> {
    let recorded = recorded(work).await?;
    for grant in wanted(work, layout) {
        if find(&recorded, &grant).is_none_or(|found| found.state == RoleGrant::UNSURE) {
            let in_guild = send(work, Method::PUT, &grant).await?;
            let state = if in_guild { RoleGrant::GRANTED } else { RoleGrant::ABSENT };
            record(work, &grant, Some(state)).await?;
        }
    }
    Ok(())
}

/// Who should have which of the roles that exist.
fn wanted(work: &Workspace<'_>, layout: &Layout) -> Vec<RoleGrant> {
    let grant = |(member, person, role): &(u32, String, String)| {
        Some(RoleGrant {
            member: i64::from(*member),
            role: work.role_id(role)?.to_string(),
            state: RoleGrant::UNSURE,
            person: person.clone(),
        })
    };
    layout.wearers.iter().filter_map(grant).collect()
}

async fn recorded(work: &Workspace<'_>) -> Result<Vec<RoleGrant>> {
    Ok(rooms::grants(&mut *work.bot.store().read().await?, work.job.campaign).await?)
}

/// Finds the grant of the same role to the same member.
fn find<'a>(grants: &'a [RoleGrant], like: &RoleGrant) -> Option<&'a RoleGrant> {
    grants.iter().find(|grant| grant.member == like.member && grant.role == like.role)
}

async fn record(work: &Workspace<'_>, grant: &RoleGrant, state: Option<i64>) -> Result<()> {
    let mut db = work.begin().await?;
    rooms::set_grant(&mut db, work.job.campaign, grant.member, &grant.role, state).await?;
    Ok(db.commit().timed().await?)
}

/// Gives a role with `PUT` or takes it with `DELETE`. Returns whether the person is in the guild.
async fn send(work: &Workspace<'_>, method: Method, grant: &RoleGrant) -> Result<bool> {
    work.check_role(grant.role.parse()?)?;
    record(work, grant, Some(RoleGrant::UNSURE)).await?;
    let path = format!("/guilds/{}/members/{}/roles/{}", work.guild.id, grant.person, grant.role);
    match work.bot.rest.send_retrying::<Value>(&Call::new(method, path)).await {
        Ok(_) => Ok(true),
        Err(error)
            if error.has_code(code::UNKNOWN_MEMBER) || error.has_code(code::UNKNOWN_USER) =>
        {
            Ok(false)
        }
        Err(error) => Err(error.into()),
    }
}
