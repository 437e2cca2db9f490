#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"
#include "Serialization/MemoryReader.h"
#include "Serialization/MemoryWriter.h"

// [unconfirmed]
enum ELifetimeCondition : int
{
	COND_None,
	COND_SimulatedOnly,
};

// [DOC replicate-actor-properties-in-unreal-engine]; its members are the stand-in's own
class FLifetimeProperty
{
public:
	ELifetimeCondition Condition = COND_None;
	void (*StandInSend)(UActorComponent& From, UActorComponent& To) = nullptr;
};

namespace StandIn
{
/** Through bytes, as over a network. */
template <typename T>
void SendStruct(T& From, T& To)
{
	static_assert(bool(TStructOpsTypeTraits<T>::WithNetSerializer), "The stand-in replicates only structs that serialize themselves");
	TArray<uint8> Packet;
	bool bSuccess = false;
	FMemoryWriter Writer(Packet);
	From.NetSerialize(Writer, nullptr, bSuccess);
	check(bSuccess);
	FMemoryReader Reader(Packet);
	To.NetSerialize(Reader, nullptr, bSuccess);
	check(bSuccess);
}
}

// [DOC replicate-actor-properties-in-unreal-engine] The stand-in takes the property's notify function to be OnRep_ and its name.
#define DOREPLIFETIME_CONDITION(Class, Property, InCondition) \
	OutLifetimeProps.Add({InCondition, [](UActorComponent& From, UActorComponent& To) \
	{ \
		StandIn::SendStruct(static_cast<Class&>(From).Property, static_cast<Class&>(To).Property); \
		static_cast<Class&>(To).OnRep_##Property(); \
	}})
