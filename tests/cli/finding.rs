//! Which files are read, and which of their cases are run.

use crate::project::{INVALID, PASSES, Project};

const ONE: &[(&str, &str)] = &[("p", PASSES)];

#[test]
fn cases_are_sorted_by_id_whatever_the_paths_and_jobs() {
    let project = Project::new()
        .cases("cases/b.YML", &[("z", PASSES), ("y", PASSES)])
        .cases("cases/a/c.yaml", ONE)
        .file("cases/.editor.yaml", "[");
    let all = ["a::c::p passed", "b::y passed", "b::z passed"];
    project.run(&["--jobs", "7"]).is(0, &all);
    project.run(&["cases/b.YML", "./cases/a", "cases", "--jobs", "1"]).is(0, &all);
}

#[test]
fn filters_and_tags_select() {
    let tagged = |tags: &str| format!("tags: [{tags}], {PASSES}");
    let (x, xy) = (tagged("x"), tagged("x, y"));
    let project =
        Project::new().cases("cases/a.yaml", &[("one", &x), ("one_more", &xy), ("two", PASSES)]);
    project.run(&["--filter", "a::one"]).is(0, &["a::one passed", "a::one_more passed"]);
    project.run(&["--filter", "a::one", "--exact"]).is(0, &["a::one passed"]);
    project
        .run(&["--filter", "more", "--filter", "tw"])
        .is(0, &["a::one_more passed", "a::two passed"]);
    project.run(&["--tag", "y"]).is(0, &["a::one_more passed"]);
    project.run(&["--tag", "x", "--skip-tag", "y"]).is(0, &["a::one passed"]);
}

#[test]
fn a_mistake_is_hidden_only_by_an_id_that_rules_it_out() {
    let project = Project::new()
        .cases("cases/ab.yaml", &[("p", &format!("tags: [x], {PASSES}")), ("i", INVALID)])
        .file("cases/a.yaml", "cases: [");
    project.run(&["--tag", "x"]).is(2, &["a invalid", "ab::i invalid", "ab::p passed"]);
    project.run(&["--filter", "ab::p"]).is(2, &["a invalid", "ab::p passed"]);
    project.run(&["--filter", "ab::p", "--exact"]).is(0, &["ab::p passed"]);
}

#[test]
fn two_files_may_not_share_an_id() {
    let rows = "matrix: {n: [2]}, broadcast: {shapes: [[$n], [1]]}, expect: {shape: [2]}";
    let project = Project::new()
        .cases("cases/a.yaml", &[("b", rows), ("p", PASSES)])
        .cases("cases/a-z.yaml", ONE)
        .cases("cases/a/b.yaml", &[("2", PASSES)]);
    let twins = ["a::b::2 invalid"; 2];
    project.run(&[]).is(2, &["a-z::p passed", twins[0], twins[1], "a::p passed"]);
    project.run(&["--filter", "a::b::2", "--exact"]).is(2, &twins).says("also used at");
}

#[test]
fn a_mistyped_path_is_invalid_and_the_others_still_run() {
    let project = Project::new().cases("cases/a.yaml", ONE).file("notes.txt", "");
    project.run(&["cases", "gone"]).is(2, &["a::p passed", "gone invalid"]).says("cannot read");
    project.run(&["notes.txt"]).is(2, &["notes invalid"]).says(".yaml or .yml");
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_round_a_loop() {
    let project = Project::new().cases("cases/a.yaml", ONE).cases("elsewhere/b.yaml", ONE);
    for (link, target) in [("linked", "../elsewhere"), ("loop", "."), ("lost.yaml", "nowhere")] {
        std::os::unix::fs::symlink(target, project.path("cases").join(link)).unwrap();
    }
    let all = ["a::p passed", "linked::b::p passed", "loop invalid", "lost invalid"];
    project.run(&[]).is(2, &all).says("loops back");
}

#[test]
fn each_filter_tag_and_path_must_select_something_before_sharding() {
    let project = Project::new()
        .cases("cases/a.yaml", &[("p", &format!("tags: [x], {PASSES}")), ("q", PASSES)])
        .file("empty/notes.txt", "");
    for (selectors, idle) in [
        (["--filter", "a::p", "--filter", "a::z"], "--filter 'a::z'"),
        (["--tag", "x", "--tag", "z"], "--tag 'z'"),
    ] {
        for shard in [&[][..], &["--shard", "1/2"], &["--shard", "2/2"]] {
            let ran = project.run(&[&selectors, shard].concat());
            assert!(ran.exit == 2 && ran.stderr.contains(idle), "{ran:?}");
        }
    }
    project.run(&["cases", "empty"]).is(2, &["a::p passed", "a::q passed", "empty invalid"]);
    for shard in ["1/9", "2/9"] {
        let both = ["--filter", "a::p", "--filter", "a::q", "--shard", shard];
        assert_eq!(project.run(&both).exit, 0);
    }
}

#[test]
fn a_file_that_looks_like_a_misnamed_case_file_is_pointed_out() {
    let misnamed = ["b.yaml.txt", "c.ymal", "d"];
    let mut project = Project::new().cases("cases/a.yaml", ONE).cases("cases/a.yaml.bak", ONE);
    for name in misnamed {
        project = project.cases(&format!("cases/{name}"), ONE);
    }
    let project = project.file("cases/README", "These are cases.");
    for command in ["run", "check"] {
        let (exit, printed) = project.prints(&[command]);
        let printed = printed.replace('\\', "/");
        assert!(
            misnamed.iter().all(|name| printed.contains(&format!("cases/{name} "))),
            "{printed}"
        );
        assert!(exit == 0 && !printed.contains("README") && !printed.contains(".bak"), "{printed}");
    }
}
