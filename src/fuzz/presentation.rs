//! Puts a specimen into a form, by the same steps as a case that names the form.

use std::sync::Arc;

use super::specimen::Specimen;
use crate::case::{
    Case, ExpectedOutput, ExpectedValue, Form, GraphCase, GraphSource, Located, Location, Run,
    RunAnswer, Subject, load_all,
};
use crate::compare::Tolerance;
use crate::error::{Error, Result};
use crate::form;
use crate::ir::ValueId;
use crate::limits::Limits;
use crate::tensor::TensorType;

impl Specimen {
    /// The case that the backend is given. It expects only the types of the specimen's own outputs.
    /// Fails if the form does not apply to this graph.
    pub(super) fn presented(
        &self,
        type_of: impl Fn(ValueId) -> TensorType,
        limits: &Limits,
    ) -> Result<Arc<GraphCase>> {
        let expected = |&value: &ValueId| {
            let (name, tolerance) = (self.graph.names[value].to_owned(), Tolerance::Exact.into());
            let value = ExpectedValue::Type(type_of(value));
            Located::new(Location::NOWHERE, ExpectedOutput { name, value, tolerance })
        };
        let outputs = self.graph.body.outputs.iter().map(expected).collect();
        self.presented_with(Run::new(self.feeds(), RunAnswer::Outputs(outputs)), limits)
    }

    pub(super) fn presented_with(&self, run: Run, limits: &Limits) -> Result<Arc<GraphCase>> {
        let subject = self.subject(run);
        let applies = self.form.is_none() || !form::forms_of(&subject, self.form).is_empty();
        let (forms, form) = (Default::default(), self.form);
        let case = Case { doc: None, skip: None, xfail: None, forms, form, subject };
        match applies.then(|| form::present(&case, None, limits)).transpose()? {
            Some(Subject::Graph(presented)) => Ok(presented),
            _ => Err(Error::unsupported("the form does not apply to the graph")),
        }
    }

    /// Unchanged if the form does not apply. A form that only moves tensors between the inputs and
    /// the constants becomes part of the graph, so that a finding shows which are which.
    pub(super) fn in_form(self, form: Form, limits: &Limits) -> Result<Self> {
        let run = Run::new(self.feeds(), RunAnswer::Unjudged);
        if form::forms_of(&self.subject(run.clone()), [form]).is_empty() {
            return Ok(self);
        } else if !matches!(form, Form::Constants | Form::Folded | Form::Fed) {
            return Ok(Self { form: Some(form), ..self });
        }
        let mut presented = form::Presented { graph: self.graph, runs: vec![run] };
        presented.change_to(form, limits)?;
        Ok(Self { inputs: load_all(&presented.runs[0].inputs)?, graph: presented.graph, ..self })
    }

    /// In the newest opset up to `newest` in which it means the same.
    pub(super) fn lowered(self, newest: Option<u32>, limits: &Limits) -> Result<Self> {
        let Some(newest) = newest else { return Ok(self) };
        Ok(Self {
            graph: form::lowered_graph(&self.graph, &[&self.feeds()], newest, limits)?,
            ..self
        })
    }

    fn subject(&self, run: Run) -> Subject {
        Subject::Graph(Arc::new(GraphCase {
            graph: GraphSource::Built(self.graph.clone()),
            options: self.options.clone(),
            runnable: true,
            runs: vec![run],
            inputs: Vec::new(),
            properties: Vec::new(),
            control: None,
        }))
    }
}
