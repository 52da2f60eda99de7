//! The whole trick in one file: `cargo run --example minimal`, and steer with the arrow keys.
//!
//! The ball lives in a texture. A shader cannot read the texture that it writes, so there are two:
//! each tick reads one and writes the other, and then they swap. Rust never learns where the ball is.

use pollster::block_on;
use std::sync::Arc;
use std::time::{Duration, Instant};
use wgpu::*;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp};
use winit::window::{Window, WindowId};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
const STATE_FORMAT: TextureFormat = TextureFormat::Rgba32Uint;

struct Game {
    window: Arc<Window>,
    surface: Surface<'static>,
    config: SurfaceConfiguration,
    device: Device,
    queue: Queue,
    tick: RenderPipeline,
    draw: RenderPipeline,
    /// The latest state, and the texture that the next tick will write.
    state: [TextureView; 2],
    uniform: Buffer,
    held: [i32; 4],
    next_tick: Instant,
}

impl Game {
    fn frame(&mut self) {
        // After a stall, carry on from here rather than racing to catch up.
        self.next_tick = self.next_tick.max(Instant::now() - 4 * TICK);
        while self.next_tick <= Instant::now() {
            self.next_tick += TICK;
            self.queue.write_buffer(&self.uniform, 0, self.held.map(i32::to_le_bytes).as_flattened());
            let old = BindingResource::TextureView(&self.state[0]);
            self.run(&self.tick, &[old, self.uniform.as_entire_binding()], &self.state[1]);
            self.state.swap(0, 1);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(screen) | CurrentSurfaceTexture::Suboptimal(screen) => {
                let target = screen.texture.create_view(&Default::default());
                self.run(&self.draw, &[BindingResource::TextureView(&self.state[0])], &target);
                self.queue.present(screen);
            }
            CurrentSurfaceTexture::Outdated => self.surface.configure(&self.device, &self.config),
            _ => std::thread::sleep(TICK),
        }
        self.window.request_redraw();
    }

    /// Runs a fragment shader once for each texel of the target.
    fn run(&self, pipeline: &RenderPipeline, reads: &[BindingResource], target: &TextureView) {
        let entry = |(binding, resource)| BindGroupEntry { binding, resource };
        let entries = &(0..).zip(reads.iter().cloned()).map(entry).collect::<Vec<_>>();
        let layout = &pipeline.get_bind_group_layout(0);
        let bindings = self.device.create_bind_group(&BindGroupDescriptor { label: None, layout, entries });

        let ops = Operations::default();
        let output = RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops };
        let descriptor = RenderPassDescriptor { color_attachments: &[Some(output)], ..Default::default() };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&descriptor);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }

    // The rest is set-up, much as in any wgpu program.
    fn new(event_loop: &ActiveEventLoop) -> Result<Game, Box<dyn std::error::Error>> {
        let size = winit::dpi::LogicalSize::new(800, 600);
        let attributes = Window::default_attributes().with_inner_size(size).with_resizable(false);
        let window = Arc::new(event_loop.create_window(attributes.with_title("Texelstorm: minimal"))?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = Instance::new(InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone())?;
        let adapter = block_on(util::initialize_adapter_from_env_or_default(&instance, Some(&surface)))?;
        let required_limits = Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let (device, queue) =
            block_on(adapter.request_device(&DeviceDescriptor { required_limits, ..Default::default() }))?;
        let (width, height) = window.inner_size().into();
        let mut config = surface.get_default_config(&adapter, width, height).ok_or("no surface format")?;
        config.present_mode = PresentMode::AutoVsync;
        surface.configure(&device, &config);

        let module = &device.create_shader_module(include_wgsl!("minimal.wgsl"));
        let (tick, draw) = (
            pipeline(&device, module, "tick", STATE_FORMAT),
            pipeline(&device, module, "draw", config.format),
        );
        let state = [one_texel(&device), one_texel(&device)];
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        let uniform = device.create_buffer(&BufferDescriptor {
            label: None,
            size: 16,
            usage,
            mapped_at_creation: false,
        });
        let (held, next_tick) = ([0; 4], Instant::now());
        Ok(Game { window, surface, config, device, queue, tick, draw, state, uniform, held, next_tick })
    }
}

fn one_texel(device: &Device) -> TextureView {
    let descriptor = TextureDescriptor {
        label: None,
        size: Extent3d::default(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format: STATE_FORMAT,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}

fn pipeline(device: &Device, module: &ShaderModule, name: &str, format: TextureFormat) -> RenderPipeline {
    let (options, targets) = (PipelineCompilationOptions::default, &[Some(format.into())]);
    device.create_render_pipeline(&RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: VertexState { module, entry_point: None, compilation_options: options(), buffers: &[] },
        fragment: Some(FragmentState {
            module,
            entry_point: Some(name),
            compilation_options: options(),
            targets,
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

struct App(Option<Game>);

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0 = Some(Game::new(event_loop).expect("cannot open a window with a GPU"));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(game) = &mut self.0 else { return };
        match event {
            WindowEvent::KeyboardInput { event, .. } => {
                let keys = [ArrowLeft, ArrowRight, ArrowUp, ArrowDown];
                if let Some(index) = keys.iter().position(|key| event.physical_key == *key) {
                    game.held[index] = event.state.is_pressed().into();
                }
            }
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => {
                (game.config.width, game.config.height) = size.into();
                game.surface.configure(&game.device, &game.config);
            }
            WindowEvent::RedrawRequested => game.frame(),
            WindowEvent::CloseRequested => event_loop.exit(),
            _ => {}
        }
    }
}

fn main() -> Result<(), winit::error::EventLoopError> {
    EventLoop::new()?.run_app(&mut App(None))
}
