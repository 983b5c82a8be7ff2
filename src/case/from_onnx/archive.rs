//! The older form of a data set: an `.npz` with the arrays `inputs` and `outputs`. ONNX's runner
//! took each for a list along its first axis, in the order of the model's own.

use std::path::Path;
use std::sync::Arc;

use crate::case::LoadOptions;
use crate::case::data::{Fixture, TensorSource, Values};
use crate::error::{Error, Result};
use crate::tensor::{DType, TensorType, npy};

/// Whether the archive is something else that has a data set's name, such as a case's fixture.
pub(crate) fn is_other_archive(path: &Path) -> bool {
    npy::keys(path).is_ok_and(|keys| !keys.iter().any(|key| key == "inputs" || key == "outputs"))
}

/// A name in the model, with its dtype if it declares one.
pub(super) type Slot<'a> = (&'a str, Option<DType>);

/// Names the rows of one array. The model has `all` of these, and cannot do without the `needed`.
pub(super) fn rows(
    path: &Path,
    key: &str,
    all: &[Slot],
    needed: &[Slot],
    options: &LoadOptions,
) -> Result<Vec<(String, TensorSource)>> {
    let place = format!("{}: key '{key}'", path.display());
    let invalid = |cause: String| Error::invalid(format!("{place}: {cause}"));
    let dtype = needed.first().and_then(|(_, dtype)| *dtype);
    let fixture = Fixture { path: path.to_owned(), key: Some(key.to_owned()), dtype };
    let ty = options.arrays.read_type(fixture.source()).map_err(explain_pickles)?;
    options.limits.check_size(&ty).map_err(|error| invalid(error.to_string()))?;
    let Some((&count, shape)) = ty.shape.split_first() else {
        return Err(invalid(format!("it is {ty}, and not a list of tensors")));
    };
    let Some(slots) = [needed, all].into_iter().find(|slots| slots.len() == count) else {
        let needed = needed.len();
        return Err(invalid(format!("{ty} lists {count} {key}, but the model needs {needed}")));
    };
    let row_type = TensorType::new(ty.dtype, shape);
    let values = Values::Fixture(Arc::new(fixture), options.arrays.clone());
    let list = Arc::new(TensorSource { ty, values });
    let row = |(index, &(name, declared)): (usize, &Slot)| match declared {
        Some(declared) if declared != row_type.dtype => Err(invalid(format!(
            "it holds {}, but '{name}' is {declared}; NumPy gives a whole list one dtype, so \
             store the tensors as .pb files",
            row_type.dtype
        ))),
        _ => {
            let values = Values::Row(list.clone(), index);
            Ok((name.to_owned(), TensorSource { ty: row_type.clone(), values }))
        }
    };
    slots.iter().enumerate().map(row).collect()
}

/// Such a data set is legal, so the test is not at fault.
fn explain_pickles(error: Error) -> Error {
    match error.to_string().contains("pickled Python objects, not numbers") {
        true => Error::unsupported(format!(
            "{error}. NumPy stores tensors of different shapes so, and reading a pickle can run \
             any code; store them as .pb files"
        )),
        false => error,
    }
}
