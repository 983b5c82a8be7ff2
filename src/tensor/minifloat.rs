//! The floats of eight bits and fewer.

use super::DType;

/// Which bit patterns are not finite.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    /// As in IEEE 754, those with the highest exponent.
    Ieee,
    /// All ones, of either sign, is NaN.
    LastIsNan,
    /// What would be -0 is NaN.
    NegativeZeroIsNan,
    None,
}

/// The bias of the exponent, and the patterns that are not finite.
fn format(dtype: DType) -> (i32, Specials) {
    match dtype {
        DType::F8E4M3FN => (7, Specials::LastIsNan),
        DType::F8E4M3FNUZ => (8, Specials::NegativeZeroIsNan),
        DType::F8E5M2 => (15, Specials::Ieee),
        DType::F8E5M2FNUZ => (16, Specials::NegativeZeroIsNan),
        DType::F8E8M0 => (127, Specials::LastIsNan),
        DType::F6E2M3 | DType::F4E2M1 => (1, Specials::None),
        DType::F6E3M2 => (3, Specials::None),
        _ => unreachable!("{dtype} is no minifloat"),
    }
}

impl DType {
    /// The bit pattern of a float dtype's largest finite value, which also counts the steps up to it.
    pub(crate) fn largest_bits(self) -> u64 {
        let all_ones = self.bit_mask() & !self.sign_bit();
        match if self.is_minifloat() { format(self).1 } else { Specials::Ieee } {
            Specials::Ieee => all_ones - (1 << (self.precision() - 1)),
            Specials::LastIsNan => all_ones - 1,
            Specials::NegativeZeroIsNan | Specials::None => all_ones,
        }
    }

    /// The value, or the nearest end of a minifloat's range. NaN stays.
    pub(crate) fn saturated(self, value: f64) -> f64 {
        let largest = decode(self, self.largest_bits());
        value.clamp(-largest, largest)
    }
}

#[inline(never)]
pub(super) fn decode(dtype: DType, bits: u64) -> f64 {
    let ((bias, specials), fraction_bits) = (format(dtype), dtype.precision() - 1);
    let (size, is_negative) = (bits & !dtype.sign_bit(), bits & dtype.sign_bit() != 0);
    let (exponent, fraction) = ((size >> fraction_bits) as i32, size & ((1 << fraction_bits) - 1));
    let value = match specials {
        Specials::Ieee if size == dtype.largest_bits() + 1 => f64::INFINITY,
        Specials::NegativeZeroIsNan if is_negative && size == 0 => f64::NAN,
        _ if size > dtype.largest_bits() => f64::NAN,
        _ if exponent == 0 && dtype != DType::F8E8M0 => {
            libm::scalbn(fraction as f64, 1 - bias - fraction_bits as i32)
        }
        _ => libm::scalbn(
            (fraction | 1 << fraction_bits) as f64,
            exponent - bias - fraction_bits as i32,
        ),
    };
    if is_negative { -value } else { value }
}

/// Rounds to nearest even, as ml_dtypes does. Too large a value becomes an infinity, or else NaN, or
/// else the largest. Where there is no NaN, that becomes a zero.
#[inline(never)]
pub(super) fn encode(dtype: DType, value: f64) -> u64 {
    if dtype == DType::F8E8M0 {
        return power_of_two(value, PowerRounding::Nearest, false);
    }
    let ((bias, specials), fraction_bits) = (format(dtype), dtype.precision() as i32 - 1);
    let (sign, largest) =
        (if value.is_sign_negative() { dtype.sign_bit() } else { 0 }, dtype.largest_bits());
    // Patterns count steps, and a step doubles with each exponent above the lowest.
    let size = value.is_finite().then(|| {
        let exponent = if value == 0.0 { 1 - bias } else { libm::ilogb(value).max(1 - bias) };
        let steps = libm::scalbn(value.abs(), fraction_bits - exponent).round_ties_even() as u64;
        (((exponent + bias - 1) as u64) << fraction_bits) + steps
    });
    match (size.filter(|&size| size <= largest), specials) {
        (Some(0), Specials::NegativeZeroIsNan) => 0,
        (Some(size), _) => sign | size,
        (None, Specials::Ieee) if value.is_nan() => sign | (largest + 1) | 1 << (fraction_bits - 1),
        (None, Specials::Ieee | Specials::LastIsNan) => sign | (largest + 1),
        (None, Specials::NegativeZeroIsNan) => dtype.sign_bit(),
        (None, Specials::None) if value.is_nan() => 0,
        (None, Specials::None) => sign | largest,
    }
}

/// How a value that lies between two powers of two becomes one of them.
#[derive(Clone, Copy)]
pub(crate) enum PowerRounding {
    Up,
    Down,
    /// A tie goes up.
    Nearest,
}

/// The bits of an `f8e8m0`. A value outside its range, 0 included, is NaN unless it `saturates`. A
/// negative one counts by its size.
pub(crate) fn power_of_two(value: f64, rounding: PowerRounding, saturates: bool) -> u64 {
    let (least, most) = (libm::scalbn(1.0, -127), libm::scalbn(1.0, 127));
    let size = if saturates { value.abs().clamp(least, most) } else { value.abs() };
    if !(least..=most).contains(&size) {
        return 0xff;
    }
    let (exponent, significand) = (libm::ilogb(size), 2.0 * libm::frexp(size).0);
    let goes_up = match rounding {
        PowerRounding::Up => significand > 1.0,
        PowerRounding::Down => false,
        PowerRounding::Nearest => significand >= 1.5,
    };
    (exponent + 127) as u64 + u64::from(goes_up)
}
