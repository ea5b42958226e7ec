//! Starting a game: writing its charter.

use std::collections::BTreeMap;
use std::path::Path;

use jiff::Timestamp;

use super::adjudication::{KEY_FILE, SEED_FILE, SeedFile, Unsigned};
use super::annex::Contents;
use super::load;
use super::preferences::{Contact, Preferences};
use super::protocol::clock::to_the_second;
use super::{Book, protocol};
use fieldpost_engine::Engine;
use fieldpost_ledger::charter::{Charter, Deadlines, Member, Miss, Particulars, Person};
use fieldpost_ledger::dice::{self, Seed};
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::disk::{self, Access};
use fieldpost_ledger::folder::{Entry, Folder};
use fieldpost_ledger::keys::{PrivateKey, PublicKey};
use fieldpost_ledger::letter::check_address;
use fieldpost_ledger::turn::{DiceLog, Kind, Turn};
use fieldpost_ledger::{Format, Party, Result};
use fieldpost_rules::words::list;
use fieldpost_rules::writing;
use fieldpost_rules::{About, Components, Fault, Id, Side, Terms};

/// Someone invited to a game.
#[derive(Clone, Debug)]
pub struct Invitee {
    pub key: PublicKey,
    pub address: Option<String>,
    /// Their name and id, which the charter publishes.
    pub person: Person,
}

impl Invitee {
    pub fn new(key: PublicKey, address: Option<String>) -> Self {
        Self { key, address, person: Person::default() }
    }
}

/// All that a host decides.
pub struct Founding {
    pub about: About,
    pub terms: Terms,
    pub components: Components,
    /// The start of the game's id; the title if absent.
    pub name: Option<String>,
    /// Without a name here, the game takes any that its components give.
    pub particulars: Particulars,
    pub players: Vec<(Side, Invitee)>,
    pub witnesses: Vec<Invitee>,
    pub arbiter: Option<Invitee>,
    pub observers: Vec<String>,
    pub referee_address: Option<String>,
    pub host_plays: Option<Side>,
    pub deadlines: Option<Deadlines>,
    /// The referee's key, and its file's text, which keeps any passphrase. A new one is made if absent.
    pub key: Option<(PrivateKey, zeroize::Zeroizing<String>)>,
    /// Only a demo or practice game is given its seed.
    pub practice: Option<Seed>,
}

impl Founding {
    pub fn new(about: About, terms: Terms) -> Self {
        let (name, players, witnesses, arbiter, observers, host_plays, deadlines, key, practice) =
            Default::default();
        let components = Components::built_in(&about);
        Self {
            about,
            terms,
            components,
            name,
            particulars: Particulars::default(),
            players,
            witnesses,
            arbiter,
            observers,
            referee_address: None,
            host_plays,
            deadlines,
            key,
            practice,
        }
    }

    /// Makes the referee's folder. The charter is written last, so a game is there whole or not at all.
    pub fn found(mut self, path: &Path, now: Timestamp) -> Result<Book> {
        let (key, key_file) = match self.key.take() {
            Some(given) => given,
            None => {
                PrivateKey::generate().and_then(|key| Ok((key.clone(), key.to_openssh(None)?)))?
            }
        };
        if self.about.sides.is_empty() {
            self.terms.sides = self.players.iter().map(|(side, _)| *side).collect();
        }
        self.about.check_sides(&self.terms.sides)?;
        if !self.about.sides.is_empty() && !self.terms.teams.is_empty() {
            return Err(Fault::new(format!("{} has no teams", self.about.title)).into());
        }
        let (mut charter, contacts) = self.charter(key.public())?;
        let engine = load(self.about.id, &self.components, &self.terms)?;
        let kit = fieldpost_engine::title(self.about.id)?.kit(&self.components);
        charter.particulars.name = charter.particulars.name.or(kit.and_then(|kit| kit.title));
        charter.check()?;
        if self.deadlines.as_ref().is_some_and(|deadlines| deadlines.miss == Miss::Autopilot) {
            check_autopilot(&*engine).map_err(|fault| fault.help("choose another --on-miss"))?;
        }
        let position = engine.opening()?;
        let seed = self.practice.take().map_or_else(|| dice::fresh_bytes().map(Seed), Ok)?;
        let (time, next) = (to_the_second(now), dice::commit(seed.link(1)));
        let (prev, message, act, submissions, moves, rulings, facts, annexes) = Default::default();
        let (k, link, digests, witness_links, rolls) = Default::default();
        let turn = Turn {
            format: Format::LATEST,
            game: self.id(seed.commitment())?,
            number: 0,
            kind: Kind::Charter,
            revision: self.about.revision(),
            seed: None,
            dice: Some(DiceLog {
                commitment: Some(seed.commitment()),
                k,
                link,
                next,
                digests,
                witness_links,
                rolls,
            }),
            record: protocol::opening(&charter, next, time),
            charter: Some(charter),
            prev,
            time,
            message,
            act,
            submissions,
            moves,
            rulings,
            facts,
            seals: Vec::new(),
            position,
            annexes,
        };
        let owners = self.terms.sides.iter().copied().map(Party::from).chain([Party::REFEREE]);
        let annexes = owners.map(|owner| (owner, Contents::default())).collect();

        let mut folder = Folder::at(path);
        let _lock = folder.lock()?;
        if folder.last_turn()?.is_some()
            || folder.path(super::issuing::MARK).exists()
            || disk::list(&folder.path("annexes/referee"))?.len() > 1
        {
            return Err(Fault::new(format!("{} already holds a game", path.display()))
                .help("choose another folder")
                .into());
        }
        disk::write(&folder.path(KEY_FILE), key_file.as_bytes(), Access::Owner)?;
        let seed_file = writing::document(&SeedFile { format: Format::One, seed: seed.clone() })?;
        disk::write(
            &folder.path(SEED_FILE),
            zeroize::Zeroizing::new(seed_file).as_bytes(),
            Access::Owner,
        )?;
        Preferences { contacts, observers: self.observers, ..Preferences::default() }
            .save(&folder)?;
        for (name, text) in self.components.0 {
            folder.stage(Entry::component(&name)?, text);
        }
        Unsigned { turn, annexes }.stage(&mut folder, &seed, &key)?;
        folder.commit()?;
        Book::at_charter(folder)
    }

