//! The `questline` program.

fn main() -> std::process::ExitCode {
    questline::main()
}
