fn main() -> std::process::ExitCode {
    let warnings_too = env_logger::Env::default().default_filter_or("error,crossdrop=warn");
    env_logger::Builder::from_env(warnings_too).format_timestamp(None).format_target(false).init();
    crossdrop::run_command_line()
}
