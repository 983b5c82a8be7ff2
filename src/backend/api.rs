//! What a backend written in Rust implements, is given, and gives back.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Instant;

use super::{GraphView, Job, Streams};
use crate::compile::Pass;
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::onnx::export;
use crate::plan::{Decision, Description, Placement};
use crate::tensor::{DType, Tensor};

/// A compiler or runtime under test. Hand one to [`Suite::backend`](crate::Suite::backend), as
/// [the crate's first example](crate#testing-your-own-backend) does.
///
/// ```
/// use tensorcase::{Backend, Error, ErrorKind, Reply, Request};
///
/// struct Mine;
///
/// impl Backend for Mine {
///     fn run(&self, request: &Request<'_>) -> Result<Reply, Error> {
///         let _model: &[u8] = request.onnx()?;
///         Err(Error::new(ErrorKind::Unsupported, "nothing is implemented yet"))
///     }
/// }
/// ```
pub trait Backend: Send + Sync {
    /// Runs the graph once. Several threads may call this at a time.
    ///
    /// The kind of an error decides the verdict:
    ///
    /// | [`ErrorKind`](crate::ErrorKind) | says | the case |
    /// |---|---|---|
    /// | `Rejected` | the graph or its inputs are wrong | fails, unless it expects that error |
    /// | `Unsupported`, `Limit` | they may be right, but are beyond the backend | is `unsupported` |
    /// | `Timeout` | the [deadline](Request::deadline) passed | is `timeout` |
    /// | any other, or a panic | the backend is at fault | is `crashed` |
    fn run(&self, request: &Request<'_>) -> Result<Reply, Error>;

    /// Whether a graph's inputs and outputs may have this dtype, which is a float8, a type of under
    /// a byte, a string, a sequence or an optional. By default none may, and such a case is
    /// `unsupported` without being sent.
    fn accepts(&self, _dtype: DType) -> bool {
        false
    }

    /// Whether it answers a request for [gradients](Request::gradients). By default it is never
    /// asked, and a case that expects any is `unsupported`.
    fn differentiates(&self) -> bool {
        false
    }
}

/// One graph, and the inputs of one run. It holds nothing of what the case expects.
pub struct Request<'a> {
    pub(crate) job: &'a Job,
    pub(crate) graph_id: u64,
    pub(crate) limits: Limits,
    pub(crate) inputs: &'a Streams,
    pub(crate) gradients: &'a [String],
    pub(crate) backward: &'a Streams,
    /// Made when first asked for, and shared by the runs of a job.
    pub(crate) onnx: &'a OnceLock<Result<Vec<u8>>>,
}

impl<'a> Request<'a> {
    /// The bytes of a standard `.onnx` file. Pass an error on: it says why there is none.
    pub fn onnx(&self) -> Result<&'a [u8], Error> {
        let bytes = self.onnx.get_or_init(|| match self.model_file() {
            Some(path) => std::fs::read(path).map_err(|error| {
                Error::internal(format!("cannot read {}: {error}", path.display()))
            }),
            None => export::model(
                &self.job.graph,
                self.job.typing,
                &self.job.sample_types,
                &self.limits,
            ),
        });
        bytes.as_deref().map_err(Error::clone)
    }

    /// The file that [`onnx`](Self::onnx) reads, if the case came with one. Weights that the model
    /// keeps in other files are found relative to it.
    pub fn model_file(&self) -> Option<&'a Path> {
        self.job.model_file.as_ref().map(|file| &*file.path)
    }

    /// The graph as the case writes it, for a backend that does not read ONNX. It may be faulty,
    /// and may hold the project's own ops, which [`onnx`](Self::onnx) spells in standard ones.
    pub fn graph(&self) -> GraphView<'a> {
        GraphView::of(&self.job.graph)
    }

    /// A number that the runs of one case share, and no other request to this backend has. Keep
    /// what you compile under it, so that the later runs meet whatever the earlier ones left behind.
    pub fn graph_id(&self) -> u64 {
        self.graph_id
    }

    /// What to feed, by name. A case that tests a refusal may feed too much, too little, or
    /// tensors of other types than the graph [declares](GraphView::input_dtype).
    pub fn inputs(&self) -> &'a BTreeMap<String, Tensor> {
        self.inputs
    }

    /// The inputs and constants whose gradients the [reply](Reply::gradients) must give. The runs of
    /// a case all ask for the same ones, and most cases for none.
    pub fn gradients(&self) -> &'a [String] {
        self.gradients
    }

    /// The gradient that arrives at each output, by the output's name. None arrives at the others.
    pub fn backward(&self) -> &'a BTreeMap<String, Tensor> {
        self.backward
    }

    /// The optimisations that the case asks for. They matter only to a backend that reports
    /// inplacing or op counts.
    pub fn passes(&self) -> &'a [Pass] {
        &self.job.options.passes
    }

    /// When the case's time is up. Nothing can interrupt a backend in the same process, so one
    /// that may run for ever should look at this.
    pub fn deadline(&self) -> Option<Instant> {
        self.limits.deadline
    }
}

impl std::fmt::Debug for Request<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Request").field("inputs", self.inputs).finish_non_exhaustive()
    }
}

/// What came of a run. A case that expects something of the compiled program which this leaves
/// unsaid is `unsupported`.
///
/// ```
/// use tensorcase::{Placement, Reply, Tensor};
///
/// let reply = Reply::new([("y", Tensor::new([2], &[4.0f32, 9.0])?)])
///     .placements([("y", Placement::Over(0))])
///     .op_counts([("PowLhsInplace", 1)]);
/// # Ok::<(), tensorcase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reply {
    pub(super) outputs: Streams,
    pub(super) gradients: Streams,
    pub(super) description: Description,
}

impl Reply {
    /// Every output of the graph, by name, and no others.
    pub fn new<N: Into<String>>(outputs: impl IntoIterator<Item = (N, Tensor)>) -> Self {
        Self {
            outputs: by_name(outputs),
            gradients: Streams::new(),
            description: Description::default(),
        }
    }

    /// Gives each gradient that was [asked for](Request::gradients), under the name of its input or
    /// constant, and with that one's dtype and shape.
    #[must_use]
    pub fn gradients<N: Into<String>>(
        mut self,
        gradients: impl IntoIterator<Item = (N, Tensor)>,
    ) -> Self {
        self.gradients = by_name(gradients);
        self
    }

    /// Says where these values are stored, for a case's `expect.inplace`.
    #[must_use]
    pub fn placements<N: Into<String>>(
        mut self,
        values: impl IntoIterator<Item = (N, Placement)>,
    ) -> Self {
        let stored = |(name, placement): (N, Placement)| (name, vec![Decision::from(placement)]);
        self.description.storage = by_name(values.into_iter().map(stored));
        self
    }

    /// Says how many of each op the compiled program holds, for a case's `expect.ops`. An op that
    /// is left out counts as 0, but for `HostLoad` and `HostStore`, which then go unchecked.
    #[must_use]
    pub fn op_counts<N: Into<String>>(
        mut self,
        counts: impl IntoIterator<Item = (N, usize)>,
    ) -> Self {
        self.description.op_counts = Some(by_name(counts));
        self
    }

    /// Says how many bytes of tensors were live at once, for a case's `expect.memory.peak_bytes`.
    #[must_use]
    pub fn peak_bytes(mut self, bytes: usize) -> Self {
        self.description.peak_bytes = Some(bytes);
        self
    }
}

fn by_name<N: Into<String>, T>(items: impl IntoIterator<Item = (N, T)>) -> BTreeMap<String, T> {
    items.into_iter().map(|(name, item)| (name.into(), item)).collect()
}
