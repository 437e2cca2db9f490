"""Each rule fires on a header that breaks it, and on nothing else."""

import unittest
from pathlib import Path

from .model import HeaderError
from .rules import check
from .scan import scan

ENGINE = scan(
    Path("Actor.h"),
    """
    #include "Actor.generated.h"
    UCLASS() class AActor : public UObject { GENERATED_BODY() UPROPERTY() float Age; };
    USTRUCT() struct FHidden { GENERATED_BODY() };
    USTRUCT(BlueprintType) struct FShown { GENERATED_BODY() };
    UENUM() enum class EWide : uint32 { A };
    UENUM() namespace EOld { enum Type : int { A }; }
    """,
)
INCLUDE = '#include "Thing.generated.h"\n'
READABLE = 'UPROPERTY(BlueprintReadOnly, Category = "A")'
CALLABLE = 'UFUNCTION(BlueprintCallable, Category = "A")'


def in_class(members: str) -> str:
    return f"{INCLUDE}UCLASS() class AThing : public AActor {{ GENERATED_BODY() public:\n{members}\n}};"


def in_struct(members: str) -> str:
    return f"{INCLUDE}USTRUCT() struct FThing {{ GENERATED_BODY()\n{members}\n}};"


def problems(text: str, name: str = "Thing.h") -> list[str]:
    return check([scan(Path(name), text)], [ENGINE])


BROKEN = [
    ("last include", in_class("").replace(INCLUDE, INCLUDE + '#include "Other.h"\n')),
    ("last include", in_class("").replace("Thing.generated", "Other.generated")),
    ("last include", in_class("").replace(INCLUDE, "")),
    ("GENERATED_BODY is missing", in_class("").replace("GENERATED_BODY()", "")),
    ("outside any UCLASS", "struct FPlain { UPROPERTY() int32 A; };"),
    ("property needs a Category", in_class("UPROPERTY(EditAnywhere) int32 A;")),
    ("function needs a Category", in_class("UFUNCTION(BlueprintCallable) void Go();")),
    ("UPROPERTY cannot be inside", in_class("#if UE_VERSION_OLDER_THAN(5, 6, 0)\nUPROPERTY() int32 A;\n#endif")),
    ("UPROPERTY cannot be inside", in_class("#if WITH_EDITOR\nUPROPERTY() int32 A;\n#endif")),
    ("UPROPERTY cannot be inside", in_class("#if WITH_EDITORONLY_DATA\n#else\nUPROPERTY() int32 A;\n#endif")),
    ("UFUNCTION cannot be inside", in_class("#ifdef NEW\nUFUNCTION() void Go();\n#endif")),
    ("UENUM cannot be inside", f"{INCLUDE}#if NEW\nUENUM() enum class EThing : uint8 {{ A }};\n#endif"),
    ("start with A", in_class("").replace("AThing", "UThing")),
    ("start with U", in_class("").replace("AActor", "UObject")),
    ("start with F", in_struct("").replace("FThing", "Thing")),
    ("derive from a reflected class", in_class("").replace("AThing : public AActor", "UThing : public FPlain")),
    ("is not a USTRUCT", in_struct("").replace("FThing", "FThing : FPlain")),
    ("cannot be MinimalAPI", in_class("").replace("UCLASS() class", "UCLASS(MinimalAPI) class MY_API")),
    ("uint64 is not supported", in_class(f"{READABLE} uint64 A;")),
    ("uint16 is not supported", in_class(f"{READABLE} TMap<FName, uint16> A;")),
    ("uint32 is not supported", in_class(f"{CALLABLE} uint32 Go();")),
    ("FHidden is not supported", in_class(f"{CALLABLE} void Go(const FHidden& A);")),
    ("EWide is not supported", in_class(f"{READABLE} EWide A;")),
    ("based on uint8", f"{INCLUDE}UENUM(BlueprintType) enum class EThing {{ A }};"),
    ("needs TEnumAsByte", in_class("UPROPERTY() EOld::Type A;")),
    ("not a reflected enum", in_class("UPROPERTY() TEnumAsByte<EPlain> A;")),
    ("not a reflected value type", in_class("UPROPERTY() TSharedPtr<FShown> A;")),
    ("not a reflected class", in_class("UFUNCTION() void Go(FShown* A);")),
    ("cannot nest", in_class("UPROPERTY() TArray<TArray<int32>> A;")),
    ("not a raw pointer", in_class("UPROPERTY() TArray<AActor*> A;")),
    ("not a TObjectPtr", in_class("UFUNCTION() void Go(TObjectPtr<AActor> A);")),
    ("needs a name", in_class("UFUNCTION() void Go(int32);")),
    ("private property", in_class('private: UPROPERTY(BlueprintReadWrite, Category = "A") int32 A;')),
    ("only one of", in_class('UPROPERTY(EditAnywhere, VisibleAnywhere, Category = "A") int32 A;')),
    ("editor-only member", in_struct(f"#if WITH_EDITORONLY_DATA\n{READABLE} int32 A;\n#endif")),
    ("overloaded", in_class("UFUNCTION() void Go(); UFUNCTION() void Go(int32 A);")),
    ("give something back", in_class('UFUNCTION(BlueprintPure, Category = "A") void Go(const FShown& A);')),
    ("parameter age shadows", in_class("UFUNCTION() void Go(float age = 1.f) {}")),
    ("shadows a property of a base", in_class("UPROPERTY() float Age;")),
    ("only a dynamic multicast", in_class('UPROPERTY(BlueprintAssignable, Category = "A") int32 A;')),
    (
        "uint32 is not supported",
        in_class(
            "DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FDone, uint32, Code);"
            'UPROPERTY(BlueprintAssignable, Category = "A") FDone A;'
        ),
    ),
    ("cannot have a UFUNCTION", in_struct("UFUNCTION() void Go();")),
    ("must be copyable", in_struct("TUniqueFunction<void()> Work;")),
    ("must be copyable", in_struct("FThing& operator=(const FThing&) = delete;")),
    ("unknown specifier editanywere", in_class("UPROPERTY(EditAnywere) int32 A;")),
    ("shares its name", in_struct("").replace("FThing", "FActor")),
]

