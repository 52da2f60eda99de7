//! The inspector with no window: egui_kittest clicks and types, and the frames are drawn as the window draws them.

use crate::harness::{GPU, load, sets};
use egui::{Pos2, TexturesDelta};
use egui_kittest::{
    Harness, TestRenderer,
    kittest::{NodeT, Queryable},
};
use image::RgbImage;
use serde_json::Value;
use std::{cell::RefCell, rc::Rc, time::Duration};
use texelstorm::{
    game::Input,
    history::{Log, Timeline},
    inspector::{Inspector, Overlay},
    session::{Plan, Session},
};

pub struct Desk {
    pub ui: Harness<'static, (Session, Inspector)>,
    overlay: Rc<RefCell<Overlay>>,
    target: wgpu::TextureView,
}

struct FontKeeper(Rc<RefCell<Overlay>>);

impl TestRenderer for FontKeeper {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        self.0.borrow_mut().update_textures(delta);
    }
}

impl Desk {
    pub fn open(game: &str, defines: &str, assignments: &str, size: [u32; 2]) -> Desk {
        let mut log = Log::new(load(game, defines), 0);
        log.events.insert(0, sets(assignments));
        let mut session = Session::start(&GPU, Plan::of(log)).unwrap();
        let source = session.timeline.machine.game.clone();
        let mut inspector = Inspector::new(&mut session.timeline, Some(&source));
        inspector.toggle(&mut session).unwrap();

        let target = session.timeline.machine.picture_target(size).unwrap();
        let overlay = Rc::new(RefCell::new(Overlay::new(&GPU, target.texture().format())));
        let ui = Harness::builder()
            .with_size(size.map(|side| side as f32))
            .with_step_dt(1.0 / 60.0)
            .renderer(FontKeeper(overlay.clone()))
            .build_ui_state(
                |ui, (session, inspector): &mut (Session, Inspector)| {
                    inspector.ui(ui, &mut session.timeline).unwrap()
                },
                (session, inspector),
            );
        Overlay::style(&ui.ctx);
        let mut desk = Desk { ui, overlay, target };
        desk.settle();
        desk
    }

    pub fn timeline(&mut self) -> &mut Timeline {
        &mut self.ui.state_mut().0.timeline
    }

    pub fn inspector(&mut self) -> &mut Inspector {
        &mut self.ui.state_mut().1
    }

    /// One frame, in which this many ticks fall due.
    pub fn frame(&mut self, due: u32, buttons: u32) -> &mut Desk {
        let (session, inspector) = self.ui.state_mut();
        inspector.advance(session, due, || Input::holding(buttons)).unwrap();
        self.ui.step();
        let (shapes, context) = (self.ui.output().shapes.clone(), self.ui.ctx.clone());
        let (session, inspector) = self.ui.state_mut();
        inspector.paint(&mut session.timeline.machine, &self.target, 1.0).unwrap();
        let commands = &mut session.timeline.machine.commands;
        self.overlay.borrow_mut().paint(commands, &self.target, &context, shapes);
        commands.finish().unwrap();
        self
    }

    /// Frames with no tick due, until seeks are over and the panels have caught up.
    pub fn settle(&mut self) -> &mut Desk {
        let mut quiet_frames = 0;
        while quiet_frames < 4 {
            quiet_frames =
                if self.frame(0, 0).inspector().transport.is_seeking() { 0 } else { quiet_frames + 1 };
        }
        self
    }

    pub fn play(&mut self, ticks: u32) -> &mut Desk {
        self.frame(ticks, 0).settle()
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
        serde_json::to_value(self.timeline().machine.state().unwrap()).unwrap()
    }

    pub fn hash(&mut self) -> u64 {
        self.timeline().machine.state().unwrap().hash()
    }

    pub fn screenshot(&mut self) -> RgbImage {
        let target = self.target.clone();
        self.timeline().machine.commands.read_picture(&target).unwrap()
    }
}
