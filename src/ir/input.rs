//! The declared type of a graph's input, and the check of what is fed against it.

use std::collections::BTreeMap;
use std::fmt;

use super::Graph;
use crate::error::{Error, Result, Stage};
use crate::tensor::{DType, Tensor, TensorType};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Dim {
    Fixed(usize),
    /// Bound by what is fed, to one extent wherever the name appears. An empty name binds nothing.
    Symbol(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InputType {
    pub(crate) dtype: DType,
    /// `None` accepts any rank.
    pub(crate) dims: Option<Vec<Dim>>,
}

impl InputType {
    /// The one type that this accepts, if every extent is fixed.
    pub(crate) fn fixed(&self) -> Option<TensorType> {
        let extent = |dim: &Dim| if let Dim::Fixed(extent) = dim { Some(*extent) } else { None };
        let shape: Option<Vec<_>> = self.dims.as_ref()?.iter().map(extent).collect();
        Some(TensorType::new(self.dtype, shape?))
    }

    /// `bound` holds the extents that other inputs have given to symbols.
    pub(crate) fn accepts<'a>(
        &'a self,
        fed: &TensorType,
        bound: &mut BTreeMap<&'a str, usize>,
    ) -> bool {
        let matches = |(dim, &extent): (&'a Dim, &usize)| match dim {
            Dim::Fixed(declared) => *declared == extent,
            Dim::Symbol(name) => name.is_empty() || *bound.entry(name).or_insert(extent) == extent,
        };
        self.dtype == fed.dtype
            && self.dims.as_ref().is_none_or(|dims| {
                dims.len() == fed.rank() && dims.iter().zip(&fed.shape).all(matches)
            })
    }
}

impl From<TensorType> for InputType {
    fn from(ty: TensorType) -> Self {
        // A container's one extent only counts its bytes.
        let dims =
            (!ty.dtype.is_container()).then(|| ty.shape.into_iter().map(Dim::Fixed).collect());
        Self { dtype: ty.dtype, dims }
    }
}

impl fmt::Display for InputType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.dtype.is_container() {
            return self.dtype.fmt(f);
        }
        let Some(dims) = &self.dims else { return write!(f, "{}[...]", self.dtype) };
        let dims: Vec<_> = dims
            .iter()
            .map(|dim| match dim {
                Dim::Fixed(extent) => extent.to_string(),
                Dim::Symbol(name) if name.is_empty() => "?".to_owned(),
                Dim::Symbol(name) => name.clone(),
            })
            .collect();
        write!(f, "{}[{}]", self.dtype, dims.join(", "))
    }
}

impl Graph {
    /// Puts what is fed into the order of the graph's inputs, or refuses it.
    pub(crate) fn bind_inputs(&self, fed: &BTreeMap<String, Tensor>) -> Result<Vec<Tensor>> {
        let refuse = |message: String| Err(Error::rejected(Stage::Run, message));
        let mut symbols = BTreeMap::new();
        let mut bound = Vec::new();
        for (name, declared) in self.inputs() {
            match fed.get(name) {
                None => return refuse(format!("input stream '{name}' ({declared}) was not fed")),
                Some(tensor) if !declared.accepts(tensor.ty(), &mut symbols) => {
                    let ty = tensor.ty();
                    return refuse(format!(
                        "input stream '{name}' is {declared}, but was fed {ty}"
                    ));
                }
                Some(tensor) => bound.push(tensor.clone()),
            }
        }
        if bound.len() < fed.len()
            && let Some((name, tensor)) =
                fed.iter().find(|(name, _)| self.inputs().all(|(input, _)| input != *name))
        {
            return refuse(format!("there is no input stream '{name}' to take {}", tensor.ty()));
        }
        Ok(bound)
    }
}
