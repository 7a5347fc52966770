//! The process that confines a program, and stays with it to its end.

#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::io::{IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use bytesize::ByteSize;
use landlock::RulesetCreated;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use rustix::process::{
    self, Pid, PidfdFlags, Resource, Rlimit, Signal, WaitOptions, WaitStatus, getpid, getppid,
};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};

use super::{Confinement, STOPPED, files, filter, notices, scratch};
use crate::os::files::own_program;
use crate::os::usage::{self, MemoryWatch};

/// How often the disk, the memory and the referee are looked at.
const TICK: Duration = Duration::from_millis(100);

/// `words` are the policy, the program and its arguments. This ends as the program does.
pub fn keep(words: &[OsString]) -> Result<()> {
    let [confinement, program, args @ ..] = words else {
        bail!("only the referee can start this command")
    };
    let confinement: Confinement = serde_json::from_slice(confinement.as_encoded_bytes())?;
    let referee = getppid();
    close_descriptors(|number| !confinement.descriptors.contains(&number));
    process::set_child_subreaper(Some(getpid()))?;
    // It must outlive the referee, to clear up.
    process::set_parent_process_death_signal(None)?;

    let mut command = Command::new(program);
    if *program == own_program()? {
        command.arg0("referee");
    }
    command.args(args);
    let (listener, bot) = start(command, &confinement)?;
    close_descriptors(|number| confinement.descriptors.contains(&number));
    let nothing = File::options().read(true).write(true).open("/dev/null")?;
    rustix::stdio::dup2_stdin(&nothing).and_then(|()| rustix::stdio::dup2_stdout(&nothing))?;

    let end = watch(&listener, bot, referee, &confinement);
    if let Err(reason) = &end {
        // The reason goes out first: clearing up can outlast the referee's patience.
        kill_family();
        let line = format!("\n{STOPPED} {reason:#}\n");
        let _ = rustix::io::write(rustix::stdio::stderr(), line.as_bytes());
    }
    end_family();
    if !confinement.keep_scratch || getppid() != referee {
        scratch::remove(confinement.scratch.as_ref());
    }
    let Ok(status) = end else { std::process::exit(1) };
    if let Some(signal) = status.terminating_signal() {
        // SAFETY: the signal's default action is to end this process, as it did the program.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
    std::process::exit(status.exit_status().unwrap_or(1))
}

/// Closes the descriptors above the standard three that `is_unwanted` picks.
fn close_descriptors(is_unwanted: impl Fn(i32) -> bool) {
    let open = fs::read_dir("/proc/self/fd").into_iter().flatten().flatten();
    let open: Vec<i32> =
        open.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for number in open.into_iter().filter(|&number| number > 2 && is_unwanted(number)) {
        // SAFETY: it was inherited, so nothing in this process owns it.
        unsafe { libc::close(number) };
    }
}

/// Starts the program, and gives the descriptor from which its notices come.
fn start(mut command: Command, confinement: &Confinement) -> Result<(OwnedFd, Pid)> {
    let (mut rules, disk) = (Some(files::rules(confinement)?), confinement.disk);
    let (ours, theirs) = UnixStream::pair()?;
    let confine = move || {
        if let Err(error) = rules.take().map_or(Ok(()), |rules| confine(rules, disk, &theirs)) {
            // Only an error's number could be returned from here.
            let _ = rustix::io::write(rustix::stdio::stderr(), format!("{error:#}\n").as_bytes());
            return Err(io::Error::from_raw_os_error(libc::ENOTSUP));
        }
        Ok(())
    };
    // SAFETY: this process has one thread, so its child may do anything.
    unsafe { command.pre_exec(confine) };
    let child = command
        .spawn()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut messages = RecvAncillaryBuffer::new(&mut space);
    recvmsg(&ours, &mut [IoSliceMut::new(&mut [0])], &mut messages, RecvFlags::DONTWAIT)?;
    let Some(RecvAncillaryMessage::ScmRights(mut sent)) = messages.drain().next() else {
        bail!("it was not confined")
    };
    Ok((sent.next().context("it was not confined")?, Pid::from_child(&child)))
}

/// Confines this process, and sends the descriptor of its notices to the keeper.
fn confine(rules: RulesetCreated, disk: u64, keeper: &UnixStream) -> Result<()> {
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    let most = process::getrlimit(Resource::Fsize).current.map_or(disk, |most| most.min(disk));
    process::setrlimit(Resource::Fsize, Rlimit { current: Some(most), maximum: Some(most) })?;
    // Root keeps only its right to read, which Landlock then narrows.
    let mut held = capabilities(None)?;
    held.permitted &= CapabilitySet::DAC_READ_SEARCH;
    (held.effective, held.inheritable) = (held.permitted, CapabilitySet::empty());
    set_capabilities(None, held)?;
    files::enforce(rules)?;
    let listener = filter::install()?;
    let (mut space, sent) =
        ([MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))], [listener.as_fd()]);
    let mut messages = SendAncillaryBuffer::new(&mut space);
    messages.push(SendAncillaryMessage::ScmRights(&sent));
    sendmsg(keeper, &[IoSlice::new(&[0])], &mut messages, SendFlags::empty())?;
    Ok(())
}

