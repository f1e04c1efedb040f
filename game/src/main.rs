fn main() -> std::process::ExitCode {
    pilaster::run_command_line()
}
