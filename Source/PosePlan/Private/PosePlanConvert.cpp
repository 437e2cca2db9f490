#include "PosePlanConvert.h"

#include "Animation/AnimSequenceBase.h"
#include "Animation/AnimTypes.h"
#include "Containers/StringConv.h"

TArray<uint8> PosePlan::ToUtf8(const FString& Text)
{
	const auto Converted = StringCast<UTF8CHAR>(*Text, Text.Len());
	return TArray<uint8>(reinterpret_cast<const uint8*>(Converted.Get()), Converted.Length());
}

FString PosePlan::ToText(rust::Slice<const uint8> Utf8)
{
	if (Utf8.empty())
	{
		return FString();
	}
	const auto Converted = StringCast<TCHAR>(reinterpret_cast<const UTF8CHAR*>(Utf8.data()), static_cast<int32>(Utf8.size()));
	return FString::ConstructFromPtrSize(Converted.Get(), Converted.Length());
}

FString PosePlan::ToText(const rust::Vec<uint8>& Utf8)
{
	return ToText(rust::Slice<const uint8>(Utf8.data(), Utf8.size()));
}

FName PosePlan::ToName(const FString& Text)
{
	return FName(*Text.Left(NAME_SIZE - 1));
}

poseplan::Additive PosePlan::GetAdditiveKind(const UAnimSequenceBase& Asset)
{
	if (!Asset.IsValidAdditive())
	{
		return poseplan::Additive::No;
	}
	return Asset.GetAdditiveAnimType() == AAT_RotationOffsetMeshSpace ? poseplan::Additive::Mesh : poseplan::Additive::Local;
}

poseplan::Space PosePlan::ToSpace(EPosePlanSpace Space)
{
	switch (Space)
	{
	case EPosePlanSpace::World:
		return poseplan::Space::World;
	case EPosePlanSpace::Local:
		return poseplan::Space::Local;
	default:
		return poseplan::Space::Component;
	}
}
