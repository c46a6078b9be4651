// Thrust 1 includes this and uses nothing of it. The runtime API has the occupancy functions.
#pragma once

#include "cuda_runtime_api.h"
