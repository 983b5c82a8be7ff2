//! Plans.

mod spec;

pub use spec::DeviceSpec;
