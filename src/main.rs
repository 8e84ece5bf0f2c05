/// glibc's allocator keeps what each thread has freed for that thread, so large campaigns that pass
/// through a dozen workers would hold their memory a dozen times over.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main]
async fn main() -> std::process::ExitCode {
    gunbai::cli::main().await
}
