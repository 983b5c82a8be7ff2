//! Functions of one f32 element. Each is worked out in f64, and rounded once.

use bytemuck::{cast_slice, cast_slice_mut};
use multiversion::multiversion;

use super::elementary::{
    MOST_RADIANS, erf, exp, exp_m1, ln, ln_1p, normal_below, sigmoid, sine, tanh,
};

/// Fills the result from as many elements of the operand, given the op's coefficients.
pub(super) type Function = fn(&[u8], &mut [u8], [f64; 2]);

pub(super) fn function(op: &str) -> Option<Function> {
    macro_rules! formula {
        (|$x:ident $(, $coefficient:ident)*| $body:expr) => {
            |x, out, [$($coefficient,)* ..]| map(x, out, #[inline(always)] move |$x: f64| $body)
        };
    }
    Some(match op {
        "Exp" => formula!(|x| exp(x)),
        "Erf" => formula!(|x| erf(x)),
        "Log" => formula!(|x| ln(x)),
        "Tanh" => formula!(|x| tanh(x)),
        "Sigmoid" => formula!(|x| sigmoid(x)),
        "Softplus" => formula!(|x| softplus(x)),
        "Mish" => formula!(|x| x * tanh(softplus(x))),
        "Swish" => formula!(|x, alpha| x * sigmoid(alpha * x)),
        "HardSwish" => formula!(|x| x * ((x + 3.0) / 6.0).clamp(0.0, 1.0)),
        "HardSigmoid" => formula!(|x, alpha, beta| (alpha * x + beta).clamp(0.0, 1.0) + 0.0),
        "LeakyRelu" => formula!(|x, alpha| if x < 0.0 { alpha * x } else { x }),
        "Elu" | "Selu" => {
            formula!(|x, alpha, gamma| gamma * if x < 0.0 { alpha * exp_m1(x) } else { x })
        }
        "Gelu" => |x, out, coefficients| {
            // sqrt(8 / pi).
            const SLOPE: f64 = 1.595_769_121_605_730_8;
            let exact: Function = formula!(|x| x * normal_below(x));
            let by_tanh: Function = formula!(|x| x * sigmoid(SLOPE * x * (1.0 + 0.044715 * x * x)));
            (if coefficients[0] == 0.0 { exact } else { by_tanh })(x, out, coefficients);
        },
        "Sin" => |x, out, _| sinusoid(x, out, 0, libm::sin),
        "Cos" => |x, out, _| sinusoid(x, out, 1, libm::cos),
        _ => return None,
    })
}

#[inline(always)]
fn softplus(x: f64) -> f64 {
    x.max(0.0) + ln_1p(exp(-x.abs()))
}

/// A vast angle needs more digits of pi than the loop has, and is left to `slowly`.
fn sinusoid(x: &[u8], out: &mut [u8], right_angles: u64, slowly: fn(f64) -> f64) {
    map(
        x,
        out,
        #[inline(always)]
        move |x| sine(x, right_angles),
    );
    let pairs = cast_slice::<u8, f32>(x).iter().zip(cast_slice_mut::<u8, f32>(out));
    pairs
        .filter(|(x, _)| x.abs() >= MOST_RADIANS)
        .for_each(|(&x, out)| *out = slowly(x.into()) as f32);
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn map(x: &[u8], out: &mut [u8], formula: impl Fn(f64) -> f64) {
    for (out, &x) in cast_slice_mut::<u8, f32>(out).iter_mut().zip(cast_slice::<u8, f32>(x)) {
        *out = formula(x.into()) as f32;
    }
}
