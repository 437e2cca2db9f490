#include "Animation/AnimSequence.h"
#include "Animation/BlendProfile.h"
#include "Animation/BlendSpace.h"
#include "Animation/Skeleton.h"
#include "UObject/UObjectGlobals.h"

int32 UBlendSpace::AddSample(UAnimSequence* AnimationSequence, const FVector& SampleValue)
{
	FBlendSample& Sample = SampleData.AddDefaulted_GetRef();
	Sample.Animation = AnimationSequence;
	Sample.SampleValue = SampleValue;
	return SampleData.Num() - 1;
}

UBlendProfile* USkeleton::CreateNewBlendProfile(const FName& InProfileName)
{
	UBlendProfile* Profile = NewObject<UBlendProfile>(this, InProfileName);
	Profile->OwningSkeleton = this;
	BlendProfiles.Add(Profile);
	return Profile;
}

float UBlendProfile::GetBoneBlendScale(const FName& InBoneName) const
{
	if (const float* Scale = Scales.Find(InBoneName))
	{
		return *Scale;
	}
	return Mode == EBlendProfileMode::BlendMask ? 0.0f : 1.0f;
}

void UBlendProfile::SetBoneBlendScale(int32 InBoneIdx, float InScale, bool bRecurse, bool bCreate)
{
	const FReferenceSkeleton& Bones = OwningSkeleton->GetReferenceSkeleton();
	if (bCreate || Scales.Contains(Bones.GetBoneName(InBoneIdx)))
	{
		Scales.Add(Bones.GetBoneName(InBoneIdx), InScale);
	}
	for (int32 Child = InBoneIdx + 1; bRecurse && Child < Bones.GetNum(); ++Child)
	{
		if (Bones.GetParentIndex(Child) == InBoneIdx)
		{
			SetBoneBlendScale(Child, InScale, bRecurse, bCreate);
		}
	}
}
