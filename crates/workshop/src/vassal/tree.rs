//! A module's build file, as a tree of bounded size.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

const MOST_ELEMENTS: usize = 500_000;
const DEEPEST: usize = 100;

/// One component of a module. Its tag is the name of a Java class.
#[derive(Default)]
pub struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub text: String,
    pub children: Vec<Element>,
}

/// A build file's text, in the encoding that it declares.
fn decode(bytes: &[u8]) -> Result<String, String> {
    let start = String::from_utf8_lossy(bytes.get(..100).unwrap_or(bytes));
    let declared = match Reader::from_str(&start).read_event() {
        Ok(Event::Decl(declaration)) => declaration
            .encoding()
            .and_then(|label| encoding_rs::Encoding::for_label(label.ok()?.as_bytes())),
        _ => None,
    };
    match declared.unwrap_or(encoding_rs::UTF_8).decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, encoding, true) => Err(format!("its build file is not {} text", encoding.name())),
    }
}

fn malformed(why: impl std::fmt::Display) -> String {
    format!("its build file is not well-formed XML ({:.200})", why.to_string())
}

impl Element {
    fn opened_by(start: &BytesStart<'_>) -> Result<Self, String> {
        let mut element = Self { tag: start.name().0.to_owned(), ..Self::default() };
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(malformed)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)?;
            element.attributes.push((attribute.key.0.to_owned(), value.into_owned()));
        }
        Ok(element)
    }

    /// No entity that a file declares is expanded.
    pub(super) fn read(bytes: &[u8]) -> Result<Self, String> {
        let text = decode(bytes)?;
        let (mut reader, mut open, mut count) = (Reader::from_str(&text), Vec::<Self>::new(), 0);
        reader.config_mut().expand_empty_elements = true;
        loop {
            match (reader.read_event().map_err(malformed)?, open.last_mut()) {
                (Event::Start(start), _) => {
                    open.push(Self::opened_by(&start)?);
                    count += 1;
                }
                (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                    (Some(done), Some(parent)) => parent.children.push(done),
                    (done, _) => return done.ok_or_else(|| malformed("it starts with an end")),
                },
                (Event::Text(words), Some(inner)) => inner.text += &words.xml10_content(),
                (Event::CData(words), Some(inner)) => inner.text += &words.xml10_content(),
                (Event::GeneralRef(name), Some(inner)) => {
                    inner.text +=
                        &quick_xml::escape::unescape(&format!("&{};", name.xml10_content()))
                            .map_err(malformed)?
                }
                (Event::Eof, _) => return Err("its build file is cut short".to_owned()),
                _ => {}
            }
            if count > MOST_ELEMENTS || open.len() > DEEPEST {
                return Err(
                    "its build file has more parts, or deeper ones, than any module has".to_owned()
                );
            }
        }
    }

    /// `DrawPile`, for `VASSAL.build.module.map.DrawPile`.
    pub fn class(&self) -> &str {
        self.tag.rsplit('.').next().unwrap_or_default()
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.attribute(name)?.trim().parse().ok().filter(|number: &f64| number.abs() < 1e6)
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.attribute(name).map(|text| text.eq_ignore_ascii_case("true"))
    }

    pub fn starts(&self, name: &str, letter: char) -> bool {
        self.attribute(name).is_some_and(|text| text.starts_with(letter))
    }

    /// Everything under it, in the order of the file.
    pub fn within(&self) -> Vec<&Self> {
        self.children.iter().flat_map(|child| [child].into_iter().chain(child.within())).collect()
    }

    /// What is under it and passes a test, but for what lies within one that does.
    pub fn outermost(&self, test: &dyn Fn(&Self) -> bool) -> Vec<&Self> {
        self.children
            .iter()
            .flat_map(|child| if test(child) { vec![child] } else { child.outermost(test) })
            .collect()
    }
}
