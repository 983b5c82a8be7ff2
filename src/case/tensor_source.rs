//! A tensor that is described at load time and made when its case runs.

use crate::error::Result;
use crate::tensor::{Tensor, TensorType};

#[derive(Clone, Debug)]
pub(crate) struct TensorSource {
    pub(crate) ty: TensorType,
    tensor: Tensor,
}

impl TensorSource {
    /// Fails, as `Invalid`, only if a fixture's contents are broken or have changed since loading.
    pub(crate) fn load(&self) -> Result<Tensor> {
        Ok(self.tensor.clone())
    }
}
