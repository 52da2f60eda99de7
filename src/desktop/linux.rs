//! The workarounds for Linux: for X11, ALSA and Mesa's software driver.

use crate::{
    game::{Game, Role, Stage},
    machine::Gpu,
};
use anyhow::{Context, Result};
use libloading::Library;
use std::{
    ffi::{c_int, c_void},
    sync::atomic::{AtomicBool, Ordering},
};
use winit::{
    event_loop::EventLoop,
    raw_window_handle::{HasDisplayHandle, RawDisplayHandle},
};

static IS_SERVER_LOST: AtomicBool = AtomicBool::new(false);

/// winit panics without this library.
pub fn check_keyboard_library() -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        xkbcommon_dl::x11::xkbcommon_x11_option()
            .context("libxkbcommon-x11 is missing; on Debian and Ubuntu, install libxkbcommon-x11-0")?;
    }
    Ok(())
}

/// Left to itself, Xlib ends the process when it loses its server. Since version 1.7 it can be told to carry on.
pub fn survive_losing_the_server(event_loop: &EventLoop<()>) -> Result<()> {
    type Display = *mut c_void;
    type ErrorHandler = extern "C" fn(Display) -> c_int;
    type ExitHandler = extern "C" fn(Display, *mut c_void);
    extern "C" fn note_the_loss(_: Display) -> c_int {
        IS_SERVER_LOST.store(true, Ordering::Relaxed);
        0
    }
    extern "C" fn do_not_exit(_: Display, _: *mut c_void) {}

    let RawDisplayHandle::Xlib(handle) = event_loop.display_handle()?.as_raw() else { return Ok(()) };
    let display = handle.display.context("there is no display")?.as_ptr();
    // SAFETY: winit has this library loaded and this display open, and the types are those of Xlib.h.
    unsafe {
        let xlib = Library::new("libX11.so.6")?;
        let on_exit =
            xlib.get::<unsafe extern "C" fn(Display, ExitHandler, *mut c_void)>(b"XSetIOErrorExitHandler")?;
        let on_error =
            xlib.get::<unsafe extern "C" fn(ErrorHandler) -> *mut c_void>(b"XSetIOErrorHandler")?;
        on_exit(display, do_not_exit, std::ptr::null_mut());
        on_error(note_the_loss);
    }
    Ok(())
}

pub fn is_server_lost() -> bool {
    IS_SERVER_LOST.load(Ordering::Relaxed)
}

/// For as long as its result is held. Without a device, ALSA would print a page of its own.
#[cfg(feature = "sound")]
pub fn silence_alsa() -> impl Sized {
    alsa::Output::local_error_handler()
}

/// A software driver frees tens of megabytes after each pass, and would fault them in again for the next.
pub fn keep_freed_memory(gpu: &Gpu) {
    if gpu.is_software() {
        // SAFETY: this sets one number in glibc's allocator, under the allocator's own lock.
        #[cfg(target_env = "gnu")]
        unsafe {
            libc::mallopt(libc::M_TOP_PAD, 64 << 20)
        };
    }
}

/// Mesa's software driver hands each pass to its threads and waits for them, which takes far longer than a small pass
/// does. So if a game's passes are small, and no pictures will be drawn, it is told to use none.
///
/// # Safety
///
/// No other thread may be running, since this changes the environment.
pub unsafe fn shade_small_passes_on_one_thread(game: &Game) {
    const VARIABLE: &str = "LP_NUM_THREADS";
    const MAX_TEXELS_PER_PASS: u32 = 16384;
    let ticked = game.layout.textures.iter().filter(|texture| texture.role != Role::Table);
    let texels: u32 = ticked.map(|texture| texture.size()[0] * texture.size()[1]).sum();
    if texels / game.passes_of(Stage::Tick).count() as u32 <= MAX_TEXELS_PER_PASS
        && std::env::var_os(VARIABLE).is_none()
    {
        // SAFETY: the caller has promised it.
        unsafe { std::env::set_var(VARIABLE, "0") };
    }
}
