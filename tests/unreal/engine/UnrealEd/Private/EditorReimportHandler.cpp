#include "EditorReimportHandler.h"

FReimportManager* FReimportManager::Instance()
{
	static FReimportManager Manager;
	return &Manager;
}
