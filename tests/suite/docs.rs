//! The docs say what the code does: their listings and tables are fresh, their links lead somewhere, and their
//! commands run. `scripts/listings` rewrites what is stale.

use crate::harness::{Folder, load, stdout_of};
use std::{fs, path::Path, process::Command};
use texelstorm::game::{Field, Kind, Record};

fn pages() -> Vec<(String, String)> {
    let found = stdout_of(Command::new("find").args(["docs", "-name", "*.md"]));
    let paths = found.lines().chain(["README.md", "CONTRIBUTING.md", "CHANGELOG.md"]);
    paths.map(|path| (path.to_owned(), fs::read_to_string(path).unwrap())).collect()
}

/// The insides of a page's code blocks in one language.
pub fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split_once("```").unwrap().0).collect()
}

/// An anchor is the name of a function, struct or constant. It brings the comments and attributes above it.
fn item(source: &str, anchor: &str) -> String {
    let lines: Vec<&str> = source.lines().collect();
    let starts = [
        format!("fn {anchor}("),
        format!("struct {anchor} "),
        format!("const {anchor} "),
        format!("const {anchor}:"),
    ];
    let at = lines
        .iter()
        .position(|line| starts.iter().any(|start| line.trim_start().starts_with(start)))
        .expect(anchor);
    let indent = &lines[at][..lines[at].len() - lines[at].trim_start().len()];
    let above = lines[..at]
        .iter()
        .rev()
        .take_while(|line| ["///", "@"].iter().any(|start| line.trim_start().starts_with(start)));
    let closing = lines[at..]
        .iter()
        .position(|line| *line == format!("{indent}}}"))
        .filter(|_| lines[at].ends_with('{'));
    let own = &lines[at - above.count()..=at + closing.unwrap_or(0)];
    own.iter().map(|line| format!("{}\n", line.strip_prefix(indent).unwrap_or(line))).collect()
}

fn listing(path: &str, anchors: &[&str]) -> String {
    let source = fs::read_to_string(path).unwrap();
    let mut code = if anchors.is_empty() { source.clone() } else { String::new() };
    for text in anchors.iter().map(|anchor| item(&source, anchor)) {
        let joins_constants = code.ends_with(";\n") && text.ends_with(";\n");
        code += if code.is_empty() || joins_constants { "" } else { "\n" };
        code += &text;
    }
    let language = path.rsplit('.').next().unwrap().replace("rs", "rust");
    format!("```{language}\n{code}```\n")
}

/// A diagram of a record's words, two columns to a bit, and then a table of its fields.
fn layout(record: &Record) -> String {
    let mut text = format!("```\nword  bit 31{:>59}\n", "bit 0");
    for word in 0..=record.fields.iter().map(|field| field.word).max().unwrap() {
        let mut fields: Vec<&Field> = record.fields.iter().filter(|field| field.word == word).collect();
        fields.sort_by_key(|field| std::cmp::Reverse(field.shift));
        let spare = 32 - fields.iter().map(|field| field.bits).sum::<u32>();
        let cell = |name: &str, bits: u32| format!("|{name:^width$.width$}", width = 2 * bits as usize - 1);
        let unused = (spare > 0).then(|| cell(&".".repeat(64), spare));
        let cells: String =
            unused.into_iter().chain(fields.iter().map(|field| cell(&field.name, field.bits))).collect();
        text += &format!("{word:<6}{cells}|\n");
    }
    text += "```\n\n| Field | Word | Bits | Holds |\n| --- | --- | --- | --- |\n";
    for field in &record.fields {
        let [low, high] = [field.range().start(), field.range().end()]
            .map(|end| (*end as f64 / field.scale() * 1e3).trunc() / 1e3);
        let holds =
            if field.kind == Kind::Flag { "false or true".to_owned() } else { format!("{low} to {high}") };
        text += &format!(
            "| `{}` | {} | {} to {} | {holds} |\n",
            field.name,
            field.word,
            field.shift,
            field.shift + field.bits - 1
        );
    }
    text
}

fn generated(marker: &str) -> String {
    match marker.split(' ').collect::<Vec<_>>()[..] {
        ["listing:", path, ref anchors @ ..] => listing(path, anchors),
        ["layout:", game, record] => {
            let game = load(game, "");
            layout(&game.layout.records[game.layout.record_named(record).unwrap()])
        }
        ["section:", path, ref heading @ ..] => {
            let page = fs::read_to_string(path).unwrap();
            let rest = page.split_once(&format!("## {}\n\n", heading.join(" "))).expect(marker).1;
            format!("{}\n", rest.split("\n#").next().unwrap().trim_end())
        }
        _ => panic!("unknown marker: {marker}"),
    }
}

#[test]
fn listings_and_tables_are_fresh() {
    for (path, page) in pages() {
        let mut fresh = String::new();
        for stretch in page.split_inclusive("<!-- end -->") {
            let Some((before, marked)) = stretch.split_once("<!-- ") else {
                fresh += stretch;
                continue;
            };
            let marker = marked.split_once(" -->").unwrap().0;
            fresh += &format!("{before}<!-- {marker} -->\n{}<!-- end -->", generated(marker));
        }
        if std::env::var_os("REWRITE_LISTINGS").is_some() {
            fs::write(&path, &fresh).unwrap();
        }
        assert!(fresh == fs::read_to_string(&path).unwrap(), "{path} is stale; run scripts/listings");
    }
}

#[test]
fn every_link_leads_somewhere() {
    for (path, page) in pages() {
        let links = page.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if file.is_empty() { path.clone().into() } else { Path::new(&path).with_file_name(file) };
            assert!(target.exists(), "{path}: {link}");
            let anchor = |line: &str| {
                line.trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(['`', '/', ',', '\''], "")
            };
            assert!(
                heading.is_empty()
                    || fs::read_to_string(target).unwrap().lines().any(|line| anchor(line) == heading),
                "{path}: {link}"
            );
        }
    }
}

/// Each page's commands run in order, in an empty folder. `play` becomes `run`, which needs no window.
#[test]
fn every_command_runs() {
    let binary = Path::new(env!("CARGO_BIN_EXE_texelstorm")).parent().unwrap();
    let mut commands = 0;
    for (path, page) in pages() {
        let folder = Folder::new();
        for line in blocks(&page, "sh").into_iter().flat_map(str::lines) {
            // These build or test the repository itself, or open a window.
            if ["scripts/", "cargo ", ".ci/", "xvfb-run "].iter().any(|start| line.starts_with(start)) {
                continue;
            }
            let line = line.replace("texelstorm play", "texelstorm run").replace(" --inspect", "");
            let mut shell = Command::new("bash");
            shell.args(["-ec", &line]).current_dir(folder.path("")).env("HOME", folder.path(""));
            shell.env("PATH", format!("{}:{}", binary.display(), std::env::var("PATH").unwrap()));
            let output = shell.output().unwrap();
            assert!(output.status.success(), "{path}: {line}: {}", String::from_utf8_lossy(&output.stderr));
            commands += 1;
        }
    }
    assert!(commands > 30);
}
