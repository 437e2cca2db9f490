#include "StandIn/Scenery.h"

#include "Access.h"
#include "CollisionQueryParams.h"
#include "Engine/HitResult.h"
#include "Engine/World.h"

StandIn::FScenery& StandIn::SceneryOf(UWorld& World)
{
	return FAccess::Scenery(World);
}

bool UWorld::LineTraceSingleByChannel(
	FHitResult& OutHit, const FVector& Start, const FVector& End, ECollisionChannel TraceChannel, const FCollisionQueryParams& Params) const
{
	check(IsInGameThread());
	++Scenery.NumTraces;
	OutHit = FHitResult();
	double Nearest = 1.0;
	for (const StandIn::FSolid& Solid : Scenery.Solids)
	{
		const double From = FVector::DotProduct(Start - Solid.Point, Solid.Normal);
		const double To = FVector::DotProduct(End - Solid.Point, Solid.Normal);
		const bool bIsIgnored = Solid.Channel != TraceChannel || (Solid.Owner && Solid.Owner == Params.IgnoredActor);
		if (bIsIgnored || (From >= 0.0 && To >= 0.0))
		{
			continue;
		}
		const double Time = From < 0.0 ? 0.0 : From / (From - To);
		const FVector Point = Start + (End - Start) * Time;
		if (Time <= Nearest && Point.Y >= Solid.FromY)
		{
			Nearest = Time;
			OutHit = {Point, Solid.Normal, true, From < 0.0};
		}
	}
	return OutHit.bBlockingHit;
}
