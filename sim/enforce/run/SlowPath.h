#pragma once

#include "sim/enforce/run/CallStack.h"

namespace walkerscope::enforce {

class Interpreter;

/// Runs the frame's instruction on values of any kind, and returns the instruction that comes next. Throws Fault.
Instruction* runSlowly(Interpreter& interpreter, Frame& frame);

/// Tells the host of the statement that begins at the frame's instruction, and returns the operation to run.
Op reachStatement(Interpreter& interpreter, Frame& frame);

} // namespace walkerscope::enforce
