//! The inspector with no window: egui_kittest clicks and types, and the frames are drawn as the window draws them.

use crate::harness::{gpu, load, sets};
use egui::{Pos2, TexturesDelta};
use egui_kittest::{
    Harness, TestRenderer,
    kittest::{NodeT, Queryable},
};
use image::RgbImage;
use serde_json::Value;
use std::{cell::RefCell, rc::Rc, time::Duration};
use texelstorm::{
    Input, Log, Photo, Run, RunOptions, Verdict,
    app::{Notices, Overlay},
    blocking,
    desktop::{Watcher, system_fonts},
    game::Game,
    inspector::Inspector,
    state::SlotId,
};

pub struct Desk {
    pub ui: Harness<'static, Shown>,
    watcher: Option<Watcher>,
    overlay: Rc<RefCell<Overlay>>,
    target: wgpu::TextureView,
}

pub struct Shown {
    run: Run,
    inspector: Inspector,
    notices: Notices,
}

struct FontKeeper(Rc<RefCell<Overlay>>);

impl TestRenderer for FontKeeper {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        self.0.borrow_mut().update_textures(delta);
    }
}

impl Desk {
    pub fn open(game: &str, defines: &str, assignments: &str, size: [u32; 2]) -> Desk {
        let game = load(game, defines);
        let mut log = Log::new(game.clone(), 0);
        log.events.insert(0, sets(assignments));
        let mut run =
            Run::start(gpu(), log, RunOptions { history_mb: 256, ..RunOptions::default() }).unwrap();
        run.set_inspected(true);

        let target = gpu().texture("the picture", size, gpu().colour_format()).unwrap();
        let overlay = Rc::new(RefCell::new(Overlay::new(gpu(), target.texture().format())));
        let lay_out = |ui: &mut egui::Ui, shown: &mut Shown| {
            let room = shown.inspector.ui(ui, &mut shown.run).unwrap();
            shown.notices.ui(ui, room);
        };
        let ui = Harness::builder()
            .with_size(size.map(|side| side as f32))
            .with_step_dt(1.0 / 60.0)
            .renderer(FontKeeper(overlay.clone()))
            .build_ui_state(
                lay_out,
                Shown { run, inspector: Inspector::new(&game), notices: Notices::default() },
            );
        Overlay::style(&ui.ctx);
        ui.ctx.add_font_provider(system_fonts());
        let mut desk =
            Desk { ui, watcher: Watcher::start(game.package.clone(), game.clone()), overlay, target };
        desk.settle();
        desk
    }

    pub fn run(&mut self) -> &mut Run {
        &mut self.ui.state_mut().run
    }

    pub fn inspector(&mut self) -> &mut Inspector {
        &mut self.ui.state_mut().inspector
    }

    /// One frame, in which this many ticks fall due. Unlike a window, it waits out whatever holds them up.
    pub fn frame(&mut self, due: u32, buttons: u32) -> &mut Desk {
        let Shown { run, inspector, notices } = self.ui.state_mut();
        if let Some(saved) = self.watcher.as_ref().and_then(Watcher::take_saved) {
            let loaded = saved.and_then(|game| crate::harness::warm_up(gpu(), &game).map(|()| game));
            notices.set_error(loaded.as_ref().err());
            if let Ok(game) = loaded {
                run.reload(game).unwrap();
            }
        }
        if let Some(defines) = inspector.take_defines(run.newest_game()) {
            run.reload(Game::build(run.newest_game().package.clone(), &defines).unwrap().into()).unwrap();
        }
        let end = run.step() + due;
        while run
            .advance(end.saturating_sub(run.step()).min(due), &mut || Input::holding(buttons), inspector)
            .unwrap()
            == Verdict::Hold
        {
            run.submit().unwrap();
            blocking::wait_for(gpu()).unwrap();
        }
        for notice in run.take_notices() {
            notices.say(notice);
        }

        self.ui.step();
        let (shapes, context) = (self.ui.output().shapes.clone(), self.ui.ctx.clone());
        let Shown { run, inspector, .. } = self.ui.state_mut();
        inspector.paint(run, &self.target, 1.0).unwrap();
        self.overlay.borrow_mut().paint(run.commands(), &self.target, &context, shapes);
        run.submit().unwrap();
        blocking::wait_for(gpu()).unwrap();
        self
    }

