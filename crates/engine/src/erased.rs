//! [`Title`] and [`Engine`] for any [`Game`]: the translation between tables and its own types.

use schemars::Schema;
use serde::de::DeserializeOwned;
use toml::Table;

use super::agenda::Agenda;
use super::cases::{self, Case, Trial};
use super::choices::{Choice, Choices};
use super::computer::{Level, Plan};
use super::diary::DiaryLine;
use super::engine::{
    Advance, Advanced, Engine, News, Place, Private, SecretSource, Title, Verb, View,
};
use super::order_file::{self, OrderFile};
use super::outlook::Lookout;
use super::pointing::{Bookmarks, Cursor, Form, Occasion, Pending};
use super::rehearsal::{Checked, Stage};
use super::replay::{self, Replay, Replayed};
use super::run::{Glimpse, Manner, Played, Player, Run, Watcher};
use super::simulation::{self, Finished, Players};
use super::sketch::Sketch;
use super::spelling::Spelling;
use super::told::Told;
use fieldpost_rules::Stream;
use fieldpost_rules::displays::{SequenceOfPlay, Tray};
use fieldpost_rules::kit::Kit;
use fieldpost_rules::reading::{Node, Problem};
use fieldpost_rules::scene::{Board, Counter, Mark, Scene};
use fieldpost_rules::seals::Sealing;
use fieldpost_rules::words::{Gist, Score};
use fieldpost_rules::writing::table;
use fieldpost_rules::{
    self as rules, About, Briefing, Components, Condition, Fault, Flaw, Game, Oracle, Ruling,
    Section, SortedMap, Status, Terms, Track, Viewpoint, Vocabulary,
};

/// A draft is rehearsed under a `seq` that no waiting order has.
const DRAFT_SEQ: u64 = u32::MAX as u64;

/// A game as a [`Title`].
pub struct TitleOf<G: Game> {
    pub watcher: Option<Watcher<G>>,
}

impl<G: Game> TitleOf<G> {
    pub const NEW: Self = Self { watcher: None };
}

impl<G: Game> Title for TitleOf<G> {
    fn about(&self) -> About {
        G::ABOUT
    }

    fn load(&self, components: &Components, terms: &Terms) -> Result<Box<dyn Engine>, Vec<Flaw>> {
        Ok(Box::new(Loaded(G::load(components, terms)?, self.watcher)))
    }

    fn order_schema(&self) -> Schema {
        super::schemas::orders::<G>()
    }

    fn kit(&self, components: &Components) -> Option<Kit> {
        G::kit(components)
    }

    fn with_kit(&self, components: &Components, kit: &Kit) -> Result<Components, Fault> {
        G::with_kit(components, kit)
    }
}

pub fn read<'a, T: DeserializeOwned>(what: &str, stored: impl Into<Node<'a>>) -> Result<T, Fault> {
    rules::reading::stored(stored)
        .map_err(|fault| Fault::new(format!("the {what} cannot be read: {}", fault.with_help())))
}

/// An empty table stands for "nothing known".
pub fn read_secrets<G: Game>(stored: &Table) -> Result<G::Secrets, Fault> {
    if stored.is_empty() { Ok(G::Secrets::default()) } else { read("secret state", stored) }
}

pub fn read_position<G: Game>(game: &G, stored: &Table) -> Result<G::Position, Fault> {
    let position = read("position", stored)?;
    game.validate(&position)?;
    Ok(position)
}

pub fn read_moves<G: Game>(moves: &[Played<Table>]) -> Result<Vec<Played<G::Move>>, Fault> {
    moves.iter().map(|one| Ok(Played { side: one.side, play: read("move", &one.play)? })).collect()
}

pub fn write_ruling(ruling: &impl Ruling) -> Result<Table, Fault> {
    let mut stored = Table::from_iter([("rule".to_owned(), ruling.rule().0.into())]);
    stored.extend(table(ruling)?);
    stored.extend(ruling.is_interpretation().then(|| ("interpretation".to_owned(), true.into())));
    Ok(stored)
}

pub fn read_ruling<G: Game>(stored: &Table) -> Result<G::Ruling, Fault> {
    read("ruling", Node::without(stored, &["rule", "interpretation"]))
}

struct Loaded<G: Game>(G, Option<Watcher<G>>);

