fn main() -> std::process::ExitCode {
    crossdrop::run_command_line()
}
