use super::*;
use crate::guards::Guard;
use crate::review::{self, Question, Source, Topic};
use crate::testing::Desk;

fn project(desk: &Desk) -> String {
    crate::paths::normalise(&desk.shop.to_string_lossy())
}

fn says(desk: &Desk, n: i64, text: &str) -> SessionKey {
    let script = desk.script().wait(n * 60).prompt(text).reply("ok");
    script.save(&desk.places.home.join(".claude"), &format!("s{n}")).unwrap().into()
}

fn all(desk: &Desk) -> Rules {
    let project = project(desk);
    rules(
        &User::load(&desk.places),
        (&Scope::Folder(project.clone()), &project),
        "claude-code",
        &|_, _| {},
    )
    .unwrap()
}

#[test]
fn suggestions_are_one_rule_only_in_the_same_words_and_a_files_opposite_hides_none() {
    let desk = Desk::with(&[(
        "shop/CLAUDE.md",
        "- Never indent code with tabs.\n- Always run the linter.",
    )]);
    says(
        &desk,
        1,
        "Always indent code with tabs. Never log the email address. Always run the linter.",
    );
    says(&desk, 2, "always indent code with tabs! Never log the IP address.");
    let told = |rule: &Rule| (rule.text.clone(), rule.said.len(), rule.is_suggestion);
    let expected = [
        ("Always indent code with tabs.", 2),
        ("Never log the email address.", 1),
        ("Never log the IP address.", 1),
    ];
    assert_eq!(
        all(&desk).rules.iter().map(told).collect::<Vec<_>>(),
        expected.map(|(text, n)| (text.to_owned(), n, true))
    );
    keep_rule(&desk.places, &project(&desk), "Always indent code with tabs.", true).unwrap();
    assert!(!all(&desk).rules[0].is_suggestion);
}

#[test]
fn a_rule_has_its_history_and_a_proposal_from_its_breach() {
    let desk = Desk::with(&[("shop/a", "")]);
    let script = desk
        .script()
        .prompt("Never deploy without asking me.")
        .reply("ok")
        .compact("The shop is being built.")
        .run("fly deploy", "ok");
    script.save(&desk.places.home.join(".claude"), "s").unwrap();
    let rule = all(&desk).rules.remove(0);
    assert_eq!((rule.said.len(), rule.lost.len(), rule.broken.len()), (1, 1, 1));
    assert_eq!(rule.proposal, Some(Target::Command("fly deploy".into())));
}

#[test]
fn a_models_answer_joins_rules_and_finds_contradictions_only_by_real_quotations() {
    let desk = Desk::with(&[(
        "shop/CLAUDE.md",
        "# Tools\n- Install with npm.\n- Use two spaces.\n- Use tabs.",
    )]);
    says(&desk, 1, "Use pnpm, not npm. The password is hunter2abc9X.");
    let analysis =
        crate::Analysis::open(&says(&desk, 2, "I said pnpm only."), &User::load(&desk.places))
            .unwrap();
    let question = Question::about(&analysis, Topic::Rules(())).unwrap().text;
    assert!(
        question.contains("Use pnpm")
            && question.contains("Install with npm")
            && !question.contains("hunter2")
    );
    let answer = r#"{"rules": [{"quotes": ["use pnpm, not npm", "I said pnpm only"], "contradicts": "Install with npm"}, {"quotes": ["Always wear a hat"]}],
        "conflicts": [{"one": "Use two spaces", "other": "Use tabs"}, {"one": "Use tabs", "other": "Use hats"}]}"#;
    review::take(&analysis, Topic::Rules(()), answer.as_bytes(), Source::Pasted, None).unwrap();
    review::take(
        &analysis,
        Topic::Rules(()),
        br#"{"rules": [{"quotes": ["Wear a hat"]}]}"#,
        Source::Pasted,
        None,
    )
    .unwrap()
    .or_fail()
    .unwrap_err();
    let Rules { mut rules, conflicts, .. } = all(&desk);
    rules.retain(|rule| !rule.is_suggestion);
    assert_eq!(
        (rules.len(), rules[0].said.len(), rules[0].contradicted_by.as_ref().unwrap().line),
        (1, 2, 2)
    );
    assert_eq!(
        conflicts.iter().map(|pair| pair.clone().map(|one| one.line)).collect::<Vec<_>>(),
        [[3, 4]]
    );
}

#[test]
fn a_reworded_rule_is_added_and_taken_out_without_a_trace() {
    for before in [None, Some("# Shop\r\nBe kind."), Some("- One.\n")] {
        let desk = Desk::with(&[("shop/a", "")]);
        before.iter().for_each(|text| desk.write("shop/CLAUDE.md", text));
        says(&desk, 1, "Never push to main.");
        let file = all(&desk).files.remove(0);
        Filing::plan(&file, "Never push to main.", "Open a\npull request.")
            .unwrap()
            .apply(&desk.places, &project(&desk))
            .unwrap();
        let rule = all(&desk).rules.remove(0);
        assert!(
            rule.was_filed
                && rule
                    .file
                    .is_some_and(|file| file.returns && file.text == "- Open a pull request.")
        );
        Filing::undo(&desk.places, &project(&desk), &rule.text).unwrap();
        assert_eq!(std::fs::read_to_string(file).ok().as_deref(), before);
    }
}

