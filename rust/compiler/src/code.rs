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
    UnknownFileType => "Use a .gltf, .glb, .fbx, .bvh or .clip.json file.",
    CorruptFile => "Export or copy the file again.",
    MissingBuffer => "Put the .bin file beside the .gltf, or export as .glb.",
    UnsupportedFeature => "Export the file without that feature.",
    HierarchyCycle => "Give each node one parent, and export again.",
    InvalidKey => "Mend the key in the tool that made the file, and export again.",
    NoBones => "Export the skeleton with the animation.",
    DuplicateBoneName => "Rename one of the bones, or name it by its path, as in `arm_l/hand`.",
    ShearDropped => "Scale the parent equally on all axes, or do not rotate its child.",
    LimitExceeded => "Split or shorten the input.",

    // Source documents
    NotADocument => "Use a name such as `walk.clip.json`.",
    SignatureMismatch => "Undo the change, or delete the `signature` line to accept the bones as they are.",
    NothingToRemove => "`poseplan inspect` lists what a document holds.",

    // Unreal's assets
    InvalidAsset => "Mend the asset in Unreal, or import it again.",
    AssetMoved => "It still plays. Change the text to the new name.",
    RateScaleIgnored => "Give the asset a positive Rate Scale, and set `rate` where it is played.",
    InternalError => "Report it, with the plan and its assets.",

    // Plans and scenarios
    Syntax => "Mend the text at this place.",
    UnsupportedFormat => "Use a later version of PosePlan.",
    UnknownKey => "Remove the key, or mend its spelling.",
    MissingKey => "Add the key.",
    TypeMismatch => "Give a value of the type asked for.",
    InvalidValue => "Give one of the values asked for.",
    InvalidExpression => "Use numbers, parameters, arithmetic, comparisons, `and`, `or`, `not`, and the functions in the plan reference.",
    DuplicateName => "Give each one a name of its own.",
    UnknownBone => "`poseplan inspect` lists a file's bones.",
    UnknownClip => "`poseplan inspect` lists a file's clips, and `[clips]` declares a plan's.",
    UnknownParameter => "Declare it under `[params]`.",
    UnknownMask => "Declare it under `[masks]`.",
    UnknownLayer => "Use the name of one of the plan's `[[layers]]`.",
    UnknownSlot => "Use a name that one of the plan's layers gives as `{ slot = \"...\" }`.",
    UnknownTrack => "Name the track with `track` in an earlier `play`.",
    AmbiguousClip => "Choose one of the file's clips by its name or its index.",
    AssetUnavailable => "Export the plan's assets with Unreal's `-run=PosePlanExport`, and give that folder to `--assets`.",
    AdditiveMismatch => "Make the clip's `additive` agree with the layer's `stage`, or give the layer an `on_mismatch`.",
    InvalidChain => "Choose a tip that has a parent and a grandparent.",
    NotATracksLayer => "Play on a layer whose source is `{ tracks = N }`.",
    CommandQueueFull => "Spread the commands over more frames.",
    ScriptsFull => "Clear a bone first, or raise the plan's `scripted`.",
    ChainTooShort => "Choose a tip that has a parent and a grandparent.",

    // Testing scenarios
    ExpectationFailed => "Look at that frame with `poseplan explain`, then mend the plan or the expectation.",
    NoScenarios => "Name each file `NAME.scenario.toml`, or give its path.",

    // Graphs
    NothingBeneath => "Give the node a source, such as `clip`, beside it.",
    UnknownCurve => "Use a curve that one of the plan's clips has, or list it in `curves`.",
    UnknownState => "Use the name of one of this machine's states or aliases.",
    UnreachableState => "Add a transition to it, or remove it.",
    UnknownMirror => "Declare it under `[mirrors]`.",
    AsymmetricRig => "Export a symmetrical rest pose, or list the pairs in the mirror's `bones`.",
    MissingMarker => "Give the clips of a sync group the same markers, or none.",
    CoincidentSamples => "Move or remove one of them.",
    MissingClip => "Declare a clip of that name under `[clips]`, in a plan that includes the sub-plan.",
    PlanCycle => "Take the sub-plan out of the plan that it includes.",

    // Motion matching
    UnknownDatabase => "Declare it under `[databases]`.",
    UnknownSchema => "Declare it under `[schemas]`.",
    UnknownTag => "Give one of the database's `clips` that tag.",

    // Montages
    UnknownMontage => "Declare it under `[montages]`, or name one of the plan's clips.",
    UnknownSection => "Use the name of one of the montage's `sections`.",
    UnknownWarp => "Use a name that one of the plan's montages has among its `warps`.",

    // Pairing clips with skeletons
    NoCommonBones => "Use a clip that was made for this skeleton.",
    AmbiguousBoneName => "Give the bones names of their own, or the same paths in both files.",
    HierarchyMismatch => "Use a clip that was made for this skeleton.",
    RestPoseMismatch => "Use a clip that was made for this skeleton.",
    HierarchyOnly => "Export the clip with its skin or bind pose to have its rest pose checked.",
    BonesOnlyInTarget => "If they should move, spell them alike in both files.",
    BonesOnlyInSource => "If they should move, spell them alike in both files.",
    RestPoseUnavailable => "Export the clip with its skin or bind pose, or drop `require_rest_pose`.",
    VirtualBoneMismatch => "Give the virtual bone the same source and target in both documents.",
    UnsupportedRootPolicy => "Use the root policy `animated`, `root_motion` or `locked`.",
    RetargetProfileMissing => "Draft a profile with `poseplan profile`, review it, and name it as the clip's `retarget`.",
    MatchedByName => "If that is not what you meant, give both files the same hierarchy.",
    ExactEncoding => "It plays correctly, but slower. For speed, use linear keys or a looser `tolerance`.",

    // What animators trip on
    LoopSeam => "Make the last frame repeat the first, or do not loop the clip.",
    SuspectUnitScale => "Check the units that the file was exported in. PosePlan works in centimetres.",
    SuspectAdditiveBase => "Set `base` to the pose that the clip was animated on, such as `first_frame`.",
    NoRootMotion => "Name the bone that travels, as in `root_motion = { from = \"Hips\" }`, or do not ask for root motion.",

    // Retargeting
    RetargetProfileMismatch => "Use the profile for these two skeletons, or draft one with `poseplan profile`.",
    RetargetPoseInvalid => "Mend `[body]`, `reference` or `pose` in the profile, so that the character stands upright.",
    RetargetNoContacts => "That is right for a fall or a climb. Otherwise raise `contact_height` or `contact_speed` in the profile.",
    RetargetQualityMissed => "Look at it with `poseplan retarget --picture`, then mend the profile or its `[quality]`.",

    // Recordings and the viewer
    CorruptRecording => "Copy the file again, or record again.",
    RecordedPlanNeeded => "Name the plan or artifact with `--plan`, as it was when the recording was made.",
    ReplayInexact => "Declare the clips in the plan, and play the recording with the PosePlan that made it.",
    PortUnavailable => "Choose another `--port`, or leave it out to take a free one.",

    // Cooked files
    WrongTargetOrCorruptArtifact => "Cook the plan again.",
    BonesNotCooked => "Cook the clip out of a plan whose `[targets]` keep those bones.",
    SourceNotFound => "Name the plan or animation file with `--source`.",
    SourceChanged => "Cook it again, or verify against the source that it was cooked from.",
    ArtifactMismatch => "Cook it again, without the cache.",
    WouldOverwriteSource => "Write to another name, such as `hero.cooked`.",
    FileUnwritable => "Check that the folder exists and that you may write to it.",
}

impl Code {
    /// The code that is printed as `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }
}

impl std::fmt::Display for Code {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name())
    }
}
