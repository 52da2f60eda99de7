//! Drawing a run's textures, for the state view and for the inspector alike. It is all done on the GPU, so showing a
//! million texels reads none of them back.

mod state_view;
mod texels;

pub use state_view::{draw_with_state, photograph_with_state};
pub use texels::{Colouring, Placement, draw_texture};
