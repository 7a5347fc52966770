//! Bots that live in the test's own process, examined and ranked.

mod asking;
mod closure_bot;
mod explaining;
mod ranking;
mod scoring;
mod support;
