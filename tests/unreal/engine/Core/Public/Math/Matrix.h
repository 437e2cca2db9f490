#pragma once

// [unconfirmed] It transforms row vectors, so its translation is the last row.
struct alignas(16) FMatrix44f
{
	float M[4][4];
};
