//! Splits a rulebook into its sections and rules. Each piece is Markdown, cut from the page.

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::markdown::parser;

/// What stands under the page's title, or under one `##` heading.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Section<'a> {
    /// Without its `#` signs. Empty for text before the first heading.
    pub heading: &'a str,
    pub body: &'a str,
    pub rules: Vec<Rule<'a>>,
}

/// A top-level list item that starts in bold, such as `- **T1** Each day…`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rule<'a> {
    /// The bold words.
    pub label: &'a str,
    /// The item and all that follows it, such as its table, up to the next rule or heading.
    pub text: &'a str,
}

/// Splits a page at its title and its `##` headings, and lists the rules of each section.
pub(crate) fn sections(page: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section<'_>> = Vec::new();
    // From the end, since each piece stops where the next one starts.
    let (mut rules, mut rule_end, mut section_end) = (Vec::new(), page.len(), page.len());
    for (start, boundary) in boundaries(page).into_iter().rev() {
        match boundary {
            Boundary::Rule(label) => rules.insert(0, Rule { label, text: &page[start..rule_end] }),
            Boundary::Subheading => {}
            Boundary::Section { body } => {
                let heading = page[start..body].lines().next().unwrap_or_default();
                sections.push(Section {
                    heading: heading.trim_start_matches('#').trim(),
                    body: &page[body..section_end],
                    rules: std::mem::take(&mut rules),
                });
                section_end = start;
            }
        }
        rule_end = start;
    }
    if !page[..section_end].trim().is_empty() {
        sections.push(Section { heading: "", body: &page[..section_end], rules });
    }
    sections.reverse();
    sections
}

enum Boundary<'a> {
    /// With the offset at which its body starts.
    Section {
        body: usize,
    },
    Subheading,
    Rule(&'a str),
}

/// Finds the offset of each heading and rule.
fn boundaries(page: &str) -> Vec<(usize, Boundary<'_>)> {
    let (mut found, mut list_depth) = (Vec::new(), 0);
    // The start of a top-level item in which no text has come yet.
    let mut item = None;
    for (event, range) in parser(page).into_offset_iter() {
        let opened = item.take();
        match event {
            Event::Start(Tag::Heading { level, .. }) if level <= HeadingLevel::H2 => {
                found.push((range.start, Boundary::Section { body: range.end }));
            }
            Event::Start(Tag::Heading { .. }) => found.push((range.start, Boundary::Subheading)),
            Event::Start(Tag::List(_)) => list_depth += 1,
            Event::End(TagEnd::List(_)) => list_depth -= 1,
            Event::Start(Tag::Item) if list_depth == 1 => item = Some(range.start),
            Event::Start(Tag::Paragraph) => item = opened,
            Event::Start(Tag::Strong) => {
                let label = page[range].trim_matches(['*', '_']);
                found.extend(opened.map(|start| (start, Boundary::Rule(label))));
            }
            _ => {}
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_runs_to_the_next_rule_or_heading() {
        let first = "- **T1** Move.\n  - **Far** too.\n\n```\n## Not a heading\n- **T9**\n```\n";
        let page = format!("# War\nHello.\n## Days\n{first}- **T2** Rest.\n### More\nText.\n");
        let [opening, days] = &sections(&page)[..] else { panic!("not two sections") };
        assert_eq!(*opening, Section { heading: "War", body: "Hello.\n", rules: Vec::new() });
        assert!(days.heading == "Days" && days.body.ends_with("### More\nText.\n"));
        assert_eq!(
            days.rules,
            [Rule { label: "T1", text: first }, Rule { label: "T2", text: "- **T2** Rest.\n" }]
        );
    }
}
