#include "ClipData.h"

#include "Animation/Skeleton.h"

namespace StandIn
{
const FBoneTrack* FClipData::FindTrack(FName Bone) const
{
	return Tracks.FindByPredicate([Bone](const FBoneTrack& Track) { return Track.Bone == Bone; });
}

FFloatCurve* FClipData::FindCurve(FName Name)
{
	return Curves.FloatCurves.FindByPredicate([Name](const FFloatCurve& Curve) { return Curve.GetName() == Name; });
}

FGuid FClipData::GenerateGuid() const
{
	uint64 Hash = 0xCBF29CE484222325;
	const auto MixBytes = [&Hash](const void* Bytes, SIZE_T Count)
	{
		for (SIZE_T Index = 0; Index < Count; ++Index)
		{
			Hash = (Hash ^ static_cast<const uint8*>(Bytes)[Index]) * 0x100000001B3;
		}
	};
	const auto Mix = [&MixBytes](const auto& Value) { MixBytes(&Value, sizeof(Value)); };
	const auto MixName = [&MixBytes](FName Name) { MixBytes(*Name.ToString(), Name.ToString().Len() * sizeof(TCHAR)); };
	Mix(Rate.AsDecimal());
	for (const FBoneTrack& Track : Tracks)
	{
		MixName(Track.Bone);
		for (const FTransform& Key : Track.Keys)
		{
			Mix(Key.GetRotation());
			Mix(Key.GetTranslation());
			Mix(Key.GetScale3D());
		}
	}
	for (const FFloatCurve& Curve : Curves.FloatCurves)
	{
		MixName(Curve.GetName());
		for (const FRichCurveKey& Key : Curve.FloatCurve.Keys)
		{
			const float Numbers[] = {Key.Time, Key.Value, Key.ArriveTangent, Key.LeaveTangent};
			Mix(Numbers);
			Mix(Key.InterpMode);
		}
	}
	return FGuid(static_cast<uint32>(Hash >> 32), static_cast<uint32>(Hash), Frames, Tracks.Num());
}

void FClipData::CloseBracket(bool)
{
	check(OpenBrackets > 0);
	--OpenBrackets;
}

bool FClipData::AddBoneCurve(FName BoneName, bool)
{
	checkf(bInitialized && Owner.GetSkeleton(), TEXT("Set the skeleton and call InitializeModel before adding tracks"));
	const FReferenceSkeleton& Bones = Owner.GetSkeleton()->GetReferenceSkeleton();
	const int32 Bone = Bones.FindBoneIndex(BoneName);
	if (Bone == INDEX_NONE || FindTrack(BoneName))
	{
		return false;
	}
	Tracks.Add({BoneName, {Bones.GetRefBonePose()[Bone]}});
	return true;
}

bool FClipData::SetBoneTrackKeys(FName BoneName, const TArray<FVector3f>& PositionalKeys, const TArray<FQuat4f>& RotationalKeys,
	const TArray<FVector3f>& ScalingKeys, bool)
{
	FBoneTrack* Track = const_cast<FBoneTrack*>(FindTrack(BoneName));
	const int32 Count = PositionalKeys.Num();
	if (!Track || Count == 0 || RotationalKeys.Num() != Count || ScalingKeys.Num() != Count)
	{
		return false;
	}
	Owner.MarkPackageDirty();
	Track->Keys.Reset();
	for (int32 Key = 0; Key < Count; ++Key)
	{
		Track->Keys.Emplace(FQuat(RotationalKeys[Key]).GetNormalized(), FVector(PositionalKeys[Key]), FVector(ScalingKeys[Key]));
	}
	return true;
}

bool FClipData::AddCurve(const FAnimationCurveIdentifier& CurveId, int32, bool)
{
	if (FindCurve(CurveId.CurveName))
	{
		return false;
	}
	Curves.FloatCurves.Add(MakeCurve(CurveId.CurveName, {}));
	return true;
}

bool FClipData::SetCurveKeys(const FAnimationCurveIdentifier& CurveId, const TArray<FRichCurveKey>& CurveKeys, bool)
{
	FFloatCurve* Curve = FindCurve(CurveId.CurveName);
	if (Curve)
	{
		Owner.MarkPackageDirty();
		Curve->FloatCurve.Keys = CurveKeys;
	}
	return Curve != nullptr;
}
}
