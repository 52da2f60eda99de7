fn main() -> std::process::ExitCode {
    texelstorm::desktop::main()
}
