//! Getting a game ready ahead of time, so that a machine finds all that it needs in the cache.
//!
//! There are two kinds of work, each in small jobs. Who does them, and on which threads, is up to the caller.
//!
//! - **Compiling** a pipeline, or decoding an image or a sound. Any number of threads can do that side by side.
//! - **Warming up** a pipeline, by drawing with it once. Many drivers put off most of their compiling until
//!   then, and hold up everything else that is queued while they do it.

use super::{
    Commands, Gpu, ID_FORMAT, PipelineDescription, STATE_FORMAT, SoundBaker, StreamBaker, Target, Viewport,
    cache::lock,
    draw_counts::DrawCounts,
    editing::MaskedWrite,
    pass::BoundPass,
    pipeline::{DEPTH_FORMAT, Pipeline},
    resources::Resources,
};
use crate::game::{Backend, Frame, Game, Input, Role, Sound, Stage};
use anyhow::{Result, bail};
use std::sync::{
    Arc, Mutex, OnceLock,
    atomic::{AtomicBool, AtomicUsize, Ordering},
};
use wgpu::TextureFormat;

/// Enough for one primitive of any kind.
const FEW_VERTICES: u32 = 3;
const PICTURE_SIZE: [u32; 2] = [16, 9];

/// What a game will be asked for, besides its ticks.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Needs {
    /// The format of the picture, if there is to be one.
    pub picture: Option<TextureFormat>,
    pub shapes: bool,
    pub sounds: bool,
    /// Whether the host will show the state's texels, with shaders of its own.
    pub views: bool,
}

/// Draws once with one of the host's own shaders, into a target that is thrown away.
pub type WarmUp = fn(&mut Commands, &wgpu::TextureView) -> Result<()>;

pub struct Loader {
    gpu: Gpu,
    game: Arc<Game>,
    compilers: usize,
    /// In an order in which the game could run them, so that each warm-up reads what its shader expects.
    jobs: Vec<Job>,
    /// For each job.
    is_compiled: Vec<AtomicBool>,
    next_to_compile: AtomicUsize,
    next_to_warm: AtomicUsize,
    stage: Mutex<Option<WarmUpStage>>,
    failure: OnceLock<String>,
}

enum Job {
    Image(usize),
    Pass(usize, TextureFormat),
    Sound(Sound),
    Host(WarmUp, TextureFormat),
}

/// Textures like those of a machine, for the warm-ups to draw into.
struct WarmUpStage {
    commands: Commands,
    resources: Resources,
}

impl Loader {
    /// `threads` is how many the caller can spare for compiling, which may be none.
    pub fn new(gpu: &Gpu, game: &Arc<Game>, needs: Needs, threads: usize) -> Loader {
        let (scratch, state): (Vec<_>, Vec<_>) = gpu.passes_of(game, Stage::Tick).partition(|(_, pass)| {
            pass.target.is_some_and(|texture| game.layout.textures[texture].role == Role::Scratch)
        });
        let mut passes: Vec<_> = gpu
            .passes_of(game, Stage::Bake)
            .chain(scratch)
            .chain(state)
            .map(|pass| (pass, STATE_FORMAT))
            .collect();
        if let Some(format) = needs.picture {
            passes.extend(gpu.passes_of(game, Stage::Draw).map(|pass| (pass, format)));
        }
        if needs.shapes {
            passes.extend(gpu.passes_of(game, Stage::Shape).map(|pass| (pass, ID_FORMAT)));
        }

        let mut jobs = Vec::new();
        for ((index, pass), format) in passes {
            for image in game.images_read_by(pass) {
                if !jobs.iter().any(|job| matches!(job, Job::Image(listed) if *listed == image)) {
                    jobs.push(Job::Image(image));
                }
            }
            jobs.push(Job::Pass(index, format));
        }
        if needs.sounds {
            jobs.extend(game.sounds.values().cloned().map(Job::Sound));
        }
        Loader {
            gpu: gpu.clone(),
            game: game.clone(),
            // GL has one context, which whoever compiled would hold against whoever draws.
            compilers: if gpu.backend() == Backend::Gl { 0 } else { threads },
            is_compiled: jobs.iter().map(|_| AtomicBool::new(false)).collect(),
            jobs,
            next_to_compile: AtomicUsize::new(0),
            next_to_warm: AtomicUsize::new(0),
            stage: Mutex::new(None),
            failure: OnceLock::new(),
        }
    }

