//! All that differs between operating systems.

use std::fs::Metadata;
use std::io::{self, PipeReader, PipeWriter};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, SystemTime};

/// What a running program has used so far.
#[derive(Clone, Copy, Default)]
pub struct Consumption {
    pub cpu: Duration,
    pub memory: u64,
}

/// Gives the command a process group of its own.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn isolate(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    // Any hook also forces a real fork. Without one, the child would report this
    // process's peak memory as its own.
    let die_with_parent = || {
        #[cfg(target_os = "linux")]
        rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
        Ok(())
    };
    // SAFETY: the hook makes one system call, and neither allocates nor locks.
    unsafe { command.process_group(0).pre_exec(die_with_parent) };
}

#[cfg(not(unix))]
pub fn isolate(_: &mut Command) {}

/// Lets the command's stack grow to `bytes`, or as near as the system allows.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn raise_stack_limit(command: &mut Command, bytes: u64) {
    use rustix::process::{Resource, getrlimit, setrlimit};
    use std::os::unix::process::CommandExt;

    // A limit of `None` means that there is none.
    let mut limit = getrlimit(Resource::Stack);
    let allowed = bytes.min(limit.maximum.unwrap_or(bytes));
    limit.current = limit.current.map(|current| current.max(allowed));
    let raise = move || {
        let _ = setrlimit(Resource::Stack, limit);
        Ok(())
    };
    // SAFETY: the hook makes one system call, and neither allocates nor locks.
    unsafe { command.pre_exec(raise) };
}

#[cfg(not(unix))]
pub fn raise_stack_limit(_: &mut Command, _: u64) {}

/// Kills what is left of a group, which may be nothing.
#[cfg(unix)]
pub fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};

    if let Some(group) = Pid::from_raw(leader.cast_signed()) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
pub fn kill_group(leader: u32) {
    let args = ["/F", "/T", "/PID", &leader.to_string()];
    let _ = Command::new("taskkill").args(args).output();
}

/// The total CPU time and the largest memory among a live process and its descendants.
#[cfg(target_os = "linux")]
pub fn consumption(process: u32) -> Consumption {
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
    let own = Consumption {
        cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
        memory: field(24) * page_size() as u64,
    };
    let children = read(&format!("task/{process}/children")).unwrap_or_default();
    let children = children.split_whitespace().flat_map(str::parse);
    children
        .map(consumption)
        .fold(own, |all, child| Consumption {
            cpu: all.cpu + child.cpu,
            memory: all.memory.max(child.memory),
        })
}

/// Here the wall clock stops a run, and what it used is known only afterwards.
#[cfg(not(target_os = "linux"))]
pub fn consumption(_: u32) -> Consumption {
    Consumption::default()
}

/// How long a live process has been ready to run while others had the CPU. Only Linux says.
pub fn time_queued(process: u32) -> Duration {
    let stat = std::fs::read_to_string(format!("/proc/{process}/schedstat")).unwrap_or_default();
    let nanoseconds = stat.split(' ').nth(1).and_then(|it| it.parse().ok());
    Duration::from_nanos(nanoseconds.unwrap_or(0))
}

/// The most that a child's peak memory can read before it has used any.
#[cfg(target_os = "linux")]
pub fn inherited_memory() -> u64 {
    #[cfg(target_env = "gnu")]
    return_freed_memory();
    // A fork gets this process's heap, and touches a little of its code before it execs.
    const CODE: u64 = 2 << 20;
    let statm = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
    let pages = |field| statm.split(' ').nth(field).and_then(|it| it.parse().ok());
    let (resident, from_files): (u64, u64) = (pages(1).unwrap_or(0), pages(2).unwrap_or(0));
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
pub fn inherited_memory() -> u64 {
    0
}

/// A pipe that holds 1 MB, as on Kattis, where the system lets its size be chosen.
pub fn wide_pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&reader, 1 << 20);
    Ok((reader, writer))
}

#[cfg(unix)]
pub fn is_executable(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

#[cfg(not(unix))]
pub fn is_executable(_: &Path) -> bool {
    false
}

#[cfg(unix)]
pub fn make_executable(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    std::fs::set_permissions(path, PermissionsExt::from_mode(0o755))
}

#[cfg(not(unix))]
pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// When a file or folder was last moved or copied here, unless it has been edited since.
#[cfg(unix)]
pub fn arrival(metadata: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;

    let nanoseconds = metadata.ctime_nsec().try_into().ok()?;
    let since_epoch = Duration::new(metadata.ctime().try_into().ok()?, nanoseconds);
    let changed = SystemTime::UNIX_EPOCH + since_epoch;
    (metadata.is_symlink() || metadata.modified().ok()? != changed).then_some(changed)
}

/// Windows dates a new copy, but not a move.
#[cfg(not(unix))]
pub fn arrival(metadata: &Metadata) -> Option<SystemTime> {
    metadata.created().ok()
}
