//! A table with no Discord: the real referee, a store in memory, and a clock of its own.
//! Play scripts, the terminal and the tests all sit at it.

mod beside;
mod expect;
mod labels;
mod printer;
mod prompt;
mod script;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use printer::{Printer, say};
pub use prompt::{Solo, prompt};
pub use script::{ScriptError, run_line, run_script};

pub(crate) use self::beside::read_scenario;
use crate::referee::jobs::{computers, timer};
use crate::referee::{
    Channel, Failure, Input, Origin, Original, Person, Referee, Rehearsal, Reply, Request, Setting,
    commands, line,
};
use crate::report::{Attachment, Form, Message, Row, as_text, transcript};
use crate::rules::Registry;
use crate::rules::seam::{Command, Kind, Refusal, Upload};
use crate::store::posts::{self, Address};
use crate::store::{Millis, OpenError, Store, Timed, campaigns};
use crate::text::{names, plain};

/// Monday 4 January 2027, at noon in UTC.
pub const SCRIPT_START: Millis = 1_799_064_000_000;

/// A reply or a post, and who can read it.
#[derive(Clone, Debug)]
pub struct Said {
    /// `#war`, `#map-room`, `DM to ann` or `to ann`.
    pub place: String,
    /// `None` for everyone.
    pub readers: Option<Vec<String>>,
    pub message: Message,
    pub at: Millis,
}

impl Said {
    pub fn is_for(&self, person: &str) -> bool {
        self.readers.as_ref().is_none_or(|readers| readers.iter().any(|reader| reader == person))
    }

    /// The label and id of each button and menu item. An item's label is `Heading: Item`.
    pub fn controls(&self) -> Vec<(String, String)> {
        let controls = self.message.rows.iter().flat_map(|row| match row {
            Row::Buttons(buttons) => {
                buttons.iter().map(|button| (plain(&button.label), button.id.clone())).collect()
            }
            Row::Menu(menu) => {
                let heading = plain(&menu.heading);
                let label =
                    |label: &str| format!("{}: {}", heading.trim_end_matches('…'), plain(label));
                menu.items
                    .iter()
                    .map(|item| (label(&item.label), item.id.clone()))
                    .collect::<Vec<_>>()
            }
        });
        controls.collect()
    }

    /// Every word that a reader can see in it, pictures aside.
    pub fn text(&self) -> String {
        let details = self.message.rows.iter().flat_map(|row| match row {
            Row::Menu(menu) => {
                menu.items.iter().filter_map(|item| item.detail.as_deref()).collect()
            }
            Row::Buttons(_) => Vec::new(),
        });
        let controls = self
            .controls()
            .into_iter()
            .map(|(label, _)| label)
            .chain(details.map(|text| as_text(text, self.at)));
        transcript(&self.message, self.at)
            .into_iter()
            .chain(controls)
            .collect::<Vec<_>>()
            .join("\n")
    }
}

pub struct Table {
    pub referee: Referee,
    /// All that has been said, in order.
    pub said: Vec<Said>,
    /// Where a `file:` or a picture is looked for.
    pub folder: PathBuf,
    /// The channel that commands are typed in.
    pub channel: String,
    /// The people with Manage Server.
    hosts: Vec<String>,
    /// The files that replies have brought, which a later `file:` may name.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The form that each person has open.
    forms: BTreeMap<String, Form>,
    /// The DMs that each person has written, with their present text.
    written: BTreeMap<String, Vec<(Original, String)>>,
    requests: i64,
}

impl Table {
    pub async fn new(registry: Registry, now: Millis, seed: u64) -> Result<Self, OpenError> {
        Ok(Self::over(Store::in_memory().await?, registry, now, seed))
    }

    pub fn over(store: Store, registry: Registry, now: Millis, seed: u64) -> Self {
        Self {
            referee: Referee::rehearsing(store, registry, Rehearsal::new(now, seed)),
            said: Vec::new(),
            folder: PathBuf::new(),
            channel: "war".to_owned(),
            hosts: Vec::new(),
            files: BTreeMap::new(),
            forms: BTreeMap::new(),
            written: BTreeMap::new(),
            // Ids rise with time, as Discord's do, so that a stored table can be played on later.
            requests: now,
        }
    }

    pub fn person(name: &str) -> Person {
        Person {
            id: name.trim_start_matches('@').to_owned(),
            name: name.trim_start_matches('@').to_owned(),
            admin: None,
        }
    }

    pub fn origin(&self, who: &str) -> Origin {
        Origin::Channel(Channel {
            guild: "table".to_owned(),
            id: self.channel.clone(),
            may_host: self.hosts.iter().any(|host| host == who),
            lacks_to_post: Vec::new(),
            lacks_for_rooms: Vec::new(),
        })
    }

