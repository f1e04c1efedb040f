//! Files of a megabyte or so, which are too big for a fuzzer to come upon. Each is read, or refused by a limit.

use formats::{File, Library};
use targets::{CONFIG, RULES};

fn many(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn rules_that_would_swell_are_refused_with_the_limit() {
    let copies = many(10_000, |index| format!("things.t{index}.like = 'a'\n"));
    let [long, other] = ["x", "y"].map(|letter| letter.repeat(100_000));
    for (rules, expected) in [
        (format!("things.a = {{ gives = {{}}, message = '{long}' }}\n{copies}"), "the limit of 64 MiB"),
        (format!("things.a.drops = [{}]\n{copies}", "'a',".repeat(50_000)), "the limit of 64 MiB"),
        (format!("things.a = {{ sprite = '{long}', frames = '{other}' }}"), "the limit of 255 bytes"),
        (format!("things.{long}.like = '{other}'"), "there is no thing"),
    ] {
        let mut library = Library::default();
        library.add_rules(&File::new("game.toml", rules.into())).unwrap();
        assert!(library.read_rules().is_err_and(|error| error.to_string().contains(expected)), "{expected}");
    }
}

#[test]
fn a_long_round_of_states_is_read() {
    let states = many(80_000, |index| format!("s{index}.goto = 's{}'\n", (index + 1) % 80_000));
    assert!((RULES.run)(format!("[things.a.states]\n{states}").as_bytes()));
}

#[test]
fn a_config_at_the_limits_is_read_and_bound() {
    for config in [
        format!("bindings.forward = '{}'", "q".repeat(1_000_000)),
        format!("bindings.forward = [{}]", many(4000, |index| format!("'{index:q>240}',"))),
        format!("bindings = {{ forward = [{}], back = [{}] }}", "'W',".repeat(2000), "'S',".repeat(2000)),
        format!("{}[plugins.a]\n{}", "\n".repeat(900_000), many(4000, |index| format!("k{index} = 1\n"))),
    ] {
        assert!((CONFIG.run)(config.as_bytes()));
    }
}