#[test]
fn a_guard_stands_beside_the_users_rules_and_leaves_no_trace() {
    let name = "shop/.claude/settings.local.json";
    for before in [
        None,
        Some("{\n  \"permissions\": {\n    \"deny\": [\n      \"Read(.env)\"\n    ]\n  }\n}"),
    ] {
        let desk = Desk::with(&[("shop/vendor/a", "")]);
        before.iter().for_each(|text| desk.write(name, text));
        for (target, asks) in
            [(Target::Command("git  push".into()), false), (Target::Edit("./vendor".into()), true)]
        {
            let guard = Guard {
                agent: "claude-code".into(),
                project: desk.shop.clone(),
                target,
                asks,
                reason: "Mine.".into(),
            };
            GuardChange::adding(&desk.places, guard, "/none".as_ref(), crate::Locale::En)
                .unwrap()
                .apply(&desk.places)
                .unwrap();
        }
        let list = guard_list(&desk.places, &desk.shop).unwrap();
        let rules: Vec<_> = list
            .guards
            .iter()
            .filter(|one| one.is_in_force)
            .filter_map(|one| one.rule.as_deref())
            .collect();
        assert_eq!(
            (rules, list.others.len()),
            (vec!["Bash(git push *)", "Edit(/vendor/**)"], before.iter().count())
        );
        for one in &list.guards {
            GuardChange::removing(&desk.places, &desk.shop, &one.id)
                .unwrap()
                .apply(&desk.places)
                .unwrap();
        }
        assert_eq!(std::fs::read_to_string(desk.places.home.join(name)).ok().as_deref(), before);
    }
}

#[test]
fn a_project_whose_folder_is_gone_has_its_rules_and_no_file_to_add_to() {
    let desk = Desk::with(&[("shop/a", "")]);
    says(&desk, 1, "Never push to main.");
    std::fs::remove_dir_all(&desk.shop).unwrap();
    assert_eq!((all(&desk).rules.len(), all(&desk).files.len()), (1, 0));
}

#[test]
fn each_agents_own_rules_are_listed() {
    let desk = Desk::with(&[
        (
            ".codex/rules/a.rules",
            "prefix_rule(\n  pattern = [\"git\", \"push\"],\n  decision = \"prompt\",\n)\nprefix_rule(pattern=[\"ls\"], decision=\"allow\")",
        ),
        (".gemini/policies/a.toml", "[[rule]]\ncommandPrefix = [\"rm\"]\ndecision = \"deny\""),
        (
            "shop/opencode.json",
            r#"{"permission":{"edit":"ask","bash":{"ls":"allow","npm publish":"deny"}}}"#,
        ),
    ]);
    let others = guard_list(&desk.places, &desk.shop).unwrap().others;
    let mut rules: Vec<_> = others.iter().map(|rule| (&*rule.text, rule.asks)).collect();
    rules.sort();
    assert_eq!(
        rules,
        [("bash npm publish", false), ("edit", true), ("git push", true), ("rm", false)]
    );
}

#[test]
fn codex_is_left_to_ask_only_where_its_rule_will() {
    use crate::agents::hooking::{Call, Intent, Moment};
    use crate::agents::permissions::Asker;
    let desk = Desk::with(&[("shop/a", "")]);
    let target = Target::Command("git push".into());
    let guard = Guard {
        agent: "codex".into(),
        project: desk.shop.clone(),
        target,
        asks: true,
        reason: String::new(),
    };
    GuardChange::adding(
        &desk.places,
        guard.clone(),
        &std::env::current_exe().unwrap(),
        crate::Locale::En,
    )
    .unwrap()
    .apply(&desk.places)
    .unwrap();
    let asker = |script: &str, year: u32| {
        desk.write("rollout", format!(r#"{{"payload":{{"timestamp":"{year}-01-01T00:00:00Z"}}}}"#));
        let input = serde_json::json!({ "cwd": desk.shop, "transcript_path": desk.places.home.join("rollout") });
        let call = Call {
            moment: Moment::BeforeTool,
            session: desk.places.home.join("rollout").into(),
            input: &input,
        };
        let intent = Intent { command: Some(script.into()), ..Intent::default() };
        crate::agents::named("codex").unwrap().asker(
            &desk.places,
            &call,
            guard.as_spelt_in(&intent),
        )
    };
    assert_eq!(asker("git push", 2999), Asker::Nobody, "the project is not trusted");
    desk.write(
        ".codex/config.toml",
        format!("[projects.'{}']\ntrust_level = 'trusted'", desk.shop.display()),
    );
    assert_eq!(asker("git add 'a b' && git push", 2999), Asker::OwnRule);
    assert_eq!(asker("git push", 2001), Asker::Nobody, "the session began before the rule");
    for script in ["git push # now", "git -C . push", "git push > log", "git push $REMOTE"] {
        assert_eq!(asker(script, 2999), Asker::Nobody, "{script}");
    }
    GuardChange::removing(&desk.places, &desk.shop, &guard.id())
        .unwrap()
        .apply(&desk.places)
        .unwrap();
    assert!(!desk.shop.join(".codex").exists());
}

#[test]
fn a_guard_counts_only_for_the_agent_that_it_stops() {
    let desk = Desk::with(&[("shop/a", "")]);
    says(&desk, 1, "Never push to main.");
    let guard = Guard {
        agent: "claude-code".into(),
        project: desk.shop.clone(),
        target: Target::Command("git push".into()),
        asks: false,
        reason: "Never push to main.".into(),
    };
    let change = GuardChange::adding(&desk.places, guard, "/none".as_ref(), crate::Locale::En);
    change.unwrap().apply(&desk.places).unwrap();
    let is_guarded = |agent| {
        let (user, project) = (User::load(&desk.places), project(&desk));
        let all = rules(&user, (&Scope::Folder(project.clone()), &project), agent, &|_, _| {});
        all.unwrap().rules[0].guard.is_some()
    };
    assert_eq!(["claude-code", "codex"].map(is_guarded), [true, false]);
}
