//! Reads every form of tensor, without making any that is not written out.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;

use super::fields::Fields;
use super::read::{self, Read, mistake};
use super::{keys, literal};
use crate::case::data::{Destination, Fixture, ModelSource, Random, TensorSource, Values};
use crate::case::paths::Directories;
use crate::case::{FixtureLog, LoadOptions};
use crate::error::Result;
use crate::ir::{Dim, InputType};
use crate::limits::Limits;
use crate::tensor::safetensors::Safetensors;
use crate::tensor::shape::MAX_RANK;
use crate::tensor::{DType, Tensor, TensorType, Wide, npy};
use crate::yaml::{Entry, Node};

/// The keys that give a tensor its values.
pub(super) const VALUE_KEYS: [&str; 7] =
    ["data", "fill", "bits", "random", "npy", "npz", "safetensors"];

/// A tensor as written, which may be a type alone.
pub(super) struct Declared {
    pub(super) ty: TensorType,
    values: Option<Values>,
}

impl Declared {
    pub(super) fn source(&self) -> Option<TensorSource> {
        Some(TensorSource { values: self.values.clone()?, ty: self.ty.clone() })
    }
}

/// Reads the tensors of one case file.
pub(super) struct TensorReader {
    directories: Directories,
    limits: Limits,
    arrays: Arc<npy::Reader>,
    file: PathBuf,
    log: Option<Arc<FixtureLog>>,
    recording: bool,
    /// A matrix names one fixture many times, and each header is read once.
    headers: RefCell<HashMap<Arc<Fixture>, Result<TensorType>>>,
    safetensors: RefCell<HashMap<PathBuf, Result<Arc<Safetensors>>>>,
    models: RefCell<HashMap<PathBuf, Result<ModelSource>>>,
}

impl TensorReader {
    pub(super) fn new(file: &Path, options: &LoadOptions) -> Self {
        let directories = Directories::of(file, options.fixtures.as_deref());
        let (headers, safetensors, models) = Default::default();
        let (file, log, recording) = (file.to_owned(), options.log.clone(), options.recording);
        let (limits, arrays) = (options.limits, options.arrays.clone());
        Self { directories, limits, arrays, file, log, recording, headers, safetensors, models }
    }

    fn note(&self, path: &Path, key: Option<&str>) {
        if let Some(log) = &self.log {
            log.note(&self.file, path, key);
        }
    }

    pub(super) fn model(&self, path: PathBuf) -> Result<ModelSource> {
        self.note(&path, None);
        let read = |path: &PathBuf| {
            ModelSource::read(path.clone(), self.limits)
                .map_err(|error| with_near_name(&error, path))
        };
        self.models.borrow_mut().entry(path).or_insert_with_key(read).clone()
    }

    pub(super) fn path(&self, node: &Node) -> Read<PathBuf> {
        Ok(self.directories.resolve(read::text(node)?))
    }

    /// A tensor that must have values; `role` names it in the message.
    pub(super) fn with_values(&self, node: &Node, role: &str) -> Read<TensorSource> {
        match self.given(node)?.source() {
            Some(source) => Ok(source),
            None => mistake!(node.place, "{role} needs values: {}", read::alternatives(VALUE_KEYS)),
        }
    }

    /// A tensor that goes into a graph.
    pub(super) fn given(&self, node: &Node) -> Read<Declared> {
        let fields = Fields::of(node, &keys::TENSOR)?;
        if let Some(entry) = fields.entry("tolerance") {
            mistake!(entry.place, "only an expected tensor has a 'tolerance'");
        }
        self.declared(fields)
    }

    /// An input of a written graph, whose extents may be symbolic if it has no values.
    pub(super) fn input(&self, node: &Node) -> Read<(InputType, Option<TensorSource>)> {
        if let Some([only]) = node.as_mapping()
            && let Some(dtype) = only
                .value
                .as_str()
                .and_then(DType::from_name)
                .filter(|it| it.is_container() && &*only.key == "dtype")
        {
            return Ok((InputType { dtype, dims: None }, None));
        }
        let extents = node.get("shape").and_then(Node::as_sequence).unwrap_or_default();
        let Some(first) = extents.iter().find(|extent| symbol(extent).is_some()) else {
            let declared = self.given(node)?;
            return Ok((declared.ty.clone().into(), declared.source()));
        };
        let fields = Fields::of(node, &keys::TENSOR)?;
        if let Some(other) = fields.present().find(|it| !matches!(&*it.key, "dtype" | "shape")) {
            let (key, extent) = (&other.key, first.describe());
            mistake!(
                other.place,
                "'{key}' cannot go with the symbolic extent {extent}; give the values in 'runs'"
            );
        } else if extents.len() > MAX_RANK {
            mistake!(node.place, "rank {} is over the limit of {MAX_RANK}", extents.len());
        }
        let dim = |extent: &Node| match symbol(extent) {
            Some(name) => Ok(Dim::Symbol(name.to_owned())),
            None => read::integer(extent, "a dimension").map(Dim::Fixed),
        };
        let dims = Some(extents.iter().map(dim).collect::<Read<_>>()?);
        Ok((InputType { dtype: read::dtype(fields.need("dtype")?)?, dims }, None))
    }

