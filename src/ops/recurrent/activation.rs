//! The activations that a recurrent layer names in its attributes.

use crate::ops::elementwise::{sigmoid, softplus, softsign};
use crate::ops::extrema::{larger, smaller};
use crate::ops::{Call, OpResult, ensure, refuse};

pub(super) type Activation = Box<dyn Fn(f64) -> f64 + Send + Sync>;

/// One activation for each of `defaults` and each direction. Each clips its own argument.
pub(super) fn read(call: &Call, defaults: &[&str], directions: usize) -> OpResult<Vec<Activation>> {
    let needed = defaults.len() * directions;
    let names = match call.strings("activations") {
        Some(names) => names.iter().map(String::as_str).collect(),
        None => defaults.repeat(directions),
    };
    // RNN's own default names two even for one direction, so models do too.
    let spare = needed == 1 && names.len() == 2;
    ensure!(
        names.len() == needed || spare,
        "activations must name {needed} functions, not {}",
        names.len()
    );
    let clip = call.float("clip").unwrap_or(f64::INFINITY);
    ensure!(clip >= 0.0, "clip must be 0 or more, not {clip}");
    let [mut alphas, mut betas] = ["activation_alpha", "activation_beta"]
        .map(|name| call.floats(name).unwrap_or_default().into_iter());
    let clipped = |name| {
        let plain = named(name, &mut alphas, &mut betas)?;
        Ok(Box::new(move |x: f64| plain(x.clamp(-clip, clip))) as Activation)
    };
    names.into_iter().take(needed).map(clipped).collect()
}

/// Takes from `alphas` and `betas` only what the function uses.
fn named(
    name: &str,
    alphas: &mut impl Iterator<Item = f64>,
    betas: &mut impl Iterator<Item = f64>,
) -> OpResult<Activation> {
    let mut alpha = |default: f32| alphas.next().unwrap_or(default.into());
    let mut beta = |default: f32| betas.next().unwrap_or(default.into());
    Ok(match name.to_ascii_lowercase().as_str() {
        "relu" => Box::new(|x| larger(x, 0.0)),
        "tanh" => Box::new(f64::tanh),
        "sigmoid" => Box::new(sigmoid),
        "softsign" => Box::new(softsign),
        "softplus" => Box::new(softplus),
        "affine" => {
            let (alpha, beta) = (alpha(1.0), beta(0.0));
            Box::new(move |x| alpha.mul_add(x, beta))
        }
        "leakyrelu" => {
            let alpha = alpha(0.01);
            Box::new(move |x| if x < 0.0 { alpha * x } else { x })
        }
        // Unlike the op of this name, it keeps the threshold itself.
        "thresholdedrelu" => {
            let alpha = alpha(1.0);
            Box::new(move |x| if x >= alpha { x } else { 0.0 })
        }
        "hardsigmoid" => {
            let (alpha, beta) = (alpha(0.2), beta(0.5));
            Box::new(move |x| smaller(larger(alpha.mul_add(x, beta), 0.0), 1.0))
        }
        "elu" => {
            let alpha = alpha(1.0);
            Box::new(move |x| if x < 0.0 { alpha * x.exp_m1() } else { x })
        }
        "scaledtanh" => {
            let Some((alpha, beta)) = alphas.next().zip(betas.next()) else {
                refuse!("ScaledTanh needs an activation_alpha and an activation_beta")
            };
            Box::new(move |x| alpha * (beta * x).tanh())
        }
        _ => refuse!("'{name}' is not an activation"),
    })
}
