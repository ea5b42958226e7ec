//! Trying a file out on what its author can see, under dummy dice.

use super::agenda::Agenda;
use super::diary::{DiaryLine, Event};
use super::forecast::{Forecast, Item, MAY_LAPSE, Rehearsal, forecast, lines_of};
use super::order_file::OrderFile;
use super::run::{Bookmarks, LEFT_OVER, Manner, Player, Premises, Run};
use fieldpost_rules::Stream;
use fieldpost_rules::chance::Loaded;
use fieldpost_rules::reading::{MOST_PROBLEMS, Problem};
use fieldpost_rules::words::join;
use fieldpost_rules::{
    Dice, Die, Fault, Game, Instruction, Oracle, Side, SortedMap, Sorting, Standing, Status,
    Tabletop, Viewpoint,
};

/// Rehearsals under ordinary dice, besides the kind, the unkind and the middling one.
const ORDINARY_REHEARSALS: u64 = 5;

/// What a file would do.
#[derive(Clone, Debug, Default)]
pub struct Checked {
    /// Reasons to refuse it.
    pub problems: Vec<Problem>,
    /// Orders that may lapse, and what the file gives up.
    pub warnings: Vec<Problem>,
    /// The file in plain words. Whatever hangs on a die or a secret says so. Details are indented.
    pub reading: Vec<String>,
    /// Who would then have to act.
    pub afterwards: Option<String>,
}

/// A side as it stands before its file is played.
pub struct Stage<'a, G: Game> {
    pub game: &'a G,
    pub seat: Viewpoint<'a, G>,
    pub agenda: &'a Agenda<G>,
    pub standing: &'a [Standing],
    pub seq: u64,
}

type Numbered = [(u32, Instruction)];

/// The dice of one rehearsal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fortune {
    Kind,
    Unkind,
    /// Unkind, and unlike kind dice even in a roll that favours nobody.
    Contrary,
    Middling,
    /// Ordinary dice, a set for each number.
    Ordinary(u64),
}

/// Dice that differ from kind ones in every roll, even one that favours nobody.
enum OtherDice {
    Unkind(Side),
    Middling,
}

impl Dice for OtherDice {
    fn face(&mut self, die: Die) -> u32 {
        match (self, die.luck) {
            (Self::Unkind(side), Some(_)) => Loaded { side: *side, lucky: false }.face(die),
            (Self::Unkind(_), None) => 1,
            (Self::Middling, Some(_)) => die.sides.div_ceil(2),
            (Self::Middling, None) => die.sides,
        }
    }
}

/// One rehearsal of a file.
pub(crate) struct Take {
    pub diary: Vec<DiaryLine>,
    /// Where it ended, in words that follow "Then".
    ending: Option<String>,
    met_luck: bool,
    pub guessed: bool,
}

