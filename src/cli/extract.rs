//! `tensorcase extract`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::feeds::FeedArguments;
use super::finish;
use super::limits::LimitArguments;
use crate::diagnose::extract;
use crate::error::{Error, Result};
use crate::onnx::export::TestFiles;
use crate::run::Runner;
use crate::text;

/// Turn a model into a suite: one case for each distinct node, with the model's own activations
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[arg(value_name = "MODEL.onnx")]
    model: PathBuf,
    /// A new or empty directory
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    #[command(flatten)]
    feeds: FeedArguments,
}

impl Arguments {
    pub(super) fn run(self, limits: &LimitArguments) -> ExitCode {
        finish(self.extract(limits))
    }

    fn extract(&self, limits: &LimitArguments) -> Result<String> {
        TestFiles::require_vacant(&self.directory)?;
        let runner = Runner {
            load: limits.load_options(&None),
            timeout: std::time::Duration::MAX,
            ..Runner::default()
        };
        let model = self.feeds.model(&self.model, limits.chosen())?;
        let origin = self.model.file_name().unwrap_or_default().to_string_lossy();
        let (cases, nodes) = extract(&runner, &model, &origin, &self.directory)?;
        if cases == 0 {
            return Err(Error::invalid("the model has no node to make a case of"));
        }
        Ok(format!(
            "nodes: {nodes}; cases: {cases}, in {}\nthe expected values are the reference interpreter's\n",
            text::one_line(&self.directory.to_string_lossy())
        ))
    }
}
