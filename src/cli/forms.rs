//! The arguments that put cases to a backend in other forms, or in an older opset.

use crate::case::{Form, Forms};

#[derive(clap::Args)]
pub(super) struct FormArguments {
    /// Add these forms of each case: all, or some of constants, folded, fed, dynamic, inside, nested
    /// and again
    #[arg(long, value_name = "A,B", value_parser = Form::parse_list)]
    forms: Vec<Forms>,
}

impl FormArguments {
    pub(super) fn forms(&self) -> Forms {
        self.forms.iter().flatten().copied().collect()
    }
}

#[derive(clap::Args)]
pub(super) struct OpsetArgument {
    /// Lower each graph to the newest opset up to N in which it means the same
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) opset: Option<u32>,
}
