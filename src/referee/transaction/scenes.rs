//! Opening and closing scenes as characters meet and part.
//!
//! Only the front end can tell whether a scene can have its thread. So each post for one has an
//! [`Envelope`], which says who gets it by DM if not.

use super::cues;
use super::tx::CampaignTx;
use crate::referee::campaign::scenes::{Hindrance, Scene};
use crate::referee::campaign::{Campaign, layout};
use crate::referee::ids::{MemberId, stamp};
use crate::referee::present::scenes as say;
use crate::report::{Envelope, Message, Post};
use crate::rules::seam::{Card, Company, Seat};
use crate::store::posts::Address;

/// A server may have about a thousand threads open, and fifty campaigns.
const MAX_OPEN_THREADS: usize = 20;
const MAX_THREADS: u16 = 500;
/// Each is added to the thread by a request of its own.
const MAX_PEOPLE: usize = 25;

pub(super) fn sync(tx: &mut CampaignTx) {
    update(tx);
    let scenes = &mut tx.campaign.state.scenes;
    for (address, post) in &mut tx.extra_posts {
        let Some(scene) = address.scene().and_then(|thread| scenes.numbered(thread)) else {
            continue;
        };
        let to_all =
            || Envelope { hearers: members(scene), by_dm: post.clone(), ..Envelope::default() };
        let envelope = post.envelope.clone().map_or_else(to_all, |envelope| *envelope);
        scene.queued += 1;
        post.envelope = Some(Box::new(Envelope { nth: scene.queued, ..envelope }));
    }
    scenes.all.retain(|scene| !scene.is_over || scene.done < scene.queued);
}

/// The thread of a meeting, which is opened if need be, unless its speech is relayed by DM.
pub fn thread_of(tx: &mut CampaignTx, company: &Company) -> Option<Address> {
    let meeting = update(tx).into_iter().find(|meeting| meeting.seats == company.seats);
    let company = &meeting.filter(|_| tx.has_threads && company.heard_in.is_none())?;
    let wanted = scene_of(&tx.campaign, company)?;
    let index = position(tx, &wanted).unwrap_or_else(|| begin(tx, wanted));
    open_thread(tx, index, company, Vec::new());
    let scene = &tx.campaign.state.scenes.all[index];
    // Speech must not overtake what is still to be relayed.
    let thread = scene.thread.filter(|_| !scene.by_dm || scene.done < scene.queued);
    thread.map(Address::of_scene)
}

/// Posts in a scene's thread. Those of `hearers` whom it does not reach there get `by_dm` instead.
pub fn post(
    tx: &mut CampaignTx,
    thread: Address,
    message: Message,
    by_dm: Post,
    hearers: Vec<MemberId>,
) {
    let hearers = hearers.into_iter().map(|member| member.0).collect();
    queue(tx, thread, message, Envelope { hearers, by_dm, ..Envelope::default() });
}

/// Has the front end look again at who can read each open thread, as it does before any post.
pub fn check_threads(tx: &mut CampaignTx) {
    let open = tx.campaign.state.scenes.all.iter().filter_map(Scene::open_thread);
    for thread in open.collect::<Vec<_>>() {
        queue(tx, Address::of_scene(thread), Message::default(), Envelope::default());
    }
}

/// Sends a post that has left a thread's lane to the hearers in its envelope, once. With a hindrance, the
/// scene goes on by DM.
pub fn relay(tx: &mut CampaignTx, thread: u16, envelope: &Envelope, hindrance: Option<&Hindrance>) {
    let scene = tx.campaign.state.scenes.numbered(thread);
    let Some(scene) = scene.filter(|scene| scene.done < envelope.nth) else { return };
    scene.done = envelope.nth;
    let loses_thread = hindrance.is_some() && scene.open_thread().is_some();
    scene.by_dm |= loses_thread;
    let dms =
        envelope.hearers.iter().map(|member| (Address::Member(*member), envelope.by_dm.clone()));
    tx.extra_posts.extend(dms);
    if loses_thread {
        lock(tx, thread, true);
    }
    // An alert would tell a GM who plays that there has been a meeting.
    if let Some(advice) = hindrance.and_then(|hindrance| say::advice(&tx.campaign, hindrance))
        && tx.campaign.state.scenes.hindrance != stamp(&advice)
    {
        tx.campaign.state.scenes.hindrance = stamp(&advice);
        let message = Message::card(Card::note(advice).footer(&tx.campaign.state.name));
        for gm in seeing_gms(&tx.campaign) {
            tx.post(Address::Member(gm.0), message.clone());
        }
    }
}

