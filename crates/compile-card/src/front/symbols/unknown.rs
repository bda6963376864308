//! Explains a name that means no class: what a card lacks, or what to import.

use super::type_names::is_under;
use super::{Scope, Symbols};
use crate::front::errors::Reported;
use crate::front::syntax::ast::{self, Name};
use crate::front::unsupported::Feature;
use crate::tree::{FileId, Span};

/// Whether it is in a part of Java that is for computers.
pub(super) fn is_java_se(name: &str) -> bool {
    is_under(name, "java") || is_under(name, "javax")
}

pub(super) fn is_card_api(name: &str) -> bool {
    ["javacard", "javacardx", "org.globalplatform"].iter().any(|api| is_under(name, api))
}

impl Symbols<'_> {
    /// Reports a name that means no class, unless a faulty import would have given it a meaning.
    pub fn unknown_class(&self, path: &[Name], file: FileId) -> Reported {
        let span = ast::span_of(path);
        let name = ast::dotted(path);
        let simple = name.strip_prefix("java.lang.").unwrap_or(&name);
        match simple.split('.').next() {
            Some("String" | "StringBuilder" | "StringBuffer" | "CharSequence") => {
                return self.errors.unsupported(&span, Feature::String);
            }
            Some("Long") => return self.errors.unsupported(&span, Feature::Long),
            Some("Float" | "Double") => return self.errors.unsupported(&span, Feature::Float),
            Some("Character") => return self.errors.unsupported(&span, Feature::Char),
            Some("Boolean") => return self.errors.unsupported(&span, Feature::Boxing),
            Some("System") if matches!(simple.split('.').nth(1), Some("out" | "err" | "in")) => {
                let message = "Mote's library lacks the class `java.lang.System`";
                let help = "a card has no console: send what you want to see in a response";
                return self.errors.advise(&span, message, help);
            }
            Some(
                class @ ("System" | "Math" | "Thread" | "Class" | "Error" | "Cloneable"
                | "Runnable"),
            ) => return self.missing(&span, "class", &format!("java.lang.{class}")),
            _ => {}
        }
        if let Some(reported) = self.blame_import(&path[0], file) {
            return reported;
        }
        if path.len() > 1 {
            return self.missing(&span, "class", &name);
        }
        let message = format!("cannot find `{name}`");
        match self.class_to_import(&name, file) {
            Some(class) => self.errors.advise(&span, message, &format!("import `{class}`")),
            None => match self.api_imported_on_demand(file) {
                Some(packages) if name.starts_with(char::is_uppercase) => {
                    let help = format!("if it is a class of {packages}, Mote's library lacks it");
                    self.errors.advise(&span, message, &help)
                }
                _ => self.errors.report(&span, message),
            },
        }
    }

    fn class_to_import(&self, name: &str, file: FileId) -> Option<String> {
        let scope = Scope { file, class: None };
        let packages = self.packages.keys().filter(|package| !package.is_empty());
        let classes = packages.filter_map(|package| self.class_in_package(package, name, file));
        let class = classes.filter(|&class| self.can_access_class(scope, class)).min()?;
        Some(self.program[class].qualified_name())
    }

    /// Reports that no class or package has this qualified name.
    pub(super) fn missing(&self, span: &Span, kind: &str, name: &str) -> Reported {
        let lacks = format!("Mote's library lacks the {kind} `{name}`");
        if is_card_api(name) {
            self.errors.report(span, lacks)
        } else if is_java_se(name) {
            self.errors.advise(
                span,
                lacks,
                "a card has little of Java's library: see `javacard.framework`",
            )
        } else {
            let help = "if it is the app's own, add its source to the build";
            self.errors.advise(span, format!("cannot find the {kind} `{name}`"), help)
        }
    }
}
