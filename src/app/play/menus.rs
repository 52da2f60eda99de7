//! Opening, running and closing the window's own menus.

use super::Play;
use crate::{
    app::{
        Platform,
        input::Binding,
        loading::Loading,
        menus::{Choice, ControlsMenu, Form, Menu, ReplaysMenu},
        opening::TITLE_GAME,
        playing::Exit,
    },
    game::Link,
    machine::Viewport,
};
use anyhow::Result;

impl<P: Platform> Play<P> {
    /// For a game's outbox, which names the menu that it wants.
    pub(super) fn open_menu(&mut self, name: &str) {
        let menu = match name {
            "controls" => Menu::Controls(ControlsMenu::default()),
            "replays" => Menu::Replays(ReplaysMenu::open(self.platform.storage())),
            _ => return,
        };
        self.set_menu(Some(menu));
    }

    pub(super) fn toggle_controls(&mut self) {
        match self.menu {
            Some(Menu::Controls(_)) => self.set_menu(None),
            _ => self.open_menu("controls"),
        }
    }

    /// The key that opened or closed a menu is still down, and must not be a new press for whoever now gets the keys.
    pub(super) fn set_menu(&mut self, menu: Option<Menu>) {
        self.menu = menu;
        self.player.forget_presses();
    }

    pub(super) fn is_listening(&self) -> bool {
        matches!(&self.menu, Some(Menu::Controls(menu)) if menu.is_listening())
    }

    /// For the key or the button that the controls' menu is listening for. `None` is a click, which cancels.
    pub(super) fn hear(&mut self, binding: Option<Binding>) {
        let Some(Menu::Controls(menu)) = &mut self.menu else { return };
        match binding {
            Some(binding) => {
                self.player.change_settings(self.platform.storage(), |it| menu.hear(binding, it))
            }
            None => menu.stop_listening(),
        }
        self.player.forget_presses();
    }

    /// Whether the player's input is for the panel. It is while a menu is open, and while a replay is being watched.
    pub(super) fn wants_panel(&self) -> bool {
        self.menu.is_some() || self.playing.as_ref().is_some_and(|playing| playing.has_transport())
    }

    fn form(&mut self) -> Option<Form> {
        let names = self.player.binding_names();
        match &self.menu {
            Some(Menu::Controls(menu)) => {
                let hint = names.fill_in("{fire}: add or take away a key   {bomb}: back");
                Some(menu.form(self.player.settings(), &hint))
            }
            Some(Menu::Replays(menu)) => Some(menu.form(&names.fill_in("{fire}: watch   {bomb}: back"))),
            None => self.playing.as_ref()?.transport_form(),
        }
    }

    /// Gives the panel its ticks, which come in real time whatever the game's do.
    pub(super) fn run_panel(&mut self, due: u32) -> Result<()> {
        if let Some(Menu::Replays(menu)) = &mut self.menu
            && let Err(error) = menu.poll()
        {
            self.say(format!("Cannot list the replays: {error:#}"));
        }
        let is_listening = self.is_listening();
        let (Some(form), Some(panel)) = (self.form(), &mut self.panel) else { return Ok(()) };
        panel.show(form)?;
        panel.advance(due, &mut || {
            let mut input = self.player.take_input(self.panel_field, true);
            if is_listening {
                input.buttons = 0;
            }
            input
        })
    }

    pub(super) fn draw_panel(&mut self, target: &wgpu::TextureView) -> Result<()> {
        self.panel_field = Viewport::whole(target).letterboxed();
        if self.wants_panel()
            && let (Some(playing), Some(panel)) = (&mut self.playing, &mut self.panel)
        {
            playing.run.submit()?;
            panel.draw(target, self.panel_field)?;
        }
        Ok(())
    }

    /// Acts on what the player has done in the panel. That may be to leave a replay.
    pub(super) fn handle_choices(&mut self) -> Result<Option<Exit>> {
        let Some(panel) = &mut self.panel else { return Ok(None) };
        for choice in panel.take_choices()? {
            match (&mut self.menu, choice) {
                (Some(_), Choice::Back) => self.set_menu(None),
                (Some(Menu::Controls(menu)), _) => {
                    self.player.change_settings(self.platform.storage(), |it| menu.handle(choice, it));
                }
                (Some(Menu::Replays(menu)), Choice::Choose { row }) => {
                    if let Some(name) = menu.name_at(row) {
                        let loading = Loading::watching(name, self.platform.read_replay(name));
                        self.start_loading(loading);
                    }
                }
                (Some(Menu::Replays(_)), _) => {}
                (None, _) => {
                    if self.playing.as_mut().is_some_and(|playing| playing.handle_transport(choice)) {
                        return Ok(Some(Exit::Follow(Link::to(TITLE_GAME))));
                    }
                }
            }
        }
        Ok(None)
    }
}
