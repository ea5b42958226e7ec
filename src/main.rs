fn main() -> std::process::ExitCode {
    fieldpost::run_command_line()
}
