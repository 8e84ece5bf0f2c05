#[tokio::main]
async fn main() -> std::process::ExitCode {
    gunbai::cli::main().await
}
