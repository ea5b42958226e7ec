//! The `[[order]]` and `[[standing]]` blocks of a player's file.

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::name_check;
use fieldpost_rules::actions::{Presence, action_of};
use fieldpost_rules::names::{nearest, suggest_key};
use fieldpost_rules::reading::{MOST_PROBLEMS, Problem, find_word, lenient, parse, value};
use fieldpost_rules::seals::{OPEN, SEAL, Sealing, WITH};
use fieldpost_rules::{
    Action, Condition, Fault, Instruction, Name, Order, Orders, Otherwise, Side, Standing, Task,
};
use fieldpost_rules::{Names, writing};

/// The most orders, and the most standing orders, that one file may hold.
pub const MOST_ORDERS: usize = 2_000;

/// The keys that any order may have.
pub const SHARED_KEYS: [&str; 4] = ["id", "if", "unless", "otherwise"];

#[derive(Deserialize)]
struct Shared {
    id: Option<Name>,
    #[serde(rename = "if")]
    when: Option<Condition>,
    unless: Option<Condition>,
    otherwise: Option<Name>,
}

/// One block of a file, kept so that a fault can be pointed at.
#[derive(Clone)]
struct Block<'a> {
    span: Range<usize>,
    table: DeTable<'a>,
}

impl Block<'_> {
    fn locate(&self, fault: Fault) -> Problem {
        let word = fault.word.as_ref().and_then(|word| find_word(&self.table, word));
        let first_line =
            self.table.iter().find(|(key, _)| !SHARED_KEYS.contains(&key.get_ref().as_ref()));
        let first_line = first_line.map(|(key, value)| key.span().start..value.span().end);
        Problem::at(word.or(first_line).unwrap_or(self.span.clone()), fault)
    }
}

/// What a file orders, as far as it could be read.
pub struct OrderFile<'a> {
    /// Each with its number in the file, from 1.
    pub orders: Vec<(u32, Instruction)>,
    /// Absent when the file leaves the standing orders as they are.
    pub standing: Option<Vec<Standing>>,
    pub problems: Vec<Problem>,
    blocks: Vec<Block<'a>>,
}

impl<'a> OrderFile<'a> {
    /// Reads a file's orders and checks their names. `ids` are those of
    /// earlier files in this player turn. Other top-level keys are the envelope's.
    pub fn read<G: Orders>(game: &G, side: Side, text: &'a str, mut ids: Vec<String>) -> Self {
        let mut file =
            Self { orders: Vec::new(), standing: None, problems: Vec::new(), blocks: Vec::new() };
        let mut document = match parse(text) {
            Ok(document) => document.into_inner(),
            Err(problems) => return Self { problems, ..file },
        };
        let blocks = file.take_blocks(&mut document, "order").unwrap_or_default();
        let mut fresh_ids = Vec::new();
        for (number, block) in (1..).zip(&blocks) {
            if file.has_enough_problems() {
                break;
            }
            let read = file.read_order(game, side, block);
            let mut faults =
                read.as_ref().map_or(Vec::new(), |one| name_check::order(game, side, one, &ids));
            if let Some(id) = block.table.get("id").and_then(|id| id.get_ref().as_str()) {
                if fresh_ids.contains(&id.to_lowercase()) {
                    faults.push(Fault::new(format!("two orders have the id {id:?}")).word(id));
                }
                fresh_ids.push(id.to_lowercase());
            }
            ids.extend(read.as_ref().and_then(|one| one.id.as_ref()).map(Name::to_string));
            ids.extend(fresh_ids.last().filter(|_| read.is_none()).cloned());
            file.orders.extend(read.filter(|_| faults.is_empty()).map(|one| (number, one)));
            file.problems.extend(faults.into_iter().map(|fault| block.locate(fault)));
        }
        let own = file.orders.iter().filter_map(|(_, one)| match &one.task {
            Task::Order(order) => Some(order),
            _ => None,
        });
        file.problems.extend(game.check_file(&own.collect::<Vec<_>>()).err().map(Problem::from));
        file.blocks = blocks;
        file.standing = file.take_blocks(&mut document, "standing").map(|blocks| {
            blocks.iter().filter_map(|block| file.read_standing(game, side, block)).collect()
        });
        file
    }

    /// Whether play is handed back for certain within the first `count` orders.
    pub fn stops_within(&self, count: usize) -> bool {
        self.orders.iter().any(|(number, order)| {
            let plain = matches!(order.task, Task::Stop) && order.conditions().next().is_none();
            plain && *number as usize <= count
        })
    }

