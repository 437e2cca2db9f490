"""Which C++ types can be reflected, and which of those Blueprints can see."""

from .model import Delegate, Enum, Header, Marked, Record
from .tokens import before, split_commas

BLUEPRINT_TYPES = {
    *("bool", "uint8", "int32", "int64", "float", "double", "FString", "FName", "FText"),
    *("FVector", "FVector3f", "FQuat", "FRotator", "FTransform", "FColor", "FLinearColor"),
    *("FGuid", "FFrameRate", "FSoftObjectPath"),
}
NATIVE_TYPES = {"int8", "int16", "uint16", "uint32", "uint64"}
CONTAINERS = {"TArray", "TSet", "TMap"}
REFERENCES = {"TObjectPtr", "TWeakObjectPtr", "TSoftObjectPtr", "TSoftClassPtr", "TSubclassOf"}
INTRINSIC_CLASSES = {"UObject", "UClass", "UPackage", "UScriptStruct"}


class Index:
    """Every reflected type in sight, by name."""

    def __init__(self, headers: list[Header]) -> None:
        self.types: dict[str, Marked] = {item.name: item for h in headers for item in h.types}

    def lineage(self, name: str | None) -> list[Record]:
        """A record, then its bases."""
        records: list[Record] = []
        while isinstance(record := self.types.get(name or ""), Record) and record not in records:
            records.append(record)
            name = record.base
        return records

    def is_class(self, name: str) -> bool:
        return name in INTRINSIC_CLASSES or any(record.is_class for record in self.lineage(name))

    def fault(self, type_words: list[str], *, exposed: bool, nested: bool = False) -> str | None:
        """Why this type cannot be used, if it cannot."""
        words = [w for w in type_words if w not in ("const", "&", "class", "struct", "mutable")]
        name = words[0]
        arguments = split_commas(words[len(before(words, "<")) + 1 : -1])
        if name in CONTAINERS:
            faults = (self.fault(inner, exposed=exposed, nested=True) for inner in arguments)
            return "containers cannot nest" if nested else next(filter(None, faults), None)
        if name in REFERENCES or words[-1] == "*":
            target = arguments[0][0] if arguments else name
            return None if self.is_class(target) else f"{target} is not a reflected class"
        if name == "TEnumAsByte":
            wrapped = arguments[0][0]
            is_enum = isinstance(self.types.get(wrapped), Enum)
            return None if is_enum else f"{wrapped} is not a reflected enum"
        return self.value_fault(name, exposed=exposed)

    def value_fault(self, name: str, *, exposed: bool) -> str | None:
        declared = self.types.get(name)
        if name in BLUEPRINT_TYPES or isinstance(declared, Delegate):
            return None
        if isinstance(declared, Enum):
            if not declared.is_scoped:
                return f"{name} needs TEnumAsByte"
            visible = declared.underlying == "uint8"
        elif isinstance(declared, Record) and not declared.is_class:
            marks = ("BlueprintType", "BlueprintInternalUseOnly")
            visible = any(record.has(*marks) for record in self.lineage(name))
        elif name in NATIVE_TYPES:
            visible = False
        else:
            return f"{name} is not a reflected value type"
        return f"{name} is not supported by Blueprints" if exposed and not visible else None
