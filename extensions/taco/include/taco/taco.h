#pragma once

// TACO, "Topologies and Collections": groups of objects on the nodes of an MPI job, whose
// collective operations are method calls. The design is that of Nolte, Sato and Ishikawa (CCGrid
// 2001).

#include "taco/array_ptr.h"
#include "taco/future.h"
#include "taco/group.h"
#include "taco/mappings.h"
#include "taco/method.h"
#include "taco/nodes.h"
#include "taco/object_ptr.h"
#include "taco/topologies.h"
