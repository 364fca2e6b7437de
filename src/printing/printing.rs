//! `print!` and its relatives, made safe for a notebook. Every kernel loads this crate at its start.
//!
//! evcxr reads a cell's output by lines, and sends each to the browser. So an unfinished line hides
//! the marker that ends the cell, which `relay` mends, and a flood takes minutes, which `allowance`
//! prevents.
//!
//! This is a crate so that it is compiled once, and so that its macros reach a cell's modules too.

pub mod allowance;
pub mod relay;

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::{env, fmt};

use allowance::Allowance;

/// This crate's own files, for the command to unpack. Packaging leaves them out of the command's.
pub const FILES: [(&str, &str); 4] = [
    ("Cargo.toml", include_str!("Cargo.toml")),
    ("allowance.rs", include_str!("allowance.rs")),
    ("printing.rs", include_str!("printing.rs")),
    ("relay.rs", include_str!("relay.rs")),
];

/// Set by a checker's process, whose output the checker reads and the kernel doesn't.
const IS_RELAYED: &str = "BOARDWORK_OUTPUT_IS_RELAYED";

// Each cell is a library of its own, and so starts with fresh copies of these.
static STDOUT: Mutex<Allowance> = Mutex::new(Allowance::FULL);
static STDERR: Mutex<Allowance> = Mutex::new(Allowance::FULL);

/// What `print!` and `println!` call.
pub fn to_stdout(arguments: fmt::Arguments<'_>, ending: &str) {
    let mut text = fmt::format(arguments) + ending;
    if env::var_os(IS_RELAYED).is_none() {
        text = STDOUT.lock().unwrap_or_else(PoisonError::into_inner).admit(text);
        let is_unfinished = !text.is_empty() && !text.ends_with('\n');
        if is_unfinished && !relay::is_ready() {
            text.push('\n');
        }
    }
    write(&mut io::stdout(), &text);
}

/// What `eprint!`, `eprintln!` and `dbg!` call. A panic's message doesn't come this way.
pub fn to_stderr(arguments: fmt::Arguments<'_>, ending: &str) {
    let mut text = fmt::format(arguments) + ending;
    if env::var_os(IS_RELAYED).is_none() {
        text = STDERR.lock().unwrap_or_else(PoisonError::into_inner).admit(text);
    }
    write(&mut io::stderr(), &text);
}

fn write(stream: &mut dyn Write, text: &str) {
    // This fails only if the reader has gone, and then there is nobody to tell.
    let _ = stream.write_all(text.as_bytes()).and_then(|()| stream.flush());
}

/// As [`std::print!`].
#[macro_export]
macro_rules! print {
    ($($argument:tt)*) => {{ $crate::to_stdout(::std::format_args!($($argument)*), ""); }};
}

/// As [`std::println!`].
#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($argument:tt)*) => {{ $crate::to_stdout(::std::format_args!($($argument)*), "\n"); }};
}

/// As [`std::eprint!`].
#[macro_export]
macro_rules! eprint {
    ($($argument:tt)*) => {{ $crate::to_stderr(::std::format_args!($($argument)*), ""); }};
}

/// As [`std::eprintln!`].
#[macro_export]
macro_rules! eprintln {
    () => { $crate::eprint!("\n") };
    ($($argument:tt)*) => {{ $crate::to_stderr(::std::format_args!($($argument)*), "\n"); }};
}

/// Makes a cell print its last value, unless that is a figure or `()`. The relay puts this in a cell
/// that has code below a check, where the verdict would otherwise hide the value.
///
/// evcxr calls `evcxr_display` on the value, and a figure's own method wins over this trait's.
#[macro_export]
macro_rules! print_last_value {
    () => {
        trait PrintsItself: ::std::fmt::Debug {
            fn evcxr_display(&self) {
                let text = ::std::format!("{self:?}");
                if text != "()" {
                    $crate::println!("{text}");
                }
            }
        }
        impl<T: ::std::fmt::Debug + ?Sized> PrintsItself for T {}
    };
}

/// As [`std::dbg!`].
#[macro_export]
macro_rules! dbg {
    () => { $crate::eprintln!("[{}:{}:{}]", ::std::file!(), ::std::line!(), ::std::column!()) };
    ($value:expr $(,)?) => {
        // Unlike `let`, `match` keeps the expression's temporaries alive.
        match $value {
            dbg_value => {
                $crate::eprintln!(
                    "[{}:{}:{}] {} = {:#?}",
                    ::std::file!(), ::std::line!(), ::std::column!(),
                    ::std::stringify!($value), &dbg_value
                );
                dbg_value
            }
        }
    };
    ($($value:expr),+ $(,)?) => { ($($crate::dbg!($value)),+,) };
}
