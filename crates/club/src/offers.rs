//! Challenges and open games, from their posting until the game is made.

use rusqlite::params;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::database::{Json, Tables};
use crate::founding::{Pairing, Player};
use crate::games::Named;
use crate::members::MemberId;
use crate::sides::{self, Entry};
use crate::terms::Terms;
use crate::visit::Visit;
use crate::{Club, held, limits, refusal};
use fieldpost_desk::api::Nothing;
use fieldpost_ledger::Result;
use fieldpost_ledger::digest::Hash;
use fieldpost_rules::{Components, Fault, Id, Side};
use fieldpost_workshop::bundle;

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "by", rename_all = "kebab-case")]
pub enum Sides {
    /// The poster takes this one, and each taker picks from the rest.
    Choice {
        side: String,
    },
    /// The poster's page works its secret number out again from the label and their key.
    Lot {
        commitment: Hash,
        label: Hash,
    },
    Bid {
        commitment: Hash,
        label: Hash,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Offer {
    pub poster: MemberId,
    /// Who is challenged. Empty leaves it open to all.
    pub to: Vec<MemberId>,
    pub terms: Terms,
    pub sides: Sides,
    /// The seats that are taken.
    pub seated: Vec<(Side, MemberId)>,
    /// A taker who waits for the poster to open their number.
    pub taker: Option<(MemberId, Entry)>,
    /// Its game's folder, which no restored database can give to another.
    folder: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Posting {
    terms: Terms,
    components: Option<String>,
    sides: Sides,
    #[serde(default)]
    to: Vec<MemberId>,
    /// Whether the computer takes the other side.
    #[serde(default)]
    computer: bool,
    /// The page's own name for this posting, so that a request which is sent twice posts once.
    once: Hash,
}

#[derive(Deserialize, JsonSchema)]
pub struct Answering {
    offer: u32,
    side: Option<String>,
    entry: Option<Entry>,
}

/// The game, if it could start.
#[derive(Default, Serialize, JsonSchema)]
pub struct Started {
    game: Option<Id>,
}

fn folder_for(title: &str, poster: &MemberId, once: Hash) -> String {
    format!("{title}-{:.16}", Hash::of(format!("{poster} {once}")))
}

impl Offer {
    pub fn is_open_to(&self, member: &MemberId) -> bool {
        self.to.is_empty() || self.to.contains(member) || self.poster == *member
    }

    pub fn holds(&self, member: &MemberId) -> bool {
        self.poster == *member
            || self.seated.iter().any(|(_, one)| one == member)
            || self.taker.as_ref().is_some_and(|(one, _)| one == member)
    }

    pub fn free_sides(&self) -> Result<Vec<Side>> {
        Ok(self
            .terms
            .sides()?
            .into_iter()
            .filter(|side| self.seated.iter().all(|(taken, _)| taken != side))
            .collect())
    }
}

impl Tables<'_> {
    /// Each with its id, and whether it has components of its own.
    pub fn offers(&self) -> Result<Vec<(u32, Offer, bool)>> {
        let sql = "SELECT id, json, components IS NOT NULL FROM offers ORDER BY id DESC";
        self.all(sql, [], |row| Ok((row.get(0)?, row.get::<_, Json<Offer>>(1)?.0, row.get(2)?)))
    }

    fn offer(&self, id: u32) -> Result<Offer> {
        let offer =
            self.one("SELECT json FROM offers WHERE id = ?", [id], crate::database::json)?;
        offer.map_or_else(|| refusal("that game has been taken or withdrawn"), Ok)
    }

    fn save_offer(&self, id: u32, offer: &Offer) -> Result<()> {
        self.run("UPDATE offers SET json = ? WHERE id = ?", params![Json(offer), id]).map(drop)
    }

    /// Takes a member out of an offer. Their own, or one that was put to them by name, is gone.
    pub fn leave_offer(&self, id: u32, mut offer: Offer, member: &MemberId) -> Result<()> {
        if offer.poster == *member || offer.to.contains(member) {
            return self.run("DELETE FROM offers WHERE id = ?", [id]).map(drop);
        }
        offer.seated.retain(|(_, one)| one != member);
        offer.taker.take_if(|(one, _)| one == member);
        self.save_offer(id, &offer)
    }
}

impl Club {
    /// Makes an offer's game once all its seats are taken. Call it with `founding` held.
    fn start_if_full(&self, id: u32) -> Result<Started> {
        let ready = self.database.with(|tables| {
            let offer = tables.offer(id)?;
            let seated = |side: Side| {
                offer
                    .seated
                    .iter()
                    .find(|(taken, _)| *taken == side)
                    .map(|(_, member)| (side, member))
            };
            let Some(seats) =
                offer.terms.sides()?.into_iter().map(seated).collect::<Option<Vec<_>>>()
            else {
                return Ok(None);
            };
            let players = seats
                .into_iter()
                .map(|(side, id)| Ok((side, Player::Member(tables.member(id)?))))
                .collect::<Result<_>>()?;
            let components = tables
                .one("SELECT components FROM offers WHERE id = ?", [id], |row| row.get(0))?
                .flatten();
            Ok(Some((
                offer.folder,
                Pairing { terms: offer.terms, components, players, tournament: None },
            )))
        })?;
        let Some((folder, pairing)) = ready else { return Ok(Started::default()) };
        let game = self.found(&folder, pairing)?.game;
        self.database.with(|tables| tables.run("DELETE FROM offers WHERE id = ?", [id]))?;
        Ok(Started { game: Some(game) })
    }

    /// Starts any game that a kill or a full disk held up.
    pub(crate) fn resume_offers(&self) -> Result<()> {
        let _alone = held(&self.founding);
        for (id, ..) in self.database.with(|tables| tables.offers())? {
            self.guarded(format!("offer {id}"), || self.start_if_full(id));
        }
        Ok(())
    }
}

impl Visit {
    pub fn post(
        &self,
        Posting { terms, components, sides, to, computer, once }: Posting,
    ) -> Result<Started> {
        let (club, me) = (&self.club, self.member()?);
        sides::check_rules(&terms.house_rules)?;
        let (founding, all) = (terms.founding(components.as_deref())?, terms.sides()?);
        let folder = folder_for(founding.about.id, &me.id, once);
        let seated = match &sides {
            Sides::Choice { side } => {
                let side = founding
                    .about
                    .side(&side.trim().replace(' ', "-"))
                    .ok()
                    .filter(|side| all.contains(side));
                vec![(
                    side.ok_or_else(|| Fault::new("that is not a side of this game"))?,
                    me.id.clone(),
                )]
            }
            _ if all.len() != 2 || computer => {
                return refusal("only two members can draw or bid for their sides");
            }
            _ => Vec::new(),
        };
        let _alone = held(&club.founding);
        club.check_room(me)?;
        if let Some(made) = club.catalogue.matching(|game| game.folder.ends_with(&folder)).pop() {
            return Ok(Started { game: Some(made.game) });
        }
        if computer {
            let engine =
                fieldpost_referee::load(founding.about.id, &founding.components, &founding.terms)?;
            if all.len() > 2 || engine.is_open_ended() || engine.check_computer().is_err() {
                return refusal(format!("the computer cannot play {}", founding.about.title));
            }
            let player = |side: Side| {
                (
                    side,
                    if seated.iter().any(|(own, _)| *own == side) {
                        Player::Member(me.clone())
                    } else {
                        Player::Computer
                    },
                )
            };
            let pairing = Pairing {
                terms,
                components,
                players: all.into_iter().map(player).collect(),
                tournament: None,
            };
            return Ok(Started { game: Some(club.found(&folder, pairing)?.game) });
        }
        self.put_up(
            Offer { poster: me.id.clone(), to, terms, sides, seated, taker: None, folder },
            components,
        )
    }

    fn put_up(&self, offer: Offer, components: Option<String>) -> Result<Started> {
        let id = self.club.database.with(|tables| {
            let own: Vec<_> = tables
                .offers()?
                .into_iter()
                .filter(|(_, other, _)| other.poster == offer.poster)
                .collect();
            if let Some((id, ..)) = own.iter().find(|(_, other, _)| other.folder == offer.folder) {
                return Ok(Some(*id));
            }
            if own.len() >= limits::OFFERS_EACH {
                return refusal(format!(
                    "you have {} games on offer, which is the most; withdraw one",
                    limits::OFFERS_EACH
                ));
            }
            if offer.to.contains(&offer.poster) || offer.to.len() >= fieldpost_rules::MOST_SIDES {
                return refusal("challenge other members, and no more than the game has seats");
            }
            offer.to.iter().try_for_each(|member| tables.member(member).map(drop))?;
            let values = params![offer.poster.0, Json(&offer), components];
            tables.one(
                "INSERT INTO offers (poster, json, components) VALUES (?, ?, ?) RETURNING id",
                values,
                |row| row.get(0),
            )
        })?;
        self.club.start_if_full(id.unwrap_or_default())
    }

    pub fn accept(&self, Answering { offer: id, side, entry }: Answering) -> Result<Started> {
        let (club, me) = (&self.club, self.member()?);
        let _alone = held(&club.founding);
        club.check_room(me)?;
        club.database.with(|tables| {
            let mut offer = tables.offer(id)?;
            // Every seat is taken, but a failing disk kept the game from starting.
            if offer.holds(&me.id) && offer.free_sides()?.is_empty() {
                return Ok(());
            }
            if !offer.is_open_to(&me.id) || offer.holds(&me.id) || offer.taker.is_some() {
                return refusal("there is no seat for you in that game");
            }
            let free = offer.free_sides()?;
            match (&offer.sides, entry) {
                (Sides::Choice { .. }, _) => {
                    let side = free
                        .iter()
                        .find(|one| side.as_ref().is_none_or(|side| one.0.as_str() == side));
                    offer.seated.push((
                        *side.ok_or_else(|| Fault::new("that seat has been taken"))?,
                        me.id.clone(),
                    ));
                }
                (_, None) => return refusal("that game's sides are drawn or bid for"),
                (sides, Some(entry)) => {
                    entry.check(&free, matches!(sides, Sides::Bid { .. }))?;
                    offer.taker = Some((me.id.clone(), entry));
                }
            }
            tables.save_offer(id, &offer)
        })?;
        club.start_if_full(id)
    }

    /// The poster opens what they sealed.
    pub fn unseal(&self, Answering { offer: id, entry, .. }: Answering) -> Result<Started> {
        let (club, me) = (&self.club, self.member()?);
        let _alone = held(&club.founding);
        club.database.with(|tables| {
            let mut offer = tables.offer(id)?;
            let (
                Sides::Lot { commitment, .. } | Sides::Bid { commitment, .. },
                Some(sealed),
                Some((taker, given)),
                true,
            ) = (&offer.sides, entry, offer.taker.take(), offer.poster == me.id)
            else {
                return refusal("you have nothing to open in that game");
            };
            let all = offer.terms.sides()?;
            let (&[first, second], true) = (&all[..], sealed.commitment() == *commitment) else {
                return refusal("that is not what you sealed");
            };
            sealed.check(&all, given.bid.is_some())?;
            let entries = [(me.name.as_str(), &sealed), (&tables.member(&taker)?.name, &given)];
            let (goes_first, account) = sides::settle(&offer.terms.about()?, first, entries);
            offer.terms.house_rules.push(account);
            let (own, other) = if goes_first { (first, second) } else { (second, first) };
            offer.seated = vec![(own, me.id.clone()), (other, taker)];
            tables.save_offer(id, &offer)
        })?;
        club.start_if_full(id)
    }

    /// Withdraws one's own offer, declines a challenge, or gives a seat back.
    pub fn withdraw(&self, Answering { offer: id, .. }: Answering) -> Result<Nothing> {
        let (me, _alone) = (self.member()?, held(&self.club.founding));
        self.club.database.with(|tables| match tables.offer(id)? {
            offer if offer.holds(&me.id) || offer.to.contains(&me.id) => {
                tables.leave_offer(id, offer, &me.id)
            }
            _ => refusal("you have no part in that game"),
        })?;
        Ok(Nothing {})
    }

    /// The same game again, with the next side round the table.
    pub fn rematch(&self, Named { game }: Named) -> Result<Started> {
        let (club, me) = (&self.club, self.member()?);
        let open = club.opened(&*club.find(&game)?)?;
        let (book, seats) = (&open.book, open.summary.seats.iter().filter(|seat| seat.plays));
        let own =
            open.summary.seat_for(me).filter(|seat| seat.plays && open.summary.ending.is_some());
        let own = own
            .ok_or_else(|| Fault::new("a rematch is for a game that you have played to its end"))?;
        let next =
            seats.clone().cycle().skip_while(|seat| seat.party != own.party).nth(1).unwrap_or(own);
        let others: Vec<_> = seats.filter(|seat| seat.party != own.party).collect();
        let computer = others.iter().any(|seat| seat.key == club.computer.key());
        let to: Vec<MemberId> = others.iter().filter_map(|seat| seat.member.clone()).collect();
        if !computer && to.len() < others.len() {
            return refusal("not everyone in that game is a member of the club");
        }
        // If another player has asked first, this is the answer.
        let theirs: Vec<_> =
            to.iter().map(|other| folder_for(book.about.id, other, book.charter_id)).collect();
        if let Some(made) = club
            .catalogue
            .matching(|game| theirs.iter().any(|folder| game.folder.ends_with(folder)))
            .pop()
        {
            return Ok(Started { game: Some(made.game) });
        }
        let offers = club.database.with(|tables| tables.offers())?;
        if let Some((offer, ..)) =
            offers.into_iter().find(|(_, offer, _)| theirs.contains(&offer.folder))
        {
            return self.accept(Answering {
                offer,
                side: Some(next.party.to_string()),
                entry: None,
            });
        }
        let used = book.components(book.record())?;
        let components = (used.0 != Components::built_in(&book.about).0)
            .then(|| bundle::write(&book.about, &used))
            .transpose()?;
        let (terms, sides) =
            (Terms::of(&book.charter), Sides::Choice { side: next.party.to_string() });
        self.post(Posting { terms, components, sides, to, computer, once: book.charter_id })
    }
}
