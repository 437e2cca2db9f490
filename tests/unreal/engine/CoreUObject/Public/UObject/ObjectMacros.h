#pragma once

#include "CoreMinimal.h"

class FObjectInitializer;
class FReferenceCollector;
class UClass;
class UObject;
class UPackage;
class UScriptStruct;

// [unconfirmed]
enum EObjectFlags : int32
{
	RF_NoFlags = 0,
	RF_Public = 0x1,
	RF_Standalone = 0x2,
	RF_Transactional = 0x8,
	RF_ClassDefaultObject = 0x10,
	RF_ArchetypeObject = 0x20,
	RF_Transient = 0x40,
	RF_NeedLoad = 0x400,
	RF_NeedPostLoad = 0x1000,
	RF_BeginDestroyed = 0x8000,
	RF_DefaultSubObject = 0x40000
};
ENUM_CLASS_FLAGS(EObjectFlags)

// [API EPackageFlags]
enum EPackageFlags
{
	PKG_ForDiffing = 0x20
};
// [unconfirmed]
enum ELoadFlags
{
	LOAD_None = 0,
	LOAD_NoWarn = 0x2,
	LOAD_Quiet = 0x2000
};

using ERenameFlags = uint32;
#define REN_None (0x0000)
#define REN_DoNotDirty (0x0004)
// [VRM4U VrmConvertModel.cpp]
#define REN_DontCreateRedirectors (0x0010)
#define REN_NonTransactional (0x0020)

// [VRM4U VrmAnimInstance.h]
#define UCLASS(...)
#define USTRUCT(...)
#define UENUM(...)
#define UPROPERTY(...)
#define UFUNCTION(...)
#define UMETA(...)
// [ALS AlsMath.h]
#define UPARAM(...)
// [ALS AlsAnimationInstance.cpp]
#define UE_INLINE_GENERATED_CPP_BY_NAME(Name) UE_STRINGIZE(Name.generated.h)
// [unconfirmed]
#define BODY_MACRO_COMBINE_INNER(A, B, C, D) A##B##C##D
#define BODY_MACRO_COMBINE(A, B, C, D) BODY_MACRO_COMBINE_INNER(A, B, C, D)
// [ALS AlsAnimationInstance.h]
#define GENERATED_BODY(...) BODY_MACRO_COMBINE(CURRENT_FILE_ID, _, __LINE__, _GENERATED_BODY);

/** What the header tool writes in every class. */
#define STANDIN_CLASS_BODY(Class, Base, Api) \
public: \
	using Super = Base; \
	using ThisClass = Class; \
	static Api UClass* StaticClass(); \
	Class(const Class&) = delete;
