"""Writes each header's `.generated.h`, and one source file a module."""

from pathlib import Path

from .model import Header, Marked, Property, Record
from .tokens import before


def generate(module: str, headers: list[Header], out: Path) -> None:
    reflected = [header for header in headers if header.is_reflected]
    files = {header.generated_name: generated_header(module, header) for header in reflected}
    files[f"{module}.gen.cpp"] = generated_source(reflected)
    out.mkdir(parents=True, exist_ok=True)
    for stale in out.glob("*.generated.h"):
        if stale.name not in files:
            stale.unlink()
    for name, lines in files.items():
        text = "\n".join(["// Written by header_tool.", *lines, ""])
        # An unchanged file keeps its date, so that nothing is rebuilt for it.
        if not (out / name).exists() or (out / name).read_text() != text:
            (out / name).write_text(text)


def constructors(record: Record) -> list[list[str]]:
    """The parameters of each constructor that the record declares."""
    return [
        member[len(head) + 1 :]
        for member in record.plain_members
        if (head := before(member, "("))[-1:] == [record.name] and "~" not in head
    ]


def body(module: str, record: Record) -> str:
    api = "" if record.is_exported else f"{module.upper()}_API"
    if not record.is_class:
        base = f"using Super = {record.base}; " if record.base else ""
        return f"{base}static {api} UScriptStruct* StaticStruct();"
    text = f"STANDIN_CLASS_BODY({record.name}, {record.base}, {api if record.has('MinimalAPI') else ''})"
    if not constructors(record):
        text += f" using Super::Super; {record.name}() = default;"
    return f"{text} private:"


def generated_header(module: str, header: Header) -> list[str]:
    file_id = f"FID_{module}_{header.path.stem}"
    return [
        "#pragma once",
        '#include "UObject/ScriptMacros.h"',
        *(f"#define {file_id}_{record.body_line}_GENERATED_BODY {body(module, record)}" for record in header.records),
        "#undef CURRENT_FILE_ID",
        f"#define CURRENT_FILE_ID {file_id}",
    ]


def guarded(item: Marked, lines: list[str]) -> list[str]:
    conditions = item.macro.conditions
    return [*(f"#if {condition}" for condition in conditions), *lines, *["#endif"] * len(conditions)]


def instance(record: Record) -> str:
    untyped = "static_cast<UObject*>(StandInData)" if record.is_class else "StandInData"
    return f"static_cast<{record.name}*>({untyped})"


def property_entry(record: Record, member: Property) -> list[str]:
    value = f"{instance(record)}->{member.name}"
    walk = f"StandIn::SerializeValue(StandInAr, {value});"
    if member.is_bitfield:
        walk = f"bool bStandInCopy = {value}; StandInAr << bStandInCopy; {value} = bStandInCopy;"
    flags = (member.has("Transient"), "WITH_EDITORONLY_DATA" in member.macro.conditions)
    spelled = ", ".join(str(flag).lower() for flag in flags)
    return guarded(
        member, [f'{{"{member.name}", {spelled}, [](FArchive& StandInAr, void* StandInData) {{ {walk} }}}},']
    )


def construction(record: Record) -> str:
    declared = constructors(record)
    if not declared:
        return f"&StandIn::ConstructInherited<{record.name}>"
    argument = "StandInInitializer" if any("FObjectInitializer" in words for words in declared) else ""
    return (
        "[](void* StandInMemory, [[maybe_unused]] const FObjectInitializer& StandInInitializer) -> UObject* "
        f"{{ return new (StandInMemory) {record.name}({argument}); }}"
    )


def class_definition(record: Record, properties: list[str]) -> list[str]:
    name = record.name
    return [
        f"UClass* {name}::StaticClass() {{",
        "static UClass* const StandInClass = StandIn::FReflection::MakeClass(",
        f'{{"{name[1:]}", Super::StaticClass(), sizeof({name}), alignof({name}),',
        f"{str(record.has('Abstract')).lower()}, {construction(record)}, &AddReferencedObjects}}, {{",
        *properties,
        "}, {",
        *(line for function in record.functions for line in guarded(function, [f'"{function.name}",'])),
        "});",
        "return StandInClass; }",
        f"[[maybe_unused]] static UClass* const Registered{name} = {name}::StaticClass();",
    ]


def struct_definition(record: Record, properties: list[str]) -> list[str]:
    walk_base = f"StandIn::SerializeBase<Super>(StandInAr, *{instance(record)});"
    base = f'{{"None", false, false, [](FArchive& StandInAr, void* StandInData) {{ {walk_base} }}}},'
    return [
        f"UScriptStruct* {record.name}::StaticStruct() {{",
        "static UScriptStruct* const StandInStruct = StandIn::FReflection::MakeStruct(",
        f'"{record.name[1:]}", StandIn::StructReferencesOf<{record.name}>(), {{',
        *([base] if record.base else []),
        *properties,
        "});",
        "return StandInStruct; }",
    ]


def generated_source(headers: list[Header]) -> list[str]:
    lines = [f'#include "{header.path.resolve()}"' for header in headers]
    lines += ['#include "StandIn/Reflection.h"'] if headers else []
    for record in (record for header in headers for record in header.records):
        properties = [line for member in record.properties for line in property_entry(record, member)]
        define = class_definition if record.is_class else struct_definition
        lines += guarded(record, define(record, properties))
    return lines
