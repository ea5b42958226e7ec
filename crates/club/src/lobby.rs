//! What the club's first pages show: the visitor's games, the games on offer, and all the others.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::members::{Member, MemberId};
use crate::offers::{Offer, Sides};
use crate::settings::Settings;
use crate::summary::{Seated, Summary};
use crate::visit::Visit;
use fieldpost_desk::api::Nothing;
use fieldpost_engine::{title, titles};
use fieldpost_ledger::Result;
use fieldpost_rules::words::list;
use fieldpost_rules::{Choice, Id, Sorting};

/// So many games are listed at once.
const PAGE: usize = 50;

#[derive(Serialize, JsonSchema)]
pub struct Front {
    settings: Settings,
    me: Option<Member>,
    is_removed: bool,
    titles: Vec<Title>,
}

#[derive(Serialize, JsonSchema)]
struct Title {
    id: &'static str,
    name: &'static str,
    /// Empty if the players name the seats.
    sides: Vec<Labelled>,
    scenarios: Vec<Labelled>,
    options: Vec<Labelled>,
}

#[derive(Serialize, JsonSchema)]
struct Labelled {
    id: String,
    name: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Row {
    game: Id,
    number: u64,
    name: String,
    /// The title, the tournament and whether it is rated.
    about: String,
    players: String,
    /// Who is awaited, or how it ended.
    detail: String,
    state: State,
    /// The nearest deadline in RFC 3339, and whether it is the visitor's.
    deadline: Option<(String, bool)>,
    /// Whether the visitor asked for this seat, so that their page may join without a word.
    is_asked_for: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum State {
    JoinDue,
    YourMove,
    LinkDue,
    VoteDue,
    Waiting,
    /// The seat was the visitor's, and another key holds it.
    Elsewhere,
    Watching,
    Won,
    Lost,
    Over,
}

#[derive(Serialize, JsonSchema)]
pub struct Lobby {
    /// Every running game of the member's, and the latest that have ended.
    games: Vec<Row>,
    offers: Vec<Offered>,
    /// The names of the tournaments that the member could enter.
    tournaments: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct Offered {
    id: u32,
    heading: String,
    /// Who has posted it, and who has a seat.
    players: String,
    terms: Vec<String>,
    sides: Sides,
    free: Vec<Labelled>,
    part: Part,
    /// Whether someone has answered a draw or a bid, so that the poster must open theirs.
    is_answered: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Part {
    Poster,
    Seated,
    Challenged,
    None,
}

#[derive(Deserialize, JsonSchema)]
pub struct Listing {
    /// Only this member's games.
    member: Option<MemberId>,
    /// Only this tournament's.
    tournament: Option<String>,
    skipping: usize,
}

fn labelled(choices: &[Choice]) -> Vec<Labelled> {
    choices
        .iter()
        .map(|one| Labelled { id: one.id.to_owned(), name: one.name.to_owned() })
        .collect()
}

fn state_of(summary: &Summary, seat: &Seated, holds_it: bool) -> State {
    match &summary.ending {
        Some(_) if summary.is_won_by(seat) => State::Won,
        Some(ending) if seat.plays && ending.all_winners().next().is_some() => State::Lost,
        Some(_) => State::Over,
        None if !holds_it => State::Elsewhere,
        None if !seat.joined => State::JoinDue,
        None if seat.is_awaited && summary.is_held => State::LinkDue,
        None if seat.is_awaited => State::YourMove,
        None if seat.must_vote => State::VoteDue,
        None => State::Waiting,
    }
}

impl Visit {
    pub fn front(&self, _: Nothing) -> Result<Front> {
        let describe = |about: fieldpost_rules::About| Title {
            id: about.id,
            name: about.title,
            sides: labelled(about.sides),
            scenarios: labelled(about.scenarios),
            options: labelled(about.options),
        };
        Ok(Front {
            settings: self.club.database.with(|tables| tables.settings())?,
            me: self.as_member().cloned(),
            is_removed: self.is_removed,
            titles: titles().iter().map(|one| describe(one.about())).collect(),
        })
    }

    pub fn row(&self, summary: &Summary) -> Row {
        let own = summary.seat_of(self.key).or_else(|| summary.seat_for(self.as_member()?));
        let title = title(summary.title.as_str()).map_or("", |title| title.about().title);
        let name = |seat: &Seated| match Some(seat.key) == self.key {
            true => "you".to_owned(),
            false => seat.called(),
        };
        let player = |seat: &Seated| {
            seat.name
                .as_ref()
                .map_or_else(|| seat.role.clone(), |name| format!("{name} ({})", seat.role))
        };
        let (awaited, particulars) =
            (summary.seats.iter().filter(|seat| seat.is_awaited), &summary.particulars);
        let what = match () {
            () if summary.seats.iter().any(|seat| !seat.joined) => " to join",
            () if summary.is_held => " to witness the dice",
            () => "",
        };
        let about = [
            particulars.name.as_ref().map(|_| title.to_owned()),
            particulars.tournament.as_ref().map(|one| one.name.clone()),
            particulars.rated.then(|| "rated".to_owned()),
        ];
        let deadline = awaited
            .clone()
            .filter_map(|seat| Some((seat.due?, own.is_some_and(|own| own.party == seat.party))))
            .min();
        Row {
            game: summary.game,
            number: summary.number,
            name: particulars.name.clone().unwrap_or_else(|| title.to_owned()),
            about: about.into_iter().flatten().collect::<Vec<_>>().join(" · "),
            players: list(summary.seats.iter().filter(|seat| seat.plays).map(player)),
            detail: summary.ending.as_ref().map_or_else(
                || format!("Waiting for {}{what}.", list(awaited.map(name))),
                |ending| ending.summary.clone(),
            ),
            state: own.map_or(
                if summary.ending.is_some() { State::Over } else { State::Watching },
                |own| state_of(summary, own, Some(own.key) == self.key),
            ),
            deadline: deadline.map(|(at, is_own)| (at.to_string(), is_own)),
            is_asked_for: own
                .zip(self.as_member())
                .is_some_and(|(own, me)| own.member.as_ref() == Some(&me.id)),
        }
    }

    pub fn lobby(&self, _: Nothing) -> Result<Lobby> {
        let (club, me) = (&self.club, self.member()?);
        let mut games = club.catalogue.matching(|game| game.seat_for(me).is_some());
        games.order_by(|game| (game.ending.is_some(), std::cmp::Reverse(game.time)));
        games.truncate(games.partition_point(|game| game.ending.is_none()) + PAGE / 5);
        let current = games
            .into_iter()
            .map(|game| if game.ending.is_none() { club.current(game) } else { game });
        let games = current.map(|game| self.row(&game)).collect();
        let offers = club.database.with(|tables| {
            let mut offers = tables.offers()?;
            offers.retain(|(_, offer, _)| {
                offer.holds(&me.id) || offer.is_open_to(&me.id) && offer.taker.is_none()
            });
            offers.order_by(|(_, offer, _)| !offer.holds(&me.id) && offer.to.is_empty());
            let name = |id: &MemberId| {
                Ok(tables.any_member(id)?.map(|member| member.name).unwrap_or_default())
            };
            offers
                .into_iter()
                .take(2 * PAGE)
                .map(|(id, offer, own_set)| describe(id, &offer, own_set, &me.id, &name))
                .collect()
        })?;
        Ok(Lobby {
            games,
            offers,
            tournaments: club.database.with(|tables| tables.tournaments_open_to(&me.id))?,
        })
    }

    /// The latest to have moved come first.
    pub fn games(&self, Listing { member, tournament, skipping }: Listing) -> Result<Vec<Row>> {
        self.check_may_watch()?;
        let is_played = |game: &Summary| {
            member.is_none() || game.seats.iter().any(|seat| seat.member == member)
        };
        let is_part = |game: &Summary| {
            tournament.is_none()
                || game.particulars.tournament.iter().any(|one| one.id == tournament)
        };
        let mut games = self.club.catalogue.matching(|game| is_played(game) && is_part(game));
        games.order_by(|game| std::cmp::Reverse(game.time));
        Ok(games.iter().skip(skipping).take(PAGE).map(|game| self.row(game)).collect())
    }
}

fn describe(
    id: u32,
    offer: &Offer,
    has_components: bool,
    me: &MemberId,
    name: &dyn Fn(&MemberId) -> Result<String>,
) -> Result<Offered> {
    let (about, poster) = (offer.terms.about()?, name(&offer.poster)?);
    let seated = offer
        .seated
        .iter()
        .map(|(side, member)| Ok(format!("{} plays {}", name(member)?, about.side_name(*side))));
    let to = offer.to.iter().map(name).collect::<Result<Vec<_>>>()?;
    let sides = match &offer.sides {
        Sides::Choice { .. } => list(seated.collect::<Result<Vec<_>>>()?),
        Sides::Lot { .. } => "Sides are drawn by lot".to_owned(),
        Sides::Bid { .. } => "Sides go by sealed bid".to_owned(),
    };
    let lead = if to.is_empty() {
        format!("{poster} is looking for a game")
    } else {
        format!("{poster} challenges {}", list(to))
    };
    Ok(Offered {
        id,
        heading: offer
            .terms
            .name
            .as_ref()
            .map_or_else(|| about.title.to_owned(), |name| format!("{name} ({})", about.title)),
        players: format!("{lead}. {sides}."),
        terms: offer.terms.in_words(has_components)?,
        sides: offer.sides.clone(),
        free: offer
            .free_sides()?
            .into_iter()
            .map(|side| Labelled { id: side.to_string(), name: about.side_name(side) })
            .collect(),
        part: match () {
            () if offer.poster == *me => Part::Poster,
            () if offer.holds(me) => Part::Seated,
            () if offer.to.contains(me) => Part::Challenged,
            () => Part::None,
        },
        is_answered: offer.taker.is_some(),
    })
}