    /// A tensor that a graph must give.
    pub(super) fn expected(&self, fields: Fields) -> Read<Declared> {
        let Some(entry) =
            values_entry(fields)?.filter(|entry| matches!(&*entry.key, "npy" | "npz"))
        else {
            return self.declared(fields);
        };
        let shape = fields.optional("shape", read::shape)?;
        let Fixture { path, key, dtype } = self.named_fixture(fields, &entry.value)?;
        let destination = Destination { path, key, dtype, shape };
        if self.recording {
            let values = Some(Values::Unrecorded(Arc::new(destination)));
            return Ok(Declared { ty: TensorType::new(DType::Bool, [0]), values });
        }
        self.declared(fields).map_err(|mut error| {
            if destination.is_missing() {
                error.message += " (`tensorcase record` can write it from a backend)";
            }
            error
        })
    }

    fn declared(&self, fields: Fields) -> Read<Declared> {
        if let Some(entry) = fields.entry("from") {
            mistake!(
                entry.place,
                "only an input of one of the 'runs' can come 'from' the run before"
            );
        }
        let form = values_entry(fields)?;
        let shape = fields.optional("shape", read::shape)?;
        if let Some(entry) = form.filter(|entry| matches!(&*entry.key, "npy" | "npz")) {
            return self.fixture(fields, &entry.value, shape);
        } else if let Some(entry) = form.filter(|entry| &*entry.key == "safetensors") {
            return self.safetensors(fields, &entry.value, shape);
        }
        let dtype = read::dtype(fields.need("dtype")?)?;
        if dtype.is_container() {
            if let Some(other) =
                fields.present().find(|it| !matches!(&*it.key, "dtype" | "data" | "tolerance"))
            {
                mistake!(
                    other.place,
                    "{dtype} takes no '{}'; its 'data' lists its items",
                    other.key
                );
            }
            let value = self.container(fields.need("data")?, dtype)?;
            return Ok(Declared { ty: value.ty().clone(), values: Some(Values::Literal(value)) });
        } else if let Some(shape) = &shape {
            let ty = TensorType::new(dtype, shape.clone());
            read::at(fields.need("shape")?.place, self.limits.check_size(&ty))?;
        }
        let values = match form.map(|entry| (&*entry.key, &entry.value)) {
            None => None,
            Some(("fill", node)) => Some(Values::Fill(literal::value(node, dtype)?)),
            Some(("random", node)) => Some(Values::Random(random(node, dtype)?)),
            Some((form, node)) => {
                let element = if form == "bits" { literal::pattern } else { literal::value };
                let tensor = literal::tensor(node, dtype, shape, element)?;
                let ty = tensor.ty().clone();
                return Ok(Declared { ty, values: Some(Values::Literal(tensor)) });
            }
        };
        Ok(Declared { ty: TensorType::new(dtype, read::shape(fields.need("shape")?)?), values })
    }

    /// Each item is written as its `data` alone, or as a whole tensor.
    fn container(&self, data: &Node, dtype: DType) -> Read<Tensor> {
        let item = |node: &Node| match dtype.item().expect("a container") {
            _ if node.as_mapping().is_some() => {
                read::at(node.place, self.with_values(node, "an item")?.load())
            }
            own if own.is_container() => self.container(node, own),
            own => literal::tensor(node, own, None, literal::value),
        };
        let items = read::list(data)?.iter().map(item).collect::<Read<Vec<_>>>()?;
        read::at(data.place, Tensor::from_items(dtype, &items))
    }

    fn named_fixture(&self, fields: Fields, path: &Node) -> Read<Fixture> {
        let dtype = fields.optional("dtype", read::dtype)?;
        let key = fields.optional("npz", |_| Ok(read::text(fields.need("key")?)?.to_owned()))?;
        Ok(Fixture { path: self.path(path)?, key, dtype })
    }

    fn fixture(&self, fields: Fields, path: &Node, shape: Option<Vec<usize>>) -> Read<Declared> {
        let fixture = Arc::new(self.named_fixture(fields, path)?);
        self.note(&fixture.path, fixture.key.as_deref());
        let mut headers = self.headers.borrow_mut();
        let header = headers.entry(fixture.clone()).or_insert_with(|| {
            self.arrays
                .read_type(fixture.source())
                .map_err(|error| with_near_name(&error, &fixture.path))
        });
        let ty = read::at(path.place, header.clone())?;
        self.check_stored(&ty, fields, path, shape)?;
        Ok(Declared { ty, values: Some(Values::Fixture(fixture, self.arrays.clone())) })
    }

