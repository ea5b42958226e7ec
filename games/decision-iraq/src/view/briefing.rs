//! The decision at hand, for an order template.

use crate::Viewpoint;
use crate::actions::choose::fate_words;
use crate::rules::charts::Crt;
use crate::rules::chits::Chit;
use crate::rules::field::{Field, ids};
use crate::rules::hands::{holds, holds_hyperwar_chits};
use crate::rules::mobilization::site_words;
use crate::rules::moves::{Due, Move, Purse, Tally};
use crate::rules::position::{Battle, Phase, Step};
use crate::rules::regions::Spot;
use crate::rules::sides::Camp;
use fieldpost_rules::words::{count, join, list, quoted};
use fieldpost_rules::{Briefing, Section};

type Example = (&'static str, String);

/// Ends a sample order after which the player should see what was rolled or drawn.
const THEN_STOP: &str =
    "\n\n[[order]]\nstop = true  # see the outcome first; delete this to play on blind";

impl Field<'_> {
    pub fn briefing(&self, seat: Viewpoint<'_>) -> Briefing {
        let mut briefing = Briefing::default();
        let (side, phase) = (self.position.decider(), self.position.phase);
        let task = match self.position.due() {
            Due::Phase(Phase::SetUp) => self.brief_set_up(&mut briefing),
            Due::Phase(Phase::Initiative) => {
                briefing.suggested = "[[order]]\ninitiative = \"first\"\n".to_owned();
                "You have the initiative. Go \"first\" or \"second\" (10.2).".to_owned()
            }
            Due::Phase(Phase::Declaration) => {
                briefing.suggested = format!("[[order]]\ndeclare = false{THEN_STOP}\n");
                format!(
                    "You may declare your one {} now, before the chaos roll. It brings five dice of free mobilization points, spent at the highest levels, and doubles your control points this turn (24.5). A standing order on \"call-up\" saves this mail.",
                    side.call_up()
                )
            }
            Due::Phase(_) => "Give the orders for the rest of your player turn, in the order of its phases. Conventional units must attack an enemy that shares the open with them, unless they have a base there (14.3).".to_owned(),
            Due::Step(step) => {
                let (task, example) = self.brief_step(step);
                briefing.examples.push(example);
                task
            }
        };
        briefing.sections.insert(0, Section::new("What to do", [task]));
        if let Some(battle) = self.position.battle.as_ref().filter(|one| one.column.is_none()) {
            briefing
                .sections
                .push(Section::new("The conflict", self.game.prospects(&self.assess(battle))));
        }
        briefing.sections.extend(self.survey(seat.known));
        let own_turn = side == self.phasing() && self.position.battle.is_none();
        if own_turn && (Phase::Chaos..=Phase::Conflict).contains(&phase) {
            self.brief_turn(seat, &mut briefing);
            self.stop_for_call_up(&mut briefing);
        }
        briefing
    }

    /// The dice of a Jihad or Surge follow the events, and should be seen before they are spent.
    fn stop_for_call_up(&self, briefing: &mut Briefing) {
        let (position, side) = (self.position, self.phasing());
        if position.phase > Phase::ExtraEvents || position.called_up(side) != Some(position.turn) {
            return;
        }
        let answer = match position.due() {
            Due::Phase(_) => "pass = true  # no more events".to_owned(),
            Due::Step(Step::Settle { .. }) => return,
            Due::Step(step) => self.brief_step(step).1.1,
        };
        briefing.suggested = format!("[[order]]\n{answer}{THEN_STOP}\n");
        let note = format!("The {} dice are rolled when the events are over.", side.call_up());
        briefing.sections.insert(1, Section::new("Before you mobilize", [note]));
    }

    fn labels(&self, spots: impl IntoIterator<Item = Spot>) -> Vec<String> {
        spots.into_iter().map(|at| self.game.label(at)).collect()
    }

    fn brief_set_up(&self, briefing: &mut Briefing) -> String {
        let groups = self.groups().map(|group| {
            let name = self.game.counters.kind(group.kind).map_or("", |kind| &kind.name);
            let status = if self.may_start_underground(group) {
                "open or underground"
            } else {
                "in the open"
            };
            let company = group.with.map(|role| format!(", with a {role}")).unwrap_or_default();
            let (units, zone) = (join(&group.units, ", "), join(&group.zone.0, " or "));
            format!("{units} ({name}, level {}): {zone}, {status}{company}.", group.level)
        });
        briefing.sections.push(Section::new("Your forces", groups));
        briefing.suggested = "[[order]]\nsetup = \"suggested\"\n".to_owned();
        if let Some((unit, at)) = self.next_suggestion() {
            briefing.examples.push((
                "place",
                format!("place = [\"{unit}\"]\nat = {}", quoted(self.labels([at]))),
            ));
        }
        if self.game.options.more_mnf && self.phasing() == Camp::Counterinsurgent {
            let sample = self.groups().next().zip(self.next_suggestion());
            briefing.examples.extend(sample.map(|(group, (_, at))| {
                let place = self.game.label(at);
                (
                    "mobilize",
                    format!(
                        "mobilize = \"{}\"  # at double cost (27.13)\nat = \"{place}\"",
                        group.kind
                    ),
                )
            }));
        }
        "Set up your forces. The order below takes the suggested set-up; `place` orders before it put units elsewhere.".to_owned()
    }

    /// What can be bought, reached and attacked in the phases that are left.
    fn brief_turn(&self, seat: Viewpoint<'_>, briefing: &mut Briefing) {
        let (position, options) = (self.position, &self.game.options);
        if position.phase <= Phase::ExtraEvents && self.game.check_extra_event(position).is_ok() {
            briefing.examples.push(("extra_event", format!("extra_event = true{THEN_STOP}")));
        }
        if position.phase <= Phase::Mobilization && position.turn.is_a() {
            self.brief_mobilization(seat, briefing);
        }
        if position.phase <= Phase::Hyperwar && options.hyperwar && holds_hyperwar_chits(seat) {
            briefing.examples.push(("hyperwar", "hyperwar = \"deduct\"".to_owned()));
        }
        if position.phase <= Phase::Movement {
            self.brief_movement(briefing);
        }
        self.brief_conflict(briefing);
        if holds(seat, Chit::Isr) {
            briefing.examples.push(("examine", format!("examine = true{THEN_STOP}")));
            let exposed = self.of(Camp::Insurgent).find(|piece| !piece.at.underground);
            let able =
                options.pgm && self.phasing() == Camp::Counterinsurgent && position.airstrikes > 0;
            briefing.examples.extend(
                exposed.filter(|_| able).map(|one| ("pgm", format!("pgm = \"{}\"", one.id))),
            );
        }
    }

    fn brief_mobilization(&self, seat: Viewpoint<'_>, briefing: &mut Briefing) {
        let (side, chart) = (self.phasing(), &self.game.charts.mobilization);
        let free = self.position.done.call_up_points;
        let mut lines = vec![format!("A chit costs {}.", chart.chit[side])];
        lines.extend(
            (side == Camp::Counterinsurgent)
                .then(|| format!("An airstrike costs {}.", chart.airstrike)),
        );
        lines.extend(
            (free > 0).then(|| {
                format!("You have {free} {} points, which are spent first.", side.call_up())
            }),
        );
        let mut samples = Vec::new();
        for kind in self.game.counters.kinds_for(side) {
            let Some(line) = chart.units.get(&kind.id) else { continue };
            let spare: Vec<_> = self.spare_ids(kind).take(3).collect();
            let fits = |id: &_| self.price(kind, Spot::open(*id)) == Ok(line.cost);
            let regions: Vec<_> = self.game.regions().filter(fits).collect();
            let purse = if free > 0 { Purse::CallUp } else { Purse::Netwar };
            let place = match regions.as_slice() {
                _ if self.entry_level(kind, purse).is_err() => "no counter is left".to_owned(),
                [] => format!("nowhere now; it goes {}", site_words(&line.sites)),
                some => join(some.iter().map(|id| self.name(*id)), ", "),
            };
            lines.push(format!(
                "{} for {} (next ids {}): {place}.",
                kind.id,
                line.cost,
                join(&spare, ", ")
            ));
            let roomiest = regions.into_iter().max_by_key(|id| self.free_boxes(*id));
            samples.extend(
                spare.first().copied().zip(roomiest).map(|(unit, id)| (line.cost, unit, id)),
            );
        }
        briefing.sections.push(Section::new("Mobilization", lines));
        if let Some((_, unit, id)) = samples.into_iter().min() {
            let boxed = self.game.in_iraq(id);
            let at = quoted(
                self.labels(Spot::both(id).into_iter().filter(|at| boxed || !at.underground)),
            );
            briefing.examples.push(("mobilize", format!("mobilize = [\"{unit}\"]\nat = {at}")));
        }
        briefing.examples.push(("buy", format!("buy = [\"chit\"]{THEN_STOP}")));
        let rises = self
            .of(side)
            .find(|one| one.kind.is_conventional() && self.has_counter(one.kind, one.level + 1));
        if let Some(piece) = rises.filter(|_| holds(seat, Chit::LeaderNode)) {
            briefing.examples.push(("promote", format!("promote = \"{}\"", piece.id)));
        }
    }

    fn brief_movement(&self, briefing: &mut Briefing) {
        let routes = self.game.regions().map(|id| {
            let around = self.game.map.around(id).map(|(next, _)| self.name(next));
            format!("{}: {}.", self.name(id), join(around, ", "))
        });
        briefing.sections.push(Section::new("Routes", routes));
        let side = self.phasing();
        let free = self.of(side).filter(|piece| self.check_free_to_move(piece).is_ok());
        let moves =
            free.flat_map(|piece| self.marches(piece).into_iter().map(move |(to, _)| (piece, to)));
        if let Some((piece, to)) =
            moves.max_by_key(|(piece, to)| (!piece.at.underground, self.shelter(side, *to)))
        {
            briefing.examples.push((
                "move",
                format!("move = [\"{}\"]\nto = {}", piece.id, quoted(self.labels([to]))),
            ));
        }
    }

    fn brief_conflict(&self, briefing: &mut Briefing) {
        let targets: Vec<Spot> = self.targets().collect();
        let odds = targets.iter().map(|target| {
            let seen = self.assess(&Battle::of(self.full_attack(*target, Crt::Guerrilla)));
            let duty =
                if self.owed_in(target.region) == Some(*target) { "; you must attack" } else { "" };
            format!(
                "{}: {} against {}, {}{duty}.",
                self.game.label(*target),
                seen.attack,
                seen.defense,
                seen.column
            )
        });
        if !targets.is_empty() {
            briefing.sections.push(Section::new("Attacks, as the units stand", odds));
        }
        let enemy = || self.of(self.phasing().enemy()).next().map(|piece| piece.at);
        briefing.examples.extend(targets.first().copied().or_else(enemy).map(|target| {
            let keys = "table = \"guerrilla\"  # or \"civic-action\", \"kinetic\"\npoints = \"add\"  # or \"deduct\"";
            ("attack", format!("attack = \"{}\"\n{keys}", self.game.label(target)))
        }));
        let tables =
            Crt::ALL.into_iter().flat_map(|table| self.game.charts.grid(table).lines(table));
        let mut lines: Vec<String> = tables.collect();
        lines.extend(self.game.charts.results.key());
        briefing.sections.push(Section::new("The tables (results for a die of 1 to 6)", lines));
    }

    fn brief_step(&self, step: &Step) -> (String, Example) {
        let side = self.position.decider();
        let chit = |word: &str| ("play", format!("play = \"{word}\""));
        let chosen = match self.default_move(true) {
            Ok(Move::Choose { units } | Move::Occupy { units }) => quoted(units),
            Ok(Move::Place { at } | Move::Retreat { to: at, .. }) => quoted(self.labels([at])),
            _ => "[]".to_owned(),
        };
        match step {
            Step::Arrive(arrival) => {
                let places = join(self.labels(self.arrival_spots(arrival)), ", ");
                let task = format!("The event brings {} {}. Choose among {places}.", arrival.count, arrival.kind);
                (task, ("arrive", format!("arrive = {chosen}")))
            }
            Step::HideTarget => (
                "Put the High Value Target in a region of Iraq where you have units.".to_owned(),
                ("arrive", format!("arrive = {chosen}")),
            ),
            Step::Settle { text, .. } => (
                format!("Settle this event with your opponent, by amendment if need be: {text}"),
                ("settled", "settled = true".to_owned()),
            ),
            Step::Pick(pick) => {
                let fate = fate_words(pick.fate);
                let task = format!("Choose {} to {fate}, among {}.", count(pick.count, "unit"), list(&pick.among));
                (task, ("choose", format!("choose = {chosen}")))
            }
            Step::Counterplay { side: player, effect, .. } => {
                let (chits, aim) = (list(effect.chits()), self.game.use_words(effect));
                let task = format!("The {player} played {chits} {aim}. Answer with {}, or `pass`.", Chit::negator(side));
                (task, chit(if side == Camp::Insurgent { "fatwa" } else { "black-ops" }))
            }
            Step::TacticalEdge { .. } => {
                ("Play a Tactical Edge to double your strength, or `pass`.".to_owned(), chit("tactical-edge"))
            }
            Step::InfoWar { .. } => {
                let task = format!("You take up to {} points. Play an InfoWar to double them, or `pass`.", self.stake(side));
                (task, chit("infowar"))
            }
            Step::Airstrike => (
                "An airstrike sets the odds at any column, and doubles any points that the Insurgent takes (22.3, 22.4).".to_owned(),
                ("airstrike", format!("airstrike = true\ncolumn = \"{}\"", self.best_end())),
            ),
            Step::Retreat { units, .. } => {
                let ways = join(self.present(units).into_iter().map(|one| self.retreat_words(one)), "; ");
                (format!("Retreat: {ways}."), ("retreat", format!("retreat = {chosen}")))
            }
            Step::Occupy { boxes } => {
                let room = count(self.room_to_occupy(*boxes), "unit");
                let task = format!("Up to {room} of {} may go underground.", list(ids(self.occupiers())));
                (task, ("occupy", format!("occupy = {chosen}")))
            }
            _ => {
                let (gain, loss) = (self.worth(side, Tally::Add), self.worth(side, Tally::Deduct));
                let task = format!("\"add\" {gain} to your index, or \"deduct\" {loss} from the enemy's.");
                (task, ("points", "points = \"add\"".to_owned()))
            }
        }
    }
}