impl<G: Game> Stage<'_, G> {
    /// Sets up a run on imagined secrets, in which the other sides take every default.
    pub fn rehearse<T>(
        &self,
        dice: &mut dyn Dice,
        manner: Manner,
        act: impl FnOnce(&mut Run<'_, G>) -> T,
    ) -> T {
        // Other dice get another guess at the secrets, so that one guess never reads as certain.
        let guess = dice.index(1 << 16) as u64;
        let mut hidden = Stream::dummy("rehearsal secrets", self.seq.wrapping_add(guess));
        let secrets = self.game.imagine(self.seat, &mut hidden);
        let table = Tabletop::new(dice, Oracle::Holding(secrets, &mut hidden));
        let mut run = Run::new(self.game, self.seat.position.clone(), table);
        let agenda = self.agenda.clone();
        let player = Player::new(agenda, self.standing.to_vec(), self.seat.known.clone());
        run.players.insert(self.seat.side, player);
        (run.manner, run.before) = (manner, Some(self.seat));
        act(&mut run.seat_all())
    }

    pub fn luck(&self, lucky: bool) -> Loaded {
        Loaded { side: self.seat.side, lucky }
    }

    /// Plays some orders under one set of dice.
    pub(crate) fn play_under<T>(
        &self,
        orders: &Numbered,
        (fortune, manner): (Fortune, Manner),
        bookmarks: Option<&Bookmarks>,
        act: impl FnOnce(&mut Run<'_, G>, Option<Status>) -> T,
    ) -> T {
        let side = self.seat.side;
        let mut dice: Box<dyn Dice> = match fortune {
            Fortune::Kind => Box::new(self.luck(true)),
            Fortune::Unkind => Box::new(self.luck(false)),
            Fortune::Contrary => Box::new(OtherDice::Unkind(side)),
            Fortune::Middling => Box::new(OtherDice::Middling),
            Fortune::Ordinary(number) => Box::new(Stream::dummy("rehearsal", number)),
        };
        self.rehearse(&mut *dice, manner, |run| {
            let premises =
                Premises { fortune, manner, seq: self.seq, standing: self.standing.to_vec() };
            let status = if orders.is_empty() && manner.hold_open {
                run.submit(side, self.seq, Vec::new());
                None
            } else {
                run.play_draft(side, orders, premises, bookmarks).ok()
            };
            act(run, status)
        })
    }

    pub(crate) fn take(
        &self,
        orders: &Numbered,
        how: (Fortune, Manner),
        bookmarks: Option<&Bookmarks>,
    ) -> Take {
        let side = self.seat.side;
        self.play_under(orders, how, bookmarks, |run, status| {
            let guessed = run.table.has_shown_secrets();
            let met_luck = guessed || !run.table.rolls.is_empty();
            let ending = status.map(|status| match status {
                Status::Over(_) if met_luck => "the game is over".to_owned(),
                Status::Over(outcome) => {
                    format!("the game is over. {}", outcome.summary.trim_end_matches('.'))
                }
                Status::Waiting(due) => format!(
                    "play waits for {}: {}",
                    if due.side == side { "you".to_owned() } else { G::ABOUT.side_name(due.side) },
                    self.game.moment(&run.position)
                ),
            });
            let diary = run.players.remove(&side).map(|player| player.diary).unwrap_or_default();
            Take { diary, ending, met_luck, guessed }
        })
    }

    /// Rehearsals under unkind dice, middling dice and `ordinary` more, each with its own guess.
    pub(crate) fn other_takes(
        &self,
        orders: &Numbered,
        manner: Manner,
        ordinary: u64,
        bookmarks: Option<&Bookmarks>,
    ) -> Vec<Take> {
        let fortunes = [Fortune::Contrary, Fortune::Middling].into_iter();
        let fortunes = fortunes.chain((0..ordinary).map(Fortune::Ordinary));
        fortunes.map(|fortune| self.take(orders, (fortune, manner), bookmarks)).collect()
    }

    pub(crate) fn sorted<'t>(&self, take: &'t Take) -> Rehearsal<'t> {
        Rehearsal::of(&take.diary, |entry| self.number(entry))
    }

    /// The number of an entry's order, if it is in the file being tried.
    pub fn number(&self, entry: &DiaryLine) -> Option<u32> {
        entry.order.filter(|label| label.seq == self.seq).map(|label| label.number)
    }

    /// The orders that are illegal before any roll, hidden fact or opposing decision.
    pub fn illegal(&self, orders: &Numbered) -> Vec<(u32, Fault)> {
        let manner = Manner { foreseeable_only: true, ..Manner::default() };
        let diary = self.take(orders, (Fortune::Kind, manner), None).diary;
        let refusal = |entry: DiaryLine| match (self.number(&entry), entry.event) {
            (Some(number), Event::Lapsed(fault)) if entry.foreseeable => Some((number, fault)),
            _ => None,
        };
        diary.into_iter().filter_map(refusal).collect()
    }

    /// Every reason to refuse a file. It rests on nothing that the author cannot see.
    pub fn verdict(&self, file: &OrderFile<'_>) -> Vec<Problem> {
        let mut problems = file.problems.clone();
        if !file.orders.is_empty() {
            let illegal = self.illegal(&file.orders).into_iter();
            problems.extend(illegal.map(|(number, fault)| file.locate(number, fault)));
        }
        problems.order_by(|problem| problem.span.as_ref().map(|span| span.start));
        problems.truncate(MOST_PROBLEMS);
        problems
    }

    pub fn check(&self, file: &OrderFile<'_>) -> Checked {
        let mut checked = Checked { problems: self.verdict(file), ..Checked::default() };
        if !checked.problems.is_empty() || file.only_seals() {
            return checked;
        }
        let explain = Manner { explain: true, preview: true, ..Manner::default() };
        let mut takes = vec![self.take(&file.orders, (Fortune::Kind, explain), None)];
        if takes[0].met_luck {
            takes.extend(self.other_takes(&file.orders, explain, ORDINARY_REHEARSALS, None));
        }
        checked.reading = self.read_back(file, &takes);
        checked.afterwards = afterwards(&takes);
        checked.warnings = self.lapses(file, &takes);
        checked.warnings.extend(given_up(&takes).map(Problem::from));
        checked.warnings.dedup();
        checked
    }

    fn lapses(&self, file: &OrderFile<'_>, takes: &[Take]) -> Vec<Problem> {
        let mut lapses: SortedMap<u32, (usize, &DiaryLine, &Fault)> = SortedMap::new();
        for entry in takes.iter().flat_map(|take| &take.diary) {
            if let (Some(number), Event::Lapsed(fault)) = (self.number(entry), &entry.event) {
                lapses.entry(number).or_insert((0, entry, fault)).0 += 1;
            }
        }
        let lapse = |(number, (times, entry, fault)): (u32, (usize, &DiaryLine, &Fault))| {
            let how = match (times >= takes.len(), entry.setting.guessed) {
                (true, false) => "will",
                // A few rehearsals say little of a host's own decks and dice, which may be of any size.
                (true, true) if !G::OPEN_ENDED => "is likely to",
                _ => "may",
            };
            (number, how, fault.clone())
        };
        let lapses: Vec<(u32, &str, Fault)> = lapses.into_iter().map(lapse).collect();
        let runs = lapses.chunk_by(|(_, how, fault), (_, next_how, next)| {
            (how, fault) == (next_how, next) && fault.message.ends_with(LEFT_OVER)
        });
        let warning = |run: &[(u32, &str, Fault)]| {
            let (number, how, fault) = &run[0];
            let more = if run.len() > 1 { ", with those after it" } else { "" };
            let message = format!("order {number} {how} lapse{more}: {}", fault.message);
            file.locate(*number, Fault { message, ..fault.clone() })
        };
        runs.map(warning).collect()
    }

    fn read_back(&self, file: &OrderFile<'_>, takes: &[Take]) -> Vec<String> {
        let all: Vec<Rehearsal<'_>> = takes.iter().map(|take| self.sorted(take)).collect();
        let mut untold: Vec<u32> = file.orders.iter().map(|(number, _)| *number).collect();
        let mut lines = Vec::new();
        for item in all.iter().take(1).flat_map(|kind| &kind.items) {
            match item {
                Item::Order(number) => {
                    untold.retain(|other| other != number);
                    lines.extend(numbered(*number, forecast(&all, *number)));
                }
                Item::Aside(entry) => lines.extend(aside(entry, &all)),
            }
        }
        lines
            .extend(untold.into_iter().flat_map(|number| numbered(number, forecast(&all, number))));
        // What would cut off the rest of the file is said once.
        let is_cut_off = |line: &str| line.contains(MAY_LAPSE) && line.contains(LEFT_OVER);
        if let Some(first) = lines.iter_mut().find(|line| is_cut_off(line)) {
            *first = first.replace(MAY_LAPSE, "It may lapse, with any after it:");
        }
        lines.retain(|line| !is_cut_off(line) || !line.trim_start().starts_with(MAY_LAPSE));
        lines
    }
}

