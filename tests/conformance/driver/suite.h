// All that a test needs.
#pragma once

#include "driver/buffer.h"
#include "driver/case.h"
#include "driver/either_form.h"
#include "driver/expect.h"
#include "driver/payload.h"
#include "driver/registry.h"
