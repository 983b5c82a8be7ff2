//! Every case file that the README or a page of docs/ shows must pass.

use super::project::Project;

#[test]
fn every_case_in_the_docs_passes() {
    let pages = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let (mut project, mut shown) = (Project::new(), 0);
    for page in pages.chain(["README.md".into()]) {
        let (text, name) =
            (std::fs::read_to_string(&page).unwrap(), page.file_stem().unwrap().display());
        let blocks = text.split("```yaml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        for (index, block) in
            blocks.enumerate().filter(|(_, block)| block.lines().any(|line| line == "cases:"))
        {
            project = project.file(&format!("cases/{name}_{index}.yaml"), block);
            shown += 1;
        }
    }
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures");
    let ran = project.run(&["--strict", "--fixtures", fixtures]);
    assert!(ran.exit == 0 && shown >= 10, "{shown} blocks\n{}", ran.stdout);
}