    fn safetensors(
        &self,
        fields: Fields,
        path: &Node,
        shape: Option<Vec<usize>>,
    ) -> Read<Declared> {
        let (resolved, key) = (self.path(path)?, read::text(fields.need("key")?)?);
        self.note(&resolved, Some(key));
        let open = |path: &PathBuf| {
            Safetensors::open(path).map(Arc::new).map_err(|error| with_near_name(&error, path))
        };
        let file = self.safetensors.borrow_mut().entry(resolved).or_insert_with_key(open).clone();
        let file = read::at(path.place, file)?;
        let ty = read::at(path.place, file.read_type(key))?;
        self.check_stored(&ty, fields, path, shape)?;
        Ok(Declared { ty, values: Some(Values::Safetensors(file, key.into())) })
    }

    /// Holds a fixture's type against the limits, and against what is written beside its path.
    fn check_stored(
        &self,
        ty: &TensorType,
        fields: Fields,
        path: &Node,
        shape: Option<Vec<usize>>,
    ) -> Read<()> {
        read::at(path.place, self.limits.check_size(ty))?;
        let written = read::text(path)?;
        if let Some(dtype) =
            fields.optional("dtype", read::dtype)?.filter(|&dtype| dtype != ty.dtype)
        {
            mistake!(fields.need("dtype")?.place, "{written} holds {ty}, not {dtype}");
        } else if let Some(shape) = shape.filter(|shape| *shape != ty.shape) {
            mistake!(fields.need("shape")?.place, "{written} holds {ty}, not shape {shape:?}");
        }
        Ok(())
    }
}

/// The name of an extent that is written as one. ONNX's are identifiers of C.
fn symbol(extent: &Node) -> Option<&str> {
    let is_word = |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    extent.as_str().filter(is_word).filter(|name| name.starts_with(|c: char| !c.is_ascii_digit()))
}

/// Adds a neighbour that is spelt nearly as the first missing part of the path is.
fn with_near_name(error: &crate::Error, path: &Path) -> crate::Error {
    let path = Path::new(".").join(path);
    let hint = path.ancestors().take_while(|part| !part.exists()).last().and_then(|missing| {
        let neighbours = missing.parent()?.read_dir().ok()?.flatten();
        let names = neighbours.filter_map(|entry| entry.file_name().into_string().ok());
        // A broken link is missing, and yet is spelt correctly.
        let name = missing.file_name().filter(|_| !missing.is_symlink())?.to_str()?;
        Some(read::suggestion(name, names))
    });
    crate::Error::new(error.kind(), format!("{error}{}", hint.unwrap_or_default()))
}

/// The one key that gives the values, if there is any.
fn values_entry(fields: Fields<'_>) -> Read<Option<&Entry>> {
    let is_form = |entry: &&Entry| VALUE_KEYS.contains(&&*entry.key);
    let mut forms = fields.present().filter(is_form);
    let form = forms.next();
    if let (Some(first), Some(second)) = (form, forms.next()) {
        mistake!(second.place, "a tensor cannot have both '{}' and '{}'", first.key, second.key);
    } else if let (None, Some(empty)) = (form, fields.written().iter().find(is_form)) {
        // Read as absent, it would turn a check of values into a check of the type alone.
        mistake!(empty.place, "'{}' has no value", empty.key);
    } else if let (Some(key), None) =
        (fields.entry("key"), fields.get("npz").or(fields.get("safetensors")))
    {
        mistake!(key.place, "'key' goes with 'npz' or 'safetensors' only");
    }
    Ok(form)
}

fn random(node: &Node, dtype: DType) -> Read<Random> {
    let fields = Fields::of(node, &keys::RANDOM)?.without_nulls()?;
    if dtype == DType::String {
        mistake!(node.place, "strings cannot be drawn at random; use 'data'");
    }
    let seed = read::integer(fields.need("seed")?, "a seed")?;
    let low = fields.optional("low", Node::to_f64)?.unwrap_or(0.0);
    let high = match fields.get("high") {
        None if dtype.is_float() => 1.0,
        None if dtype == DType::Bool => 2.0,
        _ => fields.need("high")?.to_f64()?,
    };
    if !(high - low).is_finite() || low >= high {
        mistake!(
            node.place,
            "'low' must be below 'high' by a finite amount; found {low:?} and {high:?}"
        );
    }
    let fits = if dtype.is_float() {
        low.rounded(dtype).is_finite()
            && (!dtype.is_minifloat()
                || high.rounded(dtype).is_finite() && low.rounded(dtype) * low >= 0.0)
    } else {
        let range = dtype.integer_range();
        range.contains(&(low.floor() as i128)) && high.ceil() as i128 <= range.end() + 1
    };
    if !fits {
        mistake!(node.place, "values from {low:?} up to {high:?} do not fit {dtype}");
    }
    Ok(Random { seed, low, high })
}
