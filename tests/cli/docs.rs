//! Runs every YAML block of the README and docs/, and follows every link.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use regex::Regex;
use serde_yaml::Value;

use super::project::{FAILS, PASSES, Project, UNSUPPORTED};

const PROGRAM: &str = env!("CARGO_BIN_EXE_tensorcase");

const REFUSED: &str = "broadcast: {shapes: [[2], [3]]}, expect: {shape: [2]}";
const WRONG_VALUE: &str = "inputs: {a: {dtype: i64, data: 1}}, graph: [{op: Neg, in: a, out: y}], \
    expect: {outputs: {y: {dtype: i64, data: 1}}}";

/// Every block names its language, so that none escapes by having no name or another one for YAML.
const OTHER_LANGUAGES: [&str; 8] =
    ["console", "json", "python", "rust", "rust,no_run", "sh", "text", "toml"];

struct Block {
    place: String,
    language: String,
    text: String,
    /// No prose stands between it and the block before.
    follows_a_block: bool,
}

#[derive(Default)]
struct Page {
    blocks: Vec<Block>,
    prose: String,
}

impl Page {
    fn read(path: &Path) -> Self {
        let (mut page, mut inside, mut follows_a_block) = (Self::default(), false, false);
        for (index, line) in std::fs::read_to_string(path).unwrap().lines().enumerate() {
            let fence = ["```", "~~~"].iter().find_map(|mark| line.trim().strip_prefix(mark));
            match (fence, inside) {
                (Some(language), false) => {
                    let place = format!("{}:{}", path.display(), index + 1);
                    let (language, text) = (language.to_owned(), String::new());
                    page.blocks.push(Block { place, language, text, follows_a_block });
                }
                (Some(_), true) => follows_a_block = true,
                (None, true) => page.blocks.last_mut().unwrap().text += &format!("{line}\n"),
                (None, false) => {
                    page.prose += &format!("{line}\n");
                    follows_a_block &= line.is_empty();
                }
            }
            inside ^= fence.is_some();
        }
        page
    }

    /// Whether a heading has this anchor, as GitHub makes them.
    fn has(&self, anchor: &str) -> bool {
        self.prose.lines().filter(|line| line.starts_with('#')).any(|line| {
            let heading = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
            heading.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "") == anchor
        })
    }
}

fn pages() -> BTreeMap<PathBuf, Page> {
    let docs = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension() == Some("md".as_ref()));
    paths.chain(["README.md".into()]).map(|path| (path.clone(), Page::read(&path))).collect()
}

#[test]
fn every_yaml_block_runs() {
    let mut kinds = BTreeMap::<_, usize>::new();
    for page in pages().values() {
        for (index, block) in page.blocks.iter().enumerate() {
            let Block { place, language, text, .. } = block;
            if language != "yaml" {
                assert!(OTHER_LANGUAGES.contains(&&**language), "{place}: what is {language:?}?");
                continue;
            }
            // The harness shows this if the block fails.
            println!("running {place}");
            let document: Value = serde_yaml::from_str(text).unwrap();
            let kind = ["cases", "known", "jobs", "dtypes"]
                .into_iter()
                .find(|key| document.get(key).is_some());
            match kind {
                // scripts/onnxruntime-suite.sh runs it, on the engine that has this op.
                Some("cases") if text.contains("com.microsoft.") => {
                    succeeds(
                        Command::new(PROGRAM).arg("check"),
                        &Project::new().file("cases/a.yaml", text),
                    );
                }
                Some("cases") => {
                    case_file(text, block.follows_a_block.then(|| &page.blocks[index - 1]));
                }
                Some("known") => baseline(text, &document),
                Some("dtypes") => {
                    let project =
                        Project::new().cases("cases/a.yaml", &[("c", PASSES)]).file("p.yaml", text);
                    project.run(&["--profile", "p.yaml"]).is(0, &["a::c passed"]);
                }
                Some("jobs") if cfg!(unix) => workflow(&document),
                Some("jobs") => {}
                _ => panic!(
                    "{place} is no case file, baseline, profile or workflow, so it cannot be run"
                ),
            }
            *kinds.entry(kind).or_default() += 1;
        }
    }
    assert_eq!(kinds.len(), 4, "a kind of block was never found: {kinds:?}");
}

fn succeeds(command: &mut Command, project: &Project) {
    let output = command.current_dir(project.path("")).output().unwrap();
    let printed = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&printed));
}

fn starter() -> Project {
    let project = Project::new();
    succeeds(Command::new(PROGRAM).args(["init", "."]), &project);
    project
}

