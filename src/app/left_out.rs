//! Stand-ins for the parts that a build can leave out. Each does nothing, so that the rest need not ask.

#[cfg(not(feature = "gamepads"))]
pub use gamepads::Gamepads;
#[cfg(not(feature = "inspector"))]
pub use inspector::Inspector;
#[cfg(not(feature = "sound"))]
pub use sound::Speaker;

#[cfg(not(feature = "gamepads"))]
mod gamepads {
    use crate::app::input::PadEvent;

    pub struct Gamepads;

    impl Gamepads {
        pub fn open() -> anyhow::Result<Gamepads> {
            Ok(Gamepads)
        }

        pub fn next_event(&mut self) -> Option<(usize, PadEvent)> {
            None
        }
    }
}

#[cfg(not(feature = "inspector"))]
mod inspector {
    use crate::{
        Game, Observer, Run,
        game::Defines,
        machine::{Viewport, WarmUp},
    };
    use anyhow::Result;

    pub struct Inspector;

    impl Observer for Inspector {}

    impl Inspector {
        pub const WARM_UPS: &[WarmUp] = &[];

        pub fn new(_: &std::sync::Arc<Game>) -> Inspector {
            Inspector
        }

        pub fn take_defines(&mut self, _: &Game) -> Option<Defines> {
            None
        }

        pub fn defines_for(&self, game: &Game) -> Defines {
            game.defines.clone()
        }

        pub fn ui(&mut self, ui: &mut egui::Ui, _: &mut Run) -> Result<egui::Rect> {
            ui.label("This build has no inspector.");
            Ok(ui.available_rect_before_wrap())
        }

        pub fn paint(
            &mut self,
            run: &mut Run,
            target: &wgpu::TextureView,
            progress: f32,
        ) -> Result<Viewport> {
            self.paint_picture(run, target, progress)
        }

        pub fn paint_picture(
            &mut self,
            run: &mut Run,
            target: &wgpu::TextureView,
            progress: f32,
        ) -> Result<Viewport> {
            let field = Viewport::whole(target).letterboxed();
            run.draw(target, field, progress)?;
            Ok(field)
        }
    }
}

#[cfg(not(feature = "sound"))]
mod sound {
    use crate::{Game, Run, app::Platform, run::OutboxEvents};

    #[derive(Default)]
    pub struct Speaker {}

    impl Speaker {
        pub fn has_device_for(&self, _: &Game, _: &mut impl Platform) -> bool {
            false
        }

        pub fn bake_a_strip(&mut self, _: &mut Run) -> anyhow::Result<()> {
            Ok(())
        }

        pub fn play(&mut self, _: &[OutboxEvents], _: f64, _: &mut impl Platform) {}
    }
}
