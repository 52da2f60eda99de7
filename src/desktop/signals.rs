//! Ctrl-C, SIGTERM and SIGHUP ask a run to end, so that it leaves by the same way as any other.

use anyhow::Result;
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag, low_level,
};
use std::{
    ffi::c_int,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

/// `timeout`, for one, sends its signal twice at once. A second Ctrl-C counts only after this long.
const ECHO_TIME: Duration = Duration::from_millis(200);

/// The number of the latest signal, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Call this once there is a run to lose. Until then a signal ends the program at once, and no file is touched.
pub fn catch() -> Result<()> {
    let is_second_fatal = Arc::new(AtomicBool::new(false));
    flag::register_conditional_default(SIGINT, is_second_fatal.clone())?;
    for signal in ending_signals() {
        flag::register_usize(signal, RECEIVED.clone(), signal as usize)?;
    }
    // On a thread of its own, since a second Ctrl-C is for when the main one is stuck.
    thread::spawn(move || {
        while !is_ending() {
            thread::sleep(ECHO_TIME);
        }
        thread::sleep(ECHO_TIME);
        is_second_fatal.store(true, Ordering::SeqCst);
    });
    Ok(())
}

pub fn is_ending() -> bool {
    RECEIVED.load(Ordering::SeqCst) != 0
}

/// Dies of the signal that was caught, if one was. That is how a shell knows to stop its script.
pub fn pass_on() {
    if is_ending() {
        _ = low_level::emulate_default_handler(RECEIVED.load(Ordering::SeqCst) as c_int);
    }
}

#[cfg(unix)]
fn ending_signals() -> Vec<c_int> {
    // SAFETY: with no new action, this only reads the present one, into a struct for which zeroes are valid.
    let is_under_nohup = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    };
    if is_under_nohup { vec![SIGINT, SIGTERM] } else { vec![SIGINT, SIGTERM, libc::SIGHUP] }
}

#[cfg(not(unix))]
fn ending_signals() -> Vec<c_int> {
    vec![SIGINT, SIGTERM, signal_hook::consts::SIGBREAK]
}
