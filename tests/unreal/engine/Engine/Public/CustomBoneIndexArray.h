#pragma once

#include "CoreMinimal.h"

// [API UMirrorDataTable]; that it is a TArray which takes no plain index is [unconfirmed]
template <class T, class BoneIndexType>
class TCustomBoneIndexArray : public TArray<T>
{
public:
	const T& operator[](int32 Index) const = delete;
};
