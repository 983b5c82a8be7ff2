//! The `approx` crate's traits on [`Tensor`], for assertions in users' own tests.

use approx::{AbsDiffEq, RelativeEq, UlpsEq};

use super::tolerance::ulp_distance;
use crate::tensor::Tensor;

/// Applies the rules that every tolerance shares, and asks `close` about finite floats only.
fn all_close(a: &Tensor, b: &Tensor, close: impl Fn(f64, f64, u64) -> bool) -> bool {
    let agree = |i| {
        let (x, y): (f64, f64) = (a.at(i), b.at(i));
        if x.is_finite() && y.is_finite() {
            close(x, y, ulp_distance(a.dtype(), a.bits(i), b.bits(i)))
        } else {
            x == y || (x.is_nan() && y.is_nan())
        }
    };
    a == b || (a.ty() == b.ty() && a.dtype().is_float() && (0..a.len()).all(agree))
}

/// Dtypes and shapes must be equal, and so must integers and bools. NaN matches NaN only, and an
/// infinity the same infinity only. The same holds for [`RelativeEq`] and [`UlpsEq`].
///
/// ```
/// use tensorcase::Tensor;
/// use tensorcase::approx::{assert_abs_diff_eq, assert_abs_diff_ne};
///
/// let got = Tensor::new([2], &[1.001f32, f32::NAN])?;
/// let want = Tensor::new([2], &[1.0f32, f32::NAN])?;
/// assert_abs_diff_eq!(got, want, epsilon = 1e-2);
/// assert_abs_diff_ne!(got, want, epsilon = 1e-4);
/// # Ok::<(), tensorcase::Error>(())
/// ```
impl AbsDiffEq for Tensor {
    type Epsilon = f64;

    fn default_epsilon() -> f64 {
        f64::default_epsilon()
    }

    fn abs_diff_eq(&self, other: &Self, epsilon: f64) -> bool {
        all_close(self, other, |a, b, _| a.abs_diff_eq(&b, epsilon))
    }
}

impl RelativeEq for Tensor {
    fn default_max_relative() -> f64 {
        f64::default_max_relative()
    }

    fn relative_eq(&self, other: &Self, epsilon: f64, max_relative: f64) -> bool {
        all_close(self, other, |a, b, _| a.relative_eq(&b, epsilon, max_relative))
    }
}

/// Steps are counted in the tensor's own dtype.
impl UlpsEq for Tensor {
    fn default_max_ulps() -> u32 {
        f64::default_max_ulps()
    }

    fn ulps_eq(&self, other: &Self, epsilon: f64, max_ulps: u32) -> bool {
        all_close(self, other, |a, b, steps| a.abs_diff_eq(&b, epsilon) || steps <= max_ulps.into())
    }
}

#[cfg(test)]
mod tests {
    use approx::{assert_relative_eq, assert_relative_ne, assert_ulps_eq, assert_ulps_ne};

    use crate::tensor::{DType, Tensor};

    #[test]
    fn floats_are_close_in_their_own_dtype_and_integers_never() {
        let half = |value: f64| Tensor::scalar(DType::F16, value);
        assert_ulps_eq!(half(1026.0), half(1024.0), max_ulps = 2);
        assert_ulps_ne!(half(1027.0), half(1024.0), max_ulps = 2);
        assert_ulps_ne!(half(65504.0), half(f64::INFINITY));
        assert_relative_eq!(half(1026.0), half(1024.0), max_relative = 0.01);
        assert_relative_ne!(half(1.0), Tensor::scalar(DType::F32, 1.0));
        let integer = |value: i128| Tensor::scalar(DType::I32, value);
        assert_relative_ne!(integer(1026), integer(1024), max_relative = 0.01);
    }
}
