"""The rules by which Unreal's header tool refuses a header."""

from collections import Counter
from collections.abc import Iterator

from .model import Delegate, Function, Header, Marked, Property, Record, Variable
from .specifiers import BLUEPRINT_ACCESS, BLUEPRINT_CALL, EDITABLE, KNOWN
from .tokens import before
from .type_rules import Index

Problems = Iterator[tuple[int, str]]

MOVE_ONLY = {"TUniquePtr", "TPimplPtr", "TUniqueFunction", "TFuture", "FCriticalSection", "Box", "atomic"}
ALLOWED_CONDITION = {"UPROPERTY": "WITH_EDITORONLY_DATA", "UFUNCTION": "WITH_EDITOR"}


def check(headers: list[Header], engine: list[Header]) -> list[str]:
    """Every problem in `headers`, which may use the types of `engine`."""
    everything = [*engine, *headers]
    index = Index(everything)
    file_names = Counter(header.path.name.lower() for header in everything)
    type_names = Counter(engine_name(item) for header in everything for item in header.types)

    def problems(header: Header) -> Problems:
        if header.is_reflected and file_names[header.path.name.lower()] > 1:
            yield 1, "another header has the same name"
        for item in header.types:
            if type_names[engine_name(item)] > 1:
                yield item.macro.line, f"{item.name} shares its name, prefix apart, with another type"
        yield from header_problems(header, index)

    return [f"{h.path}:{line}: {text}" for h in headers for line, text in sorted(set(problems(h)))]


def engine_name(item: Marked) -> str:
    return (item.name[1:] if isinstance(item, Record) else item.name).lower()


def header_problems(header: Header, index: Index) -> Problems:
    if header.is_reflected and [i.text for i in header.includes[-1:]] != [header.generated_name]:
        yield 1, f"the last include must be {header.generated_name}"
    for macro in header.stray_macros:
        yield macro.line, f"{macro.text} is outside any UCLASS or USTRUCT"
    for item in header.types:
        yield from about(item, macro_faults(item))
    for enum in header.enums:
        if enum.has("BlueprintType") and enum.is_scoped and enum.underlying != "uint8":
            yield enum.macro.line, f"{enum.name}: a BlueprintType enum must be based on uint8"
    for delegate in header.delegates:
        yield from about(delegate, parameter_faults(delegate.parameters, index, exposed=False))
    for record in header.records:
        yield from about(record, record_faults(record, header, index))
        for member in record.properties:
            yield from about(member, macro_faults(member))
            yield from about(member, property_faults(member, record, index))
        for function in record.functions:
            yield from about(function, macro_faults(function))
            yield from about(function, function_faults(function, record, index))


def about(item: Marked, faults: Iterator[str]) -> Problems:
    return ((item.macro.line, f"{item.name}: {fault}") for fault in faults)


def macro_faults(item: Marked) -> Iterator[str]:
    known = {name.lower() for name in KNOWN.get(item.macro.text, ())}
    for name in item.specifiers:
        if name not in known and not name.startswith("meta."):
            yield f"unknown specifier {name}"
    for condition in item.macro.conditions:
        if condition != ALLOWED_CONDITION.get(item.macro.text):
            yield f"{item.macro.text} cannot be inside #if {condition}"


def record_faults(record: Record, header: Header, index: Index) -> Iterator[str]:
    if record.body_line is None:
        yield "GENERATED_BODY is missing"
    is_actor = any(ancestor.name == "AActor" for ancestor in index.lineage(record.name))
    prefix = "A" if is_actor else "U" if record.is_class else "F"
    if not record.name.startswith(prefix):
        yield f"the name must start with {prefix}"
    if record.is_class:
        if not index.is_class(record.base or ""):
            yield "a UCLASS must derive from a reflected class"
        if record.is_exported and record.has("MinimalAPI"):
            yield "an exported class cannot be MinimalAPI"
        return
    if record.base and not index.lineage(record.base):
        yield f"the base {record.base} is not a USTRUCT"
    if record.functions:
        yield "a USTRUCT cannot have a UFUNCTION"
    if record.name not in header.uncopyable and not is_copyable(record):
        yield "a USTRUCT must be copyable, or its traits must say WithCopy = false"


def is_copyable(record: Record) -> bool:
    for member in record.plain_members:
        if "operator = ( const" in " ".join(member):
            return "delete" not in member[-1:]
    fields = (before(member, "=", "{") for member in record.plain_members)
    return not any(MOVE_ONLY & set(words) for words in fields if not is_method(words))


def is_method(words: list[str]) -> bool:
    head = before(words, "(")
    return head != words and head.count("<") == head.count(">")


def property_faults(member: Property, record: Record, index: Index) -> Iterator[str]:
    exposed = member.has(*BLUEPRINT_ACCESS)
    if (exposed or member.has(*EDITABLE, "BlueprintAssignable")) and not member.has("Category"):
        yield "an exposed property needs a Category"
    for rivals in (EDITABLE, BLUEPRINT_ACCESS):
        if sum(member.has(name) for name in rivals) > 1:
            yield f"only one of {', '.join(rivals)} can be given"
    if exposed and member.access == "private" and not member.has("meta.AllowPrivateAccess"):
        yield "a private property cannot be exposed to Blueprints"
    if exposed and not record.is_class and "WITH_EDITORONLY_DATA" in member.macro.conditions:
        yield "an editor-only member of a struct cannot be exposed to Blueprints"
    if "*" in member.type:
        yield "a property holds a TObjectPtr, not a raw pointer"
    if fault := index.fault(member.type, exposed=exposed):
        yield fault
    if member.name.lower() in property_names(record.base, index):
        yield "it shadows a property of a base"
    if member.has("BlueprintAssignable"):
        delegate = index.types.get(member.type[0])
        if isinstance(delegate, Delegate):
            yield from parameter_faults(delegate.parameters, index, exposed=True)
        else:
            yield "only a dynamic multicast delegate is BlueprintAssignable"


def function_faults(function: Function, record: Record, index: Index) -> Iterator[str]:
    exposed = function.has(*BLUEPRINT_CALL)
    if exposed and not function.has("Category"):
        yield "a Blueprint function needs a Category"
    peers = (peer for owner in index.lineage(record.name) for peer in owner.functions)
    if sum(peer.name.lower() == function.name.lower() for peer in peers) > 1:
        yield "a UFUNCTION cannot be overloaded or declared again"
    has_output = any("&" in p.type and "const" not in p.type for p in function.parameters)
    if function.result != ["void"]:
        yield from parameter_faults([Variable("the result", function.result)], index, exposed=exposed)
    elif function.has("BlueprintPure") and not has_output:
        yield "a BlueprintPure function must give something back"
    yield from parameter_faults(function.parameters, index, exposed=exposed)
    for parameter in function.parameters:
        if not function.is_static and parameter.name.lower() in property_names(record.name, index):
            yield f"the parameter {parameter.name} shadows a property"


def parameter_faults(parameters: list[Variable], index: Index, *, exposed: bool) -> Iterator[str]:
    for parameter in parameters:
        if not parameter.type:
            yield "every parameter needs a name"
        elif "TObjectPtr" in parameter.type:
            yield f"{parameter.name} must be a raw pointer, not a TObjectPtr"
        elif fault := index.fault(parameter.type, exposed=exposed):
            yield f"{parameter.name}: {fault}"


def property_names(name: str | None, index: Index) -> set[str]:
    return {member.name.lower() for owner in index.lineage(name) for member in owner.properties}
