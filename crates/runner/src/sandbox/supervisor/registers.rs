//! Where each processor keeps the number, the arguments and the result of a system call.

#![allow(unsafe_code)]

use std::{io, mem};

use libc::{c_int, c_long};
use rustix::process::Pid;

/// The registers of a thread that has stopped in a system call.
pub struct Registers {
    thread: Pid,
    values: libc::user_regs_struct,
}

impl Registers {
    pub fn of(thread: Pid) -> io::Result<Registers> {
        // SAFETY: the registers are plain integers.
        let mut values: libc::user_regs_struct = unsafe { mem::zeroed() };
        transfer(Direction::Read, thread, libc::NT_PRSTATUS, &mut values)?;
        Ok(Registers { thread, values })
    }

    fn write(mut self) -> io::Result<()> {
        transfer(Direction::Write, self.thread, libc::NT_PRSTATUS, &mut self.values)
    }
}

#[cfg(target_arch = "x86_64")]
impl Registers {
    /// The call's number. Like the kernel, this ignores the upper half of the register.
    pub fn number(&self) -> c_long {
        (self.values.orig_rax as c_int).into()
    }

    pub fn args(&self) -> [u64; 4] {
        [self.values.rdi, self.values.rsi, self.values.rdx, self.values.r10]
    }

    /// Skips the pending system call, and makes it return `result`.
    pub fn skip_call(mut self, result: i64) -> io::Result<()> {
        self.values.orig_rax = u64::MAX;
        self.values.rax = result as u64;
        self.write()
    }
}

#[cfg(target_arch = "aarch64")]
impl Registers {
    /// The call's number. Like the kernel, this ignores the upper half of the register.
    pub fn number(&self) -> c_long {
        (self.values.regs[8] as c_int).into()
    }

    pub fn args(&self) -> [u64; 4] {
        std::array::from_fn(|index| self.values.regs[index])
    }

    /// Skips the pending system call, and makes it return `result`.
    pub fn skip_call(mut self, result: i64) -> io::Result<()> {
        const NT_ARM_SYSTEM_CALL: c_int = 0x404;
        let mut no_call: c_int = -1;
        transfer(Direction::Write, self.thread, NT_ARM_SYSTEM_CALL, &mut no_call)?;
        self.values.regs[0] = result as u64;
        self.write()
    }
}

enum Direction {
    Read,
    Write,
}

/// Reads or writes one set of a thread's registers. `T` must consist of integers.
fn transfer<T>(direction: Direction, thread: Pid, set: c_int, values: &mut T) -> io::Result<()> {
    let request = match direction {
        Direction::Read => libc::PTRACE_GETREGSET,
        Direction::Write => libc::PTRACE_SETREGSET,
    };
    let mut buffer = libc::iovec { iov_base: (&raw mut *values).cast(), iov_len: size_of::<T>() };
    // SAFETY: the kernel stays within the buffer, and any bits are a valid `T`.
    let status = unsafe {
        libc::ptrace(request, thread.as_raw_nonzero().get(), set as usize, &raw mut buffer)
    };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