/// Waits for a notice, the exit or the next tick.
fn has_notice(listener: &OwnedFd, exit: &OwnedFd) -> bool {
    let mut ends = [listener, exit].map(|end| PollFd::new(end, PollFlags::IN));
    poll(&mut ends, Timespec::try_from(TICK).ok().as_ref()).is_ok()
        && ends[0].revents().contains(PollFlags::IN)
}

/// Serves the program until it ends, and tells how it did, or why it must be stopped.
fn watch(
    listener: &OwnedFd,
    bot: Pid,
    referee: Option<Pid>,
    confinement: &Confinement,
) -> Result<WaitStatus> {
    let exit = process::pidfd_open(bot, PidfdFlags::empty())?;
    // The referee holds a bot to its limit, but only while it waits for that bot.
    let mut memory = confinement.memory.map(|most| MemoryWatch::new(most.saturating_mul(2)));
    let mut checked = Instant::now();
    loop {
        if has_notice(listener, &exit) {
            notices::answer(listener, confinement.scratch.as_ref());
        }
        while let Ok(Some((ended, status))) = process::wait(WaitOptions::NOHANG) {
            if ended == bot {
                return Ok(status);
            }
        }
        if checked.elapsed() < TICK {
            continue;
        }
        let family = &usage::family(getpid())[1..];
        if getppid() != referee {
            bail!("the referee has gone");
        } else if disk_usage(confinement.scratch.as_ref(), family, confinement.disk)
            > confinement.disk
        {
            bail!("its files took more than {}", ByteSize(confinement.disk));
        } else if memory.as_mut().is_some_and(|memory| memory.is_exceeded(|| family.to_vec())) {
            bail!("it used more memory than it may");
        }
        checked = Instant::now();
    }
}

/// With the files that are open and have no name.
fn disk_usage(dir: &Path, family: &[Pid], most: u64) -> u64 {
    let open = family
        .iter()
        .flat_map(|member| fs::read_dir(format!("/proc/{}/fd", member.as_raw_nonzero())));
    let files = open.flatten().flatten().flat_map(|entry| fs::metadata(entry.path()));
    let nameless: BTreeMap<u64, u64> = files
        .filter(|file| file.is_file() && file.nlink() == 0)
        .map(|file| (file.ino(), scratch::bytes(&file)))
        .collect();
    scratch::usage(dir, most) + nameless.values().sum::<u64>()
}

fn kill_family() {
    for &member in &usage::family(getpid())[1..] {
        let _ = process::kill_process(member, Signal::KILL);
    }
}

/// No process can start now, since its notice would wait for an answer.
fn end_family() {
    loop {
        kill_family();
        if process::wait(WaitOptions::empty()).is_err() {
            return;
        }
    }
}
