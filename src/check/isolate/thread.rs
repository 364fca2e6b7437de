//! Isolation for systems without `fork`. A thread can't be killed, so an endless loop gets its
//! verdict but goes on spinning until the kernel restarts.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use super::{Ending, Message, Work};
use crate::sandbox::on_large_stack;

/// Collects the work's messages until it stops, or is silent for longer than `patience`.
pub fn run(work: Work, patience: Duration) -> (Vec<Message>, Ending) {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        on_large_stack(move || work(&mut |message| drop(sender.send(message))))
    });
    let mut messages = Vec::new();
    loop {
        match receiver.recv_timeout(patience) {
            Ok(message) => messages.push(message),
            Err(RecvTimeoutError::Timeout) => return (messages, Ending::TimedOut),
            Err(RecvTimeoutError::Disconnected) => return (messages, Ending::Stopped),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_messages_of_work_that_panics_or_hangs() {
        let panics: Work = Box::new(|send| {
            send(vec!["first".into()]);
            panic!("second");
        });
        assert_eq!(
            run(panics, Duration::from_secs(60)),
            (vec![vec!["first".into()]], Ending::Stopped)
        );
        let hangs: Work = Box::new(|_| {
            loop {
                std::thread::park()
            }
        });
        assert_eq!(run(hangs, Duration::from_millis(20)), (vec![], Ending::TimedOut));
    }
}
