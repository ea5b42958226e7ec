//! The command line.

mod simulate;

use clap::Parser;

#[derive(Parser)]
enum Command {
    Simulate(simulate::Simulate),
}

/// Runs the `fieldpost` command on this process's arguments.
pub fn main() -> std::process::ExitCode {
    let Command::Simulate(command) = Command::parse();
    command.run()
}