SOUND = [
    "struct FPlain { int32 A; }; // UPROPERTY()",
    in_class('private: UPROPERTY(BlueprintReadOnly, Category = "A", meta = (AllowPrivateAccess)) int32 A;'),
    in_class(f"UPROPERTY() uint64 A = 0; {READABLE} TMap<FName, TObjectPtr<AActor>> B; UPROPERTY() uint8 C : 1;"),
    in_class("#if WITH_EDITORONLY_DATA // why\nUPROPERTY() TEnumAsByte<EOld::Type> A;\n#endif"),
    in_class(f"#if NEW\nvoid Plain() {{ Call(); }}\n#endif\n{CALLABLE} static FShown Go(UPARAM(ref) float& Age);"),
    in_struct("UPROPERTY(); int32 A; TUniquePtr<int32> Make();"),
    in_struct("FThing& operator=(const FThing&); TUniquePtr<int32> A;"),
    in_struct("TUniquePtr<int32> A;")
    + "template <> struct TStructOpsTypeTraits<FThing> { enum { WithCopy = false }; };",
]


class Rules(unittest.TestCase):
    def test_a_broken_rule_is_the_one_problem_reported(self) -> None:
        for message, text in BROKEN:
            with self.subTest(text):
                found = problems(text)
                self.assertEqual(len(found), 1, found)
                self.assertIn(message, found[0])

    def test_sound_headers_pass(self) -> None:
        for text in SOUND:
            with self.subTest(text):
                self.assertEqual(problems(text), [])

    def test_a_header_cannot_share_its_name_with_one_of_the_engine(self) -> None:
        found = problems('#include "actor.generated.h"', "actor.h")
        self.assertEqual(found, ["actor.h:1: another header has the same name"])

    def test_a_problem_names_its_line(self) -> None:
        found = problems(in_class("/* one\ntwo */\nUPROPERTY(EditAnywhere) int32 A;"))
        self.assertEqual(found, ["Thing.h:5: A: an exposed property needs a Category"])

    def test_a_header_that_cannot_be_read_is_named(self) -> None:
        for text in ("UCLASS() class UThing {", "UCLASS class UThing {};", "#endif", "USTRUCT() struct FThing;"):
            with self.subTest(text), self.assertRaisesRegex(HeaderError, "^Thing.h: "):
                problems(text)