fn is_on(campaign: &Campaign) -> bool {
    let state = &campaign.state;
    state.status.is_in_play() && state.moved.is_none() && !campaign.is_practice()
}

/// Makes the scenes match the meetings, and gives those.
fn update(tx: &mut CampaignTx) -> Vec<Company> {
    let mut meetings = Vec::new();
    if is_on(&tx.campaign) {
        meetings = tx.campaign.game.companies().unwrap_or_default();
        meetings.retain(|company| company.heard_in.is_none() && company.seats.len() > 1);
    }
    let wanted = meetings.iter().filter_map(|it| Some((it, scene_of(&tx.campaign, it)?)));
    let wanted: Vec<(&Company, Scene)> = wanted.collect();
    close_the_rest(tx, &wanted);
    note_seating(tx);
    // What an import finds has begun already, and its people may not want to hear of it.
    let is_news = tx.campaign.stored.is_some();
    for (company, scene) in wanted {
        if scene.place.is_some() && position(tx, &scene).is_none() {
            let index = begin(tx, scene);
            if is_news {
                introduce(tx, index, company);
            }
        }
    }
    for company in note_meetings(&mut tx.campaign, &meetings) {
        if let Some(&seat) = company.seats.first().filter(|_| is_news) {
            let line = say::meeting(&tx.campaign, company);
            cues::cue(tx, seat, line);
        }
    }
    meetings
}

/// The scene that a meeting would have, if at least two people are in it.
fn scene_of(campaign: &Campaign, company: &Company) -> Option<Scene> {
    let held = |seat: &Seat| Some((*seat, campaign.holder(*seat).member()?));
    let mut people: Vec<_> = company.seats.iter().filter_map(held).collect();
    people.sort();
    (people.len() > 1).then(|| {
        let is_mixed = is_mixed(campaign, people.iter().map(|(seat, _)| *seat));
        Scene { place: is_mixed.then(|| stamp(&company.name)), people, ..Scene::default() }
    })
}

fn is_mixed(campaign: &Campaign, seats: impl Iterator<Item = Seat>) -> bool {
    let mut sides = seats.filter_map(|seat| Some(campaign.game.place(seat)?.side));
    sides.next().is_some_and(|first| sides.any(|side| side != first))
}

fn goes_on_as(scene: &Scene, wanted: &Scene) -> bool {
    !scene.is_over && scene.people == wanted.people && scene.place == wanted.place
}

fn position(tx: &CampaignTx, wanted: &Scene) -> Option<usize> {
    tx.campaign.state.scenes.all.iter().position(|scene| goes_on_as(scene, wanted))
}

fn members(scene: &Scene) -> Vec<u32> {
    scene.people.iter().map(|(_, member)| member.0).collect()
}

fn seeing_gms(campaign: &Campaign) -> Vec<MemberId> {
    campaign.state.gms.iter().copied().filter(|gm| campaign.sees_all(*gm)).collect()
}

/// Ends each scene whose people have changed, or whose thread has a GM who no longer sees all.
fn close_the_rest(tx: &mut CampaignTx, wanted: &[(&Company, Scene)]) {
    let (gms, has_threads) = (seeing_gms(&tx.campaign), layout::has_private_places(&tx.campaign));
    let mut to_lock = Vec::new();
    for scene in &mut tx.campaign.state.scenes.all {
        let thread = scene.open_thread();
        let has_lost_a_gm = thread.is_some() && scene.gms.iter().any(|gm| !gms.contains(gm));
        scene.is_over = has_lost_a_gm || !wanted.iter().any(|(_, it)| goes_on_as(scene, it));
        if let Some(thread) = thread {
            scene.gms.clone_from(&gms);
            scene.by_dm = !has_threads;
            to_lock.extend(scene.open_thread().is_none().then_some((thread, !scene.is_over)));
        }
    }
    for (thread, goes_on_by_dm) in to_lock {
        lock(tx, thread, goes_on_by_dm);
    }
}

