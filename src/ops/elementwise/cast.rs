//! Conversion between dtypes. The rules are those of [`Wide::encode`], but for the minifloats, which
//! may saturate, and for strings.

use super::map::{on_bits, unary_to};
use crate::ops::{Call, OpResult, Prepared, refuse};
use crate::tensor::{
    DType, PowerRounding, Tensor, TensorType, Wide, power_of_two, strings, widened,
};

pub(super) fn cast(call: &Call) -> OpResult<Prepared> {
    let conversion = Conversion::read(call, call.dtype("to")?.expect("a required attribute"))?;
    match conversion.is_plain() {
        true => widened!(conversion.from, unary_to(call, conversion.to, |x| x)),
        false => on_bits(call, conversion.to, move |[bits]| conversion.apply(bits)),
    }
}

/// Opaque, since an elementwise op would broadcast with its second operand.
pub(super) fn cast_like(call: &Call) -> OpResult<Prepared> {
    let conversion = Conversion::read(call, call.input(1).dtype)?;
    Prepared::single(TensorType::new(conversion.to, call.input(0).shape.clone()), move |operands| {
        let x = &operands[0];
        Tensor::try_from_bits(conversion.to, x.shape(), |i| conversion.apply(x.bits(i)))
    })
}

#[derive(Clone, Copy)]
struct Conversion {
    from: DType,
    to: DType,
    saturates: bool,
    rounding: PowerRounding,
    is_before_24: bool,
}

impl Conversion {
    fn read(call: &Call, to: DType) -> OpResult<Self> {
        let rounding = match call.string("round_mode").unwrap_or("up") {
            "up" => PowerRounding::Up,
            "down" => PowerRounding::Down,
            "nearest" => PowerRounding::Nearest,
            mode => refuse!("round_mode must be up, down or nearest, not '{mode}'"),
        };
        Ok(Self {
            from: call.input(0).dtype,
            to,
            saturates: call.flag("saturate", true)?,
            rounding,
            is_before_24: call.version() < 24,
        })
    }

    fn is_plain(self) -> bool {
        self.from.is_classic() && self.to.is_classic()
    }

    fn apply(self, bits: u64) -> OpResult<u64> {
        let Self { from, to, .. } = self;
        Ok(match (from, to) {
            _ if from == to && !from.is_classic() => bits,
            (DType::String, _) => self.parsed(&strings::text(bits))?,
            (_, DType::String) => strings::handle(&spelt(from, bits))?,
            _ if from.is_float() => self.number(f64::decode(from, bits)),
            _ => self.number(i128::decode(from, bits)),
        })
    }

    fn number(self, value: impl Wide) -> u64 {
        let near = value.to_odd_f64();
        match self.to {
            DType::F8E8M0 => power_of_two(near, self.rounding, self.saturates),
            DType::F8E4M3FNUZ | DType::F8E5M2FNUZ if near.is_infinite() && self.is_before_24 => {
                f64::NAN.encode(self.to)
            }
            to if to.is_minifloat() && self.saturates => to.saturated(near).encode(to),
            // ONNX leaves a float out of range undefined, and yet its tests want the 0 of ml_dtypes.
            to if to.is_packed() && to.is_integer() && self.from.is_float() => {
                let whole = near as i128;
                if to.integer_range().contains(&whole) { whole.encode(to) } else { 0 }
            }
            to => value.encode(to),
        }
    }

    fn parsed(self, text: &str) -> OpResult<u64> {
        match (text.trim().parse::<i128>(), text.trim().parse::<f64>()) {
            (Ok(whole), _) if !self.to.is_float() => Ok(self.number(whole)),
            // Read as f64, it would be rounded twice.
            (_, Ok(_)) if self.to == DType::F32 => {
                Ok(text.trim().parse().map_or(0, f32::to_bits).into())
            }
            (_, Ok(value)) => Ok(self.number(value)),
            _ => refuse!("the string {text:?} is no number"),
        }
    }
}

/// In the fewest digits that read back as the same value, and with no exponent.
fn spelt(dtype: DType, bits: u64) -> String {
    if !dtype.is_float() {
        return i128::decode(dtype, bits).to_string();
    }
    match f64::decode(dtype, bits) {
        f64::INFINITY => "INF".to_owned(),
        f64::NEG_INFINITY => "-INF".to_owned(),
        value if dtype == DType::F64 => value.to_string(),
        value => (value as f32).to_string(),
    }
}
