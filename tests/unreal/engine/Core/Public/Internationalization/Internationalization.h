#pragma once

#include "Internationalization/Text.h"

// [KAWAII KawaiiPhysicsWindPresetDataAsset.cpp]
#define NSLOCTEXT(Namespace, Key, Literal) ((void)sizeof(Namespace Key), FText::FromString(TEXT(Literal)))
#define LOCTEXT(Key, Literal) NSLOCTEXT(LOCTEXT_NAMESPACE, Key, Literal)