/// Runs it beside the starter suite, after any commands that stand right above it. It may use the
/// standard suite's archives.
fn case_file(text: &str, commands: Option<&Block>) {
    let mut project = starter().file("cases/shown.yaml", text);
    for line in commands.iter().flat_map(|block| block.text.lines()) {
        let arguments = line.strip_prefix("tensorcase ").expect("a command of ours");
        succeeds(Command::new(PROGRAM).args(shlex::split(arguments).unwrap()), &project);
    }
    for archive in Regex::new(r"ops/\w+\.npz").unwrap().find_iter(text) {
        let path = format!("fixtures/{}", archive.as_str());
        project = project.file(&path, std::fs::read(&path).unwrap());
    }
    let ran = project.run(&["cases/shown.yaml", "--strict"]);
    let passed = ran.cases().iter().all(|case| case["status"] == "passed");
    assert!(ran.exit == 0 && passed, "{}", ran.stdout);
}

/// Makes a case of the listed status for each id or glob. Only the baseline makes that run succeed.
fn baseline(text: &str, document: &Value) {
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for entry in document["known"].as_sequence().unwrap() {
        let body = match entry["status"].as_str().unwrap() {
            "passed" => PASSES,
            "failed" => FAILS,
            "unsupported" => UNSUPPORTED,
            other => panic!("no case is at hand that is {other}"),
        };
        for pattern in entry["cases"].as_sequence().unwrap() {
            let (pattern, body) = match pattern.as_mapping().and_then(|it| it.iter().next()) {
                Some((pattern, symptom)) if symptom == "refused" => (pattern, REFUSED),
                Some((pattern, _)) => (pattern, WRONG_VALUE),
                None => (pattern, body),
            };
            let id = pattern.as_str().unwrap().replace(['*', '?'], "x");
            let (file, name) = id.rsplit_once("::").unwrap();
            let file = format!("cases/{}.yaml", file.replace("::", "/"));
            files.entry(file).or_default().push((name.to_owned(), body));
        }
    }
    let mut project = Project::new().file("known.yaml", text);
    for (file, cases) in &files {
        let cases: Vec<_> = cases.iter().map(|(name, body)| (name.as_str(), *body)).collect();
        project = project.cases(file, &cases);
    }
    assert_eq!(project.run(&[]).exit, 1);
    let ran = project.run(&["--baseline", "known.yaml"]);
    assert_eq!(ran.exit, 0, "{}{}", ran.stdout, ran.stderr);
}

/// Takes the steps as a GitHub runner would, in a repository that holds the starter suite.
fn workflow(document: &Value) {
    let inherited = std::env::var("PATH").unwrap();
    let path = format!("{}:{inherited}", Path::new(PROGRAM).parent().unwrap().display());
    for job in document["jobs"].as_mapping().unwrap().values() {
        let project = starter().file("summary", "");
        let shell = |script: &str| {
            let mut command = Command::new("sh");
            command.args(["-ec", script]).env("PATH", &path).env("GITHUB_ACTIONS", "true");
            succeeds(command.env("GITHUB_STEP_SUMMARY", project.path("summary")), &project);
        };
        for step in job["steps"].as_sequence().unwrap() {
            match step["uses"].as_str().and_then(|action| action.split('@').next()) {
                None => shell(step["run"].as_str().unwrap()),
                Some("actions/checkout") => {}
                Some("actions/upload-artifact") => {
                    shell(&format!("ls {}", step["with"]["path"].as_str().unwrap()));
                }
                Some(other) => panic!("nothing here stands in for {other}"),
            }
        }
        assert!(std::fs::read_to_string(project.path("summary")).unwrap().contains("passed"));
    }
}

#[test]
fn every_relative_link_resolves() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]*))?\)").unwrap();
    let is_package = Path::new("Cargo.toml.orig").exists();
    let is_left_out = |file: &str| {
        is_package && ["own_backend", "scripts/"].iter().any(|part| file.contains(part))
    };
    let (mut followed, mut broken) = (0, Vec::new());
    for (path, page) in pages() {
        for found in link.captures_iter(&page.prose).filter(|found| !is_left_out(&found[1])) {
            let target =
                if found[1].is_empty() { path.clone() } else { path.with_file_name(&found[1]) };
            let has = |anchor: regex::Match| Page::read(&target).has(anchor.as_str());
            if !target.exists() || !found.get(2).is_none_or(has) {
                broken.push(format!("{}: {}", path.display(), &found[0]));
            }
            followed += 1;
        }
    }
    assert!(followed > 0 && broken.is_empty(), "{broken:#?}");
}
