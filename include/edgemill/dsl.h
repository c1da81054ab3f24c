// The language in which graph algorithms are written: see docs/language.md.
// Its names are those in namespace edgemill. What these headers put in edgemill::dsl is not for programs to use.
#pragma once

#include "edgemill/dsl/control.h"
#include "edgemill/dsl/declarations.h"
#include "edgemill/dsl/operations.h"
#include "edgemill/dsl/reductions.h"
#include "edgemill/dsl/sweeps.h"
