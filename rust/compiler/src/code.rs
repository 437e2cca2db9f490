//! The stable code of every problem, with its remedy.

macro_rules! codes {
    ($($name:ident => $remedy:literal,)*) => {
        /// What kind of problem this is. Names never change, so scripts may match on them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = $remedy] $name,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The code as it is printed.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }

            /// What usually mends it.
            pub fn remedy(self) -> &'static str {
                match self {
                    $(Self::$name => $remedy,)*
                }
            }
        }
    };
}

codes! {
    // Animation files
    FileUnreadable => "Check the path. A path in a plan or scenario is relative to that file.",
    UnknownFileType => "Use a .gltf, .glb, .fbx or .bvh file.",
    CorruptFile => "Export or copy the file again.",
    MissingBuffer => "Put the .bin file beside the .gltf, or export as .glb.",
    UnsupportedFeature => "Export the file without that feature.",
    HierarchyCycle => "Give each node one parent, and export again.",
    InvalidKey => "Mend the key in the tool that made the file, and export again.",
    NoBones => "Export the skeleton with the animation.",
    DuplicateBoneName => "Rename one of the bones, or name it by its path, as in `arm_l/hand`.",
    ShearDropped => "Scale the parent equally on all axes, or do not rotate its child.",
    LimitExceeded => "Split or shorten the input.",

    // Plans and scenarios
    Syntax => "Mend the TOML at this place.",
}

impl std::fmt::Display for Code {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name())
    }
}
