//! A command for each order of a game whose host names the sides. Each is made from that order's schema.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, Subcommand};
use jiff::Timestamp;
use serde_json::{Value as Json, json};
use toml::{Table, Value};

use super::Console;
use super::letters::Outgoing;
use super::{follow, hosting, mailing};
use fieldpost_engine::order_file::SHARED_KEYS;
use fieldpost_engine::{Title, titles};
use fieldpost_follow::GameAddress;
use fieldpost_ledger::Result;
use fieldpost_mail::sending;
use fieldpost_mail::settings::Settings;
use fieldpost_referee::Book;
use fieldpost_rules::Fault;
use fieldpost_rules::seals::{OPEN, SEAL};

const AFTER_HELP: &str = "The order is signed with the key that last signed here, or with --key. It is then posted \
    to the club that this copy follows, mailed if mail is set up, or played at once in the referee's own folder. Otherwise, and with -o, it is written out to send.";

struct Key {
    name: String,
    /// As a command or a flag spells it.
    dashed: String,
    /// Its id among the arguments, which no shared flag has.
    id: String,
    placeholder: String,
    about: String,
    required: bool,
    is_flag: bool,
    is_list: bool,
}

/// One order's keys. The first is its verb.
struct Form {
    about: String,
    keys: Vec<Key>,
}

/// Whether a schema takes a JSON type.
fn takes(schema: &Json, root: &Json, json_type: &str) -> bool {
    let named = schema["$ref"].as_str().and_then(|path| root.pointer(path.trim_start_matches('#')));
    let mut inner = ["allOf", "anyOf"]
        .into_iter()
        .filter_map(|key| schema[key].as_array())
        .flatten()
        .chain(named);
    schema["type"] == json_type || inner.any(|one| takes(one, root, json_type))
}

fn forms(title: &dyn Title) -> Vec<Form> {
    let root = title.order_schema().to_value();
    let words = |schema: &Json| {
        schema["description"].as_str().unwrap_or("A name for it").trim_end_matches('.').to_owned()
    };
    let form = |block: &Json| {
        let key = |(name, schema): (&String, &Json)| {
            let required =
                block["required"].as_array().is_some_and(|all| all.contains(&json!(name)));
            let is_flag = takes(schema, &root, "boolean") || schema["const"] == true;
            let is_list = takes(schema, &root, "array");
            (required || !SHARED_KEYS.contains(&name.as_str())).then(|| Key {
                name: name.clone(),
                dashed: name.replace('_', "-"),
                id: format!("order-{name}"),
                placeholder: name.to_uppercase(),
                about: words(schema),
                required,
                is_flag,
                is_list,
            })
        };
        Some(Form {
            about: words(block),
            keys: block["properties"].as_object()?.iter().filter_map(key).collect(),
        })
    };
    let blocks = root.pointer("/properties/order/items/anyOf").and_then(Json::as_array);
    blocks.into_iter().flatten().filter_map(form).filter(|form| form.verb() != "stop").collect()
}

fn all_forms() -> &'static [Form] {
    static FORMS: std::sync::OnceLock<Vec<Form>> = std::sync::OnceLock::new();
    let open = titles().iter().filter(|title| title.about().sides.is_empty());
    FORMS.get_or_init(|| open.flat_map(|title| forms(*title)).collect())
}

impl Form {
    fn verb(&self) -> &str {
        self.keys.first().map_or("", |key| &key.name)
    }

    fn dashed(&self) -> &str {
        self.keys.first().map_or("", |key| &key.dashed)
    }

