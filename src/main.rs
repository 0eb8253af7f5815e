fn main() -> std::process::ExitCode {
    env_logger::init();
    crossdrop::run_command_line()
}
