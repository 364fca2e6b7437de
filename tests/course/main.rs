//! The command and the lessons, most of it on the real kernel. They are one program, so that a long
//! test leaves no core idle.

#![cfg(feature = "cli")]

mod commands;
mod docs;
mod edits;
mod exports;
mod handouts;
mod kernel;
mod lessons;
mod opening;
mod printing;
mod python;
#[path = "../support/mod.rs"]
mod support;
