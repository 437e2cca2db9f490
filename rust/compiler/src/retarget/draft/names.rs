//! What a bone's name says, in the spelling of Unreal, Mixamo, Rigify, MotionBuilder and others like them.

/// Bones with these words steer or decorate the body, and are no part of it.
const NOT_BODY: &[&str] = &[
    "ik", "fk", "mch", "org", "control", "ctrl", "pole", "target", "twist", "roll", "end", "leaf", "nub",
    "tweak",
];
const FILLERS: &[&str] = &["def", "mixamorig", "bip", "character", "f", "b", "jnt", "bone"];

#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    /// 0 for left, 1 for right.
    pub side: Option<usize>,
    /// In lower case, without namespace, side, numbers or separators: `upperarm` for `DEF-upper_arm.L`.
    pub stem: String,
    /// The last number in it.
    pub number: Option<u32>,
    pub is_body: bool,
}

impl Name {
    pub fn new(name: &str) -> Self {
        let mut parsed = Self { side: None, stem: String::new(), number: None, is_body: true };
        for word in words(name.rsplit([':', '|']).next().unwrap_or(name)) {
            match word.as_str() {
                "l" | "left" => parsed.side = Some(0),
                "r" | "right" => parsed.side = Some(1),
                word if FILLERS.contains(&word) => {}
                word if word.starts_with(|first: char| first.is_ascii_digit()) => {
                    parsed.number = word.parse().ok()
                }
                word => {
                    // Some exporters write `Lefthand`.
                    let glued = |(side, name)| Some((Some(side), word.strip_prefix::<&str>(name)?));
                    let (side, word) = ["left", "right"]
                        .into_iter()
                        .enumerate()
                        .find_map(glued)
                        .unwrap_or((parsed.side, word));
                    parsed.side = side;
                    parsed.is_body &= !NOT_BODY.contains(&word);
                    parsed.stem += word;
                }
            }
        }
        parsed
    }

    pub fn is(&self, side: Option<usize>, stems: &[&str]) -> bool {
        self.is_body && self.side == side && stems.contains(&self.stem.as_str())
    }
}

/// Splits at separators, at digits, and where a capital starts a word: `LHipJoint` is `l`, `hip`, `joint`.
pub fn words(name: &str) -> Vec<String> {
    let characters: Vec<char> = name.chars().collect();
    let mut spaced = String::new();
    for (index, &character) in characters.iter().enumerate() {
        let before = index.checked_sub(1).map_or(' ', |before| characters[before]);
        let is_before_small = characters.get(index + 1).is_some_and(|next| next.is_lowercase());
        let starts_word = character.is_uppercase() && (before.is_lowercase() || is_before_small);
        if starts_word || character.is_ascii_digit() != before.is_ascii_digit() {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphanumeric() { character } else { ' ' });
    }
    spaced.to_lowercase().split_whitespace().map(str::to_owned).collect()
}