    /// Frames with no tick due, until seeks are over and the panels have caught up.
    pub fn settle(&mut self) -> &mut Desk {
        let mut quiet_frames = 0;
        while quiet_frames < 6 {
            let is_busy = self.frame(0, 0).run().is_seeking() || self.inspector().is_explaining();
            quiet_frames = if is_busy { 0 } else { quiet_frames + 1 };
        }
        self
    }

    pub fn play(&mut self, ticks: u32) -> &mut Desk {
        self.frame(ticks, 0).settle()
    }

    pub fn select(&mut self, slot: &str) -> &mut Desk {
        let slot = SlotId::parse(&self.run().game().layout, slot).unwrap();
        self.inspector().select(Some(slot));
        self.settle()
    }

    pub fn click(&mut self, label: &str) -> &mut Desk {
        self.ui.get_by_label(label).click();
        self.settle()
    }

    /// Clicks the control that a label stands beside.
    pub fn click_beside(&mut self, label: &str, role: egui::Role) -> &mut Desk {
        self.ui.get_by_role_and_label(role, label).click();
        self.settle()
    }

    pub fn type_into(&mut self, label: &str, role: egui::Role, text: &str) -> &mut Desk {
        self.click_beside(label, role).ui.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
        self.ui.event(egui::Event::Text(text.to_owned()));
        self.ui.key_press(egui::Key::Enter);
        self.settle()
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Desk {
        let button = |pos, pressed| egui::Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        let moves = [from.lerp(to, 0.5), to].map(egui::Event::PointerMoved);
        for event in [egui::Event::PointerMoved(from), button(from, true)]
            .into_iter()
            .chain(moves)
            .chain([button(to, false), egui::Event::PointerGone])
        {
            self.ui.event(event);
            self.frame(0, 0);
        }
        self.settle()
    }

    /// Where a field pixel is on screen.
    pub fn on_screen(&self, [x, y]: [f64; 2]) -> Pos2 {
        self.ui.get_by_label("The picture").rect().lerp_inside([x as f32 / 1920.0, y as f32 / 1080.0])
    }

    pub fn click_field(&mut self, at: [f64; 2]) -> &mut Desk {
        self.drag(self.on_screen(at), self.on_screen(at))
    }

    /// The text of each label and button that contains `part`, from the top down.
    pub fn texts(&self, part: &str) -> Vec<String> {
        let text = |node: egui_kittest::Node| node.accesskit_node().label().or(node.value());
        self.ui.query_all_by_label_contains(part).filter_map(text).collect()
    }

    /// Waits for something that happens in its own time, such as a reload.
    #[track_caller]
    pub fn wait_until(&mut self, test: impl Fn(&mut Desk) -> bool) -> &mut Desk {
        let came_true = (0..300).any(|_| {
            std::thread::sleep(Duration::from_millis(50));
            test(self.frame(0, 0))
        });
        assert!(came_true, "it never happened");
        self.settle()
    }

    pub fn state(&mut self) -> Value {
        serde_json::to_value(blocking::state(self.run()).unwrap()).unwrap()
    }

    pub fn hash(&mut self) -> u64 {
        blocking::state(self.run()).unwrap().hash()
    }

    pub fn screenshot(&mut self) -> RgbImage {
        let target = self.target.clone();
        let photo = Photo::of(self.run().commands(), &target);
        blocking::settle(self.run()).unwrap();
        photo.image().unwrap()
    }
}