    fn called(name: &str) -> Option<&'static Self> {
        all_forms().iter().find(|form| form.dashed() == name)
    }

    fn command(&'static self) -> Command {
        let mut command = Command::new(self.dashed());
        for (index, key) in
            self.keys.iter().enumerate().filter(|(index, key)| *index > 0 || !key.is_flag)
        {
            let arg = Arg::new(key.id.as_str()).help(key.about.clone()).required(key.required);
            let arg = if index > 0 { arg.long(key.dashed.as_str()) } else { arg };
            let valued =
                |arg: Arg| arg.value_name(key.placeholder.as_str()).allow_negative_numbers(true);
            command = command.arg(match (key.is_flag, key.is_list) {
                (true, _) => arg.action(ArgAction::SetTrue),
                (_, true) => valued(arg).num_args(1..).action(ArgAction::Append),
                _ => valued(arg),
            });
        }
        let alias = self.verb().contains('_').then(|| self.verb());
        Outgoing::augment_args(command)
            .about(self.about.clone())
            .aliases(alias)
            .after_help(AFTER_HELP)
    }

    fn order(&self, given: &ArgMatches) -> Table {
        let word = |text: &String| {
            let number = text.parse::<i64>().ok().filter(|number| number.to_string() == *text);
            number.map_or_else(|| text.as_str().into(), Value::Integer)
        };
        let entry = |(index, key): (usize, &Key)| {
            let id = key.id.as_str();
            let value = match key.is_flag {
                true => (index == 0 || given.get_flag(id)).then_some(true.into())?,
                false => {
                    match given.get_many::<String>(id)?.map(word).collect::<Vec<_>>().as_slice() {
                        [one] => one.clone(),
                        several => several.to_vec().into(),
                    }
                }
            };
            Some((key.name.clone(), value))
        };
        self.keys.iter().enumerate().filter_map(entry).collect()
    }
}

/// One order, given on the command line.
pub struct OneLine {
    verb: String,
    order: Table,
    outgoing: Outgoing,
}

impl FromArgMatches for OneLine {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let found =
            matches.subcommand().and_then(|(name, given)| Some((Form::called(name)?, given)));
        let (form, given) =
            found.ok_or_else(|| clap::Error::new(clap::error::ErrorKind::InvalidSubcommand))?;
        Ok(Self {
            verb: form.verb().to_owned(),
            order: form.order(given),
            outgoing: Outgoing::from_arg_matches(given)?,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

impl Subcommand for OneLine {
    fn augment_subcommands(command: Command) -> Command {
        command.subcommands(all_forms().iter().map(Form::command))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        Form::called(name).is_some()
    }
}

impl OneLine {
    fn blocks(&self, book: &Book) -> Result<Vec<Table>> {
        let is_seal = [SEAL, OPEN].contains(&self.verb.as_str());
        if !is_seal && !book.about.sides.is_empty() {
            let fault = Fault::new(format!("{} takes its orders in a file", book.about.title));
            return Err(fault.help("`fieldpost orders -o FILE` writes one to start from").into());
        }
        // Where phases end when the orders run out, opening a seal must not cost its owner the turn.
        let stop = (self.verb == OPEN && !book.about.sides.is_empty())
            .then(|| toml::toml! { stop = true });
        Ok([self.order.clone()].into_iter().chain(stop).collect())
    }

    pub fn run(self, console: &Console) -> Result<()> {
        let book = console.book()?;
        let body = Table::from_iter([("order".to_owned(), self.blocks(&book)?.into())]);
        let outgoing = self.outgoing.with_remembered_key(&book)?;
        let club = GameAddress::of(&book.folder)?.filter(|_| !outgoing.has_output());
        let made = outgoing.make(console, &book, body)?;
        if !made.signed || outgoing.has_output() {
            return outgoing.hand_over(console, &made);
        }
        if book.folder.is_referees() {
            let mut referee = console.referee()?;
            referee.adjudicate(&made.text, Timestamp::now())?;
            return hosting::say_played(console, &referee.book);
        }
        if let Some(club) = club {
            let ((key, _), again) =
                (console.key(&book, None)?, "the same command sends the same bytes again");
            return console.data(follow::post(console, club, &made.text, key, again)?);
        }
        if Settings::find(&console.folder)?.is_none() || sending::referee_address(&book).is_err() {
            return outgoing.hand_over(console, &made);
        }
        let address = sending::send(&book, made.text, &mailing::carrier_for(&console.folder)?)?;
        console.say(made.examined.checked.reading.join("\n"))?;
        console.say(format!("Signed, and mailed to {address}."))?;
        console.data(json!({ "signed": true, "mailed_to": address }))
    }
}
