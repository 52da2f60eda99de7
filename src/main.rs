fn main() -> std::process::ExitCode {
    texelstorm::cli::main()
}