    /// The campaign of the present channel.
    pub async fn campaign(&self) -> Result<i64, Failure> {
        let id =
            campaigns::in_channel(&mut *self.referee.store().read().await?, &self.channel).await?;
        Ok(id.ok_or_else(|| Refusal::not_now("There is no campaign here yet."))?)
    }

    /// Someone types a slash command in the channel, or else text in their DM.
    pub async fn say(&mut self, who: &str, typed: &str) -> Result<Reply, Failure> {
        if !typed.starts_with('/') {
            return self.send(who, Origin::Dm, Input::Text(typed.to_owned())).await;
        }
        match self.read(typed) {
            Ok(command) => {
                if ["campaign create", "campaign import"].contains(&command.verb.as_str()) {
                    self.hosts.push(who.to_owned());
                }
                self.send(who, self.origin(who), Input::Command(command)).await
            }
            Err(refusal) => Ok(self.answer(who, refusal.into())),
        }
    }

    /// Whether it is a slash command that is misspelt, or names a file that is not there.
    fn is_unreadable(&self, typed: &str) -> bool {
        typed.starts_with('/') && self.read(typed).is_err()
    }

    fn read(&self, typed: &str) -> Result<Command, Refusal> {
        let mut command = line::slash(self.referee.registry(), typed)?;
        let params = commands::find(self.referee.registry(), &command.verb)
            .map_or(&[][..], |(_, verb)| verb.params);
        let file =
            params.iter().find(|param| param.kind == Kind::File).map_or("file", |it| it.name);
        if let Some(name) = command.get(file).map(str::to_owned) {
            let read = if command.verb == "campaign create" { read_scenario } else { read_file };
            let bytes =
                self.files.get(&name).cloned().map_or_else(|| read(&self.folder.join(&name)), Ok);
            let bytes = bytes.map_err(|error| {
                Refusal::unreadable(format!("The file {name} cannot be read: {error}."))
            })?;
            command.options.retain(|(option, _)| option != file);
            command.file = Some(Upload { name, bytes });
        }
        Ok(command)
    }

    /// Someone presses the latest button or menu item with this label that they can see.
    pub async fn click(&mut self, who: &str, label: &str) -> Result<Reply, Failure> {
        let (mut miss, label) = (None, labels::present(label));
        for said in
            self.said.iter().rev().filter(|said| said.is_for(who) && !said.message.rows.is_empty())
        {
            let controls = said.controls();
            let short =
                controls.iter().filter_map(|(label, id)| Some((label.split_once(": ")?.1, id)));
            match names::find(
                "button",
                label,
                controls.iter().map(|(label, id)| (label.as_str(), id)).chain(short),
            ) {
                Ok(id) => return self.press(who, &id.clone()).await,
                Err(error @ names::NameError::Ambiguous { .. }) => return Err(error.into()),
                Err(error) => drop(miss.get_or_insert(error)),
            }
        }
        Err(miss
            .map_or_else(|| Refusal::not_now("There is no button to press.").into(), Failure::from))
    }

    /// Someone presses a button, and says yes if it asks first.
    pub async fn press(&mut self, who: &str, id: &str) -> Result<Reply, Failure> {
        let reply = self.press_once(who, id).await?;
        match reply.confirmation() {
            Some(yes) => self.press_once(who, yes).await,
            None => Ok(reply),
        }
    }

    async fn press_once(&mut self, who: &str, id: &str) -> Result<Reply, Failure> {
        self.send(who, self.origin(who), Input::Press(id.to_owned())).await
    }

    /// Someone sends their open form, with boxes filled as `name:value`.
    pub async fn fill(&mut self, who: &str, typed: &str) -> Result<Reply, Failure> {
        let form = self.forms.remove(who).ok_or_else(|| Refusal::not_now("No form is open."))?;
        let mut values: Vec<(String, String)> = form
            .boxes
            .iter()
            .map(|one| (one.name.clone(), one.value.clone().unwrap_or_default()))
            .collect();
        let mut current = 0;
        for word in typed.split_inclusive(' ') {
            let keyed = word.split_once(':').and_then(|(name, rest)| {
                Some((values.iter().position(|(known, _)| known == name)?, rest))
            });
            current = keyed.map_or(current, |(index, _)| index);
            if let Some((_, value)) = values.get_mut(current) {
                *value =
                    keyed.map_or_else(|| format!("{value}{word}"), |(_, rest)| rest.to_owned());
            }
        }
        self.send(who, self.origin(who), Input::Form(form.id, values)).await
    }

    pub fn request(&mut self, who: &str, origin: Origin, input: Input) -> Request {
        self.requests += 1;
        let mut request = Request {
            id: self.requests,
            sent: self.referee.now(),
            person: Self::person(who),
            origin,
            input,
            named: Vec::new(),
        };
        if let Input::Command(command) = &mut request.input {
            let params = commands::find(self.referee.registry(), &command.verb)
                .map_or(&[][..], |(_, verb)| verb.params);
            for (option, value) in &mut command.options {
                if params.iter().any(|param| param.name == option && param.kind == Kind::Person) {
                    request.named.push(Self::person(value));
                    *value = Self::person(value).id;
                }
            }
        }
        request
    }

