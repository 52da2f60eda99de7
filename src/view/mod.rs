//! Drawing a run's textures, for the state view and for the inspector alike. It is all done on the GPU, so showing a
//! million texels reads none of them back.

mod state_view;
mod texels;

pub use state_view::{draw_with_state, photograph_with_state};
pub use texels::{Colouring, Placement, draw_texture};

/// One for each of the shaders here.
pub const WARM_UPS: [crate::machine::WarmUp; 6] = [
    state_view::warm_up_labels,
    |commands, target| texels::warm_up(commands, target, "by_field"),
    |commands, target| texels::warm_up(commands, target, "what_changed"),
    |commands, target| texels::warm_up(commands, target, "raw_channel"),
    |commands, target| texels::warm_up(commands, target, "heat_map"),
    |commands, target| texels::warm_up(commands, target, "canvas"),
];
