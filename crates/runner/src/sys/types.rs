//! Platform-independent types that describe a child process.

use std::time::Duration;

/// How a process ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Status(i32),
    /// The process was killed by this signal or, on Windows, by this exception code.
    Killed(i32),
}

/// When to look at the pipes again.
#[derive(Clone, Copy)]
pub enum Wake {
    OnOutput,
    /// Also when the child's input has room again.
    OnOutputOrRoom,
    /// After a fixed sleep, for cases where waking for every line would slow the child down.
    After(Duration),
}

/// How a child's three standard streams are connected. It inherits no other descriptor.
#[derive(Clone, Copy)]
pub enum Wiring {
    /// Each stream has a pipe.
    Separate,
    /// Standard input is a two-way channel. Stdout and stderr both go to the error pipe.
    TwoWayInput,
    /// There is no input. Stdout and stderr both go to the output pipe.
    OutputOnly,
}

/// What some processes are doing at one moment.
#[derive(Clone, Copy, Default)]
pub struct Activity {
    /// Whether any of their threads is running, or waiting for a core.
    pub is_runnable: bool,
    /// The processor time that they and their finished children have had.
    pub cpu_time: Duration,
}