    /// Adds shaders that the machine does not know, and that draw onto a picture of this format.
    pub fn add_host_shaders(&mut self, warm_ups: &[WarmUp], format: TextureFormat) {
        for warm_up in warm_ups {
            self.jobs.push(Job::Host(*warm_up, format));
            self.is_compiled.push(AtomicBool::new(false));
        }
    }

    /// How many threads should call `compile_next`. If none, each warm-up compiles its own pipeline.
    pub fn compilers(&self) -> usize {
        self.compilers
    }

    /// Does the next job that no one has taken. Returns false if there was none.
    pub fn compile_next(&self) -> bool {
        let next = self.next_to_compile.fetch_add(1, Ordering::Relaxed);
        let Some(job) = self.jobs.get(next) else { return false };
        let (gpu, game) = (&self.gpu, &*self.game);
        let outcome = match job {
            Job::Image(image) => gpu.image(&game.assets.images[*image]).map(drop),
            Job::Pass(pass, format) => gpu
                .game_pipeline(game, &PipelineDescription::of_pass(game, &game.passes[*pass], *format))
                .map(drop),
            Job::Sound(Sound::Baked { fragment, ticks }) => {
                SoundBaker::new(gpu, game, fragment, *ticks).map(drop)
            }
            Job::Sound(Sound::Recorded(recording)) => recording.samples().map(drop),
            Job::Sound(Sound::Streamed(stream)) => StreamBaker::new(gpu, game, stream).map(drop),
            Job::Host(..) => Ok(()),
        };
        self.note(outcome);
        self.is_compiled[next].store(true, Ordering::Relaxed);
        true
    }

    /// Leaves the jobs that no one has taken undone.
    pub fn cancel(&self) {
        self.next_to_compile.store(self.jobs.len(), Ordering::Relaxed);
    }

    /// Whether `warm_up_next` has anything to do just now.
    pub fn can_warm_up(&self) -> bool {
        let Some(is_compiled) = self.is_compiled.get(self.next_to_warm.load(Ordering::Relaxed)) else {
            return false;
        };
        self.failure.get().is_none() && (self.compilers == 0 || is_compiled.load(Ordering::Relaxed))
    }

    /// Goes on until it has submitted one pipeline's first draw, or has caught up with the compiling.
    pub fn warm_up_next(&self) {
        let mut stage = lock(&self.stage);
        let outcome = self.gpu.catching_refusals(|| {
            let stage = match &mut *stage {
                Some(stage) => stage,
                None => stage.insert(WarmUpStage::new(&self.gpu, &self.game)?),
            };
            let mut has_met_a_cold_one = false;
            while !has_met_a_cold_one && self.can_warm_up() {
                let job = &self.jobs[self.next_to_warm.load(Ordering::Relaxed)];
                has_met_a_cold_one = match stage.draw(&self.game, job)? {
                    Some(pipeline) => !pipeline.is_warm.swap(true, Ordering::Relaxed),
                    None => matches!(job, Job::Host(..)),
                };
                self.next_to_warm.fetch_add(1, Ordering::Relaxed);
            }
            stage.commands.submit()
        });
        self.note(outcome);
    }

