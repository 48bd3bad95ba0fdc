//! Another process's peak memory, where the system tells it.

/// The most memory that the running `process` has held.
pub fn peak_megabytes(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    kilobytes
        .parse()
        .ok()
        .map(|kilobytes: u64| kilobytes / 1024)
}
