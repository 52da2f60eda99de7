//! One frame: the ticks that are due, the picture, and then whatever the game has asked for.

use super::Play;
use crate::{
    app::{
        Next, Picture, Platform, Screen,
        loading::{Loading, Purpose},
        playing::Exit,
    },
    game::Input,
    machine::{Commands, Target},
    run::{OutboxEvents, Verdict},
};
use anyhow::Result;
use web_time::Instant;

/// Ticks that a hidden window has queued may not pile up beyond this.
const MAX_UNFINISHED_BATCHES: usize = 4;

/// What came of a frame's ticks.
struct Ticked {
    verdict: Verdict,
    /// Every button that was held on any of them.
    buttons: u32,
}

impl<P: Platform> Play<P> {
    /// While the window is hidden there is no picture.
    pub(super) fn play_frame(&mut self, screen: &mut Screen, picture: Option<Picture>) -> Result<Next> {
        let is_shown = picture.is_some();
        self.has_warmed_since_frame = false;
        screen.gpu.poll()?;
        self.show_messages();
        if self.loading.as_ref().is_some_and(Loading::is_in_the_foreground) {
            self.show_progress(screen, picture)?;
            return Ok(Next::Frame);
        }

        let ticked = self.run_due_ticks(is_shown)?;
        self.draw(screen, picture)?;
        if ticked.verdict == Verdict::Stop {
            return Ok(Next::Close);
        }

        screen.gpu.poll()?;
        let Some(playing) = &mut self.playing else { return Ok(Next::Close) };
        let events = playing.take_events(&mut self.platform)?;
        let exit = playing.exit(&events, ticked.buttons);
        if let Some(name) = playing.requested_menu(&events) {
            self.open_menu(name);
        }
        self.play_sounds(if is_shown { Some(&events) } else { None });
        if (ticked.buttons != 0 || self.menu.is_some()) && self.loading.as_ref().is_some_and(Loading::is_demo)
        {
            self.stop_loading();
        }
        match exit.or(self.handle_choices()?) {
            // Someone who has the inspector open is not idle, and a run that was told when to stop is not left.
            Some(Exit::Follow(link)) if link.demo && (self.options.inspect || self.platform.is_bounded()) => {
            }
            Some(Exit::Follow(link)) if !self.platform.is_bounded() => self.follow(link)?,
            Some(_) => return Ok(Next::Close),
            None => self.look_for_more_to_load(screen)?,
        }
        Ok(Next::Frame)
    }

    /// In place of a frame, while no one can see the game and it is not to run: keeps all that there is to keep so far.
    pub fn rest(&mut self) -> Result<()> {
        self.player.look_away();
        self.play_sounds(None);
        match &mut self.playing {
            Some(playing) => playing.back_up(&mut self.platform),
            None => Ok(()),
        }
    }

    fn run_due_ticks(&mut self, is_shown: bool) -> Result<Ticked> {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        let is_for_panel = self.wants_panel();
        self.take_in_devices(is_for_panel);
        if is_for_panel {
            let due = self.panel_clock.advance(elapsed);
            self.run_panel(due)?;
        }

        let Some(playing) = &mut self.playing else {
            return Ok(Ticked { verdict: Verdict::Stop, buttons: 0 });
        };
        let mut due = self.clock.advance(elapsed.mul_f64(playing.speed()));
        if playing.run.gpu().unfinished_batches() > MAX_UNFINISHED_BATCHES {
            due = 0;
        }
        let (is_inspecting, is_demo) = (playing.is_inspecting(), playing.is_demo());
        // With the inspector open, the window may well be behind an editor's.
        if !is_shown && !is_inspecting {
            self.player.look_away();
        }
        let mut buttons = 0;
        let mut next_input = || {
            // To the game, a player who is in one of the window's menus has looked away.
            if is_for_panel {
                return Input { focused: is_inspecting.into(), ..Input::default() };
            }
            let input = self.player.take_input(self.field, is_inspecting);
            buttons |= input.buttons;
            if is_demo { Input::default() } else { input }
        };
        let verdict = playing.advance(due, &mut next_input, &mut self.platform)?;
        // Taps made in a pause would otherwise all land at its end.
        if playing.run.is_paused() && !is_for_panel {
            self.player.discard_presses();
        }
        Ok(Ticked { verdict, buttons })
    }

    fn take_in_devices(&mut self, is_for_panel: bool) {
        self.player.take_in_changes(self.platform.storage());
        match (&self.panel, &self.playing) {
            (Some(panel), _) if is_for_panel => self.player.attend_to(panel.game().reads),
            (_, Some(playing)) => self.player.attend_to(playing.run.game().reads),
            (_, None) => {}
        }
        self.player.poll_gamepads();
        if let Some(binding) = self.player.take_pad_press()
            && self.is_listening()
        {
            self.hear(Some(binding));
        }
    }

    fn draw(&mut self, screen: &mut Screen, picture: Option<Picture>) -> Result<()> {
        let Some(playing) = &mut self.playing else { return Ok(()) };
        if self.loaded_for.sounds {
            self.speaker.bake_a_strip(&mut playing.run)?;
        }
        let Some(picture) = picture else { return playing.run.submit() };

        let is_inspecting = playing.is_inspecting();
        // A game that only has menus to point at is played without the pointer in the way.
        let reads = playing.run.game().reads;
        let plays_by_pointer = reads.pointer && (reads.clicks() || !reads.taps);
        self.player.show_or_hide_pointer(&screen.window, is_inspecting || plays_by_pointer);
        playing.run.show_bindings(self.player.binding_names())?;
        // No one is waiting to see a sound.
        let is_awaited = |loading: &Loading| {
            self.options.inspect || self.options.show_state || matches!(loading.purpose, Purpose::Reload)
        };
        let slow_load =
            self.loading.as_ref().filter(|loading| loading.is_worth_showing() && is_awaited(loading));
        if is_inspecting || !self.notices.is_empty() || slow_load.is_some() {
            self.panels.lay_out(screen, |ui| {
                let room = playing.ui(ui)?;
                self.notices.ui(ui, room);
                if let Some(loading) = slow_load {
                    loading.ui(ui, None);
                }
                Ok(())
            })?;
        }
        self.field =
            playing.draw(&picture.view, self.options.show_state, self.loaded_for, self.clock.progress())?;
        self.panels.paint(playing.run.commands(), &picture.view);
        self.draw_panel(&picture.view)?;
        let Some(playing) = &mut self.playing else { return Ok(()) };
        screen.present(playing.run.commands(), picture)
    }

    fn show_progress(&mut self, screen: &mut Screen, picture: Option<Picture>) -> Result<()> {
        self.last_frame = Instant::now();
        let (Some(loading), Some(picture)) = (&self.loading, picture) else { return Ok(()) };
        self.panels.lay_out(screen, |ui| {
            loading.ui(ui, Some(self.player.binding_names().fill_in("{pause} cancels")));
            Ok(())
        })?;
        let mut commands = Commands::new(&screen.gpu);
        commands.begin_pass("clear", Target::blackened(&picture.view));
        self.panels.paint(&mut commands, &picture.view);
        screen.present(&mut commands, picture)
    }

    /// With no events, as when the window is hidden, it falls silent.
    pub(super) fn play_sounds(&mut self, events: Option<&[OutboxEvents]>) {
        let Some(playing) = self.playing.as_ref().filter(|_| self.loaded_for.sounds) else { return };
        let is_heard = events.is_some() && !playing.run.is_still();
        let pace = if is_heard { self.clock.pace() * playing.speed() } else { 0.0 };
        self.speaker.play(events.unwrap_or_default(), pace, &mut self.platform);
    }
}
