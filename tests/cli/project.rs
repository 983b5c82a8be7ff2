//! A scratch directory of case files, and the program run inside it.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const PASSES: &str = "broadcast: {shapes: [[2], [1]]}, expect: {shape: [2]}";
pub const FAILS: &str = "broadcast: {shapes: [[2], [1]]}, expect: {shape: [3]}";
pub const INVALID: &str = "broadcast: {shapes: [[2], [1]]}, expect: {shap: [2]}";
pub const UNSUPPORTED: &str = "inputs: {a: {dtype: f32, data: [1]}}, \
    graph: [{op: com.example.Gelu, in: a, out: y}], expect: {error: {contains: Gelu}}";

pub struct Project(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub exit: i32,
    pub stdout: String,
    pub stderr: String,
    /// The JSON report, or null if none was written.
    pub report: Value,
}

impl Project {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn file(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), contents).unwrap();
        self
    }

    /// Writes a case to a line, from the second on. Each is its name, then its other keys.
    pub fn cases(self, path: &str, cases: &[(&str, &str)]) -> Self {
        let lines = cases.iter().map(|(name, keys)| format!("  - {{name: {name}, {keys}}}\n"));
        self.file(path, format!("cases:\n{}", lines.collect::<String>()))
    }

    /// The program with any subcommand.
    pub fn program(&self, words: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tensorcase"));
        command.current_dir(self.0.path()).env_remove("GITHUB_ACTIONS").args(words);
        command.env("XDG_CACHE_HOME", self.path(".cache"));
        command
    }

    /// The exit status of any subcommand, and all that it printed.
    pub fn prints(&self, words: &[&str]) -> (i32, String) {
        let output = self.program(words).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), text)
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.program(&[&["run"], arguments].concat())
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        let output = self.command(arguments).args(["--json", "report.json"]).output().unwrap();
        let report = std::fs::read(self.path("report.json"));
        Ran {
            exit: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
            report: report.map_or(Value::Null, |json| serde_json::from_slice(&json).unwrap()),
        }
    }
}

impl Ran {
    pub fn cases(&self) -> &[Value] {
        self.report["cases"].as_array().unwrap()
    }

    /// Requires this exit status, and exactly these cases, each written as `id status`.
    #[track_caller]
    pub fn is(&self, exit: i32, cases: &[&str]) -> &Self {
        let line = |case: &Value| format!("{} {}", text(&case["id"]), text(&case["status"]));
        assert_eq!(self.cases().iter().map(line).collect::<Vec<_>>(), cases, "{}", self.stdout);
        assert_eq!((self.exit, self.stderr.as_str()), (exit, ""), "{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn says(&self, fragment: &str) -> &Self {
        assert!(self.stdout.contains(fragment), "no {fragment:?} in:\n{}", self.stdout);
        self
    }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
