//! What a program that is still running has used. Only Linux can tell.

use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
}

/// The total CPU time and the largest memory among a live process and its descendants.
#[cfg(target_os = "linux")]
pub fn usage(process: u32) -> Usage {
    use rustix::param::{clock_ticks_per_second, page_size};

    let read = |file: &str| std::fs::read_to_string(format!("/proc/{process}/{file}"));
    let stat = read("stat").unwrap_or_default();
    // Fields are numbered as in proc(5). The second is a name, which may hold spaces.
    let from_third = stat.rsplit(')').next().unwrap_or_default();
    let field = |number: usize| -> u64 {
        let text = from_third.split_whitespace().nth(number - 3);
        text.and_then(|text| text.parse().ok()).unwrap_or(0)
    };
    let ticks: u64 = (14..=17).map(field).sum();
    let own = Usage {
        cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
        memory: field(24) * page_size() as u64,
    };
    let children = read(&format!("task/{process}/children")).unwrap_or_default();
    let children = children.split_whitespace().flat_map(str::parse);
    children.map(usage).fold(own, |all, child| Usage {
        cpu: all.cpu + child.cpu,
        memory: all.memory.max(child.memory),
    })
}

/// Here the wall clock stops a run, and what it used is known only afterwards.
#[cfg(not(target_os = "linux"))]
pub fn usage(_: u32) -> Usage {
    Usage::default()
}

/// How long a live process has been ready to run while others had the CPU. Only Linux says.
pub fn time_queued(process: u32) -> Duration {
    let stat = std::fs::read_to_string(format!("/proc/{process}/schedstat")).unwrap_or_default();
    let nanoseconds = stat.split(' ').nth(1).and_then(|text| text.parse().ok());
    Duration::from_nanos(nanoseconds.unwrap_or(0))
}

/// The most that a child's peak memory can read before it has used any.
#[cfg(target_os = "linux")]
pub(crate) fn inherited_memory() -> u64 {
    #[cfg(target_env = "gnu")]
    return_freed_memory();
    // A fork gets this process's heap, and touches a little of its code before it execs.
    const CODE: u64 = 2 << 20;
    let statm = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
    let mut pages = statm.split(' ').skip(1).flat_map(str::parse::<u64>);
    let resident = pages.next().unwrap_or(0);
    let from_files = pages.next().unwrap_or(0);
    resident.saturating_sub(from_files) * rustix::param::page_size() as u64 + CODE
}

/// glibc holds on to blocks as large as the largest that was freed, such as an answer file's,
/// and they would count towards the peak of every later child.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn return_freed_memory() {
    const LARGEST_KEPT: i32 = 256 << 10;
    // SAFETY: these calls take no pointer, and lock the heap themselves.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST_KEPT);
        libc::mallopt(libc::M_TRIM_THRESHOLD, LARGEST_KEPT);
        libc::malloc_trim(0);
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn inherited_memory() -> u64 {
    0
}
