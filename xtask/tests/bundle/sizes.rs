//! A submission costs only what it uses.

use super::library::{add_solution, bundle_of, workspace_with_library};

/// Each program, with the size that it must stay under and the names that it must not carry.
const PROGRAMS: [(&str, usize, &[&str]); 4] = [
    (
        include_str!("programs/sum.rs"),
        10_000,
        &["Grid", "Pos", "Places", "f64"],
    ),
    (
        include_str!("programs/cases.rs"),
        9_900,
        &["Grid", "FOUR_DIGITS"],
    ),
    (
        include_str!("programs/monsters.rs"),
        32_000,
        &["InOrder", "Layers", "itertools"],
    ),
    (
        include_str!("programs/arrows.rs"),
        30_000,
        &["InOrder", "Layers", "itertools"],
    ),
];

#[test]
fn everyday_programs_stay_small() {
    let project = workspace_with_library("sizes");
    for (program, limit, unwanted) in PROGRAMS {
        add_solution(&project, "small", "", program);
        let source = bundle_of(&project, "small");
        assert!(
            bytes(&source) < limit,
            "{} bytes:\n{source}",
            bytes(&source)
        );
        let mut words = source.split(|char: char| !char.is_alphanumeric() && char != '_');
        assert_eq!(words.find(|word| unwanted.contains(word)), None, "{source}");
    }
}

#[test]
fn two_libraries_cost_no_more_together_than_apart() {
    let project = workspace_with_library("two libraries");
    let sum = include_str!("programs/sum.rs");
    let power = "ac_library::ModInt998244353::new(3).pow(100).val()";
    let alone = format!("fn main() {{ println!(\"{{}}\", {power}) }}");
    let both = sum.replace("a + b", &format!("a + b + i64::from({power})"));
    let [sum, alone, both] = [sum, &alone, &both].map(|program| {
        add_solution(&project, "modular", "ac-library-rs = '0.2'", program);
        bytes(&bundle_of(&project, "modular"))
    });
    assert!(both <= sum + alone, "{both} > {sum} + {alone}");
}

/// The size as `bundle` counts it.
fn bytes(source: &str) -> usize {
    source.len() + source.lines().count()
}
