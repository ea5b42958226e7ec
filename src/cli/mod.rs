//! The command line. Each command is a struct with a `run`; none holds a rule.

mod attachments;
mod audit;
mod catalogue;
mod choices;
mod club;
mod components;
mod console;
mod demo;
mod desk;
mod follow;
mod hosting;
mod letters;
mod level;
mod mailing;
mod new;
mod one_line;
mod overview;
mod packets;
mod playing;
mod report;
mod simulate;
mod standings;
mod status;
mod values;
mod whatif;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::console::Console;
use fieldpost_ledger::home;
use fieldpost_ledger::{Error, Result};
use fieldpost_rules::Fault;

/// A play-by-email referee for board wargames that nobody has to trust.
#[derive(Parser)]
#[command(
    name = "fieldpost",
    version,
    max_term_width = 100,
    after_help = "New here? Try `fieldpost demo`, then `fieldpost desk`."
)]
struct Arguments<C: Subcommand = AnyCommand> {
    /// The game folder. Other paths stay relative to where you are
    #[arg(
        short = 'C',
        global = true,
        value_name = "FOLDER",
        default_value = ".",
        display_order = 100
    )]
    folder: PathBuf,
    /// Print JSON for a program to read
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    #[command(subcommand)]
    command: C,
}

#[derive(Subcommand)]
enum AnyCommand {
    #[command(flatten)]
    Fixed(Command),
    #[command(flatten)]
    OneLine(one_line::OneLine),
}

#[derive(Subcommand)]
enum Command {
    Desk(desk::Desk),
    Keygen(new::Keygen),
    Receive(packets::Receive),
    Follow(follow::Follow),
    Status(status::Status),
    Report(report::Report),
    Orders(playing::Orders),
    Choices(choices::Choices),
    Check(playing::Check),
    Sign(playing::Sign),
    Send(mailing::Send),
    Audit(audit::Audit),
    Attachments(attachments::Attachments),
    Resign(letters::Resign),
    Propose(letters::Propose),
    Vote(letters::Vote),
    Replace(letters::Replace),
    Away(letters::Away),
    Note(letters::Note),
    New(Box<new::New>),
    Export(packets::Export),
    Adjudicate(hosting::Adjudicate),
    Host(hosting::Host),
    Club(club::Club),
    Standings(standings::Standings),
    Serve(mailing::Serve),
    Overview(overview::Overview),
    Mail(mailing::Mail),
    Recover(hosting::Recover),
    Revisions(audit::Revisions),
    Games(catalogue::Games),
    Components(components::Components),
    Demo(demo::Demo),
    Practice(demo::Practice),
    Whatif(whatif::Whatif),
    Simulate(simulate::Simulate),
    Schemas(catalogue::Schemas),
    Completions(catalogue::Completions),
}

/// Whether a command that ran to its end found all to be well.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Well,
    /// It has said why.
    Badly,
}

impl Ending {
    fn of(well: bool) -> Self {
        if well { Self::Well } else { Self::Badly }
    }
}

impl Command {
    fn run(self, console: &Console) -> Result<Ending> {
        match self {
            Self::Audit(command) => return command.run(console),
            Self::Revisions(command) => return command.run(console),
            Self::Demo(command) => return command.run(console),
            Self::Whatif(command) => return command.run(console),
            Self::Simulate(command) => return command.run(console),
            Self::Serve(command) => return command.run(console),
            Self::Mail(command) => return command.run(console),
            Self::Send(command) => command.run(console),
            Self::Overview(command) => command.run(console),
            Self::Desk(command) => command.run(console),
            Self::Club(command) => command.run(console),
            Self::Standings(command) => command.run(console),
            Self::Keygen(command) => command.run(console),
            Self::Receive(command) => command.run(console),
            Self::Follow(command) => command.run(console),
            Self::Status(command) => command.run(console),
            Self::Report(command) => command.run(console),
            Self::Orders(command) => command.run(console),
            Self::Choices(command) => command.run(console),
            Self::Check(command) => command.run(console),
            Self::Sign(command) => command.run(console),
            Self::Attachments(command) => command.run(console),
            Self::Resign(command) => command.run(console),
            Self::Propose(command) => command.run(console),
            Self::Vote(command) => command.run(console),
            Self::Replace(command) => command.run(console),
            Self::Away(command) => command.run(console),
            Self::Note(command) => command.run(console),
            Self::New(command) => command.run(console),
            Self::Export(command) => command.run(console),
            Self::Adjudicate(command) => command.run(console),
            Self::Host(command) => command.run(console),
            Self::Recover(command) => command.run(console),
            Self::Components(command) => command.run(console),
            Self::Games(command) => command.run(console),
            Self::Practice(command) => command.run(console),
            Self::Schemas(command) => command.run(console),
            Self::Completions(command) => command.run(console),
        }
        .map(|()| Ending::Well)
    }
}

/// Paths are kept in TOML and printed in JSON, which hold only Unicode.
fn check_names() -> Result<()> {
    let folders = std::env::current_dir().into_iter().chain([home::folder()]);
    let mut names = std::env::args_os().skip(1).chain(folders.map(PathBuf::into_os_string));
    names.find(|name| name.to_str().is_none()).map_or(Ok(()), |name| {
        let fault = Fault::new(format!("the name {name:?} is not Unicode text"));
        Err(Error::usage(fault.help("rename that file or folder")))
    })
}

/// The one-line orders take a millisecond to make from their schemas, so the other commands are tried first.
fn arguments() -> Arguments {
    if desk::was_double_clicked() {
        return Arguments::parse_from(["fieldpost", "desk"]);
    }
    match Arguments::<Command>::try_parse() {
        Ok(Arguments { folder, json, command }) => {
            Arguments { folder, json, command: AnyCommand::Fixed(command) }
        }
        Err(_) => Arguments::parse(),
    }
}

/// Runs the `fieldpost` command on this process's arguments.
///
/// The status is 0, or 1 for a refusal or a failed audit, or 2 for bad usage.
pub fn main() -> ExitCode {
    crate::games::install();
    let Arguments { folder, json, command } = arguments();
    let console = Console { folder, json };
    let run = |()| match command {
        AnyCommand::Fixed(command) => command.run(&console),
        AnyCommand::OneLine(order) => order.run(&console).map(|()| Ending::Well),
    };
    match check_names().and_then(run) {
        Ok(Ending::Well) => ExitCode::SUCCESS,
        Ok(Ending::Badly) => ExitCode::FAILURE,
        Err(error) => console.fail(&error),
    }
}
