#pragma once

#include "CoreTypes.h"

// [unconfirmed]
#define MAX_uint8 ((uint8)0xff)
#define MAX_uint16 ((uint16)0xffff)
#define MAX_uint32 ((uint32)0xffffffff)
#define MAX_int32 ((int32)0x7fffffff)
#define MAX_flt (3.402823466e+38F)