fn led_by(lead: String, lines: Vec<String>) -> impl Iterator<Item = String> {
    let leads = std::iter::once(lead).chain(std::iter::repeat(" ".repeat(5)));
    leads.zip(lines).map(|(lead, line)| lead + &line)
}

fn numbered(number: u32, Forecast { mut lines, lapse }: Forecast) -> impl Iterator<Item = String> {
    lines.extend(lapse.map(|(fault, setting)| {
        let verdict = if setting.guessed { "Likely to lapse" } else { "Lapses" };
        format!("{verdict}{}: {fault}.", setting.named())
    }));
    led_by(format!("{number:>3}. "), lines)
}

/// What no order of the file asked for. If it rests on a guess at the secrets, it is left out.
fn aside(entry: &DiaryLine, all: &[Rehearsal<'_>]) -> impl Iterator<Item = String> {
    let mut lines = lines_of(entry);
    let is_sure = all.iter().all(|rehearsal| rehearsal.has_aside(&lines));
    if !is_sure && entry.setting.guessed {
        lines.clear();
    }
    if let Some(first) = lines.first_mut() {
        *first = format!("{}{}", if is_sure { "" } else { "Perhaps: " }, first.trim_start());
    }
    led_by("  -  ".to_owned(), lines)
}

/// Who must act next. If that hangs on luck, the first few ways that it went.
fn afterwards(takes: &[Take]) -> Option<String> {
    const MOST_ENDINGS: usize = 3;
    let mut endings: Vec<&String> = Vec::new();
    // Those under ordinary dice come last, and are the likeliest.
    for ending in takes.iter().rev().filter_map(|take| take.ending.as_ref()) {
        endings.extend(Some(ending).filter(|ending| !endings.contains(ending)));
    }
    Some(match &endings[..] {
        [] => return None,
        [ending] => format!("Then {ending}."),
        _ => format!(
            "What follows hangs on luck. Perhaps {}.",
            join(endings.iter().take(MOST_ENDINGS), "; or ")
        ),
    })
}

/// What the file leaves to defaults, or to a later file, if the dice are kind.
fn given_up(takes: &[Take]) -> impl Iterator<Item = Fault> {
    let warning = |entry: &DiaryLine| match &entry.event {
        Event::Forgone(what) => Some(Fault::new(what.clone())),
        Event::Demanded(fault) => Some(Fault {
            message: format!("play will wait for you: {}", fault.message),
            ..fault.clone()
        }),
        _ => None,
    };
    takes.iter().take(1).flat_map(|kind| &kind.diary).filter_map(warning).map(move |fault| {
        let has_it = |take: &Take| take.diary.iter().filter_map(warning).any(|one| one == fault);
        match takes.iter().all(has_it) {
            true => fault,
            false => Fault { message: format!("depending on luck, {}", fault.message), ..fault },
        }
    })
}
