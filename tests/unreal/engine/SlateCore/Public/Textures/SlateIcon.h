#pragma once

// [API FToolMenuSection/AddMenuEntry]
struct FSlateIcon
{
};
