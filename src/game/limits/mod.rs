//! Limits on the depth and size of a game's shaders.
//!
//! naga and the drivers recurse over a program, and drivers inline every call. A few kilobytes of
//! WGSL can so overflow the stack or fill the memory, and neither can be caught. What would hurt
//! naga is measured on the text, before naga sees it. What would hurt a driver is measured after.

mod inlined;
mod text;
mod values;

pub use inlined::check_inlined;
pub use text::check_text;
pub use values::check_constants;
