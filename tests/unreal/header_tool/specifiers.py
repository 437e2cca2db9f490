"""The specifiers that this tool accepts: fewer than the real one. Add one only if Epic documents it."""

EDITABLE = (
    "EditAnywhere",
    "EditDefaultsOnly",
    "EditInstanceOnly",
    "VisibleAnywhere",
    "VisibleDefaultsOnly",
    "VisibleInstanceOnly",
)
BLUEPRINT_ACCESS = ("BlueprintReadOnly", "BlueprintReadWrite")
BLUEPRINT_CALL = ("BlueprintCallable", "BlueprintPure")

KNOWN = {
    "UCLASS": (
        "Abstract",
        "Blueprintable",
        "BlueprintType",
        "ClassGroup",
        "CollapseCategories",
        "Config",
        "Const",
        "DefaultConfig",
        "DefaultToInstanced",
        "DisplayName",
        "EditInlineNew",
        "HideCategories",
        "HideDropdown",
        "MinimalAPI",
        "NotBlueprintable",
        "NotBlueprintType",
        "NotPlaceable",
        "Transient",
        "Within",
    ),
    "USTRUCT": ("BlueprintInternalUseOnly", "BlueprintType", "DisplayName"),
    "UENUM": ("BlueprintType",),
    "UPROPERTY": (
        *EDITABLE,
        *BLUEPRINT_ACCESS,
        "AdvancedDisplay",
        "AssetRegistrySearchable",
        "BlueprintAssignable",
        "Category",
        "Config",
        "DisplayName",
        "DuplicateTransient",
        "EditFixedSize",
        "Instanced",
        "NoClear",
        "NonTransactional",
        "ReplicatedUsing",
        "Transient",
    ),
    "UFUNCTION": (*BLUEPRINT_CALL, "CallInEditor", "Category", "DisplayName", "Exec"),
}
