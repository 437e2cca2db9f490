#include "HAL/UnrealMemory.h"
#include "Modules/ModuleInterface.h"
#include "Modules/ModuleManager.h"
#include "PosePlanBridge.h"
#include "PosePlanLateClips.h"
#include "PosePlanLog.h"

DEFINE_LOG_CATEGORY(LogPosePlan);

// Rust's global allocator. It is fixed at link time, so no allocation can come before it.
extern "C" void* poseplan_host_allocate(size_t Size, size_t Alignment)
{
	return FMemory::Malloc(Size, static_cast<uint32>(Alignment));
}

extern "C" void* poseplan_host_reallocate(void* Memory, size_t Size, size_t Alignment)
{
	return FMemory::Realloc(Memory, Size, static_cast<uint32>(Alignment));
}

extern "C" void poseplan_host_free(void* Memory)
{
	FMemory::Free(Memory);
}

const poseplan::Library& PosePlan::GetLibrary()
{
	static const rust::Box<poseplan::Library> Library = poseplan::new_library();
	return *Library;
}

class FPosePlanModule : public IModuleInterface
{
public:
	virtual void ShutdownModule() override { FPosePlanLateClips::Get().Shutdown(); }
};

IMPLEMENT_MODULE(FPosePlanModule, PosePlan)