    /// Checks all that does not depend on who plays.
    pub fn check_terms(&self) -> Result<()> {
        self.particulars.check()?;
        let engine = load(self.about.id, &self.components, &self.terms)?;
        let autopilot =
            self.deadlines.as_ref().filter(|deadlines| deadlines.miss == Miss::Autopilot);
        Ok(autopilot.map_or(Ok(()), |_| check_autopilot(&*engine))?)
    }

    /// The name, then enough of the commitment to tell apart the games of a large club.
    fn id(&self, commitment: Hash) -> Result<Id, Fault> {
        let name = self.name.as_deref().unwrap_or(self.about.id);
        let id = format!("{}-{commitment:.10}", name.to_lowercase()).parse();
        id.map_err(|_| {
            Fault::new(format!("{name:?} cannot name a game"))
                .help("use up to 21 letters, digits and hyphens")
        })
    }

    fn charter(&self, referee: PublicKey) -> Result<(Charter, BTreeMap<Party, Contact>), Fault> {
        let mut seated: Vec<(Party, Invitee)> = Vec::new();
        for side in self.terms.sides.iter().copied() {
            let mut given = self.players.iter().filter(|(for_side, _)| *for_side == side);
            let (Some((_, player)), None) = (given.next(), given.next()) else {
                return Err(Fault::new(format!("{side} needs exactly one player")).help(format!(
                    "give --player SIDE=KEY.pub for each of {}",
                    list(&self.terms.sides)
                )));
            };
            seated.push((side.into(), player.clone()));
        }
        let member = |(side, invitee): &(Party, Invitee)| Member { side: *side, key: invitee.key };
        let players: Vec<Member> = seated.iter().map(member).collect();
        let mut witnesses: Vec<Member> = Vec::new();
        for witness in &self.witnesses {
            if seated.iter().all(|(_, other)| other.key != witness.key) {
                let number = seated.len() - players.len() + 1;
                seated.push((Party(Id::of(&format!("witness-{number}"))), witness.clone()));
            }
            let seat = seated.iter().map(member).find(|seat| seat.key == witness.key);
            witnesses.extend(seat.filter(|seat| !witnesses.contains(seat)));
        }
        if let Some(host) = self.host_plays.map(Party::from)
            && witnesses.iter().all(|witness| witness.side == host)
        {
            witnesses.extend(players.iter().filter(|player| player.side != host));
        }
        seated.extend(self.arbiter.clone().map(|arbiter| (Party::ARBITER, arbiter)));
        self.check_seats(&seated, referee)?;
        let charter = Charter {
            title: Id::of(self.about.id),
            scenario: self.terms.scenario,
            options: self.terms.options.clone(),
            practice: self.practice.is_some(),
            particulars: self.particulars.clone(),
            teams: self.terms.teams.clone(),
            people: (seated.iter().map(|(party, invitee)| (*party, invitee.person.clone())))
                .filter(|(_, person)| *person != Person::default())
                .collect(),
            referee,
            referee_address: self.referee_address.clone(),
            host_plays: self.host_plays,
            arbiter: self.arbiter.as_ref().map(|arbiter| arbiter.key),
            players,
            witnesses,
            deadlines: self.deadlines.clone(),
            components: self
                .components
                .0
                .iter()
                .map(|(name, text)| (name.clone(), Hash::of(text)))
                .collect(),
        };
        let contact = |(party, invitee): (Party, Invitee)| {
            Some((party, Contact { address: Some(invitee.address?), zone: None }))
        };
        Ok((charter, seated.into_iter().filter_map(contact).collect()))
    }

    fn check_seats(&self, seated: &[(Party, Invitee)], referee: PublicKey) -> Result<(), Fault> {
        for (index, (party, invitee)) in seated.iter().enumerate() {
            if let Some((other, _)) =
                seated.iter().take(index).find(|(_, other)| other.key == invitee.key)
            {
                return Err(Fault::new(format!("{other} and {party} have the same key"))
                    .help("each seat needs a key of its own"));
            }
            if invitee.key == referee
                && *party != Party::ARBITER
                && self.host_plays.map(Party::from) != Some(*party)
            {
                return Err(Fault::new(format!("{party} has the referee's key"))
                    .help("if the host plays, say so with --host-plays SIDE"));
            }
        }
        let addresses = seated
            .iter()
            .filter_map(|(_, invitee)| invitee.address.as_ref())
            .chain(&self.observers);
        addresses.into_iter().try_for_each(|address| check_address(address))
    }
}

fn check_autopilot(engine: &dyn Engine) -> Result<(), Fault> {
    if engine.is_open_ended() {
        return Err(Fault::new(
            "the computer does not know your game, so it cannot play for anyone",
        ));
    }
    engine.check_computer()
}
