//! LabelEncoder: a table from keys to values, each of which may be strings or numbers.

use std::collections::BTreeMap;

use crate::ops::elementwise::on_bits;
use crate::ops::{Call, OpResult, Prepared, ensure, refuse, unsupported};
use crate::tensor::{DType, Tensor, Wide};

pub(super) fn encode(call: &Call) -> OpResult<Prepared> {
    if call.version() < 2 {
        unsupported!("its first version is not implemented");
    }
    let (keys, values, x) = (list(call, "keys")?, list(call, "values")?, call.input(0));
    ensure!(keys.dtype() == x.dtype, "the keys are {}, but X is {x}", keys.dtype());
    ensure!(
        keys.len() == values.len(),
        "there are {} keys for {} values",
        keys.len(),
        values.len()
    );
    let (text, whole, float) =
        (call.string("default_string"), call.int("default_int64"), call.float("default_float"));
    let dtype = values.dtype();
    let default = match call.tensor("default_tensor") {
        Some(tensor) => tensor.clone(),
        None if dtype == DType::String => Tensor::from_strings([], &[text.unwrap_or("_Unused")])?,
        None if dtype.is_float() => Tensor::scalar(dtype, float.unwrap_or(-0.0)),
        None => {
            let whole = i128::from(whole.unwrap_or(-1));
            ensure!(
                dtype.integer_range().contains(&whole),
                "{dtype} cannot hold the default {whole}"
            );
            Tensor::scalar(dtype, whole)
        }
    };
    ensure!(
        default.dtype() == dtype && default.len() == 1,
        "the default must be one {dtype}, but is {}",
        default.ty()
    );
    // Every NaN is one key, as are the two zeros.
    let key_dtype = x.dtype;
    let key = move |bits| match f64::decode(key_dtype, bits) {
        value if value.is_nan() => u64::MAX,
        0.0 => 0,
        _ => bits,
    };
    let table: BTreeMap<_, _> =
        (0..keys.len()).map(|i| (key(keys.bits(i)), values.bits(i))).collect();
    on_bits(call, dtype, move |[bits]| {
        Ok(table.get(&key(bits)).copied().unwrap_or(default.bits(0)))
    })
}

/// The one attribute that gives the keys, or the values.
fn list(call: &Call, role: &str) -> OpResult<Tensor> {
    let name = |kind| format!("{role}_{kind}");
    let forms = [
        call.tensor(&name("tensor")).cloned(),
        call.strings(&name("strings"))
            .map(|it| Tensor::from_strings([it.len()], it))
            .transpose()?,
        call.ints(&name("int64s")).map(|it| Tensor::new([it.len()], it)).transpose()?,
        call.floats(&name("floats")).map(|it| Tensor::from_fn(DType::F32, [it.len()], |i| it[i])),
    ];
    match &Vec::from_iter(forms.into_iter().flatten())[..] {
        [only] => Ok(only.clone()),
        given => refuse!("it needs exactly one attribute for its {role}, but has {}", given.len()),
    }
}
