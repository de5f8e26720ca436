#pragma once

#include "sim/scenario/Scenario.h"
#include "sim/survey/ModSurvey.h"

namespace walkerscope::sim::survey {

/// The user's classes that have a property, an RPC or something that they save, and the user actions; sorted.
std::vector<std::string> classesToScaffold(const enforce::Program& program);

/// A scenario that starts the class, placed as the mod does it, on a server and three clients, of which one joins late.
/// It calls nothing: the ways into the class are comments. Throws Error if no entity can have such a class.
std::string scaffold(const ModSurvey& survey, const std::string& className, const ScriptPaths& paths);

} // namespace walkerscope::sim::survey