    /// Each `seal` and `open`, with its number.
    pub fn sealings(&self) -> impl Iterator<Item = (u32, &Sealing)> {
        self.orders.iter().filter_map(|(number, order)| match &order.task {
            Task::Sealing(sealing) => Some((*number, sealing)),
            _ => None,
        })
    }

    /// Whether it only seals statements, and so is taken in or out of turn without any play.
    pub fn only_seals(&self) -> bool {
        self.orders.iter().all(|(_, order)| {
            matches!(order.task, Task::Sealing(Sealing::Seal { .. }))
                && order.conditions().next().is_none()
        })
    }

    /// Points a fault at the order with this number.
    pub fn locate(&self, number: u32, fault: Fault) -> Problem {
        match self.blocks.get((number as usize).wrapping_sub(1)) {
            Some(block) => block.locate(fault),
            None => fault.into(),
        }
    }

    fn has_enough_problems(&self) -> bool {
        self.problems.len() >= MOST_PROBLEMS
    }

    fn take_blocks(&mut self, document: &mut DeTable<'a>, key: &str) -> Option<Vec<Block<'a>>> {
        let value = document.remove(key)?;
        let span = value.span();
        let block = |item: Spanned<DeValue<'a>>| match (item.span(), item.into_inner()) {
            (span, DeValue::Table(table)) => Some(Block { span, table }),
            _ => None,
        };
        let fault = match value.into_inner() {
            DeValue::Array(items) if items.len() > MOST_ORDERS => {
                Fault::new(format!("a file may hold at most {MOST_ORDERS} [[{key}]] blocks"))
            }
            DeValue::Array(items) if items.iter().all(|item| item.get_ref().is_table()) => {
                return items.into_iter().map(block).collect();
            }
            _ => Fault::new(format!("`{key}` must be a list of blocks"))
                .help(format!("start each with [[{key}]], in double brackets")),
        };
        self.problems.push(Problem::at(span, fault));
        None
    }

    fn read_order<G: Orders>(
        &mut self,
        game: &G,
        side: Side,
        block: &Block<'a>,
    ) -> Option<Instruction> {
        let (shared, own): (DeTable<'_>, DeTable<'_>) = (block.table.clone().into_iter())
            .partition(|(key, _)| SHARED_KEYS.contains(&key.get_ref().as_ref()));
        let shared: Option<Shared> = lenient(shared, block.span.clone(), &mut self.problems);
        let task = match own.contains_key(SEAL) || own.contains_key(OPEN) {
            true => {
                let id = shared.as_ref()?.id.as_ref();
                self.read_sealing(block, &own, id, (side, &game.sides())).map(Task::Sealing)
            }
            false => self.read_task::<G>(block, own),
        };
        let Shared { id, when, unless, otherwise } = shared?;
        let otherwise = match otherwise.map(|word| word.among("`otherwise`", ["skip", "stop"])) {
            Some(Ok("stop")) => Otherwise::Stop,
            Some(Ok(_)) | None => Otherwise::Skip,
            Some(Err(fault)) => {
                self.problems.push(block.locate(fault));
                return None;
            }
        };
        Some(Instruction { id, task: task?, when, unless, otherwise })
    }

    fn read_sealing(
        &mut self,
        block: &Block<'a>,
        own: &DeTable<'_>,
        id: Option<&Name>,
        seats: (Side, &[Side]),
    ) -> Option<Sealing> {
        let seals = own.contains_key(SEAL);
        let strays = unknown_keys(own, if seals { &[SEAL, WITH] } else { &[OPEN] });
        if !strays.is_empty() {
            return self.refuse(strays);
        }
        let given = own.get(SEAL).or(own.get(OPEN))?;
        let read = || {
            let words: Name = value(given)?;
            let with: Names = own.get(WITH).map(value).transpose()?.unwrap_or_default();
            match seals {
                true => Sealing::seal(id, words.as_str(), &with, seats),
                false => Sealing::open(&words),
            }
            .map_err(|fault| block.locate(fault))
        };
        read().map_err(|problem| self.problems.push(problem)).ok()
    }

