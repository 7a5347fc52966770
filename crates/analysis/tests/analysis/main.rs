//! Bots that live in the test's own process, examined and ranked.

mod asking;
mod closure_bot;
mod ranking;
mod support;
