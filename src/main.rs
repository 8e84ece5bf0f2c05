/// glibc's allocator keeps what each thread has freed for that thread, so large campaigns that pass
/// through a dozen workers would hold their memory a dozen times over.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// In milliseconds. By default freed memory stays resident for seconds, which is many orders.
const PURGE_DELAY: std::ffi::c_long = 10;

#[tokio::main]
async fn main() -> std::process::ExitCode {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, PURGE_DELAY);
    gunbai::cli::main().await
}