    fn note(&self, outcome: Result<()>) {
        if let Err(error) = outcome {
            _ = self.failure.set(format!("{error:#}"));
            self.cancel();
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.next_to_warm.load(Ordering::Relaxed) as f32 / self.jobs.len() as f32
    }

    /// Fails if any job has.
    pub fn is_done(&self) -> Result<bool> {
        if let Some(failure) = self.failure.get() {
            bail!("{failure}");
        }
        Ok(self.next_to_warm.load(Ordering::Relaxed) == self.jobs.len())
    }
}

impl Needs {
    pub fn cover(self, others: Needs) -> bool {
        self.picture == others.picture
            && self.shapes >= others.shapes
            && self.sounds >= others.sounds
            && self.views >= others.views
    }
}

impl WarmUpStage {
    /// Also warms up the host's own passes.
    fn new(gpu: &Gpu, game: &Game) -> Result<WarmUpStage> {
        gpu.check_can_run(game)?;
        let mut commands = Commands::new(gpu);
        let resources = Resources::new(&commands, game)?;
        DrawCounts::new(gpu, game, &resources)?.refresh_all(&mut commands);
        if let Some([first, second]) = resources.halves.iter().find(|[first, second]| first != second) {
            MaskedWrite::of_nothing(Viewport { corner: [0, 0], size: [1, 1] }).queue(
                &mut commands,
                first,
                second,
            )?;
        }
        Ok(WarmUpStage { commands, resources })
    }

    /// Returns the game's pipeline that it drew with.
    fn draw(&mut self, game: &Game, job: &Job) -> Result<Option<Arc<Pipeline>>> {
        match job {
            Job::Image(_) => Ok(None),
            Job::Host(warm_up, format) => {
                let target = self.resources.gpu.attachment("warm-up", PICTURE_SIZE, *format, 1)?;
                warm_up(&mut self.commands, &target)?;
                Ok(None)
            }
            Job::Pass(index, format) => self.draw_pass(game, *index, *format).map(Some),
            Job::Sound(Sound::Recorded(recording)) => recording.samples().map(|_| None),
            Job::Sound(Sound::Baked { fragment, ticks }) => {
                let mut baker = SoundBaker::new(self.commands.gpu(), game, fragment, *ticks)?;
                if !baker.pipeline().is_warm.load(Ordering::Relaxed) {
                    baker.queue_strip(&mut self.commands)?;
                }
                Ok(Some(baker.pipeline().clone()))
            }
            Job::Sound(Sound::Streamed(stream)) => {
                let baker = StreamBaker::new(self.commands.gpu(), game, stream)?;
                baker.queue_strip(&mut self.commands, 0, 0);
                Ok(Some(baker.pipeline().clone()))
            }
        }
    }

    fn draw_pass(&mut self, game: &Game, index: usize, format: TextureFormat) -> Result<Arc<Pipeline>> {
        let (gpu, pass) = (&self.resources.gpu, &game.passes[index]);
        let bound = BoundPass::new(game, index, format, &self.resources)?;
        let samples = if pass.stage == Stage::Draw { game.samples } else { 1 };
        let (view, area, uniform) = match pass.target {
            Some(texture) => {
                // Set-up is the one tick that is sure to be safe on zeroes. But llvmpipe ends any loop, and given
                // tick 0 it would compile a version of the shader for that tick alone.
                let input = Input { tick: gpu.is_llvmpipe().into(), ..Input::default() };
                let area = Viewport::of_records(&game.layout.textures[texture]);
                (self.resources.halves[texture][0].clone(), area, self.commands.push_uniform(&input)?)
            }
            None => {
                let view = gpu.attachment("warm-up", PICTURE_SIZE, format, samples)?;
                let frame = Frame { size: PICTURE_SIZE.map(|side| side as f32), progress: 1.0, padding: 0 };
                (view.clone(), Viewport::whole(&view), self.commands.push_uniform(&frame)?)
            }
        };
        let depth = if pass.depth {
            Some(gpu.attachment("warm-up", PICTURE_SIZE, DEPTH_FORMAT, samples)?)
        } else {
            None
        };
        let target = Target {
            depth: depth.as_ref().map(|view| (view, wgpu::LoadOp::Clear(1.0))),
            ..Target::kept(&view)
        };

        let mut render_pass = self.commands.begin_pass(bound.name(), target);
        area.clip(&mut render_pass);
        bound.bind(&mut render_pass, 0, uniform);
        // No later pass reads the picture, and a pass with a count does without most of its vertices.
        if pass.target.is_none() || pass.needed.is_some() {
            render_pass.draw(0..pass.vertices.min(FEW_VERTICES), 0..1);
        } else {
            render_pass.draw(0..pass.vertices, 0..pass.instances.unwrap_or(1));
        }
        Ok(bound.pipeline().clone())
    }
}