impl<G: Game> Loaded<G> {
    fn stage<T>(
        &self,
        view: View<'_>,
        seq: u64,
        act: impl FnOnce(Stage<'_, G>) -> T,
    ) -> Result<T, Fault> {
        let position = read_position(&self.0, view.position)?;
        let known = read_secrets::<G>(&view.private.known)?;
        let agenda: Agenda<G> = read("queue of orders", &view.private.agenda)?;
        let seat = Viewpoint { side: view.side, position: &position, known: &known };
        Ok(act(Stage {
            game: &self.0,
            seat,
            agenda: &agenda,
            standing: &view.private.standing,
            seq,
        }))
    }

    /// A file is tried with its own standing orders in force.
    fn with_file<T>(
        &self,
        view: View<'_>,
        (seq, text): (u64, &str),
        act: impl FnOnce(&Stage<'_, G>, &OrderFile<'_>) -> T,
    ) -> Result<T, Fault> {
        self.stage(view, seq, |stage| {
            let file = OrderFile::read(&self.0, view.side, text, stage.agenda.ids());
            act(
                &Stage { standing: file.standing.as_deref().unwrap_or(stage.standing), ..stage },
                &file,
            )
        })
    }

    fn looking<T>(
        &self,
        view: View<'_>,
        at: Cursor<'_>,
        act: impl FnOnce(&Lookout<'_, G>) -> T,
    ) -> Result<T, Fault> {
        self.with_file(view, (DRAFT_SEQ, at.text), |stage, file| {
            let mut lookout = Lookout::new(stage, file, at.after);
            lookout.bookmarks = Some(at.bookmarks);
            act(&lookout)
        })
    }

    fn seat_players(advance: &Advance<'_>) -> Result<SortedMap<rules::Side, Player<G>>, Fault> {
        let mut players = SortedMap::new();
        for (side, private) in advance.sides {
            let agenda = read("queue of orders", &private.agenda)?;
            let mut player =
                Player::new(agenda, private.standing.clone(), read_secrets::<G>(&private.known)?);
            if let SecretSource::Recorded { glimpses, .. } = &advance.hidden {
                for Glimpse { from_move, known } in glimpses.get(side).copied().unwrap_or_default()
                {
                    player
                        .glimpses
                        .push(Glimpse { from_move: *from_move, known: read_secrets::<G>(known)? });
                }
            }
            players.insert(*side, player);
        }
        Ok(players)
    }

    fn play_through<T>(
        &self,
        advance: Advance<'_>,
        manner: Manner,
        finish: impl FnOnce(Run<'_, G>, Status) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let players = Self::seat_players(&advance)?;
        let recorded = read_moves::<G>(advance.recorded)?;
        let oracle = match advance.hidden {
            SecretSource::Held { secrets, dice } => {
                Oracle::Holding(read_secrets::<G>(secrets)?, dice)
            }
            SecretSource::Recorded { facts, .. } => Oracle::Recorded(facts.iter()),
        };
        let position = read_position(&self.0, advance.position)?;
        let mut run = Run::new(&self.0, position, rules::Tabletop::new(advance.dice, oracle));
        (run.players, run.recorded, run.watcher) = (players, &recorded, self.1);
        run.manner = manner;
        if let Some(given) = advance.orders {
            let author = run.players.entry(given.side).or_default();
            let file = OrderFile::read(&self.0, given.side, given.text, author.agenda.ids());
            if let Some(problem) = file.problems.into_iter().next() {
                return Err(problem.fault);
            }
            if let Some(standing) = file.standing {
                author.standing = standing;
            }
            run.submit(given.side, given.seq, file.orders);
        }
        let status = run.go().map_err(|fault| Fault {
            message: format!("move {} is illegal: {}", run.moves.len() + 1, fault.message),
            ..fault
        })?;
        finish(run, status)
    }

    fn harvest(&self, run: Run<'_, G>, status: Status) -> Result<Advanced, Fault> {
        let Run { position, table: played_on, players, moves, sealings, .. } = run;
        let side_of = |(side, player): (rules::Side, Player<G>)| {
            let known = played_on.unseal().map_or(player.known, |all| self.0.known_to(all, side));
            let private = Private {
                known: table(&known)?,
                agenda: table(&player.agenda)?,
                standing: player.standing,
            };
            let told = played_on.backstage.notes.iter().filter(|(to, _)| *to == side);
            let glimpse = |one: &Glimpse<_>| {
                table(&one.known).map(|known| Glimpse { from_move: one.from_move, known })
            };
            let news = News {
                notes: player
                    .diary
                    .iter()
                    .filter_map(DiaryLine::line)
                    .chain(told.map(|(_, note)| note.clone()))
                    .collect(),
                glimpses: player.glimpses.iter().map(glimpse).collect::<Result<_, _>>()?,
            };
            Ok((side, (private, news)))
        };
        Ok(Advanced {
            position: table(&position)?,
            status,
            moves: moves
                .iter()
                .map(|one| table(&one.play).map(|play| Played { side: one.side, play }))
                .collect::<Result<_, _>>()?,
            rulings: played_on.rulings.iter().map(write_ruling).collect::<Result<_, _>>()?,
            secrets: played_on.unseal().map(table).transpose()?.unwrap_or_default(),
            sides: players.into_iter().map(side_of).collect::<Result<_, Fault>>()?,
            hidden_steps: played_on.hidden_steps,
            hidden_rolls: played_on.backstage.rolls,
            rolls: played_on.rolls,
            facts: played_on.facts,
            sealings,
        })
    }
}

impl<G: Game> Engine for Loaded<G> {
    fn about(&self) -> About {
        G::ABOUT
    }

    fn sides(&self) -> Vec<rules::Side> {
        self.0.sides()
    }

    fn check_computer(&self) -> Result<(), Fault> {
        let none = || Fault::new(format!("{} has no computer player", G::ABOUT.title));
        G::PLAYS.then_some(()).ok_or_else(none)
    }

    fn is_open_ended(&self) -> bool {
        G::OPEN_ENDED
    }

    fn agreed_result(&self, position: &Table) -> Result<Option<rules::Outcome>, Fault> {
        Ok(self.0.agreed_result(&read_position(&self.0, position)?))
    }

    fn without(&self, position: &Table, gone: &[rules::Side]) -> Result<Table, Fault> {
        let mut position = read_position(&self.0, position)?;
        gone.iter().for_each(|side| self.0.depart(&mut position, *side));
        table(&position)
    }

    fn sealings(&self, view: View<'_>, text: &str) -> Result<Vec<(Sealing, Place)>, Fault> {
        self.with_file(view, (0, text), |_, file| {
            let place = |number| file.locate(number, Fault::new("")).span;
            file.sealings().map(|(number, sealing)| (sealing.clone(), place(number))).collect()
        })
    }

    fn vocabulary(&self) -> Vocabulary {
        G::VOCABULARY
    }

    fn verbs(&self) -> Vec<Verb> {
        G::ACTIONS.iter().map(|action| Verb { key: action.verb(), about: action.about }).collect()
    }

    fn reactions(&self, on: &str) -> Vec<Verb> {
        rules::actions::reactions::<G>(on)
            .map(|one| Verb { key: one.word, about: one.about })
            .collect()
    }

    fn arises(&self, on: &str) -> bool {
        self.0.arises(on)
    }

    fn stand_ins(&self) -> Vec<&'static str> {
        self.0.stand_ins()
    }

    fn has_secrets(&self) -> bool {
        self.0.has_secrets()
    }

    fn opening(&self) -> Result<Table, Fault> {
        table(&self.0.opening())
    }

    fn status(&self, stored: &Table) -> Result<Status, Fault> {
        let mut position = read_position(&self.0, stored)?;
        let (before, mut dice) = (position.clone(), Stream::dummy("status", 0));
        let status = self.0.proceed(&mut position, &mut rules::Tabletop::scratch(&mut dice));
        if position == before {
            Ok(status)
        } else {
            Err(Fault::new("the position is not waiting for a decision"))
        }
    }

    fn check_correction(&self, before: &Table, after: &Table) -> Result<(), Fault> {
        self.0.check_correction(&read_position(&self.0, before)?, &read_position(&self.0, after)?)
    }

    fn spelling(&self) -> Spelling {
        Spelling::of(&self.0)
    }

    fn verdict(&self, view: View<'_>, seq: u64, text: &str) -> Result<Vec<Problem>, Fault> {
        self.with_file(view, (seq, text), |stage, file| stage.verdict(file))
    }

    fn check(&self, view: View<'_>, seq: u64, text: &str) -> Result<Checked, Fault> {
        self.with_file(view, (seq, text), |stage, file| stage.check(file))
    }

    fn told(
        &self,
        view: View<'_>,
        text: &str,
        bookmarks: &Bookmarks,
    ) -> Result<SortedMap<u32, Told>, Fault> {
        self.with_file(view, (DRAFT_SEQ, text), |stage, file| stage.told(file, bookmarks))
    }

    fn sketch(&self, view: View<'_>, at: Cursor<'_>) -> Result<Sketch, Fault> {
        self.looking(view, at, |lookout| lookout.sketch())
    }

    fn form(&self, view: View<'_>, at: Cursor<'_>, pending: &Pending) -> Result<Form, Fault> {
        self.looking(view, at, |lookout| lookout.form(pending))?
    }

    fn conditions(&self, view: View<'_>, at: Cursor<'_>) -> Result<Vec<Condition>, Fault> {
        self.looking(view, at, |lookout| lookout.conditions())
    }

    fn phase_at(&self, view: View<'_>, at: Cursor<'_>) -> Result<Option<usize>, Fault> {
        self.looking(view, at, |lookout| {
            self.0.sequence(lookout.outlook(None)?.seats().next()?.position).now
        })
    }

    fn occasions(&self, view: View<'_>) -> Result<Vec<Occasion>, Fault> {
        self.stage(view, DRAFT_SEQ, |stage| stage.occasions())
    }

    fn preferences(&self, view: View<'_>, on: &str, word: &str) -> Result<Vec<Choice>, Fault> {
        self.stage(view, DRAFT_SEQ, |stage| stage.preferences(on, word))
    }

    fn choices(
        &self,
        view: View<'_>,
        seq: u64,
        text: &str,
        picks: &[String],
    ) -> Result<Choices, Fault> {
        self.with_file(view, (seq, text), |stage, file| stage.choices(file, picks))?
    }

    fn advance(&self, advance: Advance<'_>) -> Result<Advanced, Fault> {
        self.play_through(advance, Manner::default(), |run, status| self.harvest(run, status))
    }

    fn retell(
        &self,
        advance: Advance<'_>,
        side: rules::Side,
    ) -> Result<Vec<(String, String)>, Fault> {
        self.play_through(advance, Manner { explain: true, ..Manner::default() }, |run, _| {
            let diary = run.players.get(&side).into_iter().flat_map(|player| &player.diary);
            Ok(diary.filter_map(|entry| entry.line().zip(entry.retold())).collect())
        })
    }

    fn plan(&self, level: Level, view: View<'_>, seq: u64) -> Result<Table, Fault> {
        self.check_computer()?;
        self.stage(view, seq, |stage| {
            let Plan { orders, standing } = stage.plan(level);
            let orders: Vec<Table> =
                orders.iter().map(order_file::write::<G>).collect::<Result<_, _>>()?;
            let mut blocks = Table::from_iter([("order".to_owned(), orders.into())]);
            if standing != view.private.standing {
                blocks.insert(
                    "standing".to_owned(),
                    standing.iter().map(table).collect::<Result<Vec<_>, _>>()?.into(),
                );
            }
            Ok(blocks)
        })?
    }

    fn briefing(&self, view: View<'_>) -> Result<Briefing, Fault> {
        self.stage(view, 0, |stage| self.0.briefing(stage.seat))
    }

    fn moment(&self, position: &Table) -> Result<String, Fault> {
        Ok(self.0.moment(&read_position(&self.0, position)?))
    }

    fn tell(&self, ruling: &Table) -> Result<Vec<String>, Fault> {
        Ok(self.0.tell(&read_ruling::<G>(ruling)?))
    }

    fn tells_from_position(&self) -> bool {
        G::TELLS_FROM_POSITION
    }

    fn gist(&self, ruling: &Table) -> Result<Option<Gist>, Fault> {
        Ok(self.0.gist(&read_ruling::<G>(ruling)?))
    }

    fn score(&self, position: &Table) -> Result<Score, Fault> {
        Ok(self.0.score(&read_position(&self.0, position)?))
    }

    fn survey(&self, position: &Table, known: &Table) -> Result<Vec<Section>, Fault> {
        Ok(self.0.survey(&read_position(&self.0, position)?, &read_secrets::<G>(known)?))
    }

    fn tracks(&self, position: &Table) -> Result<Vec<Track>, Fault> {
        Ok(self.0.tracks(&read_position(&self.0, position)?))
    }

    fn board(&self) -> Board {
        self.0.board()
    }

    fn scene(&self, position: &Table, known: &Table) -> Result<Scene, Fault> {
        Ok(self.0.scene(&read_position(&self.0, position)?, &read_secrets::<G>(known)?))
    }

    fn trays(
        &self,
        position: &Table,
        known: &Table,
        side: Option<rules::Side>,
    ) -> Result<Vec<Tray>, Fault> {
        Ok(self.0.trays(&read_position(&self.0, position)?, &read_secrets::<G>(known)?, side))
    }

    fn sequence(&self, position: &Table) -> Result<SequenceOfPlay, Fault> {
        Ok(self.0.sequence(&read_position(&self.0, position)?))
    }

    fn marks(&self, ruling: &Table) -> Result<Vec<Mark>, Fault> {
        Ok(self.0.marks(&read_ruling::<G>(ruling)?))
    }

    fn counter_sheet(&self) -> Vec<Counter> {
        self.0.counter_sheet()
    }

    fn simulate(&self, players: &Players, seed: u64) -> Result<Finished, String> {
        simulation::play(&self.0, players, seed)
    }

    fn replay(&self, given: Replay<'_>) -> Result<Replayed, Fault> {
        replay::replay(&self.0, given)
    }

    fn try_case(&self, case: &Case) -> Result<Trial, Fault> {
        cases::try_on(&self.0, case, self.1)
    }
}