/// Has every thread looked at, the locked ones too, when there is a change in who may read any.
fn note_seating(tx: &mut CampaignTx) {
    let campaign = &mut tx.campaign;
    if campaign.state.scenes.threads == 0 {
        return;
    }
    let people: Vec<_> = campaign.people().map(|(seat, member)| (seat.0, member.0)).collect();
    let gms: Vec<u32> = seeing_gms(campaign).iter().map(|gm| gm.0).collect();
    let seating = stamp(&format!("{people:?} {gms:?} {}", layout::has_private_places(campaign)));
    let before = std::mem::replace(&mut campaign.state.scenes.seating, seating);
    if !before.is_empty() && before != campaign.state.scenes.seating {
        layout::ask_again(campaign);
        check_threads(tx);
    }
}

/// Keeps the meetings of different sides that a person is in, and gives those that someone has joined.
fn note_meetings<'a>(campaign: &mut Campaign, meetings: &'a [Company]) -> Vec<&'a Company> {
    let before = std::mem::take(&mut campaign.state.scenes.met);
    let mut new = Vec::new();
    for company in meetings {
        let seats = || company.seats.iter().copied();
        if seats().any(|seat| campaign.holder(seat).member().is_some())
            && is_mixed(campaign, seats())
        {
            let place = stamp(&company.name);
            let is_known = |(known, there): &(String, Vec<Seat>)| {
                *known == place && seats().all(|seat| there.contains(&seat))
            };
            new.extend((!before.iter().any(is_known)).then_some(company));
            campaign.state.scenes.met.push((place, company.seats.clone()));
        }
    }
    new
}

fn begin(tx: &mut CampaignTx, scene: Scene) -> usize {
    let all = &mut tx.campaign.state.scenes.all;
    all.push(scene);
    all.len() - 1
}

/// Tells the people of a new scene who is there: in its thread, or else by DM.
fn introduce(tx: &mut CampaignTx, index: usize, company: &Company) {
    let people = members(&tx.campaign.state.scenes.all[index]);
    if !open_thread(tx, index, company, people.clone()) {
        let message = say::opening_by_dm(&tx.campaign, company);
        for member in people {
            tx.post(Address::Member(member), message.clone());
        }
    }
}

/// Asks for a thread, if the scene has had none and may have one, and says whether it did. `hearers`
/// are told of the meeting even if they cannot be added.
fn open_thread(tx: &mut CampaignTx, index: usize, company: &Company, hearers: Vec<u32>) -> bool {
    let (campaign, scenes) = (&tx.campaign, &tx.campaign.state.scenes);
    let (scene, thread) = (&scenes.all[index], scenes.threads);
    let open = scenes.all.iter().filter_map(Scene::open_thread).count();
    let fits = open < MAX_OPEN_THREADS && thread < MAX_THREADS && scene.people.len() <= MAX_PEOPLE;
    if scene.thread.is_some() || !(fits && tx.has_threads && layout::has_private_places(campaign)) {
        return false;
    }
    let (name, gms) = (say::thread_name(campaign, company), seeing_gms(campaign));
    let opening = say::opening(campaign, company);
    let by_dm = Post::quiet(say::opening_by_dm(campaign, company));
    let scenes = &mut tx.campaign.state.scenes;
    scenes.threads += 1;
    let scene = &mut scenes.all[index];
    (scene.thread, scene.name, scene.gms) = (Some(thread), name, gms);
    queue(
        tx,
        Address::of_scene(thread),
        opening,
        Envelope { hearers, by_dm, ..Envelope::default() },
    );
    true
}

fn lock(tx: &mut CampaignTx, thread: u16, goes_on_by_dm: bool) {
    let line = say::last_line(&tx.campaign, goes_on_by_dm);
    queue(tx, Address::of_scene(thread), line, Envelope { locks: true, ..Envelope::default() });
}

fn queue(tx: &mut CampaignTx, thread: Address, message: Message, envelope: Envelope) {
    tx.extra_posts
        .push((thread, Post { envelope: Some(Box::new(envelope)), ..Post::quiet(message) }));
}