    fn read_task<G: Orders>(&mut self, block: &Block<'a>, own: DeTable<'_>) -> Option<Task> {
        let verbs = G::ACTIONS.iter().map(Action::verb).chain(["stop", "pass", SEAL, OPEN]);
        if let Some(action) = G::ACTIONS.iter().find(|action| own.contains_key(action.verb())) {
            return self.read_keys(action, block, &own).map(Task::Order);
        }
        let control = [("stop", Task::Stop), ("pass", Task::Pass)].into_iter();
        let mut control = control.filter_map(|(verb, task)| Some((verb, task, own.get(verb)?)));
        let fault = if let Some((verb, task, given)) = control.next() {
            let strays = unknown_keys(&own, &[verb]);
            match value(given) {
                _ if !strays.is_empty() => return self.refuse(strays),
                Ok(true) => return Some(task),
                Ok(false) => Fault::new(format!("write `{verb} = true`, or leave this order out")),
                Err(problem) => return self.refuse(vec![problem]),
            }
        } else {
            let keys = || own.keys().take(MOST_PROBLEMS).map(Spanned::get_ref);
            let meant = keys().find(|key| nearest(key, verbs.clone()).is_some());
            match meant.or(keys().next()) {
                Some(key) => Fault::new(format!("there is no order `{key}`"))
                    .help(suggest_key(key, verbs))
                    .word(key),
                None => Fault::new("this block names no order")
                    .help("remove the [[order]] line, or the `#` from the lines below it"),
            }
        };
        self.problems.push(block.locate(fault));
        None
    }

    fn refuse<T>(&mut self, problems: Vec<Problem>) -> Option<T> {
        self.problems.extend(problems);
        None
    }

    /// A key that is missing goes unsaid if an unknown one is a slip for it.
    fn read_keys<G: Orders>(
        &mut self,
        action: &Action<G>,
        block: &Block<'a>,
        own: &DeTable<'_>,
    ) -> Option<Order> {
        let known: Vec<&str> = action.keys.iter().map(|key| key.form().name).collect();
        let (mut order, mut problems) = (action.order(), unknown_keys(own, &known));
        let meant =
            |name| own.keys().any(|key| nearest(key.get_ref(), known.clone()) == Some(name));
        for key in action.keys {
            let form = key.form();
            match own.get(form.name).map(|given| key.read(given)).or(key.stored_default().map(Ok)) {
                Some(Ok(given)) => order.put(form, given),
                Some(Err(problem)) => problems.push(problem),
                None if action.stand_in(form).is_some_and(meant) => {}
                None if form.presence == Presence::Required && !meant(form.name) => {
                    let fault = Fault {
                        help: action.stand_in(form).map(|other| format!("give it, or `{other}`")),
                        ..Fault::new(format!("the key `{}` is missing", form.name))
                    };
                    problems.push(Problem::at(block.span.clone(), fault));
                }
                None => {}
            }
        }
        if problems.is_empty() { Some(order) } else { self.refuse(problems) }
    }

    fn read_standing<G: Orders>(
        &mut self,
        game: &G,
        side: Side,
        block: &Block<'a>,
    ) -> Option<Standing> {
        if self.has_enough_problems() {
            return None;
        }
        let standing = lenient(block.table.clone(), block.span.clone(), &mut self.problems)?;
        let faults = name_check::standing(game, side, &standing);
        let sound = faults.is_empty();
        self.problems.extend(faults.into_iter().map(|fault| block.locate(fault)));
        sound.then_some(standing)
    }
}

fn unknown_keys(own: &DeTable<'_>, known: &[&str]) -> Vec<Problem> {
    let strays = own.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
    let problem = |key: &Spanned<std::borrow::Cow<'_, str>>| {
        let help = suggest_key(key.get_ref(), known.iter().copied());
        Problem::at(key.span(), Fault::new(format!("unknown key `{}`", key.get_ref())).help(help))
    };
    strays.take(MOST_PROBLEMS).map(problem).collect()
}

/// An order as a player would write it.
pub fn write<G: Orders>(instruction: &Instruction) -> Result<toml::Table, Fault> {
    let mut block = toml::Table::new();
    let mut put = |key: &str, value: Option<toml::Value>| {
        block.extend(value.map(|value| (key.to_owned(), value)));
    };
    put("id", instruction.id.as_ref().map(|id| id.as_str().into()));
    match &instruction.task {
        Task::Stop => put("stop", Some(true.into())),
        Task::Pass => put("pass", Some(true.into())),
        Task::Sealing(Sealing::Open { id }) => put(OPEN, Some(id.as_str().into())),
        Task::Sealing(Sealing::Seal { id, text, with }) => {
            let with: Vec<String> = with.iter().map(Side::to_string).collect();
            put(SEAL, Some(text.as_str().into()));
            put("id", Some(id.as_str().into()));
            put(WITH, (!with.is_empty()).then(|| with.into()));
        }
        Task::Order(order) => {
            for (key, value) in
                action_of::<G>(order).iter().flat_map(|action| action.written(order))
            {
                put(&key, Some(value));
            }
        }
    }
    put("if", instruction.when.as_ref().map(writing::table).transpose()?.map(Into::into));
    put("unless", instruction.unless.as_ref().map(writing::table).transpose()?.map(Into::into));
    put("otherwise", (instruction.otherwise == Otherwise::Stop).then(|| "stop".into()));
    Ok(block)
}