    pub async fn send(
        &mut self,
        who: &str,
        origin: Origin,
        input: Input,
    ) -> Result<Reply, Failure> {
        let request = self.request(who, origin, input);
        if let Input::Text(text) = &request.input {
            let original = Original { id: request.id, sent: request.sent };
            self.written.entry(who.to_owned()).or_default().push((original, text.clone()));
        }
        self.submit(who, request, Setting::default()).await
    }

    /// Someone edits the latest of their DMs that starts with `old`.
    pub(crate) async fn edit(&mut self, who: &str, old: &str, new: &str) -> Result<Reply, Failure> {
        let mut own = self.written.get_mut(who).into_iter().flatten();
        let (original, text) = own
            .rfind(|(_, text)| text.starts_with(old))
            .ok_or_else(|| Refusal::not_now("There is no such DM to edit."))?;
        new.clone_into(text);
        let setting = Setting { edits: Some(*original), parent: None };
        let request = self.request(who, Origin::Dm, Input::Text(new.to_owned()));
        self.submit(who, request, setting).await
    }

    async fn submit(
        &mut self,
        who: &str,
        request: Request,
        setting: Setting,
    ) -> Result<Reply, Failure> {
        let reply = self.referee.handle_in(setting, request, std::convert::identity).await;
        let reply = self.answer(who, reply.unwrap_or_default());
        self.settle().await?;
        Ok(reply)
    }

    fn answer(&mut self, who: &str, reply: Reply) -> Reply {
        for attachment in &reply.message.attachments {
            if let Attachment::File(file) = attachment {
                self.files.insert(file.name.clone(), file.bytes.clone());
            }
        }
        self.forms.extend(reply.form.clone().map(|form| (who.to_owned(), form)));
        let readers = (!reply.public).then(|| vec![who.to_owned()]);
        self.said.push(Said {
            place: format!("to {who}"),
            readers,
            message: reply.message.clone(),
            at: self.referee.now(),
        });
        reply
    }

    /// The clock runs on, and each window closes at its own time.
    pub async fn wait(&mut self, millis: Millis) -> Result<(), Failure> {
        let until = self.referee.now() + millis;
        loop {
            let next = self.next_due().await?.filter(|due| *due <= until);
            self.referee
                .rehearsal()
                .into_iter()
                .for_each(|clock| clock.run_to(next.unwrap_or(until)));
            if next.is_none() {
                return Ok(());
            }
            timer::close_due(&self.referee).await?;
            self.settle().await?;
        }
    }

    pub async fn next_due(&self) -> Result<Option<Millis>, Failure> {
        timer::next_due(&self.referee).await
    }

    /// Delivers the posts, and lets the computers play until none is awaited.
    pub async fn settle(&mut self) -> Result<(), Failure> {
        loop {
            self.deliver().await?;
            if !computers::play_one_each(&self.referee).await? {
                return self.deliver().await;
            }
        }
    }

    async fn deliver(&mut self) -> Result<(), Failure> {
        let mut tx = self.referee.store().write().await?;
        let posts = posts::take_all(&mut tx).await?;
        tx.commit().timed().await?;
        for post in posts {
            let Some(layout) = self.referee.layout(post.campaign).await? else { continue };
            let (place, readers) = match Address::parse(&post.address).unwrap_or(Address::Channel) {
                Address::Channel => (format!("#{}", layout.channel), None),
                Address::Room(id) => {
                    let Some(room) = layout.rooms.iter().find(|room| room.id.0 == id) else {
                        continue;
                    };
                    let wearers =
                        layout.wearers.iter().filter(|(.., badge)| room.badges.contains(badge));
                    (
                        format!("#{}", room.name),
                        Some(wearers.map(|(_, person, _)| person.clone()).collect()),
                    )
                }
                Address::Member(member) => {
                    let Some(person) = self.referee.person(post.campaign, member).await? else {
                        continue;
                    };
                    (format!("DM to {person}"), Some(vec![person]))
                }
            };
            let message = self.referee.open_post(post.campaign, &post.message).await?;
            if !message.is_blank() {
                self.said.push(Said { place, readers, message, at: self.referee.now() });
            }
        }
        Ok(())
    }
}

/// Reads little more than any file may hold, so that a huge one is refused and not loaded.
pub fn read_file(path: &Path) -> std::io::Result<Vec<u8>> {
    read_up_to(path, crate::ledger::MAX_EXPORT_BYTES)
}

pub fn read_up_to(path: &Path, most_bytes: usize) -> std::io::Result<Vec<u8>> {
    use std::io::Read;
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(most_bytes as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
